// What was typed into a form and not sent waits for the player's return, while the tab lives.
import { fieldKeys, retype, typedIn } from "./typing.js";

/** @import { Screen } from "./protocol.js" */

const KEY = "pyrules-typed";
const MOST_PLACES = 20;

/** By place, the oldest first. @type {Map<string, import("./typing.js").Typed>} */
const unsent = new Map(stored());

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

/** A panel is the same over every tab of its document. @param {HTMLElement} region @param {Screen} screen */
function placeOf(region, { place, panel }) {
  return region.id === "panel" ? `${place.split("/", 2)} ${panel}` : place;
}

/** @param {HTMLElement} region @param {Screen} screen The one that it shows. */
export function keepUnsent(region, screen) {
  const place = placeOf(region, screen);
  const earlier = unsent.get(place);
  const typed = { ...earlier };
  if (earlier) for (const key of fieldKeys(region)) delete typed[key];
  // A search is in the address already.
  for (const form of region.querySelectorAll("form[id]:not([data-search])")) Object.assign(typed, typedIn(form));
  const hasAny = Object.keys(typed).length > 0;
  if (!earlier && !hasAny) return;
  unsent.delete(place);
  if (hasAny) unsent.set(place, typed);
  try {
    sessionStorage.setItem(KEY, JSON.stringify([...unsent].slice(-MOST_PLACES)));
  } catch {
    // Memory still has it.
  }
}

/**
 * @param {HTMLElement} region @param {Screen} screen The one that it has come to show.
 * @returns {boolean} Whether anything was put back.
 */
export function restoreUnsent(region, screen) {
  const restored = retype(region, unsent.get(placeOf(region, screen)) ?? {});
  for (const field of restored) {
    field.closest("details")?.setAttribute("open", "");
    // So that the form's preview follows.
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return restored.length > 0;
}

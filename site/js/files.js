// Files in and out, the clipboard and the share sheet.
import { savePage } from "./platform/saved-page.js";
import { wholeShelf } from "./shelf.js";
import { currentRecords, recovered, unshelvedParts } from "./storage.js";

/** @import { Effect } from "./protocol.js" */

const KEEP_URL_MS = 60_000;

/** @param {File} file @param {number} limit Past it, the engine needs only the size to refuse. */
export async function upload(file, limit) {
  const described = { name: file.name, size: file.size, base64: "" };
  if (file.size > limit) return described;
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(file);
  });
  return { ...described, base64: String(reader.result).split(",")[1] ?? "" };
}

/** @param {Effect} effect */
export async function carryOut({ kind, name, text, preview = "" }) {
  if (kind === "save-page") download(name, await savePage({ heroes: text, preview }));
  else download(name, new Blob([text ?? ""], { type: "application/octet-stream" }));
}

/** Storage as it stands, written without the engine. `pyrules.app.storage.backup` reads it back. */
export async function downloadStorage() {
  await recovered();
  const shelf = { ...(await wholeShelf()), ...unshelvedParts() };
  const dump = { format: "pyrules-storage", version: 1, records: currentRecords(), shelf };
  download("pyrules-rescue.json", new Blob([JSON.stringify(dump)], { type: "application/json" }));
}

/** @param {string} name @param {Blob} blob */
function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

/** @param {HTMLTextAreaElement} source */
export async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.value);
    return true;
  } catch {
    // Plain http, as `pyrules serve --host` gives, has no navigator.clipboard.
    source.closest("details")?.setAttribute("open", "");
    source.select();
    return document.execCommand("copy");
  }
}

/** @param {string} title @param {string} url */
export function share(title, url) {
  // It rejects when the player closes the sheet, which is no fault.
  navigator.share({ title, url }).catch(() => {});
}

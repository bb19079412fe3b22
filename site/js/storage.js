// Keeps localStorage and the engine's copy of it in step.
import { afterFirstFrame } from "./first-frame.js";
import { write } from "./local.js";
import { noteWrites, redoLostWrites } from "./recent-writes.js";
import { writeDatabase } from "./database.js";

/** @import { Changes, Texts } from "./protocol.js" */

const PREFIX = "pyrules.";
// Outside PREFIX: it is the shell's own, and the first thing to go when storage is full.
export const SCREEN_KEY = "pyrules-screen";

/** What localStorage held when the engine last heard of it. @type {Map<string, string>} */
const known = new Map();
/** Writes that storage has not taken yet. @type {Map<string, string | null>} */
const unsaved = new Map();
/** Likewise for the database. @type {Map<string, string | null>} */
const unstored = new Map();
/** Where in the database each record's last good copy goes. @type {Map<string, string>} */
const copies = new Map();

const recovery = afterFirstFrame.then(redoLostWrites);
/** Awaited before the records are read. */
export const recovered = () => recovery;

/** @returns {Record<string, string>} Where storage is blocked, what it last held. */
function storedRecords() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return Object.fromEntries(keys.map((key) => [key, localStorage.getItem(key) ?? ""]));
  } catch {
    return Object.fromEntries(known);
  }
}

/** Every record, with the moves that only memory holds. */
export function currentRecords() {
  return { ...storedRecords(), ...Object.fromEntries(unsaved) };
}

/** The keys, of either store, whose latest write has not been taken. */
export const unsavedKeys = () => [...unsaved.keys(), ...unstored.keys()];

export const unstoredParts = () => Object.fromEntries(unstored);

/** What another tab, or the last visit, has written since the engine last heard. */
export function outsideChanges() {
  const stored = storedRecords();
  /** @type {Texts} */
  const changes = {};
  for (const key of new Set([...known.keys(), ...Object.keys(stored)])) {
    if (stored[key] === known.get(key)) continue;
    changes[key] = stored[key] ?? null;
    remember(key, changes[key]);
    // The engine will merge the two, and ask for a new write.
    unsaved.delete(key);
  }
  return changes;
}

/**
 * @param {Changes} changes
 * @returns {Promise<"saved" | "failed" | "overtaken">} Overtaken: another tab wrote first.
 */
export async function save({ writes, database_writes, mirror }) {
  for (const [key, text] of Object.entries(writes)) unsaved.set(key, text);
  for (const [copy, key] of Object.entries(mirror)) copies.set(key, copy);
  for (const [key, text] of Object.entries(database_writes)) unstored.set(key, text);
  await flushUnstored();
  if (isOvertaken()) return "overtaken";

  /** @type {[string, string | null][]} */
  const written = [];
  // Erasing comes first, as it makes room. One record that doesn't fit holds up no other.
  for (const [key, text] of [...unsaved].sort(([, a], [, b]) => (a?.length ?? 0) - (b?.length ?? 0))) {
    // A record may only point at parts that are in the database.
    if ([...unstored].some(([part, content]) => content !== null && text?.includes(part))) continue;
    if (write(key, text) || (write(SCREEN_KEY, null) && write(key, text))) {
      remember(key, text);
      unsaved.delete(key);
      written.push([key, text]);
    }
  }
  copyToDatabase(written);
  await noteWrites(written);
  return unsaved.size || unstored.size ? "failed" : "saved";
}

/** A part that the database won't take holds up no other. */
async function flushUnstored() {
  const parts = [...unstored];
  await Promise.allSettled(
    parts.map(([key, text]) => writeDatabase(key, text).then(() => unstored.delete(key))),
  );
}

/** @param {() => void} listener */
export function onOutsideChange(listener) {
  addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && listener());
  // A page that comes back from the browser's back-forward cache has missed those events.
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}

function isOvertaken() {
  const stored = unsaved.size ? storedRecords() : {};
  return [...unsaved.keys()].some((key) => stored[key] !== known.get(key));
}

/** @param {string} key @param {string | null} text */
function remember(key, text) {
  if (text === null) known.delete(key);
  else known.set(key, text);
}

/** @param {[string, string | null][]} written */
function copyToDatabase(written) {
  for (const [key, text] of written) {
    const copy = copies.get(key);
    // A copy is a spare: if the database won't take it, the record itself is still saved.
    if (copy && text !== null) writeDatabase(copy, text).catch(() => {});
  }
}

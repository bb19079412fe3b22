// IndexedDB, for what is bulky: portraits, old journal pages, libraries and last good copies.
import { createStore, delMany, entries, getMany, keys, set } from "idb-keyval";
import { afterFirstFrame } from "./first-frame.js";
import { within } from "./platform/time-limit.js";

/** @import { Texts } from "./protocol.js" */

// Safari has been known never to answer.
const OPEN_LIMIT_MS = 3000;
const LIMIT_MS = 15_000;

const store = createStore("pyrules", "shelf");

/** @returns {Promise<string[] | null>} Its keys, or null if this browser lets us have no database. */
async function openDatabase() {
  try {
    return (await within(OPEN_LIMIT_MS, keys(store))).map(String);
  } catch {
    return null;
  }
}

export const keysAtStart = afterFirstFrame.then(openDatabase);

/** @param {string[]} wanted @returns {Promise<Texts>} */
export async function readDatabase(wanted) {
  const texts = await within(LIMIT_MS, getMany(wanted, store)).catch(() => []);
  return Object.fromEntries(wanted.map((key, index) => [key, texts[index] ?? null]));
}

export async function readAllOfDatabase() {
  try {
    return Object.fromEntries(await within(OPEN_LIMIT_MS, entries(store)));
  } catch {
    return {};
  }
}

/** @param {string} key @param {string | null} text Null erases every key that starts so. */
export async function writeDatabase(key, text) {
  if (text !== null) return within(LIMIT_MS, set(key, text, store));
  const erased = (await within(LIMIT_MS, keys(store))).filter((one) => String(one).startsWith(key));
  await within(LIMIT_MS, delMany(erased, store));
}

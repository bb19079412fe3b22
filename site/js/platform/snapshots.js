// Keeps one started engine on the device: its memory, and its parts unpacked.
import { createStore, get, set } from "idb-keyval";
import { within } from "./time-limit.js";

/** @import { Runtime } from "./runtime.js" */
/** @typedef {{key: string, engine: string}} SnapshotName Where it lies, and the build that it is of. */

// A storage can fail to answer at all.
const LOOKUP_LIMIT_MS = 2_000;

const store = createStore("pyrules-engine", "snapshots");

/** @param {SnapshotName} name @returns {Promise<Runtime | undefined>} */
export async function findSnapshot({ key, engine }) {
  try {
    const found = await within(LOOKUP_LIMIT_MS, get(key, store));
    return found?.engine === engine ? found.runtime : undefined;
  } catch {
    return undefined;
  }
}

/** @param {SnapshotName} name @param {Runtime} runtime */
export function keepSnapshot({ key, engine }, runtime) {
  return set(key, { engine, runtime }, store);
}

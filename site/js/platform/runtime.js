// What a worker needs to start the engine.
import { unpack } from "./unpack.js";

/**
 * A Blob passes to a worker with no copy, but under file:// WebKit's workers can't read one.
 * @typedef {Blob | ArrayBuffer} Bytes
 *
 * The parts are compressed, except in a snapshot, which is a runtime with a `memory`.
 * @typedef {{script: Bytes, python: Bytes, library: Bytes, memory?: Bytes}} Runtime
 */

const SCRIPT = "text/javascript";

/** @param {Runtime} runtime */
export function scriptOf(runtime) {
  if (!runtime.memory) return unpack(runtime.script, SCRIPT);
  return new Response(runtime.script, { headers: { "Content-Type": SCRIPT } });
}

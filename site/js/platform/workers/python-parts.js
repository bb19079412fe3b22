// Python's two large parts. They are in Zstandard, a fifth smaller than the gzip that browsers have.
import { ZSTDDecoder } from "zstddec";

const TYPES = { python: "application/wasm", library: "application/zip" };

/** @typedef {(name: keyof typeof TYPES) => Promise<Response>} PythonParts */

/**
 * @param {import("../runtime.js").Runtime} runtime
 * @returns {Promise<PythonParts>}
 */
export async function pythonParts(runtime) {
  const decoder = runtime.memory ? null : new ZSTDDecoder();
  await decoder?.init();
  return async (name) => {
    const part = runtime[name];
    const content = decoder?.decode(new Uint8Array(await new Response(part).arrayBuffer())) ?? part;
    return new Response(/** @type {BodyInit} */ (content), { headers: { "Content-Type": TYPES[name] } });
  };
}

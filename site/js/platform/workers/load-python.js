// Starts Pyodide from parts in memory, with no request.
import { loadPyodide } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";

// Never reached: it only gives Pyodide's file names something to resolve against.
const INDEX = "https://pyodide.invalid/";

/**
 * @param {import("./python-parts.js").PythonParts} parts
 * @param {{_makeSnapshot?: boolean, _loadSnapshot?: ArrayBuffer | Promise<ArrayBuffer>}} snapshotOptions
 *   private to Pyodide, which is why its version is pinned
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export function loadPython(parts, snapshotOptions) {
  // Pyodide takes these two files by address only.
  self.fetch = (url) => parts(String(url).endsWith(".wasm") ? "python" : "library");

  return new Promise((resolve, reject) => {
    // A part that won't unpack fails in a promise that Pyodide has not yet begun to wait for.
    self.onunhandledrejection = (event) => {
      event.preventDefault();
      reject(event.reason);
    };
    // When the WebAssembly won't compile, Pyodide logs it and waits for ever.
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiate(source, imports);
      instance.catch(reject);
      return instance;
    };
    loadPyodide({
      indexURL: INDEX,
      packageBaseUrl: INDEX,
      lockFileContents: JSON.stringify({ info, packages: {} }),
      ...snapshotOptions,
    }).then((started) => {
      self.onunhandledrejection = null;
      resolve(started);
    }, reject);
  });
}

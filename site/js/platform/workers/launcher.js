// The first script of an engine's worker. It unpacks the real one, so that the page needn't.
import { scriptOf } from "../runtime.js";

/** @param {MessageEvent<{input: import("../runtime.js").Runtime, touchPoints: number}>} event */
self.onmessage = async (event) => {
  try {
    // An iPhone in Lockdown Mode, for one.
    if (!self.WebAssembly) throw new Error("This browser has no WebAssembly, or has it switched off.");
    // Pyodide avoids WebAssembly GC where it crashes, and knows an iPad from a Mac only by this,
    // which a worker lacks (pyodide/pyodide#5670).
    Object.assign(navigator, { maxTouchPoints: event.data.touchPoints });
    const runtime = event.data.input;
    const script = scriptOf(runtime);
    if (runtime.script instanceof Blob) importScripts(URL.createObjectURL(await script.blob()));
    else self.eval(await script.text());
    // The script has put its own listener in this one's place.
    self.onmessage?.(event);
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};

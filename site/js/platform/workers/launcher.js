// The first script of an engine's worker. It finds or unpacks the real one, so that the page needn't.
import { scriptOf } from "../runtime.js";
import { findSnapshot } from "../snapshots.js";

/** @param {MessageEvent<{job: string, input: any, touchPoints: number}>} event */
self.onmessage = async ({ data: { job, input, touchPoints } }) => {
  try {
    // An iPhone in Lockdown Mode, for one.
    if (!self.WebAssembly) throw new Error("This browser has no WebAssembly, or has it switched off.");
    // Pyodide avoids WebAssembly GC where it crashes, and knows an iPad from a Mac only by this,
    // which a worker lacks (pyodide/pyodide#5670).
    Object.assign(navigator, { maxTouchPoints: touchPoints });
    /** @type {import("../runtime.js").Runtime | undefined} */
    const runtime = job === "find" ? await findSnapshot(input) : input;
    if (!runtime) return self.postMessage({ value: false });
    const script = scriptOf(runtime);
    if (runtime.script instanceof Blob) importScripts(URL.createObjectURL(await script.blob()));
    else self.eval(await script.text());
    // The script has put its own listener in this one's place.
    const data = { job: job === "find" ? "resume" : job, input: runtime };
    self.onmessage?.(new MessageEvent("message", { data }));
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};

// One worker for the engine, asked and answered by promise. workers/ holds the other end.
import { build } from "./build.js";

/** @typedef {"find" | "resume" | "start" | "snapshot" | "extend" | "call"} Job */

/** @param {Job} job @param {unknown} input */
const message = (job, input) => ({ job, input, touchPoints: navigator.maxTouchPoints });

/**
 * @param {import("./snapshots.js").SnapshotName} [snapshot] One to find and resume. This job goes in
 *   the worker's script, since a message would wait until the page's thread is free.
 */
export function spawn(snapshot) {
  const firstJob = snapshot ? `onmessage(${JSON.stringify({ data: message("find", snapshot) })})` : "";
  const launcher = new Blob([build.launcher, firstJob], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(launcher));
  /** @type {{resolve: (value: any) => void, reject: (error: Error) => void}[]} */
  const waiting = [];
  /** @returns {Promise<any>} */
  const nextAnswer = () => new Promise((resolve, reject) => waiting.push({ resolve, reject }));
  /** @type {Error | undefined} */
  let fault;
  // The worker answers in the order that it was asked.
  worker.onmessage = ({ data }) => {
    if ("error" in data) waiting.shift()?.reject(new Error(data.error));
    else waiting.shift()?.resolve(data.value);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    fault = new Error(event.message ?? "The browser would not start a worker.");
    for (const { reject } of waiting.splice(0)) reject(fault);
  };
  return {
    /** @type {Promise<boolean> | undefined} */
    resumed: snapshot && nextAnswer(),
    /** @param {Job} job @param {unknown} input */
    ask(job, input) {
      if (fault) return Promise.reject(fault);
      worker.postMessage(message(job, input));
      return nextAnswer();
    },
    stop: () => worker.terminate(),
  };
}

// Every tab of a browser gets every message. The one that was used last acts at once, and the others
// a moment later, when they find its writes and so know the message as a repeat. Web Locks would
// need https, and would wait for ever on a frozen tab.
import { read, write } from "../local.js";

const KEY = "pyrules-lead";
const OWN = String(Math.random());
// Each tab's differs, in case the leading one has closed.
const DELAY_MS = 700 + 1500 * Math.random();

export function claimTheLead() {
  if (!document.hidden || read(KEY) === null) write(KEY, OWN);
}

export function delayForOtherTabs() {
  return (read(KEY) ?? OWN) === OWN ? 0 : DELAY_MS;
}

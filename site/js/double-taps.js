// The second half of a double tap lands on whatever the first put under the finger.
import { closest, root } from "./dom.js";

const DOUBLE_TAP_MS = 350;
const SAME_SPOT_PX = 24;

export function ignoreDoubleTaps() {
  let byFinger = false;
  let last = { at: -Infinity, x: 0, y: 0, control: "" };
  addEventListener("pointerdown", (event) => (byFinger = event.pointerType !== "mouse"), true);
  addEventListener(
    "click",
    (event) => {
      const element = closest(event, "a, button, summary");
      // A click with no count came from the keyboard or a screen reader.
      if (!element || !event.detail || root.dataset.engine !== "ready") return;
      const control = element.dataset.act ?? element.getAttribute("href") ?? element.innerHTML;
      const tap = { at: event.timeStamp, x: event.clientX, y: event.clientY, control };
      const isQuick = byFinger ? tap.at - last.at < DOUBLE_TAP_MS : event.detail > 1;
      const isSecond = isQuick && Math.hypot(tap.x - last.x, tap.y - last.y) < SAME_SPOT_PX;
      const isMeantAgain = control === last.control && ("repeat" in element.dataset || (!byFinger && element.matches(".roll")));
      if (!isSecond || isMeantAgain) return void (last = tap);
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
}

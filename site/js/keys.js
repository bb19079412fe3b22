// A key presses the button that names it in `aria-keyshortcuts`.
import { closest } from "./dom.js";
import { shownScreen } from "./screen.js";
import { send } from "./session.js";

export function listenForKeys() {
  document.addEventListener("keydown", (event) => {
    const isPlain = /^[a-z]$/i.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    if (!isPlain || shownScreen().panel || closest(event, "input, textarea, select")) return;
    if (!document.querySelector(".desk")) return;
    send({
      // Looked for in its turn, so that N and then A, typed quickly, is an attack by the next one up.
      request: () => {
        const button = document.querySelector(`[aria-keyshortcuts=${event.key.toUpperCase()}]:enabled`);
        return { route: shownScreen().route, act: JSON.parse(button?.getAttribute("data-act") ?? "null") };
      },
      replace: true,
    });
  });
}

import { wideScreen } from "./device.js";
import { byId } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { serveLiveWith } from "./live/table.js";
import { startEngine } from "./platform/engine.js";
import { keepOffline } from "./platform/offline.js";
import { embeddedHeroes } from "./platform/saved-page.js";
import { addressedRoute, onTravel } from "./router.js";
import { cacheScreen, paintCached, shownScreen } from "./screen.js";
import { hasUnsavedMoves, send, serveWith, whenIdle } from "./session.js";
import { onOutsideChange } from "./storage.js";
import { go, listenForTaps } from "./taps.js";

const addressed = addressedRoute();
paintCached(addressed);
listenForTaps();
listenForKeys();
onTravel((route) => go(route, { replace: true }));
const redraw = () => send({ request: () => ({ route: shownScreen().route }), replace: true });
onOutsideChange(redraw);
wideScreen.addEventListener("change", redraw);
serveLiveWith((take) => send({ request: () => ({ route: shownScreen().route, live: take() }), replace: true }));
addEventListener("pagehide", cacheScreen);
addEventListener("beforeunload", (event) => hasUnsavedMoves() && event.preventDefault());

send({
  request: () => {
    const backup = embeddedHeroes();
    const act = backup ? { app: "unpack_page", backup } : undefined;
    return { route: addressed ?? shownScreen().route, act };
  },
  replace: true,
});

const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
void serveWith(startEngine({ onProgress: (fraction) => (progress.value = fraction) }));

keepOffline({
  onUpdate(apply) {
    byId("update").hidden = false;
    byId("apply-update").onclick = () => whenIdle(() => hasUnsavedMoves() || apply());
  },
});

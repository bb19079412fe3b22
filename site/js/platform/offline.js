// Registers the service worker, and says when a new version is ready.
import { build } from "./build.js";
import { engineSettled } from "./engine.js";
import { ON_DEMAND, PARTS, loadPart } from "./parts.js";

// The first screen goes before the downloads.
const REST_MS = 500;

/**
 * @param {{onUpdate: (apply: () => void) => void}} options `onUpdate` is called when the whole of a
 *   new version is on the device. The page runs on as it is until `apply` reloads it.
 */
export function keepOffline({ onUpdate }) {
  // There is no service worker under file://, or on plain http beyond this machine.
  if (!build.parts || !("serviceWorker" in navigator)) return;
  register(onUpdate).catch((error) => console.warn("The app won't work offline.", error));
}

/** @param {(apply: () => void) => void} onUpdate */
async function register(onUpdate) {
  const workers = navigator.serviceWorker;
  let controlled = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (controlled) onUpdate(() => location.reload());
    controlled = true;
  });

  await engineSettled;
  await new Promise((resolve) => setTimeout(resolve, REST_MS));
  // The service worker keeps the others for when they are wanted.
  await Promise.allSettled(PARTS.filter((name) => !ON_DEMAND.includes(name)).map((name) => loadPart(name)));

  // From here on the page holds all that it needs, so a new version can replace the old files.
  const registration = await workers.register("sw.js");
  const offerToTakeOver = () => registration.waiting?.postMessage("take over");
  const watch = () => registration.installing?.addEventListener("statechange", offerToTakeOver);
  registration.addEventListener("updatefound", watch);
  watch();
  offerToTakeOver();

  // An app on the home screen can stay open for weeks. With no network, the check just fails.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}

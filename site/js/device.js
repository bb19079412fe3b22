// What the engine needs to know of this browser.
import { afterFirstFrame } from "./first-frame.js";
import { build } from "./platform/build.js";
import { isSavedPage } from "./platform/saved-page.js";
import { keysAtStart } from "./database.js";

let askedToPersist = false;
let persisted = false;
afterFirstFrame
  .then(() => navigator.storage.persisted())
  .then(
    (granted) => (persisted = granted),
    () => {},
  );

const ASK_LIMIT_MS = 2000;

/** The address that goes in links. That of `pyrules serve` may open on its own machine alone. */
async function addressForOthers() {
  const own = location.href.split(/[?#]/)[0];
  if (!build.is_served || !["127.0.0.1", "localhost"].includes(location.hostname)) return own;
  try {
    const answer = await fetch("served.json", { signal: AbortSignal.timeout(ASK_LIMIT_MS) });
    return String((await answer.json()).address || own);
  } catch {
    return own;
  }
}

const address = addressForOthers();

// The style sheets change their layout at the same width.
export const wideScreen = matchMedia("(min-width: 1000px)");

export function describeHardware() {
  return {
    // An iPad calls itself a Mac, but no Mac has a touch screen.
    iphone: /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0,
    // Other browsers name Safari too, but not just after a version.
    safari: /Macintosh.*Version\/\S+ Safari\//.test(navigator.userAgent),
    installed: matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone") === true,
    can_share: "share" in navigator,
  };
}

export async function describeDevice() {
  return {
    address: await address,
    is_secure: isSecureContext,
    saved_page: isSavedPage,
    framed: window.top !== window.self,
    has_database: (await keysAtStart) !== null,
    is_wide: wideScreen.matches,
    ...describeHardware(),
    persisted,
    site_campaign: build.campaign,
    site_relay: build.is_served ? new URL("relay", await address).href.replace(/^http/, "ws") : build.relay,
    utc_offset: -new Date().getTimezoneOffset(),
  };
}

/** Asked once there is something to keep, since Firefox puts the question to the player. */
export function askToPersist() {
  if (askedToPersist || persisted) return;
  askedToPersist = true;
  navigator.storage?.persist?.().then(
    (granted) => (persisted = granted),
    () => {},
  );
}

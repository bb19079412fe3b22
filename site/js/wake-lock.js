// Keeps the screen on while the engine asks for it, where the browser allows.

let isWanted = false;
/** @type {Promise<WakeLockSentinel | undefined>} */
let held = Promise.resolve(undefined);

/** @param {boolean} wanted */
export function stayAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  // The browser lets the lock go whenever the page is hidden.
  document.addEventListener("visibilitychange", renew);
  renew();
}

function renew() {
  held = held
    .then(async (lock) => {
      await lock?.release();
      return isWanted && !document.hidden ? navigator.wakeLock?.request("screen") : undefined;
    })
    // It is refused on a low battery, for one.
    .catch(() => undefined);
}

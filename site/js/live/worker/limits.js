// What is past these is dropped. The manual's page on hosting states them.

// `MAX_LIVE_BYTES` in pyrules/app/live/transport.py, and room for the sender's id and the seal.
export const MAX_SEALED_BYTES = 256_000 + 100;
export const MAX_CONNECTIONS = 24;
export const MAX_PRESENCE_LENGTH = 2000;

/** Of bytes to try the key on, which bounds what a stranger's noise can cost. */
export const byteAllowance = () => allowance(2_000_000, 16_000_000);
/** Of messages that opened. Noise takes nothing from this. */
export const messageAllowance = () => allowance(50, 1000);

/** @param {number} perSecond @param {number} atOnce @returns {(amount: number) => boolean} */
function allowance(perSecond, atOnce) {
  let left = atOnce;
  let at = performance.now();
  return (amount) => {
    const now = performance.now();
    left = Math.min(atOnce, left + ((now - at) / 1000) * perSecond);
    at = now;
    if (amount > left) return false;
    left -= amount;
    return true;
  };
}

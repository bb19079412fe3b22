// A hero's portrait: cut from a photo, shown, and scaled down for the screens that show many.
import { root } from "./dom.js";

const MOST_BYTES = 30 * 2 ** 20;
const MOST_PIXELS = 120e6;
const PORTRAIT = { side: 384, quality: 0.85 };
const THUMBNAIL = { side: 72, quality: 0.6 };

let shownUrl = "";

/** @param {string} base64 */
export function showPortrait(base64) {
  URL.revokeObjectURL(shownUrl);
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  shownUrl = base64 && URL.createObjectURL(new Blob([bytes]));
  root.style.setProperty("--portrait", shownUrl ? `url("${shownUrl}")` : "none");
}

/** Of the portrait that is shown; nothing if that can't be read. */
export const thumbnail = async () => (await square(shownUrl, THUMBNAIL)).image ?? "";

/** The fields of `set_portrait`. @param {File} file */
export async function portraitFrom(file) {
  if (file.size > MOST_BYTES) return { problem: "too large" };
  const url = URL.createObjectURL(file);
  return square(url, PORTRAIT).finally(() => URL.revokeObjectURL(url));
}

/**
 * @param {string} url @param {{side: number, quality: number}} size
 * @returns {Promise<{image?: string, problem?: string}>}
 */
async function square(url, { side, quality }) {
  const photo = new Image();
  const isRead = await new Promise((resolve) => {
    Object.assign(photo, { onload: () => resolve(true), onerror: () => resolve(false), src: url });
  });
  const { naturalWidth: width, naturalHeight: height } = photo;
  if (width * height > MOST_PIXELS) return { problem: "too large" };
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = canvas.getContext("2d");
  if (!isRead || !context || !(width * height)) return { problem: "unreadable" };
  const cut = Math.min(width, height);
  // A JPEG has nothing transparent.
  Object.assign(context, { fillStyle: "#fff", imageSmoothingQuality: "high" }).fillRect(0, 0, side, side);
  // In a tall picture the face is nearer the top.
  context.drawImage(photo, (width - cut) / 2, (height - cut) / 4, cut, cut, 0, 0, side, side);
  return { image: canvas.toDataURL("image/jpeg", quality).split(",")[1] };
}

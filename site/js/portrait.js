// A hero's portrait: cut from a photo, shown, and scaled down for the screens that show many.
import { root } from "./dom.js";

const MOST_BYTES = 30 * 2 ** 20;
const MOST_PIXELS = 120e6;
const PORTRAIT = { side: 384, quality: 0.85 };
const THUMBNAIL = { side: 72, quality: 0.6 };

let shown = { picture: new Blob(), url: "" };

/** @param {string} base64 */
export function showPortrait(base64) {
  URL.revokeObjectURL(shown.url);
  const picture = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  shown = { picture, url: base64 && URL.createObjectURL(picture) };
  root.style.setProperty("--portrait", shown.url ? `url("${shown.url}")` : "none");
}

/** Of the portrait that is shown; nothing if that can't be read. */
export const thumbnail = async () => (await square(shown.picture, THUMBNAIL)).image ?? "";

/** The fields of `set_portrait`. @param {File} file */
export const portraitFrom = (file) => square(file, PORTRAIT);

/** As its header states them, before any is decoded. @param {Blob} picture */
async function pixelsIn(picture) {
  const [image, src] = [new Image(), URL.createObjectURL(picture)];
  await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve, src }));
  URL.revokeObjectURL(src);
  return image.naturalWidth * image.naturalHeight;
}

/**
 * @param {Blob} picture @param {{side: number, quality: number}} size
 * @returns {Promise<{image?: string, problem?: string}>}
 */
async function square(picture, { side, quality }) {
  if (picture.size > MOST_BYTES || (await pixelsIn(picture)) > MOST_PIXELS) return { problem: "too large" };
  // Unlike an <img>, this refuses a file that is cut short.
  const photo = await createImageBitmap(picture).catch(() => null);
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = canvas.getContext("2d");
  if (!photo || !context) return { problem: "unreadable" };
  const cut = Math.min(photo.width, photo.height);
  // A JPEG has nothing transparent.
  Object.assign(context, { fillStyle: "#fff", imageSmoothingQuality: "high" }).fillRect(0, 0, side, side);
  // In a tall picture the face is nearer the top.
  context.drawImage(photo, (photo.width - cut) / 2, (photo.height - cut) / 4, cut, cut, 0, 0, side, side);
  photo.close();
  return { image: canvas.toDataURL("image/jpeg", quality).split(",")[1] };
}

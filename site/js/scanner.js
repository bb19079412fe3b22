// Reads QR codes from the camera, for as long as the screen has a `video[data-scan]`.
import { root } from "./dom.js";
import { spawnPart } from "./platform/parts.js";

/** @typedef {(video: HTMLVideoElement) => Promise<string | undefined>} Reader */

const PAUSE_MS = 120;
// A hero's code is dense, and needs more pixels than a camera gives unasked.
const CAMERA = { video: { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } } };

/** @type {HTMLVideoElement | null} */
let watched = null;
/** @type {Promise<Reader> | null} */
let reader = null;

/** @param {(act: object) => void} tell Takes the video's action, with each new code as its `link`. */
export function followScanner(tell) {
  const video = /** @type {HTMLVideoElement | null} */ (document.querySelector("video[data-scan]"));
  if (video === watched) return;
  watched = video;
  delete root.dataset.camera;
  if (!video) return;
  scan(video, tell).catch(() => {
    reader = null;
    if (video === watched) root.dataset.camera = "refused";
  });
}

/** @param {HTMLVideoElement} video @param {(act: object) => void} tell */
async function scan(video, tell) {
  const stream = await navigator.mediaDevices.getUserMedia(CAMERA);
  try {
    const read = await (reader ??= builtInReader().catch(shippedReader));
    const seen = new Set();
    video.srcObject = stream;
    await video.play();
    while (video === watched) {
      // A phone ends the stream when the app goes to the background.
      if (!stream.active) throw new Error("The camera has stopped.");
      const link = video.videoWidth ? await read(video) : undefined;
      if (link && !seen.has(link) && video === watched) {
        seen.add(link);
        tell({ ...JSON.parse(video.dataset.scan ?? ""), link });
      }
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

/** @returns {Promise<Reader>} */
async function builtInReader() {
  const Detector = Reflect.get(window, "BarcodeDetector");
  // Some browsers have the class, and no format behind it.
  if (!(await Detector.getSupportedFormats()).includes("qr_code")) throw new Error("No QR codes.");
  const detector = new Detector({ formats: ["qr_code"] });
  return async (video) => (await detector.detect(video))[0]?.rawValue;
}

/** @returns {Promise<Reader>} */
async function shippedReader() {
  const worker = await spawnPart("decoder");
  const canvas = document.createElement("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  return (video) => {
    // The square in the middle, which is what the player is shown.
    const side = (canvas.width = canvas.height = Math.min(video.videoWidth, video.videoHeight));
    context.drawImage(video, (side - video.videoWidth) / 2, (side - video.videoHeight) / 2);
    const frame = context.getImageData(0, 0, side, side);
    worker.postMessage(frame, [frame.data.buffer]);
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = reject;
    });
  };
}

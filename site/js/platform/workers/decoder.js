// Finds a QR code in a camera's frame, where the browser has no BarcodeDetector.
import decodeQR from "qr/decode.js";

/** @param {MessageEvent<ImageData>} event */
self.onmessage = ({ data: { width, height, data } }) => {
  try {
    self.postMessage(decodeQR({ width, height, data }));
  } catch {
    // Most frames hold no code.
    self.postMessage(undefined);
  }
};

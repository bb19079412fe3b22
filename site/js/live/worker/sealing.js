// All that the relay sees: topics as keyed hashes, and messages sealed with ChaCha20-Poly1305.
import { cmac } from "@noble/ciphers/aes.js";
import { chacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bytesToHex, concatBytes, hexToBytes, managedNonce, utf8ToBytes } from "@noble/ciphers/utils.js";

/** @typedef {{sender: string, topic: string, text: string}} Letter */

const HASH_BYTES = 8;

/** @param {string} hexKey */
export function sealing(hexKey) {
  const key = hexToBytes(hexKey);
  /** @param {string} label */
  const derived = (label) => cmac(utf8ToBytes(label), key);
  /** @param {string} label */
  const hashed = (label) => bytesToHex(derived(label).subarray(0, HASH_BYTES));
  const sealKey = concatBytes(derived("seal 1"), derived("seal 2"));
  /** Bound to its topic, so that the relay can't pass a message off under another. @param {string} address */
  const cipher = (address) => managedNonce(chacha20poly1305)(sealKey, utf8ToBytes(address));
  const root = `pyrules/${hashed("table")}/`;

  /** The relay's name for a topic, or for a filter of topics. @param {string} topic */
  const addressOf = (topic) =>
    root +
    topic
      .split("/")
      .map((level) => (level === "+" || level === "#" ? level : hashed(`topic ${level}`)))
      .join("/");

  return {
    root,
    addressOf,
    /** @param {Letter} letter */
    seal: ({ sender, topic, text }) => cipher(addressOf(topic)).encrypt(utf8ToBytes(`${sender}\0${topic}\0${text}`)),
    /** @param {string} address @param {Uint8Array} sealed @returns {Letter | null} */
    open(address, sealed) {
      try {
        const plain = new TextDecoder().decode(cipher(address).decrypt(new Uint8Array(sealed)));
        const [sender, topic, ...text] = plain.split("\0");
        return text.length ? { sender, topic, text: text.join("\0") } : null;
      } catch {
        return null;
      }
    },
  };
}

// What passes between ../table.js and its worker. Types only.

/** @import { Incoming, Live, LiveStatus } from "../../protocol.js" */

/**
 * @typedef {object} Order
 * @property {Live} [live]
 * @property {boolean} [wake] The device may have slept, or changed networks.
 * @property {boolean} [overrun] A message was dropped, since the engine is too far behind.
 * @property {boolean} [leave]
 *
 * @typedef {object} Report
 * @property {LiveStatus | "no_answer"} [status]
 * @property {string[]} [present]
 * @property {Incoming} [message]
 * @property {number} [dropped]
 */
export {};

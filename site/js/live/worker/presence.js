// Who is connected. None of it is retained, so a relay that was killed leaves no ghosts: a newcomer
// says "hello", the others answer "here", and each one's last will says "gone".
import { MAX_CONNECTIONS, MAX_PRESENCE_LENGTH } from "./limits.js";

/** @typedef {"hello" | "here" | "gone"} Greeting */

export const PRESENCE = "$presence";

export class Presence {
  /** By connection. @type {Map<string, string>} */
  others = new Map();

  /**
   * @param {string} sender @param {string} topic @param {string} text
   * @returns {boolean} Whether that has changed who is present.
   */
  hear(sender, topic, text) {
    if (topic === topicOf("gone")) return this.others.delete(sender);
    const hasRoom = this.others.has(sender) || this.others.size < MAX_CONNECTIONS - 1;
    if (!hasRoom || text.length > MAX_PRESENCE_LENGTH || this.others.get(sender) === text) return false;
    this.others.set(sender, text);
    return true;
  }

  get present() {
    return [...this.others.values()];
  }
}

/** @param {Greeting} greeting */
export const topicOf = (greeting) => `${PRESENCE}/${greeting}`;

// The one-file app: makes one, and reads what one carries.
import { build } from "./build.js";
import { unpack } from "./unpack.js";
import { PARTS, loadPart } from "./parts.js";

export const isSavedPage = build.parts === null;

if (isSavedPage) leavePreview();

/** @returns {string | null} the backup that this page was saved with */
export function embeddedHeroes() {
  return JSON.parse(document.getElementById("saved-heroes")?.textContent ?? "null");
}

/**
 * @param {{heroes: string | null, preview: string}} contents a backup's text, and escaped HTML to
 *   show where scripts are off
 * @returns {Promise<Blob>}
 */
export async function savePage({ heroes, preview }) {
  const shell = await unpack(await loadPart("shell"), "text/html").text();
  const parts = await Promise.all(PARTS.map(partElement));
  // With no "<" in it, a hero's text can't end the element.
  const backup = JSON.stringify(heroes).replaceAll("<", "\\u003c");
  const [top, rest] = splitAtLast(shell, "<template>preview</template>");
  const [middle, bottom] = splitAtLast(rest, "<template>cargo</template>");
  const heroesElement = element("saved-heroes", backup);
  return new Blob([top, preview, middle, heroesElement, ...parts, bottom], { type: "text/html" });
}

/** @param {import("./parts.js").PartName} name */
async function partElement(name) {
  const reader = new FileReader();
  reader.readAsDataURL(await loadPart(name));
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(reader.error);
  });
  return element(`part-${name}`, String(reader.result).split(",")[1]);
}

/**
 * @param {string} id
 * @param {string} text
 */
function element(id, text) {
  return `<script type="text/plain" id="${id}">${text}</script>`;
}

/**
 * The last, because the page's own script holds the markers too.
 * @param {string} text
 * @param {string} marker
 */
function splitAtLast(text, marker) {
  const at = text.lastIndexOf(marker);
  return [text.slice(0, at), text.slice(at + marker.length)];
}

function leavePreview() {
  document.documentElement.removeAttribute("data-preview");
  document.getElementById("saved-preview")?.remove();
  // "Back" leads to the app's last screen, however many rules were read since.
  const back = document.getElementById("saved-back");
  back?.setAttribute("href", "#/");
  // Followed as a plain link, since it is the address that hides the rules.
  back?.addEventListener("click", (event) => event.stopPropagation());
  addEventListener("hashchange", ({ oldURL }) => {
    // A panel would lie over the rule. It opens again on the way back.
    if (document.querySelector("#saved-rules :target")) document.querySelector("dialog")?.close();
    const { hash } = new URL(oldURL);
    if (hash.startsWith("#/")) back?.setAttribute("href", hash);
  });
}

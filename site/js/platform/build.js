/**
 * @typedef {object} Build What the builder wrote into the page.
 * @property {string} engine Names this build of the engine.
 * @property {string} campaign The invitation that the site was built with, if any.
 * @property {boolean} [is_served] Whether this is the site of `pyrules serve`.
 * @property {string} relay The address of the relay that it was built with, if any.
 * @property {string} launcher The script of workers/launcher.js.
 * @property {Record<import("./parts.js").PartName, {url: string, bytes: number}> | null} parts
 *   A saved page has none.
 */

/** @type {Build} */
export const build = JSON.parse(document.getElementById("pyrules-build")?.textContent ?? "");

/**
 * Sites in two folders of one host keep a snapshot each. Saved pages share one, wherever they lie.
 * @type {import("./snapshots.js").SnapshotName}
 */
export const snapshotName = {
  key: build.parts ? new URL(".", location.href).pathname : "saved page",
  engine: build.engine,
};

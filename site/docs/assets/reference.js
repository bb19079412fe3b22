// "Copy link", the calculators that load when their fold opens, and keeping the rules offline.

/** @type {Record<string, (link: {address: string, card: string, title: string}) => string>} */
const FORMS = {
  address: ({ address }) => address,
  markdown: ({ address, title }) => `[${title}](${address})`,
  mediawiki: ({ address, title }) => `[${address} ${title}]`,
  card: ({ card }) => card,
};

/** With no query, and no bracket that would end the markup early. @param {string} relative */
function absolute(relative) {
  const folder = new URL(".", location.href);
  return new URL(relative, folder).href.replace(
    /[()[\]]/g,
    (bracket) => `%${bracket.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain http has no navigator.clipboard.
    field.focus();
    field.select();
    return document.execCommand("copy");
  }
}

/** @param {HTMLElement} fold */
function offerLinks(fold) {
  const { anchor, title = "" } = fold.dataset;
  const link = { address: absolute(`#${anchor}`), card: absolute(`${anchor}/`), title };
  const field = /** @type {HTMLInputElement} */ (fold.querySelector("input"));
  const status = /** @type {HTMLElement} */ (fold.querySelector("[role=status]"));
  for (const button of fold.querySelectorAll("button")) {
    button.addEventListener("click", async () => {
      field.value = FORMS[button.dataset.form ?? ""](link);
      field.hidden = false;
      const copied = await copy(field);
      status.textContent = copied ? `Copied: ${button.textContent}.` : "Copy it from the box above.";
    });
  }
}

/** @param {HTMLElement} fold */
function loadCalculator(fold) {
  const link = /** @type {HTMLAnchorElement} */ (fold.querySelector("a"));
  const title = fold.querySelector("summary")?.textContent;
  link.replaceWith(Object.assign(document.createElement("iframe"), { src: link.href, title }));
}

for (const fold of document.querySelectorAll("details")) {
  if (fold.matches(".copy-link")) offerLinks(fold);
  // A tap, not "toggle": Material opens every fold for printing.
  if (fold.matches(".calculator")) {
    fold.querySelector("summary")?.addEventListener("click", () => loadCalculator(fold), { once: true });
  }
}

// The app's own service worker, for a reader who came by a rule's link and never opens the app.
addEventListener("load", () => {
  navigator.serviceWorker?.register(new URL("../../sw.js", import.meta.url)).catch(() => {});
});

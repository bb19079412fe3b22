// A notice floats over the foot of the page or panel, which scrolls so that what matters stays clear.
import { byId, closest, root } from "./dom.js";

const GAP_PX = 8;
// A control stands in a row that names what it is about. Anything taller than this is a list.
const ROW_PX = 180;

/** By region, what was last tapped in it, and then each of its ancestors. @type {Record<string, Element[]>} */
let tapped = {};

export function watchWhatIsTapped() {
  document.addEventListener("click", (event) => {
    const region = closest(event, "#main, #panel, .notice");
    if (!region) return void (tapped = {});
    const path = /** @type {Element[]} */ (event.composedPath());
    if (region.id) tapped[region.id] = path.slice(0, path.indexOf(region));
  });
}

/** So that the page's last line can be scrolled clear of any notice. */
export function makeRoomForNotice() {
  const notice = byId("notice").firstElementChild;
  const covered = notice ? `${innerHeight - notice.getBoundingClientRect().top + GAP_PX}px` : "";
  byId("main").style.paddingBottom = covered && `max(var(--foot), ${covered})`;
  root.style.scrollPaddingBottom = covered;
}

/** Shows what the notice is about, which is the row that was tapped, and the control to tap next. */
export function scrollClearOfNotice() {
  const notice = document.querySelector(".notice");
  if (!notice) return;
  const inPanel = byId("panel").contains(notice);
  const region = byId(inPanel ? "panel" : "main");
  const head = inPanel ? region.querySelector(".panel-head") : byId("head");
  const top = Math.max(0, head?.getBoundingClientRect().bottom ?? 0);
  const covered = notice.getBoundingClientRect();
  const bottom = covered.top - GAP_PX;

  /** @param {Element[]} elements */
  const boxes = (elements) => elements.map((one) => one.getBoundingClientRect()).filter((box) => box.height);
  const row = boxes(tapped[region.id] ?? []).findLast((box) => box.height <= Math.min(ROW_PX, bottom - top));
  const [wanted] = boxes([...region.querySelectorAll("[data-next]")]);
  const primaries = boxes([...region.querySelectorAll(".primary")].filter((one) => !notice.contains(one)));
  const next = primaries.find((box) => box.bottom > bottom && box.top < covered.bottom);

  // Each moves the page as little as it can, and no further than those before it allow.
  let [least, most] = [-Infinity, Infinity];
  for (const box of [wanted, row, row && next]) {
    if (!box || box.bottom - bottom > most || box.top - top < least) continue;
    [least, most] = [Math.max(least, box.bottom - bottom), Math.min(most, box.top - top)];
  }
  const by = least > 0 ? least : wanted && most < 0 ? most : 0;
  if (by) (inPanel ? region : window).scrollBy(0, by);
}

"""What keeps a screen from anyone: axe, light and dark, small targets and overflow."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "site" / "node_modules" / "axe-core" / "axe.min.js"
UNFOLD = "document.querySelectorAll('details').forEach(fold => fold.open = true)"
VIOLATIONS = """async (only) => {
  const { violations } = await axe.run(only ? { runOnly: only } : {});
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""
OVERFLOW = """() => [document.documentElement, document.querySelector("#panel")]
  .filter((box) => box.scrollWidth > Math.min(box.clientWidth, screen.width))
  .map((box) => `${box.tagName} is ${box.scrollWidth} px wide`)"""
SMALL_TARGETS = """() => [...document.querySelectorAll("button, a.button, a.bare, summary, select")]
  .filter((target) => target.checkVisibility())
  .filter((target) => target.offsetWidth < 44 || target.offsetHeight < 44)
  .map((target) => `under 44 px: ${target.outerHTML}`)"""


def faults_on(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    page.evaluate(UNFOLD)
    found = page.evaluate(VIOLATIONS) + page.evaluate(OVERFLOW) + page.evaluate(SMALL_TARGETS)
    page.emulate_media(color_scheme="dark")
    found += page.evaluate(VIOLATIONS, ["color-contrast", "link-in-text-block"])
    page.emulate_media(color_scheme="light")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    found += [f"at 200%: {fault}" for fault in page.evaluate(OVERFLOW)]
    page.evaluate("document.documentElement.style.fontSize = ''")
    return found

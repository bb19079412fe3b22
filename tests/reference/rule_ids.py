"""Every rule id that the package's source spells out."""

import re
from pathlib import Path

import pyrules

BOOKS = ("gurps", "conan", "pendragon", "table")

_PACKAGE = Path(pyrules.__file__).parent
_SOURCES = (*_PACKAGE.glob("**/rules.py"), _PACKAGE / "gurps" / "rolls.py")

RULE_IDS = sorted(
    {
        rule
        for path in _SOURCES
        for rule in re.findall(r'^\w+ = "(\w+\.[a-z-]+)"', path.read_text("utf-8"), re.MULTILINE)
    }
)


def card_of(pages, rule):
    return pages[f"{rule.replace('.', '/')}/index.html"]

"""The traits that the rules of a fight name, known by name however a sheet writes them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Build = Literal["living", "unliving", "homogenous", "diffuse"]


@dataclass(frozen=True)
class NamedTrait:
    name: str
    levels: int = 0
    details: tuple[str, ...] = ()  # its modifiers' names


@dataclass(frozen=True)
class Nature:
    build: Build = "living"
    no_brain: bool = False
    no_vitals: bool = False
    pain_threshold: Literal["high", "usual", "low"] = "usual"
    fitness: int = 0  # 1 for Fit, 2 for Very Fit
    hard_to_kill: int = 0
    hard_to_subdue: int = 0
    is_master: bool = False  # Trained by a Master or Weapon Master
    combat_reflexes: bool = False
    fearlessness: int = 0

    @property
    def has_no_organs(self) -> bool:
        return self.build in ("homogenous", "diffuse")


_BUILDS: dict[str, Build] = {
    "diffuse": "diffuse",
    "homogenous": "homogenous",
    "homogeneous": "homogenous",
    "unliving": "unliving",
}
_TOLERANCE = "injury tolerance"
_NAME = re.compile(r"(.*?)\s*\+?([0-9]{1,2})?")


def _phrases(text: str) -> list[str]:
    """ "Injury Tolerance (No Brain; Unliving)" has three."""
    parts = re.split(r"[(),;:/&\[\]]| and | - ", text.casefold())
    return [phrase for part in parts if (phrase := " ".join(part.split()))]


def nature_of(traits: Iterable[NamedTrait]) -> Nature:
    levels: dict[str, int] = {}
    for trait in traits:
        head, *rest = _phrases(trait.name) or [""]
        found = _NAME.fullmatch(head)
        name, said = (found[1], found[2]) if found else (head, None)
        said = said or next((phrase for phrase in rest if phrase.isdecimal()), None)
        rest += [phrase for detail in trait.details for phrase in _phrases(detail)]
        if name.startswith(_TOLERANCE):
            levels |= dict.fromkeys((name.removeprefix(_TOLERANCE).strip(), *rest), 1)
        elif name == "fit" and {"very", "very fit"} & {*rest}:
            levels["very fit"] = 1
        else:
            levels[name] = levels.get(name, 0) + (trait.levels or int((said or "1")[:2]))
    build: Build = next((build for word, build in _BUILDS.items() if word in levels), "living")
    is_uniform = build in ("homogenous", "diffuse")
    is_hardy, is_tender = ("high pain threshold" in levels, "low pain threshold" in levels)
    return Nature(
        build,
        is_uniform or "no brain" in levels,
        is_uniform or "no vitals" in levels,
        "high" if is_hardy else "low" if is_tender else "usual",
        2 if "very fit" in levels else int("fit" in levels),
        levels.get("hard to kill", 0),
        levels.get("hard to subdue", 0),
        "trained by a master" in levels or "weapon master" in levels,
        "combat reflexes" in levels,
        levels.get("fearlessness", 0),
    )

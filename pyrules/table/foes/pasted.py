"""A stat block as books and forums lay it out, read into the fields of a typed foe's form.

Line breaks count for almost nothing, as text that is copied from a page has them anywhere.
"""

import re
from dataclasses import dataclass, field

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import MAX_NAME
from pyrules.base.files import Json
from pyrules.table.foes.lists import items_in, levelled, listed

# Fewer of its numbers than this, and the text is something else.
LEAST_STATS = 3

_STATS = {name: name for name in ("st", "dx", "iq", "ht", "hp", "fp", "will", "per", "dr")}
_STATS |= {name: name for name in ("speed", "move", "parry", "block")}
_STATS |= {"dodge": "defence", "sm": "size", "size": "size", "size modifier": "size"}
_STATS |= {"basic speed": "speed", "basic move": "move", "perception": "per"}
_STATS |= {"hit points": "hp", "fatigue points": "fp"}
_LISTS = dict.fromkeys(("traits", "advantages", "disadvantages", "perks", "quirks"), "traits")
_LISTS |= {"features": "traits", "skills": "skills", "spells": "spells"}
_LISTS |= dict.fromkeys(("notes", "note", "class", "equipment", "gear", "languages"), "notes")
_LISTS |= dict.fromkeys(("attributes", "secondary characteristics", "attacks", "weapons"), "")


def _pattern(text: str) -> re.Pattern[str]:
    """In which a space may be a line break."""
    return re.compile(text.replace(" ", r"\s"), re.IGNORECASE)


_HEADING = _pattern(rf"\b(?:advantages ?/ ?)?({'|'.join(_LISTS)}) ?:")
_STAT = _pattern(
    rf"\b({'|'.join(_STATS)}) ?[:=]? ?(?:([+-]? ?[0-9]{{1,6}}(?:\.[0-9]+)?)[uf*]?(?!\w)|n/a\b|-+)"
)
_DAMAGE = (
    r"[0-9]{1,3}d6?(?: ?[+-] ?[0-9]{1,3})?(?: ?[x×] ?[0-9]{1,3})?(?: ?\( ?[0-9.]{1,5} ?\))?"
    r"(?: ?(?:(?:small|large|huge) )?(?:cr(?:ush(?:ing)?)?|cut(?:ting)?|imp(?:aling)?|pi(?:ercing)?"
    r"|burn(?:ing)?|cor(?:rosion)?|tox(?:ic)?|fat(?:igue)?)\b(?:\+\+?|-)?(?: ex\b)?)?"
    r"(?: ?\[[0-9]d[^\]]{0,12}\])?"
)
# "(14): 1d+1 cut", "-14: 1d+1 cut" or "14, 1d+1 cut". With a colon, the damage may be in words.
_ATTACK = _pattern(
    rf"(?:\( ?([0-9]{{1,2}}) ?\) ?[:,-]?|[\s-]([0-9]{{1,2}}) ?[:,]) ?({_DAMAGE})"
    r"|\( ?([0-9]{1,2}) ?\) ?:"
)
_FIGURE = _pattern(
    r"\b(?:(reach) ?:? ?((?:c|[0-9]{1,2})\b\*?(?: ?[,-] ?[0-9]{1,2}\b\*?)*)"
    r"|(range) ?:? ?([0-9][0-9,]{0,6}(?: ?/ ?[0-9][0-9,]{0,6})?)(?<!,)(?: yards| yds)?"
    r"|(accuracy|acc) ?:? ?\+?([0-9]{1,2}))"
)
_COST = _pattern(r"\[ ?[+-]? ?[0-9]{1,4} ?\]")
# "(A) DX+2" before a skill's level.
_DIFFICULTY = _pattern(r"\( ?(?:e|a|h|vh) ?\) ?(?:st|dx|iq|ht|will|per)(?: ?[+-] ?[0-9]+(?= ?-))?")
_ARMOUR = re.compile(r"(?:dr|damage resistance) ([0-9]{1,4})\b.*", re.IGNORECASE)
_SMALL_WORDS = {"a", "an", "and", "by", "in", "of", "or", "the", "to", "with"}
_INITIALS = {"dr", "st", "dx", "iq", "ht", "hp", "fp", "sm", "tl"}
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")


@dataclass
class Pasted:
    # As `TypedFoe` names them, and the notes.
    fields: Json = field(default_factory=dict)
    attacks: list[Json] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    @property
    def foe(self) -> Json:
        first, *others = self.attacks or [{}]
        return self.fields | first | {"others": others}

    def leave(self, text: str) -> None:
        pieces = (_tidy(piece) for piece in re.split(r";|\.(?![0-9])", text))
        self.unread += filter(_WORD.search, pieces)

    def extend(self, name: str, text: str, between: str = "; ") -> None:
        if text:
            self.fields[name] = between.join(filter(None, (self.fields.get(name), text)))


def read_stat_block(text: str) -> Pasted:
    pasted = Pasted()
    head, *parts = _HEADING.split(_plain(text))
    for number, (heading, body) in enumerate(
        zip(["", *parts[::2]], [head, *parts[1::2]], strict=True)
    ):
        kind = _LISTS.get(_tidy(heading).casefold(), "")
        if kind == "notes":
            label = "" if heading.casefold().startswith("note") else f"{heading.title()}: "
            pasted.extend("notes", label + " ".join(body.split()), "\n")
        elif kind:
            _read_list(pasted, kind, _without_attacks(pasted, body, is_a_list=True))
        else:
            rest = _without_stats(pasted, body, has_title=not number)
            pasted.leave(_without_attacks(pasted, rest, is_a_list=False))
    if len({*pasted.fields} & {*_STATS.values()}) < LEAST_STATS:
        raise InvalidInput("That is no stat block. One has numbers such as ST 12, DX 11, HT 10.")
    return pasted


def _plain(text: str) -> str:
    """Without a forum's markup or point costs, and with one space or line break between words."""
    text = re.sub(r"\[/?(?:[biu]|code|quote)\]|\*\*|__|^[ \t]*[#•>]+", "", text, flags=re.I | re.M)
    text = re.sub("[−–—]", "-", text).replace("|", ";")

    def squeezed(spaced: str) -> str:
        return re.sub(r"\s+", lambda gap: "\n" if "\n" in gap[0] else " ", spaced)

    return squeezed(_COST.sub(" ", squeezed(text)))


def _tidy(text: str) -> str:
    text = " ".join(text.split()).strip(" ,.;:-")
    return re.sub(r"(?<=\() | (?=[),;])", "", text)


def _titled(text: str) -> str:
    def cased(found: re.Match[str]) -> str:
        word = found[0].casefold()
        if word in _INITIALS:
            return word.upper()
        return word if found.start() and word in _SMALL_WORDS else word.capitalize()

    return _WORD.sub(cased, _tidy(text))


def _without_stats(pasted: Pasted, text: str, has_title: bool) -> str:
    rest, at = [], 0
    for found in _STAT.finditer(text):
        name, before = _STATS[_tidy(found[1]).casefold()], text[at : found.start()]
        if has_title and not at:
            _read_title(pasted, before)
            before = ""
        # A second one, or one in brackets, is of something else: "DR 4 (DR 2 on the limbs)".
        if name in pasted.fields or before.count("(") > before.count(")"):
            continue
        if found[2]:
            pasted.fields[name] = "".join(found[2].split())
        rest.append(before)
        at = found.end()
    return ";".join((*rest, text[at:]))


def _read_title(pasted: Pasted, text: str) -> None:
    title, _, more = text.strip().partition("\n")
    # A short one may have been wrapped. Anything longer is a description under the name.
    if len(text.split()) <= 4 and not re.search("[0-9.]", more):
        title, more = text, ""
    title = re.sub(r"^name ?:|\(?\b[0-9]+\spoints\)?", "", title.strip(), flags=re.IGNORECASE)
    if 0 < len(_tidy(title)) <= MAX_NAME:
        pasted.fields["name"] = _titled(title)
    else:
        pasted.leave(title)
    pasted.leave(more)


def _name_start(text: str, is_a_list: bool) -> int:
    """Where the name of an attack begins, in all that stands before its level."""
    ends = r"[;.](?![0-9])|\n(?=.*\S)" if is_a_list else r"[;.](?![0-9])"
    return max((found.end() for found in re.finditer(ends, text)), default=0)


def _without_attacks(pasted: Pasted, text: str, is_a_list: bool) -> str:
    """Gives what stands before the first. What follows each is its reach, range and remarks."""
    anchors = [*_ATTACK.finditer(text)]
    ends = [*(found.start() for found in anchors), len(text)]
    first = _name_start(text[: ends[0]], is_a_list) if anchors else len(text)
    name = text[first : ends[0]]
    for found, end in zip(anchors, ends[1:], strict=True):
        row = {"weapon": _titled(name)[:MAX_NAME], "attack": found[1] or found[2] or found[4]}
        row["damage"] = re.sub(r"(?<=\S) (?=[+(-])|(?<=[+(-]) (?=[0-9])", "", _tidy_dice(found[3]))
        after = text[found.end() : end]
        for figure in _FIGURE.finditer(after):
            key, value = filter(None, figure.groups())
            key = {"acc": "accuracy"}.get(key.casefold(), key.casefold())
            row.setdefault(key, "".join(value.split()).upper())
        after = _FIGURE.sub(";", after)
        split = len(after) if found is anchors[-1] else _name_start(after, is_a_list=False)
        pasted.attacks.append(row)
        pasted.leave(re.sub(r"\branged\b", "", after[:split], flags=re.IGNORECASE))
        name = after[split:]
    return text[:first]


def _tidy_dice(damage: str | None) -> str:
    return " ".join((damage or "").casefold().split()).replace(" )", ")")


def _read_list(pasted: Pasted, kind: str, text: str) -> None:
    for item in items_in(" ".join(_DIFFICULTY.sub("", text).split())):
        if kind == "traits":
            pasted.extend(kind, _titled(item))
            if armour := _ARMOUR.fullmatch(item):
                pasted.fields.setdefault("dr", armour[1])
        elif (found := levelled(item)) and found[0]:
            pasted.extend(kind, listed({_titled(found[0]): found[1]}))
        else:
            pasted.leave(item)

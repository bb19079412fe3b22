"""What the screens show of a Conan hero."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, get_args

from pyrules import api, gurps
from pyrules.app.storage.libraries import Pick
from pyrules.app.views.hero import Chart, HeroView
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Modifier
from pyrules.base.files import Json
from pyrules.base.records import structure
from pyrules.base.wording import dollars, figure
from pyrules.conan import gear, payment, picks, rolling, rows, sheet, signature, upgrades
from pyrules.conan.advancement import NEW_SPELL, is_disadvantage
from pyrules.conan.adventurer import Adventurer, UpgradeRoll
from pyrules.conan.rules import ADVANCEMENT, STORY_BEAT
from pyrules.engine.playing import Offer
from pyrules.engine.rolling import Rollable
from pyrules.gurps.quality import KINDS, QUALITIES, WEAPON_KINDS

_TILES = ("st", "dx", "iq", "ht", "will", "per", rolling.DODGE)
_GROUPS: dict[str, tuple[type, ...]] = {
    "skills": (gurps.Skill,),
    "attributes": (gurps.Attribute,),
    "traits": (gurps.Trait, gurps.Language),
}


@dataclass(frozen=True)
class PointMove:
    offer: Offer
    # It is legal once the player has told the story.
    needs_story: bool = False
    # Reclaimed points don't reach, so it would take earned ones.
    takes_earned: bool = False


@dataclass(frozen=True)
class PointRow:
    id: str
    name: str
    value: str
    moves: list[PointMove]


class AdventurerView(HeroView):
    tabs: ClassVar = {
        "sheet": ("Sheet", "sheet"),
        "adventure": ("Adventure", "axe"),
        "points": ("Points", "points"),
        "gear": ("Gear", "sack"),
        "journal": ("Journal", "journal"),
    }
    tabs_of_state_alone = ("sheet", "points", "gear")
    charts = (
        Chart("Points in all", {"points": "Points"}),
        Chart("Money at the end", {"money": "Money"}, is_money=True),
    )
    icon = "axe"
    kinds, qualities = KINDS, QUALITIES
    difficulties, features = rows.DIFFICULTIES, picks.FEATURES
    fluencies: ClassVar = dict(enumerate(gurps.FLUENCY))
    new_spell = NEW_SPELL
    marks = staticmethod(sheet.marks)
    label = staticmethod(rows.label)
    fluency = staticmethod(sheet.fluency)
    weapon_rolls = staticmethod(rolling.weapon_rolls)
    can_decline = staticmethod(upgrades.can_decline)

    @property
    def state(self) -> Adventurer:
        state: Adventurer = self.hero.state
        return state

    @property
    def known(self) -> gurps.Figures:
        return self.state.figures

    @property
    def status(self) -> str:
        return sheet.status(self.state)

    def pools(self) -> dict[str, str]:
        state = self.state
        if state.start is None and self.visit.route.part(2) not in ("points", "gear"):
            return {}
        points = {"Reclaimed": figure(state.reclaimed), "Earned": figure(state.earned)}
        return points | {"Money": dollars(state.money)}

    def tiles(self) -> dict[str, Rollable]:
        """The attributes that are rolled most, and the best of each defence."""
        tiles = {what.name: what for key in _TILES if (what := self.rollable(key))}
        every = [what for w in self.known.weapons.values() for what in rolling.weapon_rolls(w)]
        for defence in ("parry", "block"):
            if options := [what for what in every if what.id.endswith(f":{defence}")]:
                tiles[defence.title()] = max(options, key=lambda what: what.level.value)
        return tiles

    def other_attributes(self) -> list[gurps.AttributeFigure]:
        """The senses, and whatever else an imported sheet adds."""
        own = (a for a in self.known.attributes.values() if not a.standard and not a.hidden)
        return [a for a in own if a.row.id not in (*self.known.pools, rolling.DODGE)]

    def pay(self, wanted: str | None) -> str:
        """The payment that an address names, if it is open now; else the usual one."""
        if self.state.start and wanted in get_args(payment.Pay):
            return wanted or ""
        return payment.chosen(self.state, None)

    def modifier(self, typed: str) -> int:
        return structure(typed or 0, Modifier)

    def barred(self, verb: str) -> Offer | None:
        """The refusal that any item at all would meet, if there is one."""
        offer = self.offer("find" if verb == "trade" else verb, name="Anything", price=0)
        return offer if offer.refusal else None

    def rollable(self, key: str) -> Rollable | None:
        if key in ("basic_speed", "basic_move"):
            return None
        return next((what for what in rolling.rollables(self.state) if what.id == key), None)

    def row(self, key: str) -> tuple[str, Any]:
        """The kind of the row or weapon with that id, and its figures."""
        known = self.known
        tables: dict[str, dict[str, Any]] = {
            "attribute": known.attributes,
            "skill": known.skills | known.spells,
            "trait": known.traits,
            "language": known.languages,
            "weapon": known.weapons,
        }
        for kind, table in tables.items():
            if found := table.get(key) or table.get(key.partition(":")[0]):
                return kind, found
        if self.rollable(key) is None:
            raise InvalidInput("That row is no longer on the sheet.")
        return "defence", None

    def item(self, key: str) -> gurps.ItemFigure:
        return self.known.items[rows.find_item(self.state, key).id]

    def weapon_marks(self, weapon: gurps.WeaponFigure) -> list[str]:
        owner = self.known.items.get(weapon.owner)
        return sheet.marks(owner.row) if owner else []

    def weapons_of(self, item: gurps.Item) -> list[gurps.WeaponFigure]:
        return [weapon for weapon in self.known.all_weapons.values() if weapon.owner == item.id]

    def pending(self) -> list[gurps.Item]:
        return gear.pending(self.state)

    def upgradable(self) -> list[gurps.Item]:
        waiting = self.pending()
        items = [i for i in self.state.character.items if i.kind != "plain" and i.quantity]
        return sorted(
            (i for i in items if i not in waiting), key=lambda i: i.kind not in WEAPON_KINDS
        )

    def roll_for(self, item: gurps.Item) -> UpgradeRoll | None:
        return upgrades.roll_for(self.state, item)

    def prospects(self, item: gurps.Item, modifier: int = 0) -> list[upgrades.Prospect]:
        return upgrades.prospects(self.state, item, modifier)

    def shortfall(self) -> str:
        return signature.shortfall(self.state)

    def picks(self, kind: str, query: str, action: Json) -> list[tuple[Pick, Offer]]:
        found = []
        for pick in self.visit.libraries.search(kind, query):
            try:
                found.append((pick, api.offer(self.hero, pick.fields | action)))
            except InvalidInput as error:
                found.append((pick, Offer(action, "gurps.traits", refusal=str(error))))
        return found

    def picked(self, key: str) -> Json:
        return self.visit.libraries.fields(key) if key else {}

    def fixed_traits(self) -> list[gurps.Trait]:
        """Those with no level to move and nothing to buy off."""
        traits = (row for row in self.state.character.traits if not row.container)
        return [row for row in traits if not row.levelled and not is_disadvantage(self.state, row)]

    def point_rows(self, group: str, pay: str | None) -> list[PointRow]:
        kinds = _GROUPS.get(group, _GROUPS["skills"])
        chosen = (found for found in rows.abilities(self.state) if isinstance(found.row, kinds))
        fixed = {row.id for row in self.fixed_traits()}
        return [self.point_row(found, pay) for found in chosen if found.id not in fixed]

    def point_row(self, found: rows.Named, pay: str | None = None) -> PointRow:
        moves = []
        for action in sheet.point_moves(self.state, found):
            if action["do"] != "atrophy":
                moves.append(self._point_move(action | {"pay": pay}, found.name))
            elif self.state.start:
                moves.append(self._point_move(action, found.name))
        return PointRow(found.id, found.name, self._value(found), moves)

    def ability(self, key: str) -> rows.Named:
        return rows.find_ability(self.state, key)

    def _point_move(self, action: Json, name: str) -> PointMove:
        offer = api.offer(self.hero, action)
        if offer.refusal.startswith(f"{name} "):
            # The row's name stands right above.
            offer = replace(offer, refusal="It" + offer.refusal.removeprefix(name))
        if offer.refusal and offer.rule == ADVANCEMENT and action.get("pay") == "reclaimed":
            topped_up = action | {"pay": "both" if self.state.reclaimed else "earned"}
            if (
                self.state.earned > 0
                and not (move := self._point_move(topped_up, name)).offer.refusal
            ):
                return replace(move, takes_earned=True)
        if offer.rule != STORY_BEAT:
            return PointMove(offer)
        told = self._point_move(action | {"story": "…"}, name)
        untold = replace(told.offer, action=told.offer.action | {"story": None})
        return replace(told, offer=untold, needs_story=not untold.refusal)

    def _value(self, found: rows.Named) -> str:
        row, known = found.row, self.known
        if isinstance(row, gurps.Attribute):
            return figure(known.attributes[row.id].value.value)
        if isinstance(row, gurps.Skill):
            level = (known.spells if row.spell else known.skills)[row.id].level
            return f"{figure(level.value) if level else '–'} [{row.points}]"
        if isinstance(row, gurps.Trait):
            levels = figure(row.levels) if row.levelled else ""
            return f"{levels} [{figure(known.traits[row.id].points.value)}]".strip()
        return f"[{figure(known.languages[row.id].points.value)}]"

    def explained(self, key: str) -> tuple[str, gurps.Explained]:
        """A number that is not rolled, by the key in its link."""
        known = self.known
        numbers = {
            "points": ("Points spent", known.points),
            "lift": ("Basic Lift", known.basic_lift),
            "carried": ("Pounds carried", known.carried),
            "move": ("Move", known.move),
            "strength": ("Striking ST", known.strength["striking"]),
            **{f"dr:{spot.id}": (f"DR: {spot.name}", spot.dr) for spot in known.dr},
            **{f"when:{s}": (s, n) for s, n in (known.reactions | known.conditionals).items()},
        }
        if key not in numbers:
            raise InvalidInput("That number is no longer on the sheet.")
        return numbers[key]

    def vitals(self) -> list[gurps.Pool]:
        return [self.known.pools[key] for key in self.known.attributes if key in self.known.pools]

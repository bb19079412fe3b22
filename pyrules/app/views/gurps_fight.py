"""A GURPS hero's weapons and spells, as the Fight screen offers them."""

from dataclasses import dataclass
from decimal import Decimal
from typing import ClassVar

from pyrules import gurps
from pyrules.app.views import body
from pyrules.app.views.fight import FightView
from pyrules.app.views.hero import HeroView
from pyrules.app.views.paging import Paged
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import folded
from pyrules.base.files import Json
from pyrules.base.wording import counted, figure, signed
from pyrules.engine.playing import Offer
from pyrules.gurps.combat import attacks, spells, turns
from pyrules.gurps.combat.locations import RANDOM, find_location
from pyrules.play.fighting import casting
from pyrules.play.fighting.attacking import find_arm
from pyrules.play.fighting.hero import as_fighter
from pyrules.play.rows.names import is_ammunition
from pyrules.play.state import GurpsHero

DECEPTIVE_LEVELS = 6

ROWS_A_PAGE = 40


@dataclass(frozen=True)
class AttackRow:
    weapon: gurps.WeaponFigure
    offer: Offer
    facts: list[str]

    @property
    def preparation(self) -> str:
        """The manoeuvre that gives this attack a bonus next turn."""
        return "Aim" if self.weapon.shooting else "Evaluate"


@dataclass(frozen=True)
class SpellRow:
    spell: gurps.SkillFigure
    needed: int
    # What it would take from this caster; None where the cost is in words.
    cost: int | None
    is_up: bool

    @property
    def can_be_kept_up(self) -> bool:
        return folded(self.spell.row.casting.duration) != "instant"

    @property
    def facts(self) -> list[str]:
        line = self.spell.row.casting
        cost = f"cost {line.cost or '?'}" if self.cost is None else f"{self.cost} FP"
        return [*filter(None, (cost, line.time, line.duration and f"lasts {line.duration}"))]


class GurpsFightView(FightView):
    attacking: ClassVar = {
        turns.title(one, option): f"All-Out: {option}" if option else turns.title(one)
        for one in turns.ATTACKING
        for option in turns.OPTIONS.get(one, ("",))
    }

    def __init__(self, view: HeroView) -> None:
        self.hero: GurpsHero = view.hero.state
        super().__init__(view, as_fighter(self.hero))
        self.known = self.hero.figures

    def attacks(self, natural: bool) -> Paged[AttackRow]:
        """Those of weapons and spells, or those of the body. The best weapon comes first."""
        known, best = self.known, dict[str, Decimal]()
        weapons = [one for one in known.weapons.values() if not one.row.hidden]
        for one in weapons:
            best[one.owner] = max(best.get(one.owner, Decimal()), Decimal(one.level.value))
        wielded = known.items.keys() | known.spells.keys()
        chosen = [one for one in weapons if (one.owner not in wielded) == natural]
        chosen.sort(key=lambda one: -best[one.owner])
        return self.view.paged(chosen, ROWS_A_PAGE, "natural" if natural else "held").map(self._row)

    def attack(self, key: str) -> AttackRow:
        if key not in self.known.weapons:
            raise InvalidInput("That weapon is no longer in hand.")
        return self._row(self.known.weapons[key])

    def _row(self, weapon: gurps.WeaponFigure) -> AttackRow:
        """With the choices that were made last, where they still apply."""
        action: Json = {"target": weapon.row.id, "manoeuvre": turns.next_attack(self.turn)}
        facts, shot = [weapon.damage.text], self.state.last_shot
        if not weapon.shooting:
            facts += [f"reach {weapon.reach}"] * bool(weapon.reach)
            if self.turn.rapid_strike and self.turn.attacks_left:
                action["rapid_strike"] = True
        elif shot and shot.arm == weapon.row.id:
            if shot.yards is not None:
                action["range"] = str(shot.yards)
                facts.append(f"at {counted(shot.yards, 'yard')}")
            if ammo := self.known.items.get(shot.ammo):
                action["ammo"] = shot.ammo
                facts.append(f"{ammo.name} {ammo.row.quantity}")
        else:
            facts += [f"range {weapon.range}"] * bool(weapon.range)
        return AttackRow(weapon, self.view.offer("attack", **action), facts)

    def figures_of(self, weapon: gurps.WeaponFigure) -> dict[str, str]:
        row, shooting = weapon.row, weapon.shooting
        found = {"Damage": weapon.damage.text, "Reach": weapon.reach, "Range": weapon.range}
        if shooting:
            scope = signed(shooting.scope) if shooting.scope else ""
            found |= {"Acc": f"{shooting.accuracy}{scope}", "Bulk": figure(shooting.bulk)}
            found |= {
                "Shots": row.shots,
                "RoF": row.rate_of_fire if shooting.rate_of_fire > 1 else "",
            }
        return {name: value for name, value in found.items() if value}

    def aims(self, weapon: gurps.WeaponFigure) -> dict[str, str]:
        """The places that it can aim at, by their names."""
        fighter, arm = self.fighter, find_arm(self.fighter, weapon.row.id)
        places = sorted(body.places(fighter), key=lambda one: (not one.is_usual, -one.penalty))
        return {
            ""
            if one.is_usual
            else one.name: f"{one.name} {signed(one.penalty) if one.penalty else ''}"
            for one in places
            if attacks.can_aim_at(fighter, arm, find_location(fighter.body, one.name))
        } | {RANDOM: "At random"}

    def deceptions(self) -> dict[int, str]:
        levels = range(1, DECEPTIVE_LEVELS + 1)
        return {0: "none"} | {
            n: f"{signed(attacks.DECEPTIVE_LEVEL * n)}, for {signed(-n)}" for n in levels
        }

    def ammunition(self, weapon: gurps.WeaponFigure) -> dict[str, str]:
        """A thrown weapon is its own ammunition. The largest stacks come first."""
        is_thrown = weapon.shooting is not None and weapon.shooting.thrown
        items = (one for one in self.hero.character.items if one.carried and not one.container)
        shot = self.state.last_shot.ammo if self.state.last_shot else ""
        likely = [
            one
            for one in items
            if one.id == shot or (one.id == weapon.owner if is_thrown else is_ammunition(one))
        ]
        ordered = sorted(likely, key=lambda one: -one.quantity)
        return {"": "Not counted"} | {one.id: f"{one.name} ({one.quantity})" for one in ordered}

    def spells(self) -> list[SpellRow]:
        known = [one for one in self.known.spells.values() if one.level]
        return sorted(map(self._spell_row, known), key=lambda row: not row.is_up)

    def spell(self, key: str) -> SpellRow:
        if key not in self.known.spells or not self.known.spells[key].level:
            raise InvalidInput("That spell is no longer on the sheet.")
        return self._spell_row(self.known.spells[key])

    def _spell_row(self, spell: gurps.SkillFigure) -> SpellRow:
        line = spell.row.casting
        fighter = casting.concentrating(self.fighter, spell) if self.can_choose else self.fighter
        target, cost = (
            casting.casting_target(self.hero, fighter, spell),
            spells.plain_cost(line.cost),
        )
        reduced = None if cost is None else spells.reduced(cost, target.level, line)
        return SpellRow(spell, target.needed, reduced, spell.row.id in self.state.spells_up)

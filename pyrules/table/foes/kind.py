"""What every copy of one foe shares: its source, a stat block or a whole character."""

from dataclasses import dataclass
from functools import cached_property

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Label, Name
from pyrules.gurps.character import Character
from pyrules.gurps.combat.attacks import threat
from pyrules.gurps.combat.fight import Fight
from pyrules.gurps.combat.fighter import AttackMode, Fighter
from pyrules.gurps.combat.from_character import fighter_of
from pyrules.gurps.combat.stat_block import StatBlock


@dataclass(frozen=True)
class FoeKind:
    name: Name
    block: StatBlock | None = None
    character: Character | None = None
    # The id of the attack that a single tap makes, where the GM has picked one.
    usual_attack: Label = ""

    @classmethod
    def of(cls, block: StatBlock) -> "FoeKind":
        return cls(block.name, block)

    def validate(self) -> None:
        if (self.block is None) == (self.character is None):
            raise InvalidInput("A foe is either a stat block or a character.")
        if self.block:
            self.block.validate()
        try:
            is_whole = self.fighter.hp >= 1 and self.fighter.body
        except (LookupError, ArithmeticError, ValueError, TypeError, RecursionError):
            is_whole = False
        if not is_whole:
            raise InvalidInput(f"{self.name} needs a body, and 1 HP at least.")

    @property
    def is_common(self) -> bool:
        return self.block is not None and self.block.is_common

    @cached_property
    def fighter(self) -> Fighter:
        """Unhurt, and in no fight."""
        return self.in_a(Fight()).but(name=self.name)

    def in_a(self, fight: Fight) -> Fighter:
        if self.character:
            # What a foe shoots is not counted.
            return fighter_of(self.character, fight).but(items=())
        assert self.block
        return self.block.fighter.but(fight=fight)

    @cached_property
    def main_attack(self) -> AttackMode | None:
        """A sheet's is the one that does most harm, of those that need nothing cast first."""
        modes = [one for one in self.fighter.attacks if not one.is_lesser]
        picked = next((one for one in modes if one.id == self.usual_attack), None)
        if picked or self.block:
            return picked or next(iter(modes), None)
        return max(modes, key=threat, default=None)

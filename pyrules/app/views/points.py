"""Lists of rows that points are spent on."""

from collections.abc import Iterable
from dataclasses import dataclass

from pyrules.base.errors import Refusal, RowRefusal, Unaffordable
from pyrules.engine.playing import Offer
from pyrules.engine.results import Step


@dataclass(frozen=True)
class PointMove:
    offer: Offer
    # What it comes to once the player has told the story, if that is all that it lacks.
    with_story: Step | None = None
    # It draws on another pool than the one chosen, which doesn't reach.
    is_second_choice: bool = False
    is_step_down: bool = False

    @property
    def shortfall(self) -> Unaffordable | None:
        return self.offer.cause if isinstance(self.offer.cause, Unaffordable) else None

    @property
    def reason(self) -> str:
        """The refusal, as it reads under the row's own name."""
        cause = self.offer.cause
        return f"It {cause.predicate}" if isinstance(cause, RowRefusal) else self.offer.refusal


@dataclass(frozen=True)
class PointRow:
    id: str
    name: str
    value: str
    moves: list[PointMove]


@dataclass(frozen=True)
class PointList:
    """A reason that holds for several rows is said once, above them."""

    rows: list[PointRow]
    shortfall: Unaffordable | None
    common: Refusal | None

    @classmethod
    def of(cls, rows: Iterable[PointRow]) -> "PointList":
        rows = list(rows)
        moves = [move for row in rows for move in row.moves]
        shortfall = next((move.shortfall for move in moves if move.shortfall), None)
        is_common = len(moves) > 1 and len({move.offer.refusal for move in moves}) == 1
        return cls(rows, shortfall, moves[0].offer.cause if is_common and not shortfall else None)

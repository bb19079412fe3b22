"""Starting the adventure, or calling Winter, for all the heroes whom envelopes reach."""

from dataclasses import dataclass, field, fields

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Label, Name
from pyrules.base.wording import counted
from pyrules.engine.dice import Dice
from pyrules.engine.hero import CAMPAIGNS
from pyrules.engine.mail import Letter
from pyrules.engine.moves import Move, Outcome, move
from pyrules.table.party import Party
from pyrules.table.rules import LIVE


@dataclass(frozen=True)
class OpenInterlude:
    # By the ids of their documents: the last start or Winter that each has finished.
    heroes: dict[Name, Name] = field(default_factory=dict)
    title: Label = ""


def opening_of(party: Party) -> Move | None:
    campaign = CAMPAIGNS[party.campaign]
    return campaign.moves.get(campaign.opens_interlude)


def takes_a_title(opening: Move) -> bool:
    return any(one.name == "title" for one in fields(opening.fields))


@move("Open it for everyone", role="bookkeeping")
def open_interlude(party: Party, action: OpenInterlude, _: Dice) -> Outcome[Party]:
    if (opening := opening_of(party)) is None:
        raise InvalidInput(f"{party.name} has no start and no Winter.")
    if not (heroes := action.heroes):
        raise Refusal(LIVE, "No hero is at the table yet.")
    title = action.title * takes_a_title(opening)
    body = {"do": opening.verb, **({"title": title} if title else {})}
    text = f"Sent to {counted(len(heroes), 'player')}: {opening.label}{title and ', '}{title}."
    sends = tuple(Letter(hero, body | {"after": last}) for hero, last in heroes.items())
    return Outcome(party, LIVE, text, sends=sends)

"""What only the GM's screens show of the live table."""

from dataclasses import dataclass, replace
from functools import cached_property

from pyrules.app import sharing
from pyrules.app.live import passes
from pyrules.app.live.gm import GmSide
from pyrules.app.live.guests import is_sent_away
from pyrules.app.storage.kinds import PARTIES
from pyrules.app.views.live import LiveView
from pyrules.app.views.party import PartyView
from pyrules.engine.moves import Move
from pyrules.house_rules import HouseRules
from pyrules.table import interludes
from pyrules.table.encounter.calling_back import Undelivered, undelivered
from pyrules.table.messages import Report


@dataclass(frozen=True)
class Claim:
    """A device whose hero another one plays, or whom the GM has removed from the party."""

    device: str
    report: Report
    is_connected: bool
    # None for one who was removed.
    rival: Report | None


class GmView(LiveView):
    is_gm = True
    side: GmSide
    takes_a_title = staticmethod(interludes.takes_a_title)

    def links(self) -> sharing.ShareLinks:
        """The house rules follow through the relay, so that the code stays easy to scan."""
        assert self.side.party
        invitation = replace(self.side.party.invitation(), house=HouseRules())
        return sharing.live_links(invitation, passes.packed(self.seat.table_pass), self.ctx.device)

    @cached_property
    def table(self) -> PartyView:
        return PartyView(self.ctx, self.ctx.documents.of(PARTIES).open(self.seat.document).document)

    @property
    def opening(self) -> Move | None:
        return interludes.opening_of(self.side.party) if self.side.party else None

    def claims(self) -> list[Claim]:
        party, found = self.side.party, []
        guests = {one.hero: one for one in self.side.desk.guests}
        for device, sheet in self.heard.sheets.items():
            guest = guests.get(sheet.report.hero)
            if party and guest and (guest.device != device or is_sent_away(party, guest)):
                found.append(
                    Claim(device, sheet.report, self.has(device), party.member(guest.member))
                )
        return found

    @property
    def twice(self) -> list[str]:
        """The names of the heroes who are on a second device just now."""
        return [one.report.name for one in self.claims() if one.rival and one.is_connected]

    def undelivered(self) -> list[Undelivered]:
        """The strikes that wait on players who are away."""
        encounter, here = self.side.encounter, {one.id for one in self.people if one.is_connected}
        return (
            [one for one in undelivered(encounter) if one.victim not in here] if encounter else []
        )

    def is_of(self, party_id: str) -> bool:
        return self.seat.party == party_id

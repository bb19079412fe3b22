"""The GM's device at the table."""

from collections.abc import Iterator
from dataclasses import replace

from pyrules.app.live import guests
from pyrules.app.live.records import GmChoices, Guest, Records
from pyrules.app.live.side import Same, Side
from pyrules.app.storage.documents import Documents
from pyrules.app.storage.kinds import PARTIES
from pyrules.app.storage.post import Arrival
from pyrules.base.errors import InvalidInput, Refusal
from pyrules.engine.hero import Hero
from pyrules.live import wire
from pyrules.live.battle import battle_of
from pyrules.live.dispatches import dispatch_for
from pyrules.live.heroes import hero_now
from pyrules.live.messages import Dispatch, Mail, Message, Place, Player, Scene, Sheet, Shown
from pyrules.live.veiling import veiled
from pyrules.table.encounter.document import EncounterDocument, member_of
from pyrules.table.encounter.state import Member
from pyrules.table.messages import Report
from pyrules.table.party import Party
from pyrules.table.sending import outgoing

# The outboxes of so many of the latest encounters go on being sent.
MOST_ENCOUNTERS = 10
MOST_GUESTS = 50


class GmSide(Side):
    def __init__(self, documents: Documents, records: Records) -> None:
        super().__init__(documents, records)
        # Each with what it was made from.
        self._scene: tuple[object, Scene, str] | None = None
        self._dispatches: tuple[object, list[Dispatch]] | None = None

    @property
    def party(self) -> Party | None:
        document = self.post.find(self.seat.document)
        return document.state if document else None

    @property
    def desk(self) -> GmChoices:
        desk = self.records.desk.get()
        if desk is None:
            self.records.desk.put(desk := new_desk(self.party))
        return desk

    def guests(self) -> list[tuple[Guest, Report]]:
        party = self.party
        found = ((one, party.member(one.member)) for one in self.desk.guests) if party else ()
        return [(guest, member) for guest, member in found if member]

    def own_heroes(self) -> list[Hero]:
        party, away = self.party, {one.hero for one in self.desk.guests}
        ids = dict.fromkeys(one.document_id for one in party.members) if party else {}
        return [hero for key in ids if key not in away and (hero := self.hero_here(key))]

    def own_documents(self) -> list[str]:
        ids = (self.seat.document, *self.desk.encounters, *(one.id for one in self.own_heroes()))
        return [key for key in ids if self.post.find(key)]

    def subscriptions(self) -> tuple[str, ...]:
        return wire.FOR_THE_GM

    @property
    def encounter(self) -> EncounterDocument | None:
        found = self.post.find(self.desk.encounters[-1]) if self.desk.encounters else None
        return found if isinstance(found, EncounterDocument) else None

    def follow(self, document_id: str) -> None:
        """The table sees the running encounter that the GM last had open."""
        found, held = self.post.find(document_id), self.desk.encounters
        if not isinstance(found, EncounterDocument) or found.state.party != self.seat.party:
            return
        if found.state.is_running and held[-1:] != (found.id,):
            earlier = [key for key in held if key != found.id][1 - MOST_ENCOUNTERS :]
            self.records.desk.change(encounters=(*earlier, found.id))

    @property
    def scene(self) -> Scene | None:
        party, desk, encounter, heroes = self.party, self.desk, self.encounter, self.own_heroes()
        if party is None:
            return None
        parts = (party, desk, self.seat, encounter and encounter.journal, *heroes)
        if not self._scene or self._scene[0] != [*map(Same, parts)]:
            places = [Place(one.hero, member.name, one.device) for one, member in self.guests()]
            places += [Place(one.id, one.state.name, self.device) for one in heroes]
            scene = Scene(
                self.device,
                party.name,
                desk.modifier,
                places=tuple(places),
                heroes=tuple(map(hero_now, heroes)),
                call=desk.call,
                shown=desk.shown.id if desk.shown else "",
                battle=battle_of(encounter) if encounter else None,
                has_ended=self.seat.is_ending,
            )
            self._scene = [*map(Same, parts)], scene, wire.written(scene)
        made_from, scene, text = self._scene
        if scene.counter != (counter := self.records.counter_for(text)):
            self._scene = made_from, replace(scene, counter=counter), text
        return self._scene[1]

    def catch_up(self, now: int) -> list[Arrival]:
        for sheet in list(self.heard.sheets.values()):
            party = self.party
            guest = next((one for one in self.desk.guests if one.hero == sheet.report.hero), None)
            is_its_own = party and guest and guest.device == sheet.device
            if not guest or (is_its_own and party and guests.is_due(party, guest, sheet)):
                try:
                    self.seat_at(sheet, now, is_picked=False)
                except (InvalidInput, Refusal):
                    del self.heard.sheets[sheet.device]
                    self.heard.dropped += 1
        if self.party and self.desk.shown and _is_withdrawn(self.desk.shown, self.party):
            self.records.desk.change(shown=None)
        self.documents.played_elsewhere = frozenset(one.hero for one, _ in self.guests())
        return super().catch_up(now)

    def seat_at(self, sheet: Sheet, now: int, is_picked: bool) -> None:
        party, report = self.party, sheet.report
        is_new = all(one.hero != report.hero for one in self.desk.guests)
        if party is None or (report.party, report.campaign) != (party.id, party.campaign):
            raise InvalidInput("That hero is not in this campaign.")
        if is_new and len(self.desk.guests) >= MOST_GUESTS:
            raise InvalidInput(f"A table seats {MOST_GUESTS} heroes.")
        parties, key = self.documents.of(PARTIES), self.seat.document
        self.records.desk.put(guests.seated(parties, key, self.desk, sheet, now, is_picked))

    def states(self, may_take_long: bool) -> Iterator[Message]:
        party, desk, scene = self.party, self.desk, self.scene
        if party is None or scene is None:
            return
        yield from filter(None, [desk.shown])
        yield scene
        if not self._dispatches or self._dispatches[0] != [Same(party), desk.guests]:
            envelopes = outgoing(party)
            dispatches = [
                dispatch_for(party, envelopes, member, {*desk.earlier, *guest.passed})
                for guest, member in self.guests()
            ]
            self._dispatches = [Same(party), desk.guests], dispatches
        yield from self._dispatches[1]

    def mail(self) -> Iterator[Mail]:
        for mail in super().mail():
            is_a_foes = mail.sender in self.desk.encounters
            yield replace(mail, envelopes=tuple(map(veiled, mail.envelopes))) if is_a_foes else mail

    def member(self, member_id: str) -> Member | None:
        for guest, report in self.guests():
            if guest.member == member_id:
                sheet, player = self.heard.sheets.get(guest.device), self.player_of(guest.hero)
                member = replace(member_of(report), document=guest.hero)
                member = replace(member, size=sheet.size, body=sheet.body) if sheet else member
                return replace(member, is_out=bool(player and player.hero.is_out))
        return None

    def player_of(self, hero_id: str) -> Player | None:
        return next((one for one in self.players() if one.hero.id == hero_id), None)


def _is_withdrawn(shown: Shown, party: Party) -> bool:
    """Its note or its rule has been made secret, or removed."""
    if shown.note:
        return not any(one.id == shown.note and one.is_shown for one in party.notebook)
    return bool(shown.rule) and party.house.public.get(shown.rule) is None


def new_desk(party: Party | None) -> GmChoices:
    sent = party.every_grant if party else []
    return GmChoices(earlier=tuple(one.grant.id for one in sent if one.link))

"""Two copies of one party as one. Of each rule the later stands, and every choice is named."""

from dataclasses import dataclass, field, replace

from pyrules.base.fields import folded, shown
from pyrules.house_rules import HouseRule
from pyrules.table.bestiary import MOST_KINDS
from pyrules.table.members import admitted, is_outdated
from pyrules.table.notes import MOST_NOTES, MOST_RECAPS
from pyrules.table.party import SETTINGS_KEY, Party, SentGrant


@dataclass
class Merger:
    party: Party
    other: Party
    taken: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def is_later_there(self, key: str) -> bool:
        return self.other.changed.get(key, 0) > self.party.changed.get(key, 0)


def merged(held: Party, other: Party) -> Merger:
    merger = Merger(held, other)
    for step in (_settings, _rules, _members, _grants, _bestiary, _notes, _notebook, _recaps):
        merger.party = step(merger)
    merger.party = _above_both(merger.party, held, other)
    merger.party.validate()
    return merger


def replacing(held: Party, other: Party) -> Party:
    """The other, when it takes the held one's place. What has gone out since still counts."""
    withdrawn = {sent.grant.id: sent for sent in held.every_grant if sent.withdrawn}
    grants = tuple(withdrawn.pop(sent.grant.id, sent) for sent in other.grants)
    known = {sent.grant.id for sent in other.unsent}
    unsent = (*other.unsent, *(sent for key, sent in withdrawn.items() if key not in known))
    return _above_both(replace(other, grants=grants, unsent=unsent), held, other)


def _above_both(party: Party, *copies: Party) -> Party:
    """With a revision that no other rules have had on either device."""
    top = max(one.house.revision for one in copies)
    rivals = (one for one in copies if one.house.revision == top)
    is_new = any(_rules_of(one) != _rules_of(party) for one in rivals)
    keys = dict.fromkeys(key for one in copies for key in one.changed)
    changed = {key: max(one.changed.get(key, 0) for one in copies) for key in keys}
    return replace(party, house=replace(party.house, revision=top + is_new), changed=changed)


def _rules_of(party: Party) -> object:
    return party.name, party.settings, party.house.rules


def _settings(merger: Merger) -> Party:
    party, other = merger.party, merger.other
    if (party.name, party.settings) == (other.name, other.settings):
        return party
    if not merger.is_later_there(SETTINGS_KEY):
        merger.left_out.append("its name and settings")
        return party
    merger.taken.append("its name and settings")
    return replace(party, name=other.name, settings=other.settings)


def _rules(merger: Merger) -> Party:
    own, theirs = merger.party.house, merger.other.house
    rules = {rule.id: rule for rule in own.rules}
    for key in dict.fromkeys(rule.id for rule in (*own.rules, *theirs.rules)):
        old, new = own.get(key), theirs.get(key)
        if old == new or (new is None and key not in merger.other.changed):
            continue
        is_unknown = old is None and key not in merger.party.changed
        clashes = new and any(
            one.id != key and folded(one.title) == folded(new.title) for one in rules.values()
        )
        if clashes or not (is_unknown or merger.is_later_there(key)):
            merger.left_out.append(_change(old, new))
            continue
        merger.taken.append(_change(old, new))
        if new:
            rules[key] = new
        else:
            del rules[key]
    return replace(merger.party, house=own.with_rules(tuple(rules.values()), theirs))


def _change(old: HouseRule | None, new: HouseRule | None) -> str:
    rule = new or old
    assert rule
    what = "the removal of " if new is None else "its version of " if old else ""
    return f"{what}the {'secret ' * rule.is_secret}{rule.kind} {rule.title}"


def _members(merger: Merger) -> Party:
    party = merger.party
    for report in merger.other.members:
        if is_outdated(party, report):
            merger.left_out.append(f"its older copy of {report.name}")
        elif (after := admitted(party, report)).members != party.members:
            merger.taken.append(f"its copy of {report.name}")
            party = after
    return replace(
        party, attendance=(*dict.fromkeys((*party.attendance, *merger.other.attendance)),)
    )


def _grants(merger: Merger) -> Party:
    """A withdrawal stands over a sending, and a sending over a grant that is held."""
    known = {sent.grant.id: sent for sent in merger.party.every_grant}
    grants = {sent.grant.id: sent for sent in merger.party.grants}
    for sent in merger.other.every_grant:
        own = known.get(sent.grant.id)
        if own is None or _stage(sent) > _stage(own):
            grants[sent.grant.id] = replace(sent, is_merged=True)
            merger.taken.append(f"the {'withdrawal of the ' * sent.withdrawn}grant “{sent.text}”")
        elif own.withdrawn and not sent.withdrawn:
            merger.left_out.append(f"the grant “{sent.text}”, which is withdrawn here")
    return replace(merger.party, grants=tuple(sorted(grants.values(), key=lambda one: one.at)))


def _stage(sent: SentGrant) -> int:
    return bool(sent.link) + sent.withdrawn


def _bestiary(merger: Merger) -> Party:
    kinds = {folded(kind.name): kind for kind in merger.party.bestiary}
    for kind in merger.other.bestiary:
        own = kinds.get(folded(kind.name))
        if own is None and len(kinds) < MOST_KINDS:
            kinds[folded(kind.name)] = kind
            merger.taken.append(f"the foe {kind.name}")
        elif own != kind:
            merger.left_out.append(f"{'its version of ' if own else ''}the foe {kind.name}")
    return replace(merger.party, bestiary=tuple(kinds[name] for name in sorted(kinds)))


def _notes(merger: Merger) -> Party:
    own, theirs = merger.party.notes, merger.other.notes
    if theirs and theirs != own:
        (merger.left_out if own else merger.taken).append("its notes")
    return replace(merger.party, notes=own or theirs)


def _notebook(merger: Merger) -> Party:
    notes = {note.id: note for note in merger.party.notebook}
    for note in merger.other.notebook:
        own = notes.get(note.id)
        if own is None and len(notes) < MOST_NOTES:
            notes[note.id] = note
            merger.taken.append(f"the note on {note.title}")
        elif own != note:
            merger.left_out.append(f"{'its version of ' if own else ''}the note on {note.title}")
    notebook = sorted(notes.values(), key=lambda note: folded(note.title))
    return replace(merger.party, notebook=tuple(notebook))


def _recaps(merger: Merger) -> Party:
    recaps = {recap.at: recap for recap in merger.party.recaps}
    for recap in merger.other.recaps:
        if recap.at not in recaps and len(recaps) < MOST_RECAPS:
            recaps[recap.at] = recap
            merger.taken.append(f"the recap {shown(recap.text)}")
        elif recaps.get(recap.at) != recap:
            merger.left_out.append(f"the recap {shown(recap.text)}")
    return replace(merger.party, recaps=tuple(recaps[at] for at in sorted(recaps)))

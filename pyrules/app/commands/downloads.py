"""The commands that hand the player a file."""

import re
import time

from pyrules import api, gcs
from pyrules.app.pages import rendering
from pyrules.app.storage import app_state, backup
from pyrules.app.storage import parties as stored_parties
from pyrules.app.visit import Notice, Result, Visit
from pyrules.base.files import write_json
from pyrules.engine.hero import CAMPAIGNS
from pyrules.table import links
from pyrules.table.messages import Report
from pyrules.table.party import write_party

MAX_FILE_NAME = 60


def _download(visit: Visit, stem: str, suffix: str, text: str) -> Result:
    name = (re.sub(r"\W+", "-", stem).strip("-")[:MAX_FILE_NAME] or "pyrules") + suffix
    effect = {"kind": "download", "name": name, "text": text}
    return Result(visit.route.closed(), Notice(f"Downloaded {name}."), [effect])


def export_hero(visit: Visit) -> Result:
    hero = visit.hero()
    return _download(visit, hero.state.name, ".json", api.dumps(hero))


def export_gcs(visit: Visit) -> Result:
    hero = visit.hero()
    return _download(visit, hero.state.name, ".gcs", gcs.dumps(hero))


def export_record(visit: Visit, hero: str) -> Result:
    return _download(visit, f"unreadable-{hero}", ".json", visit.roster.raw(hero))


def export_message(visit: Visit, payload: str) -> Result:
    message = links.unpack(payload)
    document = links.document(message)
    stem = f"{message.name}-for-the-GM" if isinstance(message, Report) else document["kind"]
    return _download(visit, stem, ".json", write_json(document))


def export_party(visit: Visit) -> Result:
    party = stored_parties.party(visit.store, visit.route.part(1))
    return _download(visit, party.name, ".json", write_json(write_party(party)))


def back_up(visit: Visit) -> Result:
    text = backup.write_backup(visit.store, visit.roster, visit.now)
    app_state.update_state(visit.store, backed_up_at=visit.now)
    day = time.strftime("%Y-%m-%d", time.gmtime(visit.now + visit.device.utc_offset * 60))
    return _download(visit, f"pyrules-backup-{day}", ".json", text)


def save_page(visit: Visit, with_heroes: bool) -> Result:
    heroes = visit.heroes() if with_heroes else []
    sheets = [(hero.state, CAMPAIGNS[hero.campaign].outline(hero.state)) for hero in heroes]
    effect = {
        "kind": "save-page",
        "name": "pyrules-offline.html",
        "text": backup.write_backup(visit.store, visit.roster, visit.now) if with_heroes else None,
        "preview": rendering.render("saved-sheets.html", {"sheets": sheets}),
    }
    return Result(visit.route.closed(), Notice("Saving pyrules-offline.html."), [effect])

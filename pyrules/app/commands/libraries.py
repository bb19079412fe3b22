"""Libraries and templates coming in: one by one, or with an invitation in a campaign's file."""

from dataclasses import replace

from pyrules.app import sharing
from pyrules.app.commands import hero_moves
from pyrules.app.context import Context, Notice, Result
from pyrules.app.routes import Route
from pyrules.app.storage.app_state import LibraryNote
from pyrules.app.storage.archive import ArchivedLibrary
from pyrules.app.storage.libraries import TEMPLATES, libraries_in_words, template_key
from pyrules.app.storage.restoring import Restoration
from pyrules.base.errors import InvalidInput
from pyrules.base.files import Json
from pyrules.base.records import structure
from pyrules.base.wording import counted
from pyrules.play.state import BUILDING
from pyrules.table import links


def add(ctx: Context, name: str, data: Json) -> Result:
    """A template that is opened while a hero is being built is taken at once."""
    is_building = bool(ctx.hero_id) and ctx.hero().state.phase == BUILDING
    note = ctx.libraries.add(name, data)
    if note.kind != TEMPLATES:
        rows = counted(note.rows, note.kind.removesuffix("s"))
        text = f"Added {rows} from {note.name}. Search for them in the pick lists."
        return _told(ctx, ctx.route, Notice(text), [note])
    if not is_building:
        text = f"Added the template {note.name}. A new hero can start from it."
        return _told(ctx, ctx.route, Notice(text), [note])
    ui = {"pick": template_key(note), "next_tab": "template"}
    taken = hero_moves.play(ctx, {"do": "add_template", "ui": ui})
    return _told(ctx, taken.route, taken.notice or Notice(""), [note])


def open_message(ctx: Context, data: Json) -> Result:
    message = links.from_document({key: data[key] for key in data if key != "libraries"})
    if not data.get("libraries"):
        return Result(sharing.route_of(message))
    try:
        sent = structure(data["libraries"], tuple[ArchivedLibrary, ...])
        notes = ctx.libraries.keep([(one.note.name, one.note.kind, one.text) for one in sent])
    except InvalidInput as error:
        raise InvalidInput(f"The libraries in this file are damaged. {error}") from None
    notice = Notice(f"Added {libraries_in_words(notes)} from the GM.")
    return _told(ctx, sharing.route_of(message), notice, notes)


def _told(ctx: Context, route: Route, notice: Notice, notes: list[LibraryNote]) -> Result:
    done = Restoration(ctx.documents, [], libraries=notes)
    return Result(route, once_saved=lambda: replace(notice, details=done.warnings()))

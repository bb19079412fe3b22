"""A roll table that a GM opens as a file."""

import base64
from dataclasses import replace

from pyrules.app.commands import gm
from pyrules.app.context import Context, Result
from pyrules.app.request import Upload
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import MAX_NAME
from pyrules.house_rules import MOST_BYTES
from pyrules.table.house.moves import subjects
from pyrules.table.house.reading import read_table


def open_table(ctx: Context, file: Upload) -> Result:
    """Adds it as a table, and opens it, so that the GM sees how it was read."""
    # Twice the limit, as a spreadsheet's "Unicode text" takes two bytes a letter.
    if file.size > 2 * MOST_BYTES:
        raise InvalidInput(f"A table's file takes {MOST_BYTES // 1000} kB at most.")
    rows = _text_of(file)
    party = gm.open_party(ctx)
    read = read_table(rows, subjects(party.campaign, party.house))
    if not read.dice:
        raise InvalidInput("Its dice can't be told. Head its first column with them, as in 3d6.")
    title = read.title or file.name.rpartition(".")[0].replace("_", " ") or file.name
    result = gm.play(ctx, {"do": "write_table", "title": title[:MAX_NAME], "rows": rows})
    return replace(
        result, route=result.route.opened("rule", id=gm.open_party(ctx).house.rules[-1].id)
    )


def _text_of(file: Upload) -> str:
    try:
        from pyrules.base.text_files import read_text
    except ModuleNotFoundError:
        # In a browser its library is fetched only now.
        raise InvalidInput(
            "The part of the app that reads it could not be fetched. Try again online, or paste "
            "its cells."
        ) from None
    return read_text(base64.b64decode(file.base64))

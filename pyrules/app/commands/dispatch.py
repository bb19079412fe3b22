"""What a tap asks for: a move of the open hero (`do`), or a command of the app's own (`app`)."""

from collections.abc import Callable

from pyrules.app.commands import downloads, hero_moves, heroes, importing, party
from pyrules.app.visit import Result, Visit
from pyrules.base.files import Json

_ALL: tuple[Callable[..., Result], ...] = (
    *(
        heroes.new_hero,
        heroes.open_example,
        heroes.delete_hero,
        heroes.bring_back,
        heroes.erase_hero,
        heroes.open_last_good,
    ),
    *(heroes.remove_library, importing.unpack_page, importing.settle),
    *(downloads.export_hero, downloads.export_gcs, downloads.export_record),
    *(downloads.export_message, downloads.export_party, downloads.back_up, downloads.save_page),
    *(party.found_party, party.revise_party, party.dismiss_member),
    *(party.erase_party, party.bring_back_party, party.grant),
    *(party.open_link, party.admit, party.accept),
)
_COMMANDS = {command.__name__: command for command in _ALL}


def carry_out(visit: Visit, act: Json) -> Result:
    if "app" in act:
        return _COMMANDS[act["app"]](visit, **{k: v for k, v in act.items() if k != "app"})
    return hero_moves.play(visit, act)

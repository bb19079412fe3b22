"""A hero's portrait. `site/js/portrait.js` crops and scales the photo before it comes here."""

from typing import Literal

from pyrules.app.context import Context, Notice, Result
from pyrules.base.errors import InvalidInput
from pyrules.base.images import is_picture

Problem = Literal["too large", "unreadable"]
_PROBLEMS: dict[Problem, str] = {
    "too large": "That picture is over the limit of 30 MB or 120 megapixels.",
    "unreadable": "That file is no picture that this browser can read. Try a JPEG or a PNG.",
}


def set_portrait(ctx: Context, image: str = "", problem: Problem | None = None) -> Result:
    """With no image, takes it away."""
    if problem or (image and not is_picture(image)):
        raise InvalidInput(_PROBLEMS[problem or "unreadable"])
    hero = ctx.hero()
    ctx.roster.set_portrait(hero.id, image)
    text = f"{hero.state.name} has {'a new' if image else 'no'} portrait."
    undo = {"app": "set_portrait", "image": hero.portrait}
    return Result(ctx.route.closed(), Notice(text, undo=undo if hero.portrait else None))


COMMANDS = (set_portrait,)

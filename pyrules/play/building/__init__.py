"""Building a hero. Until it is finished nothing is a correction; afterwards these moves are."""

from pyrules.play.building import finishing, stepping, tailoring, templates

MOVES = (*templates.MOVES, stepping.adjust, *tailoring.MOVES, *finishing.MOVES)

"""A knight's numbers, for the GM."""

from pyrules.engine.numbers import Numbers
from pyrules.pendragon import body, checks, stats
from pyrules.pendragon.knight import Knight


def numbers_of(knight: Knight) -> Numbers:
    every = [(stat, stats.level(knight, stat)) for stat in stats.stats(knight)]
    basics = {stat.name: level for stat, level in every if stat.kind == "attribute"}
    hp = next(pool for pool in body.pools(knight) if pool.row.id == "hp")
    return Numbers(
        basics | {row.name: row.needed for row in body.usable_defences(knight)},
        {stat.name: level for stat, level in every if stat.kind != "attribute"},
        hp=int(hp.current),
        max_hp=int(hp.maximum),
        checked_glory=checks.action_glory(knight),
    )

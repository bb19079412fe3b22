"""A knight as plain data and as an outline, and the moves worth showing him."""

from collections.abc import Iterator, Mapping

from pyrules.base.files import Json
from pyrules.base.wording import figure
from pyrules.engine.outline import Line, Outline, sections
from pyrules.pendragon import body, checks, glory, spending, stats, tables
from pyrules.pendragon.knight import Knight
from pyrules.pendragon.stats import Kind
from pyrules.play.fighting.sheet import condition_sections, fight_data
from pyrules.play.house.counters import counter_lines

GLORY_IN_CHECKS = "Glory in checks"
_HONOURS = {"knighted": "Knighted", "marriage": "Married"}


def sheet(knight: Knight) -> Json:
    def rows(kind: Kind) -> list[Json]:
        return [{"id": n, "name": n, "level": level} for n, level in _levels(knight, kind).items()]

    return {
        "year": knight.year,
        "religion": knight.religion,
        "glory": knight.glory.total,
        "level": glory.level_of(knight.glory.total),
        "claimed_level": knight.awarded_level,
        "forebears": [{"name": one.name, "glory": one.glory.total} for one in knight.forebears],
        "action_glory": checks.action_glory(knight),
        "chivalric": not spending.lacking(knight, "chivalric"),
        "religious": not spending.lacking(knight, "religious"),
        "attributes": _levels(knight, "attribute"),
        "derived": {
            **{
                row.name.lower(): None if row.refusal else row.needed
                for row in body.defences(knight)
            },
            "current": {pool.name: pool.current for pool in body.pools(knight)},
        },
        "fight": fight_data(body.as_fighter(knight)),
        "arms": {"dr": knight.armour, "shield": knight.shield, "extra_hp": knight.extra_hp},
        "checks": {check.name: check.mark for check in knight.checks},
        "pools": dict(vars(knight.pools)),
        "events": list(knight.events),
        "skills": rows("skill")
        + [{"id": s.name, "name": s.name, "level": None} for s in stats.added_unlearned(knight)],
        "traits": rows("trait"),
        "passions": rows("passion"),
        "reputations": [
            {"id": r.name, "name": r.name, "level": r.level} for r in knight.reputations
        ],
        "advantages": [
            {"id": a.name, "name": a.name, "points": a.points} for a in knight.advantages
        ],
        "weapons": [
            {
                "id": arm.skill,
                "name": arm.skill,
                "level": stats.level(knight, stats.Stat(arm.skill, "skill")),
                "damage": f"{body.damage_of(knight, arm)} {arm.wound}",
            }
            for arm in tables.ARMS
        ],
    }


def _levels(knight: Knight, kind: Kind) -> dict[str, int]:
    return {s.name: stats.level(knight, s) for s in stats.stats(knight) if s.kind == kind}


def outline(knight: Knight) -> Outline:
    traits, skills = _levels(knight, "trait"), _levels(knight, "skill")
    figures = {
        "Glory": figure(knight.glory.total),
        "Glory Level": glory.level_of(knight.glory.total),
        GLORY_IN_CHECKS: checks.action_glory(knight),
        **_levels(knight, "attribute"),
        **{pool.name: f"{pool.current}/{pool.maximum}" for pool in body.pools(knight)},
        **{row.name: "–" if row.refusal else row.needed for row in body.defences(knight)},
        **{name: skills[name] for name in ("Awareness", "Sword", "Lance")},
        "Chips": knight.pools.chips,
    }
    trained = {row.name for row in knight.training}
    pools = {
        f"{name.title()} points": n for name, n in vars(knight.pools).items() if name != "chips"
    }
    lists: dict[str, dict[str, object]] = {
        "Standing": {"Religion": knight.religion or "none"} | dict.fromkeys(honours(knight), ""),
        "Traits": {f"{a}/{b}": f"{traits[a]}/{traits[b]}" for a, b in tables.TRAIT_PAIRS},
        "Passions": dict(_levels(knight, "passion")),
        "Skills": {name: level for name, level in skills.items() if name in trained},
        "Reputations": {row.name: row.level for row in knight.reputations},
        "Advantages": {row.name: f"[{row.points}]" for row in knight.advantages},
        "Checks": {check.name: tables.MARK_SIGNS[check.mark] for check in knight.checks},
        "Unspent": {name: n for name, n in pools.items() if n},
    }
    listed = sections({title: _lines(values) for title, values in lists.items()})
    return Outline(
        knight.status,
        _lines(figures) + counter_lines(knight),
        (*condition_sections(knight.fight), *listed),
    )


def honours(knight: Knight) -> list[str]:
    return [word for event, word in _HONOURS.items() if event in knight.events]


def full_outline(knight: Knight) -> Outline:
    """Each skill once, whether it is trained or not."""
    usual, skills = outline(knight), _levels(knight, "skill")
    lists = {section.title: section.lines for section in usual.sections}
    lists["Skills"] = _lines(skills)
    lists["Checks"] = tuple(
        Line(f"Check on {one.name}", one.value) for one in lists.get("Checks", ())
    )
    figures = tuple(line for line in usual.stats if line.name not in skills)
    return Outline(usual.status, figures, sections(dict(lists)))


def _lines(values: Mapping[str, object]) -> tuple[Line, ...]:
    return tuple(Line(name, str(value)) for name, value in values.items())


def candidates(knight: Knight) -> Iterator[Json]:
    yield {"do": "finish_knight" if knight.making else "begin_winter"}
    yield {"do": "end_winter"}
    for event in ("knighted", "heroic_death"):
        yield {"do": "event", "event": event}
    for use in spending.CHIP_USES:
        yield {"do": "spend_chips", "use": use}
    for stat in (*stats.stats(knight), *stats.unlearned(knight)):
        yield {"do": "advance", "target": stat.name}
    for reputation in knight.reputations:
        yield {"do": "add_reputation", "description": reputation.name}
    for advantage in knight.offered_advantages:
        yield {"do": "take_advantage", **vars(advantage)}

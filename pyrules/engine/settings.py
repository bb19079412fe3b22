"""A campaign's settings: a dataclass whose fields each name the rule that they change."""

from collections.abc import Callable
from dataclasses import MISSING, field, fields, replace
from decimal import Decimal
from typing import Any, Literal, TypedDict, TypeVar, get_args, get_origin

from pyrules.base.errors import InvalidField, InvalidInput
from pyrules.base.files import Json
from pyrules.base.records import structure, unstructure
from pyrules.base.wording import figure, plain
from pyrules.engine.document import fresh_id
from pyrules.engine.hero import Hero
from pyrules.engine.moves import Campaign, S

T = TypeVar("T")


class SettingRow(TypedDict):
    name: str
    label: str
    rule: str
    value: Any
    # The value and the default, in words.
    shown: str
    default: str
    options: tuple[str, ...]


def setting(default: T, rule: str, label: str, check: Callable[[T], T] | None = None) -> T:
    """`check` is for a value that is being chosen. A stored one opens without it."""
    about = {"rule": rule, "label": label, "check": check}
    if isinstance(default, dict):
        return field(default_factory=default.copy, metadata=about)  # type: ignore[return-value]
    return field(default=default, metadata=about)


def read_settings(campaign: Campaign[Any], given: object, base: object = None) -> Any:
    """`given` over `base`, or over the campaign's defaults."""
    if not isinstance(given, dict):
        raise InvalidInput("Settings are a mapping from a setting's name to its value.")
    return structure((unstructure(base) if base else {}) | given, campaign.settings)


def chosen_settings(campaign: Campaign[Any], given: object, base: object = None) -> Any:
    """As `read_settings`, for those that someone has just typed."""
    settings = read_settings(campaign, given, base)
    for item in (one for one in fields(settings) if one.metadata["check"]):
        try:
            item.metadata["check"](getattr(settings, item.name))
        except InvalidInput as error:
            message = f"{item.metadata['label']} {error}."
            raise InvalidField(message, (item.name,), str(error)) from None
    return settings


def with_settings(campaign: Campaign[S], state: S, settings: Any) -> S:
    changed: Json = {"settings": settings}
    return campaign.apply_settings(replace(state, **changed))


def new_hero(campaign: Campaign[Any], start: Json, settings: object) -> Hero:
    chosen = chosen_settings(campaign, settings)
    return Hero(fresh_id(), campaign.id, with_settings(campaign, campaign.create(start), chosen))


def settings_data(settings: Any) -> Json:
    return {item.name: _plain(getattr(settings, item.name)) for item in fields(settings)}


def setting_rows(settings: Any) -> list[SettingRow]:
    return [
        {
            "name": item.name,
            "value": getattr(settings, item.name),
            "shown": described(getattr(settings, item.name)),
            "default": described({} if item.default is MISSING else item.default),
            "options": get_args(item.type) if get_origin(item.type) is Literal else (),
            "rule": item.metadata["rule"],
            "label": item.metadata["label"],
        }
        for item in fields(settings)
    ]


def setting_changes(old: Any, new: Any) -> tuple[str, ...]:
    return tuple(
        f"{before['label']}: {before['shown']} → {after['shown']}"
        for before, after in zip(setting_rows(old), setting_rows(new), strict=True)
        if before["value"] != after["value"]
    )


def described(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | Decimal):
        return figure(value)
    if isinstance(value, dict):
        return ", ".join(f"{key} {described(inner)}" for key, inner in value.items()) or "standard"
    return ", ".join(value) or "none" if isinstance(value, tuple) else str(value)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    if isinstance(value, tuple):
        return list(value)
    return plain(value) if isinstance(value, Decimal) else value

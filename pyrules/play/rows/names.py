"""What rows are called, and what a trait's name says of it."""

import re

from pyrules import gurps
from pyrules.base.fields import (
    folded,
)

SOCIAL_TRAITS = (
    *("Allies", "Ally", "Alternate Identity", "Claim to Hospitality", "Clerical Investment"),
    *("Contact", "Contact Group", "Contacts", "Debt", "Dependent", "Dependents", "Duty"),
    *("Enemies", "Enemy", "Favor", "Favour", "Independent Income", "Legal Enforcement Powers"),
    *("Legal Immunity", "Patron", "Patrons", "Rank", "Reputation", "Secret", "Secret Identity"),
    *("Social Regard", "Social Stigma", "Status", "Title", "Wealth"),
)


WEALTH_TRAITS = (
    *("Wealth", "Dead Broke", "Poor", "Struggling", "Comfortable", "Wealthy", "Very Wealthy"),
    "Filthy Rich",
)


SIGNATURE_GEAR = "signature gear"
_SOCIAL = {name.lower() for name in SOCIAL_TRAITS}


def head(name: str) -> str:
    """A name without its particulars: "status" of "Status 2 (Kushite noble)"."""
    return re.split(r"\s*(?:[(\[:,;/]|\s[-+−–—]|\s\d)", folded(name))[0]


def is_wealth(trait_name: str) -> bool:
    """Sheets spell it "Wealth (Comfortable)", "Comfortable" or "Comfortable Wealth"."""
    return head(trait_name).removesuffix(" wealth") in map(folded, WEALTH_TRAITS)


def is_social(trait: gurps.Trait) -> bool:
    name = head(trait.name)
    # "Contacts in Zamora" is Contacts.
    stem = re.split(" (?:among|as|at|in|of|to|with) ", name)[0]
    is_known = name in _SOCIAL or stem in _SOCIAL or is_wealth(name)
    return trait.social or is_known or stem.endswith((" rank", " reputation", " status"))


def label(item: gurps.Item) -> str:
    return item.name if item.quantity == 1 else f"{item.quantity} × {item.name}"


def full_label(item: gurps.Item) -> str:
    """With its quality, unless that is Good."""
    return label(item) if item.quality == "good" else f"{label(item)} ({item.quality.title()})"


def fluency(row: gurps.Language) -> str:
    return f"spoken {gurps.FLUENCY[row.spoken]}, written {gurps.FLUENCY[row.written]}"


def is_wearable(item: gurps.Item) -> bool:
    """Whether it does anything while it is worn or ready."""
    return bool(item.weapons or item.bonuses or any(one.bonuses for one in item.modifiers))


def marks(item: gurps.Item) -> list[str]:
    """What sets an item apart from an ordinary one of its name."""
    flags = {
        item.quality.title(): item.quality != "good",
        "signature": item.signature,
        f"degraded: {item.flaw}" if item.flaw else "degraded": item.degraded,
        "stowed": not item.carried,
        "not worn": item.carried and not item.equipped and is_wearable(item),
    }
    return [*(word for word, holds in flags.items() if holds), *item.features]

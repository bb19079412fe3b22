"""The ids of the rules that hold at every table."""

CORRECTIONS = "table.corrections"
DICE = "table.dice"
DRAFTS = "table.drafts"
GRANTS = "table.grants"
SETTINGS = "table.settings"
HOUSE_RULES = "table.house-rules"

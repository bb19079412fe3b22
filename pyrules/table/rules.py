"""The ids of the rules on the GM's screen."""

PARTY = "table.party"

"""The ids of the rules that any GURPS hero's moves cite."""

POINTS = "gurps.points"
GEAR = "gurps.gear"
MONEY = "gurps.money"
GIFTS = "table.gifts"

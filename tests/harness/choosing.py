"""A player who makes a template's choices by the first rows that fit."""


def fitting(choice):
    """The ids of rows that meet a choice of the sheet's, or None if no rows do as they stand."""
    tests = {
        "is": lambda total: total == choice["amount"],
        "at_least": lambda total: total >= choice["amount"],
        "at_most": lambda total: total <= choice["amount"],
    }
    meets = tests.get(choice["compare"], lambda total: True)
    ways = {0: []}
    for row in choice["rows"]:
        worth = 1 if choice["by"] == "count" else row["points"]
        if worth is not None:
            ways = {total + worth: [*ids, row["id"]] for total, ids in ways.items()} | ways
    return min((ids for total, ids in ways.items() if meets(total)), key=len, default=None)


def choosing(choice):
    rows = fitting(choice)
    return {"do": "choose", "target": choice["id"], "rows": rows or [], "anyway": rows is None}

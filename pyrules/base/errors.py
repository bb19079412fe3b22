"""The two ways in which pyrules says no."""


class Refusal(Exception):
    """A well-formed move that the rules forbid."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return self.reason


class RowRefusal(Refusal):
    """A refusal about one row. Under the row's own name, a list shows `predicate` alone."""

    def __init__(self, rule: str, name: str, predicate: str) -> None:
        super().__init__(rule, f"{name} {predicate}")
        self.args = (rule, name, predicate)
        self.predicate = predicate


class Unaffordable(Refusal):
    """Only the price stands in the way, so a list shows each price and gives the reason once."""

    def __init__(self, rule: str, price: str, held: str, verb: str = "takes") -> None:
        super().__init__(rule, f"That {verb} {price}; you have {held}.")
        self.args = (rule, price, held, verb)
        self.price = price
        self.held = held


class InvalidInput(ValueError):
    """A malformed action or file, or an unknown or ambiguous target."""


class InvalidField(InvalidInput):
    """One field is at fault. A form can mark it, and name it as the form does."""

    def __init__(self, message: str, path: tuple[str, ...] = (), problem: str = "") -> None:
        super().__init__(message)
        self.path = path
        self.problem = problem

"""A sheet's formulas, read as arithmetic and never run as code.

Both of GCS's dialects are understood: `Math.floor(entity.skillLevel("Jumping") / 2)` and the
older `floor(skill_level(jumping) / 2)`. There are no loops, variables or assignments, so the
work is bounded by the length of the text.
"""

import math
import operator
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache

from pyrules.base.errors import InvalidInput
from pyrules.gurps.numbers import fixed

MAX_LENGTH = 4000
MAX_DEPTH = 40

Value = float | str
# Gives the value of a name ("$st", "entity.skillLevel") for some arguments, or None if unknown.
Scope = Callable[[str, Sequence[Value]], Value | None]
# Postfix steps: a value to push, or a name to call on so many values.
_Step = tuple[Value, int | None]

_TOKEN = re.compile(
    r"""\s*(?:((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)|("[^"]*"|'[^']*')"""
    r"""|(\$?[A-Za-z_][\w.]*)|(\*\*|[=!]==?|[<>]=?|&&|\|\||[-+*/%^!?:(),.]))"""
)
_COMMENT = re.compile(r"//[^\n]*")
_RANKS = [("||",), ("&&",), ("==", "===", "!=", "!=="), ("<", "<=", ">", ">="), ("+", "-")]
_RANKS += [("*", "/", "%"), (), ("**", "^")]
_RANK = {sign: rank for rank, signs in enumerate(_RANKS, 1) for sign in signs}
_UNARY_RANK = 7
# The old dialect lets a name go without quotes: trait_level(super jump).
_BARE_NAME = re.compile(
    r"\b(skill_level|trait_level|advantage_level|has_trait)\(\s*+([^\"'(),$]++)(?=[,)])"
)


def _divide(a: float, b: float) -> float:
    return a / b if b else math.nan


_MATH: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "%": math.fmod,
    "**": math.pow,
    "^": math.pow,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "negate": operator.neg,
    "true": lambda: 1,
    "false": lambda: 0,
    "PI": lambda: math.pi,
    "abs": abs,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    # A sum such as 0.1 * 30 lands a hair over 3, which must not round up to 4.
    "ceil": lambda x: math.ceil(round(x, 9)),
    "floor": lambda x: math.floor(round(x, 9)),
    "trunc": lambda x: math.trunc(round(x, 9)),
    "round": lambda x: math.floor(x + 0.5),
    "sign": lambda x: (x > 0) - (x < 0),
    "pow": math.pow,
    "sqrt": math.sqrt,
    "cbrt": math.cbrt,
    "exp": math.exp,
    "exp2": math.exp2,
    "log": math.log,
    "log2": math.log2,
    "log10": math.log10,
}
_LOGIC: dict[str, Callable[..., Value]] = {
    "if": lambda test, yes, no: yes if test else no,
    "iff": lambda test, yes, no: yes if test else no,
    "&&": lambda a, b: a and b,
    "||": lambda a, b: a or b,
    "!": lambda a: float(not a),
    **dict.fromkeys(("==", "==="), lambda a, b: float(a == b)),
    **dict.fromkeys(("!=", "!=="), lambda a, b: float(a != b)),
}


def evaluate(text: str, scope: Scope) -> Decimal:
    """The number that a formula comes to. Anything that isn't understood is `InvalidInput`."""
    stack: list[Value] = []
    for item, arity in _compile(text):
        if arity is None:
            stack.append(item)
        else:
            split = len(stack) - arity
            stack[split:] = [_call(str(item), stack[split:], scope)]
    result = _number(stack[0])
    if not math.isfinite(result):
        raise InvalidInput("The formula doesn't come to a number.")
    return fixed(int(result) if result.is_integer() else Decimal(f"{result:.9f}"))


def _call(name: str, values: list[Value], scope: Scope) -> Value:
    try:
        if name in _LOGIC:
            return _LOGIC[name](*values)
        if function := _MATH.get(name.removeprefix("Math.")):
            return float(function(*map(_number, values)))
    except TypeError:
        raise InvalidInput(f"The formula gives {name} the wrong number of values.") from None
    except (ValueError, ArithmeticError):
        # Not yet an error: it may lie in the branch of an `if` that isn't taken.
        return math.nan
    value = scope(name, values)
    if value is None:
        raise InvalidInput(f"The formula uses {name[:40]}, which pyrules doesn't know.")
    return value


def _number(value: Value) -> float:
    try:
        return float(value)
    except ValueError:
        return math.nan


@lru_cache(maxsize=512)
def _compile(text: str) -> tuple[_Step, ...]:
    if len(text) > MAX_LENGTH:
        raise InvalidInput(f"The formula is over the limit of {MAX_LENGTH} characters.")
    text = text.strip().removeprefix("<script>").removesuffix("</script>")
    text = _COMMENT.sub("", text).strip().removeprefix("return ").rstrip("; \t\r\n")
    parser = _Parser(_BARE_NAME.sub(r'\1("\2"', text))
    parser.expression(0, 0)
    parser.expect("")
    return tuple(parser.steps)


class _Parser:
    def __init__(self, text: str) -> None:
        self.steps: list[_Step] = []
        tokens: list[tuple[int, str]] = []
        at = 0
        while at < len(text):
            found = _TOKEN.match(text, at)
            if not found or not found.lastindex:
                raise InvalidInput(f"The formula can't be read from “{text[at : at + 20]}”.")
            tokens.append((found.lastindex, found[found.lastindex]))
            at = found.end()
        self.tokens = [(0, ""), *reversed(tokens)]

    def take(self, sign: str) -> bool:
        found = self.tokens[-1][1] == sign
        if found and sign:
            self.tokens.pop()
        return found

    def expect(self, sign: str) -> None:
        if not self.take(sign):
            raise InvalidInput(f"The formula has “{self.tokens[-1][1][:20]}” out of place.")

    def expression(self, least: int, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise InvalidInput(f"The formula nests deeper than the limit of {MAX_DEPTH}.")
        self.operand(depth + 1)
        while (rank := _RANK.get(sign := self.tokens[-1][1], 0)) > least:
            self.tokens.pop()
            # Powers group from the right, the rest from the left.
            self.expression(min(rank, _UNARY_RANK), depth + 1)
            self.steps.append((sign, 2))
        if not least and self.take("?"):
            self.expression(0, depth + 1)
            self.expect(":")
            self.expression(0, depth + 1)
            self.steps.append(("if", 3))

    def operand(self, depth: int) -> None:
        group, token = self.tokens.pop()
        if group == 1:
            self.steps.append((float(token), None))
        elif group == 2:
            self.steps.append((token[1:-1], None))
        elif group == 3:
            self.call(token, depth)
        elif token == "(":
            self.expression(0, depth)
            self.expect(")")
        elif token in ("-", "+", "!"):
            self.expression(_UNARY_RANK, depth)
            if token != "+":
                self.steps.append(("negate" if token == "-" else token, 1))
        else:
            raise InvalidInput("The formula lacks a number where one should be.")

    def call(self, name: str, depth: int) -> None:
        arity = 0
        if self.take("("):
            while not self.take(")"):
                if arity:
                    self.expect(",")
                self.expression(0, depth)
                arity += 1
            # entity.attribute("st").current is one name with one argument.
            if self.take(".") and self.tokens[-1][0] == 3:
                name += "." + self.tokens.pop()[1]
        self.steps.append((name, arity))

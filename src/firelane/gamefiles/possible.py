"""The values that an expression can take, worked out without rolling. It may allow too many, but never too few."""

import math
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from firelane.dice.notation import DiceSum
from firelane.gamefiles.limits import LARGEST_NUMBER
from firelane.gamefiles.tables import Key, Number, Row

MOST_LISTED = 200
_MOST_PAIRS = 1_000

Bound: TypeAlias = Number | float  # a float is an infinity


class Possible(NamedTuple):
    """Any of `values` if they are listed. Otherwise any number from `low` to `high`, or anything that is no number.

    For a handful these describe its total, and `faces` describes each die.
    """

    values: frozenset[Key] | None = None
    low: Bound = -math.inf
    high: Bound = math.inf
    faces: "Possible | None" = None
    most_dice: Bound = math.inf

    def can_be(self, truth: bool) -> bool:
        if self.values is not None:
            return any(bool(value) == truth for value in self.values)
        return truth or self.low <= 0 <= self.high


ANYTHING = Possible()
NOTHING = Possible(frozenset(), math.inf, -math.inf)


def one_of(values: Iterable[Key]) -> Possible:
    listed = frozenset(values)
    numbers: list[Number] = [value for value in listed if isinstance(value, int | Fraction)]
    if listed and len(numbers) < len(listed):
        return Possible(listed) if len(listed) <= MOST_LISTED else ANYTHING
    if not listed:
        return NOTHING
    low, high = min(numbers), max(numbers)
    is_small = len(listed) <= MOST_LISTED and all(map(_is_modest, numbers))
    return Possible(listed, low, high) if is_small else between(low, high)


def _is_modest(number: Number) -> bool:
    return -LARGEST_NUMBER < number < LARGEST_NUMBER and number.denominator < LARGEST_NUMBER


def between(low: Bound, high: Bound, whole: bool = False) -> Possible:
    if low > high:
        return NOTHING
    low = low if isinstance(low, float) or _is_modest(low) else -math.inf
    high = high if isinstance(high, float) or _is_modest(high) else math.inf
    if whole and high - low < MOST_LISTED:
        return one_of(range(math.ceil(low), math.floor(high) + 1))
    return Possible(None, low, high)


def union(one: Possible, other: Possible) -> Possible:
    if one is other or other == NOTHING:
        return one
    if one == NOTHING:
        return other
    if one.values is not None and other.values is not None:
        both = one_of(one.values | other.values)
    else:
        both = between(min(one.low, other.low), max(one.high, other.high))
    if one.faces is None or other.faces is None:
        return both
    return both._replace(faces=union(one.faces, other.faces), most_dice=max(one.most_dice, other.most_dice))


def size(possible: Possible) -> int:
    return len(possible.values or ())


def _are_few_numbers(left: Possible, right: Possible) -> bool:
    listed = left.values is not None and right.values is not None
    return listed and size(left) * size(right) <= _MOST_PAIRS and -math.inf not in (left.low, right.low)


def _times(a: Bound, b: Bound) -> Bound:
    return a * b if a and b else 0


_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _times,
    "/": Fraction,
    "min": min,
    "max": max,
}


def combine(sign: str, left: Possible, right: Possible) -> Possible:
    """The result of `+`, `-`, `*`, `/`, `min` or `max`."""
    if NOTHING in (left, right):
        return NOTHING
    work = _OPERATIONS[sign]
    if _are_few_numbers(left, right):
        return one_of(work(a, b) for a in left.values or () for b in right.values or () if b or sign != "/")
    if sign == "/":
        if right.low <= 0 <= right.high:
            return ANYTHING
        ends = [0 if isinstance(end, float) else 1 / Fraction(end) for end in (right.low, right.high)]
        return combine("*", left, between(min(ends), max(ends)))
    if sign == "-":
        return between(left.low - right.high, left.high - right.low)
    if sign == "*":
        corners = [_times(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
        return between(min(corners), max(corners))
    return between(work(left.low, right.low), work(left.high, right.high))


def rounded(function: str, value: Possible) -> Possible:
    """The result of `abs`, `round_up` or `round_down`."""
    if function == "abs":
        larger = combine("max", value, combine("-", one_of([0]), value))
        return combine("max", larger, one_of([0]))
    work = math.ceil if function == "round_up" else math.floor
    if value.values is not None:
        return one_of(work(one) for one in value.values if isinstance(one, int | Fraction))
    low, high = (end if isinstance(end, float) else work(end) for end in (value.low, value.high))
    return between(low, high, whole=True)


def _plainly(value: Key) -> Key:
    return value.name if isinstance(value, Row) else value


def can_hold(sign: str, left: Possible, right: Possible) -> bool:
    """Whether a comparison can be true."""
    if NOTHING in (left, right):
        return False
    if sign in (">", ">="):
        return can_hold(sign.replace(">", "<"), right, left)
    if sign in ("<", "<="):
        return left.low < right.high if sign == "<" else left.low <= right.high
    if left.values is None or right.values is None:
        return sign == "!=" or (left.low <= right.high and right.low <= left.high)
    ours, theirs = set(map(_plainly, left.values)), set(map(_plainly, right.values))
    return bool(ours & theirs) if sign == "=" else len(ours | theirs) > 1


def narrowed(value: Possible, sign: str, other: Possible) -> Possible:
    """What is left of a value's possibilities once a comparison with it is known to be true."""
    if value.values is not None:
        if size(value) * size(other) > _MOST_PAIRS:
            return value
        kept = one_of(one for one in value.values if can_hold(sign, one_of([one]), other))
    else:
        low = max(value.low, other.low) if sign in (">", ">=", "=") else value.low
        kept = between(low, min(value.high, other.high) if sign in ("<", "<=", "=") else value.high)
    return kept if kept == NOTHING else kept._replace(faces=value.faces, most_dice=value.most_dice)


def sum_of(count: Possible, each: Possible) -> Possible:
    """The total of so many dice. Only a few dice of a known number have their totals listed."""
    if count.low == count.high and 1 <= count.low <= 4 and count.low % 1 == 0:
        total = each
        for _ in range(int(count.low) - 1):
            total = combine("+", total, each)
        return total
    return combine("*", between(max(0, count.low), max(0, count.high)), between(each.low, each.high))


def rolled(count: Possible, dice: Possible) -> Possible:
    """A handful of ordinary dice."""
    if dice.values is None or size(dice) > 20:
        return ANYTHING
    totals, sides, most = NOTHING, 0, 0
    for one in dice.values:
        if isinstance(one, DiceSum):
            totals = union(totals, between(len(one.sides) + one.bonus, sum(one.sides) + one.bonus, whole=True))
            sides, most = max([sides, *one.sides]), max(most, len(one.sides))
        elif isinstance(one, int | Fraction):
            totals = union(totals, one_of([one]))
    faces = between(1, sides, whole=True)
    return sum_of(count, totals)._replace(faces=faces, most_dice=_times(most, max(0, count.high)))

"""What each operator and look-up does to its values. Planning, rolling and counting all call these functions."""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from math import ceil, floor
from typing import Any

from firelane.dice.notation import DiceSum
from firelane.gamefiles.faults import Mistake
from firelane.gamefiles.limits import LARGEST_NUMBER
from firelane.gamefiles.tables import Cell, GameTable, Key, Number, Row, advice_on_units, exact, number_in
from firelane.text.origin import derived
from firelane.text.words import number, spoken

_FINEST_FRACTION = 10**60  # the largest denominator


class Missed(Mistake):
    """A look-up found nothing. Unless it depends on dice, that is no shot, and `reason` says why."""

    def __init__(self, reason: str, on_dice: bool) -> None:
        super().__init__(f"{reason[:1].upper()}{reason[1:]}.", "Add it to the table, or add otherwise and a value.")
        self.reason, self.on_dice = reason, on_dice


def shown(value: Any) -> str:
    """A value as a player reads it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction):
        return number(value, 2)
    return "nothing" if value is None else f"{value.name if isinstance(value, Row) else value}"


def _within_limits(result: Number) -> Number:
    if not -LARGEST_NUMBER < result < LARGEST_NUMBER:
        raise Mistake("A number here is past the limit: numbers stay under 10^12.", "Use smaller numbers.")
    if result.denominator > _FINEST_FRACTION:
        raise Mistake("A fraction here is past the limit of 60 digits.", "Round it with round_up or round_down.")
    return derived(exact(result), result)


def add(left: Number, right: Number) -> Number:
    result = left + right
    return result if type(result) is int and -LARGEST_NUMBER < result < LARGEST_NUMBER else _within_limits(result)


def subtract(left: Number, right: Number) -> Number:
    result = left - right
    return result if type(result) is int and -LARGEST_NUMBER < result < LARGEST_NUMBER else _within_limits(result)


def multiply(left: Number, right: Number) -> Number:
    result = left * right
    return result if type(result) is int and -LARGEST_NUMBER < result < LARGEST_NUMBER else _within_limits(result)


def divide(left: Number, right: Number) -> Number:
    if not right:
        raise Mistake("This divides by 0.", "Add an if that skips it, or divide by max(1, ...).")
    return derived(_within_limits(Fraction(left, right)), left, right)


def divide_and_round_down(left: Number, right: Number) -> Number:
    """`round_down(left / right)`, which for whole numbers needs no fraction."""
    return left // right if type(left) is type(right) is int and right else floor(divide(left, right))


def _spelt(value: Any) -> Number | None:
    """The number that a value is, or spells."""
    if isinstance(value, DiceSum):
        return None if value.sides else value.bonus
    if isinstance(value, Row | str):
        return number_in(value.name if isinstance(value, Row) else value)
    found: Number | None = value
    return found


def as_number(value: Any) -> Number:
    if (found := _spelt(value)) is not None:
        return found
    if isinstance(value, DiceSum):
        raise Mistake(f"This needs a number, but it has the dice {value}.", "Put roll before them.")
    mend = advice_on_units([shown(value)]) or "Test for that text first."
    raise Mistake(f'This needs a number, but it has the text "{shown(value)}".', mend)


def as_whole(value: Number, what: str) -> int:
    """A number of dice or of passes. Fewer than none is none."""
    if value.denominator != 1:
        raise Mistake(f"The number of {what} is {value}, which is a fraction.", "Use round_up or round_down.")
    return max(0, value.numerator)


def same(left: Any, right: Any) -> bool:
    """A row equals its name, and a name equals the number that it spells."""
    left, right = (side.name if isinstance(side, Row) else side for side in (left, right))
    if isinstance(left, str) and isinstance(right, str):
        return left == right
    return bool(left == right) or ((found := _spelt(left)) is not None and found == _spelt(right))


def differs(left: Any, right: Any) -> bool:
    return not same(left, right)


def already_set(value: Any, name: str) -> Any:
    if value is None:
        raise Mistake(f"{spoken(name)} is read here before any line has set it.", "Set it before the if or repeat.")
    return value


def unless_handful(value: Any, total: Number) -> Any:
    """The value of a name that holds a handful on some paths only. Its plain value is None on those paths."""
    return total if value is None else value


def as_result(value: Any) -> Any:
    """A value as it stands in an outcome."""
    if isinstance(value, Row | DiceSum):
        return value.bonus if isinstance(value, DiceSum) and not value.sides else shown(value)
    return value


class Charts:
    """The tables in force, by name."""

    def __init__(self, tables: Mapping[str, GameTable]) -> None:
        self.tables = tables
        self.longest_side = max((max(len(table.rows), len(table.columns)) for table in tables.values()), default=0)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Charts) and self.tables == other.tables

    def __hash__(self) -> int:
        return len(self.tables)


def row_of(charts: Charts, name: str, key: Key, on_dice: bool) -> Row:
    table = charts.tables[name]
    if (place := table.find_row(key)) is None:
        raise Missed(f"the {table.title} table has no row for {shown(key)}", on_dice)
    return table.row(place)


def cell_of(charts: Charts, row: Row, key: Key, on_dice: bool) -> Cell:
    if not isinstance(row, Row):
        raise Mistake(f"This reads a column of {shown(row)}, which is not a row of a table.")
    table = charts.tables[row.table]
    if (column := table.find_column(key)) is None:
        raise Missed(f"the {table.title} table has no column for {shown(key)}", on_dice)
    if (cell := table.cells[row.place][column]) is None:
        where = f"{table.rows[row.place].written} under {table.columns[column].written}"
        raise Missed(f"the {table.title} table is blank for {where}", on_dice)
    return cell


OPERATORS: dict[str, Callable[..., Any]] = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "/": divide,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": same,
    "!=": differs,
}
# The same comparisons, for sides that are surely numbers.
NUMERIC_OPERATORS = OPERATORS | {"=": operator.eq, "!=": operator.ne}
FUNCTIONS: dict[str, Callable[..., Any]] = {"min": min, "max": max, "abs": abs, "round_up": ceil, "round_down": floor}

"""An expression as a rule would write it, for messages and explanations."""

import re
from fractions import Fraction

from firelane.dice.notation import DiceSum
from firelane.gamefiles import tree
from firelane.gamefiles.tables import Cell, identifier
from firelane.gamefiles.tree import Expression
from firelane.text.words import number

# How tightly each form binds, as in the grammar.
_NOT, _SUM, _SIGN, _OTHERWISE, _JOIN, _ROLL, _VALUE = 3, 5, 7, 8, 9, 10, 11
_OPERATORS = {"or": 1, "and": 2, "+": _SUM, "-": _SUM, "*": 6, "/": 6}
_COMPARISON = 4


def written(expression: Expression, die: str = "each die") -> str:
    """Totals that the author left implicit are spelt out. `die` is what to call the die of a per-die test."""
    return _written(expression, die)[0]


def written_value(value: Cell) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction):
        return number(value, 12)
    return f'"{value}"' if isinstance(value, str) else str(value)


def _at(level: int, expression: Expression, die: str) -> str:
    text, binds = _written(expression, die)
    return text if binds >= level else f"({text})"


def _written(expression: Expression, die: str) -> tuple[str, int]:
    match expression:
        case tree.AsNumber(value):
            return _written(value, die)
        case tree.Arithmetic("-", tree.Constant(0), right):
            return f"-{_at(_SIGN, right, die)}", _SIGN
        case tree.Arithmetic() | tree.Comparison() | tree.Logic():
            level = _OPERATORS.get(expression.operator, _COMPARISON)
            left = _at(level + (level == _COMPARISON), expression.left, die)
            return f"{left} {expression.operator} {_at(level + 1, expression.right, die)}", level
        case tree.Not(value):
            return f"not {_at(_NOT, value, die)}", _NOT
        case tree.Otherwise(value, fallback):
            return f"{_at(_JOIN, value, die)} otherwise {_at(_SIGN, fallback, die)}", _OTHERWISE
        case tree.Join(first, second):
            return f"{_at(_JOIN, first, die)} with {_at(_ROLL, second, die)}", _JOIN
        case tree.Roll() | tree.RollFaces():
            return _roll(expression, die), _ROLL
        case _:
            return _value(expression, die), _VALUE


def _roll(roll: tree.Roll | tree.RollFaces, die: str) -> str:
    count = _at(_VALUE, roll.count, die)
    if isinstance(roll, tree.RollFaces):
        return f"{'draw' if roll.draw else 'roll'} {count} {identifier(roll.table)}"
    dice = _at(_VALUE, roll.dice, die)
    if isinstance(roll.dice, tree.Constant) and isinstance(roll.dice.value, DiceSum) and roll.dice.value.bonus:
        dice = f"({dice})"
    return f"roll {dice}" if count == "1" else f"roll {count} {dice}"


def _value(expression: Expression, die: str) -> str:
    match expression:
        case tree.Constant(value):
            return written_value(value)
        case tree.Name(name):
            return name
        case tree.Call(function, arguments):
            return f"{function}({', '.join(written(argument, die) for argument in arguments)})"
        case tree.RowOf(table, key):
            return f"{identifier(table)}[{written(key, die)}]"
        case tree.CellOf(row, tree.Constant(str(column))) if re.fullmatch(r"[\w ]+", column):
            return f"{_at(_VALUE, row, die)}.{identifier(column)}"
        case tree.CellOf(row, key):
            return f"{_at(_VALUE, row, die)}[{written(key, die)}]"
        case tree.Reading():
            return _reading(expression, die)
        case _:
            return die


def _reading(reading: tree.Reading, die: str) -> str:
    inside = reading.test or reading.value
    if isinstance(inside, tree.Constant):  # the one face of a single die
        return _at(_VALUE, reading.handful, die)
    bare = isinstance(inside, tree.Face | tree.AsNumber)
    has_column = any(isinstance(part, tree.CellOf) and isinstance(part.row, tree.Face) for part in tree.walk(inside))
    handful = written(reading.handful, die) if bare or not has_column else _at(_VALUE, reading.handful, die)
    keep = f", {written(reading.keep, die)}" if reading.keep else ""
    return f"{reading.function}({written(inside, handful)}{keep})"

"""The types of values: those of a table's cells, and how two types combine."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import reduce

from firelane.dice.notation import DiceSum
from firelane.gamefiles.tables import Cell, GameTable
from firelane.gamefiles.tree import Input, Kind, Type

# A value with a fault in it. Anything may be done with it, so that one mistake gives one fault.
UNKNOWN = Type(Kind(0))
NUMBER, FLAG = Type(Kind.NUMBER), Type(Kind.FLAG)
NUMERIC = Kind.NUMBER | Kind.FLAG
NAMED = Kind.TEXT | Kind.ROW

_IN_WORDS = {
    Kind.TEXT: "text",
    Kind.ROW: "a row of a table",
    Kind.DICE: "dice that are not rolled",
    Kind.NUMBER: "a number",
    Kind.FLAG: "yes or no",
    Kind.HANDFUL: "a handful of dice",
}


def in_words(kind: Kind) -> str:
    return " or ".join(words for one, words in _IN_WORDS.items() if one in kind) or "blank"


def either(one: Type, other: Type) -> Type:
    """The type of a value that may be of either type."""
    if one is other or one == other:
        return one
    handfuls = [side for side in (one, other) if Kind.HANDFUL in side.kind]
    columns = {side.column for side in handfuls}
    return Type(
        one.kind | other.kind,
        one.tables | other.tables,
        one.words | other.words,
        one.on_dice or other.on_dice,
        columns.pop() if len(columns) == 1 else None,
        one.numbered or other.numbered,
        bool(handfuls) and all(side.single for side in handfuls),
        one.grouped or other.grouped,
        one.fractional or other.fractional,
    )


def any_of(types: Iterable[Type]) -> Type:
    distinct = list(dict.fromkeys(types))
    wordless = reduce(either, dict.fromkeys(one._replace(words=frozenset()) for one in distinct), UNKNOWN)
    return wordless._replace(words=frozenset().union(*(one.words for one in distinct)))


def type_of(value: Cell) -> Type:
    if value is None:
        return UNKNOWN
    if isinstance(value, str):
        return Type(Kind.TEXT, words=frozenset([value]))
    if isinstance(value, DiceSum):
        return Type(Kind.DICE)
    if isinstance(value, Fraction):
        return Type(Kind.NUMBER, fractional=True)
    return FLAG if isinstance(value, bool) else NUMBER


def row_of(table: GameTable) -> Type:
    return Type(Kind.ROW, frozenset([table.name]), frozenset(row.name for row in table.rows))


def type_of_input(asked: Input, tables: Mapping[str, GameTable]) -> Type:
    if asked.kind == "row":
        return row_of(tables[asked.table])
    if asked.kind == "word":
        return Type(Kind.TEXT, words=frozenset(asked.words))
    if asked.kind == "distance":
        return Type(Kind.NUMBER, fractional=True)
    return {"whole": NUMBER, "flag": FLAG, "dice": Type(Kind.DICE)}[asked.kind]

"""The kinds of cell that a table can hold, and the base of every row."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from types import UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from firelane.dice.ladder import read_ladder_die
from firelane.dice.notation import DiceSum, read_dice
from firelane.text.errors import InputError, quoted
from firelane.text.names import pick
from firelane.text.numbers import read_flag, read_number, read_whole, tidy
from firelane.text.words import number

_LONGEST = 100_000


class Row(BaseModel):
    """A row of a table. Its fields are written with hyphens in TOML."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, alias_generator=lambda name: name.replace("_", "-")
    )


def written(value: object) -> object:
    """A value as TOML holds it, in a form that reads back the same.

    >>> [written(Fraction(1, parts)) for parts in (1, 2, 3)]
    [1, 0.5, '1/3']
    """
    if isinstance(value, Fraction):
        if value.denominator == 1:
            return value.numerator
        return float(value) if read_number(float(value)) == value else str(value)
    return value if value is None or isinstance(value, int) else str(value)


class Cell:
    """Marks a field as read by one function, whose errors are already in a player's words."""

    def __init__(self, read: Callable[[object], object], write: Callable[[Any], object] = written) -> None:
        self.read = read
        self._write = write

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        writer = core_schema.plain_serializer_function_ser_schema(self._write)
        return core_schema.no_info_plain_validator_function(self.read, serialization=writer)


@cache
def printed_reader(annotation: Any) -> Callable[[Any], Any]:
    """Reads a printed table, row or cell of this type, and takes its shape on trust.

    House rules go through pydantic, but building its validator takes longer than most queries do.
    """
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _marked_reader(parts[0], parts[1:])
    if origin in (Union, UnionType):  # a cell that may be blank, and is then left out
        return printed_reader(parts[0])
    if origin is dict:
        read_row = printed_reader(parts[1])
        return lambda rows: {name: read_row(row) for name, row in rows.items()}
    if origin in (list, tuple):
        read_item = printed_reader(parts[0])
        return lambda items: origin(map(read_item, items))
    if issubclass(annotation, Row):
        return _row_reader(annotation)
    return lambda cell: cell


def _marked_reader(annotation: Any, marks: Iterable[object]) -> Callable[[Any], Any]:
    return next((mark.read for mark in marks if isinstance(mark, Cell)), None) or printed_reader(annotation)


def _row_reader(kind: type[Row]) -> Callable[[Any], Row]:
    readers = {field.alias: _marked_reader(field.annotation, field.metadata) for field in kind.model_fields.values()}
    return lambda cells: kind.model_construct(**{column: readers[column](cell) for column, cell in cells.items()})


def whole(least: int, most: int) -> Cell:
    return Cell(lambda given: read_whole(given, least, most))


def one_of(what: str, *names: str) -> Cell:
    return Cell(lambda given: pick(what, given, names))


class Span(NamedTuple):
    """A band as it is printed: `20-300`."""

    low: Fraction
    high: Fraction

    def __str__(self) -> str:
        return f"{number(self.low)}-{number(self.high)}"


def read_span(given: object) -> Span:
    ends = tidy(given).replace("..", "-").split("-") if isinstance(given, str) else []
    if len(ends) != 2:
        raise InputError(f'{quoted(given)} is not a band. Write both ends, as in "20-300".')
    span = Span(*map(read_number, ends))
    if not span.low <= span.high <= _LONGEST:
        raise InputError(f"{quoted(given)} is not allowed. Put the lower end first, and stay under {_LONGEST:,}.")
    return span


def read_positive(given: object) -> Fraction:
    value = read_number(given)
    if not Fraction(1, 1_000) <= value <= _LONGEST:
        raise InputError(f"{quoted(given)} is not allowed. Give a number from 0.001 to {_LONGEST:,}.")
    return value


Flag = Annotated[bool, Cell(read_flag)]
Points = Annotated[int, whole(-1_000, 1_000)]
Amount = Annotated[int, whole(0, 1_000)]
Shift = Annotated[int, whole(-10, 10)]
Positive = Annotated[Fraction, Cell(read_positive)]
Band = Annotated[Span, Cell(read_span)]
AddedDice = Annotated[DiceSum, Cell(read_dice)]
LadderDie = Annotated[int, Cell(read_ladder_die, "d{}".format)]

"""How a rule set describes its tables to `firelane check`. The tests themselves are in `analysis.checks`.

Each `where` is a key in the rule set's tables, so that a finding says what a house rule would change.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from firelane.kit.situation import Situation
from firelane.tables.cells import Span
from firelane.tables.changes import Key
from firelane.tables.rules import Rules

Amount: TypeAlias = int | Fraction


class Bands(NamedTuple):
    """Bands that should follow on from each other, nearest first.

    For bands of a die's results, give its `faces`. Each face must then be in exactly one band.
    """

    where: Key
    spans: Mapping[str, Span]
    unit: str = ""
    faces: Span | None = None


class Listing(NamedTuple):
    """Names that should each mean one thing, as `(name, the row that lists it)`."""

    where: Key
    entries: Sequence[tuple[str, str]]


class FigureGrid(NamedTuple):
    """Rows of figures under the same columns, where most rows may be built alike."""

    where: Key
    columns: Sequence[str]
    rows: Mapping[Key, Sequence[Amount | None]]


class Progression(NamedTuple):
    """Figures that should never fall from one to the next, or if `falling` never rise. A `prefix` makes 8 a d8."""

    where: Key
    figures: Mapping[str, Amount]
    falling: bool = False
    prefix: str = ""


class Derived(NamedTuple):
    """A figure that should follow from a `rule`. None means that the cell is blank, or is expected to be."""

    where: Key
    place: str
    found: Amount | None
    expected: Amount | None
    rule: str


class Goal(NamedTuple):
    """A measure that the firer wants high. With `given`, it is a chance among the outcomes that pass that test."""

    measure: str
    words: str
    given: str | None = None


class Ladder(NamedTuple):
    """One shot, made harder step by step. `case` describes what the steps have in common.

    Ladders with the same `where` test the same cells, so a fault that they share is reported once.
    """

    where: Key
    case: str
    steps: Mapping[str, Situation]
    aims: Sequence[Goal]


class Found(NamedTuple):
    """Something that a game has found for itself, as a game file does by reading its own rules."""

    kind: str
    where: Key
    message: str


Subject: TypeAlias = Bands | Listing | FigureGrid | Progression | Derived | Ladder | Found


@dataclass(frozen=True)
class Checks:
    """A rule set's `checks.py` holds one as `CHECKS`. Each function lists subjects under the rules in force."""

    subjects: Sequence[Callable[[Rules], Iterable[Subject]]]


def column(rows: Mapping[str, object], name: str) -> dict[str, Amount]:
    """One column of a table, by row."""
    return {key: getattr(row, name) for key, row in rows.items()}


def printed_rows(figures: Mapping[str, Amount], printed: Mapping[str, object]) -> dict[str, Amount]:
    """Added rows come last whatever their figures, so only the printed ones are in order."""
    return {name: figures[name] for name in printed}

"""A roster's faults and warnings, each placed by row and column."""

from collections.abc import Mapping
from typing import NamedTuple

from firelane.text.errors import InputError
from firelane.text.words import count_of, listed

_MOST_FAULTS = 50
_MOST_WARNINGS = 100
_MOST_ROWS_NAMED = 12


class Row(NamedTuple):
    """A row as it was given, by heading. A sheet may have headings of the user's own, and a TOML table may not.

    A row with `skip_because` may be no unit at all, so if it has faults it is skipped with that warning.
    If it has none, its `caution` is the warning.
    A row with `likely_cause` and faults is refused at once, with that cause.
    `defaults` are the headings of the cells that its side gave for all of its units.
    """

    where: str
    cells: Mapping[str, object]
    sheet: str | None = None
    number: int = 0
    skip_because: str = ""
    caution: str = ""
    likely_cause: str = ""
    defaults: tuple[str, ...] = ()

    def at(self, heading: str | None) -> str:
        return f"{self.where}, {'column ' if self.sheet else ''}{heading}" if heading else self.where


class HeaderError(InputError):
    """A fault in a sheet's header, which makes any other faults beside the point."""


class Faults:
    """All of a file's faults, to be reported together."""

    def __init__(self) -> None:
        self._rows: dict[str, int] = {}  # each fault, and how many rows have it
        self._offered: set[str] = set()

    @property
    def count(self) -> int:
        return sum(self._rows.values())

    def add(self, where: str, message: object) -> str:
        """Gives the fault's line, for `again`. A list of choices is given once."""
        fault, _, choices = str(message).partition(" Choose from: ")
        line = f"{where}: {fault if choices in self._offered else message}"
        self._rows.setdefault(line, 1)
        self._offered.add(choices)
        if len(self._rows) == _MOST_FAULTS:
            self.check(f"Reading stopped after these {_MOST_FAULTS} faults.")
        return line

    def again(self, where: str, line: str) -> None:
        """An earlier fault is in another place too. The report only counts such places."""
        self._rows[line] += 1

    def check(self, *advice: str) -> None:
        lines = [
            line + f" The same is in {count_of(rows - 1, 'later row')}." * (rows > 1)
            for line, rows in self._rows.items()
        ]
        if lines:
            raise InputError("\n".join([*lines, *advice]))


class Warnings:
    """What loaded, but may not be what its writer meant. A warning about several rows is given once."""

    def __init__(self) -> None:
        self._rows: dict[tuple[str | None, str | None, str], dict[str, Row]] = {}

    def about_the_file(self, message: str) -> None:
        self._rows.setdefault((None, None, message), {})

    def add(self, row: Row, heading: str | None, message: str) -> None:
        self._rows.setdefault((row.sheet, heading, message), {})[row.where] = row

    def lines(self) -> tuple[str, ...]:
        """In the order of their rows, after those about a whole file."""
        entries = sorted(
            self._rows.items(), key=lambda entry: min((row.number for row in entry[1].values()), default=-1)
        )
        lines = [_placed([*rows.values()], heading, message) for (_, heading, message), rows in entries]
        if (more := len(lines) - _MOST_WARNINGS) > 1:
            lines[_MOST_WARNINGS:] = [f"There are {more:,} more warnings, which are shown once these are dealt with."]
        return tuple(lines)


def _placed(rows: list[Row], heading: str | None, message: str) -> str:
    if not rows:
        return message
    first, *others = rows
    if not others:
        return f"{first.at(heading)}: {message}"
    shown, left_out = rows[:_MOST_ROWS_NAMED], len(rows) - _MOST_ROWS_NAMED
    more = [f"{left_out:,} more"] if left_out > 0 else []
    if first.sheet:
        numbers = listed([*sorted(row.number for row in shown), *more], "and")
        return f"{first._replace(where=f'{first.sheet}, rows {numbers}').at(heading)}: {message}"
    places = [row.where.partition(", ")[2] for row in shown[1:]]
    return f"{first.at(heading)}: {message} The same goes for {'; '.join([*places, *more])}."

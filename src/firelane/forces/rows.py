"""A roster's headings, and the cells of one row."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from firelane.forces.cells import Formula, Merged, MergedAcross, spoiled
from firelane.forces.reports import Faults, Row, Warnings
from firelane.kit.counts import counted, possible_count, read_as_one
from firelane.kit.units import LONGEST_NAME, MAP_COLUMNS, Units
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, quoted
from firelane.text.names import plain, unknown

_ALSO = {
    **dict.fromkeys(("unit", "unit name"), "name"),
    **dict.fromkeys(("number", "quantity", "qty"), "count"),
    **dict.fromkeys(("force", "army"), "side"),
    **dict.fromkeys(("note", "comment", "remarks"), "notes"),
}


def as_text(given: object) -> str:
    """A key or a name that should be text, whatever it is. `str` fails on a huge number or a deep table."""
    return given if isinstance(given, str) else quoted(given)


@lru_cache(maxsize=1_024)
def _spelling(heading: str) -> str:
    return plain(re.sub(r"\(.*|[:*?%#.]", "", heading[:100]))


def _looked_up(heading: str, columns: Mapping[str, str]) -> str | None:
    spelt = _spelling(heading)
    return columns.get(spelt) or columns.get(spelt.removesuffix("s")) or columns.get(spelt + "s")


class Headings:
    """Which column a heading means, in any case, in the plural, or with a remark in brackets after it."""

    def __init__(self, units: Units[Any]) -> None:
        self.columns = units.columns()
        names = {**_ALSO, **units.also, **{column: column for column in self.columns}}
        self._perhaps = {plain(name): column for name, column in units.perhaps.items()} | {
            name: name for name in MAP_COLUMNS
        }
        self._spelt = {plain(name): column for name, column in names.items() if plain(name) not in self._perhaps}

    def column(self, heading: str) -> str | None:
        return _looked_up(heading, self._spelt) or _looked_up(heading, self._perhaps)

    def is_certain(self, heading: str) -> bool:
        return _looked_up(heading, self._spelt) is not None

    @staticmethod
    def is_side(heading: str) -> bool:
        spelt = _spelling(heading).removesuffix("s")
        return _ALSO.get(spelt, spelt) == "side"

    def misspelt(self, heading: str) -> bool:
        import difflib  # only a heading that is not a column needs it

        # A slip leaves the length much the same: "points" is no slip for "hit points".
        typed = plain(heading[:100])
        alike = [spelling for spelling in self._spelt if abs(len(spelling) - len(typed)) <= 2]
        return bool(difflib.get_close_matches(typed, alike, n=1, cutoff=0.75))


@dataclass
class ReadRow:
    """A row whose cells have been read. One that is not `sound` has had its faults reported.

    `typed_name` is the name with its count still in it, as in `3x Rifle squad`.
    """

    row: Row
    cells: dict[str, Any] = field(default_factory=dict)
    headings: dict[str, str] = field(default_factory=dict)
    sound: bool = True
    typed_name: str | None = None

    def is_default(self, column: str) -> bool:
        return self.headings.get(column) in self.row.defaults


class CellReader:
    """Reads each cell as its column asks, for one rule set."""

    def __init__(self, units: Units[Any], rules: Rules, faults: Faults, warnings: Warnings) -> None:
        self._units, self._rules, self._faults, self._warnings = units, rules, faults, warnings
        self.headings = Headings(units)
        self._passed_over: set[tuple[str, str]] = set()
        self._misspelt: set[tuple[str | None, str]] = set()
        self._values: dict[tuple[str, str], object] = {}
        self._refused: dict[tuple[str, str], str] = {}

    def read(self, row: Row) -> ReadRow:
        read = ReadRow(row)
        given = self._by_column(read)
        count = self._take_count(read, given)
        for column, cell in given.items():
            if isinstance(cell, MergedAcross) and column != "name" and cell in (given.get("name"), read.typed_name):
                continue  # a long name has spread into the next column
            if self.may_leave_out(read, column):
                self._if_it_fits(read, column, cell)
            elif isinstance(cell, str):
                self._text(read, column, cell)
            else:
                self._cell(read, column, cell)
            if isinstance(cell, Formula) and column in read.cells and column != "notes":
                self.warn(read, column, f"{spoiled(cell)} It was read as text.")
        self._settle_count(read, count)
        return read

    def warn(self, read: ReadRow, column: str, message: str) -> None:
        self._warnings.add(read.row, read.headings.get(column, column), message)

    def fault(self, read: ReadRow, column: str, message: object) -> str:
        read.sound = False
        return self._faults.add(read.row.at(read.headings.get(column, column)), message)

    def may_leave_out(self, read: ReadRow, column: str) -> bool:
        return column in read.headings and self._is_uncertain(read.row, read.headings[column])

    def leave_out(self, read: ReadRow, column: str, reason: object) -> None:
        read.cells.pop(column, None)
        cell = read.row.cells.get(read.headings.get(column, column), "")
        what = f"the merged cell {quoted(cell)}" if isinstance(cell, Merged) else quoted(cell)
        why = str(reason).partition(" Choose from: ")[0]
        self.warn(read, column, f"{what} was ignored, as it does not fit the column {column}: {why}")

    def _is_uncertain(self, row: Row, heading: str) -> bool:
        """A cell may be merged over its neighbours only for looks, and some headings may be the user's own."""
        return isinstance(row.cells[heading], Merged) or bool(row.sheet and not self.headings.is_certain(heading))

    def _by_column(self, read: ReadRow) -> dict[str, object]:
        """The row's filled cells. Of two for one column, an uncertain one gives way."""
        row, given = read.row, dict[str, object]()
        for heading, cell in row.cells.items():
            if cell in (None, "") or (row.sheet, heading) in self._passed_over:
                continue
            if (column := self._column(read, heading)) is None:
                continue
            if column == "notes" and column in given and row.sheet:
                given[column] = f"{given[column]}; {cell}"
                continue
            if column in given:
                kept, other = sorted([read.headings[column], heading], key=lambda one: self._is_uncertain(row, one))
                if not self._is_uncertain(row, other):
                    self.fault(read, column, f"it is given again as {quoted(heading)}. Keep one.")
                elif row.cells[other] != row.cells[kept]:
                    self._warnings.add(row, other, f"it was ignored, as the column {quoted(kept)} is filled in.")
                heading = kept
            read.headings[column], given[column] = heading, row.cells[heading]
        return given

    def _take_count(self, read: ReadRow, given: dict[str, object]) -> tuple[str, int] | None:
        """Take the count out of the cell that names the unit. Gives that cell's column, and the count."""
        named_by = self._units.named_by
        naming = ["name", *named_by[:1]] if "name" in given else [column for column in named_by if column in given][:1]
        for column in naming:
            cell = given.get(column)
            if isinstance(cell, str) and (found := counted(typed := " ".join(cell[:200].split()))):
                given[column], read.typed_name = found.name, typed if column == "name" else None
                return column, found.how_many
        return None

    def _settle_count(self, read: ReadRow, found: tuple[str, int] | None) -> None:
        """The count column overrules a count in the name, which then stays as it was typed."""
        cells = read.cells
        if found is None:
            count = None if "count" in cells else possible_count(cells.get("name", ""))
            if count and count not in (cells.get("men"), cells.get("figures")):
                self.warn(read, "name", read_as_one(cells["name"], count))
        elif cells.setdefault("count", found[1]) != found[1]:
            message = f"it says {found[1]}, but the count is {cells['count']}. The count was used."
            self.warn(read, found[0], message)
            if read.typed_name and len(read.typed_name) <= LONGEST_NAME:
                cells["name"], read.typed_name = read.typed_name, None

    def _if_it_fits(self, read: ReadRow, column: str, cell: object) -> None:
        try:
            read.cells[column] = self._value(column, str(cell) if isinstance(cell, str) else cell)
        except InputError as error:
            self.leave_out(read, column, spoiled(cell) or error)

    def _text(self, read: ReadRow, column: str, given: str) -> None:
        """The same text in the same column is read once, and refused once."""
        key = (column, given)
        if key in self._values:
            read.cells[column] = self._values[key]
        elif key in self._refused:
            read.sound = False
            self._faults.again(read.row.at(read.headings[column]), self._refused[key])
        elif fault := self._cell(read, column, given):
            self._refused[key] = fault
        else:
            self._values[key] = read.cells[column]

    def _cell(self, read: ReadRow, column: str, given: object) -> str | None:
        """Read one cell into the row. If it has a fault, report that and return the fault's line."""
        if isinstance(given, datetime.date):
            if column != "notes":
                return self.fault(read, column, spoiled(given))
            given = f"{given:%Y-%m-%d}"
        try:
            read.cells[column] = self._value(column, given)
        except InputError as error:
            return self.fault(read, column, spoiled(given) or re.sub(r"^[a-z-]+: ", "", str(error)))
        return None

    def _value(self, column: str, given: object) -> object:
        kind = self.headings.columns[column]
        return kind.settle(column, kind.read(given), self._rules)

    def _column(self, read: ReadRow, heading: str) -> str | None:
        """A sheet's own columns, such as points, are passed over, unless they look like a slip of the pen."""
        sheet, column = read.row.sheet, self.headings.column(heading)
        if column:
            return column
        if (sheet, heading) in self._misspelt:
            read.sound = False
            return None
        if sheet and not self.headings.misspelt(heading):
            self._passed_over.add((sheet, heading))
            which = (
                f"the column {quoted(heading)} is not one of this rule set's" if heading else "a column has no heading"
            )
            self._warnings.about_the_file(f"{sheet}: {which}, so it was ignored.")
        else:
            error = unknown("column" if sheet else "key", heading, self.headings.columns, _ALSO)
            self._faults.add(sheet or read.row.where, error)
            self._misspelt.add((sheet, heading))
            read.sound = False
        return None

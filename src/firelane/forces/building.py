"""From a roster's rows to units."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, combinations, count
from string import ascii_uppercase
from typing import Any, TypeAlias

from firelane.forces.cells import Merged
from firelane.forces.links import Linker
from firelane.forces.reports import Faults, HeaderError, Row, Warnings
from firelane.forces.rows import CellReader, Headings, ReadRow
from firelane.kit.units import LONGEST_NAME, CellError, Unit, Units
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, quoted
from firelane.text.names import plain, run_together

NO_SIDE = "Force"
_MOST_SIDES_TO_COMPARE = 20
# Wording a fault takes time, so a file full of comments is not tried row by row to its end.
_MOST_ROWS_TO_TRY = 50
_ALIKE = 0.9  # as difflib measures it

# The rows of one unit.
_Group: TypeAlias = list[ReadRow]


def _prefer_the_count_column(group: _Group) -> None:
    """A count column that is filled in on one of a unit's rows overrules the count in the name on the others."""
    if any("count" in read.headings for read in group):
        for read in group:
            if "count" not in read.headings:
                read.cells.pop("count", None)


def _side_heading_in(row: Row) -> Row | None:
    """The row without its merged cells, if it has some and all else that it holds is a side."""
    own = {heading: cell for heading, cell in row.cells.items() if not isinstance(cell, Merged)}
    if len(own) < len(row.cells) and all(Headings.is_side(heading) for heading in own if own[heading] != ""):
        return row._replace(cells=own)
    return None


class Builder:
    """Builds one rule set's units."""

    def __init__(self, units: Units[Any], rules: Rules, faults: Faults, warnings: Warnings) -> None:
        self._units, self._rules, self._faults, self._warnings = units, rules, faults, warnings
        self._cells = CellReader(units, rules, faults, warnings)
        self.headings = self._cells.headings
        self._groups: dict[object, _Group] = {}
        self._sides: dict[str, str] = {}
        self._above: ReadRow | None = None
        self._unfit_defaults: list[tuple[ReadRow, str, str]] = []
        self.rows_skipped = 0
        # After `build`: the rows of each unit, with the unit, or with None if they have a fault.
        self.outcomes: list[tuple[_Group, Unit | None]] = []

    def build(self, rows: Iterable[Row], on_the_table: Iterable[Unit] = ()) -> list[Unit]:
        for row in rows:
            self._add(row)
        groups = list(self._groups.values())
        self._look_for_misspelt_sides(groups)
        if self._units.several_rows:
            for group in groups:
                _prefer_the_count_column(group)
            groups = self._with_strays_joined(groups)
            self._rename_namesakes(groups)
        self.outcomes = [(group, self._unit(group)) for group in groups]
        self._report_unfit_defaults(groups)
        built = [(group[0], unit) for group, unit in self.outcomes if unit]
        faulty = [group[0].cells for group in groups if not all(read.sound for read in group)]
        return Linker(self._cells).link(built, [*(unit.cells() for unit in on_the_table), *faulty])

    def _add(self, row: Row) -> None:
        if row.skip_because and self.rows_skipped >= _MOST_ROWS_TO_TRY:
            self._warnings.add(row, None, row.skip_because)
            return
        if (heading := _side_heading_in(row)) and self._first_fault(row):
            self._warnings.add(
                row, None, "a merged cell extends into this row, so the row was read only as the name of a side."
            )
            row = heading
        if (row.skip_because or row.likely_cause) and (fault := self._first_fault(row)):
            if row.likely_cause:
                raise HeaderError(f"{row.where}: {row.likely_cause}")
            self._warnings.add(row, None, f"{row.skip_because} If it is meant as a unit, it has this fault: {fault}")
            self.rows_skipped += 1
            return
        if row.caution:
            self._warnings.add(row, None, row.caution)
        read = self._cells.read(row)
        only_heads_a_side = read.sound and read.cells.keys() <= {"side"}
        key = self._place(read)
        self._sides.setdefault(plain(read.cells["side"]), read.cells["side"])
        self._above = read
        if only_heads_a_side:
            read.cells["name"] = read.typed_name = None
            return
        if read.cells["name"] is None and read.sound:
            self._cells.fault(read, "name", "it is missing. Every unit needs a name.")
        self._groups.setdefault(key, []).append(read)

    def _place(self, read: ReadRow) -> object:
        """Fill in the row's side and name, and give its unit's key.

        A blank side, or a blank name in a unit of several rows, is as in the row above.
        """
        cells, above = read.cells, self._above
        side = cells.get("side") or (above.cells["side"] if above else NO_SIDE)
        cells["side"] = self._sides.get(plain(side), side)
        if "name" not in cells and above and self._units.several_rows and read.row.sheet:
            cells["name"], read.typed_name = above.cells["name"], above.typed_name
        cells["name"] = cells.get("name") or next((cells[key] for key in self._units.named_by if key in cells), None)
        if self._units.several_rows and cells["name"]:
            return cells["side"], plain(read.typed_name or cells["name"])
        return len(self._groups)

    def _first_fault(self, row: Row) -> str | None:
        """What would be wrong with this row if it were added. Nothing is reported."""
        faults = Faults()
        try:
            read = CellReader(self._units, self._rules, faults, Warnings()).read(row)
            faults.check()
        except InputError as error:
            return str(error).removeprefix(row.where).lstrip(",: ").partition("\n")[0].partition(" Choose from")[0]
        if row.likely_cause and read.cells.keys() == {"side"}:
            return None  # it heads a side, whose name may be Army or Force
        earlier = self._groups.get(self._place(read), [])
        if read.cells["name"] is None:
            return "it has no name."
        fault = self._refusal([*earlier, read])
        return f"column {fault.column}: {fault}" if fault else None

    def _refusal(self, group: _Group) -> CellError | None:
        """Why these rows do not make a unit, if they do not. Nothing is reported."""
        try:
            if all(read.sound for read in group):
                self._units.unit.from_rows([read.cells for read in group], self._rules, lambda *_, **__: None)
        except CellError as error:
            return error
        return None

    def _look_for_misspelt_sides(self, groups: list[_Group]) -> None:
        """A third side with nearly another's name is likely to be a slip."""
        firsts: dict[str, ReadRow] = {}
        for first, *_ in groups:
            firsts.setdefault(first.cells["side"], first)
        if not 2 < len(firsts) <= _MOST_SIDES_TO_COMPARE:
            return
        import difflib  # few rosters have a third side

        for earlier, later in combinations(firsts, 2):
            if difflib.SequenceMatcher(None, run_together(earlier), run_together(later)).ratio() >= _ALIKE:
                message = f"{quoted(later)} was read as a side of its own. Is it the same as {quoted(earlier)}?"
                self._cells.warn(firsts[later], "side", message)

    def _with_strays_joined(self, groups: list[_Group]) -> list[_Group]:
        """Rows that are no unit by themselves join one with nearly their name: `Squad` joins `3x Squad`."""
        kept: list[_Group] = []
        latest: dict[tuple[str, str], _Group] = {}
        for group in groups:
            first = group[0]
            if not first.cells["name"]:
                kept.append(group)
                continue
            key = (run_together(first.cells["side"]), run_together(first.cells["name"]))
            earlier = latest.get(key)
            if earlier and self._refusal(group) and not self._refusal(earlier + group):
                if plain(name := earlier[0].cells["name"]) != plain(first.cells["name"]):
                    message = f"{quoted(first.cells['name'])} is not a whole unit, so it was read as part of"
                    self._cells.warn(first, "name", f"{message} {quoted(name)}.")
                earlier += group
            else:
                kept.append(group)
                latest[key] = group
        return kept

    def _rename_namesakes(self, groups: list[_Group]) -> None:
        """`2x Squad` and `3x Squad` are not one unit, so without their counts they need different names."""
        firsts = [group[0] for group in groups if group[0].cells["name"]]
        taken = {(read.cells["side"], plain(read.cells["name"])) for read in firsts if not read.typed_name}
        for group in (group for group in groups if group[0].typed_name and group[0].cells["name"]):
            side, name = group[0].cells["side"], group[0].cells["name"]
            others = (f"{name[: LONGEST_NAME - 6]} {mark}" for mark in chain(ascii_uppercase[1:], count(27)))
            own = next(one for one in chain([name], others) if (side, plain(one)) not in taken)
            taken.add((side, plain(own)))
            if own != name:
                self._cells.warn(group[0], "name", f"another unit is called {quoted(name)}, so this is {quoted(own)}.")
                for read in group:
                    read.cells["name"] = own

    def _unit(self, group: _Group) -> Unit | None:
        doubts: list[tuple[ReadRow, str, str]] = []

        def warn(column: str, message: str, row: int = 0) -> None:
            doubts.append((group[row], column, message))

        if not all(read.sound for read in group):
            return None
        try:
            unit: Unit = self._units.unit.from_rows([read.cells for read in group], self._rules, warn)
        except CellError as error:
            misfits = self._misfits(group, error)
            for read, column in misfits:
                reason = str(error) if column == error.column else "this unit cannot have it."
                if read.is_default(column):
                    del read.cells[column]
                    self._unfit_defaults.append((read, column, reason))
                else:
                    self._cells.leave_out(read, column, reason)
            if not misfits:
                self._cells.fault(group[error.row], error.column, error)
            return self._unit(group) if misfits else None
        for doubt in doubts:
            self._cells.warn(*doubt)
        return unit

    def _report_unfit_defaults(self, groups: list[_Group]) -> None:
        """A side's default is for those of its units that can take it. It is a fault if none can."""
        if not self._unfit_defaults:
            return
        firsts = [first for first, *_ in groups]
        taken = {(read.cells["side"], column) for read in firsts for column in read.cells if read.is_default(column)}
        for read, column, reason in self._unfit_defaults:
            if (read.cells["side"], column) in taken:
                self._cells.warn(read, column, f"the side's default was not applied to this unit: {reason}")
            else:
                self._cells.fault(read, column, reason)

    def _misfits(self, group: _Group, error: CellError) -> list[tuple[ReadRow, str]]:
        """The merged cells, defaults and the like without which these rows make a unit. One is better than all."""
        uncertain = [
            (read, column)
            for read in group
            for column in read.cells
            if column not in ("side", "name") and (self._cells.may_leave_out(read, column) or read.is_default(column))
        ]
        columns = sorted(dict.fromkeys(column for _, column in uncertain), key=lambda column: column != error.column)
        at_fault = [(read, column) for read, column in uncertain if read is group[error.row] and column == error.column]
        by_column = ([cell for cell in uncertain if cell[1] == column] for column in columns)
        for cells in filter(None, [at_fault, *by_column, uncertain]):
            gone = {(id(read), column) for read, column in cells}
            without = [
                replace(read, cells={key: cell for key, cell in read.cells.items() if (id(read), key) not in gone})
                for read in group
            ]
            if not self._refusal(without):
                return cells
        return []

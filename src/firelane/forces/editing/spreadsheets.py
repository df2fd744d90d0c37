"""A spreadsheet's rows as the sides of an outline, and back. Cells stay as they were typed, faults and all."""

from collections.abc import Sequence
from typing import Any

from firelane.forces.building import Builder
from firelane.forces.editing.outline import Outline, as_point
from firelane.forces.editing.places import ListedFaults
from firelane.forces.loading import as_scenario
from firelane.forces.reports import Faults, Warnings
from firelane.forces.rows import ReadRow
from firelane.forces.scenarios import Side, lists_stands
from firelane.forces.templates import Rows
from firelane.kit.counts import counted
from firelane.kit.procedure import RuleSet
from firelane.kit.units import Unit, Units, units_of
from firelane.tables.rules import Rules
from firelane.text.errors import InputError


def sides_in_sheet(content: object, ruleset: RuleSet, rules: Rules, what: str) -> tuple[list[Outline], list[str]]:
    """The sides, and the warnings about the file. A fault that is in no one cell is raised."""
    units, faults, warnings, findings = units_of(ruleset), Faults(), Warnings(), ListedFaults()
    rows = as_scenario(content, what, ruleset, faults, warnings).sides[0].rows
    faults.check()
    builder = Builder(units, rules, findings, warnings)
    built = builder.build(rows)
    if in_the_header := [line for line in findings.lines if line.startswith(f"{what}: ")]:
        raise InputError("\n".join(in_the_header))
    if not builder.outcomes:
        raise InputError(f"{what} has no units.")
    tables = [(group[0].cells["side"], _as_typed(group, builder, units)) for group, _ in builder.outcomes]
    notes = [note.replace("so it was ignored", "so it is kept in the notes") for note in warnings.lines()]
    if not findings.lines and _without_notes(_read_back(tables, units, rules)) != _without_notes(built):
        # The sheet depends on something that a table cannot show, such as merged cells.
        tables, notes = [(unit.side, table_of(unit, units)) for unit in built], list(warnings.lines())
    sides: dict[str, list[Outline]] = {}
    for side, table in tables:
        sides.setdefault(side, []).append(table)
    return [{"name": name, "units": own} for name, own in sides.items()], notes


def stand_columns(units: Units[Any]) -> list[str]:
    """The columns that each stand has for itself, in a game whose units have several rows."""
    return list(units.parts[0].columns()) if units.several_rows and units.parts else []


def table_of(unit: Unit, units: Units[Any]) -> Outline:
    """A unit as a scenario would give it."""
    own = {"count": unit.count} if counted(unit.name) else {}
    rows = [{key: as_point(cell) if key == "at" else _joined(cell) for key, cell in row.items()} for row in unit.rows()]
    return _one_table([own | row for row in rows], units)


def _one_table(rows: Sequence[Outline], units: Units[Any]) -> Outline:
    """A unit's own columns go to the unit, unless a later row contradicts them."""
    table: Outline = {}
    stands, of_a_stand = [], stand_columns(units) if len(rows) > 1 else []
    for row in ({key: cell for key, cell in row.items() if key != "side"} for row in rows):
        stands.append(
            {key: cell for key, cell in row.items() if key in of_a_stand or table.setdefault(key, cell) != cell}
        )
    return table | ({"stands": stands} if len(rows) > 1 else {})


def _as_typed(group: Sequence[ReadRow], builder: Builder, units: Units[Any]) -> Outline:
    rows, remarks, first = [], [], group[0].cells
    for read in group:
        row = {key: first[key] for key in ("name", "count") if first.get(key)}
        for column, heading in read.headings.items():
            if column == "notes":
                remarks.append(str(read.cells.get(column, read.row.cells[heading])))
            elif column not in row and (column in read.cells or not read.sound):
                row[column] = _typed_cell(read, column, builder)
        own = ((heading, cell) for heading, cell in read.row.cells.items() if not builder.headings.column(heading))
        remarks += (f"{heading}: {cell}" if heading else str(cell) for heading, cell in own if cell != "")
        rows.append(row)
    return _one_table(rows, units) | ({"notes": "; ".join(dict.fromkeys(remarks))} if remarks else {})


def _typed_cell(read: ReadRow, column: str, builder: Builder) -> object:
    """Numbers, points and yes or no take their own types, and anything else is text."""
    text, understood = str(read.row.cells[read.headings[column]]), read.cells.get(column)
    if isinstance(understood, bool):
        return understood
    if column == "at":
        return as_point(text)
    is_number = builder.headings.columns[column].kind in ("whole", "direction", "distance")
    return int(text) if is_number and text.isdecimal() and len(text) < 10 else text


def _read_back(tables: Sequence[tuple[str, Outline]], units: Units[Any], rules: Rules) -> list[Unit]:
    findings = ListedFaults()
    rows = Side.of_tables([{"side": side, **table} for side, table in tables], "", findings).rows
    return Builder(units, rules, findings, Warnings()).build(rows)


def _without_notes(units: Sequence[Unit]) -> list[Unit]:
    return [unit.model_copy(update={"notes": None}) for unit in units]


def sheet_of(sides: Sequence[Outline], ruleset: RuleSet) -> Rows:
    """A header, and a row for each unit or stand. What a side gives for all its units is written out."""
    units, rows = units_of(ruleset), []
    columns, of_a_stand = units.columns(), stand_columns(units)
    for number, side in enumerate(sides, 1):
        shared = {key: cell for key, cell in side.items() if key in columns and key != "name"}
        for unit in side.get("units", []):
            own = dict(unit)
            stands = own.pop("stands") if lists_stands(unit) else []
            repeated = {key: cell for key, cell in own.items() if key == "name" or key in of_a_stand}
            for place, stand in enumerate(stands or [{}]):
                rows.append(
                    (repeated if place else shared | own) | stand | {"side": side.get("name", f"Side {number}")}
                )
    used = dict.fromkeys(key for row in rows for key in row)
    header = [*(column for column in columns if column in used), *(key for key in used if key not in columns)]
    return [[*header], *([_as_cell(column, row.get(column)) for column in header] for row in rows)]


def _joined(cell: Any) -> Any:
    return " + ".join(map(str, cell)) if isinstance(cell, list) else cell


def _as_cell(column: str, cell: Any) -> Any:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return ", ".join(map(str, cell)) if column == "at" and isinstance(cell, list) else _joined(cell)

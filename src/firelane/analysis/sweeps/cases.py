"""Reading a sweep's cases: a list of situations, one in each row, for when a grid of inputs will not do."""

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from firelane.analysis.sweeps.varying import Dimension, Inputs, input_named, read_value
from firelane.forces.cells import spoiled
from firelane.forces.sheets import read_sheet
from firelane.kit.inputs import Input
from firelane.kit.situation import Situation, flag_name, inputs_of
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, quoted
from firelane.text.limits import MOST_ROWS
from firelane.text.names import find
from firelane.text.words import count_of, number

# A row's name for messages, such as "Row 3", and its (column, cell) pairs.
_Row: TypeAlias = tuple[str, Sequence[tuple[object, object]]]

_WHAT = "The file of cases"
# Ignored columns: remarks, and the results in an exported table, so that an export can be read back as cases.
_NOT_INPUTS = ("name", "note", "notes", "remark", "remarks", "comment", "comments", "value", "other", "difference")
_MOST_FAULTS = 20
_FIGURE = re.compile(r"""([\d.,]+) ?[A-Za-z"']*""")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def read_cases(given: object, situation: type[Situation], variants: Sequence[Rules]) -> Dimension:
    """Read the content of a CSV or xlsx file, or a list with a mapping for each case. Blank cells are skipped."""
    inputs = inputs_of(situation)
    rows, notes = (
        _rows_of_file(given, inputs, variants) if isinstance(given, str | bytes) else (_rows_of_list(given), ())
    )
    if not rows:
        raise InputError("There are no cases. Give a row for each situation, under a header that names the inputs.")
    columns = list(dict.fromkeys(str(column) for _, cells in rows for column, _ in cells))
    remarks = {column for column in columns if _ignored(column)}
    rows = [(where, [(column, cell) for column, cell in cells if str(column) not in remarks]) for where, cells in rows]
    points, faults = [], list(_thousands_in_doubt(rows)) if isinstance(given, str | bytes) else []
    for where, cells in rows:
        point: Inputs = {}
        for column, cell in cells:
            try:
                _read_cell(column, cell, point, inputs, variants)
            except InputError as error:
                faults.append((where, str(error)))
        points.append(point)
        if len(faults) > 10 * _MOST_FAULTS:
            break
    refuse_rows(faults, len(points))
    named = dict.fromkeys(find(column, inputs) for column in columns)
    names = tuple(name for name in named if name and any(name in point for point in points))
    if not names:
        raise InputError(f"No case gives any input. The inputs are: {', '.join(map(flag_name, inputs))}.")
    return Dimension(names, points, [where for where, _ in rows], notes)


def _thousands_in_doubt(rows: Sequence[_Row]) -> Iterator[tuple[str, str]]:
    """Report numbers like `1.200` if the file has decimal commas, or if it ends in 0 among whole numbers."""
    figures = [
        (where, column, found[1])
        for where, cells in rows
        for column, cell in cells
        if isinstance(cell, str) and (found := _FIGURE.fullmatch(cell))
    ]
    commas = any("," in figure for *_, figure in figures)
    whole = {column for _, column, figure in figures if figure.isdigit()}
    for where, column, figure in figures:
        if _THOUSANDS.fullmatch(figure) and (commas or (column in whole and figure.endswith("0"))):
            small = number(float(figure)) if figure.endswith("0") else f"{figure}0"
            advice = f"a point can mark thousands or decimals. Write {figure.replace('.', '')} or {small}."
            yield where, f"{column}: {quoted(figure)} is ambiguous: {advice}"


def refuse_rows(faults: Sequence[tuple[str, str]], rows: int) -> None:
    """Raise one error that lists all the rows' faults, if there are any. Rows with the same fault share a line."""
    row_names: dict[str, list[str]] = {}
    for where, fault in faults:
        for line in fault.splitlines():
            row_names.setdefault(line, []).append(where)
    lines = []
    for fault, (first, *others) in row_names.items():
        more = f" and {count_of(len(others), 'other')}" if others else ""
        lines.append(fault if rows > 1 and len(others) + 1 == rows else f"{first}{more}: {fault}")
    if lines:
        raise InputError("\n".join(lines[:_MOST_FAULTS] + ["There are more faults."] * (len(lines) > _MOST_FAULTS)))


def _read_cell(
    column: object, cell: object, point: Inputs, inputs: Mapping[str, Input], variants: Sequence[Rules]
) -> None:
    if cell is None or cell == "":
        return
    if column == "":
        raise InputError(f"{quoted(cell)} is in a column with no name. Name the column, or look for a stray separator.")
    try:
        name = input_named(column, inputs)
    except InputError as error:
        raise InputError(f"{error} A column of your own can be headed notes.") from None
    if name in point:
        raise InputError(f"{flag_name(name)} is given twice. Keep one.")
    try:
        point[name] = read_value(name, inputs[name], str(cell) if isinstance(cell, datetime.date) else cell, variants)
    except InputError:
        if cause := spoiled(cell):
            raise InputError(f"{flag_name(name)}: {cause}") from None
        raise


def _rows_of_file(
    content: str | bytes, inputs: Mapping[str, Input], variants: Sequence[Rules]
) -> tuple[list[_Row], Sequence[str]]:
    try:
        sheet = read_sheet(content, _WHAT, lambda column: find(column, inputs) or _ignored(column))
    except InputError as error:
        hint = f" The inputs are: {', '.join(map(flag_name, inputs))}." if "no header" in str(error) else ""
        raise InputError(f"{error}{hint}") from None
    rows: list[_Row] = []
    notes = list(sheet.notes)
    for line in sheet.rows:
        where, cells = f"Row {line.number}", [(heading or "", cell) for heading, cell in line.cells]
        if (line.skip_because or line.likely_cause) and not _is_a_case(cells, inputs, variants):
            if line.likely_cause:
                raise InputError(f"{where}: {line.likely_cause}")
            notes.append(f"{where}: {line.skip_because}")
        else:
            rows.append((where, cells))
            notes += [f"{where}: {line.caution}"] if line.caution else []
    return rows, notes


def _ignored(column: str) -> str | None:
    """The name of a column that is no input. An export of several measures has such as `value: hits`."""
    first, colon, _ = column.partition(":")
    found = find(first, _NOT_INPUTS)
    return column if found and colon else found


def _is_a_case(cells: Sequence[tuple[str, object]], inputs: Mapping[str, Input], variants: Sequence[Rules]) -> bool:
    point: Inputs = {}
    try:
        for column, cell in cells:
            if not _ignored(column):
                _read_cell(column, cell, point, inputs, variants)
    except InputError:
        return False
    return bool(point)


def _rows_of_list(given: object) -> list[_Row]:
    if not isinstance(given, list | tuple) or not all(isinstance(case, Mapping) for case in given):
        raise InputError("cases: give a list with a table of inputs for each case, or the text of a CSV file.")
    if len(given) > MOST_ROWS:
        raise InputError(f"{len(given):,} cases is past the limit of {MOST_ROWS:,} rows. Vary an input instead.")
    return [(f"Case {place}", list(case.items())) for place, case in enumerate(given, 1)]

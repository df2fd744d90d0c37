"""Cases: situations given one to a row, for a set that is no grid."""

import datetime
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from firelane.analysis.varying import Dimension, Inputs, input_named, read_value
from firelane.core.errors import InputError, quoted
from firelane.core.limits import MOST_ROWS
from firelane.core.names import find
from firelane.core.words import count_of
from firelane.forces.sheets import as_date, read_sheet
from firelane.rulesets.inputs import Input
from firelane.rulesets.situation import Situation, flag_name, inputs_of
from firelane.tables.rules import Rules

# A row's place, for messages, and its cells by column.
_Row: TypeAlias = tuple[str, Sequence[tuple[object, object]]]

_WHAT = "The file of cases"
# Remarks, and the figures of an exported table, which can so be trimmed and read back.
_NOT_INPUTS = ("name", "note", "notes", "remark", "remarks", "comment", "comments", "value", "other", "difference")
_MOST_FAULTS = 20


def read_cases(given: object, situation: type[Situation], variants: Sequence[Rules]) -> Dimension:
    """From a CSV or xlsx file's content, or from a table of inputs for each case. A blank cell is left out."""
    inputs = inputs_of(situation)
    rows, notes = _rows_of_file(given, inputs) if isinstance(given, str | bytes) else (_rows_of_list(given), ())
    if not rows:
        raise InputError("There are no cases. Give a row for each situation, under a header that names the inputs.")
    points, faults = [], []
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
    columns = (find(str(column), inputs) for _, cells in rows for column, _ in cells)
    names = tuple(name for name in dict.fromkeys(columns) if name and any(name in point for point in points))
    if not names:
        raise InputError(f"No case gives any input. The inputs are: {', '.join(map(flag_name, inputs))}.")
    return Dimension(names, points, [where for where, _ in rows], notes)


def refuse_rows(faults: Sequence[tuple[str, str]], rows: int) -> None:
    """Report the rows' faults together. One that every row has is said once."""
    wheres: dict[str, list[str]] = {}
    for where, fault in faults:
        for line in fault.splitlines():
            wheres.setdefault(line, []).append(where)
    lines = []
    for fault, (first, *others) in wheres.items():
        more = f" and {count_of(len(others), 'other')}" if others else ""
        lines.append(fault if rows > 1 and len(others) + 1 == rows else f"{first}{more}: {fault}")
    if lines:
        raise InputError("\n".join(lines[:_MOST_FAULTS] + ["There are more faults."] * (len(lines) > _MOST_FAULTS)))


def _read_cell(
    column: object, cell: object, point: Inputs, inputs: Mapping[str, Input], variants: Sequence[Rules]
) -> None:
    if cell is None or cell == "" or find(str(column), _NOT_INPUTS):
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
        if date := as_date(cell):
            raise InputError(f"{flag_name(name)}: {date}") from None
        raise


def _rows_of_file(content: str | bytes, inputs: Mapping[str, Input]) -> tuple[list[_Row], Sequence[str]]:
    try:
        sheet = read_sheet(content, _WHAT, lambda column: find(column, [*inputs, *_NOT_INPUTS]))
    except InputError as error:
        hint = f" The inputs are: {', '.join(map(flag_name, inputs))}." if "no header" in str(error) else ""
        raise InputError(f"{error}{hint}") from None
    return [
        (f"Row {number}", list(zip([*sheet.header, *[""] * len(cells)], cells, strict=False)))
        for number, cells in sheet.rows
    ], sheet.notes


def _rows_of_list(given: object) -> list[_Row]:
    if not isinstance(given, list | tuple) or not all(isinstance(case, Mapping) for case in given):
        raise InputError("cases: give a list with a table of inputs for each case, or the text of a CSV file.")
    if len(given) > MOST_ROWS:
        raise InputError(f"{len(given):,} cases is past the limit of {MOST_ROWS:,} rows. Vary an input instead.")
    return [(f"Case {number}", list(case.items())) for number, case in enumerate(given, 1)]

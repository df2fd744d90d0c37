"""A roster or scenario file as text for the page's editor, whatever faults its units have."""

import datetime
from contextlib import suppress

from firelane.forces.cells import Cell, MergedAcross
from firelane.forces.loading import read_forces, ruleset_of
from firelane.forces.rows import Headings
from firelane.forces.sheets import is_workbook, workbook_rows
from firelane.forces.templates import as_rows
from firelane.kit.procedure import RuleSet
from firelane.kit.units import units_of
from firelane.service.forces import csv_text
from firelane.tables.rules import Rules
from firelane.text.decoding import check_size, decode
from firelane.text.errors import InputError


def as_text_file(content: bytes, ruleset: RuleSet, rules: Rules, what: str) -> tuple[str, list[str]]:
    """The text of a file, and the warnings about it that reading that text would not repeat.

    `ruleset` is used for a workbook whose columns do not tell which it is for.
    """
    check_size(len(content), what)
    notes: list[str] = []
    if is_workbook(content):
        with suppress(InputError):  # the editor reports the fault when it reads the text
            ruleset = ruleset_of(content, rules, what)[0]
        text, notes = _workbook_as_text(content, ruleset, rules, what)
    else:
        text = decode(content, what, notes.append)
    if not text.strip():
        raise InputError(f"{what} is empty.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), notes


def _workbook_as_text(content: bytes, ruleset: RuleSet, rules: Rules, what: str) -> tuple[str, list[str]]:
    """The sheet's own rows and columns, so that a fault's row number is the spreadsheet's."""
    rows, notes = workbook_rows(content, what, Headings(units_of(ruleset)).column)
    text = csv_text([[_as_typed(cell) for cell in row] for row in rows]).rstrip(",\n") + "\n"
    try:
        forces = read_forces(content, rules, ruleset, what=what)
    except InputError:
        return text, list(notes)
    with suppress(InputError):
        again = read_forces(text, rules, ruleset, what=what)
        if again.units == forces.units:
            return text, [note for note in forces.notes if note not in again.notes]
    # Text cannot show which cells were merged, and this sheet depends on that.
    return csv_text(as_rows(forces.units, ruleset)), list(forces.notes)


def _as_typed(cell: Cell) -> str | bool:
    if isinstance(cell, datetime.date):
        return f"{cell:%Y-%m-%d}"
    return "" if isinstance(cell, MergedAcross) else cell

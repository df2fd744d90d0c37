"""A table as a spreadsheet saves it or a person types it: CSV with any usual separator, or xlsx."""

import csv
import datetime
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from firelane.core.decoding import check_size, decode
from firelane.core.errors import InputError, quoted
from firelane.core.limits import MOST_ROWS

Cell: TypeAlias = str | bool | datetime.date
IsColumn: TypeAlias = Callable[[str], object]

MOST_COLUMNS = 200
_MOST_ASIDES = 3 * MOST_ROWS
_SEPARATORS = ",;\t|"
_ABOVE_THE_HEADER = 50
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_A_DASH = re.compile(r"[-=:\u2013\u2014]+|n/a", re.IGNORECASE)
_GUARDED = re.compile(r"'[-=+@\d]")
_TOTALS = re.compile("(sub|grand )?totals?:?", re.IGNORECASE)
_MONTH = "(?:jan|feb|m[a\u00e4]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\\.?"
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}(?:[-./ ]+\d{{2,4}})?|{_MONTH}[-./ ]+\d{{1,4}}"
    rf"|\d{{1,4}}[-./]\d\d?[-./]\d{{1,4}}(?:[ T][\d:]+)?"
    r"|4[3-9]\d{3}",  # the day's serial number, which shows once the cell's format is cleared
    re.IGNORECASE,
)


class Sheet(NamedTuple):
    """The rows under the header, each with its number in the file. A blank cell is `""`."""

    header: list[str]
    rows: list[tuple[int, list[Cell]]]
    notes: tuple[str, ...] = ()


def check_rows(rows: int, what: str) -> None:
    if rows > MOST_ROWS:
        raise InputError(f"{what} is past the limit of {MOST_ROWS:,} rows. Split it into smaller files.")


def is_workbook(content: bytes | str) -> bool:
    return isinstance(content, bytes) and content.startswith((_ZIP, _OLD_EXCEL))


def read_sheet(content: bytes | str, what: str, is_column: IsColumn) -> Sheet:
    """The header is the row that names the most columns, so a title above it does no harm."""
    check_size(len(content), what)
    if isinstance(content, bytes) and is_workbook(content):
        return _read_workbook(content, what, is_column)
    text = (decode(content, what) if isinstance(content, bytes) else content).removeprefix("\ufeff")
    tops = {separator: _top_of(text, separator) for separator in _SEPARATORS}
    separator = max(tops, key=lambda separator: _header_in(tops[separator], is_column)[0])
    return _under_the_header(_csv_rows(text, separator, what), what, is_column)


def as_date(cell: object) -> str | None:
    """What to say about a cell that a spreadsheet has turned into a date."""
    if not (isinstance(cell, datetime.date) or (isinstance(cell, str) and _DATE.fullmatch(cell))):
        return None
    shown = f"{cell:%Y-%m-%d}" if isinstance(cell, datetime.date) else quoted(cell)
    return (
        f"{shown} is a date. A spreadsheet turns entries such as 1/1 into dates: "
        "format the column as text and type it again, or put an apostrophe before it ('1/1)."
    )


def _read_workbook(content: bytes, what: str, is_column: IsColumn) -> Sheet:
    from firelane.forces.workbooks import worksheets  # openpyxl is slow to import

    with worksheets(content, what) as sheets:
        named = {name: _header_in(_top(rows()), is_column)[0] for name, rows in sheets.items()}
        headed = [name for name in named if 2 * named[name] > max(named.values())]
        name = next(iter(headed or sheets))
        sheet = _under_the_header(sheets[name](), what, is_column)
    skipped = (f"Only the sheet {quoted(name)} was read, and not {quoted(other)}." for other in headed[1:])
    return sheet._replace(notes=tuple(skipped))


def _reader(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)


def _top_of(text: str, separator: str) -> list[list[Cell]]:
    return _top(_reader(text[: csv.field_size_limit()], separator, strict=False))


def _top(rows: Iterable[Sequence[Cell]]) -> list[list[Cell]]:
    return [list(row[:MOST_COLUMNS]) for row in islice(rows, _ABOVE_THE_HEADER)]


def _csv_rows(text: str, separator: str, what: str) -> Iterator[Sequence[Cell]]:
    read = 0
    try:
        for row in _reader(text, separator, strict=True):
            read += 1
            yield row
    except csv.Error as error:
        raise InputError(f"{what}, row {read + 1}: look for a stray quotation mark ({error}).") from None


def _header_in(top: list[list[Cell]], is_column: IsColumn) -> tuple[int, int]:
    """How many columns the likeliest header names, and its place from 0."""
    named = [sum(bool(cell and isinstance(cell, str) and is_column(cell.strip())) for cell in row) for row in top]
    return (max(named), named.index(max(named))) if named else (0, 0)


def _under_the_header(rows: Iterator[Sequence[Cell]], what: str, is_column: IsColumn) -> Sheet:
    top = [list(row) for row in islice(rows, _ABOVE_THE_HEADER)]
    named, place = _header_in(_top(top), is_column)
    if not named:
        empty = not any(any(row) for row in top)
        raise InputError(f"{what} is empty." if empty else f"{what} has no header row that names its columns.")
    header = [str(cell) for cell in _tidied(top[place], what)]
    under = []
    filled = ((number, row) for number, row in enumerate(chain(top[place + 1 :], rows), place + 2) if any(row))
    for seen, (number, row) in enumerate(filled):
        cells = _tidied(row, what)
        if cells and cells != header and not _is_an_aside(cells):
            under.append((number, cells + [""] * (len(header) - len(cells))))
        check_rows(max(len(under), seen - _MOST_ASIDES), what)
    return Sheet(header, under)


def _is_an_aside(cells: Sequence[Cell]) -> bool:
    """A comment, the fence round a block pasted from a forum, or a row of totals."""
    filled = (str(cell) for cell in cells if cell != "")
    first = next(filled)
    totals = _TOTALS.fullmatch(first) and all(re.fullmatch(r"[\d.,]+|=.*", cell) for cell in filled)
    return first.startswith(("# ", "```")) or bool(totals)


def _tidied(row: Sequence[Cell], what: str) -> list[Cell]:
    """Without the blank cells at its end."""
    if any(row[MOST_COLUMNS:]):
        raise InputError(f"{what} is past the limit of {MOST_COLUMNS} columns. Is it the right file?")
    cells = [_tidy(cell) if isinstance(cell, str) else cell for cell in row[:MOST_COLUMNS]]
    while cells and cells[-1] == "":
        cells.pop()
    return cells


def _tidy(cell: str) -> str:
    """A dash is a blank, and an apostrophe that guards against a formula or a date is dropped."""
    text = cell.strip()
    if _GUARDED.match(text):
        return text[1:]
    return "" if _A_DASH.fullmatch(text) else text

"""A table as a spreadsheet saves it or a person types it: CSV with any usual separator, or xlsx."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from firelane.forces import headers
from firelane.forces.cells import Cell, Merged, MergedAcross
from firelane.forces.headers import IsColumn
from firelane.text.decoding import check_size, decode
from firelane.text.errors import InputError, quoted
from firelane.text.limits import MOST_ROWS
from firelane.text.names import plain

MOST_COLUMNS = 200
_MOST_ASIDES = 3 * MOST_ROWS
_SEPARATORS = ",;\t|"
_ABOVE_THE_HEADER = 50
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_A_DASH = re.compile(r"[-=:\u2013\u2014]+|n/a", re.IGNORECASE)
_GUARDED = re.compile(r"'[-=+@\d]")
_TOTALS = re.compile("(sub|grand )?totals?:?", re.IGNORECASE)
_NUMBERED = re.compile(r"# \d+(?![\w\u00d7]| [x\u00d7] )")
_TWO_ROWS = (
    "this looks like the second row of a two-row header. "
    "A header is one row, with a heading for each column: put the two rows together."
)


class SheetRow(NamedTuple):
    """A row with its number in the file, and its cells by heading. A cell past the last column has None.

    `skip_because` is the warning for a row that may be no data, if it cannot be read. `caution` is the warning if
    it can. `likely_cause` is the fault to report in place of its own.
    """

    number: int
    cells: list[tuple[str | None, Cell]]
    skip_because: str = ""
    caution: str = ""
    likely_cause: str = ""


class Sheet(NamedTuple):
    header: list[str]
    rows: list[SheetRow]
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
    notes: list[str] = []
    text = (decode(content, what, notes.append) if isinstance(content, bytes) else content).removeprefix("\ufeff")
    tops = {separator: _top_of(text, separator) for separator in _SEPARATORS}
    separator = max(tops, key=lambda separator: headers.likeliest_header(tops[separator], is_column)[0])
    sheet = _under_the_header(_csv_rows(text, separator, what), what, is_column)
    return sheet._replace(notes=(*notes, *sheet.notes))


def workbook_rows(content: bytes, what: str, is_column: IsColumn) -> tuple[list[list[Cell]], tuple[str, ...]]:
    """Every row of the sheet that would be read, and the warnings about the workbook."""
    with _chosen_sheet(content, what, is_column) as (rows, notes):
        return list(rows), notes


def _read_workbook(content: bytes, what: str, is_column: IsColumn) -> Sheet:
    with _chosen_sheet(content, what, is_column) as (rows, notes):
        sheet = _under_the_header(rows, what, is_column)
    return sheet._replace(notes=(*notes, *sheet.notes))


@contextmanager
def _chosen_sheet(
    content: bytes, what: str, is_column: IsColumn
) -> Iterator[tuple[Iterator[list[Cell]], tuple[str, ...]]]:
    from firelane.forces.workbooks import worksheets  # openpyxl is slow to import

    with worksheets(content, what) as sheets:
        named = {name: headers.likeliest_header(_top(sheet.rows()), is_column)[0] for name, sheet in sheets.items()}
        headed = [name for name in named if 2 * named[name] > max(named.values())]
        name = next(iter(headed or sheets))
        skipped = (f"Only the sheet {quoted(name)} was read, and not {quoted(other)}." for other in headed[1:])
        yield sheets[name].rows(), (*skipped, *sheets[name].notes)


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


def _under_the_header(rows: Iterator[Sequence[Cell]], what: str, is_column: IsColumn) -> Sheet:
    top = [list(row) for row in islice(rows, _ABOVE_THE_HEADER)]
    named, place = headers.likeliest_header(_top(top), is_column)
    if not named:
        empty = not any(any(row) for row in top)
        raise InputError(f"{what} is empty." if empty else f"{what} has no header row that names its columns.")
    tidy = [_tidied(row[:MOST_COLUMNS], what) for row in top]
    header, first, last = _whole_header(tidy, place, is_column)
    _tidied(top[place], what)  # it may be past the limit of columns
    under = list(_data_rows(enumerate(chain(top[last + 1 :], rows), last + 2), header, what, is_column))
    if under and under[0].number == last + 2 and headers.may_be_subheadings(tidy[last + 1], header, is_column):
        under[0] = under[0]._replace(likely_cause=_TWO_ROWS)
    return Sheet(header, [*_earlier_tables(tidy[:first], what, is_column), *under])


def _whole_header(top: list[list[Cell]], place: int, is_column: IsColumn) -> tuple[list[str], int, int]:
    """The headings, and the places of the header's first and last rows. It may have two."""
    header, first, last = headers.headings_of(top[place]), place, place
    for upper in (place, place - 1):
        both = headers.joined(top[upper], top[upper + 1], is_column) if 0 <= upper < len(top) - 1 else None
        if both is None:
            continue
        gain = headers.columns_named(both, is_column) - headers.columns_named(header, is_column)
        named = [plain(heading) for heading in both if heading]
        # One cell above the header is a title.
        is_title = upper < place and sum(map(bool, headers.headings_of(top[upper]))) < 2
        # A lower row that says no more about any column is a row of data.
        adds = gain > 0 or (gain == 0 and upper == place and _is_under_a_column(top[place + 1], header, is_column))
        if adds and len(set(named)) == len(named) and not is_title:
            header, first, last = both, upper, upper + 1
    return header, first, last


def _is_under_a_column(row: Sequence[Cell], header: Sequence[str], is_column: IsColumn) -> bool:
    """Whether it has a cell under a column, but not under the first, where a side or a name would be."""
    under = [
        cell != "" and not isinstance(cell, Merged)
        for heading, cell in zip(header, row, strict=False)
        if heading and is_column(heading)
    ]
    return any(under) and not under[0]


def _earlier_tables(above: list[list[Cell]], what: str, is_column: IsColumn) -> Iterator[SheetRow]:
    """Above the widest header there may be a narrower table, or only a heading block that looks like one."""
    start = next((place for place, row in enumerate(above) if headers.columns_named(row, is_column) > 1), None)
    if start is not None:
        rows = _data_rows(enumerate(above[start + 1 :], start + 2), headers.headings_of(above[start]), what, is_column)
        because = "this row is above the main header, and was skipped."
        yield from (row._replace(skip_because=because) for row in rows)


def _data_rows(
    rows: Iterable[tuple[int, Sequence[Cell]]], header: list[str], what: str, is_column: IsColumn
) -> Iterator[SheetRow]:
    """Another header, further down, names the columns of the rows below it."""
    kept = 0
    for seen, (number, row) in enumerate((number, row) for number, row in rows if any(row)):
        cells = _tidied(row, what)
        if all(isinstance(cell, Merged) for cell in cells if cell != "") or _is_an_aside(cells, header):
            pass
        elif headers.is_another_header(cells, header, is_column):
            header = _next_header(headers.headings_of(cells), header)
        else:
            kept += 1
            yield _data_row(number, cells, header)
        check_rows(max(kept, seen - _MOST_ASIDES), what)


def _next_header(headings: list[str], before: list[str]) -> list[str]:
    """A heading that is left blank stays as it was, unless it has moved."""
    given, spellings = set(map(plain, headings)), {plain(old): old for old in before}
    pairs = zip_longest(headings, before, fillvalue="")
    return [spellings.get(plain(new), new) or ("" if plain(old) in given else old) for new, old in pairs]


def _data_row(number: int, cells: Sequence[Cell], header: Sequence[str]) -> SheetRow:
    pairs = [(heading, "" if cell is None else cell) for heading, cell in zip_longest(header, cells)]
    # A heading or a remark is often merged across its row.
    own = [cell for cell in cells if cell != "" and not isinstance(cell, Merged)]
    pairs = [pair for pair in pairs if not (isinstance(pair[1], MergedAcross) and (own == [pair[1]] or not pair[0]))]
    first = str(own[0])
    if not first.startswith("# "):
        return SheetRow(number, pairs)
    is_clear = _NUMBERED.match(first) and not _starts_its_row(cells, header)
    caution = f"{quoted(first)} was not read as a comment. To leave the row out, delete it."
    return SheetRow(number, pairs, "this row was skipped as a comment.", "" if is_clear else caution)


def _is_an_aside(cells: Sequence[Cell], header: Sequence[str]) -> bool:
    """A comment, the fence round a block pasted from a forum, or a row of totals.

    `# 2 gun` is a name, and so is a cell with `# ` that does not start its row, if other cells follow it.
    """
    first, *others = (str(cell) for cell in cells if cell != "" and not isinstance(cell, Merged))
    if first.startswith("# "):
        return not others or (_starts_its_row(cells, header) and not _NUMBERED.match(first))
    totals = _TOTALS.fullmatch(first) and all(re.fullmatch(r"[\d.,]+|=.*", cell) for cell in others)
    return first.startswith("```") or bool(totals)


def _starts_its_row(cells: Sequence[Cell], header: Sequence[str]) -> bool:
    """Whether its first cell of its own is in the first column of the table, or before it."""
    first_column = next(place for place, heading in enumerate(header) if heading)
    return any(cell != "" and not isinstance(cell, Merged) for cell in cells[: first_column + 1])


def _tidied(row: Sequence[Cell], what: str) -> list[Cell]:
    """The row with each cell tidied, and without the blank cells at its end."""
    if any(row[MOST_COLUMNS:]):
        raise InputError(f"{what} is past the limit of {MOST_COLUMNS} columns. Is it the right file?")
    cells = [type(cell)(_tidy(cell)) if isinstance(cell, str) else cell for cell in row[:MOST_COLUMNS]]
    while cells and cells[-1] == "":
        cells.pop()
    return cells


def _tidy(cell: str) -> str:
    """A dash is a blank, and an apostrophe that guards against a formula or a date is dropped."""
    text = cell.strip()
    if _GUARDED.match(text):
        return text[1:]
    return "" if _A_DASH.fullmatch(text) else text

"""The cells of an xlsx file, as the spreadsheet shows them."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice, repeat
from typing import TYPE_CHECKING, Any

from openpyxl import load_workbook

from firelane.core.errors import InputError

if TYPE_CHECKING:
    from firelane.forces.sheets import Cell

LARGEST_UNPACKED = 50_000_000
# Blank cells that have a format count too.
_MOST_CELLS = 200_000
_MOST_MARKS = {b"<": 3 * _MOST_CELLS, b"=": 5 * _MOST_CELLS}  # of tags and of attributes
# The XML parser's time grows with the square of a tag's length.
_LONGEST_TAG = 200_000
_ROWS_OF_A_SHEET = 1_048_576
_UNWORKED = re.compile(rb"</f>(?!<v>[^<])")
# Quoted or escaped letters of a number's format, which are only shown.
_LITERALS = re.compile(r'"[^"]*"|\\.')


@contextmanager
def worksheets(content: bytes, what: str) -> Iterator[dict[str, Callable[[], Iterator[list["Cell"]]]]]:
    """Each visible sheet by name, with a function that reads its rows from the top."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            has_unworked = _look_inside(content, what)
            values = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            typed = load_workbook(io.BytesIO(content), read_only=True) if has_unworked else None
            yield {
                sheet.title: partial(_rows, sheet, typed[sheet.title] if typed else None, what)
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            }
    except InputError:
        raise
    except Exception:  # a damaged file can fail anywhere in the zip, the XML or openpyxl
        raise _unreadable(what) from None


def _look_inside(content: bytes, what: str) -> bool:
    """Check the unpacked size, and say whether any formula lacks its result, which needs a second reading."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
            raise InputError(
                f"{what} unpacks past the limit of {LARGEST_UNPACKED // 10**6} MB. Save the one sheet as CSV."
            )
        parts = {name: archive.read(name) for name in archive.namelist() if name.endswith((".xml", ".rels"))}
    if any(sum(part.count(mark) for part in parts.values()) > most for mark, most in _MOST_MARKS.items()):
        raise _too_many_cells(what)
    if any(tag.rfind(b">") > _LONGEST_TAG for part in parts.values() for tag in part.split(b"<")):
        raise _unreadable(what)
    return any(_UNWORKED.search(part) for name, part in parts.items() if "worksheets/" in name)


def _unreadable(what: str) -> InputError:
    return InputError(f"{what} cannot be read as an xlsx workbook. Save or export it as xlsx or CSV, with no password.")


def _too_many_cells(what: str) -> InputError:
    return InputError(f"{what} is past the limit of about {_MOST_CELLS:,} cells. Save the one sheet as CSV.")


def _rows(sheet: Any, typed: Any, what: str) -> Iterator[list["Cell"]]:
    sheet.reset_dimensions()  # some programs write the wrong ones
    formulas: Iterator[Any] = repeat(())
    if typed:
        typed.reset_dimensions()
        formulas = typed.iter_rows(values_only=True)
    seen = 0
    for row, as_typed in zip(islice(sheet.iter_rows(), _ROWS_OF_A_SHEET), formulas, strict=False):
        seen += len(row)
        if seen > _MOST_CELLS:
            raise _too_many_cells(what)
        yield [_shown(cell, as_typed[column] if as_typed else None) for column, cell in enumerate(row)] if row else []


def _shown(cell: Any, typed: object) -> "Cell":
    """A formula that was never worked out is left as its text."""
    value = cell.value
    if value is None:
        return typed if isinstance(typed, str) and cell.data_type != "str" else ""
    if isinstance(value, bool | datetime.date):
        return value
    if isinstance(value, int | float):
        is_share = "%" in cell.number_format and "%" in _LITERALS.sub("", cell.number_format)
        return f"{value * 100:.12g}%" if is_share else f"{value:.15g}"
    return str(value)

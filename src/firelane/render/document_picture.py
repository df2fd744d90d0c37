"""A whole document as one SVG: its lines, tables and plots, one above another."""

import textwrap
from collections.abc import Sequence

from firelane.render.document import Bar, Document, Grid, GridCell, Line, Picture, Shaded, text_of
from firelane.render.shades import LINE_COLOURS, shade
from firelane.render.svg import BODY, MARGIN, SMALL, TITLE, Canvas, size_of, width_of
from firelane.text.errors import InputError

MOST_ROWS, MOST_COLUMNS = 400, 60

_NARROWEST, _WIDEST_COLUMN, _BAR = 520, 300, 120
_PADDING, _LINE, _BETWEEN_ROWS = 7, 15, 6
_SIZES = {"answer": TITLE, "heading": BODY + 1, "quiet": SMALL}


def as_svg(document: Document) -> str:
    """The document's first line is the picture's title."""
    blocks = [block for section in document for block in section]
    grids = [block for block in blocks if isinstance(block, Grid)]
    _check_size(grids, len(blocks))
    plots = [size_of(block.svg)[0] for block in blocks if isinstance(block, Picture)]
    width = max([_NARROWEST, *plots, *(sum(_column_widths(grid)) + 2 * MARGIN for grid in grids)])
    title = blocks[0] if blocks and isinstance(blocks[0], Line) else None
    canvas = Canvas(round(width), _line_text(title) if title else "")
    canvas.y -= 8
    for section in filter(None, document):
        for block in section:
            if isinstance(block, Picture):
                canvas.embed(block.svg)
            elif isinstance(block, Grid):
                _grid(canvas, block)
            elif block is not title:
                canvas.paragraph(
                    _line_text(block), _SIZES.get(block.tone, BODY), bold=block.tone in ("answer", "heading")
                )
        canvas.y += 12
    canvas.y -= 8
    return canvas.finished()


def _check_size(grids: Sequence[Grid], blocks: int) -> None:
    if blocks + sum(len(grid.rows) for grid in grids) > MOST_ROWS or any(
        len(one.align) > MOST_COLUMNS for one in grids
    ):
        raise InputError(
            f"This is too large for a picture, whose limit is {MOST_ROWS} rows and {MOST_COLUMNS} columns. "
            "Use Markdown or BBCode."
        )


def _line_text(line: Line) -> str:
    return f"{line.label}: {line.text}" if line.label else line.text


def _column_widths(grid: Grid) -> list[float]:
    def room(cell: GridCell) -> float:
        return _BAR if isinstance(cell, Bar) else min(width_of(text_of(cell), BODY), _WIDEST_COLUMN)

    rows = [grid.header, *grid.rows] if grid.header else grid.rows
    return [max(map(room, column)) + 2 * _PADDING for column in zip(*rows, strict=True)]


def _grid(canvas: Canvas, grid: Grid) -> None:
    widths = _column_widths(grid)
    canvas.y += 6
    if grid.header:
        _row(canvas, grid.header, widths, grid.align, weight="bold")
    for place, row in enumerate(grid.rows):
        canvas.rule(MARGIN, canvas.y, MARGIN + sum(widths), canvas.y, 0.7 if grid.header and not place else 0.15)
        _row(canvas, row, widths, grid.align)
    canvas.y += 4


def _row(canvas: Canvas, cells: Sequence[GridCell], widths: list[float], align: str, weight: str | None = None) -> None:
    wrapped = [_wrapped(text_of(cell)) for cell in cells]
    left, top, height = float(MARGIN), canvas.y, max(map(len, wrapped)) * _LINE + _BETWEEN_ROWS
    for cell, lines, width, side in zip(cells, wrapped, widths, align, strict=True):
        ink = None
        if isinstance(cell, Shaded):
            colour, ink = shade(cell.level, signed=cell.signed)
            canvas.add("rect", x=left, y=top, width=width, height=height, fill=colour, shape_rendering="crispEdges")
        elif isinstance(cell, Bar):
            canvas.add("rect", x=left + _PADDING, y=top + 5, width=_BAR * cell.length, height=11, fill=LINE_COLOURS[0])
        x, anchor = (left + width - _PADDING, "end") if side == "r" else (left + _PADDING, None)
        for place, line in enumerate(filter(None, lines), 1):
            canvas.text(x, top + place * _LINE, line, anchor, font_size=BODY, font_weight=weight, fill=ink)
        left += width
    canvas.y += height


def _wrapped(text: str) -> list[str]:
    room = width_of(text, BODY)
    return [text] if room <= _WIDEST_COLUMN else textwrap.wrap(text, int(len(text) * _WIDEST_COLUMN / room)) or [""]

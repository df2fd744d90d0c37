"""A document as text, for a terminal or a pipe."""

import io
from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.style import Style
from rich.table import Table
from rich.text import Text

from firelane.render.document import Bar, Document, Grid, GridCell, Line, Picture, Shaded
from firelane.render.shades import shade
from firelane.text.errors import on_one_line

_STYLES = {
    "plain": "",
    "answer": "bold",
    "heading": "bold underline",
    "quiet": "dim",
    "warning": "yellow",
    "command": "cyan",
}
_BAR = 30
_INDENT = 4
# Piped lines are never wrapped, so that a script can search them.
_UNWRAPPED = 2_000


def for_terminal(document: Document, console: Console) -> RenderableType:
    blocks: list[RenderableType] = []
    for section in document:
        shown = [_block(block, console) for block in section if not isinstance(block, Picture)]
        blocks += [Text(), *shown] if blocks and shown else shown
    return Group(*blocks)


def as_text(document: Document, encoding: str = "utf-8") -> str:
    """Plain text. Bars are drawn with `#` unless the encoding is a UTF."""
    console = Console(file=io.TextIOWrapper(io.BytesIO(), encoding), width=_UNWRAPPED, force_jupyter=False)
    lines = console.render_lines(for_terminal(document, console), pad=False)
    return "\n".join("".join(segment.text for segment in line).rstrip() for line in lines)


def _block(block: Line | Grid, console: Console) -> RenderableType:
    if isinstance(block, Line):
        label = f"{on_one_line(block.label)}: " if block.label else ""
        return Text.assemble((label, "bold"), (on_one_line(block.text), _STYLES[block.tone]))
    rows = [[_cell(cell, console) for cell in row] for row in block.rows]
    if block.header:
        rows.insert(0, [(on_one_line(title), "bold") for title in block.header])
    widths = [max(cell_len(text) for text, _ in column) for column in zip(*rows, strict=True)]
    indent = _INDENT if block.indent else 0
    if block.keys or indent + sum(widths) + 2 * len(widths) <= console.width:
        return Segments(_in_parts(block, rows, widths, indent, console.width))
    return Padding(_table(block, console), (0, 0, 0, indent), expand=False)


def _table(grid: Grid, console: Console) -> Table:
    table = Table(box=None, show_header=bool(grid.header), pad_edge=False, header_style="bold")
    for column, side in enumerate(grid.align):
        title = Text(on_one_line(grid.header[column])) if grid.header else ""
        table.add_column(title, justify="right" if side == "r" else "left", overflow="fold")
    for row in grid.rows:
        table.add_row(*(Text(*_cell(cell, console)) for cell in row))
    return table


def _in_parts(
    grid: Grid, rows: list[list[tuple[str, str]]], widths: list[int], indent: int, width: int
) -> Iterator[Segment]:
    """A grid that does not wrap. A rich table would need seconds for ten thousand cells."""
    keys = list(range(grid.keys))
    parts = [keys.copy()]
    for column in range(grid.keys, len(widths)):
        if parts[-1] != keys and sum(widths[one] + 2 for one in [*parts[-1], column]) - 1 > width:
            parts.append(keys.copy())
        parts[-1].append(column)
    for part in parts:
        if part is not parts[0]:
            yield Segment.line()
        for row in rows:
            yield Segment(" " * indent)
            for column in part:
                text, style = row[column]
                spare = " " * (widths[column] - cell_len(text))
                text = spare + text if grid.align[column] == "r" else text + spare
                yield Segment(f" {text} " if column else f"{text} ", Style.parse(style) if style else None)
            yield Segment.line()


def _cell(cell: GridCell, console: Console) -> tuple[str, str]:
    """A cell's text and style."""
    if isinstance(cell, str):
        return on_one_line(cell), ""
    if isinstance(cell, Shaded):
        colour, ink = shade(cell.level, signed=cell.signed)
        return on_one_line(cell.text), f"{ink} on {colour}"
    return _bar(cell, min(_BAR, console.width // 5), console), "cyan"


def _bar(bar: Bar, full: int, console: Console) -> str:
    if not console.encoding.startswith("utf"):
        return "#" * round(bar.length * full)
    whole, half = divmod(round(bar.length * full * 2), 2)
    return "\u2588" * whole + "\u258c" * half

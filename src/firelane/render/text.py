"""A document as text, for a terminal or a pipe."""

import io

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from firelane.core.errors import printable
from firelane.render.document import Bar, Block, Document, Grid, Line

_STYLES = {
    "plain": "",
    "answer": "bold",
    "heading": "bold underline",
    "quiet": "dim",
    "warning": "yellow",
    "command": "cyan",
}
_BAR = 30
# Piped lines are never wrapped, so that a script can search them.
_UNWRAPPED = 2_000


def for_terminal(document: Document, console: Console) -> RenderableType:
    blocks: list[RenderableType] = []
    for section in filter(None, document):
        if blocks:
            blocks.append(Text())
        blocks += [_block(block, console) for block in section]
    return Group(*blocks)


def as_text(document: Document, encoding: str = "utf-8") -> str:
    """Plain text. Bars are drawn with `#` unless the encoding is a UTF."""
    console = Console(file=io.TextIOWrapper(io.BytesIO(), encoding), width=_UNWRAPPED, force_jupyter=False)
    lines = console.render_lines(for_terminal(document, console), pad=False)
    return "\n".join("".join(segment.text for segment in line).rstrip() for line in lines)


def _block(block: Block, console: Console) -> RenderableType:
    if isinstance(block, Line):
        label = f"{printable(block.label)}: " if block.label else ""
        return Text.assemble((label, "bold"), (printable(block.text), _STYLES[block.tone]))
    return Padding(_table(block, console), (0, 0, 0, 4 if block.indent else 0), expand=False)


def _table(grid: Grid, console: Console) -> Table:
    table = Table(box=None, show_header=bool(grid.header), pad_edge=False, header_style="bold")
    for column, side in enumerate(grid.align):
        title = Text(printable(grid.header[column])) if grid.header else ""
        table.add_column(title, justify="right" if side == "r" else "left", overflow="fold")
    full = min(_BAR, console.width // 5)
    for row in grid.rows:
        table.add_row(*(_bar(cell, full, console) if isinstance(cell, Bar) else Text(printable(cell)) for cell in row))
    return table


def _bar(bar: Bar, full: int, console: Console) -> Text:
    if console.options.ascii_only:
        return Text("#" * round(bar.length * full), "cyan")
    whole, half = divmod(round(bar.length * full * 2), 2)
    return Text("\u2588" * whole + "\u258c" * half, "cyan")

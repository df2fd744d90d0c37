"""A document as data, so that each kind of output lays out the same content. All its text is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

Tone: TypeAlias = Literal["plain", "answer", "heading", "quiet", "warning", "command"]


@dataclass(frozen=True)
class Line:
    """A paragraph. A `label` stands out before the text."""

    text: str
    tone: Tone = "plain"
    label: str = ""


@dataclass(frozen=True)
class Bar:
    """A bar, from 0 to 1 of its full length."""

    length: float


@dataclass(frozen=True)
class Shaded:
    """A figure on a colour that shows its `level`, from 0 to 1, or from -1 if it is `signed`."""

    text: str
    level: float
    signed: bool = False


GridCell: TypeAlias = str | Bar | Shaded


def text_of(cell: GridCell) -> str:
    return cell if isinstance(cell, str) else cell.text if isinstance(cell, Shaded) else ""


@dataclass(frozen=True)
class Grid:
    """A table. `align` has an `l` or an `r` for each column.

    A table that is too wide wraps its cells. With `keys` it is split instead, and each part repeats that many columns.
    """

    rows: Sequence[Sequence[GridCell]]
    align: str
    header: Sequence[str] = ()
    indent: bool = False
    keys: int = 0

    def without_bars(self) -> "Grid":
        """Bars only repeat the figures beside them."""
        kept = [n for n in range(len(self.align)) if not any(isinstance(row[n], Bar) for row in self.rows)]
        rows, header = [[row[n] for n in kept] for row in self.rows], [self.header[n] for n in kept if self.header]
        return replace(self, rows=rows, align="".join(self.align[n] for n in kept), header=header)


@dataclass(frozen=True)
class Picture:
    """A plot from `render.svg`, which has escaped its text. A terminal leaves it out.

    Markdown leaves it out too, unless it has been saved as a `file` that can be linked to.
    """

    svg: str
    title: str = ""
    file: str = ""


Block: TypeAlias = Line | Grid | Picture
# Sections are set apart from each other, and the blocks within one are not.
Section: TypeAlias = Sequence[Block]
Document: TypeAlias = Sequence[Section]

"""A document as data, so that each kind of output lays out the same content. All its text is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass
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
class Grid:
    """A table. `align` has an `l` or an `r` for each column."""

    rows: Sequence[Sequence[str | Bar]]
    align: str
    header: Sequence[str] = ()
    indent: bool = False


Block: TypeAlias = Line | Grid
# Sections are set apart from each other, and the blocks within one are not.
Section: TypeAlias = Sequence[Block]
Document: TypeAlias = Sequence[Section]

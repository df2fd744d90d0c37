"""Drawing in SVG. It has no style, script or id, so any page can embed it, and it draws in `currentColor`."""

import textwrap
from collections.abc import Callable, Sequence
from html import escape
from typing import TypeAlias
from unicodedata import east_asian_width
from xml.etree import ElementTree

from firelane.text.errors import on_one_line

# How wide a text is at a size, in the font that it will be drawn in.
WidthOf: TypeAlias = Callable[[str, float], float]

MARGIN = 12
SMALL, BODY, TITLE = 11, 12, 15

# The reader's font is unknown, so letters are taken to be as wide as the widest common sans-serif has them.
_LETTER = 0.6
_CAPITAL = 0.74


def width_of(text: str, size: float = SMALL) -> float:
    """About how much room a text needs."""
    return size * sum(
        1 if east_asian_width(letter) in "WF" else _CAPITAL if letter.isupper() or letter in "%mw+=<>" else _LETTER
        for letter in on_one_line(text)
    )


def shortened(text: str, room: float, size: float = SMALL, width_of: WidthOf = width_of) -> str:
    """The text, with its middle left out if it needs more room. Names often differ only at their ends."""
    short, letters = text, min(len(text), int(room))
    while letters > 1 and width_of(short, size) > room + 0.01:
        letters -= 1
        short = f"{text[: letters - letters // 2]}\u2026{text[len(text) - letters // 2 :]}"
    return short


class Canvas:
    """A picture that grows downwards: `y` is how far down it has got."""

    def __init__(self, width: int, title: str, subtitle: str = "") -> None:
        self.width, self.y = width, float(MARGIN)
        self._title, self._subtitle = title, subtitle
        self._parts: list[str] = []
        self.paragraph(title, TITLE, bold=True)
        self.paragraph(subtitle, BODY)
        self.y += 8

    def add(self, tag: str, text: str = "", **attributes: object) -> None:
        """`stroke_width=2` is written `stroke-width="2"`. An attribute that is None is left out."""
        written = "".join(
            f' {name.replace("_", "-")}="{round(value, 2) if isinstance(value, float) else value}"'
            for name, value in attributes.items()
            if value is not None
        )
        self._parts.append(f"<{tag}{written}>{as_text(text)}</{tag}>" if text else f"<{tag}{written}/>")

    def text(self, x: float, y: float, text: str, anchor: str | None = None, **attributes: object) -> None:
        """One line, whose baseline is at `y`."""
        self.add("text", text, x=x, y=y, text_anchor=anchor, **attributes)

    def rule(self, x1: float, y1: float, x2: float, y2: float, opacity: float) -> None:
        self.add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke="currentColor", stroke_opacity=opacity)

    def paragraph(self, text: str, size: int = SMALL, *, bold: bool = False) -> None:
        """Text across the picture, wrapped."""
        letter = width_of(text, size) / max(1, len(text)) * (1.06 if bold else 0.96)
        for line in textwrap.wrap(text, int((self.width - 2 * MARGIN) / (letter or 1)), max_lines=14):
            self.y += size * 1.3
            self.text(MARGIN, self.y, line, font_size=size, font_weight="bold" if bold else None)

    def embed(self, picture: str) -> None:
        """Another SVG, below what is there."""
        self._parts.append(f'<g transform="translate(0 {round(self.y)})">{picture}</g>')
        self.y += size_of(picture)[1]

    def finished(self) -> str:
        height = round(self.y + MARGIN)
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" class="firelane-plot" role="img" width="{self.width}" '
                f'height="{height}" viewBox="0 0 {self.width} {height}" font-family="sans-serif" font-size="{SMALL}" '
                'color="#1a1a1a" fill="currentColor">',
                f"<title>{as_text(self._title)}</title>",
                f"<desc>{as_text(self._subtitle)}</desc>",
                f'<rect class="paper" width="{self.width}" height="{height}" fill="#ffffff"/>',
                *self._parts,
                "</svg>\n",
            ]
        )


def size_of(picture: str) -> tuple[float, float]:
    """An SVG's width and height."""
    root = ElementTree.fromstring(picture)
    return float(root.attrib["width"]), float(root.attrib["height"])


def one_above_another(pictures: Sequence[str], title: str, subtitle: str = "") -> str:
    """Several SVGs as one, under a title."""
    canvas = Canvas(max(round(size_of(picture)[0]) for picture in pictures), title, subtitle)
    for picture in pictures:
        canvas.embed(picture)
    return canvas.finished()


def as_text(text: str) -> str:
    """Escape text for XML, which cannot hold control characters, U+FFFE or U+FFFF."""
    return escape(on_one_line(text), quote=False).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")

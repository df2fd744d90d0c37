"""The type: one embedded family, never under 8 point, and a note of each character that it lacks."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD = "RobotoCondensed-Regular", "RobotoCondensed-Bold"
SMALLEST = 8
# How far a capital or a digit rises, as a share of the type's size.
CAP_HEIGHT = 0.71
LONGEST_TEXT = 1_000
_MOST_REPORTED = 12


@cache
def _characters() -> frozenset[str]:
    """Register the fonts, and say what both can draw."""
    folder = files(__package__) / "fonts"
    fonts = [TTFont(name, BytesIO((folder / f"{name}.ttf").read_bytes())) for name in (REGULAR, BOLD)]
    for font in fonts:
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)
    drawn = ({chr(code) for code, glyph in font.face.charToGlyph.items() if glyph} for font in fonts)
    return frozenset(set.intersection(*drawn))


@lru_cache(maxsize=4_096)
def width_of(text: str, size: float = SMALLEST, font: str = REGULAR) -> float:
    return pdfmetrics.stringWidth(text, font, size)


def shortened(text: str, room: float, size: float = SMALLEST, font: str = REGULAR) -> str:
    """As much of one line as fits, ending in an ellipsis if any is lost."""
    if width_of(text, size, font) <= room:
        return text
    room -= width_of("\N{HORIZONTAL ELLIPSIS}", size, font)
    kept = ""
    for letter in text:
        if (room := room - width_of(letter, size, font)) < 0:
            break
        kept += letter
    return kept.rstrip() + "\N{HORIZONTAL ELLIPSIS}"


class Lettering:
    """Every text in a document passes through here before it is measured or drawn."""

    def __init__(self) -> None:
        self._drawn = _characters()
        self._lacking: dict[str, None] = {}

    def __call__(self, text: str) -> str:
        """One line that the font can draw, with `?` for a character that it lacks."""
        if len(text) > LONGEST_TEXT:
            text = text[:LONGEST_TEXT] + "\N{HORIZONTAL ELLIPSIS}"
        text = " ".join(unicodedata.normalize("NFC", text).split())
        if text.isascii() and text.isprintable():
            return text
        return "".join(map(self._letter, text))

    def _letter(self, letter: str) -> str:
        if unicodedata.category(letter) in {"Cc", "Cf"}:  # these steer the text and draw nothing
            return ""
        if letter in self._drawn:
            return letter
        self._lacking[letter] = None
        return "?"

    def warnings(self) -> list[str]:
        if not self._lacking:
            return []
        lacking = [
            f"{letter} (U+{ord(letter):04X})" if letter.isprintable() else f"U+{ord(letter):04X}"
            for letter in self._lacking
        ]
        more = f" and {len(lacking) - _MOST_REPORTED:,} more" if len(lacking) > _MOST_REPORTED else ""
        return [
            f"The font lacks {', '.join(lacking[:_MOST_REPORTED])}{more}, so ? is printed instead. "
            "It has Latin, Greek and Cyrillic letters."
        ]

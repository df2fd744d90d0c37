"""A game file's tables: their cells, their headings, and how a key finds a row or a column."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias

from firelane.dice.notation import DiceSum, read_dice
from firelane.gamefiles.limits import LARGEST_NUMBER
from firelane.text.errors import InputError, quoted
from firelane.text.numbers import read_number, tidy

Number: TypeAlias = int | Fraction  # a whole number is always an int
# Text is folded, and None is a blank cell.
Cell: TypeAlias = bool | Number | DiceSum | str | None

_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015]+")
_NUMERIC_TEXT = re.compile(r"-\d.*|[\d.]+-[\d.]+\"?")
_DIGITS = r"[+-]?(?:\d+ \d+/\d+|\d+/\d+|\d+(?:[.,]\d+)*|\.\d+)"
_MARK = r"(?: ?(?:%|\"|''))?"
_NUMBER_CELL = re.compile(rf"({_DIGITS}){_MARK}(?: ?\+)?")
_DICE_CELL = re.compile(r"(?:\d+ ?)?d\d+(?: ?[+-] ?(?:\d*d\d+|\d+))*")
_BLANK_CELL = re.compile(r"[\-\u2010-\u2015]*")
_TENS_AND_UNITS = re.compile(r"d(66|666)(?!\d)")
_NO_DICE = re.compile(r"(?<![\w.])0(d\d{1,4})(?!\d)")

_UNIT = r"(?: ?(?:%|\"|''|cm|mm|m|in|inch|inches|yd|yds|yards|metres|meters))?"
_EDGE = rf"({_DIGITS}){_UNIT}"
_BETWEEN = re.compile(rf"{_EDGE} ?(?:-|to|\.\.) ?{_EDGE}")
_LISTED = re.compile(r"\d{1,6}(?:(?:,? (?:or|and|&) |, )\d{1,6})+")
_FOOTNOTE = re.compile(r" ?[*\u2020\u2021]+$")
_OVER_AND_UP_TO = re.compile(rf"over {_EDGE},? (?:and )?(?:up )?to {_EDGE}")
_EXACTLY = re.compile(rf"({_DIGITS}){_MARK}|({_DIGITS}) ?(?:cm|m|in|yd|inches|yards|metres|meters)")
_FROM = re.compile(rf"{_EDGE} ?(?:\+{_UNIT}|(?:or|and) (?:more|over|higher|above|up))|(?:>=|\u2265|at least) ?{_EDGE}")
_UP_TO = re.compile(
    rf"{_EDGE} ?(?:-|(?:or|and) (?:less|fewer|under|lower|below))|(?:<=|\u2264|up ?to|at most) ?{_EDGE}"
)
_OVER = re.compile(rf"(?:>|over|above|more than|beyond) ?{_EDGE}")
_UNDER = re.compile(rf"(?:<|under|below|less than) ?{_EDGE}")
_LENGTH = re.compile(r"\d[\d.,]{0,20} ?(?:in|inch|inches|cm|m|metres|meters|yd|yds|yards|hex|hexes)\.?")


def fold(text: str) -> str:
    """A name or text as it is compared and given in results: in lower case, with spaces.

    >>> fold("Killed_On"), fold(" T-34 "), fold("-1"), fold("2-4")
    ('killed on', 't 34', '-1', '2-4')
    """
    text = unicodedata.normalize("NFC", text).lower().strip().replace("\u2019", "'")
    if _NUMERIC_TEXT.fullmatch(as_numbers := tidy(text)):
        return as_numbers
    return _SEPARATORS.sub(" ", text).strip()


def identifier(text: str) -> str:
    """A name as a rule writes it: `killed_on`."""
    return fold(text).replace(" ", "_")


def as_typed(name: str) -> str:
    """How a rule writes the name of a table or column. Punctuation is left out: "Range (in)" is `range_in`."""
    return identifier(re.sub(r"[^\w\s-]", " ", name.replace("'", "")))


def advice_on_units(texts: Iterable[str]) -> str:
    """How to mend a cell such as `60 cm`, which is text. It is empty if none of these is a length."""
    length = min(filter(_LENGTH.fullmatch, texts), default="")
    return length and f"Write {quoted(length)} as a bare number, in the same unit as the rule's distances."


def exact(value: Number) -> Number:
    """The same number, as an int if it is whole."""
    return value.numerator if value.denominator == 1 else value


def read_amount(text: str) -> Number:
    """A number within the limit."""
    if text.isascii() and text.isdigit() and len(text) <= 12:
        return int(text)
    if len(text.lstrip("+-0").partition(".")[0]) > 20 or abs(value := read_number(text)) >= LARGEST_NUMBER:
        raise InputError(f"{quoted(text)} is past the limit: numbers stay under 10^12. Use a smaller number.")
    return exact(value)


def read_game_dice(text: str) -> DiceSum:
    """Dice as a game file writes them. A d66 is refused, because it never means a die with 66 sides."""
    if found := _TENS_AND_UNITS.search(text.lower()):
        instead = "10 * roll d6 + roll d6" if found[1] == "66" else "100 * roll d6 + 10 * roll d6 + roll d6"
        raise InputError(f"{found[0]} would be one die with {found[1]} sides. To read d6s as digits, write {instead}.")
    if found := _NO_DICE.search(text.lower()):
        instead = f"give the number of dice on its own, and write roll n {found[1]}"
        raise InputError(f"{found[0]} is allowed only as roll {found[0]}. For a total write 0, or else {instead}.")
    return read_dice(text)


def _plainly(written: str) -> str:
    return " ".join(tidy(written.replace("\u2014", "-").replace("\u2011", "-")).lower().split())


def read_cell(written: str) -> Cell:
    """What a cell holds. Raises `InputError` for a number or dice past the limits.

    >>> [read_cell(cell) for cell in ('24"', "4+", "Yes", "-", "Pinned-Down")], str(read_cell("2D6 + 1"))
    ([24, 4, True, None, 'pinned down'], '2d6+1')
    """
    text = _plainly(written)
    if _BLANK_CELL.fullmatch(text):
        return None
    if text in ("yes", "no"):
        return text == "yes"
    if number := _NUMBER_CELL.fullmatch(text):
        return read_amount(number[1])
    if _DICE_CELL.fullmatch(text):
        return read_game_dice(text)
    return fold(written)


class Band(NamedTuple):
    """The numbers that a heading holds. An end that is None is unbounded, and an open end is itself left out."""

    low: Number | None
    high: Number | None
    open_low: bool = False
    open_high: bool = False

    def holds(self, number: Number) -> bool:
        if self.low is not None and (number <= self.low if self.open_low else number < self.low):
            return False
        return self.high is None or (number < self.high if self.open_high else number <= self.high)


def read_band(written: str) -> Band | None:
    """The numbers that a heading holds, or None if it is only a name.

    >>> [read_band(heading)[:2] for heading in ("7", "2-4", "9+", 'up to 12"', "96-00")]
    [(7, 7), (2, 4), (9, None), (None, 12), (96, 100)]
    """
    text = _plainly(written)
    if len(text) > 80:
        return None
    text = _FOOTNOTE.sub("", text)
    if _LISTED.fullmatch(text):
        first, *others = map(int, re.findall(r"\d+", text))
        return Band(first, others[-1]) if others == list(range(first + 1, first + 1 + len(others))) else None
    if found := _BETWEEN.fullmatch(text):
        low, high = read_amount(found[1]), 100 if found[2] == "00" else read_amount(found[2])
        # "-1 to -3" runs downwards, but "2-1" is the odds of a combat results table, and so only a name.
        return Band(min(low, high), max(low, high)) if low <= high or high < 0 or "to" in text else None
    if found := _OVER_AND_UP_TO.fullmatch(text):
        return Band(read_amount(found[1]), read_amount(found[2]), open_low=True)
    for pattern in (_EXACTLY, _FROM, _UP_TO, _OVER, _UNDER):
        if found := pattern.fullmatch(text):
            edge = read_amount(found[found.lastindex or 1])
            low_end = None if pattern in (_UP_TO, _UNDER) else edge
            return Band(low_end, None if pattern in (_FROM, _OVER) else edge, pattern is _OVER, pattern is _UNDER)
    return None


class Heading(NamedTuple):
    """The heading of a row or a column. `name` is folded, and `written` is as the author typed it."""

    name: str
    written: str
    band: Band | None = None

    @classmethod
    def read(cls, written: str) -> "Heading":
        return cls(fold(written), written, read_band(written))

    @property
    def number(self) -> Number | None:
        """The heading's number, if it holds exactly one."""
        return self.band.low if self.band and self.band.low == self.band.high else None


class Row(NamedTuple):
    """A row as a value in a rule: an input, a look-up or a named face. `place` counts from 0."""

    table: str
    place: int
    name: str


Key: TypeAlias = bool | Number | DiceSum | str | Row


@dataclass(frozen=True)
class GameTable:
    """A pipe table. Its first column is not among `columns`: it holds `rows`, and is headed by `corner`."""

    name: str  # folded
    title: str  # as written
    corner: str
    columns: tuple[Heading, ...]
    rows: tuple[Heading, ...]
    cells: tuple[tuple[Cell, ...], ...]  # by row, then by column
    written: tuple[tuple[str, ...], ...]  # the same cells as typed, for showing
    line: int  # of the header in the file, counted from 1
    row_lines: tuple[int, ...]

    def row(self, place: int) -> Row:
        return Row(self.name, place, self.rows[place].name)

    def find_row(self, key: Key) -> int | None:
        """The place of the first row that a key names, or whose heading holds it."""
        return _find(key, self.rows, self._row_places)

    def find_column(self, key: Key) -> int | None:
        """The place of the first column that a key names, or whose heading holds it."""
        return _find(key, self.columns, self._column_places)

    @cached_property
    def copies(self) -> tuple[int, ...] | None:
        """How many of each row there are, if the table is a die with named faces or a bag of chits."""
        place = self._column_places.get("copies")
        if place is None:
            return None
        return tuple(count if isinstance(count := row[place], int) else 0 for row in self.cells)

    @cached_property
    def _row_places(self) -> dict[str, int]:
        return _places(self.rows)

    @cached_property
    def _column_places(self) -> dict[str, int]:
        return _places(self.columns)


def _places(headings: tuple[Heading, ...]) -> dict[str, int]:
    return {heading.name: place for place, heading in reversed(list(enumerate(headings)))}


def _find(key: Key, headings: tuple[Heading, ...], places: dict[str, int]) -> int | None:
    if isinstance(key, bool) and (word := "yes" if key else "no") in places:
        return places[word]
    if isinstance(key, DiceSum):
        if key.sides:
            return places.get(fold(str(key)), places.get(fold(f"1{key}")))
        key = key.bonus
    if isinstance(key, Row | str):
        name = key.name if isinstance(key, Row) else key
        if name in places or (number := number_in(name)) is None:
            return places.get(name)
        key = number
    return next((place for place, heading in enumerate(headings) if heading.band and heading.band.holds(key)), None)


def number_in(name: str) -> Number | None:
    """The number that a row's name or a word spells, if it spells one."""
    found = _NUMBER_CELL.fullmatch(name)
    try:
        return read_amount(found[1]) if found else None
    except InputError:
        return None

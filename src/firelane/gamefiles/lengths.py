"""Lengths that are written with a unit which the game does not measure in. Only an input is ever converted."""

import re
from collections.abc import Collection, Iterator
from fractions import Fraction

from firelane.gamefiles.tables import GameTable, advice_on_units
from firelane.gamefiles.tokens import inch_lengths, without_comment
from firelane.gamefiles.tree import GameFile
from firelane.text.distance import unit_called, unit_in_words
from firelane.text.numbers import tidy
from firelane.text.words import listed

# Millimetres are left out, because in a chart they are nearly always a calibre or a thickness of armour.
_UNIT = re.compile(r"\d ?(\"|''|(?:cm|m|metres|meters|in|inch|inches|yd|yds|yards)\b)")


def unconverted(game: GameFile) -> Iterator[tuple[int, str, str]]:
    """The line, the table or rule, and a message. A table or a rule is told of only once for each kind of slip."""
    units = sorted({asked.unit for rule in game.rules for asked in rule.inputs if asked.unit})
    measure = listed(map(unit_in_words, units)) if units else ""
    advice = f"is not converted: only its number is used. The game measures in {measure}, so write it in {measure}."
    for table in game.tables:
        if units and (found := next((one for one in _numbers(table) if _is_foreign(one[1], units)), None)):
            yield found[0], table.name, f"The length {found[1]} in {table.title} {advice}"
        if found := next(_text_among_numbers(table), None):
            yield found[0], table.name, f"A cell of {table.title} has a unit, which makes it text. {found[1]}"
    for rule in game.rules if units and "in" not in units else ():
        lines = enumerate(rule.source.split("\n"), rule.line + 1)
        if found := next(((line, one) for line, text in lines for one in inch_lengths(without_comment(text))), None):
            yield found[0], rule.name, f"The length {found[1]} on line {found[0]} {advice}"


def _is_foreign(written: str, units: Collection[str]) -> bool:
    return any(unit_called(word) not in units for word in _UNIT.findall(tidy(written).lower()))


def _numbers(table: GameTable) -> Iterator[tuple[int, str]]:
    """Each heading and cell that is read as numbers, with its line."""
    yield from ((table.line, column.written) for column in table.columns if column.band)
    for line, row, cells, written in zip(table.row_lines, table.rows, table.cells, table.written, strict=False):
        if row.band:
            yield line, row.written
        yield from ((line, text) for cell, text in zip(cells, written, strict=True) if not isinstance(cell, str))


def _text_among_numbers(table: GameTable) -> Iterator[tuple[int, str]]:
    """Loading finds a column of text that is read as numbers, but a mixed column fails only at the row with text."""
    for column in zip(*table.cells, strict=True):
        if any(isinstance(cell, int | Fraction) for cell in column):
            for line, cell in zip(table.row_lines, column, strict=False):
                if isinstance(cell, str) and (advice := advice_on_units([cell])):
                    yield line, advice

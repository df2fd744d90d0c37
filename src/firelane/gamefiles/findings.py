"""What `check` says about a game file: things that run, but are probably not what its author meant."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Literal, NamedTuple

from firelane.gamefiles import tree
from firelane.gamefiles.lengths import unconverted
from firelane.gamefiles.possible import Bound
from firelane.gamefiles.tables import Band, GameTable, Heading, Number
from firelane.gamefiles.tracing import LookUp, Tracer
from firelane.gamefiles.tree import GameFile, Kind, every_statement
from firelane.text.errors import TooMuchWork
from firelane.text.words import listed, number

_MOST_HEADINGS = 1_000  # of numbers, in all the tables, since each is compared with every other in its table


class Finding(NamedTuple):
    """`where` is the name of a table or a rule, followed by that of any row or column."""

    kind: Literal["gap", "overlap", "unreachable", "unused", "unit", "cell"]
    line: int
    where: tuple[str, ...]
    message: str


def findings(game: GameFile) -> list[Finding]:
    """Gaps and overlaps, headings and lines that are never reached, unread names, and lengths in the wrong unit."""
    if sum(bool(one.band) for table in game.tables for one in (*table.rows, *table.columns)) > _MOST_HEADINGS:
        raise TooMuchWork(f"Checking this game is past the limit of {_MOST_HEADINGS:,} headings that are numbers.")
    tracer = Tracer(game)
    for rule in game.rules:
        tracer.trace(rule)
    found = [
        Finding("unreachable", line, (rule.name,), f"Line {line} can never run: {reason}.")
        for rule, line, reason in tracer.dead
    ]
    uses: dict[tuple[str, bool], list[LookUp]] = defaultdict(list)
    for look_up in tracer.look_ups:
        uses[look_up.table, look_up.of_rows].append(look_up)
    chosen = {asked.table for rule in game.rules for asked in rule.inputs}
    for table in game.tables:
        by_name = table.name in chosen or table.copies is not None
        found += _Side(table, True, uses[table.name, True], by_name).findings()
        found += _Side(table, False, uses[table.name, False], by_name=False).findings()
    found += (finding for rule in game.rules for finding in _unread(rule))
    found += (Finding("unit", line, (name,), message) for line, name, message in unconverted(game))
    return sorted(dict.fromkeys(found), key=lambda finding: finding.line)


def _unread(rule: tree.Rule) -> Iterator[Finding]:
    lines = list(every_statement(rule.body))
    read = {
        part.name
        for line in (*lines, *rule.results, *rule.chances)
        for field, expression in vars(line).items()
        if field != "before" and isinstance(expression, tree.Expression)
        for part in tree.walk(expression)
        if isinstance(part, tree.Name)
    }
    for line in lines:
        if isinstance(line, tree.Assign | tree.Modify) and line.name not in read:
            read.add(line.name)
            yield Finding("unused", line.line, (rule.name,), f"Line {line.line} sets {line.name}, which nothing uses.")


class _Stretch(NamedTuple):
    """One edge of a heading, or all the numbers strictly between two neighbouring edges."""

    low: Bound
    high: Bound

    def within(self, low: Bound, high: Bound, whole: bool) -> "_Stretch | None":
        """The part of it from `low` to `high`. If `whole`, its ends are the first and last whole numbers."""
        first, last = max(self.low, low), min(self.high, high)
        if self.low < self.high and (first >= self.high or last <= self.low):
            return None
        if whole and not isinstance(first, float):
            first = math.floor(first) + 1 if first == self.low < self.high else math.ceil(first)
        if whole and not isinstance(last, float):
            last = math.ceil(last) - 1 if last == self.high > self.low else math.floor(last)
        return _Stretch(first, last) if first <= last else None


class _Side:
    """The rows or the columns of a table. The number line is cut at their edges, and each stretch has one holder."""

    def __init__(self, table: GameTable, of_rows: bool, uses: Sequence[LookUp], by_name: bool) -> None:
        self.table, self.what = table, "row" if of_rows else "column"
        self.headings = table.rows if of_rows else table.columns
        self.lines = table.row_lines if of_rows else (table.line,) * len(table.columns)
        self.bands = {place: heading.band for place, heading in enumerate(self.headings) if heading.band}
        self.uses = [use for use in uses if use.type.kind & (Kind.NUMBER | Kind.FLAG)]
        self.by_name = by_name or any(use.type.kind & (Kind.TEXT | Kind.ROW) for use in uses)
        self.edges = sorted({edge for band in self.bands.values() for edge in band[:2] if edge is not None})
        cuts: list[Bound] = [-math.inf, *(edge for edge in self.edges for _ in range(2)), math.inf]
        self.stretches = list(map(_Stretch, cuts, cuts[1:]))
        self.holders: list[int | None] = [None] * len(self.stretches)
        for place, band in reversed(self.bands.items()):
            first, last = self._span(band)
            self.holders[first : last + 1] = [place] * (last + 1 - first)
        self.whole = all(use.type.whole for use in self.uses) and all(edge % 1 == 0 for edge in self.edges)

    def _stretch_of(self, value: Number) -> int:
        place = bisect_left(self.edges, value)
        return 2 * place + (self.edges[place : place + 1] == [value])

    def _span(self, band: Band) -> tuple[int, int]:
        first = 0 if band.low is None else self._stretch_of(band.low) + band.open_low
        return first, len(self.stretches) - 1 if band.high is None else self._stretch_of(band.high) - band.open_high

    def findings(self) -> Iterator[Finding]:
        is_chart = len(self.bands) == len(self.headings) and any(one.number is None for one in self.headings)
        if not self.bands or not (self.uses or is_chart or not self.by_name):
            return
        reached = {use: self._reached(use) for use in dict.fromkeys(self.uses[:50])}
        found = {self.holders[stretch] for stretches in reached.values() for stretch in stretches}
        for place, band in self.bands.items():
            first, last = self._span(band)
            if place not in self.holders[first : last + 1]:
                earlier = dict.fromkeys(self._name(one) for one in self.holders[first : last + 1] if one is not None)
                reason = f"its numbers are all taken first by {listed(list(earlier)[:5], 'and')}"
                yield self._finding("unreachable", place, f"can never be reached: {reason}")
            elif 0 < len(self.uses) <= 50 and not self.by_name and place not in found:
                yield self._finding("unreachable", place, "can never be reached: no rule looks up any of its numbers")
            else:
                yield from self._overlap(place, band)
        yield from self._gaps(reached, is_chart)

    def _name(self, place: int) -> str:
        return f"'{self.headings[place].written}'"

    def _finding(self, kind: Literal["overlap", "unreachable"], place: int, claim: str) -> Finding:
        heading: Heading = self.headings[place]
        message = f"The {self.what} {self._name(place)} of {self.table.title} {claim}."
        return Finding(kind, self.lines[place], (self.table.name, heading.name), message)

    def _overlap(self, place: int, band: Band) -> Iterator[Finding]:
        """`up to 12` after `up to 6` is how charts are written, so only a heading's stated ends count."""
        first, last = self._span(band)
        for edge, end, inward in ((band.low, first, 1), (band.high, last, -1)):
            earlier = self.holders[end]
            if edge is None or earlier is None or earlier == place:
                continue
            if not self.whole and self.holders[end + inward] == place:
                continue  # bands of distance share their edges
            shared = [self.stretches[one] for one in range(first, last + 1) if self.holders[one] == earlier]
            numbers = _in_words(shared[0].low, shared[-1].high, whole=True)
            yield self._finding("overlap", place, f"shares {numbers} with {self._name(earlier)}, which comes first")
            return

    def _reached(self, use: LookUp) -> dict[int, _Stretch]:
        """The part of each stretch that a look-up's key can fall in."""
        key = use.key
        if key.values is None:
            parts = (stretch.within(key.low, key.high, use.type.whole) for stretch in self.stretches)
            return {place: part for place, part in enumerate(parts) if part}
        numbers = sorted(value for value in key.values if isinstance(value, int | Fraction))
        groups = ((place, list(group)) for place, group in groupby(numbers, self._stretch_of))
        return {place: _Stretch(group[0], group[-1]) for place, group in groups}

    def _gaps(self, reached: dict[LookUp, dict[int, _Stretch]], is_chart: bool) -> Iterator[Finding]:
        """Past either end of a chart is no shot, and so is a gap only if dice can take the key there."""
        missed: dict[int, tuple[_Stretch, LookUp | None]] = {}
        ends = (0, len(self.stretches) - 1)
        for use, parts in reached.items():
            for place, part in parts.items():
                is_certain = use.type.on_dice and not math.isinf(use.key.high - use.key.low)
                if not use.covered and (place not in ends or is_certain):
                    missed.setdefault(place, (part, use))
        if not reached and is_chart:
            inner = ((place, one.within(-math.inf, math.inf, self.whole)) for place, one in enumerate(self.stretches))
            missed = {place: (part, None) for place, part in inner if part and place not in ends}
        for place, (part, by) in sorted(missed.items()):
            if self.holders[place] is None:
                whole = by.type.whole if by else self.whole
                message = f"No {self.what} of {self.table.title} holds {_in_words(part.low, part.high, whole)}"
                if by:
                    message += f", which line {by.line} may look up. That would be "
                    message += "a fault in the game" if by.type.on_dice else "no shot"
                if unread := [one for one in self.headings if not one.band and one.name[:1].isdigit()]:
                    message += f". The heading '{unread[0].written}' is not read as numbers, as 7, 2-4 or 9+ would be"
                beside = next((one for one in self.holders[place:] if one is not None), max(self.bands))
                yield Finding("gap", self.lines[beside], (self.table.name,), message + ".")


def _in_words(low: Bound, high: Bound, whole: bool) -> str:
    if low == high:
        return number(low)
    if math.isinf(low) or math.isinf(high):
        return f"numbers from {number(low)} up" if math.isinf(high) else f"numbers up to {number(high)}"
    return f"{number(low)} to {number(high)}" if whole else f"the numbers between {number(low)} and {number(high)}"

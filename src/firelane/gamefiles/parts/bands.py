"""A rule's range bands. A rule does not list them, so they are found by trying it at different ranges."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from firelane.dice.trace import Figure, Note, Working
from firelane.gamefiles import tree
from firelane.gamefiles.faults import GameFaults
from firelane.gamefiles.parts.tables import GameTables
from firelane.gamefiles.parts.unit_lines import RANGE, range_input, range_is_a_length
from firelane.kit.procedure import Procedure
from firelane.kit.situation import Situation
from firelane.tables.rules import HouseRules, Rules
from firelane.text.errors import NoShot, TooMuchWork
from firelane.text.limits import MOST_WORK, Budget

# By unit: the farthest range that is tried, and where to end the last band of a shot that has no limit.
_FARTHEST = {"in": (1_024, 36), "cm": (2_048, 90), "m": (32_768, 500), "yd": (32_768, 500)}
_MOST_BANDS, _EVEN_BANDS = 12, 6
_ROUND_STEPS = [digit * 10**power for power in range(13) for digit in (1, 2, 3, 5, 6)]


class Band(NamedTuple):
    """The ranges up to `end` that the band before does not hold."""

    end: Fraction
    has_shot: bool


class Bands:
    def __init__(self, rule: tree.Rule, procedure: Procedure[Any, Any], tables: type[GameTables]) -> None:
        self._procedure, self._tables = procedure, tables
        self._range = range_input(rule) if range_is_a_length(rule) else None
        self._found = lru_cache(maxsize=256)(self._find_if_quick)

    def of(self, situation: Situation, rules: Rules) -> Sequence[Band]:
        """The bands of a shot, nearest first, up to the last that has a shot. Its own range plays no part."""
        if self._range is None:
            return ()
        bands = self._found(situation.model_copy(update={RANGE: 0}), rules.tables(self._tables))
        if bands is None:
            raise TooMuchWork(
                f"The rule {self._procedure.name} is past the limit on work for finding its range bands. "
                "Use fewer passes before its first roll."
            )
        return bands

    def at(self, situation: Situation, length: Fraction) -> Situation:
        return situation.model_copy(update={RANGE: int(length) if length.denominator == 1 else float(length)})

    def working_at(self, situation: Situation, length: Fraction, rules: Rules) -> Sequence[Figure | Note]:
        working = Working()
        self._procedure.rule(self.at(situation, length), rules, working)
        return working.steps

    def _find_if_quick(self, situation: Situation, tables: GameTables) -> Sequence[Band] | None:
        try:
            return self._find(situation, tables, Budget(MOST_WORK // 2))
        except TooMuchWork:
            return None

    def _find(self, situation: Situation, tables: GameTables, budget: Budget) -> Sequence[Band]:
        """Two ranges are in one band if the rule has the same dice to throw at both."""
        assert self._range
        rules, whole = Rules(None, HouseRules("", {}, {self._tables: tables})), self._range.kind == "whole"
        farthest, usual_end = (self._range.most, self._range.most) if whole else _FARTHEST[self._range.unit]
        # Ranges are counted in ticks, which are tenths unless the game's ranges are whole numbers.
        tick, nearest = (Fraction(1), max(0, self._range.least)) if whole else (Fraction(1, 10), 1)
        throws: dict[int, Hashable] = {}

        def throw_at(ticks: int) -> Hashable:
            if ticks not in throws:
                working = Working()
                try:
                    throws[ticks] = self._procedure.rule(self.at(situation, ticks * tick), rules, working)
                except (NoShot, GameFaults):  # a fault at some far range, such as too many dice, ends the bands there
                    throws[ticks] = None
                budget.spend(working.work)
            return throws[ticks]

        last = max(nearest, int(farthest / tick))
        rungs = (int(step * 2**power / tick) for power in range(40) for step in (1, Fraction(3, 2)))
        grid = sorted({nearest, last, *(rung for rung in rungs if nearest < rung < last)})
        ends = _changes(grid, throw_at)
        if len(ends) > _MOST_BANDS:  # the odds change with every inch, so cut the reach into even parts
            reach = max(_changes(grid, lambda ticks: throw_at(ticks) is None), default=int(usual_end / tick))
            step = next(one for one in _ROUND_STEPS if one * _EVEN_BANDS >= reach * tick) / tick
            ends = [*(end for end in range(int(step), reach, int(step)) if end >= nearest), reach]
        elif throw_at(last) is not None:
            ends.append(last if whole else max(int(usual_end / tick), 2 * max(ends, default=0)))
        return [Band(end * tick, throw_at(end) is not None) for end in ends]


def _changes(grid: Sequence[int], value_at: Callable[[int], object]) -> list[int]:
    """Each number after which the value changes, by halving the gaps in a grid. It stops soon after too many."""
    found: list[int] = []
    waiting = list(pairwise(grid))[::-1]
    while waiting and len(found) <= _MOST_BANDS:
        low, high = waiting.pop()
        if value_at(low) == value_at(high):
            continue
        if high == low + 1:
            found.append(low)
        else:
            waiting += [((low + high) // 2, high), (low, (low + high) // 2)]
    return found

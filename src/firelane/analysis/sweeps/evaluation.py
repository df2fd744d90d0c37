"""Evaluating a sweep's cells exactly, under one variant of the rules or two, and the gaps between two."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from heapq import nlargest
from math import fsum, gcd
from typing import NamedTuple, TypeAlias

from firelane.analysis.sweeps.cases import refuse_rows
from firelane.analysis.sweeps.sweep import Sweep
from firelane.dice.counting import Counter
from firelane.dice.steps import Throw
from firelane.dice.trace import Working
from firelane.kit.situation import Situation
from firelane.queries.measure import Outcome
from firelane.queries.query import Query
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, TooMuchWork
from firelane.text.limits import MOST_WORK, Budget
from firelane.text.progress import is_watched, report

# The limit on a request that has no progress bar, and so cannot be stopped.
MOST_SWEEP_WORK = 50 * MOST_WORK
_STEPS_A_CELL = 400  # before any dice are counted
_ENOUGH_TO_JUDGE = MOST_WORK // 10  # after this much counting, the whole sweep's cost is estimated
_MOST_REMEMBERED = 10_000
_WORK_KEPT = MOST_WORK // 2  # the counter is replaced after this much work, which bounds its memory
_MOST_LOOKED_AHEAD = 3_000
_TOO_LARGE = (
    "This is past the limit on exact work for one request. "
    "Ask for fewer cells, or use the command line, which shows its progress and has no such limit."
)


class Blank(NamedTuple):
    """Why a cell has no value. Either there is `no_shot`, or its inputs cannot go together."""

    reason: str
    no_shot: bool


CellValue: TypeAlias = Fraction | Blank


class RequestTooLarge(TooMuchWork):
    """The sweep needs more work than one request is allowed."""


class Evaluator:
    """Evaluates a sweep's cells under any rules, counting equal throws only once.

    `times` is how often the caller expects to evaluate the whole sweep. If that is too much work, it is refused now.
    """

    def __init__(self, sweep: Sweep, times: int = 1) -> None:
        self.sweep, self._times = sweep, times
        self._spent = self._spent_counting = self._counts = self._spent_working = 0
        self._known: dict[Throw[Outcome], Fraction] = {}
        self._counter = Counter(Budget())
        self._check_ahead(times * sweep.size)

    def _check_ahead(self, cells: int) -> None:
        """Refuse if this many more cells would pass the limit, even with no dice to count."""
        if self._spent + cells * _STEPS_A_CELL > MOST_SWEEP_WORK and not is_watched():
            raise RequestTooLarge(_TOO_LARGE)

    def pay_for(self, cells: int) -> None:
        self._check_ahead(cells)
        self._spent += cells * _STEPS_A_CELL

    def value(self, situation: Situation, rules: Rules) -> CellValue:
        self.pay_for(1)
        working = Working()
        try:
            query = Query(situation, rules, working=working)
            value = Blank(query.no_shot or "", no_shot=True) if query.throw is None else self._mean(query.throw)
        except TooMuchWork:
            inputs = self.sweep.in_words({name: one for name in self.sweep.names if (one := dict(situation).get(name))})
            raise TooMuchWork(
                f"The cell with {inputs} is past the limit on exact work for one query. "
                "Leave it out, and ask for it alone with odds --simulate 10000."
            ) from None
        except InputError as error:
            return Blank(str(error), no_shot=False)
        finally:
            self._spent += working.work
            self._spent_working += working.work
        rules.consulted |= query.rules.consulted
        return value

    def evaluate_all(self, variants: Sequence[Rules]) -> list[list[CellValue]]:
        """The cells' values under each variant."""
        sweep = self.sweep
        _check_cases_complete(sweep)
        order, judged, earlier = _scattered(sweep.size), is_watched(), self._spent_working
        cells: list[list[CellValue]] = [[Fraction(0)] * sweep.size for _ in variants]
        for done, cell in enumerate(order, 1):
            situation = sweep.situation(cell)
            for values, rules in zip(cells, variants, strict=True):
                values[cell] = self.value(situation, rules)
            report(done, sweep.size)
            if (working := self._spent_working - earlier) > _ENOUGH_TO_JUDGE:
                self._check_ahead(working * (sweep.size - done) // done // _STEPS_A_CELL)
            if not judged and self._spent_counting > _ENOUGH_TO_JUDGE:
                judged = True
                self._look_ahead(order[done:], variants)
        _check_allowed(sweep, cells)
        return cells

    def _mean(self, throw: Throw[Outcome]) -> Fraction:
        mean = self._known.get(throw)
        if mean is None:
            budget = self._counter.budget = Budget()
            mean = self._counter.count_once(throw).mean(self.sweep.measure.of)
            spent = MOST_WORK - budget.left
            if self._spent_counting % _WORK_KEPT + spent >= _WORK_KEPT:
                self._counter = Counter(Budget())
            self._spent += spent
            self._spent_counting += spent
            self._counts += 1
            if len(self._known) == _MOST_REMEMBERED:
                self._known.clear()
            self._known[throw] = mean
        return mean

    def _look_ahead(self, cells: Sequence[int], variants: Sequence[Rules]) -> None:
        """Refuse now if counting the distinct throws of the remaining cells would pass the limit."""
        each = self._spent_counting / self._counts
        left = MOST_SWEEP_WORK / max(1, self._times / len(variants)) - self._spent
        affordable = (left - len(cells) * len(variants) * _STEPS_A_CELL) / each
        if not cells or len(cells) * len(variants) <= affordable:
            return
        distinct: set[Throw[Outcome] | None] = set()
        looked_at, halfway = cells[: _MOST_LOOKED_AHEAD // len(variants)], 0
        for done, cell in enumerate(looked_at, 1):
            distinct.update(_throws(self.sweep.situation(cell), variants))
            if len(distinct) > affordable:
                raise RequestTooLarge(_TOO_LARGE)
            if done == len(looked_at) // 2:
                halfway = len(distinct)
        # New throws get rarer, so assume that the other cells bring them at the rate of the sample's second half.
        if len(distinct) + 2 * (len(distinct) - halfway) * (len(cells) / len(looked_at) - 1) > affordable:
            raise RequestTooLarge(_TOO_LARGE)


def _throws(situation: Situation, variants: Sequence[Rules]) -> Iterable[Throw[Outcome] | None]:
    for rules in variants:
        try:
            yield Query(situation, rules).throw
        except InputError:
            continue


def _scattered(size: int) -> list[int]:
    """Every cell's number, in a scattered order, so that the first few are a fair sample of the work."""
    stride = next(stride for stride in range(int(size * 0.618) or 1, size + 1) if gcd(stride, size) == 1)
    return [(step * stride - 1) % size for step in range(size)]


def _check_cases_complete(sweep: Sweep) -> None:
    faults, row_names = [], sweep.dimensions[0].row_names
    for row, where in enumerate(row_names):
        try:
            sweep.situation(row * sweep.size // len(row_names))
        except InputError as error:
            faults.append((where, str(error)))
    refuse_rows(faults, len(row_names))


def _check_allowed(sweep: Sweep, cells: list[list[CellValue]]) -> None:
    """Some cells may have inputs that cannot go together. Refuse if every cell does, or every cell of one case."""

    def fault(values: Sequence[CellValue]) -> str | None:
        reasons = [value.reason for value in values if isinstance(value, Blank) and not value.no_shot]
        return reasons[0] if len(reasons) == len(values) else None

    row_names = sweep.dimensions[0].row_names
    each = sweep.size // (len(row_names) or 1)
    by_case = [
        (where, fault([value for values in cells for value in values[row * each : (row + 1) * each]]))
        for row, where in enumerate(row_names)
    ]
    refuse_rows([(where, reason) for where, reason in by_case if reason], len(row_names))
    faults = list(map(fault, cells))
    if all(faults):
        raise InputError(faults[0])
    if any(faults):
        raise InputError(
            f"The {'first' if faults[0] else 'other'} variant has no valid situation. {faults[0] or faults[1]}"
        )


def difference(value: CellValue, other: CellValue) -> Fraction | None:
    """`other` minus `value`, or None if they cannot be compared. If only one has no shot, it counts as 0."""
    if not isinstance(value, Blank):
        return other - value if not isinstance(other, Blank) else -value if other.no_shot else None
    return other if value.no_shot and not isinstance(other, Blank) else None


class Gaps:
    """The differences, cell by cell. Cells that cannot be compared are None, and are left out of the mean."""

    def __init__(self, values: Iterable[CellValue], others: Iterable[CellValue]) -> None:
        self.differences = [difference(value, other) for value, other in zip(values, others, strict=True)]
        self.sizes = {cell: abs(float(gap)) for cell, gap in enumerate(self.differences) if gap is not None}

    @cached_property
    def mean(self) -> float:
        """The mean absolute difference. It uses floats, because a sum of many fractions gets a huge denominator."""
        return fsum(self.sizes.values()) / (len(self.sizes) or 1)

    @property
    def worst(self) -> float:
        return max(self.sizes.values(), default=0.0)

    def worst_cells(self, most: int) -> Sequence[int]:
        """The cells that differ most. Ties keep the sweep's order."""
        return [cell for cell in nlargest(most, self.sizes, self.sizes.__getitem__) if self.differences[cell]]


@dataclass(frozen=True)
class SweepResult:
    """An evaluated sweep. `cells` holds one list of values for each of the `variants` of the rules."""

    sweep: Sweep
    variants: Sequence[Rules]
    cells: Sequence[Sequence[CellValue]]

    @classmethod
    def of(cls, sweep: Sweep, variants: Sequence[Rules], times: int = 1) -> "SweepResult":
        """`times` is how many such sweeps the request has, which share its limit on work."""
        if sweep.rival:
            games = zip((sweep, sweep.rival), variants, strict=True)
            return cls(sweep, variants, [Evaluator(game, times).evaluate_all([rules])[0] for game, rules in games])
        return cls(sweep, variants, Evaluator(sweep, times).evaluate_all(variants))

    @property
    def compared(self) -> bool:
        return len(self.variants) == 2

    @cached_property
    def gaps(self) -> Gaps:
        return Gaps(*self.cells)

"""The states that a rule can be in between two steps, with the ways to reach each.

They are held as columns, so that a step works on all of them in one call. Names that are independent of each other
are held in separate factors, which are multiplied together only when a step needs both.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain, compress, repeat
from math import gcd, lcm
from typing import Any, TypeAlias, TypeVar

from firelane.dice.ways import Ways
from firelane.text.limits import Budget

T = TypeVar("T")
U = TypeVar("U")
State: TypeAlias = tuple[Any, ...]

# Making one state costs little, but keeping it costs memory. This many steps must be left for each that is kept.
_ROOM_A_STATE = 10
_LONG_NUMBER, _LONGEST_NUMBER = 4_000, 60_000  # bits


def pay_for_products(budget: Budget, products: int, total: int) -> None:
    """Multiplying or reducing long numbers takes time by the square of their length."""
    if total.bit_length() > _LONGEST_NUMBER:
        budget.spend(budget.left + 1)
    budget.spend(products * (total.bit_length() ** 2 // _LONG_NUMBER**2 * 30))


class Factor:
    """Some names' values in each state, as a column for each name. A state's chance is its `ways` over the `total`."""

    __slots__ = ("columns", "total", "ways")

    def __init__(self, columns: dict[str, Sequence[Any]], ways: Sequence[int], total: int) -> None:
        self.columns, self.ways, self.total = columns, ways, total

    @staticmethod
    def of(names: Sequence[str], states: dict[State, int], total: int) -> "Factor":
        return Factor(dict(zip(names, zip(*states, strict=True), strict=True)), list(states.values()), total)

    def states(self, names: Sequence[str]) -> Iterable[State]:
        """The values of some names in each state."""
        return zip(*map(self.columns.__getitem__, names), strict=True) if names else repeat((), len(self.ways))

    def pay(self, budget: Budget, steps: int) -> None:
        """Pay some steps for each state."""
        budget.spend(steps * len(self.ways), self.total.bit_length())

    def only(self, names: Sequence[str], budget: Budget) -> "Factor":
        """Forget the other names, and merge the states that are then equal."""
        self.pay(budget, 1 + (len(names) + 1) // 2)
        merged: dict[Any, int] = {}
        earlier = merged.get
        for state, ways in zip(
            self.columns[names[0]] if len(names) == 1 else self.states(names), self.ways, strict=True
        ):
            merged[state] = earlier(state, 0) + ways
        if len(names) == 1:
            return Factor({names[0]: list(merged)}, list(merged.values()), self.total)
        return Factor.of(names, merged, self.total)

    def where(self, chosen: Sequence[Any]) -> "Factor":
        columns: dict[str, Sequence[Any]] = {name: list(compress(one, chosen)) for name, one in self.columns.items()}
        return Factor(columns, list(compress(self.ways, chosen)), self.total)

    def times(self, other: "Factor", budget: Budget) -> "Factor":
        """Every pair of a state of this and a state of an independent factor."""
        ours, theirs, total = len(self.ways), len(other.ways), self.total * other.total
        width = len(self.columns) + len(other.columns)
        budget.foresee(ours * theirs * (_ROOM_A_STATE + width))
        budget.spend(ours * theirs * (1 + width // 3), total.bit_length())
        pay_for_products(budget, ours * theirs, min(self.total, other.total))
        columns: dict[str, Sequence[Any]] = {name: [*column] * ours for name, column in other.columns.items()}
        for name, column in self.columns.items():
            columns[name] = list(chain.from_iterable(map(repeat, column, repeat(theirs))))
        return Factor(columns, [one * another for one in self.ways for another in other.ways], total)

    def better_of(self, other: "Factor", name: str, higher: bool, budget: Budget) -> "Factor":
        """The higher or the lower of two independent factors, which have one column each."""
        ours, theirs = self._by_value(), other._by_value()
        budget.spend(6 * (len(ours) + len(theirs)), (self.total * other.total).bit_length())
        better, ours_worse, theirs_worse = {}, 0, 0
        for value in sorted({*ours, *theirs}, reverse=not higher):
            our_ways, their_ways = ours.get(value, 0), theirs.get(value, 0)
            if ways := our_ways * (theirs_worse + their_ways) + ours_worse * their_ways:
                better[value] = ways
            ours_worse, theirs_worse = ours_worse + our_ways, theirs_worse + their_ways
        return Factor({name: list(better)}, list(better.values()), self.total * other.total)

    def _by_value(self) -> dict[Any, int]:
        (column,) = self.columns.values()
        return Ways.of(zip(column, self.ways, strict=True)).counts

    def spread(
        self, kept: Sequence[str], added: Sequence[str], outcomes: Sequence[Ways[State]], budget: Budget
    ) -> "Factor":
        """Replace each state by its `outcomes`, which give the `added` names. Only the `kept` names stay."""
        size = sum([len(odds.counts) for odds in outcomes])
        scale, weights = _common_scale(self.ways, outcomes)
        pay_for_products(budget, size, min(self.total, scale))
        budget.spend(2 * size + (4 + len(kept)) * len(outcomes), (self.total * scale).bit_length())
        by_kept: dict[State, dict[State, int]] = {}
        room = 0
        for state, weight, (counts, _) in zip(self.states(kept), weights, outcomes, strict=True):
            if (merged := by_kept.get(state)) is None:
                budget.foresee(room := room + len(counts) * (_ROOM_A_STATE + len(kept)))
                by_kept[state] = {outcome: weight * ways for outcome, ways in counts.items()}
            else:
                earlier = merged.get
                for outcome, ways in counts.items():
                    merged[outcome] = earlier(outcome, 0) + weight * ways
        sizes = list(map(len, by_kept.values()))
        columns: dict[str, Sequence[Any]] = {}
        for name, column in zip(kept, zip(*by_kept, strict=True), strict=True):
            columns[name] = list(chain.from_iterable(map(repeat, column, sizes)))
        columns.update(zip(added, zip(*chain.from_iterable(by_kept.values()), strict=True), strict=True))
        return Factor(columns, list(chain.from_iterable(map(dict.values, by_kept.values()))), self.total * scale)


def _common_scale(ways: Collection[int], outcomes: Sequence[Ways[Any]]) -> tuple[int, Iterable[int]]:
    """The least factor for a total that lets each state's ways be shared among its outcomes, and each one's share."""
    totals = {odds.total for odds in outcomes}
    if len(totals) == 1:
        return totals.pop(), ways
    scale = lcm(*{odds.total // gcd(odds.total, one) for one, odds in zip(ways, outcomes, strict=True)})
    return scale, [one * scale // odds.total for one, odds in zip(ways, outcomes, strict=True)]


def then(first: Ways[T], following: Callable[[T], Ways[U]], budget: Budget) -> Ways[U]:
    """The odds after a second throw, which depends on the result of a first."""
    outcomes = list(map(following, first.counts))
    if len(outcomes) == 1:
        return outcomes[0]
    scale, weights = _common_scale(first.counts.values(), outcomes)
    budget.spend(sum([12 + 4 * len(odds.counts) for odds in outcomes]), (first.total * scale).bit_length())
    merged: dict[U, int] = {}
    for weight, odds in zip(weights, outcomes, strict=True):
        for outcome, ways in odds.counts.items():
            merged[outcome] = merged.get(outcome, 0) + weight * ways
    return Ways(merged, first.total * scale)


def surely(result: T) -> Ways[T]:
    return Ways({result: 1}, 1)

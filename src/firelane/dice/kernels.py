"""Counting kernels: each gives the odds of one kind of step, without visiting every set of faces."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product, starmap
from math import comb, gcd, lcm, prod
from operator import add, sub
from typing import TypeVar

from firelane.dice.polynomials import Packing, Scores, add_die, product_of_powers
from firelane.dice.ways import Ways
from firelane.text.limits import MOST_WORK, Budget

T = TypeVar("T")
U = TypeVar("U")
V = TypeVar("V")

_SMALL_POOL = 400  # sides in all


def handful(sides: Sequence[int], read: Callable[..., T], budget: Budget) -> Ways[T]:
    """The odds of `read(*faces)`, by going through every combination of a few dice."""
    out_of = prod(sides)
    budget.spend(2 * out_of)
    return Ways(dict(Counter(starmap(read, product(*[range(1, each + 1) for each in sides])))), out_of)


def total(sides: Sequence[int], bonus: int, budget: Budget) -> Ways[int]:
    """The odds of the sum of some dice and a bonus."""
    budget.spend(len(sides) * sum(sides) // 2, bits=sum(each.bit_length() for each in sides))
    scores = [1]
    for each in sides:
        scores = add_die(scores, each)
    return Ways(dict(enumerate(scores, len(sides) + bonus)), prod(sides))


def successes(count: int, sides: int, succeeds: Callable[[int], bool], budget: Budget) -> Ways[int]:
    """The odds of each number of successes among `count` identical dice."""
    budget.spend(sides + 10 * count, bits=count * sides.bit_length())
    good = sum(map(succeeds, range(1, sides + 1))) if count else 0
    return Ways.of((k, comb(count, k) * good**k * (sides - good) ** (count - k)) for k in range(count + 1))


def draw(pot: Iterable[tuple[U, int]], count: int, fold: Callable[[T, U], T], start: T, budget: Budget) -> Ways[T]:
    """A draw without replacement from `(kind, copies)`, one kind at a time. The order must not matter."""
    numbers = {start: 0}  # a state's number is much quicker to look up than the state
    by_drawn: list[dict[int, int]] = [{0: 1}] + [{} for _ in range(count)]
    kinds, left = Ways.of(pot)
    for kind, copies in kinds.items():
        after = _StatesAfter(numbers, fold, kind)
        choices = [comb(copies, taken) for taken in range(1, min(copies, count) + 1)]
        grown = list(map(dict.copy, by_drawn))
        for drawn in range(max(0, count - left), count):  # with fewer, the rest of the pot cannot complete the draw
            onward = list(zip(grown[drawn + 1 :], choices, strict=False))
            budget.spend(2 * len(by_drawn[drawn]) * len(onward))
            for state, ways in by_drawn[drawn].items():
                for later, picks in onward:
                    state = after[state]
                    later[state] = later.get(state, 0) + ways * picks
        budget.spend(10 * len(after))
        by_drawn, left = grown, left - copies
    states = list(numbers)
    return Ways({states[number]: ways for number, ways in by_drawn[count].items()}, sum(by_drawn[count].values()))


class _StatesAfter(dict[int, int]):
    """What each state becomes with one more chit of a kind, both by number. A new state is added to `numbers`."""

    def __init__(self, numbers: dict[T, int], fold: Callable[[T, U], T], kind: U) -> None:
        self._numbers, self._states, self._fold, self._kind = numbers, list(numbers), fold, kind

    def __missing__(self, number: int) -> int:
        state = self._fold(self._states[number], self._kind)
        after = self[number] = self._numbers.setdefault(state, len(self._states))
        if after == len(self._states):
            self._states.append(state)
        return after


def paired(first: Ways[T], second: Ways[U], judge: Callable[[T, U], V], budget: Budget) -> Ways[V]:
    """The odds of `judge(a, b)` for two independent results."""
    out_of = first.total * second.total
    budget.spend(3 * len(first.counts) * len(second.counts), bits=out_of.bit_length())
    counts: dict[V, int] = defaultdict(int)
    others = list(second.counts.items())
    for one, ways in first.counts.items():
        for other, other_ways in others:
            counts[judge(one, other)] += ways * other_ways
    return Ways(dict(counts), out_of)


class Repeats:
    """The odds after folding in the same throw n times. They are cached, and n + 1 is computed from n."""

    def __init__(self, once: Ways[U], fold: Callable[[T, U], T], start: T) -> None:
        self._once: Ways[object] = Ways(dict(once.counts.items()), once.total)
        self._fold: Callable[..., object] = cache(fold)
        self._after: list[Ways[object]] = [Ways({start: 1}, 1)]

    def after(self, times: int, budget: Budget) -> Ways[object]:
        while len(self._after) <= times:
            self._after.append(paired(self._after[-1], self._once, self._fold, budget))
        return self._after[times]


def clash(
    first: Ways[tuple[T, U]], second: Ways[tuple[T, U]], fate: Callable[[T, U], V], budget: Budget
) -> Ways[tuple[V, V]]:
    """Two sides, each `(own, threat)`, whose fates depend on their own part and the other's threat.

    There are far fewer threats than hands, so each side is judged against each enemy threat, not each enemy hand.
    """
    threats = [list(dict.fromkeys(threat for _, threat in side.counts)) for side in (first, second)]
    ours = _fates(first, threats[1], fate, budget)
    theirs = _fates(second, threats[0], fate, budget)
    counts: dict[tuple[V, V], int] = defaultdict(int)
    for our_threat, rows in ours.items():
        for their_threat, our_fates in zip(threats[1], rows, strict=True):
            their_fates = theirs[their_threat][threats[0].index(our_threat)]
            budget.spend(2 + len(our_fates) * len(their_fates))
            for our_fate, ways in our_fates.items():
                for their_fate, other_ways in their_fates.items():
                    counts[our_fate, their_fate] += ways * other_ways
    return Ways(dict(counts), first.total * second.total)


def _fates(
    side: Ways[tuple[T, U]], threats: list[U], fate: Callable[[T, U], V], budget: Budget
) -> dict[U, list[dict[V, int]]]:
    """For each threat that a side can make, its fates against each of the other's."""
    owns = dict.fromkeys(own for own, _ in side.counts)
    budget.spend((3 * len(owns) + len(side.counts)) * len(threats))
    against = {own: [fate(own, threat) for threat in threats] for own in owns}
    fates: dict[U, list[dict[V, int]]] = defaultdict(lambda: [defaultdict(int) for _ in threats])
    for (own, own_threat), ways in side.counts.items():
        for row, result in zip(fates[own_threat], against[own], strict=True):
            row[result] += ways
    return fates


def added_up(tries: Iterable[tuple[Ways[int | Fraction], int]], budget: Budget) -> Ways[int | Fraction]:
    """The total of independent tries, given as each kind's odds and how many times it is tried."""
    alike: dict[frozenset[tuple[int | Fraction, int]], int] = defaultdict(int)
    for once, times in tries:
        alike[frozenset(once.reduced().counts.items())] += times
    kinds = [(dict(counts), min(counts)[0], times) for counts, times in alike.items()]
    # Scores that come in steps, such as 0, 5 and 10, are counted by the step.
    rises = [amount - least for counts, least, _ in kinds for amount in counts]
    parts = lcm(*(rise.denominator for rise in rises))
    step = Fraction(gcd(*(int(rise * parts) for rise in rises)) or 1, parts)
    factors = []
    for counts, least, times in kinds:
        width = int((max(counts) - least) / step) + 1
        budget.spend(width * times)
        scores = [0] * width
        for amount, ways in counts.items():
            scores[int((amount - least) / step)] = ways
        factors.append((scores, times))
    lowest = sum(least * times for _, least, times in kinds)
    stride = int(step) if step.denominator == 1 else step
    totals = enumerate(product_of_powers(factors, budget))
    out_of = prod(sum(scores) ** times for scores, times in factors)
    return Ways({lowest + n * stride: ways for n, ways in totals if ways}, out_of)


def pool(sides: Sequence[int], marks: Sequence[int], enough: int, add_all: bool, budget: Budget) -> list[Scores]:
    """Dice against each mark in turn. Entry `[n][score]` is the ways for n to beat it, and the last is n or more.

    The score is the sum of the dice that beat the mark, or of all the dice with `add_all`.
    """
    kinds, packing = Counter(sides), Packing(prod(sides) * len(marks))
    counts = list(kinds.values())
    # Work out each number of winners below `enough` directly. Subtracting those from all the throws leaves the rest.
    few = [
        (sum(won), prod(map(comb, counts, won)), [*won, *map(sub, counts, won)])
        for won in product(*[range(min(count + 1, enough)) for count in counts])
        if sum(won) < enough
    ]
    exactly, every = [0] * enough, 0
    for mark in marks:
        beats = [packing.faces(mark + 1, each) for each in kinds]
        misses = [packing.faces(1, min(mark, each)) if add_all else min(mark, each) for each in kinds]
        for winners, picks, powers in few:
            exactly[winners] += picks * packing.product_of_powers(beats + misses, powers, budget)
        every += packing.product_of_powers(list(map(add, beats, misses)), counts, budget)
    return list(map(packing.unpacked, [*exactly, every - sum(exactly)]))


def pool_against_die(
    sides: tuple[int, ...], against: int, enough: int, add_all: bool, budget: Budget
) -> Ways[tuple[int, int]]:
    """How many dice beat an opposing die, and their score.

    Sweeps and fights meet the same small pools again and again, so those are cached. They cost the budget the same
    each time, so that a refusal never depends on what was asked before.
    """
    if sum(sides) + against > _SMALL_POOL:
        return _pool_against_die(sides, against, enough, add_all, budget)
    ways, cost = _small_pool(sides, against, enough, add_all)
    budget.spend(cost)
    return ways


@lru_cache(maxsize=256)
def _small_pool(sides: tuple[int, ...], against: int, enough: int, add_all: bool) -> tuple[Ways[tuple[int, int]], int]:
    budget = Budget()
    return _pool_against_die(sides, against, enough, add_all, budget), MOST_WORK - budget.left


def _pool_against_die(
    sides: tuple[int, ...], against: int, enough: int, add_all: bool, budget: Budget
) -> Ways[tuple[int, int]]:
    layers = pool(sides, range(1, against + 1), enough, add_all, budget)
    counts = {(n, score): ways for n, scores in enumerate(layers) for score, ways in enumerate(scores) if ways}
    budget.spend(4 * len(counts), bits=prod(sides).bit_length())
    return Ways(counts, prod(sides) * against)

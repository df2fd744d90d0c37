"""Counting kernels: each gives the odds of one kind of step, without visiting every set of faces."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache, reduce
from itertools import product, starmap
from math import comb, gcd, lcm, prod
from operator import or_
from typing import NamedTuple, TypeVar

from firelane.dice.polynomials import Scores, add, add_die, multiply, product_of_powers
from firelane.dice.steps import Contest, Hand
from firelane.dice.ways import Ways
from firelane.text.limits import MOST_WORK, Budget

T = TypeVar("T")
U = TypeVar("U")
V = TypeVar("V")

_CONTESTS = tuple(Contest)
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
    by_drawn: list[dict[T, int]] = [{start: 1}] + [{} for _ in range(count)]
    kinds, left = Ways.of(pot)
    for kind, copies in kinds.items():
        after: dict[T, T] = {}
        grown = [defaultdict(int, states) for states in by_drawn]
        for drawn in range(max(0, count - left), count):  # with fewer, the rest of the pot cannot complete the draw
            states = by_drawn[drawn]
            choices = [comb(copies, taken) for taken in range(1, min(copies, count - drawn) + 1)]
            budget.spend(2 * len(states) * len(choices))
            known, onward = len(after), list(zip(grown[drawn + 1 :], choices, strict=False))
            for state, ways in states.items():
                for later, picks in onward:
                    if state not in after:
                        after[state] = fold(state, kind)
                    state = after[state]
                    later[state] += ways * picks
            budget.spend(10 * (len(after) - known))
        by_drawn, left = list(grown), left - copies
    return Ways(dict(by_drawn[count]), sum(by_drawn[count].values()))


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


class _Throws(NamedTuple):
    """Every throw of a hand. A set of throws is an integer with a bit for each, so that sets combine at once."""

    by_score: dict[int, dict[frozenset[int], int]]
    above: dict[int, int]  # the throws that score above each number
    showing: Callable[[frozenset[int]], int]  # the throws that show any of some faces


@lru_cache(maxsize=64)
def _throws(size: int, sides: int, highest: bool) -> _Throws:
    by_score: dict[int, dict[frozenset[int], int]] = defaultdict(dict)
    above: dict[int, int] = defaultdict(int)
    by_face: dict[int, int] = defaultdict(int)
    for bit, faces in enumerate(product(range(1, sides + 1), repeat=size)):
        score, shown = max(faces) if highest else min(faces), frozenset(faces)
        by_score[score][shown] = by_score[score].get(shown, 0) + 1
        above[score - 1] |= 1 << bit
        for face in shown:
            by_face[face] |= 1 << bit
    for score in reversed(range(sides)):
        above[score] |= above[score + 1]
    return _Throws(by_score, above, lru_cache(128)(lambda faces: reduce(or_, map(by_face.__getitem__, faces))))


def contest(first: Hand, second: Hand, budget: Budget) -> Ways[Contest]:
    """Compare two hands. Bit sets test each set of the first hand's faces against all the second's throws at once."""
    ours, theirs = first.die.sides**first.size, second.die.sides**second.size
    budget.spend(10 * (ours + theirs), bits=theirs)
    _, above, showing = _throws(second.size, second.die.sides, second.highest)
    below = at_most = sharing = 0
    for score, hands in _throws(first.size, first.die.sides, first.highest).by_score.items():
        better, count = above[score], sum(hands.values())
        at_most += count * above[score - 1].bit_count()
        if better:
            below += count * better.bit_count()
            for faces, ways in hands.items():
                sharing += ways * (showing(faces) & better).bit_count()
    counts = below - sharing, sharing, at_most - below, ours * theirs - at_most
    return Ways({result: ways for result, ways in zip(_CONTESTS, counts, strict=True) if ways}, ours * theirs)


def pool(sides: Sequence[int], mark: int, enough: int, add_all: bool, budget: Budget) -> list[Scores]:
    """Dice against a mark. Entry `[n][score]` is the ways for n to beat it, and the last is `enough` or more.

    The score is the sum of the dice that beat the mark, or of all the dice with `add_all`.
    """
    kinds = []
    for each, count in Counter(sides).items():
        low = min(mark, each)
        misses = [0] + [1] * low if add_all else [low]
        kinds.append((misses, [0] * (low + 1) + [1] * (each - low), count))

    # Work out each count below `enough` directly. Subtracting those from all the throws leaves "enough or more".
    exactly: list[Scores] = [[1]] + [[] for _ in range(enough - 1)]
    for misses, beats, count in kinds:
        of_kind = [
            [comb(count, n) * ways for ways in product_of_powers([(beats, n), (misses, count - n)], budget)]
            for n in range(min(count + 1, enough))
        ]
        joined: list[Scores] = [[] for _ in range(enough)]
        for so_far, before in enumerate(exactly):
            for n, scores in enumerate(of_kind[: enough - so_far]):
                budget.spend(len(before) * len(scores) // 2)
                joined[so_far + n] = add(joined[so_far + n], multiply(before, scores))
        exactly = joined
    rest = product_of_powers([(add(misses, beats), count) for misses, beats, count in kinds], budget)
    for scores in exactly:
        rest = add(rest, [-ways for ways in scores])
    return [*exactly, rest]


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
    layers: list[Scores] = [[] for _ in range(enough + 1)]
    for mark in range(1, against + 1):
        layers = list(map(add, layers, pool(sides, mark, enough, add_all, budget)))
    counts = {(n, score): ways for n, scores in enumerate(layers) for score, ways in enumerate(scores) if ways}
    budget.spend(4 * len(counts), bits=prod(sides).bit_length())
    return Ways(counts, prod(sides) * against)

"""Sampled odds, for when they are asked for."""

import random
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import sqrt
from typing import TypeAlias

from firelane.dice import counting
from firelane.dice.faces import Seeded
from firelane.dice.rolling import Roller
from firelane.dice.steps import Throw
from firelane.dice.ways import Ways
from firelane.queries.measure import Measure, Outcome
from firelane.text.errors import InputError, TooMuchWork
from firelane.text.limits import MOST_SAMPLED_DICE, MOST_WORK, Budget
from firelane.text.progress import report

_Z_95 = 1.959964
_TRIAL_THROWS = 50
_STEPS_A_DIE = 5
_SAMPLES_A_REPORT = 100

# Each rule, with how many times it is thrown for one sample.
Throws: TypeAlias = Sequence[tuple[Throw[Outcome], int]]


def sample(throws: Throws, samples: int, seed: int, measure: Measure | None) -> Ways[Outcome]:
    """Roll a rule again and again. With a measure, each sample is its total over all the throws."""
    tries = [throw for throw, times in throws for _ in range(times)]
    if measure and len(tries) > 1 and (amounts := _exact_amounts(throws, measure)):
        return _totals_from_tables(amounts, samples, seed)
    _check_size(throws, samples)
    # The trial throws may have missed a rare branch that is a great deal of work.
    dice = Roller(Seeded(seed), explain=False, most_work=2 * MOST_SAMPLED_DICE * _STEPS_A_DIE)
    if measure is None:
        return Ways(dict(Counter(tries[0](dice) for _ in _reported(samples))), samples)
    totals = Counter((sum(measure.of(throw(dice)) for throw in tries),) for _ in _reported(samples))
    return Ways(dict(totals.items()), samples)


def _reported(samples: int) -> Iterator[int]:
    for done in range(0, samples, _SAMPLES_A_REPORT):
        report(done, samples)
        yield from range(min(_SAMPLES_A_REPORT, samples - done))


def _exact_amounts(throws: Throws, measure: Measure) -> list[tuple[Ways[int | Fraction], int]] | None:
    budget = Budget(MOST_WORK // 5)
    try:
        return [(counting.Counter(budget).count(throw).read(measure.of), times) for throw, times in throws]
    except TooMuchWork:
        return None


def _totals_from_tables(kinds: list[tuple[Ways[int | Fraction], int]], samples: int, seed: int) -> Ways[Outcome]:
    """Sample each try with one pick from its exact odds, which is much quicker than rolling every die."""
    tables = []
    for amounts, times in kinds:
        values = sorted(amounts.counts)
        edges = [ways / amounts.total for ways in accumulate(amounts.counts[value] for value in values)]
        tables += [(values, edges)] * times
    _check_within(samples, len(tables))
    draw = random.Random(seed).random
    totals = Counter((sum([values[bisect(edges, draw())] for values, edges in tables]),) for _ in _reported(samples))
    return Ways(dict(totals.items()), samples)


def _check_size(throws: Throws, samples: int) -> None:
    trials = max(1, _TRIAL_THROWS // len(throws))
    _check_within(samples, sum(times * max(1, _dice_in(throw, trials)) for throw, times in throws))


def _dice_in(throw: Throw[Outcome], trials: int) -> float:
    """About how many dice one throw takes. A game file's other work counts as the dice that would take as long."""
    faces = Seeded(0)
    dice = Roller(faces, explain=False)
    done = 0
    while done < trials and dice.work < MOST_WORK // trials:
        throw(dice)
        done += 1
    return max(faces.taken, dice.work / _STEPS_A_DIE) / done


def _check_within(samples: int, dice_a_sample: float) -> None:
    most = int(MOST_SAMPLED_DICE / dice_a_sample)
    if samples > most:
        raise InputError(
            f"simulate: {samples:,} samples is past the limit of {MOST_SAMPLED_DICE:,} dice rolled in all. "
            f"Ask for {most} or fewer."
        )


def interval(seen: int, samples: int) -> tuple[float, float]:
    """Wilson's 95% interval for a chance, which stays accurate near 0 and 1.

    >>> [round(end, 3) for end in interval(0, 100)]
    [0.0, 0.037]
    """
    spread = _Z_95 * sqrt(seen * (samples - seen) / samples + _Z_95**2 / 4)
    middle, scale = seen + _Z_95**2 / 2, samples + _Z_95**2
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)


def margin_of_mean(amounts: Ways[float]) -> float:
    """Half the width of the 95% interval for a sampled mean."""
    mean = sum(amount * seen for amount, seen in amounts.counts.items()) / amounts.total
    squares = sum((amount - mean) ** 2 * seen for amount, seen in amounts.counts.items())
    return _Z_95 * sqrt(squares / max(1, amounts.total - 1) / amounts.total)

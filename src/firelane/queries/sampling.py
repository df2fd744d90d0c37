"""Sampled odds, for when they are asked for."""

import random
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from math import sqrt

from firelane.core import counting
from firelane.core.dice import Throw
from firelane.core.errors import InputError, TooMuchWork
from firelane.core.faces import Seeded
from firelane.core.limits import MOST_SAMPLED_DICE, MOST_WORK, Budget
from firelane.core.progress import report
from firelane.core.rolling import Roller
from firelane.core.ways import Ways
from firelane.queries.measure import Measure, Outcome

_Z_95 = 1.959964
_TRIAL_THROWS = 50
_SAMPLES_A_REPORT = 100


def sample(throw: Throw[Outcome], samples: int, seed: int, times: int, measure: Measure | None) -> Ways[Outcome]:
    """Roll a rule again and again. With a measure, each sample is its total over `times` throws."""
    if measure and times > 1 and (amounts := _exact_amounts(throw, measure)):
        return _totals_from_table(amounts, samples, seed, times)
    _check_size(throw, samples, times)
    dice = Roller(Seeded(seed), explain=False)
    if measure is None:
        return Ways(dict(Counter(throw(dice) for _ in _reported(samples))), samples)
    totals = Counter((sum(measure.of(throw(dice)) for _ in range(times)),) for _ in _reported(samples))
    return Ways(dict(totals.items()), samples)


def _reported(samples: int) -> Iterator[int]:
    for done in range(0, samples, _SAMPLES_A_REPORT):
        report(done, samples)
        yield from range(min(_SAMPLES_A_REPORT, samples - done))


def _exact_amounts(throw: Throw[Outcome], measure: Measure) -> Ways[int | Fraction] | None:
    try:
        return counting.Counter(Budget(MOST_WORK // 5)).count(throw).read(measure.of)
    except TooMuchWork:
        return None


def _totals_from_table(amounts: Ways[int | Fraction], samples: int, seed: int, times: int) -> Ways[Outcome]:
    """Where one try can be counted, each is a single pick from its odds, and not a roll of every die."""
    _check_within(samples, times)
    values, draw = sorted(amounts.counts), random.Random(seed).random
    edges = [ways / amounts.total for ways in accumulate(amounts.counts[value] for value in values)]
    totals = Counter((sum([values[bisect(edges, draw())] for _ in range(times)]),) for _ in _reported(samples))
    return Ways(dict(totals.items()), samples)


def _check_size(throw: Throw[Outcome], samples: int, times: int) -> None:
    faces = Seeded(0)
    dice = Roller(faces, explain=False)
    for _ in range(_TRIAL_THROWS):
        throw(dice)
    _check_within(samples, times * max(1, faces.taken / _TRIAL_THROWS))


def _check_within(samples: int, dice_a_sample: float) -> None:
    most = int(MOST_SAMPLED_DICE / dice_a_sample)
    if samples > most:
        raise InputError(
            f"simulate: {samples:,} samples is past the limit of {MOST_SAMPLED_DICE:,} dice rolled in all. "
            f"Ask for {most} or fewer."
        )


def interval(seen: int, samples: int) -> tuple[float, float]:
    """Wilson's 95% interval for a chance, which stays honest near 0 and 1.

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

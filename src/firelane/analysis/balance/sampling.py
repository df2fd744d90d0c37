"""Drawing from many distributions at once."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[Any]

_BITS = 7
SLICES = 1 << _BITS
# Random words are drawn in bulk, since a small draw costs nearly as much as a large one.
_BUFFERED_WORDS = 8_192


class RandomStream:
    """Random bits from a seed. Only the raw stream is used, which numpy keeps the same in every release."""

    def __init__(self, seed: int) -> None:
        self._bits = np.random.PCG64(seed)
        self._spare: Ints = np.zeros(0, np.uint8)

    def slices(self, count: int) -> Ints:
        if len(self._spare) < count:
            words = self._bits.random_raw(count // 8 + _BUFFERED_WORDS)
            self._spare = words.astype("<u8").view(np.uint8) >> (8 - _BITS)
        slices, self._spare = self._spare[:count], self._spare[count:]
        return slices

    def fractions(self, count: int) -> NDArray[np.float64]:
        return (self._bits.random_raw(count) >> 11) * 2.0**-53


class Distributions:
    """A table of distributions over whole numbers, to draw from by row.

    Each is cut into `SLICES` slices of equal chance. Most slices hold one result, which is looked up. A slice that
    holds several takes a second random number, so no chance is rounded.
    """

    def __init__(self, rows: Sequence[Mapping[int, float]], offsets: Ints | None = None) -> None:
        """`offsets` has a number for each row, which is added to its results."""
        lengths = np.fromiter(map(len, rows), np.intp)
        results = np.fromiter(chain.from_iterable(rows), np.intp)
        if offsets is not None:
            results += offsets.repeat(lengths)
        self._results = results.astype(np.min_scalar_type(~results.max()))  # a small table is quicker to look up
        chances = np.fromiter(chain.from_iterable(row.values() for row in rows), float)
        self._ends = np.cumsum(chances)
        last = np.cumsum(lengths) - 1
        drift = np.concatenate([[0], self._ends[last[:-1]]]) - np.arange(len(rows))
        self._ends = np.minimum(self._ends - np.repeat(drift, lengths), np.repeat(np.arange(len(rows)) + 1, lengths))
        self._ends[last] = np.arange(len(rows)) + 1
        self._ends *= SLICES
        self._looked_up = np.repeat(self._results, np.diff(np.ceil(self._ends).astype(np.intp), prepend=0))
        self._looked_up[self._ends[self._ends % 1 > 0].astype(np.intp)] = -1

    def draw(self, rows: Ints, random: RandomStream) -> Ints:
        slices = (rows << _BITS) + random.slices(len(rows))
        results: Ints = self._looked_up.take(slices)
        (shared,) = (results < 0).nonzero()
        if len(shared):
            points = slices.take(shared) + random.fractions(len(shared))
            results[shared] = self._results.take(self._ends.searchsorted(points))
        return results

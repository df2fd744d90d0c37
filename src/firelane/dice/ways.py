"""Distributions as whole numbers of ways. A fraction is made only at the very end."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import compress
from math import gcd, lcm
from operator import mul
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
U = TypeVar("U")


class Ways(NamedTuple, Generic[T]):
    """How many of `total` equally likely ways give each result. No count is 0."""

    counts: dict[T, int]
    total: int

    @staticmethod
    def of(results: Iterable[tuple[U, int]]) -> "Ways[U]":
        """Merge equal results, and drop those that cannot happen."""
        counts: dict[U, int] = {}
        for result, ways in results:
            if ways:
                counts[result] = counts.get(result, 0) + ways
        return Ways(counts, sum(counts.values()))

    @staticmethod
    def mixed(shares: "dict[int, dict[U, int]]") -> "Ways[U]":
        """Combine counts that have different denominators. `shares` maps each denominator to its counts."""
        total = lcm(*shares)
        counts: dict[U, int] = {}
        for out_of, share in shares.items():
            scale = total // out_of
            for result, ways in share.items():
                counts[result] = counts.get(result, 0) + ways * scale
        return Ways(counts, total).reduced()

    def read(self, reading: Callable[[T], U]) -> "Ways[U]":
        """The distribution of `reading(result)`."""
        counts: dict[U, int] = {}
        for result, ways in zip(map(reading, self.counts), self.counts.values(), strict=True):
            counts[result] = counts.get(result, 0) + ways
        return Ways(counts, self.total)

    def reduced(self) -> "Ways[T]":
        """The same distribution in the smallest whole numbers, so that equal ones compare equal."""
        common = gcd(self.total, *self.counts.values())
        if common == 1:
            return self
        return Ways({result: ways // common for result, ways in self.counts.items()}, self.total // common)

    def ways(self, test: Callable[[T], object]) -> int:
        """The ways in which `test` holds."""
        return sum(compress(self.counts.values(), map(test, self.counts)))

    def chance(self, test: Callable[[T], object]) -> Fraction:
        return Fraction(self.ways(test), self.total)

    def mean(self, amount: Callable[[T], int | Fraction]) -> Fraction:
        return Fraction(sum(map(mul, map(amount, self.counts), self.counts.values())), self.total)

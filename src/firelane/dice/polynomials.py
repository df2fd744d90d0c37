"""Sums of independent dice. A list holds the ways to score 0, 1, 2 and so on."""

import operator
from collections.abc import Sequence
from itertools import accumulate, repeat, starmap
from math import prod
from operator import mul, sub
from struct import iter_unpack

from firelane.text.limits import Budget

Scores = list[int]

_FEW_BITS = 4_000
_MOST_PACKED_BITS = 90_000  # past this, the recurrence beats Python's own multiplication


def add(first: Scores, second: Scores) -> Scores:
    """Add two lists entry by entry: the ways when either one or the other happens."""
    return [*map(operator.add, first, second), *first[len(second) :], *second[len(first) :]]


def multiply(first: Scores, second: Scores) -> Scores:
    """Convolve two lists: the ways for the sum of two independent scores."""
    product = [0] * (len(first) + len(second) - 1)
    for shift, a in enumerate(first):
        if a:
            for score, b in enumerate(second, shift):
                product[score] += a * b
    return product


def add_die(scores: Scores, sides: int) -> Scores:
    """Add a die that reads 0 to `sides` - 1. Each new entry is a sliding window over the old ones."""
    running = list(accumulate(scores + [0] * (sides - 1)))
    return list(map(sub, running, [0] * sides + running))


def product_of_powers(factors: Sequence[tuple[Scores, int]], budget: Budget) -> Scores:
    """The ways for the sum of `count` copies of each `(scores, count)`."""
    lowest = highest = width = small = large = 0
    trimmed = []
    for scores, count in factors:
        if not count:
            continue
        possible = [score for score, ways in enumerate(scores) if ways]
        if not possible:
            return []
        least, most, bits = possible[0], possible[-1], sum(scores).bit_length()
        trimmed.append((scores[least : most + 1], count))
        lowest, highest, width = lowest + least * count, highest + (most - least) * count, width + most - least
        small, large = small + bits, large + bits * count
    budget.spend(highest * (width // 2 + 4), bits=large * (1 + small // 60))
    if not highest:  # only one score is possible
        return [0] * lowest + [prod(scores[0] ** count for scores, count in trimmed)]
    multiplied = _by_packing if highest * large <= _MOST_PACKED_BITS else _by_recurrence
    return [0] * lowest + multiplied(trimmed, highest)


class Packing:
    """Holds a list as the digits of one integer, in a base so large that none carries (Kronecker's substitution).

    Adding or multiplying two such integers then adds or convolves their lists. No entry may grow past `most`.
    """

    def __init__(self, most: int) -> None:
        self._bytes = most.bit_length() // 8 + 1
        self._bits = 8 * self._bytes

    def packed(self, scores: Scores) -> int:
        return int.from_bytes(b"".join(map(int.to_bytes, reversed(scores), repeat(self._bytes))))

    def unpacked(self, packed: int) -> Scores:
        digits = packed.to_bytes(self._bytes * (packed.bit_length() // self._bits + 1))
        return list(starmap(int.from_bytes, iter_unpack(f"{self._bytes}s", digits)))[::-1]

    def faces(self, low: int, high: int) -> int:
        """One way for each score from `low` to `high`."""
        return int.from_bytes((1).to_bytes(self._bytes) * (high + 1 - low)) << low * self._bits

    def product_of_powers(self, factors: Sequence[int], counts: Sequence[int], budget: Budget) -> int:
        bits = sum(map(mul, map(int.bit_length, factors), counts))
        if bits > _MOST_PACKED_BITS:
            return self.packed(product_of_powers(list(zip(map(self.unpacked, factors), counts, strict=True)), budget))
        budget.spend(bits // self._bits + len(factors), bits // 3)
        return prod(map(pow, factors, counts)) if bits < _FEW_BITS else _by_squaring(factors, counts)


def _by_squaring(factors: Sequence[int], counts: Sequence[int]) -> int:
    """Raise all the factors at once. A square is cheaper than a product, and the other products stay small."""
    product = 1
    for bit in reversed(range(max(counts).bit_length())):
        product = product * product * prod([factor for factor, n in zip(factors, counts, strict=True) if n >> bit & 1])
    return product


def _by_packing(factors: Sequence[tuple[Scores, int]], highest: int) -> Scores:
    packing = Packing(prod(sum(scores) ** count for scores, count in factors))
    return packing.unpacked(prod(packing.packed(scores) ** count for scores, count in factors))


def _by_recurrence(factors: Sequence[tuple[Scores, int]], highest: int) -> Scores:
    """With P the product of the powers f^n and Q the product of the f, P'Q = P * sum(n f' Q/f).

    Comparing coefficients gives each entry of P from the few before it (J. C. P. Miller's recurrence, for several f).
    """
    q, r = [1], [0]
    for scores, count in factors:
        slope = [count * score * ways for score, ways in enumerate(scores)]
        q, r = multiply(q, scores), add(multiply(r, scores), multiply(q, slope))
    # At entry k, the entry j places back has the weight r[j] + (j - k) * q[j]. Farthest back comes first.
    width, fall = len(q) - 1, q[:0:-1]
    weights = [r[j] + j * q[j] for j in range(width, 0, -1)]
    product = [0] * width + [prod(scores[0] ** count for scores, count in factors)]
    for k in range(1, highest + 1):
        weights = list(map(sub, weights, fall))
        product.append(sum(map(mul, weights, product[k:])) // (k * q[0]))
    return product[width:]

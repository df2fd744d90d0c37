"""Sums of independent dice. A list holds the ways to score 0, 1, 2 and so on."""

import operator
from collections.abc import Sequence
from itertools import accumulate, starmap
from math import prod
from operator import mul, sub
from struct import iter_unpack

from firelane.text.limits import Budget

Scores = list[int]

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
    multiplied = _packed if highest * large <= _MOST_PACKED_BITS else _by_recurrence
    return [0] * lowest + multiplied(trimmed, highest)


def _packed(factors: Sequence[tuple[Scores, int]], highest: int) -> Scores:
    """Each list becomes the digits of one integer, in a base so large that none carries (Kronecker's substitution)."""
    size = prod(sum(scores) ** count for scores, count in factors).bit_length() // 8 + 1
    product = prod(
        int.from_bytes(b"".join([ways.to_bytes(size) for ways in scores])) ** count for scores, count in factors
    )
    return list(starmap(int.from_bytes, iter_unpack(f"{size}s", product.to_bytes(size * (highest + 1)))))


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

"""Sums of independent dice. A list holds the ways to score 0, 1, 2 and so on."""

from collections.abc import Sequence
from itertools import accumulate, zip_longest
from math import prod
from operator import mul, sub

from firelane.core.limits import Budget

Scores = list[int]


def add(first: Scores, second: Scores) -> Scores:
    """The ways of either."""
    return [a + b for a, b in zip_longest(first, second, fillvalue=0)]


def multiply(first: Scores, second: Scores) -> Scores:
    """The ways for the sum of both."""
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
    """The ways for the sum of `count` copies of each `(scores, count)`.

    With P the product of the powers f^n and Q the product of the f, P'Q = P * sum(n f' Q/f). Comparing
    coefficients gives each entry of P from the few before it (J. C. P. Miller's recurrence, for several f).
    """
    lowest = 0
    trimmed = []
    for scores, count in factors:
        possible = [score for score, ways in enumerate(scores) if ways]
        if count and not possible:
            return []
        if count:
            lowest += possible[0] * count
            trimmed.append((scores[possible[0] : possible[-1] + 1], count))
    highest = sum((len(scores) - 1) * count for scores, count in trimmed)
    width = sum(len(scores) - 1 for scores, _ in trimmed)
    small = sum(sum(scores).bit_length() for scores, _ in trimmed)
    large = sum(sum(scores).bit_length() * count for scores, count in trimmed)
    budget.spend(highest * (width // 2 + 4), bits=large * (1 + small // 60))

    q, r = [1], [0]
    for scores, count in trimmed:
        slope = [count * score * ways for score, ways in enumerate(scores)]
        q, r = multiply(q, scores), add(multiply(r, scores), multiply(q, slope))
    # At entry k, the entry j places back has the weight r[j] + (j - k) * q[j]. Farthest back comes first.
    fall = q[:0:-1]
    weights = [r[j] + j * q[j] for j in range(width, 0, -1)]
    product = [0] * width + [prod(scores[0] ** count for scores, count in trimmed)]
    for k in range(1, highest + 1):
        weights = list(map(sub, weights, fall))
        product.append(sum(map(mul, weights, product[k:])) // (k * q[0]))
    return [0] * lowest + product[width:]

"""The odds of the sum of many like dice or chits, each of which scores a number."""

from math import comb
from typing import Any, TypeAlias

from firelane.dice.kernels import added_up
from firelane.dice.ways import Ways
from firelane.text.limits import Budget

Scores: TypeAlias = dict[Any, int]  # the ways for each score

_STEPS_TO_KEEP = 4  # for each score that is remembered, which bounds the memory
_MOST_PEELED = 3  # scores on one die
_MOST_ADDED_ONE_BY_ONE = 4  # dice
_WIDEST_LIST = 50  # times the number of scores


def convolved(first: Scores, second: Scores, budget: Budget) -> Scores:
    """The ways for the sum of two independent scores."""
    if len(first) < len(second):
        first, second = second, first
    budget.spend(10 + len(first) * len(second), next(iter(first.values())).bit_length())
    budget.foresee(8 * len(first) * min(len(second), 4))
    (shift, weight), *others = second.items()
    sums = {score + shift: ways * weight for score, ways in first.items()}
    earlier = sums.get
    for shift, weight in others:
        for score, ways in first.items():
            sums[score + shift] = earlier(score + shift, 0) + ways * weight
    return sums


def drawn_sums(bag: Scores, count: int, budget: Budget) -> Scores:
    """The ways for the sum of `count` chits. `bag` has the copies of each score."""
    by_number: list[Scores] = [{0: 1}, *({} for _ in range(count))]
    for score, copies in bag.items():
        for number in range(count, 0, -1):
            sums = by_number[number]
            for taken in range(1, min(copies, number) + 1):
                weight, fewer = comb(copies, taken), by_number[number - taken]
                budget.spend(10 + 3 * len(fewer), 10 * count)
                for so_far, ways in fewer.items():
                    sums[so_far + taken * score] = sums.get(so_far + taken * score, 0) + ways * weight
    return by_number[count]


class Powers:
    """The ways for the sum of any number of copies of one die. Each answer is remembered."""

    def __init__(self, scores: Scores, budget: Budget) -> None:
        self._scores, self._budget = scores, budget
        self._bits = sum(scores.values()).bit_length()
        self._known: dict[int, Scores] = {0: {0: 1}, 1: scores}
        self._rest: Powers | None = None

    def of(self, count: int) -> Scores:
        if count not in self._known:
            self._budget.spend(count * self._bits // 10)
            self._known[count] = self._work_out(count)
            self._budget.spend(_STEPS_TO_KEEP * len(self._known[count]), count * self._bits)
        return self._known[count]

    def mixed(self, counts: dict[int, int]) -> Ways[Any]:
        """The odds of the sum when the number of dice is uncertain too. `counts` has the ways for each number.

        By Horner's rule, all the numbers together take little more work than the largest alone.
        """
        size, most = sum(self._scores.values()), max(counts)
        total = sum(counts.values()) * size**most
        if len(counts) == 1:
            return Ways(self.of(most), size**most)
        if self._scores.keys() == {0, 1}:
            self._budget.spend(most * (most + 20) // 2, total.bit_length())
            miss, hit, hits = self._scores[0], self._scores[1], [counts[most]]
            for done in range(1, most + 1):
                hits = [same * miss + fewer * hit for same, fewer in zip([*hits, 0], [0, *hits], strict=True)]
                hits[0] += counts.get(most - done, 0) * size**done
            return Ways(dict(enumerate(hits)), total)
        sums = {0: counts[most]}
        for done in range(1, most + 1):
            sums = convolved(sums, self._scores, self._budget)
            if ways := counts.get(most - done):
                sums[0] = sums.get(0, 0) + ways * size**done
        return Ways(sums, total)

    def _work_out(self, count: int) -> Scores:
        scores = self._scores
        if len(scores) == 1:
            return {score * count: ways**count for score, ways in scores.items()}
        if len(scores) == 2:
            return self._binomial(count)
        if len(scores) <= _MOST_PEELED:
            return self._peeled(count)
        start = max(known for known in self._known if known < count)
        whole = all(type(score) is int for score in scores)
        if count - start > _MOST_ADDED_ONE_BY_ONE and whole and max(scores) - min(scores) < _WIDEST_LIST * len(scores):
            odds = Ways(scores, sum(scores.values()))
            sums = added_up([(odds, count)], self._budget)
            scale = odds.total**count // sums.total
            return {score: ways * scale for score, ways in sums.counts.items()}
        for more in range(start + 1, count + 1):
            self._known[more] = convolved(self._known[more - 1], scores, self._budget)
            self._budget.spend(_STEPS_TO_KEEP * len(self._known[more]), more * self._bits)
        return self._known[count]

    def _binomial(self, count: int) -> Scores:
        self._budget.spend(10 + count, count * self._bits)
        (low, low_ways), (high, high_ways) = self._scores.items()
        ways, score, rise = low_ways**count, low * count, high - low
        sums = {score: ways}
        for taken in range(1, count + 1):
            sums[score := score + rise] = ways = ways * ((count - taken + 1) * high_ways) // (taken * low_ways)
        return sums

    def _peeled(self, count: int) -> Scores:
        """Choose how many dice show the first score. The others are a die with one score fewer."""
        (first, first_ways), *others = self._scores.items()
        self._rest = self._rest or Powers(dict(others), self._budget)
        sums: Scores = {}
        earlier = sums.get
        for taken in range(count + 1):
            rest = self._rest.of(count - taken)
            self._budget.spend(5 + len(rest), count * self._bits)
            shift, weight = taken * first, comb(count, taken) * first_ways**taken
            for score, ways in rest.items():
                sums[score + shift] = earlier(score + shift, 0) + ways * weight
        return sums

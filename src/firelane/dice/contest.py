"""One hand of dice against another, with a chart to roll on where that decides nothing."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import compress, repeat
from math import comb
from operator import mul, sub
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from firelane.dice.polynomials import Scores
from firelane.dice.steps import Dice, Die
from firelane.dice.ways import Ways
from firelane.text.limits import Budget

if TYPE_CHECKING:
    from firelane.dice.rolling import Roller

T = TypeVar("T")


class Hand(NamedTuple):
    """A few identical dice. The score is the highest face if `highest`, and otherwise the lowest."""

    size: int
    die: Die
    highest: bool


class Scoring(IntEnum):
    """How the first hand's score compares with the second's. `SHARING` is lower, but with a face in common."""

    LOWER, SHARING, EQUAL, HIGHER = range(4)


_SCORINGS = tuple(Scoring)


@dataclass(frozen=True)
class TieBreak(Generic[T]):
    """A die, and the result of each of its faces from 1 up."""

    die: Die
    results: tuple[T, ...]
    in_words: Callable[[T], str]

    @cached_property
    def faces_giving(self) -> list[tuple[T, int]]:
        return list(Counter(self.results).items())


@dataclass(unsafe_hash=True, slots=True)  # it is never changed, and a frozen one is slow to make
class Contest(Generic[T]):
    """A throw of two hands. `judge` gives the result of each scoring, or None to leave it to the tie-break."""

    first: Hand
    second: Hand
    judge: Callable[[Scoring], T | None]
    in_words: Callable[[Scoring], str]
    tie_break: TieBreak[T]

    def __call__(self, dice: Dice) -> T:
        return dice.whole(self)

    def roll(self, roller: "Roller") -> T:
        first, second, tie_break = self.first, self.second, self.tie_break
        ours, theirs = roller.faces([first.die] * first.size), roller.faces([second.die] * second.size)
        lead = (max if first.highest else min)(ours) - (max if second.highest else min)(theirs)
        if lead >= 0:
            scoring = Scoring.HIGHER if lead else Scoring.EQUAL
        else:
            scoring = Scoring.LOWER if set(ours).isdisjoint(theirs) else Scoring.SHARING
        roller.say(lambda: self.in_words(scoring))
        if (decided := self.judge(scoring)) is not None:
            return decided
        result = tie_break.results[roller.roll(tie_break.die) - 1]
        roller.say(lambda: tie_break.in_words(result))
        return result

    def count(self, budget: Budget) -> Ways[T]:
        results: list[tuple[T, int]] = []
        ties, ways = 0, scorings(self.first, self.second, budget)
        for scoring in compress(_SCORINGS, ways):
            if (result := self.judge(scoring)) is None:
                ties += ways[scoring]
            else:
                results.append((result, ways[scoring] * self.tie_break.die.sides))
        results += [(result, ties * faces) for result, faces in self.tie_break.faces_giving]
        return Ways.of(results).reduced()


def scorings(first: Hand, second: Hand, budget: Budget) -> tuple[int, int, int, int]:
    """The ways for each `Scoring` in turn, worked out one score at a time."""
    (size, (sides, _), highest), (their_size, (their_sides, _), their_highest) = first, second
    budget.spend(4 * size**2 * sides + their_sides)
    ours, our_above = _scores(size, sides, highest)
    theirs, above = _scores(their_size, their_sides, their_highest)
    lower, equal = sum(map(mul, ours, above)), sum(map(mul, ours, theirs))
    # The hands can share a face only if the first has one above its score, or the second has one below its own.
    upwards, sharing = size > 1 and not highest, 0
    if upwards or (their_size > 1 and their_highest):
        # It does not matter which other faces the first hand shows beside its score, but only how many of them.
        common = min(sides, their_sides)
        to_pick_from = range(common - 1, -1, -1) if upwards else range(common)
        for others, ways in enumerate(_showing(size, sides - common if upwards else 0)):
            beaten = _beating_and_sharing(their_size, their_sides, their_highest, others, upwards)
            sharing += ways * sum(map(mul, map(comb, to_pick_from, repeat(others)), beaten))
    return lower - sharing, sharing, equal, our_above[0] * above[0] - lower - equal


@lru_cache(maxsize=64)
def _scores(size: int, sides: int, highest: bool) -> tuple[Scores, Scores]:
    """The ways for a hand to make each score from 0, and the ways to make more than it."""
    above = [sides**size - score**size if highest else (sides - score) ** size for score in range(sides + 1)]
    return [0, *map(sub, above, above[1:])], above


@lru_cache(maxsize=256)
def _beating_and_sharing(size: int, sides: int, highest: bool, others: int, upwards: bool) -> Scores:
    """For each score from 1, the throws of a hand that beat it and share a face with the hand that made it.

    That hand shows its score and so many `others`, which are all above the score or all below it.
    """
    throws = []
    for score, beating in enumerate(_scores(size, sides, highest)[1][1:], 1):
        # To have no face in common, it must keep to the faces that are left, above and below the score.
        high, low = (sides - score - others, score - 1) if upwards else (sides - score, score - 1 - others)
        throws.append(beating - ((high + low) ** size - low**size if highest else high**size))
    return throws


@lru_cache(maxsize=64)
def _showing(size: int, spare: int) -> list[int]:
    """The throws of `size` dice that show all of 1, 2 or more given faces, and no others but `spare` ones."""
    return [
        sum((-1) ** missing * comb(given, missing) * (given - missing + spare) ** size for missing in range(given + 1))
        for given in range(1, size + 1)
    ]

"""The rules of four game files in icepool, written to be fast.

Each uses what its author would know and a game file is not told: that attacks are independent of each other, so
one can be worked out and then added up, and that a roll matters only as a hit or a miss.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

Job = Callable[[], Any]


def as_fractions(die: Any) -> dict[tuple[Any, ...], Fraction]:
    total = die.denominator()
    return {
        tuple(outcome) if hasattr(outcome, "__len__") else (outcome,): Fraction(ways, total)
        for outcome, ways in die.items()
    }


def hedgerow() -> Job:
    """Twelve LMGs, needing 5 to hit and 4 to kill."""
    from icepool import Die

    def job() -> Any:
        # Pairing the two by hand is quicker than a die of pairs.
        shots, kill = 48 @ Die({0: 2, 1: 1}), Die({0: 1, 1: 1})
        return {
            (hits, kills): Fraction(ways * more, shots.denominator() << hits)
            for hits, ways in shots.items()
            for kills, more in (hits @ kill).items()
        }

    return job


def buckets() -> Job:
    """Sixty attacks that hit on 3, wound on 4 and are saved on 4, against 30 models of 2 wounds."""
    from icepool import Die, d3, d6

    wounds, models = 2, 30

    def job() -> Any:
        hits = d6.reroll([1], depth=1).map(lambda face: (face >= 3) + (face == 6))
        unsaved = 60 @ (hits @ ((d6 >= 4) & (d6 < 4)).simplify()).simplify()

        def wounded(lost: int, damage: int) -> int:
            return min(lost + damage, (lost // wounds + 1) * wounds, models * wounds)

        lost, slain = Die([0]), []
        for _ in range(unsaved.max_outcome() + 1):
            slain.append(lost // wounds)
            lost = lost.map(wounded, d3, star=False)
        return as_fractions(unsaved.map(slain.__getitem__, star=False))

    return job


def dogfight() -> Job:
    """Eight guns with two locks against two defence dice, with both sides concentrating."""
    from icepool import Die, Vector

    def job() -> Any:
        hit, crit, blank = Vector((1, 0)), Vector((0, 1)), Vector((0, 0))
        attack, scoring = Die({blank: 3, hit: 6, crit: 1}), Die({hit: 6, crit: 1})

        def rerolled(blanks: int) -> Any:
            return (8 - blanks) @ scoring + min(blanks, 2) @ attack

        def dodged(score: Any, dodges: int) -> tuple[int, int]:
            hits, crits = score
            return max(0, hits - dodges), max(0, crits - max(0, dodges - hits))

        scores = (8 @ Die({1: 3, 0: 7})).map(rerolled, star=False)
        return as_fractions(scores.map(dodged, 2 @ Die({0: 3, 1: 3}), star=False))

    return job


def aces() -> Job:
    """A d12 and a d6, each exploding ten deep, against a target of 4."""
    from icepool import d6, d12, highest

    def job() -> Any:
        # Every score from 12 up is two raises, so the dice are cut off there before they are compared.
        score = highest(d12.explode(depth=10).clip(None, 12), d6.explode(depth=10).clip(None, 12))
        return as_fractions(
            score.map(lambda best: (best >= 4, min(2, (best - 4) // 4) if best >= 4 else 0), star=False)
        )

    return job

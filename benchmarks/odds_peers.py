"""The same jobs in icepool and dyce, written to be fast. Each gives the fractions as text, as `handle` does."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from typing import Any

Job = Callable[[], Any]
Odds = dict[tuple[Any, ...], str]

GRID = list(product(range(1, 6), range(1, 6), [f"{impact}/{armour}" for impact in "H1L" for armour in "H1L"]))
SIDES = {1: 4, 2: 6, 3: 8, 4: 10, 5: 12}
NO_HARM, DESTROYED = (False,) * 5, (True, False, False, False, False)
LESSER_HARM = {
    (False, False, True, False, False): 3,
    (False, False, False, True, False): 2,
    (False, True, False, False, False): 3,
}


def as_text(counts: Iterable[tuple[Any, int]]) -> Odds:
    rows = [(outcome if isinstance(outcome, tuple) else (outcome,), ways) for outcome, ways in counts if ways]
    total = sum(ways for _, ways in rows)
    return {outcome: str(Fraction(ways, total)) for outcome, ways in rows}


# A volley. Carrying a count of successes beside the sum is far slower in both libraries, so they add plain
# numbers, and the few ways for fewer than two dice to succeed are taken out by hand.


def volley_dice(squads: int) -> dict[int, int]:
    return {12: squads, 8: squads + 1, 6: squads}


def winners(sides: int, mark: int) -> dict[int, int]:
    return {0: min(mark, sides)} | dict.fromkeys(range(mark + 1, sides + 1), 1)


def successes_and_hits(totals: Mapping[int, int], dice: dict[int, int], mark: int) -> Counter[tuple[str, int]]:
    none = prod(min(mark, sides) ** count for sides, count in dice.items())
    results = Counter({("none", 0): none})
    majors = Counter(dict(totals.items()))
    majors[0] -= none
    for sides, count in dice.items():
        for face in range(mark + 1, sides + 1):
            results["minor", 0] += count * none // mark
            majors[face] -= count * none // mark
    for total, ways in majors.items():
        results["major", -(-total // 8)] += ways
    return +results


def strike(impact: int, armour: int) -> int:
    return (impact > armour) + (impact > 2 * armour)


def add_strike(losses: tuple[int, int], effect: int) -> tuple[int, int]:
    return min(losses[0] + (effect == 2), 2), min(losses[1] + (effect > 0), 2)


def icepool_volley(squads: int) -> Job:
    from icepool import Die, d
    from icepool import map as die_map

    def job() -> Odds:
        dice, results = volley_dice(squads), Counter()
        for mark in range(1, 9):
            first, second, third = (count @ Die(winners(sides, mark)) for sides, count in dice.items())
            results += successes_and_hits(third + second + first, dice, mark)
        effect, after = die_map(strike, d(10), d(6)).simplify(), [Die([(0, 0)])]
        for _ in range(max(hits for _, hits in results)):
            after.append(die_map(add_strike, after[-1], effect, star=False))
        outcomes = [
            Die({(success, success != "none", *losses): ways for losses, ways in after[hits].items()})
            for success, hits in results
        ]
        return as_text(Die(outcomes, times=list(results.values())).items())

    return job


def dyce_volley(squads: int) -> Job:
    from dyce import H
    from dyce.h import aggregate_weighted

    def job() -> Odds:
        dice, results = volley_dice(squads), Counter()
        for mark in range(1, 9):
            first, second, third = (count @ H(winners(sides, mark)) for sides, count in dice.items())
            results += successes_and_hits(third + second + first, dice, mark)
        effect, after = H(10).apply(strike, H(6)).lowest_terms(), [H({(0, 0): 1})]
        for _ in range(max(hits for _, hits in results)):
            after.append(after[-1].apply(add_strike, effect))
        outcomes = (
            (H({(success, success != "none", *losses): ways for losses, ways in after[hits].items()}), weight)
            for (success, hits), weight in results.items()
        )
        return as_text(aggregate_weighted(outcomes).items())

    return job


def icepool_damage(shots: int) -> Job:
    from icepool import Die, d

    return lambda: as_text((shots @ Die([0, 2 @ d(6) + 7], times=[3, 7]).simplify()).items())


def dyce_damage(shots: int) -> Job:
    from dyce import H

    return lambda: as_text((shots @ (H({0: 3, 1: 7}) * (2 @ H(6) + 7)).lowest_terms()).items())


# The Dirtside grid. Each hand is worked out once, as its score and its two faces.


def hand_of(letter: str, faces: tuple[int, ...]) -> tuple[int, int, int]:
    return (faces[-1] if letter == "H" else faces[0]), faces[0], faces[-1]


def judge(impact: tuple[int, int, int], armour: tuple[int, int, int]) -> int:
    if impact[0] > armour[0]:
        return 2
    return int(impact[1] in armour or impact[2] in armour)


def harm_of(results: Mapping[int, int]) -> Odds:
    lesser = [(harm, faces * results.get(1, 0)) for harm, faces in LESSER_HARM.items()]
    return as_text([(NO_HARM, 8 * results.get(0, 0)), (DESTROYED, 8 * results.get(2, 0)), *lesser])


def icepool_grid() -> Job:
    from icepool import d
    from icepool import map as die_map

    @cache
    def hand(rating: int, letter: str) -> Any:
        faces = d(SIDES[rating]).pool(1 if letter == "1" else 2).expand()
        return faces.map(lambda sorted_faces: hand_of(letter, sorted_faces), star=False)

    return lambda: [
        harm_of(die_map(judge, hand(size, valid[0]), hand(armour, valid[2]), star=False))
        for size, armour, valid in GRID
    ]


def dyce_grid() -> Job:
    from dyce import H, P

    @cache
    def hand(rating: int, letter: str) -> Any:
        rolls = ((1 if letter == "1" else 2) @ P(SIDES[rating])).rolls_with_counts()
        return H.from_counts((hand_of(letter, faces), ways) for faces, ways in rolls)

    return lambda: [harm_of(hand(size, valid[0]).apply(judge, hand(armour, valid[2]))) for size, armour, valid in GRID]


def icepool_chits(most: int) -> Job:
    """Red and yellow chits against armour 4. Each special chit is a digit of its own, so one sum holds the draw."""
    from icepool import Deck

    boom, mobility, target, firer = 100, 1_000, 10_000, 100_000

    def harm(total: int) -> tuple[bool, ...]:
        if total >= firer:
            return False, False, False, False, True
        if total // boom % 10 or total % boom > 4:
            return DESTROYED
        return False, total % boom == 4, total // mobility % 10 > 0, total // target > 0, False

    def job() -> list[Odds]:
        pot = Deck({0: 33, 1: 30, 2: 22, 3: 15, boom: 5, mobility: 7, target: 5, firer: 2})
        return [as_text(pot.deal(count).sum().map(harm).items()) for count in range(1, most + 1)]

    return job

"""The odds of the sum of the best few dice, when nothing else depends on them."""

from collections.abc import Sequence
from math import comb, prod
from typing import Any, NamedTuple

from firelane.dice.ways import Ways
from firelane.gamefiles.running.sums import Scores
from firelane.text.limits import Budget


class LikeDice(NamedTuple):
    """Some like dice. `scores` has the ways for each score that can be kept, out of `size` ways in all."""

    number: int
    scores: Scores
    size: int


def best_sums(kinds: Sequence[LikeDice], keep: int, highest: bool, budget: Budget) -> Ways[Any]:
    """Go through the scores from the best, deciding how many dice show each, until `keep` dice have been kept."""
    dice, total = sum(kind.number for kind in kinds), prod(kind.size**kind.number for kind in kinds)
    worse = [kind.size for kind in kinds]  # the ways for a die to show a score that has not been reached
    # The sums so far, by how many dice of each kind are undecided.
    going: dict[tuple[int, ...], Scores] = {tuple(kind.number for kind in kinds): {0: 1}}
    done: Scores = {}

    def add(into: Scores, sums: Scores, shift: Any, weight: int) -> None:
        budget.spend(6 + len(sums), total.bit_length())
        for so_far, ways in sums.items():
            into[so_far + shift] = into.get(so_far + shift, 0) + ways * weight

    turns = [(score, place, ways) for place, kind in enumerate(kinds) for score, ways in kind.scores.items()]
    for score, place, ways in sorted(turns, reverse=highest):
        after: dict[tuple[int, ...], Scores] = {}
        for undecided, sums in going.items():
            budget.spend(10 + 4 * len(kinds), 4 * total.bit_length())
            left, wanted = undecided[place], keep - dice + sum(undecided)
            others = prod(worse[other] ** number for other, number in enumerate(undecided) if other != place)
            enough = worse[place] ** left
            for showing in range(min(left + 1, wanted)):
                weight = comb(left, showing) * ways**showing
                if rest := (worse[place] - ways) ** (left - showing):
                    enough -= weight * rest
                    fewer = (*undecided[:place], left - showing, *undecided[place + 1 :])
                    add(after.setdefault(fewer, {}), sums, showing * score, weight)
            if enough:
                add(done, sums, wanted * score, enough * others)
        going = after
        worse[place] -= ways
    for undecided, sums in going.items():
        add(done, sums, 0, prod(map(pow, worse, undecided)))
    return Ways.of(done.items())

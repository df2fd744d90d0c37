"""The simplest change to one side's numbers that evens a fight."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from firelane.analysis.balance.fight import Ending, Fight
from firelane.rulesets.units import MOST_A_SIDE

# A fight is even enough when the two sides' chances are this close.
EVEN = 0.1


class Remedy(NamedTuple):
    """`more` of one `kind` on one `side`, which is negative for fewer."""

    side: int
    kind: int
    more: int
    ending: Ending


def find_remedy(fight: Fight, ending: Ending, run: Callable[[Fight], Ending], most_runs: int) -> Remedy | None:
    """Reinforce the weaker side if that will do, and otherwise thin the stronger. None if nothing helps much."""
    weaker, tried = int(ending.lead > 0), list[Remedy]()
    for side, kind, most in _options(fight, weaker):
        step = 1 if side == weaker else -1
        low, high, more = 0, most + 1, min(most, _first_guess(fight, side, ending))
        while low < more < high and len(tried) < most_runs:
            tried.append(Remedy(side, kind, step * more, run(fight.with_more(side, kind, step * more))))
            lead = tried[-1].ending.lead
            if tried[-1].ending.fights and _is_even(tried[-1].ending):
                break  # a simulation could not tell a better one from this
            low, high = (more, high) if lead * ending.lead > 0 else (low, more)
            more = min(2 * more, most) if high > most else (low + high) // 2
        if any(_is_even(remedy.ending) for remedy in tried):
            break
    best = min(tried, key=lambda remedy: _unfairness(remedy.ending), default=None)
    return best if best and _unfairness(best.ending) < _unfairness(ending) - EVEN / 2 else None


def _unfairness(ending: Ending) -> float:
    """A stalemate is no remedy."""
    return abs(ending.lead) + ending.stalemate


def _is_even(ending: Ending) -> bool:
    return _unfairness(ending) <= EVEN


def _first_guess(fight: Fight, side: int, ending: Ending) -> int:
    """More, the less that the winner loses."""
    winner = int(ending.lead < 0)
    size = sum(
        kind.size * count for kind, count in zip(fight.pairings.sides[winner], fight.counts[winner], strict=True)
    )
    left = 1 - sum(ending.losses[winner]) / size
    return max(1, int(sum(fight.counts[side]) * left**2 / 2))


def _options(fight: Fight, weaker: int) -> Iterator[tuple[int, int, int]]:
    """The side, the kind and the most that could be added or taken away. A side's mainstay comes first."""
    for side in (weaker, 1 - weaker):
        kinds, counts, danger = fight.pairings.sides[side], fight.counts[side], fight.pairings.danger[side]
        if side == weaker and not all(fight.can_hurt(side)):
            continue  # no number of them could win
        for kind in sorted(range(len(kinds)), key=lambda kind: -danger[kind] * counts[kind] * kinds[kind].size)[:3]:
            if side != weaker:
                yield side, kind, min(counts[kind], sum(counts) - 1)
            elif danger[kind]:
                yield side, kind, min(MOST_A_SIDE - sum(counts), 10 * sum(map(sum, fight.counts)))

"""The simplest change to one side's numbers that evens a fight."""

from collections.abc import Callable, Container, Iterator
from itertools import islice
from statistics import NormalDist
from typing import NamedTuple

from firelane.analysis.balance.fight import Ending, Fight
from firelane.analysis.balance.kinds import Kind
from firelane.kit.units import MOST_A_SIDE

# A fight is even enough when the two sides' chances are this close.
EVEN = 0.1
MOST_TRIES = 24
_MAIN_KINDS = 3


class Remedy(NamedTuple):
    """Add `more` units of one `kind` to one `side`, or remove them if it is negative. `ending` is the result."""

    side: int
    kind: int
    more: int
    ending: Ending


def find_remedy(
    fight: Fight, ending: Ending, run: Callable[[Fight], Ending], fixed: Container[Kind] = ()
) -> Remedy | None:
    """The change of the fewest units that evens the fight, or else the nearest. Returns None if nothing helps much.

    Adding to the weaker side is tried first, and taking from the stronger only if that fails. The `fixed` kinds
    keep their numbers.
    """
    weaker, tried = int(ending.lead > 0), list[Remedy]()
    for side, kind, most in _options(fight, weaker, fixed):
        sign, first = 1 if side == weaker else -1, _first_guess(fight, side, kind, ending)
        if even := _evenest(tried):
            if sign * even.more < 0:
                break
            first = most = min(most, abs(even.more) - 1)  # only a smaller change is of interest now
        tried += islice(_tries(fight, ending, run, (side, kind, sign), first, most), _tries_left(tried))
    if even := _evenest(tried):
        return even
    nearest = min(tried, key=lambda remedy: remedy.ending.unfairness, default=None)
    return nearest if nearest and nearest.ending.unfairness < ending.unfairness - EVEN / 2 else None


def _tries(
    fight: Fight, ending: Ending, run: Callable[[Fight], Ending], change: tuple[int, int, int], first: int, most: int
) -> Iterator[Remedy]:
    """Close in on the number of units that evens the fight. `change` is the side, the kind, and 1 or -1."""
    side, kind, sign = change
    too_few, too_many, last = 0, most + 1, (0, _standard_score(ending))
    more = min(first, most)
    while too_few < more < too_many:
        after = run(fight.with_more(side, kind, sign * more))
        yield Remedy(side, kind, sign * more, after)
        if after.unfairness <= (EVEN if after.fights else EVEN / 4):
            return
        too_few, too_many = (more, too_many) if after.lead * ending.lead > 0 else (too_few, more)
        now = more, _standard_score(after)
        more, last = _next_guess(last, now, too_few, too_many), now


def _evenest(tried: list[Remedy]) -> Remedy | None:
    """Of the changes that even the fight, the best number of the kind that needs the fewest."""
    even = [remedy for remedy in tried if remedy.ending.unfairness <= EVEN]
    if not even:
        return None
    fewest = min(even, key=lambda remedy: abs(remedy.more))
    return min((one for one in even if one[:2] == fewest[:2]), key=lambda remedy: remedy.ending.unfairness)


def _standard_score(ending: Ending) -> float:
    """The lead as a z-score, which changes almost linearly with the number of units."""
    least = 1 / ending.fights if ending.fights else 1e-15
    return NormalDist().inv_cdf(max(least, min((1 + ending.lead) / 2, 1 - least)))


def _next_guess(before: tuple[int, float], now: tuple[int, float], too_few: int, too_many: int) -> int:
    """The next number to try, by the secant method. It stays within the bounds, and at most doubles."""
    slope = (now[1] - before[1]) / (now[0] - before[0])
    farthest = min(2 * too_few + 1 if too_few else too_many, too_many - 1)
    guess = round(now[0] - now[1] / slope) if abs(slope) > 1e-3 else 0
    if not too_few <= guess <= too_many:
        guess = (too_few + too_many) // 2
    return min(max(guess, too_few + 1), farthest)


def _tries_left(tried: list[Remedy]) -> int:
    """How many numbers the next kind may try, so that no one kind uses up the work that is allowed."""
    if tried and not tried[-1].ending.fights and sum(map(len, tried[-1].ending.losses)) <= 4:
        return MOST_TRIES  # a solved fight between few kinds costs next to nothing
    return max(0, min(MOST_TRIES // 3, MOST_TRIES - len(tried)))


def _first_guess(fight: Fight, side: int, kind: int, ending: Ending) -> int:
    """Estimate the change from Lanchester's square law: the winner's losses give the ratio of the strengths."""
    winner, kinds = int(ending.lead < 0), fight.pairings.sides
    size = sum(one.size * count for one, count in zip(kinds[winner], fight.counts[winner], strict=True))
    ratio = max(1 - (1 - sum(ending.losses[winner]) / size) ** 2, 0.04) ** 0.5
    strengths = [one.size * danger**0.5 for one, danger in zip(kinds[side], fight.pairings.danger[side], strict=True)]
    strength = sum(each * count for each, count in zip(strengths, fight.counts[side], strict=True))
    change = 1 - ratio if side == winner else 1 / ratio - 1
    return max(1, round(change * strength / strengths[kind])) if strengths[kind] else 1


def _options(fight: Fight, weaker: int, fixed: Container[Kind]) -> Iterator[tuple[int, int, int]]:
    """The changes to try, as side, kind, and the most to add or remove.

    A side's main kinds come first. Then come its most dangerous kind, however few it has, and its slightest, in case
    one of any other is too much.
    """
    for side in (weaker, 1 - weaker):
        kinds, counts, danger = fight.pairings.sides[side], fight.counts[side], fight.pairings.danger[side]
        if side == weaker and not fight.can_win(side):
            continue  # no number of them could win
        by_danger = [kind for kind in fight.pairings.by_danger[side] if kinds[kind] not in fixed]
        main = sorted(by_danger, key=lambda kind: -danger[kind] * counts[kind] * kinds[kind].size)[:_MAIN_KINDS]
        slight = sorted((kind for kind in by_danger if danger[kind]), key=lambda kind: danger[kind] * kinds[kind].size)
        for kind in dict.fromkeys([*main, *by_danger[:1], *slight[:1]]):
            if side != weaker:
                yield side, kind, min(counts[kind], sum(counts) - 1)
            elif danger[kind]:
                yield side, kind, min(MOST_A_SIDE - sum(counts), 10 * sum(map(sum, fight.counts)))

"""Fighting many times over, all at once, with every shot drawn from its exact odds."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from firelane.analysis.balance.fight import Ending, Fight
from firelane.analysis.balance.numbered import Numbered
from firelane.analysis.balance.ranks import Ranks
from firelane.analysis.balance.sampling import Chance, Ints
from firelane.core.progress import report
from firelane.core.ways import Ways
from firelane.queries.sampling import interval, margin_of_mean

MOST_ROUNDS = 1_000
_CUT_SHORT_AT = 150_000_000
_UNITS_AT_ONCE = 1_000_000


class Care(NamedTuple):
    """Start with `fights`, and go on until every chance is within `margin`, or `work` is spent."""

    fights: int
    margin: float
    work: int


def margin_of(chances: Sequence[float], fights: int) -> float:
    """The farthest that an end of any of their 95% intervals lies from its chance."""
    return max(abs(end - chance) for chance in chances for end in interval(round(chance * fights), fights))


class _Tally:
    def __init__(self, fight: Fight) -> None:
        self.fights = self.work = self.unfinished = 0
        self.standing = np.zeros(4, dtype=int)  # neither side, side 0 alone, side 1 alone, both
        self.rounds: Counter[float] = Counter()
        self.losses = [np.zeros(len(counts)) for counts in fight.counts]

    def add(self, sides: Sequence[Ranks], rounds: Ints, unfinished: int) -> None:
        self.fights += len(rounds)
        self.work += sides[0].work + sides[1].work + 1
        self.unfinished += unfinished
        self.standing += np.bincount(sides[0].is_up + 2 * sides[1].is_up, minlength=4)
        self.rounds.update(rounds.tolist())
        for losses, side in zip(self.losses, sides, strict=True):
            losses += side.losses()

    def ending(self) -> Ending:
        neither, ours, theirs, both = (self.standing / self.fights).tolist()
        return Ending(
            wins=(ours, theirs),
            both_destroyed=neither,
            stalemate=both,
            mean_rounds=sum(rounds * seen for rounds, seen in self.rounds.items()) / self.fights,
            losses=[(losses / self.fights).tolist() for losses in self.losses],
            fights=self.fights,
            rounds_margin=margin_of_mean(Ways(dict(self.rounds), self.fights)),
            unfinished=self.unfinished / self.fights,
            rough=True,
        )


def simulate(fight: Fight, numbered: Sequence[Numbered], seed: int, care: Care) -> Ending:
    tally, chance = _Tally(fight), Chance(seed)
    at_once = _UNITS_AT_ONCE // sum(map(sum, fight.counts))
    fights = min(care.fights, at_once)
    while True:
        before = tally.work
        sides = [Ranks(fight, side, numbered, fights, chance) for side in (0, 1)]
        tally.add(sides, *_fight_out(fight, sides))
        ending = tally.ending()
        margin = margin_of(ending.chances, tally.fights)
        wanted = int(tally.fights * ((margin / care.margin) ** 2 * 1.01 - 1)) + 100
        affordable = (care.work - tally.work) * fights // (tally.work - before)
        if margin <= care.margin or affordable < min(care.fights, at_once) // 2:
            return ending
        report(tally.fights, tally.fights + wanted)
        fights = min(wanted, affordable, at_once)


def _fight_out(fight: Fight, sides: Sequence[Ranks]) -> tuple[Ints, int]:
    """The rounds that each fight took, and how many fights were cut short."""
    going = sides[0].is_up
    rounds = np.zeros(len(going), int)
    for _ in range(MOST_ROUNDS):
        engaged = _one_round(fight, sides, going)
        rounds += engaged
        going = engaged & sides[0].is_up & sides[1].is_up
        if not going.any() or sides[0].work + sides[1].work > _CUT_SHORT_AT:
            break
    return rounds, int(going.sum())


def _one_round(fight: Fight, sides: Sequence[Ranks], going: Ints) -> Ints:
    """The fights in which anyone had a target."""
    leader, other = sides[::-1] if fight.first else sides
    if fight.first is None:
        ours, theirs = leader.take_turn(going), other.take_turn(going)
        return leader.fire_at(other, ours) | other.fire_at(leader, theirs)
    return leader.fire_at(other, leader.take_turn(going)) | other.fire_at(leader, other.take_turn(going))

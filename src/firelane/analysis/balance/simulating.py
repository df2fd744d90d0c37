"""Simulating many fights at once, with every shot drawn from its exact odds."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from firelane.analysis.balance import unit_sets
from firelane.analysis.balance.fight import Ending, Fight
from firelane.analysis.balance.sampling import Ints, RandomStream
from firelane.analysis.balance.state_arrays import StateArrays
from firelane.dice.ways import Ways
from firelane.queries.sampling import margin_of_mean
from firelane.text.progress import report, stop_if_unwanted

# Work is counted in shots. Each numpy pass over the fights costs as much as this many, however few fights are left.
_WORK_OF_A_PASS = 1_200


class Turn(NamedTuple):
    """`going` marks the unfinished fights. The rest have an entry for each unit that acts: fight, state and shots."""

    going: Ints
    fights: Ints
    states: Ints
    shots: Ints


class SimulatedSide:
    """One side's units in many fights at once. `_states` has a row for each fight and a column for each unit.

    `_cells` holds the flat indexes in `_states` of the units that still take turns.
    """

    def __init__(
        self, fight: Fight, side: int, arrays: Sequence[StateArrays], fights: int, random: RandomStream
    ) -> None:
        self._own, self._random, self._kinds = arrays[side], random, np.array(fight.units(side))
        self._wasted, self._shared = fight.wasted_shots, fight.shares_fire
        self._states = np.tile(np.array(self._own.starts, np.int32).take(self._kinds), (fights, 1))
        self._by_number = self._kinds.argsort(kind="stable").argsort()  # where each unit is once states are sorted
        self._cells = np.arange(self._states.size)
        self._standing = unit_sets.packed(np.ones(self._states.shape, bool))
        # By tier and the enemy's way of firing: the units here that it would fire at.
        self._chosen = [unit_sets.packed(tier[:, self._kinds]) for tier in arrays[1 - side].choices]
        self._anyone = np.bitwise_or.reduce(self._chosen)
        self.work = 0

    @property
    def is_up(self) -> Ints:
        return unit_sets.filled(self._standing).astype(bool)

    def take_turn(self, going: Ints) -> Turn:
        fights, states = self._cells // len(self._kinds), self._states.take(self._cells).astype(np.intp)
        (acting,) = (going.take(fights) & ~self._own.out.take(states)).nonzero()
        self._cells, fights, states = self._cells.take(acting), fights.take(acting), states.take(acting)
        shots = self._own.shots.take(states)
        self.work += len(states) // 4
        if self._own.takes_turns:
            turns = self._own.turns.take(states, self._random)
            self._states.reshape(-1)[self._cells] = turns >> 1
            shots *= turns & 1
            self.work += len(states) // 4
        return Turn(going, fights, states, shots)

    def fire_at(self, enemy: "SimulatedSide", turn: Turn) -> Ints:
        """Fire one volley. Returns the fights in which any unit had a target, even if it could not fire."""
        fights, firing = turn.fights, self._own.firing.take(turn.states)
        engaged = enemy._fights_with_a_target(fights, firing)
        firers = _repeated(turn.shots)
        if not self._shared:
            firers = firers.take(enemy._own.under_fire.shots_that_may_harm(firing.take(firers), self._random))
        enemy._take_a_volley(fights.take(firers), firing.take(firers))
        if self._wasted:
            enemy._sort_like_units(np.flatnonzero(turn.going))
        return engaged

    def losses(self) -> Ints:
        """Each kind's total loss in all the fights."""
        lost = self._own.lost.take(self._states).sum(axis=0)
        return np.bincount(self._kinds, lost, minlength=len(self._own.starts))

    def _fights_with_a_target(self, fights: Ints, firing: Ints) -> Ints:
        """The fights in which any of these enemy firers has a target. Each fight's first firer usually decides it."""
        exposed = np.zeros(len(self._states), bool)

        def look(firers: Ints) -> None:
            where = fights.take(firers)
            targets = self._anyone.take(firing.take(firers), 0) & self._standing.take(where, 0)
            exposed[where[unit_sets.filled(targets) != 0]] = True

        look(np.flatnonzero(fights[1:] != fights[:-1]) + 1)
        look(np.flatnonzero(~exposed.take(fights)))
        return exposed

    def _take_a_volley(self, fights: Ints, firing: Ints) -> None:
        """Resolve the first shot of every fight, then the second shot of every fight, and so on."""
        shots = np.bincount(fights, minlength=len(self._states))
        longest_first = np.argsort(-shots.astype(np.int16), kind="stable")  # numpy has a radix sort for 16 bits
        starts = (shots.cumsum() - shots).take(longest_first)
        pool = self._standing.copy() if self._wasted else self._standing
        fresh = pool.copy()
        for shot, left in enumerate((len(shots) - np.bincount(shots).cumsum()[:-1]).tolist()):
            self.work += (left + _WORK_OF_A_PASS) * (pool.shape[1] + 7) // 8
            self._take_a_shot(longest_first[:left], firing[shot:].take(starts[:left]), pool, fresh)

    def _take_a_shot(self, fights: Ints, firing: Ints, pool: Ints, fresh: Ints) -> None:
        """Resolve one shot in each fight. `pool` holds the possible targets, and `fresh` those not yet fired at."""
        standing = pool.take(fights, 0)
        targets = self._chosen[0].take(firing, 0) & standing
        (none,) = (unit_sets.filled(targets) == 0).nonzero()
        for tier in self._chosen[1:]:
            if len(none):
                targets[none] = others = tier.take(firing.take(none), 0) & standing.take(none, 0)
                none = none[unit_sets.filled(others) == 0]
        if len(none):
            (found,) = (unit_sets.filled(targets) != 0).nonzero()
            fights, firing, targets = fights.take(found), firing.take(found), targets.take(found, 0)
        if self._shared:
            anew, targets = targets, targets & fresh.take(fights, 0)
            (again,) = (unit_sets.filled(targets) == 0).nonzero()
            if len(again):
                targets[again] = anew = anew.take(again, 0)
                fresh[fights.take(again)] |= anew
        units = unit_sets.first(targets)
        if self._shared:
            unit_sets.remove(fresh, fights, units)
        cells = fights * len(self._kinds) + units
        states = self._own.under_fire.after(firing, self._states.take(cells).astype(np.intp), self._random)
        self._states.reshape(-1)[cells] = states
        (out,) = self._own.out.take(states).nonzero()
        unit_sets.remove(self._standing, fights.take(out), units.take(out))

    def _sort_like_units(self, fights: Ints) -> None:
        """Sort the units of each kind by state, as the solver does, so that both spread shots alike."""
        states = np.sort(self._states.take(fights, 0)).take(self._by_number, 1)
        standing = ~self._own.out.take(states)
        self._states[fights], self._standing[fights] = states, unit_sets.packed(standing)
        self._cells = np.add.outer(fights * len(self._kinds), np.arange(len(self._kinds)))[standing]


def _repeated(shots: Ints) -> Ints:
    """Each firer's index, once for each of its shots."""
    return np.arange(len(shots)).repeat(shots) if shots.max(initial=0) > 1 else np.flatnonzero(shots == 1)


MOST_ROUNDS = 1_000
_CUT_SHORT_AT = 150_000_000
_UNITS_AT_ONCE = 1_000_000


class Precision(NamedTuple):
    """Simulate `fights` at first, then more until every chance is within `margin` or `work` is used up."""

    fights: int
    margin: float
    work: int


class _Tally:
    def __init__(self, fight: Fight) -> None:
        self.fights = self.work = self.unfinished = 0
        self.standing = np.zeros(4, dtype=int)  # neither side, side 0 alone, side 1 alone, both
        self.rounds: Counter[float] = Counter()
        self.losses = [np.zeros(len(counts)) for counts in fight.counts]

    def add(self, sides: Sequence[SimulatedSide], rounds: Ints, unfinished: int) -> None:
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
            drops_tiny_chances=True,
        )


def simulate(fight: Fight, arrays: Sequence[StateArrays], seed: int, precision: Precision) -> Ending:
    tally, random = _Tally(fight), RandomStream(seed)
    at_once = _UNITS_AT_ONCE // sum(map(sum, fight.counts))
    fights = min(precision.fights, at_once)
    while True:
        before = tally.work
        sides = [SimulatedSide(fight, side, arrays, fights, random) for side in (0, 1)]
        tally.add(sides, *_fight_out(fight, sides))
        ending = tally.ending()
        margin = ending.margin
        wanted = int(tally.fights * ((margin / precision.margin) ** 2 * 1.01 - 1)) + 100
        affordable = (precision.work - tally.work) * fights // (tally.work - before)
        if margin <= precision.margin or affordable < min(precision.fights, at_once) // 2:
            return ending
        report(tally.fights, tally.fights + wanted)
        fights = min(wanted, affordable, at_once)


def _fight_out(fight: Fight, sides: Sequence[SimulatedSide]) -> tuple[Ints, int]:
    """The rounds that each fight took, and how many fights were cut short."""
    going = sides[0].is_up
    rounds = np.zeros(len(going), int)
    for _ in range(MOST_ROUNDS):
        stop_if_unwanted()
        engaged = _one_round(fight, sides, going)
        rounds += engaged
        going = engaged & sides[0].is_up & sides[1].is_up
        if not going.any() or sides[0].work + sides[1].work > _CUT_SHORT_AT:
            break
    return rounds, int(going.sum())


def _one_round(fight: Fight, sides: Sequence[SimulatedSide], going: Ints) -> Ints:
    """Play one round. Returns the fights in which anyone had a target."""
    leader, other = sides[::-1] if fight.first else sides
    if fight.first is None:
        ours, theirs = leader.take_turn(going), other.take_turn(going)
        return leader.fire_at(other, ours) | other.fire_at(leader, theirs)
    return leader.fire_at(other, leader.take_turn(going)) | other.fire_at(leader, other.take_turn(going))

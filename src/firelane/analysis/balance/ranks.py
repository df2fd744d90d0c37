"""One side's units in many fights at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from firelane.analysis.balance import unit_sets
from firelane.analysis.balance.fight import Fight
from firelane.analysis.balance.numbered import Numbered
from firelane.analysis.balance.sampling import Chance, Ints

# Work is counted in shots. Each pass over the fights costs this many more, however few are left.
_A_PASS = 1_200


class Turn(NamedTuple):
    """Which fights are `going`. Then, for each unit standing in them: its fight, its state before, and its shots."""

    going: Ints
    fights: Ints
    states: Ints
    shots: Ints


class Ranks:
    """Each array has a row for each fight. `_cells` are the places in `_states` of the units that still take turns."""

    def __init__(self, fight: Fight, side: int, numbered: Sequence[Numbered], fights: int, chance: Chance) -> None:
        self._own, self._chance, self._kinds = numbered[side], chance, np.array(fight.units(side))
        self._wasted, self._shared = fight.wasted_shots, fight.shares_fire
        self._states = np.tile(np.array(self._own.starts, np.int32).take(self._kinds), (fights, 1))
        self._by_number = self._kinds.argsort(kind="stable").argsort()  # where each unit is once states are sorted
        self._cells = np.arange(self._states.size)
        self._standing = unit_sets.packed(np.ones(self._states.shape, bool))
        # By tier and the enemy's way of firing: the units here that it would fire at.
        self._chosen = [unit_sets.packed(tier[:, self._kinds]) for tier in numbered[1 - side].choices]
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
            turns = self._own.turns.take(states, self._chance)
            self._states.reshape(-1)[self._cells] = turns >> 1
            shots *= turns & 1
            self.work += len(states) // 4
        return Turn(going, fights, states, shots)

    def fire_at(self, enemy: "Ranks", turn: Turn) -> Ints:
        """A whole volley. It gives the fights in which any unit had a target, whether or not it could fire."""
        fights, firing = turn.fights, self._own.firing.take(turn.states)
        engaged = enemy._exposed(fights, firing)
        fights, firing = fights.repeat(turn.shots), firing.repeat(turn.shots)
        if not self._shared:
            telling = enemy._own.under_fire.may_tell(firing, self._chance)
            fights, firing = fights.take(telling), firing.take(telling)
        enemy._take_a_volley(fights, firing)
        if self._wasted:
            enemy._close_up(np.flatnonzero(turn.going))
        return engaged

    def losses(self) -> Ints:
        """Each kind's total loss in all the fights."""
        lost = self._own.lost.take(self._states).sum(axis=0)
        return np.bincount(self._kinds, lost, minlength=len(self._own.starts))

    def _exposed(self, fights: Ints, firing: Ints) -> Ints:
        """The fights in which any of these firers has a target here. A fight's first firer nearly always tells."""
        exposed = np.zeros(len(self._states), bool)

        def look(firers: Ints) -> None:
            where = fights.take(firers)
            targets = self._anyone.take(firing.take(firers), 0) & self._standing.take(where, 0)
            exposed[where[unit_sets.filled(targets) != 0]] = True

        look(np.flatnonzero(fights[1:] != fights[:-1]) + 1)
        look(np.flatnonzero(~exposed.take(fights)))
        return exposed

    def _take_a_volley(self, fights: Ints, firing: Ints) -> None:
        """Every fight's first shot, then every fight's second, and so on."""
        shots = np.bincount(fights, minlength=len(self._states))
        longest_first = np.argsort(-shots, kind="stable")
        starts = (shots.cumsum() - shots).take(longest_first)
        pool = self._standing.copy() if self._wasted else self._standing
        fresh = pool.copy()
        for shot, left in enumerate((len(shots) - np.bincount(shots).cumsum()[:-1]).tolist()):
            self.work += (left + _A_PASS) * (pool.shape[1] + 7) // 8
            self._take_a_shot(longest_first[:left], firing[shot:].take(starts[:left]), pool, fresh)

    def _take_a_shot(self, fights: Ints, firing: Ints, pool: Ints, fresh: Ints) -> None:
        """One shot in each of these fights. Fire that is shared goes to the `fresh` units of the `pool` first."""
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
        states = self._own.under_fire.after(firing, self._states.take(cells).astype(np.intp), self._chance)
        self._states.reshape(-1)[cells] = states
        (out,) = self._own.out.take(states).nonzero()
        unit_sets.remove(self._standing, fights.take(out), units.take(out))

    def _close_up(self, fights: Ints) -> None:
        """Put like units in order of their states, as the solver has them."""
        states = np.sort(self._states.take(fights, 0)).take(self._by_number, 1)
        standing = ~self._own.out.take(states)
        self._states[fights], self._standing[fights] = states, unit_sets.packed(standing)
        self._cells = np.add.outer(fights * len(self._kinds), np.arange(len(self._kinds)))[standing]

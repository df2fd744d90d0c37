"""One side's units in many fights at once. A set of units is a bit for each, in words of 64."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

import numpy as np

from firelane.analysis.balance.fight import Fight
from firelane.analysis.balance.numbered import Numbered
from firelane.analysis.balance.sampling import Chance, Ints

_ONE = np.uint64(1)
# Work is counted in shots. Each pass over the fights costs this many more, however few are left.
_A_PASS = 1_200


class Ranks:
    """`states` has a row for each unit and `standing` one for each word. Both have a column for each fight."""

    def __init__(self, fight: Fight, side: int, numbered: Sequence[Numbered], fights: int, chance: Chance) -> None:
        self._own, self._chance, self._kinds = numbered[side], chance, fight.units(side)
        self._wasted, self._shared = fight.wasted_shots, fight.wasted_shots or fight.pairings.spreads_fire
        kinds = fight.pairings.sides[side]
        self._most_shots = [max(kinds[kind].shots) for kind in self._kinds]
        self.states = np.repeat(np.array([[self._own.starts[kind]] for kind in self._kinds], np.int32), fights, 1)
        self.standing = np.repeat(self._words(frozenset(self._kinds))[:, None], fights, axis=1)
        self.work = 0
        # By tier, word and the enemy's way of firing: the units here that it would fire at.
        choices, none = numbered[1 - side].choices, frozenset[int]()
        words = {tier: self._words(tier) for tier in {none, *(tier for tiers in choices for tier in tiers)}}
        self._chosen = [
            np.array([words[tiers[tier] if tier < len(tiers) else none] for tiers in choices]).T.copy()
            for tier in range(max(1, *map(len, choices)))
        ]

    @property
    def is_up(self) -> Ints:
        return np.asarray(self.standing.any(axis=0))

    def take_turn(self) -> tuple[Ints, Ints]:
        """Each unit's state as the turn began, and its way of firing now."""
        before = self.states.copy()
        firing = self._own.firing.take(before)
        self.work += before.size // 8
        if self._own.takes_turns:
            turns = self._own.turns.take(before.reshape(-1), self._chance).reshape(before.shape)
            self.states[:] = turns >> 1
            firing *= turns & 1
            self.work += before.size // 4
        return before, firing

    def fire_at(self, enemy: "Ranks", states: Ints, firing: Ints) -> Ints:
        """A whole volley. It gives the fights in which any unit had a target, or will when it can fire."""
        pool = enemy.standing.copy() if self._wasted else enemy.standing
        fired_at, engaged = np.zeros_like(pool), np.zeros(pool.shape[1], dtype=bool)
        for unit, most in enumerate(self._most_shots):
            (fights,) = firing[unit].nonzero()
            for shot in range(most):
                if shot:
                    fights = fights[self._own.shots.take(states[unit].take(fights)) > shot]
                if len(fights):
                    self.work += (len(fights) + _A_PASS) * (len(pool) + 2) // 3
                    fights = enemy._take_a_shot(fights, firing[unit].take(fights), pool, fired_at)
                    engaged[fights] = True
        if self._wasted:
            enemy._close_up()
        if self._own.takes_turns and len(quiet := np.flatnonzero(~engaged)):
            ways = self._own.firing.take(states[:, quiet])
            for word, standing in enumerate(enemy.standing):
                wanted = reduce(or_, (tier[word].take(ways) for tier in enemy._chosen))
                engaged[quiet] |= (wanted & standing[quiet]).any(axis=0)
        return engaged

    def losses(self, fights: Ints) -> Ints:
        """Each kind's total loss in these fights."""
        lost = self._own.lost.take(self.states[:, fights]).sum(axis=1)
        return np.bincount(self._kinds, lost, minlength=len(self._own.starts) - 1)

    def keep(self, fights: Ints) -> None:
        self.states, self.standing = self.states.take(fights, axis=1), self.standing.take(fights, axis=1)

    def _take_a_shot(self, fights: Ints, firing: Ints, pool: Ints, fired_at: Ints) -> Ints:
        """One enemy shot in each of these fights. It gives those in which there was a target."""
        targets = self._targets(fights, firing, pool)
        if not (found := reduce(or_, targets) != 0).all():
            fights, firing, targets = fights[found], firing[found], [word[found] for word in targets]
        if self._shared:
            fresh = [word & ~used.take(fights) for word, used in zip(targets, fired_at, strict=True)]
            (again,) = (reduce(or_, fresh) == 0).nonzero()
            for word, unused, used in zip(targets, fresh, fired_at, strict=True) if len(again) else ():
                unused[again] = word[again]
                used[fights[again]] &= ~word[again]
            targets = fresh
        width = self.states.shape[1]
        first, words = _first_word(targets)
        bits = first & (~first + _ONE)
        in_words = fights + words * width
        if self._shared:
            fired_at.reshape(-1)[in_words] |= bits
        cells = (np.bitwise_count(bits - _ONE).astype(np.intp) + 64 * words) * width + fights
        states = self._own.after_fire(firing, self.states.take(cells).astype(np.intp), self._chance)
        self.states.reshape(-1)[cells] = states
        (out,) = self._own.out.take(states).nonzero()
        self.standing.reshape(-1)[in_words.take(out)] &= ~bits.take(out)
        return fights

    def _targets(self, fights: Ints, firing: Ints, pool: Ints) -> list[Ints]:
        """The units still standing, among each firer's best choices that have any."""
        standing = [word.take(fights) for word in pool]
        targets = [chosen.take(firing) & up for chosen, up in zip(self._chosen[0], standing, strict=True)]
        for tier in self._chosen[1:]:
            (none,) = (reduce(or_, targets) == 0).nonzero()
            for word, chosen, up in zip(targets, tier, standing, strict=True) if len(none) else ():
                word[none] = chosen.take(firing.take(none)) & up.take(none)
        return targets

    def _close_up(self) -> None:
        """Put like units in order of their states, as the solver has them."""
        for kind in set(self._kinds):
            first, count = self._kinds.index(kind), self._kinds.count(kind)
            if count > 1:
                self.states[first : first + count].sort(axis=0)
        self.standing[:] = 0
        for unit, states in enumerate(self.states):
            self.standing[unit // 64] |= (~self._own.out.take(states)).astype(np.uint64) << np.uint64(unit % 64)

    def _words(self, kinds: frozenset[int]) -> Ints:
        bits = sum(1 << unit for unit, kind in enumerate(self._kinds) if kind in kinds)
        return np.array([(bits >> start) % 2**64 for start in range(0, len(self._kinds), 64)], dtype=np.uint64)


def _first_word(words: Sequence[Ints]) -> tuple[Ints, Ints | int]:
    """In each fight, the first word that is not empty, and its place."""
    first = words[-1]
    places: Ints | int = len(words) - 1
    for place in range(len(words) - 2, -1, -1):
        filled = words[place] != 0
        first, places = np.where(filled, words[place], first), np.where(filled, place, places)
    return first, places

"""A side's plan: which objectives to fight for, and which units go to each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import repeat
from math import dist, inf

from firelane.kit.map.battlefield import Objective
from firelane.play.players.profile import Profile

# On a map with more objectives than this, it plans for the nearest.
_MOST_GOALS = 6
# An objective's difficulty is in turns of moving. The whole enemy force there adds so many, and so does its holding it.
_RESISTANCE, _POSSESSION = 2.0, 2.0
# An objective's share of the units, apart from what the enemies near it add.
_QUIET = 0.15
# The share that goes to one that the side holds, but could win without.
_SPARE = 0.6


class Planner:
    """`own` and `seen` are the units that can fight, and `unseen` is how many more the enemy has."""

    def __init__(
        self,
        own: Sequence[Profile],
        seen: Sequence[Profile],
        unseen: int,
        held: Mapping[Objective, str | None],
        moves_left: int,
    ) -> None:
        self._own, self._held, self._moves_left, self._side = own, held, moves_left, own[0].side
        self._objectives = list(held)
        if len(held) > _MOST_GOALS:
            self._objectives.sort(key=lambda one: min(dist(one.at, unit.began_at) for unit in own))
            wanted = [one for one in self._objectives if held[one] != self._side][: _MOST_GOALS - 2]
            self._objectives = list(dict.fromkeys([*wanted, *self._objectives]))[:_MOST_GOALS]
        places = [enemy.at for enemy in seen]
        gaps = zip(*(map(dist, repeat(one.at), places) for one in self._objectives), strict=True)
        nearest = [each.index(min(each)) for each in gaps]
        self._near = {one: nearest.count(place) for place, one in enumerate(self._objectives)}
        enemies, spread = max(1, len(seen) + unseen), unseen / len(self._objectives)
        self._threat = {one: (self._near[one] + spread) / enemies for one in self._objectives}
        # All that the plan depends on.
        self.facts = [unit.start for unit in own], self._near, unseen, held, moves_left

    @cached_property
    def _moves(self) -> dict[Objective, list[float]]:
        return {one: [unit.moves_at_the_start[one] for unit in self._own] for one in self._objectives}

    def goals(self) -> dict[str, Objective]:
        needed, goals = self._needed_to_win(), dict[int, Objective]()
        spare = [one for one in self._objectives if one not in needed and self._is_worth_one_unit(one)]
        for count, objective in enumerate([*needed, *spare]):
            free = [(moves, unit) for unit, moves in enumerate(self._moves[objective]) if unit not in goals]
            moves, unit = min(free, default=(inf, 0))
            if moves <= self._moves_left and (objective in needed or len(self._own) > 1.5 * count):
                goals[unit] = objective
        self._share_out(goals, needed, [one for one in spare if self._held[one] == self._side])
        return {self._own[unit].name: objective for unit, objective in goals.items()}

    def _needed_to_win(self) -> list[Objective]:
        """The easiest objectives that together have more than half of the points."""

        def difficulty(one: Objective) -> float:
            moves, holder = self._moves[one], self._held[one]
            possession = (holder is not None) * (-1 if holder == self._side else 1)
            march = sum(min(each, self._moves_left) for each in moves) / len(moves)
            return (march + _RESISTANCE * self._threat[one] + _POSSESSION * (1 + possession / 2)) / one.points

        possible = [
            one
            for one in self._objectives
            if self._held[one] == self._side or min(self._moves[one]) <= self._moves_left
        ]
        short_by, needed = sum(one.points for one in self._held) / 2, []
        for objective in sorted(possible or self._objectives, key=difficulty):
            if short_by >= 0:
                needed.append(objective)
                short_by -= objective.points
        return needed

    def _is_worth_one_unit(self, objective: Objective) -> bool:
        """The side guards what it holds, and picks up what is there for the taking."""
        holder = self._held[objective]
        return holder in (self._side, None) or (not self._near[objective] and min(self._moves[objective]) <= 1)

    def _share_out(self, goals: dict[int, Objective], needed: list[Objective], spare: list[Objective]) -> None:
        """Each unit goes where it is best placed to, compared with the others, until that objective has its share."""
        shares = {
            one: one.points * (_QUIET + self._threat[one]) * (_SPARE if one in spare else 1) for one in needed + spare
        }
        if any(self._held[one] != self._side for one in needed):
            # The side is not winning yet, so it leaves few behind.
            shares = {one: share * (_SPARE if self._held[one] == self._side else 1) for one, share in shares.items()}
        sent, each = Counter(goals.values()), len(self._own) / sum(shares.values())
        room = {one: share * each - sent[one] for one, share in shares.items()}
        options = []
        for unit, ways in enumerate(zip(*(self._moves[one] for one in shares), strict=True)):
            if unit not in goals:
                moves = [way if way < 99 else 99 for way in ways]
                usual = sum(moves) / len(moves)
                options += [(far - usual, unit, far, one) for far, one in zip(moves, shares, strict=True) if far < 99]
        options.sort()
        for least_room in (0.5, 0, -inf):
            options = [option for option in options if option[1] not in goals]
            for _, unit, far, objective in options:
                in_time = far <= self._moves_left or least_room == -inf
                if unit not in goals and room[objective] > least_room and in_time:
                    goals[unit] = objective
                    room[objective] -= 1

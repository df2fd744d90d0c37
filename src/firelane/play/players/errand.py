"""What a unit's objective asks of it this turn: to be on it, to stay near it, or to close on it in time."""

from collections.abc import Sequence
from math import dist, sqrt
from statistics import median

from firelane.kit.map.battlefield import Objective
from firelane.kit.map.phases import MOVE
from firelane.kit.map.shapes import Point
from firelane.play.players.memory import Remembered
from firelane.play.players.outlook import Outlook
from firelane.play.players.profile import Profile

# All of these are in average units destroyed. First, what being the only unit on an objective is worth.
_TAKING, _HOLDING, _GUARDING = 0.7, 1.2, 0.3
# Each friend that is there already leaves this share of that, when the enemy is near and when it is not.
_ANOTHER, _ANOTHER_IN_PEACE = 0.5, 0.15
# What each turn's move nearer is worth: in a race for an objective, in an advance, and on the way back to guard it.
_RACING, _ADVANCING, _RETURNING = 0.12, 0.06, 0.2
# And besides, for each turn that it is behind time.
_LATE = 0.6
# The turns that it takes to clear an objective of the enemy.
_CLEARING = 2.0
# Moves end on waypoints and go round friends, so a march takes this much longer than its path.
_DELAYS = 1.1
# So many of the nearest units do the taking or the guarding. The others support them.
_LEADERS = 2


def enemy_moves_next(outlook: Outlook) -> bool:
    """Whether the enemy has yet to move in this turn."""
    return any(phase.kind == MOVE and phase.side != outlook.side for phase in outlook.game.state_of_play.phases)


class Errand:
    def __init__(self, unit: Profile, goal: Objective, outlook: Outlook, remembered: Sequence[Remembered]) -> None:
        self.unit, self.goal, self._turns_left = unit, goal, outlook.turns_left
        self._objectives = outlook.held
        holder, goals = outlook.held[goal], outlook.goals
        self.is_held, self.is_free = holder == unit.side, holder is None
        team = [friend.moves_at_the_start[goal] for friend in outlook.friends if goals.get(friend.name) == goal]
        moves = unit.moves_at_the_start[goal]
        leads = sum(other < moves for other in team) < _LEADERS
        self.guards = sum(friend is not unit and outlook.objective_under(friend) == goal for friend in outlook.friends)
        armed = [enemy for enemy in outlook.enemies if enemy.can_fight]
        gaps = [(dist(enemy.at, goal.at) - goal.radius, enemy.move) for enemy in armed]
        self.is_occupied = any(gap <= 0 for gap, _ in gaps)
        gaps += [(dist(one.at, goal.at) - goal.radius, one.enemy.move) for one in remembered]
        # An enemy that has made its move cannot take it this turn, and there will be time to answer its next move.
        pace = 1 if enemy_moves_next(outlook) else 0
        last_chance = not self._turns_left and bool(outlook.unseen)
        self.is_threatened = last_chance or any(gap <= pace * move for gap, move in gaps)
        self._on_it = self._worth_of_being_on_it()
        self._lateness = _LATE * (1 if leads else 0.5) * (moves <= self._turns_left + 1)
        # It is drawn no nearer than `_near_enough` moves, and is late if it is more than `_in_time` moves away.
        if self.is_held:
            self._pull, self._near_enough = _RETURNING, 0.8 if self.guards else 0
            self._in_time: float = self._turns_left if self.guards or not self.is_threatened else 0
        else:
            racing = self.is_free and leads and not gaps
            self._pull = _RACING if racing else _ADVANCING
            # The fast wait for the main body, so that they do not arrive one by one.
            self._near_enough = 0 if racing or not (armed or outlook.unseen) else max(0, median(team) - 1.3)
            self._in_time = max(0, self._turns_left - (1 if self.is_free else _CLEARING))

    def _worth_of_being_on_it(self) -> float:
        another = (_ANOTHER if self.is_threatened else _ANOTHER_IN_PEACE) ** self.guards
        if self.is_held:
            return another * (_HOLDING if self.is_threatened else _GUARDING)
        # While there is time, winning the fight for it matters more than being there first.
        turns = 1 + self._turns_left
        return another * _TAKING / (turns if self.is_occupied else sqrt(turns))

    def is_to_come(self, enemy: Profile) -> bool:
        """Whether an enemy that is seen has yet to reach this objective, or any other."""
        return enemy.can_fight and all(dist(enemy.at, one.at) > 2 * one.radius for one in self._objectives)

    def is_late(self, at: Point) -> bool:
        return bool(self._lateness) and self.unit.moves_to(self.goal, at) * _DELAYS > self._in_time

    def is_ahead_of_the_rest(self, at: Point) -> bool:
        return not self.is_held and 0 < self.unit.moves_to(self.goal, at) <= self._near_enough

    def score(self, at: Point) -> float:
        moves = self.unit.moves_to(self.goal, at)
        if not moves:
            return self._on_it
        moves = min(moves, 99)
        score = self._pull * (self._near_enough - moves) if moves > self._near_enough else 0
        if (behind := moves * _DELAYS - self._in_time) > 0:
            score -= self._lateness * (behind + (moves > self._turns_left))
        return score

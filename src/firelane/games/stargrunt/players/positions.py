"""Weighing the places that a unit could be: the harm that it could do and take there, and its objective."""

from bisect import bisect_right
from dataclasses import replace
from itertools import repeat
from math import dist, inf
from typing import NamedTuple

from firelane.games.stargrunt.consequences import BROKEN
from firelane.games.stargrunt.players.appraisal import Appraisal
from firelane.games.stargrunt.players.fighters import Fighter, is_on
from firelane.games.stargrunt.players.odds import STILL, Duel
from firelane.kit.map.battlefield import Objective
from firelane.kit.map.shapes import Point, bearing
from firelane.kit.map.terrain import FRONT, aspect_at

# Scores are in stands of regular infantry.
CAUTION = 0.9
# A good position goes on being good, so its next shot counts for this much.
_LATER = 0.5
_TAKING, _GUARDING = 2.0, 1.2
# A commander follows its units while there is time, so the objective pulls it only this much.
_FOLLOWS = 0.5
# Enemies move, so cover is worth this much for each shift that it gives, even where nobody has a shot yet.
_SHELTER = 0.14
# What being a move nearer to its objective is worth, by the turns that a unit has to spare.
_PULLS = ((0.3, 2.2), (1.3, 1.2), (2.3, 0.7), (inf, 0.4))
# The nearest enemies are weighed: so many squads, and so many vehicles.
_SQUADS, _VEHICLES = 5, 2
# An enemy that is only expected counts for this much of one that is seen.
_EXPECTED = 0.3
# So many of the nearest that have gone out of sight are weighed, each as this much of one that is seen.
_LOST_SIGHT_OF, _REMEMBERED = 2, 0.5


class Weighed(NamedTuple):
    """One place, with the parts of its score. `shot` is the worth of firing at `target` as soon as it gets there."""

    at: Point
    shot: float
    target: Fighter | None
    later: float
    danger: float
    objective: float

    @property
    def score(self) -> float:
        """Without the shot, which takes an action."""
        return self.later - CAUTION * self.danger + self.objective


class _Contact(NamedTuple):
    """The unit against one enemy. `prize` scales a shot at that enemy, and `threat` a shot by it.

    `closes` is how much nearer that enemy can come without spoiling its aim.
    """

    enemy: Fighter
    ours: Duel
    theirs: Duel
    prize: float
    threat: float
    closes: float = 0
    seen: bool = True


class Positions:
    """The places that one unit could go to. It weighs the enemies that could matter within `reach` of where it is."""

    def __init__(self, me: Fighter, appraisal: Appraisal, reach: float) -> None:
        self.me, self.appraisal, self._view = me, appraisal, appraisal.view
        self._cover_at, self._shifts = appraisal.ground.cover_at, appraisal.odds.cover_shifts
        self.paths = appraisal.ground.paths_for(me.unit)
        self._friends = [friend.at for friend in appraisal.friends if friend.can_fight and friend is not me]
        self._contacts = self._seen(reach)
        self.in_contact = bool(self._contacts)
        self._contacts = self._contacts + self._remembered(reach) or self._expected(reach)
        self._room = appraisal.ground.spacing * 0.5
        others = (*appraisal.friends, *appraisal.enemies)
        start, near = me.at, reach + self._room
        self._taken = [one.at for one in others if dist(one.at, start) < near and one is not me]
        self.goal = self._view.goals.get(me.name) if me.move else None
        self._ways = self._view.survey.ways_to(self.paths, self.goal) if self.goal else {}
        self._on_goal, self.pull = self._worth_of(self.goal) if self.goal else (0.0, 0.0)

    def _seen(self, reach: float) -> list[_Contact]:
        """An enemy fires at only one unit, so each friend that is about as near to it takes a share of the danger."""
        me, appraisal, contacts = self.me, self.appraisal, []
        room, duels_of = {False: _SQUADS, True: _VEHICLES}, appraisal.odds.duels_of
        for length, enemy in appraisal.threats_to(me.at):
            if not room[enemy.is_vehicle]:
                continue
            ours, theirs = duels_of(me.firer)[enemy.target], duels_of(enemy.firer)[me.target]
            if (longest := max(ours.reach, theirs.reach)) > 0 and length <= longest + reach:
                room[enemy.is_vehicle] -= 1
                as_near = bisect_right(sorted(map(dist, repeat(enemy.at), self._friends)), length + me.move / 2)
                threat = enemy.ready / (1 + 0.4 * min(as_near, 2 if me.is_vehicle else 6))
                closes = 0 if enemy.in_position or enemy.is_vehicle else enemy.move / 2
                contacts.append(_Contact(enemy, ours, theirs, appraisal.weight_of(enemy), threat, closes))
        return contacts

    def _remembered(self, reach: float) -> list[_Contact]:
        """They count only while there are too few enemies in sight to take all its attention."""
        me, appraisal, contacts = self.me, self.appraisal, []
        if len(self._contacts) >= _SQUADS:
            return []
        for at, enemy in sorted(appraisal.remembered, key=lambda one: dist(me.at, one[0]))[:_LOST_SIGHT_OF]:
            ours, theirs = appraisal.duel(me, enemy), appraisal.duel(enemy, me)
            if dist(me.at, at) <= max(ours.reach, theirs.reach) + reach:
                ghost = replace(enemy, at=at, contests=False, cover=enemy.cover_elsewhere)
                contacts.append(_Contact(ghost, ours, theirs, _REMEMBERED, _REMEMBERED * enemy.ready, seen=False))
        return contacts

    def _expected(self, reach: float) -> list[_Contact]:
        """With no enemy near, it prepares for one like itself at each place where they are likely to be."""
        me, places = self.me, self._view.likely_places()
        duel, weight = self.appraisal.duel(me, me), _EXPECTED / max(1, len(places)) ** 0.5
        near = (at for at in places if dist(me.at, at) <= duel.reach + reach)
        twins = (replace(me, at=at, cover=me.cover_elsewhere) for at in near)
        return [_Contact(twin, duel, duel, _EXPECTED, weight, seen=False) for twin in twins]

    def moves_to(self, goal: Objective, start: Point) -> float:
        return min(50, self._view.survey.way_to(self.paths, goal, start) / self.me.move)

    def _worth_of(self, goal: Objective) -> tuple[float, float]:
        """What it is worth to be on the objective, and to be a move nearer to it."""
        view, me, holder = self._view, self.me, self.appraisal.game.state_of_play.held[goal.name]
        if me.unit.confidence == BROKEN:
            return _GUARDING * is_on(me.at, goal), 0
        guards, moves = sum([is_on(friend, goal) for friend in self._friends]), self.moves_to(goal, me.at)
        enemies = self.appraisal.threats
        last_turn = 3 if view.turns_left <= 1 else 1
        if holder == view.side:
            threatened = any(dist(enemy.at, goal.at) <= goal.radius + me.move for enemy in enemies)
            need = 1 / (1 + guards) ** (1.5 if threatened else 3)
            return _GUARDING * last_turn * need, (1.5 if threatened else 0.8) * need
        defenders = sum(is_on(enemy.at, goal) for enemy in enemies)
        spare = view.turns_left + 1 - moves
        if spare < -0.5:
            return _TAKING, _PULLS[-1][1] / 2
        if holder is None:  # whoever is there first need only stay
            spare = min(spare, 1 + guards)
        else:
            spare -= 1 + min(defenders, 2)  # it takes time to clear
        pull = next(pull for turns, pull in _PULLS if spare <= turns)
        if me.subordinates > 1 and self._is_a_lone_stand_behind_others(goal):
            pull = min(pull * _FOLLOWS, _PULLS[-1][1])
        elif me.subordinates > 1 and spare > 0:
            pull *= _FOLLOWS
        if guards and not defenders:
            return _GUARDING / (1 + guards), min(pull, _PULLS[-1][1]) / guards
        if defenders and guards and (guards > 1 or me.is_vehicle or not view.turns_left):
            pull = min(pull, _PULLS[-1][1])  # friends are there already, so it does more by finding a shot
        if defenders:  # to stand beside them stops them taking it, but gains nothing if it is theirs already
            return _GUARDING / (1 + guards) * (holder is None), pull
        return _TAKING * last_turn, pull

    def _is_a_lone_stand_behind_others(self, goal: Objective) -> bool:
        """A lone command stand adds little to an attack that others lead, and they all test if it is lost."""
        way = dist(self.me.at, goal.at) + self.me.move / 2
        return len(self.me.unit.stands) == 1 and sum(dist(friend, goal.at) < way for friend in self._friends) > 1

    def in_the_way(self) -> Fighter | None:
        """The nearest enemy that is seen on an objective."""
        return next((one.enemy for one in self._contacts if one.enemy.contests), None)

    def objective_at(self, at: Point) -> float:
        """The part of a place's score that needs no lines of sight."""
        if not self.goal:
            return 0
        way = self._ways[at]
        return -self.pull * min(50, way / self.me.move) if way else self._on_goal

    def has_room(self, at: Point) -> bool:
        """Whether its stands would be clear of the units that its side can see."""
        return not self._taken or min(map(dist, repeat(at), self._taken)) >= self._room

    def weigh(self, at: Point, how: str = STILL, *, in_position: bool = False) -> Weighed:
        me, lines, stays = self.me, self.appraisal.lines, at == self.me.at and not self.me.unit.place.deploying
        covers, facing = me.cover if stays else me.cover_elsewhere, self.facing_at(at) if me.is_vehicle else 0
        shot = later = danger = 0.0
        target = None
        for enemy, ours, theirs, prize, threat, closes, seen in self._contacts:
            length = dist(at, enemy.at)
            if (length > ours.reach and length - closes > theirs.reach) or not (line := lines[enemy.at][at]):
                continue
            aspect = aspect_at(line[1] - facing) if me.is_vehicle else FRONT
            danger += threat * me.cost_of(
                theirs.shot(length - closes, covers[line[0].shelter_here], in_position, STILL, aspect)
            )
            if length > ours.reach + 1e-7:
                continue
            aspect = aspect_at(line[1] + 180 - enemy.unit.place.facing) if enemy.is_vehicle and seen else FRONT
            cover, dug_in = enemy.cover[line[0].shelter_there], enemy.in_position and seen
            worth = prize * enemy.cost_of(ours.shot(length, cover, dug_in, STILL, aspect))
            later = worth if worth > later else later
            if seen and worth > shot:
                worth = prize * enemy.cost_of(ours.shot(length, cover, dug_in, how, aspect)) if how else worth
                if worth > shot:
                    shot, target = worth, enemy
        later = later * _LATER * (me.unit.confidence != BROKEN) + _SHELTER * self.cover_shifts(at)
        if not self._view.turns_left:
            later, danger = 0, danger / 2
        return Weighed(at, shot, target, later, min(danger, me.worth), self.objective_at(at))

    def weigh_without(self, enemy: Fighter) -> Weighed:
        """The place where an enemy stands, once that enemy has been driven off."""
        contacts = self._contacts
        self._contacts = [one for one in contacts if one.enemy is not enemy]
        there = self.weigh(enemy.at)
        self._contacts = contacts
        return there

    def is_sheltered(self, at: Point) -> bool:
        return self.cover_shifts(at) > 0

    def cover_shifts(self, at: Point) -> int:
        """What the cover there adds to the range die. A vehicle's own kinds of cover count as one shift."""
        cover = self.me.unit.cover if at == self.me.at else self._cover_at(at)
        return self._shifts.get(cover, 1)

    def facing_at(self, at: Point) -> float:
        """A vehicle faces the nearest enemy that could harm it, and a squad the nearest enemy."""
        guns = [one.enemy.at for one in self._contacts if one.theirs.reach >= dist(at, one.enemy.at)]
        there = min(guns, key=lambda other: dist(at, other)) if guns else self.appraisal.nearest_threat(at)
        return bearing(at, there) if there != at else self.me.unit.place.facing

"""What the players know about a battlefield before any unit moves. All the games on one map share it."""

from collections.abc import Hashable, Iterable
from functools import cache, lru_cache
from heapq import nsmallest
from itertools import compress
from math import dist, inf
from operator import is_not
from typing import Any

from firelane.kit.map.battlefield import Objective
from firelane.kit.map.paths import Path, Paths, Reach, Spread
from firelane.kit.map.players import Place
from firelane.kit.map.rules import map_of
from firelane.kit.map.shapes import Point, bearing
from firelane.kit.map.terrain import BLOCKING
from firelane.kit.referee_state import Game, Piece
from firelane.play.match import Match
from firelane.play.players.exchange import Exchanges
from firelane.play.players.profile import Profile
from firelane.play.players.shot_odds import ShotOdds, pace_of
from firelane.play.players.sight import SightLines
from firelane.text.memo import Memo

_DIRECTIONS = 8
_MOST_SPOTS, _MOST_OBJECTIVES = 30, 4
# Several units that head for one objective each need a place of their own at the end of a full move.
_ABREAST = 3
# If no waypoint takes a unit this share of its move towards an objective, it may stop between waypoints.
_FULL_MOVE = 0.8
# Units also stop between waypoints, so there is no end to the points that the way could be asked from.
_MOST_WAYS = 1 << 13
_DEEP = "too deep in to see out"


class Survey:
    def __init__(self, match: Match) -> None:
        self.map, self.odds = map_of(match.game), ShotOdds(match)
        self.lines, self.exchanges = SightLines(self.map.terrain, self.odds), Exchanges(self.odds)
        self.places = lru_cache(maxsize=1 << 12)(self._places)
        self.ways_to = cache(self._ways_to)
        self.route = lru_cache(maxsize=1 << 12)(self._route)
        self.reach = lru_cache(maxsize=1 << 10)(Paths.within)
        self.straightened = lru_cache(maxsize=1 << 13)(lambda paths, points: paths.straightened(Path(points, 0)))
        self.next_stop = lru_cache(maxsize=1 << 12)(self._next_stop)
        self.open_ground_near = cache(self._open_ground_near)
        self._ends = lru_cache(maxsize=1 << 12)(self._ends_in_each_direction)
        self._spots_for = cache(self._spots_in_area)
        self._spread_from = cache(self._spread_from_objective)
        self._feature_of = lru_cache(maxsize=1 << 14)(self._what_it_offers)
        # The units of the game that it was last asked about, and the profile of each that has arrived.
        self._units: list[Piece | None] = []
        self._profiles: list[Profile | None] = []
        # For each side, the facts that it last planned from, and the goals that it gave its units.
        self.last_plans: dict[str, tuple[object, dict[str, Objective]]] = {}

    def profiles(self, game: Game[Any]) -> list[Profile]:
        """Of every unit that has arrived. A match never changes a unit in place, so the same unit has the same one."""
        units = list(game.units.values())
        if len(units) != len(self._units):
            self._units, self._profiles = [None] * len(units), [None] * len(units)
        known, shared = self._profiles, (self.map, self.odds, self.lines, self.way_to)
        for place in compress(range(len(units)), map(is_not, units, self._units)):
            unit = units[place]
            known[place] = None if unit.in_reserve else Profile(unit, *shared, known[place])
            self._units[place] = unit
        return list(filter(None, known))

    def _spread_from_objective(self, paths: Paths, objective: Objective) -> Spread:
        inside = [one for one in self.map.waypoints.all() if dist(one, objective.at) <= objective.radius]
        return Spread(paths, [one for one in inside if paths.can_enter(one)])

    def way_to(self, paths: Paths, objective: Objective, point: Point) -> float:
        """The cost of the cheapest path from a point to anywhere that counts as on an objective."""
        return self.ways_to(paths, objective)[point]

    def _ways_to(self, paths: Paths, objective: Objective) -> Memo[Point, float]:
        def way_from(point: Point) -> float:
            if len(ways) > _MOST_WAYS:
                ways.clear()
            if dist(point, objective.at) <= objective.radius:
                return 0
            return self._spread_from(paths, objective).first_step(point)[1]

        ways: Memo[Point, float] = Memo(way_from)
        return ways

    def nearest(self, paths: Paths, objectives: Iterable[Objective], point: Point) -> Objective | None:
        """By the cheapest path. No way is searched for to those that are too far in a straight line to be it."""
        best, to_beat = None, inf
        for objective in sorted(objectives, key=lambda one: dist(one.at, point)):
            could_be = paths.least_cost_of(dist(objective.at, point) - objective.radius) < to_beat
            if could_be and (cost := self.way_to(paths, objective, point)) < to_beat:
                best, to_beat = objective, cost
        return best

    def _route(self, paths: Paths, start: Point, objective: Objective) -> Path:
        """The cheapest path to an objective, which must have one, and on to its middle if that can be entered."""
        points, spread = [start], self._spread_from(paths, objective)
        while dist(points[-1], objective.at) > objective.radius:
            step, cost = spread.first_step(points[-1])
            assert cost < inf, f"there is no way from {start} to {objective.name}"
            points.append(step)
        if paths.cost_of(points[-1], objective.at) < inf and points[-1] != objective.at:
            points.append(objective.at)
        return paths.straightened(Path(points, 0))

    def _next_stop(self, paths: Paths, start: Point, move: float, objective: Objective) -> Point:
        """The waypoint that a full move towards an objective would end nearest to."""
        at, spread, to_go = start, self._spread_from(paths, objective), self.way_to(paths, objective, start)
        if to_go <= move:
            return self.open_ground_near(objective.at)
        while to_go < inf and to_go - self.way_to(paths, objective, at) < _FULL_MOVE * move:
            at = spread.first_step(at)[0]
        return at

    def deployment_spots(self, unit: Piece, goal: Objective | None = None) -> list[Point]:
        """Where it stands, a spread of its side's area and of the cover there, and the spots nearest to its goal."""
        return [unit.at, *self._spots_for(self.map.paths_for(unit), unit.side, goal)]

    def _spots_in_area(self, paths: Paths, side: str, goal: Objective | None) -> list[Point]:
        area = self.map.field.plans[side].deploy
        spots = [spot for spot in self.map.waypoints.all() if area.contains(spot) and paths.can_enter(spot)]
        wings: list[Point] = []
        if goal:
            spots.sort(key=lambda spot: dist(spot, goal.at))
            near = max(len(spots) // 3, 2 * _MOST_SPOTS)
            spots, wings = spots[:near], spots[near : 2 * near]
        groups = [spot for spot in spots if self._feature_of(spot) not in (None, _DEEP)], spots, wings
        picked = [spot for group in groups for spot in group[:: len(group) // _MOST_SPOTS + 1]]
        return list(dict.fromkeys([*picked, *(spots[: _MOST_SPOTS // 2] if goal else ())]))

    def _open_ground_near(self, point: Point) -> Point:
        """The nearest waypoint from which a unit could see out."""
        nearest_first = sorted(self.map.waypoints.all(), key=lambda one: dist(one, point))
        return next((one for one in nearest_first if self._feature_of(one) != _DEEP), point)

    def _places(self, paths: Paths, start: Point, move: float, goal: Objective | None = None) -> list[Place]:
        """The ends of a move that are worth weighing, beginning with staying put.

        They include those that get nearest to its `goal` or, if it has none, to each of the nearest objectives.
        """
        places = dict(self._ends(paths, start, move))
        objectives = [goal] if goal else self.map.field.objectives
        if len(objectives) > _MOST_OBJECTIVES:
            objectives = nsmallest(_MOST_OBJECTIVES, objectives, key=lambda one: dist(one.at, start))
        for objective in objectives:
            for place in self._towards(paths, start, move, objective, _ABREAST if goal else 1):
                places.setdefault(place.at, place)
        return list(places.values())

    def _ends_in_each_direction(self, paths: Paths, start: Point, move: float) -> dict[Point, Place]:
        """The farthest, the farthest within half a move, and the nearest and the farthest of each kind of cover."""
        reach, picked = self.reach(paths, start, move), dict[Hashable, Point]()
        # Sight lines are costly to work out. A fast unit stops at fewer points of open ground, so that they recur.
        stops = self.map.waypoints.sparse(4 if move > 4 * self.map.waypoints.step else 2)
        for point in sorted(reach.costs, key=lambda point: dist(start, point))[1:]:
            feature = self._feature_of(point)
            if feature or point in stops:
                direction = round(bearing(start, point) * _DIRECTIONS / 360) % _DIRECTIONS
                if point in stops:
                    picked[direction, reach.costs[point] > move / 2] = point
                if feature:
                    picked[direction, feature, "far"] = point
                    picked.setdefault((direction, feature, "near"), point)
        return {place.at: place for place in _places_at([start, *picked.values()], reach, move)}

    def _towards(self, paths: Paths, start: Point, move: float, objective: Objective, count: int) -> list[Place]:
        to_go = self.ways_to(paths, objective).__getitem__
        if not 0 < to_go(start) < inf:
            return []
        reach, ends = self.reach(paths, start, move), list[Point]()
        for point in nsmallest(4 * count, reach.costs, key=lambda point: (to_go(point), dist(point, objective.at))):
            if len(ends) < count and all(dist(point, end) >= self.map.spacing * 0.8 for end in ends):
                ends.append(point)
        places = _places_at(ends, reach, move)
        falls_short = to_go(start) - to_go(ends[0]) < _FULL_MOVE * move or to_go(start) <= move
        if move and to_go(ends[0]) and falls_short:
            path = paths.first_part(self.route(paths, start, objective), move)
            places.append(Place(path.points[-1], path, pace_of(path.cost, move)))
        return places

    def _what_it_offers(self, point: Point) -> str | None:
        """The kind of cover or high ground that a unit here could fire from, or else whether it is on an objective."""
        terrain, edge = self.map.terrain, self.map.edge
        outwards = [(point[0] + x * edge, point[1] + y * edge) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))]
        if (ground := terrain.ground_at(point)) in BLOCKING:
            return ground if any(terrain.ground_at(near) != ground for near in outwards) else _DEEP
        for near in outwards:
            for share, barrier in terrain.barriers_crossed(point, near):
                # A unit right on a hedge would have its cover from both sides.
                return barrier.kind if share > 0.01 else None
        if any(dist(point, objective.at) <= objective.radius for objective in self.map.field.objectives):
            return "objective"
        return "hill" if terrain.hills_at(point) and point in self.map.waypoints.sparse(2) else None


def _places_at(ends: Iterable[Point], reach: Reach, move: float) -> list[Place]:
    return [Place(end, reach.path_to(end), pace_of(reach.costs[end], move)) for end in dict.fromkeys(ends)]


def survey_of(match: Match) -> Survey:
    rules = map_of(match.game)
    if rules.survey is None:
        rules.survey = Survey(match)
    survey: Survey = rules.survey
    return survey

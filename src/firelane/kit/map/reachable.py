"""Whether there is any path at all to a place, however long. It is asked before a game starts, so it must be quick."""

from collections.abc import Collection, Sequence
from heapq import heapify, heappop, heappush, nlargest, nsmallest
from itertools import product
from math import dist, inf

from firelane.kit.map.battlefield import Objective
from firelane.kit.map.paths import MOST_LINKS, Costs, Paths, Underfoot, Waypoints
from firelane.kit.map.shapes import Box, Point
from firelane.kit.map.terrain import Feature, Terrain

# A search that has gone on from so many points without arriving is probably in vain.
_PATIENCE = 30
# What cuts an objective off is usually among the largest obstacles, or among those nearest to it.
_LARGEST, _NEAREST = 6, 24


def first_out_of_reach(starts: dict[Paths, list[Point]], objectives: Sequence[Objective]) -> Objective | None:
    """`starts` has the points that units start from, for each way of moving."""
    searches = [_Search(paths, points, objectives) for paths, points in starts.items()]
    return next((one for one in objectives if not any(search.reaches(one) for search in searches)), None)


class _Search:
    def __init__(self, paths: Paths, starts: Sequence[Point], objectives: Sequence[Objective]) -> None:
        self._paths, self._starts, self._objectives = paths, starts, objectives
        self._obstacles = [one for one in paths.terrain.features if paths.costs[one.kind] == inf]
        self._whole: _Flood | None = None

    def reaches(self, objective: Objective) -> bool:
        if self._paths.through([self._starts[0], objective.at]).cost < inf:
            return True
        flood = self._whole = self._whole or self._flood_round(self._obstacles)
        if len(self._obstacles) > _LARGEST + _NEAREST:
            if flood.reaches(objective, _PATIENCE):
                return True
            # If a few of the obstacles cut it off, then so do all of them, and that is much quicker to show.
            circles = {one: one.shape.outer_circle() for one in self._obstacles}
            largest = nlargest(_LARGEST, circles, key=lambda one: circles[one][2])
            nearest = nsmallest(_NEAREST, circles, key=lambda one: dist(circles[one][:2], objective.at))
            if not self._flood_round([*largest, *nearest]).reaches(objective):
                return False
        return flood.reaches(objective)

    def _flood_round(self, obstacles: Collection[Feature]) -> "_Flood":
        """Over a table with only these obstacles, and the ground that may be drawn over them, as a bridge is."""
        (whole, costs), kept, closed = (self._paths.terrain, self._paths.costs), [], list[Box]()
        for feature in whole.features:
            if feature in obstacles:
                closed.append(feature.shape.box)
                kept.append(feature)
            elif costs[feature.kind] < inf and any(map(feature.shape.box.meets, closed)):
                kept.append(feature)
        waypoints = Waypoints(Terrain(whole.size, kept, whole.edge), [one.at for one in self._objectives])
        return _Flood(waypoints, costs, self._starts)


class _Flood:
    """It spreads over the waypoints. Unlike a search for the cheapest path, it measures few links to each."""

    def __init__(self, waypoints: Waypoints, costs: Costs, starts: Sequence[Point]) -> None:
        self._waypoints, self._costs = waypoints, costs
        self._reached, self._front = list(starts), list(starts)
        self._unreached: dict[tuple[int, int], set[Point]] = {}

    def reaches(self, objective: Objective, patience: float = inf) -> bool:
        """It heads for the objective, and gives up once it has gone on from `patience` points."""
        arrived = any(dist(point, objective.at) <= objective.radius for point in self._reached)
        queue = [(dist(point, objective.at), point) for point in self._front]
        heapify(queue)
        while queue and patience and not arrived:
            patience -= 1
            for point in self._steps_from(heappop(queue)[1]):
                self._reached.append(point)
                heappush(queue, (far := dist(point, objective.at), point))
                arrived |= far <= objective.radius
        self._front = [point for _, point in queue]
        return arrived

    def _steps_from(self, point: Point) -> list[Point]:
        waypoints, (x, y) = self._waypoints, self._waypoints.square_of(point)
        squares = map(self._unreached_in, product((x - 1, x, x + 1), (y - 1, y, y + 1)))
        nearest = sorted([(dist(point, other), other) for square in squares for other in square])[:MOST_LINKS]
        linked = (other for far, other in nearest if far <= waypoints.longest_link)
        steps = [other for other in linked if Underfoot.along(waypoints.terrain, point, other).cost(self._costs) < inf]
        for other in steps:
            self._unreached[waypoints.square_of(other)].remove(other)
        return steps

    def _unreached_in(self, square: tuple[int, int]) -> set[Point]:
        if square not in self._unreached:
            points, ground_at = self._waypoints.by_square.get(square, ()), self._waypoints.terrain.ground_at
            self._unreached[square] = {one for one in points if self._costs[ground_at(one)] < inf}
        return self._unreached[square]

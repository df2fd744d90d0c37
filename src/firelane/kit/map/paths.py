"""The cheapest path across a table, at one unit's terrain costs.

A path is searched for among waypoints: a square grid, and points round each feature so that no gap is missed. It is
then pulled straight. Its cost is measured exactly, but where terrain bends a path, a slightly cheaper one may exist.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from heapq import heappop, heappush
from itertools import pairwise, product
from math import ceil, dist, inf, sqrt
from typing import NamedTuple, TypeAlias

from firelane.kit.map.shapes import TOLERANCE, Point, between, centre_of, towards
from firelane.kit.map.terrain import BARRIERS, BLOCKING, OPEN, Terrain

# How many lengths of a move each length of some ground takes. For a hedge or a wall it is the length that crossing
# takes. Ground that cannot be entered costs `inf`.
Costs: TypeAlias = Mapping[str, float]

_GRID_POINTS = 900
# In grid steps. This takes in a knight's move, so a path on the grid is within 3% of a straight line.
_LONGEST_LINK = 2.3
MOST_LINKS = 28
_PARTS_A_SIDE = 3
# Units also stop between waypoints, so there is no end to the points that could be asked about.
_MOST_KEPT = 1 << 13


class Path(NamedTuple):
    """From its first point to its last. `cost` is how much of a move it takes."""

    points: Sequence[Point]
    cost: float

    @property
    def length(self) -> float:
        return length_of(self.points)


def length_of(points: Sequence[Point]) -> float:
    return sum(dist(*piece) for piece in pairwise(points))


class Underfoot(NamedTuple):
    """What lies along a straight line: the length of each kind of ground, and how far along each hedge or wall is."""

    lengths: Sequence[tuple[str, float]]
    barriers: Sequence[tuple[float, str]]

    @classmethod
    def along(cls, terrain: Terrain, start: Point, end: Point) -> "Underfoot":
        share_open, length, lengths = 1.0, dist(start, end), []
        for low, high, feature in terrain.stretches(start, end):
            share_open -= high - low
            lengths.append((feature.kind, (high - low) * length))
        if share_open > TOLERANCE:
            lengths.append((OPEN, share_open * length))
        return cls(lengths, [(share, barrier.kind) for share, barrier in terrain.barriers_crossed(start, end)] or ())

    def cost(self, costs: Costs, *, backwards: bool = False) -> float:
        """A hedge is paid for on reaching it, and not again on leaving it."""
        cost = 0.0
        for kind, length in self.lengths:
            cost += costs[kind] * length if length else 0
        for share, kind in self.barriers:
            cost += costs[kind] if share != backwards else 0
        return cost


class Waypoints:
    """The places that paths are searched among. Units with different costs share them."""

    def __init__(self, terrain: Terrain, landmarks: Sequence[Point] = ()) -> None:
        self.terrain, self._landmarks = terrain, landmarks
        # What lies along each link, from its lesser end to its greater.
        self._ground: dict[tuple[Point, Point], Underfoot] = {}
        # A crowded table has up to 20,000 waypoints, and a search across it asks about them all.
        self.near, self.sparse = lru_cache(maxsize=4 * _MOST_KEPT)(self._near), cache(self._sparse)
        self._near_part = cache(self._points_near_part)
        self.step = max(sqrt(terrain.size[0] * terrain.size[1] / _GRID_POINTS), max(terrain.size) / 100)
        self.longest_link = self.step * _LONGEST_LINK

    @cached_property
    def grid(self) -> list[Point]:
        """It is symmetrical, so that on a mirrored map neither side has the better paths."""
        counts = [ceil(length / self.step) for length in self.terrain.size]
        across, up = (
            [round((place + 0.5) * length / count, 1 if self.step >= 1 else 3) for place in range(count)]
            for length, count in zip(self.terrain.size, counts, strict=True)
        )
        return list(product(across, up))

    def _sparse(self, one_in: int) -> frozenset[Point]:
        """One in two of the grid's points, or one in four. They are symmetrical too."""
        lines = [sorted({point[axis] for point in self.grid}) for axis in (0, 1)]
        across, up = ({at: int(abs(place - (len(ats) - 1) / 2)) % 2 for place, at in enumerate(ats)} for ats in lines)
        return frozenset((x, y) for x, y in self.grid if across[x] == up[y] and (one_in == 2 or across[x]))

    @cached_property
    def by_square(self) -> dict[tuple[int, int], list[Point]]:
        squares: dict[tuple[int, int], list[Point]] = {}
        extra = ((round(x, 3), round(y, 3)) for x, y in self._round_the_features())
        for point in dict.fromkeys([*self.grid, *self._landmarks, *extra]):
            if self.terrain.box.holds(point):
                squares.setdefault(self.square_of(point), []).append(point)
        return squares

    def _round_the_features(self) -> Iterator[Point]:
        """Just outside each, and just inside a wood or a building, where a unit has cover and can still see out."""
        for feature in self.terrain.features:
            yield from feature.shape.points_round(self.terrain.edge / 20, self.step)
            if feature.kind in BLOCKING:
                inside = feature.shape.points_round(-self.terrain.edge / 3, self.step)
                yield from filter(feature.shape.contains, [*inside, centre_of(feature.shape.outline[1:])])

    def all(self) -> list[Point]:
        return [point for square in self.by_square.values() for point in square]

    def square_of(self, point: Point) -> tuple[int, int]:
        return int(point[0] // self.longest_link), int(point[1] // self.longest_link)

    def _near(self, point: Point) -> list[Point]:
        side = self.longest_link / _PARTS_A_SIDE
        others = self._near_part(((point[0] // side + 0.5) * side, (point[1] // side + 0.5) * side))
        far = partial(dist, point)
        nearest = sorted(others, key=far)[: MOST_LINKS + 1]
        first, last = bisect_right(nearest, 0.0, key=far), bisect_right(nearest, self.longest_link, key=far)
        return nearest[first:last][:MOST_LINKS]

    def _points_near_part(self, middle: Point) -> list[Point]:
        """The waypoints that could be among the nearest to any point in one part of a square.

        They are in order, so that of two that are equally near, the same one always comes first.
        """
        (x, y), diagonal = self.square_of(middle), 1.42 * self.longest_link / _PARTS_A_SIDE
        squares = product((x - 1, x, x + 1), (y - 1, y, y + 1))
        others = [point for one in squares for point in self.by_square.get(one, ())]
        others.sort(key=(far := partial(dist, middle)))
        farthest = max(map(far, others[: MOST_LINKS + 1]), default=0) + diagonal
        return sorted(others[: bisect_right(others, farthest, key=far)])

    @cached_property
    def points(self) -> frozenset[Point]:
        return frozenset(self.all())

    @cached_property
    def grounds(self) -> dict[Point, str]:
        return {point: self.terrain.ground_at(point) for point in self.all()}

    def cost_of_link(self, start: Point, end: Point, costs: Costs) -> float:
        """The ground along a link is measured once, for both directions and for every way of moving."""
        link = (start, end) if start < end else (end, start)
        if (ground := self._ground.get(link)) is None:
            ground = Underfoot.along(self.terrain, *link)
            if start in self.points:
                self._ground[link] = ground
        return ground.cost(costs, backwards=start > end)


class Paths:
    """Paths for units that have the same terrain costs."""

    def __init__(self, waypoints: Waypoints, costs: Costs) -> None:
        self.waypoints, self.terrain, self.costs = waypoints, waypoints.terrain, costs
        areas = {OPEN, *(feature.kind for feature in self.terrain.features)}.difference(BARRIERS)
        self._least = min(costs[kind] for kind in areas)
        self.links = lru_cache(maxsize=_MOST_KEPT)(self._links)
        # A move's legs are measured when it is planned, and again as it is made.
        self.cost_of = lru_cache(maxsize=_MOST_KEPT)(self._cost_of)

    @cached_property
    def rates(self) -> dict[Point, float]:
        """The cost of the ground at each waypoint."""
        return {point: self.costs[ground] for point, ground in self.waypoints.grounds.items()}

    def can_enter(self, point: Point) -> bool:
        return self.terrain.box.holds(point) and self.costs[self.terrain.ground_at(point)] < inf

    def _cost_of(self, start: Point, end: Point) -> float:
        """Of going in a straight line."""
        return Underfoot.along(self.terrain, start, end).cost(self.costs)

    def least_cost_of(self, length: float) -> float:
        """No path of this length costs less."""
        return length * self._least

    def through(self, points: Sequence[Point]) -> Path:
        """The path that goes straight from each point to the next."""
        pieces = [piece for piece in pairwise(points) if piece[0] != piece[1]]
        turns = [points[0], *(end for _, end in pieces)] if pieces else points
        return Path(turns, sum(self.cost_of(*piece) for piece in pieces))

    def cheapest(self, start: Point, end: Point) -> Path | None:
        straight = self.through([start, end])
        if straight.cost <= dist(start, end) * self._least + TOLERANCE:
            return straight
        if not self.can_enter(end):
            return None
        best, came_from = straight, dict[Point, Point]()
        last_steps = set(self.waypoints.near(end))
        for point, cost in self.search([start], came_from, lambda point: dist(point, end) * self._least):
            if cost + dist(point, end) * self._least >= best.cost:
                break
            if point in last_steps and (whole := cost + self.cost_of(point, end)) < best.cost:
                best = Path([*_way_to(point, came_from), end], whole)
        return self._eased(self.straightened(best)) if best.cost < inf else None

    def first_part(self, path: Path, allowance: float) -> Path:
        """As much of a path as a move of this length covers."""
        points, spent = [path.points[0]], 0.0
        for start, end in pairwise(path.points):
            if spent + (cost := self.cost_of(start, end)) > allowance:
                low, high = 0.0, 1.0
                while (high - low) * dist(start, end) > self.terrain.edge / 100:
                    share = (low + high) / 2
                    fits = spent + self._cost_of(start, between(start, end, share)) <= allowance
                    low, high = (share, high) if fits else (low, share)
                return self.through([*points, between(start, end, low)] if low else points)
            points, spent = [*points, end], spent + cost
        return Path(points, spent)

    def within(self, start: Point, allowance: float) -> "Reach":
        """The waypoints that a move of this length can get to."""
        reach = Reach({}, {})
        reach.costs.update(self.search([start], reach.came_from, limit=allowance + TOLERANCE))
        return reach

    def _links(self, point: Point) -> list[tuple[Point, float]]:
        """The waypoints that can be reached from a point in one short, straight step, with the cost of each."""
        waypoints, costs = self.waypoints, self.costs
        near = waypoints.near(point)
        return [(other, cost) for other in near if (cost := waypoints.cost_of_link(point, other, costs)) < inf]

    def search(
        self,
        starts: Sequence[Point],
        came_from: dict[Point, Point],
        to_go: Callable[[Point], float] | None = None,
        limit: float = inf,
    ) -> Iterator[tuple[Point, float]]:
        """Dijkstra's search or, with `to_go`, A*. It fills in `came_from`, and stops at a cost of `limit`."""
        best, passed = dict.fromkeys(starts, 0.0), set[Point]()
        queue = sorted((to_go(point) if to_go else 0, 0.0, point) for point in best)
        while queue:
            _, cost, point = heappop(queue)
            if point in passed:
                continue
            passed.add(point)
            yield point, cost
            for other, step in self.links(point):
                if (total := cost + step) <= limit and total < best.get(other, inf) and other not in passed:
                    best[other], came_from[other] = total, point
                    heappush(queue, (total + to_go(other) if to_go else total, total, other))

    def straightened(self, path: Path) -> Path:
        """The cheapest path that uses only some of this one's points."""
        best = [Path(path.points[:1], 0.0)]
        for point in path.points[1:]:
            costs = [way.cost + self.cost_of(way.points[-1], point) for way in best]
            first = next(place for place, cost in enumerate(costs) if cost <= min(costs) + TOLERANCE)
            best.append(Path([*best[first].points, point], costs[first]))
        return best[-1]

    def _eased(self, path: Path) -> Path:
        """With each bend nudged, by ever smaller steps, for as long as that makes the path cheaper."""
        points = list(path.points)
        for nudge, place in product(
            [self.waypoints.step / 2**halves for halves in range(9)], range(1, len(points) - 1)
        ):
            tries = [points[place], *(towards(points[place], direction, nudge) for direction in range(0, 360, 45))]
            before, after = points[place - 1], points[place + 1]
            points[place] = min(
                filter(self.terrain.box.holds, tries), key=lambda bend: self.through([before, bend, after]).cost
            )
        return self.through(points)


class Spread:
    """The cheapest ways back to some waypoints. The search spreads from them only as far as it has been asked about."""

    def __init__(self, paths: Paths, starts: Sequence[Point]) -> None:
        self._paths, self._costs, self._came_from = paths, dict[Point, float](), dict[Point, Point]()
        self._search = self._spread(starts)

    def _spread(self, starts: Sequence[Point]) -> Iterator[tuple[Point, float]]:
        """Dijkstra's search. It may cover the whole table, and most of that time would go on measuring links.

        So it passes over a link that would be no gain even if it were all of the better ground at its two ends.
        """
        waypoints, costs, rate_at = self._paths.waypoints, self._paths.costs, self._paths.rates
        best, passed = dict.fromkeys(starts, 0.0), self._costs
        queue = sorted((0.0, point) for point in best)
        while queue:
            cost, point = heappop(queue)
            if point in passed:
                continue
            yield point, cost
            here = rate_at[point]
            for other in waypoints.near(point):
                if other in passed or (there := rate_at[other]) == inf:
                    continue
                to_beat = best.get(other, inf)
                could_gain = cost + dist(point, other) * (here if here < there else there) < to_beat - TOLERANCE
                if could_gain and (total := cost + waypoints.cost_of_link(point, other, costs)) < to_beat:
                    best[other], self._came_from[other] = total, point
                    heappush(queue, (total, other))

    def first_step(self, point: Point) -> tuple[Point, float]:
        """The next waypoint on the way from a point, and the cost of the whole way, which is `inf` if there is none."""
        if point in self._paths.waypoints.points and (cost := self._cost_from(point)) < inf:
            return self._came_from.get(point, point), cost
        steps = ((other, step + self._cost_from(other)) for other, step in self._paths.links(point))
        return min(steps, key=lambda step: step[1], default=(point, inf))

    def _cost_from(self, waypoint: Point) -> float:
        while waypoint not in self._costs:
            if not (found := next(self._search, None)):
                return inf
            self._costs[found[0]] = found[1]
        return self._costs[waypoint]


class Reach(NamedTuple):
    """Where one move can get to: each waypoint's cost, and the waypoint before it."""

    costs: dict[Point, float]
    came_from: dict[Point, Point]

    def path_to(self, point: Point) -> Path:
        return Path(_way_to(point, self.came_from), self.costs[point])


def _way_to(point: Point, came_from: Mapping[Point, Point]) -> list[Point]:
    way = [point]
    while way[-1] in came_from:
        way.append(came_from[way[-1]])
    return way[::-1]

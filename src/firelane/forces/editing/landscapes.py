"""Generating a map: roads, a settlement, objectives and scattered terrain, as a club would lay out a table.

Every objective can be reached. Areas keep clear of each other and of the roads, so none can close a way, and the only
river is bridged by two roads. The first side starts along the bottom edge.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, dist, log10, sqrt
from random import Random
from typing import Any, NamedTuple

from firelane.kit.map.shapes import Point, bearing, between, nearest_on_segment, rectangle, towards


class Landscape(NamedTuple):
    """`houses` stand round the crossroads. `areas` is how many of each kind to try to fit on a table."""

    houses: int
    areas: dict[str, int]
    river: bool = False


LANDSCAPES = {
    "farmland": Landscape(3, {"wood": 5, "hill": 1, "field": 8, "swamp": 1}),
    "village": Landscape(14, {"wood": 4, "field": 5, "rough": 1}),
    "woodland": Landscape(2, {"wood": 16, "swamp": 2, "rough": 2}),
    "hills": Landscape(2, {"hill": 5, "rough": 5, "wood": 3}),
    "river crossing": Landscape(4, {"wood": 6, "field": 3, "swamp": 1, "rough": 1}, river=True),
}

# The least and greatest radius of each kind of area, in paces. A table is about 55 paces across.
_RADII = {"wood": (3, 7), "hill": (4.5, 7), "field": (4, 6), "rough": (2.5, 4), "swamp": (2.5, 3.5)}
# Where features overlap, the later one is the ground.
_LAYERS = ("field", "hill", "rough", "swamp", "wood", "river", "hedge", "wall", "road", "building")
_FARMS = ("Mill", "Church", "Manor", "Home", "Glebe", "Abbey", "Forge", "Priory")
_TRIES = 60
# The depth of a deployment area, as a share of the table's.
_STRIP = 0.14


class Generated(NamedTuple):
    """In a scenario's own shape. `areas` are the bottom side's deployment area and the top side's."""

    features: list[dict[str, Any]]
    objectives: list[dict[str, Any]]
    areas: list[list[list[float]]]


def generate(size: Point, edge: float, landscape: str, seed: int, *, defended: bool) -> Generated:
    """The objectives are in the top side's half if it has `defended` them, and otherwise across the middle."""
    return _Layout(size, edge, Random(f"{landscape} {seed}")).generate(LANDSCAPES[landscape], defended)


class _Layout:
    def __init__(self, size: Point, edge: float, random: Random) -> None:
        self._width, self._depth = size
        self._edge, self._between = edge, random.uniform
        self._pace = min(sqrt(size[0] * size[1]) / 55, min(size) / 25)
        self._digits = max(1, ceil(0.6 - log10(self._pace)))
        self._features: list[dict[str, Any]] = []
        self._objectives: list[dict[str, Any]] = []
        self._taken: list[tuple[Point, float]] = []
        self._ways: list[tuple[Point, Point]] = []

    def generate(self, landscape: Landscape, defended: bool) -> Generated:
        level = self._between(0.62, 0.68) if defended else 0.5
        roads = self._river_crossing(defended) if landscape.river else self._crossroads(level)
        for _ in range(landscape.houses):
            self._house_beside(roads, reach=5 + landscape.houses * 0.7)
        left = {**landscape.areas}
        # One of each kind in turn, so that the last kind still finds room.
        while left := {kind: count for kind, count in left.items() if count}:
            for kind in left:
                self._scatter(kind)
                left[kind] -= 1
        self._features.sort(key=lambda feature: _LAYERS.index(feature["kind"]))
        top = 0.58 if defended else 1 - _STRIP
        return Generated(self._features, self._objectives, [self._strip(0, _STRIP), self._strip(top, 1)])

    def _crossroads(self, level: float) -> list[list[Point]]:
        """Two roads, with an objective where they meet, a hill on one flank and a farm on the other."""
        middle = self._at(self._between(0.42, 0.58), level)
        arms = [self._arm(middle, self._edge_point(side, middle)) for side in range(4)]
        self._way("road", [*arms[0][::-1], *arms[2][1:]], 1.7)
        self._way("road", [*arms[1][::-1], *arms[3][1:]], 1.4)
        self._objective("Crossroads", middle)
        flanks = [self._between(0.14, 0.22), self._between(0.78, 0.86)]
        hill, farm = flanks if self._between(0, 1) < 0.5 else flanks[::-1]
        # In a meeting engagement, each side has one of them on its own side of the road.
        self._hill_beside(self._nearest_on_ways(self._at(hill, level)), 0)
        self._farm_beside(self._nearest_on_ways(self._at(farm, level)), 0 if level > 0.5 else 180)
        return arms

    def _river_crossing(self, defended: bool) -> list[list[Point]]:
        """A river across the table with two bridges, which are objectives, and a third objective for an odd number."""
        level = 0.47 if defended else 0.5
        river = [self._at(step / 8, level + self._between(-0.04, 0.04)) for step in range(9)]
        self._way("river", river, 2.2)
        arms = []
        for name, bridge in (("West bridge", river[2]), ("East bridge", river[6])):
            # The road runs straight for some way on each bank, so that it crosses cleanly.
            south, north = (towards(bridge, direction, 4 * self._pace) for direction in (180, 0))
            arms += [self._arm(north, self._edge_point(2, north)), self._arm(south, self._edge_point(0, south))]
            self._way("road", [*arms[-1][::-1], *arms[-2]], 1.9)
            self._objective(name, north if defended else bridge)
        if defended:
            self._hill_beside(river[4], 0)
        else:
            self._add("road", line=self._points([towards(river[4], way, 3.5 * self._pace) for way in (180, 0)]))
            self._objective("Middle bridge", river[4])
        return arms

    def _edge_point(self, side: int, near: Point) -> Point:
        """A point on the bottom, left, top or right edge, roughly level with another."""
        x = near[0] + self._between(-0.08, 0.08) * self._width
        y = near[1] + self._between(-0.08, 0.08) * self._depth
        return ((x, 0.0), (0.0, y), (x, self._depth), (self._width, y))[side]

    def _arm(self, start: Point, end: Point) -> list[Point]:
        """A gently winding road."""
        across, sway = bearing(start, end) + 90, min(2 * self._pace, dist(start, end) / 14)
        bends = (towards(between(start, end, share), across, self._between(-sway, sway)) for share in (0.35, 0.7))
        return [start, *bends, end]

    def _way(self, kind: str, points: Sequence[Point], paces: float) -> None:
        self._add(kind, line=self._points(points), width=self._rounded(paces * self._pace))
        self._ways += pairwise(points)

    def _nearest_on_ways(self, point: Point) -> Point:
        return min((nearest_on_segment(point, *way) for way in self._ways), key=lambda near: dist(near, point))

    def _hill_beside(self, way: Point, direction: float) -> None:
        radius, name = self._between(4.5, 5.5) * self._pace, f"Hill {int(self._between(60, 320))}"
        centre = self._on_the_table(towards(way, direction, radius + 2.5 * self._pace))
        self._area("hill", centre, radius, name)
        self._objective(name, centre)

    def _farm_beside(self, way: Point, direction: float) -> None:
        """A house and a barn, with a wall behind them. The yard is open towards the road."""
        pace, name = self._pace, f"{_FARMS[int(self._between(0, len(_FARMS))) % len(_FARMS)]} farm"
        yard, facing = self._on_the_table(towards(way, direction, 5 * pace)), direction + self._between(-10, 10)
        for turn, width, depth in ((-75, 2.2, 3.4), (40, 3, 2)):
            house = rectangle(towards(yard, facing + turn, 2.6 * pace), facing, width * pace, depth * pace)
            self._add("building", polygon=self._points(house))
        back_left, back_right, front_right, _ = rectangle(towards(yard, facing, pace), facing, 9 * pace, 7 * pace)
        self._add("wall", line=self._points([back_left, back_right, front_right]))
        self._taken.append((towards(yard, facing, pace), 5.5 * pace))
        self._objective(name, yard)

    def _house_beside(self, arms: Sequence[Sequence[Point]], reach: float) -> None:
        """A house that faces one of the roads, within so many paces of that road's start."""
        for _ in range(_TRIES):
            start, end, *_ = arms[int(self._between(0, len(arms))) % len(arms)]
            direction, width = bearing(start, end), self._between(2.2, 3.2) * self._pace
            kerb = towards(start, direction, self._between(1, reach) * self._pace)
            centre = towards(kerb, direction + (90 if self._between(0, 1) < 0.5 else -90), 3 * self._pace)
            if self._has_room(centre, 1.5 * self._pace, is_obstacle=True):
                self._add("building", polygon=self._points(rectangle(centre, direction, 1.9 * self._pace, width)))
                self._taken.append((centre, 1.5 * self._pace))
                return

    def _scatter(self, kind: str) -> None:
        least, most = _RADII[kind]
        for tried in range(_TRIES):
            centre = self._at(self._between(0.03, 0.97), self._between(0.08, 0.95))
            radius = self._between(least, most - (most - least) * tried / _TRIES) * self._pace
            if self._has_room(centre, radius, is_obstacle=kind == "swamp"):
                return self._field(centre, radius) if kind == "field" else self._area(kind, centre, radius)
        return None

    def _has_room(self, centre: Point, radius: float, *, is_obstacle: bool) -> bool:
        """An obstacle also keeps out of the strips where units come on."""
        margin = _STRIP * self._depth + radius if is_obstacle else radius
        return (
            radius <= centre[0] <= self._width - radius
            and margin <= centre[1] <= self._depth - margin
            and dist(centre, self._nearest_on_ways(centre)) >= radius + 1.1 * self._pace
            and all(dist(centre, other) >= radius + reach + 0.7 * self._pace for other, reach in self._taken)
        )

    def _area(self, kind: str, centre: Point, radius: float, name: str = "") -> None:
        """An uneven oval. Its corners go round its centre in order, so its outline cannot cross itself."""
        long_way, narrow, corners = self._between(0, 180), self._between(0.65, 0.95), []
        for step in range(10):
            along, across = towards((0, 0), step * 36 + self._between(-9, 9), radius * self._between(0.84, 1))
            corners.append(towards(towards(centre, long_way, along), long_way + 90, across * narrow))
        self._add(kind, name, polygon=self._points(corners))
        self._taken.append((centre, radius * 0.9))

    def _field(self, centre: Point, radius: float) -> None:
        """It lies square to the nearest road, with a hedge or a wall along one or two sides."""
        facing, long = bearing(centre, self._nearest_on_ways(centre)), self._between(1.35, 1.75)
        corners = rectangle(centre, facing, long * radius, sqrt(4 - long**2) * radius)
        self._add("field", polygon=self._points(corners))
        first, sides = int(self._between(0, 4)), 1 + (self._between(0, 1) < 0.65)
        boundary = [corners[(first + step) % 4] for step in range(sides + 1)]
        self._add("hedge" if self._between(0, 1) < 0.75 else "wall", line=self._points(boundary))
        self._taken.append((centre, radius * 0.9))

    def _objective(self, name: str, at: Point) -> None:
        radius = self._rounded(max(3.5 * self._pace, 2 * self._edge))
        self._objectives.append({"name": name, "at": self._points([at])[0], "radius": radius})

    def _add(self, kind: str, name: str = "", **shape: object) -> None:
        self._features.append({"kind": kind} | ({"name": name} if name else {}) | shape)

    def _strip(self, low: float, high: float) -> list[list[float]]:
        return self._points([self._at(0, low), self._at(1, low), self._at(1, high), self._at(0, high)])

    def _at(self, across: float, up: float) -> Point:
        return across * self._width, up * self._depth

    def _on_the_table(self, point: Point) -> Point:
        margin = 6 * self._pace
        return min(max(point[0], margin), self._width - margin), min(max(point[1], margin), self._depth - margin)

    def _points(self, points: Sequence[Point]) -> list[list[float]]:
        limits = self._width, self._depth
        return [
            [max(0, min(self._rounded(at), limit)) for at, limit in zip(one, limits, strict=True)] for one in points
        ]

    def _rounded(self, length: float) -> float:
        rounded = round(float(length), self._digits)
        return int(rounded) if rounded.is_integer() else rounded

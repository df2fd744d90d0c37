"""Plane geometry: circles, polygons and lines with a width, and where a straight line passes through each."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import atan2, ceil, cos, degrees, dist, hypot, radians, sin, sqrt, tau
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
# A stretch of a straight line, as fractions of the way along it.
Span: TypeAlias = tuple[float, float]

# Lengths closer than this are equal, so that rounding never decides a case that is exactly on a limit.
TOLERANCE = 1e-9
# Far more than rounding could move a point by.
_MARGIN = 1e-6
# A side that is this far from a point or a line cannot touch it, and is passed over without the exact test.
_CLEAR = 1e-3
_RUN = 32
_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def bearing(start: Point, end: Point) -> float:
    """The direction from one point to another, in degrees clockwise from the top of the map.

    >>> bearing((0, 0), (5, 0))
    90.0
    """
    return degrees(atan2(end[0] - start[0], end[1] - start[1])) % 360


def compass_point(direction: float) -> str:
    """The nearest of eight, where the top of the map is north.

    >>> [compass_point(degrees) for degrees in (0, 130, 350)]
    ['north', 'south-east', 'north']
    """
    return _COMPASS[round(direction / 45) % 8]


def towards(start: Point, direction: float, length: float) -> Point:
    return start[0] + length * sin(radians(direction)), start[1] + length * cos(radians(direction))


def centre_of(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def nearest_on_segment(point: Point, start: Point, end: Point) -> Point:
    across, up = end[0] - start[0], end[1] - start[1]
    if not (squared := across * across + up * up):
        return start
    return between(start, end, min(1, max(0, ((point[0] - start[0]) * across + (point[1] - start[1]) * up) / squared)))


def crossings(start: Point, end: Point, segments: Iterable[tuple[Point, Point]]) -> list[float]:
    """How far along from `start` to `end` each segment is met, as a fraction. A parallel one is never met."""
    (x, y), across, up, found = start, end[0] - start[0], end[1] - start[1], []
    left, right = (x - _CLEAR, end[0] + _CLEAR) if across > 0 else (end[0] - _CLEAR, x + _CLEAR)
    bottom, top = (y - _CLEAR, end[1] + _CLEAR) if up > 0 else (end[1] - _CLEAR, y + _CLEAR)
    for (x1, y1), (x2, y2) in segments:
        if (x1 < left and x2 < left) or (x1 > right and x2 > right):
            continue
        if (y1 < bottom and y2 < bottom) or (y1 > top and y2 > top):
            continue
        if turn := across * (y2 - y1) - up * (x2 - x1):
            ours = ((x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1)) / turn
            if -TOLERANCE <= ours <= 1 + TOLERANCE:
                theirs = ((x1 - x) * up - (y1 - y) * across) / turn
                if -TOLERANCE <= theirs <= 1 + TOLERANCE:
                    found.append(min(1.0, max(0.0, ours)))
    return found


def rectangle(centre: Point, facing: float, width: float, depth: float) -> list[Point]:
    """Its corners, clockwise from the front left."""
    front, back = towards(centre, facing, depth / 2), towards(centre, facing, -depth / 2)
    return [
        towards(end, facing + 90, side * width / 2) for end, side in ((front, -1), (front, 1), (back, 1), (back, -1))
    ]


def span_of_contact(body: Sequence[Point], start: Point, end: Point, area: Sequence[Point]) -> Span | None:
    """The part of a slide from `start` to `end` during which a body touches an area. Both are convex.

    Two convex shapes are apart just when they do not overlap along some line that is square to one of their sides.

    >>> low, high = span_of_contact([(0, 0)], (0, 0), (10, 0), rectangle((5, 0), 0, 2, 2))
    >>> round(low, 6), round(high, 6)
    (0.4, 0.6)
    """
    low, high = 0.0, 1.0
    for corners in (area, body):
        for (x, y), (next_x, next_y) in pairwise([*corners, corners[0]]):
            if not (length := hypot(next_x - x, next_y - y)):
                continue
            across, up = (next_y - y) / length, (x - next_x) / length
            moving, fixed = [x * across + y * up for x, y in body], [x * across + y * up for x, y in area]
            least, most = min(fixed) - max(moving) - TOLERANCE, max(fixed) - min(moving) + TOLERANCE
            if speed := (end[0] - start[0]) * across + (end[1] - start[1]) * up:
                enters, leaves = sorted((least / speed, most / speed))
                low, high = max(low, enters), min(high, leaves)
            if low > high or not (speed or least <= 0 <= most):
                return None
    return low, high


def joined(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that touch or overlap made one."""
    whole: list[Span] = []
    for low, high in sorted(spans):
        if whole and low <= whole[-1][1] + TOLERANCE:
            whole[-1] = whole[-1][0], max(high, whole[-1][1])
        else:
            whole.append((low, high))
    return whole


def along(points: Sequence[Point], step: float) -> Iterator[Point]:
    """A line's own points, and enough between them that none is more than `step` from the next."""
    for start, end in pairwise(points):
        parts = max(1, ceil(dist(start, end) / step))
        yield from (between(start, end, part / parts) for part in range(parts))
    yield points[-1]


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, points: Iterable[Point], margin: float = TOLERANCE) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.bottom <= point[1] <= self.top

    def meets(self, other: "Box") -> bool:
        return (
            self.left <= other.right
            and self.right >= other.left
            and self.bottom <= other.top
            and self.top >= other.bottom
        )


class Shape(ABC):
    """An area that includes its own boundary. `outline` is that boundary, or a line's centre, as straight pieces."""

    box: Box
    outline: Sequence[Point]

    @abstractmethod
    def contains(self, point: Point) -> bool: ...

    @abstractmethod
    def spans(self, start: Point, end: Point) -> list[Span]:
        """The stretches of a straight line that are inside it. Touching it at one point is not passing through."""

    @abstractmethod
    def points_round(self, gap: float, step: float) -> Iterator[Point]:
        """Points that a path round it could turn at: `gap` outside it, and no more than `step` apart."""

    def outer_circle(self) -> tuple[float, float, float]:
        """The x, y and radius of a circle that holds all of it."""
        left, bottom, right, top = self.box
        return (left + right) / 2, (bottom + top) / 2, hypot(right - left, top - bottom) / 2 + _MARGIN

    def inner_circle(self) -> "Circle | None":
        """A circle that is wholly inside it, if one is easily found."""
        return None


class Circle(Shape):
    def __init__(self, centre: Point, radius: float) -> None:
        self.centre, self.radius = centre, radius
        self.box = Box.around([centre], radius + TOLERANCE)
        self.outline = [towards(centre, direction, radius) for direction in range(0, 361, 10)]

    def contains(self, point: Point) -> bool:
        return dist(point, self.centre) <= self.radius + TOLERANCE

    def spans(self, start: Point, end: Point) -> list[Span]:
        return _spans_in_circle(start, end, self.centre, self.radius)

    def outer_circle(self) -> tuple[float, float, float]:
        return *self.centre, self.radius + TOLERANCE

    def inner_circle(self) -> "Circle":
        return self

    def points_round(self, gap: float, step: float) -> Iterator[Point]:
        corners = max(12, ceil(tau * self.radius / step))
        # Far enough out that the straight line between two of them also clears the circle.
        reach = self.radius / cos(tau / corners / 2) + gap
        return (towards(self.centre, 360 * corner / corners, reach) for corner in range(corners))


def _spans_in_circle(start: Point, end: Point, centre: Point, radius: float) -> list[Span]:
    across, up, x, y = end[0] - start[0], end[1] - start[1], centre[0] - start[0], centre[1] - start[1]
    if not (squared := across * across + up * up):
        return []
    inside = radius * radius - (x * up - y * across) ** 2 / squared
    if inside <= TOLERANCE:
        return []
    middle, half = (x * across + y * up) / squared, sqrt(inside / squared)
    low, high = max(0.0, middle - half), min(1.0, middle + half)
    return [(low, high)] if high - low > TOLERANCE else []


class Polygon(Shape):
    def __init__(self, corners: Sequence[Point]) -> None:
        self.corners, self.outline = corners, [*corners, corners[0]]
        self.box = Box.around(corners)
        self._sides = list(pairwise(self.outline))
        # A traced shore has thousands of sides, so each run of them has a box too.
        firsts = range(0, len(corners), _RUN) if len(corners) > _RUN else ()
        self._runs = [(Box.around(self.outline[at : at + _RUN + 1], _MARGIN), at) for at in firsts]

    def _sides_in(self, box: Box) -> list[tuple[Point, Point]]:
        return [side for around, at in self._runs if around.meets(box) for side in self._sides[at : at + _RUN]]

    @property
    def area(self) -> float:
        """Negative if its corners run clockwise."""
        return sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in self._sides) / 2

    def contains(self, point: Point) -> bool:
        (x, y), (left, bottom, right, top), inside = point, self.box, False
        if not (left <= x <= right and bottom <= y <= top):
            return False
        below, above = y - _CLEAR, y + _CLEAR
        for (x1, y1), (x2, y2) in self._sides_in(Box(x, y, right, y)) if self._runs else self._sides:
            if (y1 < below and y2 < below) or (y1 > above and y2 > above):
                continue
            turn = (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)
            if -TOLERANCE <= turn <= TOLERANCE and (x - x1) * (x - x2) + (y - y1) * (y - y2) <= TOLERANCE:
                return True
            if (y1 > y) != (y2 > y) and (turn > 0) == (y2 > y1):
                inside = not inside
        return inside

    def spans(self, start: Point, end: Point) -> list[Span]:
        cuts = crossings(start, end, self._sides_in(Box.around([start, end])) if self._runs else self._sides)
        if not cuts:
            return [(0.0, 1.0)] if self.contains(start) else []
        inside = [
            (low, high)
            for low, high in pairwise([0.0, *sorted(cuts), 1.0])
            if high - low > TOLERANCE and self.contains(between(start, end, (low + high) / 2))
        ]
        return joined(inside) if len(inside) > 1 else inside

    def outer_circle(self) -> tuple[float, float, float]:
        x, y, _ = super().outer_circle()
        return x, y, max(dist((x, y), corner) for corner in self.corners) + _MARGIN

    def inner_circle(self) -> Circle | None:
        centre = centre_of(self.corners)
        radius = min(dist(centre, nearest_on_segment(centre, *side)) for side in self._sides)
        return Circle(centre, radius) if self.contains(centre) else None

    def distance_to(self, point: Point) -> float:
        return 0 if self.contains(point) else min(dist(point, nearest_on_segment(point, *side)) for side in self._sides)

    def crosses_itself(self) -> bool:
        """Whether two sides that are not neighbours meet. Sides are sorted, so that only nearby ones are compared."""
        count = len(self._sides)
        boxes = sorted((Box.around(side), place) for place, side in enumerate(self._sides))
        passing: list[tuple[Box, int]] = []
        for box, place in boxes:
            passing = [other for other in passing if other[0].right >= box.left]
            near = (at for other, at in passing if other.top >= box.bottom and other.bottom <= box.top)
            if crossings(*self._sides[place], (self._sides[at] for at in near if 1 < (at - place) % count < count - 1)):
                return True
            passing.append((box, place))
        return False

    def points_round(self, gap: float, step: float) -> Iterator[Point]:
        outwards = 90 if self.area > 0 else -90
        for start, end in pairwise(_simplified(self.outline, abs(gap) / 2)) if self._runs else self._sides:
            heading = bearing(start, end)
            first, last = towards(start, heading, -gap), towards(end, heading, gap)
            yield from along([towards(point, heading + outwards, gap) for point in (first, last)], step)


def _simplified(points: Sequence[Point], error: float) -> list[Point]:
    """A line without the points that are within `error` of the straight line that replaces them."""
    kept, first = [points[0]], 0
    for last in range(2, len(points)):
        skipped = points[first + 1 : last]
        strays = (dist(one, nearest_on_segment(one, points[first], points[last])) > error for one in skipped)
        if len(skipped) > 2 * _RUN or any(strays):
            first = last - 1
            kept.append(points[first])
    return [*kept, points[-1]]


class Line(Shape):
    """A road, a river or a hedge: everything within half its `width` of its points and the lines between them."""

    def __init__(self, points: Sequence[Point], width: float) -> None:
        self.outline, self.width = points, width
        self.box = Box.around(points, width / 2 + TOLERANCE)
        # A traced river has far more points than its width needs.
        self._centre = points = _simplified(points, width / 100) if len(points) > 4 * _RUN else points
        self._pieces = [(Box.around(piece, width / 2 + TOLERANCE), *piece) for piece in pairwise(points)]
        self._strips = [Polygon(self._strip(start, end, width / 2)) for _, start, end in self._pieces]
        # It may still have many pieces, so each run of them has a box too.
        self._runs = [
            (Box.around(points[first : first + _RUN + 1], width / 2 + TOLERANCE), slice(first, first + _RUN))
            for first in range(0, len(self._pieces), _RUN)
        ]

    @staticmethod
    def _strip(start: Point, end: Point, half: float) -> list[Point]:
        side = bearing(start, end) + 90
        return [
            towards(point, side, reach) for point, reach in ((start, half), (end, half), (end, -half), (start, -half))
        ]

    def contains(self, point: Point) -> bool:
        return any(
            box.holds(point) and dist(point, nearest_on_segment(point, start, end)) <= self.width / 2 + TOLERANCE
            for around, run in self._runs
            if around.holds(point)
            for box, start, end in self._pieces[run]
        )

    def spans(self, start: Point, end: Point) -> list[Span]:
        left, right = (start[0], end[0]) if start[0] < end[0] else (end[0], start[0])
        bottom, top = (start[1], end[1]) if start[1] < end[1] else (end[1], start[1])
        (x, y), across, up, found = start, end[0] - start[0], end[1] - start[1], []
        clear = (self.width / 2 + _MARGIN) * hypot(across, up)
        for around, run in self._runs:
            if around.left <= right and around.right >= left and around.bottom <= top and around.top >= bottom:
                for (box, *ends), strip in zip(self._pieces[run], self._strips[run], strict=True):
                    if box.left <= right and box.right >= left and box.bottom <= top and box.top >= bottom:
                        (x1, y1), (x2, y2) = ends
                        first, last = (x1 - x) * up - (y1 - y) * across, (x2 - x) * up - (y2 - y) * across
                        if (first > clear and last > clear) or (first < -clear and last < -clear):
                            continue  # the whole piece is to one side of the line
                        found += strip.spans(start, end)
                        for at in ends:
                            found += _spans_in_circle(start, end, at, self.width / 2)
        return joined(found) if len(found) > 1 else found

    def points_round(self, gap: float, step: float) -> Iterator[Point]:
        """Its centre line is among them, so that a path can follow a road."""
        centre, reach = _simplified(self._centre, abs(gap) / 2), self.width / 2
        yield from along(centre, step)
        for start, end in pairwise(centre):
            heading = bearing(start, end)
            longer = towards(start, heading, -reach), towards(end, heading, reach)
            yield from Polygon(self._strip(*longer, reach)).points_round(gap, step)

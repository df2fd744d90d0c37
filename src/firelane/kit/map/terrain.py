"""The ground on the table, and what it does to a line between two units: sight, cover and aspect."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from math import dist, frexp, hypot, inf
from typing import NamedTuple, TypeAlias

from firelane.kit.map.shapes import TOLERANCE, Box, Circle, Point, Shape, bearing, between, crossings
from firelane.text.memo import Memo

OPEN = "open"
KINDS = ("wood", "building", "bunker", "hill", "field", "rough", "swamp", "hedge", "wall", "road", "river")
# These are crossed, and nothing stands in them. Drawn as an area, they run round its outline.
BARRIERS = ("hedge", "wall")
BLOCKING = ("wood", "building", "bunker")
FRONT, SIDE, REAR = "front", "side", "rear"
# An index divides the table into at most so many squares each way.
_MOST_SQUARES = 128


@dataclass(frozen=True, eq=False)
class Feature:
    kind: str
    shape: Shape
    name: str = ""


class Stretch(NamedTuple):
    """A part of a line that lies on one feature, as fractions of the way along the line."""

    start: float
    end: float
    feature: Feature


class Terrain:
    """A table's size and features. Where features overlap, the later one is the ground, but a hill keeps its height.

    `edge` is how far into a wood a unit can stand and still see out. Nothing is seen past `visibility`.
    """

    def __init__(self, size: Point, features: Sequence[Feature], edge: float, visibility: float | None = None) -> None:
        self.size, self.features, self.edge, self.visibility = size, features, edge, visibility
        self.box = Box.around([(0, 0), size])
        self._areas = [feature for feature in features if feature.kind not in BARRIERS]
        self._barriers = [feature for feature in features if feature.kind in BARRIERS]
        self._all_areas, self._all_barriers = _Index(self._areas, size), _Index(self._barriers, size)
        self._pieces = {feature: list(pairwise(feature.shape.outline)) for feature in self._barriers}
        self._order = {feature: place for place, feature in enumerate(features)}
        # The computer asks about the same places many times, in game after game.
        self.feature_at = lru_cache(maxsize=1 << 14)(self._feature_at)
        self.hills_at = lru_cache(maxsize=1 << 14)(self._hills_at)
        self._surroundings = lru_cache(maxsize=1 << 14)(self._ground_and_barriers_by)
        self._core_of = cache(self._find_core)
        self._is_clear = lru_cache(maxsize=1 << 17)(self._line_is_clear)

    def _feature_at(self, point: Point) -> Feature | None:
        near = self._all_areas.near(point, point)
        return next((feature for feature in reversed(near) if feature.shape.contains(point)), None)

    def _hills_at(self, point: Point) -> tuple[Feature, ...]:
        near = self._all_areas.near(point, point)
        return tuple(feature for feature in near if feature.kind == "hill" and feature.shape.contains(point))

    def ground_at(self, point: Point) -> str:
        feature = self.feature_at(point)
        return feature.kind if feature else OPEN

    def stretches(self, start: Point, end: Point) -> list[Stretch]:
        """The ground along a straight line. Open ground is left out."""
        return _stretches(self._all_areas.near(start, end), start, end)

    def barriers_crossed(self, start: Point, end: Point) -> list[tuple[float, Feature]]:
        """Each hedge or wall that a straight line crosses, and how far along. A later road makes a gap in one."""
        found = []
        for barrier in self._all_barriers.near(start, end):
            for share in {round(share, 9) for share in crossings(start, end, self._pieces[barrier])}:
                ground = self._feature_at(between(start, end, share))
                if not (ground and ground.kind == "road" and self._order[ground] > self._order[barrier]):
                    found.append((share, barrier))
        return found

    def in_sight(self, one: Point, other: Point) -> bool:
        """Whether units at these two points see each other."""
        if self.visibility is not None and dist(one, other) > self.visibility + TOLERANCE:
            return False
        # Always measured from the same end, so that rounding cannot make sight one-way.
        return self._is_clear(one, other) if one <= other else self._is_clear(other, one)

    @cached_property
    def _screens(self) -> "_Index":
        """The features that bear on sight: those that can block it, and any that may be drawn over one of those."""
        screens, blocking = [], list[Box]()
        for feature in self._areas:
            if feature.kind in BLOCKING:
                blocking.append(feature.shape.box)
            if feature.kind == "hill" or any(map(feature.shape.box.meets, blocking)):
                screens.append(feature)
        return _Index(screens, self.size)

    def _find_core(self, feature: Feature) -> Circle | None:
        """A circle inside a feature that blocks sight, with no other ground drawn over it."""
        core = feature.shape.inner_circle() if feature.kind in BLOCKING else None
        later = (one for one in self._areas if self._order[one] > self._order[feature] and one.kind not in BLOCKING)
        return None if core is None or any(one.shape.box.meets(core.box) for one in later) else core

    def _line_is_clear(self, start: Point, end: Point) -> bool:
        if not (near := self._screens.near(start, end)):
            return True
        stood_on, length, may_be_blocked = self.hills_at(start) + self.hills_at(end), dist(start, end), False
        for feature in near:
            if feature.kind == "hill":
                if feature not in stood_on and feature.shape.spans(start, end):
                    return False
            elif feature.kind in BLOCKING and (not stood_on or feature in map(self.feature_at, (start, end))):
                may_be_blocked = True
                # Most blocked lines pass deep through a wood, and a circle is much quicker to test than its outline.
                for low, high in core.spans(start, end) if (core := self._core_of(feature)) and not stood_on else ():
                    if (high - low) * length > 2 * (self.edge + TOLERANCE):
                        return False
        if not may_be_blocked:
            return True
        blocking = [stretch for stretch in _stretches(near, start, end) if stretch.feature.kind in BLOCKING]
        if stood_on:
            stood_in = self.feature_at(start), self.feature_at(end)
            blocking = [stretch for stretch in blocking if stretch.feature in stood_in]
        return all(self._is_seen_through(stretch, start, end) for stretch in blocking)

    def _is_seen_through(self, stretch: Stretch, start: Point, end: Point) -> bool:
        """A wood or a building is seen through only by a unit that is in it: for one edge, or for two if both are."""

        def is_in(point: Point) -> bool:
            return self.ground_at(point) in BLOCKING and stretch.feature.shape.contains(point)

        length, edge = dist(start, end), self.edge + TOLERANCE
        return (
            (stretch.end * length <= edge and is_in(start))
            or ((1 - stretch.start) * length <= edge and is_in(end))
            or (length <= 2 * edge and is_in(start) and is_in(end))
        )

    def shelter(self, target: Point, firer: Point) -> list[str]:
        """The kinds of ground that could give a target cover: what it stands in, and a hedge or wall just before it."""
        ground, has_barriers = self._surroundings(target)
        kinds = [ground]
        if has_barriers and (length := dist(target, firer)):
            just_before = between(target, firer, min(1, (self.edge + TOLERANCE) / length))
            kinds += [barrier.kind for _, barrier in self.barriers_crossed(target, just_before)]
        return kinds

    def _ground_and_barriers_by(self, point: Point) -> tuple[str, bool]:
        """The ground at a point, and whether a hedge or a wall may be just before it."""
        around = Box.around([point], self.edge + 2 * TOLERANCE)
        return self.ground_at(point), any(around.meets(barrier.shape.box) for barrier in self._barriers)


def aspect_of(target: Point, facing: float, firer: Point) -> str:
    """The face that a target shows to a firer.

    >>> [aspect_of((0, 0), 0, firer) for firer in ((5, 5), (5, 4), (-1, -9))]
    ['front', 'side', 'rear']
    """
    return aspect_at(bearing(target, firer) - facing) if firer != target else FRONT


def aspect_at(degrees: float) -> str:
    """The face that is seen from so many degrees off a unit's facing."""
    off_the_front = abs((degrees + 180) % 360 - 180)
    return FRONT if off_the_front <= 45 + TOLERANCE else REAR if off_the_front >= 135 - TOLERANCE else SIDE


# A feature, the four sides of its box, and the centre and radius of a circle round it.
_Bounds: TypeAlias = tuple[Feature, float, float, float, float, float, float, float]


class _Index:
    """Some features, ready to be searched for the few that a line comes near.

    It is a loose quadtree. A line is tested only against the features of the smallest block of four squares that is
    sure to hold it.
    """

    def __init__(self, features: Iterable[Feature], size: Point) -> None:
        self._bounds = [(feature, *feature.shape.box, *feature.shape.outer_circle()) for feature in features]
        self._whole_table, self._least_side = max(size), max(size) / _MOST_SQUARES
        self._blocks = Memo(self._bounds_in)

    def _bounds_in(self, block: tuple[float, float, float]) -> list[_Bounds]:
        """A block is given by the side of its squares, and the column and row of its bottom left one."""
        side, x, y = block
        box = Box.around([(x * side, y * side), ((x + 2) * side, (y + 2) * side)])
        larger = self._bounds if side >= self._whole_table else self._blocks[2 * side, x // 2, y // 2]
        return [bounds for bounds in larger if box.meets(bounds[0].shape.box)]

    def near(self, start: Point, end: Point) -> list[Feature]:
        """Those whose bounding box meets the line's, and whose bounding circle is not to one side of it."""
        (x, y), (end_x, end_y) = start, end
        left, right = (x, end_x) if x < end_x else (end_x, x)
        bottom, top = (y, end_y) if y < end_y else (end_y, y)
        length = hypot(end_x - x, end_y - y)
        side = 2.0 ** frexp(length + self._least_side)[1]
        if not (in_block := self._blocks[side, left // side, bottom // side]):
            return []
        across, up, found = (end_x - x) / (length or inf), (end_y - y) / (length or inf), []
        for feature, its_left, its_bottom, its_right, its_top, its_x, its_y, radius in in_block:
            boxes_meet = its_left <= right and its_right >= left and its_bottom <= top and its_top >= bottom
            if boxes_meet and -radius <= (its_x - x) * up - (its_y - y) * across <= radius:
                found.append(feature)
        return found


def _stretches(features: Iterable[Feature], start: Point, end: Point) -> list[Stretch]:
    found: list[Stretch] = []
    for feature in features:
        for low, high in feature.shape.spans(start, end):
            found = [part for stretch in found for part in _outside(stretch, low, high)] if found else found
            found.append(Stretch(low, high, feature))
    return found


def _outside(stretch: Stretch, low: float, high: float) -> list[Stretch]:
    """What is left of a stretch when a later feature covers the line from `low` to `high`."""
    parts = (stretch.start, min(stretch.end, low)), (max(stretch.start, high), stretch.end)
    return [Stretch(start, end, stretch.feature) for start, end in parts if end - start > TOLERANCE]

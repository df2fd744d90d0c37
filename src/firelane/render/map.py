"""The ground of a battlefield, drawn to look like a wargames table.

Each kind of ground has its own texture and lightness as well as its own colour, so it can be told apart in greyscale.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise
from math import ceil, dist, sqrt
from random import Random
from typing import NamedTuple

from firelane.forces.maps import Drawn
from firelane.kit.map.battlefield import Battlefield
from firelane.kit.map.paths import length_of
from firelane.kit.map.shapes import (
    Box,
    Circle,
    Line,
    Point,
    Polygon,
    Shape,
    Span,
    bearing,
    between,
    centre_of,
    crossings,
    nearest_on_segment,
    towards,
)
from firelane.kit.map.terrain import Feature
from firelane.render.map_marks import Disc, Ink, Inset, Lines, Mark, line, marks_svg, polygon, rectangle

CLOTH = "#a9c17f"
# Every table is drawn with the area of a square this wide, so textures are equally fine on any table.
_SIDE = 800
# On a crowded map the textures thin out, so that the drawing stays small and quick.
_MOST_TEXTURE, _MOST_BRIDGE_TESTS, _MOST_CONTOUR_POINTS = 1_200, 3_000, 72
_CONTOUR = "#8a6a35"


def ground_svg(field: Battlefield | Drawn) -> str:
    """An SVG of the ground alone, in the table's own lengths. The table's point (x, y) is at (x, depth - y) in it."""
    ground, (width, depth) = ground_of(field.size, field.features), field.size
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{depth:g}" '
        f'viewBox="0 0 {width:g} {depth:g}">{marks_svg([ground._replace(scale=width / ground.size[0])])}</svg>'
    )


def ground_of(size: Point, features: Sequence[Feature], side: float = _SIDE) -> Inset:
    """Later features lie over earlier ones. A hill's foot shows through, since it keeps its height under them."""
    scale = side / sqrt(size[0] * size[1])
    table = Box(0, 0, size[0] * scale, size[1] * scale)
    drawn = [Feature(one.kind, _scaled(one.shape, scale, size[1])) for one in features]
    textured = sum(_area_on(table, one.shape) for one in drawn if one.kind in ("wood", "rough", "swamp", "field"))
    painter = _Painter(table, max(1, sqrt(textured / 13**2 / _MOST_TEXTURE)))
    marks: list[Mark] = [rectangle(Ink(CLOTH), *table), painter.grass()]
    rivers: list[Shape] = []
    for kind, alike in groupby(drawn, lambda one: one.kind):
        shapes = [one.shape for one in alike]
        if kind in _WAYS:
            marks += _ways(_WAYS[kind], shapes)
            marks += painter.bridges(shapes, rivers) if kind == "road" else []
            rivers += shapes if kind == "river" else []
        else:
            marks += (mark for shape in shapes for mark in getattr(painter, kind)(shape))
    feet = [one.shape.outline for one in drawn if one.kind == "hill" and not isinstance(one.shape, Line)]
    marks.append(Lines(feet, Ink(stroke="#b8975a", width=1.6, dash=(1, 4))))
    return Inset(marks, (table.right, table.top))


def _scaled(shape: Shape, scale: float, depth: float) -> Shape:
    points = [(x * scale, (depth - y) * scale) for x, y in shape.outline]
    if isinstance(shape, Circle):
        return Circle((shape.centre[0] * scale, (depth - shape.centre[1]) * scale), shape.radius * scale)
    return Line(points, shape.width * scale) if isinstance(shape, Line) else Polygon(points[:-1])


def _area_on(table: Box, shape: Shape) -> float:
    whole = length_of(shape.outline) * shape.width if isinstance(shape, Line) else abs(Polygon(shape.outline).area)
    return min(whole, table.right * table.top)


def _filled(shape: Shape, fill: str, edge: str = "", width: float = 1.2) -> list[Mark]:
    if isinstance(shape, Line):
        inks = [Ink(stroke=edge, width=shape.width + width)] * bool(edge)
        inks.append(Ink(stroke=fill, width=max(1, shape.width - width)))
        return [line(ink, *shape.outline) for ink in inks]
    return [_traced(shape, Ink(fill, edge, width))]


def _traced(shape: Shape, ink: Ink) -> Mark:
    if isinstance(shape, Circle):
        return Disc(shape.centre, shape.radius, ink)
    return line(ink, *shape.outline) if isinstance(shape, Line) else polygon(ink, *shape.outline[:-1])


def _shifted(points: Sequence[Point], right: float, down: float) -> list[Point]:
    return [(x + right, y + down) for x, y in points]


def _dots(points: Sequence[Point], colour: str, width: float) -> Lines:
    return Lines([[point] for point in points], Ink(stroke=colour, width=width))


def _spans(shape: Shape, start: Point, end: Point) -> list[Span]:
    """As `Shape.spans`, but quick for a polygon of any size. The line starts outside it, and meets no corner."""
    if not isinstance(shape, Polygon):
        return shape.spans(start, end)
    cuts = sorted(crossings(start, end, pairwise(shape.outline)))
    return list(zip(cuts[::2], cuts[1::2], strict=False))


class _Painter:
    """It has a method for each kind of ground. Textures are random, but the same each time. `thinning` spaces them."""

    def __init__(self, table: Box, thinning: float) -> None:
        self.table, self.thinning, self._random = table, thinning, Random(0).random
        self._bridge_tests = iter(range(_MOST_BRIDGE_TESTS))

    def _rows(self, shape: Shape, step: float) -> Iterator[tuple[float, float, float]]:
        """Level stretches across the part of a shape that is on the table, each as left, right and y."""
        box, top, bottom = shape.box, max(0, shape.box.bottom), min(self.table.top, shape.box.top)
        count, start, length = max(1, round((bottom - top) / step)), box.left - 1, box.right - box.left + 2
        for y in (top + (row + 0.5013) * (bottom - top) / count for row in range(count)):
            for low, high in islice(_spans(shape, (start, y), (start + length, y)), 40):
                left, right = max(0, start + low * length), min(self.table.right, start + high * length)
                if left < right:
                    yield left, right, y

    def _scatter(self, shape: Shape, step: float, margin: float) -> list[Point]:
        """Whole-numbered points, about `step` apart, that keep about `margin` inside a shape."""
        step, points = step * self.thinning, list[Point]()
        for left, right, y in self._rows(shape, step):
            if (room := right - left - 2 * margin) >= 0:
                count = int(room / step + 0.3 + self._random())
                for place in range(count):
                    x = left + margin + room * (place + 0.15 + 0.7 * self._random()) / count
                    points.append((round(x), round(y + (self._random() - 0.5) * min(step, 13) * 0.5)))
        return points

    def grass(self) -> Mark:
        count = int(self.table.right * self.table.top / 75**2)
        spots = ((self._random() * self.table.right, self._random() * self.table.top) for _ in range(count))
        tufts = [_shifted([(-2, -3), (0, 0), (1, -4)], round(x), round(y)) for x, y in spots]
        return Lines(tufts, Ink(stroke="#93ad69"))

    def wood(self, shape: Shape) -> list[Mark]:
        trees, crown = self._scatter(shape, 13, 3), 12 * min(1.5, self.thinning)
        return [
            *_filled(shape, "#628a4c", "#2f5230"),
            _dots(_shifted(trees, 1, 1), "#27472a", crown + 1),
            _dots(trees, "#41733c", crown - 1),
            _dots(_shifted(trees, -1, -2), "#6a9c52", crown * 0.4),
        ]

    def hill(self, shape: Shape) -> list[Mark]:
        marks = _filled(shape, "#c3c88a", _CONTOUR, 1.6)
        for share, colour in ((0.3, "#d5d29a"), (0.62, "#e5dcae")):
            if contour := _contour(shape, share):
                marks += _filled(contour, colour, _CONTOUR, 0.8)
        return marks

    def field(self, shape: Shape) -> list[Mark]:
        furrows = [[(left, y), (right, y)] for left, right, y in self._rows(shape, 6 * self.thinning**2)]
        ink = Ink(stroke="#bd9f4a", width=1.4, square=True)
        return [*_filled(shape, "#e3cf7e", "#9c8038"), Lines(furrows, ink)]

    def rough(self, shape: Shape) -> list[Mark]:
        spots = self._scatter(shape, 14, 4)
        rocks = [_shifted([(-4, 2), (-2, -3), (2, -2), (4, 2)], *spot) for spot in spots[::2]]
        return [
            *_filled(shape, "#b9ad8a", "#857957"),
            Lines(rocks, Ink("#dad5c6", "#5f5744", 0.9), closed=True),
            _dots(spots[1::2], "#6f6650", 3),
        ]

    def swamp(self, shape: Shape) -> list[Mark]:
        spots, reed = self._scatter(shape, 17, 6), [(-3, -4), (0, 0), (0, -6), (0, 0), (3, -4)]
        water = [_shifted([(-5, 1), (5, 1)], *spot) for spot in spots]
        return [
            *_filled(shape, "#8db3a0", "#4c7a70"),
            Lines(water, Ink(stroke="#cfe6ea", width=2)),
            Lines([_shifted(reed, *spot) for spot in spots], Ink(stroke="#23504a")),
        ]

    def building(self, shape: Shape) -> list[Mark]:
        """Four walls get a hipped roof. Any other shape gets rows of tiles."""
        marks = _filled(shape, "#c8704f", "#3d2018", 1.5)
        if not (isinstance(shape, Polygon) and len(shape.corners) == 4 and _is_convex(shape)):
            tiles = [[(left, y), (right, y)] for left, right, y in islice(self._rows(shape, 5), 60)]
            return [*marks, Lines(tiles, Ink(stroke="#8f4630", width=0.9, square=True))]
        a, b, c, d = shape.corners
        if dist(a, b) < dist(b, c):
            a, b, c, d = b, c, d, a
        ends, hip = (between(d, a, 0.5), between(b, c, 0.5)), min(0.5, dist(b, c) / dist(a, b) * 0.4)
        near, far = between(*ends, hip), between(*ends, 1 - hip)
        shaded = max((a, b, far, near), (c, d, near, far), key=lambda slope: sum(centre_of(slope)))
        ridges = Lines([[a, near, d], [b, far, c], [near, far]], Ink(stroke="#3d2018", width=0.8))
        return [*marks, polygon(Ink("#9a4a33"), *shaded), ridges]

    def bunker(self, shape: Shape) -> list[Mark]:
        roof = _contour(shape, 0.4, least=0)
        return [*_filled(shape, "#6d7072", "#1f2123", 2), *(_filled(roof, "#d3d5d4", "#1f2123", 0.8) if roof else ())]

    def hedge(self, shape: Shape) -> list[Mark]:
        width = max(5, shape.width if isinstance(shape, Line) else 0)
        return [
            _traced(shape, Ink(stroke="#1f3f22", width=width * 0.8)),
            _traced(shape, Ink(stroke="#1f3f22", width=width + 2, dash=(0.1, width + 0.5))),
            _traced(shape, Ink(stroke="#54893f", width=width - 1, dash=(0.1, width + 0.5))),
        ]

    def wall(self, shape: Shape) -> list[Mark]:
        width = max(4.6, shape.width if isinstance(shape, Line) else 0)
        return [
            _traced(shape, Ink(stroke="#3b3b39", width=width, square=True)),
            _traced(shape, Ink(stroke="#dedbd0", width=width - 1.8, dash=(6, 1.2), square=True)),
        ]

    def bridges(self, roads: Sequence[Shape], rivers: Sequence[Shape]) -> Iterator[Mark]:
        """A deck with parapets, wherever a road is laid over a river."""
        for road in (road for road in roads if isinstance(road, Line) and rivers):
            tests = ((piece, river) for piece in pairwise(road.outline) for river in rivers)
            for ((start, end), river), _ in zip(tests, self._bridge_tests, strict=False):
                for low, high in river.spans(start, end)[:4]:
                    more = (3 + road.width / 4) / dist(start, end)
                    deck = between(start, end, max(0, low - more)), between(start, end, min(1, high + more))
                    for colour, extra in (("#3b3b39", 5), ("#cfcabb", 0)):
                        yield line(Ink(stroke=colour, width=max(3, road.width) + extra, square=True), *deck)


def _is_convex(shape: Polygon) -> bool:
    a, b, c, d = shape.corners
    return bool(crossings(a, c, [(b, d)]))


def _contour(shape: Shape, share: float, least: float = 6) -> Shape | None:
    """The same shape, this share of the way in from its edge to its middle. One thinner than `least` has none."""
    if isinstance(shape, Circle):
        return Circle(shape.centre, shape.radius * (1 - share)) if shape.radius > least else None
    if isinstance(shape, Line):
        return Line(shape.outline, shape.width * (1 - share)) if shape.width > 2 * least else None
    assert isinstance(shape, Polygon)
    length = length_of(shape.outline)
    if (thickness := 2 * abs(shape.area) / length) <= least:
        return None
    if len(shape.corners) == 4 and not least and _is_convex(shape):
        return Polygon([between(corner, centre_of(shape.corners), share) for corner in shape.corners])
    # Step inwards from points along the outline, and drop each one that has come too near another side.
    corners = shape.corners[:: ceil(len(shape.corners) / _MOST_CONTOUR_POINTS)]
    sides, depth = list(pairwise([*corners, corners[0]])), thickness * share * 0.85
    step, inwards, points = max(10, length / _MOST_CONTOUR_POINTS), -90 if shape.area > 0 else 90, []
    for start, end in sides:
        count = ceil(dist(start, end) / step)
        for place in range(count):
            point = towards(between(start, end, (place + 0.5) / count), bearing(start, end) + inwards, depth)
            if all(dist(point, nearest_on_segment(point, *side)) > depth * 0.97 for side in sides):
                points.append(point)
    return Polygon(points) if len(points) > 2 else None


class _Way(NamedTuple):
    bank: str
    surface: str
    middle: Ink


_WAYS = {
    "road": _Way("#8b7a58", "#eadfc2", Ink(stroke="#c9b992", width=1, dash=(6, 6))),
    "river": _Way("#2f6690", "#6aa9d8", Ink(stroke="#c4e2f5", width=1.2, dash=(9, 14))),
}


def _ways(way: _Way, shapes: Sequence[Shape]) -> list[Mark]:
    """All the banks are drawn first, so that roads or rivers that meet run into each other."""
    banks = [mark for shape in shapes for mark in _filled(shape, way.bank, way.bank, 1.6)[:1]]
    surfaces = [mark for shape in shapes for mark in _filled(shape, way.surface)]
    return [*banks, *surfaces, Lines([shape.outline for shape in shapes if isinstance(shape, Line)], way.middle)]

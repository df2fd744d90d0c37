"""Reading a scenario's `[map]`: its size, its features and its objectives. Each fault is reported by name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from firelane.forces.reports import Faults
from firelane.forces.rows import as_text
from firelane.kit.map.battlefield import Objective
from firelane.kit.map.shapes import TOLERANCE, Box, Circle, Line, Point, Polygon, Shape
from firelane.kit.map.terrain import BARRIERS, KINDS, Feature
from firelane.kit.points import point_of
from firelane.kit.units import Name
from firelane.text.errors import InputError, blaming, quoted
from firelane.text.names import find, pick, plain
from firelane.text.numbers import read_whole

T = TypeVar("T")

MOST_FEATURES, MOST_CORNERS, MOST_OBJECTIVES = 500, 5_000, 50
# In edges, for an objective that gives no radius.
USUAL_RADIUS = 4
_SHAPES = ("polygon", "circle", "line")
MAP_KEYS = ("size", "features", "objectives")
FEATURE_KEYS = ("kind", "name", *_SHAPES, "width")
OBJECTIVE_KEYS = ("name", "at", "radius", "points")
_OTHER_KINDS = {f"{kind}s": kind for kind in KINDS} | {
    "forest": "wood",
    "house": "building",
    "marsh": "swamp",
    "stream": "river",
    "bridge": "road",
}
_NAME = Name("")


class Drawn(NamedTuple):
    size: Point
    features: Sequence[Feature]
    objectives: Sequence[Objective]


class MapReader:
    """`length` reads a length on the table, and `edge` is the game's own."""

    def __init__(self, length: Callable[[object], float], edge: float, what: str, faults: Faults) -> None:
        self._length, self._edge, self._what, self._faults = length, edge, what, faults

    def read(self, given: object) -> Drawn:
        with blaming(f"{self._what}, map"):
            _check_nothing_has_strayed(given)
            table = _keyed(given, MAP_KEYS)
            size = self._size(_needed(table, "size", "Give its width and depth, as in size = [72, 48]."))
            features, objectives = (_tables(table, key) for key in ("features", "objectives"))
            _check_limits(features, objectives)
        box = Box.around([(0, 0), size])
        drawn = Drawn(
            size,
            list(self._each("feature", features, lambda one, _: self._feature(one, box))),
            list(self._each("objective", objectives, lambda one, number: self._objective(one, number, box))),
        )
        for name, alike in groupby(sorted((one.name for one in drawn.objectives), key=plain), plain):
            if len(names := list(alike)) > 1:
                self._faults.add(f"{self._what}, objective {quoted(names[0] or name)}", "another has the same name.")
        return drawn

    def _each(self, what: str, tables: Sequence[Any], read: Callable[[Any, int], T]) -> Iterator[T]:
        for number, table in enumerate(tables, 1):
            called = next((table[key] for name in ("name", "kind") for key in table if find(as_text(key), [name])), "")
            try:
                yield read(table, number)
            except InputError as error:
                self._faults.add(f"{self._what}, {what} {number}" + (f" ({quoted(called)})" if called else ""), error)

    def _size(self, given: object) -> Point:
        if not (isinstance(given, list | tuple) and len(given) == 2):
            raise InputError("size: give two lengths in brackets, the width and then the depth, as in [72, 48].")
        with blaming("size"):
            size = self._length(given[0]), self._length(given[1])
        if min(size) < self._edge:
            raise InputError(f"size: the table must be at least {self._edge:g} each way.")
        return size

    def _feature(self, given: object, box: Box) -> Feature:
        table = _keyed(given, FEATURE_KEYS)
        typed = _needed(table, "kind", f"Choose from: {', '.join(KINDS)}.")
        kind = _OTHER_KINDS.get(find(as_text(typed), _OTHER_KINDS) or "") or pick("kind", typed, KINDS)
        shapes = [shape for shape in _SHAPES if shape in table]
        if len(shapes) != 1:
            raise InputError("give it exactly one of polygon, circle and line.")
        if "width" in table and shapes != ["line"]:
            raise InputError("width is only for a line. Leave it out.")
        with blaming("width"):
            width = self._length(table.get("width", 0)) or (0 if kind in BARRIERS else self._edge)
        with blaming(shapes[0]):
            shape = self._shape(shapes[0], table[shapes[0]], width)
        if shape.box.right < 0 or shape.box.top < 0 or shape.box.left > box.right or shape.box.bottom > box.top:
            raise InputError("it lies wholly off the map.")
        return Feature(kind, shape, _NAME.read(table["name"]) if "name" in table else "")

    def _shape(self, shape: str, given: Any, width: float) -> Shape:
        if shape == "polygon":
            return read_polygon(given)
        if shape == "line":
            return Line(_points(given, 2), width)
        if not (isinstance(given, list | tuple) and len(given) == 3 and (radius := self._length(given[2]))):
            raise InputError("give its centre and then its radius, as in [52, 30, 7].")
        return Circle(point_of(given[:2]), radius)

    def _objective(self, given: object, number: int, box: Box) -> Objective:
        table = _keyed(given, OBJECTIVE_KEYS)
        at = point_of(_needed(table, "at", "Give its place, as in at = [36, 24]."))
        if not box.holds(at):
            raise InputError(f"it is off the map, at {at[0]:g}, {at[1]:g}.")
        with blaming("radius"):
            radius = self._length(table["radius"]) if "radius" in table else USUAL_RADIUS * self._edge
            if not radius:
                raise InputError("give more than 0.")
        with blaming("points"):
            points = read_whole(table.get("points", 1), 0, 1_000)
        return Objective(_NAME.read(table.get("name", f"Objective {number}")), at, radius, points)


def read_polygon(given: object) -> Polygon:
    """It may end with its first corner again."""
    corners = _points(given, 3)
    polygon = Polygon(corners[:-1] if corners[0] == corners[-1] else corners)
    if polygon.crosses_itself():
        raise InputError("its outline crosses itself. List its corners in order, going round it.")
    if abs(polygon.area) <= TOLERANCE:
        raise InputError("its corners are in one line, so it has no area.")
    return polygon


def _points(given: object, least: int) -> list[Point]:
    if isinstance(given, list | tuple) and len(given) > MOST_CORNERS + 1:
        raise InputError(f"that is past the limit of {MOST_CORNERS:,} corners. Draw it more simply.")
    listed = isinstance(given, list | tuple) and all(isinstance(point, list | tuple | str) for point in given)
    points = [point for point, _ in groupby(map(point_of, given))] if listed else []  # type: ignore[call-overload]
    if len(points) < least:
        example = [[8, 18], [26, 16], [28, 26]][:least]
        raise InputError(f"give at least {least} different points, each in its own brackets, as in {example}.")
    return points


def _check_limits(features: Sequence[Mapping[str, Any]], objectives: Sequence[object]) -> None:
    """A polygon's first corner counts once, even if it is given again at the end."""
    corners = sum(
        len(value) - (len(value) > 1 and value[0] == value[-1])
        for table in features
        for key, value in table.items()
        if isinstance(value, list | tuple) and plain(as_text(key)) != "circle"
    )
    for count, most, what in (
        (len(features), MOST_FEATURES, "features"),
        (corners, MOST_CORNERS, "corners"),
        (len(objectives), MOST_OBJECTIVES, "objectives"),
    ):
        if count > most:
            raise InputError(f"{count:,} {what} is past the limit of {most:,}. Use fewer.")


def _check_nothing_has_strayed(given: object) -> None:
    """In TOML, a key that is typed below `[map]` belongs to the map."""
    for key in given if isinstance(given, Mapping) else ():
        if stray := find(as_text(key), ("turns", "visibility", "ruleset", "first")):
            raise InputError(f"{stray} belongs to the whole scenario. Move it above the line [map].")


def map_key(typed: str, keys: Sequence[str]) -> str | None:
    """The proper spelling of one of these keys. `[[map.feature]]` is as good as `features`."""
    return find(f"{typed}s", keys) or find(typed, keys)


def _keyed(given: object, keys: Sequence[str]) -> dict[str, Any]:
    """A table with its keys properly spelt."""
    if not isinstance(given, Mapping):
        raise InputError(f"give a table with the keys {', '.join(keys)}, not {quoted(given)}.")
    table: dict[str, Any] = {}
    for typed, value in given.items():
        if (key := map_key(as_text(typed), keys) or pick("key", as_text(typed), keys)) in table:
            raise InputError(f"{key} is given twice. Keep one of them.")
        table[key] = value
    return table


def _needed(table: Mapping[str, Any], key: str, advice: str) -> Any:
    if key not in table:
        raise InputError(f"{key} is missing. {advice}")
    return table[key]


def _tables(table: Mapping[str, Any], key: str) -> Sequence[Mapping[str, Any]]:
    given = table.get(key, [])
    if not (isinstance(given, list | tuple) and all(isinstance(one, Mapping) for one in given)):
        raise InputError(f"{key} must be a list of tables. Write each in braces: [{{ ... }}, {{ ... }}].")
    return given

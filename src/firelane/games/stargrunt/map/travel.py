"""A unit on its way: it follows its route, halts in each overwatch lane, and goes on unless it is stopped there."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist, inf

from firelane.games.stargrunt.map.ground import ground_of
from firelane.games.stargrunt.map.lanes import lanes_entered
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.morale import StargruntPlay
from firelane.games.stargrunt.referee.state import Route, UnitState
from firelane.kit.map.movement import follow, reveal
from firelane.kit.map.paths import Path
from firelane.kit.map.shapes import TOLERANCE, Point, bearing, between, towards

# The directions that a retreat tries, in degrees from straight back.
_WAYS_BACK = (0, 30, -30, 60, -60, 90, -90)


def go_on(play: StargruntPlay, unit: UnitState) -> None:
    """Take a unit to the end of its route, or to the first lane on it."""
    route = unit.route
    assert route
    points = [unit.at, *route.points]
    entry = lanes_entered(play.game, unit, points, route.watchers)
    if entry is None:
        unit.route = None
        if route.facing is not None or any(point != unit.at for point in points) or not route.watchers:
            step(play, unit, points, route.facing)
        unit.take_cover(route.cover or unit.cover, play.rules)
        return
    there, route.points = split(points, entry.distance)
    if entry.distance > TOLERANCE:
        step(play, unit, there)
    else:
        unit.place.facing = round(bearing(unit.at, next(point for point in points if point != unit.at)), 1)
        ground_of(play.game).leave_cover(unit)
        reveal(play, unit, "by moving")
    for watcher in entry.watchers:
        route.watchers.append(watcher.name)
        text = f"{unit.name} enters the lane of {watcher.name}, which may fire at it from overwatch."
        play.owe("overwatch", watcher.name, text, target=unit.name)
    play.owe("move-on", unit.name, f"{unit.name} moves on, unless it has been stopped.")


def move_on(play: StargruntPlay, unit: UnitState) -> None:
    if unit.suppression or unit.immobilised:
        unit.route = None
    if unit.route:
        go_on(play, unit)


def step(play: StargruntPlay, unit: UnitState, points: Sequence[Point], facing: float | None = None) -> None:
    """One part of a move. The unit's path keeps all of this turn's parts."""
    before, path = unit.place.path, ground_of(play.game).paths_for(unit).through(points)
    follow(play, unit, path if path.cost < inf else Path(points, path.length), facing)
    unit.place.path = [*before[:-1], *unit.place.path]


def split(points: Sequence[Point], distance: float) -> tuple[list[Point], list[Point]]:
    """A path as far as some distance along it, and the points that come after."""
    for place, (start, end) in enumerate(pairwise(points), 1):
        length = dist(start, end)
        if length and distance <= length:
            return [*points[:place], between(start, end, distance / length)], list(points[place:])
        distance -= length
    return list(points), [points[-1]]


def as_far_as(game: Stargrunt, unit: UnitState, points: Sequence[Point], allowance: float) -> list[Point]:
    """As much of a path as a move of this length covers."""
    paths = ground_of(game).paths_for(unit)
    reached = paths.first_part(Path(points, 0), allowance)
    # That is found to within a hair, so try whether the rest of the move fits too, as it does on open ground.
    whole = split(points, reached.length + allowance - reached.cost)[0]
    return whole if paths.through(whole).cost <= allowance + 1e-6 else list(reached.points)


def way_back(game: Stargrunt, unit: UnitState, enemy: UnitState) -> list[Point]:
    """A full move straight away from an enemy. If the table's edge or the ground is in the way, it veers aside."""
    ground, start = ground_of(game), unit.at
    away = bearing(enemy.at, start) if enemy.at != start else enemy.place.facing
    move, paths, tried = ground.move_of(unit), ground.paths_for(unit), []
    for turn in _WAYS_BACK:
        end = _on_the_table(towards(start, away + turn, move), ground.field.size)
        whole = paths.through([start, end])
        way = list(whole.points) if whole.cost <= move + 1e-6 else as_far_as(game, unit, [start, end], move)
        tried.append(way)
        if (whole.cost if whole.cost <= move + 1e-6 else paths.through(way).cost) >= move - ground.edge / 10:
            return way
    return max(tried, key=lambda way: dist(way[-1], enemy.at))


def _on_the_table(point: Point, size: Point) -> Point:
    return round(min(max(point[0], 0), size[0]), 6), round(min(max(point[1], 0), size[1]), 6)


def route_along(points: Sequence[Point], watchers: Sequence[str] = ()) -> Route:
    """From a path whose first point is where the unit stands."""
    return Route(points=list(points[1:] or points), watchers=list(watchers))

"""Moving a unit across the map, and hidden units coming to light."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, repeat
from math import dist, floor, inf
from typing import Any

from firelane.kit.map.paths import Path, Paths
from firelane.kit.map.rules import map_of, taped
from firelane.kit.map.shapes import TOLERANCE, Circle, Point, along, bearing, between, compass_point, nearest_on_segment
from firelane.kit.map.terrain import OPEN
from firelane.kit.points import point_in_words
from firelane.kit.referee import Play
from firelane.kit.referee_state import Game, Piece

# A hidden unit is spotted within this many times `edge`.
SPOTTING_EDGES = 6
# A moving unit looks for hidden enemies this many times in each `edge` of its path.
_LOOKS_AN_EDGE = 10
# After this many turns, a unit that has gone out of sight could be anywhere.
TURNS_REMEMBERED = 2


def plan_move(play: Play[Any], unit: Piece, to: Point, via: Sequence[Point], allowance: float) -> Path:
    """The cheapest path, or the one through `via`. One that the unit cannot make is a breach."""
    rules = map_of(play.game)
    paths = rules.paths_for(unit)
    for point in (*via, to):
        rules.check_on_the_table(point)
    path = paths.through([unit.at, *via, to])
    if not via and path.cost > 0:
        path = paths.cheapest(unit.at, to) or path
    if path.cost == inf:
        play.breach(f"{unit.name} cannot make that move: {_why_there_is_no_way(paths, unit.at, to)}.")
        return Path(path.points, path.length)
    if path.cost > allowance + 1e-6:
        # They are rounded apart, so that a move which is only just too long does not read as one that fits.
        has = f"has only {rules.shown(floor(allowance * 10 + 1e-6) / 10)}" if allowance else "cannot move"
        play.breach(f"That move needs {rules.shown(taped(path.cost))} of movement, and {unit.name} {has}.")
    return path


def _why_there_is_no_way(paths: Paths, start: Point, end: Point) -> str:
    if not paths.can_enter(end):
        return f"it cannot enter a {paths.terrain.ground_at(end)}"
    if not paths.can_enter(start):
        return f"it stands in a {paths.terrain.ground_at(start)}, which it cannot move through"
    return "there is no way for it to get there"


def follow(play: Play[Any], unit: Piece, path: Path, facing: float | None = None) -> None:
    """Move a unit along a path. It ends facing the way that it was going, unless `facing` says otherwise."""
    rules, place, (*_, before, end) = map_of(play.game), unit.place, path.points
    place.path = [(round(x, 3), round(y, 3)) for x, y in path.points]
    faced = compass_point(place.facing)
    if facing is not None or before != end:
        place.facing = round(bearing(before, end), 1) if facing is None else facing
    if path.length <= TOLERANCE:
        faces = compass_point(place.facing)
        play.tell(f"{unit.name} {'stays where it is, facing' if faces == faced else 'turns to face'} {faces}.")
        return
    place.at, place.has_moved = end, True
    place.moved_by = round(place.moved_by + path.cost, 6)
    rules.leave_cover(unit)
    feature = rules.terrain.feature_at(end)
    ground = feature.name or f"the {feature.kind}" if feature else f"the {OPEN}"
    word = "on" if feature and feature.kind in ("hill", "road") else "in"
    play.tell(f"{unit.name} moves {rules.shown(path.length)} to {point_in_words(end)}, {word} {ground}.")
    reveal(play, unit, "by moving")
    _spot_on_the_way(play, unit, path)


def reveal(play: Play[Any], unit: Piece, how: str) -> None:
    if unit.place.hidden:
        unit.place.hidden = False
        play.tell(f"{unit.name} is revealed {how}.")


def note_sightings(game: Game[Any]) -> None:
    """Record where each unit is that an enemy can see, so that the computer can remember it once it is out of sight."""
    in_sight, progress, units = map_of(game).terrain.in_sight, game.state_of_play, game.fighting()
    eyes = {side: [unit.at for unit in units if unit.side != side] for side in game.sides()}
    seen = {
        unit.name: (unit.at[0], unit.at[1], game.turn)
        for unit in units
        if not unit.place.hidden and any(map(partial(in_sight, unit.at), eyes[unit.side]))
    }
    lately = {name: one for name, one in (progress.last_seen or {}).items() if game.turn - one[2] <= TURNS_REMEMBERED}
    progress.last_seen = {**lately, **seen} or None


def spot_hidden_units(play: Play[Any]) -> None:
    game, rules = play.game, map_of(play.game)
    if not (hiding := game.units_that(_is_hiding)):
        return
    reach, units = SPOTTING_EDGES * rules.edge + TOLERANCE, game.fighting()
    eyes_on = {side: [one.at for one in units if one.side != side] for side in {unit.side for unit in hiding}}
    for unit in hiding:
        if min(map(dist, repeat(unit.at), eyes_on[unit.side]), default=inf) <= reach:
            near = (one for one in units if one.side != unit.side and dist(one.at, unit.at) <= reach)
            if spotter := next((one for one in near if rules.terrain.in_sight(one.at, unit.at)), None):
                reveal(play, unit, f"to {spotter.name}")


def _spot_on_the_way(play: Play[Any], mover: Piece, path: Path) -> None:
    """Reveal the hidden enemies that a unit passes, even if it cannot see them from where it stops."""
    rules = map_of(play.game)
    for unit in () if mover.out else play.game.units_that(_is_hiding):
        if unit.side != mover.side:
            passed = _points_near(unit.at, path, SPOTTING_EDGES * rules.edge + TOLERANCE, rules.edge / _LOOKS_AN_EDGE)
            if any(rules.terrain.in_sight(point, unit.at) for point in passed):
                reveal(play, unit, f"to {mover.name}")


def _points_near(centre: Point, path: Path, reach: float, step: float) -> Iterator[Point]:
    """Points along the parts of a path that come within some reach of a centre."""
    for start, end in pairwise(path.points):
        if dist(centre, nearest := nearest_on_segment(centre, start, end)) <= reach:
            yield nearest
            for span in Circle(centre, reach).spans(start, end):
                yield from along([between(start, end, share) for share in span], step)


def _is_hiding(unit: Piece) -> bool:
    return unit.position is not None and unit.position.hidden and not unit.in_reserve

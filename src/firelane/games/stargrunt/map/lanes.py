"""Overwatch lanes: their shape, and where a move first enters one."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import ceil, dist
from typing import NamedTuple

from firelane.games.stargrunt.map.ground import ground_of
from firelane.games.stargrunt.map.shots import weapon_for
from firelane.games.stargrunt.moves import lane_widening
from firelane.games.stargrunt.referee.activation import forbidden
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.state import UnitState
from firelane.games.stargrunt.rulings import ENTERING_A_LANE
from firelane.games.stargrunt.tables import StargruntTables
from firelane.kit.map.rules import Measurement
from firelane.kit.map.shapes import Point, bearing, between, nearest_on_segment, span_of_contact, towards
from firelane.kit.map.terrain import REAR, aspect_of
from firelane.tables.rules import Rules

# Sight along a lane is tested at this many points in each `edge` of a move.
_LOOKS_AN_EDGE = 2


class Entry(NamedTuple):
    """How far along a path it enters a lane, and whose lanes it is in there."""

    distance: float
    watchers: list[UnitState]


@lru_cache(maxsize=4_096)
def cross_sections(at: Point, facing: float, frontage: float, length: float, rules: Rules) -> list[tuple[Point, Point]]:
    """The left and right edges of a lane at its two ends, and wherever its rate of widening changes."""
    bends = [int(far) for far in rules.tables(StargruntTables).overwatch_example if 0 < int(far) < length]
    marks = [(far, lane_widening(far, rules)) for far in map(Fraction, (0, *bends, length))]
    kept = [marks[0], *(mark for place, mark in enumerate(marks[1:-1]) if _bends(*marks[place : place + 3])), marks[-1]]
    middles = ((towards(at, facing, float(far)), (frontage + float(gained)) / 2) for far, gained in kept)
    return [(towards(middle, facing - 90, half), towards(middle, facing + 90, half)) for middle, half in middles]


def _bends(*marks: tuple[Fraction, Fraction]) -> bool:
    return len({(wider - width) / (farther - far) for (far, width), (farther, wider) in pairwise(marks)}) > 1


def may_watch(game: Stargrunt, watcher: UnitState, mover: UnitState) -> bool:
    """Whether it is on overwatch, and free to fire at this enemy."""
    if not watcher.overwatch or watcher.side == mover.side or watcher.out or watcher.in_reserve:
        return False
    return mover.name not in watcher.targets and not forbidden(game, watcher, "fire", watcher.suppression)


def _is_on_overwatch(unit: UnitState) -> bool:
    return unit.overwatch


def lanes_entered(
    game: Stargrunt, mover: UnitState, points: Sequence[Point], passed: Collection[str] = ()
) -> Entry | None:
    """The first place on a path at which a watcher has a shot. The mover faces the way that it goes."""
    watchers = [
        unit for unit in game.units_that(_is_on_overwatch) if unit.name not in passed and may_watch(game, unit, mover)
    ]
    if watchers and ground_of(game).rules.picks(ENTERING_A_LANE, "from-outside"):
        watchers = [unit for unit in watchers if _first_shot(game, unit, mover, points[0], points[0]) is None]
    gone = 0.0
    for start, end in pairwise(points) if watchers else ():
        shares = [(_first_shot(game, watcher, mover, start, end), watcher) for watcher in watchers if start != end]
        if found := [(share, watcher) for share, watcher in shares if share is not None]:
            first = min(share for share, _ in found)
            return Entry(gone + first * dist(start, end), [watcher for share, watcher in found if share <= first])
        gone += dist(start, end)
    return None


def _first_shot(game: Stargrunt, watcher: UnitState, mover: UnitState, start: Point, end: Point) -> float | None:
    """How far along a straight move, as a share of it."""
    ground, facing = ground_of(game), mover.place.facing if start == end else bearing(start, end)
    easiest = Measurement(dist(watcher.at, nearest_on_segment(watcher.at, start, end)), True, "open", REAR)
    if weapon_for(game, watcher, mover, easiest, watch=True) is None:
        return None
    edges = cross_sections(
        watcher.at, watcher.place.facing, ground.frontage(watcher), sum(ground.field.size), ground.rules
    )
    body = ground.outline(mover, start, facing)
    spans = (span_of_contact(body, start, end, [*near, *far[::-1]]) for near, far in pairwise(edges))
    for low, high in sorted(filter(None, spans)):
        looks = max(1, ceil((high - low) * dist(start, end) * _LOOKS_AN_EDGE / ground.edge))
        for share in (low + (high - low) * look / looks for look in range(looks + 1)):
            at = between(start, end, share)
            if ground.terrain.in_sight(watcher.at, at):
                cover = ground.cover(mover, ground.terrain.shelter(at, watcher.at), moved=True)
                measured = Measurement(dist(watcher.at, at), True, cover, aspect_of(at, facing, watcher.at))
                if weapon_for(game, watcher, mover, measured, watch=True) is not None:
                    return share
    return None

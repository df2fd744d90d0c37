"""Saying where a unit goes. The game's own actions then decide whether and when the move is made."""

from collections.abc import Callable, Sequence
from math import dist, inf
from typing import Any, NamedTuple

from firelane.games.stargrunt.consequences import BROKEN, ROUTED
from firelane.games.stargrunt.map.ground import ground_of
from firelane.games.stargrunt.map.travel import route_along, way_back
from firelane.games.stargrunt.referee import actions, activation
from firelane.games.stargrunt.referee.activation import MOVES, fighting, first_owed
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.morale import StargruntPlay
from firelane.games.stargrunt.referee.movement import make_move
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.inputs import Input
from firelane.kit.map.forms import DESTINATION, FACING, NO_DESTINATION, VIA
from firelane.kit.map.movement import plan_move, spot_hidden_units
from firelane.kit.map.shapes import TOLERANCE, Point
from firelane.kit.points import point_of
from firelane.text.errors import InputError
from firelane.text.words import spoken

Resolve = Callable[[Any, StargruntPlay], None]


def move_inputs(to: str = "to") -> dict[str, Input]:
    return {to: DESTINATION, "via": VIA, "facing": FACING}


class Course(NamedTuple):
    to: str | None
    via: Sequence[str] | None
    facing: float | None


def course_of(form: Any) -> Course | None:
    """A call's `to` is the units that it calls, so its form has `move_to`."""
    course = Course(vars(form).get("move_to", form.to), form.via, form.facing)
    if course.via and not course.to:
        raise InputError("via: also give the point at which the move ends.")
    return course if course.to or course.facing is not None else None


def plan(play: StargruntPlay, unit: UnitState, action: str, course: Course, cover: str | None) -> tuple[bool, str]:
    """Give a unit its route. It returns whether that is more than half its move, and the cover that it ends in."""
    game, ground = play.game, ground_of(play.game)
    to, via = point_of(course.to) if course.to else unit.at, [point_of(point) for point in course.via or ()]
    allowance = ground.allowance(unit, game, action, {}) if action == "move" else inf
    path = plan_move(play, unit, to, via, allowance)
    if reason := _strays(game, unit, to):
        play.breach(reason)
    unit.route = route_along(path.points)
    unit.route.facing, unit.route.cover = course.facing, cover and unit.checked_cover(cover, play.rules)
    ends_in = cover or (unit.cover if to == unit.at else ground.cover_at(to))
    return path.cost > ground.move_of(unit) / 2 + 1e-6, ends_in


def why_not_move_to(game: Stargrunt, unit: UnitState, to: Point) -> str | None:
    """Why a unit that is free to move may not end its move at a point that it can reach."""
    if unit.confidence == BROKEN and unit.cover != "open" == ground_of(game).cover_at(to) and to != unit.at:
        return f"{unit.name} is broken, and seeks cover."
    return _strays(game, unit, to)


def _strays(game: Stargrunt, unit: UnitState, to: Point) -> str | None:
    if unit.confidence == ROUTED:
        enemy = nearest_enemy(game, unit)
        closer = enemy and dist(to, enemy.at) < dist(unit.at, enemy.at) - TOLERANCE
        return f"{unit.name} is routed, and may not move towards {enemy.name}." if enemy and closer else None
    parent, reach = game.parent_of(unit), ground_of(game).tables.game.detachment_reach
    if parent and dist(to, parent.at) > max(float(reach), dist(unit.at, parent.at)) + TOLERANCE:
        return f"{unit.name} is a detachment, and stays within {game.table_tape.show(reach)} of {parent.name}."
    return None


def nearest_enemy(game: Stargrunt, unit: UnitState) -> UnitState | None:
    """Of those that are not hidden."""
    at = unit.at
    return min(game.enemies_of(unit.side), key=lambda enemy: dist(enemy.at, at), default=None)


def withdraw(play: StargruntPlay, unit: UnitState) -> None:
    """A routed unit makes a full move away from the nearest enemy."""
    enemy, unit.moving = nearest_enemy(play.game, unit), True
    if enemy and (way := way_back(play.game, unit, enemy))[-1] != unit.at:
        play.tell(f"{unit.name} is routed, and withdraws from {enemy.name}.")
        unit.route, unit.moved = route_along(way), True
        make_move(play, unit, None)


def move(action: str, form: Any, play: StargruntPlay) -> None:
    """A move or a combat move."""
    if (course := course_of(form)) is None:
        raise InputError(NO_DESTINATION)
    _move(play, action, course, form)


def _move(play: StargruntPlay, action: str, course: Course, form: Any) -> None:
    unit = fighting(play, form.unit)
    if action == "move" and action in unit.declared and action not in unit.actions_left and not unit.kept_to_cover:
        play.breach(f"{unit.name} has already made its move this turn.")
    moved, cover = plan(play, unit, action, course, form.cover)
    form = form.model_copy(update={"moved": form.moved or moved, "cover": cover})
    if action == "move":
        actions.move(form, play)
    else:
        actions.dash(form, play)


def activate(form: Any, play: StargruntPlay) -> None:
    """A combat move that is given a point is rolled at once."""
    unit, course = fighting(play, form.unit), course_of(form)
    if course and "move" in form.actions:
        moved, cover = plan(play, unit, "move", course, form.cover)
        form = form.model_copy(update={"moved": form.moved or moved, "cover": cover})
    elif course and "overwatch" in form.actions and not course.to:
        unit.place.facing = form.facing
    elif course and "combat-move" not in form.actions:
        raise InputError(f"{unit.name} has not declared a move. Declare one, or leave out its destination.")
    activation.activate(form, play)
    if course and "combat-move" in form.actions and not (unit.suppression or first_owed(play.game, unit)):
        _move(play, "combat-move", course, actions.Dash(unit=unit.name, cover=form.cover))


def overwatch(form: Any, play: StargruntPlay) -> None:
    unit = fighting(play, form.unit)
    unit.place.facing = unit.place.facing if form.facing is None else form.facing
    actions.overwatch(form, play)


def move_first(play: StargruntPlay, unit: UnitState, action: str, form: Any) -> Any:
    """Make the move that a form describes. It returns the form without it, or None if the action must wait."""
    if (course := course_of(form)) is None:
        return form
    kind = next((one for one in MOVES if one in unit.actions_left), None) if unit.activated else form.also or "move"
    if kind is None or kind not in MOVES:
        raise InputError(
            f"{unit.name} has not declared a move with that action. Declare one, or leave out its destination."
        )
    also = None if unit.activated else action
    given = {"unit": unit.name, "also": also, "moved": form.moved, "distance": form.distance, "cover": form.ends_in}
    _move(play, kind, course, actions.Move.model_construct(**given))
    spot_hidden_units(play)
    if any(owed.unit == unit.name for owed in play.game.due()):
        play.tell(f"{unit.name} still has its {spoken(action)} action, after its move.")
        return None
    return form.model_copy(update={"also": None, "moved": False, "distance": None, "ends_in": None})


def after_moving(action: str, resolve: Resolve, form: Any, play: StargruntPlay) -> None:
    if rest := move_first(play, fighting(play, form.unit), action, form):
        resolve(rest, play)


def remove_suppression(form: Any, play: StargruntPlay) -> None:
    """Its move comes second, and is made if no marker is left."""
    unit = fighting(play, form.unit)
    if course := course_of(form):
        also = None if unit.activated else form.also or "move"
        if "move" not in (also, *unit.actions_left):
            raise InputError(
                f"{unit.name} is not making a normal move with that action. Leave out its destination until it moves."
            )
        moved, cover = plan(play, unit, "move", course, form.ends_in)
        form = form.model_copy(update={"also": also, "moved": form.moved or moved, "ends_in": cover})
    actions.remove_suppression(form, play)

"""Putting units on the table: at the start, when they arrive, and when their owner adjusts where."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, product
from math import ceil, dist
from typing import Annotated, Any

from firelane.kit.map.paths import Paths
from firelane.kit.map.reachable import first_out_of_reach
from firelane.kit.map.rules import MapRules, map_of
from firelane.kit.map.shapes import Point, Polygon, bearing, centre_of, towards
from firelane.kit.points import Degrees, Spot, point_in_words, point_of
from firelane.kit.referee import Offer, Play
from firelane.kit.referee_forms import Order, UnitName
from firelane.kit.referee_state import Game, Piece, Position
from firelane.text.errors import InputError, blaming, quoted

DEPLOY = "deploy"
_MOST_PLACES = 20_000


class Deploy(Order):
    """Put a unit somewhere else in its side's deployment area, before it first moves."""

    unit: Annotated[str, UnitName("The unit.")]
    to: Annotated[str, Spot("Where to place it.")]
    facing: Annotated[float | None, Degrees("The direction that it faces. Leave it out to keep its facing.")] = None


def deploy(form: Deploy, play: Play[Any]) -> None:
    game, unit, to = play.game, play.game.units[form.unit], point_of(form.to)
    rules = map_of(game)
    rules.check_on_the_table(to)
    # It may always stay where it was put, as when all of its area is ground that it cannot enter.
    stays = unit.place.at is not None and dist(to, unit.at) < 1e-6
    if not (unit.place.deploying and game.phase == (unit.side, DEPLOY)):
        play.breach(f"{unit.name} is not being deployed now.")
    elif not stays and not rules.field.plans[unit.side].deploy.contains(to):
        play.breach(f"{form.to} is outside the deployment area of {unit.side}.")
    if not stays and not rules.paths_for(unit).can_enter(to):
        play.breach(f"{unit.name} cannot enter the {rules.terrain.ground_at(to)} at {form.to}.")
    unit.place.at, unit.place.path = to, [to] if unit.place.deploying else []
    unit.place.facing = unit.place.facing if form.facing is None else form.facing
    play.tell(f"{unit.name} is placed at {point_in_words(to)}.")


def deploy_offer(unit: Piece, game: Game[Any]) -> Offer:
    legal = unit.place.deploying and game.phase == (unit.side, DEPLOY)
    return Offer(DEPLOY, "Place", {"unit": unit.name}, ["to"], ["facing"], referee_only=not legal)


def bring_on(game: Game[Any]) -> list[Piece]:
    """Place every unit that is due on the table and is not yet there. It returns those units."""
    rules = map_of(game)
    rules.check_moves(game)
    for unit in game.units.values():
        if unit.side not in rules.field.plans:
            raise InputError(f"A game on a map has two sides, and {unit.side} is neither of them.")
        if not unit.position:
            unit.position = Position(hidden=bool(unit.listed.hidden))
            if given := _given_place(unit, rules):
                with blaming(unit.name):
                    rules.check_on_the_table(given)
    due = [unit for unit in game.units.values() if unit.in_reserve and (unit.listed.arrives or 1) <= game.turn]
    placed = game.fighting()
    # Those with a place of their own come first, so that the others keep clear of them. A unit leaves no room for a
    # hidden one, since the gap would give that away. So hidden units go last, and keep clear of the others instead.
    for unit in sorted(due, key=lambda unit: (unit.is_hidden, not _given_place(unit, rules), bool(unit.listed.beside))):
        friends = [other.at for other in placed if other.side == unit.side and (unit.is_hidden or not other.is_hidden)]
        enemies = [other.at for other in placed if other.side != unit.side and not other.is_hidden]
        # A bare table's two lines are the scenario's range apart, however short that is.
        _place(unit, game, friends if rules.field.bare else friends + enemies)
        placed.append(unit)
    return due


def _given_place(unit: Piece, rules: MapRules[Any]) -> Point | None:
    return point_of(unit.listed.at) if unit.listed.at and not rules.field.bare else None


def _middle_of(side: str, game: Game[Any]) -> Point:
    """Where a side is by the scenario. Hidden units and reserves are left out, so that no facing gives them away."""
    rules = map_of(game)
    area = centre_of(rules.field.plans[side].deploy.corners)
    own = (unit for unit in game.units.values() if unit.side == side)
    shown = [unit for unit in own if not unit.listed.hidden and (unit.listed.arrives or 1) <= game.turn]
    return centre_of([_given_place(unit, rules) or area for unit in shown] or [area])


def _place(unit: Piece, game: Game[Any], taken: Sequence[Point]) -> None:
    rules, place = map_of(game), unit.place
    given, area = _given_place(unit, rules), rules.field.plans[unit.side].deploy
    enemy, anchor = _middle_of(rules.field.enemy_of(unit.side), game), given or centre_of(area.corners)
    place.facing = round(bearing(anchor, enemy) / 45) % 8 * 45 if unit.listed.facing is None else unit.listed.facing
    place.deploying = not (given or rules.field.bare)
    if given and not unit.listed.beside:
        place.at = given
        return
    spots = (
        _in_lines(given, place.facing, rules.spacing, len(taken)) if given else _spots_in(area, enemy, rules.spacing)
    )
    usable = filter(rules.paths_for(unit).can_enter, ((round(x, 3), round(y, 3)) for x, y in spots))
    first, room = next(usable, None), 0.9 * rules.spacing
    # In order from west to east, so that a spot is measured only against those that could be near it.
    others = sorted(taken)

    def is_free(spot: Point) -> bool:
        near = others[bisect(others, (spot[0] - 2 * room,)) : bisect(others, (spot[0] + 2 * room,))]
        return all(dist(spot, other) > room for other in near)

    place.at = next(filter(is_free, chain([first], usable)), first) if first else anchor


def _in_lines(middle: Point, facing: float, spacing: float, others: int) -> Iterator[Point]:
    """Outwards to each side of a point, and then in further lines behind it and, for want of room there, before it."""
    for line, place in product((0, 1, 2, 3, -1, -2, -3), range(2 * others + 3)):
        behind = towards(middle, facing + 180, line * spacing)
        yield towards(behind, facing + 90, spacing * ceil(place / 2) * (1 if place % 2 else -1))


@lru_cache(maxsize=8)
def _spots_in(area: Polygon, enemy: Point, spacing: float) -> Sequence[Point]:
    """A grid over an area. The line through its middle fills first, from the centre outwards."""
    middle, box = centre_of(area.corners), area.box
    spacing = max(spacing, ((box.right - box.left) * (box.top - box.bottom) / _MOST_PLACES) ** 0.5)
    across, up = (
        [centre + spacing * step for step in range(int((low - centre) / spacing), int((high - centre) / spacing) + 1)]
        for centre, low, high in ((middle[0], box.left, box.right), (middle[1], box.bottom, box.top))
    )
    depth = int(abs(enemy[1] - middle[1]) >= abs(enemy[0] - middle[0]))
    spots = [spot for spot in product(across, up) if area.contains(spot)] or list(area.corners)
    return sorted(spots, key=lambda spot: (abs(spot[depth] - middle[depth]), dist(spot, middle), dist(spot, enemy)))


def check_objectives_can_be_reached(game: Game[Any]) -> None:
    rules = map_of(game)
    starts: dict[Paths, list[Point]] = {}
    for unit in game.units.values():
        if unit.side != rules.field.defender:
            start = unit.place.at or _given_place(unit, rules) or centre_of(rules.field.plans[unit.side].deploy.corners)
            starts.setdefault(rules.paths_for(unit), []).append(start)
    if cut_off := first_out_of_reach(starts, rules.field.objectives):
        raise InputError(
            f"No attacking unit has any path to the objective {quoted(cut_off.name)}. "
            "Move it, or add a road across the ground that is in the way."
        )

"""The map's answers to what the rules ask in the middle of an action."""

from math import dist, inf
from typing import Any

from firelane.games.stargrunt.heavy_weapons import Landing
from firelane.games.stargrunt.map import firing, travel
from firelane.games.stargrunt.map.ground import ground_of
from firelane.games.stargrunt.map.shots import taped
from firelane.games.stargrunt.referee.morale import StargruntPlay
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.map.shapes import TOLERANCE, bearing, towards
from firelane.kit.referee_state import Owed

_DEGREES_AN_HOUR = 30


class MapMeasurer:
    """See `Measurer`."""

    def see_each_other(self, play: StargruntPlay, unit: UnitState, other: UnitState) -> bool:
        return ground_of(play.game).terrain.in_sight(unit.at, other.at)

    def range_between(self, play: StargruntPlay, unit: UnitState, other: UnitState) -> str:
        return f"{taped(ground_of(play.game).measure(unit, other)):g}"

    def cover_against(self, play: StargruntPlay, firer: UnitState, target: UnitState) -> str:
        return ground_of(play.game).measure(firer, target).cover

    def under_burst(
        self, play: StargruntPlay, firer: UnitState, target: UnitState, stand: int, landing: Landing, size: int
    ) -> list[str]:
        """12 o'clock is away from the firer. Touching edges count."""
        game, ground, radius = play.game, ground_of(play.game), size / 2
        aimed_at = ground.stands_of(target)[stand]
        centre = towards(aimed_at, bearing(firer.at, aimed_at) + landing.clock * _DEGREES_AN_HOUR, landing.miss)
        if game.last_shot:
            game.last_shot.burst = (round(centre[0], 3), round(centre[1], 3), radius)
        near = (unit for unit in game.fighting() if dist(unit.at, centre) <= radius + ground.spread_of(unit))
        return [
            f"{unit.name}:{team.number}"
            for unit in near
            for team, base in zip(unit.stands, ground.footprint(unit), strict=True)
            if base.distance_to(centre) <= radius + TOLERANCE
        ]

    def set_off(self, play: StargruntPlay, unit: UnitState) -> None:
        unit.actions_left = [action for action in unit.actions_left if action != "move"]
        if unit.route:
            travel.go_on(play, unit)

    def cut_short(self, play: StargruntPlay, unit: UnitState, rolled: int) -> None:
        assert unit.route
        reached = travel.as_far_as(play.game, unit, [unit.at, *unit.route.points], rolled)
        unit.route.points = reached[1:] or reached

    def charge(self, play: StargruntPlay, attacker: UnitState, defender: UnitState, rolled: float = inf) -> None:
        """It goes straight in, until the two units' stands touch."""
        gap = max(0.0, dist(attacker.at, defender.at) - ground_of(play.game).depth)
        points = travel.split([attacker.at, defender.at], gap)[0]
        if rolled < inf:
            points = travel.as_far_as(play.game, attacker, points, rolled)
        if points[-1] != attacker.at:
            attacker.route = travel.route_along(points)
            travel.go_on(play, attacker)

    def retire(self, play: StargruntPlay, attacker: UnitState) -> None:
        """It goes back to where it began."""
        if attacker.place.path:
            travel.step(play, attacker, [attacker.at, attacker.place.path[0]], attacker.place.facing)

    def fall_back(self, play: StargruntPlay, unit: UnitState, winner: UnitState, *, followed: bool) -> None:
        held, way = unit.at, travel.way_back(play.game, unit, winner)
        ground_of(play.game).leave_cover(unit)
        if way[-1] == held:
            return
        travel.step(play, unit, way)
        if followed and not winner.out:
            winner.in_position = False
            winner.route = travel.route_along([winner.at, held])
            travel.go_on(play, winner)

    def settle(self, owed: Owed, answer: Any, play: StargruntPlay) -> None:
        if owed.kind == "overwatch":
            firing.fire_from_overwatch(owed, answer, play)
        elif owed.kind == "dangerous-space":
            firing.attack_dangerous_space(owed, answer, play)
        else:
            travel.move_on(play, play.game.units[owed.unit])

"""A unit as the players read it. An action changes few units, so the rest are not read again for the next choice."""

from collections.abc import Callable
from functools import cached_property, partial
from math import dist, inf
from typing import Any, TypeAlias

from firelane.kit.map.battlefield import Objective
from firelane.kit.map.paths import Paths
from firelane.kit.map.phases import as_it_fires
from firelane.kit.map.rules import MapRules
from firelane.kit.map.shapes import Point
from firelane.kit.map.terrain import aspect_at
from firelane.kit.referee_state import Piece
from firelane.play.players.shot_odds import NO_HARM, Kind, Shot, ShotOdds, pace_of
from firelane.play.players.sight import SightLines
from firelane.text.memo import Memo

WayTo: TypeAlias = Callable[[Paths, Objective, Point], float]


def _moves_to(way_to: WayTo, paths: Paths, move: float, start: Point, objective: Objective) -> float:
    cost = way_to(paths, objective, start)
    return cost / move if move else inf if cost else 0


class Profile:
    """One unit on the table, in one state. `began_at` is where it was before this turn's move."""

    def __init__(
        self,
        unit: Piece,
        rules: MapRules[Any],
        odds: ShotOdds,
        lines: SightLines,
        way_to: WayTo,
        earlier: "Profile | None" = None,
    ) -> None:
        self._odds, self._lines, self._way_to, place = odds, lines, way_to, unit.place
        self.unit, self.name, self.side, self.out = unit, unit.name, unit.side, unit.out
        self.at, self.facing, self.hidden, self.has_acted = unit.at, place.facing, place.hidden, bool(place.path)
        self.began_at = place.path[0] if place.path else self.at
        self.move, self.paths, self.can_fight = rules.move_of(unit), rules.paths_for(unit), rules.can_fight(unit)
        self.pace = pace_of(place.moved_by, self.move)
        self.start: tuple[str, Point, float, Paths] = self.name, self.began_at, self.move, self.paths
        # Where its enemy last saw it from, and the points from which it is known to be out of sight.
        self._seen_from: Point | None = None
        self._unseen_from: frozenset[Point] = frozenset()
        if earlier and earlier.at == self.at:
            self._seen_from, self._unseen_from = earlier._seen_from, earlier._unseen_from
        # It is from where it began the turn, so that a side's plan does not change as its units move one by one.
        # It does not refer to the profile, which is then freed without waiting for the garbage collector.
        self.moves_at_the_start: Memo[Objective, float]
        if earlier and earlier.start == self.start:
            self.start, self.moves_at_the_start = earlier.start, earlier.moves_at_the_start
        else:
            self.moves_at_the_start = Memo(partial(_moves_to, way_to, self.paths, self.move, self.began_at))

    def is_seen_from(self, eyes: frozenset[Point]) -> bool:
        """Few units move between one choice and the next, so few of these points need to be looked from."""
        if self._seen_from not in eyes:
            # The nearest are the likeliest to see it, and their lines are wanted anyway.
            untried = sorted(eyes - self._unseen_from, key=partial(dist, self.at))
            self._seen_from = next(filter(self._lines.to[self.at].__getitem__, untried), None)
            self._unseen_from = self._unseen_from if self._seen_from else eyes
        return self._seen_from is not None

    @cached_property
    def shot_at(self) -> "Memo[Profile, Shot | None]":
        """Its best shot at each enemy, where they both stand. It is None if they cannot see each other."""
        return Memo(self._shot_at)

    def moves_to(self, objective: Objective, start: Point) -> float:
        """How many turns of moving it would take to be on an objective."""
        return _moves_to(self._way_to, self.paths, self.move, start, objective)

    @cached_property
    def kind(self) -> Kind:
        return self._odds.kind_of(self.unit)

    @cached_property
    def firing_kind(self) -> Kind:
        return self._odds.kind_of(as_it_fires(self.unit)) if self.unit.place.before_fire else self.kind

    @cached_property
    def listed_kind(self) -> Kind:
        return self._odds.as_listed(self.kind)

    @cached_property
    def health(self) -> float:
        return self._odds.health_of(self.unit)

    def _shot_at(self, target: "Profile") -> Shot | None:
        line = self._lines.to[target.at][self.at]
        if line is None:
            return None
        (view, direction), paces = line, (self.pace, target.pace)
        aspect, odds = aspect_at(direction + 180 - target.facing), self._odds
        shot = odds.best_shot(self.firing_kind, target.kind, view.band, view.shelter_there, aspect, paces)
        if target.health < 1 and shot is not NO_HARM:
            return shot._replace(harm=min(shot.chance_to_hurt, shot.harm / target.health))
        return shot

"""What the ground does for squads and vehicles: their moves, their cover, and where their stands are."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from math import dist
from typing import Any

from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.inputs import best_cover
from firelane.games.stargrunt.referee.movement import frontage_of, longest_combat_move, slowed, troop_type
from firelane.games.stargrunt.referee.offers import is_able_to_fight
from firelane.games.stargrunt.referee.state import Team, UnitState
from firelane.games.stargrunt.tables import GroundAsTerrain, OnAMap, StargruntTables
from firelane.games.stargrunt.tape import TAPES, USUAL_SCALE
from firelane.kit.map.battlefield import Battlefield
from firelane.kit.map.rules import MapRules, Measurement
from firelane.kit.map.shapes import TOLERANCE, Box, Point, Polygon, nearest_on_segment, rectangle, towards
from firelane.kit.map.tables import as_float
from firelane.kit.map.terrain import BARRIERS
from firelane.kit.referee_state import Game
from firelane.kit.units import Unit
from firelane.tables.rules import Rules
from firelane.text.distance import Distance

ON_FOOT = "foot"


class StargruntGround(MapRules[UnitState]):
    """A unit's `cover` is what it has where it stands, and that counts a hedge or a wall that it lines."""

    def __init__(self, field: Battlefield, rules: Rules) -> None:
        super().__init__(field, rules)
        self.tables = rules.tables(StargruntTables)
        self.depth = float(self.tables.stands.depth)
        self.widest_stand = float(self.tables.stands.most_figures * self.tables.stands.frontage_a_figure)
        self._frontage_of = cache(self._frontage_of_men)
        self._moves: dict[Hashable, float] = {}
        self.cover_at = lru_cache(maxsize=1 << 13)(self._cover_at)
        # For each kind of shot, the longest range at which it was possible, and the shortest at which it was not.
        self.reaches: dict[Hashable, tuple[float, float]] = {}

    @classmethod
    def figures(cls, rules: Rules) -> OnAMap:
        return rules.tables(StargruntTables).map

    @classmethod
    def table_unit(cls, scale: str | None) -> str:
        return TAPES[scale or USUAL_SCALE].unit

    @classmethod
    def on_the_table(cls, length: Distance, unit: str, rules: Rules) -> Fraction:
        return length.on_the_table(unit, rules.tables(StargruntTables).scale.metres_to_the_cm)

    @property
    def ground(self) -> Mapping[str, GroundAsTerrain]:
        return self.tables.ground

    def goes_as(self, unit: UnitState) -> str:
        """A mobility that is just `tracked` or `gev` is the first of that kind in the table."""
        if not (vehicle := unit.listed.vehicle):
            return ON_FOOT
        if vehicle.mobility in self.tables.base_move:
            return vehicle.mobility
        kinds = (name for name in self.tables.base_move if name.endswith(vehicle.mobility))
        return next(kinds, self.tables.map.usual_mobility)

    def costs(self, going: str) -> Mapping[str, float]:
        def cost(row: GroundAsTerrain) -> Fraction | None:
            return row.foot if going == ON_FOOT else self.tables.terrain.get(row.terrain or "", {}).get(going)

        return {kind: as_float(cost(row)) * (self.edge if kind in BARRIERS else 1) for kind, row in self.ground.items()}

    def usual_move(self, unit: UnitState) -> Fraction:
        if unit.is_vehicle:
            return self.tables.base_move[self.goes_as(unit)]
        return self.tables.troops[troop_type(unit)].move

    def move_of(self, unit: UnitState) -> float:
        listed = unit.listed
        key = listed.move, listed.vehicle and listed.vehicle.mobility, listed.armour, unit.damaged
        if key not in self._moves:
            self._moves[key] = float(slowed(unit, Fraction(self.listed_move(unit))))
        return 0 if unit.immobilised else self._moves[key]

    def allowance(self, unit: UnitState, game: Game[UnitState], action: str, inputs: Mapping[str, Any]) -> float:
        """A unit that has fired or called without the penalty for moving has only half its move."""
        if action == "combat-move":
            return longest_combat_move(unit, self.rules)
        spent = any(one in unit.declared and one not in unit.actions_left for one in ("fire", "comms", "rally"))
        return self.move_of(unit) / (2 if spent and not unit.moved else 1)

    def _cover_at(self, point: Point) -> str:
        """What a unit would have there against fire from its best side."""
        lined = (
            kind
            for kind, box, pieces in self._barriers
            if box.holds(point)
            and any(dist(point, nearest_on_segment(point, *piece)) <= self.edge + TOLERANCE for piece in pieces)
        )
        return self.cover_from((self.terrain.ground_at(point), *lined))

    @cached_property
    def _barriers(self) -> list[tuple[str, Box, list[tuple[Point, Point]]]]:
        outlines = ((one.kind, one.shape.outline) for one in self.terrain.features if one.kind in BARRIERS)
        return [(kind, Box.around(points, self.edge + TOLERANCE), list(pairwise(points))) for kind, points in outlines]

    def cover(self, unit: UnitState, kinds: Sequence[str], *, moved: bool) -> str:
        given = self.cover_from(kinds)
        if moved or unit.cover == given or not self.has_cover_of_its_own(unit):
            return given
        return best_cover((given, unit.cover), self.rules)

    def cover_from(self, kinds: Sequence[str]) -> str:
        """The best that these kinds of ground give."""
        covers = [self.ground[kind].cover for kind in kinds]
        return covers[0] if len(covers) == 1 else best_cover(covers, self.rules)

    def has_cover_of_its_own(self, unit: UnitState) -> bool:
        """From its roster or from the referee. That holds against fire from any side."""
        if unit.in_reserve or (unit.cover == unit.listed.cover and not unit.place.has_moved):
            return True
        return unit.cover != self.cover_at(unit.at)

    def leave_cover(self, unit: UnitState) -> None:
        unit.cover = self.cover_at(unit.at)

    def take_up_position(self, unit: UnitState) -> None:
        """A unit that is put on the table has the better of the ground's cover and its roster's."""
        own = [] if unit.place.has_moved else [unit.listed.cover]
        unit.cover = best_cover([self.cover_at(unit.at), *own], self.rules)

    def shot_inputs(self, firer: UnitState, target: UnitState, measured: Measurement) -> dict[str, Any]:
        return {"cover": [measured.cover], **({"aspect": measured.aspect} if target.is_vehicle else {})}

    def as_it_is(self, unit: UnitState) -> Unit:
        return unit.troops

    def condition_of(self, unit: UnitState) -> Hashable:
        damage = unit.damaged, unit.immobilised, unit.systems_down, unit.destroyed
        return unit.place.has_moved, unit.cover, unit.in_position, damage, tuple(map(Team.as_stand, unit.stands))

    def can_fight(self, unit: UnitState) -> bool:
        return is_able_to_fight(unit)

    def frontage(self, unit: UnitState) -> float:
        """Of all its stands, side by side. A vehicle is a point."""
        return sum(self._frontage_of(team.men) for team in unit.stands)

    def _frontage_of_men(self, men: int) -> float:
        return float(frontage_of(men, self.rules))

    def stands_of(self, unit: UnitState) -> dict[int, Point]:
        """The centre of each stand. They line up touching, in order from the unit's left."""
        across, centres = -self.frontage(unit) / 2, {}
        for team in unit.stands:
            width = self._frontage_of(team.men)
            centres[team.number] = towards(unit.at, unit.place.facing + 90, across + width / 2)
            across += width
        return centres

    def footprint(self, unit: UnitState) -> list[Polygon]:
        if unit.in_reserve:
            return []
        stands = zip(unit.stands, self.stands_of(unit).values(), strict=True)
        return [
            Polygon(rectangle(at, unit.place.facing, self._frontage_of(team.men), self.depth)) for team, at in stands
        ]

    def outline(self, unit: UnitState, at: Point, facing: float) -> list[Point]:
        """The corners of its line of stands, if it stood there."""
        return rectangle(at, facing, self.frontage(unit), self.depth) if unit.stands else [at]

    def spread_of(self, unit: UnitState) -> float:
        """No part of it is farther than this from its centre. It is quick, and serves to rule most units out."""
        return (len(unit.stands) * self.widest_stand + self.depth) / 2


def ground_of(game: Stargrunt) -> StargruntGround:
    ground: StargruntGround = game.map
    return ground

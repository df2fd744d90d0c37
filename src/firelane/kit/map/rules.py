"""What a game adds to the map: how far its units move, what ground does for them, and what a shot needs to know."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from math import ceil, dist
from typing import Any, Generic, NamedTuple, TypeVar

from firelane.kit.map.battlefield import Battlefield
from firelane.kit.map.paths import Paths, Waypoints
from firelane.kit.map.shapes import Point, Polygon, Shape
from firelane.kit.map.tables import Ground, MapFigures, as_float
from firelane.kit.map.terrain import OPEN, Terrain, aspect_of
from firelane.kit.procedure import RuleSet
from firelane.kit.referee import Referee
from firelane.kit.referee_state import Game, Piece
from firelane.kit.units import Unit
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.errors import InputError, blaming

P = TypeVar("P", bound=Piece)


def taped(length: float) -> float:
    """As a tape gives it: rounded up to a tenth, so that a range stays in its band."""
    return ceil(length * 10 - 1e-6) / 10


class Measurement(NamedTuple):
    """What the map says about a shot. `cover` is in the game's own word."""

    range: float
    sight: bool
    cover: str
    aspect: str

    @property
    def taped(self) -> float:
        return taped(self.range)


class Mark(NamedTuple):
    """Something to draw over the ground: a `lane`, a line of `fire` or a `burst`. It is hidden while its `unit` is."""

    kind: str
    side: str
    unit: str
    label: str
    shape: Shape


class MapRules(ABC, Generic[P]):
    """A rule set's `map` part is a subclass of this. An instance is one battlefield under the rules in force."""

    # The fields of a unit that hold its own cover.
    cover_fields: tuple[str, ...] = ("cover",)

    def __init__(self, field: Battlefield, rules: Rules) -> None:
        self.field, self.rules = field, rules
        self.edge, self.spacing = float(self.figures(rules).edge), float(self.figures(rules).spacing)
        self.terrain = Terrain(field.size, field.features, self.edge, field.visibility)
        self._paths: dict[str, Paths] = {}
        # The players keep what they have worked out about this battlefield here.
        self.survey: Any = None

    @classmethod
    @abstractmethod
    def referee(cls) -> Referee[Any]:
        """The game's referee as it runs on a map."""

    @classmethod
    @abstractmethod
    def figures(cls, rules: Rules) -> MapFigures: ...

    @classmethod
    @abstractmethod
    def table_unit(cls, scale: str | None) -> str:
        """The unit of every length on the map."""

    @classmethod
    def on_the_table(cls, length: Distance, unit: str, rules: Rules) -> Fraction:
        """A length in the map's `unit`. A game with a ground scale converts ground distances by it."""
        return length.to(unit)

    @property
    @abstractmethod
    def ground(self) -> Mapping[str, Ground]:
        """A row for each kind of feature, and one for open ground."""

    @abstractmethod
    def usual_move(self, unit: P) -> Fraction:
        """The move of its kind of unit."""

    def listed_move(self, unit: P) -> Fraction | float:
        """The move that its roster gives it, or else the usual one."""
        if not isinstance(move := unit.listed.move, str):
            return self.usual_move(unit) if move is None else move
        with blaming(f"{unit.name}, move"):
            return self.on_the_table(Distance.read(move, self.field.unit), self.field.unit, self.rules)

    def move_of(self, unit: P) -> float:
        """How far it can move in a turn, as it is now."""
        return float(self.listed_move(unit))

    def check_moves(self, game: Game[P]) -> None:
        """Refuse a move that is in a unit which this game cannot convert."""
        for unit in game.units_that(_has_a_move_to_convert):
            self.listed_move(unit)

    def allowance(self, unit: P, game: Game[P], action: str, inputs: Mapping[str, Any]) -> float:
        """How far a move that is on offer can take it now."""
        return max(0.0, self.move_of(unit) - unit.place.moved_by)

    def footprint(self, unit: P) -> list[Polygon]:
        """Its stands, to scale. A unit that is a point has none."""
        return []

    def marks(self, game: Game[P]) -> list[Mark]:
        return []

    def goes_as(self, unit: P) -> str:
        """Its way of moving. Units that go alike have the same terrain costs."""
        return "foot"

    def costs(self, going: str) -> Mapping[str, float]:
        return {kind: as_float(getattr(row, going)) for kind, row in self.ground.items()}

    @abstractmethod
    def cover(self, unit: P, kinds: Sequence[str], *, moved: bool) -> str:
        """The best of what these kinds of ground give a unit and, unless it has `moved` off it, its own cover."""

    def leave_cover(self, unit: P) -> None:
        """A unit that moves gives up the cover that it had from its roster, or from the referee."""
        for name in self.cover_fields:
            setattr(unit, name, self.ground[OPEN].cover)

    def why_not_fire(self, unit: P) -> str | None:
        """Why its move this turn stops it firing, if it does."""
        return None

    @abstractmethod
    def shot_inputs(self, firer: P, target: P, measured: Measurement) -> dict[str, Any]:
        """The inputs of the game's `fire` action that the map fills in, other than the range."""

    def as_it_is(self, unit: P) -> Unit:
        """The roster's unit, with what it has lost taken off."""
        return unit.listed

    def condition_of(self, unit: P) -> Hashable:
        """All of its state that bears on its fire, or on fire at it."""
        return unit.place.has_moved, *(getattr(unit, name) for name in unit.editable() if name != "activated")

    def can_fight(self, unit: P) -> bool:
        return not unit.out and self.referee().can_fight(unit, self.rules)

    @cached_property
    def waypoints(self) -> Waypoints:
        return Waypoints(self.terrain, [objective.at for objective in self.field.objectives])

    def paths_for(self, unit: P) -> Paths:
        going = self.goes_as(unit)
        if going not in self._paths:
            self._paths[going] = Paths(self.waypoints, self.costs(going))
        return self._paths[going]

    def measure(self, firer: P, target: P) -> Measurement:
        return self.measure_from(firer.at, target)

    def measure_from(self, point: Point, target: P) -> Measurement:
        at, terrain = target.at, self.terrain
        cover = self.cover(target, terrain.shelter(at, point), moved=False)
        return Measurement(
            dist(point, at), terrain.in_sight(point, at), cover, aspect_of(at, target.place.facing, point)
        )

    def targets_for(self, unit: P, game: Game[P]) -> list[P]:
        """The enemies that it can see."""
        return list(self._in_sight_of(unit, game))

    def sees_an_enemy(self, unit: P, game: Game[P]) -> bool:
        return any(self._in_sight_of(unit, game))

    def _in_sight_of(self, unit: P, game: Game[P]) -> Iterator[P]:
        return (enemy for enemy in game.enemies_of(unit.side) if self.terrain.in_sight(unit.at, enemy.at))

    def check(self, game: Game[P]) -> None:
        """Refuse a stored game that does not fit this map."""
        sides, progress = self.field.plans, game.progress
        if not progress or progress.held.keys() != {objective.name for objective in self.field.objectives}:
            raise InputError("it does not say who holds each objective.")
        named = [*progress.held.values(), *(phase.side for phase in progress.phases), *game.sides()]
        if any(side and side not in sides for side in named):
            raise InputError("it names a side that the scenario does not have.")
        for unit in game.units.values():
            if not unit.position or not (unit.place.before_fire or {}).keys() <= unit.editable().keys():
                raise InputError(f"{unit.name} has no proper place on the map.")
        self.check_moves(game)

    def check_on_the_table(self, point: Point) -> None:
        if not self.terrain.box.holds(point):
            size = " by ".join(f"{length:g}" for length in self.field.size)
            raise InputError(f"{point[0]:g}, {point[1]:g} is off the map, which is {size} {self.field.unit}.")

    def shown(self, length: float) -> str:
        return f"{round(length, 1):g} {self.field.unit}"


def _has_a_move_to_convert(unit: Piece) -> bool:
    return isinstance(unit.listed.move, str)


def map_rules_of(ruleset: RuleSet) -> type[MapRules[Any]]:
    rules = ruleset.part("map", type)
    if rules is None:
        lack = f"{ruleset.title} has no rules for a map, so its scenarios cannot have turns, orders or a map."
        raise InputError(f"{lack} {ruleset.why_no('map')}".strip())
    return rules


def map_of(game: Game[P]) -> MapRules[P]:
    rules: MapRules[P] = game.map
    return rules

"""From a scenario's turns, orders and map to a battlefield, with the usual choice made for whatever it leaves out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import hypot
from typing import Any

from firelane.forces.forces import Forces
from firelane.forces.maps import USUAL_RADIUS, Drawn, MapReader, read_polygon
from firelane.forces.reports import Faults
from firelane.forces.rows import as_text
from firelane.forces.secrets import starts_secret
from firelane.kit.map.battlefield import ATTACK, DEFEND, ORDERS, Battlefield, Objective, Plan
from firelane.kit.map.rules import map_rules_of
from firelane.kit.map.shapes import Box, Line, Point, Polygon, centre_of
from firelane.kit.map.terrain import BARRIERS
from firelane.kit.points import point_of
from firelane.kit.procedure import RuleSet
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.errors import InputError, blaming, quoted
from firelane.text.names import pick
from firelane.text.numbers import read_whole

MOST_TURNS, USUAL_TURNS = 100, 8
# In edges: the depth of a deployment area that the scenario does not give, and a bare table's margin.
_USUAL_DEPTH = 6

Keys = Mapping[str, Any]


def read_battlefield(forces: Forces, keys: Keys, sides: Mapping[str, Keys], rules: Rules, what: str) -> Battlefield:
    """`keys` are the scenario's own, and `sides` has each side's."""
    if len(sides) != 2:
        raise InputError(f"{what} has turns, orders or a map, so it needs exactly two sides. It has {len(sides)}.")
    return _Reader(forces, sides, rules, what).read(keys)


def doubts_about(forces: Forces) -> list[str]:
    """Warnings of what the scenario gives that will play no part in the game."""
    field = forces.battlefield
    assert field
    turns = field.turns
    doubts = [
        f"{unit.name} arrives on turn {unit.arrives}, but the game ends after turn {turns}, so it will never play."
        for unit in forces.units
        if unit.arrives and unit.arrives > turns
    ]
    if field.bare and any(unit.at for unit in forces.units):
        doubts.append("There is no map, so the sides start in two lines, and the units' places (at) are not used.")
    if any(one.kind in BARRIERS and isinstance(one.shape, Line) and one.shape.width for one in field.features):
        doubts.append(
            "The width of a hedge or a wall changes only how it is drawn: cover and movement use its centre line. "
            "For a belt that units can stand in, use a wood or rough ground."
        )
    return doubts


def stored_battlefield(stored: Keys, ruleset: RuleSet, scale: str | None, rules: Rules, what: str) -> Battlefield:
    """From `Battlefield.to_json`, with every check that a scenario gets."""
    sides = {side["name"]: side for side in stored["side"]}
    forces = Forces(ruleset, (), first=stored["first"], scale=scale)
    return replace(read_battlefield(forces, stored, sides, rules, what), bare=stored["bare"])


def table_length(
    given: object, ruleset: RuleSet, scale: str | None, rules: Rules, bare_unit: str | None = None
) -> float:
    """A length as it was typed, in the map's own unit."""
    game = map_rules_of(ruleset)
    unit = game.table_unit(scale)
    return float(game.on_the_table(Distance.read(given, bare_unit or unit), unit, rules))


class _Reader:
    def __init__(self, forces: Forces, sides: Mapping[str, Keys], rules: Rules, what: str) -> None:
        self.forces, self.sides, self.rules, self.what = forces, sides, rules, what
        self.game, self.faults = map_rules_of(forces.ruleset), Faults()
        self.unit, figures = self.game.table_unit(forces.scale), self.game.figures(rules)
        self.edge, self.spacing = float(figures.edge), float(figures.spacing)

    def length(self, given: object, bare_unit: str | None = None) -> float:
        return table_length(given, self.forces.ruleset, self.forces.scale, self.rules, bare_unit)

    def read(self, keys: Keys) -> Battlefield:
        with blaming(f"{self.what}, turns"):
            turns = read_whole(keys.get("turns", USUAL_TURNS), 1, MOST_TURNS)
        with blaming(f"{self.what}, visibility"):
            visibility = None if keys.get("visibility") is None else self.length(keys["visibility"])
            if visibility == 0:
                raise InputError("with 0, no unit could ever fire. Leave it out if there is no limit.")
        orders, bare = self._orders(), "map" not in keys
        drawn, areas = self._bare_table(orders) if bare else self._drawn_table(keys["map"], orders)
        self.faults.check()
        plans = {side: Plan(orders[side], areas[side], self._briefing(side)) for side in self.sides}
        field = Battlefield(self.unit, *drawn, plans, turns, visibility, self.forces.first, bare)
        return field if field.objectives else replace(field, objectives=[self._usual_objective(field)])

    def _orders(self) -> dict[str, str]:
        """A side with no orders does the opposite of its enemy. With none at all, both attack."""
        given = {}
        for side, keys in self.sides.items():
            if "orders" in keys:
                with blaming(f"{self.what}, side {quoted(side)}"):
                    given[side] = pick("orders", keys["orders"], ORDERS)
        if list(given.values()) == [DEFEND, DEFEND]:
            raise InputError(f'{self.what}: both sides defend, so there is no fight. Give one orders = "attack".')
        return {side: given.get(side, DEFEND if ATTACK in given.values() else ATTACK) for side in self.sides}

    def _briefing(self, side: str) -> str:
        return as_text(self.sides[side].get("briefing", "")).strip()

    def _bare_table(self, orders: Mapping[str, str]) -> tuple[Drawn, dict[str, Polygon]]:
        """Two lines, `range` apart, with the attacker's at the bottom."""
        if self.forces.range is None:
            raise InputError(f"{self.what} has no map, so it needs a range: how far apart the two sides start.")
        with blaming(f"{self.what}, range"):
            apart = self.length(self.forces.range, self.forces.range_in)
        margin = _USUAL_DEPTH * self.edge
        longest = max(sum(unit.count for unit in units) for units in self.forces.sides.values())
        size = (longest + 1) * self.spacing + 2 * margin, apart + 2 * margin
        lines = zip(sorted(orders, key=lambda side: orders[side] == DEFEND), (margin, margin + apart), strict=True)
        thin = self.edge / 4
        areas = {side: _rectangle(Box(margin, y - thin, size[0] - margin, y + thin)) for side, y in lines}
        return Drawn(size, [], []), areas

    def _drawn_table(self, given: object, orders: Mapping[str, str]) -> tuple[Drawn, dict[str, Polygon]]:
        drawn = MapReader(self.length, self.edge, self.what, self.faults).read(given)
        table, areas = Box.around([(0, 0), drawn.size]), {}
        for unit in self.forces.units:
            if unit.at and not table.holds(point_of(unit.at)):
                size = " by ".join(f"{length:g}" for length in drawn.size)
                where = f"{self.what}, side {quoted(unit.side)}, unit {quoted(unit.name)}"
                self.faults.add(where, f"{unit.at} is off the map, which is {size} {self.unit}.")
        for side, keys in self.sides.items():
            try:
                if "deploy" in keys:
                    areas[side] = read_polygon(keys["deploy"])
                    if not all(map(table.holds, areas[side].corners)):
                        raise InputError("a corner of it is off the map.")
            except InputError as error:
                self.faults.add(f"{self.what}, side {quoted(side)}, deploy", error)
        for side in sorted(orders, key=lambda side: orders[side] == DEFEND):
            areas[side] = areas.get(side) or self._table_edge_for(side, drawn.size, areas)
        return drawn, areas

    def _table_edge_for(self, side: str, size: Point, areas: Mapping[str, Polygon]) -> Polygon:
        """The strip along the edge of the table that is behind a side, and away from its enemy."""
        (width, height), depth = size, min(_USUAL_DEPTH * self.edge, min(size) / 4)
        boxes = (
            (0, 0, width, depth),
            (0, height - depth, width, height),
            (0, 0, depth, height),
            (width - depth, 0, width, height),
        )
        own, enemy = (self._middle_of(one, areas) for one in sorted(self.sides, key=lambda other: other != side))

        def apart(strip: Polygon, point: Point | None) -> float:
            """As shares of the table's sides, so that on a long table too the farthest edge is the opposite one."""
            x, y = centre_of(strip.corners)
            return hypot((x - point[0]) / width, (y - point[1]) / height) if point else 0

        return max((_rectangle(Box(*box)) for box in boxes), key=lambda strip: apart(strip, enemy) - apart(strip, own))

    def _middle_of(self, side: str, areas: Mapping[str, Polygon]) -> Point | None:
        """Hidden units and reserves are left out, since the enemy could work out where they are."""
        units = [unit for unit in self.forces.sides.get(side, ()) if not starts_secret(unit)]
        points: Sequence[Point] = [point_of(unit.at) for unit in units if unit.at for _ in range(unit.count)]
        points = points or (areas[side].corners if side in areas else ())
        return centre_of(points) if points else None

    def _usual_objective(self, field: Battlefield) -> Objective:
        """The middle of the defender's line, or of the table."""
        at: Point | None = field.size[0] / 2, field.size[1] / 2
        if field.defender:
            area = field.plans[field.defender].deploy
            at = centre_of(area.corners) if field.bare else self._middle_of(field.defender, {field.defender: area})
        assert at is not None
        return Objective("the objective", (round(at[0], 3), round(at[1], 3)), USUAL_RADIUS * self.edge, 1)


def _rectangle(box: Box) -> Polygon:
    return Polygon([(box.left, box.bottom), (box.right, box.bottom), (box.right, box.top), (box.left, box.top)])

"""Dirtside on a map."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from firelane.games.dirtside.referee import REFEREE, Fielded
from firelane.games.dirtside.tables import DirtsideTables
from firelane.games.dirtside.units import VEHICLE
from firelane.kit.map.phases import PhasedMap
from firelane.kit.map.rules import Measurement
from firelane.tables.rules import Rules
from firelane.text.distance import Distance


class DirtsideMap(PhasedMap[Fielded]):
    tables, own_referee = DirtsideTables, REFEREE

    @classmethod
    def on_the_table(cls, length: Distance, unit: str, rules: Rules) -> Fraction:
        return length.on_the_table(unit, rules.tables(DirtsideTables).metres_to_the_inch)

    def goes_as(self, unit: Fielded) -> str:
        return "foot" if unit.listed.is_infantry(self.rules) else "vehicle"

    def usual_move(self, unit: Fielded) -> Fraction:
        moves = self.rules.tables(DirtsideTables).moves
        if unit.listed.is_infantry(self.rules):
            return moves.get(unit.listed.kind, moves["infantry"])
        return moves.get(unit.listed.mobility, moves[VEHICLE])

    def move_of(self, unit: Fielded) -> float:
        return 0 if unit.immobilised else super().move_of(unit) / (2 if unit.damaged else 1)

    def cover(self, unit: Fielded, kinds: Sequence[str], *, moved: bool) -> str:
        """Each kind of element has its covers in a table, from the least to the best."""
        rows = [self.ground[kind] for kind in kinds]
        covers = [row.vehicle_cover if unit.listed.kind == VEHICLE else row.cover for row in rows]
        return max(covers if moved else [*covers, unit.cover], key=unit.covers(self.rules).index)

    def shot_inputs(self, firer: Fielded, target: Fielded, measured: Measurement) -> dict[str, Any]:
        inputs = {"cover": measured.cover, "moved": firer.place.moved_by > self.move_of(firer) / 2 + 1e-6}
        return inputs | ({"aspect": measured.aspect} if target.listed.kind == VEHICLE else {})


MAP = DirtsideMap

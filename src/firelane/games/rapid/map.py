"""Rapid Decision on a map."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from firelane.games.rapid.referee import REFEREE, Marked
from firelane.games.rapid.rulings import STANDING_STILL
from firelane.games.rapid.tables import RapidTables
from firelane.kit.map.phases import PhasedMap
from firelane.kit.map.rules import Measurement
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.errors import InputError


class RapidMap(PhasedMap[Marked]):
    tables, own_referee = RapidTables, REFEREE

    @classmethod
    def on_the_table(cls, length: Distance, unit: str, rules: Rules) -> Fraction:
        if length.on_the_ground:
            raise InputError(f"Rapid Decision has no ground scale, so {length} cannot be used. Give inches.")
        return length.to(unit)

    def goes_as(self, unit: Marked) -> str:
        return "foot" if unit.listed.armour is None else "vehicle"

    def usual_move(self, unit: Marked) -> Fraction:
        moves = self.rules.tables(RapidTables).moves
        return (
            moves.vehicle
            if unit.listed.armour is not None
            else moves.gun
            if unit.listed.stand == "weapon"
            else moves.foot
        )

    def move_of(self, unit: Marked) -> float:
        return 0 if unit.pinned else super().move_of(unit)

    def cover(self, unit: Marked, kinds: Sequence[str], *, moved: bool) -> str:
        covers = [*(self.ground[kind].cover for kind in kinds), *([] if moved else [unit.cover])]
        return min(covers, key=self.rules.tables(RapidTables).cover.__getitem__)

    def shot_inputs(self, firer: Marked, target: Marked, measured: Measurement) -> dict[str, Any]:
        stood_still = not firer.place.moved_by
        orders = {"no_order": stood_still} if self.rules.picks(STANDING_STILL, "no-order") else {}
        return {
            "cover": measured.cover,
            **({"aspect": measured.aspect} if target.listed.armour is not None else {}),
            **orders,
        }


MAP = RapidMap

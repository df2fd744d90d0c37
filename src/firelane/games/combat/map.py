"""Combat! on a map."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from typing import Any

from firelane.games.combat.fire import is_on_the_table
from firelane.games.combat.referee import REFEREE, Figures
from firelane.games.combat.tables import CombatTables
from firelane.kit.map.phases import PhasedMap
from firelane.kit.map.rules import Measurement
from firelane.kit.units import Unit
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.words import spoken


class CombatMap(PhasedMap[Figures]):
    cover_fields = ("exposure",)
    tables, own_referee = CombatTables, REFEREE

    @classmethod
    def on_the_table(cls, length: Distance, unit: str, rules: Rules) -> Fraction:
        """Within a band, a ground distance is taken in proportion."""
        bands = rules.tables(CombatTables).bands
        if is_on_the_table(length):
            return length.to(unit)
        yards = length.to("yd")
        band = next(band for band in count() if yards <= bands.edge(band))
        near = bands.edge(band - 1) if band else 0
        return (band + (yards - near) / (bands.edge(band) - near)) * bands.table_inches

    def usual_move(self, unit: Figures) -> Fraction:
        moves = self.rules.tables(CombatTables).moves
        return moves.crew if unit.listed.is_crew(self.rules) else moves.foot

    def cover(self, unit: Figures, kinds: Sequence[str], *, moved: bool) -> str:
        covers = [*(self.ground[kind].cover for kind in kinds), *([] if moved else [unit.exposure])]
        return min(covers, key=self.rules.tables(CombatTables).exposure.__getitem__)

    def as_it_is(self, unit: Figures) -> Unit:
        return unit.team

    def why_not_fire(self, unit: Figures) -> str | None:
        weapon = unit.listed.weapon
        if unit.place.moved_by and not self.rules.tables(CombatTables).weapons[weapon].move_and_fire:
            return f"{unit.name} has moved, and the {spoken(weapon)} cannot move and fire."
        return None

    def shot_inputs(self, firer: Figures, target: Figures, measured: Measurement) -> dict[str, Any]:
        return {"exposure": measured.cover, "firers": 1 if firer.listed.is_crew(self.rules) else firer.figures}


MAP = CombatMap

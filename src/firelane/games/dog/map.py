"""Death or Glory on a map. A turn is one round, and a character's MOV is the metres that they cover in it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from firelane.games.dog.referee import REFEREE, Fighter, blast_radius
from firelane.games.dog.shot import find_speed
from firelane.games.dog.tables import DogTables
from firelane.games.dog.weapons import find_weapon
from firelane.kit.map.paths import length_of
from firelane.kit.map.phases import PhasedMap
from firelane.kit.map.rules import Measurement
from firelane.kit.units import Unit


class DogMap(PhasedMap[Fighter]):
    """Cover that hides part of a target is a row of the size table. What screens it is a row of visibility."""

    cover_fields = ()
    health = "hp"
    tables, own_referee = DogTables, REFEREE
    unit = "m"

    def usual_move(self, unit: Fighter) -> Fraction:
        """A character whose roster gives a vehicle's speed moves at that."""
        tables = self.rules.tables(DogTables)
        return max(tables.moves.foot, tables.speed[unit.listed.speed].mov.high)

    def _to_hit(self, cover: str) -> int:
        tables = self.rules.tables(DogTables)
        return (tables.visibility.get(cover) or tables.size[cover]).to_hit

    def cover(self, unit: Fighter, kinds: Sequence[str], *, moved: bool) -> str:
        own = [] if moved or unit.place.has_moved else [unit.listed.size, unit.listed.visibility]
        return min([*(self.ground[kind].cover for kind in kinds), *own], key=self._to_hit)

    def as_it_is(self, unit: Fighter) -> Unit:
        return unit.character

    def blast_radius(self, firer: Fighter, weapon: str | None) -> float:
        listed = firer.listed
        fired = [find_weapon(weapon, self.rules)] if weapon else list(listed.skills)
        ammo = {listed.weapon: listed.ammo}
        return max((float(blast_radius(one, ammo.get(one, "solid"), self.rules)) for one in fired), default=0)

    def shot_inputs(self, firer: Fighter, target: Fighter, measured: Measurement) -> dict[str, Any]:
        tables, listed = self.rules.tables(DogTables), target.listed
        inputs = {"speed": find_speed(f"{length_of(target.place.path):.1f}", self.rules)}
        if target.place.has_moved:
            inputs |= {
                "size": max(listed.size, "medium", key=lambda size: tables.size[size].to_hit),
                "visibility": "good",
            }
        if self._to_hit(measured.cover) < 0:
            inputs["visibility" if measured.cover in tables.visibility else "size"] = measured.cover
        return inputs


MAP = DogMap

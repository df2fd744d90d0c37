"""The shape of Combat!'s tables."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from firelane.tables.cells import Flag, Points, Positive, Row, Shift, one_of, whole
from firelane.tables.printed import Tables


class Bands(Row):
    yards: Annotated[list[Positive], Field(min_length=1)]
    then_every: Positive
    table_inches: Positive

    def edge(self, band: int) -> Fraction:
        """Where a band ends, in yards. The first is band 0."""
        further = band - len(self.yards) + 1
        return self.yards[band] if further <= 0 else self.yards[-1] + further * self.then_every


class Weapon(Row):
    chances: Annotated[list[Annotated[int, whole(0, 100)]], Field(min_length=1, max_length=50)]
    template: Annotated[str, one_of("template", "leaf", "circle", "flame")] | None = None
    leaves: Annotated[int, whole(1, 10)] = 1
    crew: Annotated[int, whole(1, 10)] | None = None
    location: Shift = 0
    move_and_fire: Flag = False
    pistol: str | None = None
    carbine: str | None = None


class Derived(Row):
    pistol: Points
    carbine: Points


class Templates(Row):
    circle_diameter_mm: Positive
    leaf_circle_inches: Positive
    leaf_degrees: Annotated[int, whole(10, 180)]
    flame_length_inches: Positive
    flame_width_inches: Positive


class CombatTables(Tables):
    bands: Bands
    weapons: dict[str, Weapon]
    derived: Derived
    exposure: dict[str, Annotated[int, whole(0, 6)]]
    templates: Templates

    def derived_rows(self) -> dict[str, list[int]]:
        """Each pistol's and carbine's chances as its period's rifle gives them."""
        derived = {}
        for rifle in self.weapons.values():
            if rifle.pistol:
                derived[rifle.pistol] = [rifle.chances[0] + self.derived.pistol]
            if rifle.carbine:
                shorter = rifle.chances[:-1] or rifle.chances
                derived[rifle.carbine] = [chance + self.derived.carbine for chance in shorter]
        return {name: [max(0, min(chance, 100)) for chance in row] for name, row in derived.items()}

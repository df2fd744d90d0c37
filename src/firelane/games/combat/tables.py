"""The shape of Combat!'s tables."""

from fractions import Fraction
from functools import cached_property
from typing import Annotated

from pydantic import Field

from firelane.kit.conditions import PercentConditions
from firelane.kit.map.tables import Ground, MapFigures
from firelane.tables.cells import Cell, Flag, Points, Positive, Row, Shift, one_of, whole
from firelane.tables.printed import Tables
from firelane.text.errors import InputError, quoted

SHORT_ARM_KINDS = ("pistol", "carbine")


def _read_short_arm(given: object) -> object:
    """A name. A house rule may say `true` instead, and is then given one."""
    if not isinstance(given, str | bool):
        raise InputError(f"{quoted(given)} is not allowed. Give the weapon's name, or true.")
    return given or None


ShortArm = Annotated[str, Cell(_read_short_arm)]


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
    pistol: ShortArm | None = None
    carbine: ShortArm | None = None


class Derived(Row):
    pistol: Points
    carbine: Points


class Templates(Row):
    circle_diameter_mm: Positive
    leaf_circle_inches: Positive
    leaf_degrees: Annotated[int, whole(10, 180)]
    flame_length_inches: Positive
    flame_width_inches: Positive


class Moves(Row):
    foot: Positive
    crew: Positive


class CombatTables(Tables):
    bands: Bands
    weapons: dict[str, Weapon]
    derived: Derived
    exposure: dict[str, Annotated[int, whole(0, 6)]]
    templates: Templates
    conditions: PercentConditions
    map: MapFigures
    moves: Moves
    ground: dict[str, Ground]

    @cached_property
    def derived_rows(self) -> dict[str, list[int]]:
        """Each pistol's and carbine's chances as its period's rifle gives them."""
        return {
            name: derive(arm, rifle.chances, getattr(self.derived, arm))
            for rifle in self.weapons.values()
            for arm in SHORT_ARM_KINDS
            if (name := getattr(rifle, arm))
        }


def derive(arm: str, rifle: list[int], points: int) -> list[int]:
    """A pistol has its rifle's first band, and a carbine all but the last."""
    bands = 1 if arm == "pistol" else max(1, len(rifle) - 1)
    return [max(0, min(chance + points, 100)) for chance in rifle[:bands]]

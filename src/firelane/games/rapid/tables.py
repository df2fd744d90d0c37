"""The shape of Rapid Decision's tables."""

from functools import cached_property
from typing import Annotated

from firelane.kit.conditions import DieConditions
from firelane.kit.map.tables import GroundForVehicles, MapFigures
from firelane.tables.cells import Amount, Band, Flag, Points, Positive, Row, one_of, whole
from firelane.tables.printed import Tables

BANDS = ("close", "medium", "long", "beyond")
STANDS = ("assault", "weapon", "other")
ASPECTS = ("front", "side", "rear")
MOST_ARMOUR = 100
SMALL_ARMS = "small-arms"
UNMARKED = "N"

BandName = Annotated[str, one_of("band", *BANDS)]
Armour = Annotated[int, whole(0, MOST_ARMOUR)]


class ByBand(Row):
    """A figure for each band. A blank one means no shot, or no penetration."""

    close: Points | None = None
    medium: Points | None = None
    long: Points | None = None
    beyond: Points | None = None

    def at(self, band: str) -> int | None:
        figure: int | None = getattr(self, band)
        return figure


class ToHit(ByBand):
    longest_barrel: Amount | None = None


class Penetration(ByBand):
    also: tuple[str, ...] = ()


class LightWeapon(Row):
    reach: BandName
    stand: Annotated[str, one_of("stand", *STANDS)] = "other"
    infantry: Flag = False
    calibre: Band | None = None


class Modifiers(Row):
    no_order: Points
    pinned: Points


class Hvap(Row):
    standard_times: Amount
    russian_bonus: Points
    russian_reach: BandName


class HouseVehicle(Row):
    """A new vehicle, or the figures that change in one from our list."""

    weapon: str | None = None
    armour: Armour | None = None
    side_armour: Armour | None = None
    rear_armour: Armour | None = None
    nation: str | None = None
    also: tuple[str, ...] = ()


class Moves(Row):
    foot: Positive
    gun: Positive
    vehicle: Positive


class RapidTables(Tables):
    bands: dict[str, Positive]
    to_hit: dict[str, ToHit]
    light_weapons: dict[str, LightWeapon]
    modifiers: Modifiers
    firepower: dict[str, Points]
    cover: dict[str, Points]
    penetration: dict[str, Penetration]
    printed_as: dict[str, str]
    hvap: Hvap
    guns: dict[str, list[str]]
    vehicles: dict[str, HouseVehicle]
    conditions: DieConditions
    map: MapFigures
    moves: Moves
    ground: dict[str, GroundForVehicles]

    def penetrates(self, entry: str) -> bool:
        """Whether the penetration table has a weapon. An old battle's table has later rows only when asked by name."""
        return entry in self.row_of_each_gun or entry in self.penetration

    @cached_property
    def row_of_each_gun(self) -> dict[str, str]:
        """Every gun in the penetration table, with its row. A row of its own comes before a shared one."""
        shared = {gun: name for name, row in self.penetration.items() for gun in (name, *row.also)}
        return shared | {name: name for name in self.penetration}

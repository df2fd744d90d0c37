"""The shape of Dirtside's tables."""

from typing import Annotated

from pydantic import Field

from firelane.rulesets.dirtside.validity import ValidChits, Validity, read_valid_chits, read_validity
from firelane.tables.cells import Amount, Band, Cell, Flag, LadderDie, Positive, Row, Shift, whole
from firelane.tables.printed import Tables

BANDS = ("close", "medium", "long")
ANY_MOBILITY = "any"

ValidityCell = Annotated[Validity, Cell(read_validity)]
ColoursCell = Annotated[ValidChits, Cell(read_valid_chits)]
Size = Annotated[int, whole(1, 12)]
SizeOfADie = Annotated[int, whole(1, 5)]
Draw = Annotated[int, whole(1, 20)]


class ValidityByBand(Row):
    close: ValidityCell
    medium: ValidityCell
    long: ValidityCell


class ColoursByBand(Row):
    close: ColoursCell
    medium: ColoursCell
    long: ColoursCell


class Protection(Row):
    validity: ValidityCell
    colours: ColoursCell
    size: Size | None = None
    against: tuple[str, ...]


class Launcher(Row):
    size: Size
    chits: Draw
    reach: Positive
    guided: Flag


class DamageRow(Row):
    immobilised: Band | None = None
    systems_down: Band | None = None
    damaged: Band | None = None


class SoftTarget(Row):
    armour: LadderDie
    destroyed_at: Annotated[int, whole(1, 60)] | None = None  # blank for a soft-skin, which is a vehicle


class AtInfantry(Row):
    impact: LadderDie | None = None
    validity: ValidityCell
    chits: Draw | None = None
    colours: ColoursCell


class Firer(Row):
    impact: LadderDie
    chits: Draw
    assault_chits: Draw


class FirefightCover(Row):
    validity: ValidityCell
    assault_validity: ValidityCell
    colours: ColoursCell
    assault_colours: ColoursCell


class ArtilleryGun(Row):
    vehicle: Size
    infantry: SizeOfADie


class ArtilleryValidity(Row):
    vehicle: ValidityCell | None = None
    vehicle_dug_in: ValidityCell | None = None
    infantry: ValidityCell | None = None
    infantry_dug_in: ValidityCell | None = None


class ArtilleryColours(Row):
    vehicle: ColoursCell | None = None
    vehicle_dug_in: ColoursCell | None = None
    infantry: ColoursCell | None = None
    infantry_dug_in: ColoursCell | None = None


class DirtsideTables(Tables):
    metres_to_the_inch: Positive
    ratings: dict[str, LadderDie]
    validity: dict[str, ValidityByBand]
    colours: dict[str, ColoursByBand]
    protection: dict[str, Protection]
    launchers: dict[str, Launcher]
    damage: dict[str, DamageRow]
    pot: dict[str, dict[str, Amount]]
    special_chits: dict[str, Amount]
    targets: dict[str, SoftTarget]
    at_infantry: dict[str, AtInfantry]
    firers: dict[str, Firer]
    firefight: dict[str, FirefightCover]
    artillery_guns: dict[str, ArtilleryGun]
    artillery: dict[str, ArtilleryValidity]
    artillery_colours: dict[str, ArtilleryColours]
    ranges: dict[str, dict[str, Annotated[list[Positive], Field(min_length=1, max_length=3)]]]
    fire_control: dict[str, LadderDie]
    aim: dict[str, Shift]
    signature: dict[str, LadderDie]
    cover: dict[str, LadderDie]
    aspect: dict[str, Shift]
    guidance: dict[str, LadderDie]
    ecm: dict[str, LadderDie]
    pds: dict[str, LadderDie]

"""The shape of Dirtside's tables."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from firelane.games.dirtside.validity import ValidChits, Validity, read_valid_chits, read_validity
from firelane.kit.conditions import DieConditions
from firelane.kit.map.tables import GroundForVehicles, MapFigures
from firelane.tables.cells import Amount, Cell, Flag, LadderDie, Positive, Row, Shift, Span, read_span, whole
from firelane.tables.printed import Tables
from firelane.text.errors import InputError, quoted

BANDS = ("close", "medium", "long")
ANY_MOBILITY = "any"
DAMAGE_FACES = Span(Fraction(1), Fraction(8))


def _read_faces(given: object) -> Span:
    """Some faces of the damage die: `4-5`, or one alone."""
    span = read_span(f"{given}-{given}" if str(given).isdecimal() else given)
    if not all(end.denominator == 1 and DAMAGE_FACES.low <= end <= DAMAGE_FACES.high for end in span):
        raise InputError(f'{quoted(given)} is not allowed. Give faces of the d{DAMAGE_FACES.high}, as in "4-5".')
    return span


DamageFaces = Annotated[Span, Cell(_read_faces, lambda span: str(span.low if span.low == span.high else span))]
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
    immobilised: DamageFaces | None = None
    systems_down: DamageFaces | None = None
    damaged: DamageFaces | None = None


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


class DirtsideGround(GroundForVehicles):
    vehicle_cover: str


class DirtsideTables(Tables):
    abbreviations = frozenset({"apfc", "apsw", "ecm", "gev", "hef", "hel", "iavr", "mak", "rfac", "slam"})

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
    conditions: DieConditions
    map: MapFigures
    moves: dict[str, Positive]
    ground: dict[str, DirtsideGround]

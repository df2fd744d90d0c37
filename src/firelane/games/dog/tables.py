"""The shape of Death or Glory's tables."""

from fractions import Fraction
from typing import Annotated

from firelane.kit.conditions import PercentConditions
from firelane.kit.map.tables import Ground, MapFigures
from firelane.tables.cells import AddedDice, Amount, Band, Flag, Points, Positive, Row, Span, whole
from firelane.tables.printed import Tables


class Weapon(Row):
    close: Band | None = None
    medium: Band | None = None
    far: Band | None = None
    limit: Positive | None = None
    damage: AddedDice
    burst: Amount | None = None  # the most that a burst adds to hit
    per_bullet: Amount = 0
    blast: Positive | None = None
    shots: Annotated[int, whole(1, 3)] = 1
    kind: str = "rifle"

    @property
    def bands(self) -> dict[str, Span]:
        """The printed bands, nearest first."""
        bands = {"close": self.close, "medium": self.medium, "far": self.far}
        return {name: span for name, span in bands.items() if span}

    @property
    def band_ends(self) -> dict[str, Fraction]:
        """Where each band that can be reached ends, in metres. A limit past the last band is a band of its own."""
        ends = {band: span.high for band, span in self.bands.items()}
        return ends | {"limit": self.limit} if ends and self.limit and self.limit > max(ends.values()) else ends


class Kind(Row):
    skill: str = ""
    kinetic: Flag = False
    first_band: Flag = False  # may fire from under its lowest printed range
    size_shift: Flag = False
    close_blast_warning: Flag = False


class RangeBand(Row):
    to_hit: Points
    kinetic_damage: Points
    burst: Flag


class Speed(Row):
    mov: Band
    to_hit: Points


class ToHit(Row):
    to_hit: Points
    such_as: str = ""


class RapidFire(Row):
    extra_bullet: Annotated[int, whole(1, 100)]
    several_shots: Points


class Characters(Row):
    starting_skill: AddedDice


class BodyArmour(Row):
    protection: Band
    burden: Amount


class WeaponClass(Row):
    energy: str = ""
    crew: str = ""
    calibres: str = ""


class Moves(Row):
    foot: Positive


class DogTables(Tables):
    abbreviations = frozenset({"hatw", "latw", "mov"})

    damage_scale: Positive
    weapons: dict[str, Weapon]
    kinds: dict[str, Kind]
    bands: dict[str, RangeBand]
    speed: dict[str, Speed]
    size: dict[str, ToHit]
    visibility: dict[str, ToHit]
    rapid_fire: RapidFire
    characters: Characters
    body_armour: dict[str, BodyArmour]
    guns: dict[str, list[str]]
    classes: dict[str, WeaponClass]
    facts: dict[str, str]
    conditions: PercentConditions
    map: MapFigures
    moves: Moves
    ground: dict[str, Ground]

"""A vehicle's weapons and defences, which Stargrunt's vehicles have too."""

import re
from collections.abc import Collection
from fractions import Fraction
from typing import Annotated, Any

from firelane.games.dirtside.mounts import Mount, read_mount
from firelane.games.dirtside.ranges import band_edges
from firelane.games.dirtside.spellings import NOTHING, USUAL_SIGNATURE, Grade, MobilityType, Signature, dice_in
from firelane.games.dirtside.tables import ANY_MOBILITY, DirtsideTables
from firelane.kit.inputs import Flag, Input, Names, Spelled, Whole
from firelane.kit.units import UNARMED, CellError, Record, Several
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.names import find
from firelane.text.words import spoken

# Commas and the like part weapons, except inside a remark in brackets.
_BETWEEN_WEAPONS = re.compile(r"(?:[+,;&\n]|\b(?:and|plus)\b)(?![^(\[]*[)\]])")


def _weapons_in(cell: str) -> list[str]:
    return [part.strip() for part in _BETWEEN_WEAPONS.split(cell) if part.strip()]


def _no_weapon(part: str) -> bool:
    """A dash, "none" or a count of 0."""
    return part.casefold() in NOTHING or bool(re.match(r"0+ ?[x\u00d7 ]|.* [x\u00d7] ?0+$", part, re.IGNORECASE))


def mount_input(help: str, names: Names) -> Spelled:
    """The `weapon` column. Any weapons after the first are secondary ones."""

    def settle(given: str, rules: Rules) -> str:
        known = [*names(rules), UNARMED]
        weapons = [given] if find(given, known) else _weapons_in(given) or [given]
        return " + ".join(str(read_mount(weapon, known)) for weapon in weapons)

    return Spelled(help, names, settle)


class _Secondary(Several):
    """Keeps a count with its weapon, since `2x mdc/2` is one mount and not two."""

    def read(self, given: object) -> tuple[object, ...]:
        if isinstance(given, str):
            given = [part for part in _weapons_in(str(Input.read(self, given))) if not _no_weapon(part)]
        return super().read(given)


def secondary_input(names: Names) -> Several:
    return _Secondary(mount_input("Its other weapons, as in gms-l + 2x rfac/1.", names))


SIZE = Whole(
    "The weapon's size. If the weapon already gives a size, as in hvc/4, this is read as the hull's size.", 1, 12
)


class Fittings(Record):
    """What bears on a vehicle's own fire, and on fire at it."""

    fire_control: Annotated[str, Grade("Its fire control.", dice_in("fire_control"), "basic")] = "basic"
    guidance: Annotated[str, Grade("Its missiles' guidance.", dice_in("guidance"), "basic")] = "basic"
    mobility: Annotated[str, MobilityType("A vehicle's mobility type.", keep_bare=True)] = ANY_MOBILITY
    signature: Annotated[int, Signature("A vehicle's signature.")] = USUAL_SIGNATURE
    ecm: Annotated[str, Grade("Its ECM, against missiles.", dice_in("ecm"), "none")] = "none"
    pds: Annotated[str, Grade("Its point defence.", dice_in("pds"), "none")] = "none"
    ablative: Annotated[bool, Flag("It has ablative armour.")] = False
    reactive: Annotated[bool, Flag("It has reactive armour.")] = False
    apfc: Annotated[bool, Flag("It has anti-personnel fragmentation charges.")] = False

    def as_target(self) -> dict[str, Any]:
        """Its inputs to a shot at it."""
        return self.model_dump(include={"mobility", "signature", "ecm", "pds", "ablative", "reactive", "apfc"})

    def fittings(self) -> list[str]:
        """Those that are out of the ordinary, in words."""
        aiming = {"fire control": self.fire_control, "guidance": self.guidance}
        return [*(f"{grade} {system}" for system, grade in aiming.items() if grade != "basic"), *self.defences()]

    def defences(self) -> list[str]:
        """Those of its `fittings` that bear on fire at it."""
        words = [
            spoken(self.mobility) if self.mobility != ANY_MOBILITY else "",
            f"signature {self.signature}" if self.signature != USUAL_SIGNATURE else "",
            f"{self.ecm} ECM" if self.ecm != "none" else "",
            f"{self.pds} PDS" if self.pds != "none" else "",
            *(name for name in ("ablative", "reactive", "apfc") if getattr(self, name)),
        ]
        return list(filter(None, words))


def mounts_of(weapon: str, size: int | None, secondary: Collection[str]) -> list[Mount]:
    """A vehicle's weapons, the main one first. The main weapon's column holds its barrels: `2x mdc`."""
    mounts = (Mount.of(weapon)._replace(size=size), *map(Mount.of, secondary))
    return [mount for mount in mounts if mount.weapon != UNARMED]


def check_size(mount: Mount, ranges_as: str | None, main: bool, rules: Rules) -> None:
    """A gun needs a size that the row `ranges_as` of the range table has. Other weapons have no such row."""
    column = "size" if main else "secondary"
    if ranges_as is None:
        if mount.size is not None:
            raise CellError(column, f"the {mount.weapon} comes in one size only. Leave size {mount.size} out.")
    elif mount.size is None:
        raise CellError(column, f"the {mount.weapon} needs a size, as in {mount.weapon}/3.")
    else:
        try:
            band_edges(ranges_as, mount.size, rules)
        except InputError as error:
            raise CellError(column, str(error)) from None


def is_gun(weapon: str, rules: Rules) -> bool:
    tables = rules.tables(DirtsideTables)
    return weapon in tables.validity and weapon not in tables.launchers


def reaches(mount: Mount, rules: Rules) -> list[Fraction]:
    """Where a gun's bands end, or a launcher's one band, in inches. Small arms have none."""
    launcher = rules.tables(DirtsideTables).launchers.get(mount.weapon)
    return [launcher.reach] if launcher else band_edges(mount.weapon, mount.size, rules) if mount.size else []

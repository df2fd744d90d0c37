"""A vehicle's weapons and defences, which Stargrunt's vehicles have too."""

import re
from collections.abc import Callable, Collection
from typing import Annotated, Any, NamedTuple

from firelane.core.errors import InputError
from firelane.core.names import find, pick
from firelane.core.words import spoken
from firelane.rulesets.dirtside.ranges import band_edges
from firelane.rulesets.dirtside.tables import ANY_MOBILITY, DirtsideTables
from firelane.rulesets.inputs import Choice, Flag, Spelled, Whole, rows
from firelane.rulesets.units import UNARMED, CellError, Cells, Record, Several
from firelane.tables.rules import Rules

_SIZED = re.compile(r"(.*?\D)[\s/-]*(\d{1,2})")


class Mount(NamedTuple):
    """A weapon, with its size if it comes in several: `hkp/4`, `gms-l`."""

    weapon: str
    size: int | None = None

    @classmethod
    def of(cls, settled: str) -> "Mount":
        weapon, _, size = settled.rpartition("/")
        return cls(weapon, int(size)) if weapon and size.isdecimal() else cls(settled)

    def __str__(self) -> str:
        return f"{self.weapon}/{self.size}" if self.size else self.weapon


def mount_input(help: str, names: Callable[[Rules], Collection[str]]) -> Spelled:
    """A weapon with or without its size: `HKP/4`, `hkp 4`, `hkp`."""

    def settle(given: str, rules: Rules) -> str:
        known = [*names(rules), UNARMED]
        sized = None if find(given, known) else _SIZED.fullmatch(given)
        return str(Mount(pick("weapon", sized[1].strip(" /-") if sized else given, known), sized and int(sized[2])))

    return Spelled(help, names, settle)


def secondary_input(names: Callable[[Rules], Collection[str]]) -> Several:
    return Several(mount_input("Its other weapons, as in gms-l + rfac/1.", names))


SIZE = Whole("The weapon's size. Missiles have their own.", 1, 12)


class Fittings(Record):
    """What bears on a vehicle's own fire, and on fire at it."""

    fire_control: Annotated[str, Choice("Its fire control.", rows(DirtsideTables, "fire_control"))] = "basic"
    guidance: Annotated[str, Choice("Its missiles' guidance.", rows(DirtsideTables, "guidance"))] = "basic"
    mobility: Annotated[str, Choice("A vehicle's mobility type.", rows(DirtsideTables, "damage"))] = ANY_MOBILITY
    signature: Annotated[int, Whole("A vehicle's signature.", 1, 5)] = 3
    ecm: Annotated[str, Choice("Its ECM, against missiles.", rows(DirtsideTables, "ecm"))] = "none"
    pds: Annotated[str, Choice("Its point defence.", lambda rules: ["none", *rules.tables(DirtsideTables).pds])] = (
        "none"
    )
    ablative: Annotated[bool, Flag("It has ablative armour.")] = False
    reactive: Annotated[bool, Flag("It has reactive armour.")] = False
    apfc: Annotated[bool, Flag("It has anti-personnel fragmentation charges.")] = False

    def as_target(self) -> dict[str, Any]:
        """Its inputs to a shot at it."""
        return self.model_dump(include={"mobility", "signature", "ecm", "pds", "ablative", "reactive", "apfc"})

    def fittings(self) -> list[str]:
        """Those that are out of the ordinary, in words."""
        words = [
            f"{self.fire_control} fire control" if self.fire_control != "basic" else "",
            spoken(self.mobility) if self.mobility != ANY_MOBILITY else "",
            f"signature {self.signature}" if self.signature != 3 else "",
            f"{self.ecm} ECM" if self.ecm != "none" else "",
            f"{self.pds} PDS" if self.pds != "none" else "",
            *(name for name in ("ablative", "reactive", "apfc") if getattr(self, name)),
        ]
        return list(filter(None, words))


def main_weapon(cells: Cells) -> dict[str, Any]:
    """The `weapon` and `size` columns, wherever the size was written."""
    weapon, size = Mount.of(cells["weapon"])
    if size and cells.get("size", size) != size:
        raise CellError("size", f"it is {cells['size']}, but the weapon is {cells['weapon']}. Keep one size.")
    return {"weapon": weapon} | ({"size": size} if size else {})


def mounts_of(weapon: str, size: int | None, secondary: Collection[str]) -> list[Mount]:
    return [mount for mount in (Mount(weapon, size), *map(Mount.of, secondary)) if mount.weapon != UNARMED]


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

"""Dirtside's elements: vehicles, soft-skins and infantry."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, Any, Self

from firelane.games.dirtside.attack import is_soft_skin
from firelane.games.dirtside.designs import HEADINGS, Hull, design_of
from firelane.games.dirtside.harm import TO_DESTROY
from firelane.games.dirtside.impact import validity_input
from firelane.games.dirtside.mounts import Mount
from firelane.games.dirtside.ranges import band_edges
from firelane.games.dirtside.rulings import DAMAGE
from firelane.games.dirtside.shot import Shot
from firelane.games.dirtside.soft_targets import Firefight, Infantry
from firelane.games.dirtside.spellings import ArmourRating
from firelane.games.dirtside.tables import DirtsideTables
from firelane.games.dirtside.vehicles import (
    SIZE,
    Fittings,
    check_size,
    is_gun,
    mount_input,
    mounts_of,
    secondary_input,
)
from firelane.kit.inputs import Choice, Length, Measured
from firelane.kit.situation import Situation
from firelane.kit.units import UNARMED, Attack, CellError, Cells, Unit, Units, Warn, needed, refuse
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.errors import NoShot
from firelane.text.names import find
from firelane.text.words import listed, number, spoken

VEHICLE = "vehicle"
RIFLES = "rifles"
_VALIDITY = validity_input("The main weapon's validity against vehicles, if it differs from the chart.")
_OTHER_KINDS = {
    **dict.fromkeys(("power", "power armour", "powered armour", "pa"), "powered"),
    **dict.fromkeys(("tank", "mbt", "afv", "apc", "ifv", "micv"), VEHICLE),
}


def _weapons(rules: Rules) -> list[str]:
    tables = rules.tables(DirtsideTables)
    return [*tables.validity, *(firer for firer in tables.firers if firer != "apfc"), RIFLES]


def _covers(rules: Rules) -> list[str]:
    tables = rules.tables(DirtsideTables)
    return list(dict.fromkeys(["open", *tables.cover, *tables.firefight]))


class _Kind(Choice):
    """A kind, or what a force list calls one: `Line infantry`, `Power armour`, `MBT`."""

    def settle(self, name: str, value: Any, rules: Rules) -> object:
        kinds = self.choices(rules)
        bare = re.sub(r"\b(?:infantry|inf|troops|team)\b\.?", "", value, flags=re.IGNORECASE)
        meant = find(value, kinds) or find(_OTHER_KINDS.get(find(bare, _OTHER_KINDS) or "", bare), kinds)
        return meant or super().settle(name, value, rules)


class Armed(Unit):
    """An element's own columns, which come before its fittings in a roster."""

    kind: Annotated[
        str,
        _Kind("A vehicle, a soft-skin or infantry.", lambda rules: [VEHICLE, *rules.tables(DirtsideTables).targets]),
    ] = VEHICLE
    weapon: Annotated[str, mount_input("Its main weapon, or none. Leave it blank for infantry with rifles.", _weapons)]
    size: Annotated[int | None, SIZE] = None
    armour: Annotated[int, ArmourRating("A vehicle's front armour.")] = 0
    secondary: Annotated[tuple[str, ...], secondary_input(_weapons)] = ()
    cover: Annotated[str, Choice("The cover that it starts in.", _covers)] = "open"
    reach: Annotated[Length | None, Measured("How far its small arms reach. The charts set no limit.", "in")] = None
    validity: Annotated[str | None, _VALIDITY] = None


class Element(Fittings, Armed):
    """One vehicle, or one team of infantry."""

    @classmethod
    def from_rows(cls, rows: Sequence[Cells], rules: Rules, warn: Warn) -> Self:
        tables, cells = rules.tables(DirtsideTables), dict(rows[0])
        kind = cells.get("kind", VEHICLE)
        if kind == VEHICLE:
            needed(cells, "armour", f"Give its rating, or give the kind: {listed(tables.targets)}.")
            needed(cells, "weapon", f"Give a weapon, or {UNARMED}.")
        else:
            refuse(cells, ["armour"], f"{kind} has its own armour die.")
            cells.setdefault("weapon", kind if kind in tables.firers else UNARMED)
        design = design_of(cells, lambda weapon: is_gun(weapon, rules), warn)
        element = cls(**design | _with_own_rifles(design, kind, rules))
        for index, mount in enumerate(element.mounts):
            main = index == 0 and element.weapon != UNARMED
            check_size(mount, mount.weapon if is_gun(mount.weapon, rules) else None, main, rules)
        covers = ["open", *tables.cover] if kind == VEHICLE else list(tables.firefight)
        if element.cover not in covers:
            raise CellError(
                "cover", f"{element.cover} is not for this kind ({kind}). Choose from: {', '.join(covers)}."
            )
        return element

    @property
    def mounts(self) -> list[Mount]:
        """Its weapons, the main one first. Rifles are named for the troops who carry them."""
        return mounts_of(self.weapon, self.size, self.secondary)

    def is_infantry(self, rules: Rules) -> bool:
        return self.kind != VEHICLE and not is_soft_skin(self.kind, rules)

    def summary(self, rules: Rules) -> str:
        arms = " + ".join(self.called(mount) for mount in self.mounts) or "unarmed"
        body = f"armour {self.armour}" if self.kind == VEHICLE else self.kind
        return ", ".join([arms, body, *self.fittings(), *([spoken(self.cover)] if self.cover != "open" else [])])

    def attacks(self, target: Self, at: Length, rules: Rules) -> list[Attack]:
        attacks = []
        for mount in self.mounts:
            with suppress(NoShot):
                attacks.append(self.attack(mount, target, at, rules))
        return attacks

    def attack(self, mount: Mount, target: Self, at: Length, rules: Rules) -> Attack:
        """One weapon's fire. Raises `NoShot` if it cannot be used on such a target, or does not reach infantry."""
        return Attack(self.called(mount), self._fire(mount, target, at, rules), TO_DESTROY)

    def _fire(self, mount: Mount, target: Self, at: Length, rules: Rules) -> Situation:
        tables = rules.tables(DirtsideTables)
        # Under chits a soft-skin is a vehicle with no armour.
        armoured = target.kind == VEHICLE or (is_soft_skin(target.kind, rules) and rules.option(DAMAGE) == "chits")
        if mount.weapon in tables.firers:
            if armoured:
                raise NoShot(f"the {self.called(mount)} cannot harm a vehicle")
            if self.reach is not None:
                self._check_reach(mount, inches(self.reach, rules), at, rules)
            return Firefight(firer=mount.weapon, target=target.kind, cover=target.cover)
        row = tables.at_infantry.get(mount.weapon)
        if row and not armoured:
            if mount.size:
                self._check_reach(mount, band_edges(mount.weapon, mount.size, rules)[-1], at, rules)
            size = None if row.impact and row.chits else mount.size
            return Infantry(weapon=mount.weapon, target=target.kind, size=size, barrels=mount.barrels)
        if target.is_infantry(rules):
            raise NoShot(f"the {self.called(mount)} cannot harm infantry")
        own = self.model_dump(include={"fire_control", "guidance"})
        if self.validity and mount == self.mounts[0]:
            own["validity"] = self.validity
        cover = target.cover if target.cover in tables.cover else "open"
        own |= {"weapon": mount.weapon, "size": mount.size, "barrels": mount.barrels}
        return Shot(**own, **target.as_target(), armour=target.armour, cover=cover, range=at)

    def _check_reach(self, mount: Mount, reach: Fraction, at: Length, rules: Rules) -> None:
        if (away := inches(at, rules)) > reach:
            shown = Distance.read(at, "in").shown_as(away, "in")
            raise NoShot(f"{shown} is past the {number(reach)} in that the {self.called(mount)} can reach")

    def called(self, mount: Mount) -> str:
        return RIFLES if mount.weapon == self.kind else mount.label


def _with_own_rifles(design: Cells, kind: str, rules: Rules) -> dict[str, Any]:
    """The weapon columns, with `rifles` named for the troops who carry them, as the tables have it."""
    weapons = [design["weapon"], *design["secondary"]]
    if RIFLES in weapons and kind not in rules.tables(DirtsideTables).firers:
        column = "weapon" if weapons[0] == RIFLES else "secondary"
        raise CellError(column, f"rifles are for infantry, and this is a {kind}. Give its kind, or an apsw.")
    main, *others = (kind if weapon == RIFLES else weapon for weapon in weapons)
    return {"weapon": main, "secondary": tuple(others)}


def inches(given: Length, rules: Rules) -> Fraction:
    return Distance.read(given, "in").on_the_table("in", rules.tables(DirtsideTables).metres_to_the_inch)


UNITS = Units(
    Element,
    "in",
    parts=(Hull,),
    also={"type": "kind", "troops": "kind", "target": "kind"},
    perhaps=HEADINGS | dict.fromkeys(("vehicle", "vehicle name", "design", "element"), "name"),
)

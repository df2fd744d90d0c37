"""From a roster's rows to a squad's stands, or to a vehicle."""

import re
from collections.abc import Sequence
from math import ceil
from typing import Annotated, Any

from firelane.games.dirtside.designs import Hull, design_of
from firelane.games.dirtside.mounts import GRADE, Mount
from firelane.games.dirtside.spellings import WrittenArmour
from firelane.games.dirtside.vehicles import check_size
from firelane.games.stargrunt.arms import (
    SAW,
    Stand,
    SupportWeapon,
    SupportWeapons,
    Vehicle,
    ranged_as,
)
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.vehicle_fire import PORTABLE_MISSILE
from firelane.kit.units import UNARMED, CellError, Cells, Warn, needed, refuse
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.names import find
from firelane.text.words import listed

MOST_STANDS = 100
MOST_MEN_ON_A_STAND = 6

# Columns of a vehicle that lists also fill in for infantry, where these rules have no use for them.
_NO_BEARING = ("fire_control", "signature", *Hull.columns())
_GUIDANCE = Vehicle.columns()["guidance"]
_DIE = re.compile(r"\bd(?:4|6|8|10)\b", re.IGNORECASE)


class _GuidedSupport(SupportWeapon):
    """Keeps the guidance that is written beside a missile: `GMS/P (Enhanced)`."""

    def settle(self, name: str, value: Any, rules: Rules) -> object:
        grade = None if find(value, self.choices(rules)) else GRADE.search(value)
        weapon = super().settle(name, GRADE.sub(" ", value) if grade else value, rules)
        if weapon != PORTABLE_MISSILE:
            return weapon
        guidance = grade[1] if grade else "".join(_DIE.findall(value)[:1])
        return str(Mount(PORTABLE_MISSILE, grade=str(_GUIDANCE.settle(name, guidance, rules)))) if guidance else weapon


class WrittenStand(Stand):
    """A stand's columns, as a roster has them."""

    support: Annotated[tuple[str, ...], SupportWeapons(_GuidedSupport())] = ()


def with_small_arm(cells: Cells, rules: Rules) -> Cells:
    """The row with a small arm in its own column, if it was written as the `weapon`."""
    if "small_arm" in cells or cells.get("weapon") not in rules.tables(StargruntTables).small_arms:
        return cells
    return {"small_arm" if column == "weapon" else column: cell for column, cell in cells.items()}


def is_vehicle(cells: Cells) -> bool:
    if any(column in cells for column in Stand.columns()):
        return False
    return "weapon" in cells or "mobility" in cells or is_rating(str(cells.get("armour", "")))


def is_rating(armour: str) -> bool:
    """Whether this is a vehicle's armour, such as 3 or 3R, and not an infantryman's."""
    try:
        WrittenArmour.read(armour)
    except InputError:
        return armour.isdecimal()
    return True


def read_stands(rows: Sequence[Cells], warn: Warn) -> list[Stand]:
    """One stand for each row."""
    if len(rows) > MOST_STANDS:
        raise CellError("name", f"this unit is past the limit of {MOST_STANDS} stands.", MOST_STANDS)
    return [_stand(cells, row, rows[0], warn) for row, cells in enumerate(rows)]


def _stand(cells: Cells, row: int, leaders: Cells, warn: Warn) -> Stand:
    fields = Vehicle.model_fields
    fitted = {name: cell for name, cell in cells.items() if name not in fields or cell != fields[name].default}
    for_vehicles = [name for name in Vehicle.columns() if name not in ("armour", "guidance", *_NO_BEARING)]
    refuse(fitted, for_vehicles, "it is for a vehicle, not a stand.", row)
    for column in filter(fitted.__contains__, _NO_BEARING):
        warn(column, "it counts only for a vehicle, so it was ignored for infantry.", row)
    men = needed(cells, "men", "Give the men on this stand. A vehicle has a weapon and an armour rating instead.", row)
    small_arm = cells.get("small_arm") or needed(leaders, "small_arm", "Give it in the unit's first row.")
    support = tuple(Mount.of(weapon).weapon if _guidance_of(weapon) else weapon for weapon in cells.get("support", ()))
    if len(support) > men:
        raise CellError("support", f"{len(support)} support weapons need {len(support)} men, not {men}.", row)
    return Stand(men=men, small_arm=small_arm, support=support)


def _guidance_of(weapon: str) -> str | None:
    return Mount.of(weapon).grade if weapon.startswith(f"{PORTABLE_MISSILE} (") else None


def read_guidance(rows: Sequence[Cells], warn: Warn) -> str | None:
    """The guidance of a squad's missiles, from its own column or from beside a GMS/P. None stands for basic."""
    given = [
        (row, grade)
        for row, cells in enumerate(rows)
        for grade in (cells.get("guidance"), *map(_guidance_of, cells.get("support", ())))
        if grade
    ]
    for row, grade in given:
        if grade != given[0][1]:
            warn("support", f"a squad's missiles all have one guidance, so {given[0][1]} is used and not {grade}.", row)
    return given[0][1] if given and given[0][1] != "basic" else None


def split_large(stands: Sequence[Stand], warn: Warn) -> list[Stand]:
    """One kill removes a whole stand, so a row that holds a whole squad becomes several stands."""
    parts = [_split(stand) for stand in stands]
    too_many = sum(map(len, parts)) > MOST_STANDS
    whole_squads = [row for row, teams in enumerate(parts) if len(teams) > 1]
    if len(whole_squads) > 1 and not too_many:
        warn(
            "name",
            f"rows with the same name are one unit, so this one has {sum(stand.men for stand in stands)} men. "
            "If they are separate squads, give each its own name, or use one row with a count.",
            whole_squads[1],
        )
    for row, (stand, teams) in enumerate(zip(stands, parts, strict=True)):
        if len(teams) > 1 and too_many:
            warn("men", f"{stand.men} men stay on one stand, as a unit has at most {MOST_STANDS} stands.", row)
        elif len(teams) > 1:
            sizes = listed((str(team.men) for team in teams), "and")
            shared = ", with the support weapons shared among them" if len(stand.support) > 1 else ""
            warn(
                "men",
                f"{stand.men} men were split into {len(teams)} stands of {sizes}{shared}, since a stand holds up to "
                f"{MOST_MEN_ON_A_STAND}. To divide them another way, give each stand a row.",
                row,
            )
    return list(stands) if too_many else [team for teams in parts for team in teams]


def _split(stand: Stand) -> list[Stand]:
    """Near-equal stands, the largest first. The weapons are dealt out in turn, starting with the leader's SAW."""
    count = ceil(stand.men / MOST_MEN_ON_A_STAND)
    if count == 1:
        return [stand]
    men, left_over = divmod(stand.men, count)
    weapons = sorted(stand.support, key=lambda weapon: SAW not in weapon.split("-"))
    return [
        Stand(men=men + (place < left_over), small_arm=stand.small_arm, support=tuple(weapons[place::count]))
        for place in range(count)
    ]


def read_vehicle(cells: Cells, rules: Rules, warn: Warn) -> Vehicle:
    armour = needed(cells, "armour", "Give the vehicle's rating, such as 3.")
    try:
        WrittenArmour.read(armour)
    except InputError as error:
        raise CellError("armour", f"a vehicle's armour is a rating. {error}") from None
    design = design_of({"weapon": UNARMED, **cells}, lambda weapon: ranged_as(weapon, rules), warn)
    vehicle = Vehicle(**{name: design[name] for name in Vehicle.columns().keys() & design.keys()})
    for index, mount in enumerate(vehicle.mounts):
        check_size(mount, ranged_as(mount.weapon, rules), index == 0 and vehicle.weapon != UNARMED, rules)
    return vehicle

"""What the writer of a roster's row meant by its name, vehicle and weapon."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from firelane.games.rapid.guns import (
    TOWED_NOTE,
    Gun,
    all_towed,
    calibre_of,
    known_gun,
    of_same_calibre,
    with_example,
)
from firelane.games.rapid.spelling import tokens
from firelane.games.rapid.tables import RapidTables
from firelane.games.rapid.vehicles import (
    Vehicle,
    armour_value,
    family_of,
    unknown_numbers,
    unknown_vehicle,
    vehicle_called,
    vehicle_misspelt,
    vehicles,
)
from firelane.kit.counts import read_as_one
from firelane.kit.units import UNARMED, CellError, Cells, Warn
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, quoted
from firelane.text.words import listed

# What players put round a vehicle's name to say which one it is: C/37 Sherman, 704th Hellcat, Panther #2, HQ Tiger.
_UNIT_WORDS = r"hq|co|cmd|command|commander|leader|no|platoon|plt|troop|tp|company|coy|squadron|sqn|section|zug"
_QUALITIES = "elite|veteran|regular|trained|green|conscript"
_LABEL = rf"(?:{_UNIT_WORDS}|{_QUALITIES})\.?|[a-z]?#?\d+(?:st|nd|rd|th|\.)?|[a-z\d]+/\d+"
_LABELS = re.compile(rf"(?i)(?:{_LABEL}|[a-f]|#|\(1?\d\))")
_SOUNDS_ARMOURED = re.compile(
    r"(?i)(?<!anti)(?<!anti.)\b(?:tanks?|panzers?|pz|pzkpfw|jagdpanzers?|sdkfz|armou?red cars?|half.?tracks?)\b"
)
# A unit's number, or an M number, which is a vehicle's as often as a gun's.
_NO_GUN = re.compile(r"(?i)(?:m-?)?[\d\s_-]+")
_PARTS = re.compile(r'\(1?\d\)|#?[^\s,:()"#]+')
# A long number that is no model, as in M114, and no year.
_SERIAL_NUMBER = re.compile(r"(?<![\w-])(?!1[89]\d\d)\d{3,}")
_MOST_PARTS = 8
ARMOUR_COLUMNS = ("armour", "side_armour", "rear_armour")
# No vehicle of the war comes near this many points.
_THICKEST = 29
# 75, 76 and 77 mm guns are often written for one another.
_CALIBRE_SLACK = 2


class _Reading(NamedTuple):
    """A vehicle that is in a name, the `text` that spells it, and the parts of the name that are left over."""

    vehicle: Vehicle
    text: str
    before: list[str]
    after: list[str]

    @property
    def whole(self) -> bool:
        return not (self.before or self.after)

    @property
    def only_labelled(self) -> bool:
        """A letter after a name is a mark that we lack, unless it follows a word such as Troop."""
        marked = bool(self.after) and len(self.after[0]) == 1 and self.after[0].isalpha()
        return not marked and all(map(_LABELS.fullmatch, [*self.before, *self.after]))

    @property
    def could_be_a_mark(self) -> bool:
        """Whether a number after the name could be a mark or a calibre that we lack, as in Tiger 3."""
        numbered = self.after and self.after[0].strip("()").isdigit() and not self.text.endswith("s")
        return bool(numbered and tokens(self.vehicle.name)[-1].isdigit())


def as_meant(row: Cells, rules: Rules, warn: Warn) -> dict[str, Any]:
    """The row with its weapon and armour filled in from our list. A doubt gets a warning, and never a refusal."""
    cells, tables = dict(row), rules.tables(RapidTables)
    if isinstance(cells.get("armour"), tuple):
        cells = dict(zip(ARMOUR_COLUMNS, cells.pop("armour"), strict=False)) | cells
    if cells.get("armour", 0) > _THICKEST:
        points = armour_value(str(cells["armour"]))
        warn("armour", f"{cells['armour']} was read as points, not as mm. A plate of that many mm is about {points}.")
    vehicle = vehicles(rules)[cells["vehicle"]] if "vehicle" in cells else _vehicle_by_name(cells, rules, warn)
    if "weapon" not in cells:
        cells["weapon"] = vehicle.weapon if vehicle else _gun_by_name(cells["name"], rules)
    gun = cells["weapon"]
    if isinstance(gun, Gun):
        if gun.others:
            warn("weapon", f"a stand has one weapon, so {quoted(gun.others)} was ignored.")
        cells["weapon"] = gun = _gun_meant(gun, vehicle, cells, rules, warn)

    if vehicle and ("armour" not in cells or "weapon" not in row):
        cells["vehicle"] = vehicle.name
    if vehicle and "armour" not in cells:
        cells = vehicle.armour_cells() | cells
    if "armour" not in cells:
        for column in [column for column in ARMOUR_COLUMNS if column in cells]:
            warn(column, "it was ignored, because a unit with no front armour is a soft target.")
            del cells[column]
        if isinstance(gun, Gun) and gun.towed and "stand" not in cells:
            warn("weapon", f"{quoted(gun.typed)} {TOWED_NOTE} To use that rule, put weapon in the stand column.")
        elif not vehicle and not _on_foot(cells, tables) and _sounds_armoured(cells, rules):
            warn(
                "name",
                f"{quoted(cells['name'])} has no armour, so it is a soft target that rifles can kill. "
                "If it is an armoured vehicle, give its armour or its vehicle.",
            )
    return cells


def _on_foot(cells: Cells, tables: RapidTables) -> bool:
    """Whether the row says that it is infantry or a towed gun, whatever it is called."""
    carried = cells["weapon"] in tables.light_weapons and tables.light_weapons[cells["weapon"]].reach != "long"
    return carried or cells.get("stand") in ("assault", "weapon")


def _sounds_armoured(cells: Cells, rules: Rules) -> bool:
    longest = next(_readings(cells["name"], rules), None)
    if longest:
        return longest.vehicle.armour is not None
    has_a_gun = calibre_of(cells["weapon"]) > 0
    return bool(_SOUNDS_ARMOURED.search(cells["name"]) or (has_a_gun and vehicle_misspelt(cells["name"], rules)))


def _readings(name: str, rules: Rules) -> Iterator[_Reading]:
    """Each vehicle that some of a name's parts spell, the longest first."""
    parts = _PARTS.findall(name.replace(" - ", " ").replace("# ", "#"))[:_MOST_PARTS]
    usable = tuple(
        part if part.isalpha() or not ("#" in part or unknown_numbers(part, rules)) else None for part in parts
    )
    if all(usable) and (vehicle := vehicle_called(name, rules)):
        yield _Reading(vehicle, name, [], [])
    for vehicle, start, end in _vehicles_among(usable, rules):
        yield _Reading(vehicle, " ".join(parts[start:end]), parts[:start], parts[end:])


@lru_cache(maxsize=256)  # in a long roster, most names differ only in their labels
def _vehicles_among(parts: tuple[str | None, ...], rules: Rules) -> list[tuple[Vehicle, int, int]]:
    """Each vehicle that a run of parts spells, short of all of them, with the run's start and end."""
    found = []
    for length in range(len(parts) - 1, 0, -1):
        for start in range(len(parts) - length + 1):
            run = parts[start : start + length]
            if all(run) and (vehicle := vehicle_called(" ".join(map(str, run)), rules)):
                found.append((vehicle, start, start + length))
    return found


def _vehicle_by_name(cells: Cells, rules: Rules, warn: Warn) -> Vehicle | None:
    """A name with other words in it counts only if they are labels, or if the weapon is that vehicle's own."""
    name, gun, tables = cells["name"], cells.get("weapon"), rules.tables(RapidTables)
    needs_nothing = "armour" in cells and gun is not None and not _is_vague(gun, tables)
    if (
        needs_nothing
        or isinstance(name, Gun)
        or (gun is not None and "armour" not in cells and _on_foot(cells, tables))
    ):
        return None
    readings = list(_readings(name, rules))
    if gun is None:
        fitting = [one for one in readings if one.only_labelled]
    else:
        readings = [one for one in readings if one.vehicle.armour is not None]  # a soft one has nothing to add
        armed = [one._replace(vehicle=mark) for one in readings if (mark := _mark_with(gun, one, rules))]
        labelled = [one for one in readings if one.whole or (one.only_labelled and calibre_of(gun))]
        fitting = [one for one in armed if one.only_labelled or calibre_of(gun)] or labelled
    if not fitting:
        return None

    best = fitting[0]
    several = len(best.before) == 1 and not best.after and re.fullmatch(r"[2-9]|1\d", best.before[0])
    if several and "count" not in cells:
        warn("name", read_as_one(name, int(several[0])))
    # Stuart 3 may be the third Stuart. So may Tiger 2 be the second Tiger, in a row that gives its weapon.
    own_number = gun is None and tokens(name)[-1:] == tokens(best.vehicle.name)[-1:]
    numbered = best.whole and re.search(r" \d$", name) and not own_number
    rivals = [one.vehicle.name for one in fitting if numbered and one.vehicle != best.vehicle]
    lightly_armed = gun not in (None, UNARMED, best.vehicle.weapon) and gun in tables.light_weapons
    if rivals or lightly_armed or best.could_be_a_mark or not best.only_labelled:
        other = f"the {rivals[0]}" if rivals else "something else"
        warn(
            "name",
            f"{quoted(name)} was read as the {best.vehicle.name}. If it is {other}, give its vehicle or its armour.",
        )
    return best.vehicle


def _mark_with(gun: str, reading: _Reading, rules: Rules) -> Vehicle | None:
    """The vehicle if that is its gun, or else the mark that the name and the gun spell together: T-34 with 85mm."""
    vehicle = reading.vehicle
    if gun == vehicle.weapon:
        return vehicle
    vague = _is_vague(gun, rules.tables(RapidTables))
    mark = vehicle_called(f"{reading.text} {calibre_of(gun) if vague else gun}", rules)
    if mark in family_of(vehicle, rules) and calibre_of(gun) and mark and (vague or mark.weapon == gun):
        return mark
    return vehicle if vague and _same_calibre(gun, vehicle.weapon, _CALIBRE_SLACK) else None


def _is_vague(gun: str, tables: RapidTables) -> bool:
    """Whether a weapon says little but its calibre: it is bare, or it is no entry of the penetration table."""
    return isinstance(gun, Gun) and bool(calibre_of(gun)) and (gun.bare or not tables.penetrates(gun))


def _same_calibre(gun: str, other: str, slack: int = 0) -> bool:
    return abs(calibre_of(gun) - calibre_of(other)) <= slack


def _gun_by_name(name: str, rules: Rules) -> Gun:
    """A row with no weapon may be named for its gun, as in PaK 40."""
    try:
        gun = None if _NO_GUN.fullmatch(name) else known_gun(name, rules)
    except InputError as error:
        raise CellError("name", str(error).removeprefix("weapon: ")) from None
    if gun is None:
        advice = f"If it is not in our list, give its weapon (or {UNARMED}) and any armour."
        raise CellError("name", unknown_vehicle(name, rules, advice))
    return gun


@lru_cache(maxsize=256)
def _others_of_its_calibre(gun: str, tables: RapidTables) -> str:
    return listed(with_example(other, tables) for other in of_same_calibre(gun, tables))


def _gun_of_calibre(name: str, calibre: int, rules: Rules) -> Gun | None:
    """The particular gun that a name is, if it has this calibre."""
    if any(int(number) != calibre for number in _SERIAL_NUMBER.findall(name)):
        return None  # this saves looking up each name of a long, numbered roster
    with suppress(InputError):
        gun = known_gun(name, rules)
        if gun and calibre_of(gun) == calibre and not _is_vague(gun, rules.tables(RapidTables)):
            return gun
    return None


def _gun_meant(gun: Gun, vehicle: Vehicle | None, cells: Cells, rules: Rules, warn: Warn) -> str:
    """A calibre means the gun of that calibre which the row's vehicle has, or which its name is."""
    tables = rules.tables(RapidTables)
    if not _is_vague(gun, tables) or "mortar" in gun.typed.casefold():
        return gun
    if vehicle:
        for mark in family_of(vehicle, rules):
            if _same_calibre(gun, mark.weapon) and (gun.bare or mark.weapon.startswith(gun) or mark == vehicle):
                return mark.weapon
        if _same_calibre(gun, vehicle.weapon, _CALIBRE_SLACK):
            return vehicle.weapon
    # 75 beside an armour figure is the chart's own name for a tank gun. Its 37 and 88 are towed guns, so less likely.
    if "armour" in cells and gun.typed == gun and not all_towed(tables.guns.get(gun, ())):
        return gun
    if named := _gun_of_calibre(str(cells["name"]), calibre_of(gun), rules):
        return named

    others = _others_of_its_calibre(gun, tables)
    if tables.penetrates(gun) and not others:
        return gun
    if tables.penetrates(gun):
        warn(
            "weapon",
            f"{quoted(gun.typed)} is only a calibre, so it was read as the chart's plain {with_example(gun, tables)}. "
            f"For another gun of that calibre, give {others}. To keep this one, give {gun}N.",
        )
    elif gun not in tables.printed_as.values():
        instead = f" If it should, give {others}." if others else ""
        warn("weapon", f"the penetration table has no {gun}, so {quoted(gun.typed)} cannot harm armour.{instead}")
    return gun

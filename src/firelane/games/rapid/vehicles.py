"""Our list of vehicles, with those that house rules add or change."""

import csv
import math
import re
from functools import cache, cached_property, lru_cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from firelane.games.rapid.guns import calibre_of, class_of
from firelane.games.rapid.spelling import NATIONS, NameIndex, tokens
from firelane.games.rapid.tables import RapidTables
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, quoted
from firelane.text.names import nearest, run_together
from firelane.text.words import listed

MM_A_POINT = 12
_ALIKE = 0.7  # as difflib measures it

_FILLERS = (
    *NATIONS,
    *("tank", "light", "medium", "heavy", "infantry tank", "cruiser tank", "tankette", "tank destroyer", "TD"),
    *("assault gun", "armoured car", "self-propelled", "SP", "SPG", "GMC", "gun", "with", "lend-lease", "da"),
    *("carro armato", "4x4", "6x6"),
)
_LONG_NUMBER, _LONG_WORD = re.compile(r"\d{3,}"), re.compile("[a-z]{5,}")
# A small number in front of a name, or in brackets after it, counts or labels the unit: 2 Tigers are no Tiger II.
_COUNTED = re.compile(r"(?i)^1?\d (?!\W*(?:pdr|pounder|pr|lb|in|cm|rad|ton))|\(1?\d\)$")
_POUNDERS = {"40L": "2-pdr", "57L": "6-pdr", "76XL-high": "17-pdr", "88": "25-pdr", "AC": "20"}


class Vehicle(NamedTuple):
    """`family` has the names that it shares with its other marks, and `marks` what tells it from them.

    A soft vehicle, such as a truck, has no armour.
    """

    name: str
    nation: str = ""
    weapon: str = ""
    armour: int | None = None
    side_armour: int | None = None
    rear_armour: int | None = None
    also: tuple[str, ...] = ()
    family: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()

    def armour_cells(self) -> dict[str, int]:
        figures = {"armour": self.armour, "side_armour": self.side_armour, "rear_armour": self.rear_armour}
        return {name: figure for name, figure in figures.items() if figure is not None}


def armour_value(plates: str) -> int:
    """A point for each 12 mm of plate, averaged over hull and turret. The least is 1.

    A sloped plate counts as halfway between its own thickness and the thickness that a level shot meets.

    >>> armour_value("80"), armour_value("45@60"), armour_value("80@55 100@12")
    (7, 6, 9)
    """
    each = (plate.partition("@") for plate in plates.split())
    effective = fmean(int(mm) * (1 + 1 / math.cos(math.radians(int(slope or 0)))) / 2 for mm, _, slope in each)
    return max(1, math.floor(round(effective / MM_A_POINT, 6) + 0.5))


@cache
def thicknesses() -> list[dict[str, str]]:
    """The rows of vehicles.csv."""
    lines = Path(__file__).with_name("vehicles.csv").read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(line for line in lines if not line.startswith("#")))


@cache
def _our_list() -> dict[str, Vehicle]:
    found = {}
    for row in thicknesses():
        front = side = rear = None
        if row["front"]:
            front = int(row["armour"] or armour_value(row["front"]))
            side = min(front, armour_value(row["side"]))
            rear = min(side, armour_value(row["rear"]))
        also, family, marks = (tuple(filter(None, row[key].split(";"))) for key in ("also", "family", "marks"))
        found[row["name"]] = Vehicle(row["name"], row["nation"], row["weapon"], front, side, rear, also, family, marks)
    return found


def _squeezed(name: str) -> str:
    return run_together(name).replace("/", "")


def _shortened(word: str) -> list[str]:
    return [word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))]


class _Fleet:
    """The vehicles in force, and their names."""

    def __init__(self, tables: RapidTables) -> None:
        self.vehicles = dict(_our_list())
        for name, row in tables.vehicles.items():
            ours = self.vehicles.get(name, Vehicle(name))
            given = {key: cell for key, cell in row if cell is not None}
            self.vehicles[name] = ours._replace(**given)._replace(also=ours.also + row.also)
        self._tables = tables

    @cached_property
    def exact(self) -> dict[str, str]:
        """Whole names with their separators left out. A house rule's names come before ours."""
        names: dict[str, str] = {}
        for vehicle in reversed(self.vehicles.values()):
            marked = (f"{family} {mark}" for family in vehicle.family for mark in vehicle.marks if mark.isalpha())
            names |= dict.fromkeys(map(_squeezed, (*marked, *vehicle.family, *vehicle.also)), vehicle.name)
        names |= {_squeezed(name): name for name in self.vehicles}
        return names | {_squeezed(other): name for name, row in self._tables.vehicles.items() for other in row.also}

    @cached_property
    def index(self) -> NameIndex[str]:
        index = NameIndex[str](_FILLERS)
        for name in dict.fromkeys([*(name for name in self.vehicles if name not in _our_list()), *self.vehicles]):
            vehicle = self.vehicles[name]
            gun = vehicle.weapon
            barrel = "long" if class_of(gun, self._tables).endswith("L") else "short"
            armament = [gun, str(calibre_of(gun)), barrel] if calibre_of(gun) else [gun]
            details = [*vehicle.marks, *armament, _POUNDERS.get(gun, gun)]
            index.add(name, [name, *vehicle.also, *vehicle.family], details)
        return index

    @cached_property
    def slips(self) -> dict[str, str]:
        """The armoured vehicles that have a name of one long word, by that word with any one letter left out."""
        words = {word: name for word, name in self.exact.items() if _LONG_WORD.fullmatch(word)}
        armoured = {word: name for word, name in words.items() if self.vehicles[name].armour is not None}
        return {slip: name for word, name in armoured.items() for slip in _shortened(word)}

    @cached_property
    def numbers(self) -> set[str]:
        """The long numbers that are part of some vehicle's name."""
        return set(_LONG_NUMBER.findall(" ".join([*self.exact, self.index.text])))


@lru_cache(maxsize=8)
def _fleet_of(tables: RapidTables) -> _Fleet:
    return _Fleet(tables)


def _fleet(rules: Rules) -> _Fleet:
    return _fleet_of(rules.tables(RapidTables))


def vehicles(rules: Rules | None = None) -> dict[str, Vehicle]:
    return _fleet(rules or Rules()).vehicles


def vehicle_called(given: str, rules: Rules) -> Vehicle | None:
    """The vehicle that the whole of a name means. A family's name means its first mark."""
    return _called(given, _fleet(rules))


@lru_cache(maxsize=4_096)
def _called(given: str, fleet: _Fleet) -> Vehicle | None:
    squeezed = _squeezed(given)
    name = fleet.exact.get(squeezed)
    if not name and not _COUNTED.search(given):
        name = next(iter(fleet.index.find(given)), None)
    # Written with no spaces at all, as in PzIVH.
    name = name or fleet.exact.get(squeezed.replace("pzkpfw", "pz").replace("pz", "panzer"))
    return fleet.vehicles[name] if name else None


def vehicle_misspelt(name: str, rules: Rules) -> str | None:
    """The armoured vehicle that a word of this name is one slip away from, as Shermann is."""
    slips = _fleet(rules).slips
    near = (slip for word in _LONG_WORD.findall(name.casefold()) for slip in _shortened(word))
    return next((slips[slip] for slip in near if slip in slips), None)


def unknown_numbers(name: str, rules: Rules) -> set[str]:
    """The long numbers in a name that no vehicle has, as in 704th Hellcat."""
    return set(_LONG_NUMBER.findall(name)) - _fleet(rules).numbers


@lru_cache(maxsize=256)
def family_of(vehicle: Vehicle, rules: Rules) -> tuple[Vehicle, ...]:
    """A vehicle, and then its other marks."""
    others = (other for other in vehicles(rules).values() if set(other.family) & set(vehicle.family))
    return tuple(dict.fromkeys([vehicle, *others]))


def _is_close(typed: list[str], guess: list[str]) -> bool:
    """Among so many names, a short word is often somewhat like one by chance: a Wasp is no Wespe."""
    import difflib  # only errors need it

    ours, theirs = "".join(typed), "".join(guess)
    return ours in theirs or difflib.SequenceMatcher(None, ours, theirs).ratio() >= _ALIKE


def unknown_vehicle(given: str, rules: Rules, advice: str) -> str:
    """What to say of a name that is not in the list, which is too long to print."""
    if _COUNTED.search(given):
        return f"Unknown vehicle {quoted(given)}. If the number is a count, write it as in 2x Tiger. {advice}"
    names = {called: one.name for one in reversed(vehicles(rules).values()) for called in (*one.family, *one.also)}
    typed = tokens(given)
    numbers = {word for word in typed if word.isdigit()}
    # A name with fewer words or another number is another vehicle: a Churchill AVRE is no Churchill VII.
    guesses = [
        guess
        for guess in nearest(given, [*vehicles(rules), *names])
        if len(tokens(guess)) >= len(typed) and numbers <= set(tokens(guess)) and _is_close(typed, tokens(guess))
    ]
    meant = dict.fromkeys(guess if guess in vehicles(rules) else names[guess] for guess in guesses)
    hint = f" Did you mean {listed(meant)}?" if meant else ""
    return f"Unknown vehicle {quoted(given)}.{hint} {advice} To list the vehicles, run firelane roster vehicles."


def find_vehicle(given: str, rules: Rules) -> str:
    if vehicle := vehicle_called(given, rules):
        return vehicle.name
    raise InputError(
        unknown_vehicle(
            given,
            rules,
            "If it is not in our list, give its figures or add it in house rules. A towed gun goes under weapon.",
        )
    )

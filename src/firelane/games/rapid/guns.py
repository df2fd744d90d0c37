"""Naming a gun: by chart entry (`75L`), by barrel length (`75mm L/48`) or by common name (`PaK 40`)."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, Self

from firelane.games.rapid.spelling import NATIONS, NameIndex, key_of, singulars, tokens
from firelane.games.rapid.tables import SMALL_ARMS, UNMARKED, RapidTables
from firelane.tables.rules import Rules
from firelane.tables.words import plain_names
from firelane.text.errors import InputError, quoted
from firelane.text.names import run_together, unknown
from firelane.text.numbers import read_number, round_half_up
from firelane.text.words import listed

TOWED_NOTE = "is a towed gun. Towed guns are weapon stands, which roll two dice when they have no order."

_NUMBER = r"\d{1,3}(?:[.,]\d{1,2})?"
_BY_FIGURES = re.compile(rf"({_NUMBER})(mm|cm)?(?:/?l/?({_NUMBER})|(s|n|l|xl))?")
_COMMON_NAME = re.compile(rf"(?:([A-Za-z]+) )?({_NUMBER} ?(?:mm|cm)) (.+)")
_BARREL = re.compile(r"(?i)[\s(]+L/?\d+\)?$")
_SERIES = ("pak", "flak", "kwk", "ig")
_FILLERS = (
    *("gun", "cannon", "anti-tank", "AT", "ATG", "AA", "anti-aircraft", "tank", "field", "towed", "QF", "ordnance"),
    *("team", "squad", "section", "platoon", "stand", "battery"),
)
_FILLER_WORDS = re.compile(rf"(?i)\b(?:{'|'.join((*_FILLERS, *NATIONS, 'US', 'Russian'))})s?\b".replace("-", "[- ]?"))
_MM_AN_INCH = Fraction(254, 10)


class Gun(str):
    """A chart entry that remembers what its typed name said: that it is `towed`, or nothing but a `bare` calibre.

    `others` are the weapons that a roster's cell listed after it.
    """

    typed: str
    towed: bool
    bare: bool
    others: str = ""

    def __new__(cls, entry: str, typed: str = "", *, towed: bool = False, bare: bool = False) -> Self:
        gun = super().__new__(cls, entry)
        gun.typed, gun.towed, gun.bare = typed or entry, towed, bare
        return gun


class _Named(NamedTuple):
    name: str
    entry: str


@cache
def _more_guns() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("guns.toml").read_text(encoding="utf-8"))


def _each(guns: Mapping[str, list[str]]) -> list[_Named]:
    return [_Named(name, entry) for entry, names in guns.items() for name in names]


def _index(guns: Sequence[_Named]) -> NameIndex[_Named]:
    """A gun's nation and calibre may be left off. With its calibre, its series will do for its model: FlaK 88."""
    index = NameIndex[_Named](_FILLERS)
    for gun in guns:
        first, _, rest = gun.name.partition(" ")
        if parts := _COMMON_NAME.fullmatch(gun.name):
            nation, calibre, model = parts.groups("")
            names = [model, f"{nation} {calibre}", f"{nation}{model}"] if nation else [model]
            if (series := model.split()[0].casefold()) in _SERIES:
                names += [f"{series} {calibre}", f"{calibre} {series}"]
            index.add(gun, names, [calibre, "howitzer", *([nation] if nation else NATIONS)])
        elif first.casefold() in NATIONS and not rest.isdigit():
            index.add(gun, [rest], [first, "howitzer"])
        else:
            index.add(gun, [gun.name], [gun.entry, str(calibre_of(gun.entry) or gun.entry), *NATIONS])
        if not calibre_of(gun.entry):  # a light weapon's names go together, as in Vickers MMG
            index.add(gun, [], [other.name for other in guns if other.entry == gun.entry and other != gun])
    return index


@lru_cache(maxsize=8)
def _common_guns(tables: RapidTables) -> NameIndex[_Named]:
    return _index(_each(tables.guns))


@lru_cache(maxsize=8)
def _names_in(tables: RapidTables) -> set[str]:
    return {run_together(gun.name) for gun in _each(tables.guns)}


@lru_cache(maxsize=8)
def _entries_in(tables: RapidTables) -> dict[str, str]:
    return {run_together(entry): entry for entry in reversed([*tables.light_weapons, *tables.row_of_each_gun])}


@cache
def _rarer_guns() -> NameIndex[_Named]:
    """Those of guns.toml, but for any that the printed table has: house rules may have taken that one out."""
    printed = _each(Rules().tables(RapidTables).guns)
    return _index([gun for part in ("towed", "others") for gun in _each(_more_guns()[part]) if gun not in printed])


def chart_entries(rules: Rules) -> list[str]:
    tables = rules.tables(RapidTables)
    guns = sorted(tables.row_of_each_gun, key=calibre_of)
    return list(dict.fromkeys([*tables.light_weapons, *guns]))


def find_gun(given: str, rules: Rules) -> Gun:
    """The chart's name for a gun, whether or not the penetration table lists it."""
    if gun := known_gun(given, rules):
        return gun
    named = _each(rules.tables(RapidTables).guns) + _each(_more_guns()["towed"]) + _each(_more_guns()["others"])
    models = (parts[3] for gun in named if (parts := _COMMON_NAME.fullmatch(gun.name)))
    error = unknown("weapon", given, [*map(entry_name, chart_entries(rules))], [*(gun.name for gun in named), *models])
    raise InputError(f"{error} A calibre and length (75mm L/48) or a common name (PaK 40) works too.")


def known_gun(given: str, rules: Rules) -> Gun | None:
    """As `find_gun`, but None for a name that it does not know."""
    tables = rules.tables(RapidTables)
    gun = charted_gun(given, tables)
    if gun is None:
        gun = _by_name(given, _rarer_guns()) or _by_kind(given, tables)
    if gun is None and (bare := _FILLER_WORDS.sub("", given).strip(" ()-")):
        stem = re.sub(r"(?<=[\dm])['\u2019]?s$", "", bare.replace("(", "").replace(")", ""))
        gun = _entry_or_figures(bare, tables) or _entry_or_figures(stem, tables) or _entry(bare.rstrip("sS"), tables)
    if gun and not tables.penetrates(gun) and gun not in tables.light_weapons:
        spelt = key_of(tokens(gun.typed))
        return next((Gun(e, given) for name, e in _each(_more_guns()["barrels"]) if key_of(tokens(name)) == spelt), gun)
    return gun


def charted_gun(given: str, tables: RapidTables) -> Gun | None:
    """A gun that the tables in force name, or that is given by its figures."""
    # The commonest cases need no index of names. A house rule's name for a gun comes before a weapon of ours.
    renamed = run_together(given) in _names_in(tables)
    return (None if renamed else _entry_or_figures(given, tables)) or _by_name(given, _common_guns(tables))


def _entry(given: str, tables: RapidTables) -> Gun | None:
    entry = _entries_in(tables).get(run_together(given)) or (given if tables.penetrates(given) else None)
    return Gun(entry, given, bare=entry.isdigit()) if entry else None


def _entry_or_figures(given: str, tables: RapidTables) -> Gun | None:
    if gun := _entry(given, tables):
        return gun
    figures = _BY_FIGURES.fullmatch(run_together(given))
    if figures is None:
        return None
    entry = _by_figures(given, figures, tables)
    return Gun(entry, given, bare=entry.isdigit() and not (figures[3] or figures[4]))


def _by_name(given: str, index: NameIndex[_Named]) -> Gun | None:
    guns = index.find(given) or (index.find(_BARREL.sub("", given)) if _BARREL.search(given) else [])
    if not guns:
        return None
    found = {gun.entry: gun.name for gun in reversed(guns)}
    if len(found) > 1:
        options = listed(f"{name} ({entry_name(entry)})" for entry, name in reversed(found.items()))
        raise InputError(f"weapon: {quoted(given)} is ambiguous. It could be the {options}. Add its calibre or model.")
    return Gun(guns[0].entry, given, towed=all_towed(gun.name for gun in guns))


def all_towed(names: Iterable[str]) -> bool:
    return all(any(name in towed for towed in _more_guns()["towed"].values()) for name in names)


def _by_kind(given: str, tables: RapidTables) -> Gun | None:
    """A mortar or howitzer of any calibre has a short barrel. A howitzer takes the chart's entry, if there is one."""
    if not re.search("mortar|how", given.casefold()):
        return None
    for words in singulars(tokens(_FILLER_WORDS.sub("", given))):
        spelt = " ".join(word for word in words if word not in ("light", "medium", "heavy"))
        kinds = "(mortar|howitzer|how)"
        parts = re.fullmatch(rf"(?:{kinds} )?(\d{{1,3}}(?: \d)?)( inch)?(?: {kinds})?", spelt)
        if parts and (kind := parts[1] or parts[4]):
            size = round_half_up(read_number(parts[2].replace(" ", ".")) * (_MM_AN_INCH if parts[3] else 1))
            charted = [] if kind == "mortar" else [f"{size}S", str(size), f"{size}S-heat"]
            return Gun(next(filter(tables.penetrates, charted), f"{size}S"), given)
    return None


def _by_figures(given: str, figures: re.Match[str], tables: RapidTables) -> str:
    size, unit, barrel, suffix = figures.groups()
    millimetres = read_number(size) * (10 if unit == "cm" else 1)
    for name, weapon in tables.light_weapons.items():
        if weapon.calibre and not suffix and weapon.calibre.low <= millimetres <= weapon.calibre.high:
            return name
    if millimetres < 15:
        raise InputError(
            f"weapon: {quoted(given)} is too small for a gun. Give its calibre in mm, as in 75mm L/48, "
            f"or one of: {', '.join(tables.light_weapons)}."
        )
    barrel_class = _class_of_barrel(read_number(barrel), tables) if barrel else (suffix or UNMARKED).upper()
    return f"{round_half_up(millimetres)}{'' if barrel_class == UNMARKED else barrel_class}"


def _class_of_barrel(calibres: Fraction, tables: RapidTables) -> str:
    classes = {name: row.longest_barrel for name, row in tables.to_hit.items() if name != SMALL_ARMS}
    length = round_half_up(calibres)
    return next((name for name, most in classes.items() if most and length <= most), list(classes)[-1])


@lru_cache(maxsize=1_024)
def calibre_of(entry: str) -> int:
    digits = re.match(r"\d{1,4}", entry)
    return int(digits[0]) if digits else 0


def of_same_calibre(entry: str, tables: RapidTables) -> list[str]:
    """The penetration table's other guns of an entry's calibre."""
    calibre = calibre_of(entry)
    return [gun for gun in tables.row_of_each_gun if calibre and calibre_of(gun) == calibre and gun != entry]


def gun_name(entry: str) -> str:
    """A chart entry as a player would say it.

    >>> [gun_name(entry) for entry in ("76XL-high", "105S-heat", "75", "75L")]
    ['17-pdr', '105S (HEAT)', '75 mm', '75L']
    """
    return f"{entry} mm" if entry.isdigit() else entry_name(entry)


def entry_name(entry: str) -> str:
    """A chart entry as a list shows it. The few that are our own codes, such as `76XL-low`, have a plain name."""
    return plain_names(RapidTables).get(entry, entry)


def with_example(entry: str, tables: RapidTables) -> str:
    """`88L (8.8 cm KwK 36)`. A plain name needs no example."""
    if entry in plain_names(RapidTables):
        return entry_name(entry)
    return f"{entry} ({tables.guns[entry][0]})" if tables.guns.get(entry) else entry


def is_longer(gun: str, plain_gun: str) -> bool:
    """Whether a gun is the L or XL of a plain calibre."""
    return gun.startswith((f"{plain_gun}L", f"{plain_gun}XL"))


def class_of(entry: str, tables: RapidTables) -> str:
    """The row of the to-hit chart that a weapon uses."""
    if entry in tables.light_weapons:
        return SMALL_ARMS
    suffix = re.match(r"\d+(XL|L|S)\b", entry.upper())
    return suffix[1] if suffix else UNMARKED


def penetration_row(entry: str, tables: RapidTables) -> str:
    """The row of the penetration table for a gun that is to fire at armour."""
    guns = tables.row_of_each_gun
    if tables.penetrates(entry):
        return guns.get(entry, entry)
    if twins := [gun for gun, printed in tables.printed_as.items() if printed == entry]:
        options = listed(map(entry_name, twins))
        raise InputError(f"weapon: the penetration table lists {entry} twice. Against armour, give {options}.")
    near = sorted(guns, key=lambda gun: abs(calibre_of(gun) - calibre_of(entry)))[:4]
    raise InputError(
        f"weapon: the penetration table has no {entry}, so it can only roll to hit. "
        f"Leave out armour and hvap, or use one of the nearest entries: {', '.join(map(entry_name, near))}."
    )

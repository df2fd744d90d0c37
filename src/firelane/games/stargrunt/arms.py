"""What a Stargrunt unit is made of: stands of infantry, or one vehicle."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from firelane.games.dirtside.mounts import Mount
from firelane.games.dirtside.spellings import NOTHING, Grade, MobilityType
from firelane.games.dirtside.tables import ANY_MOBILITY, DirtsideTables
from firelane.games.dirtside.vehicles import SIZE, Fittings, is_gun, mount_input, mounts_of, secondary_input
from firelane.games.stargrunt.spellings import ReadChoice, read_small_arm, read_support
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.troops import fire_control_dice, squad_dice
from firelane.games.stargrunt.vehicle_fire import PORTABLE_MISSILE
from firelane.kit.inputs import Spelled, Whole, rows
from firelane.kit.units import UNARMED, Record, Several
from firelane.kit.weapon_words import REMARK
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.words import count_of, spoken

APSW, SAW = "apsw", "saw"

_MEN_HELP = (
    "The number of men on this stand. More than six are split into several stands. Leave it blank for a vehicle."
)
_ON_FOOT = re.compile(r"\b(?:foot|legs?|infantry|d(?:4|6|8|10|12)|(?:fast|slow) (?:pa|power\w*))\b", re.IGNORECASE)
_COUNT = re.compile(r"(?<!\w)[x\u00d7] ?(\d\d?)\b|\b(\d\d?) ?[x\u00d7](?!\w)|(?<=\()(\d\d?)(?=\))", re.IGNORECASE)


def _support(rules: Rules) -> list[str]:
    return [*rules.tables(StargruntTables).support_weapons, PORTABLE_MISSILE]


def _vehicle_weapons(rules: Rules) -> list[str]:
    guns = [*rules.tables(DirtsideTables).validity, *rules.tables(StargruntTables).autocannon]
    return list(dict.fromkeys([*guns, APSW]))


class SupportWeapon(ReadChoice):
    def __init__(self, help: str = "Their support weapons, as in saw + iavr.") -> None:
        super().__init__(help, _support, lambda given, rules: read_support(given, _support(rules), rules))


def _as_one_part(remark: re.Match[str]) -> str:
    """A remark in brackets, with no separator in it, and with any count moved behind it."""
    count = _COUNT.search(remark[0])
    inside = re.sub(r"[+,;&]|\band\b", " ", _COUNT.sub(" ", remark[0]))
    return inside + (f" x{count[count.lastindex or 0]}" if count else "")


class SupportWeapons(Several):
    """A comma inside brackets, as in `SAW (D8, D10)`, does not start another weapon. `SAW (x2)` is two."""

    def read(self, given: object) -> tuple[object, ...]:
        if isinstance(given, str):
            given = REMARK.sub(_as_one_part, given)
        return () if isinstance(given, str) and given.strip().casefold() in NOTHING else super().read(given)


class _Mobility(MobilityType):
    """Also reads the mobility that a list gives its infantry, which is passed over."""

    def settle(self, name: str, value: Any, rules: Rules) -> object:
        try:
            return super().settle(name, value, rules)
        except InputError:
            if _ON_FOOT.search(value) or value.casefold() in NOTHING:
                return ANY_MOBILITY
            raise


class Stand(Record):
    """A team on one base. Each support weapon has one of its men as gunner."""

    men: Annotated[int, Whole(_MEN_HELP, 1, 50, words=r"(?<=\d) ?(?:m[ae]n|troopers?)$")]
    small_arm: Annotated[str, ReadChoice("Their small arm.", rows(StargruntTables, "small_arms"), read_small_arm)]
    support: Annotated[tuple[str, ...], SupportWeapons(SupportWeapon())] = ()

    def __str__(self) -> str:
        return f"{count_of(self.men, 'man', 'men')} with {' + '.join(map(spoken, (self.small_arm, *self.support)))}"


class Firepower(NamedTuple):
    """The dice that some stands roll in a volley, without the quality die, and their impact die."""

    dice: tuple[int, ...]
    impact: int

    def __str__(self) -> str:
        return "+".join(f"d{sides}" for sides in self.dice)


def firepower_of(stands: Sequence[Stand], rules: Rules, *, first_band: bool = True) -> Firepower | None:
    """One die for all the small arms that reach, and one for each support weapon that joins.

    The impact is the commonest small arm's, or with none the support weapons'.
    """
    tables = rules.tables(StargruntTables)
    riflemen: Counter[str] = Counter()
    support: list[str] = []
    for stand in stands:
        joining = [weapon for weapon in stand.support if weapon in tables.support_weapons][: stand.men]
        support += joining
        if first_band or not tables.small_arms[stand.small_arm].first_band_only:
            riflemen[stand.small_arm] += stand.men - len(joining)
    impacts = [tables.small_arms[arm].impact for arm in riflemen.elements()]
    impacts = impacts or [tables.support_weapons[weapon].impact for weapon in support]
    if not impacts:
        return None
    return Firepower(squad_dice(riflemen, support, rules), commonest_impact(impacts))


def commonest_impact(impacts: Sequence[int]) -> int:
    """The lower on a tie."""
    return max(sorted(impacts), key=impacts.count)


_MAIN_WEAPON = mount_input("A vehicle's main weapon, or none.", _vehicle_weapons)


def _find_weapon(given: str, rules: Rules) -> object:
    """A list may have one column for its vehicles' guns and its infantry's small arms."""
    try:
        return _MAIN_WEAPON.settle("weapon", given, rules)
    except InputError:
        with suppress(InputError):
            return read_small_arm(given, rules)
        raise


class Armament(Record):
    """A vehicle's own columns, which come before its fittings in a roster."""

    weapon: Annotated[str, Spelled(_MAIN_WEAPON.help, _vehicle_weapons, _find_weapon)] = UNARMED
    size: Annotated[int | None, SIZE] = None
    secondary: Annotated[tuple[str, ...], secondary_input(_vehicle_weapons)] = ()


class Vehicle(Fittings, Armament):
    """Its `armour` is a Dirtside rating, for the front."""

    armour: Annotated[int, Whole("A vehicle's front armour.", 0, 12)]
    fire_control: Annotated[str, Grade("A vehicle's fire control.", fire_control_dice, "basic")] = "basic"
    mobility: Annotated[str, _Mobility("A vehicle's mobility type.", keep_bare=True)] = ANY_MOBILITY

    @property
    def mounts(self) -> list[Mount]:
        return list(_mounts_of(self.weapon, self.size, tuple(self.secondary)))


_mounts_of = lru_cache(maxsize=256)(mounts_of)


def ranged_as(weapon: str, rules: Rules) -> str | None:
    """The gun whose row of Dirtside's tables a weapon uses. Missiles and the apsw have none."""
    row = rules.tables(StargruntTables).autocannon.get(weapon)
    return (row and row.ranges_as) or (weapon if is_gun(weapon, rules) else None)

"""What a Stargrunt unit is made of: stands of infantry, or one vehicle."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from firelane.core.words import spoken
from firelane.rulesets.dirtside.tables import DirtsideTables
from firelane.rulesets.dirtside.vehicles import SIZE, Fittings, Mount, is_gun, mount_input, mounts_of, secondary_input
from firelane.rulesets.inputs import Choice, Whole, rows
from firelane.rulesets.stargrunt.tables import StargruntTables
from firelane.rulesets.stargrunt.troops import squad_dice
from firelane.rulesets.stargrunt.vehicle_fire import PORTABLE_MISSILE
from firelane.rulesets.units import UNARMED, Record, Several
from firelane.tables.rules import Rules

APSW = "apsw"


def _support(rules: Rules) -> list[str]:
    return [*rules.tables(StargruntTables).support_weapons, PORTABLE_MISSILE]


def _vehicle_weapons(rules: Rules) -> list[str]:
    return list(
        dict.fromkeys([*rules.tables(DirtsideTables).validity, *rules.tables(StargruntTables).autocannon, APSW])
    )


class Stand(Record):
    """A team on one base. Each support weapon has one of its men as gunner."""

    men: Annotated[int, Whole("The men on this stand. Leave it blank for a vehicle.", 1, 50)]
    small_arm: Annotated[str, Choice("Their small arm.", rows(StargruntTables, "small_arms"))]
    support: Annotated[tuple[str, ...], Several(Choice("Their support weapons, as in saw + iavr.", _support))] = ()

    def __str__(self) -> str:
        return f"{self.men} with {' + '.join(map(spoken, (self.small_arm, *self.support)))}"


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


class Armament(Record):
    """A vehicle's own columns, which come before its fittings in a roster."""

    weapon: Annotated[str, mount_input("A vehicle's main weapon, or none.", _vehicle_weapons)] = UNARMED
    size: Annotated[int | None, SIZE] = None
    secondary: Annotated[tuple[str, ...], secondary_input(_vehicle_weapons)] = ()


class Vehicle(Fittings, Armament):
    """Its `armour` is a Dirtside rating, for the front."""

    armour: Annotated[int, Whole("A vehicle's front armour.", 0, 12)]
    fire_control: Annotated[str, Choice("A vehicle's fire control.", rows(StargruntTables, "fire_control"))] = "basic"

    @property
    def mounts(self) -> list[Mount]:
        return mounts_of(self.weapon, self.size, self.secondary)


def ranged_as(weapon: str, rules: Rules) -> str | None:
    """The gun whose row of Dirtside's tables a weapon uses. Missiles and the apsw have none."""
    row = rules.tables(StargruntTables).autocannon.get(weapon)
    return (row and row.ranges_as) or (weapon if is_gun(weapon, rules) else None)

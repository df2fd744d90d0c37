"""Find the damage when a weapon has hit a vehicle."""

from typing import Annotated

from firelane.dice.steps import Throw
from firelane.dice.trace import Working
from firelane.games.dirtside.attack import Attack, at_vehicle
from firelane.games.dirtside.harm import Harm, harm_in_words, headline
from firelane.games.dirtside.impact import Mobility, validity_input
from firelane.games.dirtside.mounts import Mount, WeaponChoice, unpacked
from firelane.games.dirtside.rulings import DAMAGE, IAVR_SIZE
from firelane.games.dirtside.spellings import ArmourRating
from firelane.games.dirtside.tables import ANY_MOBILITY, BANDS, DirtsideTables, Launcher
from firelane.games.dirtside.validity import read_validity
from firelane.kit.inputs import Choice, Flag, Whole, fixed, rows
from firelane.kit.procedure import Procedure
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules
from firelane.text.errors import InputError


class AtVehicle(Situation):
    """The inputs that a hit and a shot share."""

    weapon: Annotated[str, WeaponChoice("The weapon, alone or with its size: mdc/4.", rows(DirtsideTables, "validity"))]
    armour: Annotated[int, ArmourRating("The target's armour rating.")]
    size: Annotated[
        int | None, Whole("The weapon's size. Leave it out for missiles and the IAVR, whose size is fixed.", 1, 12)
    ] = None
    ablative: Annotated[bool, Flag("The target has ablative armour.")] = False
    reactive: Annotated[bool, Flag("The target has reactive armour.")] = False
    apfc: Annotated[bool, Flag("The target has anti-personnel fragmentation charges.")] = False
    mobility: Mobility = ANY_MOBILITY
    validity: Annotated[str | None, validity_input("A validity to use instead of the weapon's usual one.")] = None


class Hit(AtVehicle):
    """A Dirtside weapon has hit a vehicle."""

    band: Annotated[str, Choice("The range band.", fixed(*BANDS))] = "close"


def size_of(fire: AtVehicle, launcher: Launcher | None) -> int:
    """A launcher's own size, or the one given for a gun."""
    if launcher and fire.size is not None:
        raise InputError(f"size: the {fire.weapon} is always size {launcher.size}. Leave size {fire.size} out.")
    if launcher:
        return launcher.size
    if fire.size is None:
        raise InputError(f"size is missing. The {fire.weapon} needs one, such as 3.")
    return fire.size


def name_of(fire: AtVehicle) -> str:
    """`HKP/3`."""
    return Mount(fire.weapon, fire.size).label


def strike(
    fire: AtVehicle, launcher: Launcher | None, band: str, armour: int, rules: Rules, working: Working
) -> Throw[Harm]:
    """Find the weapon's validity at this range and against this protection, and resolve it."""
    tables = rules.tables(DirtsideTables)
    size = size_of(fire, launcher)
    colours = getattr(tables.colours[fire.weapon], band) if fire.weapon in tables.colours else None
    validity = read_validity(fire.validity) if fire.validity else getattr(tables.validity[fire.weapon], band)
    attack = Attack(validity, launcher.chits if launcher else size, colours)

    if fire.weapon == "iavr" and rules.option(DAMAGE) == "dice" and rules.picks(IAVR_SIZE, "always-2"):
        size = 2
    for name, protection in tables.protection.items():
        if not getattr(fire, name):
            continue
        rules.rolls_on(DirtsideTables, "protection", name, "against")
        if fire.weapon in protection.against:
            working.show("Protection", name, text=f"{name}, which works against this weapon")
            attack = Attack(protection.validity, attack.chits, protection.colours)
            size = protection.size or size
            break
    return at_vehicle(attack, size, armour, fire.mobility, rules, working)


def resolve_hit(hit: Hit, rules: Rules, working: Working) -> Throw[Harm]:
    """The hit's effect, under dice or under chits."""
    hit = unpacked(hit)
    working.show(name_of(hit), hit.band, unit="range")
    launcher = rules.tables(DirtsideTables).launchers.get(hit.weapon)
    return strike(hit, launcher, hit.band, hit.armour, rules, working)


HIT = Procedure(
    name="hit",
    summary="Find the damage when a weapon has hit a vehicle.",
    situation=Hit,
    outcome=Harm,
    rule=resolve_hit,
    headline=lambda hit: headline(vehicle=True),
    in_words=lambda _, harm: harm_in_words(harm),
    example={"weapon": "mdc", "size": 4, "band": "medium", "armour": 3},
)

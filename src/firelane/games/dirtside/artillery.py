"""Artillery falls on one element."""

from typing import Annotated

from firelane.dice.steps import Throw
from firelane.dice.trace import Working
from firelane.games.dirtside.attack import Attack, at_soft_target, at_vehicle, check_soft_target
from firelane.games.dirtside.harm import Harm, harm_in_words, headline
from firelane.games.dirtside.impact import Mobility
from firelane.games.dirtside.tables import ANY_MOBILITY, DirtsideTables
from firelane.kit.inputs import Choice, Flag, Whole, only_for, rows
from firelane.kit.procedure import Procedure
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, NoShot
from firelane.text.origin import derived
from firelane.text.words import sentence

VEHICLE = "vehicle"


class Artillery(Situation):
    """Dirtside artillery falls on one element."""

    ammo: Annotated[str, Choice("The ammunition.", rows(DirtsideTables, "artillery"))]
    gun: Annotated[str, Choice("The class of artillery.", rows(DirtsideTables, "artillery_guns"))]
    target: Annotated[str, Choice("The target.", lambda rules: [*rules.tables(DirtsideTables).targets, VEHICLE])]
    armour: Annotated[int | None, Whole("A vehicle's armour on the face that is struck.", 0, 12)] = None
    dug_in: Annotated[bool, Flag("The target is dug in.")] = False
    mobility: Mobility = ANY_MOBILITY


def bombard(fire: Artillery, rules: Rules, working: Working) -> Throw[Harm]:
    """The gun gives the size and the ammunition the validity. A soft-skin uses the infantry columns."""
    tables = rules.tables(DirtsideTables)
    check_soft_target(fire.target, rules)
    if fire.target == VEHICLE and fire.armour is None:
        raise InputError("armour is missing. Give a vehicle's armour on the face that is struck, from 0 to 12.")
    if fire.target != VEHICLE and fire.armour is not None:
        raise only_for("armour", fire.armour, ["a vehicle"], fire.target)

    kind = VEHICLE if fire.target == VEHICLE else "infantry"
    column, target = (f"{kind}_dug_in", f"dug-in {fire.target}") if fire.dug_in else (kind, fire.target)
    validity = getattr(tables.artillery[fire.ammo], column)
    if validity is None:
        raise NoShot(f"{fire.ammo.upper()} has no effect on a {target} target")
    size = getattr(tables.artillery_guns[fire.gun], kind)
    working.show(f"{sentence(fire.gun)} {fire.ammo.upper()}", size, text=f"size {size} against a {target} target")

    attack = Attack(validity, size, getattr(tables.artillery_colours.get(fire.ammo), column, None))
    if fire.armour is not None:
        return at_vehicle(attack, size, fire.armour, fire.mobility, rules, working)
    return at_soft_target(attack, derived(tables.ratings[str(size)], size), fire.target, rules, working)


ARTILLERY = Procedure(
    name="artillery",
    summary="Artillery falls on a vehicle, a soft-skin or infantry.",
    situation=Artillery,
    outcome=Harm,
    rule=bombard,
    headline=lambda fire: headline(vehicle=fire.target in (VEHICLE, "soft-skin")),
    in_words=lambda _, harm: harm_in_words(harm),
    example={"ammo": "mak", "gun": "heavy", "target": "vehicle", "armour": 2},
)

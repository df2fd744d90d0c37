"""An attack in both systems' terms, resolved by whichever is in use."""

from typing import NamedTuple

from firelane.dice.steps import Throw
from firelane.dice.trace import Working
from firelane.games.dirtside.chits import chits_at_infantry, chits_at_vehicle
from firelane.games.dirtside.harm import Harm
from firelane.games.dirtside.impact import dice_for_ratings, opposed_roll
from firelane.games.dirtside.rulings import DAMAGE
from firelane.games.dirtside.tables import ANY_MOBILITY, DirtsideTables
from firelane.games.dirtside.validity import ValidChits, Validity
from firelane.tables.rules import Rules
from firelane.text.errors import InputError

USE_HIT = "use the hit procedure with armour 0"


class Attack(NamedTuple):
    """The validity for the dice, and the count and colours for the chits."""

    validity: Validity
    chits: int
    colours: ValidChits | None


def at_vehicle(attack: Attack, size: int, armour: int, mobility: str, rules: Rules, working: Working) -> Throw[Harm]:
    if rules.picks(DAMAGE, "chits"):
        return chits_at_vehicle(attack.chits, _colours(attack), armour, rules, working)
    impact_die, armour_die = dice_for_ratings(size, armour, rules, working)
    working.show("Validity", attack.validity)
    return opposed_roll(impact_die, armour_die, attack.validity, mobility, rules, working)


def at_soft_target(attack: Attack, impact: int, target: str, rules: Rules, working: Working) -> Throw[Harm]:
    """A tie does nothing to infantry, but a soft-skin is a vehicle and can be damaged."""
    row = rules.tables(DirtsideTables).targets[target]
    if row.destroyed_at and rules.picks(DAMAGE, "chits"):
        return chits_at_infantry(attack.chits, _colours(attack), row.destroyed_at, rules, working)
    working.show("Validity", attack.validity)
    mobility = ANY_MOBILITY if is_soft_skin(target, rules) else None
    return opposed_roll(impact, row.armour, attack.validity, mobility, rules, working)


def is_soft_skin(target: str, rules: Rules) -> bool:
    row = rules.tables(DirtsideTables).targets.get(target)
    return row is not None and row.destroyed_at is None


def check_soft_target(target: str, rules: Rules) -> None:
    if is_soft_skin(target, rules) and rules.picks(DAMAGE, "chits"):
        raise InputError(f"target: under chits a {target} is a vehicle with no armour, so {USE_HIT}.")


def _colours(attack: Attack) -> ValidChits:
    if attack.colours is None:
        raise InputError(
            "This weapon has a validity for the damage dice, but no valid chit colours. Add its colours to the house "
            "rules."
        )
    return attack.colours

"""Fire at infantry and soft-skins: from heavy weapons, and from other infantry."""

from typing import Annotated

from firelane.dice.steps import Throw, bind
from firelane.dice.trace import Working
from firelane.games.dirtside.attack import USE_HIT, Attack, at_soft_target, check_soft_target, is_soft_skin
from firelane.games.dirtside.harm import Harm, harm_in_words, harm_of_hits, headline
from firelane.games.dirtside.mounts import BARRELS, Mount, WeaponChoice, unpacked
from firelane.games.dirtside.tables import DirtsideTables
from firelane.kit.inputs import Choice, Flag, Whole, only_for, rows
from firelane.kit.procedure import Procedure
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, NoShot
from firelane.text.words import sentence, spoken

Target = Annotated[str, Choice("The target.", rows(DirtsideTables, "targets"))]


class Infantry(Situation):
    """A Dirtside heavy weapon fires at infantry or a soft-skin."""

    weapon: Annotated[str, WeaponChoice("The weapon.", rows(DirtsideTables, "validity"))]
    target: Target
    size: Annotated[int | None, Whole("The weapon's size. Only a SLAM or an LVC needs one.", 1, 5)] = None
    barrels: Annotated[int, BARRELS] = 1


class Firefight(Situation):
    """Dirtside infantry fire at infantry or a soft-skin."""

    firer: Annotated[str, Choice("Who fires.", rows(DirtsideTables, "firers"))]
    target: Target
    cover: Annotated[str, Choice("The target's cover.", rows(DirtsideTables, "firefight"))] = "open"
    close_assault: Annotated[bool, Flag("This is a close assault.")] = False


def fire_at_infantry(fire: Infantry, rules: Rules, working: Working) -> Throw[Harm]:
    """Most weapons have one die against infantry, whatever their size. Each barrel is resolved apart."""
    tables = rules.tables(DirtsideTables)
    check_soft_target(fire.target, rules)
    sized = [weapon for weapon, row in tables.at_infantry.items() if not (row.impact and row.chits)]
    if fire.size is not None and Mount.of(fire.weapon).weapon not in sized:
        raise only_for("size", fire.size, sized, f"the {fire.weapon}")
    fire = unpacked(fire)
    if fire.size is None and fire.weapon in sized:
        raise InputError(f"size is missing. The {fire.weapon} needs one, from 1 to 5.")
    if fire.weapon in sized and str(fire.size) not in tables.ratings:
        raise InputError(f"weapon: against infantry the {fire.weapon} has a size from 1 to 5, not {fire.size}.")
    if fire.weapon not in tables.at_infantry:
        instead = f"; against a {fire.target}, {USE_HIT}" if is_soft_skin(fire.target, rules) else ""
        raise NoShot(f"the {fire.weapon} cannot harm infantry{instead}")

    row, size = tables.at_infantry[fire.weapon], fire.size or 1
    working.show(Mount(fire.weapon, fire.size, fire.barrels).label, f"at {fire.target}")
    attack = Attack(row.validity, row.chits or size, row.colours)
    harm = at_soft_target(attack, row.impact or tables.ratings[str(size)], fire.target, rules, working)
    return harm if fire.barrels == 1 else bind(harm_of_hits, fire.barrels, harm)


def fight(fire: Firefight, rules: Rules, working: Working) -> Throw[Harm]:
    """The firer gives the die, and the target's cover the validity."""
    tables = rules.tables(DirtsideTables)
    check_soft_target(fire.target, rules)
    firer, cover = tables.firers[fire.firer], tables.firefight[fire.cover]
    if fire.close_assault:
        kind, attack = ("close assault", Attack(cover.assault_validity, firer.assault_chits, cover.assault_colours))
    else:
        kind, attack = "firefight", Attack(cover.validity, firer.chits, cover.colours)
    working.show(sentence(kind), f"firer: {fire.firer}; target: {fire.target}; cover: {spoken(fire.cover)}")
    return at_soft_target(attack, firer.impact, fire.target, rules, working)


INFANTRY = Procedure(
    name="infantry",
    summary="A heavy weapon fires at infantry or a soft-skin.",
    situation=Infantry,
    outcome=Harm,
    rule=fire_at_infantry,
    headline=lambda fire: headline(vehicle=fire.target == "soft-skin"),
    in_words=lambda _, harm: harm_in_words(harm),
    example={"weapon": "dffg", "target": "line"},
)
FIREFIGHT = Procedure(
    name="firefight",
    summary="Infantry fire at infantry, at range or in a close assault.",
    situation=Firefight,
    outcome=Harm,
    rule=fight,
    headline=lambda fire: headline(vehicle=fire.target == "soft-skin"),
    in_words=lambda _, harm: harm_in_words(harm),
    example={"firer": "powered", "target": "line", "cover": "soft"},
)

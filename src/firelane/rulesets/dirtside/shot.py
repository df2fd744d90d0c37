"""Direct fire at a vehicle: the roll to hit, then the hit."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from firelane.core.dice import Dice, Die, Throw
from firelane.core.distance import Distance
from firelane.core.errors import NoShot
from firelane.core.ladder import rung, shifted
from firelane.core.trace import Working, net
from firelane.core.words import listed, spoken
from firelane.rulesets import labels
from firelane.rulesets.dirtside.harm import NO_HARM, Harm, harm_in_words, headline
from firelane.rulesets.dirtside.hit import AtVehicle, name_of, size_of, strike
from firelane.rulesets.dirtside.ranges import Range, band_edges
from firelane.rulesets.dirtside.tables import BANDS, DirtsideTables, Launcher
from firelane.rulesets.inputs import Choice, Flag, Length, Measured, Whole, rows
from firelane.rulesets.procedure import Chance, Mean, Procedure
from firelane.rulesets.situation import Situation
from firelane.tables.rules import Rules


class Shot(AtVehicle):
    """A Dirtside weapon fires at a vehicle."""

    range: Annotated[Length, Measured("The range on the table, or on the ground in m or km.", "in")]
    fire_control: Annotated[str, Choice("A gun's fire control.", rows(DirtsideTables, "fire_control"))] = "basic"
    signature: Annotated[int, Whole("The target's signature.", 1, 5)] = 3
    cover: Annotated[
        str, Choice("The target's cover.", lambda rules: ["open", *rules.tables(DirtsideTables).cover])
    ] = "open"
    aspect: Annotated[str, Choice("The face that is struck.", rows(DirtsideTables, "aspect"))] = "front"
    moved: Annotated[bool, Flag("The firer moved more than half its move.")] = False
    firer_damaged: Annotated[bool, Flag("The firer is damaged, so it counts one band farther.")] = False
    guidance: Annotated[str, Choice("A missile's guidance.", rows(DirtsideTables, "guidance"))] = "basic"
    ecm: Annotated[str, Choice("The target's ECM, against missiles.", rows(DirtsideTables, "ecm"))] = "none"
    pds: Annotated[
        str, Choice("The target's point defence.", lambda rules: ["none", *rules.tables(DirtsideTables).pds])
    ] = "none"


class ShotHarm(NamedTuple):
    destroyed: bool
    damaged: bool
    immobilised: bool
    systems_down: bool
    firer_down: bool
    hit: bool


def shoot(shot: Shot, rules: Rules, working: Working) -> Throw[ShotHarm]:
    """The firer's die must beat the best of the target's."""
    tables = rules.tables(DirtsideTables)
    distance = Distance.read(shot.range, "in")
    inches = distance.on_the_table("in", tables.metres_to_the_inch)
    launcher = tables.launchers.get(shot.weapon)
    to_hit, band = aim(shot, launcher, Range(inches, distance.shown_as(inches, "in")), rules, working)
    return hit_then_harm(shot, launcher, to_hit, band, rules, working)


def aim(shot: Shot, launcher: Launcher | None, at: Range, rules: Rules, working: Working) -> tuple[Throw[bool], str]:
    """The roll to hit, and the band that the hit counts as."""
    tables = rules.tables(DirtsideTables)
    size = size_of(shot, launcher)
    if launcher is None:
        return _aim_gun(shot, size, at, rules, working)
    at.band([launcher.reach], shot.weapon)
    working.show(f"{name_of(shot)} at {at.shown}", f"within its reach of {at.length(launcher.reach)}")
    if shot.cover != "open" or shot.moved or shot.firer_damaged:
        working.note("Cover, moving and damage to the firer count only for guns.")
    if not launcher.guided:
        working.show("To hit", "no roll is needed")
        return lambda dice: True, BANDS[0]
    guidance = Die(tables.guidance[shot.guidance], "guidance")
    defence = [Die(tables.ecm[shot.ecm], "ECM")]
    if shot.pds in tables.pds:
        defence.append(Die(tables.pds[shot.pds], "PDS"))
    working.show(labels.MISSILES_DIE, f"d{guidance.sides}, for {shot.guidance} guidance")
    return _must_beat(guidance, defence, working), BANDS[0]


def _aim_gun(shot: Shot, size: int, at: Range, rules: Rules, working: Working) -> tuple[Throw[bool], str]:
    tables = rules.tables(DirtsideTables)
    edges = band_edges(shot.weapon, size, rules)
    measured = at.band(edges, name_of(shot))
    working.show(
        f"{name_of(shot)} at {at.shown}", f"{BANDS[measured]} range, which ends at {at.length(edges[measured])}"
    )
    if shot.firer_damaged and measured + 1 == len(BANDS):
        raise NoShot(f"{at.shown} is long range, and a damaged firer counts one band farther")
    band = BANDS[measured + shot.firer_damaged]
    if shot.firer_damaged:
        working.note(f"The firer is damaged, so this counts as {band} range.")

    control = tables.fire_control[shot.fire_control]
    shifts = [(tables.aim[band], f"{band} range"), (tables.aim["moved"] if shot.moved else 0, "moved")]
    if rung(control) + net(*shifts) < 0:
        reasons = listed((reason for amount, reason in shifts if amount < 0), "and")
        raise NoShot(f"{shot.fire_control} fire control's d{control} shifts under d4 ({reasons})")
    firer = Die(shifted(control, net(*shifts)), "fire control")
    working.show(labels.FIRERS_DIE, f"d{firer.sides}", (f"d{control}", f"{shot.fire_control} fire control"), *shifts)

    defence = [Die(tables.signature[str(shot.signature)], "signature")]
    if shot.cover in tables.cover:
        defence.append(Die(tables.cover[shot.cover], f"cover: {spoken(shot.cover)}"))
    return _must_beat(firer, defence, working), band


def _must_beat(firer: Die, defence: Sequence[Die], working: Working) -> Throw[bool]:
    dice = listed((f"d{die.sides} ({die.label})" for die in defence), "and")
    working.show(labels.DEFENCE, f"the higher of {dice}" if len(defence) > 1 else dice)
    return lambda dice: dice.handful([firer, *defence], lambda roll, *theirs: bool(roll > max(theirs)))


def hit_then_harm(
    shot: Shot, launcher: Launcher | None, to_hit: Throw[bool], band: str, rules: Rules, working: Working
) -> Throw[ShotHarm]:
    """Roll to hit, and resolve a hit against the face that is struck."""
    thinner = rules.tables(DirtsideTables).aspect[shot.aspect]
    armour = max(0, shot.armour + thinner)
    if armour != shot.armour:
        working.show("Armour struck", armour, (str(shot.armour), "at the front"), (thinner, shot.aspect))
    harm = strike(shot, launcher, band, armour, rules, working)

    def throw(dice: Dice) -> ShotHarm:
        hit = to_hit(dice)
        dice.say(lambda: "a hit" if hit else "a miss")
        return ShotHarm(*(dice.step(harm) if hit else NO_HARM), hit=hit)

    return throw


def shot_headline(shot: Situation) -> list[Chance | Mean]:
    return [Chance("hit", "to hit"), *headline(vehicle=True)]


def shot_in_words(situation: Situation, shot: ShotHarm) -> str:
    return f"hit: {harm_in_words(Harm(*shot[:-1]))}" if shot.hit else "miss"


SHOT = Procedure(
    name="shot",
    summary="Direct fire at a vehicle: the roll to hit, then the hit.",
    situation=Shot,
    outcome=ShotHarm,
    rule=shoot,
    headline=shot_headline,
    in_words=shot_in_words,
    charts=(),
    example={"weapon": "hkp", "size": 4, "range": 30, "armour": 3, "fire_control": "enhanced", "cover": "hull-down"},
)

"""Direct fire at a vehicle: roll to hit, and then for damage."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from firelane.dice.ladder import rung, shifted
from firelane.dice.notation import DiceSum
from firelane.dice.steps import Dice, Die, Throw, bind
from firelane.dice.trace import Modifier, Working, net
from firelane.games.dirtside.harm import Harm, harm_in_words, harm_of_hits, headline
from firelane.games.dirtside.hit import AtVehicle, name_of, size_of, strike
from firelane.games.dirtside.mounts import BARRELS, unpacked
from firelane.games.dirtside.ranges import Range, band_edges
from firelane.games.dirtside.spellings import Grade, Signature, dice_in
from firelane.games.dirtside.tables import BANDS, DirtsideTables, Launcher
from firelane.kit import labels
from firelane.kit.conditions import Conditions, adjustments, as_shifts
from firelane.kit.inputs import Choice, Flag, Length, Measured, RefereesModifier, rows
from firelane.kit.procedure import Chance, Mean, Procedure
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules
from firelane.text.distance import Distance
from firelane.text.errors import InputError, NoShot
from firelane.text.origin import derived
from firelane.text.words import count_of, listed, spoken


class Shot(AtVehicle):
    """A Dirtside weapon fires at a vehicle."""

    range: Annotated[Length, Measured("The range on the table, or on the ground in m or km.", "in")]
    fire_control: Annotated[
        str, Grade("The firer's fire control. Missiles do not use it.", dice_in("fire_control"))
    ] = "basic"
    signature: Annotated[int, Signature("The target's signature.")] = 3
    cover: Annotated[
        str, Choice("The target's cover.", lambda rules: ["open", *rules.tables(DirtsideTables).cover])
    ] = "open"
    aspect: Annotated[str, Choice("The face that is struck.", rows(DirtsideTables, "aspect"))] = "front"
    moved: Annotated[bool, Flag("The firer moved more than half its move.")] = False
    firer_damaged: Annotated[bool, Flag("The firer is damaged, so it counts one band farther.")] = False
    guidance: Annotated[str, Grade("A missile's guidance.", dice_in("guidance"))] = "basic"
    ecm: Annotated[str, Grade("The target's ECM, against missiles.", dice_in("ecm"), "none")] = "none"
    pds: Annotated[str, Grade("The target's point defence.", dice_in("pds"), "none")] = "none"
    barrels: Annotated[int, BARRELS] = 1
    modifier: Annotated[int, RefereesModifier("each point makes the signature or ECM die one type smaller", 4)] = 0
    condition: Annotated[Sequence[str], Conditions(DirtsideTables, "dirtside")] = ()


class ShotHarm(NamedTuple):
    destroyed: bool
    damaged: bool
    immobilised: bool
    systems_down: bool
    firer_down: bool
    hit: bool


def shoot(shot: Shot, rules: Rules, working: Working) -> Throw[ShotHarm]:
    """The firer's die must beat the best of the target's."""
    shot, tables = unpacked(shot), rules.tables(DirtsideTables)
    distance = Distance.read(shot.range, "in")
    inches = distance.on_the_table("in", tables.metres_to_the_inch)
    launcher = tables.launchers.get(shot.weapon)
    to_hit, band = aim(shot, launcher, Range(inches, distance.shown_as(inches, "in")), rules, working)
    return hit_then_harm(shot, launcher, to_hit, band, rules, working)


def aim(shot: Shot, launcher: Launcher | None, at: Range, rules: Rules, working: Working) -> tuple[Throw[int], str]:
    """The roll for the number of hits, and the band that they count as."""
    tables = rules.tables(DirtsideTables)
    size = size_of(shot, launcher)
    if launcher is None:
        return _aim_gun(shot, size, at, rules, working)
    at.band([launcher.reach], shot.weapon)
    reach = f"within its reach of {at.length(launcher.reach)}"
    working.show(f"{name_of(shot)} at {at.shown}", launcher.reach, unit="in", text=reach)
    if shot.cover != "open" or shot.moved or shot.firer_damaged:
        working.note("The target's cover, and the firer's movement and damage, affect only guns.")
    if not launcher.guided:
        working.show(labels.TO_HIT, (), text=derived("no roll is needed", launcher.guided))
        for amount, reason in adjustments(shot, rules):
            if amount:
                working.note(f"The {reason} changes nothing, as there is no roll to hit.")
        return _always_hits, BANDS[0]
    guidance = Die(tables.guidance[shot.guidance], "guidance")
    defence = [_modified(Die(tables.ecm[shot.ecm], "ECM"), shot.ecm, adjustments(shot, rules), working)]
    if shot.pds in tables.pds:
        defence.append(Die(tables.pds[shot.pds], "PDS"))
    working.show(
        labels.MISSILES_DIE, DiceSum((guidance.sides,)), text=f"d{guidance.sides}, for {shot.guidance} guidance"
    )
    return _must_beat(guidance, 1, defence, working), BANDS[0]


def _always_hits(dice: Dice) -> int:
    return 1


def _aim_gun(shot: Shot, size: int, at: Range, rules: Rules, working: Working) -> tuple[Throw[int], str]:
    tables = rules.tables(DirtsideTables)
    edges = band_edges(shot.weapon, size, rules)
    measured = at.band(edges, name_of(shot))
    edge = derived(edges[measured], edges[measured - 1 : measured], at.inches)
    extent = f"{BANDS[measured]} range, which ends at {at.length(edges[measured])}"
    working.show(f"{name_of(shot)} at {at.shown}", edge, unit="in", text=extent)
    if shot.firer_damaged and measured + 1 == len(BANDS):
        raise NoShot(f"{at.shown} is long range, and a damaged firer counts one band farther")
    band = BANDS[measured + shot.firer_damaged]
    if shot.firer_damaged:
        working.note(f"The firer is damaged, so this counts as {band} range.")

    control = tables.fire_control[shot.fire_control]
    shifts = [(tables.aim[band], f"{band} range"), (tables.aim["moved"] if shot.moved else 0, "moved")]
    if rung(control) + net(*shifts) < 0:
        reasons = listed((reason for amount, reason in shifts if amount < 0), "and")
        raise NoShot(f"{shot.fire_control} fire control's d{control} would shift below d4 ({reasons})")
    firer = Die(shifted(control, net(*shifts)), "fire control")
    rolled = DiceSum((firer.sides,) * shot.barrels)
    text = f"{rolled}, one for each barrel" if shot.barrels > 1 else ""
    working.show(labels.FIRERS_DIE, rolled, (f"d{control}", f"{shot.fire_control} fire control"), *shifts, text=text)

    signature = Die(tables.signature[str(shot.signature)], "signature")
    defence = [_modified(signature, str(shot.signature), adjustments(shot, rules), working)]
    if shot.cover in tables.cover:
        defence.append(Die(tables.cover[shot.cover], f"cover: {spoken(shot.cover)}"))
    return _must_beat(firer, shot.barrels, defence, working), band


def _modified(die: Die, rating: str, amounts: Sequence[Modifier], working: Working) -> Die:
    """The target's own die after any conditions and the referee's modifier."""
    if not any(amount for amount, _ in amounts):
        return die
    shifts = as_shifts(amounts)
    sides = shifted(die.sides, net(*shifts))
    own = (f"d{die.sides}", f"{die.label} {rating}")
    working.show(f"Target's {die.label} die", DiceSum((sides,)), own, *shifts)
    if rung(sides) != rung(die.sides) + net(*shifts):
        working.note(f"The {die.label} die cannot shift past d{sides}, so the rest of the modifier is lost.")
    return Die(sides, die.label)


def _must_beat(firer: Die, barrels: int, defence: Sequence[Die], working: Working) -> Throw[int]:
    """Each barrel whose die beats the target's one score is a hit."""
    dice = listed((f"d{die.sides} ({die.label})" for die in defence), "and")
    mark = f"the higher of {dice}" if len(defence) > 1 else dice
    working.show(labels.DEFENCE, defence, text=mark)
    working.need(f"it hits if it beats {mark}", firer.label)
    working.need(f"the {firer.label} die must beat it", *[die.label for die in defence])
    return bind(_roll_to_hit, firer, barrels, tuple(defence))


def _roll_to_hit(firer: Die, barrels: int, defence: tuple[Die, ...], dice: Dice) -> int:
    if barrels == 1:
        return dice.handful([firer, *defence], lambda roll, *theirs: int(roll > max(theirs)))

    # The target rolls first here, so that counting need not go through every set of the barrels' faces.
    def throw(dice: Dice) -> int:
        score = dice.handful(defence, lambda *theirs: int(max(theirs)))
        dice.say(lambda: f"each barrel must beat {score}")
        return dice.successes(barrels, firer, lambda roll: roll > score)

    return dice.step(throw)


def hit_then_harm(
    shot: Shot, launcher: Launcher | None, to_hit: Throw[int], band: str, rules: Rules, working: Working
) -> Throw[ShotHarm]:
    """Roll to hit, and resolve each hit against the face that is struck."""
    if launcher and shot.barrels > 1:
        raise InputError(
            f"barrels: only guns come in multiple mounts, and the {shot.weapon} fires one at a time. "
            f"For {shot.barrels} separate shots, give one {shot.weapon} and set times to {shot.barrels}."
        )
    thinner = rules.tables(DirtsideTables).aspect[shot.aspect]
    armour = derived(max(0, shot.armour + thinner), thinner)
    if armour != shot.armour:
        working.show("Armour struck", armour, (str(shot.armour), "at the front"), (thinner, shot.aspect))
    return bind(_roll_shot, to_hit, shot.barrels, strike(shot, launcher, band, armour, rules, working))


def _roll_shot(to_hit: Throw[int], barrels: int, harm: Throw[Harm], dice: Dice) -> ShotHarm:
    hits = to_hit(dice)
    dice.say(lambda: ("a miss", "a hit")[hits] if barrels == 1 else count_of(hits, "hit"))
    return ShotHarm(*harm_of_hits(hits, harm, dice), hit=hits > 0)


def shot_headline(shot: Situation) -> list[Chance | Mean]:
    return [Chance("hit", "to hit"), *headline(vehicle=True)]


def shot_in_words(situation: Situation, shot: ShotHarm) -> str:
    return f"hit: {harm_in_words(Harm(*shot[:-1]))}" if shot.hit else "miss"


SHOT = Procedure(
    name="shot",
    summary="Direct fire at a vehicle: roll to hit, and then for damage.",
    situation=Shot,
    outcome=ShotHarm,
    rule=shoot,
    headline=shot_headline,
    in_words=shot_in_words,
    example={"weapon": "hkp", "size": 4, "range": 30, "armour": 3, "fire_control": "enhanced", "cover": "hull-down"},
)

"""Vehicle weapons at infantry: shells from the large ones, and bursts from the small."""

from fractions import Fraction
from math import cos, hypot, pi, sin
from typing import Annotated

from firelane.core.dice import Dice, Die, Pool, Throw
from firelane.core.errors import InputError
from firelane.core.ladder import shifted
from firelane.core.trace import Working
from firelane.core.words import listed, number, spoken
from firelane.rulesets.dirtside.ranges import band_edges
from firelane.rulesets.dirtside.tables import DirtsideTables
from firelane.rulesets.inputs import Choice, Length, Measured, Whole, rows
from firelane.rulesets.procedure import Procedure
from firelane.rulesets.situation import Situation
from firelane.rulesets.stargrunt import effects, ranges
from firelane.rulesets.stargrunt.effects import FOR_A_MAJOR, MAJOR, MINOR, NONE, SUCCESSES, Effect, Impact, Losses
from firelane.rulesets.stargrunt.rulings import HEAVY_IMPACT
from firelane.rulesets.stargrunt.tables import StargruntTables
from firelane.rulesets.stargrunt.troops import Armour, Quality
from firelane.tables.rules import Rules

DIRECTION = Die(12, "direction")


def _guns(rules: Rules) -> list[str]:
    return list(dict.fromkeys([*rules.tables(DirtsideTables).ranges, *rules.tables(StargruntTables).autocannon]))


class AtInfantry(Situation):
    """The inputs that a shell and an autocannon share."""

    quality: Quality
    band: Annotated[
        str | None, Choice("The range band. Point-blank is half of close.", rows(StargruntTables, "vehicle_bands"))
    ] = None
    range: Annotated[Length | None, Measured("The range, in place of a band. It needs the weapon.", "cm")] = None
    fire_control: Annotated[str, Choice("The firer's fire control.", rows(StargruntTables, "fire_control"))] = "basic"
    cover: ranges.Cover = "open"
    in_position: ranges.InPosition = False
    armour: Armour = "d6"


class Shell(AtInfantry):
    """A Stargrunt weapon of size 3 to 5 fires at a stand."""

    size: Annotated[int, Whole("The weapon's size, which is its burst's diameter in cm.", 3, 5)]
    weapon: Annotated[str | None, Choice("The weapon, to find the band from a range.", _guns)] = None
    frontage: Annotated[Length, Measured("The stand's frontage.", "cm")] = 3


class Autocannon(AtInfantry):
    """A Stargrunt weapon of size 1 or 2 fires at a stand."""

    weapon: Annotated[str, Choice("The weapon.", rows(StargruntTables, "autocannon"))]
    size: Annotated[int, Whole("The weapon's size.", 1, 2)]


def fire_shell(shell: Shell, rules: Rules, working: Working) -> Throw[Effect]:
    """A major success lands on the stand, and a minor one deviates. A stand that the burst touches is hit."""
    tables = rules.tables(StargruntTables)
    frontage = ranges.more_than_nothing("frontage", shell.frontage, rules)
    aim, _ = _aim(shell, rules, working, rapid=False)
    working.show(
        "Burst", f"{shell.size} cm across, at a stand of {number(frontage)} x {number(tables.stands.depth)} cm"
    )
    armour, steps_down = effects.protected(shell.armour, shell.cover, rules, working)
    strike = effects.impact_roll(Impact(tables.shells.impact), armour, steps_down, working)
    losses = Losses(1, rules)

    def deviate(dice: Dice) -> bool:
        clock, miss = dice.handful([DIRECTION, Die(tables.shells.deviation, "deviation")], lambda *faces: faces)
        touched = burst_touches(clock, miss, shell.size, frontage, tables.stands.depth)
        dice.say(
            lambda: (
                f"it lands {miss} cm away towards {clock} o'clock (12 is away from the firer), "
                f"and {'touches' if touched else 'misses'} the stand"
            )
        )
        return touched

    def throw(dice: Dice) -> Effect:
        success = aim(dice)
        if success == NONE or (success == MINOR and not dice.step(deviate)):
            return Effect(success, suppressed=False)
        return Effect(success, True, *losses.add((0, 0), strike(dice)))

    return throw


def burst_touches(clock: int, miss: int, diameter: int, frontage: Fraction, depth: Fraction) -> bool:
    """Whether a burst `miss` cm from a stand's centre touches it. The frontage runs from 9 o'clock to 3."""
    across, along = abs(miss * sin(clock * pi / 6)), abs(miss * cos(clock * pi / 6))
    gap = hypot(max(0.0, across - frontage / 2), max(0.0, along - depth / 2))
    return gap <= diameter / 2 + 1e-9  # touching edges count, whichever way a sine was rounded


def fire_autocannon(gun: Autocannon, rules: Rules, working: Working) -> Throw[Effect]:
    """A minor success is one light impact, and a major one the weapon's full impact."""
    row = rules.tables(StargruntTables).autocannon[gun.weapon]
    aim, band = _aim(gun, rules, working, rapid=row.major is not None)
    hail = row.major is not None and band in ("point-blank", "close")
    if hail:
        working.note("At close range or nearer, the target is suppressed whatever is rolled.")

    armour, steps_down = effects.protected(gun.armour, gun.cover, rules, working)
    light = Impact(row.minor, label="impact of a minor success" if row.major else "impact")
    strikes = dict.fromkeys((MINOR, MAJOR), effects.impact_roll(light, armour, steps_down, working))
    if row.major:
        count = gun.size * row.dice_a_size
        heavy = Impact(row.major, count, label="impact of a major success")
        if count > 1 and rules.picks(HEAVY_IMPACT, "multiplied"):
            heavy = heavy._replace(dice=1, times=count)
        strikes[MAJOR] = effects.impact_roll(heavy, armour, steps_down, working)
    losses = Losses(1, rules)

    def throw(dice: Dice) -> Effect:
        success = aim(dice)
        if success == NONE:
            return Effect(success, suppressed=hail)
        return Effect(success, True, *losses.add((0, 0), strikes[success](dice)))

    return throw


def _aim(fire: Shell | Autocannon, rules: Rules, working: Working, *, rapid: bool) -> tuple[Throw[str], str]:
    """Quality and fire control against the range die, with a third die for a rapid weapon. Also the band."""
    tables = rules.tables(StargruntTables)
    band, reason = _band(fire, rules)
    control = tables.fire_control[fire.fire_control]
    firers = [Die(tables.quality[fire.quality], "quality"), Die(control, "fire control")]
    reasons = [f"quality: {fire.quality}", f"{fire.fire_control} fire control"]
    if rapid:
        firers.append(Die(shifted(control, -1), "rate of fire"))
        reasons.append("rate of fire: the fire control, shifted down")
    parts = [(f"d{die.sides}", why) for die, why in zip(firers, reasons, strict=True)]
    working.show("Firer rolls", f"{len(firers)} dice", *parts)

    shifts = ranges.target_shifts(fire.cover, fire.in_position, rules)
    pool = Pool(tuple(firers), ranges.range_die(tables.vehicle_bands[band], reason, shifts, working), FOR_A_MAJOR)

    def throw(dice: Dice) -> str:
        success = dice.pool(pool, lambda beating, _: SUCCESSES[beating])
        dice.say(lambda: effects.success_in_words(success))
        return success

    return throw, band


def _band(fire: Shell | Autocannon, rules: Rules) -> tuple[str, str]:
    """The band as it was given, or as Dirtside's table has it for the range, and how to word it."""
    tables = rules.tables(StargruntTables)
    bands = list(tables.vehicle_bands)
    if fire.range is None:
        if fire.band is None:
            raise InputError(f"band is missing. Give {listed(bands)}, or give a range and the weapon.")
        return fire.band, f"{spoken(fire.band)} range"
    if fire.band is not None:
        raise InputError("band and range cannot go together. Keep one of them.")
    if fire.weapon is None:
        raise InputError(f"weapon is missing. A range needs one of {listed(_guns(rules))}, or give a band instead.")
    row = tables.autocannon.get(fire.weapon)
    edges = band_edges((row and row.ranges_as) or fire.weapon, fire.size, rules)
    edges = [edges[0] / 2, *edges]
    at = ranges.dirtside_range(fire.range, rules)
    index = at.band(edges, f"{fire.weapon.upper()}/{fire.size}")
    return bands[index], f"{at.shown} is {spoken(bands[index])} range, which ends at {at.length(edges[index])}"


SHELL = Procedure(
    name="shell",
    summary="A vehicle weapon of size 3 to 5 fires at a stand.",
    situation=Shell,
    outcome=Effect,
    rule=fire_shell,
    headline=effects.effect_headline,
    in_words=effects.effect_in_words,
    charts=("success", "stands_lost", "checks"),
    example={"quality": "regular", "size": 4, "band": "close"},
)
AUTOCANNON = Procedure(
    name="autocannon",
    summary="A vehicle weapon of size 1 or 2 fires at a stand.",
    situation=Autocannon,
    outcome=Effect,
    rule=fire_autocannon,
    headline=effects.effect_headline,
    in_words=effects.effect_in_words,
    charts=("success", "stands_lost", "checks"),
    example={"quality": "regular", "weapon": "rfac", "size": 2, "range": 100, "cover": "soft"},
)

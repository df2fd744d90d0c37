"""Vehicle weapons at infantry: shells from the large ones, and bursts from the small."""

from collections.abc import Sequence
from fractions import Fraction
from math import cos, hypot, pi, sin
from typing import Annotated, NamedTuple, TypeVar

from firelane.dice.ladder import shifted
from firelane.dice.notation import DiceSum
from firelane.dice.steps import Dice, Die, Pool, Throw, bind
from firelane.dice.trace import Working
from firelane.games.dirtside.mounts import WeaponChoice, unpacked
from firelane.games.dirtside.ranges import band_edges
from firelane.games.dirtside.spellings import Grade
from firelane.games.dirtside.tables import DirtsideTables
from firelane.games.stargrunt import effects, ranges
from firelane.games.stargrunt.effects import MAJOR, MINOR, NONE, SUCCESSES, Effect, Impact, Losses
from firelane.games.stargrunt.rulings import HEAVY_IMPACT
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.tape import TAPES, USUAL_SCALE, Scale, Tape
from firelane.games.stargrunt.troops import Armour, Quality, fire_control_dice
from firelane.kit import labels
from firelane.kit.conditions import adjustments, as_shifts
from firelane.kit.inputs import Choice, Length, Measured, Whole, rows
from firelane.kit.procedure import Procedure
from firelane.kit.situation import Situation, inputs_of
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.words import listed, number, spoken

DIRECTION = Die(12, "direction")


def _guns(rules: Rules) -> list[str]:
    return list(dict.fromkeys([*rules.tables(DirtsideTables).ranges, *rules.tables(StargruntTables).autocannon]))


class AtInfantry(Situation):
    """The inputs that a shell and an autocannon share."""

    quality: Quality
    band: Annotated[
        str | None, Choice("The range band. Point-blank is half of close.", rows(StargruntTables, "vehicle_bands"))
    ] = None
    range: Annotated[Length | None, Measured("The range, instead of a band. Give the weapon too.", "cm")] = None
    fire_control: Annotated[str, Grade("The firer's fire control.", fire_control_dice)] = "basic"
    cover: ranges.Cover = "open"
    in_position: ranges.InPosition = False
    armour: Armour = "d6"
    modifier: Annotated[int, ranges.MODIFIER] = 0
    condition: Annotated[Sequence[str], ranges.CONDITIONS] = ()
    scale: Scale = USUAL_SCALE


class Shell(AtInfantry):
    """A Stargrunt weapon of size 3 to 5 fires at a stand."""

    size: Annotated[int | None, Whole("The weapon's size. This is also the diameter of its burst.", 3, 5)] = None
    weapon: Annotated[str | None, WeaponChoice("The weapon. It is needed only if you give a range.", _guns)] = None
    frontage: Annotated[Length, Measured("The stand's frontage.", "cm")] = 3


class Autocannon(AtInfantry):
    """A Stargrunt weapon of size 1 or 2 fires at a stand."""

    weapon: Annotated[str, WeaponChoice("The weapon.", rows(StargruntTables, "autocannon"))]
    size: Annotated[int | None, Whole("The weapon's size.", 1, 2)] = None


Gun = TypeVar("Gun", Shell, Autocannon)


def _sized(fire: Gun) -> tuple[Gun, int]:
    """The situation with any size that was written in its weapon, as in `MDC/4`, moved to `size`, and that size."""
    fire = unpacked(fire) if fire.weapon else fire
    sizes = inputs_of(type(fire))["size"]
    assert isinstance(sizes, Whole)
    if fire.size is None:
        raise InputError(f"size is missing. {sizes.help} [{sizes.least} to {sizes.most}]")
    if not sizes.least <= fire.size <= sizes.most:
        raise InputError(
            f"weapon: this procedure is for sizes {sizes.least} to {sizes.most}, and not for size {fire.size}. "
            "Sizes 1 and 2 use autocannon, and sizes 3 to 5 use shell."
        )
    return fire, fire.size


class Landing(NamedTuple):
    """Where a shell comes down: `miss` cm from its aim towards `clock` o'clock, and whether it touches that stand."""

    success: effects.Success
    touches: bool = False
    miss: int = 0
    clock: int = 0


def fire_shell(shell: Shell, rules: Rules, working: Working) -> Throw[Effect]:
    """A stand that the burst touches is suppressed and hit."""
    land = land_shell(shell, rules, working)
    strike = burst_impact(shell.armour, shell.cover, rules, working)
    return bind(_roll_shell, land, strike)


def _roll_shell(land: Throw[Landing], strike: Throw[tuple[int, int]], dice: Dice) -> Effect:
    def touching(dice: Dice) -> tuple[str, bool]:
        landing = land(dice)
        return landing.success, landing.touches

    success, touches = dice.step(touching)
    return Effect(success, True, *strike(dice)) if touches else Effect(success, suppressed=False)


def land_shell(shell: Shell, rules: Rules, working: Working) -> Throw[Landing]:
    """A major success lands on the stand, and a minor one deviates."""
    shell, size = _sized(shell)
    tables, tape = rules.tables(StargruntTables), TAPES[shell.scale]
    frontage = ranges.more_than_nothing("frontage", shell.frontage, tape, rules)
    aim = _aim(shell, rules, working, rapid=False)
    stand = f"{number(frontage)} x {tape.show(tables.stands.depth)}"
    rules.rolls_on(StargruntTables, "shells", "deviation")
    working.show("Burst", size, unit=tape.unit, text=f"{tape.show(size)} across, at a stand of {stand}")
    return bind(_roll_landing, aim, tables.shells.deviation, size, (frontage, tables.stands.depth), tape)


def _roll_landing(
    aim: Throw[str], deviation: int, size: int, stand: tuple[Fraction, Fraction], tape: Tape, dice: Dice
) -> Landing:
    success = aim(dice)
    if success != MINOR:
        return Landing(success, touches=success == MAJOR)
    clock, miss = dice.handful([DIRECTION, Die(deviation, "deviation")], lambda *faces: faces)
    landing = Landing(success, burst_touches(clock, miss, size, *stand), miss, clock)
    dice.say(lambda: deviation_in_words(landing, tape))
    return landing


def deviation_in_words(landing: Landing, tape: Tape) -> str:
    return (
        f"it lands {tape.show(landing.miss)} away towards {landing.clock} o'clock (12 is away from the firer), "
        f"and {'touches' if landing.touches else 'misses'} the stand"
    )


def burst_impact(armour: str, cover: str, rules: Rules, working: Working) -> Throw[tuple[int, int]]:
    """A shell's impact on one stand: whether it is lost, and whether there is a check."""
    protection, steps_down = effects.protected(armour, cover, rules, working)
    strike = effects.impact_roll(Impact(rules.tables(StargruntTables).shells.impact), protection, steps_down, working)
    return bind(_roll_one_hit, strike, Losses.of(1, rules))


def _roll_one_hit(strike: Throw[str], losses: Losses, dice: Dice) -> tuple[int, int]:
    return losses((0, 0), strike(dice))


def burst_touches(clock: int, miss: int, diameter: int, frontage: Fraction, depth: Fraction) -> bool:
    """Whether a burst `miss` cm from a stand's centre touches it. The frontage runs from 9 o'clock to 3."""
    across, along = abs(miss * sin(clock * pi / 6)), abs(miss * cos(clock * pi / 6))
    gap = hypot(max(0.0, across - frontage / 2), max(0.0, along - depth / 2))
    return gap <= diameter / 2 + 1e-9  # touching edges count, whichever way a sine was rounded


def fire_autocannon(gun: Autocannon, rules: Rules, working: Working) -> Throw[Effect]:
    """A minor success is one light impact, and a major one the weapon's full impact."""
    gun, size = _sized(gun)
    row = rules.tables(StargruntTables).autocannon[gun.weapon]
    aim, hail = _aim(gun, rules, working, rapid=row.major is not None), is_hail(gun, rules)
    if hail:
        working.note("At close range or nearer, the target is suppressed whatever is rolled.")

    armour, steps_down = effects.protected(gun.armour, gun.cover, rules, working)
    light = Impact(row.minor, label=labels.MINOR_IMPACT if row.major else labels.IMPACT)
    strikes = dict.fromkeys((MINOR, MAJOR), effects.impact_roll(light, armour, steps_down, working))
    if row.major:
        count = size * row.dice_a_size
        heavy = Impact(row.major, count, label=labels.MAJOR_IMPACT)
        if count > 1 and rules.picks(HEAVY_IMPACT, "multiplied"):
            heavy = heavy._replace(dice=1, times=count)
        strikes[MAJOR] = effects.impact_roll(heavy, armour, steps_down, working)
    return bind(_roll_autocannon, aim, hail, strikes[MINOR], strikes[MAJOR], Losses.of(1, rules))


def _roll_autocannon(
    aim: Throw[str], hail: bool, minor: Throw[str], major: Throw[str], losses: Losses, dice: Dice
) -> Effect:
    success = aim(dice)
    if success == NONE:
        return Effect(success, suppressed=hail)
    return Effect(success, True, *_roll_one_hit(major if success == MAJOR else minor, losses, dice))


def is_hail(gun: Autocannon, rules: Rules) -> bool:
    """Whether this is rapid fire at close range or nearer, which suppresses whatever is rolled."""
    rapid = rules.tables(StargruntTables).autocannon[gun.weapon].major is not None
    return rapid and find_band(gun, rules)[0] in ("point-blank", "close")


def _aim(fire: Shell | Autocannon, rules: Rules, working: Working, *, rapid: bool) -> Throw[str]:
    """Quality and fire control against the range die, with a third die for a rapid weapon."""
    tables = rules.tables(StargruntTables)
    band, reason = find_band(fire, rules)
    control = tables.fire_control[fire.fire_control]
    firers = [Die(tables.quality[fire.quality], "quality"), Die(control, "fire control")]
    reasons = [f"quality: {fire.quality}", f"{fire.fire_control} fire control"]
    if rapid:
        firers.append(Die(shifted(control, -1), "rate of fire"))
        reasons.append("rate of fire: the fire control, shifted down")
    parts = [(f"d{die.sides}", why) for die, why in zip(firers, reasons, strict=True)]
    working.show(labels.GUNS_DICE, [DiceSum((die.sides,)) for die in firers], *parts, text=f"{len(firers)} dice")

    shifts = [*ranges.target_shifts(fire.cover, fire.in_position, rules), *as_shifts(adjustments(fire, rules))]
    pool = effects.against_range(firers, ranges.range_die(tables.vehicle_bands[band], reason, shifts, working), working)
    return bind(_roll_aim, pool)


def _roll_aim(pool: Pool, dice: Dice) -> str:
    success = dice.pool(pool, lambda beating, _: SUCCESSES[beating])
    dice.say(lambda: effects.success_in_words(success))
    return success


def find_band(fire: Shell | Autocannon, rules: Rules) -> tuple[str, str]:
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
    assert fire.size
    row = tables.autocannon.get(fire.weapon)
    edges = band_edges((row and row.ranges_as) or fire.weapon, fire.size, rules)
    edges = [edges[0] / 2, *edges][: len(bands)]
    at = ranges.dirtside_range(fire.range, TAPES[fire.scale], rules)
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

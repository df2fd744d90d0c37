"""A shot, a burst, or a few semi-automatic shots at one target."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from operator import add
from typing import Annotated, NamedTuple

from firelane.dice.steps import Dice, Die, Throw, bind
from firelane.dice.trace import Modifier, Working, net
from firelane.games.dog.rulings import BURST_DAMAGE, CLOSE_DAMAGE, SIZE_SHIFT, UNDER_MINIMUM
from firelane.games.dog.tables import DogTables
from firelane.games.dog.weapons import Armour, Damage, HitPoints, find_weapon, weapon_name
from firelane.kit import labels
from firelane.kit.conditions import Conditions, adjustments
from firelane.kit.inputs import Choice, Length, Measured, RefereesModifier, Spelled, Whole, fixed, only_for, rows
from firelane.kit.procedure import Chance, Procedure
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules
from firelane.text.distance import Distance, band_of
from firelane.text.errors import InputError, NoShot, blaming, quoted
from firelane.text.names import pick
from firelane.text.numbers import read_number
from firelane.text.origin import derived
from firelane.text.words import count_of, number, sentence, spoken

TO_HIT = Die(100, "to hit")


def _firearms(rules: Rules) -> list[str]:
    return [name for name, weapon in rules.tables(DogTables).weapons.items() if weapon.bands]


def find_speed(given: str, rules: Rules) -> str:
    """A speed's name, or the first row that reaches a MOV number."""
    speeds = rules.tables(DogTables).speed
    if given[:1].isalpha() or not given:
        return pick("speed", given, speeds)
    with blaming("speed", f"Give a MOV number or one of: {', '.join(speeds)}."):
        mov = read_number(given)
    if mov < 0:
        raise InputError(f"speed: {quoted(given)} is not allowed. A MOV number is 0 or more.")
    return list(speeds)[min(band_of(mov, [row.mov.high for row in speeds.values()]), len(speeds) - 1)]


class Shot(Situation):
    """A Death or Glory shot at one target."""

    weapon: Annotated[str, Spelled("The weapon's class, or a real gun such as AK-47.", _firearms, find_weapon)]
    skill: Annotated[int, Whole("The firer's skill, in percent. It can be over 100.", 0, 1_000, percent=True)]
    range: Annotated[Length, Measured("The range to the target.", "m")]
    burst: Annotated[int, Whole("Bullets in one automatic burst.", 1, 1_000)] = 1
    shots: Annotated[int, Whole("Semi-automatic shots this round.", 1, 3)] = 1
    speed: Annotated[
        str | float, Spelled("The target's speed, or its MOV number.", rows(DogTables, "speed"), find_speed)
    ] = "walking"
    size: Annotated[str, Choice("The target's size. A person is medium.", rows(DogTables, "size"))] = "medium"
    visibility: Annotated[str, Choice("How well the firer can see the target.", rows(DogTables, "visibility"))] = "good"
    armour: Armour = 0
    hp: HitPoints = 14
    wind: Annotated[int, Whole("Points taken off the chance for wind.", 0, 1_000, percent=True)] = 0
    modifier: Annotated[int, RefereesModifier("it is added to the percent chance", 1_000, percent=True)] = 0
    condition: Annotated[Sequence[str], Conditions(DogTables, "dog")] = ()
    ammo: Annotated[
        str,
        Choice("The ammunition. Only cannons and the heavy shotgun can use explosive.", fixed("solid", "explosive")),
    ] = "solid"


class Wounds(NamedTuple):
    hits: int
    damage: int
    down: bool


def shoot(shot: Shot, rules: Rules, working: Working) -> Throw[Wounds]:
    """Roll d100 at or under the chance for each shot, then damage for each hit."""
    tables = rules.tables(DogTables)
    _check_weapon(shot, rules)
    band = _range_band(shot, rules, working)
    burst_to_hit, burst_damage = _burst(shot, band, rules, working)

    modifiers = [
        (tables.bands[band].to_hit, f"{band} range"),
        (tables.speed[str(shot.speed)].to_hit, f"target's speed: {shot.speed}"),
        _size(shot, rules),
        (tables.visibility[shot.visibility].to_hit, f"{shot.visibility} visibility"),
        burst_to_hit,
        (tables.rapid_fire.several_shots if shot.shots > 1 else 0, f"{shot.shots} shots in one round"),
        (-shot.wind, "wind"),
        *adjustments(shot, rules),
    ]
    chance = shot.skill + net(*modifiers)
    working.show(labels.TO_HIT, chance, (str(shot.skill), "skill"), *modifiers, unit="or less on d100")
    working.need(f"{chance} or less hits", TO_HIT.label)

    damage = Damage(shot.weapon, [burst_damage, _kinetic(shot, band, rules)], shot.armour, rules)
    damage.show(labels.HIT_DAMAGE, weapon_name(shot.weapon), working)
    working.show("Down at", shot.hp, unit="damage")
    working.need(f"{shot.hp} damage puts the target down", "damage")
    return bind(_roll_shots, shot.shots, chance, damage.roll, shot.hp)


def _roll_shots(shots: int, chance: int, one_hit: Throw[int], hp: int, dice: Dice) -> Wounds:
    hits = dice.successes(shots, TO_HIT, lambda face: face <= chance)
    dice.say(lambda: f"{count_of(hits, 'hit') if hits else 'a miss'}, needing {chance} or less")
    total = dice.repeat(hits, "hit", one_hit, add, 0)
    return Wounds(hits, total, total >= hp)


def _check_weapon(shot: Shot, rules: Rules) -> None:
    tables = rules.tables(DogTables)
    weapon, name = tables.weapons[shot.weapon], weapon_name(shot.weapon)
    if not weapon.bands:
        raise InputError(f"weapon: the {name} is not fired. Use the blast procedure for it.")
    if shot.burst > 1 and weapon.burst is None:
        instead = f"use shots (up to {weapon.shots}) to fire it more than once" if weapon.shots > 1 else ""
        automatics = ", ".join(other for other, row in tables.weapons.items() if row.burst is not None)
        raise InputError(
            f"burst: the {name} cannot fire a burst of {shot.burst}. Leave burst out"
            + (f", or {instead}" if instead else "")
            + f". These can: {automatics}."
        )
    if shot.burst > 1 and shot.shots > 1:
        raise InputError(f"burst {shot.burst} and shots {shot.shots} cannot go together. Keep one of them.")
    if shot.shots > weapon.shots:
        raise InputError(f"shots: the {name} fires at most {weapon.shots} a round, not {shot.shots}.")
    if shot.ammo == "explosive":
        two_kinds = [other for other, row in tables.weapons.items() if row.blast and tables.kinds[row.kind].kinetic]
        if shot.weapon not in two_kinds:
            raise only_for("ammo", shot.ammo, two_kinds, f"the {name}")


def _range_band(shot: Shot, rules: Rules, working: Working) -> str:
    """The first band that reaches the target. That settles shared edges, gaps and overlaps alike."""
    tables = rules.tables(DogTables)
    weapon, name = tables.weapons[shot.weapon], weapon_name(shot.weapon)
    distance = Distance.read(shot.range, "m")
    metres = distance.to("m")
    shown = distance.shown_as(metres, "m")

    bands = weapon.bands
    edges = {band: span.high for band, span in bands.items()}
    edges["limit"] = weapon.limit or max(edges.values())
    band = next((band for band, edge in edges.items() if metres <= edge), None)
    if band is None:
        raise NoShot(f"{shown} is past the {name}'s limit of {number(edges['limit'])} m")
    least = min(span.low for span in bands.values())
    if metres < least and (not tables.kinds[weapon.kind].first_band or rules.picks(UNDER_MINIMUM, "no-shot")):
        raise NoShot(f"{shown} is under the {name}'s minimum range of {number(least)} m")

    nearer = [edge for edge in edges.values() if edge < metres]
    edge = derived(edges[band], bands.get(band), nearer[-1:])
    text = f"{band} range, which ends at {number(edges[band])} m"
    working.show(f"{sentence(name)} at {shown}", edge, unit="m", text=text)
    _warn_of_blast(shot, metres, band, tables, working)
    return band


def _warn_of_blast(shot: Shot, metres: Fraction, band: str, tables: DogTables, working: Working) -> None:
    weapon = tables.weapons[shot.weapon]
    kind = tables.kinds[weapon.kind]
    if not weapon.blast or (kind.kinetic and shot.ammo == "solid"):
        return
    if metres <= weapon.blast:
        working.note(f"Warning: the firer is inside their own blast, which reaches {number(weapon.blast)} m.")
    if kind.close_blast_warning and band == "close":
        working.note("Warning: explosive ammo at close range is dangerous to the firer.")


def _size(shot: Shot, rules: Rules) -> Modifier:
    tables = rules.tables(DogTables)
    size, reason = shot.size, f"{spoken(shot.size)} target"
    if shifts := tables.kinds[tables.weapons[shot.weapon].kind].size_shift:
        sizes = list(tables.size)
        step = -1 if rules.picks(SIZE_SHIFT, "harder") else +1
        size = sizes[max(0, min(sizes.index(size) + step, len(sizes) - 1))]
        reason += f", which counts as {spoken(size)} for this weapon" if size != shot.size else ""
    return derived(tables.size[size].to_hit, shifts), reason


def _burst(shot: Shot, band: str, rules: Rules, working: Working) -> tuple[Modifier, Modifier]:
    """What the extra bullets add to the chance, and to the damage."""
    tables = rules.tables(DogTables)
    weapon, extra = tables.weapons[shot.weapon], shot.burst - 1
    if extra and not tables.bands[band].burst:
        working.note(f"A burst gives no bonus in the {band} range band.")
        extra = 0
    most, each = weapon.burst or 0, tables.rapid_fire.extra_bullet
    reason = f"burst of {shot.burst}" + (", the most that this weapon allows" if extra * each > most else "")
    to_hit = (derived(min(extra * each, most), shot.burst > 1 and (most, tables.bands[band].burst)), reason)
    if extra > ceil(most / each) and rules.picks(BURST_DAMAGE, "capped"):
        extra = ceil(most / each)
    return to_hit, (extra * weapon.per_bullet, count_of(extra, "extra bullet"))


def _kinetic(shot: Shot, band: str, rules: Rules) -> Modifier:
    """A solid bullet hits harder close up, and slows with range."""
    tables = rules.tables(DogTables)
    kind = tables.kinds[tables.weapons[shot.weapon].kind]
    if not kind.kinetic or shot.ammo != "solid" or (band == "close" and rules.picks(CLOSE_DAMAGE, "example")):
        return derived(0, kind.kinetic), ""
    return derived(tables.bands[band].kinetic_damage, kind.kinetic), f"{band} range"


def _in_words(shot: Shot, wounds: Wounds) -> str:
    if not wounds.hits:
        return "miss"
    fate = "the target is down" if wounds.down else "the target is still up"
    return f"{count_of(wounds.hits, 'hit')} for {wounds.damage} damage: {fate}"


SHOT = Procedure(
    name="shot",
    summary="A shot, a burst or semi-automatic fire at one target.",
    situation=Shot,
    outcome=Wounds,
    rule=shoot,
    headline=lambda shot: [Chance("hits>=1", "to hit"), Chance("down", "to put the target down")],
    in_words=_in_words,
    charts=("hits", "damage"),
    example={"weapon": "medium rifle", "skill": 60, "range": "25m", "burst": 3, "speed": "running"},
)

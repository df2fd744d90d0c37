"""From a distance to the range die."""

from fractions import Fraction
from math import ceil
from typing import Annotated

from firelane.dice.ladder import LADDER, rung, shifted
from firelane.dice.steps import Die
from firelane.dice.trace import Modifier, Working, net
from firelane.games.dirtside.ranges import Range
from firelane.games.stargrunt.spellings import COVER_WORDS, WordedChoice
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.tape import Tape
from firelane.kit import labels
from firelane.kit.conditions import Conditions
from firelane.kit.inputs import Flag, Length, Measured, RefereesModifier, rows
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, NoShot
from firelane.text.words import listed

RANGE = Measured("The range on the table, or on the ground in m or km.", "cm")
Cover = Annotated[str, WordedChoice("The target's cover.", rows(StargruntTables, "cover"), COVER_WORDS)]
InPosition = Annotated[bool, Flag("The target is in position.")]
MODIFIER = RefereesModifier("each point makes the range die one size smaller", 10)
CONDITIONS = Conditions(StargruntTables, "stargrunt")


def more_than_nothing(name: str, given: Length, tape: Tape, rules: Rules) -> Fraction:
    length, shown = tape.read(given, rules)
    if not length:
        raise InputError(f"{name}: {shown} is not allowed. Give a length above 0.")
    return length


def dirtside_range(given: Length, tape: Tape, rules: Rules) -> Range:
    """A distance as Dirtside's range table measures it."""
    length, shown = tape.read(given, rules)
    per_inch = rules.tables(StargruntTables).scale.cm_to_the_dirtside_inch
    return Range(length / per_inch, shown, tape.plural, per_inch)


def die_for_band(given: Length, band_size: Fraction | int, tape: Tape, rules: Rules) -> tuple[int, str]:
    """The unshifted range die for infantry fire, and the reason for it."""
    dice = rules.tables(StargruntTables).range_dice
    length, shown = tape.read(given, rules)
    band = max(1, ceil(length / band_size))
    if band > len(dice):
        raise NoShot(
            f"{shown} is past the limit of {tape.show(len(dice) * band_size)} "
            f"({len(dice)} range bands of {tape.show(band_size)})"
        )
    return dice[str(band)], f"{shown} is in band {band}, with bands of {tape.show(band_size)}"


def target_shifts(cover: str, in_position: bool, rules: Rules) -> list[Modifier]:
    tables = rules.tables(StargruntTables)
    return [
        (tables.cover[cover].range_die, f"{cover} cover"),
        (tables.range_shifts["in-position"] if in_position else 0, "in position"),
    ]


def range_die(unshifted: int, reason: str, shifts: list[Modifier], working: Working) -> Die:
    """Under d4 is d4, and past d12 is no shot."""
    if rung(unshifted) + net(*shifts) >= len(LADDER):
        named = listed((f"{amount:+} {why}" for amount, why in shifts if amount), "and")
        raise NoShot(
            f"the range die would shift past d12: it starts at d{unshifted} ({reason}), and is shifted by {named}"
        )
    die = Die(shifted(unshifted, net(*shifts)), "range")
    working.show(labels.RANGE_DIE, die, (f"d{unshifted}", reason), *shifts, text=f"d{die.sides}")
    return die

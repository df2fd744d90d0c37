"""One weapon fires at the figures under its templates."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Annotated, NamedTuple

from firelane.dice.steps import Dice, Die, Throw, bind
from firelane.dice.trace import Working, net
from firelane.games.combat.rulings import SHORT_ARMS, SHOTGUN_LOCATION
from firelane.games.combat.tables import Bands, CombatTables
from firelane.games.combat.weapons import ChartRow
from firelane.kit import labels
from firelane.kit.conditions import Conditions, adjustments
from firelane.kit.inputs import Length, Measured, RefereesModifier, Whole, rows
from firelane.kit.procedure import Chance, Mean, Procedure
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules
from firelane.text.distance import Distance, band_of
from firelane.text.errors import InputError, NoShot
from firelane.text.origin import derived
from firelane.text.words import count_of, number, sentence, spoken

TO_HIT = Die(100, "to hit")
LOCATION = Die(6, "hit location")


class Fire(Situation):
    """A Combat! weapon fires at figures in one range band."""

    weapon: Annotated[str, ChartRow("The weapon.", rows(CombatTables, "weapons"))]
    range: Annotated[
        Length, Measured("The range: yards, feet or metres on the ground, or inches or cm on the table.", "yd")
    ]
    figures: Annotated[int, Whole("How many figures are under the weapon's templates.", 1, 50)] = 1
    exposure: Annotated[str, ChartRow("How much of a figure shows.", rows(CombatTables, "exposure"))] = "full"
    modifier: Annotated[int, RefereesModifier("it is added to the percent chance", 1_000, percent=True)] = 0
    condition: Annotated[Sequence[str], Conditions(CombatTables, "combat")] = ()


class Casualties(NamedTuple):
    removed: int


def open_fire(fire: Fire, rules: Rules, working: Working) -> Throw[Casualties]:
    """Each figure gets a d100, and a partly hidden one a d6 for where it is hit."""
    tables = rules.tables(CombatTables)
    if fire.figures > 1 and not tables.weapons[fire.weapon].template:
        raise InputError(
            f"figures: a {fire.weapon} has no template, so it fires at 1 figure, not {fire.figures}. "
            f"These have one: {', '.join(name for name, row in tables.weapons.items() if row.template)}."
        )
    chances = chances_of(fire.weapon, rules)
    band = _range_band(fire, len(chances), tables, working)
    modifiers = adjustments(fire, rules)
    chance = chances[band] + net(*modifiers)
    working.show(
        labels.TO_HIT if fire.figures == 1 else f"To hit each of {fire.figures} figures",
        chance,
        (str(chances[band]), "from the chart"),
        *modifiers,
        unit="or less on d100",
    )
    working.need(f"{chance} or less hits", TO_HIT.label)
    return bind(_roll_fire, fire.figures, chance, _exposed_faces(fire, rules, working))


def _roll_fire(figures: int, chance: int, exposed: int, dice: Dice) -> Casualties:
    hits = dice.successes(figures, TO_HIT, lambda face: face <= chance)
    dice.say(lambda: f"{count_of(hits, 'hit')}, needing {chance} or less")
    if exposed == LOCATION.sides or not hits:
        return Casualties(hits)
    removed = dice.successes(hits, LOCATION, lambda face: face <= exposed)
    dice.say(lambda: f"{removed} struck a figure, {hits - removed} struck cover")
    return Casualties(removed)


def chances_of(weapon: str, rules: Rules) -> list[int]:
    """A weapon's row of the chart, nearest band first."""
    tables = rules.tables(CombatTables)
    short_arms = tables.derived_rows
    if weapon in short_arms and rules.picks(SHORT_ARMS, "derived"):
        return short_arms[weapon]
    return tables.weapons[weapon].chances


def is_on_the_table(distance: Distance) -> bool:
    """A game measured in yards has its feet on the ground too."""
    return not distance.on_the_ground and distance.unit != "ft"


def yards_of(distance: Distance, bands: Bands) -> Fraction:
    """A length on the table counts as the far edge of its band."""
    if is_on_the_table(distance):
        return bands.edge(max(ceil(distance.to("in") / bands.table_inches), 1) - 1)
    return distance.to("yd")


def _range_band(fire: Fire, bands: int, tables: CombatTables, working: Working) -> int:
    """Every band is the same length on the table, though not on the ground."""
    distance, inches = Distance.read(fire.range, "yd"), tables.bands.table_inches
    edges = [tables.bands.edge(band) for band in range(bands)]
    band = band_of(yards_of(distance, tables.bands), edges)
    if is_on_the_table(distance):
        shown = f"{distance.shown_as(distance.to('in'), 'in')} on the table"
    else:
        shown = distance.shown_as(distance.to("yd"), "yd")

    def end_of(band: int) -> str:
        return f"{number(edges[band])} yd ({number((band + 1) * inches)} in on the table)"

    if band >= bands:
        raise NoShot(f"{shown} is past the {spoken(fire.weapon)}'s limit of {end_of(bands - 1)}")
    edge, text = derived(edges[band], edges[band - 1 : band]), f"the band that ends at {end_of(band)}"
    working.show(f"{sentence(spoken(fire.weapon))} at {shown}", edge, unit="yd", text=text)
    return band


def _exposed_faces(fire: Fire, rules: Rules, working: Working) -> int:
    """How many faces of the location die strike the figure and not its cover."""
    tables = rules.tables(CombatTables)
    faces, bonus = tables.exposure[fire.exposure], tables.weapons[fire.weapon].location
    if faces == LOCATION.sides:
        return faces
    if bonus and rules.picks(SHOTGUN_LOCATION, "added"):
        bonus = -bonus
    exposed = derived(max(0, min(faces + bonus, LOCATION.sides)), faces, bonus)
    working.show(
        labels.HIT_LOCATION,
        exposed,
        (str(faces), f"{spoken(fire.exposure)} showing"),
        (bonus, spoken(fire.weapon)),
        unit="or less on d6",
        text="" if exposed else "no face of the d6",
    )
    working.need(f"{exposed} or less strikes the figure and not its cover", LOCATION.label)
    return exposed


def _headline(fire: Fire) -> list[Chance | Mean]:
    if fire.figures == 1:
        return [Chance("removed>=1", "to remove the figure")]
    return [Chance("removed>=1", "to remove at least one figure"), Mean("removed", f"of {fire.figures} removed")]


FIRE = Procedure(
    name="fire",
    summary="One weapon fires at a figure, or at those under its templates.",
    situation=Fire,
    outcome=Casualties,
    rule=open_fire,
    headline=_headline,
    in_words=lambda _, fired: f"{count_of(fired.removed, 'figure')} removed" if fired.removed else "no effect",
    charts=("removed",),
    example={"weapon": "lmg-bipod", "range": "22in", "figures": 3, "exposure": "upper-body"},
)

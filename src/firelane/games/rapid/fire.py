"""Direct fire by one stand."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from firelane.dice.steps import Dice, Die, Throw, bind
from firelane.dice.trace import Working, net
from firelane.games.rapid.guns import (
    TOWED_NOTE,
    Gun,
    chart_entries,
    class_of,
    entry_name,
    find_gun,
    gun_name,
    is_longer,
    penetration_row,
)
from firelane.games.rapid.rulings import FAR_CELLS, HVAP, NO_ORDER_DICE, TRANSPOSED_ROWS
from firelane.games.rapid.tables import ASPECTS, BANDS, MOST_ARMOUR, STANDS, UNMARKED, RapidTables
from firelane.games.rapid.vehicles import find_vehicle, vehicles
from firelane.kit import labels
from firelane.kit.conditions import Conditions, adjustments
from firelane.kit.inputs import (
    Choice,
    Flag,
    Length,
    Measured,
    RefereesModifier,
    Spelled,
    Whole,
    fixed,
    only_for,
    rows,
)
from firelane.kit.procedure import Chance, Mean, Procedure
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules
from firelane.tables.words import plain_names
from firelane.text.distance import Distance, band_of
from firelane.text.errors import InputError, NoShot
from firelane.text.origin import derived
from firelane.text.words import count_of, listed, number, sentence, spoken

TO_HIT = Die(10, "to hit")
PENETRATION = Die(10, "penetration")
_OR_MORE = "or more needed on d10"


class ChartedGun(Spelled):
    """A weapon from the charts. Forms and the help show the plain name of one whose entry is a code."""

    def __init__(self, help: str, settle: Callable[[str, Rules], object]) -> None:
        super().__init__(help, chart_entries, settle)

    def labels(self) -> dict[str, str]:
        return dict(plain_names(RapidTables))

    def allowed(self, rules: Rules) -> str:
        return ", ".join(map(entry_name, self.choices(rules)))


class ListedVehicle(Spelled):
    """A vehicle from our list, which a form offers but which is too long for a line of help."""

    def __init__(self, help: str) -> None:
        super().__init__(help, fixed(), find_vehicle)

    def describe(self, rules: Rules) -> dict[str, Any]:
        # A form empties the armour boxes when a vehicle is picked, or a figure left in them would override it.
        replaces = ["armour", "side_armour", "rear_armour"]
        return super().describe(rules) | {"choices": sorted(vehicles(rules)), "replaces": replaces}

    def allowed(self, rules: Rules) -> str:
        return "see firelane roster vehicles"


class _Target(ListedVehicle):
    def settle(self, name: str, value: Any, rules: Rules) -> object:
        """A soft vehicle is like any other soft target."""
        vehicle = vehicles(rules)[str(super().settle(name, value, rules))]
        return None if vehicle.armour is None else vehicle.name


class Fire(Situation):
    """A Rapid Decision stand fires at one target."""

    weapon: Annotated[
        str,
        ChartedGun(
            "The weapon, as named on the chart (75L), by calibre and length (75mm L/48) or by its common name (PaK "
            "40).",
            find_gun,
        ),
    ]
    range: Annotated[Length, Measured("The range on the table.", "in", ("in", "cm"))]
    armour: Annotated[int | None, Whole("The target's armour. Leave it out for a soft target.", 0, MOST_ARMOUR)] = None
    aspect: Annotated[str, Choice("The face of the target that the shot strikes.", fixed(*ASPECTS))] = "front"
    cover: Annotated[str, Choice("The target's cover. Only the best cover counts.", rows(RapidTables, "cover"))] = (
        "none"
    )
    no_order: Annotated[bool, Flag("The firer has no order.")] = False
    pinned: Annotated[bool, Flag("The firer is pinned.")] = False
    stand: Annotated[
        str | None,
        Choice(
            "The kind of stand that fires, if not the usual one for this weapon. For a towed gun, choose weapon.",
            fixed(*STANDS),
        ),
    ] = None
    firepower: Annotated[
        str, Choice("The firer's firepower. Only infantry weapons use it.", rows(RapidTables, "firepower"))
    ] = "normal"
    hvap: Annotated[str, Choice("HVAP ammunition.", fixed("none", "standard", "russian"))] = "none"
    visibility: Annotated[Length | None, Measured("How far the firer can see.", "in", ("in", "cm"))] = None
    target: Annotated[str | None, _Target("The target vehicle, from Firelane's list. This fills in its armour.")] = None
    side_armour: Annotated[int | None, Whole("Its side armour, if not the same as the front.", 0, MOST_ARMOUR)] = None
    rear_armour: Annotated[int | None, Whole("Its rear armour, if not the same as the side.", 0, MOST_ARMOUR)] = None
    modifier: Annotated[int, RefereesModifier("it is added to the roll to hit", 20)] = 0
    condition: Annotated[Sequence[str], Conditions(RapidTables, "rapid")] = ()

    @property
    def at_armour(self) -> bool:
        return self.armour is not None or self.target is not None


class Hits(NamedTuple):
    hits: int
    penetrations: int


def open_fire(fire: Fire, rules: Rules, working: Working, *, from_roster: bool = False) -> Throw[Hits]:
    """A d10 at or above the chart's number hits. Against armour, each hit rolls again to penetrate."""
    tables = rules.tables(RapidTables)
    _check_weapon(fire, tables)
    band, chart_number = _range_band(fire, tables, working)
    if not from_roster:  # a roster is warned of a bare calibre once, when it is read
        _note_longer_barrels(fire, tables, working)

    modifiers = [
        (tables.modifiers.no_order if fire.no_order else 0, "to the roll: no order"),
        (tables.firepower[fire.firepower], f"to the roll: {fire.firepower} firepower"),
        (tables.modifiers.pinned if fire.pinned else 0, "to the roll: pinned"),
        (tables.cover[fire.cover], f"to the roll: {fire.cover} cover"),
        *((amount, f"to the roll: {reason}") for amount, reason in adjustments(fire, rules)),
    ]
    needed = chart_number - net(*modifiers)
    working.show(labels.TO_HIT, needed, (str(chart_number), "from the chart"), *modifiers, unit=_OR_MORE)
    working.need(f"{needed} or more hits" + ", which is impossible" * (needed > TO_HIT.sides), TO_HIT.label)
    shots = _dice_to_roll(fire, rules, working)
    return bind(_roll_fire, shots, needed, _to_penetrate(fire, band, rules, working))


def _roll_fire(shots: int, needed: int, to_penetrate: int | None, dice: Dice) -> Hits:
    hits = dice.successes(shots, TO_HIT, lambda face: face >= needed)
    dice.say(lambda: f"{count_of(hits, 'hit') if hits else 'a miss'}, needing {needed} or more")
    if to_penetrate is None or not hits:
        return Hits(hits, 0)
    through = dice.successes(hits, PENETRATION, lambda face: face >= to_penetrate)
    dice.say(lambda: f"{count_of(through, 'penetration')}, needing {max(to_penetrate, 1)} or more")
    return Hits(hits, through)


def _is_infantry(weapon: str, tables: RapidTables) -> bool:
    return weapon in tables.light_weapons and tables.light_weapons[weapon].infantry


def _check_weapon(fire: Fire, tables: RapidTables) -> None:
    if not fire.at_armour and (fire.side_armour, fire.rear_armour) != (None, None):
        raise InputError("armour is missing. With side-armour or rear-armour, give the front armour or a target too.")
    if _is_infantry(fire.weapon, tables):
        if fire.hvap != "none":
            raise only_for("hvap", fire.hvap, ["guns in the penetration table"], entry_name(fire.weapon))
    elif fire.firepower != "normal":
        infantry = [name for name in tables.light_weapons if _is_infantry(name, tables)]
        raise only_for("firepower", fire.firepower, infantry, entry_name(fire.weapon))
    elif fire.at_armour or (fire.hvap != "none" and fire.weapon not in tables.printed_as.values()):
        penetration_row(fire.weapon, tables)


def _inches(name: str, given: Length) -> tuple[Fraction, str]:
    distance = Distance.read(given, "in")
    if distance.on_the_ground:
        raise InputError(
            f"{name}: {distance} is a ground distance, and Rapid Decision has no ground scale. "
            "Give the distance on the table, in inches or cm."
        )
    return distance.to("in"), distance.shown_as(distance.to("in"), "in")


def _range_band(fire: Fire, tables: RapidTables, working: Working) -> tuple[str, int]:
    """The band, and the chart's number for it."""
    inches, shown = _inches("range", fire.range)
    if fire.visibility is not None:
        sight, sight_shown = _inches("visibility", fire.visibility)
        if inches > sight:
            raise NoShot(f"{shown} is past the limit of sight, {sight_shown}")

    edges = [tables.bands[band] for band in BANDS[:-1]]
    index, row = band_of(inches, edges), class_of(fire.weapon, tables)
    light = tables.light_weapons.get(fire.weapon)
    reach = BANDS.index(light.reach) if light else len(edges)
    chart_number = tables.to_hit[row].at(BANDS[index])
    if index > reach or chart_number is None:
        limit = edges[min(reach, index - 1)]
        raise NoShot(f"{shown} is past the limit of {number(limit)} in for {entry_name(fire.weapon)} fire")

    extent = f"to {number(edges[index])} in" if index < len(edges) else f"beyond {number(edges[-1])} in"
    text = derived(f"class {spoken(row)}, in the band {extent}", edges[index - 1 : index], light and light.reach)
    working.show(f"{sentence(gun_name(fire.weapon))} at {shown}", BANDS[index], text=text)
    return BANDS[index], chart_number


def _note_longer_barrels(fire: Fire, tables: RapidTables, working: Working) -> None:
    is_plain = class_of(fire.weapon, tables) == UNMARKED
    if is_plain and (longer := [gun for gun in tables.row_of_each_gun if is_longer(gun, fire.weapon)]):
        known = f" ({listed(tables.guns[fire.weapon])})" if fire.weapon in tables.guns else ""
        others = listed(map(entry_name, longer))
        working.note(f"This is the plain {fire.weapon}{known}. For a longer barrel, give {others}.")


def _dice_to_roll(fire: Fire, rules: Rules, working: Working) -> int:
    light = rules.tables(RapidTables).light_weapons.get(fire.weapon)
    stand = fire.stand or (light.stand if light else "other")
    if fire.stand is None and isinstance(fire.weapon, Gun) and fire.weapon.towed:
        working.note(f"{fire.weapon.typed} {TOWED_NOTE} To use that rule, set its stand to weapon.")
    if fire.no_order and stand != "other" and rules.picks(NO_ORDER_DICE, "two"):
        working.show(
            labels.SHOT_DICE, derived(2, stand), unit="dice", text=f"two, for this {stand} stand with no order"
        )
        return 2
    return 1


def armour_by_aspect(front: int, side: int | None, rear: int | None) -> dict[str, int]:
    """A figure that is left out is the same as the one before it, so a single figure holds for every aspect."""
    side = front if side is None else side
    return dict(zip(ASPECTS, (front, side, side if rear is None else rear), strict=True))


def _armour(fire: Fire, rules: Rules, working: Working) -> dict[str, int] | None:
    """The target's armour by aspect. A figure that is given comes before a listed vehicle's."""
    front, side, rear = fire.armour, fire.side_armour, fire.rear_armour
    if front is None and fire.target is not None:
        vehicle = vehicles(rules)[fire.target]
        front = vehicle.armour
        side, rear = vehicle.side_armour if side is None else side, vehicle.rear_armour if rear is None else rear
    if front is None:
        return None
    armour = armour_by_aspect(front, side, rear)
    if fire.target is not None:
        working.show("Target", armour, text=f"{fire.target}, {armour_in_words(armour)}")
        if fire.armour is not None:
            working.note(f"The armour that you gave is used. Leave it out to use the {fire.target}'s own.")
    return armour


def armour_in_words(armour: Mapping[str, int]) -> str:
    """`armour 6`, or `armour 10/4/3` for the front, side and rear."""
    figures = list(armour.values())
    return f"armour {'/'.join(map(str, figures if len(set(figures)) > 1 else figures[:1]))}"


def _to_penetrate(fire: Fire, band: str, rules: Rules, working: Working) -> int | None:
    """The least face for which d10 + penetration - armour is above 0, if the weapon can penetrate at all."""
    armour = _armour(fire, rules, working)
    if armour is None:
        return None
    tables = rules.tables(RapidTables)
    printed = None if _is_infantry(fire.weapon, tables) else penetration_at(fire.weapon, band, rules)
    if printed is None:
        infantry = _is_infantry(fire.weapon, tables)
        working.note("Small arms never penetrate armour." if infantry else "This gun cannot penetrate at this range.")
        return None

    hvap = 0
    if fire.hvap == "standard" and (printed >= 0 or rules.picks(HVAP, "literal")):
        hvap = printed * (tables.hvap.standard_times - 1)
    elif fire.hvap == "russian" and BANDS.index(band) <= BANDS.index(tables.hvap.russian_reach):
        hvap = derived(tables.hvap.russian_bonus, tables.hvap.russian_reach)
    needs = {aspect: figure - printed - hvap + 1 for aspect, figure in armour.items()}
    needed, struck, varies = needs[fire.aspect], armour[fire.aspect], len(set(armour.values())) > 1
    working.show(
        labels.TO_PENETRATE,
        needed,
        (str(struck + 1), f"to beat {fire.aspect} armour {struck}" if varies else f"to beat armour {struck}"),
        (printed, "to the roll: penetration"),
        (hvap, f"to the roll: {fire.hvap} HVAP"),
        unit=_OR_MORE,
        text="" if needed > 1 else "any roll",
    )
    working.need(f"{needed} or more penetrates" if needed > 1 else "Any roll penetrates", PENETRATION.label)
    if varies:
        others = {aspect: face for aspect, face in needs.items() if aspect != fire.aspect}
        text = ", ".join(f"{aspect} {or_more(face)}" for aspect, face in others.items())
        working.show(labels.OTHER_ASPECTS, others, unit=_OR_MORE, text=text)
    elif fire.aspect != ASPECTS[0]:
        working.note("The target has one armour value, which is used from every side.")
    return needed


def or_more(face: int) -> str:
    return derived(f"{face}+" if face > 1 else "any", face)


def penetration_at(gun: str, band: str, rules: Rules) -> int | None:
    """A gun's figure in the penetration table, before HVAP."""
    tables = rules.tables(RapidTables)
    row = penetration_row(gun, tables)
    if band == "beyond" and row in TRANSPOSED_ROWS and rules.picks(FAR_CELLS, "swapped"):
        row = TRANSPOSED_ROWS[row]
    return tables.penetration[row].at(band)


def _headline(fire: Fire) -> list[Chance | Mean]:
    to_hit = Chance("hits>=1", "to hit")
    return [to_hit, Chance("penetrations>=1", "to hit and penetrate")] if fire.at_armour else [to_hit]


def _in_words(fire: Fire, fired: Hits) -> str:
    if not fired.hits:
        return "miss"
    hits = count_of(fired.hits, "hit")
    if not fire.at_armour:
        return hits
    return f"{hits}, {count_of(fired.penetrations, 'penetration') if fired.penetrations else 'no penetration'}"


FIRE = Procedure(
    name="fire",
    summary="One stand fires: roll to hit, and then to penetrate if the target has armour.",
    situation=Fire,
    outcome=Hits,
    rule=open_fire,
    headline=_headline,
    in_words=_in_words,
    example={"weapon": "75L", "range": 12, "armour": 8},
)

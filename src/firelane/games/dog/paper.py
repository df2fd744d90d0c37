"""Death or Glory on paper: its weapons and modifiers, a stick at the table's own scale, and blast circles."""

from fractions import Fraction

from firelane.games.dog.rulings import BURST_DAMAGE, CLOSE_DAMAGE, SIZE_SHIFT, UNDER_MINIMUM
from firelane.games.dog.shot import SHOT, TO_HIT
from firelane.games.dog.tables import DogTables
from firelane.games.dog.weapons import find_weapon
from firelane.kit import labels
from firelane.kit.paper import (
    BLANK,
    MM,
    Chart,
    Lane,
    Panel,
    Paper,
    Ruler,
    Spread,
    Steps,
    Stretch,
    Template,
    Text,
    Wishes,
    burst,
    cite,
    named,
    once_each,
    signed,
    worked,
)
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.origin import derived
from firelane.text.words import listed, number, spoken

_ABBREVIATIONS = ("latw", "hatw")
_USUAL_WEAPONS = ("medium-pistol", "smg", "shotgun", "medium-rifle")


def least_range(name: str, rules: Rules) -> Fraction:
    """The range under which a weapon has no shot."""
    bands = rules.tables(DogTables).weapons[name].bands
    if not bands or worked(SHOT, rules, weapon=name, skill=0, range=0):
        return Fraction(0)
    return min(span.low for span in bands.values())


def _sheet(rules: Rules, wishes: Wishes) -> list[Spread]:
    tables = rules.tables(DogTables)
    return [
        Spread(1, [_weapons(rules)]),
        Spread(3, [_steps(rules), *_modifiers(rules), _bursts(rules), _facts(tables)]),
    ]


def _weapons(rules: Rules) -> Panel:
    tables = rules.tables(DogTables)
    rows = []
    for name, weapon in tables.weapons.items():
        ends, kind, least = weapon.band_ends, tables.kinds[weapon.kind], least_range(name, rules)
        notes = {"kinetic": kind.kinetic, "size shift": kind.size_shift}
        rows.append(
            [
                named(name, *_ABBREVIATIONS),
                derived(number(least) if least else "", kind.first_band),
                *(number(ends[band]) if band in ends else BLANK for band in tables.bands),
                str(weapon.damage),
                "" if weapon.burst is None else f"{signed(weapon.burst)} / {signed(weapon.per_bullet)}",
                str(weapon.shots) if ends else "",
                number(weapon.blast) if weapon.blast else "",
                kind.skill,
                derived(", ".join(note for note, holds in notes.items() if holds), weapon.kind, *notes.values()),
            ]
        )
    header = ["Weapon", f"Min. {cite(UNDER_MINIMUM)}", *map(named, tables.bands), "Damage", "Burst", "Shots", "Blast"]
    return Panel("Weapons, with the maximum range of each band in metres", [Chart([*header, "Skill", "Notes"], rows)])


def _steps(rules: Rules) -> Panel:
    scale = rules.tables(DogTables).damage_scale
    scaled = "" if scale == 1 else f" Multiply by {number(scale)}, rounding halves up."
    steps = [
        "Find the weapon's range band.",
        f"Add the modifiers to the skill, and subtract any wind. Roll that or less on a d{TO_HIT.sides} to hit.",
        f"Roll damage. A kinetic weapon firing solid shot adds the Damage figure for its range.{scaled} Subtract the "
        "armour.",
        "The target is down when its damage reaches its hit points.",
    ]
    blast = Text(
        "does full damage, minus armour, to everyone within its radius. A kinetic weapon has a blast only with "
        "explosive ammo.",
        "A blast",
    )
    return Panel("Firing", [Steps(steps), blast])


def _modifiers(rules: Rules) -> list[Panel]:
    tables = rules.tables(DogTables)
    bands = [
        [
            named(name),
            signed(band.to_hit),
            signed(0 if (name, rules.option(CLOSE_DAMAGE)) == ("close", "example") else band.kinetic_damage),
        ]
        for name, band in tables.bands.items()
    ]
    speeds = [[named(name), f"to {number(row.mov.high)}", signed(row.to_hit)] for name, row in tables.speed.items()]
    sizes = [[named(name), row.such_as, signed(row.to_hit)] for name, row in tables.size.items()]
    views = [[named(name), row.such_as, signed(row.to_hit)] for name, row in tables.visibility.items()]
    shift = "smaller" if rules.option(SIZE_SHIFT) == "harder" else "larger"
    return [
        Panel("Range", [Chart(["Band", "To hit", f"Damage {cite(CLOSE_DAMAGE)}"], bands)]),
        Panel("Target speed", [Chart(["Speed", "MOV", "To hit"], speeds)]),
        Panel(
            "Target size",
            [
                Chart(["Size", "Such as", "To hit"], sizes, words=2),
                Text(f"the target counts as one size {shift}. {cite(SIZE_SHIFT)}", "Size shift:"),
            ],
        ),
        Panel("Visibility", [Chart(["View", "Such as", "To hit"], views, words=2)]),
    ]


def _bursts(rules: Rules) -> Panel:
    tables = rules.tables(DogTables)
    bands = listed(name for name, band in tables.bands.items() if band.burst) or "no"
    bullets = "every extra bullet" if rules.option(BURST_DAMAGE) == "uncapped" else "each bullet that raised the chance"
    burst = (
        f"is one roll, for one hit. At {bands} range, each extra bullet adds {signed(tables.rapid_fire.extra_bullet)} "
        f"to hit, up to the first figure under Burst. Add the second figure to the damage for {bullets}. "
        f"{cite(BURST_DAMAGE)}"
    )
    shots = (
        "may be fired instead, up to the number under Shots. Roll for each at "
        f"{signed(tables.rapid_fire.several_shots)} to hit."
    )
    return Panel("Rapid fire", [Text(burst, "A burst"), Text(shots, "Several shots")])


def _facts(tables: DogTables) -> Panel:
    burdens = ", ".join(f"{row.burden} for armour {row.protection}" for row in tables.body_armour.values())
    facts = (
        f"A round is {tables.facts['round']}. Hit points are {tables.facts['hit-points']}. A skill starts at "
        f"{tables.characters.starting_skill}. Armour's burden is {burdens}. Wind: {tables.facts['wind']}."
    )
    return Panel("For the referee", [Text(facts)])


def _ruler(rules: Rules, wishes: Wishes) -> Ruler:
    weapons = once_each(find_weapon(name, rules) for name in wishes.weapon or _USUAL_WEAPONS)
    key = f"The ground scale is {wishes.scale}. Each band shows its modifier to hit, and then the damage of one hit."
    lanes = [_lane(name, wishes.scale.metres, rules) for name in weapons]
    scale = Lane("", [Stretch(max(lane.stretches[-1].end for lane in lanes), (str(wishes.scale),))])
    return Ruler(wishes.scale.unit, [*lanes, scale], key)


def _lane(name: str, metres_each: Fraction, rules: Rules) -> Lane:
    tables = rules.tables(DogTables)
    ends = tables.weapons[name].band_ends
    if not ends:
        raise InputError(f"weapon: a {spoken(name)} is not fired, so it has no bands. Its blast is in the templates.")
    stretches = [Stretch(least / metres_each, ())] if (least := least_range(name, rules)) else []
    for band, end in ends.items():
        to_hit = signed(tables.bands[band].to_hit)
        both = f"{to_hit}, {worked(SHOT, rules, weapon=name, skill=0, range=end)[labels.HIT_DAMAGE].value}"
        stretches.append(
            Stretch(end / metres_each, (f"{band} to {number(end)} m: {both}", f"{band} {both}", both, to_hit))
        )
    return Lane(named(name, *_ABBREVIATIONS), stretches)


def _templates(rules: Rules, wishes: Wishes) -> list[Template]:
    weapons = rules.tables(DogTables).weapons
    radii: dict[Fraction, list[str]] = {}
    for name, weapon in weapons.items():
        if weapon.blast:
            radii.setdefault(weapon.blast, []).append(f"{named(name, *_ABBREVIATIONS)} {weapon.damage}")
    return [
        burst(
            f"Blast of {number(radius)} m",
            f"At {wishes.scale}. {', '.join(names)}.",
            float(2 * radius / wishes.scale.metres * MM[wishes.scale.unit]),
            f"{number(radius)} m",
            copies=3,
        )
        for radius, names in sorted(radii.items(), reverse=True)
    ]


PAPER = Paper(_sheet, _ruler, _templates, takes={"ruler": ["weapon", "scale"], "templates": ["scale"]})

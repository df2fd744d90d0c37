"""Combat! on paper: its chart, a stick with its uneven yards, and its three templates."""

from math import cos, radians, sin

from firelane.games.combat.fire import FIRE, LOCATION, TO_HIT, chances_of
from firelane.games.combat.rulings import SHORT_ARMS, SHOTGUN_LOCATION
from firelane.games.combat.tables import CombatTables, Weapon
from firelane.kit import labels
from firelane.kit.paper import (
    BLANK,
    MM,
    Chart,
    Label,
    Lane,
    Outline,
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
    worked,
)
from firelane.tables.rules import Rules
from firelane.text.names import pick
from firelane.text.origin import derived
from firelane.text.words import count_of, listed, number, spoken

_USUAL_WEAPONS = ("smg-1910", "rifle-1910", "assault-rifle", "lmg-bipod")
_ARC_STEPS = 60


def template_of(weapon: Weapon) -> str:
    if weapon.template == "leaf":
        return derived(count_of(weapon.leaves, "leaf", "leaves"), weapon.template)
    return weapon.template or ""


def _sheet(rules: Rules, wishes: Wishes) -> list[Spread]:
    return [Spread(1, [_chart(rules)]), Spread(2, [_steps(rules), _exposure(rules)])]


def _chart(rules: Rules) -> Panel:
    tables = rules.tables(CombatTables)
    chances = {name: chances_of(name, rules) for name in tables.weapons}
    bands = range(max(map(len, chances.values())))
    rows = [
        [
            named(name),
            *(str(chances[name][band]) if band < len(chances[name]) else BLANK for band in bands),
            template_of(weapon),
            str(weapon.crew or ""),
            "yes" if weapon.move_and_fire else "",
        ]
        for name, weapon in tables.weapons.items()
    ]
    header = [f'{number((band + 1) * tables.bands.table_inches)}"\n{number(tables.bands.edge(band))}' for band in bands]
    chart = Chart(["Table inches, up to\nGround yards", *header, "Template", "Crew", "Move\nand fire"], rows)
    return Panel(f"To hit: roll this number or less on a d{TO_HIT.sides} {cite(SHORT_ARMS)}", [chart])


def _steps(rules: Rules) -> Panel:
    inches = number(rules.tables(CombatTables).bands.table_inches)
    steps = [
        f"Measure the range. Each band is {inches} inches. A range exactly on a limit is in the nearer band. A dash "
        "means out of range.",
        "Pick one figure, or lay the weapon's templates over several. Extra leaf templates cover more figures, but "
        "give no extra shots.",
        f"Roll a d{TO_HIT.sides} for each figure, at that figure's range. The chart assumes that nobody is moving, "
        "and that the target is unarmoured and in the open. The referee adds any modifier.",
        f"A hit removes the figure. If it is partly hidden, first roll a d{LOCATION.sides} to see whether the shot "
        "strikes the figure or its cover.",
    ]
    return Panel("Firing", [Steps(steps)])


def counting_faces(most: int) -> str:
    """The faces of the location die from 1 to `most`."""
    return f"1-{most}" if most > 1 else derived("1" if most else "never", most)


def _exposure(rules: Rules) -> Panel:
    tables = rules.tables(CombatTables)
    weapons: dict[int, list[str]] = {0: []}
    for name, weapon in tables.weapons.items():
        weapons.setdefault(weapon.location, []).append(name)
    columns = {
        listed(map(named, names)) if bonus else "Most weapons": names[0] for bonus, names in weapons.items() if names
    }

    def counts_on(weapon: str, exposure: str) -> str:
        figure = worked(FIRE, rules, weapon=weapon, range=0, exposure=exposure).get(labels.HIT_LOCATION)
        return counting_faces(figure.value) if figure else "any"

    alike = {faces: shown for shown, faces in tables.exposure.items()}
    counting = {faces: [counts_on(weapon, shown) for weapon in columns.values()] for faces, shown in alike.items()}
    rows = [[named(shown), *counting[faces]] for shown, faces in tables.exposure.items()]
    note = f"Any other roll strikes the cover. {cite(SHOTGUN_LOCATION)}"
    return Panel(
        f"Hit location: d{LOCATION.sides} rolls that strike the figure",
        [Chart(["Showing", *columns], rows), Text(note)],
    )


def _ruler(rules: Rules, wishes: Wishes) -> Ruler:
    tables = rules.tables(CombatTables)
    weapons = once_each(pick("weapon", name, tables.weapons) for name in wishes.weapon or _USUAL_WEAPONS)
    inches = tables.bands.table_inches
    lanes = [
        Lane(
            named(name),
            [Stretch(band * inches, (f"{chance}%",)) for band, chance in enumerate(chances_of(name, rules), 1)],
        )
        for name in weapons
    ]
    yards = [
        Stretch((band + 1) * inches, (f"to {edge} yards", f"{edge} yd"))
        for band in range(max(len(lane.stretches) for lane in lanes))
        for edge in [number(tables.bands.edge(band))]
    ]
    key = f"The top row is the range on the ground. To hit, roll the weapon's number or less on a d{TO_HIT.sides}."
    return Ruler("in", [Lane("", yards), *lanes], key)


def _templates(rules: Rules, wishes: Wishes) -> list[Template]:
    tables = rules.tables(CombatTables)
    sizes = tables.templates

    def used_by(template: str) -> str:
        names = [spoken(name) for name, weapon in tables.weapons.items() if weapon.template == template]
        return (
            f" For the {listed(names, 'and')}."
            if 0 < len(names) < 4
            else (" The reference sheet shows which weapons use it.")
        )

    across = number(sizes.circle_diameter_mm)
    length, width = (float(inches * MM["in"]) for inches in (sizes.flame_length_inches, sizes.flame_width_inches))
    flame = Template(
        "Flame",
        f"{number(sizes.flame_length_inches)} inches long and {number(sizes.flame_width_inches)} wide. Put its point "
        f"at the firer.{used_by('flame')}",
        [Outline([(0, 0), (length, width / 2), (length, -width / 2), (0, 0)])],
        [Label((length * 0.75, 0), "Flame", min(length / 3, width), large=True)],
    )
    circle = burst(
        "Circle", f"{across} mm across.{used_by('circle')}", float(sizes.circle_diameter_mm), f"{across} mm", 4
    )
    return [_leaf(tables, used_by("leaf")), circle, flame]


def _leaf(tables: CombatTables, used_by: str) -> Template:
    """The lens where two equal circles overlap."""
    radius = float(tables.templates.leaf_circle_inches * MM["in"]) / 2
    half = radians(tables.templates.leaf_degrees) / 2
    turns = [half * (2 * step / _ARC_STEPS - 1) for step in range(_ARC_STEPS + 1)]
    arc = [(radius * sin(turn), radius * (cos(turn) - cos(half))) for turn in turns]
    length, width = 2 * radius * sin(half), 2 * radius * (1 - cos(half))
    most = max(weapon.leaves for weapon in tables.weapons.values())
    return Template(
        "Leaf",
        f"{length:.0f} by {width:.0f} mm.{used_by}",
        [Outline([*arc, *((-x, -y) for x, y in arc)])],
        [Label((0, 0), "Leaf", min(length / 2, width), large=True)],
        copies=2 * most,
    )


PAPER = Paper(_sheet, _ruler, _templates, takes={"ruler": ["weapon"]})

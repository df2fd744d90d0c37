"""Rapid Decision on paper: every gun on one page, and the to-hit chart on a yardstick."""

from firelane.games.rapid.fire import PENETRATION, TO_HIT, penetration_at
from firelane.games.rapid.guns import entry_name
from firelane.games.rapid.rulings import FAR_CELLS, HIT_EFFECT, HVAP, NO_ORDER_DICE
from firelane.games.rapid.tables import BANDS, SMALL_ARMS, UNMARKED, RapidTables
from firelane.kit.paper import (
    BLANK,
    Chart,
    Lane,
    Panel,
    Paper,
    Ruler,
    Spread,
    Steps,
    Stretch,
    Text,
    Wishes,
    cite,
    markers,
    named,
    signed,
)
from firelane.tables.rules import Rules
from firelane.text.origin import derived
from firelane.text.words import listed, number, spoken

# The last band has no end, but a stick needs one.
_OUT_OF_SIGHT = 100
_MARKERS = {"Pinned": 30, "No order": 30, "Fired": 20, "Knocked out": 20}


def band_headings(tables: RapidTables) -> list[str]:
    return [*(f'to {number(tables.bands[band])}"' for band in BANDS[:-1]), "beyond"]


def _needs(figure: int | None) -> str:
    return BLANK if figure is None else f"{figure}+"


def _sheet(rules: Rules, wishes: Wishes) -> list[Spread]:
    tables = rules.tables(RapidTables)
    fire = [_steps(rules), _to_hit(tables), _modifiers(tables), _light_weapons(tables), _penetration(rules)]
    return [Spread(2, fire), Spread(1, [_guns(tables)])]


def _steps(rules: Rules) -> Panel:
    dice = "two dice, and each can hit" if rules.option(NO_ORDER_DICE) == "two" else "one die, like any other"
    hit = "removes it" if rules.option(HIT_EFFECT) == "removes" else "pins it, or removes it if it was pinned already"
    steps = [
        "Measure the range. A range exactly on a limit is in the nearer band. The firer must be able to see that far.",
        f"Roll a d{TO_HIT.sides} and add the modifiers. You hit on the chart's number or more. An assault or weapon "
        f"stand with no order rolls {dice}. {cite(NO_ORDER_DICE)}",
        f"For each hit on armour, roll a d{PENETRATION.sides} and add the gun's penetration. If that beats the armour "
        "on the face hit, the target is knocked out. If not, nothing happens.",
        f"A hit on an unarmoured stand {hit}. {cite(HIT_EFFECT)}",
    ]
    return Panel("Firing", [Steps(steps)])


def _to_hit(tables: RapidTables) -> Panel:
    rows, shortest = [], 0
    for name, row in tables.to_hit.items():
        barrel = ""
        if name != SMALL_ARMS:
            barrel = f"to L/{row.longest_barrel}" if row.longest_barrel else f"over L/{shortest}"
            shortest = row.longest_barrel or shortest
        rows.append([named(name), barrel, *(_needs(row.at(band)) for band in BANDS)])
    note = (
        f"A gun's class is the letters after its calibre: a 75L is class L, and a plain 75 is class {UNMARKED}. There "
        "are no automatic hits or misses."
    )
    return Panel("To hit", [Chart(["Class", "Barrel", *band_headings(tables)], rows, words=2), Text(note)])


def _modifiers(tables: RapidTables) -> Panel:
    rows = [
        ["Firer has no order", signed(tables.modifiers.no_order)],
        ["Firer is pinned", signed(tables.modifiers.pinned)],
        *([f"{named(name)} infantry firepower", signed(amount)] for name, amount in tables.firepower.items() if amount),
        *([f"Target in {spoken(name)} cover", signed(amount)] for name, amount in tables.cover.items() if amount),
    ]
    note = "Count only the best cover. Foliage is light, a house or hull-down is medium, and a bunker is heavy."
    return Panel("Add to the roll to hit", [Chart(["When", "Add"], rows), Text(note)])


def _light_weapons(tables: RapidTables) -> Panel:
    reach = dict(zip(BANDS, band_headings(tables), strict=True))
    rows = [
        [
            named(name) + (f", {row.calibre} mm" if row.calibre else ""),
            derived(reach[row.reach], row.reach),
            row.stand,
            "never" if row.infantry else "see below",
        ]
        for name, row in tables.light_weapons.items()
    ]
    chart = Chart(["Weapon", "Reach", "Stand", "Penetrates"], rows)
    return Panel("Weapons that fire as small arms", [chart, Text("A towed gun is a weapon stand.")])


def _penetration(rules: Rules) -> Panel:
    tables = rules.tables(RapidTables)
    row_of = tables.row_of_each_gun
    rows = [
        [
            ", ".join(_entry_in_words(gun, tables) for gun in (name, *row.also) if row_of[gun] == name),
            *(BLANK if (figure := penetration_at(name, band, rules)) is None else signed(figure) for band in BANDS),
        ]
        for name, row in tables.penetration.items()
    ]
    *nearer, farthest = band_headings(tables)
    hvap = tables.hvap
    negative = "stays as it is" if rules.option(HVAP) == "never-worse" else "is multiplied too"
    reach = (
        f'up to {number(tables.bands[hvap.russian_reach])}"' if hvap.russian_reach in tables.bands else "at any range"
    )
    note = (
        f"multiplies the penetration by {hvap.standard_times}. A negative figure {negative}. {cite(HVAP)} Russian "
        f"HVAP instead adds {hvap.russian_bonus} {reach}. A dash means that the gun cannot penetrate."
    )
    chart = Chart(["Guns", *nearer, f"{farthest} {cite(FAR_CELLS)}"], rows)
    return Panel("Penetration (shaped charges are Firelane's estimates)", [chart, Text(note, "HVAP")])


def _entry_in_words(entry: str, tables: RapidTables) -> str:
    """Guns that share a printed name are told apart by their own: `76XL (17-pdr)`."""
    if entry in tables.printed_as:
        return f"{tables.printed_as[entry]} ({entry_name(entry)})"
    return f"{entry_name(entry)}"


def _guns(tables: RapidTables) -> Panel:
    """A name that only shortens another is left out."""
    rows = [
        [gun, tables.printed_as.get(entry) or entry_name(entry)]
        for entry, guns in tables.guns.items()
        for gun in guns
        if not any(other.startswith(f"{gun} ") for other in guns)
    ]
    return Panel("Common guns and their chart entries", [Chart(["Gun", "Entry"], rows, abreast=4)])


def _ruler(rules: Rules, wishes: Wishes) -> Ruler:
    tables = rules.tables(RapidTables)
    edges = [tables.bands[band] for band in BANDS[:-1]]
    lanes = [
        Lane(
            named(name),
            [
                Stretch(edge, () if row.at(band) is None else (_needs(row.at(band)),))
                for band, edge in zip(BANDS, [*edges, edges[-1] * _OUT_OF_SIGHT], strict=True)
            ],
        )
        for name, row in tables.to_hit.items()
    ]
    shorter = [
        f"{spoken(name)} reaches only {number(tables.bands[row.reach])} in"
        for name, row in tables.light_weapons.items()
        if row.reach in BANDS[:-2]
    ]
    key = f"Each row is a class of gun. It shows the d{TO_HIT.sides} roll needed to hit, after modifiers."
    return Ruler("in", lanes, f"{key} Of the small arms, {listed(shorter, 'and')}." if shorter else key, edges[-1])


PAPER = Paper(_sheet, _ruler, lambda rules, wishes: [markers(_MARKERS)])

"""Stargrunt's paper that is printed true to scale: the range stick and the templates."""

from fractions import Fraction
from math import cos, sin, tau

from firelane.games.stargrunt.fire import FIRE
from firelane.games.stargrunt.heavy_weapons import DIRECTION, Shell
from firelane.games.stargrunt.moves import lane_widening
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.tape import TAPES, USUAL_SCALE
from firelane.kit import labels
from firelane.kit.inputs import Whole
from firelane.kit.paper import (
    BLANK,
    MM,
    Circle,
    Label,
    Lane,
    Outline,
    Ruler,
    Stretch,
    Template,
    Wishes,
    box,
    burst,
    die,
    markers,
    named,
    once_each,
    worked,
)
from firelane.kit.situation import inputs_of
from firelane.tables.rules import Rules
from firelane.text.names import pick
from firelane.text.origin import bare, derived
from firelane.text.words import count_of, number, spoken

_LANE_LENGTH, _LANE_STEP = 20, 5
_MARKERS = {
    "Activated": 20,
    "Suppressed": 16,
    "Overwatch": 4,
    "In position": 6,
    "Steady": 4,
    "Shaken": 4,
    "Broken": 4,
    "Routed": 2,
}


def whole_move(base: Fraction, cost: Fraction | None) -> str:
    """A vehicle's move through some terrain, rounded down to what a tape can measure. It is empty for no move."""
    return derived(str(bare(base) // bare(cost)), base, cost) if cost else ""


def unit_of(wishes: Wishes) -> str:
    """With 25 mm figures every distance is the same number of inches."""
    return TAPES["25mm" if wishes.inches else USUAL_SCALE].unit


def shell_sizes() -> range:
    size = inputs_of(Shell)["size"]
    assert isinstance(size, Whole)
    return range(size.least, size.most + 1)


def ruler(rules: Rules, wishes: Wishes) -> Ruler:
    tables = rules.tables(StargruntTables)
    qualities = once_each(pick("quality", name, tables.quality) for name in wishes.quality or tables.quality)
    key = (
        "Each band shows the range die against a target in the open, and then against one in cover. A dash means no "
        "shot."
    )
    return Ruler(unit_of(wishes), [_lane(quality, rules) for quality in qualities], key)


def _lane(quality: str, rules: Rules) -> Lane:
    tables = rules.tables(StargruntTables)
    stretches = []
    for band in range(1, len(tables.range_dice) + 1):
        end = band * tables.quality[quality]
        volleys = {cover: worked(FIRE, rules, squad=f"{quality}:d4", range=end, cover=cover) for cover in tables.cover}
        dice = {cover: die(shot[labels.RANGE_DIE].value.sides) if shot else BLANK for cover, shot in volleys.items()}
        in_the_open, *_ = dice.values()
        _, *covered = (f"{spoken(cover)} {needed}" for cover, needed in dice.items())
        stretches.append(
            Stretch(
                derived(Fraction(end), end),
                (f"{in_the_open} ({', '.join(covered)})", " / ".join(dice.values()), in_the_open),
            )
        )
    return Lane(named(quality), stretches)


def templates(rules: Rules, wishes: Wishes) -> list[Template]:
    tables, unit = rules.tables(StargruntTables), unit_of(wishes)
    bursts = [
        burst(f"Size {size} burst", f"{size} {unit} across.", float(size * MM[unit]), f"Size {size}")
        for size in reversed(shell_sizes())
    ]
    return [
        _clock(tables, unit),
        _overwatch(wishes.frontage, unit, rules),
        *bursts,
        markers(_MARKERS),
        *_bases(tables, unit),
    ]


def _clock(tables: StargruntTables, unit: str) -> Template:
    step, rings = float(MM[unit]), tables.shells.deviation

    def at(hour: float, reach: float) -> tuple[float, float]:
        turn = tau * hour / DIRECTION.sides
        return reach * sin(turn), reach * cos(turn)

    hours, edge = range(1, DIRECTION.sides + 1), rings * step
    return Template(
        "Deviation clock",
        f"Make a hole in the centre and lay it over the point of aim, with {DIRECTION.sides} pointing away from the "
        f"firer. The d{DIRECTION.sides} gives the direction, and the d{rings} the distance in {unit}.",
        [
            Circle((0, 0), edge + 7),
            *(Circle((0, 0), ring * step, "guide") for ring in range(1, rings + 1)),
            *(Outline([(0, 0), at(hour, edge)], "guide") for hour in hours),
        ],
        [
            *(Label(at(hour, edge + 3.5), str(hour), 7, large=True) for hour in hours),
            *(Label(at(hour, ring * step), f"{ring} {unit}", 9) for ring in range(1, rings + 1) for hour in (0.5, 6.5)),
        ],
    )


def _overwatch(frontage: Fraction, unit: str, rules: Rules) -> Template:
    step = float(MM[unit])
    widths = [frontage + lane_widening(Fraction(far), rules) for far in range(_LANE_LENGTH + 1)]
    side = [(float(width) * step / 2, far * step) for far, width in enumerate(widths)]
    marks = range(_LANE_STEP, _LANE_LENGTH + 1, _LANE_STEP)
    return Template(
        "Overwatch lane",
        f"This is for a frontage of {number(frontage)} {unit}. The lane is {number(widths[-1], 1)} {unit} wide at a "
        f"range of {_LANE_LENGTH} {unit}. For longer ranges, see the reference sheet.",
        [
            Outline([*side, *((-x, y) for x, y in reversed(side)), side[0]]),
            *(Outline([side[far], (-side[far][0], side[far][1])], "guide") for far in marks[:-1]),
        ],
        [
            Label((0, 4), "Stands touch this edge", 2 * side[0][0]),
            *(
                Label((0, far * step - 3), f"{far} {unit}: {number(widths[far], 1)} wide", 2 * side[far][0])
                for far in marks
            ),
        ],
    )


def _bases(tables: StargruntTables, unit: str) -> list[Template]:
    stands, step = tables.stands, float(MM[unit])
    return [
        Template(
            f"Base for {count_of(figures, 'figure')}",
            f"{number(frontage)} by {number(stands.depth)} {unit}.",
            [box(0, 0, float(frontage) * step, float(stands.depth) * step)],
            copies=8,
        )
        for figures in range(stands.most_figures, 0, -1)
        for frontage in [figures * stands.frontage_a_figure]
    ]

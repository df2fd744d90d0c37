"""What `firelane check` tests in Rapid Decision."""

from collections.abc import Iterator
from fractions import Fraction

from firelane.games.rapid.fire import Fire, penetration_at
from firelane.games.rapid.guns import class_of
from firelane.games.rapid.tables import BANDS, SMALL_ARMS, RapidTables
from firelane.kit.checks import Checks, FigureGrid, Goal, Ladder, Listing, Progression, printed_rows
from firelane.tables.printed import about
from firelane.tables.rules import Rules

_TO_HIT = Goal("hits>=1", "the chance to hit")
_TO_PENETRATE = Goal("penetrations>=1", "the chance that a hit penetrates", given="hits>=1")


def _names(rules: Rules) -> Iterator[Listing]:
    tables = rules.tables(RapidTables)
    guns = [
        (tables.printed_as[gun], name if name == gun else f"{name} (as the {gun})")
        if gun in tables.printed_as
        else (gun, name)
        for name, row in tables.penetration.items()
        for gun in (name, *row.also)
    ]
    yield Listing(("penetration",), guns)
    yield Listing(("guns",), [(gun, entry) for entry, names in tables.guns.items() for gun in names])


def _figures(rules: Rules) -> Iterator[FigureGrid | Progression]:
    tables = rules.tables(RapidTables)
    # Our rows are for shaped charges, which lose nothing with range, so they are no part of the chart's pattern.
    shaped = {gun for gun in tables.penetration if about(RapidTables)["penetration"].origin_of(gun) == "ours"}
    yield FigureGrid(
        ("penetration",),
        BANDS,
        {
            (gun,): [penetration_at(gun, band, rules) for band in BANDS]
            for gun in tables.penetration
            if gun not in shaped
        },
    )
    for band in BANDS:
        needed = {name: row.at(band) for name, row in tables.to_hit.items() if name != SMALL_ARMS}
        barrels = {f"{name}.{band}": figure for name, figure in needed.items() if figure is not None}
        yield Progression(("to-hit",), barrels, falling=True)
    yield Progression(("firepower",), tables.firepower, falling=True)
    yield Progression(("cover",), printed_rows(tables.cover, Rules().tables(RapidTables).cover), falling=True)


def _ranges(rules: Rules) -> Iterator[Ladder]:
    tables = rules.tables(RapidTables)
    ends: dict[str, Fraction] = tables.bands | {BANDS[-1]: tables.bands[BANDS[-2]] + 1}

    def steps(gun: str, armour: int | None = None) -> dict[str, Fire]:
        return {f"in the {band} band": Fire(weapon=gun, range=ends[band], armour=armour) for band in BANDS}

    for row, gun in {class_of(gun, tables): gun for gun in tables.row_of_each_gun}.items():
        yield Ladder(("to-hit", row), "", steps(gun), [_TO_HIT])
    for gun in tables.penetration:
        # The d10 shows a difference only against armour that is a little over the penetration.
        for armour in sorted({max(0, min((penetration_at(gun, band, rules) or 0) + 1, 100)) for band in BANDS}):
            yield Ladder(("penetration", gun), f"armour {armour}", steps(gun, armour), [_TO_PENETRATE])


CHECKS = Checks([_names, _figures, _ranges])

"""What house rules may do to Death or Glory's tables."""

from collections.abc import Iterable
from fractions import Fraction

from firelane.kit.conditions import NEW_CONDITIONS
from firelane.kit.map.tables import check_covers
from firelane.tables.cells import read_span
from firelane.tables.draft import Draft, HouseSchema, NewRows, rows_of
from firelane.text.numbers import read_number
from firelane.text.words import number

_BANDS = ("close", "medium", "far")


def _ends(bands: Iterable[str | None]) -> list[Fraction]:
    return [read_span(band).high for band in bands if band]


def _settle(draft: Draft) -> None:
    """The first band that reaches a figure is used, so gaps and overlaps can be played, and `check` reports them."""
    check_covers(draft, [*draft.cells["visibility"], *draft.cells["size"]])
    for name, weapon in draft.rows("weapons"):
        key, ends = ("weapons", name), _ends(map(weapon.get, _BANDS))
        draft.check_reference((*key, "kind"), "kind", draft.cells["kinds"])
        draft.check_rising(key, "The limits of close, medium and far range", ends)
        if ends and read_number(weapon.get("limit", ends[-1])) < ends[-1]:
            draft.fault((*key, "limit"), f"{weapon['limit']} is short of the last band's end, {number(ends[-1])}.")
        if not any(draft.has(*key, column) for column in (*_BANDS, "blast")):
            if name in draft.printed["weapons"]:
                draft.fault(key, "A weapon needs a close, medium or far band, or a blast.")
            else:
                draft.report_incomplete(key, "damage, and a close, medium or far band or a blast")
    for table, column in (("speed", "mov"), ("body-armour", "protection")):
        ends = _ends(row.get(column) for row in draft.cells[table].values())
        draft.check_rising((table,), f"The ends of {column}", ends)


HOUSE = HouseSchema(
    open={
        "conditions": NEW_CONDITIONS,
        "weapons": NewRows(),
        "kinds": NewRows(),
        "visibility": NewRows(),
        "guns": rows_of("weapons", removable=True),
        "classes": rows_of("weapons"),
    },
    settle=_settle,
    samples={
        "conditions": "smoke = -20",
        "weapons": 'crossbow = { close = "2-15", medium = "15-40", far = "40-80", limit = 120, damage = "1d6+3" }',
        "visibility": 'night = { to-hit = -50, such-as = "no moon" }',
    },
)

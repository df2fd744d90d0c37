"""What house rules may do to Rapid Decision's tables."""

import re
from itertools import pairwise
from typing import Any

from pydantic import ValidationError

from firelane.games.rapid.guns import charted_gun, entry_name, find_gun
from firelane.games.rapid.tables import BANDS, RapidTables
from firelane.games.rapid.vehicles import Vehicle, unknown_vehicle, vehicles
from firelane.kit.conditions import NEW_CONDITIONS
from firelane.kit.map.tables import check_covers
from firelane.kit.units import UNARMED
from firelane.tables.draft import Draft, HouseSchema, NewRows, ShownChanges
from firelane.tables.rules import HouseRules, Rules
from firelane.text.errors import InputError
from firelane.text.names import find
from firelane.text.words import listed

# A gun's class is read off its name, so a name that starts with a calibre must go on as the chart's do.
_CALIBRE = re.compile(r"\d")
_ENTRY = re.compile(r"\d{1,3}(XL|L|S)?\b", re.IGNORECASE)


def _guns(draft: Draft) -> list[str]:
    return [gun for name, row in draft.cells["penetration"].items() for gun in (name, *row.get("also", ()))]


def _shared(cells: dict[str, Any]) -> dict[str, str]:
    return {gun: name for name, row in cells["penetration"].items() for gun in row.get("also", ())}


def _settle(draft: Draft) -> None:
    check_covers(draft, draft.cells["cover"])
    draft.check_rising(
        ("bands",), "The limits of close, medium and long range", [draft.at("bands", band) for band in BANDS]
    )
    barrels = [row.get("longest-barrel") for row in draft.cells["to-hit"].values()]
    draft.check_rising(("to-hit",), "The longest barrels", barrels)
    for name, _ in draft.rows("to-hit"):
        filled = [draft.has("to-hit", name, band) for band in BANDS]
        if not filled[0] or any(farther and not nearer for nearer, farther in pairwise(filled)):
            draft.fault(("to-hit", name), "Only the farthest bands can be blank. For no chance to hit, give 20.")

    shared = _shared(draft.printed)
    for name, _ in draft.rows("penetration"):
        if name in shared and name in (draft.at("penetration", shared[name], "also") or ()):
            _part_from(shared[name], name, draft)
        elif _CALIBRE.match(name) and not _ENTRY.match(name):
            draft.report_incomplete(("penetration", name), "a name such as 105, 105S, 105L, 105XL or 105L-late")
    for name, row in draft.rows("vehicles"):
        _settle_vehicle(name, row, draft)


def _settle_vehicle(name: str, row: dict[str, Any], draft: Draft) -> None:
    key = ("vehicles", name)
    if name not in vehicles() and not (draft.has(*key, "weapon") and draft.has(*key, "armour")):
        draft.fault(key, unknown_vehicle(name, Rules(), "A new one needs a weapon and armour."))
    if "weapon" in row:
        rules = Rules(house=HouseRules("", {}, {RapidTables: RapidTables(draft.cells)}))
        try:
            draft.put((*key, "weapon"), find(row["weapon"], [UNARMED]) or str(find_gun(row["weapon"], rules)))
        except InputError as error:
            draft.fault((*key, "weapon"), error)
        except ValidationError:  # a table of weapons has a fault of its own, which is reported
            return


def _part_from(shared: str, gun: str, draft: Draft) -> None:
    """A gun that is given a row of its own keeps the other figures of the row that it shared."""
    row = draft.cells["penetration"][shared]
    for band in BANDS:
        if ("penetration", gun, band) not in draft.given:
            draft.put(("penetration", gun, band), row.get(band))
    draft.put(("penetration", shared, "also"), [other for other in row["also"] if other != gun] or None)


def _explain(printed: dict[str, Any], house: dict[str, Any]) -> ShownChanges:
    """A gun that has left a shared row is shown against that row's figures."""
    rows, ours, remarks = dict(printed["penetration"]), house["penetration"], []
    for gun, shared in _shared(printed).items():
        if gun in ours:
            rows[gun] = _figures(rows[shared])
            rows[shared] = rows[shared] | {"also": [other for other in rows[shared]["also"] if other != gun] or None}
            remarks.append(f"{entry_name(gun)} is printed in the {shared} row, and now has a row of its own.")
    for name, row in rows.items():
        if _figures(row) != _figures(ours[name]) and (sharing := ours[name].get("also")):
            others = listed(map(entry_name, sharing), "and")
            remarks.append(f"The change to the {entry_name(name)} row also applies to {others}.")
    ours_listed = {
        name: _as_cells(vehicles()[name], row) for name, row in house["vehicles"].items() if name in vehicles()
    }
    return ShownChanges(printed | {"penetration": rows, "vehicles": ours_listed}, {"penetration": remarks})


def _as_cells(vehicle: Vehicle, changed: dict[str, Any]) -> dict[str, Any]:
    """What our list has in the cells that a house rule gives."""
    return {key: getattr(vehicle, key.replace("-", "_")) for key in changed if key != "also"}


def _figures(row: dict[str, Any]) -> dict[str, int]:
    return {band: row[band] for band in BANDS if band in row}


def _spell_gun(typed: str) -> str:
    """A row is named as a shot would name its gun, so that `17-pdr` changes that gun and does not hide it."""
    try:
        return str(charted_gun(typed, Rules().tables(RapidTables)) or typed)
    except InputError:
        return typed


def _spell_vehicle(typed: str) -> str:
    """One of a listed vehicle's own names changes it. Any other name, such as another mark's, adds a vehicle."""
    ours = vehicles().values()
    found = (one.name for one in ours if find(typed, (*one.also, *one.family)))
    return find(typed, vehicles()) or next(found, typed)


HOUSE = HouseSchema(
    open={
        "conditions": NEW_CONDITIONS,
        "light-weapons": NewRows(),
        "cover": NewRows(),
        "penetration": NewRows(spell=_spell_gun),
        "printed-as": NewRows(_guns, removable=True),
        "guns": NewRows(lambda draft: [*draft.cells["light-weapons"], *_guns(draft)], removable=True),
        "vehicles": NewRows(spell=_spell_vehicle),
    },
    settle=_settle,
    samples={
        "conditions": "smoke = -2",
        "penetration": "105S = { close = 3, medium = 2, long = 0, beyond = -2 }",
        "vehicles": 'Maus = { weapon = "128L", armour = 20, side-armour = 16, rear-armour = 15 }',
    },
    explain=_explain,
)

"""What house rules may do to Rapid Decision's tables."""

import re
from itertools import pairwise
from typing import Any

from firelane.core.errors import InputError
from firelane.core.words import listed
from firelane.rulesets.rapid.guns import known_gun
from firelane.rulesets.rapid.tables import BANDS
from firelane.tables.draft import Draft, Explained, House, Open
from firelane.tables.rules import Rules

# A gun's class is read off its name, so a name that starts with a calibre must go on as the chart's do.
_CALIBRE = re.compile(r"\d")
_ENTRY = re.compile(r"\d{1,3}(XL|L|S)?\b", re.IGNORECASE)


def _guns(draft: Draft) -> list[str]:
    return [gun for name, row in draft.cells["penetration"].items() for gun in (name, *row.get("also", ()))]


def _shared(cells: dict[str, Any]) -> dict[str, str]:
    return {gun: name for name, row in cells["penetration"].items() for gun in row.get("also", ())}


def _settle(draft: Draft) -> None:
    draft.rising(("bands",), "The ends of close, medium and long", [draft.at("bands", band) for band in BANDS])
    barrels = [row.get("longest-barrel") for row in draft.cells["to-hit"].values()]
    draft.rising(("to-hit",), "The longest barrels", barrels)
    for name, _ in draft.rows("to-hit"):
        filled = [draft.has("to-hit", name, band) for band in BANDS]
        if not filled[0] or any(farther and not nearer for nearer, farther in pairwise(filled)):
            draft.fault(("to-hit", name), "Only the farthest bands can be blank. For no chance to hit, give 20.")

    shared = _shared(draft.printed)
    for name, _ in draft.rows("penetration"):
        if name in shared and name in (draft.at("penetration", shared[name], "also") or ()):
            _part_from(shared[name], name, draft)
        elif _CALIBRE.match(name) and not _ENTRY.match(name):
            draft.incomplete(("penetration", name), "a name such as 105, 105S, 105L, 105XL or 105L-late")


def _part_from(shared: str, gun: str, draft: Draft) -> None:
    """A gun that is given a row of its own keeps the other figures of the row that it shared."""
    row = draft.cells["penetration"][shared]
    for band in BANDS:
        if ("penetration", gun, band) not in draft.given:
            draft.put(("penetration", gun, band), row.get(band))
    draft.put(("penetration", shared, "also"), [other for other in row["also"] if other != gun] or None)


def _explain(printed: dict[str, Any], house: dict[str, Any]) -> Explained:
    """A gun that has left a shared row is shown against that row's figures."""
    rows, ours, remarks = dict(printed["penetration"]), house["penetration"], []
    for gun, shared in _shared(printed).items():
        if gun in ours:
            rows[gun] = _figures(rows[shared])
            rows[shared] = rows[shared] | {"also": [other for other in rows[shared]["also"] if other != gun] or None}
            remarks.append(f"{gun} is printed in the {shared} row, and now has a row of its own.")
    for name, row in rows.items():
        if _figures(row) != _figures(ours[name]) and (sharing := ours[name].get("also")):
            remarks.append(f"The change to the {name} row holds for {listed(sharing, 'and')} too.")
    return Explained(printed | {"penetration": rows}, {"penetration": remarks})


def _figures(row: dict[str, Any]) -> dict[str, int]:
    return {band: row[band] for band in BANDS if band in row}


def _spell_gun(typed: str) -> str:
    """A row is named as a shot would name its gun, so that `17-pdr` changes that gun and does not hide it."""
    try:
        return known_gun(typed, Rules()) or typed
    except InputError:
        return typed


HOUSE = House(
    open={
        "light-weapons": Open(),
        "cover": Open(),
        "penetration": Open(spell=_spell_gun),
        "printed-as": Open(_guns, removable=True),
        "guns": Open(lambda draft: [*draft.cells["light-weapons"], *_guns(draft)], removable=True),
    },
    settle=_settle,
    samples={"penetration": "105S = { close = 3, medium = 2, long = 0, beyond = -2 }"},
    explain=_explain,
)

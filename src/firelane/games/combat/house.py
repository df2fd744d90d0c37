"""What house rules may do to Combat!'s tables."""

import re

from firelane.games.combat.tables import SHORT_ARM_KINDS, derive
from firelane.kit.conditions import NEW_CONDITIONS
from firelane.kit.map.tables import check_covers
from firelane.tables.draft import Draft, HouseSchema, NewRows
from firelane.text.errors import InputError


def _settle(draft: Draft) -> None:
    check_covers(draft, draft.cells["exposure"])
    draft.check_rising(("bands", "yards"), "The bands' edges", draft.at("bands", "yards") or ())
    for rifle, _ in draft.rows("weapons"):
        for arm in SHORT_ARM_KINDS:
            try:
                _bring(arm, rifle, draft)
            except InputError as error:
                draft.fault(("weapons", rifle, arm), error)
    rifles: dict[str, str] = {}
    for rifle, row in draft.cells["weapons"].items():
        for arm in SHORT_ARM_KINDS:
            if isinstance(name := row.get(arm), str):
                if name == rifle or name in rifles:
                    clash = "its own rifle" if name == rifle else f"derived from {rifles[name]} as well"
                    draft.fault(("weapons", rifle, arm), f"{name} cannot be {clash}. Name another weapon.")
                rifles[name] = rifle


def _bring(arm: str, rifle: str, draft: Draft) -> None:
    """Name a rifle's pistol or carbine, and give it the derived chances unless it has its own.

    `true` asks for them afresh, even for a printed row.
    """
    named, chances = draft.at("weapons", rifle, arm), draft.at("weapons", rifle, "chances")
    if named is None:
        return
    asked = named is True
    if asked:
        named = draft.printed["weapons"].get(rifle, {}).get(arm) or _name_for(arm, rifle)
    name = draft.row_named(("weapons",), named)
    draft.put(("weapons", rifle, arm), name)
    own = ("weapons", name, "chances") in draft.given or (draft.has("weapons", name, "chances") and not asked)
    if chances and not own:
        draft.put(("weapons", name, "chances"), derive(arm, chances, draft.at("derived", arm) or 0))
        if ("weapons", name, "move-and-fire") not in draft.given:
            draft.put(("weapons", name, "move-and-fire"), True)


def _name_for(arm: str, rifle: str) -> str:
    name, replaced = re.subn("rifle", arm, rifle, count=1, flags=re.IGNORECASE)
    return name if replaced else f"{rifle}-{arm}"


HOUSE = HouseSchema(
    open={"conditions": NEW_CONDITIONS, "weapons": NewRows(), "exposure": NewRows()},
    settle=_settle,
    samples={
        "conditions": "smoke = -20",
        "weapons": "laser-rifle = { chances = [95, 95, 90, 80], pistol = true, carbine = true }",
    },
)

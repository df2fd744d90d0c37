"""Rapid Decision's stands."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, Self

from firelane.dice.trace import Working
from firelane.games.rapid.fire import (
    ChartedGun,
    Fire,
    Hits,
    ListedVehicle,
    armour_by_aspect,
    armour_in_words,
    open_fire,
)
from firelane.games.rapid.guns import find_gun, gun_name, known_gun
from firelane.games.rapid.roster_rows import ARMOUR_COLUMNS, as_meant
from firelane.games.rapid.rulings import HIT_EFFECT
from firelane.games.rapid.tables import MOST_ARMOUR, RapidTables
from firelane.games.rapid.vehicles import Vehicle, vehicles
from firelane.kit.inputs import Choice, Flag, Length, Whole, rows
from firelane.kit.procedure import Chance
from firelane.kit.situation import inputs_of
from firelane.kit.units import UNARMED, Attack, CellError, Cells, ReadyMade, Unit, Units, Warn
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.names import find

TO_HIT = Chance("hits>=1", "to hit")
TO_KNOCK_OUT = Chance("penetrations>=1", "to knock out")
_BETWEEN_WEAPONS = re.compile(r"[+&;]|, | and ")
_BY_ASPECT = re.compile(r"[1-9]\d?(?: ?/ ?[1-9]\d?){1,2}")


def _find_weapon(given: str, rules: Rules) -> str:
    """Of several weapons, as in `75mm + 2 MG`, a stand fires the first."""
    first, *others = _BETWEEN_WEAPONS.split(given, maxsplit=1)
    if others and not known_gun(given, rules) and (gun := known_gun(first.strip(), rules)):
        gun.others = others[0].strip()
        return gun
    return find(given, [UNARMED]) or find_gun(given, rules)


@lru_cache(maxsize=256)  # most rows of a long roster are armed alike
def _check_weapon(weapon: str, firepower: str, hvap: str, rules: Rules) -> None:
    """Let the procedure refuse what does not go with the weapon."""
    open_fire(Fire(weapon=weapon, range=0, firepower=firepower, hvap=hvap), rules, Working())


class _Armour(Whole):
    """Also reads front, side and rear in one cell, as Firelane prints them: `9/7/7`."""

    def read(self, given: object) -> Any:
        if isinstance(given, str) and _BY_ASPECT.fullmatch(given):
            figures = [int(figure) for figure in given.split("/")]
            if figures[0] == max(figures):  # otherwise it is more likely to be a date
                return tuple(figures)
        return super().read(given)


class Stand(Unit):
    """A vehicle, a gun or a stand of infantry."""

    vehicle: Annotated[
        str | None, ListedVehicle("A vehicle from Firelane's list. This fills in its weapon and armour.")
    ] = None
    weapon: Annotated[
        str,
        ChartedGun(
            "Its weapon, as named on the chart (75L), by calibre and length (75mm L/48) or by its common name (PaK "
            "40), or none.",
            _find_weapon,
        ),
    ]
    armour: Annotated[int | None, _Armour("Its armour. Leave it blank for a soft target.", 0, MOST_ARMOUR)] = None
    side_armour: Annotated[int | None, inputs_of(Fire)["side_armour"]] = None
    rear_armour: Annotated[int | None, inputs_of(Fire)["rear_armour"]] = None
    stand: Annotated[str | None, inputs_of(Fire)["stand"]] = None
    firepower: Annotated[str, inputs_of(Fire)["firepower"]] = "normal"
    hvap: Annotated[str, inputs_of(Fire)["hvap"]] = "none"
    no_order: Annotated[bool, Flag("It fires with no order.")] = False
    cover: Annotated[str, Choice("The cover that it starts in.", rows(RapidTables, "cover"))] = "none"

    @classmethod
    def from_rows(cls, rows: Sequence[Cells], rules: Rules, warn: Warn) -> Self:
        stand = cls(**as_meant(rows[0], rules, warn))
        if stand.weapon != UNARMED:
            try:
                _check_weapon(stand.weapon, stand.firepower, stand.hvap, rules)
            except InputError as error:
                raise CellError.of(error, "weapon") from None
        return stand

    def edited(self, cells: Cells, rules: Rules, warn: Warn) -> Self:
        """A new vehicle brings its own gun and armour, and a new armour figure holds for every aspect."""
        outdated = ("weapon", *ARMOUR_COLUMNS) if "vehicle" in cells else ARMOUR_COLUMNS if "armour" in cells else ()
        kept = {column: cell for column, cell in self.cells().items() if column not in outdated}
        return self.from_rows([{**kept, **cells}], rules, warn)

    def fire(self, at: Length, target: Self) -> Fire:
        own = self.model_dump(include={"weapon", "stand", "firepower", "hvap", "no_order"})
        return Fire(**own, range=at, **target.model_dump(include={"armour", "side_armour", "rear_armour", "cover"}))

    def protection(self) -> str:
        if self.armour is None:
            return "soft"
        return armour_in_words(armour_by_aspect(self.armour, self.side_armour, self.rear_armour))

    def after(self, fired: Hits, pinned: bool, rules: Rules) -> tuple[bool, bool]:
        """Whether this fire knocks it out, and whether it is then pinned."""
        if self.armour is not None:
            return fired.penetrations > 0, pinned
        if fired.hits == 1 and not pinned and rules.picks(HIT_EFFECT, "pins-first"):
            return False, True
        return fired.hits > 0, pinned

    def summary(self, rules: Rules) -> str:
        facts = [
            "unarmed" if self.weapon == UNARMED else gun_name(self.weapon),
            f"{self.hvap} HVAP" if self.hvap != "none" else "",
            f"{self.firepower} firepower" if self.firepower != "normal" else "",
            self.protection(),
            "no order" if self.no_order else "",
            f"{self.cover} cover" if self.cover != "none" else "",
        ]
        return ", ".join(filter(None, facts))

    def attacks(self, target: Self, at: Length, rules: Rules) -> list[Attack]:
        tables = rules.tables(RapidTables)
        rated = self.weapon in tables.light_weapons or tables.penetrates(self.weapon)
        ambiguous = self.weapon in tables.printed_as.values()  # its situation says how to choose
        if self.weapon == UNARMED or not (target.armour is None or rated or ambiguous):
            return []
        if target.armour is None:
            return [Attack(self.weapon, self.fire(at, target), TO_HIT)]
        return [Attack(self.weapon, self.fire(at, target), TO_KNOCK_OUT, "cannot penetrate at this range")]


def _vehicle_list(rules: Rules) -> ReadyMade:
    def row(vehicle: Vehicle) -> tuple[str, ...]:
        armour = armour_by_aspect(vehicle.armour or 0, vehicle.side_armour, vehicle.rear_armour)
        figures = ("soft", "", "") if vehicle.armour is None else map(str, armour.values())
        return (vehicle.name, vehicle.nation, gun_name(vehicle.weapon), *figures)

    return ReadyMade(
        "Rapid Decision's charts give no armour values. These are our own estimates, for the front, side and rear.",
        ("vehicle", "nation", "weapon", "armour", "side", "rear"),
        [row(vehicle) for vehicle in vehicles(rules).values()],
    )


_ARMOUR_HEADINGS = {
    **dict.fromkeys(("front", "front armour", "armour front"), "armour"),
    **dict.fromkeys(("side armour", "armour side", "flank", "flank armour"), "side_armour"),
    **dict.fromkeys(("rear", "rear armour", "armour rear"), "rear_armour"),
}
UNITS = Units(
    Stand,
    "in",
    named_by=("vehicle", "weapon"),
    also={"gun": "weapon"},
    ready_made=_vehicle_list,
    perhaps=_ARMOUR_HEADINGS,
)

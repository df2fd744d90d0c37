"""The inputs that several of the referee's forms share."""

from collections.abc import Iterable
from math import inf
from typing import Annotated, Any

from firelane.games.dirtside.tables import DirtsideTables
from firelane.games.stargrunt.arms import Stand
from firelane.games.stargrunt.rosters import MOST_STANDS
from firelane.games.stargrunt.tables import StargruntTables
from firelane.kit.inputs import Choice, Flag, Input, Length, Measured, Whole, fixed
from firelane.kit.referee_forms import Listed, Order, UnitName
from firelane.kit.units import UNARMED
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, blaming, quoted
from firelane.text.numbers import read_whole
from firelane.text.words import spoken

SINGLE = ("move", "combat-move", "fire", "comms", "rally", "remove-suppression", "in-position", "observe", "reorganise")
WHOLE = ("overwatch", "close-assault")


def covers(rules: Rules, *, vehicle: bool) -> list[str]:
    """A vehicle's hard cover is hull-down, and it can have Dirtside's other kinds too."""
    own = list(rules.tables(StargruntTables).cover)
    return list(dict.fromkeys([*own, *rules.tables(DirtsideTables).cover])) if vehicle else own


def best_cover(given: Iterable[str], rules: Rules) -> str:
    """The cover that most hinders the firers. The kinds that only vehicles have come above a squad's."""
    known = rules.tables(StargruntTables).cover
    return max(given, key=lambda cover: (row.range_die, row.armour) if (row := known.get(cover)) else (inf, inf))


def cover_input(help: str) -> Choice:
    return Choice(help, lambda rules: covers(rules, vehicle=True))


def by_stand(given: Iterable[str]) -> dict[int, str]:
    """`1:5` and `2:3` as a table."""
    return {int(number): value for number, _, value in (one.partition(":") for one in given)}


class ForAStand(Input):
    """A stand's number and one of its columns, as in `1:4`. A form can give each stand a row of that `column`."""

    def __init__(self, help: str, example: str, column: Input) -> None:
        super().__init__(help)
        self._example, self._column = example, column

    def settle(self, name: str, value: Any, rules: Rules) -> str:
        number, colon, given = value.partition(":")
        with blaming(f"{name} {quoted(value)}"):
            if not colon:
                raise InputError(f"give the stand's number first, as in {self._example}.")
            cell = self._column.settle(name, self._column.read(given.strip()), rules)
            text = "+".join(cell) or UNARMED if isinstance(cell, tuple) else cell
            return f"{read_whole(number, 1, MOST_STANDS)}:{text}"

    def allowed(self, rules: Rules) -> str:
        return f"the stand's number first, as in {self._example}"

    def describe(self, rules: Rules) -> dict[str, Any]:
        return super().describe(rules) | {"by_stand": self._column.describe(rules)}


COVER = cover_input("The cover that it is in.")
MEN = Listed(ForAStand("The men on a stand. With 0 it is taken off.", "1:4", Whole("", 0, 50)))
_WEAPONS = Stand.columns()["support"]
SUPPORT = Listed(ForAStand("The support weapons on a stand.", "1:saw+ppg or 2:none", _WEAPONS))

Moved = Annotated[bool, Flag("It moves more than half of its move.")]
Distance = Annotated[
    Length | None, Measured("How far it moves. Firelane works out whether that is more than half its move.", "cm")
]


class UnitOrder(Order):
    unit: Annotated[str, UnitName("The unit that acts.")]


class WithOtherAction(Order):
    """A unit that has not activated declares its other action here, and describes its move if it makes one."""

    also: Annotated[
        str | None, Choice("A unit declares two actions when it activates. Choose the other one here.", fixed(*SINGLE))
    ] = None
    moved: Moved = False
    distance: Distance = None


class MoveAction(WithOtherAction, UnitOrder):
    """A move or a combat move, as one of a unit's two actions."""


class MayAlsoMove(WithOtherAction):
    """An action that is not a move itself, but that can go with one."""

    ends_in: Annotated[
        str | None,
        cover_input("The cover that this unit is in after its move. If you give none, its cover does not change."),
    ] = None


class OneAction(MayAlsoMove, UnitOrder):
    """One of a unit's two actions, other than a move."""


def stand_numbers(given: Iterable[object]) -> list[int]:
    with blaming("stand"):
        return [read_whole(number, 1, MOST_STANDS) for number in given]


def in_cover(cover: str) -> str:
    """`in the open`, `in hard cover` or `hull down`."""
    return {"open": "in the open", "soft": "in soft cover", "hard": "in hard cover"}.get(cover, spoken(cover))


def cover_in_words(cover: str) -> str:
    return f"{cover} cover" if cover in ("soft", "hard") else cover

"""The inputs that several of the referee's forms share."""

from collections.abc import Iterable
from typing import Annotated, Any

from firelane.core.errors import InputError, blaming, quoted
from firelane.core.numbers import read_whole
from firelane.rulesets.dirtside.tables import DirtsideTables
from firelane.rulesets.inputs import Choice, Flag, Input, Spelled, fixed
from firelane.rulesets.referee_forms import Listed, Order, UnitName
from firelane.rulesets.stargrunt.arms import Stand
from firelane.rulesets.stargrunt.tables import StargruntTables
from firelane.rulesets.stargrunt.units import MOST_STANDS
from firelane.tables.rules import Rules

SINGLE = ("move", "combat-move", "fire", "comms", "rally", "remove-suppression", "in-position", "observe", "reorganise")
WHOLE = ("overwatch", "close-assault")


def covers(rules: Rules, *, vehicle: bool) -> list[str]:
    """A vehicle's hard cover is hull-down, and it can have Dirtside's other kinds too."""
    own = list(rules.tables(StargruntTables).cover)
    return list(dict.fromkeys([*own, *rules.tables(DirtsideTables).cover])) if vehicle else own


def cover_input(help: str) -> Choice:
    return Choice(help, lambda rules: covers(rules, vehicle=True))


def by_stand(given: Iterable[str]) -> dict[int, str]:
    """`1:5` and `2:3` as a table."""
    return {int(number): value for number, _, value in (one.partition(":") for one in given)}


def _for_a_stand(name: str, example: str, help: str, read: Any) -> Input:
    def settle(given: str, rules: Rules) -> str:
        number, colon, value = given.partition(":")
        with blaming(f"{name} {quoted(given)}"):
            if not colon:
                raise InputError(f"give the stand's number first, as in {example}.")
            return f"{read_whole(number, 1, MOST_STANDS)}:{read(value.strip(), rules)}"

    return Listed(Spelled(help, fixed(), settle))


def _read_support(given: str, rules: Rules) -> str:
    column = Stand.columns()["support"]
    weapons: Any = column.settle("support", column.read(given), rules)
    return "+".join(weapons) or "none"


COVER = cover_input("The cover that it is in.")
MEN = _for_a_stand("men", "1:4", "A stand's men, as STAND:MEN. 0 takes it off.", lambda men, _: read_whole(men, 0, 50))
SUPPORT = _for_a_stand("support", "2:ppg", "A stand's support weapons, as in 1:saw+ppg or 2:none.", _read_support)

Also = Annotated[str | None, Choice("Its other action, to activate it in this same command.", fixed(*SINGLE))]
Moved = Annotated[bool, Flag("Its move is more than half a move.")]


class UnitOrder(Order):
    unit: Annotated[str, UnitName("The unit that acts.")]


class OneAction(UnitOrder):
    """An action that is one of a unit's two."""

    also: Also = None
    moved: Moved = False


def stand_numbers(given: Iterable[object]) -> list[int]:
    with blaming("stand"):
        return [read_whole(number, 1, MOST_STANDS) for number in given]


def cover_in_words(cover: str) -> str:
    return f"{cover} cover" if cover in ("soft", "hard") else cover

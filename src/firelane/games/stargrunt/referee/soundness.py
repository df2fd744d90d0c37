"""Whether a stored game hangs together. A checksum shows only that a line is as some program wrote it."""

from collections.abc import Iterable
from typing import Annotated, NotRequired

from pydantic import ConfigDict, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.owed import ONLY_ON_A_MAP, OWED_KINDS
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.referee_state import Owed, check_names
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, quoted

_EXACT = ConfigDict(strict=True, extra="forbid", defer_build=True)


@with_config(_EXACT)
class MapsAnswer(TypedDict, total=False):
    skip: bool
    seen_by: list[str]
    stand: list[str]


@with_config(_EXACT)
class Details(TypedDict, total=False):
    """All that something owed can carry. `OwedKind.needs` says which of these each kind must."""

    count: Annotated[int, Field(ge=0)]
    among: list[int]
    blow: int
    before: int
    threat: int
    why: str
    own: bool
    shocked: bool
    last: bool
    range: str
    touched: list[str]
    target: str
    cover: str
    answer: MapsAnswer
    assault: Annotated[list[str], Field(min_length=2, max_length=2)]


@with_config(_EXACT)
class FiringLine(TypedDict):
    squad: list[str]
    impact: str
    moved: bool
    band_size: NotRequired[str]


_DETAILS, _LINE = TypeAdapter(Details), TypeAdapter(FiringLine)


def check(game: Stargrunt, units: Iterable[str], rules: Rules) -> None:
    for name in units:
        _check_squad(game.units[name], game, rules)
    for owed in game.owed:
        _check_owed(owed, game)
    game.check_units(game.last_shot.firers if game.last_shot else ())
    if game.volley:
        _LINE.validate_python(game.volley.inputs)
        game.check_units(game.volley.firers or [""])


def _check_squad(unit: UnitState, game: Stargrunt, rules: Rules) -> None:
    if bool(unit.listed.stands) == unit.is_vehicle or (unit.is_vehicle and (unit.stands or unit.assault)):
        raise InputError(f"{unit.name} must be either a squad or a vehicle.")
    if len({team.number for team in unit.stands}) < len(unit.stands):
        raise InputError(f"{unit.name} has two stands with one number.")
    vehicle = unit.listed.vehicle
    for part in [vehicle] if vehicle else {*unit.listed.stands, *(team.as_stand() for team in unit.stands)}:
        check_names(part, rules)
    game.check_units(unit.last_turns_targets + unit.targets + ([unit.assault.enemy] if unit.assault else []))


def _check_owed(owed: Owed, game: Stargrunt) -> None:
    if owed.kind not in OWED_KINDS or (owed.kind in ONLY_ON_A_MAP and not game.map):
        raise InputError(f"no pending test or choice is of the kind {quoted(owed.kind)}.")
    details = _DETAILS.validate_python(owed.details)
    needs = OWED_KINDS[owed.kind].needs.split() + ["threat", "why"] * ("shocked" in details)
    if lacking := [name for name in needs if name not in details]:
        raise InputError(f"the {owed.kind} that {owed.unit} owes has no {lacking[0]}.")
    game.check_units([details.get("target", owed.unit), *details.get("answer", {}).get("seen_by", ())])
    if sides := details.get("assault"):
        game.check_units(sides)
        if [(part := game.units[name].assault) and part.enemy for name in sides] != sides[::-1]:
            raise InputError(f"{sides[0]} and {sides[1]} owe a step of a close assault that they are not in.")

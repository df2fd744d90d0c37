"""A game file's rule in the shape of any other: it works out what it can, and returns the part that throws dice."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from firelane.dice.notation import read_dice
from firelane.dice.rolling import Roller
from firelane.dice.steps import Dice, Throw
from firelane.dice.trace import Working
from firelane.dice.ways import Ways
from firelane.gamefiles import tree
from firelane.gamefiles.running.counting import Counting
from firelane.gamefiles.running.planning import Plan, plan
from firelane.gamefiles.running.rolling import Rolling
from firelane.gamefiles.running.schedule import Schedule
from firelane.gamefiles.running.steps import Stopped
from firelane.gamefiles.running.values import Missed
from firelane.gamefiles.running.witness import faces_in_words, with_faces
from firelane.gamefiles.tables import GameTable, exact, fold
from firelane.text.distance import Distance
from firelane.text.errors import NoShot, TooMuchWork
from firelane.text.limits import MOST_WORK, Budget
from firelane.text.names import pick

Outcome = tuple[Any, ...]

_WORK_FOR_A_ROLL = MOST_WORK // 2
_WORK_FOR_DOUBTS = MOST_WORK // 4


def start(
    rule: tree.Rule, tables: Mapping[str, GameTable], inputs: Mapping[str, Any], working: Working
) -> Throw[Outcome]:
    """Work out all that depends on no dice, and show it. Raises `NoShot`, or `GameFaults` for a fault in the game.

    `inputs` has a value for each `ask` line, as a request gives it.
    """
    given = {asked.given_as: _value_of(asked, inputs[asked.name], tables) for asked in rule.inputs}
    try:
        planned = plan(rule, tables, given, working)
    except Stopped as stopped:
        _raise_no_shot(stopped)
        raise stopped.as_fault() from None
    throw = _PlannedThrow(planned)
    if planned.doubts:
        budget = Budget(_WORK_FOR_DOUBTS)
        try:
            throw.check_for_no_shot(budget)
        finally:
            working.work += _WORK_FOR_DOUBTS - max(0, budget.left)
    return throw


def _value_of(asked: tree.Input, given: Any, tables: Mapping[str, GameTable]) -> Any:
    match asked.kind:
        case "row":
            table = tables[asked.table]
            names = [row.name for row in table.rows]
            return table.row(names.index(fold(given) if fold(given) in names else pick(asked.name, given, names)))
        case "word":
            return fold(given)
        case "distance":
            return exact(Distance.read(given, asked.unit).to(asked.unit))
        case "dice":
            return read_dice(given)
    return bool(given) if asked.kind == "flag" else given


def _raise_no_shot(stopped: Stopped) -> None:
    if isinstance(stopped.mistake, Missed) and not stopped.mistake.on_dice:
        raise NoShot(stopped.mistake.reason) from None


class _PlannedThrow:
    """It equals any throw with the same steps, so two ranges in one band are counted once."""

    def __init__(self, planned: Plan) -> None:
        self._plan, self._key = planned, (planned.steps, planned.results)
        self._costs: dict[int, int] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _PlannedThrow) and self._key == other._key

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self._key)

    @cached_property
    def _schedule(self) -> Schedule:
        return Schedule(self._plan.steps, self._plan.results)

    def __call__(self, dice: Dice) -> Outcome:
        return dice.whole(self)

    def check_for_no_shot(self, budget: Budget) -> None:
        """A look-up that needs no dice is no shot if it misses, even on a line that only some dice reach."""
        try:
            Counting(self._schedule, budget).outcomes(self._plan.results)
        except Stopped as stopped:
            _raise_no_shot(stopped)
        except TooMuchWork:
            for missed in filter(None, self._plan.doubts):
                raise NoShot(missed.reason) from None

    def count(self, budget: Budget) -> Ways[Outcome]:
        try:
            return Counting(self._schedule, budget).outcomes(self._plan.results)
        except Stopped as stopped:
            raise with_faces(self._roll, stopped) from None

    def roll(self, roller: Roller) -> Outcome:
        budget, earlier = Budget(_WORK_FOR_A_ROLL), len(roller.record)
        try:
            return self._roll(roller, budget)
        except Stopped as stopped:
            raise stopped.as_fault(faces_in_words(roller.record[earlier:]) if budget.left >= 0 else "") from None
        finally:
            roller.work += _WORK_FOR_A_ROLL - budget.left

    def _roll(self, roller: Roller, budget: Budget) -> Outcome:
        rolling = Rolling(self._schedule, self._costs, roller, budget)
        rolling.run(self._plan.steps)
        return tuple([rolling.names[name] for name in self._plan.results])

"""Dice with no game, as in `firelane odds 3d6+2`. They stand where a rule set's name would."""

import re
from typing import NamedTuple

from firelane.dice.notation import DiceSum, read_dice
from firelane.dice.steps import Dice, bind
from firelane.kit.procedure import Mean, Procedure, RuleSet
from firelane.kit.registry import adopt_classes
from firelane.kit.situation import Situation
from firelane.tables.printed import Tables
from firelane.text.errors import InputError

_STARTS_AS_DICE = re.compile(r"[\d\s+-]*d\s*\d", re.IGNORECASE)


class Total(NamedTuple):
    total: int


def _add_up(handful: DiceSum, dice: Dice) -> Total:
    return Total(dice.total(handful, str(handful)))


def plain_dice(given: object) -> RuleSet | None:
    """A rule set whose one procedure adds up these dice, or None if `given` is not meant as dice."""
    if not isinstance(given, str) or not _STARTS_AS_DICE.match(given) or given.lower().endswith(".md"):
        return None
    if test := re.search(r"[<>=!]+\s*\d+\s*$", given):
        raise InputError(f'Give the dice alone, and the test as a measure: --measure "total{test[0].strip()}".')
    if digits := re.search(r"d\s*(666?)(?!\d)", given, re.IGNORECASE):
        raise InputError(
            f"d{digits[1]} would be one die with {digits[1]} sides. "
            "To read d6s as digits, write a game file with a line such as: total = 10 * roll d6 + roll d6"
        )
    handful = read_dice(given)

    class PlainRoll(Situation):
        """It has no inputs."""

    class NoTables(Tables):
        pass

    procedure = Procedure(
        name="total",
        summary=f"The total of {handful}.",
        situation=PlainRoll,
        outcome=Total,
        rule=lambda roll, rules, working: bind(_add_up, handful),
        headline=lambda roll: [Mean("total", f"from {handful}")],
        in_words=lambda roll, outcome: f"{outcome.total} on {handful}",
        example={},
        charts=("total",),
    )
    return adopt_classes(RuleSet(str(handful), str(handful), "", NoTables, (procedure,), (), __package__))

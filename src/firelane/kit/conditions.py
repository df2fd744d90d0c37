"""Named conditions, such as smoke or night. House rules give each an amount, which counts as a referee's modifier."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, cast

from firelane.dice.trace import Modifier
from firelane.kit.inputs import Choice, RefereesModifier, Repeated, rows
from firelane.kit.situation import Situation, inputs_of
from firelane.tables.cells import whole
from firelane.tables.draft import NewRows
from firelane.tables.printed import Tables
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, quoted
from firelane.text.words import spoken

# For a table or comparison, which needs a word for the shot with no condition.
NONE = "none"
# The two inputs with which a referee adjusts a roll to hit.
ADJUSTING = ("modifier", "condition")

# The `conditions` table of a game that rolls percentages, and of one that does not. None is printed.
PercentConditions = dict[str, Annotated[int, whole(-100, 100)]]
DieConditions = dict[str, Annotated[int, whole(-20, 20)]]
NEW_CONDITIONS = NewRows(taken=(NONE,))


class Conditions(Repeated):
    """The `condition` input: any number of the rows of a rule set's `conditions` table."""

    def __init__(self, tables: type[Tables], ruleset: str) -> None:
        help = "A condition that your house rules name, such as smoke. It counts as a modifier."
        super().__init__(Choice(help, lambda rules: [NONE, *named] if (named := self.amounts(rules)) else []))
        self._tables, self._ruleset = tables, ruleset

    def amounts(self, rules: Rules) -> Mapping[str, int]:
        return cast(Mapping[str, int], rows(self._tables, "conditions")(rules))

    def read(self, given: object) -> tuple[object, ...]:
        return () if given in ("", [], ()) else super().read(given)

    def settle(self, name: str, value: Any, rules: Rules) -> object:
        if not value:
            return value
        if not self.amounts(rules):
            raise InputError(
                f"{name}: {quoted(value[0])} is not in the rules in force, which name no conditions. "
                f"In house rules, write [{self._ruleset}.conditions] and under it a line such as smoke = -2."
            )
        names = cast(tuple[str, ...], super().settle(name, value, rules))
        if twice := next((one for one in names if names.count(one) > 1), None):
            raise InputError(f"{name}: {twice} is given twice, but a condition counts once. Keep one.")
        return names

    def describe(self, rules: Rules) -> dict[str, Any]:
        return super().describe(rules) | {"amounts": dict(self.amounts(rules))}


def adjustments(situation: Situation, rules: Rules) -> list[Modifier]:
    """Each of a shot's conditions, and then the referee's own modifier. Plus helps the firer."""
    given = vars(situation)
    own = (given["modifier"], RefereesModifier.REASON)
    names: Sequence[str] = given["condition"]
    if not names:
        return [own]
    amounts = cast(Conditions, inputs_of(type(situation))["condition"]).amounts(rules)
    return [*((amounts[name], spoken(name)) for name in names if name != NONE), own]


def as_shifts(amounts: Sequence[Modifier]) -> list[Modifier]:
    """The same amounts as shifts of the target's die. A plus helps the firer, so it makes that die smaller."""
    return [(-amount, f"{reason} ({amount:+} to the firer)") for amount, reason in amounts]

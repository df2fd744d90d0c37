"""`firelane.tune` and its result."""

from collections.abc import Mapping
from typing import Any

from firelane.analysis.sweeps.tunable_cells import read_tunables
from firelane.analysis.sweeps.tuning import TuningResult, tune_cells
from firelane.kit.house_rules import house_rules_toml, with_cells
from firelane.kit.registry import HoldsRuleSet
from firelane.render.document import Document
from firelane.render.sweeps import tuning_answer, tuning_comment, tuning_document
from firelane.service.options import HouseRulesGiven
from firelane.service.result import Result
from firelane.service.sweeps import Against, Cases, Comparison, Varied, read_comparison
from firelane.tables.changes import dotted
from firelane.tables.rules import NO_HOUSE_RULES


class Tuning(Result):
    """The closest playable values that were found."""

    def __init__(self, found: TuningResult) -> None:
        self._tuned = found

    @property
    def rules(self) -> str:
        """The text of a house-rule file. It has the house rules and rulings that tuning started from, too."""
        return house_rules_toml(self._tuned.after.variants[0].house, tuning_comment(self._tuned))

    @property
    def before(self) -> Comparison:
        """The rules as they were, against the target."""
        return Comparison(self._tuned.before)

    @property
    def after(self) -> Comparison:
        """The tuned rules, against the target."""
        return Comparison(self._tuned.after)

    def to_json(self) -> dict[str, Any]:
        changes = self._tuned.changes.items()
        return {
            "answer": tuning_answer(self._tuned),
            "before": {"mean_gap": self.before.mean_gap, "worst_gap": self.before.worst_gap},
            "after": {"mean_gap": self.after.mean_gap, "worst_gap": self.after.worst_gap},
            "changes": [{"key": dotted(key), "was": _copied(was), "now": _copied(now)} for key, (was, now) in changes],
            "rules": self.rules,
        }

    def __repr__(self) -> str:
        return f"<Tuning: {tuning_answer(self._tuned)}>"

    def _document(self) -> Document:
        return tuning_document(self._tuned)


def tune(
    ruleset: str | HoldsRuleSet,
    procedure: str,
    situation: Mapping[str, Any] | None = None,
    *,
    against: Against = None,
    cells: Varied = None,
    vary: Varied = None,
    cases: Cases = None,
    measure: str | None = None,
    rulings: Mapping[str, str] | None = None,
    rules: HouseRulesGiven = None,
    name: str = "Tuned",
) -> Tuning:
    """Change some `cells` so that a sweep's mean gap from the variant that it is set `against` is least.

    >>> tune("dirtside", "hit", {"weapon": "mdc", "size": 1}, vary="armour=1..5", measure="destroyed",
    ...      against="dirtside.damage=chits", cells="validity.mdc.close").to_json()["changes"]
    [{'key': 'dirtside.validity.mdc.close', 'was': '1/L', 'now': 'H/H'}]
    """
    name = with_cells(NO_HOUSE_RULES, {}, name).name  # checked before the work
    sweep, (start, target) = read_comparison(
        ruleset, procedure, situation, vary, cases, measure, rulings, rules, against
    )
    return Tuning(tune_cells(sweep, start, target, read_tunables(cells, sweep.ruleset, start), name))


def _copied(cell: object) -> object:
    return list(cell) if isinstance(cell, list) else cell

"""`check`: faults in the tables in force."""

from collections.abc import Mapping
from typing import Any

from firelane.analysis.checks import Finding, findings_in
from firelane.kit.procedure import RuleSet
from firelane.kit.registry import all_rulesets, find_ruleset
from firelane.render.checks import findings_document
from firelane.render.document import Document
from firelane.service.options import HouseRulesGiven, rules_in_force
from firelane.service.result import Result
from firelane.tables.rules import Rules
from firelane.text.progress import stage


class Findings(Result):
    """Findings are advice: tables that have some still play."""

    def __init__(self, rulesets: list[RuleSet], rules: Rules) -> None:
        self._rules = rules
        self._found: dict[RuleSet, list[Finding] | None] = {}
        for place, ruleset in enumerate(rulesets):
            with stage(place, len(rulesets)):
                self._found[ruleset] = findings_in(ruleset, rules)
        self._findings = [finding for found in self._found.values() for finding in found or ()]

    def __len__(self) -> int:
        return len(self._findings)

    def to_json(self) -> dict[str, Any]:
        return {"findings": [finding._asdict() for finding in self._findings]}

    def _document(self) -> Document:
        printed = Rules(self._rules.picked)
        new = {
            finding
            for ruleset, found in self._found.items()
            if found and ruleset.tables in self._rules.house.tables
            for finding in set(found).difference(findings_in(ruleset, printed) or ())
        }
        return findings_document(self._found, new, self._rules)


def check(
    ruleset: str | None = None, rulings: Mapping[str, str] | None = None, rules: HouseRulesGiven = None
) -> Findings:
    """Check one rule set, or all of them."""
    rulesets = all_rulesets() if ruleset is None else [find_ruleset(ruleset)]
    return Findings(rulesets, rules_in_force(rulings, rules, ruleset))

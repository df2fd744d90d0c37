"""`firelane check`."""

from typing import Annotated

from firelane.cli.options import (
    Json,
    RulesFile,
    Rulings,
    in_force,
    named_ruleset,
    option,
    refuse_a_file,
    ruleset_argument,
)
from firelane.cli.output import progress_bar, show

SUMMARY = "Check the tables for gaps, overlaps, odd figures, and harder shots with better odds."
ORDER = 48


def run(
    ruleset: Annotated[str | None, ruleset_argument("Check only this rule set.")] = None,
    /,
    *,
    strict: Annotated[bool, option("Exit with status 1 if anything is found.")] = False,
    ruling: Rulings = None,
    rules: RulesFile = None,
    json: Json = False,
) -> int:
    from firelane.service.checks import check

    refuse_a_file([ruleset], "To check house rules, write firelane check --rules {file}")
    with progress_bar("Checking"):
        findings = check(named_ruleset(ruleset), **in_force(ruling, rules))
    show(findings, as_json=json)
    return 1 if strict and findings else 0

"""`firelane rules`."""

from typing import Annotated

from cyclopts import Parameter

from firelane.cli.options import Json, RulesFile, Rulings, in_force, named_ruleset, option, ruleset_argument
from firelane.cli.output import show
from firelane.kit.registry import all_rulesets
from firelane.service.requests import answer

SUMMARY = "The rule sets, with their tables, rulings and inputs."
ORDER = 30


def _procedure_names(context: object) -> list[str]:
    return sorted({procedure.name for ruleset in all_rulesets() for procedure in ruleset.procedures})


def run(
    ruleset: Annotated[str | None, ruleset_argument("Show this rule set's tables and rulings.")] = None,
    procedure: Annotated[
        str | None, Parameter(help="Show this procedure's inputs.", completer=_procedure_names)
    ] = None,
    /,
    *,
    effects: Annotated[bool, option("Show what each option of each ruling does to a typical shot.")] = False,
    ruling: Rulings = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    request = {"action": "rules", "ruleset": named_ruleset(ruleset), "procedure": procedure, "effects": effects}
    show(answer(request | in_force(ruling, rules)), as_json=json)

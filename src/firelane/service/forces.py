"""The `roster` action: the examples, a rule set's columns, or a roster read and checked."""

from collections.abc import Mapping
from typing import Any

from firelane.forces.examples import Example, all_examples, examples_of, find_example
from firelane.forces.forces import Forces
from firelane.forces.loading import called
from firelane.forces.templates import Rows, as_rows, roster_template
from firelane.kit.procedure import RuleSet
from firelane.kit.registry import find_ruleset
from firelane.kit.units import units_of
from firelane.render.document import Document
from firelane.render.exports import csv_bytes
from firelane.render.forces import columns_document, examples_document, forces_document
from firelane.service.documents import PlainResult
from firelane.service.options import HouseRulesGiven, forces_and_rules, rules_in_force
from firelane.service.result import Result
from firelane.tables.rules import Rules


def csv_text(table: Rows) -> str:
    return csv_bytes(table).decode("utf-8-sig").replace("\r\n", "\n")


def _listing(examples: list[Example]) -> list[dict[str, str]]:
    return [{"name": one.name, "title": one.title, "ruleset": one.ruleset_name, "kind": one.kind} for one in examples]


class Columns(Result):
    def __init__(self, ruleset: RuleSet, rules: Rules) -> None:
        self._ruleset, self._units, self._rules = ruleset, units_of(ruleset), rules

    def to_json(self) -> dict[str, Any]:
        listed = self._units.ready_made and self._units.ready_made(self._rules)
        return {
            "examples": _listing(examples_of(self._ruleset)),
            "columns": [{"name": name, **kind.describe(self._rules)} for name, kind in self._units.columns().items()],
            "template": csv_text(roster_template(self._ruleset)),
            "ready_made": listed
            and {"title": listed.title, "header": list(listed.header), "rows": [list(row) for row in listed.rows]},
        }

    def _document(self) -> Document:
        return columns_document(self._ruleset, self._rules)


class CheckedRoster(Result):
    """An example also has the `text` of its file."""

    def __init__(self, forces: Forces, rules: Rules, text: str | None = None) -> None:
        self._forces, self._rules, self._text = forces, rules, text

    def to_json(self) -> dict[str, Any]:
        forces = self._forces
        return {
            "ruleset": forces.ruleset.name,
            "name": forces.name,
            "range": forces.range,
            "scale": forces.scale,
            "notes": list(forces.notes),
            "sides": [
                {"name": side, "units": [unit.to_json() | {"summary": unit.summary(self._rules)} for unit in units]}
                for side, units in forces.sides.items()
            ],
            "csv": csv_text(as_rows(forces.units, forces.ruleset)),
        } | ({"text": self._text} if self._text else {})

    def _document(self) -> Document:
        return forces_document(self._forces, self._rules)


def roster(
    roster: object = None,
    *,
    ruleset: str | None = None,
    rosters: Mapping[str, object] | None = None,
    file_name: str | None = None,
    rulings: Mapping[str, str] | None = None,
    rules: HouseRulesGiven = None,
) -> Result:
    if roster is None:
        in_force = rules_in_force(rulings, rules, ruleset)
        if ruleset is not None:
            return Columns(find_ruleset(ruleset), in_force)
        return PlainResult({"examples": _listing(all_examples())}, lambda: examples_document(all_examples()))
    what = called(file_name, "The roster")
    forces, in_force = forces_and_rules(roster, ruleset, rosters, what, rulings, rules)
    example = find_example(roster["example"]) if isinstance(roster, Mapping) and "example" in roster else None
    return CheckedRoster(forces, in_force, example.text if example else None)

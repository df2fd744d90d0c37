"""The rule sets described: as a document for `firelane rules`, and as JSON for forms."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from firelane.core.errors import InputError
from firelane.queries.measure import fields_of
from firelane.render.document import Document
from firelane.render.rulebook import procedure_document, ruleset_document, rulesets_document
from firelane.rulesets import all_rulesets, find_ruleset
from firelane.rulesets.procedure import Procedure, RuleSet
from firelane.rulesets.situation import inputs_of
from firelane.service.options import HouseRulesGiven, rules_in_force
from firelane.service.result import Result
from firelane.tables.printed import about


class Rulebook(Result):
    """All the rule sets, one of them, or one procedure."""

    def __init__(
        self,
        ruleset: str | None = None,
        procedure: str | None = None,
        rulings: Mapping[str, str] | None = None,
        rules: HouseRulesGiven = None,
    ) -> None:
        if procedure is not None and ruleset is None:
            raise InputError("A procedure needs its ruleset.")
        self._ruleset = None if ruleset is None else find_ruleset(ruleset)
        self._procedure = self._ruleset.procedure(procedure) if self._ruleset and procedure is not None else None
        self._rules = rules_in_force(rulings, rules)

    def _document(self) -> Document:
        if self._ruleset is None:
            return rulesets_document(all_rulesets())
        if self._procedure is None:
            return ruleset_document(self._ruleset, self._rules)
        return procedure_document(self._ruleset, self._procedure, self._rules)

    def to_json(self) -> dict[str, Any]:
        rulesets = [self._ruleset] if self._ruleset else all_rulesets()
        return deepcopy({"rulesets": [self._ruleset_json(ruleset) for ruleset in rulesets]})

    def _ruleset_json(self, ruleset: RuleSet) -> dict[str, Any]:
        procedures = [self._procedure] if self._procedure else ruleset.procedures
        cells = self._rules.tables(ruleset.tables).cells
        return {
            "name": ruleset.name,
            "title": ruleset.title,
            "credit": ruleset.credit,
            "procedures": [self._procedure_json(procedure) for procedure in procedures],
            "rulings": [
                {
                    "id": ruling.id,
                    "question": ruling.question,
                    "options": dict(ruling.options),
                    "in_force": self._rules.option(ruling),
                }
                for ruling in ruleset.rulings
            ],
            "tables": {name: entry._asdict() | {"cells": cells[name]} for name, entry in about(ruleset.tables).items()},
        }

    def _procedure_json(self, procedure: Procedure[Any, Any]) -> dict[str, Any]:
        inputs = []
        for name, kind in inputs_of(procedure.situation).items():
            field = procedure.situation.model_fields[name]
            given = {"required": field.is_required(), "default": None if field.is_required() else field.default}
            inputs.append({"name": name, **given, "repeated": False} | kind.describe(self._rules))
        return {
            "name": procedure.name,
            "summary": procedure.summary,
            "inputs": inputs,
            "outcome": {
                name: list(kind) if isinstance(kind, tuple) else "boolean" if kind is bool else "number"
                for name, kind in fields_of(procedure.outcome).items()
            },
            "example": dict(procedure.example),
        }

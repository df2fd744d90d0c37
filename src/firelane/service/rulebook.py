"""The rule sets described: as a document for `firelane rules`, and as JSON for forms."""

import re
from collections.abc import Mapping
from copy import deepcopy
from fractions import Fraction
from typing import Any

from firelane.kit.procedure import Procedure, RuleSet
from firelane.kit.registry import all_rulesets, find_ruleset
from firelane.kit.situation import Situation, inputs_of
from firelane.queries.measure import fields_of
from firelane.render.document import Document
from firelane.render.rulebook import (
    effect_json,
    effects_document,
    procedure_document,
    ruleset_document,
    rulesets_document,
)
from firelane.service.options import HouseRulesGiven, read_switch, rules_in_force
from firelane.service.result import Result
from firelane.tables.changes import changed
from firelane.tables.printed import About, about, printed_tables
from firelane.tables.rules import Rules, Ruling
from firelane.text.errors import InputError


class Rulebook(Result):
    """All the rule sets, one of them, or one procedure. `effects` adds what each ruling does to a typical shot."""

    def __init__(
        self,
        ruleset: str | RuleSet | None = None,
        procedure: str | None = None,
        rulings: Mapping[str, str] | None = None,
        rules: HouseRulesGiven = None,
        effects: bool = False,
    ) -> None:
        if procedure is not None and ruleset is None:
            raise InputError("A procedure needs its ruleset.")
        self._ruleset = None if ruleset is None else find_ruleset(ruleset)
        self._procedure = self._ruleset.procedure(procedure) if self._ruleset and procedure is not None else None
        self._rules = rules_in_force(rulings, rules, ruleset)
        self._rulesets = [self._ruleset] if self._ruleset else all_rulesets()
        self._effects = read_switch("effects", effects)

    def _document(self) -> Document:
        if self._effects:
            return effects_document(self._rulesets, self._rules)
        if self._ruleset is None:
            return rulesets_document(self._rulesets)
        if self._procedure is None:
            return ruleset_document(self._ruleset, self._rules)
        return procedure_document(self._ruleset, self._procedure, self._rules)

    def to_json(self) -> dict[str, Any]:
        response: dict[str, Any] = deepcopy({"rulesets": [self._ruleset_json(one) for one in self._rulesets]})
        if self._rules.house.name:
            from firelane.kit.house_rules import house_rules_in_short  # most requests need not load the checker

            response["rules_in_short"] = house_rules_in_short(self._rules.house)
        return response

    def _ruleset_json(self, ruleset: RuleSet) -> dict[str, Any]:
        procedures = [self._procedure] if self._procedure else ruleset.procedures
        return {
            "name": ruleset.name,
            "title": ruleset.title,
            "credit": ruleset.credit,
            "procedures": [self._procedure_json(procedure) for procedure in procedures],
            "rulings": [self._ruling_json(ruleset, ruling) for ruling in ruleset.rulings],
            "tables": {name: self._table_json(ruleset, name, entry) for name, entry in about(ruleset.tables).items()},
        }

    def _table_json(self, ruleset: RuleSet, name: str, entry: About) -> dict[str, Any]:
        cells = self._rules.tables(ruleset.tables).cells[name]
        house = [list(change.key) for change in changed(printed_tables(ruleset.tables).cells[name], cells)]
        return entry._asdict() | {"cells": cells} | ({"house": house} if self._rules.house.name else {})

    def _ruling_json(self, ruleset: RuleSet, ruling: Ruling) -> dict[str, Any]:
        return {
            "id": ruling.id,
            "question": ruling.question,
            "options": dict(ruling.options),
            "in_force": self._rules.option(ruling),
        } | ({"effect": effect_json(ruleset, ruling, self._rules)} if self._effects else {})

    def _procedure_json(self, procedure: Procedure[Any, Any]) -> dict[str, Any]:
        return {
            "name": procedure.name,
            "summary": procedure.summary,
            "inputs": inputs_json(procedure.situation, self._rules),
            "outcome": {
                name: list(kind) if isinstance(kind, tuple) else "boolean" if kind is bool else "number"
                for name, kind in fields_of(procedure.outcome).items()
            },
            "example": dict(procedure.example),
            "usual_total": _usual_total(procedure),
        }


def _usual_total(procedure: Procedure[Any, Any]) -> str:
    """The field that a player most likely wants added up over several attempts.

    Prefer a number, above all the headline's last, which is the worst harm. Otherwise take the first true or false.
    """
    fields = fields_of(procedure.outcome)
    numbers = [name for name, kind in fields.items() if kind in (int, Fraction)]
    last = procedure.headline(procedure.situation(**procedure.example))[-1].measure
    worst = re.split(r"\W", last)[0]
    if numbers:
        return worst if worst in numbers else numbers[-1]
    if isinstance(words := fields.get(last or list(fields)[-1]), tuple):
        last = f"{last or list(fields)[-1]}={words[-1]}"
    return next((name for name, kind in fields.items() if kind is bool), last)


def inputs_json(situation: type[Situation], rules: Rules) -> list[dict[str, Any]]:
    """What a form needs to know about each input."""
    inputs = []
    for name, kind in inputs_of(situation).items():
        field = situation.model_fields[name]
        given = {"required": field.is_required(), "default": None if field.is_required() else field.default}
        inputs.append({"name": name, **given, "repeated": False} | kind.describe(rules))
    return inputs

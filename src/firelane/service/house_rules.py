"""`house-rules`: what some house rules change or, given none, a starter file."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any

from firelane.kit.house_rules import changes_of, read_house_rules
from firelane.kit.registry import all_rulesets, find_ruleset, game_files_among, read_rulings
from firelane.render.document import Document
from firelane.render.house_rules import changes_document, starter_file
from firelane.service.documents import TextFile
from firelane.service.options import HouseRulesGiven
from firelane.service.result import Result
from firelane.tables.changes import dotted
from firelane.tables.rules import HouseRules
from firelane.text.errors import InputError


class Changes(Result):
    """Each cell that differs from the printed one, and the rulings that are picked."""

    def __init__(self, house: HouseRules) -> None:
        self._house = house

    def to_json(self) -> dict[str, Any]:
        changes = [change._asdict() | {"key": dotted(change.key)} for change in changes_of(self._house)]
        return {"name": self._house.name, "rulings": dict(self._house.rulings), "changes": deepcopy(changes)}

    def _document(self) -> Document:
        return changes_document(self._house)


def house_rules(
    rules: HouseRulesGiven = None, ruleset: str | None = None, rulings: Mapping[str, str] | None = None
) -> Changes | TextFile:
    """A ruling of the file's that `rulings` overrides is left out, since it is not in force."""
    if rules is None:
        return TextFile("starter", starter_file(all_rulesets() if ruleset is None else [find_ruleset(ruleset)]))
    games = game_files_among(ruleset)
    if ruleset is not None and not games:
        raise InputError("ruleset is only for a starter file. Leave it out, or leave out rules.")
    house, picked = read_house_rules(rules, games), read_rulings(rulings or {})
    in_force = {name: option for name, option in house.rulings.items() if picked.get(name, option) == option}
    return Changes(replace(house, rulings=in_force))

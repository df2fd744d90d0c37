"""`house-rules`: what some house rules change or, given none, a starter file."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace

from firelane.kit.house_rules import changes_of, read_house_rules
from firelane.kit.registry import all_rulesets, find_ruleset, game_files_among, read_rulings
from firelane.render.house_rules import changes_document, starter_file
from firelane.service.documents import PlainResult, text_file
from firelane.service.options import HouseRulesGiven
from firelane.service.result import Result
from firelane.tables.changes import dotted
from firelane.text.errors import InputError


def house_rules(
    rules: HouseRulesGiven = None, ruleset: str | None = None, rulings: Mapping[str, str] | None = None
) -> Result:
    """A ruling of the file's that `rulings` overrides is left out, since it is not in force."""
    if rules is None:
        return text_file("starter", starter_file(all_rulesets() if ruleset is None else [find_ruleset(ruleset)]))
    games = game_files_among(ruleset)
    if ruleset is not None and not games:
        raise InputError("ruleset is only for a starter file. Leave it out, or leave out rules.")
    house, picked = read_house_rules(rules, games), read_rulings(rulings or {})
    in_force = {name: option for name, option in house.rulings.items() if picked.get(name, option) == option}
    changes = deepcopy([change._asdict() | {"key": dotted(change.key)} for change in changes_of(house)])
    json = {"name": house.name, "rulings": in_force, "changes": changes}
    return PlainResult(json, lambda: changes_document(replace(house, rulings=in_force)))

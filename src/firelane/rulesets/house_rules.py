"""Reading house rules: a name, rulings, and changes to any rule set's tables."""

from collections.abc import Mapping
from typing import Any

from firelane.core.decoding import read_toml
from firelane.rulesets import find_ruleset, read_rulings
from firelane.tables.printed import printed_tables
from firelane.tables.rules import HouseRules


def read_house_rules(given: str | Mapping[str, Any]) -> HouseRules:
    """From TOML text, or the same as a table."""
    data = dict(read_toml(given, "The house-rule file") if isinstance(given, str) else given)
    name, rulings = str(data.pop("name", "House rules")), read_rulings(data.pop("rulings", {}))
    kinds = {find_ruleset(ruleset).tables: changes for ruleset, changes in data.items()}
    return HouseRules(name, rulings, {kind: kind(_merged(printed_tables(kind).cells, kinds[kind])) for kind in kinds})


def _merged(printed: Any, house: Any) -> Any:
    if isinstance(printed, dict) and isinstance(house, dict):
        return printed | {key: _merged(printed.get(key), value) for key, value in house.items()}
    return house

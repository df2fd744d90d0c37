"""A scenario as the editor holds it: the file's own tables as plain JSON, with each key in its proper spelling.

Values stay as they were typed, so a length keeps its unit. A key that Firelane does not know stays too.
"""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from firelane.forces.maps import FEATURE_KEYS, MAP_KEYS, OBJECTIVE_KEYS, map_key
from firelane.forces.rows import Headings
from firelane.forces.scenarios import lists_stands, scenario_key, side_key
from firelane.kit.points import point_of
from firelane.kit.procedure import RuleSet
from firelane.kit.units import Units
from firelane.text.errors import InputError, quoted

Outline: TypeAlias = dict[str, Any]

SCENARIO = "scenario"
# The kind of table that is under each of these keys.
_INNER = {
    (SCENARIO, "side"): "side",
    (SCENARIO, "map"): "map",
    ("side", "units"): "unit",
    ("unit", "stands"): "stand",
    ("map", "features"): "feature",
    ("map", "objectives"): "objective",
}
_MAP_KEYS = {"map": MAP_KEYS, "feature": FEATURE_KEYS, "objective": OBJECTIVE_KEYS}
_LISTS_OF_POINTS = ("polygon", "line", "deploy")
# JavaScript rounds a larger whole number.
_LARGEST_WHOLE = 2**53


def inner_kind(kind: str, key: str, value: object) -> str | None:
    """The kind of table that a key's value holds, if it holds tables."""
    return None if key == "stands" and not lists_stands({key: value}) else _INNER.get((kind, key))


class Outliner:
    """Makes outlines for one rule set."""

    def __init__(self, units: Units[Any]) -> None:
        self._headings = Headings(units)

    def outline(self, table: Mapping[str, Any], kind: str = SCENARIO) -> Outline:
        """A blank value is left out. A file whose tables are not in a scenario's shape is refused."""
        spellings = self.spellings(table, kind)
        return {key: self._value(table[typed], key, kind) for key, typed in spellings.items() if table[typed] != ""}

    def spellings(self, typed_keys: Iterable[str], kind: str) -> dict[str, str]:
        """How a table spells each of its keys, by the proper spelling."""
        spellings: dict[str, str] = {}
        for typed in typed_keys:
            key = self._proper(typed, kind) or typed
            if spellings.setdefault(key, typed) != typed:
                raise InputError(f"{quoted(spellings[key])} is given again as {quoted(typed)}. Keep one.")
        return spellings

    def _proper(self, typed: str, kind: str) -> str | None:
        if kind == SCENARIO:
            return scenario_key(typed)
        if kind in _MAP_KEYS:
            return map_key(typed, _MAP_KEYS[kind])
        return (side_key(typed) if kind == "side" else None) or self._headings.column(typed)

    def _value(self, value: Any, key: str, kind: str) -> Any:
        inner = inner_kind(kind, key, value)
        if inner == "map":
            if not isinstance(value, Mapping):
                raise InputError("map must be a table. Head it with [map].")
            return self.outline(value, inner)
        if inner:
            if not (isinstance(value, list) and all(isinstance(one, Mapping) for one in value)):
                raise InputError(f"{key} must be a list of tables.")
            return [self.outline(one, inner) for one in value]
        if key in _LISTS_OF_POINTS and isinstance(value, list):
            return [as_point(one) for one in value]
        return as_point(value) if key == "at" else _as_json(value)


def naming_of(ruleset: RuleSet) -> Outline:
    """The key by which a scenario names its game. It holds a game file's whole text, so as to need no other file."""
    return {"ruleset": ruleset.name} if ruleset.text is None else {"game": ruleset.text}


def as_point(given: object) -> Any:
    """A point as two numbers. Anything else is left as it is, for the check to report."""
    if isinstance(given, str):
        with suppress(InputError):
            return [int(number) if number.is_integer() else number for number in point_of(given)]
    return _as_json(given)


def _as_json(value: Any) -> Any:
    """TOML has values that JSON lacks, such as dates and infinity. The editor holds those as text."""
    if isinstance(value, Mapping):
        return {key: _as_json(one) for key, one in value.items()}
    if isinstance(value, list):
        return [_as_json(one) for one in value]
    fits = isinstance(value, int | float) and abs(value) < _LARGEST_WHOLE and math.isfinite(value)
    return value if fits else str(value)

"""The rule set of a game file."""

from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, TypeVar

from firelane.gamefiles.parts.tables import GameTables
from firelane.gamefiles.parts.unit_lines import fire_rule, range_input, range_is_a_length
from firelane.gamefiles.tree import GameFile
from firelane.kit.procedure import RuleSet

T = TypeVar("T")

# Each is a module of this package, whose `make` function takes the rule set and gives the part, or None.
_PARTS = ("house", "checks", "paper")
_PARTS_WITH_UNITS = ("fire", "units", "referee", "balance", "map", "cards")

_ADD_UNIT_LINES = """\
To give it units, end the rule for its main shot with three lines like these, using its own inputs and results:
    firer gives weapon, figures
    target gives cover
    target loses kills from figures"""


@dataclass(frozen=True, eq=False, kw_only=True)
class GameRuleSet(RuleSet):
    """`file` is the name that the user gave for the game's file, if it came from one. It is never opened here."""

    tables: type[GameTables]
    source: GameFile
    file: str = ""
    _parts: dict[str, Any] = field(default_factory=dict, repr=False)

    def part(self, module: str, kind: type[T]) -> T | None:
        if module not in self._parts:
            offered = module in _PARTS or (module in _PARTS_WITH_UNITS and fire_rule(self.source) is not None)
            made = import_module(f"{self.package}.{module}").make(self) if offered else None
            self._parts.setdefault(module, made)  # if two threads made it, both must go on with the same classes
        part: T | None = self._parts[module]
        return part

    def needed_part(self, module: str, kind: type[T]) -> T:
        part = self.part(module, kind)
        assert part is not None
        return part

    @property
    def text(self) -> str:
        return self.source.text

    @property
    def typed_as(self) -> str:
        return self.file or self.name

    def why_no(self, part: str) -> str:
        rule = fire_rule(self.source)
        if part == "templates":
            return ""
        if part == "ruler" or (part == "map" and rule and range_input(rule) and not range_is_a_length(rule)):
            return "It needs a rule with a distance named range, as in: ask range in inches"
        return "" if rule else _ADD_UNIT_LINES

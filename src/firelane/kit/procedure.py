"""The shape that every rule set has."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from firelane.dice.steps import Throw
from firelane.dice.trace import Working
from firelane.kit.situation import Situation
from firelane.tables.printed import Tables
from firelane.tables.rules import Rules, Ruling
from firelane.text.names import pick

T = TypeVar("T")
S = TypeVar("S", bound=Situation)
Outcome = TypeVar("Outcome", bound=tuple[Any, ...])


class Chance(NamedTuple):
    """A chance to lead with: `words` follow the percentage, and `measure` is a field or a test of one."""

    measure: str
    words: str


class Mean(NamedTuple):
    """An average to lead with: `words` follow the figure."""

    measure: str
    words: str


class Likeliest(NamedTuple):
    """Lead with the likeliest values of a field that is a word."""

    measure: str
    words: str = ""


class SeparateChance(NamedTuple):
    """A chance to lead with that the outcome does not show.

    `procedure` takes the same situation. Its outcome is whether the chance came off, and whether to show it at all.
    """

    procedure: "Procedure[Any, Any]"
    words: str
    measure: str = ""


Lead: TypeAlias = Chance | Mean | Likeliest | SeparateChance


class Words(tuple[str, ...]):
    """The words of a game file's result. It may also be a number, as on some charts, or a word from house rules."""

    def rank(self, value: object) -> tuple[int, Any]:
        """Numbers come first, and words that are not listed last."""
        if not isinstance(value, str):
            return 0, value
        return (1, self.index(value)) if value in self else (2, value)


@dataclass(frozen=True, eq=False)
class Procedure(Generic[S, Outcome]):
    """One thing that a rule set resolves.

    `rule` works out the modifiers once, and returns the part that throws dice, or raises `NoShot`.
    `charts` are the fields whose distributions are shown; with none, whole outcomes are listed in words.
    """

    name: str
    summary: str
    situation: type[S]
    outcome: type[Outcome]
    rule: Callable[[S, Rules, Working], Throw[Outcome]]
    headline: Callable[[S], Sequence[Lead]]
    in_words: Callable[[S, Outcome], str]
    example: Mapping[str, Any]
    charts: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class RuleSet:
    """A game: its procedures, its tables and its rulings. `package` holds its other parts and its examples."""

    name: str
    title: str
    credit: str
    tables: type[Tables]
    procedures: tuple[Procedure[Any, Any], ...]
    rulings: tuple[Ruling, ...]
    package: str

    def part(self, module: str, kind: type[T]) -> T | None:
        """What this rule set offers another layer, if anything: `units.py` in its folder holds `UNITS`, and so on.

        Parts are imported when asked for, so that odds never load a rule set's paper or its battles.
        """
        name = f"{self.package}.{module}"
        if find_spec(name) is None:
            return None
        part = getattr(import_module(name), module.upper())
        assert isinstance(part, kind)
        return part

    @property
    def text(self) -> str | None:
        """The text of its game file. A built-in game has none."""
        return None

    @property
    def typed_as(self) -> str:
        """What stands for it on a command line or in a scenario."""
        return self.name

    def why_no(self, part: str) -> str:
        """What its designer could add to give it a part that it lacks, as a sentence."""
        return ""

    def procedure(self, name: object) -> Procedure[Any, Any]:
        return self._by_name[pick(f"{self.name} procedure", name, self._by_name)]

    @cached_property
    def _by_name(self) -> dict[str, Procedure[Any, Any]]:
        return {procedure.name: procedure for procedure in self.procedures}

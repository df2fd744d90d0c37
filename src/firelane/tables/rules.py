"""The rules in force for one query: the tables, and an option for each ruling."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from firelane.tables.changes import Key
from firelane.tables.printed import Tables, cell_at, printed_tables

SomeTables = TypeVar("SomeTables", bound=Tables)


class Typical(NamedTuple):
    """A shot on which a ruling's options part ways, and the measure that shows it. `words` follow the figure."""

    procedure: str
    situation: Mapping[str, Any]
    measure: str
    words: str


@dataclass(frozen=True, eq=False)
class Ruling:
    """A point that a source leaves open. The first option is the default. One for battles has no `typical` shot."""

    id: str
    question: str
    options: Mapping[str, str]
    typical: Typical | None = None
    map_only: bool = False

    @cached_property
    def default(self) -> str:
        return next(iter(self.options))


@dataclass(frozen=True, eq=False)
class HouseRules:
    """A club's own rulings, and the tables of each rule set that it changes."""

    name: str
    rulings: Mapping[str, str]
    tables: Mapping[type[Tables], Tables]


NO_HOUSE_RULES = HouseRules("", {}, {})
UNNAMED = "House rules"


class Rules:
    """What a rule looks things up in. It notes which rulings were consulted, so that results can name them."""

    def __init__(self, picked: Mapping[str, str] | None = None, house: HouseRules = NO_HOUSE_RULES) -> None:
        self.picked = {**house.rulings, **(picked or {})}
        self.house = house
        self.consulted: dict[Ruling, None] = {}
        self.rolled_on: dict[tuple[type[Tables], Key], str] = {}

    def tables(self, kind: type[SomeTables]) -> SomeTables:
        return self.house.tables.get(kind) or printed_tables(kind)  # type: ignore[return-value]

    def is_house(self, kind: type[Tables], *keys: str | int) -> bool:
        """Whether a cell, or anything in a row or table, differs from the printed one."""
        return bool(cell_at(self.tables(kind).cells, keys) != cell_at(printed_tables(kind).cells, keys))

    def traced(self) -> "Rules":
        """The same rules with tables whose values know their origin. They are for showing figures, never for dice."""
        if not self.house.tables:
            return self
        traced = {kind: tables.traced for kind, tables in self.house.tables.items()}
        return Rules(self.picked, replace(self.house, tables=traced))

    def rolls_on(self, kind: type[Tables], *key: str, spares: str = "") -> None:
        """Note a table, row or cell that changes the odds but shows in no figure, so that a house change is named.

        `spares` is a field of the outcome whose odds it cannot change.
        """
        if kind in self.house.tables:
            self.rolled_on[kind, key] = spares

    def option(self, ruling: Ruling) -> str:
        """The option in force, without counting as a consultation."""
        return self.picked.get(ruling.id, ruling.default)

    def picks(self, ruling: Ruling, option: str) -> bool:
        """Whether `option` is in force. While dice are falling, ask only where the options part ways."""
        _check_option(ruling, option)
        self.consulted[ruling] = None
        return self.option(ruling) == option

    def deferred(self, ruling: Ruling, option: str) -> "DeferredPick":
        """`picks`, for a throw to call later if the dice reach a point where the options differ."""
        _check_option(ruling, option)
        return DeferredPick(ruling, option, self.option(ruling), self)

    def afresh(self) -> "Rules":
        """The same rules, with nothing consulted yet."""
        return Rules(self.picked, self.house)

    def otherwise(self, ruling: Ruling) -> list["Rules"]:
        """These rules with each other option of one ruling."""
        others = [option for option in ruling.options if option != self.option(ruling)]
        return [Rules({**self.picked, ruling.id: option}, self.house) for option in others]


def _check_option(ruling: Ruling, option: str) -> None:
    if option not in ruling.options:
        raise KeyError(f"{ruling.id} has no option {option}")


@dataclass(unsafe_hash=True, slots=True)  # it is never changed, and a frozen one is slow to make
class DeferredPick:
    """Call it to learn whether `option` is in force. It compares by value, so the throws that hold it can too."""

    ruling: Ruling
    option: str
    in_force: str
    rules: Rules = field(compare=False)

    def __call__(self) -> bool:
        self.rules.consulted[self.ruling] = None
        return self.in_force == self.option

"""A rule's `ask` lines as the kit's inputs."""

import warnings
from collections.abc import Mapping
from contextlib import nullcontext
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, create_model

from firelane.gamefiles import tree
from firelane.gamefiles.parts.tables import GameTables
from firelane.gamefiles.tables import GameTable, fold, read_game_dice
from firelane.kit.inputs import Choice, Flag, Input, Measured, Whole, fixed
from firelane.tables.cells import written
from firelane.tables.rules import Rules

M = TypeVar("M", bound=BaseModel)

REQUIRED: Any = ...
_EXAMPLE_DISTANCES = {"in": 6, "cm": 15, "m": 20, "yd": 20}


class RowInput(Choice):
    """A row of one of the game's tables. Where numbers head the rows, a number finds the row that holds it."""

    def __init__(self, help: str, tables: type[GameTables], table: str) -> None:
        super().__init__(help, lambda rules: list(dict.fromkeys(row.name for row in self._table(rules).rows)))
        self._tables, self._name = tables, table

    def _table(self, rules: Rules) -> GameTable:
        return rules.tables(self._tables).game.table_named[self._name]

    def settle(self, name: str, value: Any, rules: Rules) -> object:
        table = self._table(rules)
        place = table.find_row(fold(value))
        return super().settle(name, value, rules) if place is None else table.rows[place].name


class WordInput(Choice):
    def read(self, given: object) -> object:
        """TOML and spreadsheets turn the words yes and no into flags."""
        return ("yes" if given else "no") if isinstance(given, bool) else super().read(given)


class DiceInput(Input):
    def read(self, given: object) -> str:
        return str(read_game_dice(str(super().read(given))))

    def allowed(self, rules: Rules) -> str:
        return "dice such as 2d6+1, or a plain number"


def kind_of(asked: tree.Input, tables: type[GameTables]) -> Input:
    help = asked.help
    match asked.kind:
        case "row":
            return RowInput(help, tables, asked.table)
        case "word":
            return WordInput(help, fixed(*asked.words))
        case "whole":
            return Whole(help, asked.least, asked.most)
        case "distance":
            return Measured(help, asked.unit)
        case "dice":
            return DiceInput(help)
        case "flag":
            return Flag(help)


def default_of(asked: tree.Input) -> Any:
    """An input's default as a request would give it, or `REQUIRED`."""
    if asked.default is None:
        return REQUIRED
    return str(asked.default) if asked.kind == "dice" else written(asked.default)


def example_of(asked: tree.Input, game: tree.GameFile) -> Any:
    """Its default, or else a likely value."""
    if asked.default is not None:
        return default_of(asked)
    match asked.kind:
        case "row":
            return game.table_named[asked.table].rows[0].name
        case "word":
            return asked.words[0]
        case "whole":
            return min(max(asked.least, 1), asked.most)
        case "distance":
            return _EXAMPLE_DISTANCES[asked.unit]
        case _:
            return "d6"


def model_with(name: str, base: type[M], fields: Mapping[str, tuple[Input, Any]], doc: str | None = None) -> type[M]:
    """A model with a field for each input and its default."""
    annotated: dict[str, Any] = {key: (Annotated[Any, kind], Field(default)) for key, (kind, default) in fields.items()}
    # A field may have the name of one of pydantic's old methods, such as `copy`, which nothing here calls.
    shadows = any(hasattr(base, key) or key.startswith("model_") for key in fields)
    with warnings.catch_warnings(action="ignore") if shadows else nullcontext():
        return create_model(name, __base__=base, __doc__=doc, **annotated)

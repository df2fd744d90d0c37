"""The tables as their authors printed them, and whose each figure is."""

import inspect
import re
import sys
import tomllib
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import TypeAdapter

ORIGINS = ("source", "parent", "ours")


class Tables:
    """All of a rule set's tables, one annotation each. Its `tables.toml` lies beside the subclass's module.

    A table is read from its cells when first used: a query needs few, and reading all would slow start-up.
    """

    def __init__(self, cells: dict[str, Any], like: "Tables | None" = None) -> None:
        """A table whose cells are the very ones that `like` has is shared with it, and not read again."""
        self.cells = cells
        self._like = like

    def read(self, key: str) -> object:
        """One table, by its name in TOML."""
        name = key.replace("-", "_")
        if self._like is not None and self._like.cells[key] is self.cells[key]:
            table = getattr(self._like, name)
        else:
            table = _reader(type(self).__annotations__[name]).validate_python(self.cells[key])
        vars(self)[name] = table
        return table

    def used(self) -> list[str]:
        """The tables that have been looked at so far."""
        return [key for key in self.cells if key.replace("-", "_") in vars(self)]

    if not TYPE_CHECKING:  # so that a misspelt table is still a type error

        def __getattr__(self, name: str) -> object:
            if name not in type(self).__annotations__:
                raise AttributeError(name)
            return self.read(name.replace("_", "-"))


@cache
def _reader(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)


def cell_at(cells: Any, keys: Iterable[str | int]) -> Any:
    """What some keys lead to, or None. A number picks an item of a list."""
    for key in keys:
        if isinstance(cells, list):
            cells = dict(enumerate(cells))
        cells = cells.get(key) if isinstance(cells, dict) else None
    return cells


class About(NamedTuple):
    """A table's entry under `[about]`: its title, whose figures it holds, and the cells that are another's."""

    title: str
    origin: str
    exceptions: dict[str, str]

    def origin_of(self, *keys: str) -> str:
        """`source`, `parent` or `ours`, for the cell that `keys` lead to inside the table."""
        cell = ".".join(keys)
        for pattern, origin in self.exceptions.items():
            if fnmatchcase(cell, pattern) or fnmatchcase(cell, f"{pattern}.*"):
                return origin
        return self.origin


def _file_text(module: str) -> str:
    return Path(inspect.getfile(sys.modules[module])).with_name("tables.toml").read_text(encoding="utf-8")


@cache
def _read_file(module: str) -> dict[str, Any]:
    return tomllib.loads(_file_text(module))


def signed_cells(kind: type[Tables]) -> dict[str, Any]:
    """The cells, with `"+"` for each that the file writes with a plus, as it does a modifier."""
    return tomllib.loads(re.sub(r"= \+\d+", '= "+"', _file_text(kind.__module__)))


_PRINTED: dict[type[Tables], Tables] = {}


def printed_tables(kind: type[Tables]) -> Tables:
    """The printed tables. Their cells are shared, so copy before changing."""
    if kind not in _PRINTED:
        _PRINTED[kind] = kind({name: table for name, table in _read_file(kind.__module__).items() if name != "about"})
    return _PRINTED[kind]


def about(kind: type[Tables]) -> dict[str, About]:
    """What each table is."""
    return {
        name: About(
            entry["title"], entry["origin"], {cells: origin for origin in ORIGINS for cells in entry.get(origin, ())}
        )
        for name, entry in _read_file(kind.__module__)["about"].items()
    }

"""The tables as their authors printed them, and whose each figure is."""

import inspect
import re
import sys
import tomllib
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import TypeAdapter

ORIGINS = ("source", "parent", "ours")


class Tables:
    """All of a rule set's tables, one annotation each. Its `tables.toml` lies beside the subclass's module.

    A table is read from its cells when first used: a query needs few, and reading all would slow start-up.
    """

    def __init__(self, cells: dict[str, Any] | None = None, like: "Tables | None" = None) -> None:
        """With no cells, these are the printed tables.

        A table whose cells are the very ones that `like` has is shared with it, and not read again.
        """
        self._cells = cells
        self._like = like

    @cached_property
    def cells(self) -> dict[str, Any]:
        """Every table as TOML has it."""
        if self._cells is not None:
            return self._cells
        return {key: self._cells_of(key) for key in _sections(type(self).__module__) if key != "about"}

    def _cells_of(self, key: str) -> Any:
        return _printed_cells(type(self).__module__, key) if self._cells is None else self._cells[key]

    def read(self, key: str) -> object:
        """One table, by its name in TOML."""
        name, cells = key.replace("-", "_"), self._cells_of(key)
        if self._like is not None and self._like._cells_of(key) is cells:
            table = getattr(self._like, name)
        else:
            table = _reader(type(self).__annotations__[name]).validate_python(cells)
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
def _sections(module: str) -> dict[str, str]:
    """The text that holds each table, so that a query parses only those that it uses."""
    top, *headed = re.split(r"^\[([\w-]+)\]$", _file_text(module), flags=re.MULTILINE)
    sections = {key: f"[{key}]{text}" for key, text in zip(headed[::2], headed[1::2], strict=True)}
    return dict.fromkeys(tomllib.loads(top), top) | sections


@cache
def _printed_cells(module: str, key: str) -> Any:
    return tomllib.loads(_sections(module)[key])[key]


def signed_cells(kind: type[Tables]) -> dict[str, Any]:
    """The cells, with `"+"` for each that the file writes with a plus, as it does a modifier."""
    return tomllib.loads(re.sub(r"= \+\d+", '= "+"', _file_text(kind.__module__)))


_PRINTED: dict[type[Tables], Tables] = {}


def printed_tables(kind: type[Tables]) -> Tables:
    """The printed tables. Their cells are shared, so copy before changing."""
    if kind not in _PRINTED:
        _PRINTED[kind] = kind()
    return _PRINTED[kind]


def about(kind: type[Tables]) -> dict[str, About]:
    """What each table is."""
    return {
        name: About(
            entry["title"], entry["origin"], {cells: origin for origin in ORIGINS for cells in entry.get(origin, ())}
        )
        for name, entry in _printed_cells(kind.__module__, "about").items()
    }

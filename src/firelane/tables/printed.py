"""The tables as their authors printed them, and whose each figure is."""

import re
import sys
import tomllib
from collections.abc import Iterable
from copy import copy
from fnmatch import fnmatchcase
from functools import cache, cached_property
from itertools import chain, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import BaseModel, TypeAdapter

from firelane.tables.cells import printed_reader
from firelane.tables.changes import each_cell
from firelane.text.keeping import kept_on_owner
from firelane.text.origin import from_house, is_house

if TYPE_CHECKING:
    from firelane.tables.shapes import Shape

ORIGINS = ("source", "parent", "ours")


class Tables:
    """All of a rule set's tables, one annotation each. Its `tables.toml` lies beside the subclass's module.

    A table is read from its cells when first used: a query needs few, and reading all would slow start-up.
    """

    # Names in the tables that are written in capitals. One with no vowel need not be listed.
    abbreviations = frozenset[str]()

    def __init__(self, cells: dict[str, Any] | None = None, like: "Tables | None" = None) -> None:
        """With no cells, these are the printed tables.

        A table whose cells are the very ones that `like` has is shared with it, and not read again.
        """
        self._cells = cells
        self._like = like

    @classmethod
    def described(cls) -> dict[str, "About"]:
        """What each table is."""
        return {
            name: About(
                entry["title"], entry["origin"], {key: origin for origin in ORIGINS for key in entry.get(origin, ())}
            )
            for name, entry in _printed_cells(cls.__module__, "about").items()
        }

    @classmethod
    def number_formats(cls) -> dict[tuple[str, str], str]:
        """By table and column, the format of numbers that are not written plainly: `{:+}` for a modifier."""
        marked = tomllib.loads(re.sub(r"= \+\d+", '= "+"', _file_text(cls.__module__)))
        return {(key[0], key[-1]): "{:+}" for key, cell in each_cell(marked) if cell == "+"}

    @classmethod
    def written_headings(cls) -> dict[tuple[str, ...], str]:
        """Headings as their author wrote them: by table for its corner, by (table, row), and by (table, "", column)."""
        return {}

    @classmethod
    def shapes(cls) -> "dict[str, Shape]":
        """The values allowed in each table."""
        from firelane.tables.shapes import shape_of  # only house rules need it

        return {name.replace("_", "-"): shape_of(table) for name, table in cls.__annotations__.items()}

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
        elif self._cells is None:
            table = printed_reader(type(self).__annotations__[name])(cells)
        else:
            table = _validator(type(self).__annotations__[name]).validate_python(cells)
        vars(self)[name] = table
        return table

    @cached_property
    def traced(self) -> "Tables":
        """The same tables, with a house value in each cell that is not as printed."""
        traced, printed = type(self)(self.cells, like=self), printed_tables(type(self))
        for key, cells in self.cells.items():
            if cells != printed.cells[key]:
                name = key.replace("-", "_")
                setattr(traced, name, _with_origins(getattr(self, name), getattr(printed, name)))
        return traced

    if not TYPE_CHECKING:  # so that a misspelt table is still a type error

        def __getattr__(self, name: str) -> object:
            if name not in type(self).__annotations__:
                raise AttributeError(name)
            return self.read(name.replace("_", "-"))


def _with_origins(value: Any, printed: Any) -> Any:
    """A table, row or cell, with house values wherever it differs from `printed`, which is None for a new one."""
    if value == printed:
        return value
    if isinstance(value, BaseModel):
        before = dict(printed or type(value).model_construct())
        return value.model_copy(update={name: _with_origins(cell, before.get(name)) for name, cell in value})
    if isinstance(value, dict):
        rows = copy(value)  # an old battle's tables are a subclass
        rows.clear()
        for name, row in value.items():
            was = (printed or {}).get(name)
            rows[from_house(name) if was is None or _has_lost(row, was) else name] = _with_origins(row, was)
        return rows
    if isinstance(value, list | tuple):
        items = list(map(_with_origins, value, chain(printed or (), repeat(None))))
        if not hasattr(value, "_make"):
            return type(value)(items)
        # A cell such as 2d6, for the printed 2d6+2, does not show the part that changed.
        cell = type(value)(*items)
        return cell if printed is None or is_house(str(cell)) else _with_origins(value, None)
    return from_house(value)


def _has_lost(row: Any, printed: Any) -> bool:
    """Whether a row has changed in a way that leaves no figure to mark: a blank, a flag or a shorter list."""
    if isinstance(row, BaseModel | dict):
        return any(_has_lost(dict(row).get(name), cell) for name, cell in dict(printed or {}).items())
    if type(row) in (list, tuple):
        return len(row) < len(printed or ())
    return (row is None or isinstance(row, bool)) and row != printed


@cache
def _validator(annotation: Any) -> TypeAdapter[Any]:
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


def file_beside(module: str, name: str) -> Path:
    return Path(str(sys.modules[module].__file__)).with_name(name)


def _file_text(module: str) -> str:
    return file_beside(module, "tables.toml").read_bytes().decode()


@cache
def _sections(module: str) -> dict[str, str]:
    """The text that holds each table, so that a query parses only those that it uses."""
    top, *headed = f"\n{_file_text(module)}".split("\n[")
    sections = dict.fromkeys(tomllib.loads(top), top)
    for text in headed:
        key = text[: text.index("]")].partition(".")[0]
        sections[key] = f"{sections.get(key, '')}\n[{text}"
    return sections


@cache
def _printed_cells(module: str, key: str) -> Any:
    return tomllib.loads(_sections(module)[key])[key]


@kept_on_owner
def printed_tables(kind: type[Tables]) -> Tables:
    """The printed tables. Their cells are shared, so copy before changing."""
    return kind()


def about(kind: type[Tables]) -> dict[str, About]:
    return kind.described()

"""A game file's tables as cells that house rules can change, and the game as it is with those changes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple

from firelane.gamefiles.parts.map_figures import MAP_TABLES, map_cells, map_shapes
from firelane.gamefiles.parts.unit_lines import fire_rule, unit_of_range
from firelane.gamefiles.reading import with_tables
from firelane.gamefiles.tables import Cell, GameTable, Heading, read_cell
from firelane.gamefiles.tree import GameFile
from firelane.tables import cells as kinds
from firelane.tables.changes import cell_text
from firelane.tables.printed import About, Tables, printed_tables
from firelane.text.errors import InputError, quoted
from firelane.text.origin import from_house

if TYPE_CHECKING:
    from firelane.tables.shapes import Shape


class Keyed(NamedTuple):
    """A table, with the keys that house rules give for its rows and its columns."""

    table: GameTable
    rows: list[str]
    columns: list[str]


class GameTables(Tables):
    """Each game has a subclass of its own. A cell is held as TOML would hold it, and a blank one is left out."""

    source: ClassVar[GameFile]
    keyed: ClassVar[dict[str, Keyed]]
    # The key of each table of ours for the map, by its usual key. They differ if the game has a table of that name.
    map_keys: ClassVar[dict[str, str]]

    @classmethod
    def described(cls) -> dict[str, About]:
        own = {key: About(keyed.table.title, "author", {}) for key, keyed in cls.keyed.items()}
        return own | {key: About(MAP_TABLES[usual], "ours", {}) for usual, key in cls.map_keys.items()}

    @classmethod
    def number_formats(cls) -> dict[tuple[str, str], str]:
        return {
            (key, column): _format_of(table, place)
            for key, (table, _, columns) in cls.keyed.items()
            for place, column in enumerate(columns)
        }

    @classmethod
    def written_headings(cls) -> dict[tuple[str, ...], str]:
        headings: dict[tuple[str, ...], str] = {}
        for key, (table, rows, columns) in cls.keyed.items():
            headings[key,] = table.corner
            headings |= {(key, name): row.written for name, row in zip(rows, table.rows, strict=True)}
            headings |= {(key, "", name): column.written for name, column in zip(columns, table.columns, strict=True)}
        return headings

    @classmethod
    def shapes(cls) -> "dict[str, Shape]":
        from firelane.tables.shapes import CellShape, RowShape, TableShape  # only house rules need them

        def column_shape(cells: list[Cell]) -> CellShape:
            numbers = all(cell is None or _is_number(cell) for cell in cells) and any(map(_is_number, cells))
            return CellShape(_NumberCell if numbers else _AnyCell, required=None not in cells)

        shapes: dict[str, Shape] = {}
        for key, (table, _, columns) in cls.keyed.items():
            by_column = {name: column_shape([row[at] for row in table.cells]) for at, name in enumerate(columns)}
            shapes[key] = TableShape(RowShape(dict(by_column)))
        return shapes | {key: map_shapes()[usual] for usual, key in cls.map_keys.items()}

    @cached_property
    def cells(self) -> dict[str, Any]:
        if self._cells is not None:
            return self._cells
        cells: dict[str, Any] = {
            key: {
                row: {
                    column: kinds.written(cell) for column, cell in zip(columns, own, strict=True) if cell is not None
                }
                for row, own in zip(rows, table.cells, strict=True)
            }
            for key, (table, rows, columns) in self.keyed.items()
        }
        rule = fire_rule(self.source)
        return cells | {key: map_cells(unit_of_range(rule))[usual] for usual, key in self.map_keys.items() if rule}

    @cached_property
    def game(self) -> GameFile:
        """The game with these cells. It raises `GameFaults` if its rules cannot work with them."""
        changed = list(self._changed_tables(traced=False))
        if not changed:
            return self.source
        if all(_only_whole_numbers_differ(table, self.source.table_named[table.name]) for table in changed):
            return _swapped(self.source, changed)  # tuning tries thousands of these, and they need no second check
        return with_tables(self.source, changed)

    @cached_property
    def traced(self) -> "GameTables":
        traced = type(self)(self.cells)
        traced.game = _swapped(self.game, self._changed_tables(traced=True))
        return traced

    def _changed_tables(self, *, traced: bool) -> Iterator[GameTable]:
        if self._cells is not None:
            printed = printed_tables(type(self)).cells
            for key, keyed in self.keyed.items():
                if self._cells[key] != printed[key]:
                    yield _with_cells(keyed, printed[key], self._cells[key], traced)


def tables_of(source: GameFile) -> type[GameTables]:
    keys = _keys([*(Heading(table.name, table.title) for table in source.tables), *map(Heading.read, MAP_TABLES)])
    keyed = {
        key: Keyed(table, _keys(table.rows), _keys(table.columns))
        for key, table in zip(keys, source.tables, strict=False)
    }
    map_keys = dict(zip(MAP_TABLES, keys[len(keyed) :], strict=True)) if fire_rule(source) else {}
    return type("OneGamesTables", (GameTables,), {"source": source, "keyed": keyed, "map_keys": map_keys})


def _keys(headings: Iterable[Heading]) -> list[str]:
    """A different key for each heading. A band such as `up to 12` keeps its spaces, and a name gets hyphens."""
    keys: dict[str, None] = {}
    for place, heading in enumerate(headings, 1):
        key = (heading.name if heading.band else heading.name.replace(" ", "-")) or f"column-{place}"
        keys[f"{key} ({place})" if key in keys else key] = None
    return list(keys)


def _is_number(cell: Cell) -> bool:
    return cell is not None and not isinstance(cell, bool | str | tuple)


def _read_any(given: object) -> Cell:
    return given if isinstance(given, bool) else read_cell(str(given))


def _read_number(given: object) -> Cell:
    if not _is_number(cell := _read_any(given)):
        raise InputError(f"{quoted(given)} is not a number, and the rest of this column are. Give a number.")
    return cell


_AnyCell = Annotated[Any, kinds.Cell(_read_any)]
_NumberCell = Annotated[Any, kinds.Cell(_read_number)]


def _format_of(table: GameTable, column: int) -> str:
    """How the author writes the numbers of a column: as `4+`, `24"`, `60%`, `+1`, or plainly."""
    typed = [
        texts[column].strip() for row, texts in zip(table.cells, table.written, strict=True) if _is_number(row[column])
    ]
    mark = next((mark for mark in '+"%' if typed and all(text.endswith(mark) for text in typed)), "")
    return ("{:+}" if any(text.startswith("+") for text in typed) else "{}") + mark


def _with_cells(keyed: Keyed, printed: Mapping[str, Any], house: Mapping[str, Any], traced: bool) -> GameTable:
    """The table with the house's cells. If `traced`, each one that differs is a house value."""
    table, _, columns = keyed
    formats = [_format_of(table, place) for place in range(len(columns))]
    added = [Heading.read(key) for key in list(house)[len(printed) :]]
    cells, written = [], []
    for place, (key, row) in enumerate(house.items()):
        is_new = key not in printed
        values: list[Cell] = [None] * len(columns) if is_new else list(table.cells[place])
        texts = [""] * len(columns) if is_new else list(table.written[place])
        for at, column in enumerate(columns):
            given = row.get(column)
            if is_new or given != printed[key].get(column):
                value = None if given is None else _read_any(given)
                text = formats[at].format(given) if given and type(given) in (int, float) else cell_text(given)
                # A flag stays a plain one, since a rule tells flags from numbers by their type.
                values[at] = from_house(value) if traced and _is_number(value) else value
                texts[at] = from_house(text) if traced else text
        cells.append(tuple(values))
        written.append(tuple(texts))
    return replace(
        table,
        rows=(*table.rows, *(row._replace(written=row.name) for row in added)),
        cells=tuple(cells),
        written=tuple(written),
        row_lines=(*table.row_lines, *[table.line] * len(added)),
    )


def _only_whole_numbers_differ(table: GameTable, printed: GameTable) -> bool:
    if table.rows != printed.rows or table.copies != printed.copies:
        return False
    pairs = (pair for rows in zip(table.cells, printed.cells, strict=True) for pair in zip(*rows, strict=True))
    return all(cell == was or type(cell) is type(was) is int for cell, was in pairs)


def _swapped(game: GameFile, tables: Iterable[GameTable]) -> GameFile:
    """The game with these tables in the place of its own, and its rules as they are."""
    changed = {table.name: table for table in tables}
    sections = [
        section._replace(
            blocks=tuple(
                changed.get(block.name, block) if isinstance(block, GameTable) else block for block in section.blocks
            )
        )
        for section in game.sections
    ]
    return replace(game, tables=tuple(changed.get(one.name, one) for one in game.tables), sections=tuple(sections))

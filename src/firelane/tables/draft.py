"""One rule set's tables while house rules are being applied to them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from firelane.tables.changes import Key, cell_text
from firelane.tables.faults import HouseRuleFaults
from firelane.tables.printed import Tables, cell_at, printed_tables
from firelane.tables.shapes import CellShape, RowShape, Shape, TableShape, check_plain
from firelane.tables.words import plain_names
from firelane.text.errors import InputError, quoted
from firelane.text.names import find, misspelling_of, nearest, pick, plain, unknown
from firelane.text.numbers import read_number
from firelane.text.toml_advice import misplaced
from firelane.text.words import listed, number

LONGEST_NAME = 40


class NewRows(NamedTuple):
    """A table that takes new rows: of any name, or only of the `names` that other tables give.

    `taken` are names that already mean something else, and `spell` gives a new name its proper form. A row can be
    blanked only if the table is `removable`.
    """

    names: Callable[["Draft"], Collection[str]] | None = None
    taken: tuple[str, ...] = ()
    removable: bool = False
    spell: Callable[[str], str] = str


def rows_of(table: str, *, removable: bool = False) -> NewRows:
    """Allow new rows, but only with the names of the rows in an earlier table."""
    return NewRows(lambda draft: draft.cells[table], removable=removable)


class ShownChanges(NamedTuple):
    """The printed cells to compare the house's with, and remarks on the changes for each table."""

    printed: dict[str, Any]
    remarks: Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class HouseSchema:
    """What house rules may do to a rule set, beyond changing cells. Its `house.py` holds one as `HOUSE`.

    `open` lists the tables that take new rows. A key of `table.*` means that each of its rows takes new entries.
    `settle` fills in the cells that follow from the changes, and reports any that cannot be played.
    `samples` has an example line for each table, for the starter file.
    `explain` adjusts how changes are shown, given the printed cells and the house's, where one change implies another.
    """

    open: Mapping[str, NewRows] = field(default_factory=dict)
    settle: Callable[["Draft"], None] = lambda draft: None
    samples: Mapping[str, str] = field(default_factory=dict)
    explain: Callable[[dict[str, Any], dict[str, Any]], ShownChanges] = lambda printed, house: ShownChanges(printed, {})


class Draft:
    """A copy-on-write view of the tables. A faulty cell is reported and left blank, so it causes no more faults."""

    def __init__(self, name: str, under: Tables, house: HouseSchema, faults: HouseRuleFaults) -> None:
        self._name, self._under, self._house, self._faults = name, under, house, faults
        self.printed = printed_tables(type(under)).cells
        self.cells = dict(under.cells)
        self.given: dict[Key, Any] = {}
        self._copied: set[Key] = set()
        self._added: dict[Key, Shape] = {}
        self._spellings: dict[Key, dict[str, str]] = {}
        self._others: Mapping[type[Tables], dict[str, Any]] = {}
        self._rows: dict[str, dict[str, None]] = {}

    def apply(self, sections: Sequence[Mapping[str, Any]]) -> None:
        """Apply a file's changes. Tables go in printed order, because later ones refer to rows of earlier ones."""
        shapes, found = self._under.shapes(), []
        for section in sections:
            for typed, given in section.items():
                with self._faults.at(self._name, typed):
                    found.append((pick("table", typed, shapes), given))
        for table, given in sorted(found, key=lambda entry: list(shapes).index(entry[0])):
            self._lay((table,), shapes[table], given)

    def finish(self, others: Mapping[type[Tables], dict[str, Any]]) -> Tables:
        """Check and return the tables, once every rule set's changes are applied. `others` has those sets' cells."""
        self._others = others
        self._house.settle(self)
        for key, shape in list(self._added.items()):
            columns = shape.columns if isinstance(shape, RowShape) else {}
            needed = [name for name, cell in columns.items() if isinstance(cell, CellShape) and cell.required]
            if missing := [name for name in needed if not self.has(*key, name)]:
                self.report_incomplete(key, listed(missing, "and"))
            elif self.at(*key) == {} and not any(self.has(*key, name) for name in columns):
                self.report_incomplete(key, "at least one cell")
        return type(self._under)(self.cells, like=self._under)

    def at(self, *key: str) -> Any:
        return cell_at(self.cells, key)

    def cells_of(self, kind: type[Tables]) -> dict[str, Any]:
        """Another rule set's cells, under the same house rules."""
        return self._others.get(kind) or printed_tables(kind).cells

    def has(self, *key: str) -> bool:
        """Whether a cell is filled in, even if wrongly."""
        return self.at(*key) is not None or self.given.get(key) is not None

    def rows(self, table: str) -> Iterator[tuple[str, Any]]:
        """The rows of a table that the file mentions."""
        return ((name, self.cells[table][name]) for name in [*self._rows.get(table, ())] if name in self.cells[table])

    def put(self, key: Key, value: Any) -> None:
        """Set a cell or a row. A value of None removes it."""
        place = self.cells
        for depth, name in enumerate(key[:-1], 1):
            if key[:depth] not in self._copied or name not in place:
                place[name] = dict(place.get(name, {}))
                self._copied.add(key[:depth])
            place = place[name]
        if value is None:
            place.pop(key[-1], None)
        else:
            place[key[-1]] = value

    def fault(self, key: Key, message: object) -> None:
        self._faults.add((self._name, *key), message)

    def report_incomplete(self, key: Key, lacks: str) -> None:
        """Report what a new row lacks. It is usually a printed row's name misspelt, so suggest that too."""
        self._added.pop(key, None)
        guesses = nearest(key[-1], cell_at(self.printed, key[:-1]) or ())
        hint = f" Did you mean {listed(guesses)}?" if guesses else ""
        self.fault(key, f"There is no printed row {quoted(key[-1])}.{hint} A new row needs {lacks}.")

    def check_reference(self, key: Key, what: str, names: Collection[str]) -> None:
        """Check that a cell names one or more of `names`, and correct its spelling."""
        if (cell := self.at(*key)) is not None:
            with self._faults.at(self._name, *key):
                several = isinstance(cell, list)
                self.put(key, [pick(what, one, names) for one in cell] if several else pick(what, cell, names))

    def check_rising(self, key: Key, what: str, figures: Sequence[Any]) -> None:
        """Check that each figure, blanks aside, is above the one before."""
        values = [read_number(figure) for figure in figures if figure is not None]
        if any(first >= second for first, second in pairwise(values)):
            self.fault(key, f"{what} must rise, but run {', '.join(map(number, values))}.")

    def row_named(self, table: Key, typed: str) -> str:
        """The name of the row that `typed` means, which may be a new one."""
        if typed in (self.at(*table) or ()):  # headings such as -1 and 1 differ only in what `plain` drops
            return typed
        new_rows, shown = self._new_rows(table), plain_names(type(self._under))
        if table not in self._spellings:
            names = [*(new_rows.names(self) if new_rows and new_rows.names else ()), *(self.at(*table) or ())]
            self._spellings[table] = {plain(spelt): name for name in names for spelt in (name, shown.get(name, name))}
        spellings = self._spellings[table]
        check_plain(typed)
        if plain(typed) not in spellings:
            if new_rows is None or new_rows.names:
                raise unknown("name", typed, [shown.get(name, name) for name in dict.fromkeys(spellings.values())])
            _check_new_name(typed, cell_at(self.printed, table), new_rows)
            spellings[plain(typed)] = new_rows.spell(" ".join(typed.split()))
        return spellings[plain(typed)]

    def _new_rows(self, table: Key) -> NewRows | None:
        return self._house.open.get(table[0] + ".*" * (len(table) - 1))

    def _lay(self, key: Key, shape: Shape, given: Any) -> None:
        with self._faults.at(self._name, *key):
            if given is None or (isinstance(given, str) and not given.strip()):
                self._blank(key, shape)
            elif isinstance(shape, CellShape):
                self._lay_cell(key, shape, given)
            elif not isinstance(given, Mapping):
                names = shape.columns if isinstance(shape, RowShape) else self.at(*key) or ()
                raise InputError(f"{quoted(given)} is not allowed. Name what it is for: {', '.join(names)}.")
            else:
                for typed, inner in given.items():
                    with self._faults.at(self._name, *key, typed):
                        if not self._is_the_files_version(key, typed, inner):
                            self._lay(*self._entry(key, shape, typed, inner), inner)

    def _is_the_files_version(self, table: Key, typed: str, given: Any) -> bool:
        """`version = 1` at the end of a file falls under its last heading. It is no new row, and changes nothing."""
        if plain(typed) != "version" or not self._new_rows(table):
            return False
        if given != 1:
            raise InputError(misplaced("version"))
        return True

    def _entry(self, key: Key, shape: RowShape | TableShape, typed: str, given: Any) -> tuple[Key, Shape]:
        if isinstance(shape, RowShape):
            column = pick("key", typed, shape.columns)
            return (*key, column), shape.columns[column]
        row = (*key, self.row_named(key, typed))
        self._rows.setdefault(row[0], {})[row[1]] = None
        if self.at(*row) is None and isinstance(given, Mapping) and not isinstance(shape.row, CellShape):
            self._added[row] = shape.row
            self.put(row, {})
        return row, shape.row

    def _lay_cell(self, key: Key, shape: CellShape, given: Any) -> None:
        earlier, self.given[key] = self.at(*key) if key in self.given else ..., given
        try:
            cell, printed = shape.respelt(given), cell_at(self.printed, key)
        except InputError:
            self.put(key, None)
            raise
        if printed is None:
            cell = None if cell == shape.default or (cell == [] and not shape.required) else cell
        elif cell == shape.respelt(printed):
            cell = printed
        self.put(key, cell)
        if earlier not in (..., cell):
            raise InputError(f"It is given twice, as {cell_text(earlier) or 'blank'} and {cell_text(cell)}. Keep one.")

    def _blank(self, key: Key, shape: Shape) -> None:
        new_rows = self._new_rows(key[:-1]) if len(key) > 1 else None
        if not (new_rows and new_rows.removable) and (not isinstance(shape, CellShape) or shape.required):
            self.given[key] = ""
            raise InputError("This cannot be blank. Give it a value, or leave it out.")
        if self.given.get(key) is not None:
            raise InputError("It is given twice, once as blank. Keep one.")
        self.given[key] = None
        self.put(key, None)


def _check_new_name(typed: str, printed: Collection[str], new_rows: NewRows) -> None:
    if not plain(typed) or len(typed) > LONGEST_NAME:
        raise InputError(f"A new row needs a name of 1 to {LONGEST_NAME} characters.")
    if find(typed, new_rows.taken):
        raise InputError(f"{quoted(typed)} already means something else here. Give the row another name.")
    if meant := misspelling_of(typed, printed):
        raise InputError(
            f"There is no printed row {quoted(typed)}. Did you mean {meant}? For a new row, use a name less like it."
        )

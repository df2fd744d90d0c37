"""The rules that a battle began with, from its header. Every figure that the log holds stands.

A later release may need more than an old log has, and takes that from its own printed tables:

- a table, or a cell that cannot be blank, is filled in;
- a row is there for a rule that asks for it by name, but is never listed or counted. So a new range band does not
  lengthen an old game's ranges, and a new chit does not get into its pot.

What a house rule can blank stays blank.
"""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from firelane.battle.log import Header
from firelane.kit.procedure import RuleSet
from firelane.kit.registry import find_ruleset
from firelane.tables.changes import changed
from firelane.tables.draft import HouseSchema
from firelane.tables.printed import Tables, printed_tables
from firelane.tables.rules import NO_HOUSE_RULES, HouseRules, Rules
from firelane.tables.shapes import RowShape, Shape, TableShape
from firelane.text.errors import InputError, blaming, quoted


def ruleset_of(header: Header, what: str) -> RuleSet:
    """A battle's game: a built-in one, or the game file whose text it keeps."""
    if "game_file" not in header:
        return find_ruleset(header["ruleset"])
    from firelane.gamefiles.parts.loading import load_game  # the built-in games do not need the parser

    with blaming(f"{what} holds a game that cannot be played"):
        return load_game(header["game_file"])


def rulesets_in(header: Header, own: RuleSet) -> list[RuleSet]:
    """The rule sets whose tables a battle keeps: its own, and any that it borrows from."""
    return [own if name == header["ruleset"] else find_ruleset(name) for name in header["tables"]]


def rules_of(header: Header, own: RuleSet, what: str) -> Rules:
    tables: dict[type[Tables], Tables] = {}
    for ruleset, cells in zip(rulesets_in(header, own), header["tables"].values(), strict=True):
        for ruling in ruleset.rulings:
            if (option := header["rulings"].get(ruling.id, ruling.default)) not in ruling.options:
                raise InputError(
                    f"{what} has {quoted(option)} for {ruling.id}, which this version of Firelane does not have. "
                    "Update Firelane."
                )
        if cells != printed_tables(ruleset.tables).cells:
            read = _tables_of if ruleset.text is None else _game_file_tables
            tables[ruleset.tables] = read(ruleset, cells, what)
    return Rules(header["rulings"], HouseRules(header["house_rules"], {}, tables))


def _game_file_tables(game: RuleSet, stored: Mapping[str, Any], what: str) -> Tables:
    """The log has the game's own text, so any difference is a house rule, and is checked as one."""
    from firelane.kit.house_rules import with_cells

    printed = printed_tables(game.tables)
    changes = changed(printed.cells, {**printed.cells, **stored}, (game.name,))
    with blaming(f"{what} is damaged at line 1"):
        house = with_cells(NO_HOUSE_RULES, {change.key: change.house for change in changes}, games=(game,))
    return house.tables.get(game.tables, printed)


def _tables_of(ruleset: RuleSet, stored: Mapping[str, Any], what: str) -> Tables:
    printed, house = printed_tables(ruleset.tables), ruleset.part("house", HouseSchema) or HouseSchema()
    shapes = ruleset.tables.shapes()
    cells = {key: _filled(stored.get(key), printed.cells[key], shapes[key]) for key in shapes}
    tables = ruleset.tables(cells, like=printed)
    for key in cells:
        name, damaged = key.replace("-", "_"), f"{what} is damaged at line 1: its {ruleset.name} table {key}"
        try:
            setattr(tables, name, _backed(tables.read(key), getattr(printed, name), key, house, damaged))
        except ValidationError:
            raise InputError(f"{damaged} cannot be read.") from None
    return tables


def _filled(stored: Any, printed: Any, shape: Shape) -> Any:
    if stored is None or stored == printed:
        return printed
    if not (isinstance(stored, dict) and isinstance(printed, dict)):
        return stored
    if isinstance(shape, TableShape):
        return {name: _filled(row, printed.get(name), shape.row) for name, row in stored.items()}
    columns: Mapping[str, Any] = shape.columns if isinstance(shape, RowShape) else {}
    return {name: printed[name] for name, cell in columns.items() if cell.required} | stored


def _backed(table: Any, printed: Any, key: str, house: HouseSchema, damaged: str) -> Any:
    """`key` is the table as `HouseSchema.open` names it."""
    if not isinstance(table, dict):
        return table
    new_rows = house.open.get(key)
    behind = {} if new_rows and new_rows.removable else printed or {}
    if behind and not table:
        raise InputError(f"{damaged} is empty.")
    if behind and not new_rows and (strays := table.keys() - behind.keys()):
        raise InputError(
            f"{damaged} has a row {quoted(min(strays))}, which this version of Firelane does not have. Update Firelane."
        )
    rows = {name: _backed(row, (printed or {}).get(name), f"{key}.*", house, damaged) for name, row in table.items()}
    return _Rows(rows, behind, damaged)


class _Rows(dict[str, Any]):
    """A log's own rows, with the `printed` ones behind them."""

    def __init__(self, own: Mapping[str, Any], printed: Mapping[str, Any], damaged: str) -> None:
        super().__init__(own)
        self._printed, self._damaged = printed, damaged

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or name in self._printed

    def __missing__(self, name: str) -> Any:
        if name not in self._printed:
            raise InputError(f"{self._damaged} has no row {quoted(name)}.")
        return self._printed[name]

    def get(self, name: str, default: Any = None, /) -> Any:
        return self[name] if name in self else default  # noqa: SIM401

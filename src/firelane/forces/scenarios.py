"""The shape of a scenario: its setting, and each side's rows."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from firelane.forces.forces import Forces
from firelane.forces.game_files import ruleset_named
from firelane.forces.reports import Faults, Row
from firelane.forces.rows import Headings, as_text
from firelane.forces.sheets import MOST_COLUMNS, check_rows
from firelane.kit.inputs import Length
from firelane.kit.procedure import RuleSet
from firelane.kit.units import Name, Units, units_of
from firelane.text.distance import Distance
from firelane.text.errors import InputError, quoted
from firelane.text.formats import check_version
from firelane.text.names import find, pick, plain, unknown
from firelane.text.numbers import read_flag
from firelane.text.toml_advice import BACKSLASH, misplaced

VERSION = 1
TOGETHER = "together"
_MOST_SIDES = 20
_KEYS = (
    "version",
    "name",
    "notes",
    "ruleset",
    "game",
    "range",
    "scale",
    "first",
    "wasted-shots",
    "turns",
    "visibility",
    "map",
    "side",
)
_ONLY_AT_THE_TOP = ("version", "title", "ruleset", "game", "range", "scale", "first", "wasted-shots", "turns")
_PLAN_KEYS = ("orders", "deploy", "briefing")
_SIDE_KEYS = {key: key for key in ("name", "units", "roster", *_PLAN_KEYS)} | {"unit": "units"}
_ALSO = {"sides": "side", "title": "name"}
_NAME = Name("")


@dataclass(frozen=True)
class Side:
    """A side's rows. `shared` holds the columns that the side gives for all its units, and `plan` its orders."""

    where: str
    name: str | None = None
    rows: Sequence[Row] = ()
    roster: str | None = None
    shared: Mapping[str, object] = field(default_factory=dict)
    plan: Mapping[str, object] = field(default_factory=dict)

    @classmethod
    def of_tables(cls, tables: object, where: str, faults: Faults) -> "Side":
        """A unit's `stands` are its rows, of which the first has the unit's own keys."""
        rows = []
        for number, table in enumerate(_tables(tables, "units", where, faults), 1):
            at = f"{where}, unit {number}" + (f" ({quoted(table['name'])})" if "name" in table else "")
            stands = _tables(table.pop("stands") if lists_stands(table) else [], "stands", at, faults) or [{}]
            for place, stand in enumerate(stands, 1):
                rows.append(Row(f"{at}, stand {place}" if len(stands) > 1 else at, table | stand))
            check_rows(len(rows), where)
        return cls(where, rows=rows)

    def filled(self, units: Units[Any], headings: Headings) -> Iterator[Row]:
        """Its rows, with its name, and with what it gives for all where a unit's first row is blank."""
        if not (self.name or self.shared):
            yield from self.rows
            return
        seen, name = set(), None
        for row in self.rows:
            given = {headings.column(key): cell for key, cell in row.cells.items() if cell not in (None, "")}
            name = plain(as_text(given["name"])) if "name" in given else name
            shared = {} if units.several_rows and name in seen else self.shared
            seen.add(name)
            cells = {key: cell for key, cell in row.cells.items() if not (self.name and Headings.is_side(key))}
            more = {key: cell for key, cell in shared.items() if (headings.column(key) or key) not in given}
            side = {"side": self.name} if self.name else {}
            yield row._replace(cells=cells | more | side, defaults=(*row.defaults, *more))


@dataclass(frozen=True)
class Scenario:
    sides: Sequence[Side]
    ruleset: RuleSet | None = None
    keys: Mapping[str, object] = field(default_factory=dict)

    @cached_property
    def rows_by_side(self) -> dict[str, list[Row]]:
        """Each side's rows, without their side column. A blank side is as in the row above."""
        by_side: dict[str, list[Row]] = {}
        spellings: dict[str, str] = {}
        for side in self.sides:
            name = side.name or ""
            for row in side.rows:
                own = {key: cell for key, cell in row.cells.items() if not Headings.is_side(key)}
                name = next((as_text(cell) for key, cell in row.cells.items() if key not in own and cell), name)
                rows = by_side.setdefault(spellings.setdefault(plain(name), name), [])
                if any(cell not in (None, "") for cell in own.values()):  # not a line that only heads a side
                    defaults = tuple(key for key in side.shared if key not in own)
                    rows.append(row._replace(cells={**side.shared, **own}, defaults=defaults))
        return by_side

    def setting(self, forces: Forces, what: str, faults: Faults) -> Forces:
        """The forces with the scenario's name, range and options."""
        names = [side.name for side in self.sides if side.name]
        readers: dict[str, Callable[[object], Any]] = {
            "name": _NAME.read,
            "range": lambda given: read_range(given, forces.ruleset),
            "scale": lambda given: read_scale(given, forces.ruleset),
            "first": lambda given: read_first(given, names),
            "wasted-shots": read_flag,
        }
        for key in (key for key in readers if key in self.keys):
            try:
                forces = replace(forces, **{key.replace("-", "_"): readers[key](self.keys[key])})
            except InputError as error:
                faults.add(f"{what}, {key}", error)
        return forces


def read_range(given: object, ruleset: RuleSet) -> Length:
    Distance.read(given, units_of(ruleset).range_in)
    return given if isinstance(given, int | float) else str(given).strip()


def read_scale(given: object, ruleset: RuleSet) -> str:
    scales = units_of(ruleset).scales
    if not scales:
        raise InputError(f"{ruleset.title} has only one scale. Leave the scale out.")
    text = as_text(given)
    return pick("scale", f"{text}mm" if text.isdecimal() else text, scales)


def read_first(given: object, sides: Sequence[str]) -> str | None:
    """The side that fires first, or None when both fire at once."""
    side = pick("side", as_text(given) if type(given) is int else given, [*sides, TOGETHER])
    return side if side in sides else None


def scenario_key(typed: str) -> str | None:
    """The proper spelling of one of a scenario's own keys."""
    key = find(typed, [*_KEYS, *_ALSO])
    return key and _ALSO.get(key, key)


def side_key(typed: str) -> str | None:
    """The proper spelling of one of a side's own keys. Its other keys are columns, for all of its units."""
    return _SIDE_KEYS.get(plain(typed))


def read_scenario(
    table: Mapping[str, Any],
    what: str,
    faults: Faults,
    files: Mapping[str, object] | None = None,
    asked: RuleSet | None = None,
) -> Scenario:
    """`files` may hold the game file that it names, and `asked` is a rule set that was given apart from it."""
    check_versions([table], what, "scenario")
    keys: dict[str, Any] = {}
    for typed, value in table.items():
        key = scenario_key(as_text(typed))
        if key is None:
            faults.add(what, unknown("key", as_text(typed), _KEYS))
        elif keys.setdefault(key, value) is not value:
            faults.add(what, f"{key} is given twice, in two spellings. Keep one.")
    tables = _tables(keys.get("side", []), "side", what, faults)
    if len(tables) > _MOST_SIDES:
        raise InputError(f"{what} is past the limit of {_MOST_SIDES} sides. Put each side's units in its one table.")
    _check_for_misplaced_keys(tables, what)
    sides = [_side(side, number, what, faults) for number, side in enumerate(tables, 1)]
    names = [plain(side.name) for side in sides if side.name]
    if len(set(names)) < len(names):
        faults.add(what, "two sides have the same name. Give each its own.")
    return Scenario(sides, ruleset_named(keys, files or {}, asked, what), keys)


def is_played_on_a_table(keys: Mapping[str, object], plans: Mapping[str, Mapping[str, object]]) -> bool:
    """Whether it is a whole game, with movement and objectives, and not a stand-up fight."""
    return "turns" in keys or "map" in keys or any("orders" in plan for plan in plans.values())


def is_version(key: object) -> bool:
    return plain(as_text(key)) == "version"


def check_versions(tables: Iterable[Mapping[str, object]], what: str, kind: str) -> None:
    for table in tables:
        for key, cell in table.items():
            if is_version(key) and cell not in (None, ""):
                check_version(cell, VERSION, what, kind)


def _check_for_misplaced_keys(sides: Sequence[Mapping[str, Any]], what: str) -> None:
    """A key at the end of a file belongs to the last side, or to its last unit or stand."""
    table: object = sides[-1] if sides else None
    tables = list(sides[:-1])
    while isinstance(table, Mapping):
        tables.append(table)
        lists = [value for value in table.values() if isinstance(value, list) and value]
        table = lists[-1][-1] if lists else None
    keys = [key for table in tables for key in map(as_text, table) if find(key, _ONLY_AT_THE_TOP)]
    if keys:
        raise InputError("\n".join(f"{what}: {misplaced(key)}" for key in dict.fromkeys(keys)))


def _side(table: dict[str, Any], number: int, what: str, faults: Faults) -> Side:
    keys = {side_key(key) or key: value for key, value in table.items()}
    try:
        name = _NAME.read(keys.pop("name", f"Side {number}"))
    except InputError as error:
        faults.add(f"{what}, side {number}, name", error)
        name = f"Side {number}"
    where, roster = f"{what}, side {quoted(name)}", keys.pop("roster", None)
    if roster is not None and not (roster and isinstance(roster, str)):
        faults.add(where, f'roster is a file name, such as "allies.csv", not {quoted(roster)}.')
        roster = None
    elif roster and re.search(r"[\b\t\n\f\r]", roster):  # "lists\tanks.csv" has a tab in it
        faults.add(f"{where}, roster", BACKSLASH)
        roster = None
    elif roster is None and not keys.get("units"):
        faults.add(where, 'it has no units. Give units = [...] or roster = "file.csv".')
    rows = Side.of_tables(keys.pop("units", []), where, faults).rows
    plan = {key: keys.pop(key) for key in _PLAN_KEYS if key in keys}
    return Side(where, name, rows, roster, keys, plan)


def lists_stands(unit: Mapping[str, Any]) -> bool:
    """Whether a unit's `stands` are its rows. A game file may instead have an ordinary column of that name."""
    return isinstance(unit.get("stands"), list | tuple | Mapping)


def _tables(given: object, key: str, where: str, faults: Faults) -> list[dict[str, Any]]:
    if not isinstance(given, list | tuple) or not all(isinstance(table, Mapping) for table in given):
        shape = "Head each with [[side]]." if key == "side" else "Write each in braces: [{ ... }, { ... }]."
        faults.add(where, f"{key} must be a list of tables. {shape}")
        return []
    check_rows(len(given), where)
    if any(len(table) > MOST_COLUMNS for table in given):
        raise InputError(f"{where} is past the limit of {MOST_COLUMNS} keys in one table.")
    return [{as_text(name): value for name, value in table.items()} for table in given]

"""House rules: a name, rulings, and changes to any rule set's tables. They are data, and never run code."""

import json
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from firelane.kit.procedure import RuleSet
from firelane.kit.registry import find_ruleset, read_rulings, ruleset_names, ruleset_with
from firelane.tables.changes import Change, Key, as_toml, changed, dotted, each_cell, nested
from firelane.tables.draft import Draft, HouseSchema
from firelane.tables.faults import HouseRuleFaults
from firelane.tables.printed import Tables, printed_tables
from firelane.tables.rules import UNNAMED, HouseRules
from firelane.tables.shapes import check_plain
from firelane.text.decoding import check_size, read_toml
from firelane.text.errors import InputError, printable, quoted
from firelane.text.formats import check_version
from firelane.text.limits import MOST_ROWS
from firelane.text.names import find, pick

VERSION = 1
_OWN_KEYS = ("name", "version", "rulings")
_WHAT = "The house-rule file"
_DEEPEST = 8
_MOST_VALUES = 30 * MOST_ROWS


def read_house_rules(given: str | Mapping[str, Any], games: tuple[RuleSet, ...] = ()) -> HouseRules:
    """From TOML text, or the same as a table. The error has a line for each fault.

    They may change the built-in games, and any of these game files.

    >>> changes_of(read_house_rules('dirtside.validity.HVC.close = "h/h"'))
    [Change(key=('dirtside', 'validity', 'hvc', 'close'), printed='L/L', house='H/H')]
    """
    if isinstance(given, str):
        return _read_text(given, games, is_toml=True)
    if not isinstance(given, Mapping):
        raise InputError(f"rules: give house rules as TOML text or as a table, not {quoted(given)}.")
    return _read_text(_as_json(given), games, is_toml=False)


def with_cells(
    house: HouseRules,
    cells: Mapping[Key, Any],
    name: str | None = None,
    rulings: Mapping[str, str] | None = None,
    games: tuple[RuleSet, ...] = (),
) -> HouseRules:
    """The same house rules, with these cells changed and these rulings picked as well."""
    own = {"name": name or house.name, "rulings": {**house.rulings, **(rulings or {})}}
    return _read(own | nested(cells.items()), house.tables, games)


def house_part(ruleset: RuleSet) -> HouseSchema:
    """A rule set's `house` part. The default allows cells to be changed, but no rows to be added."""
    return ruleset.part("house", HouseSchema) or HouseSchema()


def changes_of(house: HouseRules) -> list[Change]:
    """Every cell that differs from the printed one. A key starts with its rule set."""
    return [
        change
        for kind, tables in house.tables.items()
        for change in changed(printed_tables(kind).cells, tables.cells, (ruleset_with(kind).name,))
    ]


def house_rules_table(house: HouseRules) -> dict[str, Any]:
    """Plain JSON that reads back as the same house rules."""
    own = {"version": VERSION, "name": house.name, "rulings": dict(house.rulings)}
    cells = ((change.key, "" if change.house is None else change.house) for change in changes_of(house))
    table: dict[str, Any] = json.loads(json.dumps(own | nested(cells)))
    return table


def house_rules_toml(house: HouseRules, comment: str = "") -> str:
    """A file that reads back as the same house rules."""
    sections: dict[Key, list[str]] = {(): [f"# {printable(line)}".rstrip() for line in comment.splitlines()]}
    for key, value in each_cell(house_rules_table(house)):
        sections.setdefault(key[:-1], [f"[{dotted(key[:-1])}]"]).append(f"{dotted(key[-1:])} = {as_toml(value)}")
    return "\n\n".join("\n".join(lines) for lines in sections.values()) + "\n"


def house_rules_in_short(house: HouseRules) -> str:
    """TOML with only what is changed, for a link. House rules that differ only in their remarks give the same."""
    cells = each_cell(house_rules_table(house))
    return "\n".join(f"{dotted(key)}={as_toml(value)}" for key, value in cells)


@lru_cache(maxsize=8)
def _read_text(text: str, games: tuple[RuleSet, ...], *, is_toml: bool) -> HouseRules:
    return _read(read_toml(text, _WHAT) if is_toml else json.loads(text), {}, games)


def _read(data: Mapping[str, Any], before: Mapping[type[Tables], Tables], games: tuple[RuleSet, ...]) -> HouseRules:
    """Apply the changes to the tables in `before`, or to the printed tables of a rule set that is not there."""
    check_version(data.get(find("version", data) or "", VERSION), VERSION, _WHAT, "house-rule")
    _check_rows(data)
    faults = HouseRuleFaults(top_level=(*_OWN_KEYS, *ruleset_names()))
    keys = list(dict.fromkeys([*_OWN_KEYS, *ruleset_names(), *(game.name for game in games)]))
    name, rulings = UNNAMED, dict[str, str]()
    sections: dict[str, list[Mapping[str, Any]]] = {}
    for typed, given in data.items():
        with faults.at(typed):
            key, given = _entry(typed, given, keys)
            if key == "name":
                name = _read_name(given)
            elif key != "version" and not isinstance(given, Mapping):
                raise InputError(f"{quoted(given)} is not allowed. Write [{key}] on a line, with its keys below.")
            elif key == "rulings":
                _read_rulings(given, rulings, faults)
            elif key != "version":
                sections.setdefault(key, []).append(given)

    drafts = {}
    for key in sorted(sections):
        # A game and an edited copy of it have the same name.
        for ruleset in [game for game in games if game.name == key] or [find_ruleset(key)]:
            under = before.get(ruleset.tables) or printed_tables(ruleset.tables)
            drafts[ruleset.tables] = draft = Draft(key, under, house_part(ruleset), faults)
            draft.apply(sections[key])
    cells = {kind: one.cells for kind, one in before.items()} | {kind: one.cells for kind, one in drafts.items()}
    tables = {**before, **{kind: draft.finish(cells) for kind, draft in drafts.items()}}
    faults.report()
    differing = [kind for kind, one in tables.items() if one.cells != printed_tables(kind).cells]
    return HouseRules(
        name, rulings, {kind: tables[kind] for kind in sorted(differing, key=lambda kind: ruleset_with(kind).name)}
    )


def _entry(typed: str, given: Any, keys: list[str]) -> tuple[str, Any]:
    """Read a top-level entry. A quoted key such as "dog.weapons" is split at its dots, like an unquoted one."""
    first, *path = typed.split(".", 5)
    return pick("key", first, keys), nested([(tuple(path), given)]) if path else given


def _read_name(given: object) -> str:
    check_plain(given)
    return str(given).strip() or UNNAMED


def _read_rulings(given: Mapping[str, Any], rulings: dict[str, str], faults: HouseRuleFaults) -> None:
    for typed, value in given.items():
        # Without quotes, TOML reads the dot of a ruling's id as a table.
        several = isinstance(value, Mapping) and value
        for name, option in ((f"{typed}.{rest}", value[rest]) for rest in value) if several else [(typed, value)]:
            with faults.at("rulings", name):
                _check_not_a_table(name)
                for ruling, picked in read_rulings({name: option}).items():
                    if rulings.setdefault(ruling, picked) != picked:
                        raise InputError(f"It is given twice, as {rulings[ruling]} and {picked}. Keep one.")


def _check_not_a_table(name: str) -> None:
    owner, _, rest = name.partition(".")
    if found := find(owner, ruleset_names()):
        ruleset = find_ruleset(found)
        table = find(rest, printed_tables(ruleset.tables).cells)
        if table and not find(name, [ruling.id for ruling in ruleset.rulings]):
            raise InputError(f"{table} is not a ruling. Move it out of [rulings], to a line under [{found}].")


def _as_json(given: Mapping[Any, Any]) -> str:
    """House rules that came as a dictionary, as JSON text to cache them by. The limits on a file apply."""
    size = values = 0

    def copied(value: Any, key: Key) -> Any:
        nonlocal size, values
        size, values = size + (len(value) if isinstance(value, str) else 1), values + 1
        check_size(size, _WHAT)
        if values + (len(value) if isinstance(value, Mapping) else 0) > _MOST_VALUES:
            raise _too_many_rows()
        if len(key) > _DEEPEST:
            raise InputError(f"{_WHAT} is nested too deeply to read.")
        if isinstance(value, Mapping):
            names = [name if isinstance(name, str) else quoted(name) for name in value]
            size += sum(map(len, names))
            return {name: copied(inner, (*key, name)) for name, inner in zip(names, value.values(), strict=True)}
        if isinstance(value, list | tuple):
            return [copied(item, (*key, str(place))) for place, item in enumerate(value, 1)]
        return _plain(value, key)

    return json.dumps(copied(given, ()))


def _plain(value: object, key: Key) -> object:
    if isinstance(value, int | Fraction) and max(abs(value.numerator), value.denominator).bit_length() > 64:
        raise InputError(f"{dotted(key)}: That number is too long.")
    if isinstance(value, Fraction | Decimal):
        return str(value)
    if value is None or isinstance(value, str | int | float):
        return value
    raise InputError(f"{dotted(key)}: {quoted(value)} is not allowed. Give a number, text, a list or a table.")


def _check_rows(data: Mapping[str, Any]) -> None:
    """Enforce the limit on rows, which are the third level of keys: rule set, table, row."""
    tables = (table for section in data.values() if isinstance(section, dict) for table in section.values())
    if sum(len(table) for table in tables if isinstance(table, dict)) > MOST_ROWS:
        raise _too_many_rows()


def _too_many_rows() -> InputError:
    return InputError(f"{_WHAT} is past the limit of {MOST_ROWS:,} rows. Keep only the rows that you change.")

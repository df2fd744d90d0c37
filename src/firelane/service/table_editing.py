"""The page's Tables: showing them, and writing a cell that was tapped into the text of the house rules."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from firelane.kit.house_rules import VERSION, changes_of, read_house_rules
from firelane.kit.procedure import RuleSet
from firelane.kit.registry import find_ruleset, game_files_among
from firelane.render.table_charts import charts_json
from firelane.service.options import rules_in_force, with_game_loaded
from firelane.tables.changes import Key, cell_text
from firelane.tables.printed import cell_at, printed_tables
from firelane.tables.shapes import CellShape, RowShape, Shape
from firelane.text.errors import InputError, quoted
from firelane.text.names import pick

_NEW_FILE = f'version = {VERSION}\nname = "Our house rules"\n'
# Each cell's keys, from its table down, with what was typed. None puts back what is printed.
_EDITS = TypeAdapter(Annotated[list[tuple[Annotated[Key, Field(min_length=1)], str | None]], Field(max_length=200)])


def about_tables(given: Mapping[str, Any]) -> dict[str, Any]:
    """The tables in force or, given `cells`, the `text` and `name` of the house rules with those cells changed."""
    request = with_game_loaded({key: value for key, value in given.items() if value is not None})
    ruleset, text = find_ruleset(request.get("ruleset")), request.get("rules")
    if "cells" not in request:
        return {"charts": charts_json(ruleset, rules_in_force(None, text, ruleset))}
    try:
        edits = _EDITS.validate_python(request["cells"])
    except ValidationError:
        raise InputError("cells: give a list of pairs, each with a cell's keys and its new text.") from None
    if not isinstance(text, str | None):
        raise InputError(f"rules: give the text of the house rules, not {quoted(text)}.")
    text = with_typed_cells(text or _NEW_FILE, ruleset, edits)
    if text == _NEW_FILE:  # the last cell was put back, and the user wrote nothing else
        return {"text": "", "name": ""}
    return {"text": text, "name": read_house_rules(text, game_files_among(ruleset)).name}


def with_typed_cells(text: str, ruleset: RuleSet, edits: Iterable[tuple[Key, str | None]]) -> str:
    """The same house rules with these cells changed. Their remarks and the order of their lines are kept."""
    from firelane.tables.rewriting import with_value, without  # showing the tables does not need tomlkit

    games, printed = game_files_among(ruleset), printed_tables(ruleset.tables).cells
    read_house_rules(text, games)
    as_printed = []
    for key, typed in edits:
        shape, was = _shape_at(ruleset, key), cell_at(printed, key)
        if typed is None and was is None:
            text = without(text, (ruleset.name, *key))
            continue
        if not isinstance(shape, CellShape):
            raise InputError(f"{quoted(key[-1])} is not a single cell.")
        value = was if typed is None else _read_typed(typed, shape)
        text = with_value(text, (ruleset.name, *key), "" if value is None else value)
        if cell_text(value) == cell_text(was):
            as_printed.append(key)
    changes = changes_of(read_house_rules(text, games))
    # A line that says what is printed can go, unless it holds a cell that would follow from another change.
    for key in as_printed:
        shorter = without(text, (ruleset.name, *key))
        if changes_of(read_house_rules(shorter, games)) == changes:
            text = shorter
    return text


def _shape_at(ruleset: RuleSet, key: Key) -> Shape:
    shape: Shape = RowShape(ruleset.tables.shapes())
    for name in key:
        if isinstance(shape, CellShape):
            raise InputError(f"{quoted(name)} is not in this table.")
        shape = shape.columns[pick("key", name, shape.columns)] if isinstance(shape, RowShape) else shape.row
    return shape


def _read_typed(typed: str, shape: CellShape) -> Any:
    """A list needs no brackets or quotes. Commas part its items, and so do spaces if it has only figures."""
    typed = typed.strip()
    if not typed:
        return None
    if not shape.is_list:
        return shape.respelt(typed)
    items = typed.strip("[]")
    separator = ";" if ";" in items else r"\s*,\s*|\s+" if re.fullmatch(r"[\d\s,.+-]+", items) else ","
    return shape.respelt([item.strip(' "') for item in re.split(separator, items.strip(" ,;"))])

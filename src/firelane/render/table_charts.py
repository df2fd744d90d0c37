"""A rule set's tables as the page shows them: in words, and with what it needs to change each cell."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from firelane.kit.house_rules import house_part
from firelane.kit.procedure import RuleSet
from firelane.render.rulebook import ShownTable, columns_of
from firelane.tables.changes import Key, cell_text
from firelane.tables.printed import Tables, about, cell_at, printed_tables
from firelane.tables.rules import Rules
from firelane.tables.shapes import CellShape, RowShape, TableShape
from firelane.tables.words import headings, plain_names
from firelane.text.words import sentence

_NAME = re.compile(r"[a-z]+(-[a-z]+)*")


def charts_json(ruleset: RuleSet, rules: Rules) -> list[dict[str, Any]]:
    formats, shown = ruleset.tables.number_formats(), headings(ruleset.tables)
    return [_Chart(ShownTable(ruleset, name, formats, rules), shown).to_json() for name in about(ruleset.tables)]


def in_words(name: str, abbreviations: Iterable[str] = ()) -> str:
    """A word with no vowel is an abbreviation without being listed.

    >>> [in_words(name, ["gev"]) for name in ("metres-to-the-cm", "fast-gev", "gms-h", "light-mg", "-1", "5-8")]
    ['metres to the cm', 'fast GEV', 'GMS-H', 'light MG', '-1', '5-8']
    """

    def word(found: re.Match[str]) -> str:
        is_short = found[0] in abbreviations or not (set(found[0]) & set("aeiouy") or found[0] in ("cm", "mm"))
        return found[0].upper() if is_short else found[0]

    words = re.sub(r"\b[a-z]+\b", word, name)
    return re.sub(r"(?<=[A-Za-z])-(?![A-Z]$)(?=\w)", " ", words)


def name_in_words(name: str, kind: type[Tables]) -> str:
    return plain_names(kind).get(name) or in_words(name, kind.abbreviations)


class _Chart:
    def __init__(self, table: ShownTable, headings: Mapping[Key, str]) -> None:
        self._table, self._headings = table, headings
        self._printed = printed_tables(table.ruleset.tables).cells[table.name]
        self._shape = table.ruleset.tables.shapes()[table.name]

    def to_json(self) -> dict[str, Any]:
        table, columns = self._table, self._columns()
        keys: list[Key] = [(key,) for key in table.cells] if isinstance(table.cells, Mapping) else [()]
        rows = [self._row(key, columns) for key in keys]
        return {
            "name": table.name,
            "title": table.about.title,
            "corner": self._headings.get((table.name,), ""),
            "columns": [{"key": column, "label": self._label("", column)} for column in columns],
            "rows": rows,
            "note": table.whose() if rows else "",
            "takes_rows": table.name in house_part(table.ruleset).open,
        }

    def _columns(self) -> list[str]:
        shape, cells = self._shape, self._table.cells
        if not isinstance(shape, TableShape) or isinstance(shape.row, CellShape):
            return []
        return list(shape.row.columns) if isinstance(shape.row, RowShape) and not cells else columns_of(cells.values())

    def _row(self, key: Key, columns: list[str]) -> dict[str, Any]:
        is_new = cell_at(self._printed, key) is None
        cells = [self._cell(place, is_new) for place in [(*key, column) for column in columns] or [key]]
        label = self._label(*key) if key else sentence(in_words(self._table.name))
        return {"key": key, "label": label, "cells": cells} | ({"added": True} if is_new else {})

    def _cell(self, key: Key, in_new_row: bool) -> dict[str, Any]:
        """`text` is what it shows. `typed` is there if its box starts otherwise, and `printed` if it was changed."""
        table, value, printed = self._table, cell_at(self._table.cells, key), cell_at(self._printed, key)
        typed = cell_text(value)
        cell = {"text": table.figure(self._value_in_words(value), *key) + table.mark(value, *key)}
        if cell["text"] != typed:
            cell["typed"] = typed
        return cell if value == printed or in_new_row else cell | {"printed": cell_text(printed)}

    def _value_in_words(self, value: Any) -> Any:
        if isinstance(value, list):
            return list(map(self._value_in_words, value))
        ruleset = self._table.ruleset
        is_name = isinstance(value, str) and (_NAME.fullmatch(value) or value in plain_names(ruleset.tables))
        return name_in_words(value, ruleset.tables) if is_name and ruleset.text is None else value

    def _label(self, *key: str) -> str:
        written = self._headings.get((self._table.name, *key))
        return written or sentence(name_in_words(key[-1], self._table.ruleset.tables))

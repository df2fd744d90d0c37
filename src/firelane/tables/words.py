"""What players are shown in place of a table's terser keys. A rule set keeps these in `words.toml`, if it has any."""

import tomllib
from functools import cache
from typing import Any

from firelane.tables.changes import Key, each_cell
from firelane.tables.printed import Tables, file_beside


@cache
def _words(module: str) -> dict[str, Any]:
    file = file_beside(module, "words.toml")
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}


def plain_names(kind: type[Tables]) -> dict[str, str]:
    """The names to show in place of codes, wherever the codes appear. Each name is accepted as input too."""
    names: dict[str, str] = _words(kind.__module__).get("names", {})
    return names


def with_plain_names(text: str, kind: type[Tables]) -> str:
    for code, name in plain_names(kind).items():
        text = text.replace(code, name)
    return text


def row_meanings(kind: type[Tables], table: str) -> dict[str, str]:
    return dict(_words(kind.__module__).get("rows", {}).get(table, {}))


def column_meanings(kind: type[Tables], table: str) -> dict[str, str]:
    return dict(_words(kind.__module__).get("columns", {}).get(table, {}))


def headings(kind: type[Tables]) -> dict[Key, str]:
    """What to show for a row, by (table, row), and for a column, by (table, "", column)."""
    words = _words(kind.__module__)
    columns = {(table, "", column): text for (table, column), text in each_cell(words.get("columns", {}))}
    return dict(each_cell(words.get("rows", {}))) | columns | kind.written_headings()

"""Changing one value in the text of a house-rule file, while keeping its remarks and its way of writing."""

import re
import tomllib
from collections.abc import MutableMapping
from functools import reduce
from itertools import pairwise
from typing import Any, TypeAlias
from uuid import uuid4

import tomlkit
from tomlkit.items import InlineTable

from firelane.tables.changes import Key, as_toml, dotted, nested
from firelane.tables.printed import cell_at
from firelane.text.decoding import tidied_toml
from firelane.text.names import find

_Table: TypeAlias = MutableMapping[str, Any]

_TO_CUT = uuid4().hex
_ROW = 3  # keys: the rule set, the table and the row


def with_value(text: str, key: Key, value: Any) -> str:
    """The text with a value at these keys, however it spells them.

    >>> print(with_value('[DOG]\\n"Damage Scale" = 2  # agreed', ("dog", "damage-scale"), 3), end="")
    [DOG]
    "Damage Scale" = 3  # agreed
    """
    document = tomlkit.parse(tidied_toml(text).rstrip("\n") + "\n")
    tables, names = _path_to(document, key)
    table, (name, *inner) = tables[-1], names[len(tables) - 1 :]
    added = ""
    if inner and not any(isinstance(one, InlineTable) for one in tables):
        # tomlkit misplaces a table that is added beside dotted keys, but one at the end is always valid.
        added = f"\n[{dotted(names[:-1])}]\n{dotted(names[-1:])} = {as_toml(value)}\n"
        table.pop(name, None)
    else:
        table[name] = tomlkit.value(as_toml(nested([(tuple(inner), value)]) if inner else value))
    return tomlkit.dumps(document).rstrip("\n") + "\n" + added


def _path_to(document: _Table, key: Key) -> tuple[list[_Table], list[str]]:
    """The tables that the file has on the way to a cell, and the cell's keys as the file spells them."""
    tables, names = [document], list(key)
    for depth, name in enumerate(key):
        table = tables[-1]
        if name not in table and re.search("[A-Za-z]", name):  # `find` cannot tell -1 from 1
            names[depth] = find(name, table) or name
        inner = table.get(names[depth])
        if depth == len(key) - 1 or not isinstance(inner, MutableMapping):
            break
        tables.append(inner)
    return tables, names


def without(text: str, key: Key) -> str:
    """The text without a cell or a row, or a heading that then has nothing under it."""
    document = tomlkit.parse(tidied_toml(text).rstrip("\n") + "\n")
    tables, names = _path_to(document, key)
    table, last = tables[-1], names[-1]
    if len(tables) < len(names) or last not in table:
        return text
    if any(isinstance(one, InlineTable) for one in tables):
        del table[last]
    elif isinstance(table[last], MutableMapping) and not isinstance(table[last], InlineTable):
        return reduce(without, [(*key, name) for name in table[last]], text)
    else:
        # tomlkit can take a table's remarks along with its last key, so the line is marked and then cut out.
        table[last] = _TO_CUT
    lines = [line for line in tomlkit.dumps(document).split("\n") if _TO_CUT not in line]
    left = tomllib.loads("\n".join(lines))
    emptied = [names[:depth] for depth in range(1, len(names)) if cell_at(left, names[:depth]) == {}]
    kept = [line for line, below in pairwise([*lines, ""]) if not _is_spare_heading(line, below, emptied)]
    return re.sub(r"\n{4,}", "\n\n", "\n".join(kept)).rstrip("\n") + "\n"


def _is_spare_heading(line: str, below: str, emptied: list[list[str]]) -> bool:
    """A table's heading stays if remarks follow it, as they do in a starter file. A row's always goes."""
    if not (heading := re.fullmatch(r"\s*\[(.+?)\]\s*(#.*)?", line)):
        return False
    spare = (names for names in emptied if len(names) >= _ROW or not below.startswith("#"))
    try:
        return any(tomllib.loads(f"[{heading[1]}]") == nested([(tuple(names), {})]) for names in spare)
    except tomllib.TOMLDecodeError:  # it is a line of a list
        return False

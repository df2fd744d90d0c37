"""Writing an edited outline back into its scenario's text. What was not edited stays as it was, comments included."""

import json
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable, Item, Table

from firelane.forces.editing.outline import SCENARIO, Outline, Outliner, inner_kind
from firelane.text.decoding import read_toml, tidied_toml

# The usual order of a new table's keys. Others come between these, as the editor added them.
_FIRST, _LAST = ("version", "kind", "name", "ruleset"), ("features", "objectives", "map", "side", "units", "stands")


def written(text: str, outline: Outline, outliner: Outliner) -> str:
    """The TOML `text`, changed so that its outline is this one."""
    before = outliner.outline(read_toml(text, "The scenario"))
    if _is_same(before, outline):
        return text
    document = tomlkit.parse(tidied_toml(text).rstrip("\n") + "\n" if text.strip() else "")
    _Writer(outliner).update(document, before, outline, SCENARIO)
    return tomlkit.dumps(document).rstrip("\n") + "\n"


class _Writer:
    def __init__(self, outliner: Outliner) -> None:
        self._outliner = outliner

    def update(self, table: Any, before: Outline, after: Outline, kind: str) -> None:
        """Change a table that has a heading, or the whole document, in place."""
        spellings = self._outliner.spellings(table, kind)
        for key in before.keys() - after.keys():
            del table[spellings[key]]
        for key in _in_order(after):
            typed, inner = spellings.get(key, key), inner_kind(kind, key, after[key])
            if key in before and _is_same(before[key], after[key]):
                continue
            if key not in before or not inner:
                table[typed] = _new_item(after[key], inner)
            elif (changed := self._changed(table[typed], before[key], after[key], inner)) is not None:
                table[typed] = changed

    def _changed(self, item: Any, before: Any, after: Any, kind: str) -> Item | None:
        """What replaces a table or a list of tables, or None if it was changed in place."""
        if isinstance(item, InlineTable):
            return self._inline(item, before, after, kind)
        if isinstance(after, dict):
            self.update(item, before, after, kind)
            return None
        if not (before and after):
            return _new_item(after, kind)
        self._update_list(item, before, after, kind)
        return None

    def _inline(self, table: InlineTable, before: Outline, after: Outline, kind: str) -> Item:
        """It is written afresh, since tomlkit does not space an added key as the others are spaced."""
        spellings, parts = self._outliner.spellings(table, kind), []
        for key in [*(key for key in before if key in after), *(key for key in _in_order(after) if key not in before)]:
            typed, inner = spellings.get(key, key), inner_kind(kind, key, after[key])
            item = tomlkit.item(table[typed]) if key in before else None
            if item is not None and inner and not _is_same(before[key], after[key]):
                changed = self._changed(item, before[key], after[key], inner)
                item = item if changed is None else changed
            elif item is None or isinstance(item, Table) or not _is_same(before[key], after[key]):
                item = tomlkit.value(_text_of(after[key]))
            parts.append(f"{tomlkit.key(typed).as_string()} = {item.as_string()}")
        return tomlkit.value(_in_braces(parts))

    def _update_list(self, items: AoT | Array, before: Sequence[Outline], after: Sequence[Outline], kind: str) -> None:
        """Each table is matched with the one that it came from, so that its comment stays beside it."""
        sources = _sources(before, after)
        for place in reversed(range(len(before))):
            if place not in sources.values():
                del items[place]
        for place, table in enumerate(after):
            if place not in sources:
                if isinstance(items, AoT):
                    items.insert(place, _headed_table(table, kind))
                else:
                    items.insert(place, tomlkit.value(_text_of(table)))
            elif not _is_same(old := before[sources[place]], table):
                changed = self._changed(items[place], old, table, kind)
                if changed is not None:
                    items[place] = changed


def _sources(before: Sequence[Outline], after: Sequence[Outline]) -> dict[int, int]:
    """The old place of each table that is kept, by its new place. Both run in the same order.

    Tables are matched first where they are equal, then by name, and then by their place among those that are left.
    """
    sources: dict[int, int] = {}

    def match(old: range, new: range, marks: Sequence[Any]) -> None:
        if not marks:
            sources.update(zip(new, old, strict=False))
            return
        olds, news = [marks[0](before[at]) for at in old], [marks[0](after[at]) for at in new]
        for verb, start, end, new_start, new_end in SequenceMatcher(None, olds, news, autojunk=False).get_opcodes():
            match(old[start:end], new[new_start:new_end], () if verb == "equal" else marks[1:])

    match(range(len(before)), range(len(after)), (_fingerprint, lambda table: _fingerprint(table.get("name"))))
    return sources


def _fingerprint(value: object) -> str:
    return json.dumps(value, sort_keys=True)


def _is_same(one: Any, other: Any) -> bool:
    """As `==`, except that true is not 1."""
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        return one.keys() == other.keys() and all(_is_same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_is_same, one, other))
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def _in_order(table: Outline) -> list[str]:
    order = [*_FIRST, *(key for key in table if key not in _FIRST + _LAST), *_LAST]
    return [key for key in order if key in table]


def _new_item(value: Any, kind: str | None) -> Item:
    """In the layout of the shipped scenarios: a heading for the map and each side, and a line for each unit."""
    if kind == "map":
        return _headed_table(value, kind)
    if kind == "side" and value:
        sides = tomlkit.aot()
        for side in value:
            sides.append(_headed_table(side, kind))
        return sides
    if kind and kind != "stand" and value:
        return tomlkit.value("[\n" + "".join(f"    {_text_of(table)},\n" for table in value) + "]")
    if isinstance(value, str) and "\n" in value and "\r" not in value:
        # TOML drops a line break that comes straight after the opening quotes.
        return tomlkit.value('"""\n' + "\n".join(_text_of(line)[1:-1] for line in value.split("\n")) + '"""')
    return tomlkit.value(_text_of(value))


def _headed_table(outline: Outline, kind: str) -> Table:
    table = tomlkit.table()
    for key in _in_order(outline):
        table[key] = _new_item(outline[key], inner_kind(kind, key, outline[key]))
    return table


def _text_of(value: Any) -> str:
    """A value on one line."""
    if isinstance(value, Mapping):
        return _in_braces([f"{tomlkit.key(key).as_string()} = {_text_of(value[key])}" for key in _in_order({**value})])
    if isinstance(value, list):
        return f"[{', '.join(map(_text_of, value))}]"
    # A JSON string is a TOML 1.0 string, but for one character. tomlkit writes escapes that only TOML 1.1 has.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _in_braces(parts: Sequence[str]) -> str:
    return f"{{ {', '.join(parts)} }}" if parts else "{}"

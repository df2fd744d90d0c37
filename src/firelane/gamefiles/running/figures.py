"""The working that is shown before the dice: each name with its modifiers, and the cells that the dice will need."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from firelane.dice.trace import Working
from firelane.gamefiles import tree
from firelane.gamefiles.running.values import Charts, shown
from firelane.gamefiles.running.wording import Reason, right_side, signed
from firelane.gamefiles.tables import Number, Row
from firelane.text.origin import derived
from firelane.text.words import sentence, spoken

LookUp = tuple[Row, Any, Any]  # a row, the key of a column, and the cell


@dataclass
class _Figure:
    label: str
    value: Any
    start: tuple[Any, str]  # its first value, and where that came from
    changes: dict[str, Any] = field(default_factory=dict)  # by reason: a modifier, or a new value as text


class Figures:
    def __init__(self, charts: Charts) -> None:
        self._charts = charts
        self._figures: dict[object, _Figure] = {}

    def assigned(self, line: tree.Assign, value: Any, cells: Sequence[LookUp]) -> None:
        source = "" if isinstance(line.value, tree.Constant) else right_side(line)
        if isinstance(line.value, tree.CellOf) and cells:
            source = self._place_of(cells[-1], with_column=True)
        source = line.reason or source
        figure = self._figures.get(line.name)
        if figure and line.name in tree.names_read(line.value):
            if value != figure.value:
                figure.changes[source] = f"= {shown(value)}"
            figure.value = value
        else:
            self._figures[line.name] = _Figure(sentence(spoken(line.name)), value, (value, source))

    def modified(self, name: str, before: Number, change: Number, reason: Reason, after: Number) -> None:
        figure = self._figures.setdefault(name, _Figure(sentence(spoken(name)), before, (before, "")))
        figure.value = after
        if change:
            words = reason.words({})
            earlier = figure.changes.get(words, 0)
            figure.changes[words] = change if isinstance(earlier, str) else change + earlier

    def left_to_dice(self, name: str) -> None:
        """The dice will change a name, so its figure is only where it starts."""
        if (figure := self._figures.pop(name, None)) and (figure.changes or figure.start[1]):
            figure.label += " before the dice"
            self._figures[name, "before"] = figure

    def looked_up(self, cells: Iterable[LookUp]) -> None:
        for look_up in cells:
            row, key, cell = look_up
            table = self._charts.tables[row.table]
            column = table.columns[table.find_column(key) or 0]
            label = sentence(table.title if column.band else column.written)
            place = self._place_of(look_up, with_column=bool(column.band))
            self._figures[row, column] = _Figure(label, cell, (cell, place))

    def _place_of(self, look_up: LookUp, *, with_column: bool) -> str:
        row, key, _ = look_up
        table = self._charts.tables[row.table]
        place = f"{table.name}: {table.rows[row.place].written}"
        return f"{place}, {table.columns[table.find_column(key) or 0].written}" if with_column else place

    def show(self, working: Working) -> None:
        for figure in self._figures.values():
            first, source = figure.start
            parts = [(_as_part(change), reason) for reason, change in figure.changes.items()]
            if source or (parts and first):
                parts.insert(0, (shown(first), source or "to start"))
            value = figure.value.name if isinstance(figure.value, Row) else figure.value
            working.show(figure.label, value, *parts, text=derived(shown(value), value))


def _as_part(change: Number | str) -> int | str:
    return change if isinstance(change, int | str) else signed(change)

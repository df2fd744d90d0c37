"""The cells that tuning may change, and the values that a player would accept in each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from firelane.analysis.sweeps.varying import named_values, read_runs
from firelane.dice.ladder import LADDER
from firelane.dice.notation import DiceSum, read_dice
from firelane.kit.procedure import RuleSet
from firelane.kit.registry import find_ruleset, ruleset_names
from firelane.kit.situation import inputs_of
from firelane.tables.changes import Key, dotted, each_cell
from firelane.tables.rules import Rules
from firelane.tables.shapes import CellShape, RowShape
from firelane.text.errors import InputError, blaming, quoted
from firelane.text.limits import LONGEST_INPUT
from firelane.text.names import find, unknown

MOST_FIGURES = 200
MOST_VALUES = 200

_STEPS_EACH_WAY = 20
_ROUND_STEPS = (50, 25, 10, 5)

# A cache of each column's values, keyed by rule set, table and column name.
_Columns: TypeAlias = dict[tuple[str, str, str | None], list[Any]]


class Tunable(NamedTuple):
    """A table cell, or one `item` of a list cell, with its `start` value and the ordered `values` to try."""

    key: Key
    item: int | None
    start: Any
    values: Sequence[Any]

    @property
    def nearest_first(self) -> list[Any]:
        """The values, nearest to `start` first, because a tie goes to the smaller change."""
        start = self.values.index(self.start)
        return [value for _, value in sorted(enumerate(self.values), key=lambda one: abs(one[0] - start))]


def read_tunables(given: object, ruleset: RuleSet, rules: Rules) -> list[Tunable]:
    """Find the cells that keys such as `validity.*.close` name. A key may list its own values after an `=`."""
    wanted = named_values(given, "cells", "validity.hvc")
    if not wanted or len(wanted) > MOST_FIGURES:
        raise InputError(
            f"Name from 1 to {MOST_FIGURES} tables, rows or cells that may change, with --cell KEY. "
            f"The tables are: {', '.join(rules.tables(ruleset.tables).cells)}."
        )
    figures: dict[tuple[Key, int | None], Tunable] = {}
    columns: _Columns = {}
    for pattern, values in wanted:
        with blaming(f"cell {quoted(pattern)}"):
            found = list(islice(_figures(pattern, values, ruleset, rules, columns), MOST_FIGURES + 1))
            figures |= {(figure.key, figure.item): figure for figure in found}
            if len(figures) > MOST_FIGURES:
                raise InputError(f"that is past the limit of {MOST_FIGURES} figures. Name rows or cells instead.")
            if not found:
                raise InputError(
                    "Firelane cannot tell which other values make sense here. List the values to try after an =."
                )
    return list(figures.values())


def _figures(pattern: object, given: object, ruleset: RuleSet, rules: Rules, columns: _Columns) -> Iterator[Tunable]:
    if not isinstance(pattern, str) or len(pattern) > LONGEST_INPUT:
        raise InputError("give a key as a house-rule file has it, with dots.")
    names = [name.strip().strip('"') for name in re.findall(r'"[^"]*"|[^.]+', pattern)] or [""]
    if ruleset.text is None and find(names[0], ruleset_names()):
        ruleset = find_ruleset(names.pop(0))
    elif find(names[0], [ruleset.name]) and not find(names[0], rules.tables(ruleset.tables).cells):
        del names[0]
    cells = rules.tables(ruleset.tables).cells
    for keys, item, cell in _matching(cells, names, ()):
        shape, start = _shape_at(ruleset, keys), cell if item is None else cell[item]
        if given is None:
            column = (ruleset.name, keys[0], None if len(keys) < 3 or keys[-1].isdigit() else keys[-1])
            if column not in columns:
                columns[column] = _column(cells[keys[0]], column[-1])
            takes_quarters = bool(_accepted([1.25], shape, cell, item, skip=True))
            near = _candidates(start, columns[column], ruleset, rules, takes_quarters)
            values = _accepted(near, shape, cell, item, skip=True)
        else:
            values = _accepted(_listed(given, start), shape, cell, item, skip=False)
        if start not in values:
            values = (
                sorted([*values, start]) if _is_number(start) and all(map(_is_number, values)) else [start, *values]
            )
        if len(values) > 1 or given is not None:
            yield Tunable((ruleset.name, *keys), item, start, values)


def _matching(cells: Any, names: Sequence[str], keys: Key) -> list[tuple[Key, int | None, Any]]:
    """The cells under `names`, where `*` is any one name, and a last number picks an item of a list, from 1."""
    if isinstance(cells, list):
        items = [str(place) for place in range(1, len(cells) + 1)]
        if names and (len(names) > 1 or names[0] not in (*items, "*")):
            raise InputError(f"{dotted(keys)} is a list. Name all of it, or one item from 1 to {len(cells)}.")
        return [(keys, item, cells) for item, place in enumerate(items) if not names or names[0] in (place, "*")]
    if not isinstance(cells, dict):
        if names:
            raise InputError(f"{dotted(keys)} is one cell, with no {quoted(names[0])} inside it.")
        return [(keys, None, cells)]
    if names and names[0] != "*":
        if (name := find(names[0], cells)) is None:
            raise unknown("key", names[0], cells)
        return _matching(cells[name], names[1:], (*keys, name))
    found, faults = [], []
    for name, inner in cells.items():
        try:
            found += _matching(inner, names[1:], (*keys, name))
        except InputError as error:  # not every row has every column
            faults.append(error)
    if faults and not found:
        raise faults[0]
    return found


def _shape_at(ruleset: RuleSet, keys: Key) -> CellShape:
    shape = ruleset.tables.shapes()[keys[0]]
    for key in keys[1:]:
        assert not isinstance(shape, CellShape)
        shape = shape.columns[key] if isinstance(shape, RowShape) else shape.row
    assert isinstance(shape, CellShape)
    return shape


def _accepted(values: Iterable[object], shape: CellShape, cell: Any, item: int | None, *, skip: bool) -> list[Any]:
    """The values in the table's own spelling. One that the cell cannot hold is an error, or with `skip` dropped."""
    accepted = []
    for value in values:
        with suppress(*([InputError] if skip else [])):
            accepted.append(shape.respelt(value) if item is None else shape.respelt([value] * len(cell))[item])
    return list(dict.fromkeys(accepted))


def _listed(given: object, start: object) -> list[object]:
    if isinstance(given, str) and not _is_number(start) and ".." not in given:
        given = given.split(",")
    runs = read_runs(given)
    if sum(run.size for run in runs) > MOST_VALUES:
        raise InputError(f"that is past the limit of {MOST_VALUES} values for a cell. Take longer steps.")
    return [value for run in runs for value in run.make()]


def _column(table: Any, name: str | None) -> list[Any]:
    """The distinct values in one column, or in the whole table if `name` is None. `True` and 1 are kept apart."""
    cells = (cell for keys, cell in each_cell(table) if name is None or keys[-1] == name)
    values = (value for cell in cells for value in (cell if isinstance(cell, list) else [cell]))
    return list({(type(value), value): value for value in values}.values())


def _candidates(
    start: Any, column: list[Any], ruleset: RuleSet, rules: Rules, takes_quarters: bool
) -> Sequence[object]:
    """Values of the same kind as `start`. The caller drops those that the cell cannot hold."""
    if isinstance(start, bool):
        return [False, True]
    if _is_number(start):
        # A game file's cells can all hold fractions, but a column of whole numbers is meant to stay whole.
        stays_whole = ruleset.text is not None and float not in map(type, column)
        return _near_numbers(start, list(filter(_is_number, column)), takes_quarters and not stays_whole)
    if re.match(r"\d*d\d", start):
        return _near_dice(read_dice(start))
    if re.fullmatch(r"[\d.]+(-[\d.]+)?", start):  # a band's ends are tied to its neighbours'
        return []
    inputs = (kind for procedure in ruleset.procedures for kind in inputs_of(procedure.situation).values())
    offered = (choices for kind in inputs if start in (choices := kind.choices(rules)))
    return [*next(offered, ()), *column]


def _near_numbers(start: float, column: list[float], takes_quarters: bool) -> list[float]:
    """Numbers around `start`, in steps that suit the column: a column of multiples of 5 gets steps of 5."""
    steps = (size for size in _ROUND_STEPS if all(one % size == 0 for one in column) and max(map(abs, column)) > size)
    step: float = next(steps, 1)
    if abs(start) < 5 and takes_quarters:
        step = 0.25
    return [round(start + step * away, 6) for away in range(-_STEPS_EACH_WAY, _STEPS_EACH_WAY + 1)]


def _near_dice(start: DiceSum) -> list[str]:
    """Up to two dice more or fewer, or another kind of die, with a bonus that is a little more or less."""
    count, kind = len(start.sides), start.sides[0]
    hands = [(start.sides + (kind,) * 2)[: count + more] for more in range(-min(2, count - 1), 3)]
    near = [DiceSum(hand, start.bonus + more) for hand in hands for more in range(-6, 7)]
    near += [DiceSum((sides,) * count, start.bonus + more) for sides in LADDER for more in range(-3, 4)]
    return [str(dice) for dice in sorted(near, key=lambda dice: sum(dice.sides) + len(dice.sides) + 2 * dice.bonus)]


def _is_number(value: object) -> bool:
    return type(value) in (int, float)

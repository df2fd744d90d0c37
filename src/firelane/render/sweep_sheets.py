"""A sweep as rows for a spreadsheet. Chances run from 0 to 1."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from firelane.analysis.sweeps.evaluation import Blank, SweepResult
from firelane.analysis.sweeps.sweep import value_text
from firelane.render import sweep_words as words
from firelane.render.exports import Value
from firelane.text.words import sentence

Row: TypeAlias = list[Value]

_MOST_COLUMNS = 1_000


def cell_rows(results: Sequence[SweepResult]) -> list[Row]:
    """A header, and then a row for each cell, with the figures of each measure. It can be read back as cases."""
    sweep, names = results[0].sweep, results[0].sweep.names
    columns: dict[str, Sequence[object]] = {}
    for result in results:
        figures = [*result.cells, result.gaps.differences] if result.compared else result.cells
        for figure, values in zip(("value", "other", "difference"), figures, strict=False):
            columns[f"{figure}: {result.sweep.measure.name}" if len(results) > 1 else figure] = values
    rows: list[Row] = [[*names, *columns, "note"]]
    for cell, row in enumerate(zip(*columns.values(), strict=True)):
        inputs = sweep.varied(cell)
        reasons = dict.fromkeys(_reason(value) for value in row if isinstance(value, Blank))
        rows.append([*(_input(inputs.get(name)) for name in names), *map(_figure, row), " ".join(reasons) or None])
    return rows


def sweep_sheets(results: Sequence[SweepResult]) -> dict[str, list[Row]]:
    sheets = {"Cells": cell_rows(results)}
    dimensions = results[0].sweep.dimensions
    if len(dimensions) > 1 and len(dimensions[1].points) <= _MOST_COLUMNS:
        for place, result in enumerate(results, 1):
            sheets[f"Grid {place}" if len(results) > 1 else "Grid"] = _grid(result)
    return sheets | {"About": [row for result in results for row in _about(result)]}


def _grid(result: SweepResult) -> list[Row]:
    sweep = result.sweep
    values: Sequence[object] = result.gaps.differences if result.compared else result.cells[0]
    down, across, *others = sweep.dimensions
    keys = [name for dimension in (*others, down) for name in dimension.names]
    rows: list[Row] = [[*keys, *(f"{across.names[0]} {value_text(*point.values())}" for point in across.points)]]
    for inputs, cells in sweep.panels():
        for point, row in zip(down.points, cells, strict=True):
            rows.append([*(_input((inputs | point).get(key)) for key in keys), *(_figure(values[one]) for one in row)])
    return rows


def _about(result: SweepResult) -> list[Row]:
    sweep = result.sweep
    what = words.with_unit(
        sentence(words.measured(sweep)), "0 to 1" if sweep.measure.is_chance else words.unit_of(sweep)
    )
    lines = [words.title(result), words.subtitle(result), words.answer(result)]
    if result.compared:
        first, second = words.variant_names(result)
        lines += [f"value: {what} with {first}.", f"other: the same with {second}.", "difference: other minus value."]
    else:
        lines.append(f"value: {what}.")
    return [[line] for line in lines]


def _input(value: object) -> Value:
    return value if isinstance(value, str | int | float | None) else value_text(value)


def _figure(value: object) -> float | None:
    return float(value) if isinstance(value, Fraction) else None


def _reason(blank: Blank) -> str:
    return f"No shot: {blank.reason}." if blank.no_shot else f"Not allowed: {' '.join(blank.reason.splitlines())}"

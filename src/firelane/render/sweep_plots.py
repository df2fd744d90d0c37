"""A sweep as a picture: lines for one varied input, a heat map for two, and small multiples for more."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from firelane.analysis.sweeps.evaluation import Blank, CellValue, SweepResult
from firelane.analysis.sweeps.sweep import Sweep
from firelane.analysis.sweeps.varying import Dimension, as_json_number
from firelane.render import sweep_words as words
from firelane.render.axes import Axis
from firelane.render.heat_maps import ColourScale, HeatMap, MapCell, heat_maps
from firelane.render.plots import Series, line_plot
from firelane.render.svg import one_above_another
from firelane.text.distance import Distance
from firelane.text.errors import InputError
from firelane.text.words import sentence, spoken

MOST_PANELS = 200


def sweep_plot(results: Sequence[SweepResult], width: int) -> str:
    """Chances over one input share a plot. Any other measures have one each."""
    first = results[0]
    if len(results) == 1:
        return _plot(first, width)
    sweep, title = first.sweep, words.joint_title(results)
    if first.compared or len(sweep.names) > 1 or not all(result.sweep.measure.is_chance for result in results):
        return one_above_another([_plot(result, width) for result in results], title)
    lines = [_series(sentence(words.column_title(result.sweep)), result.cells[0]) for result in results]
    across, about = _axis(sweep, sweep.dimensions[0]), words.subtitle(first)
    return line_plot(title, across, "Chance (%)", lines, subtitle=about, note=_note(first), chance=True, width=width)


def _series(name: str, values: Sequence[CellValue]) -> Series:
    return Series(name, [None if isinstance(value, Blank) else float(value) for value in values])


def _note(result: SweepResult) -> str:
    blanks = any(isinstance(value, Blank) for values in result.cells for value in values)
    return "A blank means no shot, or inputs that cannot go together." if blanks else ""


def _plot(result: SweepResult, width: int) -> str:
    sweep = result.sweep
    check_plottable(sweep)
    title, subtitle, chance = words.title(result), words.subtitle(result), sweep.measure.is_chance
    if result.compared:
        subtitle += f" {words.answer(result)}"
    down, across, *_ = *(_axis(sweep, dimension) for dimension in sweep.dimensions[:2]), Axis("", [""])
    note = _note(result)
    if len(sweep.names) == 1:
        names = words.variant_names(result) if result.compared else [""]
        lines = list(map(_series, map(sentence, names), result.cells))
        return line_plot(
            title, down, _amount_title(sweep), lines, subtitle=subtitle, note=note, chance=chance, width=width
        )

    spots, scale = shown_spots(result)
    spots = [spot and MapCell(spot.value, spot.text.removesuffix("%")) for spot in spots]
    panels = [
        HeatMap(sentence(sweep.in_words(inputs)), [[spots[cell] for cell in row] for row in rows])
        for inputs, rows in sweep.panels()
    ]
    return heat_maps(title, down, across, panels, scale, subtitle=subtitle, note=note, width=width)


def check_plottable(sweep: Sweep) -> None:
    if reason := too_large_to_plot(sweep):
        raise InputError(reason)


def too_large_to_plot(sweep: Sweep) -> str | None:
    panels = prod(len(dimension.points) for dimension in sweep.dimensions[2:])
    if panels <= MOST_PANELS:
        return None
    return (
        f"The plot would have {panels:,} panels, which is past the limit of {MOST_PANELS}. "
        "Vary the two inputs with the most values first, or write a .csv or .xlsx."
    )


def shown_spots(result: SweepResult) -> tuple[list[MapCell | None], ColourScale]:
    """What each cell of a grid shows, which is its value or its difference, and the scale that shades them."""
    sweep = result.sweep
    spots: list[MapCell | None]
    if result.compared:
        gaps = (gap if gap is None else float(gap) for gap in result.gaps.differences)
        spots = [None if gap is None else MapCell(gap, words.gap_figure(gap, sweep, "+")) for gap in gaps]
    else:
        spots = [
            MapCell(float(value), words.value_figure(value, sweep)) if isinstance(value, Fraction) else None
            for value in result.cells[0]
        ]
    title = words.difference_title(result) if result.compared else _amount_title(sweep)
    values = [spot.value for spot in spots if spot]
    return spots, ColourScale.over(values, title, chance=sweep.measure.is_chance, signed=result.compared)


def _amount_title(sweep: Sweep) -> str:
    return words.with_unit(sentence(words.measured(sweep)), words.unit_of(sweep))


def _axis(sweep: Sweep, dimension: Dimension) -> Axis:
    if len(dimension.names) > 1:
        labels = [", ".join(sweep.label(one.get(name)) or "-" for name in dimension.names) for one in dimension.points]
        return Axis(sentence(", ".join(words.input_title(sweep, name) for name in dimension.names)), labels)
    name = dimension.names[0]
    values, unit = [point.get(name) for point in dimension.points], sweep.bare_unit(name)
    if unit and None not in values:
        distances = [Distance.read(value, unit) for value in values]
        if len({distance.unit for distance in distances}) == 1:
            amounts = [as_json_number(distance.amount) for distance in distances]
            return Axis(words.with_unit(sentence(spoken(name)), distances[0].unit), amounts)
    plotted = [value if type(value) in (int, float) else sweep.label(value) for value in values]
    return Axis(sentence(words.input_title(sweep, name)), plotted)

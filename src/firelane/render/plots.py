"""Line plots. Each line has its own colour, dashes and marker, so that none depends on colour alone."""

from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from firelane.render.axes import Axis, label_below, mark_text, round_marks, title_below
from firelane.render.shades import LINE_COLOURS
from firelane.render.svg import BODY, MARGIN, Canvas, shortened, width_of

USUAL_WIDTH = 640
_DASHES = (None, "7 4", "2 3", "9 3 2 3")
# A circle, a square, a triangle and a diamond, each drawn from its centre.
_MARKERS = (
    "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
    "m-3-3h6v6h-6z",
    "m0-4.5l4 7.5h-8z",
    "m0-4.5l4.5 4.5-4.5 4.5-4.5-4.5z",
)
_ROOM_A_MARKER = 10
_KEY = 34


class Series(NamedTuple):
    """One line, with a value for each place along the axis. None leaves a gap."""

    name: str
    values: Sequence[float | None]


def line_plot(
    title: str,
    across: Axis,
    up: str,
    lines: Sequence[Series],
    *,
    subtitle: str = "",
    note: str = "",
    chance: bool = False,
    steps: bool = False,
    width: int = USUAL_WIDTH,
) -> str:
    """An SVG. Numbers `across` are placed to scale, and anything else evenly. Chances are drawn in percent.

    With `steps`, each value is drawn flat from the previous place to its own, like a range band.
    """
    canvas = Canvas(width, title, subtitle)
    if len(lines) > 1:
        _key(canvas, lines)
    canvas.paragraph(up, BODY)

    values = [0, *(value for line in lines for value in line.values if value is not None)]
    marks = round_marks(min(values), max(values), 5)
    labels = [mark_text(mark, chance=chance) for mark in marks]
    left, right = MARGIN + max(map(width_of, labels)) + 6, width - MARGIN
    top = canvas.y + 14
    bottom = top + max(180, width * 0.42)

    def height(value: float) -> float:
        return bottom - (bottom - top) * (value - marks[0]) / (marks[-1] - marks[0])

    for mark, label in zip(marks, labels, strict=True):
        canvas.rule(left, height(mark), right, height(mark), 0.15 if mark else 0.7)
        canvas.text(left - 6, height(mark) + 4, label, "end")
    places, below = _places(canvas, across, left, right, bottom)
    for index, line in enumerate(lines):
        _line(canvas, index, places, line.values, height, steps)
    canvas.y = title_below(canvas, across.title, (left + right) / 2, below)
    canvas.paragraph(note)
    return canvas.finished()


def _places(canvas: Canvas, across: Axis, left: float, right: float, bottom: float) -> tuple[list[float], float]:
    """Draw the bottom axis. Return where each value lies along it, and how far down its labels go."""
    numbers = across.numbers
    if not numbers or min(numbers) == max(numbers):
        each = (right - left) / len(across.values)
        places = [left + (place + 0.5) * each for place in range(len(across.values))]
        return places, label_below(canvas, across, left, each, bottom)
    low, high = min(numbers), max(numbers)
    room = max(map(width_of, across.labels)) + 12
    left, right = left + 8, right - room / 2 + 4
    places = [left + (right - left) * (value - low) / (high - low) for value in numbers]
    marks = sorted(numbers)
    if len(marks) > 13 or min(map(float.__sub__, sorted(places)[1:], sorted(places))) < room - 6:
        whole = all(value == int(value) for value in numbers)
        marks = round_marks(low, high, max(2, int((right - left) / (room + 14))), 1 if whole else 1e-4)
    for mark in marks:
        if low - 1e-9 <= mark <= high + 1e-9:
            x = left + (right - left) * (mark - low) / (high - low)
            canvas.rule(x, bottom, x, bottom + 4, 0.7)
            canvas.text(x, bottom + 16, mark_text(round(mark, 4), chance=False), "middle")
    return places, bottom + 18


def _line(
    canvas: Canvas,
    index: int,
    places: list[float],
    values: Sequence[float | None],
    height: Callable[[float], float],
    steps: bool,
) -> None:
    points = sorted(zip(places, values, strict=True), key=lambda point: point[0])
    marked = len(points) * _ROOM_A_MARKER <= canvas.width
    for _, stretch in groupby(points, lambda point: point[1] is None):
        known = [(f"{x:.1f}", f"{height(value):.1f}") for x, value in stretch if value is not None]
        run = path = [f"{x} {y}" for x, y in known]
        if steps:
            path = run[:1] + [f"{x} {y}" for (start, _), (end, y) in pairwise(known) for x in (start, end)]
        if run:
            _stroke(canvas, index, list(dict.fromkeys(path)), run if marked or len(run) == 1 else [])


def _stroke(canvas: Canvas, index: int, points: list[str], marked: list[str]) -> None:
    colour, dashes = LINE_COLOURS[index % len(LINE_COLOURS)], _DASHES[index % len(_DASHES)]
    canvas.add(
        "polyline",
        points=" ".join(points),
        fill="none",
        stroke=colour,
        stroke_width=2,
        stroke_linejoin="round",
        stroke_dasharray=dashes,
    )
    if marked:
        canvas.add("path", d="".join(f"M{point}{_MARKERS[index % len(_MARKERS)]}" for point in marked), fill=colour)


def _key(canvas: Canvas, lines: Sequence[Series]) -> None:
    x = float(canvas.width)
    for index, line in enumerate(lines):
        name = shortened(line.name, canvas.width - 2 * MARGIN - _KEY, BODY)
        room = _KEY + width_of(name, BODY)
        if x + room > canvas.width - MARGIN:
            x, canvas.y = MARGIN, canvas.y + 18
        start, middle, end = (f"{x + along:.1f} {canvas.y - 4:.1f}" for along in (0, 14, 28))
        _stroke(canvas, index, [start, end], [middle])
        canvas.text(x + _KEY, canvas.y, name, font_size=BODY)
        x += room + 14
    canvas.y += 8

"""A heat map of where each side's units fall, over the ground."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import ceil, sqrt

from firelane.kit.map.battlefield import Battlefield
from firelane.kit.map.shapes import Point
from firelane.render.map_counters import BLACK, WHITE, flag, objective_ring
from firelane.render.map_frame import ICON, ROW, Drawing, Entry, Frame, drawing_svg, key_of, placed
from firelane.render.map_marks import Ink, Lines, Mark, Words, rectangle
from firelane.render.svg import shortened, width_of
from firelane.text.words import sentence

# From light to dark, so that the order is the same in greyscale.
_HEAT = ("#ffe680", "#fdae42", "#ef5f28", "#b3131f", "#4d0019")
_SQUARES, _WIDTH, _TALLEST = 500, 420, 400


def losses_svg(
    field: Battlefield, falls: Mapping[str, Iterable[tuple[float, float, float]]], games: int, counted: str = "unit"
) -> str:
    """`falls` gives each side's losses in all the `games` together, as x, y and how many fell there.

    `counted` is what the game counts its losses in, such as "stand".
    """
    beside = field.size[0] < field.size[1]
    width = _WIDTH / 2 if beside else _WIDTH
    frame = Frame(field, (width, _TALLEST))
    across, up = (max(1, round(side / sqrt(field.size[0] * field.size[1] / _SQUARES))) for side in field.size)
    square = field.size[0] / across, field.size[1] / up
    counts = {side: Counter[tuple[int, int]]() for side in field.plans}
    for side, squares in counts.items():
        for x, y, count in falls.get(side, ()):
            place = max(0, min(across - 1, int(x / square[0]))), max(0, min(up - 1, int(y / square[1])))
            squares[place] += count / max(1, games)  # type: ignore[assignment]
    most = max((lost for squares in counts.values() for lost in squares.values()), default=0)

    ground, marks = frame.ground(), list[Mark]()
    for number, (side, squares) in enumerate(counts.items()):
        heading = shortened(f"{side}: {sum(squares.values()):.1f} {counted}s lost per game", width - 4, 9)
        table = Drawing([ground, *_heat(frame, squares, square, most), *frame.ticks()], (width, frame.height))
        left, top = (number * width, 0.0) if beside else (0.0, number * (frame.height + ROW))
        marks += [Words((left + 1, top + 12), heading, 9, bold=True), placed(table, left, top + ROW)]
    top = (frame.height + ROW) * (1 if beside else len(counts))
    key = key_of(_key(most, counted), _WIDTH, width_of)
    marks += [*frame.scale_bar(top, _WIDTH, width_of), placed(key, 0, top + ROW)]
    return drawing_svg(Drawing(marks, (_WIDTH, top + ROW + key.size[1])), "Where units fall", width_of, written=set())


def _heat(frame: Frame, squares: Mapping[tuple[int, int], float], square: Point, most: float) -> list[Mark]:
    """The ground is paled, so that the squares stand out. Each level has twice the losses of the one before,
    and fills more of its square.
    """
    left, top, right, bottom = frame.box
    marks: list[Mark] = [rectangle(Ink(WHITE, opacity=0.5), left, top, right - left, bottom - top)]
    levels: dict[int, list[list[Point]]] = {}
    for (column, row), lost in sorted(squares.items()):
        if lost > 0:
            level = max(0, len(_HEAT) - (ceil(most / lost + 1e-9) - 1).bit_length())
            half = 0.22 + 0.07 * level
            corners = [(column + 0.5 + x * half, row + 0.5 + y * half) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
            levels.setdefault(level, []).append([frame.at((x * square[0], y * square[1])) for x, y in corners])
    marks += [
        Lines(levels[level], Ink(_HEAT[level], "#7a4a20", 0.3, opacity=0.9), closed=True) for level in sorted(levels)
    ]
    for objective in frame.field.objectives:
        at = frame.at(objective.at)
        marks += [*objective_ring(at, objective.radius * frame.scale)[1:], *flag(at, None)]
    return [frame.clipped(marks)]


def _key(most: float, counted: str) -> list[list[Entry]]:
    if not most:
        return [[Entry([], "No unit fell in any game.")]]
    tops = [100 * most / 2 ** (len(_HEAT) - 1 - level) for level in range(len(_HEAT))]
    levels = [
        Entry([rectangle(Ink(colour, BLACK, 0.5), *ICON)], f"up to {round(top) if top >= 10 else round(top, 1):g}")
        for colour, top in zip(_HEAT, tops, strict=True)
    ]
    return [[Entry([], f"{sentence(counted)}s lost in each square, per 100 games:")], levels]

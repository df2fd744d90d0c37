"""What goes round the table in any picture of a map: ticks, a scale bar and a key. Sizes are in points."""

from collections.abc import Sequence
from math import floor, log10, sqrt
from typing import NamedTuple
from zlib import crc32

from firelane.kit.map.battlefield import Battlefield
from firelane.kit.map.shapes import Box, Point
from firelane.render.map import ground_of
from firelane.render.map_counters import BLACK, TYPE_SIZE, WHITE
from firelane.render.map_marks import Ink, Inset, Lines, Mark, Words, marks_svg, rectangle
from firelane.render.svg import WidthOf, as_text, shortened

# The room that the ticks and their numbers take: at the left, top, right and bottom.
AROUND = Box(26, 6, 12, 16)
ROW = 16
# A unit of the ground's textures, in points.
GRAIN = 0.68
_ICON, _MARGIN, _TITLE = (22, 14), 8, 12


class Drawing(NamedTuple):
    marks: Sequence[Mark]
    size: Point

    def above(self, other: "Drawing") -> "Drawing":
        return Drawing([*self.marks, placed(other, 0, self.size[1])], (self.size[0], self.size[1] + other.size[1]))


class Frame:
    """The table, as large as fits in `room` with its ticks. It is centred across the room, and at the top of it."""

    def __init__(self, field: Battlefield, room: Point) -> None:
        self.field, (width, depth) = field, field.size
        across, down = room[0] - AROUND.left - AROUND.right, room[1] - AROUND.bottom - AROUND.top
        self.scale = min(across / width, down / depth)
        left = AROUND.left + (across - width * self.scale) / 2
        self.box = Box(left, AROUND.bottom, left + width * self.scale, AROUND.bottom + depth * self.scale)
        self.height = self.box.top + AROUND.top
        self.step = _round_step(max(max(field.size) / 16, 30 / self.scale), field.unit)

    def at(self, point: Point) -> Point:
        return self.box.left + point[0] * self.scale, self.box.top - point[1] * self.scale

    def ground(self) -> Inset:
        """It is named for its content, so that two maps in one page can share it only if they are alike."""
        width, depth = self.field.size
        ground = ground_of(self.field.size, self.field.features, sqrt(width * depth) * self.scale / GRAIN)
        name = f"ground-{crc32(marks_svg(ground.marks).encode()):08x}"
        return ground._replace(at=self.box[:2], scale=width * self.scale / ground.size[0], name=name)

    def clipped(self, marks: Sequence[Mark]) -> Inset:
        """These marks, cut off at the edge of the table."""
        left, top, right, bottom = self.box
        return Inset(marks, (right - left, bottom - top), (left, top), origin=(left, top))

    def ticks(self) -> list[Mark]:
        """A faint grid and numbered edges, by which to lay out a real table."""
        left, top, right, bottom = self.box
        xs, ys = ([self.step * n for n in range(floor(side / self.step + 1e-9) + 1)] for side in self.field.size)
        across, up = [self.at((x, 0))[0] for x in xs], [self.at((0, y))[1] for y in ys]
        grid = [[(x, top), (x, bottom)] for x in across] + [[(left, y), (right, y)] for y in up]
        ticks = [[(x, bottom), (x, bottom + 3)] for x in across] + [[(left - 3, y), (left, y)] for y in up]
        return [
            Lines(grid, Ink(stroke=BLACK, width=0.4, opacity=0.16)),
            Lines(ticks, Ink(stroke=BLACK, width=0.7)),
            rectangle(Ink(stroke=BLACK, width=1.2), left, top, right - left, bottom - top),
            *(Words((x, bottom + 12), f"{n:g}", TYPE_SIZE, anchor="middle") for n, x in zip(xs, across, strict=True)),
            *(Words((left - 5, y + 3), f"{n:g}", TYPE_SIZE, anchor="end") for n, y in zip(ys, up, strict=True)),
        ]

    def scale_bar(self, top: float, room: float, width_of: WidthOf, note: str = "") -> list[Mark]:
        """One row. The bar is one square of the grid long."""
        field, length, y = self.field, min(self.step * self.scale, room / 3), top + 5
        bar = [
            rectangle(Ink(WHITE if n % 2 else BLACK, BLACK, 0.6), 1 + n * length / 2, y, length / 2, 4) for n in (0, 1)
        ]
        size = " by ".join(f"{side:g}" for side in field.size)
        text = f"{length / self.scale:.4g} {field.unit}. The table is {size} {field.unit}. {note}".strip()
        return [*bar, Words((length + 6, y + 5), shortened(text, room - length - 6, TYPE_SIZE, width_of), TYPE_SIZE)]


def _round_step(least: float, unit: str) -> float:
    """Tables in inches are laid out by the foot."""
    if unit == "in" and 2 < least <= 48:
        return next(step for step in (3, 6, 12, 24, 48) if step >= least)
    power = 10.0 ** floor(log10(least))
    return next(power * step for step in (1, 2, 5, 10) if power * step >= least)


class Entry(NamedTuple):
    """One thing in a key. Its icon is drawn round `ICON_MIDDLE`."""

    icon: Sequence[Mark]
    text: str


ICON_MIDDLE = _ICON[0] / 2, _ICON[1] / 2
ICON = Box(0, 0, *_ICON)


def key_of(groups: Sequence[Sequence[Entry]], room: float, width_of: WidthOf) -> Drawing:
    """Entries run across like words, and each group starts a new row."""
    marks: list[Mark] = []
    y = 0.0
    for group in filter(None, groups):
        x = 0.0
        for icon, whole in group:
            indent = _ICON[0] + 3 if icon else 0
            text = shortened(whole, room - indent, TYPE_SIZE, width_of)
            if x + (width := indent + width_of(text, TYPE_SIZE)) > room and x:
                x, y = 0, y + ROW
            marks += [Inset(icon, _ICON, (x, y + 1))] if icon else []
            marks.append(Words((x + indent, y + 11), text, TYPE_SIZE))
            x += width + 9
        y += ROW
    return Drawing(marks, (room, y))


def placed(drawing: Drawing, left: float, top: float) -> Inset:
    return Inset(drawing.marks, drawing.size, (left, top))


def drawing_svg(
    drawing: Drawing, title: str, width_of: WidthOf, *, headed: bool = True, written: set[str] | None = None
) -> str:
    """A whole SVG on white paper, in a dark page too. Unless it is `headed`, the title is only for screen readers."""
    top = _MARGIN + (_TITLE + 6) * headed
    width, height = round(drawing.size[0] + 2 * _MARGIN), round(drawing.size[1] + top + _MARGIN)
    heading = Words((_MARGIN, _MARGIN + _TITLE), shortened(title, drawing.size[0], _TITLE, width_of), _TITLE, bold=True)
    marks: list[Mark] = [rectangle(Ink(WHITE), 0, 0, width, height), placed(drawing, _MARGIN, top)]
    marks += [heading] if headed else []
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="firelane-map" role="img" width="{round(width * 1.6)}" '
        f'height="{round(height * 1.6)}" viewBox="0 0 {width} {height}" '
        f"font-family=\"'Roboto Condensed', sans-serif\"><title>{as_text(title)}</title>"
        f"{marks_svg(marks, written)}</svg>\n"
    )

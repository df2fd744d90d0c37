"""Putting names on a map so that they cover neither each other nor the units."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, product
from math import cos, radians, sin

from firelane.kit.map.shapes import Box, Point
from firelane.render.map_counters import TYPE_SIZE, WHITE
from firelane.render.map_marks import Ink, Mark, Words, line
from firelane.render.svg import WidthOf, shortened

_CELL, _HEIGHT, _LONGEST = 2, TYPE_SIZE + 1, 120
# In degrees clockwise from up, the best first.
_DIRECTIONS = (180, 0, 90, 270, 135, 225, 45, 315)
# How much farther off a name may go, when there is no room beside what it names.
_FAR = (9, 18, 28, 40, 54)
_NUMBERED = re.compile(r"(.+) ([1-9][0-9]?)")


def name_and_number(name: str) -> tuple[str, str]:
    """`Panther 2` is a Panther with a 2 on its counter."""
    found = _NUMBERED.fullmatch(name)
    return (found[1], found[2]) if found else (name, "")


def named_together(names: Iterable[str]) -> str:
    """Several names in few words.

    >>> named_together(["Tank 5", "HQ", "Tank 1", "Tank 2", "Tank 3"])
    'Tank 1-3, 5; HQ'
    """
    numbers: dict[tuple[str, bool], list[int]] = {}
    for stem, number in map(name_and_number, names):
        numbers.setdefault((stem, bool(number)), []).extend([int(number)] if number else [])
    return "; ".join(f"{stem} {', '.join(_runs(own))}".strip() for (stem, _), own in numbers.items())


def _runs(numbers: Iterable[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        yield f"{first}-{rest[-1]}" if rest else str(first)


class Labels:
    """Each name takes the best place that is still free, so the most important are added first."""

    def __init__(self, within: Box, width_of: WidthOf) -> None:
        self._within, self._width_of = within, width_of
        self._taken: set[tuple[int, int]] = set()
        self.leaders: list[Mark] = []
        self.words: list[Mark] = []

    def keep_clear(self, box: Box) -> None:
        self._taken.update(_cells(box))

    def add(
        self, text: str, points: Sequence[Point], gap: float, colour: str, *, bold: bool = True, pointed: bool = False
    ) -> bool:
        """Write a name `gap` from one of the points, or else farther off with a line to it. False if nothing is free.

        With no gap, it is first tried right on each point, and is never put far off. A `pointed` name always has
        a line.
        """
        text = shortened(text, _LONGEST, TYPE_SIZE, self._width_of)
        half = self._width_of(text, TYPE_SIZE) / 2 + 1.5, _HEIGHT / 2
        extras = _FAR[:2] if not gap else (5, *_FAR) if pointed else (0, *_FAR)
        for point, middle, edge in _places(points, gap, half, extras):
            box = Box(middle[0] - half[0], middle[1] - half[1], middle[0] + half[0], middle[1] + half[1])
            if self._within.holds(box[:2]) and self._within.holds(box[2:]) and self._taken.isdisjoint(_cells(box)):
                self.keep_clear(box)
                baseline = middle[0], middle[1] + TYPE_SIZE * 0.33
                self.words.append(Words(baseline, text, TYPE_SIZE, colour, "middle", bold, WHITE))
                self.leaders += [line(Ink(stroke=colour, width=0.6), point, edge)] if edge else []
                return True
        return False


def _places(
    points: Sequence[Point], gap: float, half: Point, extras: Sequence[float]
) -> Iterator[tuple[Point, Point, Point | None]]:
    """Each point, the middle of a label for it, and where a line from the point meets that label if it needs one."""
    if not gap:
        yield from ((point, point, None) for point in points)
    for extra, direction, point in product(extras, _DIRECTIONS, points[:6]):
        right, down = round(sin(radians(direction)), 3), round(-cos(radians(direction)), 3)
        edge = point[0] + right * (gap + extra), point[1] + down * (gap + extra)
        middle = edge[0] + half[0] * ((right > 0) - (right < 0)), edge[1] + half[1] * ((down > 0) - (down < 0))
        yield point, middle, edge if extra and gap else None


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = (int(side // _CELL) for side in box)
    return product(range(left, right + 1), range(top, bottom + 1))

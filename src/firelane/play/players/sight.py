"""Sight lines between places, kept because the players ask about the same ones in game after game."""

from dataclasses import dataclass
from functools import cache, partial
from math import dist
from typing import TypeAlias

from firelane.kit.map.shapes import Point, bearing
from firelane.kit.map.terrain import Terrain
from firelane.play.players.shot_odds import ShotOdds
from firelane.text.memo import Memo

# About 40 MB of them.
_MOST_LINES = 300_000


@dataclass(frozen=True, eq=False)
class View:
    """What the ground decides about fire along a clear line: the range band, and the shelter at each end."""

    band: int
    shelter_here: tuple[str, ...]
    shelter_there: tuple[str, ...]


# The view from here to there, and the direction of there. It is None if there is no sight.
Line: TypeAlias = tuple[View, float] | None


class SightLines:
    """`to[there][here]` is the line from here to there."""

    def __init__(self, terrain: Terrain, odds: ShotOdds) -> None:
        self._terrain, self._odds, self._view, self._count = terrain, odds, cache(View), 0
        self.to: Memo[Point, Memo[Point, Line]] = Memo(lambda there: Memo(partial(self._line, there)))

    def _line(self, there: Point, here: Point) -> Line:
        self._count += 1
        if not self._count % _MOST_LINES:
            self.to.clear()
        terrain = self._terrain
        if not terrain.in_sight(here, there):
            return None
        band = self._odds.band_of(dist(here, there))
        view = self._view(band, tuple(terrain.shelter(here, there)), tuple(terrain.shelter(there, here)))
        return view, bearing(here, there)

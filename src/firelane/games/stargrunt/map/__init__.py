"""Large Scale Stargrunt on a map. The game's own referee runs it, and the map answers what that would ask."""

from functools import cache
from typing import Any

from firelane.games.stargrunt.map import drawing, referee
from firelane.games.stargrunt.map.answers import MapMeasurer
from firelane.games.stargrunt.map.ground import StargruntGround
from firelane.games.stargrunt.referee.table import Measurer
from firelane.kit.map.rules import Mark
from firelane.kit.referee import Referee


class StargruntMap(StargruntGround):
    table: Measurer = MapMeasurer()

    @classmethod
    @cache
    def referee(cls) -> Referee[Any]:
        return referee.on_a_map()

    def marks(self, game: Any) -> list[Mark]:
        return drawing.marks(game)


MAP = StargruntMap

"""`play`: the computer plays one whole game of a scenario, for both sides."""

from collections.abc import Mapping
from typing import Any

from firelane.battle.playing import play_into_a_log
from firelane.kit.map.rules import map_of
from firelane.play.players.tactics import read_tactics
from firelane.render.document import Document, Grid, Line
from firelane.service.matches import Opened, match_in
from firelane.service.options import HouseRulesGiven, seed_or_new
from firelane.service.result import Result
from firelane.text.words import count_of


class PlayedGame(Result):
    def __init__(self, opened: Opened, tactics: object, seed: int) -> None:
        self._tactics = read_tactics(tactics, map_of(opened.match.game).field.plans)
        self._seed, self._warnings = seed, list(opened.warnings)
        battle, self.log = play_into_a_log(opened.match, opened.name, self._tactics, seed)
        self._game = battle.state

    def to_json(self) -> dict[str, Any]:
        game = self._game
        played = {"winner": game.result and game.result.winner, "turns": game.turn, "seed": self._seed}
        return played | {"tactics": dict(self._tactics), "log": self.log.decode(), "warnings": self._warnings}

    def _document(self) -> Document:
        game = self._game

        def row(side: str) -> list[str]:
            units = [unit for unit in game.units.values() if unit.side == side]
            held = [name for name, holder in game.state_of_play.held.items() if holder == side]
            lost = f"{sum(unit.out for unit in units)} of {len(units)}"
            return [side, self._tactics[side], lost, ", ".join(held) or "nothing"]

        return [
            [Line(str(game.result), "answer"), Line(f"The game lasted {count_of(game.turn, 'turn')}.")],
            [Grid(list(map(row, self._tactics)), "llll", ["Side", "Played by", "Units lost", "Holds"])],
            [*(Line(warning, "warning") for warning in self._warnings), Line(f"Seed {self._seed}", "quiet")],
        ]


def play(
    scenario: object,
    rosters: Mapping[str, object] | None = None,
    tactics: Mapping[str, str] | None = None,
    seed: int | None = None,
    rulings: Mapping[str, str] | None = None,
    rules: HouseRulesGiven = None,
    file_name: str | None = None,
) -> PlayedGame:
    seed = seed_or_new(seed)
    return PlayedGame(match_in(scenario, None, rosters, rulings, rules, file_name), tactics, seed)

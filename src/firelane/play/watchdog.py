"""A guard for every loop in which the computer plays on by itself."""

from typing import Any

from firelane.kit.referee_state import Game

# Far more than any unit takes in a turn, with all the tests and choices that it can bring about.
_MOST_ACTIONS_A_UNIT = 200


class EndlessTurn(RuntimeError):
    """A player keeps taking actions that do not move the game on. That is a fault in Firelane."""


class Watchdog:
    """A game has a last turn, so it ends if each turn does."""

    def __init__(self) -> None:
        self._turn = self._actions = 0

    def count(self, game: Game[Any], action: str) -> None:
        self._turn, self._actions = game.turn, self._actions + 1 if game.turn == self._turn else 1
        if self._actions > _MOST_ACTIONS_A_UNIT * len(game.units):
            raise EndlessTurn(f"Turn {game.turn} does not end. The last action was {action}.")

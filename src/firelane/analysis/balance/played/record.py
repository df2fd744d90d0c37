"""Playing one game, and noting what balance needs to know about it."""

import gc
import sys
from collections.abc import Mapping
from typing import Any, NamedTuple

from firelane.analysis.balance.kinds import fighting_of
from firelane.battle.battle import Battle
from firelane.kit.referee_forms import names_in
from firelane.kit.referee_state import Game, Piece
from firelane.play.players.tactics import play_out
from firelane.text.progress import stop_if_unwanted

# What the players have worked out grows with every game. It is dropped once it takes this many of Python's blocks of
# memory, which is about 220 MB.
_MOST_BLOCKS = 2_900_000
# A browser's Python counts no blocks, so there they are estimated. Two companies' first 50 games take 45 an action.
_BLOCKS_AN_ACTION = 60


class Setup(NamedTuple):
    """All that another process needs to play a scenario. `opening` is the first line of a battle's log."""

    opening: bytes
    tactics: Mapping[str, str]


class Loss(NamedTuple):
    """A unit lost `amount` of what its game counts losses in, such as stands, at this point of the map.

    `by` is the unit that last picked it as a target, if any has.
    """

    turn: int
    unit: str
    amount: int
    at: tuple[float, float]
    by: str | None


class GameRecord(NamedTuple):
    """One finished game. `holders` has, for each turn that was played, the side that ended it with each objective.

    `on_points` is false if the game ended because a side had nothing left to fight with.
    """

    seed: int
    winner: str | None
    on_points: bool
    actions: int
    holders: list[dict[str, str | None]]
    losses: list[Loss]
    first_targets: dict[str, str]
    rulings: list[str]

    @property
    def turns(self) -> int:
        return len(self.holders)


class Recorder:
    """Plays games from one setup. They share what the players have worked out about the map and the odds."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._start_afresh()
        self._fighting = fighting_of(self._start.ruleset)

    def _start_afresh(self) -> None:
        self._start = Battle(self.setup.opening).match
        gc.collect()  # a map and what is known about it refer to each other
        self._actions = 0
        self._blocks_at_first = self._blocks()

    def _blocks(self) -> int:
        return sys.getallocatedblocks() or self._actions * _BLOCKS_AN_ACTION

    def play(self, seed: int) -> GameRecord:
        if self._blocks() - self._blocks_at_first > _MOST_BLOCKS:
            self._start_afresh()
        match = self._start.clone()
        before: Game[Any] = match.game
        actions, holders, losses = 0, [], []
        first_targets, last_firers = dict[str, str](), dict[str, str]()
        lost = {name: self._lost_by(unit) for name, unit in before.units.items()}
        for decision in play_out(match, self.setup.tactics, seed):
            stop_if_unwanted()
            game, actions = match.game, actions + 1
            firers, target = decision.inputs.get("unit", ()), decision.inputs.get("target")
            if isinstance(target, str):
                for firer in names_in(firers):  # several units may combine their fire
                    if game.units[firer].side != game.units[target].side:  # a rally has a target too
                        first_targets.setdefault(firer, target)
                        last_firers[target] = firer
            for name in game.changed_since(before):
                unit = game.units[name]
                if (more := self._lost_by(unit) - lost[name]) > 0:
                    losses.append(Loss(before.turn, name, more, unit.at, last_firers.get(name)))
                    lost[name] += more
            # One action can end several turns, if nobody has anything to do in them.
            turns_ended = game.turn - before.turn + bool(game.result)
            holders += [dict(game.state_of_play.held) for _ in range(turns_ended)]
            before = game
        assert match.result is not None
        self._actions += actions
        holders = holders or [dict(before.state_of_play.held)]
        on_points = not match.referee.beaten_sides(match.game, match.rules)
        rulings = [ruling.id for ruling in match.rules.consulted]
        return GameRecord(seed, match.result.winner, on_points, actions, holders, losses, first_targets, rulings)

    def _lost_by(self, unit: Piece) -> int:
        """A unit that is out of the fight counts as wholly lost."""
        if unit.out:
            return self._fighting.size(unit.listed)
        return unit.losses().get(f"{self._fighting.losses_in}s", 0)

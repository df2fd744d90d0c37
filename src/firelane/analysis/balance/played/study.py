"""A scenario's balance by play: its games, and the search for what would even it."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from random import Random

from firelane.analysis.balance.fight import Ending
from firelane.analysis.balance.kinds import fighting_of
from firelane.analysis.balance.played.record import Setup
from firelane.analysis.balance.played.tally import Tally
from firelane.analysis.balance.played.workers import Workers
from firelane.battle.battle import opening
from firelane.battle.playing import play_into_a_log
from firelane.dice.ways import Ways
from firelane.forces.forces import Forces
from firelane.kit.procedure import RuleSet
from firelane.kit.referee import referee_of
from firelane.kit.registry import find_ruleset
from firelane.kit.units import Unit
from firelane.play.match import Match
from firelane.play.players.tactics import read_tactics
from firelane.queries.sampling import margin_of_mean
from firelane.tables.rules import Rules
from firelane.text.progress import report

# Unless a number of games is asked for, play stops once every chance is known this well. 200 games always do that.
USUAL_MARGIN, USUAL_GAMES = 0.07, 200
_GAMES_BETWEEN_CHECKS = 50


def seeds_for(purpose: str, seed: int) -> Iterator[int]:
    """A seed for each game. Every purpose has its own, so a change is never confirmed by the games that found it."""
    draw = Random(f"{purpose} {seed}").random
    while True:
        yield int(draw() * 1_000_000_000)


class PlayedStudy:
    """`tally` has the games so far. `games` is how many were asked for, if a number was."""

    def __init__(self, forces: Forces, rules: Rules, tactics: object, seed: int, games: int | None) -> None:
        assert forces.battlefield is not None
        self.forces, self.battlefield, self.rules = forces, forces.battlefield, rules
        self.seed, self.games = seed, games
        self.names, self.fighting = list(forces.sides), fighting_of(forces.ruleset)
        self.tactics = read_tactics(tactics, self.names)
        self.setup, self.tally = self.set_up(forces)
        # What the organiser should know: about the roster, and about any game that could not be finished.
        self.warnings = list(forces.notes)

    def set_up(self, forces: Forces) -> tuple[Setup, Tally]:
        """The start of this scenario or of a changed one, with an empty tally for it."""
        assert forces.battlefield is not None
        match = Match.begin(forces, self.rules)
        side_of = {name: unit.side for name, unit in match.game.units.items()}
        return Setup(opening(match, forces.name), self.tactics), Tally(forces.battlefield, side_of)

    def play(self, workers: Workers, games_after: int = 0) -> None:
        """`games_after` is how many more the progress bar should leave room for."""
        most = self.games or USUAL_GAMES
        for record in workers.play(self.setup, islice(seeds_for("games", self.seed), most)):
            self.tally = self.tally.plus(record)
            report(self.tally.games, most + games_after)
            if self.is_finished:
                break

    @property
    def is_finished(self) -> bool:
        played = self.tally.games
        if played >= (self.games or USUAL_GAMES):
            return True
        due_a_check = played > 0 and played % _GAMES_BETWEEN_CHECKS == 0
        return not self.games and due_a_check and self.tally.margin <= USUAL_MARGIN

    @cached_property
    def row_of(self) -> dict[str, int]:
        """For each unit on the table, the place in `forces.units` of the roster's unit that it comes from."""
        rows = (row for row, unit in enumerate(self.forces.units) for _ in range(unit.count))
        return {single.name: row for single, row in zip(self.forces.singles(), rows, strict=True)}

    @cached_property
    def listed_as(self) -> dict[str, Unit]:
        return {name: self.forces.units[row] for name, row in self.row_of.items()}

    def sizes(self, side: str) -> Counter[str]:
        """How much a side has to lose under each name in its roster."""
        sizes = Counter[str]()
        for unit in self.forces.sides[side]:
            sizes[unit.name] += self.fighting.size(unit) * unit.count
        return sizes

    @property
    def ending(self) -> Ending:
        """Draws are stalemates, and turns are rounds. The losses are in the order of `sizes`."""
        tally, turns, lost = self.tally, Counter[float](), Counter[tuple[str, str]]()
        for outcome, games in tally.outcomes.items():
            turns[outcome.turns] += games
        for name, unit in self.listed_as.items():
            lost[unit.side, unit.name] += tally.lost_by_unit[name]
        ours, theirs, draws = (tally.wins(side) / tally.games for side in (*self.names, None))
        mean_turns = sum(length * games for length, games in turns.items()) / tally.games
        losses = [[lost[side, name] / tally.games for name in self.sizes(side)] for side in self.names]
        return Ending(
            (ours, theirs), 0.0, draws, mean_turns, losses, tally.games, margin_of_mean(Ways(turns, tally.games))
        )

    def first_targets(self, side: str) -> dict[str, list[str]]:
        """By their names in the roster: each enemy, with the units that most often fire at it first."""
        seen: dict[str, Counter[str]] = {name: Counter() for name in self.sizes(side)}
        for (firer, target), games in sorted(self.tally.first_targets.items()):
            if self.tally.side_of.get(firer) == side and target in self.listed_as:
                seen[self.listed_as[firer].name][self.listed_as[target].name] += games
        firers: dict[str, list[str]] = {}
        for name, targets in seen.items():
            for target, _ in targets.most_common(1):
                firers.setdefault(target, []).append(name)
        return firers

    @property
    def rulings(self) -> dict[str, str]:
        """The option in force for each ruling that came up in play."""
        own = {ruling.id: self.rules.option(ruling) for one in self._rulesets() for ruling in one.rulings}
        return {name: option for name, option in own.items() if name in self.tally.rulings}

    def _rulesets(self) -> list[RuleSet]:
        ruleset = self.forces.ruleset
        return [ruleset, *map(find_ruleset, referee_of(ruleset).borrows)]

    @property
    def typical_seed(self) -> int:
        return self.tally.seeds[self.tally.typical()]

    def typical_game(self) -> bytes:
        """The log of the typical game, which is played again from its seed."""
        match = Match.begin(self.forces, self.rules)
        return play_into_a_log(match, self.forces.name, self.tactics, self.typical_seed)[1]

"""The search for what would even a scenario: a few games to find each change, and then fresh ones to confirm it."""

from itertools import islice
from math import ceil, log
from typing import NamedTuple

from firelane.analysis.balance.played.changes import ARRIVALS, TURNS, UNITS, Change, Ladder, ladders
from firelane.analysis.balance.played.record import Setup
from firelane.analysis.balance.played.study import USUAL_GAMES, PlayedStudy, seeds_for
from firelane.analysis.balance.played.tally import Tally
from firelane.analysis.balance.played.workers import Workers
from firelane.queries.sampling import interval
from firelane.text.errors import InputError
from firelane.text.progress import report

# A scenario is even enough when each side scores within this of a half, which is 60 to 40.
EVEN = 0.1
# A change is confirmed by as many games as the scenario had, within these bounds.
_FEWEST_GAMES, _MOST_GAMES = 40, 400
# The whole search may play this many times that number. A trial plays this fraction of it.
_BUDGET, _TRIALS_TO_A_CONFIRMATION, _FEWEST_IN_A_TRIAL = 6, 8, 10


class Finding(NamedTuple):
    """A change, with the fresh games that were played to confirm it."""

    change: Change
    tally: Tally


class _Seen(NamedTuple):
    """The games played at one step of a ladder, and the weaker side's wins in them, with a draw as half."""

    games: int = 0
    won: float = 0

    @property
    def miss(self) -> float:
        return abs(self.won / self.games - 1 / 2)

    @property
    def could_be_even(self) -> bool:
        low, high = interval(round(self.won), self.games)
        return low <= 1 / 2 + EVEN / 2 and high >= 1 / 2 - EVEN / 2


def unfairness(tally: Tally) -> float:
    """How far a side's score is from a half. A scenario that is mostly drawn counts as unfair too."""
    return max(abs(tally.score(tally.sides[0]) - 1 / 2), tally.wins(None) / tally.games - 1 / 2 + EVEN)


def is_even(tally: Tally) -> bool:
    return unfairness(tally) <= EVEN + 1e-9


class RemedySearch:
    """`findings` has the best change of each kind that has been searched so far, or None if it found none."""

    def __init__(self, study: PlayedStudy) -> None:
        self._study = study
        self.confirming_games = min(max(study.games or USUAL_GAMES, _FEWEST_GAMES), _MOST_GAMES)
        self._trial_games = max(self.confirming_games // _TRIALS_TO_A_CONFIRMATION, _FEWEST_IN_A_TRIAL)
        self.budget = _BUDGET * self.confirming_games
        self.games, self.is_finished = 0, False
        self.findings: dict[str, Finding | None] = {}
        self._tried: list[tuple[_Seen, str, Change]] = []

    @property
    def is_needed(self) -> bool:
        return abs(self._study.tally.score(self._weaker) - 1 / 2) > EVEN + 1e-9

    @property
    def knows_the_weaker_side(self) -> bool:
        """After only a few games, either side may lead by luck."""
        tally = self._study.tally
        return interval(ceil(tally.score(self._weaker) * tally.games), tally.games)[1] < 1 / 2

    @property
    def _weaker(self) -> str:
        return min(self._study.names, key=self._study.tally.score)

    def run(self, workers: Workers) -> None:
        """Each kind of change gets an equal share of the games that are left, so units, the likeliest, come last."""
        kinds = (TURNS, ARRIVALS, UNITS) if self.is_needed and self.knows_the_weaker_side else ()
        options = {kind: some for kind in kinds if (some := ladders(kind, self._study, self._weaker))}
        for done, (kind, own) in enumerate(options.items()):
            limit, found = self.games + (self.budget - self.games) // (len(options) - done), list[Finding]()
            for ladder in own:
                if not any(is_even(finding.tally) for finding in found):
                    self._climb(kind, ladder, limit, workers, found)
            self._keep_the_best(kind, found)
        if not any(self.findings.values()):
            self._confirm_the_nearest(workers)
        self.is_finished = True

    def _keep_the_best(self, kind: str, found: list[Finding]) -> None:
        better = [finding for finding in found if unfairness(finding.tally) < unfairness(self._study.tally)]
        self.findings[kind] = min(better, key=lambda finding: unfairness(finding.tally), default=None)

    def _confirm_the_nearest(self, workers: Workers) -> None:
        """No one change evens a very one-sided scenario, but the best of them is a first step."""
        worth_it = abs(self._study.tally.score(self._weaker) - 1 / 2) - EVEN
        latest = {repr(change): (seen, kind, change) for seen, kind, change in self._tried}.values()
        nearer = [tried for tried in latest if tried[0].miss < worth_it]
        if nearer and self.games + self.confirming_games <= self.budget:
            _, kind, change = min(nearer, key=lambda tried: tried[0].miss)
            setup, empty = self._study.set_up(change.made_to(self._study.forces))
            self._keep_the_best(kind, [Finding(change, self._play(setup, empty, self.confirming_games, workers))])

    def _climb(self, kind: str, ladder: Ladder, limit: int, workers: Workers, found: list[Finding]) -> None:
        """Try the step that looks the most even until it is confirmed or ruled out, or `limit` games are spent."""
        start = self._study.tally
        seen = {0: _Seen(start.games, start.score(self._weaker) * start.games)}
        while (spare := limit - self.games - self.confirming_games) >= 0:
            step, can_try = _likeliest_step(seen, ladder.steps), spare >= self._trial_games
            if not can_try:
                step = min(seen, key=lambda step: (not step, seen[step].miss))
            here, change = seen.get(step, _Seen()), ladder.at(step)
            if not step or here.games >= self.confirming_games or (here.games and not here.could_be_even):
                return
            try:
                setup, empty = self._study.set_up(change.made_to(self._study.forces))
            except InputError:  # the changed scenario is past a limit, or nobody is left who can reach an objective
                return
            confirming = not can_try or (here.games >= 2 * self._trial_games and here.miss <= EVEN)
            tally = self._play(setup, empty, self.confirming_games if confirming else self._trial_games, workers)
            seen[step] = _Seen(here.games + tally.games, here.won + tally.score(self._weaker) * tally.games)
            self._tried.append((seen[step], kind, change))
            if confirming:
                found.append(Finding(change, tally))
                if is_even(tally):
                    return

    def _play(self, setup: Setup, tally: Tally, games: int, workers: Workers) -> Tally:
        study = self._study
        for record in workers.play(setup, islice(seeds_for(f"remedy {self.games}", study.seed), games)):
            tally, self.games = tally.plus(record), self.games + 1
            report(study.tally.games + self.games, study.tally.games + self.budget)
        return tally


def _likeliest_step(seen: dict[int, _Seen], steps: int) -> int:
    """Where a straight line through the log odds of the steps so far crosses even. It at most doubles the last step.

    A few games say little, so every step counts towards the line, each by how much it says.
    """
    farthest = min(steps, 2 * max(seen) or ceil(steps / 4))
    odds = {step: (one.won + 1 / 2, one.games - one.won + 1 / 2) for step, one in seen.items()}
    points = [(step, log(won / lost), won * lost / (won + lost)) for step, (won, lost) in odds.items()]
    total = sum(weight for _, _, weight in points)
    mean_step = sum(step * weight for step, _, weight in points) / total
    mean_odds = sum(log_odds * weight for _, log_odds, weight in points) / total
    rise = sum(weight * (step - mean_step) * (log_odds - mean_odds) for step, log_odds, weight in points)
    run = sum(weight * (step - mean_step) ** 2 for step, _, weight in points)
    step = min(max(round(mean_step - mean_odds * run / rise), 1), farthest) if rise > 1e-9 else farthest
    if step in seen and not seen[step].could_be_even:  # the line is wrong here, so move towards even
        step += 1 if seen[step].won < seen[step].games / 2 else -1
    return min(step, steps)

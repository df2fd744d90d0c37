"""Finding the playable values that bring a sweep closest to another variant's."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import fsum, inf, prod
from typing import Any, TypeAlias

from firelane.analysis.sweeps.evaluation import Blank, CellValue, Evaluator, RequestTooLarge, SweepResult, difference
from firelane.analysis.sweeps.sweep import Sweep
from firelane.analysis.sweeps.tunable_cells import Tunable
from firelane.kit.house_rules import with_cells
from firelane.kit.registry import find_ruleset, game_files_among
from firelane.tables.changes import Key
from firelane.tables.printed import cell_at
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.progress import report

# The value chosen for each tunable figure, by its index in the list of them.
Picks: TypeAlias = Mapping[int, Any]

# Figures that affect the same cells are tried in every combination, if that evaluates no more cells than this.
_MOST_FOR_ALL_COMBINATIONS = 15_000
# Building a trial's tables costs as much as evaluating 10 cells, plus one cell for every 15 rows of those tables.
_CELLS_FOR_A_NEW_TABLE, _ROWS_A_CELL = 10, 15
_NEIGHBOURS = 2
_ROUNDS = 3


@dataclass(frozen=True)
class TuningResult:
    """The same sweep against the same target, with the rules as they were and as tuned.

    The search is `cut_short` when it uses up the work that one request may do.
    """

    before: SweepResult
    after: SweepResult
    changes: Mapping[Key, tuple[Any, Any]]
    cut_short: bool


def tune_cells(sweep: Sweep, start: Rules, target: Rules, figures: Sequence[Tunable], name: str) -> TuningResult:
    """Search for the values of `figures` that come closest to `target`, whose own tables are never changed."""
    # Estimate the work: two probes for each figure, and then about one figure's values for each cell.
    evaluator = Evaluator(sweep, times=2 * (len(figures) + 1) + max(len(figure.values) for figure in figures))
    # The target is worked out only once, so its cost must not count towards that estimate.
    before = SweepResult(
        sweep,
        [start, target],
        [*evaluator.evaluate_all([start]), *Evaluator(sweep.rival or sweep).evaluate_all([target])],
    )
    search = _Search(evaluator, before, figures)
    try:
        for _ in range(_ROUNDS):  # one change can make another figure matter
            if not search.improve():
                break
        cut_short = False
    except RequestTooLarge:  # too late to refuse: what has been found is worth having
        cut_short = True
    cells = search.cells_of(search.picks)
    rules = Rules(start.picked, with_cells(start.house, cells, name, start.picked, search.games))
    after = SweepResult(sweep, [rules, target], [*Evaluator(sweep).evaluate_all([rules]), before.cells[1]])
    if cut_short and after.gaps.mean >= before.gaps.mean:
        after, cells = before, {}
    return TuningResult(
        before, after, {key: (search.cell_at_start(key), value) for key, value in cells.items()}, cut_short
    )


class _Search:
    def __init__(self, evaluator: Evaluator, before: SweepResult, figures: Sequence[Tunable]) -> None:
        self._evaluator, self._figures = evaluator, figures
        self._ruleset, self.games = before.sweep.ruleset, game_files_among(before.sweep.ruleset)
        self._start, self._targets = before.variants[0], before.cells[1]
        self._situations = [before.sweep.situation(cell) for cell in range(before.sweep.size)]
        self._allowed = [not isinstance(value, Blank) or value.no_shot for value in before.cells[0]]
        self.picks: Picks = {place: figure.start for place, figure in enumerate(figures)}
        self._values = list(before.cells[0])
        tables = (self.cell_at_start(table) for table in {figure.key[:2] for figure in figures})
        rows = sum(len(table) for table in tables if isinstance(table, dict))
        self._cost_of_a_trial = _CELLS_FOR_A_NEW_TABLE + rows // _ROWS_A_CELL

    def improve(self) -> bool:
        """Tune each group of figures that affect the same cells. Return whether another round could do better."""
        affected = {}
        for place in self.picks:
            report(place, 2 * len(self.picks))
            if cells := self._affected_cells(place):
                affected[place] = cells
        if not affected:
            raise InputError("None of the cells that may change affects this measure in these situations.")
        old_picks, before, done = self.picks, self._values, 0
        sets = _independent_groups(affected)
        for places in sets:
            self._tune(places, affected, (len(affected) + done, 2 * len(affected)))
            done += len(places)
        # The probes may have missed an affected cell, so evaluate every cell before accepting the picks.
        every = range(len(before))
        self._values = self._evaluate(self.picks, every) or before
        if self._gap(self._values, every) >= self._gap(before, every):
            self.picks, self._values = old_picks, before
        return self.picks != old_picks and len(sets) < len(affected)

    def cell_at_start(self, key: Key) -> Any:
        ruleset = self._ruleset if key[0] == self._ruleset.name else find_ruleset(key[0])
        return cell_at(self._start.tables(ruleset.tables).cells, key[1:])

    def cells_of(self, picks: Picks) -> dict[Key, Any]:
        """The changed cells, as house rules hold them."""
        cells: dict[Key, Any] = {}
        for place, value in picks.items():
            key, item, start, _ = self._figures[place]
            if value != start and item is None:
                cells[key] = value
            elif value != start:
                cells.setdefault(key, list(self.cell_at_start(key)))[item] = value
        return cells

    def _affected_cells(self, place: int) -> set[int]:
        """The sweep's cells that change when a figure takes its lowest or highest valid value."""
        values, every = self._figures[place].values, range(len(self._values))
        now = values.index(self.picks[place])
        cells = set()
        for side in (values[:now], values[:now:-1]):
            probes = (self._evaluate({**self.picks, place: value}, every) for value in side)
            probed = next(filter(None, probes), self._values)
            cells |= {cell for cell in every if _differs(probed[cell], self._values[cell])}
        return cells

    def _tune(self, places: Sequence[int], affected: Mapping[int, set[int]], progress: tuple[int, int]) -> None:
        choices = {place: self._figures[place].nearest_first for place in places}
        cells = set().union(*(affected[place] for place in places))
        all_combinations = prod(map(len, choices.values())) * (len(cells) + _CELLS_FOR_A_NEW_TABLE)
        if len(places) == 1 or all_combinations <= _MOST_FOR_ALL_COMBINATIONS:
            self._take_best(choices, cells, progress)
            return
        seen: list[Picks] = []
        while self.picks not in seen:
            seen.append(self.picks)
            for place in places:
                self._take_best({place: choices[place]}, affected[place], progress)
            if self.picks == seen[-1]:  # no one change helps, but two small ones together may
                for one, other in combinations(places, 2):
                    if affected[one] & affected[other]:
                        near = {place: self._neighbours(place) for place in (one, other)}
                        self._take_best(near, affected[one] | affected[other], progress)

    def _neighbours(self, place: int) -> list[Any]:
        return self._figures[place]._replace(start=self.picks[place]).nearest_first[: 1 + 2 * _NEIGHBOURS]

    def _take_best(self, choices: Mapping[int, list[Any]], cells: set[int], progress: tuple[int, int]) -> None:
        """Try every combination of `choices` and keep the best. A tie goes to the fewest and smallest changes."""
        best, least = self.picks, (inf, 0, 0)
        for ranked in product(*map(enumerate, choices.values())):
            report(*progress)
            picks = {**self.picks, **{place: value for place, (_, value) in zip(choices, ranked, strict=True)}}
            if values := self._evaluate(picks, cells):
                ranks = [rank for rank, _ in ranked]
                score = (self._gap(values, cells), sum(map(bool, ranks)), sum(ranks))
                best, least = (picks, score) if score < least else (best, least)
        self.picks = best

    def _evaluate(self, picks: Picks, cells: Iterable[int]) -> list[CellValue] | None:
        """These cells' values, or None if the picks make an invalid table, such as bands out of order."""
        self._evaluator.pay_for(self._cost_of_a_trial)
        try:
            rules = Rules(self._start.picked, with_cells(self._start.house, self.cells_of(picks), games=self.games))
        except InputError:
            return None
        return [self._evaluator.value(self._situations[cell], rules) for cell in cells]

    def _gap(self, values: Sequence[CellValue], cells: Iterable[int]) -> float:
        """The sum of the gaps. It is infinite if a legal cell became illegal, which would otherwise hide its gap."""
        gaps = []
        for value, cell in zip(values, cells, strict=True):
            if self._allowed[cell] and isinstance(value, Blank) and not value.no_shot:
                return inf
            gaps.append(abs(float(difference(value, self._targets[cell]) or 0)))
        return round(fsum(gaps), 10)


def _differs(one: CellValue, other: CellValue) -> bool:
    """Two blanks count as equal, because their reasons may quote a figure that does not affect the odds."""
    return one != other and not (isinstance(one, Blank) and isinstance(other, Blank))


def _independent_groups(affected: Mapping[int, set[int]]) -> list[list[int]]:
    """Group the figures so that no two groups affect the same cell."""
    sets: list[tuple[list[int], set[int]]] = []
    for place, cells in affected.items():
        joined = [one for one in sets if one[1] & cells]
        sets = [one for one in sets if not one[1] & cells]
        places = sorted([place, *(other for others, _ in joined for other in others)])
        sets.append((places, cells.union(*(theirs for _, theirs in joined))))
    return [places for places, _ in sets]

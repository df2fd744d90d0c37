"""The changes to a scenario that could help its weaker side: in its turns, its arrival times or its units."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from firelane.analysis.balance.kinds import Kind, kinds_of
from firelane.analysis.balance.played.study import PlayedStudy
from firelane.forces.battlefields import MOST_TURNS
from firelane.forces.forces import Forces
from firelane.kit.units import MOST_A_SIDE

UNITS, TURNS, ARRIVALS = "units", "turns", "arrivals"


class Change(NamedTuple):
    """A new number of `turns`, or new `counts` or turns of arrival for some of the roster's units, by their rows."""

    turns: int | None = None
    counts: Mapping[int, int] = {}
    arrives: Mapping[int, int] = {}

    def made_to(self, forces: Forces) -> Forces:
        """The scenario as it would be read, once its file had been edited."""
        units = (
            unit.model_copy(
                update={"count": self.counts.get(row, unit.count), "arrives": self.arrives.get(row, unit.arrives)}
            )
            for row, unit in enumerate(forces.units)
        )
        forces = replace(forces, units=tuple(unit for unit in units if unit.count)).laid_out()
        assert forces.battlefield is not None
        field = replace(forces.battlefield, turns=self.turns or forces.battlefield.turns)
        return replace(forces, battlefield=field, battlefield_for=None)  # its file no longer describes it


class Ladder(NamedTuple):
    """One change in ever larger steps, from 1 to `steps`. Each should help the weaker side more than the last."""

    steps: int
    at: Callable[[int], Change]


def ladders(kind: str, study: PlayedStudy, weaker: str) -> list[Ladder]:
    """The ladders of one kind of change, the most promising first."""
    found = {TURNS: _turns, ARRIVALS: _arrivals, UNITS: _units}[kind](study, weaker)
    return [ladder for ladder in found if ladder.steps > 0]


def _turns(study: PlayedStudy, weaker: str) -> Iterator[Ladder]:
    """Time favours the attacker, and between two attackers it favours neither. A game keeps half its turns at least."""
    turns, defender = study.battlefield.turns, study.battlefield.defender
    if weaker == defender:
        yield Ladder(turns // 2, lambda step: Change(turns=turns - step))
    elif defender and study.tally.wins_on_points(defender) + study.tally.wins_on_points(None):
        yield Ladder(min(max(turns, 4), MOST_TURNS - turns), lambda step: Change(turns=turns + step))


def _arrivals(study: PlayedStudy, weaker: str) -> Iterator[Ladder]:
    """The weaker side's reserves come sooner, or the stronger side's come later, or its main unit is held back."""
    units, last = study.forces.units, study.battlefield.turns
    stronger = study.battlefield.enemy_of(weaker)

    def reserves(side: str) -> dict[int, int]:
        arrivals = {row: unit.arrives or 1 for row, unit in enumerate(units) if unit.side == side}
        return {row: turn for row, turn in arrivals.items() if turn > 1}

    def delay(due: Mapping[int, int]) -> Ladder:
        steps = last - max(due.values(), default=last)
        return Ladder(steps, lambda step: Change(arrives={row: turn + step for row, turn in due.items()}))

    if late := reserves(weaker):
        steps = max(late.values()) - 1
        yield Ladder(steps, lambda step: Change(arrives={row: max(1, turn - step) for row, turn in late.items()}))
    yield delay(reserves(stronger))
    present = [[row for row in kind if row not in reserves(stronger)] for kind in _kinds(study, stronger)]
    main = next(filter(None, present), [])
    if len(main) + len(reserves(stronger)) < len(study.forces.sides[stronger]):  # someone must start on the table
        yield delay(dict.fromkeys(main, 1))


def _units(study: PlayedStudy, weaker: str) -> Iterator[Ladder]:
    """More of the weaker side's best unit, or fewer of the stronger side's, or more of the weaker side's slightest."""
    units, harm, stronger = study.forces.units, _harm_done(study), study.battlefield.enemy_of(weaker)
    ours, theirs = (sum(unit.count for unit in study.forces.sides[side]) for side in (weaker, stronger))

    def more_of(row: int) -> Ladder:
        steps = min(2 * max(ours, theirs), MOST_A_SIDE - ours)
        return Ladder(steps, lambda step: Change(counts={row: units[row].count + step}))

    def fewer(step: int) -> Change:
        return Change(counts={row: units[row].count - gone for row, gone in Counter(spare[:step]).items()})

    def harm_each(kind: Sequence[int]) -> float:
        return sum(harm[row] for row in kind) / sum(units[row].count for row in kind)

    best_first = sorted(_kinds(study, weaker), key=harm_each, reverse=True)
    useful = [kind for kind in best_first if harm_each(kind)] or best_first
    spare = [row for kind in _kinds(study, stronger) for row in reversed(kind) for _ in range(units[row].count)]
    yield from (more_of(kind[0]) for kind in useful[:1])
    yield Ladder(min(len(spare), theirs - 1), fewer)
    yield from (more_of(kind[0]) for kind in useful[1:][-1:])


def _kinds(study: PlayedStudy, side: str) -> list[list[int]]:
    """A side's rows, with like units together, and those that did the most harm first.

    A unit that others name, such as their headquarters, is left out: it can be neither doubled nor removed.
    """
    own, harm = study.forces.sides[side], _harm_done(study)
    named = {name for unit in own for name in unit.names_others().values()}
    kinds = kinds_of(list(study.forces.sides.values()), study.fighting, study.rules.afresh(), split_up=False)
    kind_of = {name: kind for kind in kinds[study.names.index(side)] for name in kind.names}
    rows: dict[Kind, list[int]] = {}
    for row, unit in enumerate(study.forces.units):
        if unit.side == side and unit.name not in named:
            rows.setdefault(kind_of[unit.name], []).append(row)
    return sorted(rows.values(), key=lambda kind: -sum(harm[row] for row in kind))


def _harm_done(study: PlayedStudy) -> Counter[int]:
    """The losses that each row of the roster inflicted, in all the games."""
    harm = Counter[int]()
    for name, row in study.row_of.items():
        harm[row] += study.tally.inflicted_by[name]
    return harm

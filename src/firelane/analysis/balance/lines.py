"""The states of a whole side, and how fire takes it from one to the next."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from graphlib import TopologicalSorter
from itertools import product
from typing import TypeAlias, TypeVar

from firelane.analysis.balance.fight import Fight
from firelane.analysis.balance.kinds import Kind

T = TypeVar("T")
# The state of each of a side's units.
Line: TypeAlias = tuple[int, ...]
Firer: TypeAlias = tuple[Kind, Hashable]


class TooManyStates(Exception):
    """The chain is too large to solve, so the fight has to be simulated."""


class Effort:
    def __init__(self, steps: int) -> None:
        self._left = steps

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise TooManyStates


class Side:
    """The states of a whole side, as they come to light."""

    def __init__(self, fight: Fight, side: int, effort: Effort) -> None:
        self._pairings, self._side, self.effort = fight.pairings, side, effort
        self.kinds, self._indexes = fight.pairings.sides[side], fight.units(side)
        self.units = [self.kinds[index] for index in self._indexes]
        self._places: list[list[int]] = [[] for _ in self.kinds]
        for place, index in enumerate(self._indexes):
            self._places[index].append(place)
        self.lines: list[Line] = [(0,) * len(self.units)]
        self._leads_to: dict[Line, set[Line]] = {self.lines[0]: set()}
        self._hits: dict[Hashable, Mapping[int, float]] = {}

    def only_worsens(self) -> bool:
        """Whether no unit ever recovers, or acts by chance."""
        kinds = dict.fromkeys(self.units)
        return all(kind.turn(state) == {(state, True): 1.0} for kind in kinds for state in range(len(kind.out)))

    def is_plain(self) -> bool:
        return len(set(self.units)) == 1 and self.units[0].out == [False, True] and self.units[0].shots[0] == 1

    def is_beaten(self, line: Line) -> bool:
        return all(kind.out[state] for kind, state in zip(self.units, line, strict=True))

    def losses(self, line: Line) -> list[int]:
        return [sum(kind.lost[line[place]] for place in self._places[n]) for n, kind in enumerate(self.kinds)]

    def every_firer(self) -> list[Firer]:
        return [(kind, firing) for kind in dict.fromkeys(self.units) for firing in dict.fromkeys(kind.firing)]

    def shots(self, line: Line) -> list[Firer]:
        pairs = zip(self.units, line, strict=True)
        return [(kind, kind.firing[state]) for kind, state in pairs for _ in range(kind.shots[state])]

    def after_one(self, line: Line, firer: Firer) -> dict[Line, float]:
        """A shot at the firer's first choice among those still standing."""
        self.effort.spend(5 + len(line) // 4)
        for place in self._targets(line, firer)[:1]:
            hit = self.hit(firer, self.units[place], line[place])
            self.effort.spend(len(hit))
            return {(*line[:place], state, *line[place + 1 :]): chance for state, chance in hit.items()}
        return {line: 1.0}

    def after_all(self, line: Line, shots: Sequence[Firer]) -> dict[Line, float]:
        """Shots that are shared out before any is rolled. Like units are then put in order of their states."""
        fates = [{state: 1.0} for state in line]
        fired_at: set[int] = set()
        for firer in shots:
            self.effort.spend(12 + len(line))
            if targets := self._targets(line, firer):
                if fired_at.issuperset(targets):
                    fired_at.difference_update(targets)
                place = next(place for place in targets if place not in fired_at)
                fired_at.add(place)
                fates[place] = _merged(
                    (new, chance * more)
                    for state, chance in fates[place].items()
                    for new, more in self.hit(firer, self.units[place], state).items()
                )
        lines: dict[Line, float] = {(): 1.0}
        for places in sorted(self._places):
            block: dict[Line, float] = {(): 1.0}
            for place in places:
                self.effort.spend(4 + 3 * len(block) * len(fates[place]))
                pairs = product(block.items(), fates[place].items())
                block = _merged((tuple(sorted((*some, new))), chance * more) for (some, chance), (new, more) in pairs)
            self.effort.spend(3 * len(lines) * len(block))
            lines = {some + rest: chance * more for some, chance in lines.items() for rest, more in block.items()}
        return lines

    def record(self, line: Line, results: Iterable[Line]) -> None:
        for result in results:
            if result not in self._leads_to:
                self._leads_to[result] = set()
                self.lines.append(result)
            if result != line:
                self._leads_to[line].add(result)

    def put_in_order(self) -> dict[Line, int]:
        self.lines = list(TopologicalSorter(self._leads_to).static_order())[::-1]
        return {line: number for number, line in enumerate(self.lines)}

    def _targets(self, line: Line, firer: Firer) -> list[int]:
        """The places of the units still standing, among the firer's best choices that have any."""
        standing = [place for place, state in enumerate(line) if not self.units[place].out[state]]
        for tier in self._pairings.choices(1 - self._side, *firer):
            if targets := [place for place in standing if self._indexes[place] in tier]:
                return targets
        return []

    def hit(self, firer: Firer, target: Kind, state: int) -> Mapping[int, float]:
        if (firer, target, state) not in self._hits:
            effects = {} if target.out[state] else self._pairings.fire(*firer, target, target.showing[state]).effects
            self._hits[firer, target, state] = _merged(
                (new, chance * more)
                for effect, chance in effects.items()
                for new, more in target.after(state, effect).items()
            ) or {state: 1.0}
        return self._hits[firer, target, state]


def _merged(chances: Iterable[tuple[T, float]]) -> dict[T, float]:
    merged: dict[T, float] = {}
    for result, chance in chances:
        merged[result] = merged.get(result, 0.0) + chance
    return merged

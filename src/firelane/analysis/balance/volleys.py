"""What one side's whole volley does to the other, for fights with few enough states to list."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Protocol, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from firelane.analysis.balance.fight import Fight
from firelane.analysis.balance.lines import Effort, Firer, Line, Side, TooManyStates

Floats: TypeAlias = NDArray[np.float64]

# In entries of the tables of volleys, which hold 8 bytes each.
_MOST_ENTRIES = 9_000_000


class Volleys(Protocol):
    """Fire at one side. Both sides' states are numbered so that fire never leads to an earlier one."""

    beaten: NDArray[np.bool_]
    losses: Floats  # by state and kind

    def by(self, firers: int, low: int) -> Floats:
        """From each of the target's states to each, `low` on, under the volley of one of the firers' states."""

    def at(self, targets: int, low: int) -> Floats:
        """From one of the target's states to itself and each later one, under the firers' states from `low` on."""


class Alike:
    """Like units that one telling shot takes out, with none wasted. A state is how many are lost."""

    def __init__(self, firers: int, chance: float, targets: int, losses: Floats) -> None:
        self._targets = targets
        self.beaten = np.arange(targets + 1) == targets
        self.losses = np.outer(np.arange(targets + 1), losses)
        # Row n has the chance of each number of telling shots, once n firers are lost.
        self._exactly = np.zeros((firers + 1, max(firers, targets) + 1))
        self._exactly[firers, 0] = 1
        for lost in range(firers - 1, -1, -1):
            self._exactly[lost] = self._exactly[lost + 1] * (1 - chance)
            self._exactly[lost, 1:] += self._exactly[lost + 1, :-1] * chance
        self._exactly[(self._exactly > 0) & (self._exactly < 1e-100)] = 1e-100  # smaller ones slow the processor
        self._at_least = np.minimum(np.cumsum(self._exactly[:, ::-1], axis=1)[:, ::-1], 1)

    def by(self, firers: int, low: int) -> Floats:
        left = self._targets - low
        padded = np.concatenate([np.zeros(left), self._exactly[firers, : left + 1]])
        table = sliding_window_view(padded, left + 1)[::-1].copy()
        table[:, -1] = self._at_least[firers, left::-1]
        return table

    def at(self, targets: int, low: int) -> Floats:
        left = self._targets - targets
        table = self._exactly[low:, : left + 1].copy()
        table[:, -1] = self._at_least[low:, left]
        return table


class Listed:
    """Any units, with every volley tabulated."""

    def __init__(self, table: Floats, side: Side) -> None:
        self._table = table
        self.beaten = np.array([side.is_beaten(line) for line in side.lines])
        self.losses = np.array([side.losses(line) for line in side.lines], dtype=float)

    def by(self, firers: int, low: int) -> Floats:
        return self._table[firers, low:, low:]

    def at(self, targets: int, low: int) -> Floats:
        return self._table[low:, targets, targets:]


def volleys_of(fight: Fight, effort: int) -> Sequence[Volleys]:
    """The fire at each side. `effort` bounds the work, in steps of about a microsecond."""
    sides = [Side(fight, side, Effort(effort // 2)) for side in (0, 1)]
    if not all(side.only_worsens() for side in sides):
        raise TooManyStates
    if not fight.shares_fire and all(side.is_plain() for side in sides):
        return [_under_like_fire(sides[side], sides[1 - side]) for side in (0, 1)]
    # A side has at least a state for each number of units that it can lose.
    _check_size(*(fight.at_risk(side) + 1 for side in (0, 1)))
    if fight.wasted_shots:
        return _declared_together(sides)
    if fight.shares_fire and max(map(sum, fight.counts)) > 1:
        raise TooManyStates
    return _shot_by_shot(sides)


def _under_like_fire(side: Side, enemy: Side) -> Alike:
    firer, target = enemy.units[0], side.units[0]
    chance = side.hit((firer, firer.firing[0]), target, 0).get(1, 0.0)
    each = np.array([target.lost[1] if kind is target else 0 for kind in side.kinds], dtype=float)
    return Alike(len(enemy.units), chance, len(side.units), each)


def _check_size(ours: int, theirs: int) -> None:
    """By the two sides' numbers of states."""
    if ours * theirs * (ours + theirs) > _MOST_ENTRIES:
        raise TooManyStates


def _shot_by_shot(sides: Sequence[Side]) -> list[Listed]:
    """A volley's table is the product of its shots' tables."""
    steps: list[dict[tuple[Firer, Line], dict[Line, float]]] = [{}, {}]
    for side, enemy, results in zip(sides, sides[::-1], steps, strict=True):
        firers = enemy.every_firer()
        for line in side.lines:  # the list grows as the loop runs
            _check_size(len(sides[0].lines), len(sides[1].lines))
            for firer in firers:
                results[firer, line] = side.after_one(line, firer)
                side.record(line, results[firer, line])
    _check_size(len(sides[0].lines), len(sides[1].lines))
    numberings = [side.put_in_order() for side in sides]
    tables = []
    for side, enemy, results, numbers in zip(sides, sides[::-1], steps, numberings, strict=True):
        size, volleys = len(numbers), [enemy.shots(line) for line in enemy.lines]
        side.effort.spend(len(enemy.every_firer()) * size**2 // 100)
        one = {firer: np.zeros((size, size)) for firer in enemy.every_firer()}
        for (firer, line), after in results.items():
            one[firer][numbers[line], [numbers[result] for result in after]] = list(after.values())
        tables.append(Listed(_products(volleys, one, size, side.effort), side))
    return tables


def _products(volleys: Sequence[Sequence[Firer]], one: Mapping[Firer, Floats], size: int, effort: Effort) -> Floats:
    """Volleys that end alike share their last shots' product."""
    ranks = {firer: rank for rank, firer in enumerate(one)}
    backwards = [[ranks[firer] for firer in reversed(volley)] for volley in volleys]
    shots, table = list(one.values()), np.empty((len(volleys), size, size))
    path: list[int] = []
    products = [np.eye(size)]
    for number in sorted(range(len(volleys)), key=backwards.__getitem__):
        volley = backwards[number]
        shared = next((n for n, (a, b) in enumerate(zip(path, volley, strict=False)) if a != b), len(path))
        del products[shared + 1 :]
        if len(volley) * size**2 > _MOST_ENTRIES:
            raise TooManyStates
        for shot in volley[shared:]:
            effort.spend(3 + size**3 // 15_000)
            products.append(shots[shot] @ products[-1])
        path, table[number] = volley, products[-1]
    return table


def _declared_together(sides: Sequence[Side]) -> list[Listed]:
    """Each pair of the sides' states needs a volley of its own."""
    done: list[dict[tuple[Line, Line], dict[Line, float]]] = [{}, {}]
    while len(done[0]) + len(done[1]) < 2 * len(sides[0].lines) * len(sides[1].lines):
        _check_size(len(sides[0].lines), len(sides[1].lines))
        for side, enemy, results in zip(sides, sides[::-1], done, strict=True):
            for firers, line in product(enemy.lines, side.lines):
                if (firers, line) not in results:
                    results[firers, line] = side.after_all(line, enemy.shots(firers))
                    side.record(line, results[firers, line])
    numberings = [side.put_in_order() for side in sides]
    tables = []
    for side, results, numbers, theirs in zip(sides, done, numberings, numberings[::-1], strict=True):
        table = np.zeros((len(theirs), len(numbers), len(numbers)))
        for (firers, line), after in results.items():
            table[theirs[firers], numbers[line], [numbers[result] for result in after]] = list(after.values())
        tables.append(Listed(table, side))
    return tables

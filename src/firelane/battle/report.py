"""What a battle came to: its account by turn, each side's losses, and the luck of the dice."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from firelane.battle.game import Battle
from firelane.battle.log import Deed


class Fortune(NamedTuple):
    """One side's rolls for one thing: what the exact odds gave it to expect, and what it got."""

    side: str
    what: str
    rolls: int = 0
    expected: float = 0
    actual: int = 0
    variance: float = 0

    @property
    def deviations(self) -> float:
        """How far the dice were from average, in standard deviations. Above 0 is good luck."""
        return (self.actual - self.expected) / sqrt(self.variance) if self.variance else 0


class Losses(NamedTuple):
    """A side's losses in all, and those of each unit that has any."""

    total: dict[str, int]
    units: dict[str, dict[str, int]]
    out: list[str]


class Report(NamedTuple):
    turns: dict[int, list[Deed]]
    losses: dict[str, Losses]
    luck: list[Fortune]


def report_of(battle: Battle) -> Report:
    """An action that was undone never happened."""
    deeds, sides = battle.deeds(), battle.state.sides()
    turns: dict[int, list[Deed]] = {}
    for deed in deeds:
        turns.setdefault(deed["turn"], []).append(deed)
    return Report(turns, {side: _losses(battle, side) for side in sides}, _luck(deeds, sides))


def _losses(battle: Battle, side: str) -> Losses:
    pieces = [unit for unit in battle.state.units.values() if unit.side == side]
    units = {unit.name: lost for unit in pieces if (lost := dict(+Counter(unit.losses())))}
    total: Counter[str] = Counter()
    for lost in units.values():
        total.update(lost)
    return Losses(dict(total), units, [unit.name for unit in pieces if unit.out and unit.name in units])


def _luck(deeds: Sequence[Deed], sides: Sequence[str]) -> list[Fortune]:
    fortunes: dict[tuple[str, str], Fortune] = {}
    for tally in (tally for deed in deeds for told in deed["told"] for tally in told.get("luck", ())):
        key = tally["side"], tally["what"]
        so_far = fortunes.get(key) or Fortune(*key)
        fortunes[key] = Fortune(
            *key,
            so_far.rolls + 1,
            so_far.expected + tally["expected"],
            so_far.actual + tally["actual"],
            so_far.variance + tally["variance"],
        )
    return [fortunes[key] for side in sides for key in sorted(fortunes) if key[0] == side]

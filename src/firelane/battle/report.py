"""What a battle came to: its account by turn, each side's losses, and the luck of the dice."""

from collections import Counter
from itertools import groupby
from math import sqrt
from typing import NamedTuple

from firelane.battle.battle import Battle
from firelane.battle.log import Sentence, Tally


class Fortune(NamedTuple):
    """One side's rolls for one thing: what the exact odds gave it to expect, and what it got."""

    side: str
    what: str
    rolls: int = 0
    expected: float = 0
    actual: int = 0
    variance: float = 0

    def plus(self, tally: Tally) -> "Fortune":
        sums = self.expected + tally["expected"], self.actual + tally["actual"], self.variance + tally["variance"]
        return Fortune(self.side, self.what, self.rolls + 1, *sums)

    @property
    def deviations(self) -> float:
        """How far the dice were from average, in standard deviations. Above 0 is good luck."""
        return (self.actual - self.expected) / sqrt(self.variance) if self.variance else 0


class Losses(NamedTuple):
    """A side's losses in all, and those of each unit that has any. `out` names those that can no longer fight."""

    total: dict[str, int]
    units: dict[str, dict[str, int]]
    out: list[str]


class Report(NamedTuple):
    turns: dict[int, list[str]]
    losses: dict[str, Losses]
    luck: list[Fortune]


def report_of(battle: Battle) -> Report:
    """Actions that were undone are left out."""
    turns: dict[int, list[str]] = {}
    fortunes: dict[tuple[str, str], Fortune] = {}
    for action in battle.history():
        turns.setdefault(action["turn"], []).append(" ".join(map(with_its_dice, action["told"])))
        for tally in (tally for told in action["told"] for tally in told.get("luck", ())):
            key = tally["side"], tally["what"]
            fortunes[key] = (fortunes.get(key) or Fortune(*key)).plus(tally)
    sides = battle.whole.state.sides()
    luck = [fortunes[key] for side in sides for key in sorted(fortunes) if key[0] == side]
    return Report(turns, {side: _losses(battle, side) for side in sides}, luck)


def with_its_dice(told: Sentence) -> str:
    """A sentence of the record. A roll's is followed by its faces."""
    if "dice" not in told:
        return told["text"]
    handfuls = [
        f"{label} {' '.join(str(face) for _, _, face in alike)}"
        for label, alike in groupby(told["dice"], lambda die: die[0])
    ]
    dice = f"Dice: {', '.join(handfuls)}" if handfuls else "No dice recorded"
    return f"{told['text']} ({dice}.)"


def _losses(battle: Battle, side: str) -> Losses:
    pieces = [unit for unit in battle.state.units.values() if unit.side == side]
    units = {unit.name: lost for unit in pieces if (lost := dict(+Counter(unit.losses())))}
    total: Counter[str] = Counter()
    for lost in units.values():
        total.update(lost)
    hurt = (unit for unit in pieces if unit.name in units)
    out = [unit.name for unit in hurt if unit.out or not battle.referee.can_fight(unit, battle.rules)]
    return Losses(dict(total), units, out)

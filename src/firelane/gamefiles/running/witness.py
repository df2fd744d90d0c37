"""Faces that show a fault. Counting forgets faces when it merges states, so some are found again by rolling."""

import random
from collections.abc import Callable, Mapping, Sequence
from itertools import count as counting_up
from itertools import groupby
from typing import Any

from firelane.dice.rolling import Rolled, Roller
from firelane.dice.steps import Alike, Die
from firelane.gamefiles.faults import GameFaults
from firelane.gamefiles.running.steps import Stopped
from firelane.text.limits import MOST_WORK, Budget

_WORK = MOST_WORK // 5
_STEPS_A_TRY = 100
_MOST_FACES = 20


class _Loaded:
    """Loaded dice, since a fault often needs extreme faces. Try 0 gives all the lowest, and try 1 all the highest."""

    def __init__(self, attempt: int) -> None:
        self._attempt, self._next = attempt, random.Random(attempt).random

    def _places(self, sizes: Sequence[int]) -> list[int]:
        favourite = self._attempt if self._attempt < 2 else (0, 1, self._next())[int(self._next() * 3)]
        loading = 1 if self._attempt < 2 else (0, 1, self._next())[self._attempt % 3]
        return [min(size - 1, int(size * (favourite if self._next() < loading else self._next()))) for size in sizes]

    def dice(self, dice: Sequence[Die]) -> list[int]:
        return [place + 1 for place in self._places([die.sides for die in dice])]

    def alike(self, asked: Alike) -> list[Any]:
        faces: Sequence[Any] = list(asked.names) or range(1, asked.die.sides + 1)
        return [faces[place] for place in self._places([len(faces)] * asked.size)]

    def chits(self, pot: Mapping[str, int], count: int, label: str) -> list[str]:
        left, drawn = dict(pot), []
        for place in self._places([len(pot)] * count):
            kinds = [chit for chit, copies in left.items() if copies]
            drawn.append(kinds[min(place, len(kinds) - 1)])
            left[drawn[-1]] -= 1
        return drawn


def with_faces(roll: Callable[[Roller, Budget], object], found: Stopped) -> GameFaults:
    """A fault with the faces that lead to it, or the one that counting `found` if a short search meets none."""
    budget = Budget(_WORK)
    for attempt in counting_up():
        budget.left -= _STEPS_A_TRY
        roller = Roller(_Loaded(attempt))
        try:
            roll(roller, budget)
        except Stopped as stopped:
            if budget.left >= 0:
                return stopped.as_fault(faces_in_words(roller.record))
        if budget.left < 0:
            break
    return found.as_fault()


def faces_in_words(record: Sequence[Any]) -> str:
    """`attack 6 6 2, then damage 3`. Of a long roll, only the last faces are given."""
    faces = Rolled(None, record).faces
    handfuls = groupby(faces[-_MOST_FACES:], lambda face: face.label)
    words = ", then ".join(f"{label} {' '.join(str(one.face) for one in alike)}" for label, alike in handfuls)
    return f"... {words}" if len(faces) > _MOST_FACES else words

"""Counting many throws that repeat the same step, as shots with different chances repeat the same damage."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from firelane.analysis.alike import likeness
from firelane.core.counting import Counter
from firelane.core.dice import Throw
from firelane.core.kernels import Repeats
from firelane.core.limits import Budget

T = TypeVar("T")
U = TypeVar("U")


class SharingCounter(Counter):
    """Takes the repeats that earlier counters left in `shared`, and leaves its own there."""

    def __init__(self, budget: Budget, shared: dict[Hashable, Repeats]) -> None:
        super().__init__(budget)
        self._shared = shared

    def repeat(self, times: int, label: str, throw: Throw[U], fold: Callable[[T, U], T], start: T) -> T:
        first_visit = self._depth == len(self._path)
        if first_visit and times and (key := (throw, fold, start)) not in self._repeats:
            alike = likeness(key)
            if alike not in self._shared:
                self._shared[alike] = Repeats(self.count(throw), fold, start)
            self._repeats[key] = self._shared[alike]
        return Counter.repeat(self, times, label, throw, fold, start)

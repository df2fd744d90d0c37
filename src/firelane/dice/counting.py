"""Exact odds: replay a rule once for each combination of its steps' results, and add up the ways."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import starmap
from operator import attrgetter
from typing import Any, Generic, TypeVar, cast

from firelane.dice import kernels
from firelane.dice.notation import DiceSum
from firelane.dice.steps import Dice, Die, Pool, Throw, WholeRule
from firelane.dice.ways import Ways
from firelane.text.errors import ImpureRule
from firelane.text.limits import Budget

T = TypeVar("T")
U = TypeVar("U")
V = TypeVar("V")

_STEPS_A_RUN = 30
_SIDES = attrgetter("sides")


class _Fork(Generic[T]):
    """One step on the current path through a rule: the result being followed, and those still to try."""

    __slots__ = ("asked", "before", "out_of", "rest", "result", "ways")
    ways: int

    def __init__(self, asked: object, results: Ways[T], last: "_Fork[Any] | None") -> None:
        self.asked = asked
        self.before: int = last.before * last.ways if last else 1
        self.out_of: int = last.out_of * results.total if last else results.total
        self.rest = iter(results.counts.items())
        self.result, self.ways = next(self.rest)


class Counter(Dice):
    """Dice that try every result of every step. It remembers each throw's odds, and reuses them for equal throws."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._path: list[_Fork[Any]] = []
        self._ahead: Iterator[_Fork[Any]] = iter(())  # the steps of the path that this run has yet to meet
        self._counted: dict[Throw[Any], Ways[Any]] = {}
        self._repeats: dict[object, kernels.Repeats] = {}

    def count(self, throw: Throw[T]) -> Ways[T]:
        """Every result of a rule, with its ways."""
        if (counted := self._counted.get(throw)) is None:
            counted = self._counted[throw] = self.count_once(throw)
        return counted

    def count_once(self, throw: Throw[T]) -> Ways[T]:
        """As `count`, for a throw that will not be asked for again. Only its sub-rules are remembered."""
        outer = self._path, self._ahead
        # The one step of a whole rule needs no replay for each of its results.
        counted: Ways[T] = throw.count(self.budget) if hasattr(throw, "count") else self._walk(throw)
        self._path, self._ahead = outer
        return counted

    def _walk(self, throw: Throw[T]) -> Ways[T]:
        path = self._path = []
        shares: dict[int, dict[T, int]] = defaultdict(dict)
        self.budget.spend(_STEPS_A_RUN)
        while True:
            ahead = self._ahead = iter(path)
            result = throw(self)
            if next(ahead, None):
                raise ImpureRule("A rule stopped sooner when shown the same dice again.")
            if not path:
                return Ways({result: 1}, 1)
            fork = path[-1]
            share = shares[fork.out_of]
            share[result] = share.get(result, 0) + fork.before * fork.ways
            # Go back to the last step that has a result still to follow.
            while (following := next(fork.rest, None)) is None:
                path.pop()
                if not path:
                    return Ways.mixed(shares)
                fork = path[-1]
            fork.result, fork.ways = following

    def _met(self, asked: object) -> _Fork[Any] | None:
        """This step on the present path, or None on the first visit."""
        for fork in self._ahead:
            if fork.asked != asked:
                raise ImpureRule("A rule asked for other dice when shown the same faces again.")
            return fork
        return None

    def _fork(self, asked: object, results: Ways[T]) -> _Fork[T]:
        """Add a step to the path, and follow the first of its results. Each of the others will cost a run."""
        path = self._path
        path.append(fork := _Fork(asked, results, path[-1] if path else None))
        self.budget.spend(_STEPS_A_RUN * (len(results.counts) - 1), fork.out_of.bit_length() >> 2)
        return fork

    def handful(self, dice: Sequence[Die], read: Callable[..., T]) -> T:
        fork: _Fork[T] = self._met(dice) or self._fork(dice, kernels.handful([*map(_SIDES, dice)], read, self.budget))
        return fork.result

    def total(self, dice: DiceSum, label: str) -> int:
        fork: _Fork[int] = self._met(dice) or self._fork(dice, kernels.total(dice.sides, dice.bonus, self.budget))
        return fork.result

    def successes(self, count: int, die: Die, succeeds: Callable[[int], bool]) -> int:
        asked = count, die
        fork: _Fork[int] = self._met(asked) or self._fork(
            asked, kernels.successes(count, die.sides, succeeds, self.budget)
        )
        return fork.result

    def pool(self, pool: Pool, read: Callable[[int, int], T]) -> T:
        fork: _Fork[T] = self._met(pool) or self._fork(pool, self._pooled(pool, read))
        return fork.result

    def _pooled(self, pool: Pool, read: Callable[[int, int], T]) -> Ways[T]:
        sides = tuple(sorted(map(_SIDES, pool.dice)))
        raw = kernels.pool_against_die(sides, pool.against.sides, pool.enough, pool.add_all, self.budget)
        return Ways.of(zip(starmap(read, raw.counts), raw.counts.values(), strict=True))

    def draw(
        self,
        pot: Mapping[str, int],
        count: int,
        worth: Callable[[str], U],
        fold: Callable[[T, U], T],
        start: T,
        read: Callable[[T], V],
    ) -> V:
        asked = "draw", count
        fork: _Fork[V] = self._met(asked) or self._fork(
            asked,
            kernels.draw(zip(map(worth, pot), pot.values(), strict=True), count, fold, start, self.budget).read(read),
        )
        return fork.result

    def step(self, throw: Throw[T]) -> T:
        fork: _Fork[T] = self._met("step") or self._fork("step", self.count(throw))
        return fork.result

    def repeat(self, times: int, label: str, throw: Throw[U], fold: Callable[[T, U], T], start: T) -> T:
        if not times:
            return start
        asked = "repeat", times
        fork: _Fork[T] = self._met(asked) or self._fork(asked, self._repeated(times, throw, fold, start))
        return fork.result

    def _repeated(self, times: int, throw: Throw[U], fold: Callable[[T, U], T], start: T) -> Ways[T]:
        if (repeats := self._repeats.get(key := (throw, fold, start))) is None:
            repeats = self._repeats[key] = kernels.Repeats(self.count(throw), fold, start)
        return cast("Ways[T]", repeats.after(times, self.budget))

    def each(self, throws: Sequence[Throw[U]], fold: Callable[[T, U], T], start: T) -> T:
        asked = "each", len(throws)
        fork: _Fork[T] = self._met(asked) or self._fork(asked, self._folded(throws, fold, start))
        return fork.result

    def _folded(self, throws: Sequence[Throw[U]], fold: Callable[[T, U], T], start: T) -> Ways[T]:
        so_far = Ways({start: 1}, 1)
        for done, throw in enumerate(throws):
            once = self.count(throw)
            # A fold builds a new state each time, which costs more than a plain judgement.
            steps = 4 * len(so_far.counts) * len(once.counts)
            self.budget.foresee(steps * (len(throws) - done))
            self.budget.spend(steps)
            so_far = kernels.paired(so_far, once, fold, self.budget)
        return so_far

    def opposed(self, first: Throw[T], second: Throw[U], judge: Callable[[T, U], V]) -> V:
        fork: _Fork[V] = self._met("opposed") or self._fork(
            "opposed", kernels.paired(self.count(first), self.count(second), judge, self.budget)
        )
        return fork.result

    def clash(self, first: Throw[tuple[T, U]], second: Throw[tuple[T, U]], fate: Callable[[T, U], V]) -> tuple[V, V]:
        fork: _Fork[tuple[V, V]] = self._met("clash") or self._fork(
            "clash", kernels.clash(self.count(first), self.count(second), fate, self.budget)
        )
        return fork.result

    def whole(self, rule: WholeRule[T]) -> T:
        fork: _Fork[T] = self._met("whole") or self._fork("whole", rule.count(self.budget))
        return fork.result

    def aside(self, dice: Callable[[], Sequence[Die]]) -> None:
        pass

    def say(self, words: Callable[[], str]) -> None:
        pass

    def last(self, count: int) -> list[Any]:
        raise ImpureRule("A rule looked at faces outside its explanation.")

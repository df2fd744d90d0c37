"""Exact odds: replay a rule once for each combination of its steps' results, and add up the ways."""

# Otherwise each replay would build the annotations of its inner functions again.
from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, cast

from firelane.dice import kernels
from firelane.dice.notation import DiceSum
from firelane.dice.steps import Contest, Dice, Die, Hand, Pool, Throw, WholeRule
from firelane.dice.ways import Ways
from firelane.text.errors import ImpureRule
from firelane.text.limits import Budget

T = TypeVar("T")
U = TypeVar("U")
V = TypeVar("V")

_STEPS_A_RUN = 30


class _Fork:
    """One step on the current path through a rule: the result being followed, and those still to try."""

    __slots__ = ("asked", "before", "out_of", "rest", "result", "ways")

    def __init__(self, asked: object, results: Ways[Any], before: int, out_of: int) -> None:
        self.asked = asked
        self.before = before
        self.out_of = out_of * results.total
        self.rest = iter(results.counts.items())
        self.result, self.ways = next(self.rest)


class Counter(Dice):
    """Dice that try every result of every step. It remembers each throw's odds, and reuses them for equal throws."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._path: list[_Fork] = []
        self._depth = 0
        self._counted: dict[Throw[Any], Ways[Any]] = {}
        self._repeats: dict[object, kernels.Repeats] = {}

    def count(self, throw: Throw[T]) -> Ways[T]:
        """Every result of a rule, with its ways."""
        if (counted := self._counted.get(throw)) is None:
            outer = self._path, self._depth
            # The one step of a whole rule needs no replay for each of its results.
            counted = self._counted[throw] = throw.count(self.budget) if hasattr(throw, "count") else self._walk(throw)
            self._path, self._depth = outer
        return counted

    def _walk(self, throw: Throw[T]) -> Ways[T]:
        path = self._path = []
        shares: dict[int, dict[T, int]] = defaultdict(dict)
        spend = self.budget.spend
        while True:
            self._depth = 0
            result = throw(self)
            if self._depth != len(path):
                raise ImpureRule("A rule stopped sooner when shown the same dice again.")
            if not path:
                spend(_STEPS_A_RUN)
                return Ways({result: 1}, 1)
            fork = path[-1]
            share = shares[fork.out_of]
            share[result] = share.get(result, 0) + fork.before * fork.ways
            spend(_STEPS_A_RUN, fork.out_of.bit_length() >> 2)
            # Go back to the last step that has a result still to follow.
            while (following := next(fork.rest, None)) is None:
                path.pop()
                if not path:
                    return Ways.mixed(shares)
                fork = path[-1]
            fork.result, fork.ways = following

    def _follow(self, asked: object, results: Callable[[], Ways[T]]) -> T:
        """The result of this step on the present path. Its results are counted on the first visit only."""
        path, depth = self._path, self._depth
        if depth < len(path):
            fork = path[depth]
            if fork.asked != asked:
                raise ImpureRule("A rule asked for other dice when shown the same faces again.")
        else:
            before, out_of = (path[-1].before * path[-1].ways, path[-1].out_of) if path else (1, 1)
            fork = _Fork(asked, results(), before, out_of)
            path.append(fork)
        self._depth = depth + 1
        result: T = fork.result
        return result

    def handful(self, dice: Sequence[Die], read: Callable[..., T]) -> T:
        return self._follow(dice, lambda: kernels.handful([die.sides for die in dice], read, self.budget))

    def total(self, dice: DiceSum, label: str) -> int:
        return self._follow(dice, lambda: kernels.total(dice.sides, dice.bonus, self.budget))

    def successes(self, count: int, die: Die, succeeds: Callable[[int], bool]) -> int:
        return self._follow((count, die), lambda: kernels.successes(count, die.sides, succeeds, self.budget))

    def contest(self, first: Hand, second: Hand) -> Contest:
        return self._follow((first, second), lambda: kernels.contest(first, second, self.budget))

    def pool(self, pool: Pool, read: Callable[[int, int], T]) -> T:
        def results() -> Ways[T]:
            sides = tuple(sorted(die.sides for die in pool.dice))
            raw = kernels.pool_against_die(sides, pool.against.sides, pool.enough, pool.add_all, self.budget)
            return raw.read(lambda pair: read(*pair))

        return self._follow(pool, results)

    def draw(
        self, pot: Mapping[str, int], count: int, worth: Callable[[str], U], fold: Callable[[T, U], T], start: T
    ) -> T:
        kinds = ((worth(chit), copies) for chit, copies in pot.items())
        return self._follow(("draw", count), lambda: kernels.draw(kinds, count, fold, start, self.budget))

    def step(self, throw: Throw[T]) -> T:
        return self._follow("step", lambda: self.count(throw))

    def repeat(self, times: int, label: str, throw: Throw[U], fold: Callable[[T, U], T], start: T) -> T:
        if not times:
            return start
        return self._follow(("repeat", times), lambda: self._repeated(times, throw, fold, start))

    def _repeated(self, times: int, throw: Throw[U], fold: Callable[[T, U], T], start: T) -> Ways[T]:
        key = (throw, fold, start)
        if key not in self._repeats:
            self._repeats[key] = kernels.Repeats(self.count(throw), fold, start)
        return cast("Ways[T]", self._repeats[key].after(times, self.budget))

    def each(self, throws: Sequence[Throw[U]], fold: Callable[[T, U], T], start: T) -> T:
        def results() -> Ways[T]:
            so_far = Ways({start: 1}, 1)
            for done, throw in enumerate(throws):
                once = self.count(throw)
                # A fold builds a new state each time, which costs more than a plain judgement.
                steps = 4 * len(so_far.counts) * len(once.counts)
                self.budget.foresee(steps * (len(throws) - done))
                self.budget.spend(steps)
                so_far = kernels.paired(so_far, once, fold, self.budget)
            return so_far

        return self._follow(("each", len(throws)), results)

    def opposed(self, first: Throw[T], second: Throw[U], judge: Callable[[T, U], V]) -> V:
        return self._follow(
            "opposed", lambda: kernels.paired(self.count(first), self.count(second), judge, self.budget)
        )

    def clash(self, first: Throw[tuple[T, U]], second: Throw[tuple[T, U]], fate: Callable[[T, U], V]) -> tuple[V, V]:
        return self._follow("clash", lambda: kernels.clash(self.count(first), self.count(second), fate, self.budget))

    def whole(self, rule: WholeRule[T]) -> T:
        return self._follow("whole", lambda: rule.count(self.budget))

    def aside(self, dice: Callable[[], Sequence[Die]]) -> None:
        pass

    def say(self, words: Callable[[], str]) -> None:
        pass

    def last(self, count: int) -> list[Any]:
        raise ImpureRule("A rule looked at faces outside its explanation.")

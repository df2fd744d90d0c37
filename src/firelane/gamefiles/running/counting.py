"""Exact odds for a plan: carry every possible state from step to step, forgetting each name once it is not needed."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import repeat
from math import lcm
from operator import itemgetter
from typing import Any

from firelane.dice.ways import Ways
from firelane.gamefiles.faults import Mistake
from firelane.gamefiles.running import dice
from firelane.gamefiles.running.handfuls import Exploder, Reader, Reroller, Summer
from firelane.gamefiles.running.passes import Passes
from firelane.gamefiles.running.schedule import Block, Needs, Schedule, Task
from firelane.gamefiles.running.states import Factor, State, pay_for_products, surely, then
from firelane.gamefiles.running.steps import Branch, Explode, Gather, Loop, Read, Reroll, Roll, Set, Stopped, terms_of
from firelane.gamefiles.running.sums import Powers
from firelane.gamefiles.running.terms import Apply, Known, Names, Slot, Term, inside, names_in
from firelane.gamefiles.running.trays import EMPTY, STEPS_A_TRAY, Tray, Trays, keeping
from firelane.gamefiles.running.values import add, as_whole
from firelane.text.limits import Budget

_STEPS_A_TASK = 100
_CHEAP_TERM = 15  # steps
_STEPS_A_FRACTION = 20
_ORIGIN = "where the pass began"

OnTray = Callable[[Tray], Ways[State]]


class Counting:
    """One count. It raises `Stopped` if any dice at all lead to a mistake."""

    def __init__(self, schedule: Schedule, budget: Budget) -> None:
        self._schedule, self._budget, self._trays = schedule, budget, Trays(budget)
        # By each task's identity, since loops come back to the same ones.
        self._odds: dict[int, dict[State, Ways[State]]] = {}
        self._ready: dict[tuple[int, State], OnTray] = {}
        self._copies: dict[State, Powers] = {}
        self._loops: dict[int, Passes] = {}

    def outcomes(self, results: Sequence[str]) -> Ways[State]:
        end = self._joined(self._run(self._schedule.block, []))
        # Each outcome will become a fraction and a line of text.
        self._budget.foresee(20 * len(end.ways))
        pay_for_products(self._budget, 4 * len(end.ways), end.total)
        return Ways.of(zip(end.states(results), end.ways, strict=True)).reduced()

    def _run(self, block: Block, factors: list[Factor], riders: frozenset[str] = frozenset()) -> list[Factor]:
        """`riders` are columns that the block knows nothing of, which must stay all the same."""
        factors = [self._tidied(factor, block.before, riders) for factor in factors]
        for task in block.tasks:
            self._budget.spend(_STEPS_A_TASK + 3 * len(factors))
            apart: list[Factor] = []
            touched: list[Factor] = []
            for factor in factors:
                (apart if task.touches.isdisjoint(factor.columns) else touched).append(factor)
            try:
                factor = self._better_of_two(task, touched) or self._step(task, self._joined(touched), riders)
            except Mistake as mistake:
                raise Stopped(task.step.line, mistake) from None
            factors = [*apart, factor] if factor.columns or factor.ways[0] != factor.total else apart
        return factors

    def _better_of_two(self, task: Task, factors: Sequence[Factor]) -> Factor | None:
        """`max` or `min` of two independent names that are needed no more, without going through every pair."""
        step = task.step
        if not (len(factors) == 2 and isinstance(step, Set) and isinstance(step.term, Apply)):
            return None
        names = [name for factor in factors for name in factor.columns]
        if step.term.function not in (max, min) or len(names) != 2 or set(step.term.parts) != set(map(Slot, names)):
            return None
        if task.after.columns.intersection([*names, step.target]) != {step.target}:
            return None
        return factors[0].better_of(factors[1], step.target, step.term.function is max, self._budget)

    def _joined(self, factors: Sequence[Factor]) -> Factor:
        return reduce(lambda one, other: one.times(other, self._budget), factors) if factors else Factor({}, [1], 1)

    def _tidied(self, factor: Factor, needs: Needs, riders: frozenset[str], merge: bool = False) -> Factor:
        """Forget all that is not needed."""
        kept = [name for name in factor.columns if name in needs.columns or name in riders]
        for name in self._schedule.shared_trays.intersection(kept):
            trays = set(factor.columns[name])
            self._budget.spend(len(trays) * STEPS_A_TRAY + 3 * len(factor.ways))
            less = {tray: keeping(tray, needs.hands) for tray in trays}
            factor = Factor(
                {**factor.columns, name: [less[tray] for tray in factor.columns[name]]}, factor.ways, factor.total
            )
            merge = True
        return factor.only(kept, self._budget) if merge or len(kept) < len(factor.columns) else factor

    def _step(self, task: Task, factor: Factor, riders: frozenset[str]) -> Factor:
        step = task.step
        if isinstance(step, Set):
            columns, overwrites = factor.columns, step.target in factor.columns
            columns[step.target] = self._column(task, step.term, factor)
            if isinstance(step.term, Slot) and step.term.name not in task.after.columns:
                del columns[step.term.name]  # only its name has changed, so no states have become equal
            return self._tidied(factor, task.after, riders, merge=overwrites)
        if isinstance(step, Branch):
            return self._branch(task, step, factor, riders)
        if isinstance(step, Loop):
            return self._loop(task, step, factor, riders)
        if isinstance(step, Roll) and task.reads:
            return self._roll_and_add_up(task, step, factor, riders)
        assert isinstance(step, Roll | Gather | Read | Reroll | Explode)
        return self._on_tray(task, self._schedule.tray_of[step.hand], factor, riders)

    def _column(self, task: Task, term: Term, factor: Factor) -> Sequence[Any]:
        """A term's value in each state."""
        cost = task.cost
        if any(Fraction in map(type, factor.columns[name]) for name in task.names):
            factor.pay(self._budget, _STEPS_A_FRACTION)
            cost += _STEPS_A_FRACTION * len(list(inside(term))) // 2
        if cost <= _CHEAP_TERM:
            self._budget.spend(len(factor.ways) * cost)
            return list(self._values(term, factor))
        return self._once_for_each(term, factor, cost)

    def _values(self, term: Term, factor: Factor) -> Iterable[Any]:
        if isinstance(term, Slot):
            return factor.columns[term.name]
        if isinstance(term, Known):
            return repeat(term.known, len(factor.ways))
        if isinstance(term, Apply):
            return map(term.function, *[self._values(part, factor) for part in term.parts])
        return self._once_for_each(term, factor, 0)  # part of it may be skipped

    def _once_for_each(self, term: Term, factor: Factor, cost: int) -> list[Any]:
        """A term is worked out once for each set of the values that it reads."""
        names = sorted(names_in(term))
        states = list(factor.states(names))
        distinct = dict.fromkeys(states)
        self._budget.spend(len(states) * (2 + len(names)) + len(distinct) * 2 * cost)
        found = {state: term.value(dict(zip(names, state, strict=True))) for state in distinct}
        return list(map(found.__getitem__, states))

    def _filled(self, factor: Factor, names: Iterable[str]) -> Factor:
        """Give a column to each name that has none: an empty tray, or no value."""
        for name in names:
            if name not in factor.columns:
                factor.columns[name] = [EMPTY if name in self._schedule.trays else None] * len(factor.ways)
        return factor

    def _branch(self, task: Task, step: Branch, factor: Factor, riders: frozenset[str]) -> Factor:
        chosen = self._column(task, step.condition, factor)
        factor.pay(self._budget, 1 + len(factor.columns) // 2)
        ends = []
        for block, taken in zip(task.blocks, (chosen, [not one for one in chosen]), strict=True):
            if any(taken):
                ends.append(self._joined(self._run(block, [factor.where(taken)], riders)))
        names = [*dict.fromkeys(name for end in ends for name in end.columns)]
        names += (task.touches & task.after.columns).difference(names)
        total = lcm(*(end.total for end in ends))
        both = Factor({name: [] for name in names}, [], total)
        for end in ends:
            scale, columns = total // end.total, self._filled(end, names).columns
            both.columns = {name: [*column, *columns[name]] for name, column in both.columns.items()}
            both.ways = [*both.ways, *(end.ways if scale == 1 else [ways * scale for ways in end.ways])]
        return self._tidied(both, task.after, riders, merge=len(ends) > 1)

    def _loop(self, task: Task, step: Loop, factor: Factor, riders: frozenset[str]) -> Factor:
        (body,) = task.blocks
        passes = list(map(dice.passes_of, self._column(task, step.times, factor)))
        touched = frozenset().union(*(inner.touches for inner in body.tasks))
        inner = sorted(touched & (body.before.columns | task.after.columns))
        outer = [
            name for name in factor.columns if name not in touched and (name in task.after.columns or name in riders)
        ]

        def one_pass(starts: Sequence[State]) -> Factor:
            """A pass from each of several states, with the place of each in the column `_ORIGIN`."""
            begun = Factor.of([_ORIGIN, *inner], {(place, *state): 1 for place, state in enumerate(starts)}, 1)
            end = self._filled(self._joined(self._run(body, [begun], frozenset([_ORIGIN]))), (*inner, step.going))
            return Factor({name: end.columns[name] for name in (_ORIGIN, step.going, *inner)}, end.ways, end.total)

        if id(task) not in self._loops:
            self._loops[id(task)] = Passes(one_pass, self._budget)
        after = self._loops[id(task)].run(self._filled(factor, inner), passes, outer, inner)
        return self._tidied(after, task.after, riders)

    def _roll_and_add_up(self, task: Task, step: Roll, factor: Factor, riders: frozenset[str]) -> Factor:
        """A roll that is only added up needs no tray. States that differ only in the number of dice share work."""
        (read,), after = task.reads, task.after
        kept = [name for name in factor.columns if (name in after.columns or name in riders) and name != read.target]
        names = sorted(names_in(step.dice, *terms_of(read)))
        factor.pay(self._budget, 6 + len(kept) + len(names))
        alike: dict[tuple[State, State], dict[int, int]] = {}
        counts = map(as_whole, self._column(task, step.count, factor), repeat("dice"))
        for state, key, count, ways in zip(factor.states(kept), factor.states(names), counts, factor.ways, strict=True):
            by_count = alike.setdefault((state, key), {})
            by_count[count] = by_count.get(count, 0) + ways

        known, outcomes = self._odds.setdefault(id(task), {}), []
        for (_, key), by_count in alike.items():
            ident = (key, *by_count) if len(by_count) == 1 else (key, *by_count.items())
            if (odds := known.get(ident)) is None:
                self._budget.spend(2 * STEPS_A_TRAY + task.cost)
                odds = known[ident] = self._sums(step, read, dict(zip(names, key, strict=True)), by_count)
            outcomes.append(odds)
        columns: dict[str, Sequence[Any]] = {name: [one[place] for one, _ in alike] for place, name in enumerate(kept)}
        merged = Factor(columns, [sum(by_count.values()) for by_count in alike.values()], factor.total)
        return self._tidied(merged.spread(kept, [read.target], outcomes, self._budget), after, riders)

    def _sums(self, step: Roll, read: Read, names: Names, by_count: dict[int, int]) -> Ways[State]:
        kind = step.dice.value(names)
        if not dice.pick_up(max(by_count), kind).dice:
            return surely((0,))
        if (each := self._copies.get(key := (id(read), *names.values()))) is None:
            self._budget.spend(10 * STEPS_A_TRAY)
            tray = self._trays.rolled(EMPTY, 1, dice.pick_up(1, kind))
            one_copy = Summer([read], None, self._trays, 1, 0, names).sums(tray)
            assert one_copy is not None
            each = self._copies[key] = self._trays.powers(one_copy.read(itemgetter(0)).reduced().counts)
        sums, total = each.mixed(by_count)
        self._budget.spend(len(sums))
        scores = sums if read.function == "count" else map(add, sums, repeat(0))
        return Ways(dict(zip(zip(scores), sums.values(), strict=True)), total)

    def _on_tray(self, task: Task, tray: str, factor: Factor, riders: frozenset[str]) -> Factor:
        """A step that rolls or reads dice. It is counted once for each tray and each value of the names in it."""
        step, after = task.step, task.after
        reads = task.reads or ((step,) if isinstance(step, Read) else ())
        names = task.names
        added = [tray] * (tray in after.columns) + [read.target for read in reads]
        kept = [name for name in factor.columns if (name in after.columns or name in riders) and name not in added]
        known, outcomes = self._odds.setdefault(id(task), {}), []
        factor.pay(self._budget, 3)
        for key in self._filled(factor, [tray]).states([tray, *names]):
            if (odds := known.get(key)) is None:
                if (work := self._ready.get((id(task), key[1:]))) is None:
                    self._budget.spend(3 * STEPS_A_TRAY)
                    work = self._work(task, dict(zip(names, key[1:], strict=True)), tray in after.columns)
                    self._ready[id(task), key[1:]] = work
                self._budget.spend(2 * STEPS_A_TRAY)
                odds = known[key] = work(key[0])
            outcomes.append(odds)
        factor = factor.spread(kept, added, outcomes, self._budget)
        unread = not after.columns.issuperset(added)
        return self._tidied(factor, after, riders) if unread or not reads else factor

    def _work(self, task: Task, names: Names, keeps_tray: bool) -> OnTray:
        """What a task does to a tray. Its outcomes hold the tray if that is still needed, and then each reading."""
        step, trays, bit, kept = task.step, self._trays, self._schedule.bit, task.after.hands
        assert isinstance(step, Roll | Gather | Read | Reroll | Explode)
        hand = bit[step.hand]
        work: OnTray
        if task.reads:
            return self._last_readings(task, hand, names, keeps_tray)
        if isinstance(step, Read):
            work = Reader(step, trays, hand, kept, names)
        elif isinstance(step, Reroll):
            work = Reroller(step, trays, hand, kept, names)
        elif isinstance(step, Explode):
            work = Exploder(step, trays, hand, kept, names)
        elif isinstance(step, Gather):
            sources = [bit[source] for source in step.sources]
            work = lambda tray: trays.gathered(tray, hand, sources).read(_alone)  # noqa: E731
        else:
            pick = dice.pick_up(step.count.value(names), step.dice.value(names))
            if step.bag:
                work = lambda tray: trays.drawn(tray, hand, bit[step.bag], pick).read(_alone)  # noqa: E731
            else:
                work = lambda tray: surely((trays.rolled(tray, hand, pick),))  # noqa: E731
        return work if keeps_tray else lambda tray: work(tray).read(_without_tray)

    def _last_readings(self, task: Task, hand: int, names: Names, keeps_tray: bool) -> OnTray:
        trays, kept = self._trays, task.after.hands
        explode = task.step if isinstance(task.step, Explode) else None
        summer = Summer(task.reads, explode, trays, hand, kept, names)
        one_by_one: list[OnTray] = []

        def next_step(work: OnTray, so_far: State) -> Ways[State]:
            return work(so_far[0]).read(lambda found: (found[0], *so_far[1:], *found[1:]))

        def work(tray: Tray) -> Ways[State]:
            if (odds := summer.sums(tray)) is not None:
                left = keeping(tray, kept) if keeps_tray else None
                return odds if left is None else odds.read(lambda values: (left, *values))
            if not one_by_one:
                one_by_one.extend([Exploder(explode, trays, hand, kept | hand, names)] if explode else [])
                one_by_one.extend(Reader(read, trays, hand, kept | hand, names) for read in task.reads[:-1])
                one_by_one.append(Reader(task.reads[-1], trays, hand, kept, names))
            odds = surely((tray,))
            for one in one_by_one:
                odds = then(odds, partial(next_step, one), self._budget)
            return odds if keeps_tray else odds.read(_without_tray)

        return work


def _alone(tray: Tray) -> State:
    return (tray,)


def _without_tray(outcome: State) -> State:
    return outcome[1:]

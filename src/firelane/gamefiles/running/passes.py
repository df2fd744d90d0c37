"""Counting a loop. One pass is counted once from each state, and after that a pass is only multiplication."""

from collections.abc import Callable, Sequence
from math import gcd, lcm

from firelane.dice.ways import Ways
from firelane.gamefiles.running.states import Factor, State, pay_for_products
from firelane.text.limits import Budget

_Move = tuple[int, int]  # the number of the state that a pass ends in, and the ways
_Running = dict[State, dict[int, int]]  # by the values that are only carried, the ways for each state's number
_ByPasses = dict[int, list[tuple[State, int, int]]]  # the carried values, state's number and ways of each start


class Passes:
    """`one_pass` gives these columns: the place of the state that it began in, whether to go on, and the new state."""

    def __init__(self, one_pass: Callable[[Sequence[State]], Factor], budget: Budget) -> None:
        self._one_pass, self._budget = one_pass, budget
        self._states: list[State] = []
        self._widths: dict[int, int] = {}  # how many moves each state has
        self._numbers: dict[State, int] = {}
        # By state: the moves after which the loop goes on, those after which it stops, and the ways in all.
        self._moves: dict[int, tuple[list[_Move], list[_Move], int]] = {}

    def _number(self, state: State) -> int:
        number = self._numbers.setdefault(state, len(self._states))
        if number == len(self._states):
            self._states.append(state)
        return number

    def _explore(self, numbers: Sequence[int]) -> None:
        ends = self._one_pass([self._states[number] for number in numbers])
        ends.pay(self._budget, 8 + len(ends.columns))
        pay_for_products(self._budget, len(ends.ways), ends.total)
        common = gcd(ends.total, *ends.ways)
        for number in numbers:
            self._moves[number] = [], [], ends.total // common
        for (origin, going, *state), ways in zip(ends.states(list(ends.columns)), ends.ways, strict=True):
            goes_on, stops, _ = self._moves[numbers[origin]]
            self._widths[numbers[origin]] = len(goes_on) + len(stops) + 1
            (goes_on if going else stops).append((self._number(tuple(state)), ways // common))

    def run(self, factor: Factor, passes: Sequence[int], outer: Sequence[str], inner: Sequence[str]) -> Factor:
        """`passes` has the number for each state. The loop touches the `inner` names, and only carries the `outer`."""
        factor.pay(self._budget, 8 + len(factor.columns))
        starts = list(map(self._number, factor.states(inner)))
        if len(starts) > 1 and len(set(starts)) == 1:
            odds = self._from_one_start(starts[0], set(passes))
            return factor.spread(outer, inner, [odds[needed] for needed in passes], self._budget)
        joining: _ByPasses = {}
        for needed, carried, start, ways in zip(passes, factor.states(outer), starts, factor.ways, strict=True):
            joining.setdefault(needed, []).append((carried, start, ways))
        return self._from_many_starts(joining, factor.total, [*outer, *inner])

    def _from_one_start(self, start: int, wanted: set[int]) -> dict[int, Ways[State]]:
        """Run the loop once, and note the odds after each of the `wanted` numbers of passes."""
        running: _Running = {(): {start: 1}}
        stopped: dict[int, int] = {}
        odds, scale = {}, 1
        for done in range(max(wanted) + 1):
            if done and running:
                running, ended, by = self._pass(running, scale.bit_length())
                scale *= by
                self._budget.spend(10 + 3 * len(stopped), scale.bit_length())
                pay_for_products(self._budget, len(stopped), by)
                stopped = {number: ways * by for number, ways in stopped.items()}
                for number, ways in ended.get((), {}).items():
                    stopped[number] = stopped.get(number, 0) + ways
            if done in wanted:
                ends = [*stopped.items(), *running.get((), {}).items()]
                self._budget.spend(10 + 8 * len(ends), scale.bit_length())
                odds[done] = Ways.of([(self._states[number], ways) for number, ways in ends])
        return odds

    def _from_many_starts(self, joining: _ByPasses, total: int, names: Sequence[str]) -> Factor:
        """A state joins in when as many passes are left as it needs, so all the states share the work."""
        running: _Running = {}
        stopped: list[tuple[int, _Running]] = []
        scale = 1
        for left in range(max(joining), -1, -1):
            for carried, number, ways in joining.get(left, ()):
                alike = running.setdefault(carried, {})
                alike[number] = alike.get(number, 0) + ways * scale
            if left and running:
                running, ended, by = self._pass(running, (total * scale).bit_length())
                stopped.append((scale := scale * by, ended))

        merged: dict[State, int] = {}
        for scale_then, ended in (*stopped, (scale, running)):
            by = scale // scale_then if ended else 0
            for carried, alike in ended.items():
                self._budget.spend(len(alike) * 5, scale.bit_length())
                pay_for_products(self._budget, len(alike), scale)
                for number, ways in alike.items():
                    state = carried + self._states[number]
                    merged[state] = merged.get(state, 0) + ways * by
        return Factor.of(names, merged, total * scale)

    def _pass(self, running: _Running, bits: int) -> tuple[_Running, _Running, int]:
        """The states that go on after a pass, those that stop, and what their total has been multiplied by."""
        moves, numbers = self._moves, set[int]().union(*running.values())
        if new := [number for number in numbers if number not in moves]:
            self._explore(new)
        scale = lcm(*{moves[number][2] for number in numbers})
        going, ended = {}, {}
        for carried, alike in running.items():
            self._budget.spend(
                10 + 2 * len(alike) + sum(map(self._widths.__getitem__, alike)), bits + scale.bit_length()
            )
            pay_for_products(self._budget, len(alike) * (1 + bits // (scale.bit_length() + 1)), scale)
            after: dict[int, int] = {}
            done: dict[int, int] = {}
            earlier = after.get
            for number, ways in alike.items():
                goes_on, stops, total = moves[number]
                share = ways if total == scale else ways * (scale // total)
                for end, by in goes_on:
                    after[end] = earlier(end, 0) + share * by
                for end, by in stops:
                    done[end] = done.get(end, 0) + share * by
            if after:
                going[carried] = after
            if done:
                ended[carried] = done
        return going, ended, scale

"""Counting a loop. One pass is counted once from each state, and after that a pass is only multiplication."""

from collections.abc import Callable, Sequence
from math import gcd, lcm

from firelane.gamefiles.running.states import Factor, State, pay_for_products
from firelane.text.limits import Budget

_Move = tuple[int, int]  # the number of the state that a pass ends in, and the ways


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
        """`passes` has the number for each state. The loop touches the `inner` names, and only carries the `outer`.

        A state joins in when as many passes are left as it needs, so states with different numbers share the work.
        """
        factor.pay(self._budget, 8 + len(factor.columns))
        joining: dict[int, list[tuple[State, int, int]]] = {}
        states = zip(passes, factor.states(outer), factor.states(inner), factor.ways, strict=True)
        for needed, carried, state, ways in states:
            joining.setdefault(needed, []).append((carried, self._number(state), ways))

        running: dict[State, dict[int, int]] = {}
        stopped: list[tuple[int, dict[State, dict[int, int]]]] = []
        scale = 1
        for left in range(max(joining), -1, -1):
            for carried, number, ways in joining.get(left, ()):
                alike = running.setdefault(carried, {})
                alike[number] = alike.get(number, 0) + ways * scale
            if left and running:
                running, ended, by = self._pass(running, (factor.total * scale).bit_length())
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
        return Factor.of([*outer, *inner], merged, factor.total * scale)

    def _pass(
        self, running: dict[State, dict[int, int]], bits: int
    ) -> tuple[dict[State, dict[int, int]], dict[State, dict[int, int]], int]:
        """The states that go on after a pass, those that stop, and what their total has been multiplied by."""
        moves, numbers = self._moves, set[int]().union(*running.values())
        if new := [number for number in numbers if number not in moves]:
            self._explore(new)
        scale = lcm(*{moves[number][2] for number in numbers})
        going, ended = {}, {}
        for carried, alike in running.items():
            self._budget.spend(
                10 + 3 * len(alike) + sum(map(self._widths.__getitem__, alike)), bits + scale.bit_length()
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

"""A side's states and the odds of fire at it, as arrays."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import accumulate

import numpy as np

from firelane.analysis.balance.pairings import Pairings
from firelane.analysis.balance.sampling import Chance, Distributions, Ints


class Steps:
    """Numbered steps to a next state. Most are certain, and need no draw."""

    def __init__(self, steps: Sequence[Mapping[int, float]]) -> None:
        by_chance = [step for step in steps if len(step) > 1]
        numbers = iter(range(len(by_chance)))
        self._next = np.array([~next(numbers) if len(step) > 1 else next(iter(step)) for step in steps], dtype=np.intp)
        self._by_chance = Distributions(by_chance) if by_chance else None

    def take(self, steps: Ints, chance: Chance) -> Ints:
        results = self._next.take(steps)
        if self._by_chance:
            (uncertain,) = (results < 0).nonzero()
            results[uncertain] = self._by_chance.draw(~results.take(uncertain), chance)
        return results


class Numbered:
    """One side, with the states of all its kinds numbered in one series. Way of firing 0 is not to fire."""

    def __init__(self, pairings: Pairings, side: int) -> None:
        kinds = pairings.sides[side]
        self.starts = [0, *accumulate(len(kind.out) for kind in kinds)]
        states = [
            (kind, start, n) for kind, start in zip(kinds, self.starts, strict=False) for n in range(len(kind.out))
        ]
        self.out = np.array([kind.out[state] for kind, _, state in states])
        self.lost = np.array([kind.lost[state] for kind, _, state in states])
        self.shots = np.array([kind.shots[state] for kind, _, state in states])

        own = pairings.firers(side)
        ways = {way: number for number, way in enumerate(own, 1)}
        self.firing = np.array([ways.get((kind.as_firer, kind.firing[n]), 0) for kind, _, n in states], dtype=np.intp)
        self.choices = [(), *(pairings.choices(side, kind, firing) for (_, firing), kind in own.items())]
        self.firing *= np.array([bool(choices) for choices in self.choices]).take(self.firing)  # nobody to fire at

        # Twice the next state, and 1 more if it may then fire.
        turns = [
            {2 * (start + new) + fires: p for (new, fires), p in kind.turn(n).items()} for kind, start, n in states
        ]
        self.takes_turns = any(list(turn) != [2 * state + 1] for state, turn in enumerate(turns))
        self.turns = Steps(turns)

        shown = {(kind.as_target, kind.showing[n]): kind for kind, _, n in states if not kind.out[n]}
        targets = {target: number for number, target in enumerate(shown, 1)}
        effects: dict[Hashable, int] = {}
        fires: list[Mapping[int, float]] = [{0: 1.0}] * (len(targets) + 1)
        for (_, firing), firer in pairings.firers(1 - side).items():
            fires.append({0: 1.0})
            for (_, showing), kind in shown.items():
                chances = pairings.fire(firer, firing, kind, showing).effects
                fires.append({effects.setdefault(one, len(effects) + 1): p for one, p in chances.items()} or {0: 1.0})
        self._fires, self._targets, self._effects = Distributions(fires), len(targets) + 1, len(effects) + 1
        self._showing = np.array(
            [0 if kind.out[n] else targets[kind.as_target, kind.showing[n]] for kind, _, n in states]
        )

        possible = {target: pairings.effects_on(side, kind, target[1]) for target, kind in shown.items()}
        steps: list[Mapping[int, float]] = []
        for kind, start, state in states:
            row: list[Mapping[int, float]] = [{start + state: 1.0}] * self._effects
            for effect in () if kind.out[state] else possible[kind.as_target, kind.showing[state]]:
                row[effects[effect]] = {start + new: chance for new, chance in kind.after(state, effect).items()}
            steps += row
        self._after = Steps(steps)

    def after_fire(self, firing: Ints, states: Ints, chance: Chance) -> Ints:
        """The next state of each target, after one shot by each of the enemy's ways of firing."""
        effects = self._fires.draw(firing * self._targets + self._showing.take(states), chance)
        return self._after.take(states * self._effects + effects, chance)

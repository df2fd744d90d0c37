"""A side's states and the odds of fire at it, as arrays for the simulation."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, chain

import numpy as np

from firelane.analysis.balance.fight import Fight
from firelane.analysis.balance.kinds import Kind
from firelane.analysis.balance.sampling import SLICES, Distributions, Ints, RandomStream


class NextStates:
    """A table of distributions over next states. Most rows have one result, and need no random number."""

    def __init__(self, usual: Ints, steps: Mapping[int, Mapping[int, float]], offsets: Ints) -> None:
        """`steps` has the chance of each result, by row, and the row's entry in `offsets` is added to the result.

        A row that `steps` leaves out leads to its entry in `usual`.
        """
        certain = {row: next(iter(step)) for row, step in steps.items() if len(step) == 1}
        by_chance = {row: step for row, step in steps.items() if len(step) > 1}
        self._next = usual.astype(np.int32)
        self._next[list(certain)] = offsets[list(certain)] + list(certain.values())
        self._next[list(by_chance)] = ~np.arange(len(by_chance))
        self._by_chance = Distributions(list(by_chance.values()), offsets[list(by_chance)]) if by_chance else None

    def take(self, steps: Ints, random: RandomStream) -> Ints:
        results = self._next.take(steps)
        if self._by_chance:
            (uncertain,) = (results < 0).nonzero()
            results[uncertain] = self._by_chance.draw(~results.take(uncertain), random)
        return results


class StateArrays:
    """One side's arrays, indexed by state. The states of all its kinds are numbered in one series.

    `firing` gives the number of each state's way of firing, where 0 means that it does not fire. `choices[tier, way of
    firing, enemy kind]` says whether that kind is in that tier of its targets.
    """

    def __init__(self, fight: Fight, side: int) -> None:
        pairings, kinds = fight.pairings, fight.pairings.sides[side]
        self.starts = [0, *accumulate(len(kind.out) for kind in kinds[:-1])]
        states = [
            (kind, start, n) for kind, start in zip(kinds, self.starts, strict=True) for n in range(len(kind.out))
        ]
        self.out = np.array([kind.out[state] for kind, _, state in states])
        self.lost = np.array([kind.lost[state] for kind, _, state in states])

        own = pairings.firers(side)
        ways = {way: number for number, way in enumerate(own, 1)}
        self.firing = np.array([ways.get((kind.firer_id, kind.firing[n]), 0) for kind, _, n in states], dtype=np.intp)
        choices = [(), *(pairings.choices(side, kind, firing) for (_, firing), kind in own.items())]
        self.choices = np.zeros((max(1, *map(len, choices)), len(choices), len(pairings.sides[1 - side])), bool)
        for way, tiers in enumerate(choices):
            for tier, chosen in enumerate(tiers):
                self.choices[tier, way, list(chosen)] = True
        has_targets = self.choices[0].any(axis=1).take(self.firing)
        self.shots = np.array([kind.shots[state] for kind, _, state in states]) * has_targets

        # A turn's result is encoded as 2 x the next state, plus 1 if the unit may then fire.
        turns = [
            {2 * (start + new) + fires: p for (new, fires), p in kind.turn(n).items()} for kind, start, n in states
        ]
        self.takes_turns = any(list(turn) != [2 * state + 1] for state, turn in enumerate(turns))
        self.turns = NextStates(np.zeros(len(turns)), dict(enumerate(turns)), np.zeros(len(turns), int))
        self.under_fire = UnderFire(fight, side, states)


class UnderFire:
    """What each of the enemy's ways of firing does to each of a side's states."""

    def __init__(self, fight: Fight, side: int, states: Sequence[tuple[Kind, int, int]]) -> None:
        """Each of `states` is a kind, the number of that kind's first state, and a state's number within the kind."""
        pairings = fight.pairings
        shown = {(kind.target_id, kind.showing[n]): kind for kind, _, n in states if not kind.out[n]}
        targets = {target: number for number, target in enumerate(shown, 1)}
        self._showing = np.array(
            [0 if kind.out[n] else targets[kind.target_id, kind.showing[n]] for kind, _, n in states]
        )

        # Effects that change no state all have the number 0.
        firers = pairings.firers(1 - side)
        possible = {target: pairings.effects_on(firers, kind, target[1]) for target, kind in shown.items()}
        changes = [
            {} if kind.out[n] else kind.changes(n, possible[kind.target_id, kind.showing[n]]) for kind, _, n in states
        ]
        effects = {effect: number for number, effect in enumerate(dict.fromkeys(chain.from_iterable(changes)), 1)}
        self._targets, self._effects = len(targets) + 1, len(effects) + 1
        self._after = NextStates(
            np.arange(len(states)).repeat(self._effects),
            {
                state * self._effects + effects[effect]: after
                for state, by_effect in enumerate(changes)
                for effect, after in by_effect.items()
            },
            np.repeat([start for _, start, _ in states], self._effects),
        )

        fires: list[list[Mapping[int, float]]] = [[{}] * self._targets]
        for (_, firing), firer in firers.items():
            each = (pairings.fire(firer, firing, kind, showing).effects for (_, showing), kind in shown.items())
            fires.append([{}, *({effects[one]: p for one, p in fire.items() if one in effects} for fire in each)])
        # When fire is shared no shot can be skipped, since even a miss moves the next shot on to another target.
        bounds = [1.0 if fight.shares_fire else max(sum(fire.values()) for fire in way) for way in fires]
        self._harmful_slices = np.ceil(np.minimum(bounds, 1) * SLICES).clip(1).astype(np.uint8)
        self._fires = Distributions(
            [
                _conditional(fire, int(share) / SLICES)
                for way, share in zip(fires, self._harmful_slices, strict=True)
                for fire in way
            ]
        )

    def shots_that_may_harm(self, firing: Ints, random: RandomStream) -> Ints:
        """The indexes of the enemy's shots that may do harm. The rest would miss any target, so need no aiming."""
        return np.flatnonzero(random.slices(len(firing)) < self._harmful_slices.take(firing))

    def after(self, firing: Ints, states: Ints, random: RandomStream) -> Ints:
        """The next state of each target, after one shot that was picked by `shots_that_may_harm`."""
        effects = self._fires.draw(firing * self._targets + self._showing.take(states), random)
        return self._after.take(states * self._effects + effects, random)


def _conditional(effects: Mapping[int, float], share: float) -> dict[int, float]:
    """The chance of each effect, given that the shot is in the `share` of shots that may do harm."""
    chances = {effect: chance / share for effect, chance in effects.items()}
    return {0: max(1 - sum(chances.values()), 0.0), **chances}

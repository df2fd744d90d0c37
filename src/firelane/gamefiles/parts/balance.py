"""A game file in a fight to the finish: a unit's state is what is left of each column that fire reduces."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from firelane.gamefiles.parts.fire import Fire, GameUnit, counted_in, fire_of
from firelane.gamefiles.parts.inputs import default_of
from firelane.gamefiles.parts.ruleset import GameRuleSet
from firelane.gamefiles.parts.unit_lines import column_of
from firelane.kit.fighting import Fighting
from firelane.kit.inputs import Length
from firelane.kit.situation import Situation
from firelane.kit.units import Attack
from firelane.tables.changes import cell_text
from firelane.tables.rules import Rules
from firelane.text.errors import TooMuchWork
from firelane.text.words import listed, spoken

Amounts: TypeAlias = tuple[int, ...]

# Finding a pair's range bands takes a few milliseconds, so a large roster is sampled.
_MOST_KINDS = 40


class GameFighting(Fighting[GameUnit, Amounts]):
    largest_unit = 200

    def __init__(self, fire: Fire) -> None:
        self._fire, self._shot = fire, fire.main
        self._losable = tuple(dict.fromkeys(loss.column for loss in fire.main.lines.losses))
        self.losses_in = counted_in(self._losable[0])
        self.firer_fields = tuple(map(column_of, fire.main.lines.firer))
        self._target_gives = tuple(map(column_of, fire.main.lines.target))
        self.target_fields = tuple(dict.fromkeys((*self._target_gives, *self._losable)))

    def assumptions(self, units: Sequence[GameUnit], rules: Rules) -> list[str]:
        shot, unused = self._shot, [rule.name for rule in self._fire.game.source.rules if rule is not self._shot.rule]
        said = [f"Every unit uses {shot.rule.name} once a round, and is out at 0 {listed(map(spoken, self._losable))}."]
        if usual := [f"{spoken(name)}: {cell_text(default_of(shot.inputs[name]))}" for name in shot.asked]:
            said.append(f"The other inputs keep their defaults ({', '.join(usual)}).")
        return [*said, *([f"Nobody uses {listed(unused)}."] if unused else [])]

    def ranges(self, units: Sequence[GameUnit], rules: Rules) -> Iterable[Fraction]:
        """Each kind of firer is tried on a plain target, and the first of them on each kind of target."""
        self._shot.check_needs_no_referee()
        firers, targets = (_one_of_each(units, fields) for fields in (self.firer_fields, self._target_gives))
        plain = self._fire.plain_unit
        pairs = [*((firer, plain) for firer in firers), *((firer, one) for firer in firers[:1] for one in targets)]
        shots = (self._shot.situation(firer, target, None, {}) for firer, target in pairs)
        try:
            return sorted({band.end for shot in shots for band in self._fire.bands.of(shot, rules)})
        except TooMuchWork:
            return []  # the scenario's own range can still be fought at

    def distance(self, at: Length, rules: Rules) -> Fraction:
        return self._fire.distance(at)

    def start(self, unit: GameUnit) -> Amounts:
        return tuple(getattr(unit, column) for column in self._losable)

    def is_out(self, state: Amounts) -> bool:
        return not all(state)

    def size(self, unit: GameUnit) -> int:
        return self.start(unit)[0]

    def lost(self, unit: GameUnit, state: Amounts) -> int:
        return self.size(unit) - state[0]

    def firer_state(self, unit: GameUnit, state: Amounts, rules: Rules) -> Hashable:
        return self._among(self.firer_fields, state)

    def target_state(self, unit: GameUnit, state: Amounts) -> Hashable:
        return self._among(self._target_gives, state)

    def _among(self, columns: Sequence[str], state: Amounts) -> tuple[tuple[str, int], ...]:
        return tuple(pair for pair in zip(self._losable, state, strict=True) if pair[0] in columns)

    def attacks(
        self, firer: GameUnit, firing: Any, target: GameUnit, showing: Any, at: Length, rules: Rules
    ) -> list[Attack]:
        self._shot.check_needs_no_referee()
        return self._shot.attacks(firer.model_copy(update=dict(firing)), target.model_copy(update=dict(showing)), at)

    def effect(self, outcome: Any, shot: Situation, rules: Rules) -> Amounts:
        return tuple(self._shot.losses_in(outcome).values())

    def worth(self, target: GameUnit, effect: Amounts, rules: Rules) -> float:
        state = self.start(target)
        return state[0] * max(min(1.0, loss / max(left, 1)) for loss, left in zip(effect, state, strict=True))

    def after(self, unit: GameUnit, state: Amounts, effect: Amounts, rules: Rules) -> Mapping[Amounts, float]:
        left = tuple(amount - loss for amount, loss in zip(state, effect, strict=True))
        return {left if min(left) > 0 else (0,) * len(left): 1.0}


def _one_of_each(units: Sequence[GameUnit], fields: Sequence[str]) -> list[GameUnit]:
    return list({tuple(getattr(unit, name) for name in fields): unit for unit in units}.values())[:_MOST_KINDS]


def make(game: GameRuleSet) -> GameFighting:
    return GameFighting(fire_of(game))

"""Grouping a side's units into kinds, whose members all fight alike."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, TypeAlias

from firelane.kit.fighting import Fighting
from firelane.kit.procedure import RuleSet
from firelane.kit.units import MOST_A_SIDE, Unit
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.words import listed

# By effect, the chance of each state that it leads to.
Changes: TypeAlias = dict[Hashable, Mapping[int, float]]


def fighting_of(ruleset: RuleSet) -> Fighting[Any, Any]:
    fighting = ruleset.part("balance", Fighting)  # type: ignore[type-abstract]
    if fighting is None:
        raise InputError(f"{ruleset.title} has no rules for a whole fight, so it cannot be balanced.")
    return fighting


def names_in_brief(names: Sequence[str], most: int, last: str = "and") -> str:
    """
    >>> names_in_brief(["A1", "A2", "A3", "A4"], 3)
    'A1, A2 and 2 more'
    """
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"], last)


class Kind:
    """One kind of unit. Its states are numbered as they are discovered, and it starts in state 0.

    The lists have an entry for each state: `firing` holds the game's `firer_state`, and `showing` its `target_state`.
    Kinds whose fire is the same share a `firer_id`, and kinds that are the same to fire at share a `target_id`.
    `is_part` means that it is a single figure or stand, split from a unit of the roster.
    """

    def __init__(self, unit: Unit, fighting: Fighting[Any, Any], rules: Rules, roles: dict[Hashable, int]) -> None:
        self.unit, self._fighting, self._rules = unit, fighting, rules
        self.count, self.is_part = 0, False
        self.names: dict[str, None] = {}
        self.size = fighting.size(unit)
        # Ties between kinds are broken by this, and never by their order in the roster.
        self.sort_key = repr(_traits(unit, fighting))
        self.firer_id, self.target_id = (
            roles.setdefault((role, *(getattr(unit, field) for field in role)), len(roles))
            for role in (fighting.firer_fields, fighting.target_fields)
        )
        self.out: list[bool] = []
        self.lost: list[int] = []
        self.firing: list[Hashable] = []
        self.showing: list[Hashable] = []
        self.shots: list[int] = []
        self._states: list[Hashable] = []
        self._numbers: dict[Hashable, int] = {}
        self._after: dict[tuple[int, Hashable], Mapping[int, float]] = {}
        self._changes: dict[int, tuple[list[Hashable], Changes]] = {}
        self._turns: dict[int, Mapping[tuple[int, bool], float]] = {}
        self._number(fighting.start(unit))

    @property
    def name(self) -> str:
        return names_in_brief(list(self.names), 3)

    def after(self, state: int, effect: Hashable) -> Mapping[int, float]:
        known = self._after.get((state, effect))
        if known is None:
            own = self._states[state]
            chances = {own: 1.0} if self.out[state] else self._fighting.after(self.unit, own, effect, self._rules)
            known = self._after[state, effect] = {self._number(new): chance for new, chance in chances.items()}
        return known

    def changes(self, state: int, effects: list[Hashable]) -> Changes:
        """Those of these effects that can change a state. Most ranges ask about the same ones, so the last are kept."""
        asked, changes = self._changes.get(state, (None, {}))
        if asked != effects:
            same = {state: 1.0}
            changes = {effect: after for effect in effects if (after := self.after(state, effect)) != same}
            self._changes[state] = effects, changes
        return changes

    def turn(self, state: int) -> Mapping[tuple[int, bool], float]:
        if state not in self._turns:
            own = self._states[state]
            chances = {(own, True): 1.0} if self.out[state] else self._fighting.turn(self.unit, own, self._rules)
            self._turns[state] = {(self._number(new), fires): chance for (new, fires), chance in chances.items()}
        return self._turns[state]

    def _number(self, state: Hashable) -> int:
        if state not in self._numbers:
            fighting, out = self._fighting, self._fighting.is_out(state)
            self._numbers[state] = len(self._states)
            self._states.append(state)
            self.out.append(out)
            self.lost.append(fighting.lost(self.unit, state))
            self.firing.append(None if out else fighting.firer_state(self.unit, state, self._rules))
            self.showing.append(None if out else fighting.target_state(self.unit, state))
            self.shots.append(0 if self.firing[-1] is None else fighting.shots(self.unit, state, self._rules))
        return self._numbers[state]


def _traits(unit: Unit, fighting: Fighting[Any, Any]) -> Hashable:
    """Everything about a unit that affects the fight."""
    fields = (*fighting.firer_fields, *fighting.target_fields, *fighting.other_fields)
    return tuple(getattr(unit, field) for field in fields)


def kinds_of(
    sides: Sequence[Sequence[Unit]], fighting: Fighting[Any, Any], rules: Rules, *, split_up: bool
) -> list[list[Kind]]:
    """Each side's kinds, in roster order. With `split_up`, units are split into parts that are fired at separately."""
    roles: dict[Hashable, int] = {}
    each = []
    for roster, enemies in zip(sides, sides[::-1], strict=True):
        units = [fighting.normalised(unit, enemies) for unit in roster]
        parts = fighting.split_up(units, enemies, rules) if split_up else units
        kinds: dict[Hashable, Kind] = {}
        for unit, whole in zip(
            parts if sum(part.count for part in parts) <= MOST_A_SIDE else units, units, strict=True
        ):
            key = _traits(unit, fighting)
            if key not in kinds:
                kinds[key] = Kind(unit, fighting, rules, roles)
            kinds[key].count += unit.count
            kinds[key].is_part |= unit is not whole
            kinds[key].names[unit.name] = None
        each.append(list(kinds.values()))
    return each

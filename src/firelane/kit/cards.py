"""What a rule set puts on a unit's card. Its `cards` part is a `Cards`, and `printing` lays that out."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from firelane.dice.trace import Figure
from firelane.kit.paper import Block, Boxes, signed
from firelane.kit.units import Attack, Unit
from firelane.tables.rules import Rules
from firelane.text.origin import bare
from firelane.text.words import number, spoken

U = TypeVar("U", bound=Unit)
# A procedure's figures, keyed by their labels in `labels`.
Figures: TypeAlias = Mapping[str, Figure]


class Firing(NamedTuple):
    """One weapon at one enemy, with an attack for each range band under its heading.

    Where a roll starts with dice that the attack takes as an input, `sources` has the traced values behind them.
    `own` has any of the weapon's figures that the working does not show by themselves, with one for each band.
    """

    weapon: str
    bands: Mapping[str, Attack]
    sources: Mapping[str, object] = {}
    own: Mapping[str, Sequence[str]] = {}


@dataclass(frozen=True, eq=False)
class Cards(Generic[U]):
    """A rule set's cards.

    `own` gives a unit's own figures, and `ticks` its boxes. Enemies with the same `kind` share a row of a chart.
    `firing` gives a unit's attacks on an enemy, `rolls` the rolls that one needs, and `key` says how to read them.
    `wishes` chooses the rows of a range stick for some units. `left` gives what else a state sheet must say of a unit
    for play to go on by hand. `mean` names an outcome's field to print the mean of, where harm adds up over attacks.
    `key_by_scale` replaces `key` when a scenario gives the scale of its figures.

    A card has base numbers, which hold for the whole game. `base` gives a unit without the cover or posture that it
    starts in, `start` puts those in words, and `modifiers` says in a line what changes the numbers. `moving` is what
    follows the unit's move. `own_rolls` names the rolls that are the same at any target. `examples` gives targets for
    a weapon that has no known enemy to fire at. Without `by_enemy`, all targets are alike and a chart lists none.
    """

    own: Callable[[U, Rules], Sequence[Block]]
    kind: Callable[[U], str]
    firing: Callable[[U, U, Rules], Sequence[Firing]]
    rolls: Callable[[Figures], Mapping[str, str]]
    key: str
    wishes: Callable[[Sequence[U], Rules], Mapping[str, Any]] = lambda units, rules: {}
    left: Callable[[Any], str] = lambda piece: ""
    mean: str = ""
    key_by_scale: Mapping[str, str] | None = None
    ticks: Callable[[U, Rules], Sequence[Boxes]] = lambda unit, rules: []
    base: Callable[[U], U] = lambda unit: unit
    start: Callable[[U], str] = lambda unit: ""
    modifiers: Callable[[U, Rules], str] = lambda unit, rules: ""
    moving: Callable[[U, Rules], str] = lambda unit, rules: ""
    own_rolls: Collection[str] = ()
    examples: Callable[[U], Sequence[U]] = lambda unit: [unit]
    by_enemy: bool = True


def by_band(attack: Attack, ends: Iterable[Fraction], unit: str) -> Firing:
    """An attack at the far edge of each band."""
    shown = '"' if unit == "in" else f" {unit}"
    bands = {f"{number(end)}{shown}": attack.changed(range=f"{bare(end)} {unit}") for end in ends}
    return Firing(attack.weapon, bands)


def amounts(modifiers: Mapping[str, int]) -> str:
    """A table of modifiers in one line, without those that add nothing: `light -1, medium -2`."""
    return ", ".join(f"{spoken(name)} {signed(amount)}" for name, amount in modifiers.items() if amount)


def facts(*each: object) -> str:
    """Join the facts with commas, leaving out any that are empty or false."""
    return ", ".join(f"{fact}" for fact in each if fact)

"""Which units share a card, and which cards stay together."""

from collections.abc import Iterable, Sequence
from typing import Any

from firelane.kit.cards import Cards
from firelane.kit.units import Unit
from firelane.render.map_labels import named_together

# What differs between like units without changing their numbers.
_PARTICULARS = {"name": "", **dict.fromkeys(("notes", "at", "facing", "beside", "arrives", "hidden"))}
_FEW = 2


def pattern_of(unit: Unit, cards: Cards[Any]) -> Unit:
    """What like units have in common."""
    base: Unit = cards.base(unit)
    return base.model_copy(update=_PARTICULARS)


def commander_of(unit: Unit) -> str | None:
    return next(iter(unit.names_others().values()), None)


def platoons_of(units: Sequence[Unit], cards: Cards[Any]) -> list[list[list[Unit]]]:
    """One side's units, by platoon and then by card, in the roster's order.

    A platoon is a commander and those under it that command nobody. All who are in none count as one more.
    """
    commanders = set(map(commander_of, units))
    platoons: dict[str | None, dict[Unit, list[Unit]]] = {}
    for unit in units:
        leader = unit.name if unit.name in commanders else commander_of(unit)
        platoons.setdefault(leader, {}).setdefault(pattern_of(unit, cards), []).append(unit)
    return [sorted(own.values(), key=lambda card: card[0].name != leader) for leader, own in platoons.items()]


def names_of(units: Iterable[Unit]) -> str:
    """`Panther 1-8`, or `1A, 1B, 1C`."""
    names = [unit.name for unit in units]
    if len(names) <= _FEW:
        return ", ".join(names)
    together = named_together(names)
    return together if "," in together else together.replace("; ", ", ")

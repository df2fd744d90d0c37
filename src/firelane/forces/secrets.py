"""What a roster keeps from the enemy: hidden units, reserves, and its notes."""

import re
from collections.abc import Collection, Iterable
from typing import TypeVar

from firelane.kit.units import Unit

U = TypeVar("U", bound=Unit)

# Only a sentence that starts like one of these counts, so that "Not hidden" and "Find the hidden gun" do not.
_SENTENCE = r"(?:^|[.;,]\s*)"
_HIDDEN = re.compile(_SENTENCE + r"(?:(?:starts?|begins?|deploys?) hidden\b|hidden(?:$|[.;,]| (?:in|at|until) ))", re.I)
_ARRIVES = re.compile(_SENTENCE + r"(?:arrives?|enters?) (?:on |in |at )?turn (100|[1-9]\d?)\b", re.I)


def as_its_notes_say(unit: U) -> U:
    """A note such as "Starts hidden" or "Arrives turn 3" stands in for a `hidden` or `arrives` that is left blank."""
    notes = (unit.notes or "").strip()
    noted: dict[str, object] = {}
    if unit.hidden is None and _HIDDEN.search(notes):
        noted["hidden"] = True
    if unit.arrives is None and (arrival := _ARRIVES.search(notes)):
        noted["arrives"] = int(arrival[1])
    return unit.model_copy(update=noted) if noted else unit


def starts_secret(unit: Unit) -> bool:
    """Whether the enemy knows nothing of it at the start, because it is hidden or arrives later."""
    unit = as_its_notes_say(unit)
    return bool(unit.hidden) or (unit.arrives or 1) > 1


def as_the_enemy_knows_it(unit: U, secret: Collection[str]) -> U:
    """A unit that can be seen, without its notes or any link to one of the `secret` units."""
    links = [column for column, name in unit.names_others().items() if name in secret]
    return unit.model_copy(update=dict.fromkeys(["notes", *links]))


def enemy_at_the_start(units: Iterable[U], side: str) -> list[U]:
    """What a side knows of the other sides' units before the game begins."""
    enemies = [unit for unit in units if unit.side != side]
    secret = {unit.name for unit in enemies if starts_secret(unit)}
    return [as_the_enemy_knows_it(unit, secret) for unit in enemies if not starts_secret(unit)]

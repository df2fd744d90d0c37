"""The limit on a battle's forces, so that a battle that starts can always be opened again."""

import json
from collections.abc import Iterable

from firelane.kit.procedure import RuleSet
from firelane.kit.referee import referee_of
from firelane.kit.registry import find_ruleset
from firelane.kit.units import Unit
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.limits import LARGEST_HEADER

# The title, the rulings and the game's own fields.
_REST_OF_HEADER = 20_000


def check_forces_fit(ruleset: RuleSet, units: Iterable[Unit], rules: Rules) -> None:
    """Refuse forces that are too large to save. Call it before `Forces.singles`: like units are measured once."""
    referee = referee_of(ruleset)
    tables = [rules.tables(one.tables).cells for one in (ruleset, *map(find_ruleset, referee.borrows))]
    size = _REST_OF_HEADER + _size_of(tables) + _size_of(ruleset.text)
    for unit in units:
        # Its name is also its key. Each name may gain its side's name and a number, to tell it from another.
        names = _size_of(unit.name) + (2 + len(unit.names_others())) * _size_of(f"{unit.side} 5000")
        size += unit.count * (_size_of(referee.piece.muster(unit).model_dump(mode="json")) + names)
        if size > LARGEST_HEADER:
            raise InputError(
                f"These forces are past the limit of {LARGEST_HEADER // 10**6} MB for a battle, so it could not be "
                "opened again. Use fewer units or stands, or split the game into several battles."
            )


def _size_of(record: object) -> int:
    return len(json.dumps(record, separators=(",", ":")))

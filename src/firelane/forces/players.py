"""The players that a roster names, and whose units are whose."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from firelane.kit.units import Unit
from firelane.text.names import plain

REFEREE, SPECTATOR = "referee", "spectator"


class Player(NamedTuple):
    """`name` is unlike any other player's. `listed` is as the roster has it, and None for a side with no players."""

    name: str
    side: str
    listed: str | None = None

    def commands(self, unit: Unit) -> bool:
        """A unit that names no player is shared by all the players of its side."""
        return unit.side == self.side and not (unit.player and self.listed and _key(unit.player) != _key(self.listed))


def players_of(units: Iterable[Unit]) -> list[Player]:
    """Each `player`, or the side itself where it has none. A name that would be ambiguous gets its side after it."""
    by_side: dict[str, dict[str, str]] = {}
    for unit in units:
        spellings = by_side.setdefault(unit.side, {})
        if unit.player:
            spellings.setdefault(_key(unit.player), unit.player)
    players = []
    for side, names in by_side.items():
        players += [Player(name, side, name) for name in names.values()] or [Player(side, side)]
    uses = Counter(map(_key, [REFEREE, SPECTATOR, *(player.name for player in players)]))
    return [one if uses[_key(one.name)] == 1 else one._replace(name=f"{one.name} ({one.side})") for one in players]


def _key(name: str) -> str:
    return plain(name) or name

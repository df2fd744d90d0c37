"""The players that a roster names, and whose units are whose."""

from collections import Counter
from collections.abc import Iterable
from itertools import count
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
    taken = {key for key, times in uses.items() if times == 1} | {REFEREE, SPECTATOR}

    def with_its_side(player: Player) -> Player:
        """Someone else may be listed under that very name, and two players must never share a seat."""
        tries = (f"{player.name} ({player.side}){f' {number}' if number > 1 else ''}" for number in count(1))
        name = next(one for one in tries if _key(one) not in taken)
        taken.add(_key(name))
        return player._replace(name=name)

    return [one if uses[_key(one.name)] == 1 else with_its_side(one) for one in players]


def _key(name: str) -> str:
    return plain(name) or name

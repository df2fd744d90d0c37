"""The enemies that a side has seen lately and can no longer see, and where it supposes that they are."""

from typing import NamedTuple

from firelane.kit.map.movement import TURNS_REMEMBERED
from firelane.kit.map.shapes import Point
from firelane.play.players.outlook import Outlook
from firelane.play.players.profile import Profile

# How far it trusts a sighting from this turn or the last. That falls by the same factor with each further turn.
_TRUST = 0.6


class Remembered(NamedTuple):
    """`at` is only a guess. Of the `enemy` itself, only what the roster says may be read."""

    enemy: Profile
    at: Point
    trust: float


def remembered_by(outlook: Outlook) -> list[Remembered]:
    """Each is where it was last seen or, if that place is seen to be empty, in the nearest ground that is unseen."""
    last_seen, found = outlook.game.state_of_play.last_seen or {}, []
    for enemy in outlook.unseen:
        if enemy.name in last_seen:
            x, y, turn = last_seen[enemy.name]
            if (age := outlook.game.turn - turn) <= TURNS_REMEMBERED:
                places = (x, y), *outlook.map.waypoints.near((x, y))
                if at := next((place for place in places if not outlook.watches(place)), None):
                    found.append(Remembered(enemy, at, _TRUST ** max(1, age)))
    return found

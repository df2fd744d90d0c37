"""What a unit and one enemy can expect to do to each other, this turn and after it."""

from functools import lru_cache, partial
from typing import NamedTuple

from firelane.kit.map.terrain import FRONT, REAR, SIDE
from firelane.play.players.shot_odds import Kind, ShotOdds
from firelane.play.players.sight import View
from firelane.text.memo import Memo

# An enemy that has yet to move will probably turn to face the unit, so its flank counts for only this much.
_FLANK_THAT_CAN_TURN = 0.3
# And if it is near enough, this is how likely it is to drive round to the unit's own flank.
_OUTFLANKED = 0.4


class Pairing(NamedTuple):
    """The paces are how much of a move each makes. `enemy_move` is how far the enemy can still go before they fire.

    A good position goes on being good, so the fire of the turns after this one counts for `later`.
    """

    unit: Kind
    pace: float
    enemy: Kind
    enemy_pace: float
    enemy_move: float
    later: float


# The harm that the unit does to the enemy's front, side and rear, the harm that it takes in front, and how much more
# it takes on its own side. It is a plain tuple, because that unpacks faster.
Exchange = tuple[float, float, float, float, float]


class Exchanges:
    def __init__(self, odds: ShotOdds) -> None:
        self._odds = odds
        self.between = lru_cache(maxsize=1 << 13)(self._table)

    def _table(self, *pairing: object) -> Memo[View, Exchange]:
        """The exchange along each view. The arguments are those of a `Pairing`."""
        return Memo(partial(self._exchange, Pairing._make(pairing)))

    def _exchange(self, pairing: Pairing, view: View) -> Exchange:
        (unit, pace, enemy, enemy_pace, enemy_move, later), odds = pairing, self._odds

        def dealt(aspect: str, pace: float) -> float:
            return odds.best_shot(unit, enemy, view.band, view.shelter_there, aspect, (pace, enemy_pace)).harm

        def taken(kind: Kind, aspect: str, paces: tuple[float, float]) -> float:
            return odds.best_shot(enemy, kind, view.band, view.shelter_here, aspect, paces).harm

        front, side, rear = (dealt(aspect, pace) for aspect in (FRONT, SIDE, REAR))
        in_front, on_the_side = (taken(unit, aspect, (enemy_pace, pace)) for aspect in (FRONT, SIDE))
        if enemy_move:
            side, rear = (front + _FLANK_THAT_CAN_TURN * (flank - front) for flank in (side, rear))
            if odds.band_edges[view.band] <= 1.5 * enemy_move:
                in_front += _OUTFLANKED * (on_the_side - in_front)
        dealt_later = later * dealt(FRONT, 0)
        taken_later = later * taken(odds.once_moved(unit) if pace else unit, FRONT, (0, 0))
        front, side, rear = (now + (1 - now / 2) * dealt_later for now in (front, side, rear))
        return front, side, rear, in_front + (1 - in_front / 2) * taken_later, max(0, on_the_side - in_front)

"""A shared battle at one revision, with each seat's board worked out at most once."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from firelane.battle.battle import Battle
from firelane.battle.seat_view import WhoIsToPlay, offers_to, own_part
from firelane.battle.seats import Seat, seats_of
from firelane.battle.view import board_of
from firelane.service.battle_results import State

Json = dict[str, Any]


class Revision:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self._sides: dict[object, tuple[Battle, Json]] = {}
        self._boards: dict[Seat, Json] = {}

    @cached_property
    def seats(self) -> dict[str, Seat]:
        return {seat.name: seat for seat in seats_of(self.battle)}

    @cached_property
    def _turn(self) -> WhoIsToPlay:
        return WhoIsToPlay(self.battle, list(self.seats.values()))

    def _of_its_side(self, seat: Seat) -> tuple[Battle, Json]:
        key = seat.sees_everything, seat.side
        if key not in self._sides:
            seen = seat.looking_at(self.battle)
            self._sides[key] = seen, board_of(seen) | State(seen)._last_dice()
        return self._sides[key]

    def seen_from(self, seat: Seat) -> Battle:
        return self._of_its_side(seat)[0]

    def board(self, seat: Seat) -> Json:
        """It is shared between requests, so it must not be changed."""
        if seat not in self._boards:
            seen, board = self._of_its_side(seat)
            self._boards[seat] = board | own_part(seat, seen, board)
        return self._boards[seat]

    def whose_turn(self, seat: Seat, computer: Collection[str]) -> Json:
        its_turn = self._turn.is_for(seat) and seat.side not in computer and not self.battle.state.result
        return {"waiting_for": self._turn.waiting_for(seat, computer), "your_turn": its_turn}

    def forms(self, seat: Seat) -> Json:
        forms = State(self.seen_from(seat))._forms()["forms"]
        return {"forms": {name: form for name, form in forms.items() if seat.may_use(name)}}

    def units_in_full(self, seat: Seat) -> Json:
        """As `battle show --json` has them."""
        seen, units = self.seen_from(seat), self.board(seat)["units"]
        return {
            name: units[name] | {"state": unit.model_dump(mode="json"), "offers": offers_to(seat, unit, seen)}
            for name, unit in seen.state.units.items()
        }

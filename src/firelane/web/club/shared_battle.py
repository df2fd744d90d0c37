"""A battle's file, held for several seats. Each method may be called from any thread."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from firelane.battle.battle import Battle
from firelane.battle.knowledge import is_secret
from firelane.battle.map_view import units_named
from firelane.battle.playing import computer_plays
from firelane.battle.recording import Throws
from firelane.battle.seats import Seat
from firelane.battle.view import board_changes
from firelane.dice.faces import new_seed
from firelane.files.battle_log import OpenLog, header_of, open_log
from firelane.files.seat_tokens import Seating, read_seating, seats_file, write_seating
from firelane.text.errors import InputError, blaming
from firelane.text.names import pick
from firelane.web.club.revision import Json, Revision

# A seat that is further behind than this many changes is sent its whole board.
_REVISIONS_KEPT = 8
# A script is sent these for every unit, so that it need not keep the board up to date itself.
_ALWAYS_SENT = ("stands", "suppression", "confidence", "activated")


class SharedBattle:
    """The file is the only record. Another program may add to it at any time, and a restart loses nothing."""

    def __init__(self, path: Path) -> None:
        self.path, self.lock = path, RLock()
        # It goes up with each change that a waiting seat should hear of.
        self.changes = 0
        # By seat. A phone that never got the answer to a request learns from this that it was carried out.
        self.latest_requests: dict[str, str] = {}
        with open_log(path) as log:
            self._log = log
        checksum = hashlib.sha256(json.dumps(header_of(path), sort_keys=True).encode()).hexdigest()[:16]
        stored = read_seating(path)
        self.seating = stored if stored and stored.battle == checksum else Seating(battle=checksum)
        self._revisions: list[Revision] = []
        self._move_on_to(log)

    @property
    def now(self) -> Revision:
        return self._revisions[-1]

    def is_behind_its_file(self) -> bool:
        return self._log.has_changed()

    def catch_up(self) -> None:
        with self.lock:
            if self.is_behind_its_file():
                with self.opened():
                    pass

    @contextmanager
    def opened(self, *, write: bool = False) -> Iterator[OpenLog]:
        """The log under its lock. Nothing may change its battle but `record`."""
        with self.lock, open_log(self.path, write=write, earlier=self._log) as log:
            self._move_on_to(log)
            yield log

    def record(self, log: OpenLog, after: Battle, lines: bytes) -> None:
        """No seat hears of an action until it is on disk."""
        log.append(lines)
        log.battle, log.carries_on, after.torn = after, True, b""
        self._move_on_to(log)

    def _move_on_to(self, log: OpenLog) -> None:
        self._log = log
        earlier = self._revisions if log.carries_on else []
        if earlier and earlier[-1].battle.revision == log.battle.revision:
            return
        self._revisions = [*earlier[1 - _REVISIONS_KEPT :], Revision(log.battle)]
        # Dice that are rolled for a player fall the same way however often an action is tried.
        self.players_seed = new_seed()
        self.changes += 1
        if new_seats := [name for name in self.now.seats if name not in self.seating.tokens]:
            self._reseat(self.seating.with_new_tokens(new_seats))

    def _reseat(self, seating: Seating) -> None:
        write_seating(self.path, seating)
        self.seating = seating
        self.changes += 1

    def seat_with(self, token: str) -> Seat | None:
        return self.now.seats.get(self.seating.seat_with(token) or "")

    def tokens(self) -> dict[str, str]:
        return {name: self.seating.tokens[name] for name in self.now.seats}

    def replace_token(self, seat: object) -> None:
        with self.lock:
            self._reseat(self.seating.with_new_tokens([pick("seat", seat, self.now.seats)]))

    def stop_sharing(self) -> None:
        with self.lock:
            seats_file(self.path).unlink(missing_ok=True)
            self.seating = Seating(battle=self.seating.battle)
            self.changes += 1

    def give_the_computer(self, sides: Sequence[object], *, paused: bool = False) -> None:
        with self.lock, blaming("computer"):
            game = self.now.battle.state
            if sides and not game.map:
                raise InputError("it plays only on a map. This battle began with no map, turns or orders.")
            computer = list(dict.fromkeys(pick("side", side, game.sides()) for side in sides))
            self._reseat(self.seating.model_copy(update={"computer": computer, "paused": paused}))

    def is_the_computers_turn(self) -> bool:
        """After an undo it waits for the referee, or it would play the same action again."""
        battle = self.now.battle
        return battle.match.to_move in self.seating.computer and not (self.seating.paused or battle.to_redo())

    def play_for_the_computer(self) -> bool:
        """One action. It returns whether there was anything to watch."""
        with self.opened(write=True) as log:
            if not self.is_the_computers_turn():
                return False
            battle, seed = log.battle.clone(), new_seed()
            self.record(log, battle, computer_plays(battle, {}, Throws(seed), seed).line)
        last = battle.last_action()
        return not (last and any(map(is_secret, units_named(last["inputs"], "unit", battle.state))))

    def view(self, seat: Seat, after: int | None = None, *, for_the_page: bool = False) -> Json:
        """What a seat may see or, if it has the board as it was at revision `after`, what has changed."""
        with self.lock:
            now, seating = self.now, self.seating
            board = now.board(seat)
            always = {name: board[name] for name in ("revision", "turn", "owed")}
            always |= now.whose_turn(seat, seating.computer)
            always["players"] = {"computer": seating.computer, "paused": seating.paused}
            always["taken"] = self.latest_requests.get(seat.name)
            earlier = next((one for one in self._revisions if one.battle.revision == after), None)
            # A list of changes would name a unit that an undo has made secret again.
            if earlier is None or earlier.board(seat)["units"].keys() - board["units"].keys():
                units: dict[str, Any] = {} if for_the_page or after is not None else {"units": now.units_in_full(seat)}
                return board | always | units | (now.forms(seat) if for_the_page or after is None else {})
            changes: Json = board_changes(earlier.board(seat), board) | always | {"after": after}
            for name, unit in {} if for_the_page else board["units"].items():
                changes["units"][name] = {key: unit[key] for key in _ALWAYS_SENT} | changes["units"].get(name, {})
            return changes

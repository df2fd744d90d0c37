"""The battles that one server shares, and the links to their seats."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any

from firelane.battle.battle import Battle
from firelane.battle.seats import Seat
from firelane.files.battle_log import create
from firelane.files.seat_tokens import SUFFIX, Seating, read_seating, seats_file
from firelane.forces.players import REFEREE
from firelane.kit.referee import NotAllowed
from firelane.service.options import read_switch
from firelane.text.errors import InputError, quoted
from firelane.web.club.revision import Json
from firelane.web.club.shared_battle import SharedBattle

# Where a battle goes when it is shared from the page, under the folder that the server was started in.
FOLDER = Path("shared-battles")
# Anyone on the network can share a battle, and must not be able to fill the disk.
MOST_FILES = 100


def link(address: str, token: str) -> str:
    return f"{address}#seat={token}"


class Club:
    """`addresses` are those at which a phone can reach the server."""

    def __init__(self, folder: Path = FOLDER, addresses: Sequence[str] = ()) -> None:
        self._folder, self.addresses, self._lock = folder.absolute(), addresses, Lock()
        self._open: dict[Path, SharedBattle] = {}
        # Battles that were shared before a restart. Each is opened when one of its seats first asks for it.
        self._closed: dict[Path, Seating] = {}
        for file in self._folder.glob(f"*{SUFFIX}"):
            with suppress(InputError):
                if seating := read_seating(file.with_suffix("")):
                    self._closed[file.with_suffix("").resolve()] = seating

    def share(self, path: Path) -> SharedBattle:
        with self._lock:
            real = path.resolve()
            if real not in self._open:
                self._open = self._open | {real: SharedBattle(path)}
                self._closed = {other: seating for other, seating in self._closed.items() if other != real}
            return self._open[real]

    def seat_with(self, token: str) -> tuple[SharedBattle, Seat] | None:
        """Among the battles that are open. It reads no file, and so never waits."""
        return next(((shared, seat) for shared in self._open.values() if (seat := shared.seat_with(token))), None)

    def reopen_for(self, token: str) -> tuple[SharedBattle, Seat] | None:
        for path, seating in self._closed.items():
            if seating.seat_with(token) and path.exists():
                self.share(path)
        return self.seat_with(token)

    def share_from_the_page(self, request: Mapping[str, Any]) -> Json:
        """Put a browser's battle in a file of its own, and give the referee's token."""
        log = request.get("log")
        if not isinstance(log, str):
            raise InputError(f"log: give the text of a battle's file, not {quoted(log)}.")
        content = log.encode(errors="replace")
        battle = Battle(content)
        title = battle.name or battle.ruleset.name
        computer = _sides(request.get("computer", []))
        if any(side not in battle.state.sides() or not battle.state.map for side in computer):
            raise InputError("computer: it plays only a side of a battle that has a map.")
        with self._lock:
            path = self._new_file(title)
            create(path, content)
        shared = self.share(path)
        shared.give_the_computer(computer)
        return {"token": shared.tokens()[REFEREE]}

    def _new_file(self, title: str) -> Path:
        try:
            self._folder.mkdir(exist_ok=True)
        except OSError as error:
            raise InputError(
                f"Cannot make {self._folder}: {error.strerror}. Start Firelane in another folder."
            ) from None
        if len(list(self._folder.glob("*.jsonl"))) >= MOST_FILES:
            raise InputError(f"{self._folder.name} holds its limit of {MOST_FILES} battles. Move some out of it first.")
        stem = "-".join(re.findall("[a-z0-9]+", title.lower()))[:40] or "battle"
        paths = (self._folder / f"{stem}-{number}.jsonl" for number in count(1))
        return next(path for path in paths if not self._is_taken(path))

    def _is_taken(self, path: Path) -> bool:
        """A battle that has been moved away keeps its name, or its links would open the new one."""
        return path.exists() or seats_file(path).exists() or path.resolve() in self._open

    def seats(self, shared: SharedBattle, seat: Seat, request: Mapping[str, Any], address: str) -> Json:
        """For the referee: every seat's link and its QR code, after any change that the request asks for."""
        import segno

        if not seat.is_referee:
            raise NotAllowed("Only the referee may see or change the seats.")
        with shared.lock:
            if request.get("stop"):
                shared.stop_sharing()
                return {"seats": []}
            if "replace" in request:
                shared.replace_token(request["replace"])
            if "computer" in request:
                paused = read_switch("paused", request.get("paused", False))
                shared.give_the_computer(_sides(request["computer"]), paused=paused)
            seats, tokens = shared.now.seats, shared.tokens()
        described = [
            {
                "name": name,
                "side": seats[name].side,
                "token": token,
                "link": link(address, token),
                "qr": segno.make_qr(link(address, token), error="m").svg_data_uri(omitsize=True, light="#fff"),
            }
            for name, token in tokens.items()
        ]
        return {"seats": described, "file": str(shared.path.absolute()), "reachable": bool(self.addresses)}


def _sides(given: object) -> list[object]:
    if not isinstance(given, list):
        raise InputError(f"computer: give a list of sides, not {quoted(given)}.")
    return given

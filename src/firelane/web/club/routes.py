"""The routes of a shared battle: who is asking, waiting for a change, and the computer taking its turns."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from urllib.parse import urlsplit

from anyio import CapacityLimiter, to_thread
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from firelane.battle.seats import Seat
from firelane.service.options import read_option
from firelane.text.errors import InputError
from firelane.text.limits import MOST_EVENTS
from firelane.web.answering import Respond, reply
from firelane.web.bodies import JSON, with_its_body
from firelane.web.club.club import Club
from firelane.web.club.requests import answer, refusal
from firelane.web.club.revision import Json
from firelane.web.club.shared_battle import SharedBattle

# In seconds. A seat's wait ends before a router or a phone would drop the connection as idle.
LONGEST_WAIT = 20
_LOOK_AT_THE_FILE = 0.2
_WATCHING = 0.9

_NO_SEAT = (
    "This link does not open a battle, so ask the referee for a new one. "
    "If Firelane was restarted, it needs the same command and the same folder as before."
)


class ClubRoutes:
    def __init__(self, club: Club) -> None:
        self._club, self._threads = club, CapacityLimiter(32)
        self._changed = asyncio.Event()
        self._computers: dict[SharedBattle, asyncio.Task[None]] = {}

    def routes(self) -> list[Route]:
        return [
            Route("/api/battle", self._seated(self._battle), methods=["GET", "POST"]),
            Route("/api/seats", self._seated(self._seats), methods=["POST"]),
            Route("/api/share", partial(self._reply, work=self._club.share_from_the_page), methods=["POST"]),
        ]

    def _seated(
        self, endpoint: Callable[[Request, SharedBattle, Seat], Awaitable[Response]]
    ) -> Callable[[Request], Awaitable[Response]]:
        async def checked(request: Request) -> Response:
            club, token = self._club, _token(request)
            try:
                found = club.seat_with(token) or await to_thread.run_sync(club.reopen_for, token, limiter=self._threads)
            except InputError as error:  # its file can no longer be opened
                return JSONResponse({"error": str(error)}, 400)
            if found is None:
                return _no_seat()
            self._start_the_computer(found[0])
            return await endpoint(request, *found)

        return checked

    async def _battle(self, request: Request, shared: SharedBattle, seat: Seat) -> Response:
        if request.method == "POST":
            return await self._reply(request, partial(answer, shared, seat), shared)
        try:
            after = read_option("after", request.query_params.get("after"), 0, MOST_EVENTS)
        except InputError as error:
            return JSONResponse({"error": str(error)}, 400)
        changes = shared.changes
        if after == shared.now.battle.revision:
            with suppress(TimeoutError):
                async with asyncio.timeout(LONGEST_WAIT):
                    while shared.changes == changes and not shared.is_behind_its_file():
                        await self._a_change_or_a_moment()
        if shared.seat_with(_token(request)) is None:
            return _no_seat()

        def look(_: object) -> Json:
            shared.catch_up()
            return shared.view(seat, after, for_the_page=request.query_params.get("as") == "board")

        return await self._run(b"{}", look, shared)

    async def _a_change_or_a_moment(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_LOOK_AT_THE_FILE):
                await self._changed.wait()

    async def _seats(self, request: Request, shared: SharedBattle, seat: Seat) -> Response:
        address = str(request.base_url)
        if self._club.addresses and _is_this_machine(address):
            address = self._club.addresses[0]
        return await self._reply(request, lambda body: self._club.seats(shared, seat, body, address), shared)

    async def _reply(self, request: Request, work: Respond, shared: SharedBattle | None = None) -> Response:
        return await with_its_body(request, lambda body: self._run(body, work, shared))

    async def _run(self, body: bytes, work: Respond, shared: SharedBattle | None) -> Response:
        changes = shared and shared.changes
        status, text = await to_thread.run_sync(reply, body, work, refusal, limiter=self._threads)
        if shared and shared.changes != changes:
            self._wake_the_seats()
            self._start_the_computer(shared)
        return Response(text, status, media_type=JSON)

    def _wake_the_seats(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _start_the_computer(self, shared: SharedBattle) -> None:
        playing = self._computers.get(shared)
        if shared.seating.computer and not (playing and not playing.done()):
            self._computers[shared] = asyncio.create_task(self._play_for_the_computer(shared))

    async def _play_for_the_computer(self, shared: SharedBattle) -> None:
        """Each action that can be seen stays on the boards for a moment before the next."""
        while shared.seating.computer:
            if not (shared.is_the_computers_turn() or shared.is_behind_its_file()):
                await self._a_change_or_a_moment()
                continue
            try:
                watched = await to_thread.run_sync(shared.play_for_the_computer, limiter=self._threads)
            except InputError as error:  # such as a full disk
                logging.getLogger(__name__).warning("The computer cannot play: %s", error)
                await asyncio.sleep(LONGEST_WAIT)
                continue
            self._wake_the_seats()
            await asyncio.sleep(_WATCHING if watched else 0)


def _token(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _no_seat() -> Response:
    return JSONResponse({"error": _NO_SEAT, "no_seat": True}, 401, {"WWW-Authenticate": "Bearer"})


def _is_this_machine(address: str) -> bool:
    name = urlsplit(address).hostname or ""
    with suppress(ValueError):
        return ip_address(name).is_loopback
    return name == "localhost"

"""A seat's requests to a shared battle. They are those of `handle` and of the page, without the log."""

import re
from collections.abc import Mapping
from typing import Any

from firelane.battle.battle import Stale
from firelane.battle.knowledge import SeenBattle
from firelane.battle.playing import is_for_the_computer
from firelane.battle.seats import Seat
from firelane.kit.referee import NotAllowed
from firelane.service.battle import ADDING, carry_out, check_keys, unit_offers
from firelane.service.battle_results import Moved
from firelane.service.documents import document_json
from firelane.service.keypad import tapped
from firelane.service.map_table import ask_the_map
from firelane.service.options import read_option, read_switch
from firelane.service.result import Result
from firelane.text.errors import InputError, quoted
from firelane.text.limits import MOST_EVENTS
from firelane.text.names import find, pick
from firelane.web.answering import check_form, shown_as
from firelane.web.club.revision import Json
from firelane.web.club.shared_battle import SharedBattle

_COMMANDS = ("do", "undo", "redo", "preview", "show", "report", "download")
_OF_THE_KEYPAD = ("taps", "results", "correct")


class AlreadyDone(Stale):
    """The same request has been carried out before."""


def refusal(error: InputError) -> tuple[int, Json]:
    """The HTTP status of a request that is refused, and what the response has beside the message."""
    if isinstance(error, Stale):
        return 409, {"overtaken": True, "already": isinstance(error, AlreadyDone)}
    return 403 if isinstance(error, NotAllowed) else 400, {}


def answer(shared: SharedBattle, seat: Seat, request: Mapping[str, Any]) -> Json:
    given = {key: value for key, value in request.items() if value is not None and key != "log"}
    action = pick("action", given.pop("action", "battle"), ("battle", "map", "unit-offers"))
    with shared.lock:
        shared.catch_up()
        if action == "map":
            return ask_the_map(shared.now.seen_from(seat), seat, given)
        if action == "unit-offers":
            return unit_offers(shared.now.seen_from(seat), seat, given.get("unit"))
        if "command" not in given:
            raise InputError(f"command is missing. Choose from: {', '.join(_COMMANDS)}.")
        command, form = pick("battle command", given.pop("command"), _COMMANDS), given.pop("as", "json")
        _check_it_is_allowed(shared, seat, command, given)
        check_form(form)
        sent_as = given.pop("request", "")
        check_keys(command, [key for key in given if key not in _OF_THE_KEYPAD or "taps" not in given], shared=True)
        if command in ADDING:
            return _change(shared, seat, command, given, sent_as, for_the_page=form == "board")
        if command == "show":
            return shared.view(seat, for_the_page=form == "board")
        if command == "download":
            return {"log": _download(shared, seat).decode(errors="replace")}
        return shown_as(form, carry_out(shared.now.battle.clone(), command, seat=seat, **given))


def _check_it_is_allowed(shared: SharedBattle, seat: Seat, command: str, given: Mapping[str, Any]) -> None:
    """What is never this seat's to do, however the battle stands."""
    if seat.is_referee or command in ("show", "report", "download"):
        return
    if not seat.player:
        raise NotAllowed("A spectator can only watch.")
    action = given.get("do")
    name = find(action, shared.now.battle.match.actions) if isinstance(action, str) else None
    refused = {
        command: command in ("undo", "redo"),
        "give a seed": "seed" in given,
        "overrule": read_switch("overrule", given.get("overrule", False)),
        "correct an action": given.get("correct"),
        "have the computer play": is_for_the_computer(action),
        f"use {name}": name and not seat.may_use(name),
    }
    for what in filter(refused.get, refused):
        raise NotAllowed(f"Only the referee may {what}.")
    if seat.side in shared.seating.computer and command == "do":
        raise NotAllowed(f"The computer is playing {seat.side}. The referee can give it back to you.")


def _change(
    shared: SharedBattle, seat: Seat, command: str, given: Json, sent_as: object, *, for_the_page: bool
) -> Json:
    if not (isinstance(sent_as, str) and re.fullmatch("[A-Za-z0-9_-]{0,64}", sent_as)):
        raise InputError(f"request: give up to 64 letters and digits, not {quoted(sent_as)}.")
    revision = read_option("revision", given.pop("revision", None), 0, MOST_EVENTS)
    with shared.opened(write=True) as log:
        before = log.battle
        if sent_as and before.has_taken(sent_as):
            raise AlreadyDone("That has been done already, so it was not done again.")
        if revision not in (None, before.revision):
            raise Stale("Another action came first, so yours was not taken. Look at the battle, and try again.")
        if not seat.is_referee:
            given["seed"] = shared.players_seed
        moved: Result | None
        if command == "do" and "taps" in given:
            moved, keypad = tapped({"action": "battle", **given, "request": sent_as}, (before, seat))
            news: Json = {"keypad": keypad}
        else:
            moved, news = carry_out(before.clone(), command, seat=seat, request=sent_as, **given), {}
        if not isinstance(moved, Moved):  # the keypad needs more taps
            return news
        if moved.append:
            shared.record(log, moved.battle.whole, moved.append)
            shared.latest_requests[seat.name] = sent_as
    news |= {key: value for key, value in moved._news().items() if key in ("told", "rolls", "no_shot", "seed")}
    news["recorded"] = bool(moved.append)
    if for_the_page:
        news |= {"rolls": [], "document": document_json(moved._board_document())}
    return shared.view(seat, before.revision, for_the_page=for_the_page) | news


def _download(shared: SharedBattle, seat: Seat) -> bytes:
    seen = shared.now.seen_from(seat)
    if isinstance(seen, SeenBattle):
        return seen.content()
    with shared.opened() as log:
        return log.content()

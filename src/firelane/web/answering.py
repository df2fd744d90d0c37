"""The page's requests, from JSON text to JSON text. The server and the browser's Python both run this module."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from firelane.dice.faces import DiceNeeded, name_handful
from firelane.service.documents import document_json, for_a_forum
from firelane.service.options import with_game_loaded
from firelane.service.requests import answer
from firelane.service.result import Result
from firelane.text.decoding import decode, from_base64
from firelane.text.errors import InputError, quoted
from firelane.text.limits import LARGEST_FILE

Respond: TypeAlias = Callable[[dict[str, Any]], dict[str, Any]]
Refusal: TypeAlias = Callable[[InputError], tuple[int, dict[str, Any]]]

_REST_OF_REQUEST = 20_000  # room beside a battle's log for an action, its inputs and its dice


def reply(body: str | bytes, work: Respond, refusal: Refusal = lambda error: (400, {})) -> tuple[int, str]:
    """An HTTP status and the response. Bad input gives `{"error": message}`, with the status and keys of `refusal`."""
    try:
        return 200, json.dumps(work(with_game_loaded(_read_request(body))), separators=(",", ":"))
    except DiceNeeded as needed:
        wanted = [one._asdict() for one in needed.wanted]
        handful = {"words": name_handful(needed.wanted), "wanted": wanted, "chits": needed.chits}
        return 200, json.dumps({"handful": handful | ({"hit": needed.hit} if needed.hit else {})})
    except InputError as error:
        status, more = refusal(error)
        return status, json.dumps({"error": str(error), **more})


def check_request_size(size: int) -> None:
    """It is refused unread, so the message cannot tell a file from a battle that has outgrown the page."""
    if size > LARGEST_FILE:
        raise InputError(
            f"This is past the limit of {LARGEST_FILE // 10**6} MB for the page. If it is a battle, nothing is lost: "
            "download it, and go on with firelane battle. If not, is it the right file?"
        )


def _read_request(body: str | bytes) -> dict[str, Any]:
    check_request_size(len(body))
    try:
        request = json.loads(body)
    except RecursionError:
        raise InputError("This request is nested too deeply to read.") from None
    except ValueError as error:
        raise InputError(f"This request is not valid JSON: {error}.") from None
    if not isinstance(request, dict):
        raise InputError(f"A request is a table of keys and values, not {quoted(request)}.")
    return request


def respond(request: dict[str, Any]) -> dict[str, Any]:
    """`firelane.handle`, and with `"as"` what the terminal would show too, so that the page words nothing itself."""
    if request.get("action") == "decode":
        notes: list[str] = []
        return {"text": decode(from_base64(request.get("content", "")), "That file", notes.append), "notes": notes}
    if request.get("action") == "unit-offers":
        from firelane.service.battle import open_for_side, unit_offers  # the Shot screen does not need the referee

        return unit_offers(*open_for_side(request), request.get("unit"))
    if request.get("action") == "map":
        from firelane.service.map_table import about_the_map

        return about_the_map(request)
    if request.get("action") == "scenario":
        from firelane.service.scenario_editing import about_a_scenario

        return about_a_scenario(request)
    if request.get("action") == "tables":
        from firelane.service.table_editing import about_tables

        return about_tables(request)
    if request.get("action") == "forum":
        return for_a_forum(request)
    if request.get("action") == "print":
        from firelane.printing.downloads import downloads  # it brings reportlab

        return downloads({key: value for key, value in request.items() if key != "action"})
    form = request.pop("as", "json")
    check_form(form)
    if "taps" in request:
        from firelane.service.keypad import tapped  # only real dice need it

        result, keypad = tapped(request)
        return (_response(result, request, form) if result else {}) | {"keypad": keypad}
    return _response(answer(request), request, form)


def check_form(form: object) -> None:
    if form not in ("json", "document", "both", "board"):
        raise InputError(f"as: {quoted(form)} is not json, document, both or board.")


def _response(result: Result, request: Mapping[str, Any], form: str) -> dict[str, Any]:
    response = shown_as(form, result)
    if "append" in response:
        _check_log_fits((request.get("log") or "") + response["append"])
    return response


def shown_as(form: str, result: Result) -> dict[str, Any]:
    response = {} if form == "document" else result._for_the_page() if form == "board" else result.to_json()
    if form == "json":
        return response
    return response | {"document": document_json(result._board_document() if form == "board" else result._document())}


def _check_log_fits(log: str) -> None:
    """The page sends a battle's whole log with every request, so it must never store one that it could not send."""
    if len(json.dumps(log)) > LARGEST_FILE - _REST_OF_REQUEST:
        raise InputError(
            f"That would take the battle past the limit of {LARGEST_FILE // 10**6} MB for the page, so nothing was "
            "recorded. Use fewer units or stands, or download the battle and go on with firelane battle."
        )

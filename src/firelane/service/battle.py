"""The `battle` action. A log comes in, and the lines to append to it go out."""

from collections import deque
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from firelane.battle.battle import Battle, Step, opening
from firelane.battle.keypad import Keypad
from firelane.battle.knowledge import SeenBattle
from firelane.battle.map_view import is_by_the_computer, reason_in
from firelane.battle.playing import (
    actions_to_redo,
    actions_to_undo,
    computer_plays,
    is_for_the_computer,
    next_decision,
    opponent_of_the_computer,
)
from firelane.battle.recording import Throws
from firelane.battle.seat_view import offers_to
from firelane.battle.seats import Seat, permitted, seat_for_side, take_action, taps_for, unit_seen
from firelane.dice.faces import read_faces
from firelane.kit.registry import find_ruleset
from firelane.kit.units import Name
from firelane.play.match import Match
from firelane.play.size import check_forces_fit
from firelane.service.battle_results import BattleReport, Moved, Preview, State, settings_of
from firelane.service.documents import text_file
from firelane.service.options import (
    HouseRulesGiven,
    forces_and_rules,
    read_option,
    read_seed,
    read_switch,
    seed_or_new,
)
from firelane.service.result import Result
from firelane.text.errors import InputError, blaming, quoted
from firelane.text.limits import LARGEST_FILE, MOST_EVENTS
from firelane.text.names import pick

# The keys that each command takes. Those before the bar must be given.
_KEYS = {
    "new": "roster | ruleset rosters name settings rulings rules",
    "settings": "ruleset |",
    "show": "log | side",
    "preview": "log do | inputs seed side",
    "do": "log do | inputs dice seed result overrule revision side",
    "undo": "log | revision side",
    "redo": "log | revision side",
    "report": "log | side",
    "download": "log | side",
}
ADDING = ("do", "undo", "redo")
# The latest logs, each with the battle that it comes to, so that a game's next request need not replay it.
_RECENT: deque[tuple[object, Battle]] = deque(maxlen=4)


def battle(
    command: str,
    log: str | None = None,
    do: str | None = None,
    inputs: Mapping[str, Any] | None = None,
    dice: Sequence[int | str] | str | None = None,
    seed: int | None = None,
    result: object = None,
    overrule: bool | None = None,
    revision: int | None = None,
    ruleset: str | None = None,
    roster: object = None,
    rosters: Mapping[str, object] | None = None,
    name: str | None = None,
    settings: Mapping[str, Any] | None = None,
    rulings: Mapping[str, str] | None = None,
    rules: HouseRulesGiven = None,
    side: str | None = None,
) -> Result:
    given = {key: value for key, value in locals().items() if value is not None and key != "command"}
    command = pick("battle command", command, _KEYS)
    check_keys(command, given)
    if command == "new":
        return begin(**given)
    if command == "settings":
        return settings_of(find_ruleset(ruleset))
    del given["log"]
    opened = open_battle(log, adding=command in ADDING)
    if command == "download":
        seen = seat_for_side(side, opened).looking_at(opened)
        return text_file("log", seen.content().decode() if isinstance(seen, SeenBattle) else str(log))
    answer = carry_out(opened, command, **given)
    remember(log, opened, answer)
    return answer


def check_keys(command: str, given: Collection[str], *, shared: bool = False) -> None:
    """In a `shared` battle the server has the log, and the seat decides whose view is given."""
    left_out = ("log", "side") if shared else ()
    needed, optional = ([key for key in keys.split() if key not in left_out] for keys in _KEYS[command].split("|"))
    for key in needed:
        if key not in given:
            raise InputError(f"{key} is missing from this battle {command} request.")
    for key in set(given) - {*needed, *optional}:
        takes = ", ".join([*needed, *optional]) or "nothing more"
        raise InputError(f"{quoted(key) if shared else key} is not for battle {command}, which takes: {takes}.")


def do_by_keypad(
    request: Mapping[str, Any], seed: int, shared: tuple[Battle, Seat] | None = None
) -> tuple[Moved | None, Keypad]:
    """The page's `do`, with `taps` for its dice. There is no result while more taps are needed.

    With `correct`, it takes back the last action and does it again, with the faces that it had but for the changes.
    The request has the log, unless this is a seat at a `shared` battle.
    """
    before = shared[0] if shared else open_battle(request.get("log"), adding=True)
    seat = shared[1] if shared else seat_for_side(request.get("side"), before)
    before.check_revision(read_option("revision", request.get("revision"), 0, MOST_EVENTS))
    start, undo, reason = before.clone(), b"", None
    do, inputs = request.get("do"), request.get("inputs", {})
    overrule = read_switch("overrule", request.get("overrule") or False)
    if request.get("correct"):
        undo = start.undo().line
        (last,) = before.history(1)
        do, inputs, overrule = last["do"], last["inputs"], True  # any breach was overruled the first time
        reason = reason_in(last) if is_by_the_computer(last) else None
    elif is_for_the_computer(do):
        do, inputs, reason = next_decision(before, inputs, seed)
    keypad = Keypad(taps_for(seat, request["taps"]), seed, last["told"] if undo else ())
    how = {"overrule": overrule, "reason": reason, "request": request.get("request", "") if shared else ""}

    def attempt() -> tuple[Battle, Step]:
        after = start.clone()
        return after, take_action(seat, after, do, inputs, Throws(seed, keypad=keypad), **how)

    done = keypad.play(attempt)
    if done is None:
        if isinstance(seen := seat.looking_at(before), SeenBattle):
            keypad.story = seen.known_story(keypad.story)
        return None, keypad
    after, step = done
    moved = _moved(seat, before, after, "do", step._replace(line=undo + step.line))
    if step.no_shot:
        raise InputError(f"No shot: {moved._news()['no_shot']}")
    if not shared:
        remember(request["log"], after, moved)
    return moved, keypad


def _moved(seat: Seat, before: Battle, after: Battle, command: str, step: Step) -> Moved:
    was, now = seat.looking_at(before), seat.looking_at(after)
    return Moved(now, command, now.known_step(step) if isinstance(now, SeenBattle) else step, before=was)


def remember(log: str | None, opened: Battle, answer: Result | None = None) -> None:
    if not opened.torn and len(log or "") <= LARGEST_FILE:
        _RECENT.append((f"{log}{answer.append.decode()}" if isinstance(answer, Moved) else log, opened))


def unit_offers(seen: Battle, seat: Seat, unit: object) -> dict[str, Any]:
    """The actions that one unit is offered."""
    return {"offers": offers_to(seat, unit_seen(unit, seen), seen)}


def open_for_side(request: Mapping[str, Any]) -> tuple[Battle, Seat]:
    """The battle in a request's `log`, as its `side` knows it."""
    opened = open_battle(request.get("log"))
    seat = seat_for_side(request.get("side"), opened)
    remember(request["log"], opened)  # with the paths and lines of sight that it works out
    return seat.looking_at(opened), seat


def open_battle(log: object, *, adding: bool = False) -> Battle:
    if not isinstance(log, str):
        raise InputError(f"log: give the text of a battle's file, not {quoted(log)}.")
    known = next((battle for text, battle in _RECENT.copy() if text == log), None)
    return known.clone() if known else Battle(log.encode(errors="replace"), adding=adding)


def begin(
    roster: object,
    ruleset: str | None = None,
    rosters: Mapping[str, object] | None = None,
    name: str | None = None,
    settings: Mapping[str, Any] | None = None,
    rulings: Mapping[str, str] | None = None,
    rules: HouseRulesGiven = None,
    what: str = "The roster",
) -> Moved:
    """A new battle. All of its log is in `append`."""
    if not isinstance(settings, Mapping | None):
        raise InputError(f"settings: give a table of settings, not {quoted(settings)}.")
    forces, in_force = forces_and_rules(roster, ruleset, rosters, what, rulings, rules)
    check_forces_fit(forces.ruleset, forces.units, in_force)
    with blaming("name"):
        title = Name("").read(name) if name else forces.name
    chosen = {str(key): value for key, value in (settings or {}).items()}
    line = opening(Match.begin(forces, in_force, chosen), title, forces.briefings)
    return Moved.begun(Battle(line), line, forces.notes)


def carry_out(
    game: Battle, command: str, do: object = None, inputs: object = None, seat: Seat | None = None, **how: Any
) -> Result:
    """Any command but `new`, on a battle that is open. The answer is as the `seat`, or the `side`, knows it."""
    game.check_revision(read_option("revision", how.get("revision"), 0, MOST_EVENTS))
    inputs, before = {} if inputs is None else inputs, game.clone()
    if command == "do" and is_for_the_computer(do) and not (seat or how.get("side")):
        how["side"] = opponent_of_the_computer(game, inputs)
    seat = seat or seat_for_side(how.get("side"), game)
    if command in ("do", "preview") and is_for_the_computer(do):
        seed = read_seed(how.get("seed"))
        if command == "do":
            return _moved(seat, before, game, command, computer_plays(game, inputs, _throws(how), seed))
        decision = next_decision(game, inputs, seed)
        return Preview(game, decision.action, decision.inputs)
    if command == "do":
        overrule = read_switch("overrule", how.get("overrule") or False)
        step = take_action(seat, game, do, inputs, _throws(how), overrule=overrule, request=how.get("request", ""))
        return _moved(seat, before, game, command, step)
    if command in ("undo", "redo"):
        travel, count = (game.undo, actions_to_undo) if command == "undo" else (game.redo, actions_to_redo)
        return _moved(seat, before, game, command, travel(count(game) if how.get("with_the_computers") else 1))
    seen = seat.looking_at(game)
    if command == "preview":
        return Preview(seen, do, permitted(seat, seen, do, inputs))
    return BattleReport(seen) if command == "report" else State(seen)


def _throws(how: Mapping[str, Any]) -> Throws:
    seed, dice, result = seed_or_new(how.get("seed")), how.get("dice"), how.get("result")
    results = [] if result is None else result if isinstance(result, list | tuple) else [result]
    return Throws(seed, None if dice is None else read_faces(dice), results)

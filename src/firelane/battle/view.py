"""A battle as plain data for a screen: the units, what is owed, and the actions on offer."""

import gc
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, TypeAlias

from firelane.battle.again import again
from firelane.battle.battle import Battle
from firelane.battle.changes import new_in
from firelane.battle.log import LoggedAction
from firelane.battle.map_view import map_view, place_of, reason_in
from firelane.battle.waiting import awaited_units
from firelane.dice.faces import DiceNeeded, Entered, Seeded, name_handful
from firelane.kit.referee import Offer
from firelane.kit.referee_state import Owed, Piece
from firelane.play.common_actions import COMMON_OFFERS, NOTE, edit_offer, end_game_offer, likely_winner
from firelane.play.revealing import can_be_revealed, reveal_offer
from firelane.text.errors import InputError
from firelane.text.words import listed

Describe: TypeAlias = Callable[[Piece, Battle], dict[str, Any]]

YOU_CAN_END_IT = "You can end the game."
_RECENT = 5
_LOOK_BACK = 30
_PROMPTED = 6


def view_of(battle: Battle) -> dict[str, Any]:
    """The board, with each unit's stored state and the actions that it is offered."""
    with _garbage_collector_paused():
        return _view(battle, _whole_unit)


@contextmanager
def _garbage_collector_paused() -> Iterator[None]:
    """A whole view is thousands of small containers, which would set off many needless searches for cycles."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def board_of(battle: Battle) -> dict[str, Any]:
    """All that a screen shows before a unit is picked."""
    return _view(battle, _unit)


def board_changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """The board's new values, and under `units` each unit's. A unit that has gone, by an undo, is None."""
    units = {
        name: new_in(unit, old["units"].get(name, {})) for name, unit in new_in(new["units"], old["units"]).items()
    }
    return new_in(new, old) | {"units": dict.fromkeys(old["units"].keys() - new["units"].keys()) | units}


def offers_for(unit: Piece, battle: Battle) -> list[dict[str, Any]]:
    """For the referee, who can also reveal it and edit it."""
    reveal = [reveal_offer(unit)] if can_be_revealed(unit) else []
    edit = edit_offer(unit, battle.ruleset, battle.rules)
    return [offer_json(offer) for offer in (*offers_of(unit, battle), *reveal, edit)]


def _view(battle: Battle, describe: Describe) -> dict[str, Any]:
    game = battle.state
    units = {name: _described(unit, battle, describe) for name, unit in game.units.items()}
    history, last, undone = list(battle.history(_LOOK_BACK)), battle.last_action(), battle.to_redo()
    beaten = {} if game.result else _beaten(battle)
    winner = likely_winner(battle.whole.state, beaten)
    sides = battle.whole.state.sides()
    return {
        "name": battle.name,
        "ruleset": battle.ruleset.name,
        "title": battle.ruleset.title,
        "turn": game.turn,
        "revision": battle.revision,
        "settings": {name: getattr(game, name) for name in battle.referee.settings.model_fields},
        "rulings": dict(battle.rules.picked),
        "advice": advice_on(battle),
        "result": result_of(battle),
        "beaten": list(beaten),
        "decided": winner is not None,
        "undo": in_brief(last) if last else None,
        "redo": in_brief(undone) if undone else None,
        "recent": [_recent(action, battle) for action in history[-_RECENT:]],
        "sides": [{"name": side, "to_act": game.to_act(side), "groups": _groups(side, units)} for side in sides],
        "units": units,
        "owed": [_owed(owed, place, battle) for place, owed in enumerate(game.pending(waiting=True))],
        "offers": [offer_json(offer) for offer in _table_offers(history, winner, battle)],
    } | (map_view(battle, history) if game.map else {})


def _recent(action: LoggedAction, battle: Battle) -> dict[str, Any]:
    told = {"turn": action["turn"], "told": [told["text"] for told in action["told"]]}
    if not battle.state.map:
        return told
    return told | {"unit": action["inputs"].get("unit"), "reason": reason_in(action)}


def in_brief(action: LoggedAction) -> str:
    """An action's first roll, or else its first sentence."""
    rolls = [told for told in action["told"] if "outcome" in told]
    return next((told["text"] for told in rolls or action["told"]), action["do"] or "An action that you did not see")


def settling(owed: Owed, battle: Battle) -> Offer:
    return battle.referee.settling(owed, battle.state, battle.rules)


def dice_for(owed: Owed, place: int, battle: Battle) -> str | None:
    """The dice to pick up for something near the head of the queue, if it needs no choice first."""
    offer = settling(owed, battle)
    if place >= _PROMPTED or offer.ask:
        return None
    try:
        if roll := battle.look_ahead(offer.do, offer.values).roll:
            roll.query.roll(Entered([], Seeded(0)))
    except DiceNeeded as needed:
        return name_handful(needed.wanted)
    except InputError:  # settling it says why, and the battle must still be shown
        return None
    return None


def offers_of(unit: Piece, battle: Battle) -> list[Offer]:
    """The rule set's own offers."""
    return battle.referee.offers(unit, battle.state, battle.rules) if unit.may_act and not unit.awaited else []


def _described(unit: Piece, battle: Battle, describe: Describe) -> dict[str, Any]:
    """An action changes few units, so a description is used again while its unit and its surroundings are the same."""
    if battle.referee.surroundings is None:
        return describe(unit, battle)
    basis = unit, battle.referee.surroundings(unit, battle.state)
    return battle.remembered((unit.name, describe), basis, lambda: describe(unit, battle))


def advice_on(battle: Battle) -> str:
    """How the game ended, or which side is beaten, or else what should happen next."""
    game = battle.state
    if game.result:
        return str(game.result)
    beaten = _beaten(battle)
    then = YOU_CAN_END_IT if likely_winner(battle.whole.state, beaten) else next_in_words(battle)
    return " ".join([*(f"{clause}." for clause in beaten.values()), then]).strip()


def next_in_words(battle: Battle) -> str:
    """The referee's advice goes by the known units, so it is wrong when play goes on with a secret one."""
    if len(battle.state.units) < len(battle.whole.state.units):
        really, seemingly = ({unit.side for unit in awaited_units(one)} for one in (battle.whole, battle))
        if really - seemingly:
            return f"{listed(sorted(really))} is to act."
    return battle.referee.advice(battle.state)


def _beaten(battle: Battle) -> dict[str, str]:
    """A game on a map ends by itself. A side with secret units left is not beaten."""
    return {} if battle.state.map else battle.referee.beaten_sides(battle.whole.state, battle.rules)


def result_of(battle: Battle) -> dict[str, Any] | None:
    result = battle.state.result
    return result.model_dump() | {"text": str(result)} if result else None


def _table_offers(history: list[LoggedAction], winner: str | None, battle: Battle) -> list[Offer]:
    game = battle.state
    if game.result:
        return [NOTE]
    repeat = [offer] if (offer := again(history, battle)) else []
    return [*battle.table_offers(), *repeat, *COMMON_OFFERS, end_game_offer(battle.whole.state, winner)]


def _groups(side: str, units: Mapping[str, Mapping[str, Any]]) -> list[dict[str, Any]]:
    groups: dict[str, list[str]] = {}
    for name, unit in units.items():
        if unit["side"] == side:
            groups.setdefault(unit["group"], []).append(name)
    return [{"name": name, "units": names} for name, names in groups.items()]


def _unit(unit: Piece, battle: Battle) -> dict[str, Any]:
    standing = battle.standing(unit)
    target = battle.referee.as_target(unit, battle.rules)
    as_target = {"values": dict(target.values), "choices": _choices(target.choices)}
    return standing._asdict() | {"as_target": as_target} | (place_of(unit, battle.state) if battle.state.map else {})


def _whole_unit(unit: Piece, battle: Battle) -> dict[str, Any]:
    return _unit(unit, battle) | {"state": unit.model_dump(mode="json"), "offers": offers_for(unit, battle)}


def _owed(owed: Owed, place: int, battle: Battle) -> dict[str, Any]:
    offer = settling(owed, battle)
    return owed.model_dump(include={"id", "kind", "unit", "text"}) | {
        "due": not owed.waits_for,
        "choice": bool(offer.ask),
        "dice": None if owed.waits_for else dice_for(owed, place, battle),
        "offer": offer_json(offer),
    }


def offer_json(offer: Offer) -> dict[str, Any]:
    fields = offer._asdict() | {
        "values": deepcopy(dict(offer.values)),
        "ask": list(offer.ask),
        "more": list(offer.more),
        "ask_when": deepcopy(dict(offer.ask_when)),
        "choices": _choices(offer.choices),
        "ranges_by_weapon": _choices(offer.ranges_by_weapon),
    }
    del fields["referee_only"]
    return fields


def _choices(choices: Mapping[str, Mapping[Any, str]]) -> dict[str, list[dict[str, Any]]]:
    return {name: [{"value": value, "label": label} for value, label in each.items()] for name, each in choices.items()}

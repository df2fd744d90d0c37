"""What a seat's board adds to its side's: its own units, the actions that are its to take, and who is to play."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from firelane.battle.battle import Battle
from firelane.battle.knowledge import is_secret
from firelane.battle.seats import SETTLE, Seat
from firelane.battle.view import YOU_CAN_END_IT, offer_json, offers_for, offers_of
from firelane.battle.waiting import awaited_units
from firelane.kit.referee_forms import names_in
from firelane.kit.referee_state import Piece

Json = dict[str, Any]


class WhoIsToPlay:
    """Who is to play in a battle as it stands. It is worked out once for all the seats."""

    def __init__(self, battle: Battle, seats: Sequence[Seat]) -> None:
        self._is_over, self._units = bool(battle.state.result), awaited_units(battle)
        self._players = [seat for seat in seats if seat.player]

    def waiting_for(self, seat: Seat, computer: Collection[str]) -> list[str]:
        """By name. A secret unit's player is not named, since that would say whose it is."""
        known = [unit for unit in self._units if seat.sees_everything or unit.side == seat.side or not is_secret(unit)]
        names = []
        for side in dict.fromkeys(unit.side for unit in self._units):
            players = [one.name for one in self._players if one.side == side and any(map(one.commands, known))]
            names += ["the computer"] if side in computer else players or [side]
        return names if names or self._is_over else ["the referee"]

    def is_for(self, seat: Seat) -> bool:
        return any(map(seat.commands, self._units)) if seat.player else seat.is_referee and not self._units


def own_part(seat: Seat, seen: Battle, board: Mapping[str, Any]) -> Json:
    """The entries of a side's board that are different for one of its seats."""
    game = seen.state
    own = [name for name, unit in game.units.items() if seat.commands(unit)]
    role = "referee" if seat.is_referee else "player" if seat.player else "spectator"
    about = {"seat": {"name": seat.name, "role": role, "side": seat.side, "units": own}, "briefing": _briefing(seen)}
    if seat.is_referee:
        return about
    acts = bool(seat.player and seat.has_the_move(seen))
    its_own = {owed.id for owed in game.owed if acts and seat.settles(owed, seen)}
    owed = [one | {"mine": one["id"] in its_own, "offer": narrowed(one["offer"], seat, seen)} for one in board["owed"]]
    barred = {offer.label for offer in seen.table_offers() if offer.referee_only}
    offers = [
        narrowed(offer, seat, seen)
        for offer in board["offers"]
        if seat.may_use(offer["do"]) and offer["label"] not in barred
        if offer["do"] == "note" or (acts and _is_its_offer(offer, seat, seen, own, owed))
    ]
    ready = {"ready": [name for name in board["ready"] if acts and name in own]} if game.map else {}
    told = {"advice": board["advice"].replace(YOU_CAN_END_IT, "The referee can end the game."), "undone": board["redo"]}
    return about | ready | told | {"owed": owed, "offers": offers, "undo": None, "redo": None}


def _is_its_offer(offer: Json, seat: Seat, seen: Battle, own: Collection[str], owed: Sequence[Json]) -> bool:
    if offer["do"] == SETTLE:
        return bool(owed) and owed[0]["mine"]
    units = offer["values"].get("unit", [])
    if not units and "target" in offer["ask"]:  # it carries on from the last shot
        shots = [action["inputs"] for action in seen.history(10) if {"unit", "target"} <= action["inputs"].keys()]
        units = shots[-1]["unit"] if shots else []
    is_own = all(name in own for name in names_in(units))
    return is_own and offer["values"].get("side", seat.side) == seat.side


def offers_to(seat: Seat, unit: Piece, seen: Battle) -> list[Json]:
    """What a seat can do with one unit."""
    if seat.is_referee:
        return offers_for(unit, seen)
    if not (seat.commands(unit) and seat.has_the_move(seen)) or seen.state.result:
        return []
    offers = (offer for offer in offers_of(unit, seen) if not offer.referee_only)
    return [narrowed(offer_json(offer), seat, seen) for offer in offers]


def narrowed(offer: Json, seat: Seat, seen: Battle) -> Json:
    """Without the inputs that only the referee may give."""
    maps_answers = offer["do"] == SETTLE and seen.state.map and not seat.is_referee
    return offer | {"more": [name for name in offer["more"] if seat.may_give(name, seen) and not maps_answers]}


def _briefing(seen: Battle) -> list[Json]:
    """The briefings that are known, with the notes on those sides' units."""
    sides = [side for side in seen.whole.state.sides() if seen.knows_all_about(side)]
    units = seen.state.units.values()
    return [
        {
            "side": side,
            "text": seen.briefing_of(side),
            "notes": [[unit.name, unit.listed.notes] for unit in units if unit.side == side and unit.listed.notes],
        }
        for side in sides
    ]

"""Who sits at a battle, and what each of them may do."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Any, NamedTuple

from firelane.battle.battle import Battle, Step
from firelane.battle.knowledge import SeenBattle, seen_by
from firelane.battle.recording import Throws
from firelane.battle.view import settling
from firelane.dice.faces import ROLL_FOR_ME
from firelane.forces.players import REFEREE, SPECTATOR, Player, players_of
from firelane.kit.referee import NotAllowed
from firelane.kit.referee_forms import Order, names_in
from firelane.kit.referee_state import Owed, Piece
from firelane.text.errors import InputError, blaming
from firelane.text.names import pick
from firelane.text.words import listed, spoken

SETTLE = "settle"
_REFEREES_ACTIONS = ("edit", "reveal", "reinforce", "end-turn", "end-game", "drop", "swap-scale")
# A map measures these, so to give one is to overrule the map.
_MEASURED = (
    *("range", "cover", "aspect", "exposure", "visibility", "size", "speed", "firers"),
    *("near", "moved", "distance", "ends_in", "no_order"),
)


class Seat(NamedTuple):
    """A place at a battle. It knows the secrets of its `side`, or with `sees_everything` those of every side."""

    name: str
    side: str | None = None
    player: Player | None = None
    is_referee: bool = False
    sees_everything: bool = False

    def looking_at(self, battle: Battle) -> Battle:
        return battle if self.sees_everything else seen_by(battle, self.side)

    def commands(self, unit: Piece) -> bool:
        return self.is_referee or bool(self.player and self.player.commands(unit.listed))

    def settles(self, owed: Owed, battle: Battle) -> bool:
        """A unit's dice are its own player's. A choice is for any player of its side."""
        unit = battle.state.units[owed.unit]
        return self.commands(unit) or (unit.side == self.side and bool(settling(owed, battle).ask))

    def has_the_move(self, battle: Battle) -> bool:
        """With no map the order of play is only advice."""
        return self.is_referee or not battle.state.map or battle.whole.match.to_move == self.side

    def may_use(self, action: str) -> bool:
        return self.is_referee or bool(self.player and action not in _REFEREES_ACTIONS)

    def may_give(self, name: str, battle: Battle) -> bool:
        """Whether it may fill in this input of an action."""
        return self.is_referee or not (name == "modifier" or (battle.state.map and name in _MEASURED))


REFEREES_SEAT = Seat(REFEREE, is_referee=True, sees_everything=True)


def seats_of(battle: Battle) -> list[Seat]:
    players = players_of(unit.listed for unit in battle.state.units.values())
    return [REFEREES_SEAT, *(Seat(player.name, player.side, player) for player in players), Seat(SPECTATOR)]


def seat_for_side(side: object, battle: Battle) -> Seat:
    """For someone who holds the battle's file, but does not want to see the other side's secrets."""
    if side is None:
        return REFEREES_SEAT
    sides = battle.state.sides()
    with blaming("side"):
        name = pick("side", side, [*sides, SPECTATOR, REFEREE])
    if name == REFEREE and name not in sides:
        return REFEREES_SEAT
    return Seat(name, name if name in sides else None, is_referee=True)


def take_action(seat: Seat, battle: Battle, action: object, inputs: object, throws: Throws, **how: Any) -> Step:
    """`Battle.do` for a seat. No refusal names a unit that is secret from it."""
    seen = seat.looking_at(battle)
    if isinstance(seen, SeenBattle) and how.get("reason") is None:  # the computer acts on what it knows itself
        inputs = permitted(seat, seen, action, inputs)
        with _not_repeating_a_name(seen):
            seen.look_ahead(action, inputs)  # which refuses a secret unit, or one of its stands, as unknown
    if not seat.is_referee:
        throws = _without_second_chances(throws)
        how["own_units"] = [name for name, unit in battle.state.units.items() if seat.commands(unit)]
    with seen.keeping_secrets() if isinstance(seen, SeenBattle) else nullcontext():
        return battle.do(action, inputs, throws, **how)


def _without_second_chances(throws: Throws) -> Throws:
    """If a player could be asked for more faces after a `?`, they could learn how it fell and then give up."""
    faces = [face.strip() if isinstance(face, str) else face for face in throws.faces or ()]
    if ROLL_FOR_ME not in faces:
        return throws
    if any(face != ROLL_FOR_ME for face in faces[faces.index(ROLL_FOR_ME) :]):
        raise InputError(
            f"dice: once Firelane rolls a die for a player it rolls the rest, so put each {ROLL_FOR_ME} last."
        )
    return replace(throws, rolls_the_rest=True)


def permitted(seat: Seat, seen: Battle, action: object, inputs: object) -> object:
    """The inputs with which a seat takes an action. It raises `NotAllowed` if the action is not that seat's to take."""
    if seat.is_referee:
        return inputs
    name = pick(f"{seen.ruleset.name} action", action, seen.match.actions)
    if not seat.may_use(name):
        raise NotAllowed(f"Only the referee may use {name}." if seat.player else "A spectator can only watch.")
    form = _read(seen, name, inputs)
    given = {key: value for key, value in form if key in form.model_fields_set and value is not None}
    if name == "note":
        return given
    if name == SETTLE:
        given = _for_what_it_owes(seat, seen, given)
    else:
        given = _for_its_own_units(seat, seen, name, form, given)
    for key, value in given.items():
        if not seat.may_give(key, seen) and (key != "modifier" or value):
            raise NotAllowed(f"Only the referee may give the {spoken(key)} here.")
    if not (seat.has_the_move(seen) or seen.state.result):
        raise NotAllowed(f"{seen.whole.match.to_move} is to act now.")
    return given


def _read(seen: Battle, action: str, inputs: object) -> Order:
    with _not_repeating_a_name(seen):
        return seen.match.read(action, inputs)[1]


def unit_seen(name: object, seen: Battle) -> Piece:
    units: Mapping[str, Piece] = seen.state.units
    with _not_repeating_a_name(seen):
        return units[pick("unit", name, units)]


@contextmanager
def _not_repeating_a_name(seen: Battle) -> Iterator[None]:
    """A secret unit's name gets the same answer as a name that no unit has, and neither is sent back."""
    try:
        yield
    except InputError as error:
        if seen is not seen.whole and "Unknown unit " in str(error):
            raise InputError(f"You can see no such unit. Choose from: {', '.join(seen.state.units)}.") from None
        raise


def _for_its_own_units(seat: Seat, seen: Battle, action: str, form: Order, given: dict[str, Any]) -> dict[str, Any]:
    fields = type(form).model_fields
    if "unit" in fields:
        units = [seen.state.units[name] for name in names_in(given.get("unit"))]
        if not units:
            raise NotAllowed("Name the unit of yours that does this.")
        if others := [unit.name for unit in units if not seat.commands(unit)]:
            raise NotAllowed(f"{seat.name} does not command {listed(others)}.")
    if "side" in fields and pick("side", given.setdefault("side", seat.side), seen.whole.state.sides()) != seat.side:
        raise NotAllowed(f"{seat.name} plays for {seat.side}.")
    if seen.state.map and seat.has_the_move(seen) and all(offer.do != action for offer in seen.legal_actions()):
        breaches = seen.look_ahead(action, given).breaches
        raise InputError("\n".join(breaches)) if breaches else NotAllowed(f"Only the referee may use {action} now.")
    return given


def _for_what_it_owes(seat: Seat, seen: Battle, given: dict[str, Any]) -> dict[str, Any]:
    """The inputs with the `id` of the first thing owed that is the seat's own, and that takes these answers."""
    game = seen.state
    named = game.pending(given.pop("id", None), given.pop("unit", None))
    own = [owed for owed in named if seat.settles(owed, seen)]
    if not own:
        raise (
            NotAllowed(f"{seat.name} cannot resolve that test or choice.")
            if named
            else InputError("You have no test or choice to resolve now.")
        )
    answers = {key for key, value in given.items() if value is not False} - {"all", "note"}
    offers = [settling(owed, seen) for owed in own]
    offer = next((one for one in offers if answers <= {*one.ask, *one.more}), offers[0])
    if offer.ask and given.get("all") and not answers:
        raise InputError(f"Make this choice first: {own[offers.index(offer)].text}")
    for key in answers.intersection(offer.more).difference(offer.ask) if game.map else ():
        # The map has answered this. Its own answer is used, since that may take in a hidden unit too.
        if names_in(given.pop(key)) not in (names_in(offer.values.get(key)), []):
            raise NotAllowed(f"Only the referee may give the {spoken(key)} here.")
    return given | {"id": offer.values["id"]}


def taps_for(seat: Seat, taps: object) -> object:
    """The keypad's taps. As with `dice`, the first die that is rolled for a player has the rest rolled too."""
    if seat.is_referee or not isinstance(taps, list):
        return taps
    for place, tap in enumerate(taps):
        if isinstance(tap, Mapping) and ("rest" in tap or any(ROLL_FOR_ME in str(one) for one in tap.values())):
            return [*taps[:place], {"rest": True}]
    return taps

"""Activation: a unit declares both its actions, once a turn, and then spends them."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from firelane.games.stargrunt.consequences import ACTIONS, BROKEN, DETACHMENT_ACTIONS, ROUTED, will_fire
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.inputs import (
    SINGLE,
    WHOLE,
    Distance,
    MayAlsoMove,
    Moved,
    UnitOrder,
    WithOtherAction,
    cover_input,
    in_cover,
)
from firelane.games.stargrunt.referee.morale import StargruntPlay
from firelane.games.stargrunt.referee.movement import make_move, measure_move, set_overwatch
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.inputs import Choice, Length, fixed
from firelane.kit.referee_forms import Listed
from firelane.kit.referee_state import Owed
from firelane.text.errors import InputError
from firelane.text.words import listed, spoken

# A detachment's one action, until it says which.
ANY = "one action"
MOVES = ("move", "combat-move")

_WHILE_SUPPRESSED = ("remove-suppression", "observe", "comms", "reorganise")
_FOR_INFANTRY = ("combat-move", "in-position", "close-assault")

EndsIn = Annotated[str | None, cover_input("The cover that its move ends in. If you give none, it ends in the open.")]


class Journey(NamedTuple):
    """What the referee says about a unit's move. With `keeps_cover`, naming no cover does not mean the open."""

    moved: bool = False
    distance: Length | None = None
    cover: str | None = None
    keeps_cover: bool = False


class Activate(UnitOrder):
    """Activate a unit, declaring both its actions."""

    actions: Annotated[
        Sequence[str],
        Listed(Choice("The two actions that it declares, or one that uses up both.", fixed(*SINGLE, *WHOLE))),
    ]
    distance: Distance = None
    moved: Moved = False
    cover: EndsIn = None


def activate(form: Activate, play: StargruntPlay) -> None:
    unit = fighting(play, form.unit)
    if not 0 < len(form.actions) <= ACTIONS:
        raise InputError(f"A unit declares two actions, such as move and fire, and not {len(form.actions)}.")
    check_both_declared(play, unit, form.actions)
    declare(play, unit, form.actions, Journey(form.moved, form.distance, form.cover))
    if "overwatch" in form.actions:
        unit.actions_left.remove("overwatch")
        set_overwatch(play, unit)
    if "fire" in form.actions and (targets := sustained_targets(play.game, unit)):
        play.tell(f"{unit.name} can sustain its fire at {listed(targets)}.")


def check_both_declared(play: StargruntPlay, unit: UnitState, actions: Sequence[str]) -> None:
    if len(actions) == 1 and actions[0] not in WHOLE and not play.game.parent_of(unit):
        play.breach(f"{unit.name} declares both its actions first. Name the other one, which can be observe.")


def fighting(play: StargruntPlay, name: str) -> UnitState:
    unit = play.game.units[name]
    if unit.out:
        fate = "has rejoined its parent" if unit.rejoined and unit.listed.detached_from else "is destroyed"
        raise InputError(f"{name} {fate}. If that is wrong, undo it or edit the unit.")
    if unit.in_reserve:
        raise InputError(f"{name} has not arrived yet.")
    return unit


def sustained_targets(game: Stargrunt, unit: UnitState) -> list[str]:
    return [] if unit.moving else [name for name in unit.last_turns_targets if not game.units[name].out]


def declare(play: StargruntPlay, unit: UnitState, actions: Sequence[str], journey: Journey) -> None:
    """Begin an activation. A move is made at once, unless a suppression marker or a test holds it up."""
    game = play.game
    _check_declaration(play, unit, actions)
    game.begin_to_act(unit)
    unit.activated, unit.declared = True, list(actions)
    unit.actions_left = [action for action in actions if action != "observe"]
    together = unit.orders or game.parent_of(unit)
    game.active = list(dict.fromkeys([*(game.active if together else ()), unit.name]))
    game.last_side, game.volley = unit.side, None
    play.tell(f"{unit.name} activates: {listed(map(spoken, actions), 'and')}.")
    if unit.overwatch and "overwatch" not in actions:
        unit.overwatch = False
        play.tell(f"{unit.name}'s overwatch ends.")
    _fall_due(play, unit)
    for detachment in game.detachments_of(unit):
        if not detachment.activated:
            detachment.activated, detachment.actions_left = True, [ANY]
            game.active.append(detachment.name)
            play.tell(f"{detachment.name} activates with it, and has one action.")
            _fall_due(play, detachment)

    if not any(action in MOVES for action in actions):
        if journey.moved or journey.distance:
            raise InputError(f"{unit.name} has declared no move. Declare one, or leave out how far it moved.")
        unit.take_cover(journey.cover or unit.cover, play.rules)
        return

    unit.moving, unit.moved = True, "combat-move" in actions or actions.count("move") > 1
    _measure(play, unit, journey)
    unit.heading_for = journey.cover and unit.checked_cover(journey.cover, play.rules)
    if "move" not in actions or (game.map and not unit.route):  # on a map, a move waits to be told where it goes
        return
    if unit.suppression or first_owed(game, unit):
        later = "" if unit.heading_for else " Record the move after that."
        until = "it is no longer suppressed" if unit.suppression else "it has taken its tests"
        play.tell(f"{unit.name}'s move waits until {until}.{later}")
    elif journey.keeps_cover and not journey.cover:
        if unit.cover != "open":
            play.tell(f"{unit.name} moves, and is still {in_cover(unit.cover)}.")
        _move_now(play, unit, unit.cover)
    else:
        _move_now(play, unit, journey.cover)


def _measure(play: StargruntPlay, unit: UnitState, journey: Journey) -> None:
    if journey.distance is not None and "combat-move" in unit.declared:
        raise InputError("The distance of a combat move is rolled, so leave the distance out.")
    measure_move(play, unit, journey.moved, journey.distance)


def _move_now(play: StargruntPlay, unit: UnitState, cover: str | None) -> None:
    unit.actions_left = [action for action in unit.actions_left if action != "move"]
    make_move(play, unit, cover)


def finish_waiting_moves(play: StargruntPlay) -> None:
    """Make each move that was held up, once nothing is in its way, if the referee has said where it ends."""
    game = play.game
    for unit in map(game.units.__getitem__, game.active):
        if not unit.heading_for or "move" not in unit.actions_left or unit.out or first_owed(game, unit):
            continue
        must_seek_cover = unit.confidence == BROKEN and unit.heading_for == "open" != unit.cover
        must_withdraw = unit.confidence == ROUTED and game.map
        if not (must_seek_cover or must_withdraw or forbidden(game, unit, "move", unit.suppression)):
            play.tell(f"{unit.name} makes its move.")
            _move_now(play, unit, None)


def _check_declaration(play: StargruntPlay, unit: UnitState, actions: Sequence[str]) -> None:
    parent = play.game.parent_of(unit)
    if parent and not parent.activated:
        play.breach(f"{unit.name} is a detachment, so it activates with {parent.name}.")
    elif unit.activated and ANY not in unit.actions_left:
        everyone = not any(map(play.game.to_act, play.game.sides()))
        play.breach(
            f"{unit.name} has already activated this turn."
            + everyone * " Every unit has now activated, so end the turn."
        )
    whole = [action for action in actions if action in WHOLE]
    if parent and (whole or len(actions) > DETACHMENT_ACTIONS):
        play.breach(f"{unit.name} is a detachment, so it has only one action.")
    elif whole and len(actions) > 1:
        play.breach(f"{spoken(whole[0]).capitalize()} takes both of a unit's actions.")
    if actions.count("fire") > 1:
        play.breach("A unit can fire only once in each activation.")
    if "combat-move" in actions and sum(action in MOVES for action in actions) > 1:
        play.breach("A combat move cannot be combined with another move in the same activation.")
    markers = unit.suppression
    for action in actions:
        if reason := forbidden(play.game, unit, action, markers):
            play.breach(reason)
        markers = max(0, markers - (action == "remove-suppression"))


def _fall_due(play: StargruntPlay, unit: UnitState) -> None:
    for owed in play.game.owed:
        if unit.name in owed.waits_for:
            owed.waits_for = []


def forbidden(game: Stargrunt, unit: UnitState, action: str, markers: int) -> str | None:
    """Why a unit with so many suppression markers may not take an action, if it may not."""
    name, moves, fires = unit.name, action in (*MOVES, "close-assault"), action in ("fire", "overwatch")
    if markers and action not in _WHILE_SUPPRESSED:
        return f"{name} is suppressed, so it may only remove a marker, observe, communicate, or reorganise in cover."
    if markers and action == "reorganise" and unit.cover == "open":
        return f"{name} is suppressed in the open, and may reorganise only in cover."
    if unit.is_vehicle and action in _FOR_INFANTRY:
        return f"{name} is a vehicle, and {spoken(action)} is for infantry."
    if moves and unit.immobilised:
        return f"{name} is immobilised."
    if fires and unit.systems_down:
        return f"{name}'s systems are down, so it cannot fire."
    if action == "in-position" and unit.confidence == ROUTED:
        return f"{name} is routed, and withdraws."
    if fires and not will_fire(unit.confidence, game.was_fired_on(unit)):
        rule = "never fires" if unit.confidence == ROUTED else "fires only if fired on since it last acted"
        return f"{name} is {unit.confidence}, and {rule}."
    if action == "close-assault" and unit.confidence in (BROKEN, ROUTED):
        return f"{name} is {unit.confidence}, and cannot assault."
    if (moves or fires) and unit.assault and unit.in_contact() and game.units[unit.assault.enemy].in_contact():
        return f"{name} is locked in close combat with {unit.assault.enemy}."
    return None


def spend(play: StargruntPlay, unit: UnitState, action: str, form: WithOtherAction | None = None) -> None:
    """Use one of a unit's declared actions. If it has not activated, it declares this and the form's other action."""
    also = form.also if form else None
    ends_in = form.ends_in if isinstance(form, MayAlsoMove) else None
    journey = Journey(form.moved, form.distance, ends_in, keeps_cover=True) if form else Journey()
    if action in unit.actions_left and (unit.activated or not also):
        _describe_move(play, unit, action, journey)
    elif action in WHOLE or ANY in unit.actions_left:
        declare(play, unit, [action], journey)
    elif not unit.activated:
        if not also:
            play.breach(f"{unit.name} has not activated, so it must also declare its other action.")
        declare(play, unit, [action, also] if also else [action], journey)
    else:
        declared = listed(map(spoken, unit.declared), "and") or "nothing"
        play.breach(f"{unit.name} has already activated, and has no {spoken(action)} left: it declared {declared}.")
        _describe_move(play, unit, action, journey)
    check_free_to(play, unit, action)
    if action in unit.actions_left:
        unit.actions_left.remove(action)


def _describe_move(play: StargruntPlay, unit: UnitState, action: str, journey: Journey) -> None:
    """Add what the referee now says about the move of a unit that has activated already."""
    if (journey.moved or journey.distance or journey.cover) and not (unit.moving or action in MOVES):
        play.breach(f"{unit.name} has not made a move this activation.")
    _measure(play, unit, journey)
    if journey.cover and any(move in unit.actions_left for move in MOVES):
        unit.heading_for = unit.checked_cover(journey.cover, play.rules)
    elif journey.cover:
        unit.take_cover(journey.cover, play.rules)


def check_free_to(play: StargruntPlay, unit: UnitState, action: str, *, at_once: bool = False) -> None:
    """An action that has to be taken `at_once` comes before anything that the unit owes."""
    if reason := forbidden(play.game, unit, action, unit.suppression):
        play.breach(reason)
    if not at_once and (owed := first_owed(play.game, unit)):
        play.breach(f"{unit.name} must resolve this first: {owed.text}")


def first_owed(game: Stargrunt, unit: UnitState) -> Owed | None:
    return next((owed for owed in game.due() if owed.unit == unit.name and owed.kind != "leave-cover"), None)

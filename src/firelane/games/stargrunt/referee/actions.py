"""The actions that a unit takes by itself: moving, shedding markers, digging in, watching and reorganising."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from firelane.games.stargrunt.consequences import THREAT_TO_REMOVE_A_MARKER
from firelane.games.stargrunt.moves import CombatMove
from firelane.games.stargrunt.referee import activation
from firelane.games.stargrunt.referee.activation import EndsIn, Journey, fighting, spend
from firelane.games.stargrunt.referee.inputs import (
    MEN,
    SUPPORT,
    MoveAction,
    OneAction,
    UnitOrder,
    by_stand,
    cover_input,
)
from firelane.games.stargrunt.referee.morale import StargruntPlay, react, tables
from firelane.games.stargrunt.referee.movement import make_move, measure_move, set_overwatch, troop_type
from firelane.games.stargrunt.referee.state import UnitState
from firelane.games.stargrunt.referee.table import table_of
from firelane.games.stargrunt.rosters import MOST_STANDS
from firelane.kit.inputs import Whole
from firelane.kit.referee_forms import Listed
from firelane.kit.units import LONGEST_NAME, Name
from firelane.text.errors import InputError
from firelane.text.names import find
from firelane.text.words import count_of, listed, spoken

NowIn = Annotated[str | None, cover_input("The cover that it is in. Give it only if it has changed.")]


class Move(MoveAction):
    """Record how far a unit moves, and the cover that it reaches."""

    cover: EndsIn = None


class Dash(MoveAction):
    """Roll a combat move."""

    cover: EndsIn = None


class RemoveSuppression(OneAction):
    """Test to remove a suppression marker."""


class GoInPosition(OneAction):
    """Test to go in position."""

    cover: NowIn = None


class Overwatch(UnitOrder):
    """Go on overwatch, which takes both actions."""


class Reorganise(OneAction):
    """Move men and support weapons between a squad's stands."""

    men: Annotated[Sequence[str], MEN] = ()
    support: Annotated[Sequence[str], SUPPORT] = ()


class Detach(OneAction):
    """Split stands off as a detachment, which is a reorganise action."""

    stand: Annotated[
        Sequence[int], Listed(Whole("A stand that leaves the squad to form the detachment.", 1, MOST_STANDS))
    ]
    name: Annotated[str | None, Name("The detachment's name.")] = None


class Attach(UnitOrder):
    """Bring a detachment back into its parent."""


def move(form: Move, play: StargruntPlay) -> None:
    """Declare a move, make one that was held up, or correct one that has been made."""
    unit, cover = fighting(play, form.unit), form.cover
    if "move" in unit.actions_left:
        spend(play, unit, "move")
    elif "move" not in unit.declared:
        actions = ["move", *([form.also] if form.also and not play.game.parent_of(unit) else ())]
        if not unit.activated:
            activation.check_both_declared(play, unit, actions)
        activation.declare(play, unit, actions, Journey(form.moved, form.distance, cover))
        return
    elif unit.kept_to_cover or any(owed.kind == "leave-cover" and owed.unit == unit.name for owed in play.game.owed):
        play.breach(f"{unit.name} is shaken, and has not passed its test to leave cover.")
    else:
        cover = cover or unit.cover
        if unit.suppression and (form.distance is not None or form.moved):
            play.breach(f"{unit.name} is suppressed, and can go no farther. Give just the cover that it stopped in.")
    if form.distance is None and not unit.route:
        play.tell(f"{unit.name} moves.")
    measure_move(play, unit, form.moved, form.distance)
    make_move(play, unit, cover)


def dash(form: Dash, play: StargruntPlay) -> None:
    unit = fighting(play, form.unit)
    spend(play, unit, "combat-move", form)
    rolled = roll_combat_move(play, unit)
    if table := table_of(play.game):
        table.cut_short(play, unit, rolled)
    unit.moved = True
    make_move(play, unit, form.cover)


def roll_combat_move(play: StargruntPlay, unit: UnitState, needs: str = "") -> int:
    """`needs` says how far it has to go, if that is known."""
    title = f"{unit.name} makes a combat move" + (f", and needs {needs}" if needs else "")
    rolled = play.roll(title, CombatMove(troops=troop_type(unit), scale=play.game.scale))
    return int(rolled.outcome.distance)


def remove_suppression(form: RemoveSuppression, play: StargruntPlay) -> None:
    unit = fighting(play, form.unit)
    if not unit.suppression:
        raise InputError(f"{unit.name} has no suppression marker to remove.")
    spend(play, unit, "remove-suppression", form)
    shed_marker(play, unit, THREAT_TO_REMOVE_A_MARKER)


def shed_marker(play: StargruntPlay, unit: UnitState, threat: int) -> None:
    if react(play, unit, threat, "remove a marker"):
        unit.suppression = max(0, unit.suppression - 1)
        play.tell(
            f"{unit.name} has {unit.suppression} left." if unit.suppression else f"{unit.name} is not suppressed."
        )
    if not unit.suppression:
        unit.actions_left = [action for action in unit.actions_left if action != "remove-suppression"]


def go_in_position(form: GoInPosition, play: StargruntPlay) -> None:
    unit = fighting(play, form.unit)
    spend(play, unit, "in-position", form)
    unit.take_cover(form.cover or unit.cover, play.rules)
    threat = tables(play).reactions["position-in-the-open" if unit.cover == "open" else "position-in-cover"]
    unit.in_position |= react(play, unit, threat, "go in position")


def overwatch(form: Overwatch, play: StargruntPlay) -> None:
    unit = fighting(play, form.unit)
    spend(play, unit, "overwatch")
    set_overwatch(play, unit)


def reorganise(form: Reorganise, play: StargruntPlay) -> None:
    """The squad keeps the same men, and gains no weapon."""
    unit = _squad(play, form.unit)
    spend(play, unit, "reorganise", form)
    before = unit.copied()
    emptied = {str(stand) for stand, left in by_stand(form.men).items() if left == "0"}
    unit.set_men(list(form.men))
    unit.set_support([one for one in form.support if one.partition(":")[0] not in emptied])
    _check_nothing_is_gained(play, before, unit)
    if left_behind := before.weapons() - unit.weapons():
        play.tell(f"{unit.name} leaves its {listed(left_behind.elements(), 'and')} behind.")
    play.tell(f"{unit.name} reorganises, and has stands {unit.stands_in_words()}.")


def detach(form: Detach, play: StargruntPlay) -> None:
    game, unit = play.game, _squad(play, form.unit)
    leaving = [unit.team(number) for number in dict.fromkeys(form.stand)]
    name = form.name or f"{unit.name[: LONGEST_NAME - 20]} detachment"
    if not leaving or unit.leader in form.stand:
        raise InputError(f"stand: pick any stands but the leader's. {unit.name} has {unit.stands_in_words()}.")
    if unit.listed.detached_from:
        raise InputError(f"{unit.name} is a detachment already, and cannot split again.")
    old = game.units.get(find(name, game.units) or "")
    if old and not old.rejoined:
        raise InputError(f"name: there is a unit called {old.name} already. Give the detachment another name.")
    spend(play, unit, "reorganise", form)

    name = old.name if old else name
    shared = unit.model_dump(include={"activated", "suppression", "suppressed_before", "confidence"})
    listed_as = unit.troops.model_copy(update={"name": name, "detached_from": unit.name})
    game.units[name] = UnitState.muster(listed_as).model_copy(update={"stands": leaving, **shared})
    game.units[name].keep_a_leader()
    unit.stands = [team for team in unit.stands if team not in leaving]
    reach = game.table_tape.show(tables(play).game.detachment_reach)
    play.tell(f"{unit.name} detaches {name}, which must stay within {reach} of it.")


def attach(form: Attach, play: StargruntPlay) -> None:
    """The squad keeps its own confidence, and the worse of the two units' suppression."""
    unit = _squad(play, form.unit)
    parent = play.game.parent_of(unit)
    if parent is None:
        raise InputError(f"{unit.name} is not a detachment with a parent to go back to.")
    if unit.assault or any(owed.unit == unit.name for owed in play.game.due()):
        play.breach(f"{unit.name} has a test or choice to resolve first.")
    for team in unit.stands:
        taken = {other.number for other in parent.stands}
        team.number = team.number if team.number not in taken else max(taken) + 1
        parent.stands = sorted([*parent.stands, team], key=lambda stand: stand.number)
    parent.suppression = max(parent.suppression, unit.suppression)
    parent.men_lost += unit.men_lost
    parent.stands_lost += unit.stands_lost
    unit.stands, unit.men_lost, unit.stands_lost = [], 0, 0
    play.tell(f"{unit.name} rejoins {parent.name}.")


def _squad(play: StargruntPlay, name: str) -> UnitState:
    unit = fighting(play, name)
    if unit.is_vehicle:
        raise InputError(f"{name} is a vehicle, and has no stands.")
    return unit


def _check_nothing_is_gained(play: StargruntPlay, before: UnitState, unit: UnitState) -> None:
    had, has = _men_by_small_arm(before), _men_by_small_arm(unit)
    if has.total() != had.total():
        raise InputError(
            f"men: {unit.name} has {had.total()} in all, and that comes to {has.total()}. Give each stand that changes."
        )
    if unit.weapons() - before.weapons():
        raise InputError(f"support: {unit.name} has only {listed(before.weapons().elements(), 'and') or 'small arms'}.")
    for small_arm in has - had:
        men = count_of(had[small_arm], "man", "men")
        play.breach(f"{unit.name} has only {men} with the {spoken(small_arm)}, and a stand has one kind of small arm.")
    if len(unit.stands) > max(len(before.stands), len(unit.listed.stands)):
        play.breach(f"{unit.name} cannot form more stands than the {len(unit.listed.stands)} that it began with.")
    if _in_the_fight(unit) > _in_the_fight(before):
        play.breach(f"{unit.name}'s withdrawn men must pass a test to rejoin the close combat.")


def _men_by_small_arm(unit: UnitState) -> Counter[str]:
    return Counter(team.small_arm for team in unit.stands for _ in range(team.men))


def _in_the_fight(unit: UnitState) -> int:
    return sum(team.men for team in unit.in_contact())

"""The turn: whose go it is, passing, and its end."""

from typing import Annotated

from firelane.games.stargrunt.referee.activation import ANY, forbidden
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.morale import StargruntPlay
from firelane.games.stargrunt.referee.movement import watching
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.inputs import Input
from firelane.kit.referee_forms import Order
from firelane.text.names import pick
from firelane.text.words import listed, spoken


class Pass(Order):
    """Let the other side act. A side may pass while it has fewer units left to act."""

    side: Annotated[str | None, Input("The side that passes. The default is the side that should act next.")] = None


def whose_go(game: Stargrunt) -> str | None:
    """The side that should act next. At the start of a turn that is the smaller side, which chooses who starts."""
    sides = _sides(game)
    if game.last_side in sides:
        after = sides.index(game.last_side) + 1
        return next((side for side in sides[after:] + sides[:after] if game.has_units_to_act(side)), None)
    return min(filter(game.has_units_to_act, sides), key=lambda side: len(game.yet_to_act(side)), default=None)


def may_pass(game: Stargrunt, side: str) -> bool:
    left = len(game.yet_to_act(side))
    return any(len(game.yet_to_act(other)) > left for other in _sides(game))


def has_anyone_to_activate(game: Stargrunt) -> bool:
    return any(map(game.has_units_to_act, _sides(game)))


def _sides(game: Stargrunt) -> list[str]:
    """A map lists them, which saves looking at every unit."""
    return list(game.map.field.plans) if game.map else game.sides()


def is_next(unit: UnitState, game: Stargrunt) -> bool:
    """Whether the sequence of play lets it act now. Overwatch fires during the enemy's activation."""
    if unit.overwatch:
        return True
    if acting := [one.name for one in _active(game) if still_to_do(game, one)] or called(game):
        return unit.name in acting or unit.name in called(game)
    return game.last_side is None or unit.side == whose_go(game)


def called(game: Stargrunt) -> list[str]:
    return [unit.name for unit in game.units_that(_is_called)]


def _is_called(unit: UnitState) -> bool:
    return bool(unit.orders) and not (unit.activated or unit.out)


def advice(game: Stargrunt) -> str:
    if due := game.due():
        return (
            "First resolve the pending tests and choices for "
            f"{listed(dict.fromkeys(owed.unit for owed in due), 'and')}."
        )
    left = {unit.name: actions for unit in _active(game) if (actions := still_to_do(game, unit))}
    if not left:
        return _who_activates(game)
    if all(actions == ["fire"] for actions in left.values()):  # a unit that declares fire does not have to shoot
        then = _who_activates(game) if whose_go(game) else "If not, end the turn."
        return f"{listed(left, 'and')} may still fire. {then}"
    busy = [f"{name} ({listed(map(spoken, actions), 'and')})" for name, actions in left.items()]
    return f"Still to resolve: {listed(busy, 'and')}." + (f" {_who_activates(game)}" if whose_go(game) else "")


def _who_activates(game: Stargrunt) -> str:
    if ordered := called(game):
        return f"Called on to activate: {listed(ordered, 'and')}."
    side = whose_go(game)
    if side is None:
        return "Every unit has acted. End the turn once any overwatch has fired."
    if game.last_side is None:
        return f"{side}, the smaller side, chooses who starts." if may_pass(game, side) else "Either side may start."
    return f"{side} to activate a unit ({len(game.to_act(side))} left){', or pass' * may_pass(game, side)}."


def pass_go(form: Pass, play: StargruntPlay) -> None:
    game = play.game
    side = pick("side", form.side or whose_go(game) or game.sides()[0], game.sides())
    if not may_pass(game, side):
        play.breach(f"{side} may pass only while it has fewer units left to act than its enemy.")
    game.last_side = side
    play.tell(f"{side} passes.")


def still_to_do(game: Stargrunt, unit: UnitState) -> list[str]:
    """The actions that it has declared and can still take. Reorganising can wait, and a rally needs a unit."""
    idle = ["reorganise", *(["rally"] if "rally" in unit.actions_left and unit.name not in game.to_rally else ())]
    left = (action for action in unit.actions_left if unit.activated and action not in idle)
    return [action for action in left if action == ANY or not forbidden(game, unit, action, unit.suppression)]


def end_if_all_have_acted(play: StargruntPlay) -> None:
    """The turn waits for what is owed, for the last activation's actions, and for overwatch to fire at its move."""
    game = play.game
    if not game.active or game.due() or has_anyone_to_activate(game):
        return
    if not any(still_to_do(game, unit) or (unit.moving and watching(game, unit)) for unit in _active(game)):
        play.end_turn()


def _active(game: Stargrunt) -> list[UnitState]:
    return [unit for unit in game.units.values() if unit.name in game.active and not unit.out]

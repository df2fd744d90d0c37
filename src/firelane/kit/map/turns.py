"""What every game on a map does between turns: objectives change hands, reserves arrive, and units deploy."""

from collections.abc import Sequence
from typing import Any

from firelane.kit.map.deployment import DEPLOY, bring_on, check_objectives_can_be_reached
from firelane.kit.map.movement import spot_hidden_units
from firelane.kit.map.rules import map_of
from firelane.kit.map.victory import end_if_a_side_is_beaten, end_on_points, take_objectives
from firelane.kit.referee import Offer, Play
from firelane.kit.referee_forms import Order
from firelane.kit.referee_state import Game, Phase, Piece, Progress
from firelane.text.errors import InputError
from firelane.text.words import listed


class Done(Order):
    """The side that is to act has finished deploying, moving or firing."""


def begin_game(play: Play[Any]) -> None:
    field = map_of(play.game).field
    play.game.progress = Progress(held={objective.name: field.defender for objective in field.objectives})
    begin_turn(play)
    check_objectives_can_be_reached(play.game)


def begin_turn(play: Play[Any]) -> None:
    """Bring on what is due. The defender deploys first."""
    game, field = play.game, map_of(play.game).field
    for unit in game.units.values():
        if unit.position:
            unit.place.path, unit.place.moved_by, unit.place.before_fire = [], 0, None
            unit.place.deploying = False  # its side had no deployment left to finish, or the referee ended the turn
    arrivals = bring_on(game)
    for side in field.plans:
        if game.turn > 1 and (names := [unit.name for unit in arrivals if unit.side == side and not unit.place.hidden]):
            play.tell(f"{side} is joined by {listed(names, 'and')}.")
    deploying = {unit.side for unit in arrivals if unit.place.deploying}
    order = sorted(field.plans, key=lambda side: side != field.defender)
    game.state_of_play.phases = [Phase(side, DEPLOY) for side in order if side in deploying]


def end_turn(play: Play[Any]) -> bool:
    """It returns whether another turn has begun."""
    game = play.game
    end_if_a_side_is_beaten(play)
    if not game.result:
        take_objectives(play)
        if game.turn >= map_of(game).field.turns:
            end_on_points(play)
    if game.result:
        game.state_of_play.phases = []
        return False
    play.next_turn()
    begin_turn(play)
    return True


def done(form: Done, play: Play[Any]) -> None:
    if play.game.phase is None or not play.game.phase.side:
        raise InputError("No side is deploying, moving or firing now, so there is nothing to finish.")
    play.tell(f"{play.game.phase.side} has finished {_doing(play.game.phase)}.")
    finish_phase(play.game)


def finish_phase(game: Game[Any]) -> None:
    side, kind = game.state_of_play.phases.pop(0)
    if kind == DEPLOY:
        for unit in game.units.values():
            if unit.side == side and unit.place.deploying:
                unit.place.deploying, unit.place.path = False, []


def done_offers(game: Game[Any]) -> list[Offer]:
    phase = game.phase
    return [Offer("done", f"{phase.side} has finished {_doing(phase)}")] if phase and phase.side else []


def _doing(phase: Phase) -> str:
    return f"{phase.kind.removesuffix('e')}ing"


def keep_the_map(play: Play[Any]) -> list[Any]:
    """After every action: place and return any reinforcements, and reveal what is spotted once deployment is over."""
    game: Game[Any] = play.game
    if newcomers := game.units_that(_has_no_position):
        bring_on(game)
    if not (game.phase and game.phase.kind == DEPLOY):
        spot_hidden_units(play)
    return newcomers


def _has_no_position(unit: Piece) -> bool:
    return unit.position is None


def map_markers(unit: Piece) -> Sequence[str]:
    if unit.in_reserve:
        return [f"arrives on turn {unit.listed.arrives}"]
    return ["hidden"] * (unit.place.hidden and not unit.out)

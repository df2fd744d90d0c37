"""The three players that the computer is measured against: `charge`, `hold` and `random`."""

from collections.abc import Sequence
from math import dist
from random import Random
from typing import Any

from firelane.kit.map.deployment import DEPLOY
from firelane.kit.map.phases import FIRE, MOVE, as_it_fires, to_act
from firelane.kit.map.shapes import Point
from firelane.kit.referee_state import Game, Piece
from firelane.play.match import Match
from firelane.play.players.decision import Decision
from firelane.play.players.profile import Profile
from firelane.play.players.survey import Survey, survey_of

DONE = Decision("done", {})
_AT_RANDOM = "This was picked at random."


def move_along(unit: Piece, points: Sequence[Point], **more: object) -> dict[str, Any]:
    """The inputs of a move through these points, of which the first is where the unit stands.

    It always has a `via`, which saves the referee from searching for a path again.
    """
    return {"unit": unit.name, "to": points[-1], "via": list(points[1:-1] or points[-1:]), **more}


def fire_at(unit: Piece, target: Piece, weapon: str | None) -> dict[str, Any]:
    return {"unit": unit.name, "target": target.name, **({"weapon": weapon} if weapon else {})}


def without_a_choice(match: Match) -> Decision | None:
    """The roll for initiative, which is no side's choice."""
    phase = match.game.phase
    return Decision(phase.kind, {}) if phase and not phase.side else None


def ready_to_fire(units: Sequence[Profile], side: str) -> list[Profile]:
    """A side's units that have yet to fire this turn, with any that have just been put out and can still fire back."""
    return [one for one in units if one.side == side and not (one.unit.activated or as_it_fires(one.unit).out)]


def hold(match: Match, chance: Random) -> Decision:
    """Never move, and fire at the nearest enemy that can be hurt."""
    phase, survey = match.game.phase, survey_of(match)
    if not phase or phase.kind != FIRE:
        return without_a_choice(match) or DONE
    units = survey.profiles(match.game)
    enemies = [unit for unit in units if unit.side != phase.side and not (unit.out or unit.hidden)]
    for firer in ready_to_fire(units, phase.side):
        for target in sorted(enemies, key=lambda enemy: dist(firer.at, enemy.at)):
            shot, kinds = firer.shot_at[target], (firer.firing_kind, target.kind)
            if shot and shot.harm and survey.odds.exact_shot(as_it_fires(firer.unit), target.unit, kinds, shot.weapon):
                reason = f"{target.name} is the nearest enemy that {firer.name} can hurt."
                return Decision(FIRE, fire_at(firer.unit, target.unit, shot.weapon), reason)
    return DONE


def charge(match: Match, chance: Random) -> Decision:
    """Make a full move towards the nearest objective that the side does not hold, and then fire as `hold` does."""
    game, survey = match.game, survey_of(match)
    for unit in to_act(game) if game.phase and game.phase.kind == MOVE else ():
        if points := way_forward(unit, game.state_of_play.held, survey):
            reason = f"{unit.name} heads for the nearest objective that its side does not hold."
            return Decision(MOVE, move_along(unit, points), reason)
    return hold(match, chance)


def way_forward(unit: Piece, held: dict[str, str | None], survey: Survey) -> list[Point] | None:
    """A full move along the cheapest path to the nearest objective that its side does not hold."""
    paths, move = survey.map.paths_for(unit), survey.map.move_of(unit)
    wanted = [objective for objective in survey.map.field.objectives if held[objective.name] != unit.side]
    objective = survey.nearest(paths, wanted, unit.at) if move else None
    if objective is None:
        return None
    points = paths.first_part(survey.route(paths, unit.at, objective), move).points
    return list(points) if points[-1] != unit.at else None


def at_random(match: Match, chance: Random) -> Decision:
    """Any legal action. Each unit that can act is as likely to be picked as ending the phase is."""
    game, survey = match.game, survey_of(match)
    units = [*to_act(game), None]
    while (unit := chance.choice(units)) and game.phase:
        if game.phase.kind == DEPLOY:
            return Decision(DEPLOY, {"unit": unit.name, "to": chance.choice(survey.deployment_spots(unit))}, _AT_RANDOM)
        if game.phase.kind == MOVE:
            reach = survey.reach(survey.map.paths_for(unit), unit.at, survey.map.move_of(unit))
            return Decision(MOVE, move_along(unit, reach.path_to(chance.choice(list(reach.costs))).points), _AT_RANDOM)
        if shot := _any_shot(unit, game, survey, chance):
            return shot
    return without_a_choice(match) or DONE


def _any_shot(unit: Piece, game: Game[Any], survey: Survey, chance: Random) -> Decision | None:
    """The enemies that it sees may all be out of its range."""
    odds, firer = survey.odds, as_it_fires(unit)
    kind = odds.kind_of(firer)
    shots = [(target, weapon) for target in survey.map.targets_for(unit, game) for weapon in odds.weapons_of(kind)]
    for target, weapon in chance.sample(shots, len(shots)):
        if odds.exact_shot(firer, target, (kind, odds.kind_of(target)), weapon):
            return Decision(FIRE, fire_at(unit, target, weapon), _AT_RANDOM)
    return None

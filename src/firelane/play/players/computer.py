"""The computer, which plays to win from the exact odds."""

from math import dist, inf
from random import Random

from firelane.kit.map.deployment import DEPLOY
from firelane.kit.map.phases import FIRE, MOVE
from firelane.kit.map.shapes import Point
from firelane.play.match import Match
from firelane.play.players.decision import Decision
from firelane.play.players.outlook import Outlook
from firelane.play.players.positions import Positions
from firelane.play.players.profile import Profile
from firelane.play.players.reasons import why_it_deploys, why_it_moves, why_it_stays
from firelane.play.players.simple import DONE, move_along, without_a_choice
from firelane.play.players.survey import survey_of
from firelane.play.players.targets import choose_a_shot

# Places that score within this of each other are as good, so that no two games are the same.
_WHIM = 0.015
# Unless it is on the march, a unit does not move for less than this. A hidden one would give itself away, so it asks
# for more, and for much more if it has a field of fire where it is.
_SETTLED, _HIDDEN, _IN_AMBUSH = 0.03, 0.15, 0.5
# The estimates are rough, so in a fire fight it also asks for this share of the harm that is at stake where it is.
_DOUBT = 0.12
# What it asks for besides, before it edges a little way or goes back to where it has just come from.
_EDGING, _GOING_BACK = 0.06, 0.25


def computer(match: Match, chance: Random) -> Decision:
    game = match.game
    if game.phase is None or not game.phase.side:
        return without_a_choice(match) or DONE
    outlook = Outlook(game, game.phase.side, survey_of(match))
    if game.phase.kind == FIRE:
        return choose_a_shot(outlook)
    waiting = [unit for unit in outlook.friends if not unit.has_acted]
    if game.phase.kind == MOVE:
        # Those in front go first. The others then know what they have found, and whom they have to support.
        return _move(min(waiting, key=lambda unit: _moves_to_go(unit, outlook)), outlook, chance)
    waiting = [unit for unit in waiting if unit.unit.place.deploying]
    return _deploy(waiting[0], outlook, chance) if waiting else DONE


def _moves_to_go(unit: Profile, outlook: Outlook) -> float:
    goal = outlook.goals.get(unit.name)
    return unit.moves_at_the_start[goal] if goal else inf


def _deploy(unit: Profile, outlook: Outlook, chance: Random) -> Decision:
    positions = Positions(unit, outlook)
    spots = outlook.survey.deployment_spots(unit.unit, outlook.goals.get(unit.name))
    best = positions.best_of((spot, 0, 2 * _WHIM * chance.random()) for spot in spots)
    inputs = {"unit": unit.name, "to": best.at, "facing": round(best.facing) % 360}
    return Decision(DEPLOY, inputs, why_it_deploys(best, positions))


def _move(unit: Profile, outlook: Outlook, chance: Random) -> Decision:
    survey, positions = outlook.survey, Positions(unit, outlook)
    _, *places = survey.places(unit.paths, unit.at, unit.move, outlook.goals.get(unit.name))
    here = positions.staying()
    errand = positions.errand
    on_the_march = errand and not (errand.is_held or errand.is_free or here.attack) and here.errand < 0
    settled = (_IN_AMBUSH if here.attack else _HIDDEN) if unit.hidden else 0 if on_the_march else _SETTLED
    settled += _DOUBT * (here.attack + min(abs(here.danger), 1))
    moves = [(to, pace, _WHIM * chance.random() - _reluctance(unit, to, outlook)) for to, _, pace in places]
    best = positions.best_of([(unit.at, 0, settled), *moves])
    facing = round(best.facing) % 360
    if best.at == unit.at:
        return Decision(MOVE, {"unit": unit.name, "facing": facing}, why_it_stays(best, positions))
    path = next(place.path for place in places if place.at == best.at)
    points = survey.straightened(unit.paths, tuple(path.points)).points
    inputs = move_along(unit.unit, points, facing=facing)
    return Decision(MOVE, inputs, why_it_moves(here, best, positions))


def _reluctance(unit: Profile, to: Point, outlook: Outlook) -> float:
    """It stops a unit from shuffling. A move that gains ground on its objective is never a shuffle."""
    near, came_from = 1.5 * outlook.map.spacing, unit.unit.place.came_from
    edges = dist(unit.at, to) < min(near, unit.move / 2)
    goes_back = came_from is not None and dist(came_from, to) < min(near, dist(came_from, unit.at))
    if not (edges or goes_back):
        return 0
    goal = outlook.goals.get(unit.name)
    if goal and outlook.held[goal] != unit.side and unit.moves_to(goal, to) < unit.moves_at_the_start[goal]:
        return 0
    return _GOING_BACK if goes_back else _EDGING

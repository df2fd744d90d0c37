"""The three players that the computer is measured against: `charge`, `hold` and `random`."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from firelane.games.stargrunt.consequences import ROUTED
from firelane.games.stargrunt.map.moves import why_not_move_to
from firelane.games.stargrunt.map.orders import may_be_charged
from firelane.games.stargrunt.map.sequence import busy, next_units
from firelane.games.stargrunt.players import steps
from firelane.games.stargrunt.players.appraisal import Appraisal
from firelane.games.stargrunt.players.odds import STILL
from firelane.games.stargrunt.referee import harm, turns
from firelane.games.stargrunt.referee.activation import ANY, MOVES
from firelane.games.stargrunt.referee.command import awaiting_orders
from firelane.games.stargrunt.referee.inputs import WHOLE
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.map.deployment import DEPLOY
from firelane.kit.map.paths import Path
from firelane.kit.map.players import Decision, SideView

DONE, AT_RANDOM = Decision("done", {}), "This was picked at random."


def hold(view: SideView, chance: Random) -> Decision:
    """Never move, and fire at the nearest enemy that can be hurt."""
    return _by_rote(view, lambda unit: None)


def charge(view: SideView, chance: Random) -> Decision:
    """Make a full move towards the nearest objective that the side does not hold, and then fire as `hold` does."""

    def way_forward(unit: UnitState) -> Path | None:
        game, survey = view.game, view.survey
        paths, move = game.map.paths_for(unit), game.map.move_of(unit)
        wanted = [one for one in game.map.field.objectives if game.state_of_play.held[one.name] != unit.side]
        if unit.confidence == ROUTED or not (objective := survey.nearest(paths, wanted, unit.at)):
            return None
        path: Path = paths.first_part(survey.route(paths, unit.at, objective), move - 0.01)
        return None if path.length < 0.1 or why_not_move_to(game, unit, path.points[-1]) else path

    return _by_rote(view, way_forward)


def _by_rote(view: SideView, way_forward: Callable[[UnitState], Path | None]) -> Decision:
    """A suppressed unit tries to remove its markers first."""
    game, appraisal = view.game, Appraisal(view)
    if forced := steps.without_a_choice(game):
        return forced
    if due := game.due():
        return steps.usual_answer(due[0], appraisal)
    if game.phase:
        return DONE
    for unit in busy(game):
        if step := _next_by_rote(unit, turns.still_to_do(game, unit), way_forward, appraisal):
            return step
    if busy(game):
        return DONE
    unit = _leader_of(next_units(game)[0], appraisal)
    if owed := steps.owed_first(game, unit):
        return Decision("settle", {"id": owed.id})
    actions = ["remove-suppression"] * min(unit.suppression, 2)
    markers = unit.suppression - len(actions)
    moves = len(actions) < 2 and appraisal.may(unit, "move", markers) and way_forward(unit)
    actions += ["move"] * bool(moves) + ["fire"] * appraisal.may(unit, "fire", markers) + ["observe"] * 2
    return Decision("activate", {"unit": unit.name, "actions": actions[:2]})


def _leader_of(unit: UnitState, appraisal: Appraisal) -> UnitState:
    """A detachment activates with its parent."""
    parent = appraisal.game.parent_of(unit)
    return parent if parent and not (parent.activated or parent.in_reserve) else unit


def _next_by_rote(
    unit: UnitState, left: list[str], way_forward: Callable[[UnitState], Path | None], appraisal: Appraisal
) -> Decision | None:
    def can(action: str) -> bool:
        return (action in left or ANY in left) and appraisal.may(unit, action)

    if unit.suppression and can("remove-suppression"):
        return Decision("remove-suppression", {"unit": unit.name}, f"{unit.name} is suppressed.")
    if can("move") and (path := way_forward(unit)):
        reason = f"{unit.name} heads for the nearest objective that its side does not hold."
        return Decision("move", {"unit": unit.name, **steps.along(path)}, reason)
    aims = appraisal.aims(appraisal.fighter(unit)) if can("fire") else ()
    if aim := min(aims, key=lambda aim: aim.length, default=None):
        reason = f"{aim.target.name} is the nearest enemy that {unit.name} can hurt."
        return Decision("fire", steps.fire_at([unit.name], aim), reason)
    return None


def at_random(view: SideView, chance: Random) -> Decision:
    """Any legal action."""
    game, appraisal = view.game, Appraisal(view)
    if forced := steps.without_a_choice(game):
        return forced
    if due := game.due():
        owed = due[0]
        if "count" not in owed.details:
            return Decision("settle", {"id": owed.id, "skip": chance.random() < 0.5}, AT_RANDOM)
        teams = harm.candidates(owed, game.units[owed.unit])
        stands = [str(team.number) for team in teams for _ in range(team.men if owed.kind == "casualties" else 1)]
        picked = chance.sample(stands, min(len(stands), owed.details["count"]))
        return Decision("settle", {"id": owed.id, "stand": picked}, AT_RANDOM)
    if game.phase:
        unit = chance.choice([*(unit for unit in view.own if unit.place.deploying), None])
        spot = unit and chance.choice(view.survey.deployment_spots(unit))
        return Decision(DEPLOY, {"unit": unit.name, "to": spot}, AT_RANDOM) if unit else DONE
    if acting := busy(game):
        unit = chance.choice(acting)
        left = turns.still_to_do(game, unit)
        open_to_it = [one for one in _open_to(unit, appraisal, chance) if one[0] not in WHOLE]
        options = [one for one in open_to_it if one[0] in left or ANY in left]
        return Decision(*chance.choice(options), AT_RANDOM) if options else DONE
    unit = _leader_of(chance.choice(next_units(game)), appraisal)
    if waiting := steps.owed_first(game, unit):
        return Decision("settle", {"id": waiting.id})
    options = [] if steps.has_something_waiting(game, unit) else list(_open_to(unit, appraisal, chance))
    if not options or game.parent_of(unit):
        return steps.do_nothing(game, unit, AT_RANDOM)
    action, inputs = chance.choice(options)
    if action not in WHOLE:
        markers = unit.suppression - (action == "remove-suppression")
        others = ["observe", "in-position", *["fire"] * (action != "fire"), *["remove-suppression"] * bool(markers)]
        others += ["move"] * (action not in MOVES)
        inputs["also"] = chance.choice([other for other in others if appraisal.may(unit, other, markers)])
    return Decision(action, inputs, AT_RANDOM)


def _open_to(unit: UnitState, appraisal: Appraisal, chance: Random) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each action that its state allows, with inputs picked at random."""
    game, ground, named = appraisal.game, appraisal.ground, {"unit": unit.name}
    if unit.suppression:
        yield "remove-suppression", {**named}
    if awaiting_orders(game, unit):
        yield "comms", {**named}
    if appraisal.may(unit, "rally") and (needy := game.to_rally.get(unit.name)):
        yield "rally", {**named, "target": chance.choice(needy).name}
    # Its other action may turn out to be a move, so it does not count on sustained fire.
    how = None if unit.activated else STILL
    if appraisal.may(unit, "fire") and (aims := list(appraisal.aims(appraisal.fighter(unit), how=how))):
        yield "fire", steps.fire_at([unit.name], chance.choice(aims))
    for action in MOVES:
        if appraisal.may(unit, action) and unit.confidence != ROUTED:
            places = appraisal.view.survey.places(
                ground.paths_for(unit), unit.at, ground.allowance(unit, game, "move", {}), None
            )
            if ends := [place for place in places[1:] if not why_not_move_to(game, unit, place.at)]:
                yield action, {**named, **steps.along(chance.choice(ends).path)}
    if appraisal.may(unit, "in-position"):
        yield "in-position", {**named}
    if appraisal.may(unit, "overwatch"):
        yield "overwatch", {**named, "facing": chance.randrange(360)}
    if appraisal.may(unit, "close-assault") and (enemies := may_be_charged(game, unit)):
        yield "close-assault", {**named, "target": chance.choice(enemies).name}

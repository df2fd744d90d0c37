"""The computer, which plays to win from the exact odds. This part picks which unit acts, and answers what is owed."""

from collections.abc import Sequence
from random import Random

from firelane.games.stargrunt.consequences import ROUTED
from firelane.games.stargrunt.map.sequence import busy, next_units
from firelane.games.stargrunt.players import command, shooting, steps
from firelane.games.stargrunt.players.activations import Activation
from firelane.games.stargrunt.players.appraisal import Appraisal
from firelane.games.stargrunt.players.odds import FOLLOW_UP
from firelane.games.stargrunt.players.positions import Positions
from firelane.games.stargrunt.referee import turns
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.map.deployment import DEPLOY
from firelane.kit.map.players import Decision, SideView
from firelane.kit.referee_state import Owed

# So many of the units that are nearest to the enemy are compared for the best shot.
_FRONT_RANK = 4
_SPOTS_WEIGHED = 10


def computer(view: SideView, chance: Random) -> Decision:
    game = view.game
    if forced := steps.without_a_choice(game):
        return forced
    appraisal = Appraisal(view)
    if due := game.due():
        return _answer(due[0], appraisal)
    if game.phase:
        waiting = (unit for unit in view.own if unit.place.deploying and not unit.place.path)
        return next((_deploy(unit, appraisal, chance) for unit in waiting), Decision("done", {}))
    if acting := busy(game):
        for active in acting:
            if step := Activation(active, appraisal, chance).go_on(turns.still_to_do(game, active)):
                return step
        return Decision("done", {}, "Its remaining action would gain nothing.")
    units = next_units(game, view.side)
    if game.detachments():
        units = [unit for unit in units if not game.parent_of(unit)] or units
    unit = _with_the_best_shot(units, appraisal)
    if unit is None and not units[0].orders and turns.may_pass(game, view.side):
        return Decision(
            "pass", {"side": view.side}, f"{view.side} has no shot to take, so it lets the enemy move first."
        )
    unit = _commander_first(unit, units, appraisal) if unit else _least_ready_to_fire(units, appraisal)
    if owed := steps.owed_first(game, unit):
        return Decision("settle", {"id": owed.id})
    return Activation(unit, appraisal, chance).begin()


def _with_the_best_shot(units: Sequence[UnitState], appraisal: Appraisal) -> UnitState | None:
    """Fire at an enemy that has yet to act may stop it from acting, so that comes first."""
    best, most = None, 0.05
    ready = [me for me in appraisal.fighters(units) if me.can_fight and me.unit.suppression < 2]
    for me in sorted(ready, key=lambda me: appraisal.gap(me.at))[:_FRONT_RANK]:
        if aim := appraisal.best_aim(me):
            worth = aim.worth * me.ready * (1 if aim.target.unit.activated else 1.4)
            if worth > most:
                best, most = me.unit, worth
    return best


def _commander_first(unit: UnitState, units: Sequence[UnitState], appraisal: Appraisal) -> UnitState:
    """A commander that can call on it and others goes before it."""
    for above in map(appraisal.game.units.__getitem__, appraisal.game.chain_above(unit)):
        if not any(above is other for other in units):
            break
        called = command.engaged(above, appraisal)
        if len(called) < 2 or not appraisal.fighter(above).can_fight or above.suppression > 1:
            break
        unit = above
    return unit


def _least_ready_to_fire(units: Sequence[UnitState], appraisal: Appraisal) -> UnitState:
    """Those in position or in hiding act last, in case a target turns up. Of the others, the leading one goes.

    A routed unit has nothing to decide, so it goes first, and the others see more of what the enemy does.
    """
    if routed := next((unit for unit in units if unit.confidence == ROUTED), None):
        return routed

    def place_in_line(unit: UnitState) -> tuple[bool, float]:
        waits = (unit.in_position or unit.place.hidden) and not unit.suppression
        return waits, appraisal.gap(unit.at) * (-1 if waits else 1)

    return min(units, key=place_in_line)


def _answer(owed: Owed, appraisal: Appraisal) -> Decision:
    if owed.kind != "overwatch":
        return steps.usual_answer(owed, appraisal)
    me, mover = (appraisal.fighter(appraisal.game.units[name]) for name in (owed.unit, owed.details["target"]))
    if aim := shooting.pick_target(me, appraisal, [mover], FOLLOW_UP if me.unit.overwatch_shots else None):
        return Decision(
            "settle", {"id": owed.id}, f"{me.name} catches {mover.name} in its lane, with {shooting.chances(aim)}."
        )
    why = "give its position away" if me.unit.place.hidden else "risk its friends"
    return Decision("settle", {"id": owed.id, "skip": True}, f"The shot is too poor for {me.name} to {why}.")


def _deploy(unit: UnitState, appraisal: Appraisal, chance: Random) -> Decision:
    me = appraisal.fighter(unit)
    positions = Positions(me, appraisal, sum(appraisal.ground.field.size))
    spots = appraisal.view.survey.deployment_spots(unit, positions.goal)
    spots = [unit.at, *filter(positions.has_room, spots)]
    likeliest = sorted(spots, key=lambda at: -positions.objective_at(at) - 0.3 * positions.is_sheltered(at))
    weighed = map(positions.weigh, likeliest[:_SPOTS_WEIGHED])
    best = max(weighed, key=lambda place: place.score + 0.05 * chance.random())
    inputs = {"unit": me.name, "to": best.at, "facing": round(positions.facing_at(best.at)) % 360}
    where = "in cover" if positions.is_sheltered(best.at) else "in the open"
    task = f", to fight for {positions.goal.name}" if positions.goal else ""
    return Decision(DEPLOY, inputs, f"{me.name} starts {where}{task}.")

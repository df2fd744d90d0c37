"""Stargrunt's own turn on a map: whose go it is, what happens by itself, and the ends of turns and of the game."""

from typing import Any

from firelane.games.stargrunt.consequences import ROUTED
from firelane.games.stargrunt.map.firing import still_has_its_chance
from firelane.games.stargrunt.map.ground import ground_of
from firelane.games.stargrunt.map.moves import Resolve, withdraw
from firelane.games.stargrunt.referee import activation, melee, owed, turns
from firelane.games.stargrunt.referee.activation import MOVES, forbidden
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.morale import StargruntPlay
from firelane.games.stargrunt.referee.offers import is_able_to_fight
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.map import deployment
from firelane.kit.map import turns as map_turns
from firelane.kit.map.deployment import DEPLOY
from firelane.kit.map.initiative import INITIATIVE, RollForInitiative, who_goes_first
from firelane.kit.map.victory import end_if_a_side_is_beaten
from firelane.kit.referee_forms import Order, names_in
from firelane.kit.referee_state import Phase
from firelane.text.errors import InputError
from firelane.text.words import listed, spoken

ROLL = Phase("", INITIATIVE.name)


class Done(Order):
    """Finish deploying, or give up the actions that the active units have left."""


def busy(game: Stargrunt) -> list[UnitState]:
    """The units of the latest activation that can still take an action that they have declared."""
    active = map(game.units.__getitem__, game.active)
    return [unit for unit in active if unit.actions_left and not unit.out and turns.still_to_do(game, unit)]


def next_units(game: Stargrunt, side: str | None = None) -> list[UnitState]:
    """Those that may act now, if nothing is owed. A call's units may join an activation that is under way.

    `side` saves working out whose go it is.
    """
    if game.phase:
        return []
    if acting := [*busy(game), *map(game.units.__getitem__, turns.called(game))]:
        return [unit for unit in acting if unit.side == acting[0].side]
    side = side or turns.whose_go(game)
    return game.yet_to_act(side) if side else []


def to_move(game: Stargrunt) -> str | None:
    if due := game.due():
        return game.units[due[0].unit].side
    if game.phase:
        return game.phase.side or next(iter(ground_of(game).field.plans))
    acting = busy(game) or [game.units[name] for name in turns.called(game)]
    return acting[0].side if acting else turns.whose_go(game)


def advice(game: Stargrunt) -> str:
    if game.phase and not game.due():
        return f"{game.phase.side} is to deploy." if game.phase.side else "Roll to see which side starts."
    return turns.advice(game)


def begin(play: StargruntPlay) -> None:
    map_turns.begin_game(play)
    _begin_turn(play.game, list(play.game.units.values()))


def end_turn(play: StargruntPlay) -> None:
    reserves = [unit for unit in play.game.units.values() if unit.in_reserve]
    if map_turns.end_turn(play):
        _begin_turn(play.game, reserves)


def _begin_turn(game: Stargrunt, newcomers: list[UnitState]) -> None:
    """The smaller side chooses who starts. Between equal sides the attacker starts, and two attackers roll."""
    ground = ground_of(game)
    _take_up_positions(game, newcomers)
    if len({len(game.to_act(side)) for side in ground.field.plans}) == 1 and game.fighting():
        game.last_side = ground.field.defender
        game.state_of_play.phases += [ROLL] * (not game.last_side)


def _take_up_positions(game: Stargrunt, units: list[UnitState]) -> None:
    for unit in units:
        if not unit.in_reserve:
            ground_of(game).take_up_position(unit)


def roll_for_initiative(form: RollForInitiative, play: StargruntPlay) -> None:
    game, field = play.game, ground_of(play.game).field
    if game.phase != ROLL:
        raise InputError(
            "Initiative is rolled only at the start of a turn, when both sides attack and are the same size."
        )
    game.last_side = field.enemy_of(who_goes_first(play, list(field.plans)))


def deploy(form: deployment.Deploy, play: StargruntPlay) -> None:
    deployment.deploy(form, play)
    ground_of(play.game).take_up_position(play.game.units[form.unit])


def done(form: Done, play: StargruntPlay) -> None:
    game = play.game
    if game.phase and game.phase.side:
        map_turns.done(map_turns.Done(), play)
        return
    if not (units := busy(game)):
        raise InputError("No side is deploying, and no unit has an action left, so there is nothing to finish.")
    if due := game.due():
        play.breach(f"Resolve this first: {due[0].text}")
    for unit in units:
        play.tell(f"{unit.name} does not take its {listed(map(spoken, turns.still_to_do(game, unit)), 'and')}.")
        if any(action in MOVES for action in unit.actions_left):
            unit.moving, unit.heading_for, unit.route = False, None, None
        unit.actions_left = []


def in_turn(resolve: Resolve, form: Any, play: StargruntPlay) -> None:
    """The order of the sides stays advice, but no unit acts during deployment or in the middle of another's move."""
    game = play.game
    if game.phase and game.phase.kind == DEPLOY:
        play.breach(f"{game.phase.side} has not finished deploying. Use done when it has.")
    names = names_in(form.unit)
    first = next((one for one in game.owed if one.kind in owed.ONLY_ON_A_MAP), None)
    if first and not (first.kind == "overwatch" and first.unit in names):
        play.breach(f"Resolve this first: {first.text}")
    resolve(form, play)


def tidy(play: StargruntPlay) -> None:
    game = play.game
    if game.result:
        return
    activation.finish_waiting_moves(play)
    owed.strike_what_is_moot(play)
    _carry_on(play)
    _take_up_positions(game, map_turns.keep_the_map(play))
    if game.phase == ROLL and game.last_side:
        map_turns.finish_phase(game)
    if not _both_sides_can_fight(game):
        end_if_a_side_is_beaten(play)
    while not (game.result or game.phase or game.due() or _anyone_can_act(game)):
        play.end_turn()
        map_turns.keep_the_map(play)
    melee.queue_steps_held_back(play)


def _both_sides_can_fight(game: Stargrunt) -> bool:
    """A roster lists one side and then the other, so the first and the last that can fight are usually enemies."""
    able = game.units_that(is_able_to_fight)
    return bool(able) and able[0].side != able[-1].side


def _anyone_can_act(game: Stargrunt) -> bool:
    return turns.has_anyone_to_activate(game) or bool(busy(game))


def _carry_on(play: StargruntPlay) -> None:
    """Do whatever needs neither dice nor a choice."""
    game = play.game
    _settle_what_needs_nobody(play)
    for unit in map(game.units.__getitem__, game.active):
        if unit.out or game.due():
            continue
        if unit.in_position and unit.actions_left == ["in-position"] and unit.declared.count("in-position") > 1:
            unit.actions_left = []  # the second try is not needed
        if unit.actions_left == ["fire"] and not ground_of(game).sees_an_enemy(unit, game):
            unit.actions_left = []
            play.tell(f"{unit.name} has no enemy in sight to fire at.")
        must_withdraw = unit.confidence == ROUTED and not (unit.moving or turns.still_to_do(game, unit))
        if must_withdraw and not forbidden(game, unit, "move", unit.suppression):
            withdraw(play, unit)


def _settle_what_needs_nobody(play: StargruntPlay) -> None:
    game = play.game
    while due := game.due():
        first = due[0]
        if first.kind == "overwatch" and not still_has_its_chance(game, first):
            game.owed.remove(first)
        elif first.kind == "move-on":
            owed.settle_one(first, owed.Settle(), play)
        else:
            return

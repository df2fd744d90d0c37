"""The other actions that measure something: calls, rallying, a close assault, and detachments."""

from math import dist, inf
from typing import Any

from firelane.games.stargrunt.map.firing import check_sight
from firelane.games.stargrunt.map.ground import ground_of
from firelane.games.stargrunt.referee import actions, assault, command
from firelane.games.stargrunt.referee.activation import fighting
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.morale import StargruntPlay
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.map.movement import reveal
from firelane.kit.map.rules import taped
from firelane.kit.map.shapes import TOLERANCE, towards
from firelane.kit.referee_state import Position


def within_earshot(game: Stargrunt, unit: UnitState, other: UnitState) -> bool:
    return dist(unit.at, other.at) <= ground_of(game).tables.game.unrolled_comms + TOLERANCE


def call(form: Any, play: StargruntPlay) -> None:
    game, sender = play.game, fighting(play, form.unit)
    if form.near is None:
        names = form.to or command.awaiting_orders(game, sender)
        form = form.model_copy(update={"near": [one for one in names if within_earshot(game, sender, game.units[one])]})
    command.call(form, play)


def rally(form: Any, play: StargruntPlay) -> None:
    if form.near is None:
        near = within_earshot(play.game, fighting(play, form.unit), fighting(play, form.target))
        form = form.model_copy(update={"near": near})
    command.rally(form, play)


def length_of_charge(game: Stargrunt, attacker: UnitState, defender: UnitState) -> float:
    """A charge goes straight, at the cost of the ground. It is rounded up as a range is."""
    cost = ground_of(game).paths_for(attacker).through([attacker.at, defender.at]).cost
    return cost if cost == inf else max(0.1, taped(cost))


def may_be_charged(game: Stargrunt, attacker: UnitState) -> list[UnitState]:
    ground = ground_of(game)
    farthest = assault.farthest_charge(attacker, ground.rules)
    squads = (enemy for enemy in ground.targets_for(attacker, game) if enemy.stands and not enemy.assault)
    return [
        enemy
        for enemy in squads
        if dist(attacker.at, enemy.at) <= farthest and length_of_charge(game, attacker, enemy) <= farthest
    ]


def close_assault(form: Any, play: StargruntPlay) -> None:
    ground = ground_of(play.game)
    attacker, defender = fighting(play, form.unit), fighting(play, form.target)
    check_sight(play, [attacker], defender)
    reveal(play, attacker, "by charging")
    measured, length = ground.measure(attacker, defender), length_of_charge(play.game, attacker, defender)
    if length == inf:
        play.breach(f"{attacker.name} cannot cross the ground between it and {defender.name}.")
        length = measured.taped
    own_cover, stood_at = defender.cover, defender.at
    known = {"range": form.range or f"{length:g}{ground.field.unit}", "cover": form.cover or measured.cover}
    assault.close_assault(form.model_copy(update=known), play)
    if defender.assault and defender.assault.enemy == attacker.name:
        defender.assault.cover = defender.cover
    if defender.at == stood_at:
        defender.cover = own_cover


def detach(form: Any, play: StargruntPlay) -> None:
    """The detachment lines up beside its parent, on the right if the ground allows."""
    game, ground = play.game, ground_of(play.game)
    actions.detach(form, play)
    parent = game.units[form.unit]
    unit = next(unit for unit in game.units.values() if unit.position is None)
    apart = (ground.frontage(parent) + ground.frontage(unit)) / 2
    beside = (towards(parent.at, parent.place.facing + turn, apart) for turn in (90, -90, 180))
    spots = filter(ground.paths_for(parent).can_enter, ((round(x, 3), round(y, 3)) for x, y in beside))
    kept = parent.place.model_dump(include={"facing", "hidden", "has_moved"})
    unit.position = Position(at=next(spots, parent.at), **kept)
    ground.take_up_position(unit)


def out_of_reach(game: Stargrunt, unit: UnitState) -> str | None:
    """Its parent's name, if it is a detachment that has been left too far from it."""
    parent, reach = game.parent_of(unit), ground_of(game).tables.game.detachment_reach
    return parent.name if parent and dist(unit.at, parent.at) > reach + TOLERANCE else None


def attach(form: actions.Attach, play: StargruntPlay) -> None:
    if parent := out_of_reach(play.game, fighting(play, form.unit)):
        play.breach(f"{form.unit} is too far from {parent} to rejoin it.")
    actions.attach(form, play)

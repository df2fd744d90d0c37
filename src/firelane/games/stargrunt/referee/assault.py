"""A close assault, as far as contact. Each step queues the next, so an assault ends when none is owed."""

from typing import Annotated, Any

from firelane.games.stargrunt.consequences import BROKEN, CONFIDENCE, LEAST_THREAT_OF_A_CHARGE, ROUTED, SHAKEN
from firelane.games.stargrunt.referee import harm, morale, volleys
from firelane.games.stargrunt.referee.actions import roll_combat_move
from firelane.games.stargrunt.referee.activation import fighting, spend
from firelane.games.stargrunt.referee.firing import Target
from firelane.games.stargrunt.referee.inputs import UnitOrder, cover_input
from firelane.games.stargrunt.referee.melee import (
    end_assault,
    fall_back,
    holds,
    length_of,
    owe_round,
    sides_of,
    step_of,
)
from firelane.games.stargrunt.referee.morale import StargruntPlay, at_threat, react, tables
from firelane.games.stargrunt.referee.movement import longest_combat_move, warn_of_overwatch
from firelane.games.stargrunt.referee.state import Assault, UnitState
from firelane.games.stargrunt.referee.table import table_of
from firelane.kit.inputs import Length, Measured
from firelane.kit.referee_state import Owed
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, NoShot


class CloseAssault(UnitOrder):
    """Charge a squad, which takes both actions."""

    target: Target
    range: Annotated[Length, Measured("How far the attacker has to go.", "cm")]
    cover: Annotated[str | None, cover_input("The defender's cover. Give it only if it has changed.")] = None


def close_assault(form: CloseAssault, play: StargruntPlay) -> None:
    """The attacker tests to go in. A defender that is broken already routs, and any other tests at the odds."""
    attacker, defender = fighting(play, form.unit), fighting(play, form.target)
    if attacker.is_vehicle or defender.is_vehicle or attacker.side == defender.side:
        raise InputError("Only a squad can make a close assault, and only against an enemy squad.")
    spend(play, attacker, "close-assault")
    defender.take_cover(form.cover or defender.cover, play.rules)
    distance, shown = play.game.table_tape.read(play.game.measured(form.range), play.rules)
    if distance > (farthest := farthest_charge(attacker, play.rules)):
        play.breach(
            f"{shown} is too far to charge. Two combat moves cover at most {play.game.table_tape.show(farthest)}."
        )
    if defender.assault:
        play.breach(f"{defender.name} is already in a close assault with {defender.assault.enemy}.")
    nerve = SHAKEN if attacker.confidence in (BROKEN, ROUTED) else attacker.confidence
    if not react(play, attacker, tables(play).reactions[f"charge-{nerve}"], f"charge {defender.name}, {shown} away"):
        return

    attacker.moving = attacker.moved = True
    attacker.in_position = False
    if not play.game.map:
        attacker.cover = "open"
    play.game.forget_ranges_to(attacker)
    warn_of_overwatch(play, attacker)
    for unit in (attacker, defender):
        if unit.assault:
            play.tell(f"The close assault between {unit.name} and {unit.assault.enemy} is over.")
        end_assault(play, unit)
    if defender.confidence in (BROKEN, ROUTED):
        morale.shift_confidence(play, defender, -len(CONFIDENCE))
        fall_back(play, defender, attacker)
        return
    attacker.assault, defender.assault = (
        Assault(enemy=defender.name, attacking=True),
        Assault(enemy=attacker.name, attacking=False),
    )
    odds = threat_of_a_charge(attacker, defender)
    why = f"{attacker.name}'s charge"
    morale.owe_test(play, defender, odds, why, kind="stand-firm", range=str(distance), **step_of(defender))


def farthest_charge(attacker: UnitState, rules: Rules) -> int:
    return 2 * longest_combat_move(attacker, rules)


def stand_firm(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    defender, attacker = sides_of(owed, play)
    if holds(owed, play):
        text = f"{attacker.name} rolls its combat move, to cover {length_of(play, owed.details['range'])}."
        play.owe("charge", attacker.name, text, range=owed.details["range"], **step_of(attacker))
    else:
        fall_back(play, defender, attacker)


def charge(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    attacker, defender = sides_of(owed, play)
    rolled = roll_combat_move(play, attacker, f"{length_of(play, owed.details['range'])} to reach {defender.name}")
    short = play.game.table_tape.read(owed.details["range"], play.rules)[0] - rolled
    if short <= 0:
        _close_in(play, attacker, defender)
        return
    if table := table_of(play.game):
        table.charge(play, attacker, defender, rolled)
    play.tell(f"{attacker.name} falls {length_of(play, short)} short.")
    after = f", after a reaction test {at_threat(play, defender, defender.suppression)}" * bool(defender.suppression)
    text = f"{defender.name} may fire at {attacker.name} as it comes in{after}."
    play.owe("defensive-fire", defender.name, text, range=str(short), **step_of(defender))


def defensive_fire(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    """It does not suppress, but an attacker that loses stands must test to press on."""
    defender, attacker = sides_of(owed, play)
    lost = 0
    if answer.skip:
        play.tell(f"{defender.name} holds its fire.")
    elif not defender.suppression or react(play, defender, defender.suppression, "fire while suppressed"):
        table = table_of(play.game)
        cover = table.cover_against(play, defender, attacker) if table else attacker.cover
        attacker.take_cover(answer.cover or cover, play.rules)
        at = owed.details["range"] if answer.range is None else play.game.measured(answer.range)
        if table and answer.range is None:
            at = table.range_between(play, defender, attacker)
        aim = volleys.Aim([defender], attacker, at, modifier=answer.modifier or 0, condition=answer.condition or ())
        try:
            line = volleys.firing_line(play, aim)
            lost = volleys.resolve_volley(play, aim, aim.title(play), line, suppresses=False)[0].stands_lost
        except NoShot as reason:
            play.tell(f"{defender.name} has no shot: {reason}.")
    if not lost:
        _close_in(play, attacker, defender)
        return
    threat = lost * tables(play).reactions["each-stand-lost"]
    text = f"{attacker.name} tests {at_threat(play, attacker, threat)} to press on."
    play.owe("press-on", attacker.name, text, threat=threat, **step_of(attacker))


def press_on(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    attacker, defender = sides_of(owed, play)
    if react(play, attacker, owed.details["threat"], "press on"):
        _close_in(play, attacker, defender)
        return
    play.tell(f"{attacker.name} retires, suppressed.")
    end_assault(play, attacker)
    if table := table_of(play.game):
        table.retire(play, attacker)
    harm.take_fire(play, attacker, suppressed=True, checks=0)


def _close_in(play: StargruntPlay, attacker: UnitState, defender: UnitState) -> None:
    if table := table_of(play.game):
        table.charge(play, attacker, defender)
    owe_round(play, attacker, defender)


def threat_of_a_charge(attacker: UnitState, defender: UnitState) -> int:
    return max(LEAST_THREAT_OF_A_CHARGE, _weight(attacker) // _weight(defender))


def _weight(unit: UnitState) -> int:
    return len(unit.stands) * (2 if unit.listed.power_armour else 1)

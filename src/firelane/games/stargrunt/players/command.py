"""What a commander can do for its units: call on those that have a shot to take, and rally those that have wavered."""

from collections.abc import Collection, Iterator
from math import dist
from typing import NamedTuple

from firelane.games.stargrunt.consequences import ROUTED, confidence_after
from firelane.games.stargrunt.players.appraisal import Appraisal
from firelane.games.stargrunt.players.fighters import WORTH_AT, Fighter
from firelane.games.stargrunt.referee.command import awaiting_orders
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.map.players import Decision
from firelane.text.words import listed

# What it is worth for one more unit to fire before the enemy can reply.
_TEMPO = 0.12


class Task(NamedTuple):
    """One of a unit's two actions, ready to be taken."""

    worth: float
    decision: Decision


def engaged(unit: UnitState, appraisal: Appraisal) -> dict[str, int]:
    """Its subordinates that have yet to act and have a shot, or command those that do, with how many shots that is."""
    found = {}
    for other in appraisal.under(unit.name):
        if other.activated or other.orders or other.out or other.in_reserve or appraisal.game.parent_of(other):
            continue
        if appraisal.fighter(other).ready < 0.5:
            continue
        if shots := appraisal.has_a_shot(other) + sum(engaged(other, appraisal).values()):
            found[other.name] = shots
    return found


def call(me: Fighter, appraisal: Appraisal) -> Task | None:
    if not (called := engaged(me.unit, appraisal)):
        return None
    names = [*called, *_could_join_in(me, called, appraisal)]
    they_act = "they act" if names[1:] else "it acts"
    reason = f"{me.name} calls on {listed(names, 'and')}, so that {they_act} before the enemy can reply."
    return Task(_TEMPO * sum(called.values()), Decision("comms", {"unit": me.name, "to": names}, reason))


def _could_join_in(me: Fighter, called: Collection[str], appraisal: Appraisal) -> Iterator[str]:
    """Its squads that have no shot of their own, but are beside one that has, and so may add to its volley."""
    game, beside = appraisal.game, 2 * appraisal.ground.spacing
    for name in awaiting_orders(game, me.unit):
        unit = game.units[name]
        if name in called or unit.in_reserve or unit.is_vehicle or unit.place.hidden or unit.suppression:
            continue
        if unit.confidence != ROUTED and any(dist(unit.at, game.units[other].at) <= beside for other in called):
            yield name


def rally(me: Fighter, appraisal: Appraisal) -> Task | None:
    game, odds, best = appraisal.game, appraisal.odds, None
    if not me.subordinates:
        return None
    earshot = float(odds.tables.game.unrolled_comms)
    for unit in game.to_rally.get(me.name, ()):
        gain = WORTH_AT[confidence_after(unit.confidence, -1)] - WORTH_AT[unit.confidence]
        gain *= (len(unit.stands) or 3) * (0.6 if unit.confidence == ROUTED else 1.5)
        near = dist(me.at, unit.at) <= earshot
        heard = 1 if near else odds.to_pass(me.unit, max(0, unit.leadership - me.unit.leadership))
        worth = gain * heard * odds.to_pass(unit, me.unit.leadership)
        if best is None or worth > best.worth:
            reason = f"{unit.name} is {unit.confidence}, and of {me.name}'s units it gains the most from a rally."
            best = Task(worth, Decision("rally", {"unit": me.name, "target": unit.name}, reason))
    return best

"""Whether a close assault is worth it: the tests on both sides, the fire on the way in, and the first round."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from firelane.games.stargrunt.consequences import BROKEN, SHAKEN
from firelane.games.stargrunt.map.orders import length_of_charge
from firelane.games.stargrunt.players.appraisal import Appraisal
from firelane.games.stargrunt.players.fighters import Fighter
from firelane.games.stargrunt.players.positions import CAUTION, Positions, Weighed
from firelane.games.stargrunt.referee.assault import threat_of_a_charge
from firelane.games.stargrunt.referee.melee import fighter_of
from firelane.games.stargrunt.referee.movement import troop_type

# A charge is not considered unless its first combat move is at least this likely to arrive.
_LEAST_CHANCE_TO_ARRIVE = 0.3
# What it is worth to drive a squad off its ground, as a share of the squad. Cover and an objective add to it.
_DRIVEN_OFF, _OUT_OF_COVER, _OFF_AN_OBJECTIVE = 0.2, 0.2, 0.2
# With fewer turns left than this, a squad that is driven off an objective is as good as destroyed.
_TURNS_TO_RETURN = 3
_MOST_TARGETS = 2


class Charge(NamedTuple):
    """`wins` is its chance to take the ground, once the attackers have passed their test to go in."""

    score: float
    target: Fighter
    wins: float


def charges(me: Fighter, positions: Positions, here: Weighed, to_beat: float) -> Iterator[Charge]:
    """Those that score more than `to_beat`. Each is scored as a place is, with what it would do to the enemy added."""
    appraisal, troops = positions.appraisal, troop_type(me.unit)
    odds, farthest = appraisal.odds, me.move * 2
    near = [one for one in appraisal.enemies if dist(me.at, one.at) <= farthest and one.unit.stands and one.can_fight]
    for enemy in sorted(near, key=lambda one: dist(me.at, one.at))[:_MOST_TARGETS]:
        if (
            enemy.unit.assault
            or not _is_tempting(me, enemy, appraisal)
            or not (line := appraisal.lines[enemy.at][me.at])
        ):
            continue
        length = length_of_charge(appraisal.game, me.unit, enemy.unit)
        if length > farthest or (arrives := odds.to_dash(troops, length)) < _LEAST_CHANCE_TO_ARRIVE:
            continue
        there = positions.weigh_without(enemy)
        beaten = here.objective - CAUTION * max(here.danger, there.danger)
        goes = odds.to_pass(me.unit, odds.tables.reactions[f"charge-{me.unit.confidence}"])
        # Counting a close combat is slow, so it is not done if even destroying the enemy would not be enough.
        at_best = enemy.worth * appraisal.weight_of(enemy) + max(there.score, beaten)
        if goes * at_best + (1 - goes) * here.score <= to_beat:
            continue
        gain, wins = _outcome(me, enemy, enemy.cover[line[0].shelter_there], arrives, appraisal)
        score = goes * (gain + wins * there.score + (1 - wins) * beaten) + (1 - goes) * here.score
        if score > to_beat:
            yield Charge(score, enemy, wins)


def _is_tempting(me: Fighter, enemy: Fighter, appraisal: Appraisal) -> bool:
    """Counting a close combat is slow, so it is not done for a fresh squad as strong as itself, on no objective."""
    wavers = enemy.unit.suppression or enemy.unit.confidence in (SHAKEN, BROKEN)
    return bool(wavers) or me.worth > enemy.worth or appraisal.weight_of(enemy) > 1


def _outcome(me: Fighter, enemy: Fighter, cover: str, arrives: float, appraisal: Appraisal) -> tuple[float, float]:
    """What it can expect to gain, and its chance to take the ground."""
    odds, unit, other, weight = appraisal.odds, me.unit, enemy.unit, appraisal.weight_of(enemy)
    if other.confidence == BROKEN:  # it routs
        return enemy.worth * weight * 0.7, 1
    sheltered = cover != "open" or other.in_position
    share = _DRIVEN_OFF + _OUT_OF_COVER * sheltered + _OFF_AN_OBJECTIVE * enemy.contests
    if enemy.contests and appraisal.view.turns_left < _TURNS_TO_RETURN:
        share = 1
    driven_off = enemy.worth * weight * share
    stands_firm = odds.to_pass(other, threat_of_a_charge(unit, other))
    fires = (1 - arrives) * (odds.to_pass(other, other.suppression) if other.suppression else 1)
    volley = appraisal.duel(enemy, me).shot(1, "open", in_position=False)
    fights = stands_firm * (1 - fires * volley.destroys / 2)

    gain, wins = (1 - stands_firm) * driven_off - stands_firm * fires * me.cost_of(volley), 1 - stands_firm
    ours, theirs = ([fighter_of(one)] * len(one.stands) for one in (unit, other))
    for melee, chance in odds.melee(ours, theirs, sheltered, other.suppression):
        down = melee.defenders_lost - melee.attackers_lost
        they_hold = odds.to_pass(other, max(0, down)) * (melee.defenders_lost < len(other.stands))
        we_hold = odds.to_pass(unit, max(0, -down)) * (melee.attackers_lost < len(unit.stands))
        won = (1 - they_hold) * (1 if down >= 0 else we_hold)
        lost = (1 - we_hold) * (they_hold if down >= 0 else 1)
        gain += (
            fights
            * chance
            * (melee.defenders_lost * enemy.stand_worth * weight - melee.attackers_lost * me.stand_worth)
        )
        gain += (
            fights
            * chance
            * (won * driven_off * (melee.defenders_lost < len(other.stands)) - lost * me.worth * _DRIVEN_OFF)
        )
        wins += fights * chance * won
    return gain, wins

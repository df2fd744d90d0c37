"""Picking a target, with the squads on the line of fire counted, and deciding whether to fire together."""

from collections.abc import Iterator, Sequence
from math import ceil, dist

from firelane.games.stargrunt.arms import APSW
from firelane.games.stargrunt.map.shots import in_dangerous_space
from firelane.games.stargrunt.players import steps
from firelane.games.stargrunt.players.appraisal import Aim, Appraisal, best_first
from firelane.games.stargrunt.players.fighters import Fighter
from firelane.games.stargrunt.players.odds import DANGEROUS_SPACE, MOVED, NO_SHOT, STILL, SUSTAINED, Setting
from firelane.games.stargrunt.referee.inputs import best_cover
from firelane.kit.map.players import Decision
from firelane.kit.map.shapes import Point
from firelane.text.words import listed

# A hidden unit keeps its secret for a shot that is worth at least this.
_AMBUSH = 0.3
_MOST_PARTNERS = 2
# One volley is quicker to roll than several, so squads combine if it is worth this share of their shots apart.
_AS_GOOD = 0.8
# What a squad must add to a volley, to give up the other things that it could do.
_LEAST_GAIN = 0.05
# Harm to a friend counts for more than the same harm to an enemy.
_FRIENDLY_FIRE = 1.5


def pick_target(
    me: Fighter, appraisal: Appraisal, among: Sequence[Fighter] | None = None, how: str | None = None
) -> Aim | None:
    """Its best shot, if it has one that does more good than harm."""
    best, least = None, _AMBUSH if me.unit.place.hidden and appraisal.view.turns_left > 1 else 0.0
    for aim in best_first(appraisal.aims(me, among, how)) if among or how is not None else appraisal.best_aims(me):
        if aim.worth <= least:
            break
        worth = aim.worth - _harm_to_friends([me], aim, appraisal)
        if worth > least:
            best, least = aim._replace(worth=worth), worth
    return best


def _harm_to_friends(firers: Sequence[Fighter], aim: Aim, appraisal: Appraisal) -> float:
    if aim.shot.weapon not in (None, APSW):
        return 0
    near = {friend for firer in firers for friend in friends_in_the_way(firer, firer.at, aim.target, appraisal)}
    if not near:
        return 0
    harm, units = 0.0, [firer.unit for firer in firers]
    at_risk = [friend.unit for friend in appraisal.friends if friend in near]
    for unit in in_dangerous_space(appraisal.game, units, aim.target.unit, at_risk):
        friend = appraisal.fighter(unit)
        for firer in firers:
            if line := appraisal.lines[friend.at][firer.at]:
                cover, duel = friend.cover[line[0].shelter_there], appraisal.duel(firer, friend)
                shot = duel.shot(dist(firer.at, friend.at), cover, unit.in_position, DANGEROUS_SPACE)
                harm += _FRIENDLY_FIRE * friend.cost_of(shot)
    return harm


def friends_in_the_way(firer: Fighter, start: Point, target: Fighter, appraisal: Appraisal) -> Iterator[Fighter]:
    """The squads that are near its line of fire from a point. It is quick, and rules most of them out."""
    (x, y), length = start, dist(start, target.at) or 1
    east, north = (target.at[0] - x) / length, (target.at[1] - y) / length
    for friend in appraisal.friends:
        across, up = friend.at[0] - x, friend.at[1] - y
        is_near = abs(across * north - up * east) <= friend.spread and across * east + up * north > -friend.spread
        if is_near and friend is not firer and not friend.is_vehicle:
            yield friend


def open_fire(me: Fighter, aim: Aim, appraisal: Appraisal, **also: object) -> Decision:
    """It fires alone, or with others of its call where one volley does about as much as theirs would apart."""
    firers, aim = _together(me, aim, appraisal) if "move" not in also.values() else ([me], aim)
    names = [firer.name for firer in firers]
    if len(firers) > 1:
        also = {"also": "observe" if all(firer.unit.in_position for firer in firers) else "in-position"}
        reason = f"{listed(names, 'and')} mass their fire at {aim.target.name}, with {chances(aim)}."
    elif aim.how == SUSTAINED and not aim.target.is_vehicle and aim.shot.weapon in (None, APSW):
        reason = f"{me.name} sustains its fire at {aim.target.name}, with {chances(aim)}."
    else:
        reason = f"{me.name}'s best shot is at {aim.target.name}, with {chances(aim)}."
    return Decision("fire", {**steps.fire_at(names, aim), **also}, reason)


def chances(aim: Aim) -> str:
    if aim.target.is_vehicle:
        return f"a chance of {aim.shot.destroys:.0%} to knock it out"
    return f"a chance of {aim.shot.suppresses:.0%} to suppress it and {aim.shot.destroys:.0%} to remove a stand"


def _together(me: Fighter, alone: Aim, appraisal: Appraisal) -> tuple[list[Fighter], Aim]:
    """Squads that fire apart each roll a quality die and can each give a marker, so combining seldom pays.

    It can for a squad whose own range bands are too short, or at a target that can take few more markers.
    """
    game, target = appraisal.game, alone.target
    if me.is_vehicle or target.is_vehicle or game.standard:
        return [me], alone
    firers, aims, best = [me], [alone], alone
    for partner in _partners(me, appraisal):
        if len(firers) > _MOST_PARTNERS or not (line := appraisal.lines[target.at][partner.at]):
            continue
        if not appraisal.has_time(partner):
            continue
        apart, length = _worth_apart(partner, best, appraisal), dist(partner.at, target.at)
        how = SUSTAINED if target.name in partner.unit.last_turns_targets else STILL
        shared = Aim(0, target, NO_SHOT, length, target.cover[line[0].shelter_there], how)
        joint = _as_one([*firers, partner], [*aims, shared], appraisal)
        if joint.worth > max(best.worth + _LEAST_GAIN, _AS_GOOD * (best.worth + apart)):
            firers, aims, best = [*firers, partner], [*aims, shared], joint
    return (firers, best) if firers[1:] and not _harm_to_friends(firers, best, appraisal) else ([me], alone)


def _worth_apart(partner: Fighter, first: Aim, appraisal: Appraisal) -> float:
    """Its best shot by itself, once the first volley may have given its target a marker and taken a stand."""

    def worth(aim: Aim) -> float:
        target = aim.target
        if target is not first.target:
            return aim.worth
        left = 1 - first.shot.destroys / len(target.unit.stands)
        may_fill_up = target.unit.suppression + 1 >= appraisal.odds.tables.game.most_suppression
        marks = aim.shot.suppresses * (1 - first.shot.suppresses * may_fill_up)
        return left * target.cost_of(aim.shot._replace(suppresses=marks)) * appraisal.weight_of(target)

    return max(map(worth, appraisal.best_aims(partner)), default=0)


def _partners(me: Fighter, appraisal: Appraisal) -> Iterator[Fighter]:
    """The squads that it has called, or that were called with it, and that are free to fire."""
    game = appraisal.game
    called = [unit for unit in appraisal.under(me.name) if unit.orders == me.name]
    for unit in called or (unit for unit in appraisal.under(me.unit.orders or "") if unit.orders):
        busy = unit.activated or unit.out or unit is me.unit or steps.has_something_waiting(game, unit)
        if not (busy or unit.is_vehicle or unit.place.hidden) and appraisal.may(unit, "fire"):
            yield appraisal.fighter(unit)


def _as_one(firers: Sequence[Fighter], aims: Sequence[Aim], appraisal: Appraisal) -> Aim:
    target, ways = aims[0].target, {aim.how for aim in aims}
    how = MOVED if MOVED in ways else SUSTAINED if ways == {SUSTAINED} else STILL
    length, cover = max(aim.length for aim in aims), best_cover((aim.cover for aim in aims), appraisal.ground.rules)
    setting = Setting(0, cover, target.unit.in_position, how)
    shot = appraisal.odds.volley([firer.firer for firer in firers], target.target, ceil(length - 1e-7), setting)
    return Aim(target.cost_of(shot) * appraisal.weight_of(target), target, shot, length, cover, how)

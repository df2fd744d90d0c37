"""The computer's choice of who fires next, at whom, and with which weapon."""

from math import dist
from typing import NamedTuple

from firelane.kit.map.phases import FIRE, as_it_fires
from firelane.play.players.decision import Decision
from firelane.play.players.outlook import Outlook
from firelane.play.players.profile import Profile
from firelane.play.players.reasons import why_it_fires
from firelane.play.players.shot_odds import Shot
from firelane.play.players.simple import DONE, fire_at, ready_to_fire

# A hidden unit holds its fire until a shot is this good, compared with its usual one at such a target.
_WORTH_THE_SECRET = 0.6


class _Aim(NamedTuple):
    """`caught` are the other enemies that are seen to be within its blast."""

    target: Profile
    shot: Shot
    caught: tuple[Profile, ...] = ()


def choose_a_shot(outlook: Outlook) -> Decision:
    """Those with the fewest targets fire first, so that the others can finish off what is left."""
    targets = [unit for unit in outlook.profiles if unit.side != outlook.side and not (unit.out or unit.hidden)]
    options = [(firer, _aims(firer, targets, outlook)) for firer in ready_to_fire(outlook.profiles, outlook.side)]
    for firer, aims in sorted(options, key=lambda option: len(option[1])):
        if len(aims) > 1:
            aims.sort(key=lambda aim: -aim.shot.harm * sum(map(outlook.prize_for, (aim.target, *aim.caught))))
        for target, best, caught in aims:
            if shot := _exact_shot(firer, target, best.weapon, outlook):
                reason = why_it_fires(firer, target, shot, caught, outlook)
                return Decision(FIRE, fire_at(firer.unit, target.unit, shot.weapon), reason)
    return DONE._replace(reason=f"{outlook.side} has no more shots that are worth taking.")


def _exact_shot(firer: Profile, target: Profile, weapon: str | None, outlook: Outlook) -> Shot | None:
    kinds = firer.firing_kind, target.kind
    return outlook.survey.odds.exact_shot(as_it_fires(firer.unit), target.unit, kinds, weapon)


def _aims(firer: Profile, targets: list[Profile], outlook: Outlook) -> list[_Aim]:
    odds = outlook.survey.odds
    aims = [_Aim(target, shot) for target in targets if (shot := firer.shot_at[target]) and shot.harm]
    if odds.blast_of(firer.kind, None):
        aims = [safe for aim in aims for safe in _with_each_safe_weapon(firer, aim.target, outlook)]
    if not (firer.hidden and outlook.turns_left > 1):
        return aims
    return [
        aim
        for aim in aims
        if aim.shot.harm >= _WORTH_THE_SECRET * odds.power(firer.kind, frozenset([aim.target.listed_kind]))
        or outlook.objective_under(aim.target)
    ]


def _with_each_safe_weapon(firer: Profile, target: Profile, outlook: Outlook) -> list[_Aim]:
    """It never drops a blast on its own side."""
    odds, aims = outlook.survey.odds, []
    for weapon in odds.weapons_of(firer.kind):
        radius = odds.blast_of(firer.kind, weapon)
        others = (*outlook.friends, *outlook.enemies) if radius else ()
        caught = tuple(unit for unit in others if unit is not target and dist(unit.at, target.at) <= radius)
        is_safe = all(unit.side != firer.side for unit in caught)
        if is_safe and (shot := _exact_shot(firer, target, weapon, outlook)) and shot.harm:
            aims.append(_Aim(target, shot, caught))
    return aims

"""What the map says about a shot: whether there is one, with what weapon, and who else is on its line."""

from collections.abc import Sequence
from math import dist, inf
from typing import Any, NamedTuple

from firelane.dice.trace import Working
from firelane.games.dirtside.mounts import Mount
from firelane.games.stargrunt.arms import APSW
from firelane.games.stargrunt.map.ground import ground_of
from firelane.games.stargrunt.referee import guns, volleys
from firelane.games.stargrunt.referee.activation import sustained_targets
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.inputs import best_cover
from firelane.games.stargrunt.referee.state import Team, UnitState
from firelane.games.stargrunt.rulings import DANGEROUS_SPACE
from firelane.kit.map.rules import Measurement
from firelane.kit.map.shapes import bearing, span_of_contact, towards
from firelane.kit.procedure import Procedure
from firelane.kit.referee import Luck, Play, Resolved
from firelane.kit.registry import procedure_for
from firelane.kit.situation import Situation, settled
from firelane.text.errors import NoShot

# The weapon of a squad that fires all its stands at another squad.
VOLLEY = ""


class Shifts(NamedTuple):
    """What else bears on a volley's range die."""

    sustained: bool = False
    follow_up: bool = False
    dangerous_space: bool = False


class _ReadyToRoll(Exception):
    """The referee got as far as the dice."""


class _Rehearsal(Play[Stargrunt]):
    """It takes a shot up to its dice, so that the rules themselves say whether there is one."""

    def __init__(self, game: Stargrunt) -> None:
        self.game, self.rules = Stargrunt(scale=game.scale), ground_of(game).rules

    def tell(self, text: str) -> None:
        pass

    def breach(self, reason: str) -> None:
        pass

    def roll(
        self,
        title: str,
        situation: Situation,
        *luck: Luck,
        procedure: Procedure[Any, Any] | None = None,
        kept: Sequence[int] = (),
    ) -> Resolved:
        rules = self.rules.afresh()
        (procedure or procedure_for(situation)).rule(settled(situation, rules), rules, Working())
        raise _ReadyToRoll


def taped(measured: Measurement) -> float:
    """Two units on the same point are still a little way apart."""
    return max(0.1, measured.taped)


def measure_all(game: Stargrunt, firers: Sequence[UnitState], target: UnitState) -> Measurement:
    """Units that fire together have the longest range and the worst cover, and each of them needs sight."""
    ground = ground_of(game)
    each = [ground.measure(firer, target) for firer in firers]
    cover = best_cover((one.cover for one in each), ground.rules)
    return Measurement(max(one.range for one in each), all(one.sight for one in each), cover, each[0].aspect)


def weapon_for(
    game: Stargrunt, firer: UnitState, target: UnitState, measured: Measurement | None = None, *, watch: bool = False
) -> str | None:
    """The first weapon that has a shot, or None. A squad at a squad has `VOLLEY`. It does not check sight."""
    measured = measured or ground_of(game).measure(firer, target)
    shifts = Shifts(target.name in sustained_targets(game, firer), watch and bool(firer.overwatch_shots))
    mounts = guns.mounts_of(firer) if firer.is_vehicle or target.is_vehicle else [None]
    usable = (mount for mount in mounts if has_a_shot(game, [firer], target, measured, mount, shifts))
    return next((str(mount) if mount else VOLLEY for mount in usable), None)


def has_a_shot(
    game: Stargrunt,
    firers: Sequence[UnitState],
    target: UnitState,
    measured: Measurement,
    mount: Mount | None,
    shifts: Shifts,
) -> bool:
    """A shot that is possible at some range is possible nearer too, so few shots need to be rehearsed."""
    reaches, far = ground_of(game).reaches, taped(measured)
    who = tuple(
        (one.listed.quality, one.listed.vehicle, one.moved, one.damaged, *map(Team.as_stand, one.stands))
        for one in firers
    )
    at_what = target.listed.vehicle, target.in_position, measured.cover, target.is_vehicle and measured.aspect
    key = who, at_what, mount, shifts
    possible, impossible = reaches.get(key, (0, inf))
    if possible < far < impossible:
        found = _rehearse(game, firers, target, measured, mount, shifts)
        reaches[key] = possible, impossible = (far, impossible) if found else (possible, far)
    return far <= possible


def _rehearse(
    game: Stargrunt,
    firers: Sequence[UnitState],
    target: UnitState,
    measured: Measurement,
    mount: Mount | None,
    shifts: Shifts,
) -> bool:
    play = _Rehearsal(game)
    aim = volleys.Aim(firers, target.model_copy(update={"cover": measured.cover}), f"{taped(measured):g}")
    try:
        if mount and mount.weapon != APSW:
            guns.fire_gun(play, aim, mount, measured.aspect, None)
        elif not target.is_vehicle:
            volleys.resolve_volley(play, aim, "", volleys.firing_line(play, aim) | shifts._asdict())
    except NoShot:
        return False
    except _ReadyToRoll:
        return True
    return False


def targets_of(game: Stargrunt, firer: UnitState) -> list[UnitState]:
    """The enemies that it can see, and has a shot at."""
    return [enemy for enemy in ground_of(game).targets_for(firer, game) if weapon_for(game, firer, enemy) is not None]


def in_dangerous_space(
    game: Stargrunt, firers: Sequence[UnitState], target: UnitState, among: Sequence[UnitState] | None = None
) -> list[UnitState]:
    """The other squads, nearest first, with a stand on a line from a firer through the target, and in its sight.

    With `among`, only those units are looked at.
    """
    ground, caught = ground_of(game), {}
    spared = {target.name, *(firer.name for firer in firers)}
    goes_on = ground.rules.picks(DANGEROUS_SPACE, "beyond")
    for start in [firer.at for firer in firers]:
        end = towards(start, bearing(start, target.at), sum(ground.field.size)) if goes_on else target.at
        across, up = towards((0, 0), bearing(start, end) + 90, 1)
        for unit in game.fighting() if among is None else among:
            at, spread = unit.at, ground.spread_of(unit)
            east, north = at[0] - start[0], at[1] - start[1]
            if (
                abs(east * across + north * up) <= spread
                and north * across - east * up >= -spread
                and unit.stands
                and unit.name not in spared
                and span_of_contact([start], start, end, ground.outline(unit, at, unit.place.facing))
                and ground.terrain.in_sight(start, at)
            ):
                caught[unit.name] = dist(start, at)
    return [game.units[name] for name in sorted(caught, key=caught.__getitem__)]

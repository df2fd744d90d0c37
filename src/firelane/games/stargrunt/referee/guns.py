"""Heavy weapons in a battle: fire at vehicles, autocannon at a stand, and shells that burst among several."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from firelane.dice.steps import Throw
from firelane.dice.trace import Working
from firelane.games.dirtside.mounts import Mount, read_mount
from firelane.games.dirtside.tables import DirtsideTables
from firelane.games.stargrunt import effects, heavy_weapons, ranges
from firelane.games.stargrunt.consequences import as_damaged, threat_to_shed_hail
from firelane.games.stargrunt.heavy_weapons import Autocannon, Landing, Shell
from firelane.games.stargrunt.referee.actions import shed_marker
from firelane.games.stargrunt.referee.activation import fighting
from firelane.games.stargrunt.referee.harm import take_fire
from firelane.games.stargrunt.referee.inputs import stand_numbers
from firelane.games.stargrunt.referee.morale import StargruntPlay, ask_who_saw, at_threat, tables
from firelane.games.stargrunt.referee.movement import frontage_of
from firelane.games.stargrunt.referee.state import UnitState
from firelane.games.stargrunt.referee.table import table_of
from firelane.games.stargrunt.referee.volleys import STANDS_DESTROYED, SUPPRESSIONS, Aim
from firelane.games.stargrunt.tape import TAPES
from firelane.games.stargrunt.troops import Armour
from firelane.games.stargrunt.vehicle_fire import PORTABLE_MISSILE, ROCKET, VehicleFire
from firelane.kit.procedure import Chance, Procedure
from firelane.kit.referee import Luck
from firelane.kit.referee_forms import NOBODY
from firelane.kit.referee_state import Owed
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, NoShot, quoted
from firelane.text.names import find, pick
from firelane.text.words import listed


def mounts_of(unit: UnitState) -> list[Mount]:
    """A vehicle's weapons, or a squad's against vehicles."""
    if unit.listed.vehicle:
        return unit.listed.vehicle.mounts
    carried = {weapon for team in unit.stands for weapon in team.support[: team.men]}
    return [Mount(weapon) for weapon in (PORTABLE_MISSILE, ROCKET) if weapon in carried]


def mount_for(aim: Aim, given: str | None, play: StargruntPlay) -> Mount:
    """The weapon that is named, with or without its size, or else the first that can fire at such a target."""
    (firer,), target = aim.firers, aim.target
    mounts = mounts_of(firer)
    if given:
        mounts = [_mount_named(given, mounts, firer)]
    for mount in mounts:
        if firer.troops.fire(mount, target.troops, aim.range, play.rules, play.game.scale):
            return mount
    weapon = f"'s {mounts[0]} cannot" if given else " has no weapon that can"
    raise NoShot(f"{firer.name}{weapon} harm a {target.kind}")


def _mount_named(given: str, mounts: Sequence[Mount], firer: UnitState) -> Mount:
    """A weapon as a roster may write it. Its size and its barrels can be left out."""
    named = {str(mount): mount for mount in mounts}
    if not find(given, named):
        with suppress(InputError):
            written = read_mount(given, [mount.weapon for mount in mounts])
            for mount in mounts:
                fits = written.size in (None, mount.size) and written.barrels in (1, mount.barrels)
                if fits and mount.weapon == written.weapon:
                    return mount
    return named[pick(f"{firer.name} weapon", given, named)]


def fire_gun(play: StargruntPlay, aim: Aim, mount: Mount, aspect: str | None, stand: int | None) -> None:
    (firer,), target = aim.firers, aim.target
    fire = firer.troops.fire(mount, target.troops, aim.range, play.rules, play.game.scale)
    fire = fire and fire.model_copy(update={"modifier": aim.modifier, "condition": aim.condition})
    title = aim.title(play, mount.label)
    play.game.volley, target.fired_on_in = None, play.game.turn
    if fire and firer.damaged:
        fire = as_damaged(fire, play.rules)
        title += "" if target.is_vehicle else ", counting one band farther because it is damaged"
    if isinstance(fire, VehicleFire):
        _at_vehicle(play, aim, title, fire, aspect or "front")
    elif isinstance(fire, Shell):
        _shell(play, aim, title, fire, stand or target.stands[-1].number)
    elif isinstance(fire, Autocannon):
        _autocannon(play, aim, title, fire, stand and target.team(stand).number)


def _at_vehicle(play: StargruntPlay, aim: Aim, title: str, fire: VehicleFire, aspect: str) -> None:
    (firer,), target = aim.firers, aim.target
    cover = target.cover if target.cover in play.rules.tables(DirtsideTables).cover else fire.cover
    fire = fire.model_copy(update={"aspect": aspect, "cover": cover, "moved": firer.moved})
    luck = aim.luck("Vehicles destroyed", lambda harm: harm.destroyed)
    target.suffer(play.roll(title + (f" in the {aspect}" if aspect != "front" else ""), fire, *luck).outcome, firer)
    if target.out:
        ask_who_saw(play, target)


def _autocannon(play: StargruntPlay, aim: Aim, title: str, gun: Autocannon, stand: int | None) -> None:
    """With no stand named, a loss is the defender's choice."""
    target = aim.target
    luck = aim.luck(SUPPRESSIONS, lambda fired: fired.suppressed)
    fired = play.roll(title, gun, *luck, *aim.luck(STANDS_DESTROYED, lambda fired: fired.stands_lost)).outcome
    threat = threat_to_shed_hail(target.suppression, play.rules)
    if heavy_weapons.is_hail(gun, play.rules) and threat is not None:
        test = at_threat(play, target, threat)
        play.owe("shed", target.name, f"{target.name} takes a free test {test} to remove that marker.")
    stands = [stand] * fired.stands_lost if stand else fired.stands_lost
    take_fire(play, target, suppressed=fired.suppressed, checks=fired.checks, stands=stands)


def shed_hail(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    shed_marker(play, play.game.units[owed.unit], tables(play).reactions["shed-hail"])


def _shell(play: StargruntPlay, aim: Aim, title: str, shell: Shell, stand: int) -> None:
    (firer,), target = aim.firers, aim.target
    frontage = frontage_of(target.team(stand).men, play.rules)
    luck = aim.luck("Shells on their stand", lambda landing: landing.touches)
    shell = shell.model_copy(update={"frontage": frontage})
    landing = play.roll(f"{title}, on stand {stand}", shell, *luck, procedure=_LANDING).outcome
    if landing.success == effects.NONE:
        return
    burst = f"burst, {play.game.table_tape.show(shell.size or 0)} across"
    if table := table_of(play.game):
        touched = table.under_burst(play, firer, target, stand, landing, shell.size or 0)
        text = f"By the map, {firer.name}'s {burst}, touches {listed(touched, 'and') or 'nobody'}."
        play.owe("burst", firer.name, text, touched=touched, answer={"stand": touched})
    else:
        where = f" It touches {target.name}'s stand {stand}." if landing.touches else ""
        touched = [f"{target.name}:{stand}"] * landing.touches
        play.owe(
            "burst", firer.name, f"Name every stand under {firer.name}'s {burst}, friends too.{where}", touched=touched
        )


def burst(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    """Each stand takes its own impact, and each squad one marker."""
    firer = play.game.units[owed.unit]
    touched = _stands_named(play, owed.details["touched"] if answer.stand is None else answer.stand)
    if not touched:
        play.tell("The burst touches nobody.")
    for name, numbers in touched.items():
        unit, lost, checks = play.game.units[name], [], 0
        table = table_of(play.game)
        cover = table.cover_against(play, firer, unit) if table else unit.cover
        luck = [Luck(firer.side, STANDS_DESTROYED, lambda hit: hit.stands_lost)] * (unit.side != firer.side)
        for number in numbers:
            under = UnderBurst(armour=unit.listed.armour, cover=cover)
            hit = play.roll(f"The burst strikes {name}'s stand {number}", under, *luck, procedure=_BURST).outcome
            lost += [number] * hit.stands_lost
            checks += hit.checks
        take_fire(play, unit, suppressed=True, checks=min(checks, tables(play).volley.most_checks), stands=lost)


def _stands_named(play: StargruntPlay, given: Sequence[str]) -> dict[str, list[int]]:
    touched: dict[str, list[int]] = {}
    for text in dict.fromkeys(text for text in given if not find(text, [NOBODY])):
        name, colon, number = text.rpartition(":")
        if not colon:
            raise InputError(f"stand: {quoted(text)} needs its unit. Give each as in B1:2, or {NOBODY}.")
        unit = fighting(play, pick("unit", name.strip(), play.game.units))
        team = unit.team(*stand_numbers([number]))
        touched[unit.name] = list(dict.fromkeys([*touched.get(unit.name, ()), team.number]))
    return touched


class UnderBurst(Situation):
    """A stand that a shell's burst touches."""

    armour: Armour
    cover: ranges.Cover


class Struck(NamedTuple):
    stands_lost: int
    checks: int


def _strike(under: UnderBurst, rules: Rules, working: Working) -> Throw[Struck]:
    impact = heavy_weapons.burst_impact(under.armour, under.cover, rules, working)
    return lambda dice: Struck(*impact(dice))


def _landing_in_words(shell: Shell, landing: Landing) -> str:
    where = (
        heavy_weapons.deviation_in_words(landing, TAPES[shell.scale]) if landing.miss else "it lands where it was aimed"
    )
    return effects.success_in_words(landing.success, "" if landing.success == effects.NONE else where)


_LANDING = Procedure(
    name="landing",
    summary="Where a shell comes down.",
    situation=Shell,
    outcome=Landing,
    rule=heavy_weapons.land_shell,
    headline=lambda shell: [Chance("touches", "to touch the stand"), Chance("success=major", "to land where aimed")],
    in_words=_landing_in_words,
    charts=("success",),
    example=heavy_weapons.SHELL.example,
)
_BURST = Procedure(
    name="burst",
    summary="A shell's impact on one stand.",
    situation=UnderBurst,
    outcome=Struck,
    rule=_strike,
    headline=lambda under: [Chance("stands_lost>=1", "to remove the stand")],
    in_words=lambda _, hit: (
        listed(["lost"] * hit.stands_lost + ["a confidence check"] * hit.checks, "and") or "no harm"
    ),
    charts=(),
    example={"armour": "d6", "cover": "open"},
)

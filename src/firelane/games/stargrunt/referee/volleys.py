"""Volleys in a battle: the dice of the men who are left, at either scale."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from firelane.dice.steps import Throw
from firelane.dice.trace import Working
from firelane.games.dirtside.mounts import Mount
from firelane.games.stargrunt import troops
from firelane.games.stargrunt.arms import APSW, commonest_impact
from firelane.games.stargrunt.effects import Effect
from firelane.games.stargrunt.fire import FIRE, Fire, StandardFire, open_fire
from firelane.games.stargrunt.referee.game import Volley
from firelane.games.stargrunt.referee.harm import take_fire
from firelane.games.stargrunt.referee.inputs import cover_in_words
from firelane.games.stargrunt.referee.morale import StargruntPlay
from firelane.games.stargrunt.referee.state import UnitState
from firelane.kit.inputs import Length, RefereesModifier
from firelane.kit.referee import Luck
from firelane.kit.referee_shots import luck_of
from firelane.tables.rules import Rules
from firelane.text.errors import NoShot
from firelane.text.words import listed, spoken

STANDS_DESTROYED, SUPPRESSIONS = "Stands destroyed", "Targets suppressed"


def _without_suppressing(fire: Fire, rules: Rules, working: Working) -> Throw[Effect]:
    throw = open_fire(fire, rules, working)
    return lambda dice: throw(dice)._replace(suppressed=False)


_DEFENSIVE_FIRE = replace(FIRE, rule=_without_suppressing, headline=lambda fire: FIRE.headline(fire)[1:])


class Aim(NamedTuple):
    """Who fires at whom, how far, and with what modifier and conditions from the referee."""

    firers: Sequence[UnitState]
    target: UnitState
    range: Length
    fires: str = "fires"
    modifier: int = 0
    condition: Sequence[str] = ()

    def title(self, play: StargruntPlay, weapon: str = "") -> str:
        verb = self.fires if len(self.firers) == 1 else self.fires.replace("fires", "fire")
        names = listed((unit.name for unit in self.firers), "and")
        return f"{names} {verb}{f' its {weapon}' if weapon else ''} at {self.at(play)}"

    def at(self, play: StargruntPlay) -> str:
        cover = self.target.cover
        facts = [
            play.game.table_tape.read(self.range, play.rules)[1],
            "" if cover == "open" else cover_in_words(cover),
            "in position" if self.target.in_position else "",
            *map(spoken, self.condition),
            f"{RefereesModifier.REASON} {self.modifier:+}" if self.modifier else "",
        ]
        return f"{self.target.name} ({', '.join(filter(None, facts))})"

    def luck(self, what: str, of: Any) -> list[Luck]:
        return luck_of(self.firers[0], self.target, {what: of})


def firing_line(play: StargruntPlay, aim: Aim, without: Collection[str] = ()) -> dict[str, Any]:
    """The firers' inputs to a volley. Combined fire has the commonest impact."""
    moved = any(unit.moved for unit in aim.firers)
    if aim.firers[0].is_vehicle:
        apsw = aim.firers[0].troops.fire(Mount(APSW), aim.target.troops, aim.range, play.rules, play.game.scale)
        assert isinstance(apsw, Fire)
        return {"squad": list(apsw.squad), "impact": apsw.impact, "band_size": str(apsw.band_size), "moved": moved}
    squads, impacts = [], []
    for unit in aim.firers:
        teams = (
            team.model_copy(update={"support": [weapon for weapon in team.support if weapon not in without]})
            for team in unit.stands
        )
        firing = unit.model_copy(update={"stands": list(teams)}) if without else unit
        firepower = firing.troops.firepower(aim.range, play.rules, play.game.scale)
        if firepower is None:
            raise NoShot(f"{unit.name}'s weapons reach only the first range band")
        squads.append(str(troops.SquadDice(unit.listed.quality, firepower.dice)))
        impacts.append(firepower.impact)
    return {"squad": squads, "impact": f"d{commonest_impact(impacts)}", "moved": moved}


def fire_volley(play: StargruntPlay, aim: Aim, line: Mapping[str, Any], *, standard: bool) -> None:
    shifts = [name.replace("_", "-") for name in ("sustained", "moved", "follow_up") if line[name]]
    how = f" with {' and '.join(squad.partition(':')[2] for squad in line['squad'])}"
    title = (
        aim.title(play, APSW.upper() * aim.firers[0].is_vehicle)
        + how
        + "".join(f", {shift}" for shift in shifts)
        + ", by standard fire" * standard
    )
    _, faces = resolve_volley(play, aim, title, line, standard=standard)
    play.game.volley = Volley(
        firers=[unit.name for unit in aim.firers],
        inputs={name: line[name] for name in line if name not in ("sustained", "follow_up")},
        standard=standard,
        faces=faces,
        turn=play.game.turn,
        targets=[aim.target.name],
    )


def carry_on(play: StargruntPlay, aim: Aim, volley: Volley) -> None:
    """Dangerous space. If the volley was given as just a result, its firers' dice are rolled now, once."""
    play.turn = volley.turn
    title = f"The volley of {listed(volley.firers, 'and')} also catches {aim.at(play)}"
    line = volley.inputs | {"dangerous_space": True}
    _, faces = resolve_volley(play, aim, title, line, standard=volley.standard, kept=volley.faces)
    volley.faces = volley.faces or faces
    volley.targets.append(aim.target.name)


def resolve_volley(
    play: StargruntPlay,
    aim: Aim,
    title: str,
    line: Mapping[str, Any],
    *,
    standard: bool = False,
    suppresses: bool = True,
    kept: Sequence[int] = (),
) -> tuple[Any, list[int]]:
    """Roll a volley and queue what it sets off. It gives the outcome and the firers' faces."""
    target = aim.target
    inputs = {**line, "range": aim.range, "cover": target.cover, "in_position": target.in_position}
    inputs |= {"armour": target.listed.armour, "scale": play.game.scale}
    inputs |= {"modifier": aim.modifier, "condition": aim.condition}
    luck = aim.luck(SUPPRESSIONS, lambda fired: fired.suppressed) if suppresses else []
    if standard:
        luck += aim.luck("Men hit", lambda fired: fired.wounds + fired.kills)
        fired, faces = play.roll(title, StandardFire(**inputs), *luck, kept=kept)
        men = fired.wounds + fired.kills
        take_fire(play, target, suppressed=fired.suppressed, checks=min(men, 1), men=men)
    else:
        luck += aim.luck(STANDS_DESTROYED, lambda fired: fired.stands_lost)
        stands = max(1, len(target.stands) - play.game.pending_losses(target))
        procedure = FIRE if suppresses else _DEFENSIVE_FIRE
        fired, faces = play.roll(title, Fire(**inputs, stands=stands), *luck, procedure=procedure, kept=kept)
        take_fire(play, target, suppressed=fired.suppressed, checks=fired.checks, stands=fired.stands_lost)
    firepower = sum(len(troops.SquadDice.read(squad, play.rules).dice) for squad in line["squad"])
    return fired, faces[: firepower + 1]

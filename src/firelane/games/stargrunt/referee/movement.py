"""Moving, cover and overwatch lanes. With no map, these are only what the referee says they are."""

from fractions import Fraction
from typing import Any

from firelane.games.stargrunt.consequences import BROKEN, SHAKEN
from firelane.games.stargrunt.moves import lane_widening
from firelane.games.stargrunt.referee.game import Stargrunt
from firelane.games.stargrunt.referee.inputs import in_cover
from firelane.games.stargrunt.referee.morale import StargruntPlay, at_threat, react, tables
from firelane.games.stargrunt.referee.state import UnitState
from firelane.games.stargrunt.referee.table import table_of
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.troops import figures_for
from firelane.kit.inputs import Length
from firelane.kit.referee_state import Owed
from firelane.tables.rules import Rules
from firelane.text.words import listed, number


def measure_move(play: StargruntPlay, unit: UnitState, moved: bool, distance: Length | None) -> None:
    """Record whether a move is more than half, which brings penalties."""
    unit.moved |= moved
    if distance is None:
        return
    tape, allowance = play.game.table_tape, move_of(play, unit)
    length = tape.read(distance, play.rules)[0]
    if allowance is not None:
        unit.moved |= length > allowance / 2
        if length > allowance:
            play.breach(f"{unit.name} can move at most {tape.show(allowance)}.")
    play.tell(f"{unit.name} moves {tape.show(length)}{', over half its move' * unit.moved}.")


def make_move(play: StargruntPlay, unit: UnitState, cover: str | None) -> None:
    """It ends in `cover`, or else the cover picked earlier, or else the open. A shaken unit tests to leave cover."""
    cover, unit.heading_for = cover or unit.heading_for or "open", None
    unit.moving = True
    if unit.confidence == SHAKEN and unit.cover != "open" and cover == "open":
        test = at_threat(play, unit, tables(play).reactions["leave-cover"])
        play.owe("leave-cover", unit.name, f"{unit.name} is shaken, and tests {test} to leave cover.")
        return
    if unit.confidence == BROKEN and unit.cover != "open" and cover == "open":
        play.breach(f"{unit.name} is broken, and seeks cover. Give the cover that its move ends in.")
    _arrive(play, unit, cover)


def leave_cover(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    unit = play.game.units[owed.unit]
    if react(play, unit, tables(play).reactions["leave-cover"], "leave cover"):
        _arrive(play, unit, "open")
    else:
        unit.moving, unit.moved, unit.kept_to_cover = False, False, True
        play.tell(f"{unit.name} stays in cover.")


def _arrive(play: StargruntPlay, unit: UnitState, cover: str) -> None:
    table = table_of(play.game)
    if cover != unit.cover and not table:
        play.tell(f"{unit.name} is now {in_cover(cover)}.")
    play.game.forget_ranges_to(unit)
    unit.in_position = False
    unit.take_cover(cover, play.rules)
    if unit.assault:
        play.tell(f"{unit.name} breaks off from {unit.assault.enemy}.")
        unit.leave_the_assault()
    if table:
        table.set_off(play, unit)
    warn_of_overwatch(play, unit)


def warn_of_overwatch(play: StargruntPlay, unit: UnitState) -> None:
    if watchers := watching(play.game, unit):
        play.tell(f"On overwatch: {listed(watchers, 'and')} may fire if {unit.name} enters the lane.")


def watching(game: Stargrunt, unit: UnitState) -> list[str]:
    """The enemies whose lanes the referee must check. A map does that itself."""
    if game.map:
        return []
    return [enemy.name for enemy in game.fighting() if enemy.overwatch and enemy.side != unit.side]


def troop_type(unit: UnitState) -> str:
    return "power-armour" if unit.listed.power_armour else "infantry"


def move_of(play: StargruntPlay, unit: UnitState) -> Fraction | None:
    """Its base move, unless it is a vehicle whose mobility the roster does not give."""
    if play.game.map:
        return Fraction(str(play.game.map.move_of(unit)))
    if not unit.listed.vehicle:
        return tables(play).troops[troop_type(unit)].move
    base = tables(play).base_move.get(unit.listed.vehicle.mobility)
    return base and slowed(unit, base)


def longest_combat_move(unit: UnitState, rules: Rules) -> int:
    dice = rules.tables(StargruntTables).troops[troop_type(unit)].combat_move
    return sum(dice.sides) + dice.bonus


def slowed(unit: UnitState, move: Fraction) -> Fraction:
    return move / 2 if unit.damaged else move


def frontage_of(men: int, rules: Rules) -> Fraction:
    return figures_for(men, rules) * rules.tables(StargruntTables).stands.frontage_a_figure


def set_overwatch(play: StargruntPlay, unit: UnitState) -> None:
    unit.overwatch, unit.overwatch_shots = True, 0
    frontage = sum(frontage_of(team.men, play.rules) for team in unit.stands)
    widths = (
        f"{number(frontage + lane_widening(Fraction(far), play.rules), 1)} wide at range {far}" for far in (10, 20, 40)
    )
    lane = f" Its lane starts {play.game.table_tape.show(frontage)} wide, and is {listed(widths, 'and')}."
    play.tell(f"{unit.name} is on overwatch.{lane if frontage else ''}")

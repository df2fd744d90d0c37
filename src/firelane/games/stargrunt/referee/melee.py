"""Hand to hand: each round, the tests after it, rejoining, and the end of an assault."""

from collections.abc import Iterator, Sequence
from typing import Any

from firelane.games.stargrunt.close_combat import LOST, WITHDRAWN, CloseCombat, fates_of_stands
from firelane.games.stargrunt.consequences import BROKEN, ROUTED
from firelane.games.stargrunt.referee import harm, morale, volleys
from firelane.games.stargrunt.referee.morale import StargruntPlay, react, tables
from firelane.games.stargrunt.referee.movement import move_of
from firelane.games.stargrunt.referee.state import Assault, Team, UnitState
from firelane.games.stargrunt.referee.table import table_of
from firelane.games.stargrunt.rulings import ASSAULT_THREAT, MELEE
from firelane.kit.referee import Luck
from firelane.kit.referee_state import Owed
from firelane.text.words import count_of, listed


def fight_round(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    """One round between the stands in contact. Whoever is then down more stands tests first, the defender on a tie."""
    attacker, defender = sides_of(owed, play)
    if early := next(
        (unit for unit in (attacker, defender) if unit.name in owed.waits_for and not unit.activated), None
    ):
        _part(early).fought_early_in = play.game.turn
    teams = attacker.in_contact(), defender.in_contact()
    if not all(teams):
        play.tell(f"{attacker.name} and {defender.name} have no stands left in contact.")
        return
    combat = CloseCombat(
        scale=play.game.scale,
        attacker=[fighter_of(attacker)] * len(teams[0]),
        defender=[fighter_of(defender)] * len(teams[1]),
        cover=(_part(defender).cover or defender.cover) != "open" or defender.in_position,
        suppression=defender.suppression,
    )
    melee, faces = play.roll(
        f"{attacker.name} fights {defender.name} hand to hand",
        combat,
        Luck(attacker.side, volleys.STANDS_DESTROYED, lambda melee: melee.defenders_lost),
        Luck(defender.side, volleys.STANDS_DESTROYED, lambda melee: melee.attackers_lost),
    )
    _part(attacker).fought = True
    _part(attacker).lost += melee.attackers_lost
    _part(defender).lost += melee.defenders_lost
    first, second = (attacker, defender) if _part(attacker).lost > _part(defender).lost else (defender, attacker)
    blow, place = harm.new_blow(play), play.place
    for unit, last in ((first, False), (second, True)):
        details = {"blow": blow.blow, "last": last, **step_of(unit)}
        morale.owe_test(play, unit, _threat(play, unit), "the close combat", kind="melee-test", **details)

    play.place = place  # the losses come before the tests
    fates = fates_of_stands(combat, faces, play.rules) if faces else (None, None)
    # The last faces are how far each stand withdraws.
    lengths = iter(faces[len(faces) - melee.attackers_withdrawn - melee.defenders_withdrawn :])
    _suffer(play, attacker, teams[0], melee[:2], fates[0], lengths, blow)
    _suffer(play, defender, teams[1], melee[2:], fates[1], lengths, blow)


def _suffer(
    play: StargruntPlay,
    unit: UnitState,
    teams: list[Team],
    counts: tuple[int, int],
    fates: Sequence[str] | None,
    lengths: Iterator[int],
    blow: harm.Blow,
) -> None:
    """The dice say which stands are lost and which withdraw. With just a result, their owner does."""
    lost, withdrawn = counts
    if fates is None:
        harm.lose_stands_of_choice(play, unit, lost, teams, blow)
        if withdrawn:
            text = f"{unit.side} picks {count_of(withdrawn, 'stand')} of {unit.name} to withdraw."
            among = [team.number for team in teams]
            play.owe("withdrawal", unit.name, text, count=withdrawn, among=among, **step_of(unit))
        return
    _withdraw(play, unit, [team for team, fate in zip(teams, fates, strict=True) if fate == WITHDRAWN], lengths)
    harm.lose_stands(play, unit, [team for team, fate in zip(teams, fates, strict=True) if fate == LOST], blow)


def pick_withdrawn(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    unit = play.game.units[owed.unit]
    _withdraw(play, unit, harm.picked(owed, answer, unit), iter(()))


def _withdraw(play: StargruntPlay, unit: UnitState, teams: Sequence[Team], lengths: Iterator[int]) -> None:
    moves, tape = [], play.game.table_tape
    for team in teams:
        team.withdrawn, rolled = True, next(lengths, None)
        moves.append(f"stand {team.number} by {tape.show(rolled) if rolled else f'1d6 {tape.plural}'}")
    if moves:
        play.tell(f"{unit.name} withdraws {listed(moves, 'and')}.")


def melee_test(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    unit, enemy = sides_of(owed, play)
    if not holds(owed, play):
        fall_back(play, unit, enemy)
    elif owed.details["last"]:
        play.tell(f"{unit.name} and {enemy.name} both hold.")
        _fight_on(play, unit, enemy, at_once=play.rules.picks(MELEE, "same-turn"))


def rejoin(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    """Each stand that withdrew tests to go back in. One that fails may try again at its next activation."""
    unit, enemy = sides_of(owed, play)
    # Staying out ends the assault, unless there is more of it to come.
    goes_on = not answer.skip or _steps_of(unit, play) or _took_a_step_early(enemy)
    if goes_on and not unit.activated:
        _part(unit).rejoined_early_in = play.game.turn
    if answer.skip:
        play.tell(f"{unit.name}'s withdrawn stands stay out of the fight.")
        return
    threat = _threat(play, unit) + tables(play).reactions["rejoin"]
    for team in unit.stands:
        if team.withdrawn:
            team.withdrawn = not react(play, unit, threat, f"bring stand {team.number} back into the fight")
    _fight_on(play, unit, enemy, at_once=True)


def _fight_on(play: StargruntPlay, unit: UnitState, enemy: UnitState, *, at_once: bool) -> None:
    queued = {(owed.kind, owed.unit) for owed in play.game.owed}
    attacker, defender = (unit, enemy) if _part(unit).attacking else (enemy, unit)
    waits_for = () if at_once else _yet_to_fight(attacker, defender)
    if unit.in_contact() and enemy.in_contact() and ("melee", attacker.name) not in queued and (at_once or waits_for):
        owe_round(play, attacker, defender, waits_for)
    for side in (attacker, defender):
        withdrawn = len(side.in_contact()) < len(side.stands)
        if withdrawn and ("rejoin", side.name) not in queued and _part(side).rejoined_early_in is None:
            text = f"{side.name}'s withdrawn stands may test to rejoin the close combat."
            play.owe("rejoin", side.name, text, [side.name], **step_of(side))


def _steps_of(unit: UnitState, play: StargruntPlay) -> list[Owed]:
    """What either side owes in this unit's assault."""
    return [owed for owed in play.game.owed if unit.name in owed.details.get("assault", ())]


def _yet_to_fight(*sides: UnitState) -> list[str]:
    """The units whose next activation brings a round."""
    return [side.name for side in sides if _part(side).fought_early_in is None]


def _took_a_step_early(unit: UnitState) -> int | None:
    """The turn in which it did, if the activation which that step belongs to has not begun."""
    return (unit.assault.rejoined_early_in or unit.assault.fought_early_in) if unit.assault else None


def queue_steps_held_back(play: StargruntPlay) -> None:
    """A unit can take its step of an assault just before it activates. The next is queued only once it has."""
    game = play.game
    for unit in game.units_that(_is_in_an_assault):
        turn = _took_a_step_early(unit)
        if not turn or not (unit.activated or turn < game.turn):
            continue
        part = _part(unit)
        part.rejoined_early_in = part.fought_early_in = None
        steps = _steps_of(unit, play)
        for owed in steps:
            if owed.kind == "melee" and owed.waits_for:
                owed.waits_for = _yet_to_fight(*sides_of(owed, play))
        # A round that is being fought now queues the next steps itself.
        if all(owed.waits_for or owed.kind == "rejoin" for owed in steps):
            _fight_on(play, unit, game.units[part.enemy], at_once=False)


def _is_in_an_assault(unit: UnitState) -> bool:
    return unit.assault is not None


def end_assault(play: StargruntPlay, unit: UnitState) -> None:
    """Forget a unit's assault. A test for a lost leader is still owed, though the fight is over."""
    for owed in _steps_of(unit, play):
        if owed.details.get("shocked"):
            owed.kind = "test"
            del owed.details["assault"]
        else:
            play.game.owed.remove(owed)
    enemy = play.game.units[unit.assault.enemy] if unit.assault else unit
    for side in (unit, enemy) if enemy.assault and enemy.assault.enemy == unit.name else (unit,):
        side.leave_the_assault()


def end_finished_assaults(play: StargruntPlay) -> None:
    game = play.game
    going_on = {name for owed in game.owed for name in owed.details.get("assault", ())}
    engaged = game.units_that(_is_in_an_assault)
    if not (going_on or engaged):
        return
    for unit in filter(_took_a_step_early, engaged):
        if len(unit.in_contact()) < len(unit.stands) or game.units[_part(unit).enemy].in_contact():
            going_on |= {unit.name, _part(unit).enemy}
    for name, unit in game.units.items():
        enemy = game.units[unit.assault.enemy] if unit.assault else None
        if enemy and (name not in going_on or unit.out or unit.confidence in (BROKEN, ROUTED) or not enemy.assault):
            play.tell(f"The close assault between {unit.name} and {enemy.name} is over.")
            end_assault(play, unit)
        elif not enemy and name in going_on:
            end_assault(play, unit)


def owe_round(play: StargruntPlay, attacker: UnitState, defender: UnitState, waits_for: Sequence[str] = ()) -> None:
    text = f"{attacker.name} and {defender.name} fight a round of close combat."
    play.owe("melee", attacker.name, text, waits_for, **step_of(attacker))


def holds(owed: Owed, play: StargruntPlay) -> bool:
    unit, threat = play.game.units[owed.unit], owed.details["threat"]
    held = morale.hold_confidence(play, unit, threat, owed.details["why"])
    morale.share_with_detachments(play, unit, threat)
    return held


def fall_back(play: StargruntPlay, unit: UnitState, winner: UnitState) -> None:
    defending = not (unit.assault and unit.assault.attacking)
    end_assault(play, unit)
    unit.in_position, unit.overwatch, unit.cover = False, False, "open"
    play.game.forget_ranges_to(unit)
    unit.last_turns_targets = []  # it has moved, so its fire is not sustained
    play.tell(f"{unit.name} falls back {length_of(play, move_of(play, unit))}, and {winner.name} holds the position.")
    if table := table_of(play.game):
        table.fall_back(play, unit, winner, followed=defending)


def _threat(play: StargruntPlay, unit: UnitState) -> int:
    down = _part(unit).lost - _part(play.game.units[_part(unit).enemy]).lost
    return -down if play.rules.picks(ASSAULT_THREAT, "printed") else max(0, down)


def fighter_of(unit: UnitState) -> str:
    return unit.listed.quality + "+cc" * unit.listed.close_combat + "+pa" * unit.listed.power_armour


def _part(unit: UnitState) -> Assault:
    assert unit.assault
    return unit.assault


def step_of(unit: UnitState) -> dict[str, Any]:
    """What marks something owed as a step of this unit's assault."""
    return {"assault": [unit.name, _part(unit).enemy]}


def sides_of(owed: Owed, play: StargruntPlay) -> tuple[UnitState, UnitState]:
    """The unit that owes a step, and its enemy."""
    unit, enemy = owed.details["assault"]
    return play.game.units[unit], play.game.units[enemy]


def length_of(play: StargruntPlay, length: Any) -> str:
    tape = play.game.table_tape
    return tape.show(round(tape.read(length, play.rules)[0], 1))

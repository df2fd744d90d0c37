"""A close assault, from the charge to the last round. Each step queues the next, so it ends when none is owed."""

from collections.abc import Sequence
from typing import Annotated, Any

from firelane.core.errors import InputError
from firelane.core.words import count_of, listed, number
from firelane.rulesets.inputs import Length, Measured
from firelane.rulesets.referee import Luck, Owed
from firelane.rulesets.stargrunt.close_combat import LOST, WITHDRAWN, CloseCombat, fates_of_stands
from firelane.rulesets.stargrunt.ranges import centimetres
from firelane.rulesets.stargrunt.referee import harm, morale, volleys
from firelane.rulesets.stargrunt.referee.actions import roll_combat_move
from firelane.rulesets.stargrunt.referee.activation import fighting, move_of, spend, take_cover, troop_type
from firelane.rulesets.stargrunt.referee.firing import Target
from firelane.rulesets.stargrunt.referee.inputs import UnitOrder, cover_input
from firelane.rulesets.stargrunt.referee.morale import Table, at_threat, react, tables
from firelane.rulesets.stargrunt.referee.state import BROKEN, CONFIDENCE, ROUTED, SHAKEN, Assault, Squad, Team
from firelane.rulesets.stargrunt.rulings import ASSAULT_THREAT, MELEE


class CloseAssault(UnitOrder):
    """Charge a squad, which takes both actions."""

    target: Target
    range: Annotated[Length, Measured("How far the attacker has to go.", "cm")]
    cover: Annotated[str | None, cover_input("The defender's cover, if not as last recorded.")] = None


def close_assault(form: CloseAssault, play: Table) -> None:
    """The attacker tests to go in. A defender that is broken already routs, and any other tests at the odds."""
    attacker, defender = fighting(play, form.unit), fighting(play, form.target)
    if attacker.is_vehicle or defender.is_vehicle or attacker.side == defender.side:
        raise InputError("A close assault is by one squad on an enemy squad.")
    spend(play, attacker, "close-assault")
    take_cover(play, defender, form.cover or defender.cover)
    distance, shown = centimetres(play.game.measured(form.range), play.rules)
    dash = tables(play).troops[troop_type(attacker)].combat_move
    if distance > (farthest := 2 * (sum(dash.sides) + dash.bonus)):
        play.breach(play.game.worded(f"{shown} is past the {farthest} cm that two combat moves can cover."))
    if defender.assault:
        play.breach(f"{defender.name} is already in a close assault with {defender.assault.enemy}.")
    nerve = SHAKEN if attacker.confidence in (BROKEN, ROUTED) else attacker.confidence
    if not react(play, attacker, tables(play).reactions[f"charge-{nerve}"], f"charge {defender.name}"):
        return

    attacker.moving = attacker.moved = True
    attacker.in_position, attacker.cover = False, "open"
    for unit in (attacker, defender):
        end_assault(play, unit)
    if defender.confidence in (BROKEN, ROUTED):
        morale.shift_confidence(play, defender, -len(CONFIDENCE))
        _fall_back(play, defender, attacker)
        return
    attacker.assault, defender.assault = (
        Assault(enemy=defender.name, attacking=True),
        Assault(enemy=attacker.name, attacking=False),
    )
    odds = max(1, _weight(attacker) // _weight(defender))
    why = f"{attacker.name}'s charge"
    morale.owe_test(play, defender, odds, why, kind="stand-firm", range=str(distance), **_of(defender))


def stand_firm(owed: Owed, answer: Any, play: Table) -> None:
    defender, attacker = _sides(owed, play)
    if _holds(owed, play):
        text = f"{attacker.name} rolls its combat move, to cover {_length(play, owed.details['range'])}."
        play.owe("charge", attacker.name, text, range=owed.details["range"], **_of(attacker))
    else:
        _fall_back(play, defender, attacker)


def charge(owed: Owed, answer: Any, play: Table) -> None:
    attacker, defender = _sides(owed, play)
    short = centimetres(owed.details["range"], play.rules)[0] - roll_combat_move(play, attacker)
    if short <= 0:
        _owe_round(play, attacker, defender)
        return
    play.tell(f"{attacker.name} falls {_length(play, short)} short.")
    after = f", after a reaction test {at_threat(play, defender, defender.suppression)}" * bool(defender.suppression)
    text = f"{defender.name} may fire at {attacker.name} as it comes in{after}."
    play.owe("defensive-fire", defender.name, text, range=str(short), **_of(defender))


def defensive_fire(owed: Owed, answer: Any, play: Table) -> None:
    """It does not suppress, but an attacker that loses stands must test to press on."""
    defender, attacker = _sides(owed, play)
    lost = 0
    if answer.skip:
        play.tell(f"{defender.name} holds its fire.")
    elif not defender.suppression or react(play, defender, defender.suppression, "fire while suppressed"):
        take_cover(play, attacker, answer.cover or attacker.cover)
        at = owed.details["range"] if answer.range is None else play.game.measured(answer.range)
        aim = volleys.Aim([defender], attacker, at)
        line = volleys.firing_line(play, aim)
        lost = volleys.resolve_volley(play, aim, aim.title(play), line, suppresses=False)[0].stands_lost
    if not lost:
        _owe_round(play, attacker, defender)
        return
    threat = lost * tables(play).reactions["each-stand-lost"]
    text = f"{attacker.name} tests {at_threat(play, attacker, threat)} to press on."
    play.owe("press-on", attacker.name, text, threat=threat, **_of(attacker))


def press_on(owed: Owed, answer: Any, play: Table) -> None:
    attacker, defender = _sides(owed, play)
    if react(play, attacker, owed.details["threat"], "press on"):
        _owe_round(play, attacker, defender)
        return
    play.tell(f"{attacker.name} retires, suppressed.")
    end_assault(play, attacker)
    harm.take_fire(play, attacker, suppressed=True, checks=0)


def fight_round(owed: Owed, answer: Any, play: Table) -> None:
    """One round between the stands in contact. Whoever is then down more stands tests first, the defender on a tie."""
    attacker, defender = _sides(owed, play)
    teams = attacker.in_contact(), defender.in_contact()
    if not all(teams):
        play.tell(f"{attacker.name} and {defender.name} have no stands left in contact.")
        return
    combat = CloseCombat(
        attacker=[_fighter(attacker)] * len(teams[0]),
        defender=[_fighter(defender)] * len(teams[1]),
        cover=defender.cover != "open" or defender.in_position,
        suppression=defender.suppression,
    )
    melee, faces = play.roll(
        f"{attacker.name} fights {defender.name} hand to hand",
        combat,
        Luck(attacker.side, volleys.STANDS_DESTROYED, lambda melee: melee.defenders_lost),
        Luck(defender.side, volleys.STANDS_DESTROYED, lambda melee: melee.attackers_lost),
    )
    _part(attacker).lost += melee.attackers_lost
    _part(defender).lost += melee.defenders_lost
    first, second = (attacker, defender) if _part(attacker).lost > _part(defender).lost else (defender, attacker)
    blow, place = harm.new_blow(play), play.place
    for unit, last in ((first, False), (second, True)):
        details = {"blow": blow.blow, "last": last, **_of(unit)}
        morale.owe_test(play, unit, _threat(play, unit), "the close combat", kind="melee-test", **details)

    play.place = place  # the losses come before the tests
    fates = fates_of_stands(combat, faces, play.rules) if faces else (None, None)
    _suffer(play, attacker, teams[0], melee[:2], fates[0], blow)
    _suffer(play, defender, teams[1], melee[2:], fates[1], blow)


def _suffer(
    play: Table, unit: Squad, teams: list[Team], counts: tuple[int, int], fates: Sequence[str] | None, blow: harm.Blow
) -> None:
    """The dice say which stands are lost and which withdraw. With just a result, their owner does."""
    lost, withdrawn = counts
    if fates is None:
        harm.lose_stands_of_choice(play, unit, lost, teams, blow)
        if withdrawn:
            text = f"{unit.side} picks {count_of(withdrawn, 'stand')} of {unit.name} to withdraw."
            among = [team.number for team in teams]
            play.owe("withdrawal", unit.name, text, count=withdrawn, among=among, **_of(unit))
        return
    _withdraw(play, unit, [team for team, fate in zip(teams, fates, strict=True) if fate == WITHDRAWN])
    harm.lose_stands(play, unit, [team for team, fate in zip(teams, fates, strict=True) if fate == LOST], blow)


def pick_withdrawn(owed: Owed, answer: Any, play: Table) -> None:
    unit = play.game.units[owed.unit]
    _withdraw(play, unit, harm.picked(owed, answer, unit))


def _withdraw(play: Table, unit: Squad, teams: Sequence[Team]) -> None:
    for team in teams:
        team.withdrawn = True
    if teams:
        play.tell(f"{unit.name} withdraws stand{'s' * (len(teams) > 1)} {listed((t.number for t in teams), 'and')}.")


def melee_test(owed: Owed, answer: Any, play: Table) -> None:
    unit, enemy = _sides(owed, play)
    if not _holds(owed, play):
        _fall_back(play, unit, enemy)
    elif owed.details["last"]:
        play.tell(f"{unit.name} and {enemy.name} both hold.")
        _fight_on(play, unit, enemy, at_once=play.rules.picks(MELEE, "same-turn"))


def rejoin(owed: Owed, answer: Any, play: Table) -> None:
    """Each stand that withdrew tests to go back in. One that fails may try again at its next activation."""
    unit, enemy = _sides(owed, play)
    if answer.skip:
        play.tell(f"{unit.name}'s withdrawn stands stay out of the fight.")
        return
    threat = _threat(play, unit) + tables(play).reactions["rejoin"]
    for team in unit.stands:
        if team.withdrawn:
            team.withdrawn = not react(play, unit, threat, f"bring stand {team.number} back into the fight")
    _fight_on(play, unit, enemy, at_once=True)


def _fight_on(play: Table, unit: Squad, enemy: Squad, *, at_once: bool) -> None:
    queued = {(owed.kind, owed.unit) for owed in play.game.owed}
    attacker, defender = (unit, enemy) if _part(unit).attacking else (enemy, unit)
    if unit.in_contact() and enemy.in_contact() and ("melee", attacker.name) not in queued:
        _owe_round(play, attacker, defender, () if at_once else (attacker.name, defender.name))
    for side in (attacker, defender):
        if len(side.in_contact()) < len(side.stands) and ("rejoin", side.name) not in queued:
            text = f"{side.name}'s withdrawn stands may test to rejoin the close combat."
            play.owe("rejoin", side.name, text, [side.name], **_of(side))


def end_assault(play: Table, unit: Squad) -> None:
    """Forget a unit's assault. A test for a lost leader is still owed, though the fight is over."""
    for owed in [owed for owed in play.game.owed if unit.name in owed.details.get("assault", ())]:
        if owed.details.get("shocked"):
            owed.kind = "test"
            del owed.details["assault"]
        else:
            play.game.owed.remove(owed)
    enemy = play.game.units[unit.assault.enemy] if unit.assault else unit
    for side in (unit, enemy) if enemy.assault and enemy.assault.enemy == unit.name else (unit,):
        side.assault = None
        for team in side.stands:
            team.withdrawn = False


def end_finished_assaults(play: Table) -> None:
    game = play.game
    going_on = {name for owed in game.owed for name in owed.details.get("assault", ())}
    for unit in game.units.values():
        enemy = game.units[unit.assault.enemy] if unit.assault else None
        if enemy and (
            unit.name not in going_on or unit.out or unit.confidence in (BROKEN, ROUTED) or not enemy.assault
        ):
            play.tell(f"The close assault between {unit.name} and {enemy.name} is over.")
            end_assault(play, unit)
        elif not enemy and (unit.name in going_on or len(unit.in_contact()) < len(unit.stands)):
            end_assault(play, unit)


def _owe_round(play: Table, attacker: Squad, defender: Squad, waits_for: Sequence[str] = ()) -> None:
    text = f"{attacker.name} and {defender.name} fight a round of close combat."
    play.owe("melee", attacker.name, text, waits_for, **_of(attacker))


def _holds(owed: Owed, play: Table) -> bool:
    unit, threat = play.game.units[owed.unit], owed.details["threat"]
    held = morale.hold_confidence(play, unit, threat, owed.details["why"])
    morale.share_with_detachments(play, unit, threat)
    return held


def _fall_back(play: Table, unit: Squad, winner: Squad) -> None:
    end_assault(play, unit)
    unit.in_position, unit.overwatch, unit.cover = False, False, "open"
    play.tell(f"{unit.name} falls back {_length(play, move_of(play, unit))}, and {winner.name} has the ground.")


def _threat(play: Table, unit: Squad) -> int:
    down = _part(unit).lost - _part(play.game.units[_part(unit).enemy]).lost
    return -down if play.rules.picks(ASSAULT_THREAT, "printed") else max(0, down)


def _weight(unit: Squad) -> int:
    return len(unit.stands) * (2 if unit.listed.power_armour else 1)


def _fighter(unit: Squad) -> str:
    return unit.listed.quality + "+cc" * unit.listed.close_combat + "+pa" * unit.listed.power_armour


def _part(unit: Squad) -> Assault:
    assert unit.assault
    return unit.assault


def _of(unit: Squad) -> dict[str, Any]:
    """What marks something owed as a step of this unit's assault."""
    return {"assault": [unit.name, _part(unit).enemy]}


def _sides(owed: Owed, play: Table) -> tuple[Squad, Squad]:
    """The unit that owes a step, and its enemy."""
    unit, enemy = owed.details["assault"]
    return play.game.units[unit], play.game.units[enemy]


def _length(play: Table, length: Any) -> str:
    return play.game.worded(f"{number(centimetres(length, play.rules)[0], 1)} cm")

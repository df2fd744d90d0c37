"""What fire and close combat do to a squad: suppression, lost stands and men, and a lost leader."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import Any, NamedTuple

from firelane.games.stargrunt.consequences import markers_when_suppressed
from firelane.games.stargrunt.referee.inputs import stand_numbers
from firelane.games.stargrunt.referee.morale import StargruntPlay, ask_who_saw, shock
from firelane.games.stargrunt.referee.state import Team, UnitState
from firelane.kit.referee_state import Owed
from firelane.text.errors import InputError
from firelane.text.words import count_of, listed

_MOST_WAYS = 15


class Blow(NamedTuple):
    """One volley or one round of close combat, whose tests share a threat. A volley found the unit with `before`."""

    blow: int
    before: int = 0


def new_blow(play: StargruntPlay, before: int = 0) -> Blow:
    """A blow is known by the number of the first thing that it could make owed."""
    return Blow(play.game.last_id + 1, before)


def take_fire(
    play: StargruntPlay,
    unit: UnitState,
    *,
    suppressed: bool,
    checks: int,
    stands: int | Sequence[int] = 0,
    men: int = 0,
) -> None:
    """`stands` is how many are lost, for the defender to pick, or else their numbers."""
    blow = new_blow(play, len(unit.stands) - play.game.pending_losses(unit))
    unit.fired_on_in = play.turn or play.game.turn
    first = suppressed and mark(play, unit)
    if suppressed and unit.assault and unit.assault.attacking and not unit.assault.fought:
        play.tell(f"{unit.name}'s charge is stopped.")
        unit.assault = None
    if men:
        _lose_men_of_choice(play, unit, men, blow)
    elif isinstance(stands, int):
        lose_stands_of_choice(play, unit, stands, unit.stands, blow)
    else:
        lose_stands(play, unit, list(map(unit.team, stands)), blow)
    if not unit.out:
        lost = stands if isinstance(stands, int) and blow.before > 0 else 0
        left = max(0, blow.before - lost)
        shock(play, unit, blow.blow, first_suppression=first, checks=checks, stands_lost=lost, stands_left=left)


def mark(play: StargruntPlay, unit: UnitState) -> bool:
    """Give a suppression marker, and say whether it is the unit's first of the game."""
    first, unit.suppressed_before = not unit.suppressed_before, True
    unit.suppression = markers_when_suppressed(unit.suppression, play.rules)
    ended = ", and its overwatch ends" if unit.overwatch else ""
    play.tell(f"{unit.name} has {count_of(unit.suppression, 'suppression marker')}{ended}.")
    unit.overwatch = False
    return first


def lose_stands_of_choice(play: StargruntPlay, unit: UnitState, count: int, among: Sequence[Team], blow: Blow) -> None:
    if not count:
        return
    if count + play.game.pending_losses(unit) >= len(unit.stands):
        lose_stands(play, unit, unit.stands, blow)
    elif count >= len(among):
        lose_stands(play, unit, among, blow)
    else:
        choices = listed(map(unit.team_in_words, among))
        text = f"{unit.side} must choose {count_of(count, 'stand')} for {unit.name} to lose: {choices}."
        play.owe("loss", unit.name, text, count=count, among=[team.number for team in among], **blow._asdict())


def candidates(owed: Owed, unit: UnitState) -> list[Team]:
    """The stands to pick from."""
    return [team for team in unit.stands if team.number in owed.details.get("among", [team.number])]


def ways_to_pick(owed: Owed, unit: UnitState) -> dict[str, str]:
    """Each whole answer, with its words. If there are too many, each stand, for several to be named."""
    teams, count = candidates(owed, unit), owed.details["count"]
    if not 1 < count <= _MOST_WAYS or comb(len(teams) + count - 1, count) > _MOST_WAYS:
        return {str(team.number): unit.team_in_words(team) for team in teams}
    men = {team.number: team.men for team in teams}
    if owed.kind != "casualties":
        return {",".join(map(str, way)): f"stands {listed(way, 'and')}" for way in combinations(men, count)}
    ways: list[Counter[int]] = [Counter(way) for way in combinations_with_replacement(men, count)]
    return {",".join(map(str, way.elements())): _men_in_words(way) for way in ways if way <= Counter(men)}


def picked(owed: Owed, answer: Any, unit: UnitState) -> list[Team]:
    """As many different stands as are owed. There is no need to name them if that is all there are."""
    among = candidates(owed, unit)
    count = min(owed.details["count"], len(among))
    numbers = stand_numbers(answer.stand) if answer.stand else [team.number for team in among] * (count == len(among))
    teams = [team for team in among if team.number in numbers]
    if not len(teams) == len(numbers) == count:
        choices = ", ".join(map(unit.team_in_words, among))
        raise InputError(f"stand: name {count_of(count, 'stand')} of {unit.name}, from: {choices}.")
    return teams


def pick_stands(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    unit = play.game.units[owed.unit]
    lose_stands(play, unit, picked(owed, answer, unit), Blow(owed.details["blow"], owed.details["before"]))


def lose_stands(play: StargruntPlay, unit: UnitState, teams: Sequence[Team], blow: Blow) -> None:
    if not teams:
        return
    numbers = [team.number for team in teams]
    play.tell(f"{unit.name} loses stand{'s' * (len(teams) > 1)} {listed(numbers, 'and')}.")
    unit.men_lost += sum(team.men for team in teams)
    unit.stands_lost += len(teams)
    unit.stands = [team for team in unit.stands if team.number not in numbers]
    if unit.out:
        ask_who_saw(play, unit)
        return
    if unit.leader in numbers:
        unit.keep_a_leader()
        play.tell(f"{unit.name} has lost its leader.")
        play.owe("leader", unit.name, f"{unit.name} rolls for its new leader.")
        shock(play, unit, blow.blow, first_suppression=mark(play, unit), leader_lost=True)
    if blow.before:
        shock(play, unit, blow.blow, stands_lost=len(teams), stands_left=len(unit.stands))


def _lose_men_of_choice(play: StargruntPlay, unit: UnitState, men: int, blow: Blow) -> None:
    if len(unit.stands) == 1 or men >= sum(team.men for team in unit.stands):
        _lose_men(play, unit, _in_order(men, unit.stands), blow)
    else:
        choices = unit.stands_in_words()
        text = f"{unit.side} must choose the stands of {unit.name} that lose {count_of(men, 'man', 'men')}: {choices}."
        play.owe("casualties", unit.name, text, count=men, **blow._asdict())


def pick_men(owed: Owed, answer: Any, play: StargruntPlay) -> None:
    """A stand is named for each man. With fewer names, each stand gives all that it has before the next."""
    unit = play.game.units[owed.unit]
    count = min(owed.details["count"], sum(team.men for team in unit.stands))
    numbers = stand_numbers(answer.stand or ())
    teams = list(map(unit.team, dict.fromkeys(numbers)))
    falling = Counter(numbers) if len(numbers) == count else _in_order(count, teams)
    if len(numbers) > count or falling.total() < count or any(falling[team.number] > team.men for team in teams):
        raise InputError(
            f"stand: name the stands that lose {count_of(count, 'man', 'men')} between them, once for each man or "
            f"once for all. {unit.name} has {unit.stands_in_words()}."
        )
    _lose_men(play, unit, falling, Blow(owed.details["blow"], owed.details["before"]))


def _in_order(men: int, teams: Sequence[Team]) -> Counter[int]:
    falling: Counter[int] = Counter()
    for team in teams:
        falling[team.number] = min(team.men, men - falling.total())
    return +falling


def _men_in_words(falling: Counter[int]) -> str:
    return listed((f"{count_of(men, 'man', 'men')} from stand {number}" for number, men in falling.items()), "and")


def _lose_men(play: StargruntPlay, unit: UnitState, falling: Counter[int], blow: Blow) -> None:
    play.tell(f"{unit.name} loses {_men_in_words(falling)}.")
    unit.men_lost += falling.total()
    for team in unit.stands:
        team.men -= falling[team.number]
    lose_stands(play, unit, [team for team in unit.stands if not team.men], blow)

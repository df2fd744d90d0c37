"""The match on a map that a request names: a scenario as it starts, or a battle as it stands."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from firelane.battle.battle import Battle
from firelane.forces.loading import called
from firelane.play.match import Match
from firelane.service.options import HouseRulesGiven, forces_and_rules
from firelane.text.errors import InputError, quoted


class Opened(NamedTuple):
    match: Match
    name: str
    warnings: Sequence[str] = ()


def match_in(
    scenario: object = None,
    battle: object = None,
    rosters: Mapping[str, object] | None = None,
    rulings: Mapping[str, str] | None = None,
    rules: HouseRulesGiven = None,
    file_name: str | None = None,
) -> Opened:
    """`battle` is a log's text, or a battle that is open. It keeps the rules that it began with."""
    if (scenario is None) == (battle is None):
        raise InputError("Give either a scenario or a battle.")
    what = called(file_name, "The scenario" if battle is None else "The battle")
    if battle is None:
        forces, in_force = forces_and_rules(scenario, None, rosters, what, rulings, rules)
        opened = Opened(Match.begin(forces, in_force), forces.name, forces.notes)
    elif isinstance(battle, str | Battle):
        resumed = battle if isinstance(battle, Battle) else Battle(battle.encode(errors="replace"), what)
        opened = Opened(resumed.match, resumed.name)
    else:
        raise InputError(f"battle: give the text of a battle's file, not {quoted(battle)}.")
    if battle is not None and (rulings or rules):
        raise InputError("A battle keeps the rules that it began with. Leave out the rulings and house rules.")
    if not opened.match.game.map:
        raise InputError(f"{what} has no map. A scenario needs a [map], or else turns or orders and a range.")
    return opened

"""`firelane.balance`: reading what is asked, and choosing between a stand-up fight and whole games."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from firelane.forces.forces import Forces
from firelane.forces.loading import called
from firelane.forces.scenarios import read_first, read_range, read_scale
from firelane.kit.inputs import Length
from firelane.kit.registry import HoldsRuleSet
from firelane.kit.scales import suggest_scale
from firelane.kit.units import units_of
from firelane.service.balance_result import Balance
from firelane.service.options import (
    HouseRulesGiven,
    forces_and_rules,
    read_option,
    read_seed,
    read_switch,
    rules_in_force,
)
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, blaming
from firelane.text.limits import MOST_GAMES

if TYPE_CHECKING:
    from firelane.analysis.balance.played.study import PlayedStudy

__all__ = ["Balance", "balance"]

# The same scenario gives the same figures, unless another seed is asked for.
_USUAL_SEED = 1


def balance(
    scenario: object,
    *,
    rosters: Mapping[str, object] | None = None,
    ruleset: str | HoldsRuleSet | None = None,
    range: Length | None = None,
    scale: str | None = None,
    first: str | None = None,
    wasted_shots: bool | None = None,
    games: int | str | None = None,
    tactics: Mapping[str, str] | None = None,
    seed: int | None = None,
    brief: bool | None = None,
    file_name: str | None = None,
    rulings: Mapping[str, str] | None = None,
    rules: HouseRulesGiven = None,
) -> Balance:
    """Each side's chance to win a scenario, and what would even it.

    If it has turns, orders or a map, the computer plays whole games of it: as many as `games`, with each side's
    `tactics`. Otherwise the two sides stand still and fight to the finish.

    `scenario` is the text of a scenario or of a roster with two sides, or a scenario as a table. `rosters` holds the
    files that it names. `range`, `scale`, `first` and `wasted_shots` override the scenario's own. `brief` leaves
    out the remedy and the plots. It is the default for a very large stand-up fight.

    >>> round(balance({"example": "rapid-scenario"}).wins["Allies"], 4)
    0.1447
    """
    count, seed = read_games(games), seed_or_usual(seed)
    brief = None if brief is None else read_switch("brief", brief)
    if isinstance(scenario, Forces):
        forces, in_force = scenario, rules_in_force(rulings, rules, scenario.ruleset)
    else:
        what = called(file_name, "The scenario")
        forces, in_force = forces_and_rules(scenario, ruleset, rosters, what, rulings, rules, lay_out=False)
    forces = _overridden(forces, range, scale, first, wasted_shots).laid_out()

    # Each kind is imported when it is used: only the stand-up fight needs numpy, and only play needs the referee.
    if forces.battlefield:
        from firelane.analysis.balance.played.remedy import RemedySearch
        from firelane.service.balance_played import play_and_search

        if range is not None and not forces.battlefield.bare:
            raise InputError("range: this scenario has a map, so ranges come from where the units are. Leave it out.")
        played = played_study(forces, in_force, tactics, seed, count)
        return play_and_search(played, None if brief else RemedySearch(played))

    from firelane.analysis.balance.study import Study
    from firelane.service.balance_stand_up import StandUpBalance

    if count or tactics:
        advice = 'To have the computer play it, add turns = 8 to a scenario, and give one side orders = "attack".'
        forces = _noting(forces, f"Nobody moves in this fight, so games and tactics are ignored. {advice}")
    study = Study(forces, in_force, seed)
    return StandUpBalance(study, study.is_large if brief is None else brief)


def read_games(games: object) -> int | None:
    return read_option("games", games, 1, MOST_GAMES, "That is the limit on games in one run.")


def seed_or_usual(seed: object) -> int:
    given = read_seed(seed)
    return _USUAL_SEED if given is None else given


def forces_to_balance(
    scenario: object, rulings: Mapping[str, str] | None, rules: HouseRulesGiven
) -> tuple[Forces, Rules]:
    """A scenario that names no other file, with nothing overridden, and the rules in force for it."""
    forces, in_force = forces_and_rules(scenario, None, None, "The scenario", rulings, rules, lay_out=False)
    return _overridden(forces, None, None, None, None).laid_out(), in_force


def played_study(forces: Forces, rules: Rules, tactics: object, seed: int, games: int | None) -> "PlayedStudy":
    from firelane.analysis.balance.played.study import PlayedStudy

    if forces.wasted_shots:
        forces = _noting(forces, "Wasted shots are ignored: in a whole game, each unit picks its target in turn.")
    return PlayedStudy(forces, rules, tactics, seed, games)


def _overridden(forces: Forces, range: object, scale: object, first: object, wasted_shots: object) -> Forces:
    if range is not None:
        with blaming("range"):
            forces = replace(forces, range=read_range(range, forces.ruleset))
    if forces.range is None and not forces.battlefield_for:
        forces = replace(forces, range=units_of(forces.ruleset).usual_range)
    if scale is not None:
        with blaming("scale"):
            forces = replace(forces, scale=read_scale(scale, forces.ruleset))
    if forces.range is not None and not forces.scale:
        suggestion = suggest_scale(forces.range, units_of(forces.ruleset).scales)
        forces = _noting(forces, str(suggestion)) if suggestion else forces
    if first is not None:
        forces = replace(forces, first=read_first(first, list(forces.sides)))
    if wasted_shots is not None:
        forces = replace(forces, wasted_shots=read_switch("wasted-shots", wasted_shots))
    return forces


def _noting(forces: Forces, note: str) -> Forces:
    return replace(forces, notes=(*forces.notes, note))

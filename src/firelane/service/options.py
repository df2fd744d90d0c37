"""The options that go with a situation, checked."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from firelane.dice.faces import new_seed
from firelane.kit.registry import game_files_among, read_rulings
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, blaming
from firelane.text.limits import LARGEST_SEED
from firelane.text.numbers import read_flag, read_whole

if TYPE_CHECKING:
    from firelane.forces.forces import Forces

# House rules are TOML text or the same as a table, and never a path: a request must not name a file.
HouseRulesGiven: TypeAlias = str | Mapping[str, Any] | None


def with_game_loaded(request: Mapping[str, Any]) -> dict[str, Any]:
    """A request with the text of its `game`, if it has one, loaded and put in the place of its `ruleset`."""
    request = dict(request)
    if (text := request.pop("game", None)) is None:
        return request
    if request.get("ruleset") is not None:
        raise InputError("Give either a ruleset or a game, and not both.")
    from firelane.gamefiles.parts.loading import load_game  # the built-in games do not need the parser

    return request | {"ruleset": load_game(text)}


def rules_in_force(rulings: Mapping[str, str] | None, rules: HouseRulesGiven = None, *about: object) -> Rules:
    """The rules for a request. Its `rulings` override those in the house rules.

    `about` are the request's rule sets or situations. If one is a game file's, the house rules may change that game.
    """
    picked = None if rulings is None else read_rulings(rulings)
    if rules is None:
        return Rules(picked)
    from firelane.kit.house_rules import read_house_rules  # most queries need not load the checker

    return Rules(picked, read_house_rules(rules, game_files_among(*about)))


def forces_and_rules(
    given: object,
    ruleset: object,
    rosters: Mapping[str, object] | None,
    what: str,
    rulings: Mapping[str, str] | None,
    rules: HouseRulesGiven,
    *,
    lay_out: bool = True,
) -> "tuple[Forces, Rules]":
    """As `read_forces`, with the rules in force. House rules may change a game file that the scenario brings."""
    from firelane.forces.loading import game_of_scenario, read_forces  # most requests need no roster reader

    game = None if rules is None else game_of_scenario(given, ruleset, rosters, what)
    in_force = rules_in_force(rulings, rules, game or ruleset)
    return read_forces(given, in_force, ruleset, rosters, what, lay_out=lay_out), in_force


def read_option(name: str, given: object, least: int, most: int, instead: str = "") -> int | None:
    """A whole number that may be left out."""
    if given is None:
        return None
    with blaming(name, instead):
        return read_whole(given, least, most)


def read_switch(name: str, given: object) -> bool:
    """A yes or a no."""
    with blaming(name):
        return read_flag(given)


def read_seed(given: object) -> int | None:
    if type(given) is int and 0 <= given <= LARGEST_SEED:  # a script may roll from millions of seeds
        return given
    return read_option("seed", given, 0, LARGEST_SEED)


def seed_or_new(given: object) -> int:
    seed = read_seed(given)
    return new_seed() if seed is None else seed

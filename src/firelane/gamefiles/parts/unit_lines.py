"""Which of a game's rules is its main shot, and which input is its range."""

from firelane.gamefiles.tree import GameFile, Input, Rule

RANGE = "range"


def range_input(rule: Rule) -> Input | None:
    return next((asked for asked in rule.inputs if asked.name == RANGE), None)


def range_is_a_length(rule: Rule) -> bool:
    """A range may be a distance or a whole number, such as hexes. One that is a word is an input like any other."""
    asked = range_input(rule)
    return asked is not None and asked.kind in ("distance", "whole")


def unit_of_range(rule: Rule) -> str:
    asked = range_input(rule)
    return (asked and asked.unit) or "in"


def fire_rule(game: GameFile) -> Rule | None:
    """The rule that balance and the map fight with: the first whose target loses something, at a range if any does."""
    harmful = [rule for rule in game.rules if rule.units and rule.units.losses]
    return next(filter(range_is_a_length, harmful), next(iter(harmful), None))


def column_of(name: str) -> str:
    """The roster column behind an input that a unit gives."""
    return name.removeprefix("target_")

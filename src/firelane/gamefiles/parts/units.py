"""A game file's rosters."""

from firelane.gamefiles.parts.fire import GameUnit, fire_of
from firelane.gamefiles.parts.inputs import default_of
from firelane.gamefiles.parts.ruleset import GameRuleSet
from firelane.gamefiles.parts.unit_lines import range_input, range_is_a_length
from firelane.kit.units import Units


def make(game: GameRuleSet) -> Units[GameUnit]:
    fire = fire_of(game)
    asked = range_input(fire.main.rule) if range_is_a_length(fire.main.rule) else None
    return Units(
        fire.unit,
        fire.main.unit_of_range,
        # A sheet may head a column with the input's own name.
        also={f"target_{column}": column for column in fire.columns},
        samples=lambda: [fire.sample("Blue", "First unit"), fire.sample("Red", "Second unit")],
        has_range=asked is not None,
        counts_range=asked is not None and asked.kind == "whole",
        usual_range=default_of(asked) if asked and asked.default is not None else None,
    )

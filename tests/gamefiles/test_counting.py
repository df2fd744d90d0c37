"""Exact odds of game files: the reference cases, and generated rules against brute force and against rolling."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from brute_games import TooMany, Writer, brute_force, every_path

from firelane.dice.counting import Counter
from firelane.dice.rolling import Roller
from firelane.dice.trace import Working
from firelane.gamefiles.faults import GameFaults
from firelane.gamefiles.reading import read_game
from firelane.gamefiles.running.starting import start
from firelane.text.errors import NoShot
from firelane.text.limits import Budget

GAMES = Path(__file__).parents[1] / "data" / "games"


def counted(throw):
    ways = Counter(Budget()).count(throw)
    return {outcome: Fraction(count, ways.total) for outcome, count in ways.counts.items()}


class Chosen:
    """Faces that `every_path` chooses."""

    def __init__(self, choose):
        self.choose = choose

    def dice(self, dice):
        return [self.choose([1] * die.sides) + 1 for die in dice]

    def alike(self, asked):
        if not asked.names:
            return self.dice([asked.die] * asked.size)
        return [list(asked.names)[self.choose(list(asked.names.values()))] for _ in range(asked.size)]

    def chits(self, pot, count, label):
        left, drawn = dict(pot), []
        for _ in range(count):
            left = {chit: copies for chit, copies in left.items() if copies}
            drawn.append(list(left)[self.choose(list(left.values()))])
            left[drawn[-1]] -= 1
        return drawn


def rolled_every_way(throw):
    return every_path(lambda choose: throw(Roller(Chosen(choose))), 100_000)


def agrees(text, most):
    """Whether a rule was small enough to check. Brute force, counting and rolling must then agree."""
    try:
        game = read_game(text)
        expected = brute_force(game, most)
    except (GameFaults, TooMany, IndexError):  # the last is from an empty bag
        return False
    throw = start(game.rules[0], game.table_named, {}, Working())
    assert counted(throw) == expected, text
    assert rolled_every_way(throw) == expected, text
    return True


@pytest.mark.parametrize("name", ["aces", "buckets", "counters", "dogfight", "hedgerow"])
def test_reference_cases(name):
    game = read_game((GAMES / f"{name}.md").read_text())
    cases = [
        case
        for case in map(json.loads, (GAMES / "cases.jsonl").read_text().splitlines())
        if case["game"] == f"{name}.md"
    ]
    assert cases
    for case in cases:
        (rule,) = (rule for rule in game.rules if rule.name == case["procedure"])
        inputs = case["situation"]
        if case.get("no_shot"):
            with pytest.raises(NoShot):
                start(rule, game.table_named, inputs, Working())
        else:
            expected = {tuple(outcome): Fraction(chance) for *outcome, chance in case["odds"]}
            assert counted(start(rule, game.table_named, inputs, Working())) == expected, inputs


def test_generated_rules_agree_with_brute_force_and_with_rolling():
    assert sum(agrees(Writer(seed).rule(), most=200) for seed in range(60)) > 15

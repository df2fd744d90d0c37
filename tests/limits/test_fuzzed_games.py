"""Whatever house rules are accepted, a fight and a battle under them give an answer or an InputError."""

import json
import random
from contextlib import suppress

import pytest
from battle_games import Played
from fuzzed_rules import some_house_rules

from firelane import InputError, handle
from firelane.battle.view import view_of
from firelane.kit.house_rules import house_rules_table
from firelane.kit.registry import ruleset_names
from firelane.service.battle_results import BattleReport

ROUNDS = 4


def fuzzed(name):
    rng = random.Random(name)
    for _ in range(ROUNDS):
        yield house_rules_table(some_house_rules([name, "dirtside"] if name == "stargrunt" else [name], rng))


@pytest.mark.parametrize("name", ruleset_names())
def test_a_fight_ends_one_way_or_another(name):
    totals = []
    for rules in fuzzed(name):
        with suppress(InputError):
            fight = {"scenario": {"example": f"{name}-scenario"}, "rules": rules, "brief": True}
            ending = handle({"action": "balance", **fight})
            totals.append(sum(ending["wins"].values()) + ending["both_destroyed"] + ending["stalemate"])
    assert len(totals) >= ROUNDS // 2
    assert totals == pytest.approx([1] * len(totals), abs=1e-3)


@pytest.mark.parametrize("name", ruleset_names())
def test_a_battle_can_be_fought_and_reported(name):
    fired, rng = 0, random.Random(1)
    for rules in fuzzed(name):
        with suppress(InputError):
            game = Played({"example": f"{name}-scenario"}, rules=rules)
            units = list(game.state.units)
            for seed in range(6):
                unit, target = rng.sample(units, 2)
                with suppress(InputError):
                    game.fire(unit=unit, target=target, range=rng.choice([0, 3, 12]), seed=seed, overrule=True)
                    fired += 1
            json.dumps([view_of(game.battle), BattleReport(game.battle).to_json()], allow_nan=False)
    assert fired >= ROUNDS

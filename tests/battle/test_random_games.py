"""A seeded state machine. It plays whatever the screen offers, breaches and all, in every rule set."""

import json
import random

import pytest
from battle_games import COMPANIES, Played, filled_in, next_offer

from firelane import InputError
from firelane.battle.battle import Battle
from firelane.battle.view import view_of
from firelane.kit.referee import Breach
from firelane.service.battle_results import BattleReport

STEPS = 110


def check_bounds(game, start):
    state = game.state
    assert len({owed.id for owed in state.owed}) == len(state.owed)
    for standing in (unit for units in game.battle.rosters().values() for unit in units):
        assert 0 <= standing.suppression <= 3
        assert (standing.stands == 0) == standing.out
        assert min(state.units[standing.name].losses().values()) >= 0
    if start is None:
        return
    assert men_and_stands(state) == start
    for unit in state.units.values():
        assert all(team.men > 0 for team in unit.stands)
        assert not unit.stands or unit.leader in [team.number for team in unit.stands]
        assert not unit.assault or state.units[unit.assault.enemy].assault.enemy == unit.name
    assert all(owed.kind in ("sight", "burst") or not state.units[owed.unit].out for owed in state.owed)


def men_and_stands(state):
    """Every man is on a stand or among the losses."""
    return sum(unit.men_lost + sum(team.men for team in unit.stands) for unit in state.units.values())


def play(game, seed, steps):
    chance, states, undone, taken = random.Random(seed), [game.state], [], set()
    counts_men = game.battle.ruleset.name == "stargrunt"
    while steps:
        if len(states) > 1 and chance.random() < 0.08:
            game.undo()
            undone.append(states.pop())
        elif undone and chance.random() < 0.5:
            game.redo()
            states.append(undone.pop())
        else:
            view = view_of(game.battle)
            offer = next_offer(view, chance)
            inputs = filled_in(offer, game.battle, view, chance)
            if not attempt(game, offer["do"], inputs, chance):
                assert game.state == states[-1]
                continue
            conserved = counts_men and offer["do"] != "edit"
            check_bounds(game, men_and_stands(states[-1]) if conserved else None)
            states.append(game.state)
            undone.clear()
            taken.add(offer["do"])
        assert game.state == states[-1]
        steps -= 1
        if steps % 10 == 0:
            assert Battle(game.log).state == game.state
    return states, taken


def attempt(game, action, inputs, chance):
    """Some rolls are given as just a result, and half the breaches are overruled."""
    how = {"seed": chance.randrange(10**6)}
    try:
        if chance.random() < 0.2 and (roll := game.battle.look_ahead(action, inputs).roll):
            outcome = chance.choice(sorted(roll.odds().counts))
            how["result"] = [dict(zip(roll.query.fields, outcome, strict=True))]
        try:
            game.do(action, **inputs, **how)
        except Breach:
            if chance.random() < 0.5:
                return False
            game.do(action, **inputs, **how, overrule=True)
    except InputError as error:
        fault = str(error)
    else:
        return bool(game.step.line)
    assert "an impossible state" not in fault
    return False


@pytest.mark.parametrize(
    ("ruleset", "seed"), [("stargrunt", 1), ("stargrunt", 2), ("dog", 1), ("combat", 1), ("rapid", 1), ("dirtside", 1)]
)
def test_replay_equals_the_live_state_and_undo_restores_it(ruleset, seed):
    stargrunt = ruleset == "stargrunt"
    game = Played(COMPANIES if stargrunt else {"example": ruleset})
    states, taken = play(game, seed, STEPS if stargrunt else STEPS // 3)
    assert "fire" in taken
    assert len(taken) >= (10 if stargrunt else 2)
    json.dumps(BattleReport(game.battle).to_json())
    for state in reversed(states[:-1]):
        game.undo()
        assert game.state == state
    assert Battle(game.log).state == states[0]
    with pytest.raises(InputError, match="nothing to undo"):
        game.undo()

"""One suite over every registered procedure."""

from itertools import count

import conformance
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import firelane
from firelane.core.dice import Die
from firelane.core.errors import ImpureRule
from firelane.queries.query import Query
from firelane.rulesets import all_rulesets, find_ruleset
from firelane.tables.rules import Rules

every_procedure = pytest.mark.parametrize(
    ("ruleset", "procedure"),
    [(ruleset, procedure) for ruleset in all_rulesets() for procedure in ruleset.procedures],
    ids=lambda one: one.name,
)


@every_procedure
@settings(max_examples=20, phases=[Phase.generate])  # shrinking these takes minutes
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_generated_situations(ruleset, procedure, data, seed):
    query = data.draw(conformance.queries(ruleset, procedure))
    conformance.check_odds(query)
    conformance.check_roll(query, seed)
    conformance.check_every_face(query, most_rolls=700)
    conformance.check_rulings(query)

    chosen = {"rulings": query.rules.picked}
    measure = query.procedure.headline(query.situation)[0].measure
    for result in (
        firelane.odds(query.situation, **chosen),
        firelane.odds(query.situation, times=2, measure=measure, **chosen),
        firelane.roll(query.situation, seed=seed, **chosen),
    ):
        assert str(result).splitlines()[0] == result.to_json()["answer"]


# The generated situations of these are mostly too large to feed every face to.
@pytest.mark.parametrize(
    ("name", "situation", "rulings"),
    [
        ("dog shot", {"weapon": "light-pistol", "skill": 0, "range": 5, "shots": 2, "modifier": 13, "hp": 6}, {}),
        ("dog blast", {"weapon": "grenade", "distance": 3, "armour": 6}, {}),
        ("combat fire", {"weapon": "shotgun", "range": 5, "figures": 2, "exposure": "upper-body", "modifier": -70}, {}),
        ("dirtside chits", {"count": 3, "valid": "red", "armour": 2, "scale": 0.5}, {}),
        ("dirtside shot", {"weapon": "dffg", "size": 1, "range": 9, "armour": 1, "signature": 5}, {}),
        ("stargrunt fire", {"squad": "untrained:d4", "range": 4, "impact": "d4", "armour": "d4"}, {}),
        (
            "stargrunt fire",
            {"squad": "untrained:d4", "range": 4, "impact": "d4", "armour": "d4", "stands": 1},
            {"stargrunt.hits": "remainder-roll", "stargrunt.kill-checks": "no"},
        ),
        ("stargrunt standard-fire", {"squad": "untrained:d4", "range": 4, "impact": "d4", "armour": "d4"}, {}),
        (
            "stargrunt shell",
            {"quality": "untrained", "size": 3, "band": "point-blank", "fire_control": "manual", "armour": "d4"},
            {},
        ),
        (
            "stargrunt autocannon",
            {"quality": "untrained", "weapon": "rfac", "size": 2, "band": "point-blank", "fire_control": "manual"}
            | {"armour": "d4"},
            {},
        ),
        ("stargrunt close-combat", {"attacker": ["untrained"] * 2, "defender": "untrained"}, {}),
    ],
)
def test_every_set_of_faces_reproduces_the_odds(name, situation, rulings):
    ruleset, procedure = name.split()
    query = Query(find_ruleset(ruleset).procedure(procedure).situation(**situation), Rules(rulings))
    assert not query.no_shot
    assert conformance.check_every_face(query, most_rolls=100_000)


@pytest.mark.parametrize(
    "leak",
    [
        lambda dice, calls: (dice.roll(Die(6, "die")) + next(calls) % 5,),
        lambda dice, calls: (dice.roll(Die(6 + next(calls) % 2, "die")),),
        lambda dice, calls: (sum(dice.roll(Die(2, "die")) for _ in range(2 - next(calls) % 2)),),
    ],
    ids=["in its result", "in its dice", "in its length"],
)
def test_the_suite_catches_a_rule_that_keeps_state(leak):
    query, calls = Query(firelane.dog.Skill(), Rules()), count()
    query.throw = lambda dice: leak(dice, calls)
    with pytest.raises((AssertionError, ImpureRule)):
        conformance.check_odds(query)

"""Named conditions from house rules count as the referee's modifier, wherever there is one."""

import json

import pytest

import firelane
from firelane import InputError, rapid
from firelane.kit.registry import all_rulesets
from firelane.kit.situation import inputs_of

WITH_A_MODIFIER = [
    pytest.param(ruleset, procedure, id=f"{ruleset.name} {procedure.name}")
    for ruleset in all_rulesets()
    for procedure in ruleset.procedures
    if "modifier" in inputs_of(procedure.situation)
]
SMOKE = "[rapid.conditions]\nsmoke = -2\n"
GUN = {"weapon": "75L", "range": 12}


def conditions(ruleset):
    return f'[{ruleset}.conditions]\nsmoke = -1\n"Good Light" = 2\n'


@pytest.mark.parametrize(("ruleset", "procedure"), WITH_A_MODIFIER)
def test_conditions_add_to_the_modifier_and_are_named_in_the_working(ruleset, procedure):
    def odds(**more):
        return firelane.odds(procedure.situation(**procedure.example, **more), rules=conditions(ruleset.name))

    named = odds(condition=["SMOKE", "good-light"], modifier=-2)
    assert named.outcomes == odds(modifier=-1).outcomes != odds().outcomes
    assert "smoke" in str(named)
    assert "Good Light" in str(named)


@pytest.mark.parametrize(
    ("rules", "names", "message"),
    [
        (None, ["smoke"], r"name no conditions.*\[rapid.conditions\]"),
        (SMOKE, ["smoek"], "Did you mean smoke"),
        (SMOKE, ["smoke", "Smoke"], "smoke is given twice"),
        ("rapid.conditions.none = 1", [], "already means something else"),
        ("rapid.conditions.smoke = 'thick'", [], "rapid.conditions.smoke"),
    ],
)
def test_a_mistake_is_named(rules, names, message):
    with pytest.raises(InputError, match=message):
        firelane.odds(rapid.Fire(**GUN, condition=names), rules=rules)


def test_a_table_compares_each_condition_with_none():
    request = {"action": "table", "ruleset": "rapid", "procedure": "fire", "situation": GUN, "rules": SMOKE}
    rows = firelane.handle(request | {"vary": ["condition"], "measure": "hits"})["rows"]
    assert [(row["situation"]["condition"], row["value"]) for row in rows] == [(["none"], "7/10"), (["smoke"], "1/2")]


@pytest.mark.parametrize("ruleset", [one.name for one in all_rulesets()])
def test_a_battle_keeps_its_conditions_and_fires_under_them(ruleset):
    def battle(command, **more):
        return firelane.handle({"action": "battle", "command": command, **more})

    log = battle("new", ruleset=ruleset, roster={"example": ruleset}, rules=conditions(ruleset))["append"]
    units = list(battle("show", log=log)["units"])
    inputs = {
        "unit": units[0],
        "target": {"dirtside": "Heavy tank 1", "stargrunt": "K1"}.get(ruleset, units[-1]),
        "range": 4,
    }

    def fired(**more):
        answer = battle("do", log=log, do="fire", inputs=inputs | more, seed=3, overrule=True)
        return json.loads(answer["append"])

    def expected(action):
        return [luck["expected"] for line in action["told"] for luck in line.get("luck", ())]

    smoke, modified = fired(condition=["smoke"]), fired(modifier=-1)
    assert smoke["inputs"]["condition"] == ["smoke"]
    assert expected(smoke) == expected(modified) != expected(fired())

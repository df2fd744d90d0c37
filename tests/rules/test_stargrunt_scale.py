"""Stargrunt with 25 mm figures, and with the referee's modifier."""

import json
import re
from fractions import Fraction

import pytest

import firelane
from firelane import InputError, stargrunt
from firelane.kit.registry import find_ruleset
from firelane.printing.printout import printout

PROCEDURES = find_ruleset("stargrunt").procedures
AT_17_INCHES = {"squad": "regular:d6+d8", "range": '17"', "cover": "soft"}
SCENARIO = """
ruleset = "stargrunt"
{setting}

[[side]]
name = "NAC"
units = [{{ name = "A", quality = "veteran", men = 5, small_arm = "advanced-rifle", support = "saw" }}]

[[side]]
name = "ESU"
units = [
    {{ name = "B", quality = "regular", men = 6, small_arm = "advanced-rifle" }},
    {{ name = "C", quality = "green", men = 4, small_arm = "smg" }},
]
"""
IN_INCHES = SCENARIO.format(setting='range = 17\nscale = "25mm"')


def ask(action, procedure, situation, **more):
    request = {"action": action, "ruleset": "stargrunt", "procedure": procedure, "situation": situation}
    return firelane.handle(request | more)


def says_cm(result):
    return bool(re.search(r"\bcm\b", result if isinstance(result, str) else json.dumps(result)))


@pytest.mark.parametrize("at", ['17"', 17, "17in", "43.18cm", "170m"])
@pytest.mark.parametrize("scale", ["25mm", "25 mm", 25])
def test_at_25mm_an_inch_counts_as_a_cm(at, scale):
    fire = stargrunt.StandardFire(**AT_17_INCHES | {"range": at}, scale=scale)
    assert firelane.odds(fire).chance(suppressed=True) == Fraction(651, 1280)


@pytest.mark.parametrize("procedure", PROCEDURES, ids=lambda procedure: procedure.name)
def test_every_procedure_has_the_same_odds_at_25mm_and_says_no_cm(procedure):
    inches = {**procedure.example, "scale": "25mm"}
    odds = ask("odds", procedure.name, inches)
    assert odds["outcomes"] == ask("odds", procedure.name, procedure.example)["outcomes"]
    assert not says_cm([odds, *(ask("roll", procedure.name, inches, seed=seed) for seed in range(12))])


@pytest.mark.parametrize("action", ["odds", "roll"])
@pytest.mark.parametrize(("at", "converted"), [('17"', "43.18 cm"), ("5in", "12.7 cm")])
def test_inches_without_a_scale_are_converted_and_the_scale_is_offered(action, at, converted):
    situation = AT_17_INCHES | {"range": at}
    shown = str(getattr(firelane, action)(stargrunt.StandardFire(**situation)))
    assert f"was converted to {converted}" in shown
    assert "--scale 25mm" in shown
    assert ask(action, "standard-fire", situation)["suggestion"]["inputs"] == {"scale": "25mm"}


@pytest.mark.parametrize("action", ["odds", "roll"])
@pytest.mark.parametrize("change", [{"range": 17}, {"range": "170m"}, {"scale": "15mm"}, {"scale": "25mm"}])
def test_the_scale_is_not_offered_to_someone_who_has_no_need_of_it(action, change):
    assert "suggestion" in ask(action, "standard-fire", AT_17_INCHES)
    assert "suggestion" not in ask(action, "standard-fire", AT_17_INCHES | change)


def test_a_table_follows_the_scale():
    def table(ranges, **scale):
        request = {"action": "table", "ruleset": "stargrunt", "procedure": "fire", "measure": "suppressed"}
        return firelane.service.requests.answer(
            request | {"situation": {"squad": "regular:d8", **scale}, "vary": {"range": ranges}}
        )

    inches = table("8..48:8", scale="25mm")
    assert inches.to_json()["rows"] == table("8..48:8").to_json()["rows"]
    assert "range (in)" in str(inches).lower()
    assert not says_cm(str(inches) + inches.to_svg())
    assert "--scale 25mm" in str(table("4..12in:4"))


def test_balance_takes_the_scale_from_its_argument_or_from_the_scenario():
    plain = SCENARIO.format(setting="range = 17")
    expected = firelane.balance(plain)
    for result in (firelane.balance(IN_INCHES), firelane.balance(plain, range='17"', scale="25mm")):
        assert result.to_json()["by_range"] == expected.to_json()["by_range"]
        assert "17 in" in str(result)
        assert not says_cm(str(result) + result.to_svg())
    assert "45 inches is past the limit of 40 inches" in str(firelane.balance(IN_INCHES, range=45, brief=True))
    assert "--scale 25mm" in str(firelane.balance(plain, range='17"', brief=True))


def test_a_game_with_one_scale_refuses_another():
    with pytest.raises(InputError, match="only one scale"):
        firelane.balance({"example": "rapid-scenario"}, scale="25mm")


def battle(command, **keys):
    return firelane.handle({"action": "battle", "command": command, **keys})


@pytest.mark.parametrize(("settings", "said"), [({}, "(17 inches"), ({"scale": "15mm"}, "(17 cm")])
def test_a_battle_has_its_scenarios_scale_unless_another_is_given(settings, said):
    log = battle("new", roster=IN_INCHES, settings=settings)["append"]
    fired = battle("do", log=log, do="fire", inputs={"unit": "A", "target": "B", "range": 17, "also": "move"}, seed=1)
    assert said in fired["append"]


@pytest.mark.parametrize("kind", ["cards", "pack"])
def test_paper_follows_the_scenarios_scale(kind):
    from io import BytesIO

    import pdfplumber

    with pdfplumber.open(BytesIO(printout({"print": kind, "scenario": IN_INCHES}).pdf)) as pdf:
        text = " ".join(page.extract_text() for page in pdf.pages[:4])
    assert "Ranges are in inches" in text
    assert not says_cm(text)


@pytest.mark.parametrize(
    ("procedure", "situation", "plus_one", "minus_one"),
    [
        ("fire", {"squad": "regular:d12+d8", "range": 12}, {"range": 8}, {"range": 20}),
        ("standard-fire", {"squad": "regular:d12+d8", "range": 12}, {"sustained": True}, {"in_position": True}),
        ("shell", {"quality": "green", "size": 4, "band": "medium"}, {"band": "close"}, {"band": "long"}),
        (
            "autocannon",
            {"quality": "green", "weapon": "hel/2", "band": "medium"},
            {"band": "close"},
            {"in_position": True},
        ),
        ("vehicle-fire", {"weapon": "MDC/3", "range": 90, "armour": 2}, {"signature": 4}, {"signature": 2}),
        (
            "vehicle-fire",
            {"weapon": "GMS/P", "range": 90, "armour": 2, "ecm": "basic"},
            {"ecm": "none"},
            {"ecm": "enhanced"},
        ),
        ("vehicle-fire", {"weapon": "iavr", "quality": "blue", "range": 12, "armour": 2}, {"range": 8}, {"range": 20}),
    ],
)
def test_a_plus_helps_the_firer_by_one_die(procedure, situation, plus_one, minus_one):
    for modifier, equivalent in ((1, plus_one), (-1, minus_one)):
        modified = ask("odds", procedure, situation | {"modifier": modifier})
        assert modified["outcomes"] == ask("odds", procedure, situation | equivalent)["outcomes"]
        assert f"referee's modifier ({modifier:+} to the firer)" in json.dumps(modified["trace"])


def test_the_modifier_is_added_to_cover_before_the_ladders_ends_apply():
    def no_shot(**inputs):
        return firelane.odds(stargrunt.Fire(squad="regular:d8", **inputs)).no_shot

    assert no_shot(range=40, cover="soft")
    assert not no_shot(range=40, cover="soft", modifier=1)
    assert "would shift past d12" in no_shot(range=40, modifier=-1)
    assert "past the limit" in no_shot(range=41, modifier=3)


@pytest.mark.parametrize(("modifier", "sides"), [(0, 6), (1, 4), (-2, 10)])
def test_fire_in_a_battle_takes_the_modifier(modifier, sides):
    log = battle("new", roster=IN_INCHES)["append"]
    inputs = {"unit": "A", "target": "B", "range": 17, "also": "move", "modifier": modifier}
    assert f'["range",{sides},' in battle("do", log=log, do="fire", inputs=inputs, seed=1)["append"].replace(" ", "")

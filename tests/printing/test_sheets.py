import pytest
from printing.measuring import all_faults, printed

from firelane.kit.registry import all_rulesets
from firelane.printing.house import HOUSE

TUESDAY = """
name = "Tuesday club"
[rulings]
"stargrunt.hits" = "remainder-roll"
[dog.weapons.medium-rifle]
damage = "2d6+7"
[combat.weapons.needle-gun]
chances = [70, 60, 40]
[dirtside.validity.hvc]
close = "H/H"
[rapid.cover]
heavy = -4
[stargrunt.range-shifts]
moved = 2
"""


@pytest.mark.parametrize(
    ("ruleset", "shown", "daggers"),
    [
        ("dog", "Medium rifle 30 300 600 800 2d6+7†", 1),
        ("combat", "Needle gun† 70† 60† 40†", 4),
        ("dirtside", "HVC H/H† L/1 L/H", 1),
        ("rapid", "Target in heavy cover -4†", 1),
        ("stargrunt", "used over half its move +2†", 2),
    ],
)
def test_a_house_figure_appears_and_only_it_is_marked(ruleset, shown, daggers):
    document = printed("sheet", ruleset, rules=TUESDAY, paper="letter")
    text = document.text
    assert shown in text
    assert text.count(HOUSE) == daggers + 1
    assert "† marks a figure changed by house rules (Tuesday club)." in text
    assert document.warnings == ()


def test_a_figure_that_is_worked_out_from_a_house_cell_is_marked_too():
    rules = {"rulings": {"combat.short-arms": "derived"}, "combat": {"derived": {"pistol": -20}}}
    assert "Revolver 1870 70†" in printed("sheet", "combat", rules=rules).text


@pytest.mark.parametrize(("option", "shotgun"), [("added", ("1-2", "1", "never")), ("widens", ("1-4", "1-3", "1-2"))])
def test_hit_locations_come_from_running_the_rule(option, shotgun):
    text = printed("sheet", "combat", rulings={"combat.shotgun-location": option}).text
    assert "Upper body 1-3 {} Head and shoulders 1-2 {} Head 1 {}".format(*shotgun) in text


def test_house_rules_for_another_game_mark_nothing():
    assert HOUSE not in printed("sheet", "rapid", rules={"dog": {"damage-scale": 2}}).text


@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda ruleset: ruleset.name)
def test_the_other_rulings_are_footnoted_and_still_fit(ruleset):
    others = {ruling.id: list(ruling.options)[-1] for one in all_rulesets() for ruling in one.rulings}
    document = printed("sheet", ruleset.name, rulings=others, paper="letter")
    text = document.text
    assert document.warnings == ()
    for ruling in ruleset.rulings:
        footnote = f"{ruling.id}={others[ruling.id]}: {ruling.options[others[ruling.id]]}."
        assert (footnote in text) != ruling.map_only
    assert HOUSE not in text


def test_a_ruling_changes_the_chart_itself():
    assert "88L, 90L, 77L, 150, 152 +10 +9 +7 +6" in printed("sheet", "rapid").text
    assert (
        "88L, 90L, 77L, 150, 152 +10 +9 +7 +5" in printed("sheet", "rapid", rulings={"rapid.far-cells": "swapped"}).text
    )


def test_house_rules_that_outgrow_the_page_flow_on_and_say_so():
    weapons = {f"gun-{n}-{'Щ' * 30}": {"chances": [50 + n % 40] * 3} for n in range(60)}
    document = printed("sheet", "combat", rules={"combat": {"weapons": weapons}})
    text = document.text
    assert document.warnings == ("These rules do not fit on the sheet's usual 1 page, so it has 2.",)
    assert "continued" in document.texts[1]
    assert all(f"Gun {n} " in text for n in range(60))
    assert text.count("Ground yards") == 2
    assert all_faults(document) == []


def test_a_chart_too_wide_for_the_page_is_cut_into_several():
    document = printed(
        "sheet", "combat", rules={"combat": {"weapons": {"laser": {"chances": list(range(99, 49, -1))}}}}
    )
    assert all(f" {chance}† " in document.text for chance in (99, 75, 50))
    assert all_faults(document) == []


def test_names_stay_text_and_a_missing_character_is_reported():
    rules = {"name": "<b>Клуб</b> & Cafe\u0301 龍", "rapid": {"cover": {"<i>bocage": -2}}}
    document = printed("sheet", "rapid", rules=rules)
    assert "(<b>Клуб</b> & Café ?)." in document.text
    assert "<i>bocage" in document.text
    assert document.warnings[0].startswith("The font lacks 龍 (U+9F8D)")
    assert all_faults(document) == []

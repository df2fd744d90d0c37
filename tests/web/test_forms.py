"""What a form shows is what the engine is given."""

import json

import pytest
from playwright.sync_api import expect
from selenium.webdriver import ActionChains
from web.driving import ROSTER, STANDARD_VOLLEY

import firelane
from firelane import combat, rapid, stargrunt

pytestmark = pytest.mark.browser

CHARACTERS = """side,name,weapon,skill,hp,armour
Red,Ann,grenade,60,15,0
Blue,Bea,smg,50,100,0
Blue,Bill,smg,50,100,0
Blue,Bob,smg,50,100,0
"""
ARMOURED = """side,unit,quality,leadership,motivation,armour,men,small_arm,weapon,size
NAC,Tank,veteran,2,medium,3,,,hvc,4
ESU,B1,green,2,medium,battledress,4,advanced-rifle,,
ESU,B2,green,2,medium,battledress,4,advanced-rifle,,
ESU,Truck,green,2,medium,1,,,rfac,1
"""
TANKS = """side,name,weapon,armour
Red,Sherman,75,5
Blue,Panzer,75L,6
Blue,Tiger,88,10
"""


def answer(situation, **more):
    return firelane.odds(situation, **more).to_json()["answer"]


def box(tab, label):
    return tab.page.get_by_role("textbox", name=label, exact=True)


def unit_switch(tab, label):
    return tab.page.get_by_role("combobox", name=f"{label}: unit", exact=True)


def lit(tab, group):
    return tab.page.get_by_role("group", name=group, exact=True).locator("[aria-pressed=true]")


def last_action(tab):
    return json.loads(tab.exported().splitlines()[-1])


def test_a_new_number_keeps_the_unit_that_the_box_shows(tab):
    tab.go("#shot/combat/fire?weapon=rifle-1910&range=22in")
    expect(box(tab, "Range")).to_have_value("22")
    box(tab, "Range").fill("")
    box(tab, "Range").press_sequentially("18")
    expect(tab.odds).to_have_text(answer(combat.Fire(weapon="rifle-1910", range="18in")))
    tab.page.wait_for_url(lambda url: "range=18in" in url)
    tab.page.reload()
    expect(box(tab, "Range")).to_have_value("18")
    expect(unit_switch(tab, "Range")).to_have_value("in")

    tab.choose("Range: unit", "yd")
    expect(tab.region("Modifiers and chart")).to_contain_text("at 18 yd")
    box(tab, "Range").fill("")
    box(tab, "Range").press_sequentially("300mm")
    expect(tab.region("Modifiers and chart")).to_contain_text("(300 mm)")
    tab.tap("Range: more")
    expect(box(tab, "Range")).to_have_value("301")
    expect(unit_switch(tab, "Range")).to_have_value("mm")


@pytest.mark.parametrize("scale", ["25mm", "25"])
def test_the_box_follows_the_figure_scale(tab, scale):
    tab.go(f"{STANDARD_VOLLEY}&scale={scale}")
    expect(unit_switch(tab, "Range")).to_have_value("in")
    tab.choose("Range: unit", "cm")
    expect(tab.odds).to_have_text(answer(stargrunt.Fire(squad="regular:d12+d8", range="20cm", scale="25mm")))


def test_a_battle_keeps_the_unit_that_was_switched_to(tab):
    tab.skip_to_battle("rapid", TANKS)
    tab.tap(tab.unit("Panzer"))
    tab.choose("Range: unit", "cm")
    tab.tap("Sherman", "Target")
    box(tab, "Range").fill("30")
    tab.settle()
    tab.page.reload()
    expect(unit_switch(tab, "Range")).to_have_value("cm")
    tab.resolve()
    assert last_action(tab)["inputs"]["range"] == "30cm"
    tab.page.reload()
    tab.tap(tab.unit("Tiger"))
    expect(unit_switch(tab, "Range")).to_have_value("cm")


def test_in_webkit_typing_replaces_the_number_that_was_clicked(webkit):
    webkit.go(STANDARD_VOLLEY)
    for number in ("35", "12"):  # the second time, the box already has the focus
        webkit.settle()
        webkit.field("Range").click()
        ActionChains(webkit.driver).send_keys(number).perform()
        assert webkit.field("Range").get_property("value") == number


def test_each_distance_from_a_blast_stays_with_its_character(tab):
    tab.skip_to_battle("dog", CHARACTERS)
    tab.tap(tab.unit("Ann"))
    tab.tap("Blast", "Action")
    for name in ("Bill", "Ann", "Bea", "Bob"):
        tab.tap(name, "Target")
    for name, metres in {"Bill": "2", "Ann": "9", "Bob": "30"}.items():
        box(tab, f"Distance for {name}").fill(metres)
    expect(tab.sheet.locator("footer button").last).to_be_disabled()
    tab.tap("Ann", "Target")
    box(tab, "Distance for Bea").fill("15")
    tab.resolve()
    inputs = last_action(tab)["inputs"]
    assert list(zip(inputs["target"], inputs["distance"], strict=True)) == [("Bill", "2"), ("Bea", "15"), ("Bob", "30")]


def open_battle(tab, log):
    tab.go("#battle")
    tab.upload("Open a battle file", "battle.jsonl", log.encode())


def after(log, action, seed=1, **inputs):
    request = {"action": "battle", "command": "do", "log": log, "do": action, "inputs": inputs, "seed": seed}
    return log + firelane.handle(request)["append"]


def new_log(ruleset, roster):
    return firelane.handle({"action": "battle", "command": "new", "ruleset": ruleset, "roster": roster})["append"]


def first_to_owe(text, target):
    """The log of the first of the tank's shots that leaves this owed."""
    start = new_log("stargrunt", ARMOURED)
    logs = (after(start, "fire", seed, unit="Tank", target=target, range=10, also="observe") for seed in range(50))
    return next(log for log in logs if text in log)


def test_under_a_burst_nobody_and_a_stand_exclude_each_other(tab):
    open_battle(tab, first_to_owe("It touches B1", "B1"))
    tab.tap("Answer for Tank")
    first, second = "B1, stand 1", "B2, stand 1"
    for tapped, picked in [("nobody", ["nobody"]), (second, [second]), (second, ["nobody"]), (first, [first])]:
        tab.tap(tapped, "Stand")
        expect(lit(tab, "Stand")).to_have_text(picked)
    tab.tap("nobody", "Stand")
    tab.resolve()
    expect(tab.region("Last action")).to_contain_text("touches nobody")


def test_nobody_and_a_friend_who_saw_it_exclude_each_other(tab):
    open_battle(tab, first_to_owe("Which of ESU saw", "Truck"))
    tab.tap("Answer for Truck")
    group = "Friends who saw it"
    expect(lit(tab, group)).to_have_text(["nobody"])
    for tapped, picked in [("B1", ["B1"]), ("B2", ["B1", "B2"]), ("nobody", ["nobody"])]:
        tab.tap(tapped, group)
        expect(lit(tab, group)).to_have_text(picked)


def test_a_beaten_side_and_the_result_are_shown_with_the_report_a_tap_away(tab):
    log = after(new_log("dog", CHARACTERS), "edit", unit="Ann", hp=0, note="She fell")
    open_battle(tab, log)
    expect(tab.region("Outcome")).to_contain_text("Red")
    tab.tap("End the game")
    tab.resolve()
    expect(tab.region("Outcome")).to_contain_text("Blue wins")
    tab.tap("Report")
    expect(tab.sheet).to_contain_text("Blue wins")
    tab.tap("Close")
    tab.tap("Undo")
    expect(tab.page.get_by_role("heading", name="Turn 1")).to_be_visible()


def test_the_cover_picked_for_a_move_is_dropped_with_the_move(tab):
    tab.skip_to_battle("stargrunt", ROSTER)
    tab.aim("A1", "B1", "to 8 cm")
    tab.choose("Other action", "move")
    tab.tap("soft", "Ends in")
    tab.choose("Other action", "observe")
    tab.resolve()
    inputs = last_action(tab)["inputs"]
    assert inputs["also"] == "observe"
    assert "ends_in" not in inputs


def test_a_range_does_not_carry_over_to_another_target(tab):
    tab.skip_to_battle("rapid", TANKS)
    tab.tap(tab.unit("Sherman"))
    box(tab, "Range").fill("14")
    tab.tap("Panzer", "Target")
    expect(box(tab, "Range")).to_have_value("14")
    tab.tap("Tiger", "Target")
    expect(box(tab, "Range")).to_have_value("")


def test_a_picked_target_replaces_the_armour_in_the_box(tab):
    tab.go("#shot/rapid/fire?weapon=75L&range=12&armour=8")
    target = tab.page.get_by_role("combobox", name="Target", exact=True)
    (vehicle,) = target.select_option(index=1)
    expect(box(tab, "Armour")).to_have_value("")
    expect(tab.odds).to_have_text(answer(rapid.Fire(weapon="75L", range=12, target=vehicle)))
    box(tab, "Armour").fill("9")
    expect(tab.region("The shot").get_by_text(f"used in place of the {vehicle}'s own")).to_be_visible()


def test_an_inherited_input_is_explained_in_the_pages_words(tab):
    tab.go("#shot/dog/shot?weapon=smg&skill=60&range=25&burst=5&plus=weapon%3Dsniping-rifle")
    expect(tab.odds).to_contain_text("Change it, or clear it in this attempt.")
    expect(tab.odds).not_to_contain_text("plus")


@pytest.mark.parametrize("ruleset", ["stargrunt", "dog"])
def test_reinforcements_are_picked_from_the_lists(tab, ruleset):
    tab.skip_to_battle(ruleset)
    before = tab.page.locator(".unit").count()
    tab.tap("Battle menu")
    tab.tap("Reinforcements")
    tab.tap(tab.page.get_by_role("button", name="Add units to").last)
    tab.tap(tab.page.locator(".entry").first)
    tab.tap("Done")
    tab.resolve()
    expect(tab.page.locator(".unit")).to_have_count(before + (4 if ruleset == "stargrunt" else 1))


def test_reinforcements_load_from_a_file_with_its_warnings(tab):
    tab.skip_to_battle("rapid", TANKS)
    tab.tap("Battle menu")
    tab.tap("Reinforcements")
    roster = "side,name,weapon,armour,paint\nBlue,Königstiger,88,15,grey\n"
    tab.tap("Spreadsheet")
    tab.upload("Load a CSV or Excel file", "late.csv", roster.encode("utf-16"))
    tab.tap("Add these units")
    expect(tab.sheet.get_by_text("the column 'paint'")).to_be_visible()
    tab.tap("Remove Königstiger")
    tab.tap("Put back what was here")
    tab.page.reload()
    expect(tab.sheet.locator("footer")).to_contain_text("Königstiger")


def test_paper_options_are_sent_as_their_boxes_show_them(tab):
    tab.go("#rules")
    tab.choose("Rule set", "stargrunt")
    tab.tap("Paper")
    ruler = tab.region("Range stick")
    tab.tap(ruler.get_by_role("button", name="inches"))
    box(tab, "Stick length").fill("24")
    tab.tap("Add quality")
    tab.choose("Stick width: unit", "in")
    box(tab, "Stick width").fill("1")
    with tab.page.expect_request(lambda sent: '"print"' in (sent.post_data or "")) as asked:
        assert tab.download("Range stick (PDF)").startswith(b"%PDF")
    options = {"inches": True, "length": "24in", "width": "1in", "quality": ["untrained"]}
    assert options.items() <= asked.value.post_data_json.items()


def test_combats_bands_and_box_are_in_the_inches_that_the_table_is_measured_in(tab):
    tab.skip_to_battle("combat")
    tab.tap(tab.unit("BAR 1"))
    expect(unit_switch(tab, "Range")).to_have_value("in")
    tab.tap("to 15 in (250 yd)")
    expect(box(tab, "Range")).to_have_value("15")
    expect(unit_switch(tab, "Range")).to_have_value("in")


def test_another_weapon_brings_its_own_bands_and_clears_the_band_that_was_picked(tab):
    tab.skip_to_battle("dog")
    tab.aim("Sergeant", "Leader", "medium, to 300 m")
    tab.tap("medium pistol", "Weapon")
    expect(box(tab, "Range")).to_have_value("")
    expect(tab.button("medium, to 300 m")).to_have_count(0)
    tab.tap(tab.sheet.get_by_role("button", name="close, to"))
    expect(tab.sheet.locator("footer button").last).to_be_enabled()


def test_a_fault_names_an_input_as_its_label_does(tab):
    tab.go("#shot/stargrunt/fire?squad=regular:d12%2Bd8&range=20&band_size=wide")
    expect(tab.odds).to_contain_text("Band size: ")
    tab.skip_to_battle("rapid", TANKS)
    tab.tap(tab.unit("Panzer"))
    tab.tap("Sherman", "Target")
    box(tab, "Range").fill("far")
    expect(tab.sheet.get_by_role("alert")).to_contain_text("Range: ")


def test_a_named_condition_is_a_key_and_can_be_tapped_off_after_its_rules_have_gone(tab):
    use = "async (house) => (await import('./settings.js')).remember({ house })"
    tab.go("#shot/rapid/fire?weapon=75L&range=12")
    expect(tab.odds).to_contain_text("70% to hit")
    expect(tab.page.get_by_role("group", name="Conditions")).to_have_count(0)
    tab.page.evaluate(use, {"name": "Club", "text": "rapid.conditions.smoke = -2"})
    tab.tap("smoke -2")
    expect(tab.odds).to_contain_text("50% to hit")
    tab.page.evaluate(use, None)
    expect(tab.odds).to_contain_text("name no conditions")
    tab.tap("smoke ?")
    expect(tab.odds).to_contain_text("70% to hit")

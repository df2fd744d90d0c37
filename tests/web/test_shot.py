import pytest
from manual import ROOT, blocks
from playwright.sync_api import expect
from web.driving import STANDARD_VOLLEY, Tab, also_in_pyodide

import firelane

pytestmark = pytest.mark.browser

DOG = {"weapon": "medium rifle", "skill": 60, "range": 25, "burst": 3, "speed": "running"}
DOG_LINK = "#shot/dog/shot?weapon=medium+rifle&skill=60&range=25&burst=3&speed=running"


def engine(action, ruleset, procedure, situation, **more):
    return firelane.handle(
        {"action": action, "ruleset": ruleset, "procedure": procedure, "situation": situation} | more
    )


@also_in_pyodide
def test_every_procedure_has_a_form_whose_odds_are_the_engines(tab):
    tab.go("#shot")
    for ruleset in firelane.handle({"action": "rules"})["rulesets"]:
        tab.choose("Rule set", ruleset["name"])
        for procedure in ruleset["procedures"]:
            tab.choose("Procedure", procedure["name"])
            expected = engine("odds", ruleset["name"], procedure["name"], procedure["example"])
            expect(tab.odds).to_have_text(expected["answer"])


def test_odds_modifiers_and_chart_follow_the_taps(tab):
    tab.go(STANDARD_VOLLEY)
    details = tab.region("Modifiers and chart")
    expect(details.get_by_role("row", name="major")).to_contain_text("49.22%")
    tab.tap("soft")
    tab.tap("Range: less")
    tab.tap("Squad 1: add a die")
    tab.choose("Squad 1, die 3", "d6")
    situation = {"squad": "regular:d12+d8+d6", "range": 19, "cover": "soft"}
    expect(tab.odds).to_have_text(engine("odds", "stargrunt", "fire", situation)["answer"])
    expect(details).to_contain_text("soft cover")


def test_no_shot_and_bad_input_are_explained(tab):
    tab.go(DOG_LINK)
    distance = tab.page.get_by_role("textbox", name="Range")
    distance.fill("900")
    expect(tab.odds).to_contain_text("No shot: 900 m")
    expect(tab.button("Roll")).to_be_disabled()
    distance.fill("1,000")
    expect(tab.odds).to_contain_text("'1,000'")


def test_one_tap_rolls(tab):
    tab.go(DOG_LINK)
    tab.tap("Roll")
    seed = tab.sheet.get_by_text("Seed ").inner_text().split()[-1].strip(".")
    expect(tab.sheet.locator(".result")).to_have_text(engine("roll", "dog", "shot", DOG, seed=seed)["answer"])


def test_the_keypad_asks_for_each_die_and_takes_one_back(tab):
    tab.go("#shot/rapid/fire?weapon=75L&range=12&armour=8")
    tab.tap("Real dice")
    expect(tab.sheet.locator(".prompt")).to_contain_text("d10")
    tab.tap("7")
    expect(tab.sheet.locator(".prompt")).to_contain_text("penetrat")
    tab.tap("Back")
    expect(tab.sheet.locator(".prompt")).to_contain_text("hit")
    tab.tap("6")
    expect(tab.sheet.locator(".prompt")).to_contain_text("penetrat")
    tab.tap("3")
    expect(tab.sheet.locator(".result")).to_have_text("1 hit, no penetration")


def test_double_zero_is_a_hundred(tab):
    tab.go(DOG_LINK)
    tab.tap("Real dice")
    tab.tap(tab.sheet.get_by_role("button", name="0", exact=True))
    tab.tap("0")
    expect(tab.sheet.get_by_role("img", name="d100 showing 100")).to_be_visible()


def test_chits_are_drawn_by_name_and_the_rest_for_you(tab):
    tab.go("#shot/dirtside/chits?count=3&valid=all&armour=3")
    tab.tap("Real dice")
    tab.tap(tab.sheet.get_by_role("button", name="boom"))
    tab.tap("Roll the rest")
    expect(tab.sheet.locator(".result")).to_contain_text("estroyed")


def test_a_link_carries_its_rulings_to_another_phone(tab, phone):
    tab.go("#rules")
    tab.choose("Rule set", "dog")
    tab.tap("Rulings")
    tab.tap(tab.page.get_by_role("button", name="No close-range bonus"))
    tab.go("#shot")
    expected = engine("odds", "dog", "shot", DOG, rulings={"dog.close-damage": "example"})["answer"]
    expect(tab.odds).to_have_text(expected)
    tab.page.wait_for_url("**/*dog.close-damage=example*")

    other = Tab(phone, tab.address, tab.page.url.removeprefix(tab.address))
    expect(other.odds).to_have_text(expected)
    other.tap("Use my rules")
    expect(other.odds).to_have_text(engine("odds", "dog", "shot", DOG)["answer"])


def test_a_link_to_a_roll_shows_the_same_faces(tab):
    tab.go(f"{DOG_LINK}&seed=7")
    expect(tab.sheet.locator(".result")).to_have_text(engine("roll", "dog", "shot", DOG, seed=7)["answer"])


def test_the_manuals_link_opens(phone, server):
    (link,) = blocks(ROOT / "docs/guides/referee.md", "url")
    rolled = engine("roll", "stargrunt", "fire", {"squad": "regular:d12+d8", "range": 20}, seed=7)
    expect(Tab(phone, server, link.strip()).sheet.locator(".result")).to_have_text(rolled["answer"])


def test_the_last_values_are_kept(phone, server):
    first = Tab(phone, server)
    first.tap("hard")
    first.page.close()
    expect(Tab(phone, server).button("hard")).to_have_attribute("aria-pressed", "true")

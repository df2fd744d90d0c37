import io
import re
from urllib.parse import parse_qs

import pytest
from PIL import Image
from playwright.sync_api import expect
from web.driving import also_in_pyodide, only_in_pyodide

import firelane

pytestmark = pytest.mark.browser

HOUSE = 'name = "Caf\u00e9 <b>club</b>"\n[dog.weapons.medium-rifle]\ndamage = "2d6+9"\n'


def test_each_ruling_shows_its_effect(tab):
    tab.go("#rules")
    tab.choose("Rule set", "dog")
    tab.tap("Rulings")
    (book,) = firelane.handle({"action": "rules", "ruleset": "dog", "effects": True})["rulesets"]
    ruling = book["rulings"][0]
    expect(tab.region(ruling["id"]).locator(".headline")).to_have_text(
        [option["answer"] for option in ruling["effect"]["options"].values()]
    )


def test_house_rules_reach_the_tables_and_the_odds(tab):
    tab.go("#rules")
    tab.choose("Rule set", "dog")
    tab.tap("House")
    tab.upload("Load a file", "club.toml", b"[dog.wepons]\nx = 1")
    expect(tab.page.get_by_role("alert")).to_contain_text("weapons")
    tab.upload("Load a file", "club.toml", HOUSE.encode("cp1252"))
    expect(tab.page.get_by_text("read as Windows-1252")).to_be_visible()
    tab.upload("Load a file", "club.toml", HOUSE.encode("utf-16"))
    expect(tab.page.get_by_text("read as Windows-1252")).to_have_count(0)
    expect(tab.region("In force")).to_contain_text("Caf\u00e9 <b>club</b>")
    tab.tap("Tables")
    expect(tab.page.get_by_role("row", name="Medium rifle").first).to_contain_text("2d6+9")
    tab.go("#shot")
    shot = firelane.dog.Shot(weapon="medium rifle", skill=60, range=25, burst=3, speed="running")
    expect(tab.odds).to_have_text(firelane.odds(shot, rules=HOUSE).to_json()["answer"])


@also_in_pyodide
def test_a_tapped_cell_is_a_house_rule_and_a_link_carries_only_that(tab):
    tab.go("#rules")
    tab.choose("Rule set", "dog")
    tab.tap("House")
    tab.tap("Start a new one")
    tab.tap("Use these")
    expect(tab.region("In force")).to_contain_text("nothing is changed")
    tab.tap("Tables")
    tab.tap("Medium rifle, Damage: 2d6+2")
    box = tab.page.get_by_role("textbox", name="Medium rifle: Damage")
    expect(box).to_be_focused()
    box.fill("lots")
    box.press("Enter")
    expect(tab.sheet.get_by_role("alert")).to_contain_text("lots")
    box.fill("2d6 + 9")
    box.press("Enter")
    changed = tab.page.get_by_role("button", name="Medium rifle, Damage: 2d6+9")
    expect(changed).to_be_focused()

    tab.go("#shot")
    tab.page.wait_for_url(lambda url: "rules=version" in url)
    assert len(tab.page.url) < 500
    rules = parse_qs(tab.page.url.partition("?")[2])["rules"][0]
    assert rules.endswith('dog.weapons.medium-rifle.damage="2d6+9"')
    shot = firelane.dog.Shot(weapon="medium rifle", skill=60, range=25, burst=3, speed="running")
    expect(tab.odds).to_have_text(firelane.odds(shot, rules=HOUSE).to_json()["answer"])

    tab.go("#rules")
    tab.tap(changed)
    tab.tap("Put back 2d6+2")
    expect(tab.page.get_by_role("button", name="Medium rifle, Damage: 2d6+2", exact=True)).to_be_visible()
    tab.tap("House")
    expect(tab.page.get_by_role("textbox", name="House rules")).to_have_value(re.compile("^## House rules for"))


@also_in_pyodide
def test_a_sweep_and_a_comparison_are_plotted(tab):
    tab.go("#rules")
    tab.choose("Rule set", "dog")
    tab.tap("Plot")
    plot = tab.region("Plot").locator(".picture svg")
    expect(plot).to_contain_text("Range")
    tab.choose("Compare with", "dog.close-damage=example")
    expect(plot).to_contain_text("example")
    tab.tap("Save or copy for a forum")
    assert tab.download("Save as SVG").endswith((b"</svg>", b"</svg>\n"))
    picture = Image.open(io.BytesIO(tab.download("Save as PNG")))
    assert picture.format == "PNG"
    assert picture.convert("L").getextrema()[0] < 60
    for form, row in (("Markdown", "| rule | example | difference |"), ("BBCode", "[td][b]example[/b][/td]")):
        tab.tap(form)
        assert row in tab.page.get_by_role("textbox", name=form).input_value()
    tab.tap("Close")


@only_in_pyodide
def test_a_long_sweep_is_given_up_for_a_shot(tab):
    tab.go("#rules")
    tab.choose("Rule set", "dog")
    tab.tap("Plot")
    tab.choose("And", "skill")
    for axis, span in enumerate(["1..300", "1..300"]):
        tab.page.get_by_label("Over").nth(axis).fill(span)
    tab.settle()
    tab.page.keyboard.press("Enter")
    with tab.page.expect_worker():
        tab.go("#shot")
    expect(tab.odds).to_contain_text("70% to hit")


def test_every_procedure_has_a_first_plot(tab):
    tab.go("#rules")
    tab.tap("Plot")
    for ruleset in firelane.handle({"action": "rules"})["rulesets"]:
        tab.choose("Rule set", ruleset["name"])
        for procedure in (one for one in ruleset["procedures"] if one["inputs"]):
            tab.choose("Procedure", procedure["name"])
            tab.page.locator(".picture, [role=alert]").first.wait_for()
            tab.settle()
            assert tab.page.get_by_role("alert").all_inner_texts() == [], procedure["name"]


def test_the_served_page_offers_paper(tab):
    tab.go("#rules")
    tab.tap("Paper")
    assert tab.download("Reference sheet (PDF)").startswith(b"%PDF")
    tab.skip_to_battle("stargrunt")
    tab.tap("Battle menu")
    assert tab.download("Print the state of play").startswith(b"%PDF")

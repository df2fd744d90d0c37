import io
import json

import pytest
from battle_games import COMPANIES
from openpyxl import Workbook
from playwright.sync_api import expect
from web.driving import ROSTER, also_in_pyodide

import firelane
from firelane.kit.registry import ruleset_names

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


def shown(log):
    return firelane.handle({"action": "battle", "command": "show", "log": log})


def test_a_volley_takes_six_taps_and_a_repeat_two(tab):
    tab.skip_to_battle("stargrunt", ROSTER)
    tab.taps = 0
    tab.aim("A1", "B1", "to 16 cm")
    tab.tap("soft", "Cover")
    expect(tab.sheet.locator(".headline")).to_contain_text("to suppress")
    tab.resolve()
    tab.tap("Roll all pending tests")
    expect(tab.region("Pending")).to_have_count(0)
    expect(tab.unit("A1")).to_contain_text("acted")
    expect(tab.unit("B1")).to_contain_text("suppressed 1")
    assert tab.taps <= 6

    expect(tab.button("Again: A1 at B1")).to_have_count(0)
    tab.tap("Battle menu")
    tab.tap("End the turn")
    tab.resolve()
    tab.taps = 0
    tab.tap("Again: A1 at B1")
    tab.resolve()
    assert tab.taps <= 2
    assert [json.loads(line).get("do") for line in tab.exported().splitlines()].count("fire") == 2


def test_undo_takes_back_the_stand_the_marker_and_the_queue(tab):
    tab.skip_to_battle("stargrunt", ROSTER)
    board = tab.page.locator(".board")
    before = board.text_content()
    tab.aim("A1", "B1", "to 8 cm")
    tab.tap("Real dice")
    tab.throw(2, 2, 1, 1, 10, 1)
    expect(tab.region("Pending")).to_be_visible()
    after = board.text_content()
    tab.tap(tab.region("Pending").locator(".pick").last)
    expect(tab.unit("B1").get_by_text("1 stand", exact=True)).to_be_visible()

    tab.tap("Undo")
    expect(board).to_have_text(after)
    tab.tap("Undo")
    expect(board).to_have_text(before)
    expect(tab.region("Pending")).to_have_count(0)
    tab.tap("Redo")
    expect(board).to_have_text(after)
    expect(tab.region("Last action").locator(".die")).to_have_text(["2", "2", "1", "1", "10", "1"])


def test_a_breach_gives_its_reason_and_can_be_overruled(tab):
    tab.skip_to_battle("stargrunt", ROSTER)
    tab.tap("Battle menu")
    tab.tap("Note")
    tab.page.get_by_role("textbox", name="Note").fill("Dawn")
    tab.resolve()
    for _ in range(2):
        tab.aim("A1", "B1", "to 40 cm")
        tab.settle()
        reasons = tab.sheet.get_by_role("alert").all_inner_texts()
        label = tab.sheet.locator("footer button").last.inner_text()
        tab.resolve()
    assert label == "Overrule"
    assert "A1" in reasons[0]


def test_just_the_result_can_be_given(tab):
    tab.skip_to_battle("stargrunt", ROSTER)
    tab.aim("A1", "B1", "to 8 cm")
    tab.tap(tab.sheet.get_by_text("Give just the result"))
    tab.tap(tab.sheet.get_by_role("button", name="minor"))
    expect(tab.unit("B1")).to_contain_text("suppressed 1")


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_each_example_plays_a_shot_reports_it_and_has_a_form_for_every_action(tab, ruleset):
    tab.start_battle(ruleset)
    tab.tap(tab.page.locator(".unit").first)
    tab.tap(tab.page.get_by_role("group", name="Target", exact=True).get_by_role("button").first)
    tab.page.get_by_role("textbox", name="Range").fill("5")
    expect(tab.sheet.locator(".headline")).to_contain_text("%")
    tab.resolve()
    log = tab.exported()
    assert shown(log)["undo"]
    tab.tap("Battle menu")
    tab.tap("Report")
    report = firelane.handle({"action": "battle", "command": "report", "log": log})
    assert tab.download("Save as Markdown").decode() == report["markdown"]
    tab.tap("Close")

    for action, form in shown(log)["forms"].items():
        tab.button("Battle menu").dispatch_event("click")
        tab.choose("Any other action", action)
        expect(tab.sheet).to_contain_text(form["summary"])
        tab.page.keyboard.press("Escape")


def test_a_name_that_looks_like_markup_is_shown_as_typed(tab):
    tab.start_battle("stargrunt", ROSTER.replace("B1", MARKUP))
    tab.aim("A1", MARKUP, "to 8 cm")
    tab.resolve()
    expect(tab.unit(MARKUP)).to_be_visible()
    expect(tab.region("Last action")).to_contain_text(MARKUP)
    tab.tap("Battle menu")
    tab.tap("Report")
    expect(tab.sheet).to_contain_text(MARKUP)
    expect(tab.page.locator("main img")).to_have_count(0)
    tab.tap("Close")


@also_in_pyodide
def test_a_roster_from_excel_loads_as_the_clean_one(tab):
    tab.go("#battle")
    saved = ROSTER.replace(",", ";").replace("A2", "\u00c9clair").replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "cp1252"):
        tab.upload("Load a roster", "forces.csv", saved.encode(encoding))
        expect(tab.region("Start")).to_contain_text("NAC (2) against ESU (1)")
        tab.tap("Remove \u00c9clair")


@also_in_pyodide
def test_a_loaded_rosters_warnings_stay_on_the_screen(tab):
    tab.go("#battle")
    saved = "side,name,weapon,armour\nA,3x {},75,5\nArrive on turn 3,,,\n,Gun,75,5\nB,Tank,75,5".format("Жук")
    tab.upload("Load a roster", "forces.csv", saved.encode("cp1251"))
    expect(tab.region("Start")).to_contain_text("A (4)")
    expect(tab.page.get_by_text("read as Windows-1252")).to_be_visible()
    expect(tab.page.get_by_text("forces.csv, row 3: 'Arrive on turn 3' was skipped")).to_be_visible()


def test_a_loaded_scenario_picks_its_scale(tab):
    tab.go("#battle")
    unit = '{ name = "Squad", quality = "green", men = 4, small_arm = "smg" }'
    sides = "".join(f'[[side]]\nname = "{side}"\nunits = [{unit}]\n' for side in "AB")
    tab.upload("Load a roster", "game.toml", f'scale = "25mm"\n{sides}'.encode())
    expect(tab.region("Start")).to_contain_text("A (1)")
    expect(tab.button("25mm")).to_have_attribute("aria-pressed", "true")


def test_a_workbook_loads(tab):
    book, saved = Workbook(), io.BytesIO()
    for line in ROSTER.replace("A2", "Sheeted").splitlines():
        book.active.append(line.split(","))
    book.save(saved)
    tab.go("#battle")
    tab.upload("Load a roster", "forces.xlsx", saved.getvalue())
    expect(tab.region("NAC")).to_contain_text("Sheeted")


def test_a_battle_moves_to_and_from_the_command_line(tab, cli, tmp_path):
    game, roster = tmp_path / "game.jsonl", tmp_path / "forces.csv"
    roster.write_text(ROSTER)
    cli(f"battle new {game} --ruleset stargrunt --roster {roster}")
    cli(f"battle do {game} activate --unit A2 --actions move,observe")
    tab.go("#battle")
    tab.upload("Open a battle file", "game.jsonl", game.read_bytes() + b'{"half a li')
    expect(tab.unit("A2")).to_contain_text("acted")
    tab.aim("A1", "B1", "to 8 cm")
    tab.resolve()
    log = tab.exported()
    assert log.startswith(game.read_text())
    game.write_text(log)
    ran = cli(f"battle show {game} --json")
    assert json.loads(ran.out)["units"]["A1"]["activated"]
    assert ran.err == ""


def test_a_battle_keeps_its_rules_and_comes_back_from_the_shelf(tab):
    tab.skip_to_battle("stargrunt", ROSTER)
    tab.aim("A1", "B1", "to 8 cm")
    tab.resolve()
    log, board = tab.exported(), tab.page.locator(".board").text_content()
    tab.tap("Battle menu")
    tab.tap("Put this battle away")
    tab.go("#rules")
    tab.tap("Rulings")
    tab.tap(tab.page.get_by_role("button", name="remainder-roll"))
    tab.go("#battle")
    tab.tap(tab.button("Resume").first)
    expect(tab.page.locator(".board")).to_have_text(board)
    assert tab.exported() == log


def test_men_and_weapons_change_stands_by_taps(tab):
    tab.skip_to_battle("stargrunt", ROSTER)
    tab.tap(tab.unit("B1"))
    tab.choose("Other actions", "Reorganise")
    tab.tap("Men of stand 1: less")
    tab.tap("Men of stand 2: more")
    for stand in (1, 2):
        tab.tap("saw", f"Support of stand {stand}")
    tab.resolve()
    stands = shown(tab.exported())["units"]["B1"]["state"]["stands"]
    assert [(stand["men"], stand["support"]) for stand in stands] == [(3, []), (5, ["saw"])]


def test_a_band_is_not_kept_for_another_weapon_and_a_unit_opens_on_what_it_owes(tab):
    tab.skip_to_battle("stargrunt", COMPANIES)
    tab.aim("APC", "A1", tab.page.get_by_role("group", name="Range", exact=True).get_by_role("button").first)
    tab.tap("GMS-L", "Weapon")
    expect(tab.sheet.locator(".headline")).to_have_text("Pick the range.")
    tab.tap("Close")
    tab.aim("A1", "B1", "to 8 cm")
    tab.tap(tab.sheet.get_by_text("Give just the result"))
    tab.tap(tab.sheet.get_by_role("button", name="minor"))
    expect(tab.unit("B1")).to_contain_text("owes 1")
    tab.tap(tab.unit("B1"))
    expect(tab.sheet).to_contain_text("B1 tests confidence")


def test_a_stand_to_lose_is_asked_for_and_is_no_fault(tab):
    tab.skip_to_battle("stargrunt", ROSTER)
    tab.aim("A1", "B1", "to 8 cm")
    tab.resolve()
    tab.tap(tab.unit("B1"))
    expect(tab.sheet.locator(".verdict")).to_have_text("Pick the stand.")
    expect(tab.button("Remove")).to_be_disabled()
    tab.tap("2 (4 men with advanced rifle)")
    tab.resolve()
    assert shown(tab.exported())["units"]["B1"]["stands"] == 1

"""Playing on a map."""

import json
import re

import pytest
from map_games import HEDGEROWS, duel
from playwright.sync_api import expect
from web.driving import also_in_pyodide

from firelane import handle

pytestmark = pytest.mark.browser

_ON_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(document.querySelector(".pieces").getScreenCTM());
  return [point.x, point.y];
}"""
SHERMANS = [{"name": "Sherman", "count": 2, "at": [30, 10]}]
PANTHERS = [{"name": "Panther", "at": [30, 30]}, {"name": "Ambush", "vehicle": "Tiger", "at": [60, 40], "hidden": True}]


def opened(tab, scenario, computer=()):
    log = handle({"action": "battle", "command": "new", "roster": scenario})["append"]
    tab.go("#battle")
    tab.upload("Open a battle file", "game.jsonl", log.encode())
    for side in (side["name"] for side in scenario["side"]):
        tab.tap(tab.sheet.get_by_role("group", name=side).get_by_text("Computer" if side in computer else "Person"))
    begin(tab)


def begin(tab):
    tab.tap("Begin")
    expect(tab.page.get_by_role("group", name="Map")).to_be_visible()
    expect(tab.page.locator(".tap-guard")).to_have_count(0)
    tab.settle()


def tap_at(tab, point):
    tab.page.touchscreen.tap(*tab.page.evaluate(_ON_SCREEN, point))


def drag(tab, start, end):
    mouse = tab.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=3)
    mouse.up()


def drag_on_the_table(tab, start, end):
    drag(tab, *(tab.page.evaluate(_ON_SCREEN, point) for point in (start, end)))


def says(tab, words):
    expect(tab.page.locator(".caption")).to_contain_text(words)
    tab.settle()


def units_in(tab):
    return handle({"action": "battle", "command": "show", "log": tab.exported()})["units"]


@also_in_pyodide
def test_a_player_moves_fires_and_is_answered_by_the_computer(tab):
    opened(tab, duel("rapid", SHERMANS, PANTHERS), computer=["Blue"])
    expect(tab.page.get_by_text("Ambush")).to_have_count(0)
    tap_at(tab, (30, 10))
    says(tab, "It can move 12 in. It sees 1 of the enemy.")
    expect(tab.page.locator(".reach")).to_be_visible()
    expect(tab.page.locator(".words.odds")).to_contain_text("%")
    drag_on_the_table(tab, (30, 10), (30, 18))
    says(tab, "Sherman 1 moves 8 in")
    tab.tap("Finish moving")
    expect(tab.region("Score")).to_contain_text("You, to fire")
    expect(tab.page.get_by_text("Ambush")).to_have_count(0)
    tap_at(tab, (30, 18))
    says(tab, "Tap a target.")
    tap_at(tab, units_in(tab)["Panther"]["at"])
    expect(tab.sheet).to_contain_text(re.compile(r"Range [\d.]+ in, cover: none, aspect: front"))
    tab.resolve()
    says(tab, "Sherman 1 fires")
    expect(tab.page.locator(".shot.latest")).to_have_count(1)


def test_two_people_at_one_screen_each_see_only_their_own_hidden_units(tab):
    opened(tab, duel("rapid", SHERMANS, PANTHERS))
    expect(tab.unit("Panther")).to_have_count(1)
    expect(tab.unit("Ambush")).to_have_count(0)
    tab.tap("Finish moving")
    tab.tap("Blue's view")
    expect(tab.unit("Ambush")).to_have_count(1)
    tab.tap("Finish moving")
    expect(tab.unit("Ambush")).to_have_count(0)


def test_an_undone_move_of_the_computers_waits_even_after_a_reload(tab):
    opened(tab, duel("rapid", SHERMANS, PANTHERS), computer=["Red"])
    expect(tab.page.locator(".reason")).to_contain_text("Sherman 1")
    tab.tap("Undo")
    expect(tab.button("Play on")).to_be_visible()
    tab.settle()
    tab.page.reload()
    expect(tab.button("Play on")).to_be_visible()
    assert json.loads(tab.exported().splitlines()[-1])["kind"] == "undo"
    tab.tap("Play on")
    expect(tab.region("Score")).to_contain_text("You, to move")


def test_deploying_turning_and_moving_need_no_dragging(tab):
    tab.go("#battle")
    tab.choose("Rule set", "rapid")
    tab.paste_rows(HEDGEROWS, "Open all of it")
    tab.tap("Start the battle")
    begin(tab)
    tab.tap("Next unit")
    says(tab, "Drag it, or tap where it goes.")
    tap_at(tab, (20, 20))
    says(tab, "outside the deployment area")
    expect(tab.button("Place")).to_be_disabled()
    tap_at(tab, (22, 3))
    tab.tap("Place")
    says(tab, "Panther 1 is placed")
    tab.tap("Finish deploying")
    expect(tab.region("Score")).to_contain_text("You, to move")
    before = units_in(tab)["Panther 2"]["at"]
    tab.page.get_by_role("group", name="Map").get_by_role("button", name="Panther 2").press("Enter")
    says(tab, "It can move")
    for key in ("Shift+ArrowUp", "ArrowUp", "]"):
        tab.page.keyboard.press(key)
        tab.settle()
    tab.page.keyboard.press("Enter")
    says(tab, "Panther 2 moves 5 in")
    units = units_in(tab)
    assert units["Panther 1"]["at"] == pytest.approx([22, 3], abs=0.5)
    assert (units["Panther 2"]["at"], units["Panther 2"]["facing"]) == ([before[0], before[1] + 5], 15)


def test_a_unit_that_has_just_moved_is_turned_by_its_handle(tab):
    opened(tab, duel("rapid", SHERMANS, PANTHERS))
    drag_on_the_table(tab, (30, 10), (30, 18))
    says(tab, "Drag its handle")
    box = tab.page.locator(".handle circle").bounding_box()
    drag(tab, (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), tab.page.evaluate(_ON_SCREEN, (45, 18)))
    expect(tab.page.locator(".counter.ghost")).to_have_count(0)
    tab.settle()
    assert units_in(tab)["Sherman 1"]["facing"] == 90


def test_a_finished_game_is_stepped_through_without_changing_it(tab):
    played = handle({"action": "play", "scenario": duel("rapid", SHERMANS, PANTHERS), "seed": 1})
    tab.go("#battle")
    tab.upload("Open a battle file", "game.jsonl", played["log"].encode())
    tab.tap(tab.region("Outcome").get_by_role("button"))
    says(tab, "The start of the game.")
    tab.tap("Next")
    expect(tab.page.locator(".reason")).to_contain_text("Sherman")
    expect(tab.page.get_by_role("heading", name="Turn 1 of 4")).to_be_visible()
    tab.tap("Leave")
    expect(tab.page.get_by_role("heading", name="Game over")).to_be_visible()
    assert tab.exported() == played["log"]

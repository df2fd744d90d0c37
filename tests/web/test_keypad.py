"""Real dice, with the slips that a referee makes and a network that drops requests."""

import re

import pytest
from playwright.sync_api import expect
from web.driving import ROSTER

pytestmark = pytest.mark.browser

BURST = "#shot/combat/fire?weapon=lmg-bipod&range=100&figures=3"
GUN = "#shot/rapid/fire?weapon=75L&range=12&armour=8"
COMBAT = "side,name,weapon,figures\nA,Rifles,rifle-1910,3\nB,Pair,rifle-1910,2\n"


class Network:
    """While it is `held`, requests wait. They are then sent on, or dropped."""

    def __init__(self, page):
        self.held, self._waiting = False, []
        page.route("**/api", lambda route: self._waiting.append(route) if self.held else route.continue_())
        self._page = page

    def release(self, *, drop=False):
        while not self._waiting:
            self._page.wait_for_timeout(10)
        self.held = False
        while self._waiting:
            route = self._waiting.pop()
            route.abort() if drop else route.continue_()


@pytest.fixture
def network(tab):
    yield Network(tab.page)
    tab.page.unroute("**/api")


def prompt(tab):
    return tab.sheet.locator(".prompt")


def face(within, words):
    return within.get_by_role("button", name=f"Change the {words}", exact=True)


def start_real_dice(tab, link):
    tab.go(link)
    tab.tap("Real dice")
    expect(prompt(tab)).to_be_visible()


def double_tap(tab, button):
    """The second tap comes once the page has changed under the finger."""
    box = button.bounding_box()
    spot = box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2
    tab.page.touchscreen.tap(*spot)
    tab.page.locator(".tap-guard").wait_for(state="attached")
    tab.page.touchscreen.tap(*spot)


def test_back_takes_back_a_tens_digit_and_leaves_the_die_before_it(tab):
    start_real_dice(tab, BURST)
    for key in "459":
        tab.tap(key)
    expect(tab.sheet.locator(".digits")).to_have_text("9_")
    tab.tap("Back")
    tab.tap("8")
    tab.tap("Change the digit 8")
    for key in "71":
        tab.tap(key)
    expect(tab.sheet.locator(".hand .die")).to_have_text(["45", "71", "d100"])


def test_the_face_that_ends_a_shot_can_be_changed(tab):
    start_real_dice(tab, GUN)
    expect(prompt(tab)).to_have_text(re.compile(r"Roll a d10 \(to hit\)\. \d or more hits"))
    tab.throw(6, 3)
    expect(tab.sheet.locator(".result")).to_have_text("1 hit, no penetration")
    tab.tap(face(tab.sheet, "d10 showing 3"))
    tab.throw(10)
    expect(tab.sheet.locator(".result")).to_have_text("1 hit, 1 penetration")
    tab.tap("Back")
    expect(prompt(tab)).to_contain_text("penetration")


def test_the_face_that_ends_a_volley_can_be_changed_after_a_reload(tab):
    tab.skip_to_battle("stargrunt", ROSTER)
    tab.aim("A1", "B1", "to 8 cm")
    tab.tap("Real dice")
    expect(prompt(tab)).to_contain_text("A1 fires")
    tab.throw(2, 1, 1, 1)
    expect(tab.unit("B1")).to_contain_text("suppressed 1")
    tab.settle()
    tab.page.reload()
    card = tab.region("Last action")
    expect(card.locator(".die")).to_have_text(["2", "1", "1", "1"])
    tab.tap(card.locator(".face").last)
    tab.throw(4)
    expect(card.locator(".die")).to_have_text(["2", "1", "1", "4"])
    expect(tab.unit("B1")).not_to_contain_text("suppressed")


def test_just_the_result_is_given_for_all_the_firers_or_for_each(tab):
    tab.skip_to_battle("combat", COMBAT)
    tab.tap(tab.unit("Rifles"))
    tab.tap("Pair", "Target")
    tab.page.get_by_role("textbox", name="Range").fill("5")
    tab.page.get_by_role("textbox", name="Firers").fill("3")
    expect(tab.sheet.locator(".headline")).to_contain_text("3")
    tab.settle()
    tab.tap(tab.sheet.get_by_text("Give just the result"))
    tab.tap("1 figure removed")
    expect(tab.region("Last action")).to_contain_text("no effect. (2 times)")
    expect(tab.region("Last action")).to_contain_text("Pair loses 1 figure in all, and has 1 left.")
    tab.tap("Undo")
    tab.aim("Rifles", "Pair", "to 5 in (50 yd)")
    tab.page.get_by_role("textbox", name="Firers").fill("3")
    tab.settle()
    tab.tap("Real dice")
    tab.tap("Give just the result")
    for firer in (2, 3):
        tab.tap("No effect")
        expect(prompt(tab)).to_contain_text(f"({firer} of 3)")
    tab.tap("No effect")
    expect(tab.sheet).to_have_count(0)
    expect(tab.unit("Pair")).to_contain_text("2 of 2")
    expect(tab.region("Last action").locator(".die")).to_have_count(0)
    tab.tap("Change a result")
    tab.tap("1 figure removed")
    expect(tab.unit("Pair")).to_contain_text("1 of 2")


def test_faces_tapped_while_waiting_outlast_a_dropped_request(tab, network):
    start_real_dice(tab, GUN)
    network.held = True
    tab.tap("6")
    network.release(drop=True)
    expect(tab.button("Retry")).to_be_visible()
    network.held = True
    tab.tap("Retry")
    tab.tap("3")
    network.release()
    expect(tab.sheet.locator(".result")).to_have_text("1 hit, no penetration")


def test_each_dropped_step_of_a_battle_can_be_retried(tab, network):
    def dropped(*tap):
        tab.settle()
        network.held = True
        tab.tap(*tap)
        network.release(drop=True)
        tab.tap("Retry")

    tab.skip_to_battle("stargrunt", ROSTER)
    dropped(tab.unit("A1"))
    tab.tap("B1", "Target")
    dropped("to 8 cm", "Range")
    expect(tab.sheet.locator(".headline")).to_contain_text("%")
    dropped(tab.sheet.locator("footer button").last)
    expect(tab.unit("A1")).to_contain_text("acted")
    dropped("Undo")
    expect(tab.unit("A1")).not_to_contain_text("acted")


def test_a_double_tap_does_not_reach_what_comes_under_the_finger(tab):
    tab.skip_to_battle("stargrunt", ROSTER)
    tab.aim("A1", "B1", "to 8 cm")
    tab.settle()
    double_tap(tab, tab.sheet.locator("footer button").last)
    expect(tab.unit("A1")).to_contain_text("acted")
    assert tab.page.url.endswith("#battle")

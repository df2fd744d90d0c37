"""Whole activations, and the end of a game, tapped as a referee taps them."""

import pytest
from playwright.sync_api import expect
from web.driving import ROSTER

pytestmark = pytest.mark.browser


def miss(tab):
    tab.tap(tab.sheet.get_by_text("Give just the result"))
    tab.tap(tab.sheet.get_by_role("button", name="No success"))
    expect(tab.sheet).to_have_count(0)


def test_a_unit_moves_and_then_fires_and_again_finds_it_in_its_new_cover(tab):
    tab.skip_to_battle("stargrunt", ROSTER)
    tab.aim("A1", "B1", "to 16 cm")
    miss(tab)
    tab.tap(tab.unit("B1"))
    tab.tap("Move")
    tab.tap("hard", "Cover")
    tab.resolve()
    tab.aim("B1", "A2", "to 12 cm")
    expect(tab.sheet.locator("footer button").last).to_have_text("Fire")
    miss(tab)

    tab.tap("Battle menu")
    tab.tap("End the turn")
    tab.resolve()
    tab.tap("Again: B1 at A2")
    tab.choose("Other action", "move")
    tab.tap("soft", "Ends in")
    miss(tab)
    expect(tab.unit("B1")).to_contain_text("soft cover")
    tab.tap("Again: A1 at B1")
    tab.tap("to 16 cm", "Range")
    miss(tab)
    expect(tab.region("Last action")).to_contain_text("soft cover")


def test_a_side_is_wiped_out_and_the_game_is_ended(tab):
    tab.skip_to_battle("stargrunt", ROSTER)
    tab.aim("A1", "B1", "to 8 cm")
    tab.tap(tab.sheet.get_by_text("Give just the result"))
    tab.tap(tab.sheet.get_by_role("button", name="2 stands lost").first)
    expect(tab.page.get_by_text("ESU is wiped out. You can end the game.").first).to_be_visible()
    tab.tap("End the game")
    tab.resolve()
    expect(tab.region("Outcome")).to_contain_text("NAC wins: ESU is wiped out.")
    tab.tap("Undo")
    expect(tab.button("End the game")).to_be_visible()

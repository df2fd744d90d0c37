"""A large handful of real dice, given as counts."""

import pytest
from playwright.sync_api import expect
from web.driving import Tab

from firelane.gamefiles import starters

pytestmark = pytest.mark.browser

ADD_GAME = "async (text) => (await (await import('./games.js')).addGame(text)).id"


def test_a_referee_counts_the_dice_and_corrects_a_slip(phone, server):
    tab = Tab(phone, server)

    def give(counts):
        tab.settle()
        for label, count in counts.items():
            tab.sheet.get_by_label(label, exact=True).fill(str(count))

    tab.page.locator("main").wait_for()
    game = tab.page.evaluate(ADD_GAME, starters.text("hedgerow"))
    tab.start_battle(game, "side,name,weapon,figures\nA,Guns,lmg,5\nB,Squad,rifle,10\n")
    tab.aim("Guns", "Squad", "to 36 in")
    tab.tap("Real dice")
    expect(tab.sheet.locator(".prompt")).to_contain_text("roll 20d6")
    tab.tap("Say how many")
    give({"How many show 4 or more?": 21})
    expect(tab.button("Give 0 to 20")).to_be_disabled()
    give({"How many show 4 or more?": "", "1": 11, "6": 8})
    expect(tab.button("19 of 20 given")).to_be_disabled()
    give({"6": 9})
    tab.tap("Enter")
    expect(tab.sheet.locator(".prompt")).to_contain_text("roll 9d6")
    tab.tap("Back")  # the whole handful goes back at once
    expect(tab.sheet.locator(".prompt")).to_contain_text("roll 20d6")
    give({"How many show 4 or more?": 8})
    tab.tap("Enter")
    expect(tab.sheet.locator(".prompt")).to_contain_text("roll 8d6")
    give({"2": 5, "5": 3})
    tab.tap("Enter")
    expect(tab.unit("Squad")).to_contain_text("7 of 10")

    tab.tap(tab.page.get_by_role("button", name="8 hits"))
    give({"How many show 4 or more?": 6})
    tab.tap("Enter")
    expect(tab.sheet.locator(".prompt")).to_contain_text("roll 6d6")
    give({"How many show 4 or more?": 1})
    tab.tap("Enter")
    expect(tab.unit("Squad")).to_contain_text("9 of 10")
    tab.assert_no_faults()

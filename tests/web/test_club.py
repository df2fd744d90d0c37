"""The pump house on three phones, from the referee's tap on Share to a server that is killed in mid-game."""

from contextlib import ExitStack

import pytest
from club_games import PUMP_HOUSE, serving
from playwright.sync_api import expect
from web.driving import PHONE, Tab

pytestmark = pytest.mark.browser


def link_for(referee, seat):
    referee.tap(referee.sheet.get_by_role("button", name=seat))
    expect(referee.sheet.get_by_alt_text(f"The QR code for {seat}")).to_be_visible()
    return "#" + referee.sheet.get_by_label(f"The link for {seat}").input_value().split("#")[1]


def test_three_phones_share_one_battle(browser, tmp_path, cli):
    with ExitStack() as held:

        def phone(at):
            return Tab(held.enter_context(browser.new_context(**PHONE)), server.address, at)

        server = held.enter_context(serving(tmp_path))
        referee = phone("#battle")
        referee.start_battle("stargrunt", PUMP_HOUSE)
        referee.tap("Battle menu")
        referee.tap("Share")
        referee.tap("Share this battle")
        attacker, defender = (phone(link_for(referee, seat)) for seat in ("Left flank", "Trenches"))
        expect(defender.unit("Bunker 1")).to_be_visible()
        expect(attacker.unit("PA")).to_be_visible()
        assert "Bunker 1" not in attacker.page.content()
        assert "Take the pump house" not in defender.page.content()
        expect(attacker.button("Undo")).to_have_count(0)

        attacker.aim("1A", "Trench 1", "to 8 cm")
        attacker.tap("Real dice")
        attacker.throw(4, 2, 1, 4, 1, 10, 1, 1, 6)
        expect(attacker.region("Seat")).to_contain_text("Waiting for Trenches")
        expect(defender.region("Seat")).to_contain_text("Your turn")

        # The attacker's phone is off the Wi-Fi while the defender chooses a stand and the server is restarted.
        attacker.page.context.set_offline(True)
        defender.tap(defender.region("Pending").locator(".pick").last)
        expect(defender.unit("Trench 1")).to_contain_text("1 stand")
        server.kill()
        expect(defender.region("Seat")).to_contain_text("Not connected")
        held.enter_context(serving(tmp_path, port=server.port))
        attacker.page.context.set_offline(False)
        expect(attacker.unit("Trench 1")).to_contain_text("1 stand")

        (file,) = tmp_path.glob("shared-battles/*.jsonl")
        assert cli(f"battle do {file} reveal --unit 'Bunker 1'").status == 0
        expect(attacker.unit("Bunker 1")).to_be_visible()

        referee.tap("Replace this link")
        referee.tap("Replace this link")
        expect(defender.region("Seat")).to_contain_text("ask the referee for a new one")
        for tab in (referee, attacker, defender):
            tab.assert_no_faults()

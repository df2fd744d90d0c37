"""The first screen, and moving between the page's jobs."""

import pytest
from playwright.sync_api import expect
from web.driving import Tab

pytestmark = pytest.mark.browser


def test_a_newcomer_is_offered_four_jobs_and_comes_back_to_the_last(phone, server):
    tab = Tab(phone, server, "")
    page = tab.page
    for job in ("Work out a shot", "Play a battle", "Prepare a scenario", "Write house rules"):
        expect(page.get_by_role("link", name=job)).to_be_in_viewport(ratio=1)
    tab.tap(page.get_by_role("link", name="Write house rules"))
    expect(page.get_by_role("navigation")).to_have_text("TablesRulingsHousePlotPaper")
    tab.tap(page.get_by_role("link", name="Home"))
    tab.tap(page.get_by_role("link", name="Rapid Decision gunnery"))
    expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(["Home", "Shot", "Battle", "Tables"])
    expect(tab.odds).to_contain_text("to hit")
    page.goto(server)
    expect(page.get_by_role("combobox", name="Rule set")).to_have_value("rapid")
    expect(tab.button("Roll")).to_be_visible()
    tab.assert_no_faults()

import base64
import io
import json
import shutil

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect
from printing.measuring import Printed
from web.driving import PHONE, ROSTER, STANDARD_VOLLEY, Tab
from web.running import hosted, launch_options, shell_options
from web.test_own_games import GAME, link_to

import firelane
from firelane.web.page import STATIC, start_json
from firelane.web.site import write_service_worker

pytestmark = pytest.mark.browser

_ASK = "async (one) => (await import('./engine.js')).ask(one)"
_STARTED_COLD = "async () => (await import('./engine.js')).engine.get().cold"
_ODDS_ARE_KEPT = """async () => {
  while (!(await caches.match("odds-both"))) await new Promise((resolve) => setTimeout(resolve, 50));
}"""
_NEWER_IS_KEPT = """async () => {
  const { offline } = await import("./offline.js");
  await (await navigator.serviceWorker.ready).update();
  while (!offline.get().newer) await new Promise((resolve) => setTimeout(resolve, 50));
}"""


@pytest.fixture
def restart(engines, tmp_path):
    """Starts a browser on the same profile each time."""
    return lambda options: engines.chromium.launch_persistent_context(tmp_path / "profile", **options(), **PHONE)


def wait_until_kept(tab):
    expect(tab.page.get_by_text("Ready for offline")).to_be_visible()


def _loading_a_workbook():
    book, saved = Workbook(), io.BytesIO()
    for row in (["side", "name", "weapon"], ["Axis", "Tiger", "88"]):
        book.active.append(row)
    book.save(saved)
    return {
        "action": "scenario",
        "about": "open",
        "ruleset": "rapid",
        "content": base64.b64encode(saved.getvalue()).decode(),
    }


def test_with_no_server_and_a_restarted_browser_the_battle_goes_on(site_folder, restart, cli):
    with hosted(site_folder) as address, restart(launch_options) as browser:
        tab = Tab(browser, address)
        wait_until_kept(tab)
        session = browser.new_cdp_session(tab.page)
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        tab.start_battle("stargrunt", ROSTER)
        tab.aim("A2", "B1", "to 40 cm")
        tab.resolve()
        tab.settle()
        session.send("Network.clearBrowserCache")

    with restart(launch_options) as browser:
        tab = Tab(browser, address, at="")
        expect(tab.unit("A2")).to_contain_text("acted")
        wait_until_kept(tab)
        assert tab.page.evaluate(_STARTED_COLD) is False
        tab.aim("A1", "B1", "to 24 cm")
        tab.resolve()
        expect(tab.unit("A1")).to_contain_text("acted")

        tab.go(STANDARD_VOLLEY)
        odds = json.loads(cli("odds stargrunt fire --squad regular:d12+d8 --range 20 --json").out)
        expect(tab.odds).to_have_text(odds["answer"])
        situation = {"squad": "regular:d12+d8", "range": 20}
        request = {"action": "odds", "ruleset": "stargrunt", "procedure": "fire", "situation": situation}
        assert tab.page.evaluate(_ASK, request) == odds

        # The first visit used none of these, so their wheels can only have been saved in the background.
        tab.go("#rules")
        tab.tap("Paper")
        assert "Firing at infantry" in Printed(tab.download("Reference sheet (PDF)")).text
        request = {"action": "print", "print": "handouts", "scenario": {"example": "bocage-farm"}, "balance": False}
        assert [file["pages"] for file in tab.page.evaluate(_ASK, request)["files"][1:]] == [2, 2]
        request = {"action": "balance", "scenario": {"example": "rapid-scenario"}, "brief": True}
        assert tab.page.evaluate(_ASK, request)["wins"] == pytest.approx(firelane.handle(request)["wins"])
        assert "Tiger" in json.dumps(tab.page.evaluate(_ASK, _loading_a_workbook()))
        tab.go(link_to(GAME))
        expect(tab.odds).to_have_text("33% to kill anyone")
        tab.assert_no_faults()


def test_a_new_version_waits_until_the_game_is_over(restart, tmp_path):
    """Python plays no part in this, so the site has a worker that only says that it is ready."""
    folder = shutil.copytree(STATIC, tmp_path / "host" / "club")
    (folder / "start.json").write_text(start_json("browser"), encoding="utf-8")
    (folder / "python").mkdir()
    (folder / "python" / "worker.js").write_text("postMessage({ ready: true });")
    write_service_worker(folder)
    with hosted(folder) as address:
        with restart(shell_options) as browser:
            tab = Tab(browser, address)
            wait_until_kept(tab)
            tab.page.evaluate("async () => (await import('./battle/saved.js')).begin('The log of a battle')")
            index = folder / "index.html"
            index.write_text(index.read_text().replace("<title>Firelane", "<title>Newer"))
            write_service_worker(folder)
            tab.page.evaluate(_NEWER_IS_KEPT)
            expect(tab.button("Update")).to_have_count(0)

        with restart(shell_options) as browser:
            tab = Tab(browser, address)
            wait_until_kept(tab)
            expect(tab.page).to_have_title("Firelane")
            expect(tab.button("Update")).to_have_count(0)
            tab.page.evaluate("async () => (await import('./battle/saved.js')).putAway('A battle')")
            tab.tap("Update")
            expect(tab.page).to_have_title("Newer")


def test_a_repeat_visit_shows_the_last_odds_before_python_starts_and_never_stale_ones(browser, site):
    with browser.new_context(**PHONE, service_workers="block") as phone:
        first = Tab(phone, site, at=STANDARD_VOLLEY)
        expect(first.odds).to_contain_text("to suppress")
        odds = first.odds.inner_text()
        first.page.evaluate(_ODDS_ARE_KEPT)
        phone.route("**/python/worker.js", lambda route: None)
        expect(Tab(phone, site, at=STANDARD_VOLLEY).odds).to_have_text(odds, use_inner_text=True)
        other = Tab(phone, site, at=STANDARD_VOLLEY + "0")
        expect(other.page.get_by_text("Starting Python")).to_be_visible()
        expect(other.odds.locator("b")).to_have_count(0)


def test_the_plain_charts_show_while_python_starts_and_if_it_cannot(browser, site):
    held = []
    with browser.new_context(**PHONE, service_workers="block") as phone:
        phone.route("**/python/worker.js", lambda route: held.append(route))
        tab = Tab(phone, site)
        expect(tab.page.get_by_text("Starting Python")).to_be_visible()
        expect(tab.region("Printed charts")).to_contain_text("Veteran")
        held[0].abort()
        expect(tab.page.get_by_role("alert")).to_contain_text("could not start")
        tab.choose("Rule set", "dog")
        expect(tab.region("Printed charts")).to_contain_text("Medium rifle")

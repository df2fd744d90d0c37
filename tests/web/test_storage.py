"""Nothing is lost: a closed tab, a second tab, full storage, and what other releases saved."""

import json
import socket
import threading
from pathlib import Path

import pytest
import uvicorn
from map_games import hedgerows
from playwright.sync_api import expect
from web.driving import ROSTER, Tab
from web.running import CLUB

from firelane import handle
from firelane.web.server import make_app

pytestmark = pytest.mark.browser

FORMATS = Path(__file__).parent.parent / "data/formats"
SAMPLE = json.loads((FORMATS / "browser-1.json").read_text(encoding="utf-8"))
_PLANT = """async ({ settings, kept }) => {
  localStorage.setItem("firelane /", JSON.stringify(settings));
  const opening = indexedDB.open("firelane /", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const transaction = opening.result.transaction("kept", "readwrite");
  for (const [key, value] of Object.entries(kept)) transaction.objectStore("kept").put(value, key);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
}"""


@pytest.fixture
def club():
    """The page as a club's network has it, over plain HTTP by name."""
    with socket.create_server(("127.0.0.1", 0)) as listening:
        server = uvicorn.Server(uvicorn.Config(make_app([CLUB], lan=True), log_config=None, ws="none"))
        thread = threading.Thread(target=server.run, args=[[listening]])
        address = f"http://{CLUB}:{listening.getsockname()[1]}/"
        thread.start()
        yield address
        server.should_exit = True
        thread.join()


def planted(phone, server, saved):
    page = phone.new_page()
    page.goto(f"{server}manifest.json")
    page.evaluate(_PLANT, saved)
    return Tab(phone, server, "#battle")


def test_a_tab_closed_at_a_dice_prompt_reopens_there(phone, server):
    tab = Tab(phone, server)
    tab.skip_to_battle("stargrunt", ROSTER)
    tab.aim("A1", "B1", "to 8 cm")
    tab.tap("Real dice")
    tab.throw(11)
    expect(tab.sheet.locator(".prompt")).to_contain_text("d8")
    tab.settle()
    tab.page.close()

    tab = Tab(phone, server, "")
    expect(tab.sheet.get_by_role("img", name="d12 showing 11")).to_be_visible()
    tab.tap("Roll the rest")
    expect(tab.unit("A1")).to_contain_text("acted")


def test_full_storage_warns_and_offers_the_file(phone, server):
    tab = Tab(phone, server)
    quota = phone.new_cdp_session(tab.page)
    origin = {"origin": tab.page.evaluate("origin")}
    quota.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    tab.skip_to_battle("stargrunt", ROSTER)
    expect(tab.page.get_by_role("alert")).to_contain_text("storage is full")
    tab.aim("A1", "B1", "to 8 cm")
    tab.resolve()
    assert b'"fire"' in tab.download("Download the battle")

    quota.send("Storage.overrideQuotaForOrigin", origin)
    tab.tap("Undo")
    expect(tab.page.get_by_role("alert")).to_have_count(0)


def test_a_second_tab_follows_the_first(phone, server):
    first, second = Tab(phone, server), Tab(phone, server, "#battle")
    first.skip_to_battle("stargrunt", ROSTER)
    first.aim("A1", "B1", "to 8 cm")
    first.resolve()
    expect(second.unit("A1")).to_contain_text("acted")


def test_a_tab_that_slept_cannot_overwrite_the_first_over_plain_http(phone, club):
    first = Tab(phone, club)
    assert first.page.evaluate("isSecureContext") is False
    first.skip_to_battle("stargrunt", ROSTER)
    first.settle()
    phone.add_init_script("Object.defineProperty(BroadcastChannel.prototype, 'onmessage', { set() {} })")
    second = Tab(phone, club, "#battle")
    expect(second.unit("A2")).to_be_visible()
    first.aim("A1", "B1", "to 8 cm")
    first.resolve()
    first.settle()
    log = first.exported()

    second.tap(second.unit("A2"))
    expect(second.page.get_by_text("The battle was changed in another tab")).to_be_visible()
    expect(second.unit("A1")).to_contain_text("acted")
    first.page.reload()
    assert first.exported() == second.exported() == log


def test_a_game_asks_for_lasting_storage_and_keeps_the_screen_awake(phone, server):
    phone.add_init_script("""
        window.asked = [];
        navigator.storage.persist = async () => asked.push("persist");
        navigator.wakeLock.request = async (kind) => (asked.push(kind), { release() {} });""")
    tab = Tab(phone, server)
    tab.start_battle("stargrunt", ROSTER)
    tab.aim("A1", "B1", "to 8 cm")
    assert sorted(tab.page.evaluate("asked")) == ["persist", "screen"]
    expect(tab.page.get_by_text("may delete")).to_have_count(0)


def test_the_first_format_still_opens(phone, server):
    tab = planted(phone, server, SAMPLE)
    expect(tab.sheet.get_by_role("img", name="d12 showing 11")).to_be_visible()
    tab.tap("Roll the rest")
    expect(tab.unit("A1")).to_contain_text("acted")
    tab.go("#shot")
    expect(tab.button("hard")).to_have_attribute("aria-pressed", "true")


def test_stored_drafts_still_open(phone, server):
    tab = planted(phone, server, json.loads((FORMATS / "browser-1-drafts.json").read_text(encoding="utf-8")))
    expect(tab.page.get_by_role("textbox", name="Name")).to_have_value("Friday")
    expect(tab.page.get_by_text("and not 'Reserves'")).to_be_visible()
    tab.tap("Undo")
    expect(tab.listed("Earlier")).to_contain_text("75")
    tab.go("#rules")
    expect(tab.page.get_by_role("textbox", name="House rules")).to_have_value('name = "Half typed"\n')


def test_a_newer_format_is_refused_by_name_and_left_alone(phone, server):
    tab = planted(phone, server, {"settings": {"format": 2}, "kept": {"head": {"format": 2}, "log": "later"}})
    tab.start_battle("stargrunt", ROSTER)
    expect(tab.page.get_by_text("not being saved")).to_be_visible()
    expect(Tab(phone, server, "#battle").page.get_by_text("in format 2")).to_have_count(2)


def test_a_stored_game_on_a_map_remembers_who_plays(phone, server):
    log = handle({"action": "battle", "command": "new", "roster": hedgerows()})["append"]
    head = {"format": 1, "stamp": 2, "draft": None, "players": {"computer": ["Axis"], "paused": True}}
    tab = planted(phone, server, {"settings": {"format": 1}, "kept": {"head": head, "log": log}})
    expect(tab.region("Score")).to_contain_text("Computer, to deploy")
    expect(tab.button("Play on")).to_be_visible()

"""A game that arrives in a link is played on every screen, and follows its owner's changes."""

import base64
import json
import tomllib
import zlib
from pathlib import Path

import pytest
from playwright.sync_api import expect
from printing.measuring import Printed
from web.driving import Tab

pytestmark = pytest.mark.browser

DATA = Path(__file__).parents[1] / "data"
TITLE = "<img src=x onerror=alert(1)> Hedgerow"
GAME = (DATA / "games" / "hedgerow.md").read_text(encoding="utf-8").replace("# Hedgerow", f"# `{TITLE}`")
ROSTER = "side,name,weapon,figures\nUS,Able,rifle,1\nGerman,Eins,rifle,1\n"

_EDIT = """async ([old, changed]) => {
  const [{ ask }, games] = await Promise.all([import("./engine.js"), import("./games.js")]);
  const [{ id, text: before }] = games.ownGames();
  const text = before.replace(old, changed);
  games.setDraft(id, text);
  await games.keepGame(id, text, (await ask({ action: "game", text })).ruleset);
}"""


def link_to(text, query="weapon=rifle&figures=1&range=6"):
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")
    return f"#shot/my-friends.{packed}/shoot?{query}"


def use_a_friends_game(tab):
    page = tab.page
    picker = page.get_by_role("combobox", name="Rule set")
    tab.go(link_to(GAME))
    expect(tab.odds).to_have_text("33% to kill anyone")
    expect(picker.locator("option:checked")).to_have_text(TITLE)
    tab.tap("Real dice")
    tab.throw(3, 4)
    expect(tab.sheet.locator(".result")).to_have_text("1 hit, 1 kill")
    tab.tap("Done")

    tab.go("#prepare")
    tab.upload("Load a file", "forces.csv", ROSTER.encode())
    expect(tab.listed("Able")).to_be_visible()
    page.evaluate(_EDIT, ["needed = 3", "needed = 5"])
    tab.tap("Balance")
    tab.tap("Work out who wins")
    expect(tab.region("Balance").get_by_role("heading")).to_contain_text("9% both destroyed")
    tab.tap("Save")
    assert "needed = 5" in tomllib.loads(tab.download(tab.sheet.locator("button.primary")).decode())["game"]
    tab.tap("Close")

    tab.go("#battle")
    tab.upload("Load a roster", "forces.csv", ROSTER.encode())
    tab.tap("Start the battle")
    tab.aim("Able", "Eins", "to 12 in")
    page.evaluate(_EDIT, ["needed = 5", "needed = 2"])
    page.reload()
    expect(tab.sheet).to_contain_text("17% to kill anyone")  # the battle keeps the text that it began with
    tab.resolve()

    tab.go("#rules")
    tab.tap("House")
    page.get_by_role("textbox", name="House rules").fill(
        "[img-src-x-onerror-alert-1-hedgerow.weapons]\nrifle.shots = 2"
    )
    tab.tap("Use these")
    tab.tap("Paper")
    assert "Set Needed to 2." in Printed(tab.download("Reference sheet (PDF)")).text
    tab.go("#tables")
    expect(page.get_by_role("row", name="rifle")).to_contain_text("2")
    tab.go("#shot")
    expect(tab.odds).to_have_text("66% to kill anyone")
    tab.choose("Rule set", "rapid")
    expect(tab.odds).to_contain_text("to hit")  # that game's house rules are not sent with this one

    # The first link still means the game as it was then, and leaves the edited one alone.
    tab.go(link_to(GAME))
    expect(tab.odds).to_have_text("33% to kill anyone")
    expect(picker.locator("option:checked")).to_have_text(f"{TITLE} (2)")
    for link, said in (
        (link_to(GAME).replace("/shoot", "AAAA/shoot").replace(".eJ", ".xx"), "damaged"),
        (link_to("#" * 300_000), "200 kB"),
    ):
        tab.go(link)
        expect(page.get_by_role("alert")).to_contain_text(said)
    tab.assert_no_faults()


def test_a_friends_game_on_every_screen(phone, server):
    tab = Tab(phone, server)
    use_a_friends_game(tab)

    stored = (DATA / "formats" / "browser-game-1.json").read_text()
    key = f"firelane / game {json.loads(stored)['id']}"
    tab.page.evaluate("([key, stored]) => localStorage.setItem(key, stored)", [key, stored])
    tab.page.reload()
    tab.choose("Rule set", "Darts")
    expect(tab.odds).to_have_text("33% hit")

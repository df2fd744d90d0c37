"""Preparing a scenario on a phone: forces, orders, a map, its balance, and the file that it is saved as."""

import json
import tomllib
from pathlib import Path

from playwright.sync_api import expect
from web.driving import also_in_pyodide

import firelane

STORED = (Path(__file__).parents[1] / "data/formats/browser-scenario-1.json").read_text()
KEEP_ONLY = """async (stored) => {
  const { show } = await import("./prepare/store.js");
  const prefix = `${(await import("./storage.js")).HOME} scenario `;
  for (const key of Object.keys(localStorage)) if (key.startsWith(prefix)) localStorage.removeItem(key);
  if (stored) localStorage.setItem(`${prefix}sample`, stored);
  dispatchEvent(new Event("pageshow"));
  show(null);
}"""


def prepare(tab, stored=None):
    tab.page.evaluate(KEEP_ONLY, stored)
    tab.go("#prepare")


def saved(tab):
    tab.tap("Save")
    text = tab.download(tab.sheet.locator("button.primary")).decode()
    tab.tap("Close")
    return text


@also_in_pyodide
def test_a_stored_scenario_is_evened_with_one_tap_and_saved_with_its_comments(tab):
    prepare(tab, STORED)
    tab.tap(tab.listed("Crossroads").get_by_role("button").first)
    tab.tap("Balance")
    tab.tap("Work out who wins")
    answer = tab.region("Balance").get_by_role("heading")
    expect(answer).to_have_text("Allies 14% to win, Axis 76%, 10% both destroyed")
    tab.tap("Apply", "For Allies, add a fourth Sherman")
    expect(answer).to_have_text("Allies 49% to win, Axis 41%, 10% both destroyed")
    assert saved(tab) == json.loads(STORED)["draft"]["text"].replace("count = 2", "count = 4")
    tab.tap("Undo this change")
    expect(answer).to_contain_text("Allies 14%")
    tab.tap("Forces")
    tab.tap("One fewer Panzer IV")
    tab.tap("Balance")
    expect(tab.region("Balance")).to_contain_text("from before your last change")
    expect(tab.button("Apply")).to_be_disabled()


def test_from_nothing_to_a_drawn_and_played_scenario(tab):
    page = tab.page
    prepare(tab)
    tab.choose("Rule set", "rapid")
    tab.tap("New scenario")
    tab.tap("Add units to Blue")
    page.get_by_label("Search the lists").fill("firefly")
    page.keyboard.press("Enter")
    tab.tap("Done")
    tab.tap("One more Sherman Firefly")
    tab.paste_rows("side,name\nRed,Panther")
    tab.settle()
    tab.tap(tab.listed("Panther").get_by_role("button").first)
    tab.sheet.get_by_role("textbox", name="Name").fill("Old faithful")
    tab.tap("Done")
    tab.tap("Orders")
    tab.region("Red").get_by_role("textbox", name="Briefing").fill("Hold <the> wood.")
    tab.tap("Map")
    tab.tap("Draw my own on an empty table")
    for tool in ("Wood", "Hill"):
        tab.tap(tool, "Tools")
        tab.tap(page.locator(".table > svg"))
    tab.tap("Undo")
    scenario = tomllib.loads(saved(tab))
    assert [feature["kind"] for feature in scenario["map"]["features"]] == ["wood"]
    assert scenario["side"][1]["units"] == [{"name": "Old faithful", "vehicle": "Panther"}]
    assert (scenario["side"][0]["units"][0]["count"], scenario["side"][1]["briefing"]) == (2, "Hold <the> wood.")

    tab.tap("Balance")
    tab.tap("Thorough")
    tab.tap("Play it out")
    expect(page.locator(".plot-card")).to_have_count(3)
    tab.tap("Stop")
    page.reload()
    expect(tab.region("Balance")).to_contain_text("Stopped early")
    games = int(tab.region("Balance").inner_text().split("both sides in ")[1].split()[0])
    expected = firelane.balance(scenario, games=games, brief=True)
    expect(tab.region("Balance").get_by_role("heading")).to_have_text(expected.to_json()["answer"])
    tab.tap("Step through it")
    expect(page.get_by_role("slider")).to_have_attribute("max", str(len(expected.typical_game().splitlines()) - 1))
    tab.tap("Next")
    expect(tab.region("Replay")).not_to_contain_text("The start of the game")
    tab.tap("Leave")
    tab.tap("Play")
    tab.tap("Start the battle")
    expect(page.get_by_role("group", name="Map")).to_be_attached()

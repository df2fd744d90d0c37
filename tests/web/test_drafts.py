"""Typed and loaded work is kept, and replacing it can be undone."""

import io

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect
from web.driving import ROSTER, Tab

pytestmark = pytest.mark.browser

TYPED = 'name = "Typed"\n[dog.weapons.medium-rifle]\ndamage = "2d6+9"\n'
LOADED = 'name = "Loaded"\n[rulings]\n"dog.close-damage" = "example"\n'
SQUAD = '{ name = "Squad", quality = "green", men = 4, small_arm = "smg" }'
SCENARIO = 'name = "The bridge"\nnotes = "Hold it."\nrange = 20\nscale = "25mm"\n' + "".join(
    f'[[side]]\nname = "{side}"\nunits = [{SQUAD}]\n' for side in "AB"
)


def house_box(tab):
    return tab.page.get_by_role("textbox", name="House rules")


def set_up(tab, ruleset):
    tab.go("#battle")
    tab.choose("Rule set", ruleset)


def test_typed_house_rules_outlast_everything(tab):
    tab.go("#rules")
    tab.tap("House")
    house_box(tab).fill(TYPED)
    tab.tap("Tables")
    tab.choose("Rule set", "rapid")
    tab.page.reload()
    tab.tap("House")
    expect(house_box(tab)).to_have_value(TYPED)
    tab.tap("Use these")
    tab.tap("Stop using")
    tab.page.reload()
    expect(house_box(tab)).to_have_value(TYPED)
    expect(tab.region("In force")).to_contain_text("The printed tables")

    tab.upload("Load a file", "club.toml", LOADED.encode())
    expect(tab.region("In force")).to_contain_text("Loaded")
    tab.tap("Undo")
    expect(house_box(tab)).to_have_value(TYPED)
    expect(tab.region("In force")).to_contain_text("The printed tables")
    tab.tap("Redo")
    expect(tab.region("In force")).to_contain_text("Loaded")


def test_in_force_leaves_out_a_ruling_that_is_overridden(tab):
    tab.go("#rules")
    tab.choose("Rule set", "dog")
    tab.tap("House")
    tab.upload("Load a file", "club.toml", LOADED.encode())
    expect(tab.region("In force")).to_contain_text("No close-range bonus", ignore_case=True)
    tab.tap("Rulings")
    tab.tap(tab.region("dog.close-damage").get_by_role("button").first)
    tab.tap("House")
    expect(tab.region("In force")).to_contain_text("Loaded")
    expect(tab.region("In force")).to_contain_text("Bullets get the close-range bonus")
    expect(tab.region("In force")).not_to_contain_text("No close-range bonus", ignore_case=True)


def test_a_typed_roster_its_name_and_its_scale_are_kept(tab):
    set_up(tab, "stargrunt")
    tab.paste_rows(ROSTER)
    tab.page.get_by_role("textbox", name="Name").fill("Friday")
    tab.tap("25mm")
    for place in (0, 1, 0):
        example = tab.page.get_by_role("button", name="Example").nth(place)
        tab.tap(example)
        expect(example).to_have_attribute("aria-pressed", "true")
    tab.go("#rules")
    tab.page.reload()
    tab.go("#battle")
    tab.tap("Undo")
    tab.tap("Undo")
    expect(tab.region("Start")).to_contain_text("NAC (2) against ESU (1)")
    expect(tab.page.get_by_role("textbox", name="Name")).to_have_value("Friday")
    expect(tab.button("25mm")).to_have_attribute("aria-pressed", "true")
    tab.tap("Remove A2")
    tab.tap("Undo")
    expect(tab.listed("A2")).to_be_visible()


def test_a_scenario_stays_whole_and_its_scale_can_be_changed(tab):
    set_up(tab, "rapid")
    tab.upload("Load a roster", "game.toml", SCENARIO.encode())
    expect(tab.region("Start")).to_contain_text("A (1)")
    assert tab.download("Print a pack").startswith(b"%PDF")
    expect(tab.page.get_by_text("no balance summary")).to_have_count(0)
    tab.tap(tab.page.get_by_role("group", name="Scale").get_by_role("button").first)
    tab.tap("Start the battle")
    expect(tab.page.get_by_text("The bridge")).to_be_visible()
    assert '"scale":"25mm"' not in tab.exported()


def test_a_scenario_asks_for_the_rosters_that_it_names(tab):
    set_up(tab, "stargrunt")
    sides = "".join(f'[[side]]\nname = "{side}"\nroster = "all.csv"\n' for side in ("NAC", "ESU"))
    tab.upload("Load a roster", "game.toml", sides.encode())
    tab.upload(tab.button("Load all.csv").first, "all.csv", ROSTER.encode())
    tab.tap("Start the battle")
    expect(tab.unit("A2")).to_be_visible()


def test_a_faulty_workbook_opens_under_its_own_game_and_keeps_its_warnings(tab):
    book, saved = Workbook(), io.BytesIO()
    for sheet in (book.active, book.create_sheet("Reserves")):
        for line in ROSTER.replace("green", "purple").splitlines():
            sheet.append(line.split(","))
    book.save(saved)
    set_up(tab, "rapid")
    tab.upload("Load a roster", "forces.xlsx", saved.getvalue())
    expect(tab.listed("B1")).to_contain_text("Unknown quality 'purple'")
    expect(tab.button("Start the battle")).to_be_disabled()
    tab.tap(tab.listed("B1").get_by_role("button").first)
    tab.tap("green", "Quality")
    tab.tap("Done")
    expect(tab.button("Start the battle")).to_be_enabled()
    expect(tab.page.get_by_text("and not 'Reserves'")).to_be_visible()

    tab.upload("Load a roster", "torn.xlsx", saved.getvalue()[:200])
    expect(tab.page.get_by_role("alert")).to_contain_text("torn.xlsx cannot be read")
    expect(tab.button("Start the battle")).to_be_disabled()
    tab.tap("Keep the forces below")
    expect(tab.button("Start the battle")).to_be_enabled()


def test_a_roster_pasted_under_the_wrong_game_offers_its_own(tab):
    set_up(tab, "rapid")
    tab.paste_rows(ROSTER, "Open it there")
    expect(tab.region("Start")).to_contain_text("NAC (2)")


def test_a_plot_opens_on_a_measure_that_the_change_touches(tab):
    tab.go("#rules")
    tab.choose("Rule set", "dog")
    tab.tap("Plot")
    measure = tab.page.get_by_role("combobox", name="Measure")
    first = measure.input_value()
    tab.choose("Compare with", "dog.close-damage=example")
    expect(tab.region("Plot")).to_contain_text("differs by")
    expect(measure).not_to_have_value(first)
    tab.choose("Measure", first)
    tab.settle()
    expect(measure).to_have_value(first)


def test_storage_that_may_not_last_is_mentioned_once(phone, server):
    phone.add_init_script("navigator.storage.persist = async () => false")
    tab = Tab(phone, server)
    tab.start_battle("stargrunt", ROSTER)
    assert b"firelane-battle" in tab.download("Download the battle")
    tab.page.reload()
    expect(tab.unit("A1")).to_be_visible()
    expect(tab.page.get_by_text("may delete")).to_have_count(0)


def test_a_wake_lock_that_was_refused_is_taken_at_the_next_tap(phone, server):
    phone.add_init_script("""
        window.locks = 0;
        navigator.wakeLock.request = async () => {
          if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
          return (locks++, { released: false, release() {} });
        };""")
    tab = Tab(phone, server)
    tab.start_battle("stargrunt", ROSTER)
    tab.aim("A1", "B1", "to 8 cm")
    assert tab.page.evaluate("locks") == 1

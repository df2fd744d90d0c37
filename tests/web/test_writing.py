"""Writing a game of one's own on the page."""

import pytest
from playwright.sync_api import expect
from web.driving import LAPTOP, Tab

pytestmark = pytest.mark.browser

_PASTE = """(box, [text, at]) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  box.focus();
  box.setSelectionRange(box.value.indexOf(at), box.value.indexOf(at));
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""
_AS_TABLE = """async (cases) => {
  const { pastedTable } = await import("./designer/pasting.js");
  return cases.map(([pasted, before]) => pastedTable(pasted, before, ""));
}"""
TABLE = "| a | b |\n|---|---|\n| 1 | 2 |\n"
PASTES = [
    ("a\tb\r\n1\t2\r\n", "# G\n## T\n\n", TABLE),
    ("Guns\t\t\n\t\t\na\t\tb\n1\t\t2", "# G\n\n", f"## Guns\n\n{TABLE}"),
    ('x\t24"\n"y\nz"\ta|b', f"# G\n## T\n{TABLE}", '| x   | 24"  |\n| y z | a\\|b |'),
    ("x = 1\t# one\ny = 2\t# two", "# G\n## T\n```rule\n", None),
    ("if x:\n\ty = 1", "# G\n", None),
]


def test_a_designer_edits_a_starter_and_sends_it_to_a_friend(phone, browser, server):
    tab = Tab(phone, server, "#home")
    page, box = tab.page, tab.page.get_by_label("Game file")
    tab.tap(page.get_by_role("link", name="Write your own game"))
    tab.tap(page.get_by_role("button", name="Skirmish"))
    expect(tab.region("Text")).to_contain_text("87% to kill anyone")
    starter = box.input_value()

    box.fill(starter.replace("if moved\n", "if mvoed\n"))
    expect(page.locator(".marked-line.faulty")).to_have_text("38")
    page.reload()
    tab.tap(page.get_by_role("button", name="Line 38 Nothing is called 'mvoed'. Did you mean moved?"))
    for _ in "mvoed":
        page.keyboard.press("Backspace")
    page.keyboard.type("not moved")
    expect(tab.region("Text")).to_contain_text("72% to kill anyoneBefore: 87% to kill anyone")
    tab.tap("Odds")
    expect(page.get_by_role("group", name="Plot")).to_contain_text("Skirmish (before)")

    tab.tap("Text")
    box.evaluate(_PASTE, ["d6\tharm\n1-5\t1\n", "## Shoot"])
    page.keyboard.type("Wounds")
    assert "## Wounds\n\n| d6  | harm |\n|-----|------|\n| 1-5 | 1    |\n\n## Shoot" in box.input_value()
    assert page.evaluate(_AS_TABLE, PASTES) == [expected for *_, expected in PASTES]
    sound = box.input_value().replace("# Skirmish", "# <img src=x onerror=alert(1)>")
    box.fill(sound.replace("result hits", "kills *= 2\nresult hits").replace("*= 2", "+= wounds[roll d6].harm"))
    expect(page.get_by_role("button", name="Line 50 The Wounds table has no row for 6")).to_be_visible()

    # The last edit counts even if the screen is left before it has been read.
    box.fill(sound.replace("| soft  | 5+", "| soft  | 4+"))
    tab.tap(page.get_by_role("navigation", name="Use this game").get_by_role("link", name="Shot"))
    expect(tab.odds).to_have_text("60% to kill anyone")

    tab.go("#write")
    tab.tap("Save or send")
    text = tab.download(page.get_by_role("button", name=".md")).decode()
    assert text == box.input_value()
    page.evaluate("void (navigator.clipboard.writeText = async (link) => (window.copied = link))")
    tab.tap("Copy link")
    link = page.evaluate("copied").removeprefix(server)
    tab.assert_no_faults()

    with browser.new_context(viewport=LAPTOP, has_touch=True) as laptop:
        friend = Tab(laptop, server, link[:-20])
        expect(friend.page.get_by_role("alert")).to_contain_text("cut short")
        friend.go(link)
        expect(friend.page.get_by_label("Game file")).to_have_value(text)
        expect(friend.page.get_by_role("group", name="Plot")).to_contain_text("<img src=x onerror=alert(1)>")
        friend.tap("All games")
        friend.tap("Delete")
        friend.tap("Undo")
        assert friend.download("Save the file").decode() == text
        friend.upload("Load a file", "old.md", "# Caf\xe9\r\n".encode("cp1252"))
        expect(friend.page.get_by_label("Game file")).to_have_value("# Caf\xe9\n")
        expect(friend.region("Text")).to_contain_text("The game has no rule")
        friend.assert_no_faults()

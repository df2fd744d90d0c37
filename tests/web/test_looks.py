"""Every screen, on a small phone and a laptop, in light and dark."""

from itertools import product

import pytest
from playwright.sync_api import expect
from web.driving import LAPTOP, ROSTER, SMALL, STANDARD_VOLLEY

pytestmark = pytest.mark.browser

_LAYOUT_FAULTS = """() => {
  const top = document.querySelector("dialog") ?? document.body;
  const faults = [];
  for (const one of [document.documentElement, ...top.querySelectorAll(".body, footer, .card, button")]) {
    if (one.scrollWidth > one.clientWidth + 1) faults.push(`overflows: ${one.textContent.slice(0, 40)}`);
  }
  for (const one of top.querySelectorAll("button, a, select, input, summary")) {
    const { width, height } = one.getBoundingClientRect();
    if (one.checkVisibility() && Math.min(width, height) < 43.5) faults.push(`small: ${one.outerHTML.slice(0, 80)}`);
  }
  return faults;
}"""
_SERIOUS = """async (only) => (await axe.run({ resultTypes: ["violations"], ...only })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""

# The dark scheme changes nothing but colours.
_RULES = {"dark": {"runOnly": ["color-contrast", "link-in-text-block"]}, "light": {}}


@pytest.fixture
def inspect(tab, axe):
    """Checks whatever is on screen now, on a laptop and a phone, in the dark and the light."""
    tab.page.evaluate(axe)

    def check():
        for size, scheme in product((LAPTOP, SMALL), _RULES):
            tab.page.set_viewport_size(size)
            tab.page.emulate_media(color_scheme=scheme)
            tab.page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))")
            tab.settle()
            assert tab.page.evaluate(_LAYOUT_FAULTS) + tab.page.evaluate(_SERIOUS, _RULES[scheme]) == []

    return check


def test_the_first_screen(tab, inspect):
    tab.go("#home")
    inspect()


def test_large_text_makes_no_screen_scroll_sideways(tab):
    session = tab.page.context.new_cdp_session(tab.page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    try:
        for screen in ("#home", STANDARD_VOLLEY, "#battle", "#tables", "#prepare", "#rules"):
            tab.go(screen)
            tab.settle()
            assert tab.page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") >= 24
            assert tab.page.evaluate("document.documentElement.scrollWidth") == SMALL["width"], screen
    finally:
        session.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})


def test_a_shot(tab, inspect):
    tab.go(STANDARD_VOLLEY)
    tab.tap(tab.page.get_by_role("button", name="More ").last)
    inspect()
    tab.tap("Real dice")
    tab.throw(9)
    inspect()
    tab.tap("Roll the rest")
    expect(tab.button("Done")).to_be_visible()
    inspect()


@pytest.mark.parametrize("part", ["Tables", "Rulings", "House", "Plot"])
def test_the_rules(tab, inspect, part):
    tab.go("#rules")
    tab.choose("Rule set", "rapid")
    tab.tap(part)
    inspect()


def test_a_game_file_with_a_fault(tab, inspect):
    tab.go("#write")
    tab.tap("Blank game")
    box = tab.page.get_by_label("Game file")
    box.fill(box.input_value().replace(">= needed", ">= neded"))
    expect(tab.page.get_by_role("button", name="Line 8")).to_be_visible()
    inspect()
    tab.tap("All games")
    tab.tap("Delete", "My game")


def test_two_companies(tab, inspect):
    tab.go("#battle")
    inspect()
    tab.start_battle("stargrunt")
    assert tab.page.locator(".unit").count() >= 26
    tab.tap(tab.page.locator(".unit").first)
    tab.tap(tab.page.get_by_role("group", name="Target").get_by_role("button").first)
    tab.page.get_by_role("textbox", name="Range").fill("5")
    inspect()
    tab.resolve()
    inspect()
    expect(tab.button("Undo")).to_be_in_viewport()
    tab.tap("Battle menu")
    inspect()
    safe, grave = (tab.sheet.locator(kind).all() for kind in (".list > :not(.danger)", ".danger"))
    assert grave[0].bounding_box()["y"] - safe[-1].bounding_box()["y"] >= 44 + 24
    tab.tap("Close")


def test_the_longest_names_fit(tab, inspect):
    tab.skip_to_battle("stargrunt", ROSTER.replace("B1", "W" * 40).replace("NAC", "M" * 40))
    tab.tap(tab.unit("A1"))
    inspect()
    tab.tap("Close")
    inspect()


def test_a_volley_by_keyboard_alone(tab):
    def press(target):
        expect(target).to_be_enabled()
        for _ in range(60):
            if target.evaluate("(one) => one === document.activeElement"):
                return tab.page.keyboard.press("Enter")
            tab.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    tab.skip_to_battle("stargrunt", ROSTER)
    press(tab.unit("A1"))
    expect(tab.sheet).to_be_visible()
    tab.page.keyboard.press("Escape")
    expect(tab.unit("A1")).to_be_focused()
    press(tab.unit("A1"))
    press(tab.button("B1", "Target"))
    press(tab.button("to 8 cm", "Range"))
    press(tab.sheet.locator("footer .primary"))
    expect(tab.unit("A1")).to_contain_text("acted")
    press(tab.button("Undo"))
    expect(tab.unit("A1")).not_to_contain_text("acted")


def test_the_policy_refuses_a_script_in_the_page(tab):
    ran = tab.page.evaluate("""() => {
      document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
      return Boolean(window.ran);
    }""")
    assert not ran
    tab.settle()
    tab.faults.clear()

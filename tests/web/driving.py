"""Using the page as a person does: by the words on it."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

SMALL, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
PHONE = {"viewport": SMALL, "has_touch": True, "reduced_motion": "reduce"}
STANDARD_VOLLEY = "#shot/stargrunt/fire?squad=regular:d12%2Bd8&range=20"
ROSTER = """side,unit,reports_to,quality,leadership,motivation,armour,men,small_arm,support
NAC,A1,,regular,2,medium,partial-light,5,advanced-rifle-gl,saw
NAC,A2,,regular,2,medium,partial-light,5,advanced-rifle-gl,saw
ESU,B1,,green,2,medium,battledress,4,advanced-rifle,saw
ESU,B1,,,,,,4,advanced-rifle,
"""

# For the few tests of `tab` whose result could differ in Pyodide, which has its own builds of the libraries.
_SITE = pytest.param("site", marks=pytest.mark.pyodide)
also_in_pyodide = pytest.mark.parametrize("tab", ["server", _SITE], indirect=True)
only_in_pyodide = pytest.mark.parametrize("tab", [_SITE], indirect=True)

# Every roll on the page has this seed, so that nothing in a test is left to chance.
_SEEDED = "crypto.getRandomValues = (into) => into.fill(4)"
_FORGET = """async () => {
  const { battle, discard, putAway } = await import("./battle/saved.js");
  const { remember } = await import("./settings.js");
  if (battle.get().game) await putAway("An earlier test");
  for (const entry of battle.get().shelf) await discard(entry);
  remember({ values: {}, procedures: {}, rulings: {}, house: null, rolling: null, realDice: false, plots: {} });
  remember({ houseDraft: null, rosters: {}, setups: {}, replaced: {}, toldNotLasting: true });
}"""

_START = "async (request) => (await import('./battle/game.js')).open({ command: 'new', ...request })"


class Tab:
    PATIENCE = 90_000

    def __init__(self, context, address, at="#shot"):
        self.address, self.taps, self.faults = address, 0, []
        self.page = page = context.new_page()
        page.set_default_timeout(self.PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda said: "Content Security" in said.text and self.faults.append(said.text))
        page.on("dialog", lambda dialog: (self.faults.append(dialog.message), dialog.dismiss()))
        own = (address, "data:", "blob:")
        # No other host can be reached, so any request to one fails.
        page.on("requestfailed", lambda sent: sent.url.startswith(own) or self.faults.append(sent.url))
        # Playwright starts to catch file choosers a moment after it is asked to, and could miss the first.
        page.on("filechooser", lambda _: None)
        page.add_init_script(_SEEDED)
        page.goto(address + at)

    def forget(self):
        self.page.locator("main").wait_for()
        self.page.evaluate(_FORGET)
        self.page.set_viewport_size(SMALL)
        self.go("#home")
        self.faults.clear()

    def assert_no_faults(self):
        """No script failed, broke the policy, raised an alert or fetched from elsewhere."""
        assert self.faults == []

    def go(self, at):
        self.page.goto(self.address + at)
        screen = at[1:].split("/")[0]
        expect(self.page.locator(f'nav a[href="#{screen}"]')).to_have_attribute("aria-current", "page")

    def settle(self):
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)

    def button(self, name, group=None):
        within = self.page.locator("dialog, body:not(:has(dialog))")
        if group:
            within = self.page.get_by_role("group", name=group, exact=True)
        return within.get_by_role("button", name=name, exact=True)

    def tap(self, what, group=None):
        self.taps += 1
        self.page.bring_to_front()  # a tab behind another draws slowly, and a tap waits for it
        (what if hasattr(what, "tap") else self.button(what, group)).tap()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).select_option(option)

    def upload(self, button, name, content):
        self.settle()  # a list that is still loading can move the button
        with self.page.expect_file_chooser() as chooser:
            self.tap(button)
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})

    def download(self, button):
        with self.page.expect_download() as download:
            self.tap(button)
        return Path(download.value.path()).read_bytes()

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    @property
    def odds(self):
        return self.region("Odds").locator(".headline")

    @property
    def sheet(self):
        return self.page.get_by_role("dialog")

    def unit(self, name):
        return self.page.locator(".unit").filter(has=self.page.locator("b").get_by_text(name, exact=True))

    def start_battle(self, ruleset, roster=None):
        self.go("#battle")
        self.choose("Rule set", ruleset)
        if roster:
            self.upload("Load a roster", "forces.csv", roster.encode())
        else:
            self.tap(self.page.get_by_role("button", name="Example").first)
        self.tap("Start the battle")
        expect(self.page.get_by_role("heading", name="Turn 1")).to_be_visible()

    def skip_to_battle(self, ruleset, roster=None):
        """As `start_battle`, without the taps, for a test that is about what comes after."""
        self.page.locator("main").wait_for()
        assert self.page.evaluate(_START, {"ruleset": ruleset, "roster": roster or {"example": ruleset}}) is None
        self.go("#battle")
        expect(self.page.get_by_role("heading", name="Turn 1")).to_be_visible()

    def paste_rows(self, rows, button="Add these units"):
        self.tap("Spreadsheet")
        self.page.get_by_label("Or paste rows").fill(rows)
        self.tap(button)

    def listed(self, name):
        """A unit's row in the editor of forces."""
        return self.page.get_by_role("group", name=name, exact=True)

    def exported(self):
        self.tap("Battle menu")
        log = self.download(self.sheet.get_by_role("button", name="Download the battle"))
        self.tap("Close")
        return log.decode()

    def aim(self, firer, target, distance):
        self.tap(self.unit(firer))
        self.tap(target, "Target")
        self.tap(distance, "Range")

    def resolve(self):
        """Tap the sheet's main button, and wait for the board."""
        self.settle()
        self.tap(self.sheet.locator("footer button").last)
        expect(self.sheet).to_have_count(0)

    def throw(self, *faces):
        for face in faces:
            expect(self.sheet.locator(".die.next")).to_be_visible()
            self.tap(str(face))

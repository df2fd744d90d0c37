"""Firefox and WebKit, driven by WebDriver. Playwright can drive only its own builds of them.

A test takes the fixture `firefox`, `webkit` or, to run once in each, `window`. Each gives a `Window`.
"""

import os
import shutil
import subprocess
import warnings
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait
from web.running import needed

# Left to itself, a driver scrolls an element only to the edge of the window, where the bottom bar covers it.
_BRING_INTO_VIEW = """
const [selector, text] = arguments;
const candidates = [...(document.querySelector("dialog") ?? document).querySelectorAll(selector)];
const found = candidates.find((one) => one.textContent.trim() === text && !one.disabled);
found?.scrollIntoView({ block: "center" });
return found;
"""


@contextmanager
def started_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = needed(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    options.add_argument("-headless")
    # With no name lookups and no proxy, Firefox cannot call home.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    # Given the driver's path, Selenium downloads nothing and sends no statistics.
    service = webdriver.FirefoxService(needed(shutil.which("geckodriver"), "geckodriver"))
    with webdriver.Firefox(options=options, service=service) as driver:
        yield driver


@contextmanager
def started_webkit():
    program = needed(shutil.which("WebKitWebDriver"), "WebKitWebDriver")
    with _virtual_screen() as display:
        env = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "GIO_USE_PROXY_RESOLVER": "dummy"}
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # with no graphics card, compositing is slow
        service = webdriver.WebKitGTKService(program, env=env)
        with warnings.catch_warnings():
            # Selenium's WebKitGTK class calls a part of Selenium that Selenium has deprecated.
            warnings.filterwarnings("ignore", "setting remote_server_addr", DeprecationWarning)
            driver = webdriver.WebKitGTK(options=webdriver.WebKitGTKOptions(), service=service)
        with driver:
            yield driver


@contextmanager
def _virtual_screen():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number when it is ready."""
    command = [needed(shutil.which("Xvfb"), "Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


class Window:
    """The page in a browser with empty storage, used by the words on it. `driver` is Selenium's own."""

    PATIENCE = 60

    def __init__(self, driver, address):
        self.driver, self.address = driver, address.replace("localhost", "127.0.0.1")
        driver.set_window_size(500, 900)

    def go(self, at):
        self.driver.get(self.address + at)

    def reload(self):
        self.settle()
        self.driver.refresh()

    def wait(self, condition, what):
        """Tries until the condition gives something true, which is returned. The page may redraw meanwhile."""
        redrawn = (StaleElementReferenceException, ElementClickInterceptedException)
        return WebDriverWait(self.driver, self.PATIENCE, 0.05, redrawn).until(lambda _: condition(), what)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def settle(self):
        self.wait(lambda: not self.all("[aria-busy=true]"), "the page is still busy")

    def sees(self, selector, text=""):
        """Waits for a visible element that has this text in it, and gives all its text."""
        return self.wait(
            lambda: next((one.text for one in self.all(selector) if text in one.text), None),
            f"no {selector} shows {text!r}",
        )

    def tap(self, text, selector="button"):
        """Clicks the enabled element with exactly this text. While a sheet is open, only the sheet is searched."""

        def click():
            found = self.driver.execute_script(_BRING_INTO_VIEW, selector, text)
            if found:
                found.click()
            return found

        self.wait(click, f"no {selector} {text!r} can be tapped")

    def field(self, label):
        def find():
            labelled = f"//*[@aria-label='{label}' or @id=//label[normalize-space()='{label}']/@for]"
            controls = f"({labelled} | //label[*[normalize-space()='{label}']]//*)"
            return self.driver.find_elements(By.XPATH, f"{controls}[self::input or self::select or self::textarea]")

        return self.wait(find, f"no field is labelled {label!r}")[0]

    def choose(self, label, option):
        Select(self.field(label)).select_by_value(option)

    def start_battle(self, ruleset, roster):
        self.go("#battle")
        self.choose("Rule set", ruleset)
        self.settle()
        self.tap("Spreadsheet")
        self.field("Or paste rows").send_keys(roster.replace("\n", Keys.ENTER))  # WebKit types no key for "\n"
        self.settle()
        self.tap("Add these units")
        self.settle()
        self.tap("Start the battle")
        self.sees("main", "Turn 1")

    def throw(self, *faces):
        for face in faces:
            self.wait(lambda: self.all("dialog .die.next"), "no die is asked for")
            self.tap(str(face), ".keys button")

"""The page: from a tap to the odds on screen, through both ways of running, and the site's size and start."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import AS_INSTALLED, Finding
from match import first_release

RANGES = range(9, 40)
VOLLEY = "#shot/stargrunt/fire?squad=regular:d12%2Bd8&range="
VISITS = 7

# Each tap asks about a new range, so nothing is answered from a cache. The clock stops after the next paint.
_TAP = """() => new Promise((resolve) => {
  const odds = document.querySelector(".dock");
  const watcher = new MutationObserver(() => {
    if (odds.ariaBusy === "true") return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  });
  watcher.observe(odds, { attributeFilter: ["aria-busy"] });
  const start = performance.now();
  document.querySelector("[aria-label='Range: more']").click();
})"""

_FIRST_ODDS = """async () => {
  while (!document.querySelector(".dock .headline b")) await new Promise((resolve) => setTimeout(resolve, 10));
  return performance.now();
}"""


def native_ms() -> float:
    import firelane

    times = []
    for distance in RANGES:
        situation = {"squad": ["regular:d12+d8"], "range": distance}
        start = time.process_time()
        firelane.handle({"action": "odds", "ruleset": "stargrunt", "procedure": "fire", "situation": situation})
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def first_odds(page: Any, address: str, distance: int) -> float:
    """The seconds from opening a link to its odds on screen."""
    page.goto(f"{address}{VOLLEY}{distance}")
    return page.evaluate(_FIRST_ODDS) / 1000


def repeat_visits(playwright: Any, site: Path) -> Iterator[Finding]:
    """Each visit starts the browser again. It opens a shot that it has not seen, or the one that it last showed."""
    from web.running import hosted, launch_options

    released = site.with_name("released")
    with first_release() as source:
        command, env = [sys.executable, "-m", "firelane", "site", released], AS_INSTALLED | {"PYTHONPATH": str(source)}
        subprocess.run(command, env=env, check=True, capture_output=True)

    def visit(address: str, distance: int) -> float:
        profile = site.with_name(f"profile-{Path(address).name}")
        with playwright.chromium.launch_persistent_context(profile, **launch_options()) as browser:
            page = browser.new_page()
            seconds = first_odds(page, address, distance)
            page.get_by_text("Ready for offline").wait_for(timeout=120_000)
            page.wait_for_timeout(1000)  # the page keeps its answer after a pause
            return seconds

    with hosted(site) as ours, hosted(released) as theirs:
        _, *rounds = ([visit(address, n) for address in (theirs, ours, ours)] for n in RANGES[: VISITS + 1])
    old, new_shot, last_shot = map(statistics.median, zip(*rounds, strict=True))
    for job, seconds in (("odds of a new shot", new_shot), ("the last screen", last_shot)):
        measured = f"{seconds:.2f} s (first release: {old:.2f} s)"
        yield Finding(f"A repeat visit to the site: {job}", measured, "half", seconds <= old / 2)


def measure() -> Iterator[Finding]:
    from playwright.sync_api import sync_playwright

    from firelane.web.site import build_site

    sys.path.append(str(Path(__file__).parent.parent / "tests"))
    from web.running import chromium, hosted, launch_options, served

    if not (chromium() and shutil.which("npm")):
        yield Finding("The page", "not measured", "needs Chromium and npm", False)
        return
    native = native_ms()
    allowed = 3 * native + 50
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch, "site")
        size = build_site(folder, lambda _: None)
        yield Finding("The built site, gzipped", f"{size / 10**6:.1f} MB", "13 MB", size <= 13 * 10**6)
        for way, running in (("serve", served()), ("site", hosted(folder))):
            with running as address, playwright.chromium.launch(**launch_options()) as browser:
                page = browser.new_page(viewport={"width": 360, "height": 740})
                started = first_odds(page, address, RANGES[0] - 1)
                shown = statistics.median(page.evaluate(_TAP) for _ in RANGES)
            measured = f"{shown:.0f} ms (engine {native:.1f} ms; first odds after {started:.1f} s)"
            yield Finding(f"A tap to a volley's odds on screen: {way}", measured, f"{allowed:.0f} ms", shown <= allowed)
        yield from repeat_visits(playwright, folder)

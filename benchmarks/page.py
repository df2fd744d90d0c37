"""The page: from a tap to the odds on screen, through both ways of running, and the size of the site."""

import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from harness import Finding

RANGES = range(9, 40)
LINK = f"#shot/stargrunt/fire?squad=regular:d12%2Bd8&range={RANGES[0] - 1}"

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


def native_ms() -> float:
    import firelane

    times = []
    for distance in RANGES:
        situation = {"squad": ["regular:d12+d8"], "range": distance}
        start = time.process_time()
        firelane.handle({"action": "odds", "ruleset": "stargrunt", "procedure": "fire", "situation": situation})
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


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
                page.goto(address + LINK)
                page.locator(".dock .headline b").first.wait_for(timeout=120_000)
                started = page.evaluate("performance.now()") / 1000
                shown = statistics.median(page.evaluate(_TAP) for _ in RANGES)
            measured = f"{shown:.0f} ms (engine {native:.1f} ms; first odds after {started:.1f} s)"
            yield Finding(f"A tap to a volley's odds on screen: {way}", measured, f"{allowed:.0f} ms", shown <= allowed)

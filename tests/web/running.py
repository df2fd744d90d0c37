"""The page's two ways of running, and a browser for them, all on loopback. The benchmark uses these too."""

import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

# A name that is not localhost makes a page insecure, as it is on a club's network.
CLUB = "club.test"
# Chromium draws its own toolbar as web pages, which is a third of the cost of a new window.
# This list takes the place of Playwright's, so the last line repeats those of its features that bear on a page.
_UNUSED = """
    InitialWebUI PreloadTopChromeWebUI SpareRendererForSitePerProcess
    WebUIOmniboxAimPopup WebUIOmniboxFullPopup WebUIOmniboxPopup WebUIReloadButton
    DestroyProfileOnBrowserClose HttpsUpgrades MediaRouter OptimizationHints PaintHolding Translate
""".split()  # noqa: SIM905


def needed(found, what):
    """Gives back a program that was found. A missing one skips the test, or fails it in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed: run .ci/browser")
    return found


def chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


def launch_options():
    """The whole Chromium, as a player has it."""
    only_loopback = f"MAP {CLUB} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    args = [f"--host-resolver-rules={only_loopback}", "--no-proxy-server", f"--disable-features={','.join(_UNUSED)}"]
    return {"executable_path": chromium(), "args": args}


def shell_options():
    """The same engine with no browser around it, in fewer processes. It takes a quarter less time."""
    options = launch_options()
    options["args"] += ["--disable-gpu", "--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]
    return options | {"executable_path": shutil.which("chromium-headless-shell") or chromium()}


@contextmanager
def served(**process_options):
    """`firelane serve`, as its address."""
    command = [sys.executable, "-m", "firelane", "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **process_options) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


class _Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # a connection for each of the page's files would be slow
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        try:
            super().handle()
        except ConnectionError:  # the tab was closed while it was loading
            self.close_connection = True


@contextmanager
def hosted(site):
    """A plain file server with the site under a path, as its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        finally:
            server.shutdown()

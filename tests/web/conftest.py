import shutil
import subprocess
import tarfile

import pytest
from playwright.sync_api import expect, sync_playwright
from web.driving import PHONE, Tab
from web.running import chromium, hosted, needed, served, shell_options
from web.webdriving import Window, started_firefox, started_webkit

from firelane.cli.main import main

AXE = "axe-core@4.14.1"


@pytest.fixture(scope="session")
def server():
    with served() as address:
        yield address


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    needed(shutil.which("npm"), "npm")
    folder = tmp_path_factory.mktemp("host") / "club"
    assert main(["site", str(folder)]) == 0
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    with hosted(site_folder) as address:
        yield address


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("axe")
    subprocess.run([needed(shutil.which("npm"), "npm"), "pack", "--silent", AXE], cwd=folder, check=True)
    with tarfile.open(next(folder.glob("*.tgz"))) as package:
        return package.extractfile("package/axe.min.js").read().decode()


@pytest.fixture(scope="session")
def engines():
    needed(chromium(), "Chromium")
    expect.set_options(timeout=Tab.PATIENCE)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(engines):
    with engines.chromium.launch(**shell_options()) as launched:
        yield launched


@pytest.fixture
def phone(browser):
    """A phone that has never seen the page."""
    with browser.new_context(**PHONE) as context:
        yield context


@pytest.fixture(scope="session")
def _server_tab(browser, server):
    with browser.new_context(**PHONE) as context:
        yield Tab(context, server)


@pytest.fixture(scope="session")
def _site_tab(browser, site):
    with browser.new_context(**PHONE) as context:
        yield Tab(context, site)


@pytest.fixture
def tab(request):
    """One tab for many tests, which saves starting the page for each.

    It talks to the server. A test decorated with `also_in_pyodide` runs a second time, on the built site.
    """
    tab = request.getfixturevalue("_site_tab" if getattr(request, "param", None) == "site" else "_server_tab")
    tab.forget()
    yield tab
    tab.assert_no_faults()


@pytest.fixture
def firefox(server):
    with started_firefox() as driver:
        yield Window(driver, server)


@pytest.fixture
def webkit(server):
    with started_webkit() as driver:
        yield Window(driver, server)


@pytest.fixture(params=["firefox", "webkit"])
def window(request):
    """Runs a test in each of the two browsers."""
    return request.getfixturevalue(request.param)

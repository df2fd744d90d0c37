import gc
import os
import shlex
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from firelane.cli.main import main

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Many tests start a new Python, which would otherwise compile the package each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# At Python's default threshold, looking for reference cycles takes nearly a tenth of the tests' time.
gc.set_threshold(50_000)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The first worker starts with the site, so that it is built once. The other works while a browser is awaited."""

    def place(item):
        on_the_site = "site_folder" in item.fixturenames or item.get_closest_marker("pyodide")
        return 0 if on_the_site else 1 if item.get_closest_marker("browser") else 2

    items.sort(key=place)


def pytest_runtest_logstart():
    """What outlives a test is mostly modules and caches, so no later search for reference cycles goes through it."""
    gc.collect()
    gc.freeze()


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Run a command line, without the word `firelane`, in this process."""

    def run(line):
        status = main(shlex.split(line))
        return Ran(status, *capsys.readouterr())

    return run

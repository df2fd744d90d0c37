"""`.ci/javascript` fails on a fault in a new file, and on nothing in an old one."""

import re
import shutil
import subprocess

import pytest
from manual import ROOT
from web.running import needed

STATIC = "src/firelane/web/static"
CLEAN = """import { html, useState } from "./ui.js";

/** @param {{ name: string }} props */
export function Counter({ name }) {
  const [count, setCount] = useState(0);
  return html`<button onClick=${() => setCount(count + 1)}>${name}</button>`;
}
"""


@pytest.mark.parametrize(
    ("fault", "report"),
    [("debugger;", "noDebugger"), ("export const same = (untyped) => untyped;", "implicitly has an 'any' type")],
    ids=["lint", "types"],
)
def test_a_fault_fails_the_check_in_a_new_file_alone(tmp_path, fault, report):
    """ui.js would fail the check if it were not left out, and a clean file may still import it."""
    needed(shutil.which("npm"), "npm")
    shutil.copytree(ROOT / STATIC / "vendor", tmp_path / STATIC / "vendor")
    shutil.copy(ROOT / STATIC / "ui.js", tmp_path / STATIC)
    (tmp_path / STATIC / "clean.js").write_text(CLEAN)
    (tmp_path / STATIC / "faulty.js").write_text(CLEAN + fault)
    command = [needed(shutil.which("bash"), "bash"), ROOT / ".ci/javascript", tmp_path]
    ran = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
    assert ran.returncode == 1
    assert report in ran.stdout
    assert set(re.findall(r"\w+\.js\b", ran.stdout)) == {"faulty.js"}


def test_every_unchecked_file_exists():
    """A line left behind would exempt a new file of the same name."""
    lines = (ROOT / ".ci/unchecked-javascript.txt").read_text().splitlines()
    assert [line for line in lines if not line.startswith("#") and not (ROOT / line).is_file()] == []

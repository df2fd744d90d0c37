"""Python for the browser: fetched by name with the user's own npm and pip, and checked against pinned hashes."""

import hashlib
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from firelane.text.errors import InputError
from firelane.text.names import plain

OFFLINE = Path(__file__).with_name("offline")
_WHEELS = OFFLINE / "wheels.txt"

PYODIDE = "314.0.8"
_PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
_WHEELS_FOR = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")


def fetch_pyodide(work: Path, into: Path) -> None:
    run_tool("Fetching Pyodide", [find_tool("npm"), "pack", f"pyodide@{PYODIDE}", "--ignore-scripts"], work)
    packed = work / f"pyodide-{PYODIDE}.tgz"
    if not packed.is_file() or hashlib.sha256(packed.read_bytes()).hexdigest() != _PYODIDE_SHA256:
        raise InputError(f"The pyodide {PYODIDE} that npm gave does not match its pinned hash, so it was not used.")
    into.mkdir(parents=True)
    with tarfile.open(packed) as package:
        for name in _PYODIDE_FILES:
            member = package.extractfile(f"package/{name}")
            assert member is not None
            (into / name).write_bytes(member.read())


def wheel_groups() -> dict[str, list[str]]:
    """The names of the wheels in each group of wheels.txt. The browser loads the first group at the start."""
    _, *parts = re.split(r"^# group: (.+)$", _WHEELS.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return {
        group: re.findall(r"^([\w.-]+)==", pins, re.MULTILINE)
        for group, pins in zip(parts[::2], parts[1::2], strict=True)
    }


def fetch_wheels(work: Path, into: Path) -> None:
    """Unpack the pinned wheels into a folder for each group. pip checks their hashes."""
    pip = [sys.executable, "-m", "pip"] if find_spec("pip") else [find_tool("pip3", "pip")]
    pinned = ["--no-deps", "--only-binary=:all:", "--require-hashes", "-r", str(_WHEELS)]
    run_tool("Fetching the wheels", [*pip, "download", "--quiet", "--dest=wheels", *_WHEELS_FOR, *pinned], work)
    group_of = {plain(name): group for group, names in wheel_groups().items() for name in names}
    for wheel in sorted((work / "wheels").glob("*.whl")):
        with zipfile.ZipFile(wheel) as files:
            files.extractall(into / group_of[plain(wheel.name.partition("-")[0])])


def find_tool(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    raise InputError(
        f"Building the site needs Node.js with npm, and pip, but {names[-1]} is not on the PATH. "
        "Install it, or use firelane serve, which needs neither."
    )


def run_tool(doing: str, command: Sequence[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        said = "\n".join(line[:300] for line in done.stderr.strip().splitlines()[-8:])
        raise InputError(f"{doing} failed. {Path(command[0]).name} said:\n{said}")

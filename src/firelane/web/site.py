"""`firelane site`: the page, with its engine, as a folder of static files."""

import base64
import gzip
import hashlib
import json
import shutil
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from firelane.files.writing import check_replaceable, write_bytes
from firelane.text.errors import InputError
from firelane.web.page import STATIC, start_json
from firelane.web.runtime import OFFLINE, PYODIDE, fetch_pyodide, fetch_wheels, find_tool, run_tool, wheel_groups

_PACKAGE = Path(__file__).parent.parent
# Only the portable layers and `printing` run in a browser, with the two modules here that the page's Python runs.
_LEFT_OUT = {"cli", "files", "web", "__main__.py", "__pycache__"}
# Nothing that the page runs imports these. Each is a pattern within its group's folder.
_UNUSED = {
    "packages": "pydantic/v1 pydantic/mypy.py",
    "paper": "reportlab/fonts reportlab/graphics",
    "balance": "**/tests **/*.pyi **/*.pxd **/*.a numpy/_core/include numpy/f2py numpy/fft numpy/polynomial "
    "numpy/testing",
    "python_stdlib": "doctest.py ftplib.py imaplib.py mailbox.py multiprocessing optparse.py pdb.py pickletools.py "
    "poplib.py pydoc.py smtplib.py sqlite3 unittest wsgiref xmlrpc _pydatetime.py _pyio.py _pyrepl",
}
_MARK = "firelane-worker.js"


def build_site(folder: Path, tell: Callable[[str], None], *, force: bool = False) -> int:
    """Build in a scratch folder and then copy, so that a failure leaves an earlier site whole.

    Gives the size of its first load.
    """
    try:
        if not force:
            _check_folder(folder)
        _check_files(STATIC, folder, force)  # most of them, before the long work
        with tempfile.TemporaryDirectory() as scratch:
            site = _build(Path(scratch), tell)
            _check_files(site, folder, force)
            shutil.copytree(site, folder, dirs_exist_ok=True, copy_function=_replace)
            return first_load_size(site)
    except OSError as error:
        raise InputError(f"Cannot write {folder}: {error.strerror or error}.") from None


def first_load_size(site: Path) -> int:
    """The gzipped size of all that a browser fetches before the page can answer."""
    later = {site / file for file in _loaded_later().values()}
    files = (file for file in site.rglob("*") if file.is_file() and file not in later)
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def _loaded_later() -> dict[str, str]:
    """Each group of wheels that is loaded only when it is needed, with its file in the site."""
    _, *groups = wheel_groups()
    return {group: f"python/{group}.bundle" for group in groups}


def _check_folder(folder: Path) -> None:
    if not folder.exists() or (folder / _MARK).is_file():
        return
    if any(not file.name.startswith(".") and file.name != "CNAME" for file in folder.iterdir()):
        raise InputError(
            f"{folder} has other files in it, which could be overwritten. Name a new or empty folder, or add --force."
        )


def _check_files(source: Path, folder: Path, force: bool) -> None:
    for target in (folder / file.relative_to(source) for file in source.rglob("*") if file.is_file()):
        check_replaceable(target, force=force)


def _replace(source: str, target: str) -> None:
    write_bytes(target, Path(source).read_bytes(), force=True)


def _build(work: Path, tell: Callable[[str], None]) -> Path:
    node, site, sources = find_tool("node"), work / "site", work / "sources"
    shutil.copytree(STATIC, site)
    tell("Fetching Python for the browser, with npm and pip...")
    fetch_pyodide(work, site / "python")
    fetch_wheels(work, sources)
    # reportlab imports Pillow, which has no wheel for a browser. It uses it only for bitmaps, and we print none.
    (sources / "paper" / "PIL.py").write_text("Image = None\n", encoding="utf-8")
    with zipfile.ZipFile(site / "python" / "python_stdlib.zip") as library:
        library.extractall(sources / "python_stdlib")
    _prune(sources)
    _copy_engine(sources / "firelane" / "firelane")
    tell("Compiling it, so that it starts quickly...")
    run_tool("Compiling", [node, str(OFFLINE / "compile.mjs"), str(site / "python"), str(sources)], work)
    version = _digest(b"".join(file.read_bytes() for file in sorted((site / "python").iterdir()))).hex()[:12]
    _write_python_worker(site, sources, version)
    notice = (OFFLINE / "NOTICE.txt").read_text(encoding="utf-8").format(pyodide=PYODIDE)
    (site / "NOTICE.txt").write_text(notice, encoding="utf-8")
    (site / "start.json").write_text(start_json("browser", version), encoding="utf-8")
    write_service_worker(site)
    return site


def _write_python_worker(site: Path, sources: Path, version: str) -> None:
    """The worker is told which file holds each top-level module that it does not load at the start."""
    holders = {
        path.stem: Path(file).name
        for group, file in _loaded_later().items()
        for path in sorted((sources / group).iterdir())
        if path.suffix in ("", ".py")
    }
    script = (OFFLINE / "python-worker.js").read_text(encoding="utf-8")
    values = f"const VERSION = {json.dumps(version)};\nconst BUNDLE_OF = {json.dumps(holders)};"
    (site / "python" / "worker.js").write_text(f"{values}\n\n{script}", encoding="utf-8")
    shutil.copyfile(OFFLINE / "starting.js", site / "python" / "starting.js")


def _prune(sources: Path) -> None:
    patterns = ((sources / folder, pattern) for folder, listed in _UNUSED.items() for pattern in listed.split())
    for path in [path for folder, pattern in patterns for path in folder.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _copy_engine(into: Path) -> None:
    shutil.copytree(_PACKAGE, into, ignore=lambda at, _: _LEFT_OUT if Path(at) == _PACKAGE else {"__pycache__"})
    (into / "web").mkdir()
    for name in ("__init__.py", "answering.py", "warming.py"):
        shutil.copyfile(_PACKAGE / "web" / name, into / "web" / name)


def write_service_worker(site: Path) -> None:
    """The worker lists each file with its hash, so a browser keeps a whole version or none of it."""
    files = {
        file.relative_to(site).as_posix(): "sha256-" + base64.b64encode(_digest(file.read_bytes())).decode()
        for file in sorted(site.rglob("*"))
        if file.is_file() and file.name != _MARK
    }
    version = _digest(json.dumps(files).encode()).hex()[:12]
    build = {"version": version, "files": files, "later": list(_loaded_later().values())}
    script = (OFFLINE / "service-worker.js").read_text(encoding="utf-8")
    (site / _MARK).write_text(f"const BUILD = {json.dumps(build, indent=1)};\n\n{script}", encoding="utf-8")


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()

"""Each stated limit from both sides, through the command line, `handle` and the server, in capped memory and time."""

import base64
import io
import json
import multiprocessing
import resource
import shlex
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from harness import AS_INSTALLED, Finding

SECONDS, MEMORY, PATIENCE = 2, 1_500 * 2**20, 120
THROUGH_HANDLE = """
import json, sys, firelane
try:
    json.dumps(firelane.handle(json.load(open("request.json"))))
except firelane.InputError as error:
    print(error, file=sys.stderr)
    sys.exit(2)
"""


class Trial(NamedTuple):
    """One input, as a command with its `files` and as a request. A `refusal` has these words in it."""

    name: str
    command: str | None
    request: dict[str, Any] | bytes
    refusal: str | None = None
    files: dict[str, bytes] | None = None
    seconds: float = SECONDS


def odds(name: str, procedure: str, situation: dict[str, Any], refusal: str | None = None, **more: Any) -> Trial:
    """`more` are the other keys of the request, which are flags too."""
    ruleset, _, procedure = procedure.partition(" ")
    request = {"action": "odds", "ruleset": ruleset, "procedure": procedure, "situation": situation, **more}
    words, files = [more.pop("action", "odds"), ruleset, procedure], {}
    if "rules" in more:
        files["rules.toml"], more["rules"] = more["rules"].encode(), "rules.toml"
    for flag, given in (situation | more).items():
        for value in given if isinstance(given, list) else [given]:
            words += [f"--{flag}", str(value)]
    return Trial(name, shlex.join([*words, "--json"]), request, refusal, files)


def roster(name: str, file: str, content: bytes, refusal: str | None = None, action: str = "roster") -> Trial:
    given = {"base64": base64.b64encode(content).decode()}
    command, key = ("roster show", "roster") if action == "roster" else ("balance", "scenario")
    return Trial(name, f"{command} {file} --json", {"action": action, key: given}, refusal, {file: content})


def dice_trials() -> Iterator[Trial]:
    shot = {"weapon": "medium-rifle", "skill": 60, "range": 25}

    def damage(dice: str, refusal: str | None = None, **more: Any) -> Trial:
        name = f"{dice} damage" + "".join(f", {key} {value}" for key, value in more.items() if key != "measure")
        return odds(name, "dog shot", shot, refusal, rules=f'dog.weapons.medium-rifle.damage = "{dice}"', **more)

    yield from (damage("200d6"), damage("201d6", "limit of 200 dice"), damage("1000000d6", "limit of 200 dice"))
    yield from (damage("d1000"), damage("d1001", "1,000 sides"), damage("200d1000", action="roll"))
    yield damage("200d1000", "--simulate", times=500, measure="damage")
    for dice, refusal in ((200, None), (201, "limit of 200")):
        squads = ["elite:d12+d10+d8+d6"] * 50 + ["elite:d4"] * (dice - 200)
        yield odds(f"A volley of {dice} dice", "stargrunt fire", {"squad": squads, "range": 40}, refusal)
    for times, refusal in ((500, None), (501, "1 to 500")):
        yield odds(f"--times {times}", "dog shot", shot, refusal, times=times, measure="damage")
    for stands, refusal in ((4, None), (30, "--simulate")):
        sides = dict.fromkeys(("attacker", "defender"), ["elite+pa"] * stands)
        yield odds(f"Close combat, {stands} stands a side", "stargrunt close-combat", sides, refusal)


def sweep_trials() -> Iterator[Trial]:
    def table(name: str, vary: list[str], refusal: str | None) -> Trial:
        return odds(
            name, "dog shot", {"weapon": "uzi", "range": 25}, refusal, action="table", vary=vary, measure="down"
        )

    # Ten thousand cells are allowed five seconds.
    yield table("A table of 100,000 cells", ["skill=1..100", "hp=1..1000"], None)._replace(seconds=50)
    yield table("A table of 100,001 cells", ["skill=1..11", "hp=1..9091"], "limit of 100,000")
    yield table("A table of ten billion cells", ["skill=1..1000", "armour=1..1000", "hp=1..10000"], "limit of 100,000")


def workbook(rows: int, padding: int = 0) -> bytes:
    from openpyxl import Workbook

    book, saved = Workbook(), io.BytesIO()
    for row in [["name", "weapon", "armour"], *([f"Tank {n}", "75L", 5] for n in range(rows))]:
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED) as archive, archive.open("xl/pad.xml", "w") as part:
        for _ in range(padding // 10**6):
            part.write(b" " * 10**6)
    return saved.getvalue()


def file_trials() -> Iterator[Trial]:
    shot, rules = {"weapon": "75", "range": 6}, "rapid.cover.light = -2\n#"
    # As a request, its JSON has to fit too.
    yield odds("House rules of just under 5 MB", "rapid fire", shot, rules=rules.ljust(4_999_000, "-"))
    yield odds("House rules past 5 MB", "rapid fire", shot, "limit of 5 MB", rules=rules.ljust(5_000_001, "-"))
    yield odds("TOML nested 5,000 deep", "rapid fire", shot, "nested", rules="a = " + "[" * 5_000 + "]" * 5_000)
    for rows, refusal in ((5_000, None), (5_001, "5,000 rows")):
        text = "name,weapon,armour\n" + "".join(f"Tank {n},75L,5\n" for n in range(rows))
        yield roster(f"A CSV of {rows:,} rows", "roster.csv", text.encode(), refusal)
        yield roster(f"An xlsx of {rows:,} rows", "roster.xlsx", workbook(rows), refusal)
    for megabytes, refusal in ((49, None), (51, "limit of 50 MB"), (2_000, "limit of 50 MB")):
        yield roster(f"An xlsx that unpacks to {megabytes:,} MB", "a.xlsx", workbook(3, megabytes * 10**6), refusal)
    request = json.dumps(odds("", "rapid fire", shot).request).encode()
    yield Trial("A request of 5 MB", None, request.ljust(5_000_000))
    yield Trial("A request past 5 MB", None, request.ljust(5_000_001), "limit of 5 MB")
    yield Trial("JSON nested 100,000 deep", None, b"[" * 100_000, "nested")


def game_trials() -> Iterator[Trial]:
    from firelane import handle
    from firelane.battle.log import as_line

    for count, refusal in ((500, None), (501, "500")):
        units = f'units = [{{ name = "Tank", count = {count}, weapon = "75L", armour = 6 }}]\n'
        text = 'ruleset = "rapid"\nrange = 12\n' + "".join(f'[[side]]\nname = "{side}"\n{units}' for side in "AB")
        yield roster(f"Balance, {count} units a side", "fight.toml", text.encode(), refusal, "balance")

    def battle(name: str, log: bytes, refusal: str | None) -> Trial:
        request = {"action": "battle", "command": "undo", "log": log.decode()}
        return Trial(name, "battle undo game.jsonl --json", request, refusal, {"game.jsonl": log})

    log = handle({"action": "battle", "command": "new", "roster": {"example": "rapid"}})["append"]
    log += handle({"action": "battle", "command": "do", "log": log, "do": "end-turn"})["append"]
    for events, refusal in ((99_999, None), (100_000, "100,000 events")):
        lines = (as_line({"n": n, "kind": "redo" if n % 2 else "undo"}) for n in range(2, events + 1))
        yield battle(f"Event {events + 1:,} of a battle", log.encode() + b"".join(lines), refusal)
    yield battle("A log nested 100,000 deep", b"[" * 100_000 + b"\n", "battle")


def _capped() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


def _run(*arguments: str, folder: str) -> tuple[float, str | None]:
    """The CPU time of a whole command, and its refusal if it gave one."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    options = {"cwd": folder, "env": AS_INSTALLED, "timeout": PATIENCE, "preexec_fn": _capped}
    ran = subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **options)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if ran.returncode not in (0, 2) or b"Traceback" in ran.stderr:
        raise RuntimeError(f"python {shlex.join(arguments)[:200]} failed:\n{ran.stderr.decode()}")
    return sum(after[:2]) - sum(before[:2]), ran.stderr.decode() if ran.returncode else None


def _post(port: int, body: bytes) -> tuple[float, str | None]:
    connection, start = HTTPConnection("127.0.0.1", port, timeout=PATIENCE), time.perf_counter()
    connection.request("POST", "/api", body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    text, seconds = response.read(), time.perf_counter() - start
    connection.close()
    return seconds, None if response.status == 200 else json.loads(text)["error"]


def attempt(trial: Trial, port: int) -> Finding:
    body = trial.request if isinstance(trial.request, bytes) else json.dumps(trial.request).encode()
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, content in {"request.json": body, **(trial.files or {})}.items():
            Path(folder, name).write_bytes(content)
        if trial.command:
            results["command"] = _run("-m", "firelane", *shlex.split(trial.command), folder=folder)
            results["handle"] = _run("-c", THROUGH_HANDLE, folder=folder)
    results["server"] = _post(port, body)

    shown, met = [], True
    for way, (seconds, refusal) in results.items():
        wanted = "limit of 5 MB" if way == "server" and len(body) > 5_000_000 else trial.refusal
        right = wanted in (refusal or "") if wanted else refusal is None
        met &= right and seconds <= trial.seconds
        shown.append(f"{way} {seconds:.1f} s" + ("" if right else f" ({(refusal or 'answered').strip()[:200]})"))
    return Finding(
        trial.name, ", ".join(shown), f"{'refused' if trial.refusal else 'answered'}, {trial.seconds} s", met
    )


def _at_best(trial: Trial, port: int) -> Finding:
    """A miss is tried twice more, since a busy machine can double a time."""
    for _ in range(3):
        if (finding := attempt(trial, port)).met:
            break
    return finding


def _attempt_all() -> list[Finding]:
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from web.running import served

    with served(preexec_fn=_capped) as address:
        port = urlsplit(address).port
        groups = dice_trials, sweep_trials, file_trials, game_trials
        return [_at_best(trial, port) for trials in groups for trial in trials()]


def measure() -> Iterator[Finding]:
    # In a process of its own, since these inputs are large and a child's peak memory starts from its parent's.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        yield from process.submit(_attempt_all).result()

"""Twenty seats at one battle: how long an action takes to reach them all, and how much is sent to each."""

import csv
import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from importlib.resources import files
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from battle import one_turn, write_log
from harness import AS_INSTALLED, Finding

PLAYERS_A_SIDE = 9  # with the referee and a spectator, that is 20 seats
LONG_GAME = 5_000
SETTLING = 0.1  # seconds for every seat's next wait to reach the server


class Action(NamedTuple):
    """`seconds` is until the last seat has it, and `largest` the most bytes that one seat is sent."""

    seconds: float
    engine: float
    largest: int

    @property
    def allowed(self) -> float:
        return 10 * self.engine + 0.1


class Phone:
    """It does not accept compression, so its sizes are the largest that they can be."""

    def __init__(self, link: str) -> None:
        address = urlsplit(link)
        self.connection = HTTPConnection("127.0.0.1", address.port, timeout=60)
        self._headers = {"Authorization": f"Bearer {address.fragment.removeprefix('seat=')}"}

    def send(self, query: str = "", body: Mapping[str, Any] | None = None) -> tuple[float, int, bytes]:
        """When the response had come, its size with its headers, and its body."""
        text = body and json.dumps(body)
        self.connection.request("POST" if body else "GET", f"/api/battle?as=board{query}", text, self._headers)
        response = self.connection.getresponse()
        content = response.read()
        if response.status != 200:
            raise RuntimeError(content.decode())
        return time.perf_counter(), len(content) + len(str(response.headers)), content


def companies_with_players() -> str:
    text = (files("firelane.games.stargrunt") / "example-roster.csv").read_text("utf-8")
    heading, *rows = csv.reader(line for line in text.splitlines() if not line.startswith("#"))
    units = list(dict.fromkeys(tuple(row[:2]) for row in rows))
    roster = io.StringIO()
    named = [[f"{row[0]} {units.index(tuple(row[:2])) % PLAYERS_A_SIDE + 1}", *row] for row in rows]
    csv.writer(roster).writerows([["player", *heading], *named])
    return roster.getvalue()


@contextmanager
def links_to(log: Path) -> Iterator[list[str]]:
    command = [sys.executable, "-m", "firelane", "serve", "--port", "0", "--no-open", "--battle", str(log)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=AS_INSTALLED) as server:
        try:
            assert server.stdout
            lines = takewhile(lambda line: "Ctrl+C" not in line, server.stdout)
            yield [line.split()[-1] for line in lines if "#seat=" in line]
        finally:
            server.terminate()


def play_a_turn(log: Path, turn: list[bytes]) -> list[Action]:
    """The referee takes each action while all the seats wait for it. Then the engine alone takes the same one."""
    from firelane.battle.battle import Battle
    from firelane.battle.recording import Throws

    battle, actions = Battle(log.read_bytes()), []
    with links_to(log) as links, ThreadPoolExecutor(len(links)) as threads:
        if len(links) != 2 * PLAYERS_A_SIDE + 2:
            raise RuntimeError(f"there are {len(links)} seats")
        referee, phones = Phone(links[0]), [Phone(link) for link in links]
        for phone in phones:
            phone.send()
        for seed, logged in enumerate(map(json.loads, turn)):
            waits = [threads.submit(phone.send, f"&after={battle.revision}") for phone in phones]
            time.sleep(SETTLING)
            request = {"command": "do", "do": logged["do"], "inputs": logged["inputs"], "seed": seed, "overrule": True}
            start = time.perf_counter()
            answers = [referee.send(body=request | {"as": "board"}), *(wait.result() for wait in waits)]
            alone = time.process_time()
            battle.do(logged["do"], logged["inputs"], Throws(seed), overrule=True)
            engine = time.process_time() - alone
            if any(json.loads(content)["revision"] != battle.revision for *_, content in answers):
                raise RuntimeError("a seat did not get the action")
            times, sizes, _ = zip(*answers, strict=True)
            actions.append(Action(max(times) - start, engine, max(sizes)))
        for phone in (referee, *phones):
            phone.connection.close()
    return actions


def with_its_cpu_time(log: Path, turn: list[bytes]) -> tuple[list[Action], float]:
    """The turn, and the server's mean CPU time for an action. A run with no actions shows what starting it costs."""
    before = os.times()
    play_a_turn(log, [])
    idle = os.times()
    actions = play_a_turn(log, turn)
    start, middle, end = (times.children_user + times.children_system for times in (before, idle, os.times()))
    return actions, (end - middle - (middle - start)) / len(actions)


def typical(actions: list[Action]) -> float:
    return statistics.median(action.seconds for action in actions)


def measure() -> Iterator[Finding]:
    from firelane.battle.log import as_line

    header, turn = one_turn(companies_with_players())
    with tempfile.TemporaryDirectory() as folder:
        new, long = Path(folder, "new.jsonl"), Path(folder, "long.jsonl")
        new.write_bytes(header)
        # The turn over and over, and then an event that puts every unit back as it began, so that it can be replayed.
        write_log(long, header, turn, LONG_GAME - 1)
        with long.open("ab") as file:
            file.write(as_line({"n": LONG_GAME, **_back_to_the_start(long)}))
        (early, early_cpu), (late, late_cpu) = (with_its_cpu_time(log, turn) for log in (new, long))
    for name, actions in (("a new battle", early), (f"a battle of {LONG_GAME:,} events", late)):
        worst = max(actions, key=lambda action: action.seconds / action.allowed)
        yield Finding(
            f"An action reaches 20 seats, in {name}",
            f"{typical(actions) * 1000:.0f} ms is usual. The worst of {len(actions)}: {worst.seconds * 1000:.0f} ms, "
            f"with {worst.engine * 1000:.1f} ms in the engine",
            "10x the engine and 100 ms",
            worst.seconds <= worst.allowed,
        )
        largest = max(action.largest for action in actions)
        yield Finding("The most that one seat is sent for it", f"{largest / 1000:.1f} kB", "30 kB", largest < 30_000)
    yield Finding(
        "The server's CPU time for an action, in the long battle",
        f"{late_cpu / early_cpu:.2f}x the new one: {late_cpu * 1000:.0f} ms ({early_cpu * 1000:.0f} ms)",
        "1.5x",
        late_cpu <= 1.5 * early_cpu,
    )


def _back_to_the_start(log: Path) -> dict[str, Any]:
    from firelane.battle.battle import Battle
    from firelane.battle.changes import changes_between

    battle = Battle(log.read_bytes())
    told = [{"text": "The units are as they began."}]
    changes = changes_between(battle.state, battle.as_it_was(0).state)
    return {"kind": "action", "do": "note", "turn": 1, "inputs": {}, "told": told, "changes": changes}

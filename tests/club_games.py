"""Shared battles for tests: one that is asked directly, and one behind a real server on loopback."""

import json
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from firelane.service.battle import begin
from firelane.web.answering import reply
from firelane.web.club.requests import answer, refusal
from firelane.web.club.shared_battle import SharedBattle

PUMP_HOUSE = (Path(__file__).parents[1] / "examples/lists/pump-house.csv").read_text("utf-8")


def battle_file(folder, roster=PUMP_HOUSE, **new):
    path = folder / "game.jsonl"
    path.write_bytes(begin(roster, **new).append)
    return path


class Table:
    """Each request gives its status and its response, as the server would."""

    def __init__(self, path):
        self.shared = SharedBattle(path)

    @property
    def battle(self):
        return self.shared.now.battle

    def post(self, seat, **request):
        status, text = reply(json.dumps(request), lambda given: answer(self.shared, self.seat(seat), given), refusal)
        return status, json.loads(text)

    def do(self, seat, action, how=None, **inputs):
        return self.post(seat, command="do", do=action, inputs=inputs, **(how or {}))

    def get(self, seat, after=None):
        self.shared.catch_up()
        return self.shared.view(self.seat(seat), after)

    def seat(self, name):
        return self.shared.now.seats[name]


class Server:
    """`firelane serve`, with the token of each seat that it printed."""

    def __init__(self, process):
        self.process, self.lines = process, []
        while "Ctrl+C" not in (line := process.stdout.readline()):
            assert line, "the server stopped"
            self.lines.append(line.rstrip("\n"))
        self.port = urlsplit(self.lines[0].split()[-1]).port
        self.address = f"http://127.0.0.1:{self.port}/"
        self.tokens = {line.split("  ")[0]: line.split("#seat=")[1] for line in self.lines if "#seat=" in line}

    def send(self, seat, body=None, path="/api/battle"):
        """`seat` is a seat's name, or else a token or None."""
        headers = {"Authorization": f"Bearer {self.tokens.get(seat, seat)}"} if seat else {}
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request("GET" if body is None else "POST", path, body and json.dumps(body), headers)
            response = connection.getresponse()
            return response.status, json.loads(response.read())
        finally:
            connection.close()

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def serving(folder, *flags, port=0):
    command = [sys.executable, "-m", "firelane", "serve", "--port", str(port), "--no-open", *map(str, flags)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder) as process:
        try:
            yield Server(process)
        finally:
            process.kill()

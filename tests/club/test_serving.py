"""One real server, through a game in which it is killed."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

from club_games import battle_file, serving


def note(text, **more):
    return {"command": "do", "do": "note", "inputs": {"note": text}, **more}


def notes_until_it_dies(server, acknowledged):
    with suppress(OSError, HTTPException):
        while server.send("Trenches", note(f"Note {len(acknowledged)}."))[0] == 200:
            acknowledged.append(f"Note {len(acknowledged)}.")


def test_a_game_goes_on_after_the_server_is_killed(tmp_path, cli):
    path, acknowledged = battle_file(tmp_path), []
    with serving(tmp_path, "--battle", path) as server, ThreadPoolExecutor() as phones:
        assert list(server.tokens) == ["referee", "Left flank", "Right flank", "Bunkers", "Trenches", "spectator"]
        for token in (None, "0" * 32):
            assert [server.send(token, body)[0] for body in (None, note("No seat"))] == [401, 401]
        assert server.send("Trenches", {"replace": "referee"}, "/api/seats")[0] == 403

        waiting = phones.submit(server.send, "spectator", path="/api/battle?after=0")
        taps = list(phones.map(lambda seat: server.send(seat, note(seat, revision=0)), ["Bunkers", "Trenches"]))
        assert sorted(status for status, _ in taps) == [200, 409]
        assert "Another action came first" in json.dumps(taps)
        assert waiting.result()[1]["revision"] == 1

        waiting = phones.submit(server.send, "Bunkers", path="/api/battle?after=1")
        assert cli(f"battle do {path} activate --unit 1A --actions move,move").status == 0
        assert waiting.result()[1]["units"]["1A"]["activated"]

        playing = phones.submit(notes_until_it_dies, server, acknowledged)
        server.send("referee", path="/api/battle?after=2")
        while len(acknowledged) < 3 and not playing.done():
            server.send("referee", path=f"/api/battle?after={2 + len(acknowledged)}")
        server.kill()

    with serving(tmp_path, "--battle", path) as restarted:
        assert restarted.tokens == server.tokens
        assert restarted.send("Left flank", note("Back again."))[0] == 200
        assert restarted.send("referee", {"replace": "Left flank"}, "/api/seats")[0] == 200
        assert restarted.send("Left flank")[0] == 401
    report = cli(f"battle report {path}").out
    assert len(acknowledged) >= 3
    assert all(report.count(text) == 1 for text in [*acknowledged, "Back again."])

"""Balance as the page runs it: the command line's figures as they firm up, remedies to apply, and stopping."""

import json
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from threading import Event

import anyio
import pdfplumber
import pytest

import firelane
from firelane.analysis.balance.played.record import Recorder
from firelane.analysis.balance.played.workers import Workers
from firelane.forces.editing.remedies import Edit, edited
from firelane.kit.registry import find_ruleset
from firelane.service import long_work
from firelane.service.scenario_check import ScenarioCheck
from firelane.tables.rules import Rules
from firelane.web.answering import respond
from firelane.web.server import make_app


def tanks(ours, theirs, **keys):
    sides = {"Allies": ours, "Axis": theirs}
    return {"ruleset": "rapid", "range": 12, "side": [{"name": name, "units": sides[name]} for name in sides], **keys}


def tank(name, count=1, armour=5):
    return {"name": name, "count": count, "weapon": "75", "armour": armour}


MEETING = tanks([tank("Sherman")], [tank("Panzer", 2)], turns=2)
SQUAD = {"quality": "regular", "leadership": 2, "armour": "battledress", "small_arm": "advanced-rifle", "men": 4}
CHARGING = {"Allies": "charge", "Axis": "charge"}


@pytest.fixture(autouse=True)
def _on_one_core_and_always_reporting(monkeypatch):
    monkeypatch.setattr("firelane.analysis.balance.played.workers.cores", lambda: 1)
    monkeypatch.setattr(long_work, "_SECONDS_BETWEEN_REPORTS", 0)


def live(scenario, **keys):
    told = []
    work = long_work.with_progress(respond, lambda text: told.append(json.loads(text)))
    return work({"action": "balance", "scenario": scenario, **keys})["figures"], told


def test_played_figures_start_with_the_first_game_and_end_as_the_command_lines():
    figures, told = live(MEETING, games=20, tactics=CHARGING, width=336)
    expected = firelane.balance(MEETING, games=20, tactics=CHARGING).to_json()
    assert {one["label"]: one["chance"] for one in figures["chances"][:2]} == expected["wins"]
    assert figures["typical"]["seed"] == expected["typical"]["seed"]
    assert [one["done"] for one in told] == list(range(21 + expected["remedy_games"]))
    (early_low, early_high), (low, high) = (one["chances"][0]["interval"] for one in (told[1]["figures"], figures))
    assert early_high - early_low > high - low
    assert 'width="336"' in next(block["svg"] for part in figures["document"] for block in part if "svg" in block)
    allies, axis = figures["remedies"][0]["scenario"]["side"]
    (changed,) = expected["remedies"][0]["units"]
    assert (allies["units"], axis["units"]) == ([tank("Sherman", changed["count"])], [tank("Panzer", 2)])


@pytest.mark.parametrize(
    "scenario",
    [
        tanks([tank("Sherman", 3)], [tank("Panzer", 5)]),
        tanks([tank("Tank", 1, armour=1), tank("Tank", 2)], [tank("Panzer", 5)]),  # one name for two kinds
        respond({"action": "scenario", "about": "open", "ruleset": "dirtside", "example": "dirtside-scenario"})[
            "outline"
        ],
    ],
)
def test_a_stand_up_remedy_gives_the_odds_that_it_promised(scenario):
    figures, _ = live(scenario)
    assert figures["head"][0][0]["text"] == firelane.balance(scenario).to_json()["answer"]
    assert figures["remedies"]
    for remedy in figures["remedies"]:
        wins = firelane.balance(remedy["scenario"], brief=True).wins
        assert remedy["result"].startswith(", ".join(f"{side} {chance:.0%}" for side, chance in wins.items()))


@pytest.mark.parametrize(
    ("ours", "theirs", "change"),
    [(3, 4, "For Allies, add a fourth Sherman"), (3, 6, "For Allies, use 6 x Sherman in place of 3")],
)
def test_a_stand_up_remedy_is_worded_as_an_order(ours, theirs, change):
    figures, _ = live(tanks([tank("Sherman", ours)], [tank("Panzer", theirs)]))
    assert figures["remedies"][0]["change"] == change


def test_a_stand_up_remedy_adds_squads_and_not_their_headquarters():
    ours = [SQUAD | {"name": "HQ", "quality": "elite", "men": 8}, SQUAD | {"name": "Squad", "reports_to": "HQ"}]
    sides = [{"name": "NAC", "units": ours}, {"name": "ESU", "units": [SQUAD | {"name": "Enemy", "count": 6}]}]
    remedy = firelane.balance({"ruleset": "stargrunt", "range": 20, "side": sides}).to_json()["remedy"]
    assert "x Squad in place of 1" in remedy


def test_a_remedy_keeps_the_chain_of_command_whole():
    units = [SQUAD | {"name": "HQ"}, SQUAD | {"name": "A1", "reports_to": "HQ"}, {"name": "A1", "men": 3}]
    outline = {"ruleset": "stargrunt", "side": [{"name": "NAC", "units": units}]}

    def after(row, count):
        rows = ScenarioCheck(outline, find_ruleset("stargrunt"), Rules()).rows()
        changed = edited(outline, rows, Edit({}, {row: {"count": count}}))
        read = (one.unit for one in ScenarioCheck(changed, find_ruleset("stargrunt"), Rules()).rows())
        return [(unit.name, unit.count, len(unit.stands), unit.reports_to) for unit in read]

    assert after(0, 0) == [("A1", 1, 2, None)]
    assert after(0, 3) == [("HQ", 1, 1, None), ("A1", 1, 2, "HQ"), ("HQ (2)", 2, 1, None)]
    assert after(1, 2) == [("HQ", 1, 1, None), ("A1", 2, 2, "HQ")]
    assert after(1, 0) == [("HQ", 1, 1, None)]


def test_the_pack_prints_the_balance_that_the_page_holds():
    figures, _ = live(MEETING, games=3, tactics=CHARGING)
    pack = respond({"action": "print", "print": "pack", "scenario": MEETING, "balance_report": figures["document"]})
    with pdfplumber.open(BytesIO(b64decode(pack["pdf"]))) as pdf:
        assert any("both sides in 3 games" in page.extract_text() for page in pdf.pages[:2])


def test_hanging_up_stops_the_games_on_the_server(monkeypatch):
    played, ended, play = [], Event(), Recorder.play
    monkeypatch.setattr(Recorder, "play", lambda self, seed: (played.append(seed), play(self, seed))[1])
    monkeypatch.setattr(Workers, "__exit__", lambda *_: ended.set())
    request = {"action": "balance", "scenario": MEETING, "games": 5_000, "tactics": CHARGING}
    scope = {"type": "http", "method": "POST", "path": "/api/long", "headers": [(b"host", b"localhost")]}
    unsent = [{"type": "http.request", "body": json.dumps(request).encode()}]

    async def hang_up_at_the_first_figures():
        heard = anyio.Event()

        async def receive():
            if unsent:
                return unsent.pop()
            await heard.wait()
            return {"type": "http.disconnect"}

        async def send(message):
            if b'"chances"' in message.get("body", b""):
                heard.set()

        await make_app()(scope, receive, send)
        assert await anyio.to_thread.run_sync(ended.wait, 60)

    # If a browser test ran first, Playwright's event loop holds this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(anyio.run, hang_up_at_the_first_figures).result()
    assert 1 <= len(played) <= 3

import base64
import gzip
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from web.running import served

import firelane
from firelane.web import hosting

SHOT = {"action": "odds", "ruleset": "rapid", "procedure": "fire", "situation": {"weapon": "75", "range": 6}}


@pytest.fixture
def call(server):
    def send(path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", urlsplit(server).port, timeout=120)
        try:
            content = json.dumps(body) if isinstance(body, dict) else body
            connection.request("GET" if body is None else "POST", path, content, headers)
            response = connection.getresponse()
            return SimpleNamespace(status=response.status, headers=response.headers, body=response.read())
        finally:
            connection.close()

    return send


def test_the_api_is_handle(call):
    assert json.loads(call("/api", SHOT).body) == firelane.handle(SHOT)


def test_too_few_faces_give_the_handful_to_pick_up(call):
    volley = {"ruleset": "stargrunt", "procedure": "fire", "situation": {"squad": "regular:d12+d8", "range": 20}}
    wanted = json.loads(call("/api", {"action": "roll", **volley, "dice": [3]}).body)["handful"]["wanted"]
    assert [die["sides"] for die in wanted[:2]] == [8, 8]


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b"{", 400, "not valid JSON"),
        (b"\xff\xfe\xfd", 400, "not valid JSON"),
        (b"[]", 400, "a table of keys"),
        (b"[" * 200_000, 400, "nested too deeply"),
        (b" " * 5_000_001, 413, "limit of 5 MB"),
        (SHOT | {"times": 501}, 400, "500"),
        (SHOT | {"as": ["both"]}, 400, "as: a list"),
        (SHOT | {"rules": __file__}, 400, "not valid TOML"),
        ({"action": "decode", "content": 7}, 400, "base64"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_a_message(call, body, status, message):
    response = call("/api", body)
    assert response.status == status
    assert message in json.loads(response.body)["error"]


def test_a_battles_view_is_sent_compressed(call):
    new = {"action": "battle", "command": "new", "roster": {"example": "stargrunt"}}
    sent = call("/api", new, **{"Accept-Encoding": "gzip"}).body
    assert json.loads(gzip.decompress(sent)) == firelane.handle(new)
    assert len(sent) < 50_000


def test_a_request_at_the_size_limit_is_answered(call):
    assert call("/api", json.dumps(SHOT).ljust(5_000_000)).status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "localhost.other.test"},
        {"Host": "other.test@localhost"},
        {"Host": "192.0.2.1"},
        {"Host": "["},
        {"Origin": "http://other.test"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_another_site_is_refused(call, headers):
    assert call("/api", SHOT, **headers).status == call("/", **headers).status == 403


def test_only_the_pages_own_files_are_served(call):
    page = call("/")
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert call("/app.js").headers["Content-Type"].startswith("text/javascript")
    assert call("/../server.py").status == call("/%2e%2e/server.py").status == 404


def test_a_heavy_request_does_not_hold_up_the_others(call):
    sweep = {
        "action": "table",
        "ruleset": "dog",
        "procedure": "shot",
        "situation": {"weapon": "medium-rifle", "burst": 3},
        "vary": ["skill=1..100", "range=1..100"],
        "measure": "down",
    }
    call("/api", SHOT)
    with ThreadPoolExecutor() as pool:
        heavy, meanwhile = pool.submit(call, "/api", sweep), 0
        while not heavy.done():
            meanwhile += call("/api", SHOT).status == 200
            time.sleep(0.01)
    assert heavy.result().status == 200
    assert meanwhile > 5


def test_paper_comes_as_a_pdf(call):
    printed = json.loads(call("/print", {"print": "sheet", "ruleset": "rapid"}).body)
    assert base64.b64decode(printed["pdf"]).startswith(b"%PDF")
    assert call("/print", {"print": "poster"}).status == 400


def test_it_listens_on_loopback_only():
    with hosting.listen(0, lan=False) as listening:
        assert listening.getsockname()[0] == "127.0.0.1"


def test_a_port_in_use_is_a_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = cli(f"serve --no-open --port {taken.getsockname()[1]}")
    assert ran.status == 2
    assert "is in use" in ran.err


def test_lan_prints_the_address_and_a_qr_code(cli, monkeypatch):
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.20")])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    monkeypatch.setattr(hosting, "listen", lambda port, lan: socket.create_server(("127.0.0.1", 0)))
    monkeypatch.setattr(hosting, "run", lambda listening, lan, club: None)
    out = cli("serve --lan --no-open").out
    assert "can open http://192.168.1.20:" in out
    assert "\u2588" in out


def test_a_new_server_answers_its_first_requests_side_by_side():
    """One of these imports Stargrunt's referee, and the other imports a module inside it."""
    requests = [{"action": "battle", "command": "settings"}, {"action": "scenario", "about": "forms"}]
    with served() as address, ThreadPoolExecutor() as threads:

        def status_of(request):
            with closing(HTTPConnection("127.0.0.1", urlsplit(address).port)) as connection:
                connection.request("POST", "/api", json.dumps(request | {"ruleset": "stargrunt"}))
                return connection.getresponse().status

        assert list(threads.map(status_of, requests * 2)) == [200] * 4

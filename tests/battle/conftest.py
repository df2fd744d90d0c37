import pytest
from battle_games import COMPANIES, Played


@pytest.fixture
def game():
    """A small Stargrunt battle with one of everything."""
    return Played(COMPANIES)


@pytest.fixture
def log(cli, tmp_path, monkeypatch):
    """The same battle on disk, as `game.jsonl` in the working folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "forces.csv").write_text(COMPANIES)
    assert cli("battle new game.jsonl --ruleset stargrunt --roster forces.csv").status == 0
    return tmp_path / "game.jsonl"

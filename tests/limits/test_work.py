"""Work that is past a limit is refused before it is done."""

from pathlib import Path

import pytest

from firelane import InputError, dog, handle, odds, table, tune
from firelane.analysis.sweeps import evaluation as counted
from firelane.analysis.sweeps import tuning
from firelane.printing import columns
from firelane.printing.printout import printout
from firelane.queries.query import Query

SHOT = {"ruleset": "dog", "procedure": "shot", "situation": {"weapon": "medium-rifle", "skill": 60, "range": 25}}
THREE_SHOTS = SHOT | {"situation": {"weapon": "medium-rifle", "shots": 3, "range": 5}, "measure": "down"}
TUNE = {"action": "tune", "against": "dog.close-damage=example"}


@pytest.fixture
def queries(monkeypatch):
    """One entry for each situation that is looked at."""
    made, make = [], Query.__init__
    monkeypatch.setattr(Query, "__init__", lambda *given, **named: made.append(1) or make(*given, **named))
    return made


def damage(dice):
    return {"rules": {"dog": {"weapons": {"medium-rifle": {"damage": dice}}}}}


@pytest.mark.parametrize(
    ("request_", "told"),
    [
        (damage("1000000d6"), "limit of 200 dice"),
        (damage("200d1000") | {"times": 500, "measure": "damage"}, "exact work.*--simulate"),
        (damage("200d1000") | {"times": 500, "measure": "damage", "simulate": 10_000}, "limit of 20,000,000 dice"),
        (
            {"action": "table", "situation": {"weapon": "uzi"}, "measure": "down"}
            | {"vary": ["skill=1..1000", "range=1..1000", "hp=1..10000"]},
            "10,000,000,000 cells",
        ),
    ],
)
def test_a_huge_request_names_its_limit(request_, told):
    with pytest.raises(InputError, match=told):
        handle({"action": "odds", **SHOT, **request_})


def test_the_largest_dice_can_still_be_rolled():
    rolled = handle({"action": "roll", **SHOT, **damage("200d1000"), "dice": [1] + [1_000] * 200})
    assert rolled["outcome"]["damage"] == 200_000 + 1  # at close range


def test_a_heavy_table_is_judged_by_a_sample_of_its_cells(queries, monkeypatch):
    monkeypatch.setattr(counted, "_MOST_LOOKED_AHEAD", 200)
    with pytest.raises(InputError, match="exact work for one request"):
        handle({"action": "table", **THREE_SHOTS, **damage("3d12"), "vary": ["skill=1..50", "hp=1..2000"]})
    assert len(queries) < 1_000


def test_a_heavy_tune_is_refused_before_its_search(queries, monkeypatch):
    monkeypatch.setattr(tuning, "_Search", lambda *_: pytest.fail("the search began"))
    with pytest.raises(InputError, match="exact work for one request"):
        handle(TUNE | THREE_SHOTS | {"vary": ["skill=1..50", "hp=1..100"], "cells": "bands.close"})
    assert len(queries) < 5_000


def test_a_search_that_uses_up_its_work_gives_what_it_has_found(monkeypatch):
    request = {"action": "tune", "ruleset": "dirtside", "procedure": "hit", "situation": {"weapon": "mdc", "size": 1}}
    request |= {"vary": ["armour=1..5", "band"], "measure": "destroyed"}
    request |= {"against": "dirtside.damage=chits", "cells": "validity.mdc"}
    whole = handle(request)
    assert "stopped" not in whole["answer"]
    monkeypatch.setattr(counted, "MOST_SWEEP_WORK", 200_000)
    part = handle(request)
    assert "stopped at the limit" in part["answer"]
    assert whole["after"]["mean_gap"] < part["after"]["mean_gap"] < part["before"]["mean_gap"]


def test_too_many_pages_are_refused_before_any_type_is_set(monkeypatch):
    monkeypatch.setattr(columns, "_flow", lambda *_: pytest.fail("type was set"))
    unit = {"name": "Tank", "count": 1, "weapon": "75", "armour": 5}
    with pytest.raises(InputError, match="limit of 400 pages"):
        printout({"print": "cards", "ruleset": "rapid", "roster": [unit | {"side": f"S{n}"} for n in range(401)]})


@pytest.mark.parametrize("ruleset", ["dirtside", "rapid"])
def test_the_likely_pages_are_near_the_real_ones(ruleset, monkeypatch):
    judged, estimate = [], columns.likely_pages
    monkeypatch.setattr(columns, "likely_pages", lambda *given: judged.append(estimate(*given)) or judged[-1])
    pages = printout({"print": "cards", "roster": {"example": ruleset}}).pages
    assert 0.7 * pages <= sum(judged) <= 1.5 * pages


def test_cells_that_share_their_damage_keep_their_own_odds():
    vary = ["skill=30,70", "armour=0,4", "hp=9,20", "range=5,300"]
    fixed = {"weapon": "medium-rifle", "shots": 3}
    rows = table("dog", "shot", fixed, vary=vary, measure="down").rows
    alone = [odds(dog.Shot(**fixed, **row["situation"])).chance(down=True) for row in rows]
    assert [row["value"] for row in rows] == alone
    assert len(set(alone)) > 8


def test_the_dirtside_claim_is_not_too_heavy_to_tune():
    guns = (Path(__file__).parents[2] / "examples" / "sweeps" / "dirtside-guns.csv").read_text(encoding="utf-8")
    sweep = {"ruleset": "dirtside", "procedure": "hit", "cases": guns, "vary": "armour=1..5", "measure": "destroyed"}
    found = tune(against="dirtside.damage=chits", cells="validity", **sweep)
    assert round(100 * found.after.mean_gap, 1) == 4.4

"""The starters are sound, and those of the built-in games have the built-in games' odds."""

import random
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from firelane import InputError, handle
from firelane.gamefiles import starters
from firelane.gamefiles.findings import findings
from firelane.gamefiles.reading import read_game
from firelane.kit.registry import ruleset_names

GAMES = Path(__file__).parents[1] / "data" / "games"
SHOTS = 20

# Each starter's other inputs take any of their choices.
NUMBERS = {
    "combat": {"range": [10, 50, 51, 100, 250, 600, 1000, 1750], "figures": [1, 1, 3], "modifier": [-20, 0, 10]},
    "dirtside": {
        "range": [3, 4, 8, 12, 17, 24, 30, 36, 45, 60],
        "armour": range(8),
        "modifier": [-2, 0, 1],
        "barrels": [1, 1, 2, 3],
    },
    "dog": {
        "skill": [30, 60, 90],
        "range": [10, 20, 40, 50, 100, 300, 900],
        "burst": [1, 1, 1, 3, 10],
        "shots": [1, 1, 2],
        "armour": [0, 4],
        "hp": [8, 14],
        "wind": [0, 10],
        "modifier": [0, 15],
        "ammo": [None, None, None, "explosive"],
    },
    "rapid": {
        "range": [3, 6, 7, 12, 20, 36, 40],
        "armour": [None, 0, 4, 9],
        "side_armour": [None, 0, 3],
        "rear_armour": [None, 2],
        "visibility": [None, 30],
        "modifier": [0, 1],
    },
    "stargrunt": {
        "range": [4, 8, 9, 16, 25],
        "firepower": ["d6", "d12+d8", "d10+d8+d8"],
        "stands": [1, 2, 3],
        "band_size": [None, None, 12],
        "modifier": [-1, 0, 1],
    },
}
# The starter has no blank for an input, so it cannot tell that one was given to a weapon that does not use it.
ONLY_FOR = {
    "dirtside": {
        "size fire_control signature cover moved firer_damaged barrels": lambda weapon: (
            weapon[:3] not in ("gms", "iav")
        ),
        "guidance ecm pds": lambda weapon: weapon.startswith("gms"),
        "modifier": lambda weapon: weapon != "iavr",
    },
    "rapid": {
        "firepower": lambda weapon: weapon in ("assault", "rifle", "mg"),
        "hvap": lambda weapon: weapon[0].isdigit(),
    },
}


def any_shot(name, procedure, rng):
    shot = {}
    for one in procedure["inputs"]:
        values = NUMBERS[name].get(one["name"]) or one["choices"]
        values = values or ([None, None, None, True] if one["kind"] == "flag" else range(one["least"], one["most"] + 1))
        shot[one["name"]] = rng.choice(values)
    if name == "rapid" and shot["armour"] is None:
        shot |= dict.fromkeys(["side_armour", "rear_armour"])
    for names, uses in ONLY_FOR.get(name, {}).items():
        shot |= {} if uses(shot["weapon"]) else dict.fromkeys(names.split())
    return {key: value for key, value in shot.items() if value not in (None, "usual")}


def odds(request, fields):
    """None if there is no shot, or the shot is refused."""
    try:
        answer = handle({"action": "odds", **request})
    except InputError:
        return None
    chances = Counter()
    for row in answer.get("outcomes") or ():
        chances[tuple(row["outcome"][field] for field in fields)] += Fraction(row["p"])
    return chances or None


@pytest.mark.parametrize("name", [name for name in starters.NAMES if name in ruleset_names()])
def test_a_built_in_games_starter_has_its_odds(name):
    text, rng, compared = starters.text(name), random.Random(name), 0
    (procedure,) = handle({"action": "game", "text": text})["ruleset"]["procedures"]
    for _ in range(SHOTS):
        shot = any_shot(name, procedure, rng)
        ours = odds({"game": text, "situation": shot}, procedure["outcome"])
        if name == "stargrunt":
            shot["squad"] = f"{shot.pop('quality')}:{shot.pop('firepower')}"
        request = {"ruleset": name, "procedure": procedure["name"], "situation": shot}
        assert ours == odds(request, procedure["outcome"]), shot
        compared += ours is not None
    assert compared >= SHOTS // 5


@pytest.mark.parametrize("name", starters.NAMES)
def test_a_starter_has_no_faults_or_findings(name):
    assert findings(read_game(starters.text(name))) == []


def test_the_reference_games_and_the_built_in_games_are_all_starters():
    assert all(starters.text(file.stem) == file.read_text() for file in GAMES.glob("*.md"))
    assert set(NUMBERS) <= set(starters.NAMES) & set(ruleset_names())

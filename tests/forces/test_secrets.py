"""What a roster keeps from the enemy, and who its players are."""

from pathlib import Path

import pytest

from firelane.forces.loading import read_forces
from firelane.forces.players import players_of
from firelane.forces.secrets import enemy_at_the_start
from firelane.tables.rules import Rules

PUMP_HOUSE = (Path(__file__).parents[2] / "examples/lists/pump-house.csv").read_text("utf-8")


def units_of(roster):
    return read_forces(roster, Rules(), None).singles()


def tanks(*rows):
    return units_of([{"name": f"Tank {n}", "weapon": "75", "armour": 5} | row for n, row in enumerate(rows)])


def test_each_side_of_the_pump_house_knows_only_what_it_can_see():
    units = units_of(PUMP_HOUSE)
    assert [unit.name for unit in enemy_at_the_start(units, "NAC")] == ["Post HQ", "Trench HQ", "Trench 1", "Trench 2"]
    attackers = enemy_at_the_start(units, "ESU")
    assert (len(attackers), {unit.notes for unit in attackers}) == (10, {None})
    assert [player.name for player in players_of(units)] == ["Left flank", "Right flank", "Bunkers", "Trenches"]


@pytest.mark.parametrize(
    ("row", "hidden", "arrives"),
    [
        ({"notes": "Hidden in the barn; enters on turn 12"}, True, 12),
        ({"notes": "Not hidden. Find the hidden gun before help arrives on turn 4"}, None, None),
        ({"notes": "Starts hidden. Arrives turn 3", "hidden": "no", "arrives": 2}, False, 2),
    ],
)
def test_a_plain_note_stands_in_for_a_blank_column(row, hidden, arrives):
    (unit,) = tanks(row)
    assert (unit.hidden, unit.arrives) == (hidden, arrives)


def test_players_get_names_of_their_own_and_share_the_units_that_name_nobody():
    given = [("Red", "Left"), ("Red", "left"), ("Red", "Referee"), ("Red", ""), ("Blue", "Left"), ("Green", "")]
    units = tanks(*({"side": side, "player": player} for side, player in given))
    commanded = {one.name: [n for n, unit in enumerate(units) if one.commands(unit)] for one in players_of(units)}
    assert commanded == {"Left (Red)": [0, 1, 3], "Referee (Red)": [2, 3], "Left (Blue)": [4], "Green": [5]}


def test_a_name_with_its_side_after_it_is_never_another_players():
    given = [("Red", "Al"), ("Red", "Al (Red)"), ("Blue", "Al")]
    units = tanks(*({"side": side, "player": player} for side, player in given))
    assert [one.name for one in players_of(units)] == ["Al (Red) 2", "Al (Red)", "Al (Blue)"]

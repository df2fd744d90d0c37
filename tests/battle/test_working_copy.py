"""The working copy notices every kind of change, however deep in a unit, and no snapshot shares it."""

from random import Random

import pytest
from battle_games import COMPANIES, Played

from firelane.kit.referee_state import Position
from firelane.play.working_copy import WorkingCopy

CHANGES = {
    "a field": lambda unit: setattr(unit, "suppression", unit.suppression + 1),
    "a list": lambda unit: unit.targets.append("B2"),
    "a stand's field": lambda unit: setattr(unit.stands[0], "men", unit.stands[0].men + 1),
    "a stand's list": lambda unit: unit.stands[0].support.append("saw"),
    "a list in a dict": lambda unit: unit.position.before_fire["men"].append(1),
    "a dict": lambda unit: unit.position.before_fire.update(men=[*unit.position.before_fire["men"], 1]),
    "an item": lambda unit: unit.stands.__delitem__(-1),
    "a list that was new": lambda unit: (
        unit.declared.append("fire") if unit.declared else setattr(unit, "declared", ["move"])
    ),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_is_kept_by_a_snapshot_and_undone_by_a_reset(change):
    game, copy = Played(COMPANIES).battle.state.copied(), WorkingCopy()
    game.units["A1"].position = Position(before_fire={"men": []})
    for _ in range(2):
        before = game.model_dump()
        change(copy.reset(game).units["A1"])
        assert copy.reset(game).model_dump() == before
        change(copy.reset(game).units["A1"])
        after = copy.snapshot()
        assert after.changed_since(game) == ["A1"]
        assert game.model_dump() == before != after.model_dump()
        game = after


def test_a_unit_that_is_given_the_value_it_has_is_not_changed():
    game, copy = Played(COMPANIES).battle.state, WorkingCopy()
    copy.reset(game).units["A1"].targets = []
    assert copy.snapshot().changed_since(game) == []


def test_a_list_that_passes_from_one_unit_to_another_belongs_to_each_alone():
    game, copy = Played(COMPANIES).battle.state, WorkingCopy()
    units = copy.reset(game).units
    units["A2"].targets = units["A1"].targets
    copy.reset(copy.snapshot()).units["A2"].targets.append("B1")
    after = copy.snapshot()
    assert [after.units[name].targets for name in ("A1", "A2")] == [[], ["B1"]]


def is_suppressed(unit):
    return unit.suppression


def test_the_index_of_units_follows_every_change_and_leaves_earlier_games_as_they_were():
    game, copy, chance = Played(COMPANIES).battle.state, WorkingCopy(), Random(1)
    games = [game]

    def check(game):
        scanned = [unit for unit in game.units.values() if unit.suppression]
        assert list(map(id, game.units_that(is_suppressed))) == list(map(id, scanned))

    for step in range(120):
        working = copy.reset(games[-1] if step % 10 else chance.choice(games))
        for _ in range(3):
            name = chance.choice(list(working.units))
            if chance.random() < 0.05:
                working.units[f"New {step}"] = working.units.pop(name).copied()
            else:
                working.units[name].suppression = chance.randrange(2)
            check(working)
        if step % 7:  # the others are refused
            games.append(copy.snapshot())
            assert games[-1].model_dump() == working.model_dump()
    for game in games:
        check(game)

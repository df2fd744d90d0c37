"""The working copy notices every kind of change, however deep in a unit, and no snapshot shares it."""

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

"""What the engine tells the page about a map."""

import json
from math import dist
from random import Random

import pytest
from map_games import hedgerows, played

from firelane import InputError, handle
from firelane.forces.examples import all_examples
from firelane.kit.map.shapes import Polygon
from firelane.web.answering import respond

WOOD = {"kind": "wood", "name": "Long wood", "polygon": [[34, 14], [44, 14], [44, 22], [34, 22]]}
RIVER = {"kind": "river", "line": [[24, 0], [24, 18]], "width": 2}
SHERMAN, PANTHER = {"vehicle": "Sherman", "at": [30, 10]}, {"vehicle": "Panther", "at": [30, 30]}


def about(game, question, **more):
    return respond({"action": "map", "about": question, "log": game.log.decode(), **more})


def holds(area, point):
    return sum(Polygon(list(map(tuple, loop))).contains(point) for loop in area) % 2 == 1


def test_the_shaded_areas_agree_with_the_referee():
    game, chance = played("rapid", SHERMAN, PANTHER, [WOOD, RIVER]), Random(1)
    reach, sight = about(game, "reach", unit="Red", do="move")["area"], about(game, "unit", unit="Red")["sight"]
    points = [(chance.uniform(16, 46), chance.uniform(0, 26)) for _ in range(150)]
    legal = [not game.battle.look_ahead("move", {"unit": "Red", "to": point}).breaches for point in points]
    seen = [game.state.map.terrain.in_sight((30, 10), point) for point in points]
    for area, truths in ((reach, legal), (sight, seen)):
        assert 20 < sum(truths) < 130
        assert sum(holds(area, point) != truth for point, truth in zip(points, truths, strict=True)) <= 3


def test_a_targets_odds_are_those_of_its_sheet():
    game = played("rapid", SHERMAN, PANTHER | {"facing": 90})
    (target,) = about(game, "unit", unit="Red")["targets"]
    request = {"action": "battle", "command": "preview", "log": game.log.decode(), "do": "fire"}
    answer = handle(request | {"inputs": {"unit": "Red", **target["values"]}})["answer"]
    assert target["answer"] == answer
    assert target["chances"] == [word for word in answer.split() if word.endswith("%")]
    assert target["measured"] == "Range 20 in, cover: none, aspect: side."


def test_a_move_that_is_too_long_is_cut_short_where_it_is_legal():
    game = played("rapid", SHERMAN, PANTHER)
    plan = about(game, "plan", unit="Red", do="move", inputs={"unit": "Red", "to": [60, 10]})
    assert plan["legal"]
    assert plan["breaches"] == ["That move needs 30 in of movement, and Red has only 12 in."]
    assert dist(plan["at"], (42, 10)) < 0.1
    assert "Red moves" in game.move(**plan["inputs"])


def test_planning_a_move_does_not_find_a_hidden_unit():
    game = played("rapid", SHERMAN, [PANTHER | {"name": "Ambush", "at": [30, 24], "hidden": True}])
    plan = about(game, "plan", unit="Red", do="move", inputs={"unit": "Red", "to": [30, 21]})
    assert "Ambush" not in json.dumps(plan)
    assert "Ambush is revealed" in game.move(**plan["inputs"])


def test_an_earlier_board_is_the_board_as_it_was():
    game = played("rapid", SHERMAN, PANTHER)
    game.move(unit="Red", to="30, 15")
    assert [about(game, "earlier", actions=count)["units"]["Red"]["at"] for count in (0, 1, 9)] == [
        [30, 10],
        [30, 15],
        [30, 15],
    ]


@pytest.mark.parametrize("example", [one.name for one in all_examples() if one.kind == "map"])
def test_a_tap_is_answered_in_under_30_kb(example):
    log = handle({"action": "battle", "command": "new", "roster": {"example": example}})["append"]
    request = {"action": "battle", "command": "do", "do": "computer", "inputs": {"tactics": "charge"}, "seed": 1}
    for _ in range(6):
        answer = respond(request | {"log": log, "as": "board"})
        assert "map" not in answer
        assert len(json.dumps(answer)) < 30_000
        log += answer["append"]
    unit = handle({"action": "battle", "command": "show", "log": log})["sides"][0]["groups"][0]["units"][0]
    for question in ({"about": "unit", "unit": unit}, {"about": "earlier", "actions": 3}):
        assert len(json.dumps(respond({"action": "map", "log": log, **question}), separators=(",", ":"))) < 30_000


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"about": "weather"}, "weather"),
        ({"about": "unit", "unit": "Nobody"}, "Nobody"),
        ({"about": "plan", "unit": "Sherman 1", "do": "move", "inputs": 3}, "give a table"),
        (
            {"about": "plan", "unit": "Sherman 1", "do": "move", "inputs": {"unit": "Sherman 1", "to": "x"}},
            "not a point",
        ),
        ({"about": "reach", "unit": "Panzer IV", "do": "move"}, "has not arrived"),
        ({"about": "earlier", "actions": -1}, "actions"),
    ],
)
def test_a_faulty_question_is_explained(question, message):
    log = handle({"action": "battle", "command": "new", "roster": hedgerows()})["append"]
    with pytest.raises(InputError, match=message):
        respond({"action": "map", "log": log, **question})

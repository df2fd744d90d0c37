"""A turn on a map in the four games that move and then fire."""

import pytest
from battle_games import Played
from map_games import HEDGEROWS, duel, played

from firelane import InputError
from firelane.battle.battle import Battle

TANK = {"weapon": "75L", "armour": 2}
RED, BLUE = TANK | {"at": [30, 10]}, TANK | {"at": [30, 30]}
KILL, MISS = "hits=1,penetrations=1", "hits=0"


def to_the_fire(game):
    while game.state.phase.kind != "fire":
        game.done()
    return game


def test_the_order_of_a_turn_and_of_deployment():
    game = Played(HEDGEROWS)
    assert game.state.progress.phases == [
        ("Axis", "deploy"), ("Axis", "move"), ("Allies", "move"), ("Axis", "fire"), ("Allies", "fire"),
    ]  # fmt: skip
    assert "outside the deployment area" in game.refusal("deploy", unit="Panther 1", to="5,7")
    game.deploy(unit="Panther 1", to="5,5")
    game.done()
    assert "is not being deployed now" in game.refusal("deploy", unit="Panther 1", to="6,5")
    assert "Axis is to move" in game.refusal("move", unit="Hellcat", to="52,30")
    assert game.battle.match.to_move == "Axis"
    while game.state.turn < 3:
        told = game.done()
    assert ("Axis is joined by Panzer IV" in told, game.state.phase) == (True, ("Axis", "deploy"))
    assert Battle(game.log).state == game.state


def test_a_reinforcement_must_be_on_the_map_and_no_deployment_outlasts_its_turn():
    game = Played(HEDGEROWS)
    with pytest.raises(InputError, match="Tiger: 80, 1 is off the map"):
        game.reinforce(roster='side,name,weapon,armour,at,arrives\nAxis,Tiger,75,5,"80,1",2')
    game.do("end-turn")
    game.do("end-turn")
    assert [unit.name for unit in game.state.units.values() if unit.place.deploying] == ["Panzer IV"]


def test_a_move_takes_the_cheapest_path_and_sets_the_facing():
    wood = {"kind": "wood", "polygon": [[20, 12], [40, 12], [40, 14], [20, 14]]}
    game = played("rapid", RED, BLUE, [wood, {"kind": "building", "circle": [35, 10, 1]}])
    assert "needs 13 in of movement, and Red has only 12 in" in game.refusal("move", unit="Red", to=[30, 19])
    assert "needs 12.1 in of movement" in game.refusal("move", unit="Red", to=[17.99, 10])
    assert "cannot enter a building" in game.refusal("move", unit="Red", to=[35, 10])
    with pytest.raises(InputError, match="off the map"):
        game.move(unit="Red", to=[30, -1])
    game.move(unit="Red", to=[38, 10])
    assert 8.2 < game["Red"].place.moved_by < 8.4
    assert 70 < game["Red"].place.facing < 110
    assert "Blue is to move" in game.refusal("move", unit="Red", to=[39, 10])


def test_the_map_fills_in_a_shot_and_the_referee_can_overrule_it():
    hedge = {"kind": "hedge", "line": [[20, 29.5], [40, 29.5]]}
    game = played("rapid", RED, BLUE | {"facing": 90}, [hedge])
    game.move(unit="Red", to=[30, 18])
    to_the_fire(game).fire(unit="Red", target="Blue", result=MISS)
    shot = game.rolled
    assert (shot.range, shot.cover, shot.aspect, shot.no_order) == ("12in", "light", "side", False)
    assert game["Blue"].cover == "none"
    game.fire(unit="Blue", target="Red", range=30, cover="heavy", result=MISS)
    assert (game.rolled.range, game.rolled.cover, game.rolled.no_order) == (30, "heavy", True)


@pytest.mark.parametrize(("first", "winner"), [("together", None), ("Red", "Red")])
def test_losses_come_off_together_unless_one_side_fires_first(first, winner):
    game = to_the_fire(played("rapid", RED, BLUE, first=first))
    game.fire(unit="Red", target="Blue", result=KILL)
    if winner is None:
        assert [offer.do for offer in game.battle.match.legal_actions()] == ["fire", "done"]
        game.fire(unit="Blue", target="Red", result=KILL)
    assert (game.state.result.winner, game["Blue"].out, game.battle.match.legal_actions()) == (winner, True, [])
    assert game.refusal("initiative").startswith("The game is over.")


def test_a_unit_that_starts_in_ground_that_it_cannot_cross_is_told_so():
    game = played("rapid", RED, BLUE, [{"kind": "bunker", "circle": [30, 30, 1]}])
    game.done()
    assert "it stands in a bunker" in game.refusal("move", unit="Blue", to=[35, 30])


def test_a_team_fires_back_with_the_figures_that_it_had():
    team = {"weapon": "rifle-1910", "figures": 3}
    game = to_the_fire(played("combat", team | {"at": [30, 10]}, team | {"at": [30, 20]}))
    game.fire(unit="Red", target="Blue", result=["1", "1", "0"])
    game.fire(unit="Blue", target="Red", result=["0", "0", "1"])
    assert (game["Red"].figures, game["Blue"].figures, game.state.turn) == (2, 1, 2)


def test_moving_has_each_games_price():
    gun = {"weapon": "lmg-bipod"}
    game = played("combat", gun | {"at": [30, 10]}, gun | {"at": [30, 20]})
    game.move(unit="Red", to=[30, 11])
    assert to_the_fire(game).state.phase.side == "Blue"
    assert "cannot move and fire" in game.refusal("fire", unit="Red", target="Blue")

    tank = {"weapon": "mdc/3", "armour": 3, "move": 10}
    for far, moved in ((15, False), (15.1, True)):
        game = played("dirtside", tank | {"at": [30, 10]}, tank | {"at": [30, 30]})
        game.move(unit="Red", to=[30, far])
        to_the_fire(game).fire(unit="Red", target="Blue")
        assert game.rolled.moved == moved

    soldier = {"weapon": "smg", "skill": 50}
    for far, speed in ((30, "still"), (38, "walking"), (45, "running")):
        game = played("dog", soldier | {"at": [30, 10]}, soldier | {"at": [30, 30]})
        game.done()
        game.move(unit="Blue", to=[far, 30])
        game.fire(unit="Red", target="Blue")
        assert game.rolled.speed == speed


def test_the_rosters_cover_holds_until_a_unit_moves():
    game = played("rapid", RED, BLUE | {"cover": "medium"})
    assert game.state.map.measure(game["Red"], game["Blue"]).cover == "medium"
    game.done()
    game.move(unit="Blue", to=[30, 31])
    assert game.state.map.measure(game["Red"], game["Blue"]).cover == "none"


def test_a_hidden_unit_is_no_target_until_it_fires_moves_or_is_spotted():
    def ambush():
        return played("rapid", RED | {"at": [30, 13]}, BLUE | {"hidden": True})

    game = to_the_fire(ambush())
    assert game.state.phase.side == "Blue"
    assert "Blue is hidden" in game.refusal("fire", unit="Red", target="Blue")
    assert "Blue is revealed by firing" in game.fire(unit="Blue", target="Red", result=MISS)
    assert "revealed" not in ambush().move(unit="Red", to=[30, 23.9])
    assert "Blue is revealed to Red" in ambush().move(unit="Red", to=[30, 24])


@pytest.mark.parametrize(
    ("y", "features", "is_spotted"),
    [
        (24, [], True),
        (23.9, [], False),
        (25, [{"kind": "building", "line": [[26, 28], [34, 28]]}], False),
        (25, [{"kind": "building", "circle": [30, 27, 0.5]}], True),  # it is in the way only where they are nearest
    ],
)
def test_a_hidden_unit_is_spotted_by_an_enemy_that_passes_it(y, features, is_spotted):
    game = played("rapid", RED | {"at": [25, y], "move": 12}, BLUE | {"hidden": True}, features)
    assert ("Blue is revealed to Red" in game.move(unit="Red", to=[35, y])) == is_spotted
    assert game["Blue"].place.hidden != is_spotted


@pytest.mark.parametrize(("blue_goes_to", "holder"), [([30, 31], "Blue"), ([30, 40], "Red")])
def test_an_objective_goes_to_the_side_that_is_alone_there(blue_goes_to, holder):
    game = played("rapid", RED | {"at": [30, 20]}, BLUE, turns=1)
    game.move(unit="Red", to=[30, 27])
    game.move(unit="Blue", to=blue_goes_to)
    game.done()
    assert f"{holder} wins: after the last turn, it has 1 point to 0." in game.done()


def test_two_attackers_roll_for_who_moves_first_and_can_draw():
    scenario = duel("rapid", RED, BLUE, turns=2)
    scenario["side"][1]["orders"] = "attack"
    game = Played(scenario)
    for face, first in ((4, "Blue"), (3, "Red")):
        assert f"{first} moves first" in game.initiative(dice=[face])
        assert game.state.phase == (first, "move")
        for _ in range(4):
            game.done()
    assert (game.state.result.winner, game.state.turn) == (None, 2)

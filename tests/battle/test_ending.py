"""The end of a game, and the losses in its report."""

import pytest
from battle_games import Played

from firelane import InputError
from firelane.battle.battle import Battle
from firelane.battle.report import report_of
from firelane.battle.view import board_of
from firelane.service.battle_results import BattleReport

KNOCKED_OUT = {
    "stargrunt": {"destroyed": True},
    "dirtside": {"destroyed": True},
    "rapid": {"knocked_out": True},
    "combat": {"figures": 0},
    "dog": {"hp": 0},
}


def ending(view):
    return next(offer for offer in view["offers"] if offer["do"] == "end-game")


@pytest.mark.parametrize("ruleset", KNOCKED_OUT)
def test_a_side_that_is_wiped_out_is_announced_and_the_end_can_be_undone(ruleset):
    game = Played({"example": ruleset})
    winner, loser = game.state.sides()
    assert not board_of(game.battle)["decided"]
    for name in game.state.to_act(loser):
        game.set(name, **KNOCKED_OUT[ruleset])
    view = board_of(game.battle)
    assert (view["advice"], view["beaten"]) == (f"{loser} is wiped out. You can end the game.", [loser])

    verdict = f"{winner} wins: {loser} is wiped out."
    assert game.do("end-game", **ending(view)["values"]) == verdict
    view = board_of(Battle(game.log))
    assert (view["result"]["text"], [offer["do"] for offer in view["offers"]]) == (verdict, ["note"])
    assert verdict in BattleReport(game.battle).to_markdown()
    assert "The game is over" in game.refusal("end-turn")
    game.undo()
    assert board_of(game.battle)["result"] is None


def test_routed_and_disabled_units_cannot_fight_and_count_as_losses(game):
    for name in ("Boss", "B0", "B1", "B2", "Mob"):
        game.set(name, confidence="routed")
    game.set("APC", immobilised=True)
    assert board_of(game.battle)["beaten"] == []
    losses = report_of(game.battle).losses["ESU"]
    assert (losses.total, len(losses.out)) == ({"routed units": 5, "immobilised vehicles": 1}, 5)
    assert "5 routed units, 1 immobilised vehicle" in BattleReport(game.battle).to_markdown()
    game.set("APC", systems_down=True)
    assert board_of(game.battle)["advice"].startswith("ESU has nothing left that can fight.")


def test_battle_show_says_how_the_game_ended(cli, log):
    assert cli("battle do game.jsonl end-game --winner nac").status == 0
    assert "NAC wins." in cli("battle show game.jsonl").out


def test_a_convoy_is_not_beaten_for_being_unarmed():
    game = Played("side,name,weapon\nA,Gun,75\nB,Truck,none\n", ruleset="rapid")
    assert board_of(game.battle)["beaten"] == []


def test_the_referee_names_any_side_or_a_draw(game):
    with pytest.raises(InputError, match="NAC, ESU, draw"):
        game.do("end-game", winner="Martians")
    assert game.do("end-game", winner="esu") == "ESU wins."
    game.undo()
    assert game.do("end-game", winner="Draw") == "The game is a draw."

"""Who may do what at the pump house, and whom the game waits for."""

import json

import pytest
from club_games import Table, battle_file

from firelane.files.seat_tokens import seats_file
from firelane.web.club.club import Club

MOVE = {"unit": "1A", "actions": "move,move"}
VOLLEY = {"unit": "1A", "target": "Trench 1", "range": 8, "also": "observe"}


@pytest.fixture
def table(tmp_path):
    return Table(battle_file(tmp_path))


def test_each_player_has_a_seat_and_sees_what_their_side_can(table):
    everything = table.get("referee")["units"].keys()
    unseen = {seat: everything - table.get(seat)["units"].keys() for seat in table.shared.tokens()}
    bunkers = {"Bunker 1", "Bunker 2"}
    assert unseen == {
        "referee": set(),
        "Left flank": bunkers,
        "Right flank": bunkers,
        "Bunkers": {"PA"},
        "Trenches": {"PA"},
        "spectator": {"PA", *bunkers},
    }
    assert table.do("referee", "reveal", unit="Bunker 1")[0] == 200
    assert table.do("Bunkers", "fire", unit="Bunker 2", target="1A", range=30, also="observe")[0] == 200
    assert bunkers <= table.get("spectator")["units"].keys()
    for turn in (2, 3):
        assert table.do("referee", "end-turn", {"overrule": True})[0] == 200
        assert ("PA" in table.get("Trenches")["units"]) == (turn == 3)


def test_what_is_not_a_seats_to_do_is_refused(table):
    refused = [
        table.do("spectator", "note", note="hello"),
        table.do("Right flank", "activate", **MOVE),
        table.do("Trenches", "activate", **MOVE),
        table.do("Left flank", "activate", {"overrule": True}, **MOVE),
        table.do("Left flank", "fire", {"seed": 1}, **VOLLEY),
        table.do("Left flank", "fire", modifier=2, **VOLLEY),
        table.do("Left flank", "edit", unit="1A", suppression=1, note="why not"),
        table.do("Left flank", "end-turn"),
        table.do("Bunkers", "reveal", unit="Bunker 1"),
        table.post("Left flank", command="undo"),
    ]
    assert [status for status, _ in refused] == [403] * len(refused)
    assert table.battle.revision == 0


@pytest.mark.parametrize("no", ["no", "false", "0"])
def test_a_player_who_says_no_to_overruling_does_not_overrule_by_the_keypad(table, no):
    assert table.do("Left flank", "activate", **MOVE)[0] == 200
    assert table.do("Left flank", "activate", {"overrule": no, "taps": []}, **MOVE)[0] == 400
    assert table.battle.revision == 1


@pytest.mark.parametrize("stopped", [False, True])
def test_a_battle_shared_after_a_namesake_was_moved_away_has_its_own_seats(tmp_path, stopped):
    club, request = Club(tmp_path / "shared"), {"log": battle_file(tmp_path).read_text()}
    old_token = club.share_from_the_page(request)["token"]
    old, _ = club.seat_with(old_token)
    if stopped:
        old.stop_sharing()
    old.path.unlink()
    new, _ = club.seat_with(club.share_from_the_page(request)["token"])
    assert new.seat_with(old_token) is None


def test_a_secret_unit_gets_the_same_answer_as_one_that_does_not_exist(table):
    real, imagined = (table.do("Left flank", "fire", **VOLLEY | {"target": f"Bunker {n}"}) for n in (1, 7))
    assert real == imagined
    assert real[0] == 400


def test_a_player_enters_their_dice_and_the_defender_chooses_the_stand(table):
    assert "handful" in table.do("Left flank", "fire", {"dice": []}, **VOLLEY)[1]
    dice = [4, 2, 1, 4, 1, 10, 1, 1, 6]  # two hits, of which one kills
    answer = table.do("Left flank", "fire", {"dice": dice}, **VOLLEY)[1]
    assert [die["face"] for roll in answer["rolls"] for die in roll["dice"]] == dice
    assert (answer["waiting_for"], answer["your_turn"]) == (["Trenches"], False)
    assert table.get("Trenches")["your_turn"]
    assert table.do("Left flank", "settle", stand=2)[0] == 403
    assert table.do("Trenches", "settle", stand=2)[0] == 200
    assert table.get("spectator")["units"]["Trench 1"]["stands"] == 1


def test_a_request_sent_twice_acts_once_even_after_a_restart(table):
    def send(table):
        return table.do("Left flank", "note", {"request": "tap-1"}, note="Smoke is up")[0]

    assert [send(table), send(table), send(Table(table.shared.path))] == [200, 409, 409]
    assert table.battle.revision == 1


def test_a_seat_that_is_far_behind_gets_its_whole_board(table):
    for number in range(12):
        table.do("referee", "note", note=f"Note {number}")
    assert table.get("Trenches", 11)["after"] == 11
    assert "after" not in (whole := table.get("Trenches", 0))
    assert whole["revision"] == 12


def test_tokens_outlast_a_restart_but_not_a_new_game_in_the_same_file(table, tmp_path):
    tokens, path = table.shared.tokens(), table.shared.path
    assert not any(token in path.read_text() for token in tokens.values())
    table.shared.replace_token("trenches")
    again = Table(path).shared
    assert [seat for seat, token in tokens.items() if not again.seat_with(token)] == ["Trenches"]
    other_game = Table(battle_file(tmp_path, name="The return match")).shared
    assert not any(map(other_game.seat_with, tokens.values()))


def test_the_first_format_of_seats_opens(table):
    stored = {"format": "firelane-seats", "version": 1, "battle": table.shared.seating.battle, "paused": False}
    seats_file(table.shared.path).write_text(json.dumps(stored | {"tokens": {"Bunkers": "0f" * 16}, "computer": []}))
    assert Table(table.shared.path).shared.seat_with("0f" * 16).name == "Bunkers"


def test_the_computer_plays_a_side_and_waits_after_an_undo(tmp_path):
    table = Table(battle_file(tmp_path, {"example": "pump-house"}))
    side = table.battle.match.to_move
    player = next(name for name, seat in table.shared.now.seats.items() if seat.side == side)
    table.shared.give_the_computer([side])
    assert table.get(player)["waiting_for"] == ["the computer"]
    assert table.do(player, "pass")[0] == 403
    table.shared.play_for_the_computer()
    assert table.post("referee", command="undo")[0] == 200
    assert not table.shared.is_the_computers_turn()


def test_a_player_is_told_of_an_undo_and_of_who_ends_the_game(tmp_path):
    table = Table(battle_file(tmp_path, "side,name,notes\nUS,Sherman,\nGerman,Tiger,hidden", ruleset="rapid"))
    table.do("referee", "fire", {"dice": [9, 9]}, unit="Tiger", target="Sherman", range=6)
    assert table.get("referee")["advice"] == "US is wiped out. You can end the game."
    assert table.get("US")["advice"] == "US is wiped out. The referee can end the game."
    assert table.get("US")["undone"] is None
    table.post("referee", command="undo")
    assert table.get("German")["undone"].startswith("Tiger fires at Sherman")
    assert table.get("US")["undone"] == "Sherman is knocked out."  # the Tiger is hidden again

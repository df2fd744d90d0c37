import io
import re
import zipfile
from pathlib import Path

import pytest
from printing.measuring import Printed, all_faults, faults, printed

from firelane.printing.printout import printout
from firelane.web.answering import respond

LISTS = Path(__file__).parents[2] / "examples" / "lists"
PUMP_HOUSE = (LISTS / "pump-house.csv").read_text(encoding="utf-8")
AMBUSH = """
name = "Ambush"
notes = "The bridge is mined."
ruleset = "rapid"
turns = 3
[map]
size = [48, 36]
objectives = [{ name = "Crossroads", at = [24, 20], radius = 4 }]
[[side]]
name = "US"
orders = "defend"
briefing = "Let them come close."
units = [{ name = "Sherman", weapon = "75", armour = 5, at = [24, 30], notes = "Low on fuel" }, SECRETS]
[[side]]
name = "Axis"
briefing = "Open the road."
deploy = [[0, 0], [48, 0], [48, 6], [0, 6]]
units = [{ name = "Panther", vehicle = "Panther", count = 2, player = "Ann" }, { name = "Foot", weapon = "rifle" }]
"""
SECRETS = """
{ name = "Hellcat", weapon = "76L", armour = 2, at = [10, 20], hidden = true },
{ name = "Jumbo", weapon = "75", armour = 11, arrives = 2 }""".replace("\n", "")


def handouts(**request):
    files = printout({"print": "handouts", "balance": False, **request}).files
    return {file.filename: Printed(file.pdf) for file in files}


def test_the_pump_house_has_a_handout_for_each_player_and_the_balance_for_the_referee(cli, tmp_path):
    (tmp_path / "game.csv").write_text(PUMP_HOUSE)
    ran = cli(f"print handouts {tmp_path / 'game.csv'} -o {tmp_path / 'out'}")
    assert "balance is for a fight at 16 cm" in ran.err
    files = {file.stem: Printed(file.read_bytes()) for file in (tmp_path / "out").iterdir()}
    referee = files.pop("referee").text
    assert all(words in referee for words in ("Bunker 1", "Arrives turn 3", "Balance", " to win"))
    secrets = {"Left flank": "Bunker", "Right flank": "Bunker", "Bunkers": "PA|power|pump", "Trenches": "PA|power|pump"}
    assert files.keys() == secrets.keys()
    for player, handout in files.items():
        assert len(handout.pages) <= 2
        assert not re.search(rf"{secrets[player]}| to win|stargrunt\.| 0%|\d\.\d+ cm", handout.text)
    assert "Take the pump house by turn 8" in files["Right flank"].text
    assert "2A 5 3 CO ST" in files["Right flank"].text
    assert "1A 5 3" not in files["Right flank"].text
    assert all_faults(files["Left flank"]) == []


def test_a_players_pdf_is_the_same_to_the_byte_whatever_the_enemy_keeps_secret():
    files = handouts(scenario=AMBUSH.replace("SECRETS", SECRETS))
    plain = AMBUSH.replace("SECRETS", "").replace("Let them", "We").replace("Low on", "No").replace("mined", "safe")
    assert files["Ann.pdf"].pdf == handouts(scenario=plain)["Ann.pdf"].pdf

    ann, us, referee = (files[f"{name}.pdf"].text for name in ("Ann", "US", "referee"))
    assert all(words in ann for words in ("Open the road.", "after turn 3", "Crossroads", "Sherman", "Foot"))
    assert all(words in us for words in ("Let them come close.", "Hellcat", "Arriving on turn 2: Jumbo"))
    assert all(words in referee for words in ("mined", "Open the road.", "Let them come close.", "Hellcat"))
    assert [
        fault for fault in faults(files["US.pdf"].pages[0]) if "colour" not in fault and "overlaps" not in fault
    ] == []


def test_the_pack_gives_each_side_its_briefing_and_none_of_the_enemys_secrets():
    pack = printed("pack", scenario=AMBUSH.replace("SECRETS", SECRETS))
    assert all(text.startswith("US:") for text in pack.texts if re.search("Hellcat|Jumbo|come close|fuel", text))
    assert any(text.startswith("Axis:") and "Open the road." in text for text in pack.texts)
    assert not re.search(r"Balance| to win|rapid\.", pack.text)
    assert "leaves out the balance" in pack.warnings[0]


def test_a_long_briefing_is_printed_whole_with_no_map():
    briefing = " ".join(f"Order {n}." for n in range(300))
    units = [{"name": "Gun", "weapon": "88L"}]
    sides = [{"name": "A", "briefing": briefing, "units": units}, {"name": "B", "units": units}]
    files = handouts(scenario={"ruleset": "rapid", "range": "12in", "side": sides})
    assert briefing in files["A.pdf"].text
    assert "Order 1" not in files["B.pdf"].text
    assert "the two sides start 12 in apart" in files["B.pdf"].text


def test_a_game_with_no_secrets_gives_everyone_its_notes_and_ten_cards_do_for_arracourt():
    files = handouts(scenario=(LISTS / "arracourt.toml").read_text(encoding="utf-8"))
    texts = [files[f"{side}.pdf"].text for side in ("US CCA", "113 Pz Bde")]
    assert all("US hold Hill 246" in text for text in texts)
    assert [text.count("Move ") for text in texts] == [5, 5]


def test_the_pack_of_a_scenario_with_notes_does_not_tell_the_players_who_will_win():
    pack = printed("pack", scenario=(LISTS / "arracourt.toml").read_text(encoding="utf-8"))
    assert "US hold Hill 246" in pack.text
    assert not re.search(r"Balance| to win|rapid\.", pack.text)


def test_a_player_with_many_kinds_of_unit_gets_each_chart_once():
    roster = [{"side": "A", "name": f"Gun{n}x", "weapon": "75", "armour": n} for n in range(30)]
    handout = handouts(ruleset="rapid", roster=roster)["A.pdf"]
    assert (len(handout.pages), handout.text.count("To hit 3+ 5+ 7+ 9+"), handout.text.count("pinned out")) == (
        2,
        1,
        30,
    )


def test_every_player_has_a_file_of_their_own_inside_the_zip():
    players = ["../Zoë", "Referee", "AC/DC", "AC:DC", "con", "Ж" * 100]
    roster = [{"side": "AB"[n % 2], "name": f"U{n}", "weapon": "75", "player": one} for n, one in enumerate(players)]
    request = {"action": "print", "print": "handouts", "ruleset": "rapid", "roster": roster, "balance": False}
    names = [file["filename"] for file in respond(dict(request))["files"]]
    assert sorted(names) == sorted(
        f"{stem}.pdf" for stem in ("referee", "Zoë", "Referee (B)", "AC-DC", "AC-DC (2)", "con_", "Ж" * 100)
    )
    del request["action"]
    assert zipfile.ZipFile(io.BytesIO(printout(request).pdf)).namelist() == names


@pytest.mark.parametrize("output", ["all.pdf", "game.csv"])
def test_the_output_must_be_a_folder(cli, tmp_path, output):
    (tmp_path / "game.csv").write_text(PUMP_HOUSE)
    ran = cli(f"print handouts {tmp_path / 'game.csv'} -o {tmp_path / output}")
    assert (ran.status, "name a folder" in ran.err) == (2, True)

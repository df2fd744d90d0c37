"""What a game file's three unit lines give it, and its paper."""

import io
import re
from pathlib import Path

import pdfplumber
import pytest
from battle_games import Played

from firelane import InputError, handle
from firelane.forces.rows import _ALSO
from firelane.forces.scenarios import _ONLY_AT_THE_TOP
from firelane.gamefiles import starters
from firelane.printing.printout import printout

DATA = Path(__file__).parents[1] / "data"
HEDGEROW = (DATA / "games" / "hedgerow.md").read_text(encoding="utf-8")

HEXES = """# Tanks & <b>hexes</b>
## Guns
| gun  | 1-2 | 3-5 |
|------|-----|-----|
| 37mm | 5+  | -   |
| 88mm | 3+  | 4+  |
## Gunnery
```rule
ask class from guns
ask range from 1 to 20
ask target_tanks from 1 to 5, usually 1
ask target_nerve from 1 to 5, usually 2
throw = roll d6
killed = throw = 6
shaken = throw >= class[range]
result killed, shaken
firer gives class
target gives target_tanks, target_nerve
target loses killed from tanks
target loses shaken from nerve
```
"""


def scenario(first, second, game=HEDGEROW, **keys):
    sides = [{"name": name, "units": [{"name": f"{name}1", **unit}]} for name, unit in (("A", first), ("B", second))]
    return {"game": game, "range": 6, "side": sides, **keys}


def on_a_map(**keys):
    wood = {"kind": "wood", "circle": [10, 16, 0.9]}
    whole = scenario({"weapon": "rifle", "figures": 2, "at": [10, 2]}, {"weapon": "smg", "figures": 2, "at": [10, 16]})
    del whole["range"]
    whole["side"][0]["orders"], whole["side"][1]["orders"] = "attack", "defend"
    return whole | {"turns": 2, "map": {"size": [20, 20], "features": [wood]}, **keys}


def words_on(**request):
    done = printout(request)
    assert done.warnings == ()
    with pdfplumber.open(io.BytesIO(done.pdf)) as pdf:
        return " ".join(" ".join(page.extract_text(use_text_flow=True) for page in pdf.pages).split())


def test_a_scenario_names_its_game_from_its_own_folder(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fights").mkdir()
    Path("mine.md").write_text(HEDGEROW)
    assert cli("roster template mine.md -o fights/one.toml").status == 0
    assert "Hedgerow" in cli("roster show fights/one.toml").out


def test_a_game_with_no_unit_lines_says_how_to_add_them():
    with pytest.raises(InputError, match="firer gives"):
        handle({"action": "roster", "game": starters.text("aces")})


def test_a_duel_is_solved():
    """Each round A kills with 1/3 and B with 1/6, so the fight ends with 4/9."""
    rifle = {"weapon": "rifle", "figures": 1}
    fight = handle({"action": "balance", "scenario": scenario(rifle | {"cover": "hard"}, rifle), "brief": True})
    assert (fight["wins"], fight["both_destroyed"]) == (pytest.approx({"A": 5 / 8, "B": 2 / 8}), pytest.approx(1 / 8))


def test_losses_come_off_the_target_and_weaken_its_fire():
    game = Played(scenario({"weapon": "lmg", "figures": 1}, {"weapon": "rifle", "figures": 3}))
    game.do("fire", unit="A1", target="B1", range=6, dice=[6, 6, 1, 1, 6, 6])
    assert game["B1"].figures == 1
    game.do("shoot", unit="B1", target="A1", range=6, dice=[3, 4])
    assert game["A1"].out


def test_two_columns_to_lose_and_a_range_in_hexes():
    game = Played(scenario({"class": "88mm"}, {"class": "37mm"}, HEXES, range=4))
    game.do("fire", unit="A1", target="B1", range=4, dice=[4])
    assert (game["B1"].tanks, game["B1"].nerve, game["B1"].out) == (1, 1, False)
    game.do("end-turn", overrule=True)
    game.do("fire", unit="A1", target="B1", range=4, dice=[5])
    assert game["B1"].out


def test_a_loss_with_a_condition_from_a_column_that_no_rule_reads():
    lines = "damage = roll d2\nresult damage\ntarget loses damage from hull if roll d6 >= 4"
    duel = scenario({"hull": 1}, {"hull": 3}, f"# Ram\n```rule\n{lines}\n```")
    game = Played(duel)
    game.do("fire", unit="A1", target="B1", dice=[2, 4])
    game.do("fire", unit="B1", target="A1", dice=[2, 3])
    assert (game["A1"].hull, game["B1"].hull) == (1, 1)
    # While A lasts, it takes 0, 1 or 2 off B with 1/2, 1/4 and 1/4, and survives the round with 1/2.
    assert handle({"action": "balance", "scenario": duel, "brief": True})["wins"]["A"] == pytest.approx(5 / 54)


def test_a_fault_that_needs_dice_is_named_in_a_fight():
    rifles = {"weapon": "rifle", "figures": 2}
    fight = scenario(rifles, rifles, HEDGEROW.replace("result hits, kills", "kills += 1 / hits\nresult hits, kills"))
    with pytest.raises(InputError, match="divides by 0"):
        handle({"action": "balance", "scenario": fight})


def test_a_column_is_either_read_as_the_games_own_or_refused():
    for column in (*_ALSO, *_ONLY_AT_THE_TOP, "forces", "stands", "orders"):
        name = column.replace(" ", "_").replace("-", "_")
        text = f"# Ram\n```rule\nx = roll d2\nresult x\ntarget loses x from {name}\n```"
        if refusal := handle({"action": "game", "text": text})["why_no_units"]:
            assert "Firelane uses that name" in refusal
        else:
            assert getattr(Played(scenario({name: 3}, {name: 3}, text))["A1"], name) == 3


@pytest.mark.parametrize("lines", ["x = roll d2 / 3 + 1", "x = total(roll 4 (1 / 3))"])
def test_a_fraction_in_a_battle_is_logged_and_rounded_down(lines):
    text = f'# Ram\n```rule\n{lines}\ny = "none"\ny = x if x > 1\nresult x, y\ntarget loses x from hull\n```'
    game, logged = Played(scenario({"hull": 3}, {"hull": 3}, text)), {"x": 1.333333, "y": 1.333333}
    game.do("fire", unit="A1", target="B1", result=[logged])
    assert (game["B1"].hull, game.step.told[0]["outcome"]) == (2, logged)


def test_a_stored_battle_keeps_its_game_and_its_house_rules():
    request = {"action": "battle", "log": (DATA / "formats" / "battle-2-game-file.jsonl").read_text(encoding="utf-8")}
    assert handle(request | {"command": "show"})["units"]["Zwei"]["stands"] == 4
    shot = {"unit": "Able", "target": "Eins", "range": 6}
    # Under its house rules ten rifles throw 20 dice, and regulars are killed on a 5.
    fired = handle(request | {"command": "do", "do": "fire", "inputs": shot, "dice": [6, 6, *[1] * 18, 4, 5]})
    assert fired["units"]["Eins"]["stands"] == 7


def test_the_map_fills_in_range_cover_and_moved():
    measured = handle({"action": "measure", "scenario": on_a_map(), "unit": "A1", "target": "B1"})
    assert (measured["range"], measured["cover"]) == (14, "soft")
    game = Played(on_a_map())
    game.do("move", unit="A1", to=[10, 5])
    game.do("done")
    game.do("fire", unit="A1", target="B1", dice=[4, 5, 6])
    assert game["B1"].figures == 1  # soft cover and moving make it a 5, at short range


def test_the_computer_plays_it_for_balance():
    played = handle({"action": "balance", "scenario": on_a_map(), "games": 2, "seed": 1, "brief": True})
    assert (played["method"], played["games"]) == ("played", 2)
    assert sum(played["wins"].values()) + played["stalemate"] + played["both_destroyed"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("game", "printed"),
    [
        (HEDGEROW, "A squad game for the Second World War"),
        (HEDGEROW, "Add 1 to Needed if Range is over Weapon's Reach / 2 (long range)."),
        (starters.text("buckets"), "Reroll ones: Hit rolls of 1 are rolled again."),
        (starters.text("buckets"), "for as long as Slain is under Models: \N{EN DASH} Add a roll of Damage to Hurt."),
        (
            starters.text("dogfight"),
            "Set Crits to Crits \N{MINUS SIGN} (Dodges \N{MINUS SIGN} Hits, but at least 0), but at least 0.",
        ),
        (HEXES, "Tanks & <b>hexes</b>"),
        (HEDGEROW.replace("needed += 1 if moved", "needed += 1 + (range < 2)"), "Add 1 + (1 if Range is under 2) to"),
    ],
    ids=["prose", "modifier", "help", "repeat", "limits", "markup", "test as a number"],
)
def test_the_sheet(game, printed):
    assert printed in words_on(print="sheet", game=game)


def test_the_stick_has_each_weapons_bands():
    stick = words_on(print="ruler", game=HEDGEROW, weapon=["smg"])
    assert all(words in stick for words in ("12 in long", "needed 3", "needed 4"))


def test_a_card_has_the_exact_chance():
    rifle = {"weapon": "rifle", "figures": 1}
    assert re.findall(r"\d+%", words_on(print="cards", scenario=scenario(rifle, rifle))) == ["33%", "25%"] * 2


def test_a_range_in_hexes_is_shown_with_no_unit(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hexes.md").write_text(HEXES)
    Path("two.csv").write_text("side,name,class\nA,Tiger,88mm\nB,Stuart,37mm\n")
    report = cli("balance two.csv --ruleset hexes.md --range 4").out
    assert "at range 4" in report
    assert "By range" in report
    assert not re.search(r"\d in\b", report)
    sides = "".join(f'[[side]]\nname = "{side}"\nroster = "two.csv"\n' for side in "AB")
    Path("map.toml").write_text('ruleset = "hexes.md"\nrange = 4\nturns = 2\n' + sides)
    for battle, source in (("bare.jsonl", "--ruleset hexes.md --roster two.csv"), ("map.jsonl", "--roster map.toml")):
        cli(f"battle new {battle} {source}")
        (usage,) = re.findall("--range .*", cli(f"battle do {battle} fire --help").out)
        assert "a whole number" in usage
        assert "inch" not in usage
    assert "Move 6 " in words_on(print="cards", scenario=scenario({"class": "88mm"}, {"class": "37mm"}, HEXES))


def test_a_roster_that_a_built_in_game_can_read_too(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.md").write_text(HEDGEROW.replace("| SMG ", "| IAVR"))
    Path("two.csv").write_text("name,weapon,figures\nAble,iavr,3\n")
    assert "add --ruleset mine.md" in cli("roster show two.csv").err
    assert cli("roster show two.csv --ruleset mine.md").err == ""


@pytest.mark.parametrize("action", ["balance", "play"])
@pytest.mark.parametrize(
    ("lines", "limit"),
    [
        ("repeat 1000:\n  repeat 2:\n    spare += 1\nresult hits, kills", "work before the dice"),
        ("a = roll d1000\nb = roll d1000\nresult hits, kills, a, b", "exact work for one shot"),
    ],
)
def test_a_rule_too_slow_for_a_fight_is_refused_at_its_first_shot(action, lines, limit):
    rifles = {"weapon": "rifle", "figures": 2}
    slow = scenario(rifles, rifles, HEDGEROW.replace("result hits, kills", lines))
    with pytest.raises(InputError, match=f"The rule shoot is past the limit on {limit}"):
        handle({"action": action, "scenario": slow | ({"turns": 1} if action == "play" else {})})

import pytest
from hypothesis import given
from hypothesis import strategies as st
from printing.measuring import Printed

from firelane.printing.options import read_scale
from firelane.printing.printout import printout
from firelane.text.errors import InputError


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_it_writes_the_file_and_says_so(cli, folder):
    assert cli("print Sheet RAPID -o s.pdf --paper Letter") == (0, "Wrote s.pdf: 1 page.\n", "")
    assert Printed((folder / "s.pdf").read_bytes()).pages[0].width == 612
    assert cli("print ruler dirtside --weapon hkp/3 --weapon iavr").out == "Wrote dirtside-ruler-a4.pdf: 2 pages.\n"


def test_cards_come_from_a_scenario_with_its_rosters_or_from_a_battle(cli, folder):
    (folder / "red.csv").write_text("\n".join(["name;weapon;armour", "Щит 龍;76;5"]), encoding="utf-8-sig")
    (folder / "both.csv").write_text("side,name,weapon\nRed,Gun,88L\nBlue,Foot,rifle\n")
    sides = (
        '[[side]]\nname = "Red"\nroster = "red.csv"\n[[side]]\nname = "Blue"\nunits = [{ name = "Gun", '
        'weapon = "88L" }]'
    )
    (folder / "game.toml").write_text(f'ruleset = "rapid"\nrange = 12\n{sides}')
    ran = cli("print pack game.toml -o pack.pdf")
    assert (ran.status, ran.err.split(",")[0]) == (0, "The font lacks 龍 (U+9F8D)")
    assert "Щит ?" in Printed((folder / "pack.pdf").read_bytes()).text

    assert cli("battle new game.jsonl --ruleset rapid --roster both.csv").status == 0
    assert cli("print cards game.jsonl").out == "Wrote rapid-state-a4.pdf: 1 page.\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("shet rapid", "Did you mean sheet?"),
        ("sheet rapd", "Did you mean rapid?"),
        ("sheet rapid --paper a3", "Choose from: a4, letter"),
        ("sheet rapid --rules none.toml", "Cannot read none.toml"),
        ("ruler rapid --weapon 75L", "weapon does not apply to the ruler of rapid. It takes width and length."),
        ("ruler rapid --width 1", "'1' is 1 mm. Give your stick's width, from 10 to 100 mm"),
        ("ruler rapid --length 145", "A stick is from 1 to 144 in long."),
        ("ruler rapid --length 0", "A stick is from 1 to 144 in long."),
        ("ruler combat --weapon rifle-187", "Did you mean rifle-1870?"),
        ("ruler dirtside --weapon hkp/1", "It comes in size 3, 4 or 5."),
        ("ruler dirtside --weapon lvc", "no ranges for the lvc"),
        ("ruler dirtside --weapon gms-l/2", "comes in one size only"),
        ("ruler dog --weapon landmine", "is not fired"),
        ("ruler dog --scale 28mm", "is not a ground scale. Write it as 1in=2m"),
        ("ruler dog --scale 0cm=2m", "is not a ground scale"),
        ("templates dog --scale 1:2", "past the limit of 400 pages"),
        ("templates stargrunt --frontage 0", "frontage: '0' is not allowed"),
        ("cards none.csv", "Cannot read none.csv"),
        ("cards good.pdf", "good.pdf"),
    ],
)
def test_bad_input_is_named_and_leaves_a_good_file_alone(cli, folder, line, message):
    (folder / "good.pdf").write_bytes(b"good")
    ran = cli(f"print {line} -o good.pdf")
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
    assert [(file.name, file.read_bytes()) for file in folder.iterdir()] == [("good.pdf", b"good")]


def test_it_will_not_write_over_another_kind_of_file_or_into_no_folder(cli):
    assert "End it in .pdf" in cli("print sheet rapid -o roster.csv").err
    assert "Cannot write" in cli("print ruler rapid -o nowhere/stick.pdf").err


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ([], "A request is a table"),
        ({}, "print is missing"),
        ({"print": "sheet"}, "ruleset is missing"),
        ({"print": "sheet", "ruleset": "dog", "output": "a.pdf"}, "Unknown print key"),
        (
            {"print": "ruler", "ruleset": "rapid", "rules": {"rapid": {"cover": {f"c{n}": -1 for n in range(1500)}}}},
            "past the limit of 1,500",
        ),
        ({"print": "cards"}, "give one of scenario, roster and battle"),
        ({"print": "cards", "battle": 7}, "give the text of its log"),
        ({"print": "ruler", "ruleset": "dog", "weapon": [{}]}, "weapon: give one value"),
        ({"print": "ruler", "ruleset": "dog", "weapon": ["smg"] * 61}, "past the limit of 60 rows"),
        (
            {
                "print": "sheet",
                "ruleset": "dog",
                "rules": {"dog": {"weapons": {f"w{n}": {"damage": "d6", "blast": 5} for n in range(500)}}},
            },
            "past the limit of 6,000",
        ),
    ],
)
def test_a_bad_request_is_refused(request_, message):
    with pytest.raises(InputError, match=message):
        printout(request_)


@given(st.lists(st.sampled_from([*"0123.,-=:/ ²", "in", "cm", "m", "km", "to", "1", "10"]), max_size=8).map("".join))
def test_any_scale_is_read_or_refused(typed):
    try:
        scale = read_scale(typed)
    except InputError:
        return
    assert scale.metres > 0

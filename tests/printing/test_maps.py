"""`print map`."""

import io
import re
import tomllib
from xml.etree import ElementTree

import pdfplumber
import pypdfium2
import pytest
from battle_games import Played
from map_games import HEDGEROWS, duel, hedgerows
from PIL import Image, ImageChops, ImageStat
from random_maps import FORCES, random_scenario

from firelane.printing.printout import printout
from firelane.text.errors import InputError


def drawn(scenario=None, **more):
    return printout({"print": "map", "scenario": scenario, **more})


def words(scenario=None, **more):
    picture = ElementTree.fromstring(drawn(scenario, format="svg", **more).pdf)
    return [text.text for text in picture.iter("{http://www.w3.org/2000/svg}text")]


def test_a_map_names_what_is_on_it_and_only_the_referees_says_who_is_to_come():
    shown = words(hedgerows())
    assert {"Sherman", "Panther", "Crossroads", "Long wood", "Allies (defend)", "hedge", "72", "48"} <= set(shown)
    assert "Axis is joined on turn 3 by Panzer IV." in words(hedgerows(), referee=True)
    assert not any("Panzer IV" in text for text in shown)
    assert "swamp" not in shown


@pytest.mark.parametrize("format", ["svg", "pdf"])
def test_the_players_map_is_the_same_wherever_a_hidden_unit_is(format):
    moved = tomllib.loads(HEDGEROWS.replace("at = [52, 32]", "at = [12, 22]"))
    assert drawn(hedgerows(), format=format).pdf == drawn(moved, format=format).pdf
    assert drawn(hedgerows(), format=format, referee=True).pdf != drawn(moved, format=format, referee=True).pdf


def test_only_the_referee_is_told_of_a_hidden_unit():
    assert not {"Hellcat", "hidden"} & set(words(hedgerows()))
    assert {"Hellcat", "hidden"} <= set(words(hedgerows(), referee=True))


def test_a_unit_is_drawn_at_its_place_by_the_ticks():
    scenario = duel("rapid", [{"name": "Tiger 7", "vehicle": "Panther", "at": [18, 12]}], [{"name": "Sherman"}])
    page = pdfplumber.open(io.BytesIO(drawn(scenario).pdf)).pages[0]
    middles = {}
    for word in page.extract_words():
        middles.setdefault(word["text"], []).append(((word["x0"] + word["x1"]) / 2, (word["top"] + word["bottom"]) / 2))
    assert middles["7"][0] == pytest.approx((max(middles["18"])[0], min(middles["12"])[1]), abs=1)


@pytest.mark.parametrize("ruleset", FORCES)
def test_names_do_not_overlap_on_a_crowded_map(ruleset):
    page = pdfplumber.open(io.BytesIO(drawn(random_scenario(ruleset, 1, times=4)).pdf)).pages[0]
    letters = [one for one in page.dedupe_chars().chars if one["text"].isalpha()]
    assert len(letters) > 200
    for one in letters:
        middle = (one["x0"] + one["x1"]) / 2, (one["top"] + one["bottom"]) / 2
        over = [two for two in letters if two["x0"] < middle[0] < two["x1"] and two["top"] < middle[1] < two["bottom"]]
        assert over == [one]


def test_the_pdf_and_the_png_show_the_same_table():
    def table(picture):
        red, _, blue = picture.convert("RGB").split()
        cloth = ImageChops.subtract(red, blue).point(lambda excess: 255 * (35 < excess < 50))
        left, top, right, _ = (
            cloth.resize((picture.width // 8, picture.height // 8), Image.BOX)
            .point(lambda share: 255 * (share > 200))
            .getbbox()
        )
        box = [8 * side for side in (left, top, right, top + (right - left) * 2 / 3)]
        return picture.convert("RGB").resize((36, 24), Image.BOX, box)

    with pypdfium2.PdfDocument(drawn(hedgerows()).pdf) as document:
        paper = table(document[0].render(scale=2.8).to_pil())
    screen = table(Image.open(io.BytesIO(drawn(hedgerows(), format="png").pdf)))
    assert max(ImageStat.Stat(ImageChops.difference(paper, screen)).mean) < 4
    assert min(ImageStat.Stat(paper).stddev) > 10


def test_a_name_stays_text_and_a_missing_letter_is_reported():
    scenario = duel(
        "rapid", [{"name": "<b>&戦車", "vehicle": "Panther"}], [{"name": "Sherman"}], name="</title><script>"
    )
    assert {"<b>&戦車", "</title><script>"} <= set(words(scenario))
    assert not drawn(scenario, format="svg").warnings
    assert "U+6226" in drawn(scenario).warnings[0]


def test_a_battle_is_drawn_as_it_stands():
    game = Played(hedgerows())
    game.done()
    game.move(unit="Panther 1", to="36,9")
    assert {"Rapid Decision gunnery: turn 1", "move"} <= set(words(battle=game.log.decode()))
    game.undo()
    assert "move" not in words(battle=game.log.decode())


def test_a_bare_table_is_drawn_but_a_stand_up_fight_is_refused():
    sides = [{"name": "A", "units": [{"name": "Sherman"}]}, {"name": "B", "units": [{"name": "Panther"}]}]
    scenario = {"ruleset": "rapid", "range": 30, "side": sides}
    assert any(re.search("The table is .* by 42 in", text) for text in words(scenario | {"turns": 4}))
    with pytest.raises(InputError, match="has no map"):
        drawn(scenario)


def test_the_files_name_chooses_the_format(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.toml").write_text(HEDGEROWS)
    for name, opening in (("a.pdf", b"%PDF"), ("a.svg", b"<svg"), ("a.PNG", b"\x89PNG")):
        assert cli(f"print map game.toml -o {name} --paper letter").status == 0
        assert (tmp_path / name).read_bytes().startswith(opening)
    assert "End its name in .pdf, .svg or .png" in cli("print map game.toml -o a.jpg").err


def test_a_battles_pack_has_the_players_map():
    with pypdfium2.PdfDocument(printout({"print": "pack", "battle": Played(hedgerows()).log.decode()}).pdf) as pack:
        (page,) = [text for page in pack if "Long wood" in (text := page.get_textpage().get_text_range())]
    assert "Hellcat" not in page

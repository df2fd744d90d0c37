"""Tables, comparisons and balance as a forum takes them, and several measures at once."""

import csv
import io
import json
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from PIL import Image

import firelane
from firelane import InputError
from firelane.web.answering import respond

EXAMPLES = Path(__file__).parents[2] / "examples" / "sweeps"
VOLLEY = "table stargrunt fire --squad regular:d12+d8 --vary range=10,20"
MDC = {"ruleset": "dirtside", "procedure": "hit", "situation": {"weapon": "mdc"}, "vary": ["size=1,2", "armour=1,3"]}
DUEL = """ruleset = "rapid"
range = "12in"
side = [
  { name = "[b]A|B", units = [{ name = "<i>Sherman", weapon = "75", armour = 5 }] },
  { name = "Axis", units = [{ name = "Panzer", weapon = "75L", armour = 6 }] },
]
"""


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def table_cells(markdown):
    """The text of each cell, as a forum would show it."""
    page = ElementTree.fromstring(f"<p>{MarkdownIt().enable('table').render(markdown)}</p>")
    return [["".join(cell.itertext()) for cell in row] for row in page.iter("tr")]


def test_several_measures_stand_side_by_side_in_every_file(cli):
    ran = cli(
        f'{VOLLEY} --measure success=major --measure "stands_lost>=2" -o t.md -o t.bbcode -o t.png -o t.csv --json'
    )
    assert table_cells(Path("t.md").read_text()) == [
        ["range (cm)", "a major success", "2 or more stands lost"],
        ["10", "63.8%", "17.6%"],
        ["20", "49.2%", "8.9%"],
    ]
    assert "[tr][td]20[/td][td]49.2%[/td][td]8.9%[/td][/tr]\n[/table]" in Path("t.bbcode").read_text()
    with Image.open("t.png") as picture:
        assert picture.width == 1440
        assert picture.crop((0, 0, 400, 70)).convert("L").getextrema()[0] < 60, "the title has no letters"
    response = json.loads(ran.out)
    alone = json.loads(cli(f'{VOLLEY} --measure "stands_lost>=2" --json').out)
    assert response["by_measure"]["stands_lost>=2"] == alone
    assert response["rows"] == response["by_measure"]["success=major"]["rows"]
    first, _ = csv.DictReader(io.StringIO(Path("t.csv").read_text(encoding="utf-8-sig")))
    assert float(first["value: stands_lost>=2"]) == float(Fraction(alone["rows"][0]["value"]))
    assert "Over 2 cells" in cli("table stargrunt fire --squad regular:d12+d8 --cases t.csv --measure checks").out


def test_too_many_measures_are_refused():
    with pytest.raises(InputError, match="limit of 12"):
        firelane.table(**MDC, measure=["destroyed"] * 13)


def test_a_comparison_is_titled_in_a_players_words():
    both = firelane.compare(**MDC, measure=["destroyed", "systems_down"], against="dirtside.damage=chits")
    for shown in (str(both), both.to_svg()):
        assert "Chance to destroy: chits minus dice" in shown
        assert 'Chance of a "systems down" result: chits minus dice' in shown
        assert "dirtside.damage" not in shown


def test_a_balance_keeps_its_users_names_as_text(cli):
    Path("duel.toml").write_text(DUEL)
    assert cli("balance duel.toml --brief -o b.md -o b.bbcode -o b.png").status == 0
    cells = table_cells(Path("b.md").read_text())
    assert ["[b]A|B", "<i>Sherman"] in [row[:2] for row in cells]
    assert "[b]A|B" not in Path("b.bbcode").read_text()
    assert Path("b.png").read_bytes().startswith(b"\x89PNG")


def test_the_page_gets_the_same_post_from_the_document_that_it_shows(cli):
    request = {"action": "compare", **MDC, "measure": "destroyed", "against": "dirtside.damage=chits"}
    shown = json.loads(json.dumps(respond(request | {"as": "document"})["document"]))
    post = respond({"action": "forum", "document": shown})
    flags = "--weapon mdc --vary size=1,2 --vary armour=1,3 --measure destroyed --against dirtside.damage=chits"
    cli(f"compare dirtside hit {flags} -o c.md -o c.bbcode")
    assert (post["markdown"], post["bbcode"]) == (Path("c.md").read_text(), Path("c.bbcode").read_text())
    assert "| 1 | -7.7 | -27.8 |" in post["markdown"]
    assert "-27.8" in [text.text for text in ElementTree.fromstring(post["svg"])]

    long = respond({"action": "forum", "document": [[{"rows": [["a", "b"]] * 500, "align": "ll", "header": []}]]})
    assert (long["svg"], long["markdown"].count("| a | b |")) == (None, 500)
    assert "too large for a picture" in long["no_picture"]
    for wrong in (None, [[{"svg": "<"}]], [[{"rows": [["a"]], "align": "ll", "header": []}]], [["x"]]):
        with pytest.raises(InputError, match="document"):
            respond({"action": "forum", "document": wrong})


def test_the_manuals_table_of_the_dirtside_claim_is_true():
    page = (EXAMPLES.parents[1] / "docs" / "dirtside-claim.md").read_text(encoding="utf-8")
    lesser = "damaged or immobilised or systems_down"
    measures = ["destroyed", lesser, "damaged", "immobilised", "systems_down", "firer_down", f"destroyed or {lesser}"]
    cases = (EXAMPLES / "dirtside-guns.csv").read_bytes()
    asked = {"cases": cases, "vary": "armour=1..5", "measure": measures, "against": "dirtside.damage=chits"}
    results = firelane.compare("dirtside", "hit", **asked).by_measure.values()
    for (_, *shown, _), result in zip(table_cells(page)[1:], results, strict=True):
        means = [sum(float(row[key]) for row in result.rows) / 310 for key in ("value", "other")]
        figures = [round(100 * one, 1) for one in (*means, result.mean_gap, result.worst_gap)]
        assert [float(text.rstrip("%")) for text in shown] == figures

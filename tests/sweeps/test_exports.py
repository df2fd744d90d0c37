import csv
import io
import sys
from xml.etree import ElementTree

import pytest
from openpyxl import load_workbook
from rich.console import Console

from firelane import InputError, handle
from firelane.analysis.sweeps.evaluation import Evaluator
from firelane.cli import output
from firelane.render.axes import Axis
from firelane.render.exports import csv_bytes, xlsx_bytes
from firelane.render.plots import Series, line_plot
from firelane.render.text import for_terminal
from firelane.service.sweeps import compare, table

SVG = "{http://www.w3.org/2000/svg}"
NAMES = ["=1+1", "<b>", "@SUM(A1)", "a&b"]
HOUSE = 'name = "<script>"\n' + "".join(f'[combat.weapons."{name}"]\nchances = [70, 60]\n' for name in NAMES)
IMPACT = "table dirtside impact --validity 1/1 --vary size=1..2 --vary armour=1..3 --measure destroyed"


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def mdc(*vary, **fixed):
    return table("dirtside", "hit", {"weapon": "mdc", **fixed}, vary=vary, measure="destroyed")


def test_names_stay_text_in_every_export(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "house.toml").write_text(HOUSE)
    line = f"table combat fire --vary 'weapon={','.join(NAMES)}' --vary range=50,100 --measure removed"
    assert cli(f"{line} --rules house.toml -o t.csv -o t.xlsx -o t.svg").status == 0

    rows = list(csv.reader(io.StringIO((tmp_path / "t.csv").read_text(encoding="utf-8-sig"))))
    assert rows[:2] == [["weapon", "range", "value", "note"], ["'=1+1", "50", "0.7", ""]]
    assert [row[0] for row in rows[1::2]] == ["'=1+1", "<b>", "'@SUM(A1)", "a&b"]

    book = load_workbook(tmp_path / "t.xlsx")
    assert list(book["Grid"].values)[1:] == [(name, 0.7, 0.6) for name in NAMES]
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}

    assert set(NAMES) < set(texts((tmp_path / "t.svg").read_text(encoding="utf-8")))
    html = table("combat", "fire", {"range": 50}, vary={"weapon": NAMES}, measure="removed", rules=HOUSE)._repr_html_()
    assert "&lt;b&gt;" in html
    assert "<b>" not in html
    assert "<script>" not in html


def test_text_that_no_file_format_can_hold():
    awkward = "\x00\x1b\ud800\uffff"
    spelt = "\\x00\\x1b\\ud800\ufffd"
    assert next(load_workbook(io.BytesIO(xlsx_bytes({"A": [[awkward]]}))).active.values) == (spelt,)
    assert spelt in texts(line_plot(awkward, Axis("x", [1]), "y", [Series("", [1])]))
    assert csv_bytes([[-1, "-1", " +A1", "a;=A1", True]]).decode("utf-8-sig") == "-1,'-1,' +A1,a;'=A1,true\r\n"


def test_one_input_is_a_line_with_a_gap_for_no_shot():
    sweep = ("dog", "shot", {"weapon": "medium rifle", "skill": 60})
    svg = compare(*sweep, vary="range=0,400,100,900", measure="hits>=1", against="dog.under-minimum=no-shot").to_svg()
    assert {"Range (m)", "Chance to hit (%)", "No shot"} < set(texts(svg))
    first, other = list(ElementTree.fromstring(svg).iter(f"{SVG}polyline"))[2:]
    places = [float(number) for number in first.get("points").split()]
    (near, middle, far), (high, _, low) = places[::2], places[1::2]
    assert (middle - near) / (far - near) == pytest.approx(1 / 4, abs=0.001)
    assert high < low
    assert len(other.get("points").split()) == 4
    assert first.get("stroke-dasharray") != other.get("stroke-dasharray")


def test_two_inputs_are_a_heat_map_and_three_are_small_multiples():
    assert {"Size", "Armour", "37.5", "25.0", "79.2"} < set(
        texts(mdc("size=1,5", "armour=1,2", band="medium").to_svg())
    )
    words = texts(mdc("size=1,5", "armour=1,2", "band").to_svg())
    medium = words.index("Band medium")
    assert words[medium + 1 : medium + 5] == ["37.5", "25.0", "79.2", "70.8"]


@pytest.mark.parametrize("width", [280, 720])
@pytest.mark.parametrize("vary", [["size=1"], ["size", "band"], ["size=1..5", "mobility", "band"]])
def test_a_plot_stays_in_its_frame_and_needs_no_styles(vary, width):
    root = ElementTree.fromstring(mdc(*vary, armour=3).to_svg(width))
    for element in root.iter():
        assert element.tag not in (f"{SVG}style", f"{SVG}script")
        assert not {"style", "id", "href"} & set(element.attrib)
        for start, size in (("x", "width"), ("y", "height")):
            assert 0 <= float(element.get(start, 0)) + float(element.get(size, 0)) <= float(root.get(size))


def test_a_request_can_ask_for_the_plot():
    request = {"action": "table", "ruleset": "rapid", "procedure": "fire", "measure": "hits", "plot": 360}
    request["situation"] = {"weapon": "75"}
    assert ElementTree.fromstring(handle(request | {"vary": "range=6,12"})["svg"]).get("width") == "360"
    crowded = handle(request | {"vary": ["cover=light", "armour=1", "range=1..201"]})
    assert (crowded["svg"], len(crowded["rows"])) == (None, 201)
    assert "201 panels" in crowded["no_plot"]
    with pytest.raises(InputError, match="plot width"):
        handle(request | {"vary": "range=6", "plot": 5})


def test_too_many_panels_are_refused_before_any_cell_is_counted(cli, tmp_path, monkeypatch):
    start = f"table rapid fire --weapon 75 --measure hits -o {tmp_path}/a.svg --vary cover=light --vary armour=1"
    assert cli(f"{start} --vary range=1..200").status == 0
    monkeypatch.setattr("firelane.analysis.sweeps.evaluation.SweepResult.of", lambda *_: pytest.fail("counting began"))
    assert "201 panels, which is past the limit of 200" in cli(f"{start} --vary range=1..201").err


def test_a_notebook_gets_the_plot_and_the_figures():
    html = mdc("size=1,5", "armour=1,2", band="medium")._repr_html_()
    assert "<svg" in html
    assert "79.2%</div></td>" in html


def test_a_narrow_terminal_gets_a_shaded_grid_in_parts():
    console = Console(file=io.StringIO(), width=50, force_terminal=True, color_system="truecolor", no_color=False)
    lines = console.render_lines(for_terminal(mdc("size=1,5", "armour")._document(), console), pad=False)
    figures = [segment for line in lines for segment in line if segment.style and segment.style.bgcolor]
    assert len(figures) == 26
    assert len({segment.style.bgcolor for segment in figures}) == len({segment.text for segment in figures})


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("t.pdf", "must end in .csv, .xlsx, .svg, .png, .md or .bbcode"),
        ("no/t.csv", "no folder"),
        ("c.csv", "own inputs"),
    ],
)
def test_a_bad_output_is_refused_and_nothing_is_lost(cli, tmp_path, name, message):
    (tmp_path / "c.csv").write_text("mobility\ngrav\n")
    ran = cli(f"{IMPACT} --cases {tmp_path}/c.csv -o {tmp_path}/{name}")
    assert ran.status == 2
    assert message in ran.err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mobility\ngrav\n"]


def test_ctrl_c_clears_the_bar_and_writes_nothing(cli, tmp_path, monkeypatch):
    values, value = [], Evaluator.value

    def interrupted(*given):
        if len(values) == 3:
            raise KeyboardInterrupt
        values.append(value(*given))
        return values[-1]

    monkeypatch.setattr(Evaluator, "value", interrupted)
    monkeypatch.setattr(output, "_QUIET_SECONDS", 0)
    assert cli(f"{IMPACT} -o {tmp_path}/t.csv") == (130, "", "\nStopped.\n")

    values.clear()
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    ran = cli(f"{IMPACT} -o {tmp_path}/t.csv")
    assert (ran.status, ran.out, list(tmp_path.iterdir())) == (130, "", [])
    assert ran.err.index("Ctrl-C stops") < ran.err.index("\x1b[?25h") < ran.err.index("Stopped.")


def test_a_caption_names_another_games_ruling_only_if_the_sweep_used_it():
    chits = {"dirtside.damage": "chits"}
    shot = table(
        "dog", "shot", {"weapon": "medium-rifle", "skill": 50}, vary="range=5,9", measure="down", rulings=chits
    )
    missile = {"weapon": "gms-p", "range": 90}
    at_vehicle = table("stargrunt", "vehicle-fire", missile, vary="armour=1,2", measure="destroyed", rulings=chits)
    assert "chits" not in shot.to_svg()
    assert "Rulings: Dirtside II's draw of chits" in at_vehicle.to_svg()

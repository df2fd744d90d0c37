"""No output replaces a read-only file or a user's own work without --force."""

from pathlib import Path

import pytest

from firelane.files.recognising import users_work_in
from firelane.render.exports import xlsx_bytes
from firelane.web.site import STATIC

ROSTER = "side,name,weapon,armour\nAllies,Sherman,75,5\nAxis,Panzer,75L,6\n"
CLOSED = "a workbook that Firelane cannot open, so it may be a roster"
SCENARIO = 'ruleset = "rapid"\nrange = 12\n[[side]]\nname = "A"\nroster = "forces.csv"\n'
SWEEP = "rapid fire --range 12 --vary weapon=75,75L --vary armour=5,6 --vary cover --measure penetrations"
TUNE = "tune dog shot --weapon AK-47 --skill 60 --vary range=20,25 --measure damage --cell damage-scale"
TUNE += " --against dog.close-damage=example"
# These replace an earlier output of theirs, and the others replace no file at all.
EXPORTS = [
    (f"table {SWEEP} -o", "out.csv"),
    (f"table {SWEEP} -o", "out.xlsx"),
    ("table rapid fire --weapon 75 --vary range=6,12 --measure hits -o", "out.svg"),
    ("compare dirtside chits --valid red --vary count=1,2 --vary armour=1,2 --measure destroyed "
     "--against dirtside.damage=chits -o", "out.csv"),
    ("battle report game.jsonl -o", "out.md"),
    ("battle report game.jsonl -o", "out.html"),
    ("balance forces.csv --range 12 -o", "out.svg"),
    ("print ruler rapid -o", "out.pdf"),
]  # fmt: skip
STARTERS = [
    ("battle new --roster forces.csv", "out.jsonl"),
    ("roster example rapid -o", "out.csv"),
    ("roster template rapid -o", "out.xlsx"),
    ("house-rules new rapid -o", "out.toml"),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    Path("forces.csv").write_text(ROSTER)
    assert cli("battle new game.jsonl --roster forces.csv").status == 0


@pytest.mark.parametrize(("command", "name"), EXPORTS + STARTERS)
def test_only_force_replaces_a_roster_or_a_read_only_file(cli, command, name):
    path = Path(name)
    for content, mode, what in (ROSTER, 0o644, "a roster"), ("anything", 0o444, "read-only"):
        path.write_text(content)
        path.chmod(mode)
        refused = cli(f"{command} {name}")
        assert (refused.status, path.read_text()) == (2, content)
        assert f"{name} already exists and is {what}" in refused.err
        assert "--force" in refused.err
        assert cli(f"{command} {name} --force").status == 0
        assert path.read_bytes() != content.encode()


@pytest.mark.parametrize(("command", "name"), EXPORTS)
def test_other_files_and_earlier_exports_are_replaced(cli, command, name):
    Path(name).write_text("shopping\nmilk,2\n")
    assert [cli(f"{command} {name}").status for _ in range(2)] == [0, 0]
    assert b"milk" not in Path(name).read_bytes()


def test_one_protected_output_stops_all_before_the_work(cli, monkeypatch):
    monkeypatch.setattr("firelane.analysis.sweeps.sweep.read_sweep", lambda **_: pytest.fail("the work was started"))
    Path("link.csv").symlink_to("forces.csv")
    assert cli(f"table {SWEEP} -o new.csv -o link.csv").status == 2
    assert (Path("new.csv").exists(), Path("forces.csv").read_text()) == (False, ROSTER)


def test_a_site_replaces_no_read_only_file_of_an_earlier_one(cli, monkeypatch):
    def build(work, tell):
        (work / "index.html").write_text("<p>new")
        return work

    monkeypatch.setattr("firelane.web.site._build", build)
    Path("site").mkdir()
    for name in "firelane-worker.js", "index.html":
        Path("site", name).write_text("old")
    Path("site/index.html").chmod(0o444)
    assert "read-only" in cli("site site").err
    assert (cli("site site --force").status, Path("site/index.html").read_text()) == (0, "<p>new")


def test_no_file_of_the_page_is_taken_for_a_users_work():
    """Or a site could not be built again over itself."""
    assert [file.name for file in STATIC.rglob("*") if file.is_file() and users_work_in(file)] == []


def test_a_default_name_is_protected_too(cli):
    assert cli("print ruler rapid").status == 0
    (written,) = Path().glob("*.pdf")
    written.chmod(0o444)
    assert "read-only" in cli("print ruler rapid").err


def test_tune_replaces_its_own_output_unless_that_is_read_only(cli):
    assert [cli(f"{TUNE} -o tuned.toml").status for _ in range(2)] == [0, 0]
    Path("tuned.toml").chmod(0o444)
    assert "read-only" in cli(f"{TUNE} -o tuned.toml").err
    Path("club.toml").write_text("[rapid.cover]\n")
    assert "house rules" in cli(f"{TUNE} -o club.toml").err
    assert cli(f"{TUNE} -o club.toml --force").status == 0


@pytest.mark.parametrize(
    ("content", "what"),
    [
        (ROSTER.replace("75L", "ray gun").encode(), "a roster"),
        (ROSTER.replace("Sherman", '"Sherman').encode(), "a roster"),
        (f"Kursk\r\r{ROSTER}".replace(",", ";").replace("\n", "\r").encode("utf-16"), "a roster"),
        ("Unit\tWepon\tArmor\nTigré\t88\t9\n".encode("cp1252"), "a roster"),
        (b"vehicle\nSherman\n", "a roster"),
        (b"name,weapon,value,note\nSherman,75,40,late\n", "a roster"),
        (xlsx_bytes({"Story": [["Once"]], "Army": [["Title"], ["name", "gun"], ["Sherman", "?"]]}), "a roster"),
        (SCENARIO.encode(), "a scenario"),
        (SCENARIO.replace('"rapid"', "rapid").encode("utf-8-sig"), "a scenario"),
        (b'dog.weapons.smg.damage = "2d6\n', "a file of house rules"),
        (b'# ours\nname = "Tuesday club"\n', "a file of house rules"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", CLOSED),
        (b"PK\x03\x04" + bytes(26) + b"mimetypeapplication/vnd.oasis.opendocument.spreadsheet", CLOSED),
        (b"", None),
        (b'{"header":["range","weapon","armour","cover"]}', None),
        (b"\x00\x81\xff\xfe\x8d", None),
        (b"PK\x03\x04 cut short", None),
        (b"name,phone,notes\nclub,1,\n", None),
        (b"[project]\nname = 'x'\n", None),
    ],
    ids=lambda one: repr(one)[:24],
)
def test_a_file_is_judged_by_its_content_even_with_faults(content, what):
    Path("file.txt").write_bytes(content)
    assert users_work_in(Path("file.txt")) == what

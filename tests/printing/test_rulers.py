import pytest
from printing.measuring import MM, all_faults, marks, pieces, printed, read_at

import firelane
from firelane import rapid

INCH = 25.4


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_36_inch_mark_is_914_4_mm_from_zero(paper):
    found = marks(printed("ruler", "rapid", paper=paper))
    assert sorted(found) == list(range(37))
    assert found[36] == [pytest.approx(914.4, abs=0.01)]
    for inch, places in found.items():
        assert places == pytest.approx([inch * INCH] * (2 if inch in (9, 18, 27) else 1), abs=0.01)


@pytest.mark.parametrize(
    ("ruleset", "asked", "last", "each"),
    [
        ("stargrunt", {"quality": "regular"}, 40, 10),
        ("stargrunt", {"quality": "green", "inches": True}, 30, INCH),
        ("dog", {"weapon": "UZI", "scale": "1in=20m"}, 15, INCH),
        ("dog", {"weapon": "shotgun", "scale": "1:200"}, 50, 10),
        ("combat", {"weapon": ["hmg tripod 3"]}, 45, INCH),
        ("dirtside", {"weapon": "HEL 2"}, 60, INCH),
        ("rapid", {"length": "1m"}, 40, INCH),
    ],
)
def test_every_mark_is_numbered_and_true(ruleset, asked, last, each):
    found = marks(printed("ruler", ruleset, **asked))
    assert {mark: places[-1] for mark, places in found.items()} == pytest.approx(
        {n: n * each for n in range(last + 1)}, abs=0.01
    )


def test_each_later_piece_has_a_tab_and_both_halves_of_a_diamond_meet():
    document = printed("ruler", "rapid")
    halves = []
    for page, outline in pieces(document):
        tabs = [
            rect for rect in page.rects if abs(rect["x1"] - outline["x0"]) + abs(rect["top"] - outline["top"]) < 0.01
        ]
        assert [round(tab["width"] / MM) for tab in tabs] == ([12] if halves else [])
        halves += [
            round(half["top"] - outline["top"], 2)
            for half in page.curves
            if outline["top"] < half["top"] < outline["bottom"]
        ]
    assert len(halves) == 6
    assert len(set(halves)) == 1


@pytest.fixture(scope="module")
def yardstick():
    return printed("ruler", "rapid")


@pytest.mark.parametrize("inches", [5.9, 6.1, 11.9, 12.1, 35.9])
def test_the_yardstick_agrees_with_the_engine(yardstick, inches):
    rows = read_at(yardstick, inches * INCH)
    for row, label, weapon in zip(
        rows, ("Small arms", "S", "N", "L", "XL"), ("mg", "75S", "75", "75L", "75XL"), strict=True
    ):
        chance = firelane.odds(rapid.Fire(weapon=weapon, range=inches)).chance(hits=1)
        assert row.startswith(f"{label} {11 - 10 * chance}+")


@pytest.mark.parametrize(
    ("ruleset", "asked", "millimetres", "rows"),
    [
        ("combat", {"weapon": "rifle-1870"}, 14.9 * INCH, ["to 250 yards", "Rifle 1870 75%"]),
        ("combat", {"weapon": "pistol-1910,rifle-1910"}, 15.1 * INCH, ["to 500 yards", "", "Rifle 1910 65%"]),
        (
            "combat",
            {"weapon": "carbine-1910", "rulings": {"combat.short-arms": "derived"}},
            7 * INCH,
            ["to 100 yards", "Carbine 1910 80%"],
        ),
        ("dirtside", {"weapon": ["hvc/3", "gms-l"]}, 24.1 * INCH, ["HVC/3 long L/H", "GMS-L H/1"]),
        ("dirtside", {"weapon": "dffg1", "rulings": {"dirtside.damage": "chits"}}, INCH, ["DFFG/1 close all doubled"]),
        ("stargrunt", {"quality": "regular"}, 200, ["Regular d8 (soft d10, hard d12)"]),
        ("dog", {"weapon": "AK-47", "scale": "1cm=5m"}, 59, ["Medium rifle close to 30 m: +10, 2d6+3", "1 cm = 5 m"]),
        ("dog", {"weapon": "sniping-rifle"}, 49, ["", "1 cm = 10 m"]),
    ],
)
def test_a_band_says_what_the_rules_do(ruleset, asked, millimetres, rows):
    read = read_at(printed("ruler", ruleset, **asked), millimetres)
    assert [row[: len(wanted) or None] for row, wanted in zip(read, rows, strict=True)] == rows


@pytest.mark.parametrize("width", [10, 15, 20, 100])
def test_a_yardstick_of_any_width_holds_every_class(width):
    document = printed("ruler", "rapid", width=f"{width}mm")
    assert len(pieces(document, width)) == 4
    assert all_faults(document) == []
    assert marks(document, width)[36] == [pytest.approx(914.4, abs=0.01)]
    band = " ".join(read_at(document, 20 * INCH, width)).replace(":", "")
    assert all(figure in band for figure in ("Small arms 10+", "S 8+", "N 7+", "L 6+", "XL 5+"))


def test_rows_that_do_not_fit_take_a_second_stick():
    document = printed("ruler", "dirtside", weapon=["dffg/1", "rfac/1"], width="1cm")
    assert "so there are 2 sticks" in document.warnings[0]
    assert len(pieces(document, 10)) == 4
    assert all_faults(document) == []


def test_house_rules_move_an_edge_and_are_marked():
    document = printed(
        "ruler",
        "rapid",
        rules={"name": "Club", "rapid": {"bands": {"close": 8, "long": 40}, "to-hit": {"L": {"medium": 5}}}},
    )
    assert max(marks(document)) == 40
    assert read_at(document, 7.9 * INCH)[2].startswith("N 3+†")
    assert read_at(document, 10 * INCH)[2:4] == ["N 5+", "L 5+†"]
    assert "† marks a figure changed by house rules (Club)." in document.text


def test_only_a_house_weapon_is_marked_among_others():
    rules = {"combat": {"weapons": {"needle-gun": {"chances": [70, 60]}}}}
    rows = read_at(printed("ruler", "combat", weapon=["needle gun", "rifle-1870"], rules=rules), INCH)
    assert rows == ["to 50 yards", "Needle gun 70%†", "Rifle 1870 90%"]


def test_bands_too_long_or_too_short_for_the_scale_are_reported():
    assert "the stick stops at 72 in" in printed("ruler", "dog", weapon="heavy-mortar", scale="1in=2m").warnings[0]
    cramped = printed("ruler", "dog", weapon="light-pistol", scale="1cm=100m")
    assert "too short to print their numbers in: Light pistol" in cramped.warnings[0]
    assert all_faults(cramped) == []

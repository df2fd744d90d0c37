import re

import pytest
from printing.measuring import all_faults, faults, printed

import firelane
from firelane.forces.loading import read_forces
from firelane.kit.registry import ruleset_names
from firelane.printing.cards import CardFaces
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.progress import watched_by

TANKS = """
ruleset = "rapid"
range = "12in"
[[side]]
name = "Allies"
units = [{ name = "Sherman", count = 3, weapon = "75", armour = 5 }]
[[side]]
name = "Axis"
units = [{ name = "Panzer IV", count = 3, weapon = "75L", armour = 6 }]
"""
COMPANY = """side,unit,reports_to,quality,leadership,motivation,armour,men,small_arm,support
NAC,HQ,,veteran,1,medium,partial-light,4,advanced-rifle-gl,
NAC,A1,HQ,regular,2,medium,partial-light,5,advanced-rifle-gl,saw
NAC,A1,,,,,,3,advanced-rifle-gl,ppg
ESU,B1,,green,2,medium,battledress,4,advanced-rifle,saw
ESU,B1,,,,,,4,advanced-rifle,
"""


@pytest.mark.parametrize(("ruleset", "paper"), list(zip(ruleset_names(), ["a4", "letter"] * 3, strict=False)))
def test_every_unit_of_an_example_is_on_a_card_under_its_name_on_screen(ruleset, paper):
    document = printed("cards", roster={"example": ruleset}, paper=paper)
    units = read_forces({"example": ruleset}, Rules()).singles()
    assert [unit.name for unit in units if unit.name not in document.text] == []
    assert document.text.count("Move ") >= document.text.count("Modifiers:") > 0
    assert " 0%" not in document.text
    assert document.warnings == ()
    assert faults(document.pages[-1]) == []


@pytest.mark.parametrize(
    ("ruleset", "roster", "rulings", "shown"),
    [
        # At 12 inches a 75 hits on 5 or more and has 3 penetration: 6/10 x 7/10 against armour 6, out of its cover.
        (
            "rapid",
            "side,name,weapon,armour,cover\nA,Sherman,75,5,\nB,Panzer,75L,6,heavy",
            {},
            ["To hit 3+ 5+ 7+ 9+ Penetration +4 +3 +1 -1", "3+ 64% 4+ 42%", 'Move 12"', "At the start: heavy cover"],
        ),
        (
            "rapid",
            "side,name,weapon,no_order,move\nA,Gun,mg,yes,3.5\nB,Tank,none,,",
            {},
            ["To hit 5+ 7+ 10+", "light cover -1", "no order +1 with two dice", 'Move 3.5"'],
        ),
        (
            "combat",
            "side,name,weapon,exposure\nA,Ann,rifle-1870,\nB,Bo,none,head",
            {},
            ["To hit 90 85", "head and shoulders 1-2, head 1."],
        ),
        (
            "dog",
            "side,name,weapon,skill,burst,speed\nA,Ann,AK-47,60,3,\nB,Bo,none,,,running",
            {},
            ["To hit 80 ", "Damage 2d6+7 ", "11.2 47%", "running -10", "14 13 12 11"],
        ),
        (
            "dirtside",
            "side,name,weapon,armour,cover\nA,Tank,hvc/3,3,\nB,Car,none,1,hull-down",
            {},
            ["To hit d8 d6 d4", "armour 1; beat d8 damage", "2d8L v 2d4L", "hull down d10"],
        ),
        (
            "dirtside",
            "side,name,weapon,armour\nA,Tank,hvc/3,3\nB,Car,none,1",
            {"dirtside.damage": "chits"},
            ["3 green", "total over 1"],
        ),
        (
            "stargrunt",
            COMPANY,
            {},
            [
                "Fire d12+d8+d6, d8",
                "8 16 24 32 40 Range die d4 d6 d8 d10 d12",
                "impact d10 v d4",
                "5 men with saw (leader); 3 men with ppg",
                "Move 12 cm; combat move 3d6+6",
                "hard cover +2",
            ],
        ),
        (
            "stargrunt",
            "side,unit,quality,armour,weapon,mobility\nA,Truck,green,1,apsw,low-wheeled",
            {},
            ["Move 40 cm; 20 in open, urban, hills; 13 in scrub", "For example d6 armour; impact d10 v d6"],
        ),
    ],
)
def test_a_card_gives_the_rolls_that_it_needs(ruleset, roster, rulings, shown):
    text = printed("cards", ruleset, roster=roster, rulings=rulings).text
    assert [figures for figures in shown if figures not in text] == []


def test_a_pistol_that_puts_nobody_down_at_once_gives_its_mean_damage_instead():
    # Close range adds 10 to hit and 1 to the damage: 0.8 x 4.5.
    text = printed("cards", "dog", roster="side,name,weapon,skill\nA,Ann,light pistol,70\nB,Bo,none,").text
    assert "Light pistol range 10 m" in text
    assert "average 3.6 2.5" in text
    assert "%" not in text.replace("70%", "")


def test_a_rocket_shows_only_its_two_dice():
    roster = "side,unit,quality,men,small_arm,support,armour,weapon\nA,Team,green,2,smg,iavr,,\nB,Car,green,,,,1,apsw"
    assert "Fire d6, d10 " in printed("cards", "stargrunt", roster=roster).text.replace(";", " ")


DUEL = "side,name,weapon,armour\nA,Sherman,75,5\nB,Panzer,75L,6"


@pytest.mark.parametrize(
    ("ruleset", "roster", "rules", "marked"),
    [
        ("rapid", DUEL, "rapid.penetration.75.close = 5", ["+5†", "2+†", "72%†"]),
        ("rapid", DUEL, "rapid.bands.close = 4", ['4"†', '4"†']),
        ("rapid", DUEL, "rapid.penetration.88L.close = 5\ndog.damage-scale = 2", []),
        (
            "combat",
            "side,name,weapon\nA,Ann,ray\nB,Bo,rifle-1870",
            "combat.weapons.ray.chances = [55]",
            ["55†"],
        ),
        ("rapid", DUEL, "rapid.moves.vehicle = 9\nrapid.conditions.smoke = -2", ['9"†', "-2†.", '9"†', "-2†."]),
    ],
)
def test_a_card_marks_just_the_figures_that_house_rules_change(ruleset, roster, rules, marked):
    text = printed("cards", ruleset, roster=roster, rules=rules).text
    assert [word for word in text.split() if "†" in word[1:]] == marked
    assert ("† marks a figure changed by house rules" in text) == bool(marked)


def test_a_squads_dice_are_marked_when_its_weapon_is_changed():
    text = printed(
        "cards", "stargrunt", roster=COMPANY, rules="stargrunt.small-arms.advanced-rifle.impact = 'd12'"
    ).text
    assert re.findall(r"impact (\S+) v", text) == ["d10", "d10", "d12†"]


def test_too_many_pages_show_in_the_first_few_cards(monkeypatch):
    made, card = [], CardFaces.card
    monkeypatch.setattr(CardFaces, "card", lambda *given: made.append(1) or card(*given))
    unit = {"weapon": "AK-47", "secondary": "UZI", "notes": "word " * 190}
    units = [unit | {"side": "AB"[n % 2], "name": f"U{n}", "skill": n, "hp": 100 + n % 3} for n in range(1_000)]
    with pytest.raises(InputError, match="limit of 400 pages"):
        printed("cards", "dog", roster=units)
    assert len(made) <= 40


def test_progress_runs_once_from_start_to_end():
    shares = []
    with watched_by(lambda done, total: shares.append(done / total)):
        printed("cards", "rapid", roster=DUEL + "".join(f"\nA,Tank {n},75,{n}" for n in range(10)))
    assert shares == sorted(shares)
    assert (shares[0] < 0.1, shares[-1]) == (True, 1)


def test_a_remark_on_the_rosters_file_is_a_warning_and_not_on_the_paper():
    document = printed("pack", "rapid", roster=DUEL.replace("armour", "armour,colour").replace(",5", ",5,tan"), range=9)
    assert "colour" in document.warnings[0]
    assert "Balance" in document.texts[0]
    assert "colour" not in document.text


def test_like_units_share_a_card_with_a_row_of_boxes_each():
    roster = "side,name,weapon,armour,count,cover\nA,Tank,75,5,8,\nA,Scout,75,5,1,light\nB,Gun,88L,,1,"
    ours, _ = printed("cards", "rapid", roster=roster).texts
    assert ours.count("To hit") == 1
    assert all(f"{name} pinned out" in ours for name in ("Scout", *(f"Tank {n}" for n in range(1, 9))))
    assert "At the start, Scout: light cover" in ours


def test_a_platoon_is_on_one_page_however_the_roster_is_ordered():
    def squad(name, commander, men):
        return {"side": "A", "unit": name, "reports_to": commander, "quality": "green", "men": men, "small_arm": "smg"}

    platoons = "PQRSTU"
    roster = [squad(f"{one}-lead", None, 1) for one in platoons]
    roster += [squad(f"{one}-squad{'abcde'[men - 2]}", f"{one}-lead", men) for men in range(2, 7) for one in platoons]
    pages = printed("cards", "stargrunt", roster=roster).texts
    assert len(pages) > 1
    assert [sum(f"{one}-" in page for page in pages) for one in platoons] == [1] * len(platoons)


def test_an_enemy_that_cannot_be_harmed_is_named_and_has_no_row():
    text = printed("cards", "rapid", roster="side,name,weapon,armour\nA,Stuart,37L,3\nB,Maus,none,30").text
    assert "Cannot harm: Maus" in text
    assert "0%" not in text


def test_named_conditions_are_on_the_sheet():
    assert "Conditions Smoke -2†." in printed("sheet", "rapid", rules="rapid.conditions.smoke = -2").text
    assert "Conditions" not in printed("sheet", "rapid").text


def test_small_arms_for_the_first_band_stop_there():
    roster = "side,unit,quality,men,small_arm\nA,Crew,green,4,smg\nB,Mob,green,4,hunting-rifle"
    crew, mob = printed("cards", "stargrunt", roster=roster).texts
    assert "Small arms, to 6" in crew
    assert "6 12 18 24 30" in mob


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_long_accented_and_cyrillic_names_neither_overflow_nor_turn_into_boxes(paper):
    names = ["W" * 100, "1-й гвардейский танковый батальон " * 2, "Żółć Nguyễn Ελλάς <b>&amp;"]
    units = [
        {"side": "Ж" * 100 if n else "Été", "name": name, "weapon": "75", "armour": n, "notes": "x" * 999}
        for n, name in enumerate(names)
    ]
    document = printed("cards", "rapid", roster=units, paper=paper)
    assert (document.warnings, all_faults(document)) == ((), [])
    assert all(name.replace(" ", "") in document.text.replace(" ", "") for name in names)


def test_a_card_taller_than_a_page_runs_on():
    enemies = [
        {"side": "B", "name": f"Tank {armour}", "weapon": "none", "armour": f"{armour}/1"} for armour in range(2, 90)
    ]
    document = printed("cards", "rapid", roster=[{"side": "A", "name": "Gun", "weapon": "88L"}, *enemies])
    ours = [page for page, text in zip(document.pages, document.texts, strict=True) if text.startswith("A:")]
    assert len(ours) == 2
    assert all(f"armour {armour}/1/1 " in " ".join(document.texts[:2]) for armour in range(2, 90))
    assert faults(ours[1]) == []


def test_too_many_pairings_are_refused_before_any_is_worked_out():
    units = [{"side": side, "name": f"{side}{n}", "weapon": "75", "armour": n} for side in "AB" for n in range(60)]
    with pytest.raises(InputError, match="7,200 times, which is past the limit of 3,000"):
        printed("cards", "rapid", roster=units)


def test_a_pack_has_the_balance_the_sheet_the_cards_and_the_stick():
    document = printed("pack", scenario=TANKS, paper="letter")
    kinds = ("Balance", "Quick reference", "Unit cards", "Unit cards", "Range stick", "Templates")
    assert [kind for kind, text in zip(kinds, document.texts, strict=True) if kind not in text[:80]] == []
    assert firelane.handle({"action": "balance", "scenario": TANKS})["answer"] in document.texts[0]
    assert (document.warnings, faults(document.pages[0])) == ((), [])


def test_a_packs_stick_suits_its_units_and_its_templates_are_there():
    roster = "side,name,weapon\nA,Ann,rifle-1870\nB,Bo,shotgun"
    stick, templates = printed("pack", "combat", roster=roster, range="50yd").texts[-2:]
    assert "Rifle 1870" in stick
    assert "Shotgun" in stick
    assert "Assault rifle" not in stick
    assert "40 mm across" in templates


def test_a_pack_for_one_side_says_that_it_has_no_balance():
    document = printed("pack", "rapid", roster="side,name,weapon\nA,Gun,88L")
    assert document.warnings[0].startswith("The balance summary is left out.")
    assert len(document.pages) == 4


def test_a_state_sheet_has_all_that_is_needed_to_carry_on():
    log = firelane.handle(
        {"action": "battle", "command": "new", "ruleset": "stargrunt", "roster": COMPANY, "name": "Hill 60"}
    )["append"]
    fire = {"do": "fire", "inputs": {"unit": ["A1"], "target": "B1", "range": "8", "also": "observe"}, "seed": 3}
    view = firelane.handle({"action": "battle", "command": "do", "log": log, **fire})
    document = printed("cards", battle=log + view["append"])
    assert view["owed"]
    assert "Hill 60: turn 1" in document.text
    assert all(owed["text"] in document.text for owed in view["owed"])
    for unit in view["units"].values():
        assert unit["about"] in document.text
        assert f"{', '.join(unit['markers'])} {'yes' if unit['activated'] else 'no'}" in document.text
    assert "medium motivation, stands 1 (5 men with advanced rifle gl + saw, the leader), 2 (3 men" in document.text
    assert "stargrunt.hits=round-up" in document.text
    assert (document.warnings, all_faults(document)) == ((), [])

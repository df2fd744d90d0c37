from pathlib import Path

import firelane
from firelane import combat, dirtside, dog, rapid, stargrunt

EXAMPLES = Path(__file__).parents[2] / "examples" / "house-rules"
CLUB = (EXAMPLES / "club.toml").read_text()


def marks(situation, rules):
    """Each marked figure's label, with the reasons of its marked parts. Odds and rolls agree on them."""
    odds, roll = (
        {
            step["label"]: [part["reason"] for part in step["parts"] if part.get("house")]
            for step in result.to_json()["trace"]
            if step.get("house")
        }
        for result in (firelane.odds(situation, rules=rules), firelane.roll(situation, rules=rules, seed=1))
    )
    assert odds == roll
    return odds


def test_only_the_changed_figure_and_part_are_marked():
    shot = dog.Shot(weapon="AK-47", skill=60, range=25, burst=3)
    assert marks(shot, CLUB) == {"Damage of a hit": ["medium rifle"]}
    for result in (firelane.odds(shot, rules=CLUB), firelane.roll(shot, rules=CLUB, seed=1)):
        assert "Damage of a hit: 2d6+8 [house]" in str(result)
        assert "House rules: Tuesday club" in str(result)
        assert result.to_json()["house_rules"] == "Tuesday club"


def test_nothing_is_marked_where_the_house_rules_do_not_bear():
    assert marks(dog.Shot(weapon="smg", skill=60, range=25), CLUB) == {}
    assert marks(stargrunt.Fire(squad="regular:d12+d8", range=20), CLUB) == {}
    assert marks(dirtside.Hit(weapon="hvc", size=3, armour=3, band="long"), CLUB) == {}
    assert "house" not in str(firelane.odds(dog.Shot(weapon="smg", skill=60, range=25)).to_json()).lower()


def test_a_new_weapons_figures_are_marked_even_where_a_printed_one_has_the_same():
    shot = combat.Fire(weapon="needle-gun", range=40, modifier=-5)
    assert marks(shot, CLUB) == {"Needle gun at 40 yd": [], "To hit": ["from the chart"]}


def test_a_shot_that_only_the_house_rules_allow():
    shot = dog.Shot(weapon="medium-rifle", skill=60, range=900)
    assert marks(shot, "dog.weapons.medium-rifle.limit = 1000") == {"Medium rifle at 900 m": []}


def test_a_burst_that_only_the_house_rules_allow():
    shot = dog.Shot(weapon="medium-pistol", skill=60, range=12, burst=2)
    assert marks(shot, "dog.weapons.medium-pistol.burst = 10") == {"To hit": ["burst of 2"]}


def test_the_targets_own_armour_is_no_house_figure_of_a_new_gun():
    shot = rapid.Fire(weapon="105S", range=5, armour=4)
    assert marks(shot, "rapid.penetration.105S.close = 3")["To penetrate"] == ["to the roll: penetration"]


def test_a_row_that_acts_only_as_the_dice_fall_is_named():
    rules = (EXAMPLES / "dirtside-mobility.toml").read_text()
    grav = dirtside.Hit(weapon="hvc", size=3, armour=3, mobility="grav")
    assert "grav.immobilised = blank; grav.systems-down = 1-5 [house]" in str(firelane.odds(grav, rules=rules))
    assert "high-wheeled" not in str(firelane.odds(grav, rules=rules))
    assert marks(dirtside.Hit(weapon="hvc", size=3, armour=3), rules) == {}
    draw = dirtside.Chits(count=2, valid="red", armour=3)
    assert marks(draw, "dirtside.special-chits.boom = 1") == {"Special chits in the pot": []}


def test_a_change_in_dirtside_is_marked_in_stargrunt():
    shot = stargrunt.VehicleFire(weapon="hvc", size=3, armour=3, range=50)
    assert set(marks(shot, CLUB)) == {"Validity", "Impact", "Armour"}


def test_a_name_stays_text_in_a_notebook():
    rules = {"name": "<i>", "combat": {"weapons": {"<b>x": {"chances": [5]}}}}
    html = firelane.odds(combat.Fire(weapon="<b>x", range=1), rules=rules)._repr_html_()
    assert ("&lt;b&gt;x" in html, "&lt;i&gt;" in html, "<i>" in html) == (True, True, False)

"""What each procedure takes: the spans and defaults that its rules state, and what it says of the rest."""

import re

import pytest

import firelane
from firelane.kit.registry import find_ruleset


def odds(name, **situation):
    ruleset, procedure = name.split()
    return firelane.odds(find_ruleset(ruleset).procedure(procedure).situation(**situation))


@pytest.mark.parametrize(
    ("name", "key", "least", "most"),
    [
        ("combat fire", "figures", 1, 50),
        ("dirtside impact", "size", 1, 12),
        ("dirtside impact", "armour", 0, 12),
        ("dirtside hit", "size", 1, 12),
        ("dirtside chits", "count", 1, 20),
        ("dirtside infantry", "size", 1, 5),
        ("dirtside artillery", "armour", 0, 12),
        ("dirtside shot", "signature", 1, 5),
        ("dog shot", "shots", 1, 3),
        ("stargrunt shell", "size", 3, 5),
        ("stargrunt autocannon", "size", 1, 2),
        ("stargrunt close-combat", "suppression", 0, 3),
        ("stargrunt confidence", "leadership", 1, 3),
        ("stargrunt comms", "receiver", 1, 3),
    ],
)
def test_the_span_of_an_input(name, key, least, most):
    ruleset, procedure = name.split()
    procedure = find_ruleset(ruleset).procedure(procedure)
    for inside in least, most:
        procedure.situation(**{**procedure.example, key: inside})
    for outside in least - 1, most + 1:
        with pytest.raises(firelane.InputError, match=f"{key}: .* from {least} to {most}"):
            procedure.situation(**{**procedure.example, key: outside})


def test_two_hundred_dice_make_one_volley():
    volley = firelane.stargrunt.Fire(squad=["regular:100d4"] * 2, range=40)
    assert len(firelane.roll(volley, dice=[1] * 202).faces) == 202  # with the quality die and the range die


def test_two_hundred_dice_make_one_close_combat():
    def roll(attackers):
        combat = firelane.stargrunt.CloseCombat(attacker=["green"] * attackers, defender=["green+pa"] * 50)
        return firelane.roll(combat, dice=[1] * (attackers + 100))

    assert not any(roll(100).outcome.values())
    with pytest.raises(firelane.InputError, match="201 dice is past the limit of 200"):
        roll(101)


SHOT, AIMED = {"skill": 50, "range": 15}, {"quality": "green", "size": 3}


@pytest.mark.parametrize(
    ("name", "situation", "told"),
    [
        ("combat fire", {"weapon": "rifle-1870", "range": 5, "figures": 2}, "have one: smg-1910, automatic-rifle,"),
        ("dog shot", SHOT | {"weapon": "shotgun", "burst": 2}, "use shots (up to 3) to fire it more than once. These"),
        ("dog shot", SHOT | {"weapon": "grenade", "burst": 2}, "Leave burst out. These can: smg, heavy-smg,"),
        ("dog shot", SHOT | {"weapon": "smg", "burst": 2, "shots": 2}, "burst 2 and shots 2 cannot go together"),
        ("dog shot", SHOT | {"weapon": "smg", "speed": -1}, "speed: '-1' is not allowed"),
        ("dog shot", SHOT | {"weapon": "smg", "speed": "5x"}, "speed: '5x' is not a number"),
        ("dog shot", SHOT | {"weapon": "smg", "speed": "x5"}, "Unknown speed 'x5'"),
        ("dog shot", SHOT | {"weapon": "grenade", "ammo": "explosive"}, "ammo: 'explosive' is only for heavy-shotgun,"),
        ("dog shot", SHOT | {"weapon": "Dragunof"}, "Did you mean Dragunov?"),
        ("dog shot", SHOT | {"weapon": "M60"}, "'M60' is ambiguous. It could be a light-mg (M60 E3) or medium-mg"),
        ("dog blast", {"weapon": "smg", "distance": 1}, "has no blast. Choose from: heavy-shotgun, grenade,"),
        ("dirtside infantry", {"weapon": "slam", "target": "line"}, "size is missing"),
        ("dirtside infantry", {"weapon": "hel", "target": "line", "size": 2}, "size: 2 is only for slam and lvc"),
        (
            "dirtside artillery",
            {"ammo": "hef", "gun": "light", "target": "line", "armour": 2},
            "armour: 2 is only for a vehicle, not line",
        ),
        ("dirtside chits", {"count": 1, "valid": "all", "armour": 1, "scale": 3}, "3 is not allowed"),
        ("rapid fire", {"weapon": "mg", "range": 5, "hvap": "russian"}, "hvap: 'russian' is only for guns in the"),
        (
            "rapid fire",
            {"weapon": "75", "range": 5, "firepower": "low"},
            "'low' is only for assault, rifle and mg, not 75",
        ),
        ("rapid fire", {"weapon": "105S", "range": 5, "hvap": "standard"}, "the penetration table has no 105S"),
        ("rapid fire", {"weapon": "140", "range": 5, "armour": 1}, "entries: 150, 150S (HEAT), 152, 128L."),
        ("rapid fire", {"weapon": "76XL", "range": 5, "armour": 1}, "US 76 mm or 17-pdr"),
        ("rapid fire", {"weapon": "105S", "range": 50, "armour": 1, "visibility": 9}, "has no 105S"),
        ("rapid fire", {"weapon": "14mm", "range": 5}, "'14mm' is too small for a gun"),
        ("rapid fire", {"weapon": "KwK 38", "range": 5}, "'KwK 38' is ambiguous"),
        ("rapid fire", {"weapon": "17-pdrr", "range": 5}, "'17-pdrr'. Did you mean 17-pdr?"),
        ("rapid fire", {"weapon": "75", "range": "5m"}, "range: 5 m is a ground distance"),
        ("rapid fire", {"weapon": "75", "range": 5, "visibility": "5m"}, "visibility: 5 m is a ground distance"),
        ("stargrunt standard-fire", {"squad": ["green:d8"] * 2, "range": 5}, "takes one squad, not 2"),
        ("stargrunt fire", {"squad": "d8", "range": 5}, "'d8' is not a squad"),
        ("stargrunt fire", {"squad": "gren:d8", "range": 5}, "squad 'gren:d8': Unknown quality 'gren'"),
        ("stargrunt fire", {"squad": "green:d8", "range": 5, "band_size": 0}, "band-size: 0 cm is not allowed"),
        ("stargrunt close-combat", {"attacker": "green+x", "defender": "green"}, "'green+x': Unknown tag 'x'"),
        ("stargrunt close-combat", {"attacker": "gren", "defender": "green"}, "Unknown quality 'gren'"),
        ("stargrunt shell", AIMED, "Give point-blank, close, medium or long"),
        ("stargrunt shell", AIMED | {"band": "close", "frontage": 0}, "frontage: 0 cm is not allowed"),
        ("stargrunt shell", AIMED | {"band": "close", "range": 9}, "band and range cannot go together"),
        ("stargrunt vehicle-fire", {"weapon": "gms-p", "size": 1, "armour": 1, "range": 9}, "gms-p is always size 2"),
        (
            "stargrunt vehicle-fire",
            {"weapon": "iavr", "size": 1, "armour": 1, "range": 99, "quality": "green"},
            "iavr is always size 3",
        ),
    ],
    ids=lambda one: one if isinstance(one, str) else "",
)
def test_what_a_rule_refuses(name, situation, told):
    with pytest.raises(firelane.InputError, match=re.escape(told)):
        odds(name, **situation)

"""Bad input gets a message that a player can act on, and never a traceback."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import firelane
from firelane.kit.registry import all_rulesets
from firelane.kit.situation import inputs_of

RIFLE = "dog shot --weapon medium-rifle --skill 60"
VOLLEY = "stargrunt fire --squad regular:d12+d8 --range 20"
TEST = "roll stargrunt reaction --quality regular --leadership 2"


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("odds dog shot --weapon 'medum rifle' --skill 60 --range 5", ["weapon 'medum rifle'", "mean medium-rifle?"]),
        (f"odds {RIFLE} --range -5", ["range: '-5'", "from 0"]),
        (f"odds {RIFLE} --range -5m", ["range: '-5m'", "from 0"]),
        (f"odds {RIFLE} --range nan", ["range: 'nan' is not a number"]),
        (f"odds {RIFLE} --range inf", ["range: 'inf' is not a number"]),
        (f"odds {RIFLE} --range 1,000", ["ambiguous", "1000 or 1"]),
        (f"odds {RIFLE} --range 5furlongs", ["unit 'furlongs'", "km, m, cm"]),
        (f"odds {RIFLE}", ["range is missing"]),
        (f"odds {RIFLE} --range 5 --burst 3 --shots 2", ["cannot go together"]),
        (f"odds {RIFLE} --range 5 --shots 4", ["shots: '4'", "1 to 3"]),
        (f"odds {RIFLE} --range 5 --ammo explosive", ["ammo", "heavy-shotgun", "medium-cannon"]),
        (f"odds {RIFLE} --range 5 --speed runing", ["speed 'runing'", "mean running?"]),
        (f"odds {RIFLE} --range 5 --armour 1 --armor 2", ["--armour is given more than once"]),
        (f"odds {RIFLE} --rnage 5", ["'--rnage'", "mean --range?"]),
        ("odds dog shot --weapon light-pistol --skill 60 --range 5 --burst 3", ["cannot fire a burst", "shots"]),
        ("odds dog shot --weapon light-pistol --skill 60 --range 5000 --burst 3", ["cannot fire a burst"]),
        ("odds dog shot --weapon light-mg --skill 60 --range 50 --shots 2", ["at most 1"]),
        ("odds dog shot --weapon landmine --skill 60 --range 5", ["blast"]),
        ("odds dog shot --weapon medium rifle --skill 60 --range 5", ["'rifle'", "quotes"]),
        ("odds dog blast --weapon smg --distance 5", ["no blast", "grenade"]),
        ("odds dirtside hit --weapon mdc --armour 3", ["size is missing"]),
        ("odds dirtside hit --weapon gms-h --size 2 --armour 3", ["always size 5"]),
        ("odds dirtside impact --size 2 --armour 3 --validity H/X", ["'H/X'", "H/L"]),
        ("odds dirtside shot --weapon hvc --size 1 --armour 3 --range 5", ["size 3, 4 or 5"]),
        ("odds dirtside shot --weapon lvc --size 3 --armour 3 --range 5", ["house rule"]),
        ("odds dirtside infantry --weapon hel --size 3 --target line", ["only for slam and lvc"]),
        ("odds dirtside artillery --ammo hef --gun light --target vehicle", ["armour is missing"]),
        ("odds dirtside chits --count 2 --valid all --armour 1 --scale 3", ["1, 2 or 0.5"]),
        ("odds rapid fire --weapon 76XL --range 5 --armour 3", ["US 76 mm", "17-pdr"]),
        ("odds rapid fire --weapon 105S --range 5 --armour 3", ["nearest", "100L"]),
        ("odds rapid fire --weapon 'KwK 38' --range 5", ["ambiguous", "2 cm", "5 cm"]),
        ("odds rapid fire --weapon 75 --range 500m", ["no ground scale"]),
        ("odds rapid fire --weapon 75 --range 5 --firepower high", ["only for assault, rifle and mg"]),
        ("odds rapid fire --weapon mg --range 5 --hvap standard", ["penetration table"]),
        ("odds combat fire --weapon rifle-1870 --range 5 --figures 2", ["no template"]),
        ("odds stargrunt fire --squad regular:d7 --range 5", ["'d7'", "d4, d6, d8, d10 and d12"]),
        ("odds stargrunt fire --squad regular --range 5", ["regular:d12+d8"]),
        ("odds stargrunt fire --squad regular:201d6 --range 5", ["limit of 200"]),
        ("odds stargrunt fire --squad regular:200d6 --squad green:d6 --range 5", ["limit of 200"]),
        (f"odds {VOLLEY} --armour d7", ["armour 'd7'", "d8"]),
        (f"odds {VOLLEY} --sustained --moved", ["cannot go together"]),
        (f"odds {VOLLEY} --band-size 0", ["above 0"]),
        ("odds stargrunt shell --quality green --size 3", ["band is missing"]),
        ("odds stargrunt shell --quality green --size 3 --range 9", ["weapon is missing"]),
        ("odds stargrunt vehicle-fire --weapon iavr --armour 1 --range 9", ["quality is missing"]),
        ("odds stargrunt close-combat" + " --attacker elite --defender elite" * 30, ["limit", "--simulate"]),
        (f"odds {VOLLEY} --times 501 --measure checks", ["500", "limit"]),
        (f"odds {VOLLEY} --times 5", ["needs a measure", "stands_lost"]),
        (f"odds {VOLLEY} --times 5 --measure success", ["success=major"]),
        (f"odds {VOLLEY} --simulate 1000001", ["1,000,000"]),
        (f"odds {VOLLEY} --seed 3", ["only for simulate"]),
        (f"odds {VOLLEY} --ruling stargrunt.hit=round-up", ["mean stargrunt.hits?"]),
        (f"odds {VOLLEY} --ruling stargrunt.hits=down", ["round-up, remainder-roll"]),
        (f"odds {VOLLEY} --ruling stargrunt.hits", ["ID=OPTION"]),
        (f"odds {VOLLEY} --rules no-such-file.toml", ["Cannot read no-such-file.toml"]),
        (f"{TEST} --dice 9", ["'9'", "d8", "1 to 8"]),
        (f"{TEST} --dice 0", ["'0'", "d8"]),
        (f"{TEST} --dice 3,4", ["Too many", "uses 1"]),
        (f"roll {VOLLEY} --dice 3,4,5", ["Too few", "next is a d8 (range)"]),
        ("roll dirtside chits --count 3 --valid all --armour 1 --dice firer,firer,firer", ["only 2 firer chits"]),
        ("roll dirtside chits --count 1 --valid all --armour 1 --dice R7", ["chit 'R7'", "R3", "boom"]),
        ("odds stargunt fire", ["mean stargrunt?"]),
        ("odds dog --skill 3", ["shot, blast, skill"]),
        ("ods", ["mean odds?"]),
        ("odds dirtside chits", ["valid is missing. The colours that count. Choose from: all, red+yellow"]),
        ("odds rapid fire --range", ["--range needs a value after it."]),
        ("odds rapid fire --range 5 --weapon PaK 40", ['spaces in it: --weapon "PaK 40".']),
        ("play", ["FILE is missing. A scenario"]),
        ("play arracourt", ["firelane roster example arracourt -o arracourt.toml"]),
        ("battle do done", ["firelane battle do FILE ACTION"]),
    ],
)
def test_the_message(cli, line, told):
    ran = cli(line)
    assert (ran.status, ran.out) == (2, "")
    assert [words for words in told if words not in ran.err] == []


def test_what_was_typed_cannot_steer_the_terminal(cli):
    ran = cli("odds dog shot --weapon '\x1b[2J[bold]\u202e' --skill 60 --range 5")
    assert r"'\x1b[2J[bold]\u202e'" in ran.err


def test_several_faults_come_together():
    with pytest.raises(firelane.InputError, match=r"(?s)'colour'.*skill: true.*range: nan") as caught:
        firelane.dog.Shot(weapon="smg", skill=True, range=float("nan"), colour="red")
    assert isinstance(caught.value, ValueError)


PIECES = [*'0123456789 +-.,/:?d"', "d8", "in", "cm", "regular", "L", "mm", "9" * 30, "\u00bd", "\u0663", "\u00b2", ">="]
scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.integers(4_999, 5_000).map(lambda digits: 10**digits),
    st.floats(),
    st.text(max_size=8),
    st.lists(st.sampled_from(PIECES), max_size=6).map("".join),
)
anything = scalars | st.lists(scalars, max_size=3) | st.dictionaries(st.text(max_size=3), scalars, max_size=2)


@pytest.mark.parametrize(
    ("ruleset", "procedure"),
    [(ruleset, procedure) for ruleset in all_rulesets() for procedure in ruleset.procedures],
    ids=lambda one: one.name,
)
@settings(max_examples=60)
@given(data=st.data())
def test_any_request_gives_an_answer_or_an_input_error(ruleset, procedure, data):
    action, options = data.draw(st.sampled_from([("odds", ["times", "measure"]), ("roll", ["dice", "seed"])]))
    request = {"action": action, "ruleset": ruleset.name, "procedure": procedure.name}
    request["situation"] = dict(procedure.example)
    inputs = list(inputs_of(procedure.situation))
    key = data.draw(st.sampled_from([*inputs, *inputs, *request, *options, "rulings", "rules"]))
    (request["situation"] if key in inputs else request)[key] = data.draw(anything)
    with suppress(firelane.InputError):
        assert firelane.handle(request)["answer"]

"""Stargrunt's tables and rulings reach `balance`, unless it states that it leaves them out."""

import pytest

from firelane.dice.faces import Entered, Seeded
from firelane.forces.loading import read_forces
from firelane.games.stargrunt.tables import StargruntTables
from firelane.kit.referee import Breach
from firelane.play.match import Match
from firelane.service.balance import balance
from firelane.tables.rules import Rules

STANDS = [{"men": 5, "small_arm": "advanced-rifle", "support": "saw"}, {"men": 3, "support": "iavr"}, {"men": 2}]
SQUAD = {"name": "Squad", "quality": "regular", "armour": "heavy-power", "cover": "soft", "stands": STANDS}
DETACHMENT = {
    "name": "Scouts",
    "detached_from": "Squad",
    "quality": "regular",
    "in_position": True,
    "stands": STANDS[:1],
}
APC = {"name": "APC", "quality": "regular", "armour": 2, "weapon": "rfac", "size": 2}
TANK = {"name": "Tank", "quality": "regular", "armour": 1, "weapon": "hkp", "size": 3}
RIFLES = {"name": "Rifles", "quality": "regular", "stands": STANDS}


def scenario(ours, theirs):
    return {"ruleset": "stargrunt", "range": 12, "side": [{"name": "A", "units": ours}, {"name": "B", "units": theirs}]}


@pytest.fixture(scope="module", autouse=True)
def few_fights():
    """The same seed gives the same figures, so a few fights show whether a rule was read."""
    from firelane.analysis.balance import study

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(study, "_THOROUGH", study._QUICK)
        yield


@pytest.fixture(scope="module")
def usual(few_fights):
    return fought()


def fought(**options):
    return balance(scenario([SQUAD, DETACHMENT], [APC, TANK, RIFLES]), brief=True, **options).to_json()


# A cell of each table that bears on a stand-up fight, and every cell of those that hold the consequences of fire.
CHANGES = [
    'quality.regular = "d10"',
    'armour.heavy-power = "d6"',
    'fire-control.basic = "d10"',
    'small-arms.advanced-rifle.impact = "d6"',
    'support-weapons.saw.die = "d4"',
    'range-dice.2 = "d4"',
    "cover.soft.armour = 0",
    "range-shifts.in-position = 0",
    'vehicle-bands.point-blank = "d8"',
    'shells.impact = "d12"',
    'autocannon.rfac.minor = "d4"',
    "stands.frontage-a-figure = 4",
    "scale.cm-to-the-dirtside-inch = 1",
    "volley.most-checks = 1",
    "threats.first-suppression.medium = 4",
    "threats.check.medium = 4",
    "threats.heavy-losses.medium = 0",
    "reactions.shed-hail = 9",
    "reactions.detachment = 4",
    "game.most-suppression = 1",
]
# What the stated assumptions leave out, with the words that say so.
LEFT_OUT = {
    "threats.leader-lost.medium = 9": "no leader is ever replaced",
    "lost-friends.other-friend = 4": "not when a friendly unit is destroyed",
    "range-shifts.sustained = -3": "no combined or sustained fire",
    "range-shifts.follow-up = 3": "overwatch",
    "range-shifts.dangerous-space = 0": "dangerous space",
    "range-shifts.moved = 3": "Nobody moves",
    "reactions.position-in-cover = -5": "goes in position",
    "reactions.charge-confident = -5": "assaults",
    "comms.moved = 3": "rallies",
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_house_rule_changes_the_fight(usual, change):
    assert fought(rules=f"[stargrunt]\n{change}")["mean_rounds"] != usual["mean_rounds"]


@pytest.mark.parametrize("change", LEFT_OUT)
def test_a_house_rule_that_changes_nothing_is_covered_by_an_assumption(usual, change):
    assert fought(rules=f"[stargrunt]\n{change}")["mean_rounds"] == usual["mean_rounds"]
    assert LEFT_OUT[change] in " ".join(usual["assumptions"])


def test_only_the_tables_that_a_stand_up_fight_never_reads_are_not_tried_above():
    tried = {change.partition(".")[0].replace("-", "_") for change in (*CHANGES, *LEFT_OUT)}
    others = {"gms_p", "close_combat", "troops", "overwatch", "overwatch_example", "base_move", "terrain"}
    assert set(StargruntTables.__annotations__) - tried == others | {"map", "ground", "conditions"}


@pytest.mark.parametrize(
    "ruling", ["hits=remainder-roll", "kill-checks=no", "cover-shift=closed", "heavy-impact=multiplied"]
)
def test_a_ruling_changes_the_fight(usual, ruling):
    assert fought(rulings=dict([f"stargrunt.{ruling}".split("=")]))["mean_rounds"] != usual["mean_rounds"]


def test_a_squad_that_sheds_hail_easily_fights_better():
    easy, hard = (
        balance(scenario([RIFLES], [APC]), rules=f"[stargrunt.reactions]\nshed-hail = {threat}", brief=True).wins["A"]
        for threat in (-5, 9)
    )
    assert easy > hard + 0.02


class Skirmish:
    """A broken squad, and an enemy whose every shot misses."""

    def __init__(self):
        forces = read_forces(scenario([RIFLES | {"name": "Broken"}], [RIFLES]), Rules())
        self.match = Match.begin(forces, Rules())
        self.do("edit", unit="Broken", confidence="broken", note="set up")

    def do(self, action, **inputs):
        self.match.apply(action, inputs, Entered([1, 1, 1, 1, 1], Seeded(0)))

    def fire(self, unit, target):
        self.do("fire", unit=unit, target=target, range=12, also="observe")

    def idle(self, unit):
        self.do("activate", unit=unit, actions=["observe", "observe"])


def test_a_broken_squad_answers_one_shot_once():
    game = Skirmish()
    game.fire("Rifles", "Broken")
    game.fire("Broken", "Rifles")
    with pytest.raises(Breach, match="only if fired on since it last acted"):
        game.fire("Broken", "Rifles")
    assert game.match.game.turn == 2


def test_a_broken_squad_that_acts_otherwise_loses_its_chance_to_fire():
    game = Skirmish()
    game.fire("Rifles", "Broken")
    game.idle("Broken")
    with pytest.raises(Breach, match="only if fired on"):
        game.fire("Broken", "Rifles")


@pytest.mark.parametrize("turns_missed", [0, 2])
def test_fire_taken_after_a_broken_squad_acted_counts_until_it_next_acts(turns_missed):
    game = Skirmish()
    game.idle("Broken")
    game.fire("Rifles", "Broken")
    for _ in range(turns_missed):
        game.do("end-turn")
    game.fire("Broken", "Rifles")
    assert game.match.game.units["Broken"].targets == ["Rifles"]

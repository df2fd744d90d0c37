"""Rolls of the quality die against leadership: confidence, reaction and communications."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from firelane.dice.ladder import read_ladder_die, shifted
from firelane.dice.steps import Dice, Die, Throw
from firelane.dice.trace import Working
from firelane.games.stargrunt.spellings import Leadership
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.tape import USUAL_SCALE, Scale
from firelane.games.stargrunt.troops import LEADERSHIP, Quality
from firelane.kit.inputs import Flag, LadderDie, Repeated, Whole
from firelane.kit.procedure import Chance, Procedure
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules
from firelane.text.words import count_of


class UnderThreat(Situation):
    """The inputs that both tests share."""

    quality: Quality
    leadership: Annotated[int, LEADERSHIP]
    threat: Annotated[int, Whole("The threat level.", -100, 100)] = 0
    scale: Scale = USUAL_SCALE


class Confidence(UnderThreat):
    """A Stargrunt confidence test."""


class Reaction(UnderThreat):
    """A Stargrunt reaction test."""


class Comms(Situation):
    """A Stargrunt leader calls one or more units."""

    quality: Quality
    leadership: Annotated[int, LEADERSHIP]
    receiver: Annotated[Sequence[int], Repeated(Leadership("The leadership of a unit that is called."))]
    skipped: Annotated[int, Whole("Levels of command that the call skips.", 0, 10)] = 0
    jammer: Annotated[str | None, LadderDie("The enemy's jamming die.")] = None
    moved: Annotated[bool, Flag("The sender moved more than half a move.")] = False
    scale: Scale = USUAL_SCALE


class Shaken(NamedTuple):
    levels_lost: int


class Passed(NamedTuple):
    passed: bool


def _die_and_mark(test: UnderThreat, rules: Rules, working: Working) -> tuple[Die, int]:
    die, mark = (Die(rules.tables(StargruntTables).quality[test.quality], "quality"), test.leadership + test.threat)
    working.show("Quality die", die, text=f"d{die.sides}, for {test.quality}")
    working.show("It must beat", mark, (str(test.leadership), "leadership"), (test.threat, "threat"))
    working.need(f"it must beat {mark}", die.label)
    return die, mark


def hold_confidence(test: Confidence, rules: Rules, working: Working) -> Throw[Shaken]:
    """Beat leadership plus threat to hold. Half of that or less loses two levels, and any other roll one."""
    die, mark = _die_and_mark(test, rules, working)
    if mark >= 2:
        working.show("Two levels lost on", mark // 2, unit="or less")

    def throw(dice: Dice) -> Shaken:
        lost = dice.handful([die], lambda roll: 0 if roll > mark else 2 if 2 * roll <= mark else 1)
        dice.say(lambda: (f"beats {mark}", f"does not beat {mark}", f"half of {mark} or less")[lost])
        return Shaken(lost)

    return throw


def react(test: Reaction, rules: Rules, working: Working) -> Throw[Passed]:
    """Beat leadership plus threat to pass."""
    die, mark = _die_and_mark(test, rules, working)

    def throw(dice: Dice) -> Passed:
        passed = dice.roll(die) > mark
        dice.say(lambda: f"{'beats' if passed else 'does not beat'} {mark}")
        return Passed(passed)

    return throw


def communicate(call: Comms, rules: Rules, working: Working) -> Throw[Passed]:
    """One roll for all the receivers. It must beat the worst leadership, and not be beaten by a jammer."""
    tables = rules.tables(StargruntTables)
    quality, skipping = tables.quality[call.quality], call.skipped * tables.comms.skipped_level
    handful = [Die(shifted(quality, skipping), "quality")]
    skipped = f"{count_of(call.skipped, 'level')} of command skipped"
    working.show(
        "Quality die", handful[0], (f"d{quality}", call.quality), (skipping, skipped), text=f"d{handful[0].sides}"
    )

    worst, moving = max(call.leadership, *call.receiver), tables.comms.moved if call.moved else 0
    working.show("It must beat", worst + moving, (str(worst), "the worst leadership on the call"), (moving, "moved"))
    if call.jammer:
        handful.append(Die(read_ladder_die(call.jammer), "jammer"))
        working.show("Jammer", handful[1], text=f"{call.jammer}, which must not beat that roll")
        working.need("it jams the call if it beats the quality die", "jammer")
    mark = worst + moving
    working.need(f"it must beat {mark}", "quality")

    def throw(dice: Dice) -> Passed:
        beats, jammed = dice.handful(handful, lambda roll, jam=0: (roll > mark, jam > roll))
        dice.say(lambda: f"does not beat {mark}" if not beats else f"beats {mark}" + (", but is jammed" * jammed))
        return Passed(beats and not jammed)

    return throw


CONFIDENCE = Procedure(
    name="confidence",
    summary="A confidence test.",
    situation=Confidence,
    outcome=Shaken,
    rule=hold_confidence,
    headline=lambda test: [Chance("levels_lost=0", "to hold"), Chance("levels_lost=2", "to lose two levels")],
    in_words=lambda _, test: f"{count_of(test.levels_lost, 'level')} lost" if test.levels_lost else "confidence holds",
    example={"quality": "regular", "leadership": 2, "threat": 2},
)
REACTION = Procedure(
    name="reaction",
    summary="A reaction test. At threat 0 it also removes a suppression marker.",
    situation=Reaction,
    outcome=Passed,
    rule=react,
    headline=lambda test: [Chance("passed", "to pass")],
    in_words=lambda _, test: "passed" if test.passed else "failed",
    example={"quality": "green", "leadership": 2, "threat": 1},
)
COMMS = Procedure(
    name="comms",
    summary="A leader calls one or more units, with one roll.",
    situation=Comms,
    outcome=Passed,
    rule=communicate,
    headline=lambda call: [Chance("passed", "to get through")],
    in_words=lambda _, call: "the call gets through" if call.passed else "the call fails",
    example={"quality": "veteran", "leadership": 1, "receiver": [2, 3], "jammer": "d6"},
)

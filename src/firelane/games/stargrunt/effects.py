"""What fire does to stands: successes, and impact against armour."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from firelane.dice.ladder import LADDER, rung, shifted
from firelane.dice.notation import DiceSum, dice_of
from firelane.dice.steps import Dice, Die, Pool, Throw, bind
from firelane.dice.trace import Working
from firelane.games.stargrunt.rulings import COVER_SHIFT, KILL_CHECKS
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.troops import armour_die
from firelane.kit import labels
from firelane.kit.procedure import Chance, Mean
from firelane.kit.situation import Situation
from firelane.tables.rules import DeferredPick, Rules
from firelane.text.origin import derived
from firelane.text.words import count_of, listed, spoken

# By how many dice beat the range roll.
NONE, MINOR, MAJOR = SUCCESSES = ("none", "minor", "major")
FOR_A_MAJOR = SUCCESSES.index(MAJOR)
Success = Annotated[str, SUCCESSES]

HELD, BEATEN, DOUBLED = ("the armour holds", "the impact beats the armour", "the impact is over twice the armour")


class Effect(NamedTuple):
    success: Success
    suppressed: bool
    stands_lost: int = 0
    checks: int = 0


class Impact(NamedTuple):
    """Some impact `dice` added up, or one die `times` a number."""

    sides: int
    dice: int = 1
    times: int = 1
    label: str = labels.IMPACT

    def __str__(self) -> str:
        return derived(dice_of(self.dice, self.sides) + (f" x {self.times}" if self.times > 1 else ""), self)


def against_range(firers: Sequence[Die], range_die: Die, working: Working) -> Pool:
    """The firers' dice, each of which tries to beat the range die."""
    working.need(f"it must beat the d{range_die.sides} range die", *[die.label for die in firers])
    working.need("one die above it is a minor success, and two or more are a major success", range_die.label)
    return Pool(tuple(firers), range_die, FOR_A_MAJOR)


def protected(armour: str, cover: str, rules: Rules, working: Working) -> tuple[Die, int]:
    """The armour die in this cover, and the steps that the impact is shifted down."""
    unshifted, steps = armour_die(armour, rules), rules.tables(StargruntTables).cover[cover].armour
    die = Die(shifted(unshifted, steps), "armour")
    worn = "as worn" if armour == f"d{unshifted}" else spoken(armour)
    parts: list[tuple[int | str, str]] = [(f"d{unshifted}", worn), (steps, f"{cover} cover")]
    working.show(labels.ARMOUR, die, *(parts if steps or armour != f"d{unshifted}" else ()), text=f"d{die.sides}")
    past_the_top = rung(unshifted) + steps - rung(LADDER[-1])
    return die, past_the_top if past_the_top > 0 and rules.picks(COVER_SHIFT, "open") else 0


def impact_roll(impact: Impact, armour: Die, steps_down: int, working: Working) -> Throw[str]:
    """One hit: `HELD`, `BEATEN` or `DOUBLED`."""
    force = DiceSum((shifted(impact.sides, -steps_down),) * impact.dice)
    parts: list[tuple[int | str, str]] = [(f"d{impact.sides}", "the weapon's"), (-steps_down, "armour past d12")]
    working.show(impact.label, impact._replace(sides=force.sides[0]), *(parts if steps_down else ()))
    working.need(
        "the impact must beat the armour, and does more harm if it is more than double", "impact", armour.label
    )
    return bind(_roll_impact, force, impact.times, armour)


def _roll_impact(force: DiceSum, times: int, armour: Die, dice: Dice) -> str:
    def compare(rolled: int, resistance: int) -> str:
        if rolled * times > 2 * resistance:
            return DOUBLED
        return BEATEN if rolled * times > resistance else HELD

    if len(force.sides) == 1:
        result = dice.handful([Die(force.sides[0], "impact"), armour], compare)
    else:
        result = dice.opposed(lambda dice: dice.total(force, "impact"), lambda dice: dice.roll(armour), compare)
    dice.say(lambda: result)
    return result


@dataclass(frozen=True, slots=True)
class Losses:
    """Adds a hit to a squad's stands lost and checks: beaten armour forces a check, and doubled removes a stand."""

    stands: int
    most_checks: int
    kills_force_checks: DeferredPick

    @classmethod
    def of(cls, stands: int, rules: Rules) -> "Losses":
        return cls(stands, rules.tables(StargruntTables).volley.most_checks, rules.deferred(KILL_CHECKS, "yes"))

    def __call__(self, so_far: tuple[int, int], hit: str) -> tuple[int, int]:
        lost, checks = so_far
        if hit == DOUBLED:
            lost = min(lost + 1, self.stands)
        if checks < self.most_checks and (hit == BEATEN or (hit == DOUBLED and self.kills_force_checks())):
            checks += 1
        return lost, checks


def effect_headline(situation: Situation) -> list[Chance | Mean]:
    return [
        Chance("suppressed", "to suppress"),
        Chance(f"success={MAJOR}", "for a major success"),
        Chance("stands_lost>=1", "to remove a stand"),
    ]


def success_in_words(success: str, *consequences: str) -> str:
    result = "no success" if success == NONE else f"{success} success"
    following = listed(filter(None, consequences), "and")
    return f"{result}: {following}" if following else result


def effect_in_words(situation: Situation, effect: Effect) -> str:
    return success_in_words(
        effect.success,
        "suppressed" if effect.suppressed else "",
        f"{count_of(effect.stands_lost, 'stand')} lost" if effect.stands_lost else "",
        count_of(effect.checks, "confidence check") if effect.checks else "",
    )

"""Bilderback's opposed roll of impact against armour."""

from functools import lru_cache
from typing import Annotated

from firelane.dice.notation import dice_of
from firelane.dice.steps import Contest, Dice, Die, Hand, Throw, bind
from firelane.dice.trace import Working
from firelane.games.dirtside.harm import DESTROYED, NO_HARM, Harm, harm_in_words, headline
from firelane.games.dirtside.rulings import TIES
from firelane.games.dirtside.spellings import MobilityType
from firelane.games.dirtside.tables import ANY_MOBILITY, DAMAGE_FACES, DirtsideTables
from firelane.games.dirtside.validity import VALIDITIES, Validity, read_validity
from firelane.kit import labels
from firelane.kit.inputs import Spelled, Whole, fixed
from firelane.kit.procedure import Procedure
from firelane.kit.situation import Situation
from firelane.tables.rules import DeferredPick, Rules
from firelane.text.origin import derived
from firelane.text.words import spoken

DAMAGE_DIE = Die(int(DAMAGE_FACES.high), "damage")
_CONTEST_IN_WORDS = {
    Contest.HIGHER: "the impact beats the armour",
    Contest.EQUAL: "the scores are equal",
    Contest.SHARING: "the armour holds, but an impact die matches an armour die",
    Contest.LOWER: "the armour holds",
}
_SCORING = {"1": "", "H": ", keeping the higher", "L": ", keeping the lower"}

Armour = Annotated[int, Whole("The target's armour rating.", 0, 12)]
Mobility = Annotated[str, MobilityType("The target's mobility type, for the damage table.")]


def validity_input(help: str) -> Spelled:
    return Spelled(help, fixed(*VALIDITIES), lambda given, _: str(read_validity(given)))


class Impact(Situation):
    """A Dirtside opposed roll against a vehicle."""

    size: Annotated[int, Whole("The weapon's size.", 1, 12)]
    armour: Armour
    validity: Annotated[
        str,
        validity_input(
            "Written as impact/armour. 1 rolls one die, H keeps the higher of two dice, and L the lower of two."
        ),
    ]
    mobility: Mobility = ANY_MOBILITY


def dice_for_ratings(size: int, armour: int, rules: Rules, working: Working) -> tuple[int, int]:
    """The impact and armour dice. What the larger rating has over the top of the table comes off both."""
    ratings = rules.tables(DirtsideTables).ratings
    excess = max(0, size - len(ratings), armour - len(ratings))
    counted_size, counted_armour = max(1, size - excess), max(1, armour - excess)
    counted = f", which counts as {counted_size} v {counted_armour}" if excess or not armour else ""
    working.show(labels.RATINGS, (size, armour), text=f"{size} v {armour}{counted}")
    return derived(ratings[str(counted_size)], size), derived(ratings[str(counted_armour)], armour)


def opposed_roll(
    impact: int, armour: int, validity: Validity, mobility: str | None, rules: Rules, working: Working
) -> Throw[Harm]:
    """A higher impact score destroys. Otherwise a tie harms a vehicle. Infantry have no `mobility`."""
    attack = _hand(labels.IMPACT, Die(impact, "impact"), validity.impact, working)
    defence = _hand(labels.ARMOUR, Die(armour, "armour"), validity.armour, working)
    working.need("the target is destroyed if the impact beats the armour", "impact", "armour")
    if mobility:
        rules.rolls_on(DirtsideTables, "damage", mobility, spares="destroyed")
    damage = _damage_faces(rules.tables(DirtsideTables), mobility) if mobility else ()
    return bind(_roll_contest, attack, defence, damage, rules.deferred(TIES, "scores"))


def _roll_contest(attack: Hand, defence: Hand, damage: tuple[Harm, ...], scores_only: DeferredPick, dice: Dice) -> Harm:
    contest = dice.contest(attack, defence)
    dice.say(lambda: _CONTEST_IN_WORDS[contest])
    if contest is Contest.HIGHER:
        return DESTROYED
    if not damage or contest is Contest.LOWER or (contest is Contest.SHARING and scores_only()):
        return NO_HARM
    harm: Harm = dice.handful([DAMAGE_DIE], lambda face: damage[face - 1])
    dice.say(lambda: harm_in_words(harm))
    return harm


def _hand(label: str, die: Die, letter: str, working: Working) -> Hand:
    hand = Hand(derived(1 if letter == "1" else 2, letter), die, highest=letter == "H")
    working.show(label, hand, text=dice_of(hand.size, die.sides) + _SCORING[letter])
    return hand


@lru_cache(maxsize=32)
def _damage_faces(tables: DirtsideTables, mobility: str) -> tuple[Harm, ...]:
    """What each face of the damage die does, from 1 up."""
    row, faces = tables.damage[mobility], range(1, DAMAGE_DIE.sides + 1)
    return tuple(
        next((Harm(**{harm: True}) for harm, span in row if span and span.low <= face <= span.high), NO_HARM)
        for face in faces
    )


def roll_impact(impact: Impact, rules: Rules, working: Working) -> Throw[Harm]:
    """The opposed roll alone, from a size, an armour rating and a validity."""
    force, armour = dice_for_ratings(impact.size, impact.armour, rules, working)
    if impact.mobility != ANY_MOBILITY:
        working.show("Damage table", impact.mobility, text=spoken(impact.mobility))
    return opposed_roll(force, armour, read_validity(impact.validity), impact.mobility, rules, working)


IMPACT = Procedure(
    name="impact",
    summary="Roll Bilderback's damage dice against a vehicle. You give the weapon's size and the validity.",
    situation=Impact,
    outcome=Harm,
    rule=roll_impact,
    headline=lambda impact: headline(vehicle=True),
    in_words=lambda _, harm: harm_in_words(harm),
    example={"size": 3, "armour": 4, "validity": "H/L"},
)

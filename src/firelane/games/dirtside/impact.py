"""Bilderback's opposed roll of impact against armour."""

from functools import lru_cache
from typing import Annotated

from firelane.dice.contest import Contest, Hand, Scoring, TieBreak
from firelane.dice.notation import dice_of
from firelane.dice.steps import Die, Throw, bind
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
_SCORING_IN_WORDS = {
    Scoring.HIGHER: "the impact beats the armour",
    Scoring.EQUAL: "the scores are equal",
    Scoring.SHARING: "the armour holds, but an impact die matches an armour die",
    Scoring.LOWER: "the armour holds",
}
_KEEPING = {"1": "", "H": ", keeping the higher", "L": ", keeping the lower"}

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
    attack, attack_words = _hand(impact, "impact", validity.impact)
    defence, defence_words = _hand(armour, "armour", validity.armour)
    working.show(labels.IMPACT, attack, text=attack_words)
    working.show(labels.ARMOUR, defence, text=defence_words)
    working.need("the target is destroyed if the impact beats the armour", "impact", "armour")
    if mobility:
        rules.rolls_on(DirtsideTables, "damage", mobility, spares="destroyed")
    judge = bind(_harm_from, bool(mobility), rules.deferred(TIES, "scores"))
    return Contest(attack, defence, judge, _in_words, _damage_roll(rules.tables(DirtsideTables), mobility))


def _harm_from(is_vehicle: bool, scores_only: DeferredPick, scoring: Scoring) -> Harm | None:
    """None is a tie, which the damage die settles."""
    if scoring is Scoring.HIGHER:
        return DESTROYED
    if not is_vehicle or scoring is Scoring.LOWER or (scoring is Scoring.SHARING and scores_only()):
        return NO_HARM
    return None


def _in_words(scoring: Scoring) -> str:
    return _SCORING_IN_WORDS[scoring]


@lru_cache(maxsize=128, typed=True)  # a house value equals the printed one, but has its own type
def _hand(sides: int, label: str, letter: str) -> tuple[Hand, str]:
    """One side's dice, and the same in words."""
    hand = Hand(derived(1 if letter == "1" else 2, letter), Die(sides, label), highest=letter == "H")
    return hand, dice_of(hand.size, sides) + _KEEPING[letter]


@lru_cache(maxsize=32)
def _damage_roll(tables: DirtsideTables, mobility: str | None) -> TieBreak[Harm]:
    """What each face of the damage die does. Infantry have no row."""
    row = tables.damage[mobility] if mobility else ()
    harms = (
        next((Harm(**{harm: True}) for harm, span in row if span and span.low <= face <= span.high), NO_HARM)
        for face in range(1, DAMAGE_DIE.sides + 1)
    )
    return TieBreak(DAMAGE_DIE, tuple(harms), harm_in_words)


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

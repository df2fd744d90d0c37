"""One round of close combat."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain
from typing import Annotated, NamedTuple

from firelane.dice.ladder import shifted
from firelane.dice.steps import Dice, Die, Throw, bind
from firelane.dice.trace import Modifier, Working, net
from firelane.games.stargrunt.rulings import LONE_DEFENDER
from firelane.games.stargrunt.spellings import read_quality
from firelane.games.stargrunt.tables import StargruntTables
from firelane.games.stargrunt.tape import TAPES, USUAL_SCALE, Scale
from firelane.kit.inputs import Compound, Flag, Repeated, Whole, rows
from firelane.kit.procedure import Chance, Procedure
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, blaming, quoted
from firelane.text.limits import MOST_DICE
from firelane.text.names import pick
from firelane.text.words import listed, sentence

TAGS = ("cc", "pa")
LOST, WITHDRAWN, HOLDS = ("lost", "withdrawn", "holds")

# A side's scores, lowest first, and its best two dice, which are all that can matter to the enemy.
Scores = tuple[int, ...]
BestTwo = tuple[int, int]
Side = Sequence[Sequence[Die]]  # each stand's dice


def _read_stand(given: str, rules: Rules) -> str:
    quality, *tags = given.split("+")
    with blaming(f"stand {quoted(given)}"):
        named = {pick("tag", tag, TAGS) for tag in tags}
        return "+".join([read_quality(quality, rules), *sorted(named)])


def _stands(help: str) -> Repeated:
    return Repeated(Compound(help, rows(StargruntTables, "quality"), _read_stand, then="+", more=TAGS))


class CloseCombat(Situation):
    """One round of Stargrunt close combat."""

    attacker: Annotated[
        Sequence[str], _stands("An attacking stand's quality. Add +cc for close-combat weapons, +pa for power armour.")
    ]
    defender: Annotated[Sequence[str], _stands("A defending stand's quality. Add +pa for power armour.")]
    cover: Annotated[bool, Flag("The defenders are in cover or in position.")] = False
    suppression: Annotated[int, Whole("The defenders' suppression markers.", 0, 3)] = 0
    scale: Scale = USUAL_SCALE


class Melee(NamedTuple):
    attackers_lost: int
    attackers_withdrawn: int
    defenders_lost: int
    defenders_withdrawn: int


def fight(combat: CloseCombat, rules: Rules, working: Working) -> Throw[Melee]:
    """A stand scores its best die. One enemy die that beats it drives it back, and two destroy it."""
    attackers, defenders = dice_of_stands(combat, rules, working)
    if (count := sum(map(len, attackers + defenders))) > MOST_DICE:
        raise InputError(f"{count} dice is past the limit of {MOST_DICE} at once. Split the combat.")
    return bind(_roll_melee, tuple(map(tuple, attackers)), tuple(map(tuple, defenders)), TAPES[combat.scale].plural)


def _roll_melee(attackers: Side, defenders: Side, unit: str, dice: Dice) -> Melee:
    ours, theirs = dice.clash(bind(_roll_side, attackers), bind(_roll_side, defenders), _fate)

    def stands(fate: str) -> list[str]:
        everyone = [*attackers, *defenders]
        fates = chain(*_fates(attackers, defenders, dice.last(sum(map(len, everyone)))))
        return [stand[0].label for stand, its_fate in zip(everyone, fates, strict=True) if its_fate == fate]

    dice.say(lambda: f"beaten by two dice, and lost: {listed(lost, 'and')}" if (lost := stands(LOST)) else "")
    dice.aside(lambda: [Die(6, f"{name}, beaten by one die, withdraws ({unit})") for name in stands(WITHDRAWN)])
    return Melee(*ours, *theirs)


def dice_of_stands(combat: CloseCombat, rules: Rules, working: Working) -> tuple[list[list[Die]], list[list[Die]]]:
    """The dice of each attacking stand, and of each defending one."""
    tables = rules.tables(StargruntTables)
    shifts = tables.close_combat

    def stand_dice(label: str, stand: str, modifiers: list[Modifier]) -> list[Die]:
        quality, *tags = stand.split("+")
        sides = shifted(tables.quality[quality], net(*modifiers))
        dice = [Die(sides, label)] * (2 if "pa" in tags else 1)
        text = f"2d{sides}, for power armour" if "pa" in tags else f"d{sides}"
        working.show(sentence(label), dice, (f"d{tables.quality[quality]}", quality), *modifiers, text=text)
        working.need("a stand withdraws if one enemy die beats its score, and is lost if two do", label)
        return dice

    attackers = []
    for n, stand in enumerate(combat.attacker, 1):
        weapons = (shifts.cc_weapons if "cc" in stand.split("+") else 0, "close-combat weapons")
        attackers.append(stand_dice(f"attacker {n}", stand, [(shifts.attacking, "attacking"), weapons]))

    lone = len(combat.defender) == 1 and "pa" not in combat.defender[0].split("+")
    covered = combat.cover and not (lone and rules.picks(LONE_DEFENDER, "both-dice"))
    cover = (shifts.cover if covered else 0, "cover")
    suppressed = (shifts.suppressed if combat.suppression >= shifts.suppressed_at else 0, "suppressed")
    defenders = [stand_dice(f"defender {n}", stand, [cover, suppressed]) for n, stand in enumerate(combat.defender, 1)]
    if lone:
        alone = (shifts.second_die, "a lone stand's second die")
        defenders[0] += stand_dice("defender 1's second die", combat.defender[0], [alone, suppressed])
    return attackers, defenders


def fates_of_stands(combat: CloseCombat, faces: Sequence[int], rules: Rules) -> tuple[list[str], list[str]]:
    """What these faces did to each attacking stand, and to each defending one: `LOST`, `WITHDRAWN` or `HOLDS`."""
    return _fates(*dice_of_stands(combat, rules, Working()), faces)


def _fates(attackers: Side, defenders: Side, faces: Sequence[int]) -> tuple[list[str], list[str]]:
    rolled = iter(faces)
    ours, theirs = ([[next(rolled) for _ in stand] for stand in side] for side in (attackers, defenders))

    def fates(side: list[list[int]], enemy: list[list[int]]) -> list[str]:
        *_, second, first = sorted([0, *(face for stand in enemy for face in stand)])
        judged = (_fate((max(stand),), (first, second)) for stand in side)
        return [LOST if lost else WITHDRAWN if withdrawn else HOLDS for lost, withdrawn in judged]

    return fates(ours, theirs), fates(theirs, ours)


def _roll_side(stands: Side, dice: Dice) -> tuple[Scores, BestTwo]:
    def stand(own: Sequence[Die]) -> Throw[BestTwo]:
        return lambda dice: dice.handful(own, lambda first, second=0: (max(first, second), min(first, second)))

    def join(side: tuple[Scores, BestTwo], rolled: BestTwo) -> tuple[Scores, BestTwo]:
        scores, best = side
        *_, second, first = sorted(best + rolled)
        return tuple(sorted((*scores, rolled[0]))), (first, second)

    nobody: tuple[Scores, BestTwo] = ((), (0, 0))
    return dice.each([stand(own) for own in stands], join, nobody)


def _fate(scores: Scores, enemy: BestTwo) -> tuple[int, int]:
    """How many stands are lost, and how many withdraw."""
    beaten_twice = bisect_left(scores, enemy[1])
    return beaten_twice, bisect_left(scores, enemy[0]) - beaten_twice


def _fate_in_words(lost: int, withdrawn: int) -> str:
    fates = [f"{count} {fate}" for count, fate in ((lost, "lost"), (withdrawn, "withdrawn")) if count]
    return listed(fates, "and") or "all hold"


CLOSE_COMBAT = Procedure(
    name="close-combat",
    summary="One round of close combat between stands.",
    situation=CloseCombat,
    outcome=Melee,
    rule=fight,
    headline=lambda combat: [
        Chance("defenders_lost>=1", "to destroy a defender"),
        Chance("attackers_lost>=1", "to lose an attacker"),
    ],
    in_words=lambda _, melee: f"attackers: {_fate_in_words(*melee[:2])}; defenders: {_fate_in_words(*melee[2:])}",
    charts=Melee._fields,
    example={"attacker": ["veteran+cc", "regular"], "defender": ["regular", "regular"], "cover": True},
)

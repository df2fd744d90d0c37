"""Dirtside II's own draw of damage chits."""

from collections.abc import Callable
from math import floor
from typing import Annotated, NamedTuple

from firelane.dice.steps import Dice, Throw, bind
from firelane.dice.trace import Working
from firelane.games.dirtside.harm import DESTROYED, NO_HARM, Harm, harm_in_words, headline
from firelane.games.dirtside.impact import Armour
from firelane.games.dirtside.tables import DirtsideTables
from firelane.games.dirtside.validity import COLOURS, SCALES, VALID_CHITS, ValidChits, read_colours
from firelane.kit import labels
from firelane.kit.inputs import Input, Spelled, Whole, fixed
from firelane.kit.procedure import Procedure
from firelane.kit.situation import Situation
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, quoted
from firelane.text.numbers import read_number
from firelane.text.words import count_of, number

_COLOUR_OF = {colour[0].upper(): colour for colour in COLOURS}


class Scale(Input):
    kind = "choice"

    def read(self, given: object) -> float:
        scale = read_number(given)
        if scale != 1 and scale not in SCALES.values():
            raise InputError(f"{quoted(given)} is not allowed. Give 1, 2 or 0.5.")
        return int(scale) if scale.denominator == 1 else float(scale)

    def choices(self, rules: Rules) -> list[str]:
        return ["1", "2", "0.5"]


class Chits(Situation):
    """A Dirtside II draw of chits against a vehicle."""

    count: Annotated[int, Whole("How many chits are drawn.", 1, 20)]
    valid: Annotated[str, Spelled("The colours that count.", fixed(*VALID_CHITS), lambda given, _: read_colours(given))]
    armour: Armour
    scale: Annotated[float, Scale("What the valid total is multiplied by.")] = 1


class Drawn(NamedTuple):
    """What the chits drawn so far come to."""

    points: int = 0
    numbered: bool = False
    specials: frozenset[str] = frozenset()


class Total(NamedTuple):
    """The valid total that a draw must reach, or beat, to destroy."""

    points: int
    must_beat: bool = False


def pot_of(tables: DirtsideTables) -> dict[str, int]:
    """Every chit, named as it is typed (`R2`, `boom`), with its copies."""
    numbered = {
        f"{colour[0].upper()}{value}": copies for colour, row in tables.pot.items() for value, copies in row.items()
    }
    return numbered | tables.special_chits


class _Draw(NamedTuple):
    """Draw `size` chits and add them up. Any total of `enough` or more means the same, so the adding stops there.

    One of the `overruling` chits cancels all the others, and the first in that list cancels the next.
    """

    pot: tuple[tuple[str, int], ...]
    specials: frozenset[str]
    size: int
    valid: ValidChits
    enough: int
    overruling: tuple[str, ...] = ()

    def worth(self, chit: str) -> Drawn:
        if chit in self.specials:
            return Drawn(specials=frozenset([chit]))
        return Drawn(int(chit[1:]) if self.valid.counts(_COLOUR_OF[chit[0]]) else 0, numbered=True)

    def add(self, drawn: Drawn, chit: Drawn) -> Drawn:
        for special in self.overruling:
            if special in drawn.specials:
                return drawn
            if special in chit.specials:
                return chit
        points = min(drawn.points + chit.points, self.enough)
        return Drawn(points, drawn.numbered or chit.numbered, drawn.specials | chit.specials)

    def in_words(self, chits: list[str]) -> str:
        points, scale = sum(self.worth(chit).points for chit in chits), self.valid.scale
        scaled = f", x {number(scale)} = {number(points * scale)}" if scale != 1 else ""
        return f"a valid total of {points}{scaled}"

    def roll(self, dice: Dice, read: Callable[[Drawn], Harm]) -> Harm:
        harm = dice.draw(dict(self.pot), self.size, self.worth, self.add, Drawn(), read)
        dice.say(lambda: self.in_words(dice.last(self.size)))
        return harm


def _draw(count: int, valid: ValidChits, most: int, rules: Rules, working: Working) -> _Draw:
    """A draw in which every total past `most` means the same."""
    tables = rules.tables(DirtsideTables)
    pot = pot_of(tables)
    if count > sum(pot.values()):
        raise InputError(f"The pot holds {count_of(sum(pot.values()), 'chit')}, so {count} cannot be drawn.")
    rules.rolls_on(DirtsideTables, "pot")
    rules.rolls_on(DirtsideTables, "special-chits")
    working.show(labels.DRAW, (count, valid), text=f"{count_of(count, 'chit')}, counting {valid}")
    return _Draw(tuple(pot.items()), frozenset(tables.special_chits), count, valid, floor(most / valid.scale) + 1)


def chits_at_vehicle(count: int, valid: ValidChits, armour: int, rules: Rules, working: Working) -> Throw[Harm]:
    """A firer chit cancels all. A boom, or a total above the armour, destroys. An equal total damages."""
    draw = _draw(count, valid, armour, rules, working)._replace(overruling=("firer", "boom"))
    text = f"a boom, or a valid total above the armour of {armour}"
    working.show(labels.DESTROYED_BY, Total(armour, must_beat=True), text=text)
    working.need(f"a boom, or a total above {armour}, destroys (counting {valid})", "draw")
    return bind(_harm_to_vehicle, draw, float(valid.scale), armour)


def _harm_to_vehicle(draw: _Draw, scale: float, armour: int, dice: Dice) -> Harm:
    """The scale is 1, 2 or a half, so a float is exact."""

    def harm(drawn: Drawn) -> Harm:
        points, numbered, specials = drawn
        if "firer" in specials:
            return Harm(firer_down=True)
        if "boom" in specials or points * scale > armour:
            return DESTROYED
        return Harm(
            damaged=numbered and points * scale == armour,
            immobilised="mobility" in specials,
            systems_down="target" in specials,
        )

    return draw.roll(dice, harm)


def chits_at_infantry(count: int, valid: ValidChits, needed: int, rules: Rules, working: Working) -> Throw[Harm]:
    """Special chits are blanks, and a large enough total destroys."""
    draw = _draw(count, valid, needed, rules, working)
    working.show(labels.DESTROYED_BY, Total(needed), text=f"a valid total of {needed} or more")
    working.need(f"a total of {needed} or more destroys (counting {valid})", "draw")
    return bind(_harm_to_infantry, draw, float(valid.scale), needed)


def _harm_to_infantry(draw: _Draw, scale: float, needed: int, dice: Dice) -> Harm:
    return draw.roll(dice, lambda drawn: DESTROYED if drawn.points * scale >= needed else NO_HARM)


def draw_chits(chits: Chits, rules: Rules, working: Working) -> Throw[Harm]:
    """The draw alone, from a count and the valid colours."""
    valid = ValidChits(chits.valid, read_number(chits.scale))
    return chits_at_vehicle(chits.count, valid, chits.armour, rules, working)


CHITS = Procedure(
    name="chits",
    summary="Draw Dirtside II's damage chits against a vehicle. You give the number of chits and the valid colours.",
    situation=Chits,
    outcome=Harm,
    rule=draw_chits,
    headline=lambda chits: headline(vehicle=True),
    in_words=lambda _, harm: harm_in_words(harm),
    example={"count": 3, "valid": "red+yellow", "armour": 3},
)

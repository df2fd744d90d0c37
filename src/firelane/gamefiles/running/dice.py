"""The dice of a game file, and the order in which a rule takes them. Rolling and counting share all of this."""

from functools import lru_cache
from typing import Any, NamedTuple

from firelane.dice.notation import DiceSum
from firelane.gamefiles.faults import Mistake
from firelane.gamefiles.limits import MOST_PASSES
from firelane.gamefiles.running.values import as_number, as_whole, shown
from firelane.gamefiles.tables import GameTable, Number, Row
from firelane.text.limits import MOST_DICE
from firelane.text.words import count_of

DEEPEST_EXPLOSION = 10


class Die:
    """A kind of die, or a bag of chits: its faces, and the copies of each. A plain number is a die with one face."""

    __slots__ = ("_hash", "copies", "drawn", "faces", "plain", "table")

    def __init__(
        self, faces: tuple[Any, ...], copies: tuple[int, ...], table: str = "", drawn: bool = False, plain: bool = False
    ) -> None:
        self.faces, self.copies, self.table, self.drawn, self.plain = faces, copies, table, drawn, plain
        self._hash = hash((faces, copies))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Die) and self._key() == other._key())

    def _key(self) -> tuple[object, ...]:
        return self.faces, self.copies, self.drawn, self.plain


@lru_cache(maxsize=64)
def numbered(sides: int) -> Die:
    return Die(tuple(range(1, sides + 1)), (1,) * sides)


def named(table: GameTable, drawn: bool) -> Die:
    rows = [(table.row(place), copies) for place, copies in enumerate(table.copies or ()) if copies > 0]
    if not rows:
        raise Mistake(f"The {table.title} table has no copies of any row.", "Put a number in its copies column.")
    return Die(tuple(row for row, _ in rows), tuple(copies for _, copies in rows), table.title, drawn)


class Pick(NamedTuple):
    """The dice that one `roll` or `draw` picks up, by kind in the order written, and what it adds to their total."""

    dice: dict[Die, int]
    bonus: Number = 0


def pick_up(count: Number, dice: Any) -> Pick:
    """`count` copies of some dice, a table's die or a plain number."""
    copies = as_whole(count, "dice")
    if not copies:
        return Pick({})
    if isinstance(dice, Die):
        pick = Pick({dice: copies})
    elif isinstance(dice, DiceSum) and dice.sides:
        kinds = {numbered(sides): copies * dice.sides.count(sides) for sides in dict.fromkeys(dice.sides)}
        pick = Pick(kinds, copies * dice.bonus)
    else:
        pick = Pick({Die((plain_number(dice),), (1,), plain=True): copies})
    check_size(sum(pick.dice.values()))
    return pick


def plain_number(dice: Any) -> Number:
    try:
        return as_number(dice)
    except Mistake:
        raise Mistake(f'This rolls "{shown(dice)}", which is not dice.', "Test for that text first.") from None


def check_size(dice: int) -> None:
    if dice > MOST_DICE:
        raise Mistake(f"This handful has {dice:,} dice, which is past the limit of {MOST_DICE}.", "Roll fewer.")


def check_bag(bag: Die, left: int, wanted: int) -> None:
    if wanted > left:
        problem = f"This draws {count_of(wanted, 'chit')}, but the {bag.table} bag has only {left:,} left."
        raise Mistake(problem, "Draw fewer: chits stay out until the rule ends.")


def check_rolled(die: Die) -> None:
    if die.drawn:
        raise Mistake("Chits are drawn, so they cannot be rolled again.", "Draw more of them instead.")


def passes_of(times: Number) -> int:
    if (passes := as_whole(times, "passes")) > MOST_PASSES:
        raise Mistake(f"This repeats {passes:,} times, which is past the limit of {MOST_PASSES:,}.", "Use fewer.")
    return passes


def reroll_rank(die: Die, face: Any, kinds: tuple[Die, ...]) -> tuple[Any, ...]:
    """Which dice a limited reroll takes first: the lowest face, and of equal faces the kind that was joined first.

    Named faces go in the order of their rows. Faces of two tables are equal if they have the same name.
    """
    if not isinstance(face, Row):
        return 0, face, kinds.index(die)
    return 1, _row_order(kinds)[face.name], kinds.index(die)


@lru_cache(maxsize=16)
def _row_order(kinds: tuple[Die, ...]) -> dict[str, int]:
    names = dict.fromkeys(face.name for kind in kinds if kind.table for face in kind.faces)
    return {name: place for place, name in enumerate(names)}


def keep_rank(function: str, worth: Number, face: Any) -> tuple[Any, ...]:
    """Which dice `highest`, `lowest`, `best` and `worst` take first. Each rank ends in what such a die gives."""
    order = -worth if function in ("highest", "best") else worth
    return (order, worth) if function in ("highest", "lowest") else (order, face.place, face)


def nothing_to_choose(function: str) -> Mistake:
    return Mistake(f"There is no {function} face here, because there are no dice to choose from.", "Add an if.")

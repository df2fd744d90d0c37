"""The ratings in a Dirtside II vehicle design, as players write them: `ENH`, `d8`, `3R`, `Hi-Mob wheeled`."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from firelane.games.dirtside.tables import ANY_MOBILITY, DirtsideTables
from firelane.kit.inputs import Choice, Whole, rows
from firelane.kit.weapon_words import DIE
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, quoted
from firelane.text.names import find
from firelane.text.numbers import read_whole, tidy
from firelane.text.words import listed

GRADES = {short: grade for grade in ("basic", "enhanced", "superior") for short in (grade, grade[:3])}
# What a list has in a cell that does not apply.
NOTHING = ("", "-", "--", "\u2014", "n/a", "n a", "nil", "no", "none", "0")
USUAL_SIGNATURE = 3

_INITIALS = {grade[0]: grade for grade in GRADES.values()}
_SYSTEMS = re.compile(r"\b(?:fire ?con(?:trol)?|fcs?|guidance|ecm|pds)\b")
# The front comes first, and each face may have its initials, as in F3/LS2/RS2.
_ARMOUR = re.compile(
    r"(?:(?:armou?r )?(?:class|level) ?|f|front ?)?(\d+)(?: front)?((?: ?/ ?[a-z]{0,2}\d+)*)"
    r" ?[(/,+]? ?(r|a|reac?t?|abl|reactive|ablative)?\)?"
)
_MOBILITY_WORDS = {
    "hi": "high",
    "lo": "low",
    "hmw": "high wheeled",
    "lmw": "low wheeled",
    "wheel": "wheeled",
    "wheels": "wheeled",
    "track": "tracked",
    "tracks": "tracked",
    "hover": "gev",
    "mob": "",
    "mobility": "",
}
# What a bare word is taken as, where the tables have two kinds.
USUAL_MOBILITY = {"tracked": "fast-tracked", "gev": "fast-gev", "wheeled": "high-wheeled"}
_NO_ROW_OF_THEIR_OWN = {"walker", "vtol"}


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", tidy(text).casefold())


def _row_with_die(name: str, word: str, dice: Mapping[str, int]) -> str | None:
    """The row that rolls the die that `word` names. None if `word` is not a die."""
    if not (die := DIE.fullmatch(word)):
        return None
    for row, sides in dice.items():
        if sides == int(die[1]):
            return row
    rows = listed(f"{row} (d{sides})" for row, sides in dice.items())
    raise InputError(f"{name}: none rolls a d{die[1]}. Give {rows}.")


class Grade(Choice):
    """Fire control, guidance, ECM or PDS, by name, by its short form or by its die: `enhanced`, `ENH`, `d8`.

    `absent` is the choice that a dash or "none" stands for, where a vehicle can be without the system.
    """

    def __init__(self, help: str, dice: Callable[[Rules], Mapping[str, int]], absent: str | None = None) -> None:
        super().__init__(help, lambda rules: dict.fromkeys([*["none"] * (absent == "none"), *dice(rules)]))
        self._dice, self._absent = dice, absent

    def settle(self, name: str, value: Any, rules: Rules) -> object:
        choices, flag = self.choices(rules), name.replace("_", "-")
        if found := find(value, choices):
            return found
        text = tidy(value).casefold()
        if self._absent and text in NOTHING:
            return self._absent
        meant = {
            _row_with_die(flag, word, self._dice(rules)) or GRADES.get(word) or _INITIALS.get(word, word)
            for word in _words(_SYSTEMS.sub(" ", text))
        }
        if len(meant) > 1 and meant <= set(choices):
            raise InputError(f"{flag}: {quoted(value)} is both {listed(sorted(meant), 'and')}. Keep one.")
        return meant.pop() if meant and meant <= set(choices) else super().settle(name, value, rules)


def dice_in(table: str) -> Callable[[Rules], Mapping[str, int]]:
    """One of Dirtside's tables that has a die for each row."""
    return lambda rules: getattr(rules.tables(DirtsideTables), table)


class Signature(Whole):
    """A signature, by its number or its die: `3`, `d8`, `3 (d8)`. A die waits for the tables in force."""

    def __init__(self, help: str) -> None:
        super().__init__(help, 1, 5)

    def read(self, given: object) -> Any:
        words = _words(given) if isinstance(given, str) else []
        if len(words) <= 2 and any(map(DIE.fullmatch, words)):
            return " ".join(words)
        return super().read(given)

    def settle(self, name: str, value: Any, rules: Rules) -> object:
        if isinstance(value, int):
            return value
        dice = rules.tables(DirtsideTables).signature
        meant = {_row_with_die(name, word, dice) or word for word in value.split()}
        if len(meant) > 1:
            rows = listed((f"{row} rolls d{sides}" for row, sides in dice.items()), "and")
            raise InputError(f"{name}: the two parts of {quoted(value)} disagree. Signature {rows}.")
        return int(meant.pop())

    def allowed(self, rules: Rules) -> str:
        return f"{super().allowed(rules)}, or its die"


class WrittenArmour(NamedTuple):
    """`3`, `3R` (reactive), `4A` (ablative), or `4/3` with the other faces after the front."""

    front: int
    other_faces: tuple[int, ...] = ()
    protection: str | None = None

    @classmethod
    def read(cls, given: object) -> "WrittenArmour":
        parts = _ARMOUR.fullmatch(tidy(given).casefold()) if isinstance(given, str) and len(given) < 40 else None
        if not parts:
            return cls(read_whole(given, 0, 12))
        faces = tuple(int(face) for face in re.findall(r"\d+", parts[2]))
        return cls(read_whole(parts[1], 0, 12), faces, parts[3] and {"r": "reactive", "a": "ablative"}[parts[3][0]])

    @property
    def inputs(self) -> dict[str, Any]:
        """As the inputs of a shot, which are also columns of a roster."""
        return {"armour": self.front} | ({self.protection: True} if self.protection else {})


class ArmourRating(Whole):
    """A vehicle's armour. More than a bare number is kept as text, for `WrittenArmour` to take apart."""

    def __init__(self, help: str) -> None:
        super().__init__(help, 0, 12)

    def read(self, given: object) -> Any:
        armour = WrittenArmour.read(given)
        return given if armour.protection or armour.other_faces else armour.front

    def allowed(self, rules: Rules) -> str:
        return f"{super().allowed(rules)}; 3R is reactive and 3A ablative"


class MobilityType(Choice):
    """A row of the damage table, with its words in any order. Walkers and VTOLs use the row for any vehicle.

    With `keep_bare`, a key of `USUAL_MOBILITY` is left as it is, so that a roster can warn of it.
    """

    def __init__(self, help: str, *, keep_bare: bool = False) -> None:
        super().__init__(help, rows(DirtsideTables, "damage"))
        self._keep_bare = keep_bare

    def settle(self, name: str, value: Any, rules: Rules) -> object:
        choices = self._names(rules)
        if found := find(value, choices):
            return found
        words = {part for word in _words(value) for part in _MOBILITY_WORDS.get(word, word).split()}
        fitting = [row for row in choices if words >= set(_words(row))]
        if len(fitting) == 1:
            return fitting[0]
        if len(words) == 1 and (bare := min(words)) in USUAL_MOBILITY:
            return bare if self._keep_bare else USUAL_MOBILITY[bare]
        return ANY_MOBILITY if words & _NO_ROW_OF_THEIR_OWN else super().settle(name, value, rules)

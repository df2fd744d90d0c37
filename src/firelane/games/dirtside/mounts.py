"""Weapons as Dirtside II players write them: `MDC/4`, `GMS/H (ENH)`, `twin RFAC-2 in turret`."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple, TypeVar

from firelane.games.dirtside.spellings import GRADES, NOTHING, ArmourRating, WrittenArmour
from firelane.kit.inputs import Choice, Whole
from firelane.kit.situation import Situation, flag_name, inputs_of
from firelane.kit.weapon_words import REMARK
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, quoted
from firelane.text.names import find, unknown
from firelane.text.numbers import tidy

S = TypeVar("S", bound=Situation)

LARGEST_SIZE = 12
MOST_BARRELS = 12
BARRELS = Whole("The number of barrels in a multiple mount. They fire together at one target.", 1, MOST_BARRELS)

_FULL_NAMES = {
    "high energy laser": "hel",
    "laser": "hel",
    "high velocity cannon": "hvc",
    "hyper velocity cannon": "hvc",
    "low velocity cannon": "lvc",
    "rapid fire autocannon": "rfac",
    "hyper kinetic penetrator": "hkp",
    "mass driver cannon": "mdc",
    "mass driver": "mdc",
    "direct fire fusion gun": "dffg",
    "fusion gun": "dffg",
    "gauss autocannon": "gac",
    "salvo launched missile": "slam",
    "infantry anti vehicle rocket": "iavr",
    "buzzbomb": "iavr",
    "rifle": "rifles",
    "saw": "apsw",
    "anti personnel support weapon": "apsw",
    **{
        spelling: f"gms-{weight[0]}"
        for weight in ("heavy", "light", "portable")
        for missile in ("gms", "guided missile", "guided missile system")
        for spelling in (f"{weight} {missile}", f"{missile} {weight}", f"{missile} {weight[0]}")
    },
}
_MULTIPLES = {"single": 1, "twin": 2, "dual": 2, "double": 2, "triple": 3, "quad": 4}

_SETTLED = re.compile(r"(?:(\d+)x )?(.*?)(?:/(\d+))?(?: \((\w+)\))?")
_PART_OF_THE_NAME = re.compile(r"\d+|[hlp]|heavy|light|portable|(?:class|size)[ -]*\d+")
GRADE = re.compile(rf"\b({'|'.join(GRADES)})\b\.?", re.IGNORECASE)
_MULTIPLE = re.compile(rf"\b({'|'.join(_MULTIPLES)})\b")
_TIMES = re.compile(r"(?<![\w/-])(\d{1,3}) ?x(?= *[a-z]| *$)|(?<![a-z])x ?(\d{1,3})\b")
_LEADING_COUNT = re.compile(r"^(\d{1,3}) (?= *[a-z])")
_CLASS = re.compile(r"\b(?:class|size)[ -]*(\d{1,3})\b")
_TRAILING_SIZE = re.compile(r"(\d{1,3})(?:'?s)?$")
# How a weapon is mounted makes no difference to its fire.
_MOUNTING = re.compile(
    r"\bw/|\b(?:in|a|with|turret\w*|fixed|forward|hull|coax\w*|pintle|mount\w*|linked|barrel\w*|launchers?"
    r"|full traverse|fire ?con(?:trol)?|fcs?|guidance)\b"
)


class Mount(NamedTuple):
    """A weapon, with its size if it comes in several, and its barrels: `hkp/4`, `gms-l`, `2x mdc/2`.

    `grade` is a fire control or guidance written beside the weapon. It moves to its own input or column.
    """

    weapon: str
    size: int | None = None
    barrels: int = 1
    grade: str | None = None

    @classmethod
    def of(cls, settled: str) -> "Mount":
        """The reverse of `str`."""
        parts = _SETTLED.fullmatch(settled)
        assert parts
        return cls(parts[2], int(parts[3]) if parts[3] else None, int(parts[1] or 1), parts[4])

    def __str__(self) -> str:
        barrels = f"{self.barrels}x " if self.barrels > 1 else ""
        size = f"/{self.size}" if self.size else ""
        return barrels + self.weapon + size + (f" ({self.grade})" if self.grade else "")

    @property
    def label(self) -> str:
        """As it is shown: `2x MDC/2`."""
        return str(self._replace(weapon=self.weapon.upper()))

    @property
    def is_missile(self) -> bool:
        return self.weapon.startswith("gms")

    @property
    def aimed_by(self) -> str:
        """The input or column that its `grade` belongs in."""
        return "guidance" if self.is_missile else "fire_control"


def read_mount(given: str, names: Collection[str]) -> Mount:
    """One weapon from `names`, with any size, count and grade that are written with it.

    >>> [str(read_mount(given, ["mdc", "gms-h"])) for given in ("Twin MDC-2 (turret)", "GMS/H (ENH)")]
    ['2x mdc/2', 'gms-h (enhanced)']
    """
    if name := find(given, names):
        return Mount(name)
    text = REMARK.sub(_what_matters, tidy(given).casefold().replace("\u00d7", "x"))
    text, grades = _take(GRADE, text)
    text, sizes = _take(_CLASS, text)
    text, multiples = _take(_MULTIPLE, text)
    text, counts = _take(_LEADING_COUNT if not _TIMES.search(text) else _TIMES, text)
    text, more_sizes = _take(_TRAILING_SIZE, " ".join(_MOUNTING.sub(" ", text).split()).strip(" -,"))
    weapon = _weapon_called(re.sub("[/.,:]", " ", text).strip(" -"), names)
    if weapon is None:
        raise unknown("weapon", given if not text else _as_typed(text.strip(" /-"), given), names)

    size = {int(size) for size in sizes + more_sizes}
    barrels = [count for count in (*map(int, counts), *map(_MULTIPLES.__getitem__, multiples)) if count != 1]
    if len(size) > 1 or len(barrels) > 1:
        raise InputError(f"weapon: {quoted(given)} has more than one size or count. Write each mount as in 2x mdc/2.")
    if not all(1 <= one <= LARGEST_SIZE for one in size):
        raise InputError(f"weapon: the size in {quoted(given)} is not allowed. Give 1 to {LARGEST_SIZE}.")
    if not all(1 <= one <= MOST_BARRELS for one in barrels):
        raise InputError(f"weapon: the count in {quoted(given)} is not allowed. The limit is 1 to {MOST_BARRELS}.")
    return Mount(weapon, min(size, default=None), min(barrels, default=1), GRADES[grades[0]] if grades else None)


def _what_matters(remark: re.Match[str]) -> str:
    """Of a remark in brackets, keep only what changes the weapon's fire."""
    inside = remark[1].strip()
    if _PART_OF_THE_NAME.fullmatch(inside):
        return f" {inside} "
    counts = [f"x{found[1] or found[2]}" for found in _TIMES.finditer(inside)]
    return f" {' '.join([*GRADE.findall(inside), *_MULTIPLE.findall(inside), *counts])} "


def _take(pattern: re.Pattern[str], text: str) -> tuple[str, list[str]]:
    """The text without the pattern's matches, and what each match captured."""
    return pattern.sub(" ", text).strip(), [found[found.lastindex or 0] for found in pattern.finditer(text)]


def _weapon_called(text: str, names: Collection[str]) -> str | None:
    if text in NOTHING or text == "unarmed":
        return find("none", names)
    for spelling in (text, text.removesuffix("s").removesuffix("'")):
        if name := find(_FULL_NAMES.get(find(spelling, _FULL_NAMES) or "", spelling), names):
            return name
    return None


def _as_typed(part: str, given: str) -> str:
    found = re.search(re.escape(part), given, re.IGNORECASE)
    return found[0] if found and part else given


class WeaponChoice(Choice):
    """A procedure's weapon, which may be written with its size and barrels. The rule calls `unpacked` on it."""

    def settle(self, name: str, value: Any, rules: Rules) -> object:
        return str(read_mount(value, self.choices(rules)))


def unpacked(fire: S) -> S:
    """The same situation, with what was written in one input moved to its own: the 4 of `mdc/4`, the R of `3R`."""
    armour = getattr(fire, "armour", None)
    if isinstance(armour, str) and isinstance(inputs_of(type(fire))["armour"], ArmourRating):
        fire = fire.model_copy(update=WrittenArmour.read(armour).inputs)
    given = vars(fire)
    mount = Mount.of(given["weapon"])
    if mount.weapon == given["weapon"]:
        return fire
    if mount.barrels > 1 and "barrels" not in given:
        raise InputError(f"weapon: {mount} has several barrels, and this roll is for one. Give {mount.weapon} alone.")
    written = {"size": mount.size, "barrels": mount.barrels if mount.barrels > 1 else None, mount.aimed_by: mount.grade}
    changes = {name: value for name, value in written.items() if value is not None and name in given}
    for name, value in changes.items():
        if given[name] not in (value, type(fire).model_fields[name].default):
            raise InputError(f"{flag_name(name)}: it is {given[name]}, but the weapon is {mount}. Keep one of them.")
    return fire.model_copy(update={"weapon": mount.weapon, **changes})

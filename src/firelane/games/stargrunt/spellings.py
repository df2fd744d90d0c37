"""Troops and their weapons as Stargrunt II players write them: `Advanced Assault Rifle w/GL`, `D6 (Light)`, `LV3`.

A name is boiled down to the words that tell the rows of a table apart. Those are then compared with each row's own,
in any order, so rows that house rules add are found in the same way.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from firelane.dice.ladder import LADDER
from firelane.games.stargrunt.tables import StargruntTables
from firelane.kit.inputs import Choice, Names, Spelled, Whole
from firelane.kit.weapon_words import DIE, REMARK, Vocabulary, telling_words
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, quoted
from firelane.text.names import find, unknown
from firelane.text.numbers import tidy
from firelane.text.words import listed, number

_FIREPOWER = re.compile(r"\b(?:fp|firepower)[ :]*(\d(?:\.\d)?)\b")
_IMPACT = re.compile(r"\b(?:impact|imp)[ :]*1?d(\d{1,2})\b")
_PLAIN_DICE = {f"d{sides}" for sides in LADDER}
_LEADERSHIP = r"^(?:leadership(?: value)?|leader|level|ldr?|lvl?|l)[ :.-]*(?=\d$)"


_SMALL_ARMS = Vocabulary(
    (
        ("(no|without) (gl|grenade launcher)", ""),
        ("u?gls?|grenade launchers?", "gl"),
        ("aar", "advanced rifle"),
        ("adv", "advanced"),
        ("lo ?w? ?tech", "lowtech"),
        ("sub ?machine ?guns?|machine pistols?|smgs", "smg"),
        ("(auto(matic)? ?)?pistols?", "autopistol"),
        ("rifles|ars?", "rifle"),
        ("shotguns", "shotgun"),
    ),
    "assault with w and plus integral underslung firearm firearms weapon weapons",
)
_SUPPORT = Vocabulary(
    (
        ("squad automatic weapons?|(light )?machine ?guns?|l?mgs?|gpmgs?|lsws?|saws", "saw"),
        ("mini ?guns?", "rotary saw"),
        ("gatling", "rotary"),
        ("plasma( guns?)?|ppgs|ppg i|ipg", "ppg"),
        ("agls?", "auto grenade launcher"),
        ("gls?", "grenade launcher"),
        ("automatic", "auto"),
        ("mlps?", "launcher pack"),
        ("(anti ?(vehicle|tank|armou?r) )?rockets?( launchers?)?|buzz ?bombs?|iavrs", "iavr"),
        ("guided missiles?( systems?)?", "gms"),
        ("(gms portable|portable gms|gms ?ps?)( launchers?)?", "gms p"),
        ("launchers", "launcher"),
        ("packs", "pack"),
    ),
    "infantry portable conventional multiple multi type gunner gunners team",
)
_ARMOUR = Vocabulary(
    (
        ("(basic )?battle ?dress|unarmou?red|no armou?r|none|fatigues", "battledress"),
        ("powered|pa", "power"),
        ("lt", "light"),
        ("hvy", "heavy"),
        ("part|partial", "partial light"),
        ("full", "full light"),
    ),
    "armour armor suit suits body combat fast slow",
)
# The colours are those of the parent game's activation counters.
_QUALITY = Vocabulary(
    (("yellow|unt", "untrained"), ("grn", "green"), ("blue|reg|regulars", "regular"),
     ("orange|vet|veterans", "veteran"), ("red|elt", "elite")),
    "quality troops",
)  # fmt: skip
MOTIVATION_WORDS = Vocabulary((("lo|l", "low"), ("med|m", "medium"), ("hi|h", "high")), "mission motivation")
COVER_WORDS = Vocabulary((("none|no", "open"),), "cover in the")


class _Written(NamedTuple):
    """A name as it was typed: its telling words, and the figures that were copied beside it from a data card."""

    words: frozenset[str]
    dice: tuple[int, ...]
    firepower: float | None
    impact: int | None

    @classmethod
    def read(cls, given: str, names: Collection[str], vocabulary: Vocabulary) -> "_Written":
        """In brackets, a word that no row has is taken for a remark."""
        text = tidy(given).casefold()
        firepower, impact = _FIREPOWER.search(text), _IMPACT.search(text)
        text = _IMPACT.sub(" ", _FIREPOWER.sub(" ", text))
        dice = tuple(map(int, DIE.findall(text)))
        text = re.sub(r"\b(?:fp|firepower)\b", " ", DIE.sub(" ", text))
        telling = frozenset().union(*(telling_words(name, vocabulary) for name in names))
        remarks = (telling_words(remark, vocabulary) & telling for remark in REMARK.findall(text))
        words = telling_words(REMARK.sub(" ", text), vocabulary).union(*remarks)
        return cls(words, dice, float(firepower[1]) if firepower else None, int(impact[1]) if impact else None)


def _rows_meant(words: frozenset[str], names: Collection[str], vocabulary: Vocabulary) -> list[str]:
    """The row that has just these words, or else the several rows that they could be short for.

    Part of a single row's name is not enough: a "grenade launcher" or a "heavy weapon" may well be something else.
    """
    own = {name: telling_words(name, vocabulary) for name in names}
    longer = [name for name in own if words and words < own[name]]
    return [name for name in own if own[name] == words] or (longer if len(longer) > 1 else [])


def _only(what: str, given: str, rows: Sequence[str], names: Collection[str]) -> str:
    if len(rows) > 1:
        raise _ambiguous(what, given, rows)
    if not rows:
        raise unknown(what, given, names)
    return rows[0]


def _ambiguous(what: str, given: str, rows: Iterable[str]) -> InputError:
    return InputError(f"{what}: {quoted(given)} could be {listed(rows)}. Say which.")


def _disagreement(what: str, given: str, row: str, figures: str) -> InputError:
    return InputError(
        f"{what}: the figures in {quoted(given)} are not those of {row}, which has {figures}. "
        "Correct them, or give it a row of its own in house rules."
    )


def read_small_arm(given: str, rules: Rules) -> str:
    """A rifle with firepower 3 beside it is the one with a grenade launcher.

    >>> [read_small_arm(given, Rules()) for given in ("Gauss Assault Rifle", "Adv. rifle (FP3, D10)", "Machine Pistol")]
    ['gauss-rifle', 'advanced-rifle-gl', 'smg']
    """
    table = rules.tables(StargruntTables).small_arms
    if name := find(given, table):
        return name
    written = _Written.read(given, table, _SMALL_ARMS)
    named = _rows_meant(written.words, table, _SMALL_ARMS)
    if written.firepower is not None:
        named = list(dict.fromkeys([*named, *_rows_meant(written.words | {"gl"}, table, _SMALL_ARMS)])) if named else []
    fitting = [
        name
        for name in named
        if written.firepower in (None, table[name].firepower)
        and {*written.dice, written.impact} <= {None, table[name].impact}
    ]
    if named and not fitting:
        row = table[named[0]]
        raise _disagreement("small-arm", given, named[0], f"firepower {number(row.firepower)} and impact d{row.impact}")
    return _only("small-arm", given, fitting, table)


def read_support(given: str, names: Collection[str], rules: Rules) -> str:
    """A support weapon. Any dice beside it are its firepower, and then its impact.

    >>> names = ["saw", "gauss-saw", "ppg", "gms-p"]
    >>> [read_support(given, names, Rules()) for given in ("Gauss Machine Gun (SAW)", "Plasma Gun", "GMS/P")]
    ['gauss-saw', 'ppg', 'gms-p']
    """
    if name := find(given, names):
        return name
    written = _Written.read(given, names, _SUPPORT)
    name = _only("support", given, _rows_meant(written.words, names, _SUPPORT), names)
    row = rules.tables(StargruntTables).support_weapons.get(name)
    if row and (written.dice != (row.die, row.impact)[: len(written.dice)] or written.impact not in (None, row.impact)):
        raise _disagreement("support", given, name, f"firepower d{row.die} and impact d{row.impact}")
    return name


def read_armour(given: str, rules: Rules) -> str:
    """A row of the armour table, or a die where the words name no row.

    >>> [read_armour(given, Rules()) for given in ("Partial Light Armour", "D6 (Light)", "D10 (PA)", "d8 (mesh)")]
    ['partial-light', 'partial-light', 'light-power', 'd8']
    """
    table = rules.tables(StargruntTables).armour
    if name := find(given, table):
        return name
    if given in _PLAIN_DICE:
        return given
    written = _Written.read(given, table, _ARMOUR)
    named = _rows_meant(written.words, table, _ARMOUR)
    if len(written.dice) == 1 and written.dice[0] in LADDER and (named or not written.words or REMARK.search(given)):
        (sides,) = written.dice
        if len(named) == 1 and table[named[0]] != sides:
            raise _disagreement("armour", given, named[0], f"a d{table[named[0]]}")
        powered = "power" in written.words
        return next((row for row in named if table[row] == sides and ("power" in row) == powered), f"d{sides}")
    # Armour is powered only if it is called that.
    named = [row for row in named if ("power" in row) == ("power" in written.words) and not written.dice]
    if len(named) > 1:
        raise _ambiguous("armour", given, (f"{row} (d{table[row]})" for row in named))
    return _only("armour", given, named, [*(f"d{sides}" for sides in LADDER), *table])


def read_quality(given: str, rules: Rules) -> str:
    """By name, by its counter's colour or by its die.

    >>> [read_quality(given, Rules()) for given in ("Vet", "blue", "D6", "Elite (red, d12)")]
    ['veteran', 'regular', 'green', 'elite']
    """
    table = rules.tables(StargruntTables).quality
    if name := find(given, table):
        return name
    written = _Written.read(given, table, _QUALITY)
    by_die = ([row for row in table if table[row] == sides] or [f"d{sides}"] for sides in written.dice)
    meant = written.words.union(*by_die)
    if len(meant) > 1 and meant <= table.keys():
        raise _ambiguous("quality", given, (row for row in table if row in meant))
    return _only("quality", given, _rows_meant(meant, table, _QUALITY), table)


def read_counter(given: str, rules: Rules) -> tuple[str, int | None]:
    """A quality, with any leadership that follows it, as both stand on a unit's counter.

    >>> read_counter("Blue 2", Rules()), read_counter("Vet/LV1", Rules()), read_counter("d12", Rules())
    (('regular', 2), ('veteran', 1), ('elite', None))
    """
    both = re.fullmatch(r"(.{2,60}?)[ ,/(-]*(?:(?<![a-z])(?:lv|ld|l) ?)?(?<!\d)([123])\)?", given, re.IGNORECASE)
    return (read_quality(both[1], rules), int(both[2])) if both else (read_quality(given, rules), None)


class ReadChoice(Spelled):
    """One name from a list, in any spelling that its reader knows. A form still offers the list, and not a text box."""

    kind = "choice"


class Leadership(Whole):
    """`2`, `LV2` or `Ld 2`."""

    def __init__(self, help: str) -> None:
        super().__init__(help, 1, 3, words=_LEADERSHIP)


class WordedChoice(Choice):
    """One name from a list, with any of a vocabulary's other words for it, as in `Med` or `Soft cover`."""

    def __init__(self, help: str, names: Names, vocabulary: Vocabulary) -> None:
        super().__init__(help, names)
        self._vocabulary = vocabulary

    def settle(self, name: str, value: Any, rules: Rules) -> object:
        choices = self.choices(rules)
        if found := find(value, choices):
            return found
        words = telling_words(value, self._vocabulary)
        same = (choice for choice in choices if words and telling_words(choice, self._vocabulary) == words)
        return next(same, None) or super().settle(name, value, rules)

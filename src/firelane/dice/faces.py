"""Where faces come from: a seed, or real dice and chits typed in."""

import random
import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate, groupby, islice
from math import trunc
from typing import NamedTuple, Protocol

from firelane.dice.notation import dice_of
from firelane.dice.steps import Alike, Die
from firelane.text.errors import InputError, blaming, quoted
from firelane.text.limits import MOST_FACES
from firelane.text.names import find, pick
from firelane.text.words import count_of, listed

ROLL_FOR_ME = "?"
LARGE_HANDFUL = 6  # from this many like dice, it is worth offering to count them
_MOST_NAMED = 20
_LONGEST_NAME = 4  # words

_SEVERAL = re.compile(r"([0-9]{1,4})[x\u00d7*](.+)", re.IGNORECASE)  # 3x6 is three sixes
_HITS = re.compile(r"([0-9]{1,4}) ?hits?", re.IGNORECASE)


class Wanted(NamedTuple):
    """A die, or with no sides a chit, whose face is not known yet."""

    label: str
    sides: int | None

    @property
    def kind(self) -> str:
        return "chit" if self.sides is None else f"d{self.sides}"


class DiceNeeded(InputError):
    """The faces ran out. `wanted` is the rest of the handful to pick up next.

    `chits` has the names of the chits or of the dice's faces. `hit` is the faces that hit, if their number will do.
    """

    def __init__(self, given: int, wanted: Sequence[Wanted], chits: Sequence[str] = (), hit: str = "") -> None:
        self.wanted = tuple(wanted)
        self.chits = tuple(chits)
        self.hit = hit
        self._given = given
        super().__init__(
            f"Too few faces: after the {given} given, the next is a {wanted[0].kind} ({wanted[0].label})."
            + (f" The rest of that handful: {name_handful(wanted[1:])}." if wanted[1:] else "")
            + f" Add {'them' if wanted[1:] else 'it'}, or {ROLL_FOR_ME} to have one rolled."
            + (f" Its faces are {listed(chits[:_MOST_NAMED], 'and')}." if chits and wanted[0].sides else "")
            + (f" {shortcut}" if (shortcut := self.shortcut) else "")
        )

    @property
    def shortcut(self) -> str:
        """How to give a large handful without typing each face."""
        if len(self.wanted) < LARGE_HANDFUL or len(set(self.wanted)) > 1:
            return ""
        face = self.chits[-1] if self.chits else self.wanted[0].sides
        hits = f" Or say only how many show {self.hit}, as in 3 hits." if self.hit else ""
        return f"Write 3x{str(face).replace(' ', '-')} for three that show {face}.{hits}"

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can cross from a worker process, as any other `InputError` can."""
        return type(self), (self._given, self.wanted, self.chits, self.hit)


def name_handful(wanted: Sequence[Wanted]) -> str:
    """`2d6 (damage) and d8 (range)`."""
    names = []
    for (label, sides), alike in groupby(wanted):
        count = len(list(alike))
        names.append(f"{count_of(count, 'chit') if sides is None else dice_of(count, sides)} ({label})")
    return listed(names, "and")


def hits_in_words(hits: int) -> str:
    """What is recorded in place of a handful's faces when the player gave only the hits. `Entered` reads it back."""
    return f"{hits} hit" if hits == 1 else f"{hits} hits"


def hits_in(given: object) -> int | None:
    found = _HITS.fullmatch(given.strip()) if isinstance(given, str) else None
    return int(found[1]) if found else None


class Faces(Protocol):
    """A source of faces, asked a handful at a time."""

    def dice(self, dice: Sequence[Die]) -> list[int]: ...

    def alike(self, asked: Alike) -> Sequence[int | str] | int: ...

    def chits(self, pot: Mapping[str, int], count: int, label: str) -> list[str]: ...


def new_seed() -> int:
    """A seed short enough to read out."""
    return random.SystemRandom().randrange(1_000_000_000)


class Seeded:
    """Faces from a seed.

    Python promises a lasting sequence only for `random()`, so no other method of the generator is used.
    """

    def __init__(self, seed: int) -> None:
        self._next = random.Random(seed).random
        self.taken = 0

    def dice(self, dice: Sequence[Die]) -> list[int]:
        self.taken += len(dice)
        faces, draw = [], self._next
        for die in dice:  # quicker than a comprehension for the usual die or two
            faces.append(trunc(draw() * die.sides) + 1)
        return faces

    def alike(self, asked: Alike) -> Sequence[int | str]:
        faces = self.dice([asked.die] * asked.size)
        if not asked.names:
            return faces
        names, edges = list(asked.names), list(accumulate(asked.names.values()))
        return [names[bisect_left(edges, face)] for face in faces]

    def chits(self, pot: Mapping[str, int], count: int, label: str) -> list[str]:
        self.taken += count
        # Sorted, so that the order in which a table lists its chits cannot change a seed's draw.
        kinds, drawn = sorted(pot), []
        left = [pot[chit] for chit in kinds]
        for _ in range(count):
            edges = list(accumulate(left))
            place = bisect_right(edges, int(self._next() * edges[-1]))
            left[place] -= 1
            drawn.append(kinds[place])
        return drawn


class Entered:
    """The faces of real dice, in order. Each `?` is rolled from `spare`."""

    def __init__(self, faces: Sequence[object], spare: Seeded) -> None:
        self._faces = faces
        self._spare = spare
        self._used = 0

    def dice(self, dice: Sequence[Die]) -> list[int]:
        faces = []
        for index, die in enumerate(dice):
            if self._used == len(self._faces):
                raise DiceNeeded(self._used, [Wanted(rest.label, rest.sides) for rest in dice[index:]])
            given = self._take()
            faces += self._spare.dice([die]) if given == ROLL_FOR_ME else [self._face(given, die)]
        return faces

    def alike(self, asked: Alike) -> Sequence[int | str] | int:
        if asked.hit and (hits := self._hits(asked)) is not None:
            return hits
        faces: list[int | str] = []
        for left in range(asked.size, 0, -1):
            if self._used == len(self._faces):
                wanted = [Wanted(asked.die.label, asked.die.sides)] * left
                raise DiceNeeded(self._used, wanted, list(asked.names), "" if faces else asked.hit)
            given = self._take_name(asked.names)
            if given == ROLL_FOR_ME:
                faces += self._spare.alike(asked._replace(size=1))
            elif asked.names:
                self._refuse_hits(given, asked.die, asked.names)
                with blaming(f"Face {self._used} ({asked.die.label})"):
                    faces.append(pick("face", str(given), asked.names))
            else:
                faces.append(self._face(given, asked.die))
        return faces

    def _hits(self, asked: Alike) -> int | None:
        """How many hit, if that is what comes next. Typed with a space, `3 hits` arrives as two words."""
        words = [str(word) for word in self._faces[self._used : self._used + 2]]
        two_words = len(words) == 2 and words[0] not in asked.names and (asked.size > 1 or words[1].lower() == "hits")
        for length in (1, 2) if two_words else (1,):
            if (hits := hits_in(" ".join(words[:length]))) is not None and words[0] not in asked.names:
                if hits > asked.size:
                    handful = name_handful([Wanted(asked.die.label, asked.die.sides)] * asked.size)
                    raise InputError(f"{hits_in_words(hits)} is too many for {handful}. Give 0 to {asked.size}.")
                self._used += length
                return hits
        return None

    def _refuse_hits(self, given: object, die: Die, names: Collection[str] = ()) -> None:
        with_next = " ".join(map(str, self._faces[self._used - 1 : self._used + 1]))
        typed = with_next if not names and hits_in(with_next) is not None else given
        if (hits_in(typed) is not None or given in ("hit", "hits")) and find(str(given), names) is None:
            raise InputError(
                f"Face {self._used} is {quoted(typed)}, but a number of hits cannot be used for the d{die.sides} "
                f"({die.label}). Give the number that it shows."
            )

    def chits(self, pot: Mapping[str, int], count: int, label: str) -> list[str]:
        left = dict(pot)
        given: list[object] = []
        while len(given) < count and self._used < len(self._faces):
            given.append(self._take_name(pot))
        # Named chits leave the pot first, so that a ? cannot take one that is named after it.
        named = [None if chit == ROLL_FOR_ME else self._chit(chit, pot, left) for chit in given]
        if len(given) < count:
            raise DiceNeeded(self._used, [Wanted(label, None)] * (count - len(given)), list(pot))
        drawn = iter(self._spare.chits(left, named.count(None), label))
        return [chit or next(drawn) for chit in named]

    def check_all_used(self) -> None:
        if self._used < len(self._faces):
            raise InputError(
                f"Too many faces: {len(self._faces)} were given, and this roll uses {self._used}. "
                f"The first one left over is {quoted(self._faces[self._used])}."
            )

    def _take(self) -> object:
        given = self._faces[self._used]
        self._used += 1
        return given.strip() if isinstance(given, str) else given

    def _take_name(self, names: Collection[str]) -> object:
        """A name such as `critical hit` arrives as two words if it was typed with a space."""
        words = [str(word).lower() for word in self._faces[self._used : self._used + _LONGEST_NAME]]
        for length in range(len(words), 1, -1):
            if (name := " ".join(words[:length])) in names and not all(word in names for word in words[:length]):
                self._used += length
                return name
        return self._take()

    def _face(self, given: object, die: Die) -> int:
        face = int(given) if isinstance(given, str) and re.fullmatch("[0-9]{1,4}", given) else given
        if isinstance(face, int | float) and not isinstance(face, bool):
            if face == 0 and die.sides in (10, 100):  # real ones show their highest face as 0 and 00
                return die.sides
            if face in range(1, die.sides + 1):
                return int(face)
        self._refuse_hits(given, die)
        raise InputError(
            f"Face {self._used} is {quoted(given)}, but it is for a d{die.sides} ({die.label}), "
            f"which shows 1 to {die.sides}."
        )

    @staticmethod
    def _chit(given: object, pot: Mapping[str, int], left: dict[str, int]) -> str:
        chit = pick("chit", given, pot)
        left[chit] -= 1
        if left[chit] < 0:
            raise InputError(
                f"The pot holds only {count_of(pot[chit], f'{chit} chit')}, and more were given. Check the draw."
            )
        return chit


def _each_face(text: str) -> Iterator[str]:
    for word in re.findall(r"[^\s,;]+", re.sub(r"(?<=[0-9]) [x\u00d7*] ", "x", text)):
        several = _SEVERAL.fullmatch(word)
        yield from [several[2]] * int(several[1]) if several else [word]


def read_faces(given: object) -> list[object]:
    """Faces as a list, or as text with commas or spaces between them. In text, `3x6` is three sixes."""
    if isinstance(given, str):
        given = list(islice(_each_face(given), MOST_FACES + 1))
    if not isinstance(given, list | tuple):
        raise InputError(f"dice: {quoted(given)} is not a list of faces. Give them in order, as in [6, 3].")
    if len(given) > MOST_FACES:
        raise InputError(f"dice: that is past the limit of {MOST_FACES:,} faces. No roll uses so many.")
    return list(given)

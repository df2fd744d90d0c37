"""Playing a rule once, with faces from a seed or from real dice."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, reduce
from math import inf
from typing import Any, NamedTuple, TypeAlias, TypeVar

from firelane.dice.faces import Faces, Wanted, hits_in_words
from firelane.dice.notation import DiceSum
from firelane.dice.steps import Alike, Dice, Die, Pool, Throw, WholeRule
from firelane.dice.trace import Face, Said, Thrown
from firelane.text.errors import InputError
from firelane.text.words import count_of

T = TypeVar("T")
U = TypeVar("U")
V = TypeVar("V")

# A handful and its faces, or what the last one meant. Plain tuples and text, since most rolls are never read.
_Entry: TypeAlias = tuple[Sequence[Die | Wanted], Sequence[int | str]] | str


class Rolled(NamedTuple):
    """One throw. There is no outcome when there is no shot."""

    outcome: tuple[Any, ...] | None
    record: Sequence[_Entry] = ()

    @property
    def steps(self) -> list[Thrown | Said]:
        return [Said(entry) if isinstance(entry, str) else _thrown(*entry) for entry in self.record]

    @property
    def faces(self) -> list[Face]:
        return [face for entry in self.record if not isinstance(entry, str) for face in _thrown(*entry).faces]


def _thrown(dice: Sequence[Die | Wanted], faces: Sequence[int | str]) -> Thrown:
    return Thrown(tuple([Face(die.label, die.sides, face) for die, face in zip(dice, faces, strict=True)]))


@lru_cache(maxsize=256)
def _labelled(sides: tuple[int, ...], label: str) -> tuple[Die, ...]:
    return tuple(Die(each, label) for each in sides)


class Roller(Dice):
    """Dice that give one result for each step. Sampling turns `explain` off, so that no trace is written."""

    def __init__(self, faces: Faces, *, explain: bool = True, most_work: float = inf) -> None:
        self._faces = faces
        self._explain = explain
        self._prefix = ""
        self.record: list[_Entry] = []
        self._most_work = most_work
        self.work = 0  # done by whole rules, in the steps of a `Budget`

    @property
    def explains(self) -> bool:
        return self._explain

    def _throw(self, dice: Sequence[Die]) -> list[int]:
        if not self._explain or not dice:
            return self._faces.dice(dice)
        if self._prefix:
            dice = [Die(die.sides, self._prefix + die.label) for die in dice]
        faces = self._faces.dice(dice)
        self.record.append((dice, faces))
        return faces

    def faces(self, dice: Sequence[Die]) -> list[int]:
        """The faces of some dice that are thrown together."""
        return self._throw(dice)

    def alike(self, asked: Alike) -> Sequence[int | str] | int:
        """The faces of some like dice, or how many hit if the player gives only that."""
        die = Die(asked.die.sides, self._prefix + asked.die.label)
        given = self._faces.alike(asked._replace(die=die))
        if self._explain:
            self.record.append(
                ([die], [hits_in_words(given)]) if isinstance(given, int) else ([die] * asked.size, given)
            )
        return given

    def chits(self, pot: Mapping[str, int], count: int, label: str) -> list[str]:
        label = self._prefix + label
        chits = self._faces.chits(pot, count, label)
        if self._explain:
            self.record.append(([Wanted(label, None)] * count, chits))
        return chits

    def handful(self, dice: Sequence[Die], read: Callable[..., T]) -> T:
        return read(*self._throw(dice))

    def total(self, dice: DiceSum, label: str) -> int:
        return sum(self._throw(_labelled(dice.sides, label)), dice.bonus)

    def successes(self, count: int, die: Die, succeeds: Callable[[int], bool]) -> int:
        return sum(map(succeeds, self._throw([die] * count)))

    def pool(self, pool: Pool, read: Callable[[int, int], T]) -> T:
        faces = self._throw(pool.dice)
        (mark,) = self._throw([pool.against])
        winners = [face for face in faces if face > mark]
        score = sum(faces if pool.add_all else winners)
        self.say(lambda: f"{count_of(len(winners), 'die beats', 'dice beat')} the {mark}")
        return read(min(len(winners), pool.enough), score)

    def draw(
        self,
        pot: Mapping[str, int],
        count: int,
        worth: Callable[[str], U],
        fold: Callable[[T, U], T],
        start: T,
        read: Callable[[T], V],
    ) -> V:
        return read(reduce(fold, map(worth, self.chits(pot, count, "draw")), start))

    def step(self, throw: Throw[T]) -> T:
        return throw(self)

    def repeat(self, times: int, label: str, throw: Throw[U], fold: Callable[[T, U], T], start: T) -> T:
        if times < 2:
            return fold(start, throw(self)) if times else start
        outer = self._prefix
        for turn in range(1, times + 1):
            if self._explain:
                self._prefix = f"{outer}{label} {turn} "
            start = fold(start, throw(self))
        self._prefix = outer
        return start

    def each(self, throws: Sequence[Throw[U]], fold: Callable[[T, U], T], start: T) -> T:
        return reduce(fold, (throw(self) for throw in throws), start)

    def opposed(self, first: Throw[T], second: Throw[U], judge: Callable[[T, U], V]) -> V:
        return judge(first(self), second(self))

    def clash(self, first: Throw[tuple[T, U]], second: Throw[tuple[T, U]], fate: Callable[[T, U], V]) -> tuple[V, V]:
        (ours, our_threat), (theirs, their_threat) = first(self), second(self)
        return fate(ours, their_threat), fate(theirs, our_threat)

    def whole(self, rule: WholeRule[T]) -> T:
        if self.work > self._most_work:
            raise InputError("simulate: these samples are past the limit on work. Ask for fewer.")
        return rule.roll(self)

    def aside(self, dice: Callable[[], Sequence[Die]]) -> None:
        if self._explain:
            self._throw(dice())

    def last(self, count: int) -> list[Any]:
        faces: list[Any] = []
        for entry in reversed(self.record):
            if len(faces) >= count:
                break
            if not isinstance(entry, str):
                faces[:0] = entry[1]
        return faces[-count:]

    def say(self, words: Callable[[], str]) -> None:
        if self._explain and (text := words()):
            self.record.append(text)

"""The dice that a rule is written against.

A rule is a pure function that asks `Dice` for whole steps. `counting.Counter` answers with every possible
result of a step, and `rolling.Roller` with one throw, from a seed or from real dice. Results must be hashable.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias, TypeVar, TypeVarTuple

from firelane.dice.notation import DiceSum

if TYPE_CHECKING:
    from firelane.dice.ways import Ways
    from firelane.text.limits import Budget

T = TypeVar("T")
U = TypeVar("U")
V = TypeVar("V")
Values = TypeVarTuple("Values")

Throw: TypeAlias = Callable[["Dice"], T]


class _BoundThrow(partial[T]):
    def __eq__(self, other: object) -> bool:
        return isinstance(other, _BoundThrow) and (self.func, self.args) == (other.func, other.args)

    def __hash__(self) -> int:
        return hash((self.func, self.args))


def bind(play: Callable[[*Values, U], T], *values: *Values) -> Callable[[U], T]:
    """The throw `play(*values, dice)`. It equals any other with the same function and equal values.

    Sweeps and `balance` count equal throws once, so 800 ranges in three bands cost three counts. Pass a module-level
    function, which can depend on nothing but its values. A closure is correct too, but equals no other.
    """
    return _BoundThrow(play, *values)


class Die(NamedTuple):
    """A die to pick up, and what it is for."""

    sides: int
    label: str


class Alike(NamedTuple):
    """A handful of like dice. `names` has the copies of each face, if the faces are named.

    `hit` says which faces hit, if the rule reads nothing else. A player may then say only how many did.
    """

    size: int
    die: Die
    names: Mapping[str, int] = {}
    hit: str = ""


class WholeRule(Protocol[T]):
    """A rule that counts and rolls itself, as a game file's or a contest does. `roll` is given a `rolling.Roller`."""

    def count(self, budget: "Budget") -> "Ways[T]": ...

    def roll(self, roller: Any) -> T: ...


class Pool(NamedTuple):
    """Dice that try to beat one opposing die.

    The result is how many beat it, capped at `enough`, and their sum. With `add_all`, the sum is of all the dice.
    """

    dice: tuple[Die, ...]
    against: Die
    enough: int
    add_all: bool = False


class Dice(ABC):
    """The steps that a rule can take. A `read` turns faces into a result: the fewer results, the faster the count."""

    @abstractmethod
    def handful(self, dice: Sequence[Die], read: Callable[..., T]) -> T:
        """Roll a few dice together, and pass their faces to `read`."""

    @abstractmethod
    def total(self, dice: DiceSum, label: str) -> int:
        """Roll dice and add them up."""

    @abstractmethod
    def successes(self, count: int, die: Die, succeeds: Callable[[int], bool]) -> int:
        """Roll `count` identical dice, and count those that succeed."""

    @abstractmethod
    def pool(self, pool: Pool, read: Callable[[int, int], T]) -> T:
        """Roll a pool, and pass `read` how many dice beat the opposing one and their sum."""

    @abstractmethod
    def draw(
        self,
        pot: Mapping[str, int],
        count: int,
        worth: Callable[[str], U],
        fold: Callable[[T, U], T],
        start: T,
        read: Callable[[T], V],
    ) -> V:
        """Draw chits without putting them back, fold in what each is worth, and pass the result to `read`.

        The order of the chits must not matter.
        """

    @abstractmethod
    def step(self, throw: Throw[T]) -> T:
        """Play a sub-rule as one step, so that it is counted once and only its distinct results are followed."""

    @abstractmethod
    def repeat(self, times: int, label: str, throw: Throw[U], fold: Callable[[T, U], T], start: T) -> T:
        """Play a sub-rule several times, and fold the results into one."""

    @abstractmethod
    def each(self, throws: Sequence[Throw[U]], fold: Callable[[T, U], T], start: T) -> T:
        """Play several sub-rules, and fold the results into one."""

    @abstractmethod
    def opposed(self, first: Throw[T], second: Throw[U], judge: Callable[[T, U], V]) -> V:
        """Play two sub-rules, and judge one against the other."""

    @abstractmethod
    def clash(self, first: Throw[tuple[T, U]], second: Throw[tuple[T, U]], fate: Callable[[T, U], V]) -> tuple[V, V]:
        """Play two sides that each give `(own, threat)`. A side's fate is `fate(own, the other's threat)`."""

    @abstractmethod
    def whole(self, rule: WholeRule[T]) -> T:
        """Play a rule that has its own way to count, and so is not replayed for each path."""

    @abstractmethod
    def aside(self, dice: Callable[[], Sequence[Die]]) -> None:
        """Roll dice that the players need but that cannot change the outcome. Counting skips them."""

    @abstractmethod
    def say(self, words: Callable[[], str]) -> None:
        """Explain the step just taken. `words` is called only when there is a trace, and may give none."""

    @abstractmethod
    def last(self, count: int) -> list[Any]:
        """The latest faces, in the order thrown. Use it only inside `say` and `aside`: counting has no faces."""

    def roll(self, die: Die) -> int:
        """Roll one die."""
        return self.handful((die,), int)

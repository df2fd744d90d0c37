"""A rule's plan: the steps that are left when everything that depends on no dice has been worked out.

Each step does one thing, to names. A handful has a name of its own, apart from the plain value of the same name.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from firelane.gamefiles.faults import Fault, GameFaults, Mistake
from firelane.gamefiles.running.terms import FACE, YES, Known, Slot, Term, names_in

EACH_DIE = Slot(FACE)


class Line(NamedTuple):
    """A line of the file, for naming in a fault."""

    number: int
    text: str


class Stopped(Exception):
    """A mistake that stopped a rule, and its line."""

    def __init__(self, line: Line, mistake: Mistake) -> None:
        super().__init__(line, mistake)
        self.line, self.mistake = line, mistake

    def as_fault(self, faces: str = "") -> GameFaults:
        problem = self.mistake.problem + (f" It happens when the dice show: {faces}." if faces else "")
        return GameFaults([Fault(*self.line, problem, self.mistake.mend)])


@dataclass(slots=True, unsafe_hash=True)
class Set:
    line: Line
    target: str
    term: Term


@dataclass(slots=True, unsafe_hash=True)
class Roll:
    """Roll or draw a new handful. `bag` names the chits that are out of the bag, if it draws."""

    line: Line
    hand: str
    count: Term
    dice: Term
    label: str
    bag: str = ""


@dataclass(slots=True, unsafe_hash=True)
class Gather:
    """Make a handful of the dice in some others, which keep them too."""

    line: Line
    hand: str
    sources: tuple[str, ...]


@dataclass(slots=True, unsafe_hash=True)
class Read:
    """`count`, `total`, `highest`, `lowest`, `best` or `worst`. `label` is the name that the explanation gives it."""

    line: Line
    hand: str
    target: str
    function: str
    worth: Term = EACH_DIE
    test: Term = YES
    keep: Term = Known(1)  # noqa: RUF009 (terms never change)
    tested: bool = False
    label: str = ""
    silent: bool = False


@dataclass(slots=True, unsafe_hash=True)
class Reroll:
    line: Line
    hand: str
    test: Term
    most: Term
    label: str


@dataclass(slots=True, unsafe_hash=True)
class Explode:
    line: Line
    hand: str
    test: Term
    label: str


@dataclass(slots=True, unsafe_hash=True)
class Branch:
    line: Line
    condition: Term
    then: tuple["Step", ...]
    otherwise: tuple["Step", ...]


@dataclass(slots=True, unsafe_hash=True)
class Loop:
    """Run the body up to `times` times. Each pass sets the name `going`, and the loop ends if that is no."""

    line: Line
    times: Term
    going: str
    body: tuple["Step", ...]


@dataclass(slots=True, unsafe_hash=True)
class Say:
    """Explain something during a roll. Steps that differ only in their words are equal, as their odds are."""

    line: Line
    words: Callable[[dict[str, Any]], str] = field(compare=False)


Step: TypeAlias = Set | Roll | Gather | Read | Reroll | Explode | Branch | Loop | Say


def every_step(steps: Iterable[Step]) -> Iterator[Step]:
    """Some steps and all those inside them."""
    waiting = list(steps)
    while waiting:
        yield (step := waiting.pop())
        if isinstance(step, Branch):
            waiting += (*step.then, *step.otherwise)
        elif isinstance(step, Loop):
            waiting += step.body


def terms_of(step: Step) -> tuple[Term, ...]:
    """The terms that a step works out itself."""
    match step:
        case Set():
            return (step.term,)
        case Read():
            return step.worth, step.test, step.keep
        case Roll():
            return step.count, step.dice
        case Reroll():
            return step.test, step.most
        case Explode():
            return (step.test,)
        case Branch():
            return (step.condition,)
        case Loop():
            return (step.times,)
    return ()


def hands_read(step: Step) -> tuple[str, ...]:
    if isinstance(step, Read | Reroll | Explode):
        return (step.hand,)
    if isinstance(step, Roll):
        return (step.bag,) if step.bag else ()
    return step.sources if isinstance(step, Gather) else ()


def read_by(step: Step) -> set[str]:
    """The names and handfuls that a step itself reads."""
    return names_in(*terms_of(step)).union(hands_read(step))


def written_by(step: Step) -> tuple[str, ...]:
    """The name or handful that a step itself sets or changes."""
    if isinstance(step, Set | Read):
        return (step.target,)
    return (step.hand,) if isinstance(step, Roll | Gather | Reroll | Explode) else ()

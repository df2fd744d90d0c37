"""What is wrong with a game file, by line."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from firelane.gamefiles.limits import MOST_FAULTS
from firelane.text.errors import InputError, printable
from firelane.text.names import nearest
from firelane.text.words import count_of, listed

_LONGEST_LINE = 200
_LONGEST_MESSAGE = 500
_MOST_CHOICES = 12
_MOST_COMPARISONS = 3_000  # of spellings, for the hints in one file


class Fault(NamedTuple):
    """One fault: the file's line counted from 1, the line itself, what is wrong, and how to mend it."""

    line: int
    text: str
    problem: str
    mend: str = ""

    @property
    def message(self) -> str:
        return f"{self.problem} {self.mend}".strip()

    def __str__(self) -> str:
        text = self.text.strip().replace("\t", " ")
        shown = text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE] + "..."
        heading = f"Line {self.line}: {printable(shown)}".rstrip()
        return f"{heading}\n  {printable(self.message)}"


class GameFaults(InputError):
    """A game file cannot be used. `faults` lists why, in the order of the file."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(sorted(dict.fromkeys(faults), key=lambda fault: fault.line))
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join([f"The game has {count_of(len(self.faults), 'fault')}.", *map(str, self.faults)])


class Mistake(Exception):
    """Stops the reading of one line. Whoever knows the line turns it into a `Fault`."""

    def __init__(self, problem: str, mend: str = "") -> None:
        super().__init__(problem, mend)
        self.problem, self.mend = problem, mend

    @classmethod
    def of(cls, error: InputError) -> "Mistake":
        """An error from one of the shared readers, whose first sentence is the problem and the rest the mend."""
        problem, stop, mend = str(error).rpartition(". ")
        return cls(problem + stop.strip(), mend) if problem else cls(mend, "Correct it, or take it out.")


class Report:
    """Collects the faults of one file."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines
        self.faults: list[Fault] = []
        self._comparisons = 0
        self._guesses: dict[tuple[str, int], list[str]] = {}

    def fault(self, line: int, problem: str, mend: str) -> Fault:
        text = self.lines[line - 1] if line <= len(self.lines) else ""
        return Fault(line, text, _cut(problem), _cut(mend))

    def add(self, line: int, problem: str, mend: str) -> None:
        self.faults.append(self.fault(line, problem, mend))
        if len(self.faults) > MOST_FAULTS:
            self.faults.pop()
            raise self.stop(line, f"Reading stopped here, at the limit of {MOST_FAULTS} faults.", "Fix those first.")

    def stop(self, line: int, problem: str, mend: str) -> GameFaults:
        """The error for a fault after which nothing more is read."""
        return GameFaults([*self.faults, self.fault(line, problem, mend)])

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Record any `Mistake` or `InputError` as a fault of this line, and carry on after the block."""
        try:
            yield
        except GameFaults:
            raise
        except (Mistake, InputError) as error:
            mistake = error if isinstance(error, Mistake) else Mistake.of(error)
            self.add(line, mistake.problem, mistake.mend)

    def guesses(self, given: str, names: Collection[str]) -> list[str]:
        """The names that `given` may be a misspelling of. Comparing is slow, so a file gets only so much of it."""
        if self._comparisons > _MOST_COMPARISONS:
            return []
        short = tuple(name for name in list(names)[:1_000] if 0 < len(name) <= 60)
        key = (given, hash(short))
        if key not in self._guesses:
            self._comparisons += len(short) + 1
            self._guesses[key] = nearest(given[:60], short)
        return self._guesses[key]

    def slip_for(self, given: str, names: Collection[str]) -> str | None:
        """The name that `given` is surely a misspelling of. A new name is allowed here, so a longer one is no slip."""
        return next((name for name in self.guesses(given, names)[:1] if abs(len(name) - len(given)) <= 2), None)

    def suggest(self, given: str, names: Collection[str], otherwise: str = "", quote: str = "") -> str:
        """A mend for an unknown name: the nearest, or else `otherwise`, or else the choices."""
        if guesses := self.guesses(given, names):
            return f"Did you mean {listed(quote + name + quote for name in guesses[:3])}?"
        if otherwise or not names:
            return otherwise or "There are none to choose from."
        more = ", and others" if len(names) > _MOST_CHOICES else ""
        return f"Choose from: {', '.join(quote + name + quote for name in list(names)[:_MOST_CHOICES])}{more}."


def _cut(message: str) -> str:
    return message if len(message) <= _LONGEST_MESSAGE else message[:_LONGEST_MESSAGE] + "..."

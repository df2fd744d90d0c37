"""What is wrong with a game file, by line."""

from collections.abc import Iterable
from typing import NamedTuple

from firelane.text.errors import InputError, printable
from firelane.text.words import count_of

_LONGEST_LINE = 200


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

"""`--ask`: prompt for each handful of real dice. Prompts go to standard error, so output stays clean."""

import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

from firelane.dice.faces import ROLL_FOR_ME, DiceNeeded, hits_in, name_handful, read_faces
from firelane.text.errors import InputError, printable
from firelane.text.words import count_of, listed, sentence

T = TypeVar("T")

_MOST_NAMED = 10


def ask_for_dice(attempt: Callable[[list[object]], T], faces: list[object]) -> T:
    """Call `attempt` with the faces so far, asking for more until it has enough."""
    try:
        return attempt(faces)
    except DiceNeeded as first:
        needed = first
    _tell(
        f"Type what each die shows, in order. Type {ROLL_FOR_ME} to have one die rolled for you, or just press Enter "
        "to have them all rolled."
    )
    shortcut = ""
    while True:
        if needed.shortcut not in ("", shortcut):
            _tell(shortcut := needed.shortcut)
        typed = _ask(needed)
        try:
            return attempt(faces + typed)
        except DiceNeeded as next_needed:
            faces, needed = faces + typed, next_needed
        except InputError as error:
            _tell(str(error))


def _ask(needed: DiceNeeded) -> list[object]:
    count = len(needed.wanted)
    # The notes say what the dice need and then, in a battle, whose roll it is.
    if notes := getattr(needed, "__notes__", None):
        _tell(" ".join(f"{sentence(note)}." for note in reversed(notes)))
    while True:
        _tell(f"{_question(needed)}: ", end="")
        line = sys.stdin.readline()
        if not line:
            raise InputError(f"\nThe input ended while waiting for {name_handful(needed.wanted)}.")
        typed = read_faces(line) or [ROLL_FOR_ME] * count
        words = " ".join(map(str, typed)).lower()
        given = len(typed) - _spaces_in_names(words, needed.chits)
        if given <= count or (needed.hit and hits_in(words) is not None):
            return typed
        _tell(f"That is {given} faces, and this handful has {count_of(count, 'face')}.")


def _spaces_in_names(words: str, names: Sequence[str]) -> int:
    return sum(words.count(name) * name.count(" ") for name in names)


def _question(needed: DiceNeeded) -> str:
    names, handful = needed.chits, name_handful(needed.wanted)
    if needed.wanted[0].sides is None:
        return f"Draw {handful}, such as {names[2]} or {names[-1]}" if len(names) > 2 else f"Draw {handful}"
    return f"Roll {handful}, showing {listed(names)}" if 0 < len(names) <= _MOST_NAMED else f"Roll {handful}"


def _tell(text: str, end: str = "\n") -> None:
    print(printable(text), end=end, file=sys.stderr, flush=True)

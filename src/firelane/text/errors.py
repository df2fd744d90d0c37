"""What can go wrong, and how to say it to a player."""

import re
import unicodedata

LONGEST_QUOTE = 60


class InputError(ValueError):
    """Something given to Firelane cannot be used. The message says what, and what is allowed."""


class TooMuchWork(InputError):
    """A query is too large to work out exactly."""


class NoShot(Exception):
    """The rules allow no shot. This is an answer, not a fault: results carry it as `no_shot`."""


class ImpureRule(RuntimeError):
    """A rule asked for different dice when it was replayed with the same faces, so its odds would be wrong."""


class blaming:  # noqa: N801
    """Put the name of the input at fault before any `InputError`, and some advice after it."""

    def __init__(self, name: str, advice: str = "") -> None:
        self._name, self._advice = name, advice

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, InputError):
            raise InputError(f"{self._name}: {error} {self._advice}".rstrip()) from None


def printable(text: str) -> str:
    r"""Escape control characters, which a terminal would obey or use to reorder the text.

    >>> print(printable("red\x1b[31m"))
    red\x1b[31m
    """
    if text.isprintable():
        return text
    return "".join(ascii(letter)[1:-1] if _is_control(letter) else letter for letter in text)


def on_one_line(text: str) -> str:
    r"""Printable text for a line or a cell, in which a line break or a tab reads as a space.

    >>> on_one_line("Bridge blown.\r\n\r\nFord found.")
    'Bridge blown. Ford found.'
    """
    return text if text.isprintable() else printable(re.sub(r"[\t\r\n]+", " ", text))


def _is_control(letter: str) -> bool:
    reorders = "\u202a" <= letter <= "\u202e" or "\u2066" <= letter <= "\u2069"
    return reorders or unicodedata.category(letter) in {"Cc", "Cs", "Zl", "Zp"}


def quoted(given: object) -> str:
    """What the user gave, short and safe to show."""
    if isinstance(given, list | tuple | set):
        return "a list"
    if isinstance(given, dict):
        return "a table"
    if isinstance(given, int) and given.bit_length() > 128:
        return "a huge number"
    text = str(given).lower() if isinstance(given, bool) else str(given)
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "..."
    return f"'{printable(text)}'" if isinstance(given, str) else printable(text)

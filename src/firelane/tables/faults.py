"""The faults of one house-rule file, gathered so that they are reported together."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from firelane.core.errors import InputError
from firelane.tables.changes import dotted

MOST_FAULTS = 100


class Faults:
    def __init__(self) -> None:
        self._lines: dict[str, None] = {}

    def add(self, key: Iterable[str], message: object) -> None:
        self._lines[f"{dotted(key)}: {message}"] = None
        if len(self._lines) > MOST_FAULTS:
            *first, _ = self._lines
            raise _TooMany("\n".join([*first, f"Those are the first {MOST_FAULTS} faults. There are more."]))

    @contextmanager
    def at(self, *key: str) -> Iterator[None]:
        """Note an error at this key, and carry on after the block."""
        try:
            yield
        except _TooMany:
            raise
        except InputError as error:
            self.add(key, error)

    def report(self) -> None:
        if self._lines:
            raise InputError("\n".join(sorted(self._lines, key=lambda line: re.split("[.:]", line)[0])))


class _TooMany(InputError):
    """Finding the nearest name takes time, so a file of nothing but faults is not read to its end."""

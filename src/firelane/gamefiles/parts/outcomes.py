"""A rule's `result` line as the fields of an outcome, and an outcome in words."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any

from firelane.gamefiles.tables import fold
from firelane.gamefiles.tree import GameFile, Kind, Result, Type
from firelane.kit.procedure import Words
from firelane.text.words import number, spoken


def field_kind(value: Type, game: GameFile) -> type | Words:
    """`bool`, `int`, `Fraction`, or the words that it can be, in the order in which the game has them."""
    if not value.kind & (Kind.TEXT | Kind.ROW):
        return bool if value.kind == Kind.FLAG else int if value.whole else Fraction
    rows = [row.name for table in game.tables if table.name in value.tables for row in table.rows]
    text = fold(game.text)
    return Words(dict.fromkeys([*rows, *sorted(value.words, key=lambda word: (text.find(word), word))]))


def outcome_class(results: Sequence[Result], game: GameFile) -> type[tuple[Any, ...]]:
    """A rule's outcomes are plain tuples, since a result may have a name that Python forbids. This describes them."""
    kinds = {result.name: field_kind(result.value.type, game) for result in results}
    fields = {name: Annotated[str, kind] if isinstance(kind, Words) else kind for name, kind in kinds.items()}
    return type("Outcome", (tuple,), {"__annotations__": fields, "__new__": lambda cls, *values: values})


def singular(name: str) -> str | None:
    """The singular of a name that is an English plural.

    >>> [singular(name) for name in ("kills", "casualties", "successes", "damage", "stress")]
    ['kill', 'casualty', 'success', None, None]
    """
    if not name.endswith("s") or name.endswith(("ss", "us", "is")):
        return None
    return re.sub(r"(?<=ss)es$|(?<=[cs]h)es$|(?<=x)es$|s$", "", re.sub(r"(?<=..)ies$", "ys", name))


def amount_of(value: int | Fraction, name: str) -> str:
    """
    >>> amount_of(1, "hits"), amount_of(3, "hits"), amount_of(7, "damage")
    ('1 hit', '3 hits', 'damage 7')
    """
    name = spoken(name)
    one = singular(name)
    return f"{number(value)} {one if value == 1 else name}" if one else f"{name} {number(value)}"


def in_words(names: Sequence[str], outcome: Sequence[Any]) -> str:
    def said(name: str, value: Any) -> str:
        if isinstance(value, bool):
            return spoken(name) if value else f"not {spoken(name)}"
        if isinstance(value, str):
            return value if len(names) == 1 else f"{spoken(name)}: {value}"
        return amount_of(value, name)

    return ", ".join(said(name, value) for name, value in zip(names, outcome, strict=True))

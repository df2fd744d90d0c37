"""The names of one rule, and their types at the line being checked."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from firelane.gamefiles import tree
from firelane.gamefiles.faults import Mistake
from firelane.gamefiles.grammar import VARIABLE_DIE
from firelane.gamefiles.kinds import FLAG, NUMBER, UNKNOWN, either
from firelane.gamefiles.library import Library
from firelane.gamefiles.tables import as_typed, fold
from firelane.gamefiles.tree import Expression, Kind, Type
from firelane.text.errors import quoted


class Slot(NamedTuple):
    """A name's type at some line, and whether it is text or a row that may still be unset there."""

    type: Type
    unset: bool = False


class State(NamedTuple):
    """What holds at some line: the names set so far, and whether any dice may have been rolled."""

    slots: dict[str, Slot]
    rolled: bool


class Names:
    """`everywhere` counts the lines that ask for or set each name. `first` is the type that each is first set to."""

    def __init__(self, library: Library, everywhere: Iterable[str]) -> None:
        self.library = library
        self.everywhere = Counter(everywhere)
        self.first: dict[str, Type] = {}
        self.read_names: set[str] = set()
        self.read_early: set[str] = set()  # before their first type was known
        self.slots: dict[str, Slot] = {}
        self.rolled = False
        self.guarded = False  # whether the line being checked runs only under some condition
        self.settled = False  # whether all that can be learnt about types has been
        self._texts: dict[str, frozenset[str]] = {}

    def state(self) -> State:
        self.library.spend(len(self.slots) // 100)
        return State(dict(self.slots), self.rolled)

    def restore(self, state: State) -> None:
        self.slots, self.rolled = dict(state.slots), state.rolled

    def merge(self, other: State) -> None:
        """Allow for a second way of reaching this line."""
        self.library.spend(len(self.slots) // 20)
        self.rolled |= other.rolled
        for name in self.slots.keys() | other.slots.keys():
            ours, theirs = self.slots.get(name), other.slots.get(name)
            if ours is not theirs:
                self.library.spend()
                self.slots[name] = self.either(ours or self._unset(name), theirs or self._unset(name))

    def either(self, one: Slot, other: Slot) -> Slot:
        self.library.spend((len(one.type.words) + len(other.type.words)) // 200)
        return Slot(either(one.type, other.type), one.unset or other.unset)

    def start(self, name: str) -> Type | None:
        """What a name is until it is set. Text and rows have no such value."""
        first = self.first.get(name, NUMBER if self.settled else UNKNOWN)
        if first.kind in Kind.HANDFUL:
            return first._replace(on_dice=False)
        if first.kind == Kind.FLAG:
            return FLAG
        return NUMBER if first.kind & (Kind.NUMBER | Kind.FLAG | Kind.DICE) else None

    def _unset(self, name: str) -> Slot:
        if name not in self.first:
            self.read_early.add(name)
        start = self.start(name)
        return Slot(UNKNOWN, unset=True) if start is None else Slot(start)

    def set(self, name: str, value: Type, conditional: bool = False) -> None:
        if value.kind:
            self.first.setdefault(name, value)
        if not value.words <= self.texts(name):
            self.library.spend((len(value.words) + len(self.texts(name))) // 200)
            self._texts[name] = self.texts(name) | value.words
        slot = Slot(value)
        if conditional and value.kind:
            slot = self.either(slot, self.slots.get(name) or self._unset(name))
        self.slots[name] = slot

    def texts(self, name: str) -> frozenset[str]:
        """All the text that any line sets a name to."""
        return self._texts.get(name, frozenset())

    def kind_of(self, name: str) -> Kind:
        return self.slots[name].type.kind if name in self.slots else Kind(0)

    def has_rows(self, name: str) -> bool:
        """Whether a name holds a row or named faces here, and so hides a table of the same name."""
        return name in self.slots and (bool(self.slots[name].type.tables) or not self.kind_of(name))

    def guessed(self, expression: Expression) -> bool:
        return any(not part.type.kind for part in tree.walk(expression))

    def read(self, name: str, counts: bool = True) -> Expression:
        if name not in self.everywhere:
            raise self._unknown(name)
        if counts:
            self.read_names.add(name)
        slot = self.slots.get(name) or self._unset(name)
        # Several conditions may cover every case between them, so then it is left for the roll to find out.
        if slot.unset and (not slot.type.kind or (self.everywhere[name] == 1 and not self.guarded)):
            when = "may not have been set" if slot.type.kind else "has not been set"
            example = min(slot.type.words, default="") if slot.type.tables else "no effect"
            mend = f'Give it a value first, on a line with no condition, such as {name} = "{example}".'
            raise Mistake(f"{name} is text or a row, and {when} by this line.", mend)
        return tree.Name(name, type=slot.type)

    def _unknown(self, name: str) -> Mistake:
        library, text = self.library, fold(name)
        if name in library.typed:
            mend = f"Look a row up, as in {name}[key], or ask for one: ask x from {name}."
            return Mistake(f"{name} is a whole table, and not a value.", mend)
        library.spend(len(self.slots) // 10 + len(library.tables))
        if any(text in value.words for value in (*(slot.type for slot in self.slots.values()), *library.rows.values())):
            return Mistake(f"Nothing is called {quoted(name)}, and text needs quotes.", f'Write "{text}".')
        if (dice := re.fullmatch(r"(\w+?)_?(d\d+)", name)) and dice[1] in self.everywhere:
            return Mistake(f"Nothing is called {quoted(name)}.", f"Put a space before the die: {dice[1]} {dice[2]}.")
        if (die := re.fullmatch(r"\d*d_?(\w*)", name)) and (not die[1] or die[1] in self.everywhere):
            return Mistake(VARIABLE_DIE.problem, VARIABLE_DIE.mend)
        return Mistake(f"Nothing is called {quoted(name)}.", self._mend(name))

    def _mend(self, name: str) -> str:
        if name in ("true", "false"):
            return f"Write {'yes' if name == 'true' else 'no'}."
        if name[0].isdigit():
            return "A number in a rule has no unit or letter. Write the number alone, or dice as in 2d6."
        for holder, slot in self.slots.items():
            for table in self.library.tables_of(slot.type):
                self.library.spend(len(table.columns))
                if any(as_typed(column.name) == name for column in table.columns):
                    return f"It is a column of {quoted(table.title)}, so write {holder}.{name}."
        otherwise = f'Ask for it, or set it first. If it is text, write "{fold(name)}".'
        return self.library.report.suggest(name, [*self.everywhere, *self.library.typed], otherwise)

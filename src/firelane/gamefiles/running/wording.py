"""The words of an explained roll."""

import operator
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from math import ceil, floor
from typing import Any

from firelane.dice.trace import Working
from firelane.gamefiles import tree
from firelane.gamefiles.faults import Mistake
from firelane.gamefiles.running import values
from firelane.gamefiles.running.dice import Die, pick_up
from firelane.gamefiles.running.steps import Read, Roll, Step
from firelane.gamefiles.running.terms import FACE, Apply, Fallback, Known, Names, ShortCircuit, Term, cost_of, names_in
from firelane.gamefiles.running.values import shown
from firelane.gamefiles.tables import Number, Row
from firelane.text.words import listed, spoken

_SIGNS = {function: sign for sign, function in (*values.OPERATORS.items(), *values.NUMERIC_OPERATORS.items())}
_FUNCTIONS = {min: "min", max: "max", abs: "abs", ceil: "round up", floor: "round down"}
_MOST_LISTED = 8
_MOST_WORK_FOR_WORDS = 2_000


def too_much_work() -> Mistake:
    return Mistake("This rule is past the limit on work for one roll.", "Use fewer passes or fewer dice.")


def signed(change: Number) -> str:
    return f"{'+' if change > 0 else ''}{shown(change)}"


def right_side(line: tree.Assign | tree.Modify) -> str:
    """What a line sets or adds, as its author wrote it."""
    return re.split(r"\sif\s", line.text.partition("=")[2], maxsplit=1, flags=re.IGNORECASE)[0].strip()


def refusal(line: tree.Refuse) -> str:
    """Why there is no shot, if its line gives no reason: its condition."""
    return _condition(line.text)


def _condition(line: str) -> str:
    """What follows the `if` of a line, without its colon or its reason.

    >>> _condition('hits += 1 if face = "aim" "focus"'), _condition('else if face = "aim":')
    ('face = "aim"', 'face = "aim"')
    """
    written = re.split(r"\bif\b", line, maxsplit=1, flags=re.IGNORECASE)[-1].strip().removesuffix(":")
    return re.sub(r'(?<=[\w")\]])\s+"[^"]*"$', "", written)


class Reason:
    """Why a modifier applies: its own reason, or else what it read, such as `moved` or `cover: soft`."""

    def __init__(self, line: tree.Modify, condition: tree.Expression | None, read: Callable[[str], Term]) -> None:
        self._line = line
        self._read: dict[str, Term] = {}
        if not line.reason:
            for part in filter(None, (line.amount, condition)):
                for node in tree.walk(part):
                    if isinstance(node, tree.Name) and node.type.kind != tree.Kind.HANDFUL:
                        self._read[node.name] = read(node.name)

    def words(self, names: Names) -> str:
        # A name that the line skipped may have no value yet.
        found = [
            (spoken(name), term.known if isinstance(term, Known) else names.get(name))
            for name, term in self._read.items()
        ]
        told = [
            name if value is True else f"not {name}" if value is False else f"{name}: {shown(value)}"
            for name, value in found
            if value is not None
        ]
        return self._line.reason or ", ".join(told) or self._line.text


def modifier(line: tree.Modify, amount: Term, after: Term, reason: Reason, names: Names) -> str:
    if not (change := line.sign * amount.value(names)):
        return ""
    words = reason.words(names)
    why = "" if words == line.text else f" ({words})"
    return f"{spoken(line.name)} {signed(change)}{why}, making {shown(after.value(names))}"


def name_set(name: str, term: Term, names: Names) -> str:
    value, how = shown(term.value(names)), _worked(term, names)
    return f"{spoken(name)}: {value}" + ("" if how == value else f", from {how}")


def test_made(line: str, term: Term, names: Names) -> str:
    """A condition that dice decide. A bare yes or no has been explained already."""
    value, how = shown(bool(term.value(names))), _worked(term, names)
    return "" if how.removeprefix("not ") in ("yes", "no") else f"{_condition(line)}? {value}, from {how}"


def _worked(term: Term, names: Names, inner: bool = False) -> str:
    """A term with the values of its names written in."""
    if isinstance(term, Fallback):
        try:
            term.parts[0].value(names)
        except values.Missed:
            return _worked(term.parts[1], names, inner)
        return _worked(term.parts[0], names, inner)
    if isinstance(term, ShortCircuit):
        left, right = term.parts
        if bool(left.value(names)) is term.stops_on:
            return _worked(left, names, inner)
        text = f"{_worked(left, names)} {'or' if term.stops_on else 'and'} {_worked(right, names)}"
        return f"({text})" if inner else text
    if not isinstance(term, Apply):
        return shown(term.value(names))
    function, parts = term.function, term.parts
    if function in _SIGNS:
        chained = isinstance(parts[0], Apply) and _binds_first(parts[0].function, function)
        text = f"{_worked(parts[0], names, not chained)} {_SIGNS[function]} {_worked(parts[1], names, True)}"
        return f"({text})" if inner else text
    if function in _FUNCTIONS:
        return f"{_FUNCTIONS[function]}({', '.join(_worked(part, names) for part in parts)})"
    if function is values.divide_and_round_down:
        return f"round down({_worked(Apply(values.divide, parts), names)})"
    if function is operator.not_:
        return f"not {_worked(parts[0], names, True)}"
    if function is values.cell_of or function is values.row_of:
        place = _place(term, names)
        return f"{shown(term.value(names))} [{place}]" if inner else place
    return shown(term.value(names))


def _binds_first(inner: Callable[..., Any], outer: Callable[..., Any]) -> bool:
    """Whether an operator on the left of another needs no brackets."""
    sums, products = (values.add, values.subtract), (values.multiply, values.divide)
    return inner in products or (inner in sums and outer not in products)


def _place(look_up: Apply, names: Names) -> str:
    charts, where, key, _ = (part.value(names) for part in look_up.parts)
    if look_up.function is values.row_of:
        return f"the {charts.tables[where].title} table at {_worked(look_up.parts[2], names)}"
    table, row = charts.tables[where.table], look_up.parts[1]
    found_by = _worked(row.parts[2], names) if isinstance(row, Apply) and row.function is values.row_of else ""
    heading = table.rows[where.place].written
    reached = f" (for {found_by})" if found_by and found_by != where.name else ""
    return f"the {table.title} table, row {heading}{reached}, column {table.columns[table.find_column(key)].written}"


def passing_faces(die: Die, test: Term, names: Names) -> list[Any] | None:
    """The faces that meet a test, unless they are too much work to list or some face is a mistake."""
    if len(die.faces) * cost_of(test) > _MOST_WORK_FOR_WORDS:
        return None
    scope = {name: names[name] for name in names_in(test)}
    try:
        return [face for face in die.faces if test.value(scope | {FACE: face})]
    except Mistake:
        return None


def faces_in_words(die: Die, faces: Sequence[Any] | None) -> str:
    """`4 or more`, `1 or 6`, `hit or crit`. There are no words for none of the faces, or for a long list."""
    if not faces:
        return ""
    if len(faces) > 1 and not isinstance(faces[0], Row) and faces[-1] - faces[0] == len(faces) - 1:
        if faces[-1] == die.faces[-1]:
            return f"{faces[0]} or more"
        return f"{faces[-1]} or less" if faces[0] == die.faces[0] else f"{faces[0]} to {faces[-1]}"
    return listed(map(shown, faces)) if len(faces) <= _MOST_LISTED else ""


def test_in_words(kinds: Sequence[Die], test: Term, names: Names) -> str:
    """What a die must show to meet a test, if the same words do for every kind of die in a handful."""
    words = {faces_in_words(die, passing_faces(die, test, names)) for die in kinds}
    return words.pop() if len(words) == 1 else ""


def reading(step: Read, value: Any, dice: int, need: str, keep: int, whose: str) -> str:
    """What a reading of a handful found. `whose` is the handful's name, if it has one."""
    which = f"showing {need}" if need else "meeting the test"
    if step.function == "count":
        found = f"{value} of {dice} {which}" if dice else "0, as there are no dice"
        return f"{label}: {found}" if (label := step.label or whose) else found
    how = f"{step.function} {keep}" if step.function in ("highest", "lowest") and keep != 1 else step.function
    how += f" of those {which}" if step.tested else ""
    if step.label:
        return f"{step.label}: {shown(value)} ({how})"
    return f"{whose} {how}: {shown(value)}".lstrip()


def say_what_is_needed(steps: Sequence[Step], working: Working) -> None:
    """Tell whoever picks up a handful what its dice need, where the next step counts them against a known test."""
    for roll, read in pairwise(steps):
        if not (isinstance(roll, Roll) and isinstance(read, Read) and read.hand == roll.hand):
            continue
        if read.function == "count" and isinstance(roll.dice, Known) and not names_in(read.test):
            with suppress(Mistake):  # the roll reports it, if any dice are rolled
                if need := test_in_words(list(pick_up(1, roll.dice.known).dice), read.test, {}):
                    working.need(f"each needs {need}", roll.label)

"""A rule's lines as sentences, for a player who has only the printed sheet."""

import re
from collections.abc import Iterable

from firelane.gamefiles import tree
from firelane.gamefiles.writing import written
from firelane.text.words import sentence, spoken

_SIGNS = {" >= ": " \u2265 ", " <= ": " \u2264 ", " != ": " \u2260 ", " * ": " \u00d7 "}
_TESTS = {">=": "{} or more", "<=": "{} or less", ">": "over {}", "<": "under {}", "=": "{}", "!=": "anything but {}"}
_LIMITS = {"min": "at most", "max": "at least"}


def steps_of(rule: tree.Rule) -> list[str]:
    """Brackets hold the lines under an `if` or a `repeat`. A whole step needs none round it."""
    return [f"{sentence(_branches(line) if isinstance(line, tree.If) else _line(line))}." for line in rule.body]


def modifier_in_words(line: tree.Modify) -> str:
    """`add 1 to needed if moved`."""
    return _line(line)


def in_plain_words(expression: tree.Expression, die: str = "the die") -> str:
    """`weapon.reach / 2` as `weapon's reach / 2`."""
    match expression:
        case tree.AsNumber(value) | tree.Reading("total", tree.Name() as value, tree.Face(), None):
            return in_plain_words(value, die)
        case tree.Call("min" | "max" as function, (value, tree.Constant() as limit)):
            return f"{in_plain_words(value, die)} ({_LIMITS[function]} {written(limit)})"
    text = re.sub(r"total\((roll [^()]*|\w+)\)", r"\1", written(expression, die))
    text = re.sub(r"(?<=[^\W\d]|\])\.(?=[^\W\d])", lambda dot: "'s ", text).replace("s's ", "s' ")
    for sign, printed in _SIGNS.items():
        text = text.replace(sign, printed)
    return text.replace("_", " ").replace('"', "")


def _test_of_a_die(test: tree.Expression) -> str:
    match test:
        case tree.Comparison(operator, tree.Face() | tree.AsNumber(tree.Face()), mark):
            return "that shows " + _TESTS[operator].format(in_plain_words(mark))
        case tree.Constant(True):
            return ""
    return f"where {in_plain_words(test)}"


def _setting(line: tree.Assign) -> str:
    name = spoken(line.name)
    match line.value:
        case tree.Reading("count", tree.Roll() | tree.RollFaces() as dice, _, test) if test:
            return f"{name}: {in_plain_words(dice)}, and count each die {_test_of_a_die(test)}"
        case tree.Reading("count", tree.Name(handful), _, test) if test:
            return f"{name}: count each die of {spoken(handful)} {_test_of_a_die(test)}"
        case value if value.type.kind == tree.Kind.FLAG and not isinstance(value, tree.Constant):
            return f"{name}: yes if {in_plain_words(value)}"
    return f"{name}: {in_plain_words(line.value)}"


def _lines(lines: Iterable[tree.Statement]) -> str:
    return "; ".join(map(_line, lines))


def _branches(line: tree.If) -> str:
    """A loop, since a chain of `else if` can be too long for recursion."""
    said = [f"if {in_plain_words(line.condition)}: {_lines(line.then)}"]
    while len(line.otherwise) == 1 and isinstance(following := line.otherwise[0], tree.If):
        line = following
        said.append(f"if {in_plain_words(line.condition)}: {_lines(line.then)}")
    return ". Otherwise, ".join([*said, *([_lines(line.otherwise)] if line.otherwise else [])])


def _line(line: tree.Statement) -> str:
    match line:
        case tree.If():
            return f"[{_branches(line)}]"
        case tree.Repeat(times, condition, body):
            lasting = f", while {in_plain_words(condition)}" if condition else ""
            return f"repeat {in_plain_words(times)} times{lasting}: [{_lines(body)}]"
        case tree.Assign():
            said = _setting(line)
        case tree.Modify(name, _, sign, amount):
            said = (
                f"{'add' if sign > 0 else 'take'} {in_plain_words(amount)} {'to' if sign > 0 else 'off'} {spoken(name)}"
            )
        case tree.Refuse():
            said = "no shot"
        case tree.Reroll(name, test, most):
            how_many = f"up to {in_plain_words(most)} dice, each" if most else "each die"
            said = f"in {spoken(name)}, reroll {how_many} {_test_of_a_die(test)}".rstrip()
        case tree.Explode(name, test):
            said = f"in {spoken(name)}, add a fresh die for each die {_test_of_a_die(test)}".rstrip()
    only_if = f" if {in_plain_words(line.condition)}" if line.condition else ""
    return said + only_if + (f" ({line.reason})" if line.reason else "")

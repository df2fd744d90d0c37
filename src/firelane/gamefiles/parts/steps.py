"""A rule's lines as sentences, for a player who has only the printed sheet.

A name is capitalised, as a rulebook does with its own terms, so that `to_hit` stands out in a sentence.
"""

from collections.abc import Iterable, Iterator

from firelane.dice.notation import DiceSum
from firelane.gamefiles import tree
from firelane.gamefiles.tree import Expression
from firelane.gamefiles.writing import written_value
from firelane.kit.paper import Steps
from firelane.text.words import listed, sentence, spoken

_IS = {">=": "is at least", "<=": "is at most", ">": "is over", "<": "is under", "=": "is", "!=": "is not"}
_SHOWING = {">=": "{} or more", "<=": "{} or less", ">": "over {}", "<": "under {}", "=": "{}", "!=": "anything but {}"}
_LIMITS = {"min": ("at most", "lower", "lowest"), "max": ("at least", "higher", "highest")}
_AFTER = {"round_up": "rounded up", "round_down": "rounded down", "abs": "ignoring any minus sign"}
_SIGNS = {"*": "\N{MULTIPLICATION SIGN}", "-": "\N{MINUS SIGN}"}
# How tightly each operator binds. A phrase with a comma in it is looser than any.
_LEVELS = {"or": 1, "and": 2, "+": 5, "-": 5, "*": 6, "/": 6}
_CLAUSE, _NOT, _COMPARISON, _PHRASE, _WORD = 0, 3, 4, 4.5, 7


def steps_of(rule: tree.Rule) -> Steps:
    """The lines under an `if` or a `repeat` are indented."""
    lines = list(_lines(rule.body, 0))
    return Steps([sentence(text) for _, text in lines], [depth for depth, _ in lines])


def term(name: str) -> str:
    return sentence(spoken(name))


def _lines(lines: Iterable[tree.Statement], depth: int) -> Iterator[tuple[int, str]]:
    for line in lines:
        if isinstance(line, tree.If):
            yield from _branches(line, depth)
        elif isinstance(line, tree.Repeat):
            lasting = f", for as long as {_said(line.condition)}" if line.condition else ""
            yield depth, f"do this {_times(line.times)}{lasting}:"
            yield from _lines(line.body, depth + 1)
        else:
            yield depth, f"{step_in_words(line)}."


def _branches(first: tree.If, depth: int) -> Iterator[tuple[int, str]]:
    for line in first.chain():
        yield depth, f"{'if' if line is first else 'otherwise, if'} {_said(line.condition)}:"
        yield from _lines(line.then, depth + 1)
    if line.otherwise:
        yield depth, "otherwise:"
        yield from _lines(line.otherwise, depth + 1)


def step_in_words(line: tree.Assign | tree.Modify | tree.Refuse | tree.Reroll | tree.Explode) -> str:
    """`add 1 to Needed if Moved`."""
    condition = _said(line.condition) if line.condition else ""
    reason = f" ({line.reason})" if line.reason else ""
    match line:
        case tree.Modify(name, _, sign, amount):
            said = ("add {} to {}" if sign > 0 else "take {} off {}").format(_at(_NOT, amount), term(name))
            return said + (f" if {condition}" if condition else "") + reason
        case tree.Refuse():
            return "there is no shot" + (f" if {condition}" if condition else "") + reason
        case tree.Assign():
            said = _setting(line)
        case tree.Reroll(name, test, most):
            how_many = f"the dice in {term(name)}{_which(test)}"
            said = f"reroll {how_many}" + (f", but no more of them than {_said(most)}" if most else "")
        case tree.Explode(name, test):
            said = f"add an extra die to {term(name)} for each die{_which(test)}, new ones included"
    return (f"if {condition}, " if condition else "") + said + reason


def _setting(line: tree.Assign) -> str:
    name = term(line.name)
    match line.value:
        case tree.Reading("count", handful, _, test) if test and _is_a_roll(handful):
            return f"for {name}, {_rolling(handful)}, and count those{_which(test)}"
        case tree.Reading("total", handful, tree.Face(), None) if _is_a_roll(handful):
            return f"for {name}, {_rolling(handful)}"
        case value if _is_a_roll(value):
            return f"for {name}, {_rolling(value)}"
        case value if value.type.kind == tree.Kind.FLAG and not isinstance(value, tree.Constant):
            return f"it counts as {name} if {_said(value)}"
    return f"set {name} to {_said(line.value)}"


def _is_a_roll(value: Expression) -> bool:
    return isinstance(value, tree.Roll | tree.RollFaces | tree.Join)


def _times(count: Expression) -> str:
    if isinstance(count, tree.Constant):
        return "once" if count.value == 1 else f"{_said(count)} times"
    return f"as many times as {_at(_PHRASE, count)}"


def _rolling(roll: Expression) -> str:
    """As an instruction: `roll as many d6 as Hits`."""
    if isinstance(roll, tree.Join):
        return f"{_rolling(roll.left)}, and with that {_rolling(roll.right)}"
    if isinstance(roll, tree.RollFaces) and roll.draw:
        return f"draw {_dice(roll)}"
    return f"roll {_dice(roll)}" if _is_a_roll(roll) else f"take {_said(roll)}"


def _dice(roll: Expression) -> str:
    match roll:
        case tree.Join(left, right):
            return f"{_dice(left)} together with {_dice(right)}"
        case tree.RollFaces(tree.Constant() as count, table, True):
            return f"{_said(count)} from {term(table)}"
        case tree.RollFaces(count, table, True):
            return f"as many from {term(table)} as {_at(_PHRASE, count)}"
        case tree.RollFaces(count, table):
            dice = f"the {term(table)}"
        case tree.Roll(count, kind):
            dice = _at(_PHRASE, kind)
            if isinstance(kind, tree.Constant) and isinstance(kind.value, DiceSum) and dice[1:].isdigit():
                if not isinstance(count, tree.Constant):
                    return f"as many {dice} as {_at(_PHRASE, count)}"
                return dice if count.value == 1 else f"{_said(count)}{dice}"
        case _:
            return _said(roll)
    return dice if isinstance(count, tree.Constant) and count.value == 1 else f"{dice} {_times(count)}"


def _which(test: Expression | None) -> str:
    """The words after `dice` that say which of them a test picks."""
    match test:
        case None | tree.Constant(True):
            return ""
        case tree.Comparison(operator, tree.Face() | tree.AsNumber(tree.Face()), mark):
            shown = _at(_PHRASE, mark)
            if operator == ">=" and not isinstance(mark, tree.Constant | tree.Call):
                return f" showing at least {shown}"
            return f" showing {_SHOWING[operator].format(shown)}"
    return f" where {_said(test)}"


def _said(expression: Expression) -> str:
    return _words(expression)[0]


def _at(level: float, expression: Expression) -> str:
    text, binds = _words(expression)
    return text if binds >= level else f"({text})"


def _amount(level: float, expression: Expression) -> str:
    """A part of a sum, in which yes counts as 1."""
    return f"(1 if {_said(expression)})" if expression.type.kind == tree.Kind.FLAG else _at(level, expression)


def _words(expression: Expression) -> tuple[str, float]:
    """The words, and how tightly they hold together."""
    match expression:
        case tree.AsNumber(value):
            return _words(value)
        case tree.Constant(value):
            return value if isinstance(value, str) else written_value(value), _WORD
        case tree.Name(name):
            return term(name), _WORD
        case tree.Arithmetic("-", tree.Constant(0), right):
            return f"{_SIGNS['-']}{_at(_WORD, right)}", _WORD
        case tree.Arithmetic(sign, left, right) | tree.Logic(sign, left, right):
            level, side = _LEVELS[sign], _amount if isinstance(expression, tree.Arithmetic) else _at
            return f"{side(level, left)} {_SIGNS.get(sign, sign)} {side(level + 1, right)}", level
        case tree.Comparison(operator, left, right):
            return f"{_at(_PHRASE, left)} {_IS[operator]} {_at(_PHRASE, right)}", _COMPARISON
        case tree.Not(value):
            return f"not {_at(_WORD, value)}", _NOT
        case tree.Otherwise(value, fallback):
            return f"{_said(value)} (or {_said(fallback)} if there is none)", _PHRASE
    return _compound(expression)


def _compound(expression: Expression) -> tuple[str, float]:
    match expression:
        case tree.Call():
            return _call(expression)
        case tree.RowOf() | tree.CellOf():
            return _look_up(expression)
        case tree.Reading():
            return _reading(expression)
        case tree.Face():
            return "the die", _WORD
    dice = _dice(expression)
    return f"a {'draw' if getattr(expression, 'draw', False) else 'roll'} of {dice}", _PHRASE if " " in dice else _WORD


def _call(call: tree.Call) -> tuple[str, float]:
    if call.function in _AFTER:
        return f"{_at(_PHRASE, call.arguments[0])}, {_AFTER[call.function]}", _CLAUSE
    limit, of_two, of_several = _LIMITS[call.function]
    match call.arguments:
        case (value, tree.Constant() as bound) | (tree.Constant() as bound, value):
            words, binds = _words(value)
            if binds == _WORD:
                return f"{words} ({limit} {_said(bound)})", _PHRASE
            return f"{words}, but {limit} {_said(bound)}", _CLAUSE
    choices = listed([_at(_PHRASE, one) for one in call.arguments], "and")
    return f"the {of_two if len(call.arguments) == 2 else of_several} of {choices}", _COMPARISON


def _look_up(found: tree.RowOf | tree.CellOf) -> tuple[str, float]:
    match found:
        case tree.RowOf(table, key):
            return f"the row of {term(table)} for {_at(_PHRASE, key)}", _PHRASE
        case tree.CellOf(tree.RowOf(table, row), tree.Constant(str(column))):
            return f"the {term(column)} in {term(table)} for {_at(_PHRASE, row)}", _PHRASE
        case tree.CellOf(tree.RowOf(table, row), key):
            return f"the cell of {term(table)} at row {_at(_WORD, row)}, column {_at(_WORD, key)}", _COMPARISON
        case tree.CellOf(tree.Name() | tree.Face() as owner, tree.Constant(str(column))):
            name = _said(owner)
            return f"{name}'{'' if name.endswith('s') else 's'} {term(column)}", _WORD
    return f"the entry for {_at(_WORD, found.key)} in {_at(_WORD, found.row)}", _PHRASE


def _reading(reading: tree.Reading) -> tuple[str, float]:
    handful, which = _at(_PHRASE, reading.handful), _which(reading.test)
    cells = (part.key for part in tree.walk(reading.value) if isinstance(part, tree.CellOf))
    worth = next((sentence(_said(key)) for key in cells), "")
    if reading.function == "count":
        return f"the number of dice in {handful}{which}", _PHRASE
    if reading.function == "total" and not (which or worth):
        return _words(reading.handful)
    if reading.function == "total":
        return f"the total {worth + ' ' if worth else ''}of the dice in {handful}{which}", _PHRASE
    if reading.function in ("best", "worst"):
        return (
            f"the face with the {'highest' if reading.function == 'best' else 'lowest'} {worth} in {handful}",
            _PHRASE,
        )
    if reading.keep:
        return f"the total of the {reading.function} {_at(_WORD, reading.keep)} in {handful}{which}", _PHRASE
    return f"the {reading.function} {worth or 'die'} in {handful}{which}", _PHRASE

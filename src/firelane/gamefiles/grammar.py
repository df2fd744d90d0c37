"""The grammar of a rule's lines, and what to say when a line does not follow it."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple, cast

from lark import Lark, Token, Tree, UnexpectedInput

from firelane.gamefiles.faults import Mistake, Report
from firelane.gamefiles.limits import LONGEST_CHAIN
from firelane.gamefiles.tokens import RESERVED, Word
from firelane.text.errors import quoted

_GRAMMAR = """
?start: step
    | _IF either _COLON                            -> if
    | _ELSE _IF either _COLON                      -> else_if
    | _ELSE _COLON                                 -> else
    | _REPEAT either [_WHILE either] _COLON        -> repeat
step: action [_IF either] [TEXT]
action: NAME EQUALS either                         -> assign
    | NAME MODIFY either                           -> modify
    | _NO _SHOT                                    -> refuse
    | _REROLL [either _OF] either                  -> reroll
    | _EXPLODE either                              -> explode
    | _CHANCE either                               -> chance

?either: both | either _OR both                    -> or
?both: negation | both _AND negation               -> and
?negation: comparison | _NOT negation              -> not
?comparison: sum | sum (COMPARE | EQUALS) sum      -> compare
?sum: product | sum (PLUS | MINUS) product         -> arithmetic
?product: signed | product TIMES signed            -> arithmetic
?signed: fallback | (PLUS | MINUS) signed          -> sign
?fallback: joined | joined _OTHERWISE signed       -> otherwise
?joined: rolled | joined _WITH rolled              -> join
?rolled: value
    | (ROLL | DRAW) value [value]                  -> roll
    | TEXT                                         -> text
    | _YES                                         -> yes
    | _NO                                          -> no
?value: NUMBER                                     -> number
    | DICE                                         -> dice
    | NAME                                         -> name
    | _OPEN either _CLOSE
    | FUNCTION _OPEN either (_COMMA either)* _CLOSE -> call
    | value _DOT NAME                              -> column
    | value _OPEN_KEY either _CLOSE_KEY            -> key

%declare _IF _ELSE _REPEAT _WHILE _NO _SHOT _YES _REROLL _OF _EXPLODE _CHANCE _OR _AND _NOT _OTHERWISE _WITH
%declare ROLL DRAW NAME FUNCTION NUMBER DICE TEXT COMPARE EQUALS MODIFY PLUS MINUS TIMES
%declare _COLON _COMMA _DOT _OPEN _CLOSE _OPEN_KEY _CLOSE_KEY
"""
_FIRST_WORDS = ("ask", "result", "chance", "repeat", "reroll", "explode", "firer", "target", "else", "if")
_SIDES_BY_NAME = "Put the dice in a table's cells or ask for them `as dice`, and roll that: roll skill.die."
VARIABLE_DIE = Mistake("A die's number of sides must be written out, as in d6.", _SIDES_BY_NAME)
_UNIT_LINES = "They start with firer gives, target gives or target loses. The referee edits any other change to a unit."

# Slips that people make by instinct, each as a pattern over the line without its quoted text.
_SLIPS = [
    (r"^(?:elif|elseif|elsif)\b", "A rule has no such keyword.", "Write else if."),
    (r"^while\b", "A loop needs a limit on its passes.", "Write repeat 20 while CONDITION:"),
    (r"^for\b", "A rule has no `for`.", "Write repeat N: over indented lines."),
    (r"^(?:if|else|repeat)\b[^:]*:.", "Nothing may follow the colon.", "Put the rest on the next line, indented."),
    (r"^repeat\b.*\btimes\b", "`repeat` takes no `times`.", "Take that word out, as in repeat 3:"),
    (r"^(?:end|end ?(?:if|repeat))$", "A block ends where its indent does.", "Take this line out."),
    (r"^(?:firer|target) \w+ \w", "This is not one of the unit lines.", _UNIT_LINES),
    (r"^repeat\s+while\b", "A loop needs a limit on its passes.", "Write repeat 20 while CONDITION:"),
    (r"^(?:if|else|repeat)\b[^:]*$", "This line needs a colon at its end.", "End it with a colon, and no `then`."),
    (r".\belse\b", "`else` must start a line.", "Set the usual value first, and then the other with `if` after it."),
    (r"^(?:roll|draw)\s+[^=\s]", "A roll needs a name to keep it.", "Write a line such as throw = roll 2d6."),
    (r"\b\d*d\s*\(|\b\d+d\s+\w|\broll\s+(?:\w+\s+)?d\s+\w", VARIABLE_DIE.problem, VARIABLE_DIE.mend),
    (r"^d\d+\s*[-+]?=", "This name is the name of a die.", "Choose another, such as first_die."),
    (r"^\w+(?:\.\w+|\[.*\])\s*[-+]?=", "A rule cannot change a table.", "Copy the cell to a name, and change that."),
    (r"\bdraw\b.*\bfrom\b", "`draw` takes no `from`.", "Write draw 3 pot."),
    (r"\bis\b", "A rule has no `is`.", "Compare with = or !=."),
    (r"\bin\b", "A rule has no `in`.", 'Write each test in full: cover = "soft" or cover = "hard".'),
    (r"\b(?:or|and)\s*[<>=]", "Each side of `and` or `or` is a whole test.", "Write x >= 2 and x <= 4."),
]


class Node(NamedTuple):
    """A piece of a line as it was parsed. Its parts are nodes, words, or None for a part that was left out."""

    kind: str
    parts: tuple[Any, ...]
    depth: int = 0


def _node(kind: str, children: list[Any]) -> Node:
    parts = tuple(child.value if isinstance(child, Token) else child for child in children)
    depth = 1 + max([part.depth for part in parts if isinstance(part, Node)], default=0)
    if depth > LONGEST_CHAIN:
        problem = f"This line is past the limit of {LONGEST_CHAIN} operations in a row."
        raise Mistake(problem, "Work it out over several lines.")
    return Node(str(kind), parts, depth)


def _tree(kind: str, children: list[Any]) -> Any:
    # Lark splices its own helper rules, such as that for a function's arguments, into their parent.
    return Tree(kind, children) if kind.startswith("_") else _node(kind, children)


@cache
def _parser() -> Any:
    settings: dict[str, Any] = {"parser": "lalr", "lexer": "basic", "tree_class": _tree, "maybe_placeholders": True}
    return Lark(_GRAMMAR, **settings)


def parse(words: Sequence[Word], report: Report) -> Node:
    """The tree of one line."""
    parser, token = _parser().parse_interactive(""), cast(Any, Token)
    place = 0
    try:
        for word in words:
            parser.feed_token(token(word.kind, word.text))
            place += 1
        return cast(Node, parser.feed_eof())
    except UnexpectedInput:
        raise _explain(words, place, report) from None


def _explain(words: Sequence[Word], place: int, report: Report) -> Mistake:
    """Say why the word at `place` cannot come next."""
    code = "".join(" " * (not word.joined) + ('""' if word.kind == "TEXT" else word.text) for word in words[:200])
    for pattern, problem, mend in _SLIPS:
        if re.search(pattern, code.strip()[:300], re.IGNORECASE):
            return Mistake(problem, mend)
    kinds = [word.kind for word in words]
    for opening, closing, signs in (("_OPEN", "_CLOSE", "( and )"), ("_OPEN_KEY", "_CLOSE_KEY", "[ and ]")):
        if kinds.count(opening) != kinds.count(closing):
            return Mistake("The brackets do not pair up.", f"Give the line as many of each of {signs}.")
    if words[0].text in RESERVED and kinds[1:2] in (["EQUALS"], ["MODIFY"]):
        return Mistake(f"{quoted(words[0].text)} is a word of the language, and cannot be a name.", "Choose another.")
    if place <= 1 and kinds[0] not in ("_IF", "_REPEAT", "_REROLL", "_EXPLODE", "_CHANCE"):
        return _unknown_line(words, report)
    if place == len(words):
        return Mistake(f"The line stops short after {quoted(words[-1].text)}.", "Finish it on the same line.")
    return _out_of_place(words[place - 1], words[place], is_roll=bool({"ROLL", "DRAW"} & {*kinds[:place]}))


def _unknown_line(words: Sequence[Word], report: Report) -> Mistake:
    kinds = [word.kind for word in words[:4]]
    mend = "A line sets a name, as in needed = 3, or starts with a keyword such as ask or result. Start a note with #."
    if kinds[:3] in (["NAME", "NAME", "EQUALS"], ["NAME", "NAME", "MODIFY"]):
        mend = f"If this is one name, write it {words[0].text}_{words[1].text}."
    elif kinds[0] == "_NO" or words[0].text in ("no_shot", "noshot"):
        mend = 'Write no shot if CONDITION "a reason".'
    elif len(words) > 1 and words[1].text == "==":
        return Mistake("== compares two values, and sets nothing.", "Write a single = to set a name.")
    return Mistake("This is not a line of a rule.", report.suggest(words[0].text, _FIRST_WORDS, mend))


def _out_of_place(before: Word, word: Word, is_roll: bool) -> Mistake:
    problem = f"{quoted(word.text)} cannot follow {quoted(before.text)}."
    if word.kind == "DICE":
        return Mistake(problem, "Start dice with roll, and put a sum that counts them in brackets: roll (n + 1) d6.")
    if word.kind in ("COMPARE", "EQUALS") and before.kind not in ("COMPARE", "EQUALS", "PLUS", "MINUS", "TIMES"):
        return Mistake("Two comparisons cannot be chained.", "Join them with and: x >= 2 and x <= 4.")
    if word.text == "x":
        return Mistake(problem, "To multiply, write *.")
    if word.kind == "NAME" and before.kind == "_CLOSE" and is_roll:
        return Mistake(problem, f"Put the whole sum that counts the dice in brackets: roll (n + 1) {word.text}.")
    if word.kind == before.kind == "NAME":
        mend = f"Write one name as {before.text}_{word.text}, put text in quotes, or put a sign between two values."
        return Mistake(problem, mend)
    if before.kind == "TEXT" and word.kind == "_IF":
        return Mistake("The reason comes before the `if`.", "Put the quoted reason at the end of the line.")
    if before.kind == "NUMBER" and word.kind == "NAME":
        return Mistake(problem, "A number in a rule has no unit. Write the number alone, or put a sign after it.")
    return Mistake(problem, "Look for a missing value, sign or bracket just before it.")

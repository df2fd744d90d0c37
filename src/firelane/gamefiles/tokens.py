"""Splits a line of a rule into words and signs.

Few words are reserved. `total`, `result`, `target` and even `roll` are names wherever they cannot be keywords.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from firelane.gamefiles.faults import Mistake
from firelane.gamefiles.limits import DEEPEST
from firelane.gamefiles.tables import identifier
from firelane.text.errors import quoted

RESERVED = {"if", "else", "and", "or", "not", "yes", "no", "with", "otherwise", "while"}
DIE = re.compile(r"\d*d\d+", re.IGNORECASE)
NAME = r"[^\W\d]\w*(?:-\w+)*"

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
    | {"\u2265": ">=", "\u2264": "<=", "\u2260": "!=", "\xd7": "*", "\xf7": "/"}
)
# A quote that follows a digit and starts no word is an inch mark.
INCH_MARK = r'(?<=\d)"(?![^\s,:)\]*/+\-<>=#])'
QUOTED = r'"(?:[^"]|(?<=\d)"(?=[^"#]*\w[^"#]*"\s*$)(?=\s+(?!if\b|and\b|or\b|otherwise\b)\w))*"'
_CODE = re.compile(rf'(?:[^"#]+|{INCH_MARK}|{QUOTED})*')
# The -1 of `roll -1 d6`. Any other minus is a sign, since `roll` may also be a name.
_COUNT_UNDER_0 = rf"(?<=\b(?:roll|draw)\s)-\d+(?=\s+(?!(?:{'|'.join(RESERVED)})\b)\w)"
_TOKEN = re.compile(
    rf"""\s*(?:
    (?P<DICE>\d*d\d+(?!\w)(?:\s*\+\s*\d*d\d+(?!\w))*)
  | (?P<NUMBER>(?:{_COUNT_UNDER_0}|\d+(?:\.\d+)?|(?<![\w)\]])\.\d+)(?!\w))(?P<mark>%(?!\s*[\d(])|{INCH_MARK})?
  | (?P<NAME>round[ -](?:up|down)(?=\s*\()|\w+(?:-\w+){{0,6}})
  | (?P<TEXT>{QUOTED})
  | (?P<sign>[-+*/<>=!]=|=[<>]|<>|\S)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_SIGNS = {
    **dict.fromkeys(["<", "<=", ">", ">=", "!=", "=="], "COMPARE"),
    **dict.fromkeys(["+=", "-="], "MODIFY"),
    **dict.fromkeys("*/", "TIMES"),
    "=": "EQUALS",
    "+": "PLUS",
    "-": "MINUS",
    ".": "_DOT",
    ",": "_COMMA",
    ":": "_COLON",
    "(": "_OPEN",
    ")": "_CLOSE",
    "[": "_OPEN_KEY",
    "]": "_CLOSE_KEY",
}
_OTHER_SIGNS = {
    "=>": "Write >=.",
    "=<": "Write <=.",
    "<>": "Write !=.",
    "!": "Write not, or != for 'is not equal to'.",
    "&": "Write and.",
    "|": "Write or.",
    "%": "For a percentile die write d100. For a remainder write a - b * round_down(a / b).",
    "*=": "Write it in full, as in x = x * 2.",
    "/=": "Write it in full, as in x = x / 2.",
    ";": "Put each step on a line of its own.",
    **dict.fromkeys("'\u2018\u2019", 'Put text in double quotes, as in "hard".'),
}
_FIRST_WORDS = {"repeat", "reroll", "explode", "chance"}
_STARTS_A_VALUE = {"NAME", "NUMBER", "DICE", "_OPEN"}
_BRACKETS = {"_OPEN": 1, "_OPEN_KEY": 1, "_CLOSE": -1, "_CLOSE_KEY": -1}
FUNCTIONS = ("min", "max", "abs", "round_up", "round_down")
READINGS = ("count", "total", "highest", "lowest", "best", "worst")


class Word(NamedTuple):
    """A token. Its `kind` is a terminal of the grammar, and `joined` is whether no space comes before it."""

    kind: str
    text: str
    joined: bool = False


def without_comment(line: str) -> str:
    """A line with plain quotes and signs, and without its indent or comment."""
    line = line.translate(_TYPOGRAPHY).strip()
    code = _CODE.match(line)
    end = code.end() if code else 0
    if line[end : end + 1] == '"':
        raise Mistake("A quote is opened and never closed.", 'End the text with a ".')
    return line[:end].rstrip()


def inch_lengths(code: str) -> list[str]:
    """The numbers in a line that have an inch mark."""
    return [found[0].strip() for found in _TOKEN.finditer(code) if found["mark"] == '"']


def tokens_of(code: str, names: Collection[str]) -> list[Word]:
    """The tokens of a line. A hyphen is part of a name if that makes one of `names`, and is otherwise a minus."""
    words: list[Word] = []
    place = depth = 0
    while found := _TOKEN.match(code, place):
        word, place = _word(found, names, after_dot=bool(words) and words[-1].kind == "_DOT")
        words.append(word)
        depth += _BRACKETS.get(word.kind, 0)
        if depth > DEEPEST:
            raise Mistake(f"Brackets are nested past the limit of {DEEPEST} deep.", "Work it out over several lines.")
    return _with_keywords(words)


def _word(found: re.Match[str], names: Collection[str], after_dot: bool) -> tuple[Word, int]:
    kind = "NUMBER" if found["NUMBER"] else found.lastgroup or ""
    text, start, end = found[kind], found.start(kind), found.end()
    if kind == "sign":
        if text not in _SIGNS:
            raise Mistake(f"{quoted(text)} means nothing in a rule.", _OTHER_SIGNS.get(text, "Take it out."))
        kind = _SIGNS[text]
    elif kind == "NAME":
        text = _longest_name(text, names)
        end = start + len(text)
        text = identifier(text) or text
        kind = f"_{text.upper()}" if text in RESERVED and not after_dot else kind
    elif after_dot and kind != "TEXT":
        kind = "NAME"
    elif found["mark"] == "%" and (found.string[:start].rstrip().endswith(("*", "/")) or _is_scaled(found)):
        raise Mistake(
            f"{text}% is read as the number {text}, not as a percentage of something.", f"Write {text} / 100."
        )
    return Word(kind, text, start == found.start()), end


def _is_scaled(found: re.Match[str]) -> bool:
    return found.string[found.end() :].lstrip().startswith("*")


def _longest_name(text: str, names: Collection[str]) -> str:
    if identifier(text) in FUNCTIONS:
        return text
    parts = text.split("-")
    for count in range(len(parts), 1, -1):
        if "_".join(parts[:count]).lower() in names:
            return "-".join(parts[:count])
    return parts[0]


def _with_keywords(words: list[Word]) -> list[Word]:
    """Tell keywords and functions from names, and drop the plus of `4+`."""
    marked: list[Word] = []
    nothing = Word("", "")
    for word, after in zip(words, [*words[1:], nothing], strict=False):
        before = marked[-1] if marked else nothing
        if word.kind == "PLUS" and word.joined and before.kind == "NUMBER" and _ends_a_value(after):
            continue
        if word.kind == "NAME" and before.kind != "_DOT":
            word = Word(_kind_of_name(word.text, marked, after), word.text, word.joined)
        marked.append(word)
    return marked


def _ends_a_value(after: Word) -> bool:
    return after.kind not in _STARTS_A_VALUE and after.kind not in ("MINUS", "_YES", "_NO")


def _kind_of_name(name: str, before: list[Word], after: Word) -> str:
    if not before:
        return f"_{name.upper()}" if name in _FIRST_WORDS and after.kind not in ("EQUALS", "MODIFY") else "NAME"
    if name == "shot" and [word.kind for word in before[:2]] == ["_NO"]:
        return "_SHOT"
    if name in ("roll", "draw") and after.kind in _STARTS_A_VALUE:
        return name.upper()
    if name == "of" and before[0].kind == "_REROLL":
        return "_OF"
    is_count = before[-1].kind in ("ROLL", "DRAW") and name != "d"  # the n of `roll n (d3 + 1)`
    if after.kind == "_OPEN" and (name in FUNCTIONS or name in READINGS or after.joined or not is_count):
        return "FUNCTION"
    return "NAME"

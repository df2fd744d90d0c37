"""A `rule` block as a list of parsed lines, each with the lines that are indented under it."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from firelane.gamefiles.document import RuleBlock
from firelane.gamefiles.faults import Mistake, Report
from firelane.gamefiles.grammar import Node, parse
from firelane.gamefiles.limits import DEEPEST, MOST_INPUTS, MOST_LINES, MOST_RULES, MOST_TOKENS
from firelane.gamefiles.tables import identifier
from firelane.gamefiles.tokens import NAME, tokens_of, without_comment

# These lines are lists of names and words, and not expressions.
_DECLARATION = re.compile(
    r"(ask|result|(?:firer|target)\s+(?:gives|loses))(?:\s+|$)(?![-+]?=|\s)(.*)", re.IGNORECASE | re.DOTALL
)
_SETS = re.compile(rf"\s*(?:ask\s+({NAME})|({NAME})\s*[-+]?=)", re.IGNORECASE)
_OPENS_A_BLOCK = ("if", "else_if", "else", "repeat")


@dataclass
class Line:
    """A line that could not be parsed has the kind "broken". `sets` is the name that a line asks for or sets."""

    number: int
    text: str
    node: Node
    sets: str
    body: list["Line"] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.node.kind


def every_line(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        yield line
        yield from every_line(line.body)


class LineReader:
    """Reads the rules of one file. `names` are its tables and columns, any of which may be typed with hyphens."""

    def __init__(self, report: Report, names: Collection[str]) -> None:
        self.report = report
        self._file_names = self._names = set(names)
        self.tokens = self.rules = self.inputs = 0

    def read(self, block: RuleBlock) -> list[Line] | None:
        """The block's lines, or None if it is past a limit."""
        typed = [
            (number, text)
            for number, text in enumerate(block.source.split("\n"), block.line + 1)
            if text.strip() and not text.lstrip().startswith("#")
        ]
        if len(typed) > MOST_LINES:
            problem = f"This rule is past the limit of {MOST_LINES} lines."
            self.report.add(typed[MOST_LINES][0], problem, "Move its figures into tables, or split it in two.")
            return None
        sets = [identifier(found[1] or found[2]) if (found := _SETS.match(text)) else "" for _, text in typed]
        self._names = self._file_names.union(sets)
        lines = [self._line(number, text, name) for (number, text), name in zip(typed, sets, strict=True)]
        self.rules += 1
        self.inputs += sum(line.kind == "ask" for line in lines)
        if self.rules > MOST_RULES or self.inputs > MOST_INPUTS:
            problem = f"The file is past the limit of {MOST_RULES} rules, with {MOST_INPUTS:,} inputs in all."
            raise self.report.stop(block.line, problem, "Split the game into several files.")
        return self._nested(lines, [_indent(text) for _, text in typed])

    def _line(self, number: int, text: str, sets: str) -> Line:
        with self.report.at(number):
            code = without_comment(text)
            if found := _DECLARATION.fullmatch(code):
                return Line(number, code, Node("_".join(found[1].lower().split()), (found[2],)), sets)
            return Line(number, code, self.parse(code, number), sets)
        return Line(number, text.strip(), Node("broken", ()), sets)

    def parse(self, code: str, number: int) -> Node:
        if len(code) > 5_000:
            raise Mistake("This line is past the limit of 5,000 characters.", "Work it out over several lines.")
        words = tokens_of(code, self._names)
        self.tokens += len(words)
        if self.tokens > MOST_TOKENS:
            problem = f"The rules are past the limit of {MOST_TOKENS:,} words and signs in all."
            raise self.report.stop(number, problem, "Split the game into several files.")
        return parse(words, self.report)

    def _nested(self, lines: list[Line], indents: list[int]) -> list[Line] | None:
        top: list[Line] = []
        levels = [(indents[0] if indents else 0, top)]
        for place, (line, indent) in enumerate(zip(lines, indents, strict=True)):
            if place and indent > indents[place - 1]:
                above = lines[place - 1]
                if above.kind not in (*_OPENS_A_BLOCK, "broken"):
                    mend = "Line it up with the line above. Only lines under if, else or repeat are indented."
                    self.report.add(line.number, "This line is indented, but nothing above it opens a block.", mend)
                levels.append((indent, above.body if above.kind in (*_OPENS_A_BLOCK, "broken") else levels[-1][1]))
            while len(levels) > 1 and indent < levels[-1][0]:
                inner = levels.pop()
                if indent > levels[-1][0]:
                    mend = "Line it up with the block that it belongs to, and use either tabs or spaces throughout."
                    self.report.add(line.number, "This line's indent matches no line above it.", mend)
                    levels.append((indent, inner[1]))
            if len(levels) > DEEPEST + 1:
                problem = f"Blocks are nested past the limit of {DEEPEST} deep."
                self.report.add(line.number, problem, "Join conditions with `and`, or use `else if`.")
                return None
            levels[-1][1].append(line)
        for line in lines:
            if line.kind in _OPENS_A_BLOCK and not line.body:
                self.report.add(
                    line.number, "No lines are indented under this one.", "Indent the lines that it covers."
                )
        return top


def _indent(text: str) -> int:
    return len(text[: len(text) - len(text.lstrip())].expandtabs(4))

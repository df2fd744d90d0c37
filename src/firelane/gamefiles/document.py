"""The Markdown of a game file: its headings, prose, tables and `rule` blocks."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from firelane.gamefiles.faults import Mistake, Report
from firelane.gamefiles.limits import MOST_CELLS
from firelane.gamefiles.tables import Cell, GameTable, Heading, fold, read_cell
from firelane.text.errors import quoted
from firelane.text.words import count_of

_PIPE = re.compile(r"(?<!\\)\|")
_RULING = re.compile(r"[\s|:+=\-\u2013\u2014]+")
_MARKUP = re.compile(r"[*`\[<&\\~]|(?<![^\W_])_|_(?![^\W_])")
_LIST_ITEM = re.compile(r"\n(?=[ \t]*(?:[-*+]|\d{1,3}[.)])[ \t])")
_BULLET = re.compile(r"^[-*+][ \t]+")
_QUOTE_MARK = re.compile(r"^[ \t]*> ?", re.MULTILINE)
_CRAMPED_HEADING = re.compile(r"#{1,6}[^\W\d]")
_RUNS_ON = re.compile(r"^(?:```|~~~|##+ )", re.MULTILINE)
_MOST_BLOCKS = 10_000
_MOST_LINES = 30_000
# Emphasis and links are slow to read, so only this many characters of the cells and of the prose may have them.
_MOST_MARKUP = 20_000


class RuleBlock(NamedTuple):
    """A `rule` block as typed. `line` is that of its opening fence."""

    line: int
    source: str


class RawSection(NamedTuple):
    title: str
    level: int
    line: int
    blocks: list[str | GameTable | RuleBlock]


def split_lines(text: str) -> list[str]:
    """A file's lines as an editor numbers them."""
    return re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))


def read_document(report: Report) -> list[RawSection]:
    """Each heading with what stands under it. Anything before the first heading is in a section of level 0."""
    filled = [place for place, line in enumerate(report.lines, 1) if line.strip()]
    if len(filled) > _MOST_LINES:
        problem = f"The file is past the limit of {_MOST_LINES:,} lines."
        raise report.stop(filled[_MOST_LINES], problem, "Make it shorter.")
    return _Reader(report).read()


def _pipe_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Find a table's lines. The library's own rule drops a row's extra cells, which must be reported instead."""

    def line(place: int) -> str:
        return state.src[state.bMarks[place] : state.eMarks[place]].strip() if place < end else ""

    if "|" not in line(start) or line(start).startswith(("```", "~~~", "# ", "##")) or not _is_ruling(line(start + 1)):
        return False
    if not silent:
        state.line = start + 2
        while "|" in line(state.line):
            state.line += 1
        state.push("table", "table", 0).map = [start, state.line]
    return True


def _is_ruling(line: str) -> bool:
    return ("|" in line or "+" in line) and bool(_RULING.fullmatch(line)) and bool(line.strip(" \t|:+"))


@cache
def _markdown() -> MarkdownIt:
    # Indented code, lists and quotes are left as paragraphs, so that an indented table or rule still counts.
    reader = MarkdownIt("zero", {"html": True, "maxNesting": 5})
    reader.enable(["heading", "lheading", "fence", "hr", "html_block"])
    reader.enable(["emphasis", "strikethrough", "backticks", "escape", "entity", "link", "image", "html_inline"])
    reader.block.ruler.before("fence", "pipe_table", _pipe_table, {"alt": ["paragraph"]})
    return reader


def _cells_of(line: str) -> list[str]:
    cells = _PIPE.split(line.strip())
    return [cell.strip() for cell in cells[not cells[0] : len(cells) - (not cells[-1])]]


def _words_in(tokens: list[Token]) -> Iterator[str]:
    for token in tokens:
        if token.type == "html_inline":
            yield " " if token.content.lower().startswith(("<br", "<!--")) else token.content
        elif token.type != "image":
            yield token.content


class _Reader:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.sections = [RawSection("", 0, 1, [])]
        self.cells = 0
        self.markup = {"prose": 0, "names": 0}
        self.cell_values: dict[str, tuple[str, Cell]] = {}
        self.unmarked: list[int] = []  # fenced blocks that look like rules

    def read(self) -> list[RawSection]:
        tokens: list[Token] = []
        source = "\n".join(self.report.lines).replace("\xa0", " ").replace("\u200b", "") + "\n"
        _markdown().block.parse(source, _markdown(), {}, tokens)
        blocks = [(place, token) for place, token in enumerate(tokens) if token.map and token.type != "inline"]
        for count, (place, token) in enumerate(blocks):
            first, last = token.map or (0, 0)
            if count == _MOST_BLOCKS:
                problem = f"The file is past the limit of {_MOST_BLOCKS:,} headings, paragraphs and tables."
                raise self.report.stop(first + 1, problem, "Make it shorter.")
            with self.report.at(first + 1):
                self._block(token, tokens[place + 1].content if token.nesting == 1 else token.content, first + 1, last)
        if not any(isinstance(block, RuleBlock) for section in self.sections for block in section.blocks):
            mend = "Put its lines in a block that starts with ```rule and ends with ```, under a heading."
            self.report.add(self.unmarked[0] if self.unmarked else 1, "The game has no rule.", mend)
        return self.sections

    def _block(self, token: Token, content: str, line: int, last: int) -> None:
        blocks = self.sections[-1].blocks
        if token.type == "heading_open":
            self.sections.append(RawSection(self._plain(content, "names"), int(token.tag[1]), line, []))
        elif token.type == "table":
            blocks.append(self._table(line, last))
        elif token.type == "fence":
            self._fence(token, line, last)
        elif token.type != "hr" and not content.lstrip().startswith("<!--"):
            items = _LIST_ITEM.split(_QUOTE_MARK.sub("", content))
            paragraphs = (self._plain(_BULLET.sub("- ", item.strip()), "prose") for item in items)
            blocks.extend(paragraph for paragraph in paragraphs if paragraph)
            self._check_prose(content.split("\n"), line)

    def _check_prose(self, lines: list[str], line: int) -> None:
        """A table or heading that Markdown reads as prose would otherwise go missing in silence."""
        if _CRAMPED_HEADING.match(lines[0]) and len(lines) == 1 and len(lines[0].split()) <= 4:
            raise Mistake("This is not a heading, because no space follows the #.", "Put a space after the #.")
        for place, text in enumerate(map(str.strip, lines)):
            if text.startswith("|") and text.count("|") > 1:
                mend = (
                    "Put a line such as |---|---| under a table's headings, and leave no blank line between its rows."
                )
                self.report.add(line + place, "This row is not part of a table.", mend)
                return

    def _fence(self, token: Token, line: int, last: int) -> None:
        mark = token.info.strip().lower().partition(" ")[0]
        if mark == "rule":
            unclosed = token.content.count("\n") == last - line
            if _RUNS_ON.search(token.content) and (unclosed or f"\n{token.markup}" in token.content):
                mend = f"End it with a line that has only {token.markup[:9]}."
                raise self.report.stop(line, "This rule block is never closed.", mend)
            self.sections[-1].blocks.append(RuleBlock(line, token.content))
        elif re.search(r"^[ \t]*(?:ask|result) ", token.content, re.MULTILINE | re.IGNORECASE):
            self.unmarked.append(line)
            if mark and self.report.guesses(mark, ["rule"]):
                self.sections[-1].blocks.append(RuleBlock(line, token.content))
                raise Mistake(f"This block is marked {quoted(mark)}, so it would not run.", "Mark it ```rule.")

    def _plain(self, text: str, use: str) -> str:
        """Text without its emphasis, links and line breaks."""
        if _MARKUP.search(text):
            self.markup[use] += len(text) + 5
            if self.markup[use] <= _MOST_MARKUP:
                text = "".join(_words_in(_markdown().parseInline(text)[0].children or []))
            elif use == "names":
                problem = f"The tables and headings are past the limit of {_MOST_MARKUP:,} characters with emphasis."
                raise Mistake(problem, "Use plain text in them.")
        return " ".join(text.split())

    def _table(self, line: int, last: int) -> GameTable:
        lines = self.report.lines
        header = _cells_of(lines[line - 1]) or [""]
        if len(header) + 1 == len(_cells_of(lines[line])) and not lines[line].lstrip().startswith("|"):
            header.insert(0, "")  # a blank corner, in a table without outer pipes
        self.cells += len(header) * (last - line)
        if self.cells > MOST_CELLS:
            raise self.report.stop(line, f"The tables are past the limit of {MOST_CELLS:,} cells.", "Use fewer.")
        corner, *columns = (self._heading(text, line) for text in header)
        rows, cells, places = [], [], []
        for place in range(line + 2, last + 1):
            typed = _cells_of(lines[place - 1])
            if any(typed[len(header) :]):
                problem = f"This row has {count_of(len(typed), 'cell')}, but its table has {len(header)} headings."
                self.report.add(place, problem, "Take out the extra cell, or add a heading for it.")
            if any(typed) and not (_is_ruling(lines[place - 1]) and "--" in typed[0]):
                typed += [""] * (len(header) - len(typed))
                rows.append(self._heading(typed[0], place))
                cells.append([self._cell(text, place) for text in typed[1 : len(header)]])
                places.append(place)
        title = self.sections[-1].title
        return GameTable(
            name=fold(title),
            title=title,
            corner=corner.written,
            columns=tuple(columns),
            rows=tuple(rows),
            cells=tuple(tuple(value for _, value in row) for row in cells),
            written=tuple(tuple(text for text, _ in row) for row in cells),
            line=line,
            row_lines=tuple(places),
        )

    def _heading(self, text: str, line: int) -> Heading:
        with self.report.at(line):
            return Heading.read(self._plain(text, "names"))
        return Heading(fold(text), text)

    def _cell(self, text: str, line: int) -> tuple[str, Cell]:
        if text not in self.cell_values:
            with self.report.at(line):
                written = self._plain(text, "names")
                self.cell_values[text] = written, read_cell(written)
        return self.cell_values.get(text, (text, None))

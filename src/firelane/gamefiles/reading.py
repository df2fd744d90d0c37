"""From the text of a game file to a checked game."""

from collections.abc import Iterable, Iterator, Sequence

from firelane.gamefiles.checking import check_rule
from firelane.gamefiles.document import RawSection, RuleBlock, read_document, split_lines
from firelane.gamefiles.faults import GameFaults, Report
from firelane.gamefiles.library import Library
from firelane.gamefiles.limits import LARGEST_GAME
from firelane.gamefiles.rule_blocks import LineReader
from firelane.gamefiles.tables import GameTable, fold, identifier
from firelane.gamefiles.tree import GameFile, Rule, Section
from firelane.text.errors import quoted


def read_game(text: str) -> GameFile:
    r"""Read and check a game file. Raises `GameFaults` with all that is wrong with it.

    >>> game = read_game("# Coin\n## Toss\n```rule\nheads = roll d2 = 1\nresult heads\n```")
    >>> game.title, [rule.name for rule in game.rules]
    ('Coin', ['toss'])
    """
    if len(text) > LARGEST_GAME or len(text.encode(errors="replace")) > LARGEST_GAME:
        problem = f"The file is past the limit of {LARGEST_GAME // 1_000} kB."
        raise Report(split_lines(text[:200])).stop(1, problem, "Make it shorter, or split it into several games.")
    report = Report(split_lines(text))
    return _checked(text, read_document(report), report, strict=True)


def with_tables(game: GameFile, tables: Iterable[GameTable]) -> GameFile:
    """The same game with some of its tables replaced, as by house rules, and its rules checked against them."""
    changed = {table.name: table for table in tables}

    def raw(block: str | GameTable | Rule) -> str | GameTable | RuleBlock:
        if isinstance(block, Rule):
            return RuleBlock(block.line, block.source)
        return changed.get(block.name, block) if isinstance(block, GameTable) else block

    sections = [RawSection(*section[:3], list(map(raw, section.blocks))) for section in game.sections]
    return _checked(game.text, sections, Report(split_lines(game.text)), strict=False)


def _checked(text: str, sections: Sequence[RawSection], report: Report, strict: bool) -> GameFile:
    titled = next((section for section in sections if section.level), None)
    if titled is None or not titled.title:
        report.add(
            titled.line if titled else 1, "The game has no title.", "Start the file with a line such as: # My game"
        )
    _check_headings(sections, report)
    tables = [block for section in sections for block in section.blocks if isinstance(block, GameTable)]
    for table in tables:
        _check_table(table, report)
    library = Library(reversed(tables), report, strict)
    reader = LineReader(report, [*library.typed, *(identifier(one.name) for table in tables for one in table.columns)])

    def blocks(section: RawSection) -> Iterator[str | GameTable | Rule]:
        for block in section.blocks:
            if not isinstance(block, RuleBlock):
                yield block
            elif rule := check_rule(block, section, reader, library):
                yield rule

    done = [Section(*section[:3], tuple(blocks(section))) for section in sections if section.level or section.blocks]
    if report.faults or titled is None:
        raise GameFaults(report.faults)
    return GameFile(
        title=titled.title,
        text=text,
        prose=tuple(block for block in titled.blocks if isinstance(block, str)),
        tables=tuple(tables),
        rules=tuple(block for section in done for block in section.blocks if isinstance(block, Rule)),
        sections=tuple(done),
    )


def _check_headings(sections: Sequence[RawSection], report: Report) -> None:
    """Each table and each rule needs a name of its own, though a table and a rule may share one."""
    lines: dict[tuple[str, str], int] = {}
    for section in sections:
        name = fold(section.title)
        for block in (block for block in section.blocks if not isinstance(block, str)):
            what = "table" if isinstance(block, GameTable) else "rule"
            if not name:
                report.add(block.line, f"This {what} has no heading to name it.", "Put one above it, such as: ## Shoot")
            elif (first := lines.setdefault((what, name), block.line)) != block.line:
                problem = f"The {what} at line {first} is also called {quoted(section.title)}."
                report.add(block.line, problem, f"Give this {what} a heading of its own.")


def _check_table(table: GameTable, report: Report) -> None:
    """A repeated band is only unreachable, which `check` reports. A repeated name could mean either."""
    sides = (("row", table.rows, table.row_lines), ("column", table.columns, [table.line] * len(table.columns)))
    for what, headings, lines in sides:
        seen = set()
        for heading, line in zip(headings, lines, strict=False):
            if not heading.written and what == "row":
                report.add(line, "This row has no name.", "Name it in the first column.")
            elif heading.name in seen and heading.name and not heading.band:
                report.add(line, f"There are two {what}s called {quoted(heading.written)}.", "Rename one of them.")
            seen.add(heading.name)
    place = table.find_column("copies")
    if place is None:
        return
    for row, line in zip(table.cells, table.row_lines, strict=False):
        count = row[place]
        if count is not None and (isinstance(count, bool) or not isinstance(count, int) or count < 0):
            report.add(line, "This row's copies are not a whole number.", "Give a whole number from 0 up.")
    if not any(table.copies or ()):
        report.add(table.line, f"{quoted(table.title)} has no copies of any row.", "Give at least one row a copy.")

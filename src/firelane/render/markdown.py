"""A document as Markdown. A user's text stays text: whatever could be read as markup is escaped."""

import re
from collections.abc import Mapping
from urllib.parse import quote

from firelane.render.document import Block, Document, Line, Picture, text_of
from firelane.text.errors import on_one_line

_MARKUP = re.compile(r"[\\`*_\[\]|~$]|#(?=\s*$)|:(?=//)|(?<=www)\.|@")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_TONES = {"answer": "# {}", "heading": "## {}", "quiet": "*{}*", "warning": "*{}*"}


def as_markdown(document: Document, tones: Mapping[str, str] = _TONES) -> str:
    """The answer is the title, and a grid of one column with no header is a list.

    >>> from firelane.render.document import Grid
    >>> print(as_markdown([[Line("Turn 1", "heading"), Grid([["<b>A1</b> *fires*"]], "l")]]), end="")
    ## Turn 1
    <BLANKLINE>
    - &lt;b&gt;A1&lt;/b&gt; \\*fires\\*
    """
    return "\n\n".join(filter(None, (_block(block, tones) for section in document for block in section))) + "\n"


def _block(block: Block, tones: Mapping[str, str]) -> str:
    if isinstance(block, Line):
        label = f"**{_escaped(block.label)}:** " if block.label else ""
        return tones.get(block.tone, "{}").format(label + _escaped(block.text))
    if isinstance(block, Picture):
        return f"![{_escaped(block.title)}]({quote(block.file, errors='replace')})" if block.file else ""
    if len(block.align) == 1 and not block.header:
        return "\n".join(f"- {_escaped(text_of(cell))}" for (cell,) in block.rows)
    header = [*map(_escaped_inline, block.header)] or [""] * len(block.align)
    rule = ["---:" if side == "r" else "---" for side in block.align]
    rows = ([_escaped_inline(text_of(cell)) for cell in row] for row in block.rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def _escaped(text: str) -> str:
    """Text that may start a line, where it could also begin a heading or a list."""
    text = re.sub(r"^[#+=-]", r"\\\g<0>", _escaped_inline(text))
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", text)


def _escaped_inline(text: str) -> str:
    text = _MARKUP.sub(lambda match: "\\" + match[0], on_one_line(text).strip())
    return re.sub("[&<>]", lambda match: _ENTITIES[match[0]], text)

"""A document as a post for a forum, in Markdown or BBCode."""

from collections.abc import Callable

from firelane.render.document import Document, Grid, Line, Picture, text_of
from firelane.render.markdown import as_markdown
from firelane.text.errors import on_one_line

# A post is part of a longer page, so its answer and headings are only bold.
_MARKDOWN_TONES = {"answer": "**{}**", "heading": "**{}**", "quiet": "*{}*", "warning": "*{}*"}
_BBCODE_TONES = {"answer": "[b]{}[/b]", "heading": "[b]{}[/b]", "quiet": "[i]{}[/i]", "warning": "[i]{}[/i]"}


def markdown_post(document: Document) -> str:
    return as_markdown(_text_only(document), _MARKDOWN_TONES)


def bbcode_post(document: Document) -> str:
    """
    >>> from firelane.render.document import Bar
    >>> print(bbcode_post([[Grid([["Allies", "60%", Bar(0.6)]], "lrl", ["side", "wins", ""])]]), end="")
    [table]
    [tr][td][b]side[/b][/td][td][b]wins[/b][/td][/tr]
    [tr][td]Allies[/td][td]60%[/td][/tr]
    [/table]
    """
    return "\n\n".join("\n".join(map(_bbcode, section)) for section in _text_only(document) if section) + "\n"


POSTS: dict[str, Callable[[Document], str]] = {".md": markdown_post, ".bbcode": bbcode_post}


def _text_only(document: Document) -> list[list[Line | Grid]]:
    return [
        [
            block if isinstance(block, Line) else block.without_bars()
            for block in section
            if not isinstance(block, Picture)
        ]
        for section in document
    ]


def _bbcode(block: Line | Grid) -> str:
    if isinstance(block, Line):
        label = f"[b]{_escaped(block.label)}:[/b] " if block.label else ""
        return _BBCODE_TONES.get(block.tone, "{}").format(label + _escaped(block.text))
    # Many forums that have tables lack [th].
    header = [[f"[b]{_escaped(text)}[/b]" if text else "" for text in block.header]] if block.header else []
    rows = [*header, *([_escaped(text_of(cell)) for cell in row] for row in block.rows)]
    lines = (f"[tr]{''.join(f'[td]{cell}[/td]' for cell in row)}[/tr]" for row in rows)
    return "\n".join(["[table]", *lines, "[/table]"])


def _escaped(text: str) -> str:
    """Forums share no way to escape a bracket, but none reads a tag that starts with an invisible space."""
    return on_one_line(text).strip().replace("[", "[\N{ZERO WIDTH SPACE}")

"""Documents on their way to the page, and back again when one is wanted for a forum."""

from collections.abc import Callable, Mapping
from typing import Any

from firelane.render.document import Bar, Block, Document, Grid, GridCell, Line, Picture, Shaded
from firelane.service.result import Result
from firelane.text.errors import InputError

_NOT_A_DOCUMENT = 'give the document of a response to a request with "as": "document".'


class PlainResult(Result):
    """A result with no methods of its own for scripts. Its document is made only if it is shown."""

    def __init__(self, json: dict[str, Any], document: Callable[[], Document]) -> None:
        self._json, self._make_document = json, document

    def to_json(self) -> dict[str, Any]:
        return self._json

    def _document(self) -> Document:
        return self._make_document()


def text_file(key: str, text: str, **other: str) -> Result:
    """The text of a file. Its JSON has that under `key`."""
    return PlainResult({**other, key: text}, lambda: [[Line(line) for line in text.splitlines()]])


def document_json(document: Document) -> list[list[dict[str, Any]]]:
    return [[_block_json(block) for block in section] for section in document if section]


def _block_json(block: Block) -> dict[str, Any]:
    if isinstance(block, Line):
        return {"text": block.text, "tone": block.tone, "label": block.label}
    if isinstance(block, Picture):
        return {"svg": block.svg}
    rows = [list(map(_cell_json, row)) for row in block.rows]
    return {"rows": rows, "align": block.align, "header": block.header, "indent": block.indent}


def _cell_json(cell: GridCell) -> object:
    if isinstance(cell, Shaded):
        return {"text": cell.text, "level": cell.level} | ({"signed": True} if cell.signed else {})
    return cell.length if isinstance(cell, Bar) else cell


def for_a_forum(request: Mapping[str, Any]) -> dict[str, Any]:
    """The page sends back the document that it shows, because a balance can take minutes to work out again."""
    from xml.etree.ElementTree import ParseError

    from firelane.render.document_picture import as_svg
    from firelane.render.forum import bbcode_post, markdown_post

    try:
        document = read_document(request["document"])
        posts = {"markdown": markdown_post(document), "bbcode": bbcode_post(document)}
        try:
            return posts | {"svg": as_svg(document)}
        except InputError as too_large:
            return posts | {"svg": None, "no_picture": str(too_large)}
    except (ArithmeticError, LookupError, ParseError, TypeError, ValueError):
        raise InputError(f"document: {_NOT_A_DOCUMENT}") from None


def read_document(sections: Any) -> Document:
    try:
        return [list(map(_read_block, section)) for section in sections]
    except (ArithmeticError, LookupError, TypeError, ValueError):
        raise InputError(_NOT_A_DOCUMENT) from None


def _read_block(block: Mapping[str, Any]) -> Block:
    if "svg" in block:
        return Picture(str(block["svg"]))
    if "rows" in block:
        rows = [list(map(_read_cell, row)) for row in block["rows"]]
        return Grid(rows, str(block["align"]), list(map(str, block["header"])))
    return Line(str(block["text"]), block["tone"], str(block["label"]))


def _read_cell(cell: Any) -> GridCell:
    if isinstance(cell, Mapping):
        return Shaded(str(cell["text"]), float(cell["level"]), "signed" in cell)
    return cell if isinstance(cell, str) else Bar(float(cell))

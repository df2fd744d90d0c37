"""A document as HTML, which is how results draw themselves in a notebook."""

from html import escape

from firelane.render.document import Block, Document, GridCell, Line, Picture, Shaded
from firelane.render.shades import shade

_STYLES = {
    "plain": "",
    "answer": "font-size:1.25em;font-weight:bold",
    "heading": "font-weight:bold",
    "quiet": "opacity:.75",
    "warning": "font-style:italic",
    "command": "font-family:monospace",
}


def as_html(document: Document) -> str:
    sections = ("".join(map(_block, section)) for section in document if section)
    return "".join(f'<div style="margin-bottom:.8em">{section}</div>' for section in sections)


def _block(block: Block) -> str:
    if isinstance(block, Picture):
        return f'<div style="max-width:100%;overflow-x:auto">{block.svg}</div>'
    if isinstance(block, Line):
        label = f"<b>{escape(block.label)}:</b> " if block.label else ""
        return f'<div style="{_STYLES[block.tone]}">{label}{escape(block.text)}</div>'

    def row(tag: str, cells: list[str]) -> str:
        sides = ("right" if side == "r" else "left" for side in block.align)
        laid = (
            f'<{tag} style="text-align:{side};padding:.1em .6em">{cell}</{tag}>'
            for side, cell in zip(sides, cells, strict=False)
        )
        return f"<tr>{''.join(laid)}</tr>"

    header = row("th", list(map(escape, block.header))) if block.header else ""
    rows = "".join(row("td", list(map(_cell, cells))) for cells in block.rows)
    return f'<table style="margin:0 0 0 {1.5 if block.indent else 0}em">{header}{rows}</table>'


def _cell(cell: GridCell) -> str:
    if isinstance(cell, str):
        return escape(cell)
    if isinstance(cell, Shaded):
        colour, ink = shade(cell.level, signed=cell.signed)
        style = f"background:{colour};color:{ink};margin:-.1em -.6em;padding:.1em .6em"
        return f'<div style="{style}">{escape(cell.text)}</div>'
    return f'<div style="background:#0072b2;height:.8em;width:{12 * cell.length:.2f}em"></div>'

"""Setting a panel's charts, steps and boxes in type, for a column of some width."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.colors import Color, black, white
from reportlab.lib.enums import TA_CENTER, TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Paragraph, Table

from firelane.kit.paper import Block, Boxes, Chart, Panel, Steps, Text, Ticks
from firelane.printing.house import HOUSE
from firelane.printing.lettering import BOLD, CAP_HEIGHT, REGULAR, Lettering, shortened, width_of
from firelane.printing.pages import SHADE, write

_PADDING = 2
_TALLEST_FOLD = 20
# In ems. A longer word is broken across lines, so that its chart need not be split.
_WIDEST_WORD = 8
_BOX = 1.5  # the side of a box to tick, in ems


class Setter:
    """Sets type of one size to one width."""

    def __init__(self, letter: Lettering, size: float, width: float) -> None:
        self.letter, self.size, self.width = letter, size, width
        self._leading = size * 1.17
        self._plain = ParagraphStyle(
            "plain", fontName=REGULAR, fontSize=size, leading=self._leading, bulletFontName=BOLD, bulletFontSize=size
        )

    def panel(self, panel: Panel) -> list[Flowable]:
        blocks = [flowable for block in panel.blocks for flowable in self._block(block)]
        return [self._title(panel.title), *blocks] if panel.title else blocks

    def _title(self, title: str) -> Flowable:
        size = self.size + 1
        style = self._plain.clone("title", fontName=BOLD, fontSize=size, leading=size * 1.2, textColor=white)
        commands = [*self._cell_style(), ("BACKGROUND", (0, 0), (-1, -1), Color(0.2, 0.2, 0.2))]
        return Table([[Paragraph(escape(self.letter(title)), style)]], [self.width], style=commands)

    def _block(self, block: Block) -> list[Flowable]:
        if isinstance(block, Chart):
            return self._charts(block)
        if isinstance(block, Boxes):
            return [_BoxRows(self, block)]
        if isinstance(block, Ticks):
            return self._ticks(block)
        if isinstance(block, Steps):
            return self._steps(block)
        label = f"<b>{escape(self.letter(block.label))}</b> " if block.label else ""
        return [Paragraph(label + self._markup(block.text), self._plain)]

    def _steps(self, steps: Steps) -> list[Flowable]:
        lines: list[Flowable] = []
        number, hang = 0, self.size * (1.15 if len(steps.steps) < 10 else 1.5)
        for step, depth in zip(steps.steps, steps.depths or [0] * len(steps.steps), strict=True):
            number += not depth
            indent = min(depth * hang, self.width / 2)
            style = self._plain.clone("step", leftIndent=indent + hang, bulletIndent=indent)
            lines.append(Paragraph(self._markup(step), style, "\N{EN DASH}" if depth else f"{number}"))
        return lines

    def _ticks(self, ticks: Ticks) -> list[Flowable]:
        """The groups stand side by side under their labels, and short rows go several abreast.

        Where the boxes leave no room for the names, each name goes above its boxes.
        """
        names = [self.letter(name) for name in ticks.names] if len(ticks.names) > 1 else [""]
        groups = [Boxes(self.letter(one.label), list(map(self.letter, one.boxes))) for one in ticks.groups]
        indent = max(width_of(name, self.size, BOLD) + self.size / 2 for name in names) if any(names) else 0
        boxes = _TickRow.width_for(groups, self.size)
        titles = [self._block(Text("", name)) if name else [] for name in names]
        if boxes > self.width:
            return [line for title in titles for line in (*title, *(_BoxRows(self, group) for group in groups))]
        if indent + boxes > self.width:
            rows = [line for title in titles for line in (*title, _TickRow(self, groups, [""]))]
            return [_TickLabels(self, groups, 1), *rows]
        abreast = min(len(names), int((self.width + self.size) // (indent + boxes + self.size)))
        lines = [
            _TickRow(self, groups, names[at : at + abreast], indent, abreast) for at in range(0, len(names), abreast)
        ]
        return [_TickLabels(self, groups, abreast, indent), *lines]

    def _markup(self, text: str) -> str:
        return " ".join(f"<b>{word}</b>" if HOUSE in word else word for word in escape(self.letter(text)).split())

    def _charts(self, chart: Chart) -> list[Flowable]:
        """A chart with more columns than fit is cut into several, each led by the columns that name its rows."""
        if chart.abreast > 1:
            return [self._folded(chart)]
        rows = [["\n".join(map(self.letter, cell.split("\n"))) for cell in row] for row in (chart.header, *chart.rows)]
        needs = [self._needs([row[column] for row in rows], column) for column in range(len(chart.header))]
        leading = [0, 1] if 1 < chart.words < len(needs) else [0]
        groups = [leading.copy()]
        for column in range(len(leading), len(needs)):
            if groups[-1] != leading and sum(needs[one][0] for one in [*groups[-1], column]) > self.width:
                groups.append(leading.copy())
            groups[-1].append(column)
        return [
            self._table(
                [[row[column] for column in group] for row in rows],
                _shared_out([needs[column] for column in group], self.width),
                sum(column < chart.words for column in group),
            )
            for group in groups
        ]

    def _folded(self, chart: Chart) -> Flowable:
        each, gap = max(1, ceil(len(chart.rows) / chart.abreast)), self.size
        if each > _TALLEST_FOLD:  # the parts could not then run on to another page
            return self._charts(replace(chart, abreast=1))[0]
        narrow = Setter(self.letter, self.size, (self.width + gap) / chart.abreast - gap)
        folds = [
            replace(chart, rows=chart.rows[at : at + each], abreast=1) for at in range(0, len(chart.rows) or 1, each)
        ]
        edges = [(side, (0, 0), (-1, -1), 0) for side in ("LEFTPADDING", "RIGHTPADDING", "TOPPADDING", "BOTTOMPADDING")]
        widths = [narrow.width + gap] * (len(folds) - 1) + [narrow.width]
        style = [*self._cell_style(), *edges, ("VALIGN", (0, 0), (-1, -1), "TOP")]
        return Table([list(map(narrow._charts, folds))], widths, style=style)

    def _needs(self, cells: Sequence[str], column: int) -> tuple[float, float]:
        """The width of a column's longest word, and of its longest cell."""
        least = most = 0.0
        for row, cell in enumerate(cells):
            font = _font(cell, row, column)
            most = max(most, self._width(cell, font))
            # Lines of figures are read across the columns, so they must not wrap.
            words = cell.split("\n") if column and "\n" in cell else cell.split()
            least = max([least, *(width_of(word, self.size, font) for word in words)])
        extra = 2 * _PADDING + (2 if column else 0.1)
        return min(least + extra, self.width / 2, _WIDEST_WORD * self.size), most + extra

    def _width(self, cell: str, font: str) -> float:
        return max(width_of(line, self.size, font) for line in cell.split("\n"))

    def _table(self, rows: list[list[str]], widths: list[float], words: int) -> Table:
        commands = [
            *self._cell_style(),
            ("ALIGN", (words, 0), (-1, -1), "CENTER"),
            ("ROWBACKGROUNDS", (0, 1), (-1, -1), [None, Color(SHADE, SHADE, SHADE)]),
            ("LINEBELOW", (0, 0), (-1, 0), 0.6, black),
            ("LINEBELOW", (0, -1), (-1, -1), 0.3, black),
            ("VALIGN", (0, 0), (-1, 0), "BOTTOM"),
            ("FONTNAME", (0, 0), (-1, 0), BOLD),
            ("FONTNAME", (0, 0), (0, -1), BOLD),
        ]
        cells: list[list[str | Paragraph]] = [list(row) for row in rows]
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                font = _font(cell, y, x)
                if y and not x and "\n" in cell:
                    name, *about = escape(cell).split("\n")
                    cells[y][x] = Paragraph("<br/>".join([f"<b>{name}</b>", *about]), self._plain)
                elif self._width(cell, font) > widths[x] - 2 * _PADDING:
                    style = self._plain.clone("cell", fontName=font, alignment=TA_LEFT if x < words else TA_CENTER)
                    cells[y][x] = Paragraph(escape(cell).replace("\n", "<br/>"), style)
                elif HOUSE in cell:
                    commands.append(("FONTNAME", (x, y), (x, y), BOLD))
        return Table(
            cells, widths, None if any(rows[0]) else [0, *[None] * len(rows[1:])], style=commands, repeatRows=1
        )

    def _cell_style(self) -> list[Any]:
        every, air = ((0, 0), (-1, -1)), 0.5 + (self.size - 8) * 0.45
        return [
            ("FONT", *every, REGULAR, self.size, self._leading),
            ("VALIGN", *every, "MIDDLE"),
            ("LEFTPADDING", *every, _PADDING),
            ("RIGHTPADDING", *every, _PADDING),
            ("TOPPADDING", *every, air - 0.5),
            ("BOTTOMPADDING", *every, air + 0.7),
        ]


def _font(cell: str, row: int, column: int) -> str:
    return BOLD if not row or not column or HOUSE in cell else REGULAR


def _shared_out(needs: list[tuple[float, float]], width: float) -> list[float]:
    """Column widths. Spare room is shared evenly; if there is none, the widest columns wrap first."""
    spare = width - sum(most for _, most in needs)
    if spare >= 0:
        return [most + spare / len(needs) for _, most in needs]
    widths, room = [least for least, _ in needs], width - sum(least for least, _ in needs)
    wanting = sorted(range(len(needs)), key=lambda column: needs[column][1] - needs[column][0])
    for place, column in enumerate(wanting):
        given = min(needs[column][1] - needs[column][0], room / (len(needs) - place))
        widths[column] += given
        room -= given
    return widths


def _box_width(text: str, size: float) -> float:
    return max(_BOX * size, width_of(text, size) + (6 if len(text) > 2 else 0))


def _draw_box(canvas: Canvas, x: float, y: float, text: str, size: float) -> None:
    width, side = _box_width(text, size), _BOX * size
    canvas.setLineWidth(0.6)
    canvas.rect(x, y, width, side)
    write(canvas, x + width / 2, y + (side - CAP_HEIGHT * size) / 2, text, size, anchor=0.5)


def _group_width(group: Boxes, size: float) -> float:
    """With the space that parts it from the next."""
    return max(width_of(group.label, size), sum(_box_width(box, size) for box in group.boxes)) + size * 0.75


class _TickRow(Flowable):
    """One line of boxes, for one unit or for several abreast."""

    def __init__(
        self, setter: Setter, groups: Sequence[Boxes], names: Sequence[str], indent: float = 0, abreast: int = 1
    ) -> None:
        super().__init__()
        self._groups, self._names, self._indent, self._size = groups, names, indent, setter.size
        self.width, self.height, self._each = setter.width, _BOX * setter.size, (setter.width + setter.size) / abreast

    @staticmethod
    def width_for(groups: Sequence[Boxes], size: float) -> float:
        return sum(_group_width(group, size) for group in groups) - size * 0.75

    def draw(self) -> None:
        for place, name in enumerate(self._names):
            x = place * self._each
            write(self.canv, x, (self.height - CAP_HEIGHT * self._size) / 2, name, self._size, BOLD)
            x += self._indent
            for group in self._groups:
                self._draw_group(group, x)
                x += _group_width(group, self._size)

    def _draw_group(self, group: Boxes, x: float) -> None:
        for box in group.boxes:
            _draw_box(self.canv, x, 0, box, self._size)
            x += _box_width(box, self._size)


class _TickLabels(_TickRow):
    """The groups' labels, over the rows."""

    def __init__(self, setter: Setter, groups: Sequence[Boxes], abreast: int, indent: float = 0) -> None:
        super().__init__(setter, groups, [""] * abreast, indent, abreast)
        self.height = setter.size if any(group.label for group in groups) else 0

    def _draw_group(self, group: Boxes, x: float) -> None:
        write(self.canv, x, self._size * 0.15, group.label, self._size)


class _BoxRows(Flowable):
    """A label, then boxes for a pencil, in as many rows as they need."""

    GAP = 2

    def __init__(self, setter: Setter, boxes: Boxes) -> None:
        super().__init__()
        self._size, self._side, self.width = setter.size, _BOX * setter.size, setter.width
        self._label = shortened(setter.letter(boxes.label), setter.width / 2, self._size, BOLD)
        indent = max(width_of(self._label, self._size, BOLD) + 4, 6 * self._size)
        self._boxes: list[tuple[float, int, str]] = []
        x, row = indent, 0
        for given in boxes.boxes:
            text = shortened(setter.letter(given), self.width - indent - 6, self._size)
            width = _box_width(text, self._size)
            if x + width > self.width:
                x, row = indent, row + 1
            self._boxes.append((x, row, text))
            x += width + self.GAP
        self.height = (row + 1) * (self._side + self.GAP) - self.GAP + 1

    def draw(self) -> None:
        canvas, lift = self.canv, (self._side - CAP_HEIGHT * self._size) / 2
        write(canvas, 0, self.height - self._side + lift, self._label, self._size, BOLD)
        for x, row, text in self._boxes:
            _draw_box(canvas, x, self.height - self._side - row * (self._side + self.GAP), text, self._size)

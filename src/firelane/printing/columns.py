"""Running panels down columns, and from page to page."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from firelane.kit.paper import Block, Boxes, Chart, Spread, Steps, Ticks
from firelane.printing.lettering import SMALLEST
from firelane.printing.pages import Area, Drawing, Form, Page, check_pages
from firelane.printing.panels import Setter
from firelane.text.errors import InputError
from firelane.text.progress import report

_SIZES = [SMALLEST + half / 2 for half in range(7)]
# A card is half a page wide, and larger type would split its charts.
_MIDDLING = 9
_GUTTER = 10
_FRAME = 4
_BETWEEN_BLOCKS = 1.8
# Sizes in ems, for estimating a length before any type is set. A line's height includes padding and gaps.
_A_LINE, _A_LETTER, _A_BOX = 2, 0.45, 2


class Stack(NamedTuple):
    """A panel set in type: its pieces with their heights, from the top."""

    pieces: list[tuple[Flowable, float]]

    @property
    def height(self) -> float:
        return sum(height + _BETWEEN_BLOCKS for _, height in self.pieces) - _BETWEEN_BLOCKS

    def draw(self, left: float, top: float, canvas: Canvas) -> None:
        for flowable, height in self.pieces:
            flowable.drawOn(canvas, left, top - height)
            top -= height + _BETWEEN_BLOCKS


def stacked(flowables: Iterable[Flowable], width: float) -> Stack:
    return Stack([(flowable, flowable.wrap(width, 1e6)[1]) for flowable in flowables])


def _cut(stack: Stack, width: float, first: float, tallest: float) -> list[Stack]:
    """Split a tall panel into parts that each fit a column. `first` is the height left for the first part."""
    waiting = list(stack.pieces)
    done, room = [Stack([])], first if first > tallest / 4 else tallest
    while waiting:
        flowable, height = waiting.pop(0)
        if height <= room:
            done[-1].pieces.append((flowable, height))
            room -= height + _BETWEEN_BLOCKS
            continue
        parts = flowable.split(width, room) if room > tallest / 10 else []
        if len(parts) > 1:
            waiting[:0] = stacked(parts, width).pieces
            if waiting[0][1] <= room:
                continue
        else:
            waiting.insert(0, (flowable, height))
        if not done[-1].pieces and room == tallest:
            raise InputError("One entry is too tall for a page. Shorten its name.")
        done.append(Stack([]))
        room = tallest
    return [stack for stack in done if stack.pieces]


def likely_pages(form: Form, spreads: Sequence[Spread]) -> float:
    """Estimate how many pages these take. The page limit uses this, because typesetting hundreds of pages is slow."""
    body, lines = form.body, 0.0
    for spread in spreads:
        ems = body.width / spread.columns / SMALLEST
        heights = (1 + sum(_lines(block, ems) for block in panel.blocks) for panel in spread.panels)
        lines += sum(heights) / spread.columns
    return lines * _A_LINE * SMALLEST / body.height


def _lines(block: Block, ems: float) -> int:
    def wrapped(text: str) -> int:
        return ceil(len(text) * _A_LETTER / ems)

    if isinstance(block, Chart):
        rows = (block.header, *block.rows)
        tall = (max(wrapped("".join(row)), *(1 + cell.count("\n") for cell in row)) for row in rows)
        return sum(tall) // block.abreast
    if isinstance(block, Ticks):
        boxes = [box for group in block.groups for box in group.boxes]
        return _lines(Boxes("", [*block.names, *boxes * len(block.names)]), ems)
    if isinstance(block, Boxes):
        return ceil(sum(max(_A_BOX, len(box) * _A_LETTER) for box in block.boxes) / ems)
    return sum(map(wrapped, block.steps)) if isinstance(block, Steps) else wrapped(block.label + block.text)


def fitted(form: Form, spreads: Sequence[Spread], most_pages: int = 1) -> list[Page]:
    """Lay out in the largest type that fits the pages allowed. If none does, use the smallest and more pages."""
    check_pages(ceil(likely_pages(form, spreads)), "Print fewer things at once.")
    pages, _ = _flow(form, spreads, _SIZES[0])
    largest = _MIDDLING if any(spread.framed for spread in spreads) else _SIZES[-1]
    low, high = 0, _SIZES.index(largest) if len(pages) <= most_pages else 0
    while low < high:
        middle = (low + high + 1) // 2
        if len(larger := _flow(form, spreads, _SIZES[middle])[0]) <= most_pages:
            low, pages = middle, larger
        else:
            high = middle - 1
    return pages


def with_room_left(form: Form, spreads: Sequence[Spread]) -> tuple[list[Page], Area]:
    """Lay out in type of a middling size, and give the part of the last page that is still empty."""
    check_pages(ceil(likely_pages(form, spreads)), "Print fewer things at once.")
    pages, top = _flow(form, spreads, _MIDDLING)
    return pages, form.body._replace(height=top - form.body.bottom)


def _flow(form: Form, spreads: Sequence[Spread], size: float) -> tuple[list[Page], float]:
    """Each spread's columns are made as even as its panels allow, and what does not fit goes overleaf.

    It gives the pages, and how far down the last one they reach.
    """
    pages, top = [Page(form, [])], form.body.top
    for done, spread in enumerate(spreads):
        report(done, len(spreads))
        inset, (left, bottom, width, height) = _FRAME if spread.framed else 0, form.body
        body = Area(left + inset, bottom + inset, width - 2 * inset, height - 2 * inset)
        gutter, gap = 3 * inset or _GUTTER, 3 * inset or size * 0.65
        top = body.top if spread.overleaf and len(pages) == 1 else top - inset
        if spread.overleaf and len(pages) == 1:
            pages.append(Page(form, []))
        width = (body.width - gutter * (spread.columns - 1)) / spread.columns
        setter, waiting = Setter(form.job.letter, size, width), list[Stack]()
        for panel in spread.panels:
            room = body.height if waiting or spread.framed else top - body.bottom
            # Split a wide panel if moving it overleaf would leave most of this page empty.
            whole = body.height if spread.columns > 1 else max(room, body.height / 3)
            stack = stacked(setter.panel(panel), width)
            waiting += [stack] if stack.height <= whole else _cut(stack, width, room, body.height)
        here, overleaf = (
            sum(map(len, _filled(waiting, spread.columns, y - body.bottom, gap))) for y in (top, body.top)
        )
        if spread.framed and here < overleaf == len(waiting):
            pages, top = [*pages, Page(form, [])], body.top
        while waiting:
            columns = _evenly(waiting, spread.columns, top - body.bottom, gap)
            tallest = max(_height(column, gap) for column in columns)
            for place, column in enumerate(columns):
                area = Area(body.left + place * (width + gutter), top - tallest, width, tallest)
                pages[-1].drawings.extend(_drawn(column, area, gap, framed=spread.framed))
            top -= tallest + gap - inset
            waiting = waiting[sum(map(len, columns)) :]
            if waiting:
                pages.append(Page(form, []))
                top = body.top
    return pages, top


def _frame(area: Area, canvas: Canvas) -> None:
    canvas.setLineWidth(0.6)
    canvas.roundRect(
        area.left - _FRAME, area.bottom - _FRAME, area.width + 2 * _FRAME, area.height + 2 * _FRAME, _FRAME
    )


def _height(column: Sequence[Stack], gap: float) -> float:
    return sum(stack.height + gap for stack in column) - gap


def _filled(waiting: Sequence[Stack], count: int, room: float, gap: float) -> list[list[Stack]]:
    columns: list[list[Stack]] = [[]]
    for stack in waiting:
        if _height([*columns[-1], stack], gap) > room + 1e-6:
            if len(columns) == count or stack.height > room + 1e-6:
                break
            columns.append([])
        columns[-1].append(stack)
    return columns


def _evenly(waiting: Sequence[Stack], count: int, room: float, gap: float) -> list[list[Stack]]:
    """Take as many panels as fit, and share them among the columns so that the tallest is as short as possible."""
    best = _filled(waiting, count, room, gap)
    while best[0]:
        shorter = _filled(waiting, count, max(_height(column, gap) for column in best) - 0.1, gap)
        if sum(map(len, shorter)) < sum(map(len, best)):
            break
        best = shorter
    return best


def _drawn(column: Sequence[Stack], area: Area, gap: float, *, framed: bool) -> Iterator[Drawing]:
    """Unless they are framed, a short column's panels get a little more space between them to even it out."""
    if not framed:
        gap += min(2 * gap, (area.height - _height(column, gap)) / max(1, len(column) - 1))
    top = area.top
    for stack in column:
        yield partial(stack.draw, area.left, top)
        if framed:
            yield partial(_frame, area._replace(bottom=top - stack.height, height=stack.height))
        top -= stack.height + gap

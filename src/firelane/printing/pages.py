"""Pages: their size, margins, heading, foot and test bar, and binding them into a PDF."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from typing import NamedTuple

from reportlab import rl_config
from reportlab.lib import pagesizes
from reportlab.lib.units import cm, inch
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from firelane.kit.procedure import RuleSet
from firelane.printing.lettering import BOLD, REGULAR, SMALLEST, Lettering, shortened, width_of
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.progress import report

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
# Half an inch is the widest edge that a home printer leaves blank. The extra point keeps line widths inside it.
MARGIN = inch / 2 + 1
MOST_PAGES = 400
LEADING = 9.5
SHADE = 0.9

# Streams stay binary, which makes a file a fifth smaller and quicker to write.
rl_config.useA85 = 0

_TITLE, _HEADING, _TEST_BAR = 15, 26, 46


class Area(NamedTuple):
    left: float
    bottom: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def top(self) -> float:
        return self.bottom + self.height


@dataclass
class Job:
    """What every page of one document shares."""

    ruleset: RuleSet
    rules: Rules
    paper: str
    letter: Lettering = field(default_factory=Lettering)
    warnings: list[str] = field(default_factory=list)


Drawing = Callable[[Canvas], None]


@dataclass(frozen=True)
class Form:
    """A kind of page. One that is `to_scale` has a test bar, and a `note` goes before the credit."""

    job: Job
    title: str
    kind: str
    landscape: bool = False
    to_scale: bool = False
    note: str = ""

    @property
    def size(self) -> tuple[float, float]:
        width, height = PAPERS[self.job.paper]
        return (height, width) if self.landscape else (width, height)

    @property
    def margins(self) -> Area:
        return Area(MARGIN, MARGIN, self.size[0] - 2 * MARGIN, self.size[1] - 2 * MARGIN)

    @cached_property
    def credit(self) -> list[str]:
        texts = [self.job.letter(text) for text in (self.note, self.job.ruleset.credit)]
        return list(simpleSplit("\n".join(filter(None, texts)), REGULAR, SMALLEST, self.margins.width - 90)) or [""]

    @property
    def body(self) -> Area:
        """The area between the heading and the footer."""
        foot = len(self.credit) * LEADING + 8 + (_TEST_BAR if self.to_scale else 0)
        left, bottom, width, height = self.margins
        return Area(left, bottom + foot, width, height - foot - _HEADING)


class Page(NamedTuple):
    form: Form
    drawings: list[Drawing]


def check_pages(count: float, instead: str) -> None:
    if count > MOST_PAGES:
        raise InputError(f"This is past the limit of {MOST_PAGES} pages in one PDF. {instead}")


def write(
    canvas: Canvas, x: float, y: float, text: str, size: float = SMALLEST, font: str = REGULAR, anchor: float = 0
) -> None:
    """One line of type. The `anchor` is 0 at its left end, 0.5 in its middle and 1 at its right end."""
    canvas.setFont(font, size)
    canvas.drawString(x - anchor * width_of(text, size, font), y, text)


def bind(pages: Sequence[Page], title: str) -> bytes:
    """Make the PDF. The same pages always give the same bytes."""
    file = BytesIO()
    # With no first font of ours, the PDF would name one that it does not embed. The stub has the wrong type for it.
    canvas = Canvas(file, invariant=True, initialFontName=REGULAR, lang="en")  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("Firelane")
    canvas.setViewerPreference("PrintScaling", "None")
    for number, (form, drawings) in enumerate(pages, 1):
        report(number, len(pages))
        canvas.setPageSize(form.size)
        if number == 1 or form.kind != pages[number - 2].form.kind:
            canvas.bookmarkPage(f"page-{number}")
            canvas.addOutlineEntry(form.kind, f"page-{number}")
        _heading(canvas, form)
        _foot(canvas, form, f"Firelane \N{MIDDLE DOT} page {number} of {len(pages)}")
        for drawing in drawings:
            canvas.saveState()
            drawing(canvas)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _heading(canvas: Canvas, form: Form) -> None:
    area, letter = form.margins, form.job.letter
    house = form.job.rules.house.name
    kind = shortened(letter(f"{form.kind} \N{MIDDLE DOT} {house}" if house else form.kind), area.width * 0.42, 10)
    title = shortened(letter(form.title), area.width - width_of(kind, 10) - 12, _TITLE, BOLD)
    write(canvas, area.left, area.top - 14, title, _TITLE, BOLD)
    write(canvas, area.right, area.top - 14, kind, 10, anchor=1)
    canvas.setLineWidth(1.2)
    canvas.line(area.left, area.top - 20, area.right, area.top - 20)


def _foot(canvas: Canvas, form: Form, folio: str) -> None:
    area, credit = form.margins, form.credit
    for row, line in enumerate(credit, 1):
        write(canvas, area.left, area.bottom + 2 + (len(credit) - row) * LEADING, line)
    write(canvas, area.right, area.bottom + 2, folio, anchor=1)
    rule = area.bottom + len(credit) * LEADING + 3
    canvas.setLineWidth(0.4)
    canvas.line(area.left, rule, area.right, rule)
    if form.to_scale:
        _test_bar(canvas, area.left, rule + 20)


def _test_bar(canvas: Canvas, left: float, middle: float) -> None:
    """Draw the bar for checking the print scale: four inches above a line, and ten centimetres below it."""
    for unit, step, count, bottom, baseline in (("in", inch, 4, middle, 7), ("cm", cm, 10, middle - 4, -12.5)):
        for mark in range(count):
            canvas.rect(left + mark * step, bottom, step, 4, fill=mark % 2 == (unit == "cm"))
            last = mark + 1 == count
            write(
                canvas,
                left + (mark + 1) * step,
                middle + baseline,
                f"{mark + 1} {unit}" if last else str(mark + 1),
                anchor=0.5,
            )
    x = left + 4 * inch + 20
    write(canvas, x, middle + 7, "Print at actual size (100%). Do not fit to page.", 9, BOLD)
    write(canvas, x, middle - 3, "Check this test bar with a ruler before you cut:")
    write(canvas, x, middle - 12.5, "the top row should be 4 inches, and the bottom 10 cm.")

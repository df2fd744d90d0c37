"""A range stick's pages: which lanes share a stick, and how it is cut into pieces."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise, starmap
from math import ceil

from reportlab.lib.units import mm

from firelane.kit.paper import MM, Lane, Panel, Paper, Ruler, Stretch, Text, Wishes
from firelane.printing.columns import stacked
from firelane.printing.house import Daggers
from firelane.printing.lettering import BOLD, width_of
from firelane.printing.pages import Form, Job, Page, check_pages
from firelane.printing.panels import Setter
from firelane.printing.stick import CAPTION, PADDING, TAB, Piece, Stick, lanes_that_fit
from firelane.text.errors import InputError
from firelane.text.origin import bare, derived
from firelane.text.words import count_of, listed, number

DEFAULT_WIDTH, NARROWEST, WIDEST = 28, 10, 100  # mm
LONGEST = {"in": 144, "cm": 360}
MOST_LANES = 60
# A stick stops here unless it is asked to be longer.
_USUAL_LONGEST = {"in": 72, "cm": 180}
# With its tab, a piece fits across both papers.
_PIECE = {"in": 9, "cm": 23}
_BETWEEN_PIECES = 9


def ruler_pages(job: Job, paper: Paper, wishes: Wishes, width: Fraction, length: int | None) -> list[Page]:
    assert paper.ruler
    ruler = _lettered(paper.ruler(job.rules.traced(), wishes), job)
    if len(ruler.lanes) > MOST_LANES:
        raise InputError(f"{len(ruler.lanes):,} rows is past the limit of {MOST_LANES} on a ruler. Choose fewer.")
    length = length or _length_of(ruler, job)
    lanes, unit = list(ruler.lanes), float(MM[ruler.unit]) * mm
    if cramped := [lane.label for lane in lanes if lane.label and _has_a_cramped_band(lane, unit)]:
        job.warnings.append(
            f"Some bands are too short to print their numbers in: {listed(cramped, 'and')}. Look those up on the "
            "reference sheet."
        )
    groups = _on_sticks(lanes, lanes_that_fit(float(width) * mm), unit)
    if len(groups) > 1:
        job.warnings.append(
            f"{len(lanes)} rows do not fit on a stick {number(width)} mm wide, so there are {len(groups)} sticks. You "
            "can glue one to each side of the same stick."
        )
    pieces = []
    for place, group in enumerate(groups, 1):
        stick = Stick(ruler.unit, length, float(width) * mm, group, f"Stick {place}, " if len(groups) > 1 else "")
        starts = range(0, length, _PIECE[ruler.unit])
        pieces += [
            Piece(stick, n, len(starts), start, min(start + starts.step, length)) for n, start in enumerate(starts, 1)
        ]
    return _laid_out(job, ruler, pieces, f"{length} {ruler.unit} long and {number(width, 1)} mm wide")


def _length_of(ruler: Ruler, job: Job) -> int:
    reach = ceil(ruler.length or max((lane.stretches[-1].end for lane in ruler.lanes if lane.stretches), default=1))
    longest = _USUAL_LONGEST[ruler.unit]
    if reach > longest:
        job.warnings.append(
            f"The bands reach {reach:,} {ruler.unit}, and the stick stops at {longest} {ruler.unit}. "
            "Give a length to change that."
        )
    return min(reach, longest)


def _lettered(ruler: Ruler, job: Job) -> Ruler:
    """The ruler as it is drawn. A band whose end is a house figure has a dagger too."""
    daggers = Daggers(job.rules)

    def stretch(end: Fraction, wordings: Sequence[str]) -> Stretch:
        return Stretch(bare(end), tuple(job.letter(daggers(derived(wording, end))) for wording in wordings))

    lanes = [Lane(job.letter(bare(label)), list(starmap(stretch, stretches))) for label, stretches in ruler.lanes]
    return Ruler(ruler.unit, lanes, f"{daggers(ruler.key)} {daggers.legend}", bare(ruler.length))


def _has_a_cramped_band(lane: Lane, unit: float) -> bool:
    starts = [Fraction(0), *(end for end, _ in lane.stretches)]
    return any(
        wordings and width_of(wordings[-1], font=BOLD) + 2 * PADDING > float(end - start) * unit
        for start, (end, wordings) in zip(starts, lane.stretches, strict=False)
    )


def _on_sticks(lanes: list[Lane], fit: int, unit: float) -> list[list[Lane]]:
    """On a narrow stick, lanes with the same edges share a row. Failing that, they take several sticks."""
    if len(lanes) > fit:
        share = ceil(len(lanes) / fit)
        rows = [_shared(lanes[start : start + share], unit) for start in range(0, len(lanes), share)]
        if all(rows):
            return [[row for row in rows if row]]
    each = ceil(len(lanes) / ceil(len(lanes) / fit))
    return [lanes[start : start + each] for start in range(0, len(lanes), each)]


def _shared(lanes: list[Lane], unit: float) -> Lane | None:
    if len(lanes) == 1:
        return lanes[0]
    edges = max(([end for end, _ in lane.stretches] for lane in lanes), key=len)
    if any(stretch.end != edge for lane in lanes for stretch, edge in zip(lane.stretches, edges, strict=False)):
        return None
    stretches = []
    for n, (start, end) in enumerate(pairwise([Fraction(0), *edges])):
        firing = [(label, bands[n].wordings[-1]) for label, bands in lanes if bands[n:] and bands[n].wordings]
        wording = " \N{MIDDLE DOT} ".join(f"{label}: {figure}".removeprefix(": ") for label, figure in firing)
        # A join may halve a band, and the wording must still fit on one side of it.
        if width_of(wording, 9) + 4 * PADDING > float(end - start) * unit / 2:
            return None
        stretches.append(Stretch(end, (wording,) if wording else ()))
    return Lane("", stretches)


def _laid_out(job: Job, ruler: Ruler, pieces: list[Piece], size: str) -> list[Page]:
    form = Form(job, job.ruleset.title, "Range stick", landscape=True, to_scale=True)
    body, count = form.body, pieces[0].of
    joining = (
        " Lay the end of each piece over the grey tab of the next, so that the two halves of the diamond meet, and "
        "glue it."
    )
    making = f"Cut along the outline. Measure from the very end of the stick.{joining if count > 1 else ''}"
    words = Panel("", [Text(ruler.key, "How to read it."), Text(making, f"{count_of(count, 'piece')}, {size}.")])
    key = stacked(Setter(job.letter, 9, body.width).panel(words), body.width)

    pages, top = [Page(form, [partial(key.draw, body.left, body.top)])], body.top - key.height - 4
    for piece in pieces:
        if top - CAPTION - piece.stick.width < body.bottom:
            pages.append(Page(form, []))
            top = body.top
        top -= CAPTION + piece.stick.width
        pages[-1].drawings.append(partial(piece.draw, body.left + TAB, top))
        top -= _BETWEEN_PIECES / 3
    check_pages(len(pages), "Choose fewer weapons, or a shorter or narrower stick.")
    return pages

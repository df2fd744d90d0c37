"""Measuring a PDF as a printer would see it."""

import io
from collections import defaultdict
from functools import cached_property
from itertools import combinations

import pdfplumber
import pypdfium2

from firelane.printing.printout import printout

MM = 72 / 25.4
MARGIN = 12.7 * MM


class Printed:
    def __init__(self, pdf, warnings=()):
        self.pdf, self.warnings = pdf, warnings
        self.pages = pdfplumber.open(io.BytesIO(pdf)).pages

    @cached_property
    def texts(self):
        """Each page's words, in the order that they were written, with one space between."""
        with pypdfium2.PdfDocument(self.pdf) as document:
            return [" ".join(page.get_textpage().get_text_range().split()) for page in document]

    @property
    def text(self):
        return " ".join(self.texts)


def printed(kind, ruleset=None, **more):
    done = printout({"print": kind, "ruleset": ruleset, **more})
    return Printed(done.pdf, done.warnings)


def faults(page):
    """Type that is too small or overlaps, colour, and anything outside the margins."""
    found = []
    for thing in (*page.chars, *page.lines, *page.rects, *page.curves):
        inside = min(thing["x0"], thing["y0"], page.width - thing["x1"], page.height - thing["y1"])
        if inside < MARGIN - 0.01:
            found.append(f"{thing.get('text', thing['object_type'])} leaves the margins")
        colours = (thing["stroking_color"], thing["non_stroking_color"])
        if any(isinstance(colour, tuple) and len(set(colour)) > 1 for colour in colours):
            found.append(f"{thing['object_type']} is in colour")
    squares = defaultdict(list)
    for letter in page.chars:
        if letter["size"] < 7.999:
            found.append(f"{letter['text']} is {letter['size']} point")
        if "Roboto" not in letter["fontname"] or letter["text"].startswith(("(cid", "\0")):
            found.append(f"{letter['text']} is not in the embedded font")
        if letter["text"].strip():
            baseline, size = letter["matrix"][5], letter["size"]
            ink = (
                letter["x0"] + 0.1,
                baseline - 0.2 * size,
                letter["x1"] - 0.1,
                baseline + 0.75 * size,
                letter["text"],
            )
            for square in {(int(x // 16), int(y // 16)) for x in ink[0:4:2] for y in ink[1:4:2]}:
                squares[square].append(ink)
    for inks in squares.values():
        found += [
            f"{a[4]} overlaps {b[4]} at {a[0]:.0f}, {a[1]:.0f}"
            for a, b in combinations(inks, 2)
            if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
        ]
    return [f"page {page.page_number}: {fault}" for fault in found]


def all_faults(document):
    return [fault for page in document.pages for fault in faults(page)]


def pieces(document, width=28):
    """Each piece of a stick: its page and its outline, which is unfilled and as high as the stick is wide."""
    return [
        (page, outline)
        for page in document.pages
        for outline in sorted(page.rects, key=lambda rect: rect["top"])
        if not outline["fill"] and abs(outline["height"] - width * MM) < 0.01
    ]


def marks(document, width=28):
    """Each numbered mark's distance from the stick's end in mm, with the pieces laid end to end."""
    found, laid = defaultdict(list), 0
    for page, outline in pieces(document, width):
        top = outline["top"]
        ticks = [line["x0"] for line in page.lines if abs(line["top"] - top) < 0.01 and line["height"] > 10]
        for word in page.extract_words(x_tolerance=1, extra_attrs=["size"]):
            if word["text"].isdigit() and top < word["top"] < top + 10:
                tick = min(ticks, key=lambda x, word=word: abs(x - word["x1"]))
                found[int(word["text"])].append((laid + tick - outline["x0"]) / MM)
        laid += outline["width"]
    return found


def read_at(document, millimetres, width=28):
    """The words in each row of the band that lies at some distance along a stick, from the top."""
    along = millimetres * MM
    for page, outline in pieces(document, width):
        if along > outline["width"]:
            along -= outline["width"]
            continue
        x = outline["x0"] + along
        lines = [line for line in page.lines if outline["top"] + 1 < line["top"] < outline["bottom"] - 1]
        tops = sorted(line["top"] for line in lines if line["height"] == 0)
        rows = []
        for top, bottom in zip(tops, [*tops[1:], outline["bottom"]], strict=True):
            edges = [line["x0"] for line in lines if line["width"] == 0 and abs(line["top"] - top) < 0.01]
            left = max([outline["x0"], *(edge for edge in edges if edge < x)])
            right = min([outline["x1"], *(edge for edge in edges if edge > x)])
            within = page.filter(
                lambda thing, top=top, bottom=bottom, left=left, right=right: (
                    top < (thing["top"] + thing["bottom"]) / 2 < bottom and left < thing["x0"] < right
                )
            )
            rows.append(within.extract_text(x_tolerance=1))
        return rows
    raise AssertionError(f"the stick is shorter than {millimetres} mm")


def sizes(document):
    """The width and height of every closed shape, in mm."""
    shapes = (shape for page in document.pages for shape in (*page.curves, *page.rects))
    return {(round(shape["width"] / MM, 2), round(shape["height"] / MM, 2)) for shape in shapes}

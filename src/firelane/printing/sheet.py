"""The quick-reference sheet, in the largest type that fits its page."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from firelane.kit.paper import Chart, Panel, Paper, Spread, Text, Wishes, cite, named
from firelane.kit.registry import all_rulesets
from firelane.printing.columns import fitted
from firelane.printing.house import Daggers, conditions_in_words, map_text
from firelane.printing.pages import Form, Job, Page
from firelane.tables.rules import Ruling
from firelane.text.errors import InputError
from firelane.text.words import count_of, sentence

MOST_CELLS = 6_000
_FEW_NOTES = 5


def sheet_pages(job: Job, paper: Paper, wishes: Wishes, *, with_ids: bool) -> list[Page]:
    spreads = paper.sheet(job.rules.traced(), wishes)
    if conditions := conditions_in_words(job.ruleset, job.rules.traced()):
        about = "Each is a modifier to hit. A plus helps the firer."
        panel = Panel("Conditions", [Text(f"{sentence(conditions)}. {about}")])
        spreads = [*spreads[:-1], replace(spreads[-1], panels=[*spreads[-1].panels, panel])]
    _check_size(spreads)
    spreads = with_footnotes(job, spreads, with_ids=with_ids)

    form = Form(job, job.ruleset.title, "Quick reference")
    pages = fitted(form, spreads, paper.pages)
    if len(pages) > paper.pages:
        job.warnings.append(
            f"These rules do not fit on the sheet's usual {count_of(paper.pages, 'page')}, so it has {len(pages)}."
        )
        return [
            Page(replace(form, kind="Quick reference, continued") if number else form, page.drawings)
            for number, page in enumerate(pages)
        ]
    return pages


def _check_size(spreads: Sequence[Spread]) -> None:
    blocks = (block for spread in spreads for panel in spread.panels for block in panel.blocks)
    cells = sum(len(block.header) * len(block.rows) for block in blocks if isinstance(block, Chart))
    if cells > MOST_CELLS:
        raise InputError(
            f"This sheet has {cells:,} cells, which is past the limit of {MOST_CELLS:,}. "
            "Print it from house rules that hold only the rows in play."
        )


def with_footnotes(job: Job, spreads: Sequence[Spread], *, with_ids: bool) -> list[Spread]:
    """Number the rulings as they are cited. The rule set's others are listed too, unless only a map uses them.

    A ruling's id is for typing into a command, so the sheet in the players' pack has none.
    """
    known = {cite(ruling): ruling for ruleset in all_rulesets() for ruling in ruleset.rulings}
    citation = re.compile(f" ?({'|'.join(map(re.escape, known))})")
    numbers: dict[Ruling, int] = {}
    daggers = Daggers(job.rules)

    def numbered(text: str) -> str:
        return citation.sub(lambda found: f"[{numbers.setdefault(known[found[1]], len(numbers) + 1)}]", daggers(text))

    spreads = [replace(spread, panels=[map_text(panel, numbered) for panel in spread.panels]) for spread in spreads]
    for ruling in job.ruleset.rulings:
        if not ruling.map_only:
            numbers.setdefault(ruling, len(numbers) + 1)

    notes = [Text(daggers.legend)] if daggers.legend else []
    for ruling, number in numbers.items():
        option = job.rules.option(ruling)
        name = f"{ruling.id}={option}" if with_ids else named(ruling.id.rpartition(".")[2])
        default = f"The default is {ruling.default}." if with_ids else "This is not the usual ruling."
        picked = "" if option == ruling.default else f" ({default})"
        notes.append(Text(f"{ruling.options[option]}.{picked}", f"[{number}] {name}:"))
    half = len(notes) if len(notes) <= _FEW_NOTES else ceil(len(notes) / 2)
    panels = [Panel("Rulings in force", notes[:half]), Panel("More rulings", notes[half:])]
    panels = [panel for panel in panels if panel.blocks]
    return [*spreads, Spread(len(panels), panels)] if panels else spreads

"""Sweeps as documents: a table's or comparison's shaded grids and summary, and what tuning found."""

from collections.abc import Sequence

from firelane.analysis.sweeps.evaluation import Blank, SweepResult
from firelane.analysis.sweeps.sweep import Sweep
from firelane.analysis.sweeps.tuning import TuningResult
from firelane.render import sweep_words as words
from firelane.render.document import Bar, Document, Grid, GridCell, Line, Section, Shaded
from firelane.render.sweep_plots import shown_spots
from firelane.tables.changes import cell_text, dotted
from firelane.text.words import count_of, listed, sentence, spoken

FIRST_LINE = "Written by firelane tune."
_CUT_SHORT = " The search stopped at the limit on work for one request. The command line has no such limit."


def sweep_document(results: Sequence[SweepResult]) -> Document:
    """`results` has the same cells for each measure. The summary comes last, where a long table leaves it in view."""
    first = results[0]
    about = Line(words.subtitle(first), "quiet")
    if len(results) > 1 and len(first.sweep.dimensions) == 1 and not first.compared:
        head = [Line(words.joint_title(results), "heading"), about]
        return [head, [_side_by_side(results)], *summary(results)]
    sections: list[Section] = []
    for result in results:
        head = [Line(words.title(result), "heading"), *([about] if result is first else [])]
        sections += [[*head, Line(f"{words.difference_title(result)}.")] if result.compared else head, *grids(result)]
    return [*sections, *summary(results)]


def summary(results: Sequence[SweepResult]) -> Document:
    sections: list[Section] = [[Line(note, "quiet") for note in words.notes(results[0])]]
    if not results[0].compared:
        return [*sections, [Line(words.answer(result), "answer") for result in results]]
    for result in results:
        worst = words.worst_in_words(result)
        sections.append([Line(words.answer(result), "answer")])
        sections.append([Line("The largest differences", "heading"), *map(Line, worst)] if worst else [])
    return sections


def _side_by_side(results: Sequence[SweepResult]) -> Grid:
    """A column for each measure."""
    titles, keys, align = _row_keys(results[0].sweep)
    rows = [[*key, *cells] for key, *cells in zip(keys, *map(_shaded_cells, results), strict=True)]
    header = [*titles, *(words.column_title(result.sweep) for result in results)]
    return Grid(rows, align + "r" * len(results), header, keys=len(titles))


def _shaded_cells(result: SweepResult) -> list[GridCell]:
    spots, scale = shown_spots(result)
    return [
        Shaded(spot.text, scale.level(spot.value), scale.signed) if spot else _blank(result, cell)
        for cell, spot in enumerate(spots)
    ]


def _row_keys(sweep: Sweep) -> tuple[list[str], list[list[str]], str]:
    """The columns down a table's side: their titles, their cells and their alignment."""
    down = sweep.dimensions[0]
    return (
        [words.input_title(sweep, name) for name in down.names],
        [[sweep.label(point.get(name)) for name in down.names] for point in down.points],
        "".join("r" if type(down.points[0].get(name)) in (int, float) else "l" for name in down.names),
    )


def grids(result: SweepResult) -> list[Section]:
    sweep, cells = result.sweep, _shaded_cells(result)
    titles, keys, align = _row_keys(sweep)
    others = sweep.dimensions[1:]

    if others:
        titles[-1] += f" \\ {words.input_title(sweep, others[0].names[0])}"
        header = [*titles, *(sweep.label(*point.values()) for point in others[0].points)]
        align += "r" * len(others[0].points)
        return [
            [
                *([Line(sentence(sweep.in_words(inputs)), "heading")] if inputs else []),
                Grid(
                    [[*key, *(cells[cell] for cell in row)] for key, row in zip(keys, rows, strict=True)],
                    align,
                    header,
                    keys=len(titles),
                ),
            ]
            for inputs, rows in sweep.panels()
        ]

    columns: list[list[GridCell]]
    if result.compared:
        header, align = [*words.variant_names(result), "difference"], f"{align}rrr"
        columns = [[words.value_figure(value, sweep) for value in values] for values in result.cells]
        columns.append(cells)
    else:
        header, align = [words.column_title(sweep), ""], f"{align}rl"
        columns = [cells, [Bar(cell.level) if isinstance(cell, Shaded) else "" for cell in cells]]
    listed = [[*key, *figures] for key, *figures in zip(keys, *columns, strict=True)]
    return [[Grid(listed, align, [*titles, *header], keys=len(titles))]]


def _blank(result: SweepResult, cell: int) -> str:
    blanks = [values[cell] for values in result.cells]
    allowed = all(blank.no_shot for blank in blanks if isinstance(blank, Blank))
    return words.NO_SHOT if allowed else words.NOT_ALLOWED


def tuning_answer(tuned: TuningResult) -> str:
    sweep = tuned.before.sweep
    before, after = words.mean_gap(tuned.before.gaps, sweep), words.gap_figure(tuned.after.gaps.mean, sweep)
    if not tuned.changes:
        found = "that was tried " if tuned.cut_short else ""
        return f"No playable change {found}reduces the average difference of {before}.{_CUT_SHORT * tuned.cut_short}"
    changes = count_of(len(tuned.changes), "change brings", "changes bring")
    return f"{changes} the average difference from {before} to {after}.{_CUT_SHORT * tuned.cut_short}"


def tuning_document(tuned: TuningResult) -> Document:
    changes = [(dotted(key), cell_text(was), cell_text(now)) for key, (was, now) in tuned.changes.items()]
    worst = words.worst_in_words(tuned.after, ["the changes", "the target"])
    return [
        [Line(tuning_answer(tuned), "answer"), *(Line(line, "quiet") for line in _aim(tuned))],
        [Line(gap, label=when) for when, gap in _gaps(tuned).items()],
        [Grid(changes, "lll", ["Cell", "Was", "Now"])] if changes else [],
        [Line("The largest differences now", "heading"), *map(Line, worst)] if worst else [],
        [Line(note, "quiet") for note in words.notes(tuned.after)],
    ]


def tuning_comment(tuned: TuningResult) -> str:
    return "\n".join([FIRST_LINE, *_aim(tuned), *(f"{when}: {gap}" for when, gap in _gaps(tuned).items())])


def _aim(tuned: TuningResult) -> list[str]:
    sweep, target = tuned.before.sweep, words.variant_names(tuned.before)[1]
    over = f"{count_of(sweep.size, 'cell')} of {listed(map(spoken, sweep.names), 'and')}"
    return [f"The target is the {words.measured(sweep)} with {target}, over {over}.", words.subtitle(tuned.before)]


def _gaps(tuned: TuningResult) -> dict[str, str]:
    both = {"Difference before": tuned.before, "Difference after": tuned.after}
    return {when: f"{words.gap_in_words(result.gaps, result.sweep)}." for when, result in both.items()}

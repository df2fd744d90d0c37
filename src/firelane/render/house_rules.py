"""House rules for people: a starter file, and what a file changes."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from firelane.kit.house_rules import VERSION, house_part
from firelane.kit.procedure import RuleSet
from firelane.kit.registry import find_ruling, ruleset_with
from firelane.render.document import Document, Grid, Line, Section
from firelane.render.table_charts import name_in_words
from firelane.tables.changes import as_toml, cell_text, changed, dotted
from firelane.tables.printed import about, printed_tables
from firelane.tables.rules import HouseRules
from firelane.tables.words import column_meanings, headings, row_meanings, with_plain_names
from firelane.text.words import count_of, listed, sentence

# A cell's name, what is printed there, and what the house has.
_Row: TypeAlias = tuple[str, str, str]

_OPENING = f"""\
## House rules for Firelane. As it stands, this file changes nothing.
##
## To change a figure, take the # off its line and edit it. Keep only the cells that you change, if you like:
## the rest stay as printed. Text goes in straight double quotes, and "" blanks a cell.
##
##   firelane house-rules show FILE    lists what the file changes, or its faults
##   firelane check --rules FILE       looks for gaps, overlaps and harder shots with better odds
##   firelane odds ... --rules FILE    uses these rules (every other command takes --rules too)

version = {VERSION}
name = "Our house rules"
"""


def starter_file(rulesets: Sequence[RuleSet]) -> str:
    """Every ruling and printed row, each on a line that works once its `#` is taken off. Remarks have `##`."""
    lines = [_OPENING, *(["[rulings]"] if any(ruleset.rulings for ruleset in rulesets) else [])]
    for ruling in (ruling for ruleset in rulesets for ruling in ruleset.rulings):
        lines += ["", *_remark(ruling.question)]
        lines += [f"##   {option}: {meaning}" for option, meaning in ruling.options.items()]
        lines.append(f"# {dotted([ruling.id])} = {as_toml(ruling.default)}")
    for ruleset in rulesets:
        lines += ["", "", f"## ---- {ruleset.title} ----", *_tables(ruleset)]
    return "\n".join(lines) + "\n"


def _tables(ruleset: RuleSet) -> Iterator[str]:
    house, entries = house_part(ruleset), about(ruleset.tables)
    cells = printed_tables(ruleset.tables).cells
    # In TOML a lone figure belongs to the header above it, so those come first.
    if figures := {name: cell for name, cell in cells.items() if not isinstance(cell, Mapping)}:
        yield from ["", f"[{ruleset.name}]"]
        for name, cell in figures.items():
            yield from [*_remark(entries[name].title), f"# {name} = {as_toml(cell)}"]
    for name, rows in cells.items():
        if name not in figures:
            remark = entries[name].title + (". You can add rows." if name in house.open else "")
            yield from ["", f"[{dotted([ruleset.name, name])}]", *_remark(remark)]
            if name in house.samples:
                yield f"## Such as: {house.samples[name]}"
            yield from (f"## {column}: {meaning}" for column, meaning in column_meanings(ruleset.tables, name).items())
            for key, row in rows.items():
                meaning = row_meanings(ruleset.tables, name).get(key)
                yield f"# {dotted([key])} = {as_toml(row)}" + (f"  ## {meaning}" if meaning else "")


def _remark(text: str) -> list[str]:
    return textwrap.wrap(text, 118, initial_indent="## ", subsequent_indent="## ")


def changes_document(house: HouseRules) -> Document:
    sections: list[Section] = []
    counts = {"changed cell": 0, "new row": 0, "ruling": len(house.rulings)}
    for ruleset in map(ruleset_with, house.tables):
        cells, explain = house.tables[ruleset.tables].cells, house_part(ruleset).explain
        printed, remarks = explain(printed_tables(ruleset.tables).cells, cells)
        for table, entry in about(ruleset.tables).items():
            altered, added = _rows(ruleset, table, printed[table], cells[table])
            counts["changed cell"] += len(altered)
            counts["new row"] += len(added)
            grid = [Grid([*altered, *added], "lll", ["", "Printed", "House"])]
            lines = [*(grid if altered or added else ()), *(Line(text, "quiet") for text in remarks.get(table, ()))]
            title = f"{ruleset.title}: {entry.title}" if len(house.tables) > 1 else entry.title
            sections.append([Line(title, "heading"), *lines] if lines else [])
    summary = listed((count_of(count, what) for what, count in counts.items() if count), "and")
    return [[Line(f"{house.name}: {summary or 'nothing is changed'}", "answer")], _rulings(house), *sections]


def _rulings(house: HouseRules) -> Section:
    lines = []
    for name, option in house.rulings.items():
        ruling = find_ruling(name)
        default = " (the default)" * (option == ruling.default)
        lines += [Line(ruling.question, "quiet"), Line(f"{sentence(ruling.options[option])}{default}.")]
    return [Line("Rulings", "heading"), *lines] if lines else []


def _rows(ruleset: RuleSet, table: str, printed: Any, cells: Any) -> tuple[list[_Row], list[_Row]]:
    """A line for each changed cell of one table, and one for each new row."""
    shown = headings(ruleset.tables)

    def label(row: str, *columns: str) -> str:
        places = [(table, row), *((table, "", column) for column in columns)]
        return sentence(", ".join(shown.get(place) or name_in_words(place[-1], ruleset.tables) for place in places))

    def text(value: Any) -> str:
        return with_plain_names(cell_text(value), ruleset.tables)

    new = [name for name in cells if name not in printed] if isinstance(cells, Mapping) else []
    kept = {name: cells.get(name) for name in printed} if new else cells
    altered = [
        (label(*key or [table]), text(was) or "(blank)", text(now) or "(blank)")
        for key, was, now in changed(printed, kept)
    ]
    return altered, [(label(name), "(new)", text(cells[name])) for name in new]

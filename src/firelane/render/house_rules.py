"""House rules for people: a starter file, and what a file changes."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from firelane.core.words import count_of, listed
from firelane.render.document import Document, Grid, Line, Section
from firelane.rulesets import find_ruleset, find_ruling
from firelane.rulesets.house_rules import VERSION, changes_of
from firelane.rulesets.procedure import RuleSet
from firelane.tables.changes import Change, as_toml, cell_text, dotted, nested
from firelane.tables.draft import House
from firelane.tables.printed import about, cell_at, printed_tables
from firelane.tables.rules import HouseRules

_OPENING = f"""\
## House rules for Firelane. As it stands, this file changes nothing.
##
## To change a figure, take the # off its line and edit it. Keep only the cells that you change, if you like:
## the rest stay as printed. Text goes in straight double quotes, and "" blanks a cell.
##
##   firelane house-rules show FILE    lists what the file changes, or its faults
##   firelane check --rules FILE       looks for gaps, overlaps and odds that run backwards
##   firelane odds ... --rules FILE    plays by it, as every other command does

version = {VERSION}
name = "Our house rules"
"""


def starter_file(rulesets: Sequence[RuleSet]) -> str:
    """Every ruling and printed row, each on a line that works once its `#` is taken off. Remarks have `##`."""
    lines = [_OPENING, "[rulings]"]
    for ruling in (ruling for ruleset in rulesets for ruling in ruleset.rulings):
        lines += ["", *_remark(ruling.question)]
        lines += [f"##   {option}: {meaning}" for option, meaning in ruling.options.items()]
        lines.append(f"# {dotted([ruling.id])} = {as_toml(ruling.default)}")
    for ruleset in rulesets:
        lines += ["", "", f"## ---- {ruleset.title} ----", *_tables(ruleset)]
    return "\n".join(lines) + "\n"


def _tables(ruleset: RuleSet) -> Iterator[str]:
    house, entries = ruleset.part("house", House) or House(), about(ruleset.tables)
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
            yield from (f"# {dotted([key])} = {as_toml(row)}" for key, row in rows.items())


def _remark(text: str) -> list[str]:
    return textwrap.wrap(text, 118, initial_indent="## ", subsequent_indent="## ")


def changes_document(house: HouseRules) -> Document:
    changes = changes_of(house)
    added = {change.key[:3] for change in changes if _is_in_new_row(change)}
    counts = {
        "changed cell": sum(change.key[:3] not in added for change in changes),
        "new row": len(added),
        "ruling": len(house.rulings),
    }
    summary = listed((count_of(count, what) for what, count in counts.items() if count), "and")
    tables = (_table(key[0], key[1], list(group)) for key, group in groupby(changes, lambda change: change.key[:2]))
    return [[Line(f"{house.name}: {summary or 'nothing is changed'}", "answer")], _rulings(house), *tables]


def _is_in_new_row(change: Change) -> bool:
    return cell_at(printed_tables(find_ruleset(change.key[0]).tables).cells, change.key[1:3]) is None


def _rulings(house: HouseRules) -> Section:
    rows = []
    for name, option in house.rulings.items():
        ruling = find_ruling(name)
        rows.append((name, option, ruling.options[option] + (" (the default)" if option == ruling.default else "")))
    return [Line("Rulings", "heading"), Grid(rows, "lll")] if rows else []


def _table(ruleset: str, table: str, changes: list[Change]) -> Section:
    rows = []
    for _, alike in groupby(changes, lambda change: change.key[:3]):
        first, *others = alike
        if _is_in_new_row(first):
            row = nested((change.key[2:], change.house) for change in (first, *others))[first.key[2]]
            rows.append((dotted(first.key[2:3]), "(new)", cell_text(row)))
            continue
        for key, printed, house in (first, *others):
            rows.append((dotted(key[2:] or [table]), cell_text(printed) or "(blank)", cell_text(house) or "(blank)"))
    title = about(find_ruleset(ruleset).tables)[table].title
    return [Line(title, "heading"), Grid(rows, "lll", [f"{ruleset}.{table}", "Printed", "House"])]

"""The lines that only list names: `result`, and the three unit lines."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from firelane.gamefiles.asking import check_name
from firelane.gamefiles.faults import Mistake, Report
from firelane.gamefiles.grammar import Node
from firelane.gamefiles.kinds import NAMED
from firelane.gamefiles.rule_blocks import Line, LineReader, every_line
from firelane.gamefiles.tables import identifier
from firelane.gamefiles.tokens import NAME
from firelane.gamefiles.tree import Input, Loss, Result, Units
from firelane.text.errors import quoted

_REASON = re.compile(r'"[^"]*"$')
_LARGEST_UNASKED_COLUMN = 1_000
_CONDITION = re.compile(r'([^"]*?)\sif\s(.*)', re.IGNORECASE)


def condition_of(line: Line) -> str:
    """What follows the line's `if`, with any reason."""
    found = _CONDITION.match(line.node.parts[0])
    return found[2] if found else ""


def _listed(line: Line) -> list[str]:
    found = _CONDITION.match(line.node.parts[0])
    if found and line.kind.endswith("_gives"):
        mend = "Take the `if` out, and put it on the lines that read these inputs."
        raise Mistake("A roster has the same columns for every shot, so this line cannot have a condition.", mend)
    text = " ".join((found[1] if found else _REASON.sub("", line.node.parts[0])).split())
    return [item.strip() for item in re.split(r",| and ", text, flags=re.IGNORECASE) if item.strip()] or [""]


def names_a_value(line: Line) -> bool:
    """Whether a `result` line gives text, as in `result "pinned"`, in place of a name."""
    return line.kind == "result" and line.node.parts[0].startswith('"')


def names_in(line: Line) -> list[str]:
    if names_a_value(line):
        mend = 'Set a name here, as in outcome = "pinned", and end the rule with one line: result outcome.'
        raise Mistake("`result` lists names, and cannot give text itself.", mend)
    items = _listed(line)
    for item in items:
        if not re.fullmatch(NAME, item):
            mend = "List names with commas between them. Work anything else out on an earlier line."
            if re.fullmatch(rf"{NAME} {NAME}", item) and "if" not in item.lower().split():
                mend = f"Write one name as {identifier(item)}, or put a comma between two."
            raise Mistake(f"{quoted(item)} is not a name." if item else "This line names nothing.", mend)
    return [identifier(item) for item in items]


def without_conditional_losses(lines: Sequence[Line], reader: LineReader) -> tuple[list[Line], list[Line]]:
    """A rule's lines, and some more that must run last. A battle reads a shot's losses from its outcome alone.

    So `target loses kills from men if hit` becomes a result named `men_taken`, and `men_taken += kills if hit`.
    """
    kept: list[Line] = []
    last: list[Line] = []
    for line in lines:
        if line.kind != "target_loses" or not (condition := condition_of(line)):
            kept.append(line)
            continue
        with reader.report.at(line.number):
            for result, column in map(_read_loss, _listed(line)):
                taken = f"{column}_taken"
                if any(other.sets == taken for other in every_line(lines)):
                    raise Mistake(f"This line makes a result named {taken}, which the rule also sets.", "Rename it.")
                step = reader.parse(f"{taken} += {result} if {condition}", line.number)
                if not any(other.sets == taken for other in last):
                    kept.insert(0, replace(line, node=Node("result", (taken,))))
                    kept.append(replace(line, node=Node("target_loses", (f"{taken} from {column}",))))
                last.append(replace(line, node=step, sets=taken))
    return kept, last


def read_units(
    lines: Sequence[Line], inputs: Mapping[str, Input], results: Mapping[str, Result], report: Report
) -> Units | None:
    given: dict[str, list[str]] = {"firer_gives": [], "target_gives": []}
    columns: dict[str, Input | None] = {}  # None for an input whose own line has a fault
    asked = {line.sets for line in lines if line.kind == "ask"}
    for line in (line for line in lines if line.kind in given):
        with report.at(line.number):
            for name in names_in(line):
                with report.at(line.number):
                    if name not in asked:
                        raise Mistake(f"{quoted(name)} is not an input of this rule.", report.suggest(name, inputs))
                    if any(name in names for names in given.values()):
                        mend = f"Give it once. For the target's own, ask for target_{name}."
                        raise Mistake(f"{name} is given twice.", mend)
                    given[line.kind].append(name)
                    _add_column(columns, name.removeprefix("target_"), inputs.get(name))
    losses: list[Loss] = []
    unasked: list[Input] = []
    for line in (line for line in lines if line.kind.endswith("_loses")):
        with report.at(line.number):
            if line.kind == "firer_loses":
                raise Mistake("Only the target can lose anything.", "Write target loses RESULT from COLUMN.")
            for loss in map(_read_loss, _listed(line)):
                _check_loss(loss, columns, results, report)
                losses.append(loss)
                if loss.column not in columns:
                    place: dict[str, Any] = {"line": line.number, "text": line.text}
                    unasked.append(Input(loss.column, "whole", least=1, most=_LARGEST_UNASKED_COLUMN, **place))
    units = Units(tuple(given["firer_gives"]), tuple(given["target_gives"]), tuple(losses), tuple(unasked))
    return units if columns or losses else None


def _add_column(columns: dict[str, Input | None], column: str, asked: Input | None) -> None:
    other = columns.setdefault(column, asked)
    if asked and other and (asked.kind, asked.table) != (other.kind, other.table):
        problem = (
            f"{other.name} and {asked.name} are both the roster column {column}, but are different kinds of input."
        )
        raise Mistake(problem, "Ask for both in the same way, or rename one.")


def _read_loss(text: str) -> Loss:
    found = re.fullmatch(rf"({NAME}) from ({NAME})", text, re.IGNORECASE)
    if not found:
        raise Mistake("This does not say what comes off which column.", "Write target loses kills from figures.")
    return Loss(identifier(found[1]), identifier(found[2]).removeprefix("target_"))


def _check_loss(loss: Loss, columns: Mapping[str, Input | None], results: Mapping[str, Result], report: Report) -> None:
    result, column = loss
    if result not in results:
        raise Mistake(f"{quoted(result)} is not a result of this rule.", report.suggest(result, results))
    if results[result].value.type.kind & NAMED:
        raise Mistake(f"{result} can be text, which cannot come off a column.", "Name a result that is a number.")
    if column not in columns:
        check_name(column)
        numbers = [name for name, asked in columns.items() if asked and asked.kind == "whole"]
        if meant := report.slip_for(column, numbers):
            raise Mistake(f"{quoted(column)} is not a roster column.", f"Did you mean {meant}?")
    elif (asked := columns[column]) and asked.kind != "whole":
        raise Mistake(f"The column {column} is not a whole number.", f"Ask for it as in: ask {column} from 1 to 12.")

"""The lines that only list names: `result`, and the three unit lines."""

import re
from collections.abc import Mapping, Sequence

from firelane.gamefiles.faults import Mistake, Report
from firelane.gamefiles.kinds import NAMED
from firelane.gamefiles.rule_blocks import Line
from firelane.gamefiles.tables import identifier
from firelane.gamefiles.tokens import NAME
from firelane.gamefiles.tree import Input, Loss, Result, Units
from firelane.text.errors import quoted

_REASON = re.compile(r'"[^"]*"$')
_CONDITION = re.compile(r'([^"]*?)\sif\s(.*)', re.IGNORECASE)


def condition_of(line: Line) -> str:
    """What follows the line's `if`, with any reason."""
    found = _CONDITION.match(line.node.parts[0])
    return found[2] if found else ""


def _listed(line: Line) -> list[str]:
    found = _CONDITION.match(line.node.parts[0])
    if found and line.kind != "result":
        mend = "Take the `if` out. To spare the target, put it on the result: result kills if not saved."
        raise Mistake("A unit line is the same for every shot, so it cannot have a condition.", mend)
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
    for line in (line for line in lines if line.kind.endswith("_loses")):
        with report.at(line.number):
            if line.kind == "firer_loses":
                raise Mistake("Only the target can lose anything.", "Write target loses RESULT from COLUMN.")
            losses += [_loss(item, columns, results, report) for item in _listed(line)]
    return Units(tuple(given["firer_gives"]), tuple(given["target_gives"]), tuple(losses)) if columns else None


def _add_column(columns: dict[str, Input | None], column: str, asked: Input | None) -> None:
    other = columns.setdefault(column, asked)
    if asked and other and (asked.kind, asked.table) != (other.kind, other.table):
        problem = (
            f"{other.name} and {asked.name} are both the roster column {column}, but are different kinds of input."
        )
        raise Mistake(problem, "Ask for both in the same way, or rename one.")


def _loss(text: str, columns: Mapping[str, Input | None], results: Mapping[str, Result], report: Report) -> Loss:
    found = re.fullmatch(rf"({NAME}) from ({NAME})", text, re.IGNORECASE)
    if not found:
        raise Mistake("This does not say what comes off which column.", "Write target loses kills from figures.")
    result, column = identifier(found[1]), identifier(found[2]).removeprefix("target_")
    if result not in results:
        raise Mistake(f"{quoted(result)} is not a result of this rule.", report.suggest(result, results))
    if results[result].value.type.kind & NAMED:
        raise Mistake(f"{result} can be text, which cannot come off a column.", "Name a result that is a number.")
    if column not in columns:
        mend = f"Ask for {column} as a whole number, and list it after `firer gives` or `target gives`."
        raise Mistake(f"{quoted(column)} is not a roster column.", report.suggest(column, columns, mend))
    if (asked := columns[column]) and asked.kind != "whole":
        raise Mistake(f"The column {column} is not a whole number.", f"Ask for it as in: ask {column} from 1 to 12.")
    return Loss(result, column)

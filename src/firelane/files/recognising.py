"""Telling a user's own work from other files, by content. A roster with faults in it is still a roster."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from firelane.battle.log import is_battle
from firelane.forces.rows import Headings
from firelane.forces.sheets import is_workbook
from firelane.kit.registry import all_rulesets, ruleset_names
from firelane.kit.units import Units
from firelane.text.decoding import decode
from firelane.text.errors import InputError
from firelane.text.limits import LARGEST_FILE

_ROWS_TO_SEARCH = 50
_RULE_BLOCK = re.compile(r"^ {0,3}(?:```|~~~)[`~ ]*rule\b", re.MULTILINE | re.IGNORECASE)
_PICTURE_PAGE_OR_JSON = re.compile(rb'%PDF|\x89PNG|\s*(?:<|\{\s*")')
# Lines that only a script has. Its others can look like a scenario's keys or a roster's headings.
_SCRIPT = re.compile(r'^(?:import .*";$|(?:export )?(?:async )?(?:const \w+ = |function \w+\())', re.MULTILINE)
# An .xls, a workbook with a password, or an .ods. Firelane writes none of these.
_CLOSED_WORKBOOK = re.compile(rb"\xd0\xcf\x11\xe0|PK\x03\x04.{26}mimetype.{0,50}opendocument\.spreadsheet", re.DOTALL)
# Firelane's own exports and reports have some of a roster's headings. These headings tell them apart.
_OUTPUT_HEADINGS = ({"value", "note"}, {"Lost", "Now"})


def _toml_key(names: Iterable[str]) -> re.Pattern[str]:
    """A line that opens a table of one of these names, or sets it. The rest of the file need not be valid TOML."""
    key = rf"""["']?(?:{"|".join(names)})["']?[ \t]*"""
    return re.compile(rf"^[ \t]*(?:\[+[ \t]*{key}[.\]]|{key}(?:\.[^=\n]{{1,200}})?=)", re.MULTILINE | re.IGNORECASE)


def users_work_in(path: Path) -> str | None:
    """What the file is, such as "a roster", or None if it is no roster, scenario, battle or house rules."""
    with path.open("rb") as file:
        content = file.read(LARGEST_FILE)
    if is_battle(content):
        return "a battle"
    if not content or _PICTURE_PAGE_OR_JSON.match(content):
        return None
    if _CLOSED_WORKBOOK.match(content):
        return "a workbook that Firelane cannot open, so it may be a roster"
    try:
        return _work_in_workbook(content) if is_workbook(content) else _work_in_text(decode(content, str(path)))
    except InputError:  # it is not text, or not a workbook that a roster could be read from
        return None


def is_game(text: str) -> bool:
    """Whether some Markdown has a rule block in it."""
    return _RULE_BLOCK.search(text) is not None


def _work_in_text(text: str) -> str | None:
    text = "\n".join(text.removeprefix("\ufeff").splitlines())
    if _SCRIPT.search(text) and not is_game(text):
        return None
    if _toml_key(["sides?", "rule[-_]?set"]).search(text):
        return "a scenario"
    if is_game(text):
        return "a game file"
    if _toml_key(["rulings", *ruleset_names()]).search(text) or _toml_key(["name", "version"]).match(_first_key(text)):
        return "a file of house rules"
    # Not the CSV reader: a stray quotation mark must not hide the header.
    lines = (line for line in text.split("\n") if line.strip())
    rows = [re.split(r"[,;\t|]", line[:10_000].replace('"', "")) for line in islice(lines, _ROWS_TO_SEARCH)]
    return "a roster" if _is_roster([rows]) else None


def _first_key(text: str) -> str:
    return next((line for line in text.split("\n") if line.strip() and not line.lstrip().startswith("#")), "")


def _work_in_workbook(content: bytes) -> str | None:
    from firelane.forces.workbooks import worksheets  # the workbook reader is slow to import

    with worksheets(content, "The file") as sheets:
        tops = {
            name: [[str(cell) for cell in row] for row in islice(sheet.rows(), _ROWS_TO_SEARCH)]
            for name, sheet in sheets.items()
        }
    if _is_output(tops.get("Cells", [])):
        tops.pop("Grid", None)  # an export's second sheet is headed by its inputs alone
    return "a roster" if _is_roster(tops.values()) else None


def _is_output(rows: Sequence[Sequence[str]]) -> bool:
    headers = ({cell.strip() for cell in row} for row in rows)
    return any(own <= header and "name" not in header for header in headers for own in _OUTPUT_HEADINGS)


def _is_roster(sheets: Iterable[Sequence[Sequence[str]]]) -> bool:
    """Whether any sheet has a row that names two of one rule set's columns, or starts with a row that is one."""
    known = [Headings(units) for ruleset in all_rulesets() if (units := ruleset.part("units", Units))]
    for rows in (rows for rows in sheets if not _is_output(rows)):
        filled = [cells for row in rows if (cells := [cell.strip() for cell in row if cell.strip()])]
        for place, cells in enumerate(filled):
            enough = 1 if place == 0 and len(cells) == 1 else 2
            if any(len(set(map(headings.column, cells)) - {None, "notes"}) >= enough for headings in known):
                return True
    return False

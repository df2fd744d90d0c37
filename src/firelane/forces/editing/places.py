"""Where in an outline each fault belongs, so that the editor can show it beside the thing at fault."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from firelane.forces.editing.outline import Outline
from firelane.forces.reports import Faults, Row, Warnings
from firelane.forces.scenarios import Side, lists_stands, scenario_key
from firelane.text.errors import quoted
from firelane.text.words import sentence

# The keys and list places that lead to a value, such as ("side", 0, "units", 2, "armour").
Path: TypeAlias = tuple[str | int, ...]

WHAT = "The scenario"
_ON_THE_MAP = re.compile(rf"{WHAT}, (feature|objective) (\d+)(?: \(.*?\))?: (.*)", re.DOTALL)
_AFTER_THE_PLACE = re.compile(r"(?:, ([\w-]+))?: (.*)", re.DOTALL)


def without_commands(message: str) -> str:
    """A message for someone who has no terminal.

    >>> without_commands("Unknown vehicle. To list the vehicles, run firelane roster vehicles.")
    'Unknown vehicle.'
    >>> without_commands("If you play with 25mm figures, add --scale 25mm.")
    'If you play with 25mm figures, set the scale to 25mm under Orders.'
    """
    message = re.sub(r" To [a-z ]+, run firelane [a-z ]+\.", "", message)
    return re.sub(r"add --scale (\w+)", r"set the scale to \1 under Orders", message)


class ListedFaults(Faults):
    """Every fault on a line of its own. Unlike a report, it merges none and never stops the reading."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []

    def add(self, where: str, message: object) -> str:
        self.lines.append(f"{where}: {message}")
        return str(message)

    def again(self, where: str, line: str) -> None:
        self.add(where, line)


class ListedWarnings(Warnings):
    """Every warning on a line of its own."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []

    def add(self, row: Row, heading: str | None, message: str) -> None:
        self.found.append(f"{row.at(heading)}: {message}")


class Places:
    """The reader starts each fault with the place that it is in. This turns those words into a path."""

    def __init__(self, outline: Outline, sides: Sequence[Side]) -> None:
        self._paths: dict[str, Path] = {WHAT: ()}
        self._strays = {f"{WHAT}: Unknown key {quoted(key)}.": key for key in outline if not scenario_key(key)}
        self.units: dict[str, Path] = {}
        for number, (table, side) in enumerate(zip(outline.get("side", []), sides, strict=False)):
            self._paths[side.where] = self._paths[f"{WHAT}, side {number + 1}"] = ("side", number)
            rows = iter(side.rows)
            for place, unit in enumerate(table.get("units", [])):
                path = ("side", number, "units", place)
                self._paths.setdefault(f"{side.where}, unit {quoted(str(unit.get('name')))}", (*path, "at"))
                stands = unit["stands"] if lists_stands(unit) else []
                for stand, row in zip(range(len(stands) or 1), rows, strict=False):
                    self.units[row.where] = path
                    self._paths[row.where] = (*path, "stands", stand) if stands else path
        for place, objective in enumerate(outline.get("map", {}).get("objectives", [])):
            self._paths[f"{WHAT}, objective {quoted(str(objective.get('name')))}"] = ("map", "objectives", place)

    def placed(self, lines: Iterable[str], otherwise: Path = ()) -> list[dict[str, Any]]:
        """Each line as its `text` and the path that it is `at`."""
        found = dict.fromkeys(self._place(line, otherwise) for line in lines)
        return [{"at": list(path), "text": sentence(without_commands(text))} for path, text in found]

    def _place(self, line: str, otherwise: Path) -> tuple[Path, str]:
        if on_the_map := _ON_THE_MAP.fullmatch(line):
            return ("map", f"{on_the_map[1]}s", int(on_the_map[2]) - 1), on_the_map[3]
        for start, key in self._strays.items():
            if line.startswith(start):
                return (key,), line.removeprefix(f"{WHAT}: ")
        for end in reversed([joint.start() for joint in re.finditer("[,:] ", line)]):
            if line[:end] in self._paths and (rest := _AFTER_THE_PLACE.fullmatch(line[end:])):
                return (*self._paths[line[:end]], *filter(None, [rest[1]])), rest[2]
        return otherwise, line

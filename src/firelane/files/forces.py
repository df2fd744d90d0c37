"""A roster or scenario on disk, with the rosters that it names."""

import base64
from contextlib import suppress
from pathlib import Path
from typing import Any

from firelane.battle.log import is_battle
from firelane.files.reading import read_bytes
from firelane.files.recognising import is_game
from firelane.forces.loading import rosters_named
from firelane.forces.sheets import is_workbook
from firelane.kit.registry import is_game_file_name
from firelane.text.decoding import decode
from firelane.text.errors import InputError


def read_forces_file(path: str | Path) -> tuple[object, dict[str, object]]:
    """The file and its rosters, as a request carries them. A roster is looked for beside the scenario."""
    _check_not_an_example(Path(path))
    content = _as_json(Path(path))
    if is_game_file_name(str(path)) and isinstance(content, str) and is_game(content):
        raise InputError(
            f"{path} is a game file, and this needs a scenario or a roster. "
            f"To start a scenario for that game, run: firelane roster template {path} -o scenario.toml"
        )
    named = dict.fromkeys(rosters_named(content, str(path)))
    return content, {name: _as_json(Path(path).parent / name.replace("\\", "/")) for name in named}


def _check_not_an_example(path: Path) -> None:
    """An example's name is easily taken for a file's."""
    if path.suffix:
        return
    from firelane.forces.examples import all_examples

    for example in all_examples():
        if example.name == str(path) and not path.exists():
            file = f"{path}.{'csv' if example.kind == 'roster' else 'toml'}"
            raise InputError(
                f"There is no file called {path}. To use that example, save it first: "
                f"firelane roster example {path} -o {file}"
            )


def read_scenario_or_battle(path: Path) -> dict[str, Any]:
    """The keys of a request that carry this file, whichever of the two it is."""
    from firelane.files.battle_log import read_battle  # most files are not battles

    start = b""
    with suppress(OSError, ValueError), path.open("rb") as opened:  # reading it in earnest says what is wrong
        start = opened.peek() if path.is_file() else b""
    if is_battle(start):
        return {"battle": read_battle(path)}
    scenario, rosters = read_forces_file(path)
    return {"scenario": scenario, "rosters": rosters, "file_name": str(path)}


def _as_json(path: Path) -> object:
    """A file's text. A workbook goes as base64, and so does text with an encoding warning, for the reader to give."""
    content, warnings = read_bytes(path), list[str]()
    if not is_workbook(content):
        text = decode(content, str(path), warnings.append)
        if not warnings:
            return text
    return {"base64": base64.b64encode(content).decode()}

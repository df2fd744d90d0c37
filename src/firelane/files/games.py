"""Game files on disk."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from firelane.files.reading import read_text
from firelane.files.recognising import is_game
from firelane.kit.procedure import RuleSet
from firelane.kit.registry import ruleset_names
from firelane.text.errors import InputError
from firelane.text.names import find
from firelane.text.words import listed


def read_game_text(path: str | Path, warn: Callable[[str], object] | None = None) -> str:
    from firelane.gamefiles import starters

    if not Path(path).exists() and (stem := Path(path).stem.lower()) in starters.NAMES:
        raise InputError(f"There is no file {path}. To start from that game, run: firelane game new {stem} -o {path}")
    return read_text(path, warn)


def read_game_file(path: str | Path, warn: Callable[[str], object] | None = None) -> RuleSet:
    from firelane.gamefiles.parts.loading import load_game  # it brings the parser

    return load_game(read_game_text(path, warn), str(path))


def game_files_in(folder: Path) -> list[Path]:
    found = []
    for path in sorted(folder.glob("*.md")):
        with suppress(InputError):
            if path.is_file() and is_game(read_text(path)):
                found.append(path)
    return found


def game_that_reads(roster: object, folder: Path) -> Path | None:
    """The first game file in a folder for which a roster has the right columns, and no faults."""
    from firelane.forces.loading import read_forces
    from firelane.tables.rules import Rules

    for path in game_files_in(folder):
        with suppress(InputError):
            if not read_forces(roster, Rules(), read_game_file(path)).notes:
                return path
    return None


def game_changed_by(house_rules: str, folder: Path) -> RuleSet | None:
    """The game file in a folder that some house rules have a section for, if there is one."""
    keys = re.findall(r"^[ \t\[\"]*([\w -]+)\"?[.\]]", house_rules, re.MULTILINE)
    if all(find(key, ["rulings", *ruleset_names()]) for key in keys):
        return None
    games = {}
    for path in game_files_in(folder):
        with suppress(InputError):
            if find((game := read_game_file(path)).name, keys):
                games[path.name] = game
    if len(games) > 1:
        raise InputError(f"These house rules could be for {listed(games)}. Say which, with --ruleset FILE.")
    return next(iter(games.values()), None)

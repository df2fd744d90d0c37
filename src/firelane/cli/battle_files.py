"""Running a battle command on its file."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from firelane.cli.output import show, warn

if TYPE_CHECKING:
    from firelane.service.battle_results import State


def run(file: Path, command: str, **request: Any) -> Any:
    """Carry out a command under the log's lock. Whatever it adds is on disk when this returns."""
    from firelane.files.battle_log import open_log
    from firelane.service.battle import ADDING, carry_out
    from firelane.service.battle_results import Moved

    with open_log(file, write=command in ADDING) as log:
        result = carry_out(log.battle, command, **request)
        if isinstance(result, Moved) and result.append and (aside := log.append(result.append)):
            result.warnings.append(f"What there was of that line is kept in {aside}.")
    return result


def announce(result: "State", *, as_json: bool) -> None:
    warn(*result.warnings)
    try:
        show(result, as_json=as_json)
        sys.stdout.flush()
    except OSError as error:
        error.add_note("The command was carried out and the battle is saved, so do not repeat it.")
        raise

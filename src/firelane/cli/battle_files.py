"""Running a battle command on its file."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from firelane.cli.output import show, warn

if TYPE_CHECKING:
    from firelane.battle.battle import Battle
    from firelane.service.battle_results import State
    from firelane.service.result import Result


def run(file: Path, command: str, *, for_a_person: bool = False, **request: Any) -> Any:
    """Carry out a command. Whatever it adds to the log is added under its lock, and is on disk when this returns.

    What is printed `for_a_person` who is playing against the computer leaves out the computer's secrets.
    """
    from firelane.files.battle_log import open_log, read_battle
    from firelane.service.battle import ADDING
    from firelane.service.battle_results import Moved

    if command not in ADDING:
        return _carry_out(read_battle(file), command, for_a_person, request)
    with open_log(file, write=True) as log:
        result = _carry_out(log.battle, command, for_a_person, request)
        if isinstance(result, Moved) and result.append and (aside := log.append(result.append)):
            result.warnings.append(f"The incomplete line is saved in {aside}.")
    return result


def _carry_out(battle: "Battle", command: str, for_a_person: bool, request: dict[str, Any]) -> "Result":
    from firelane.battle.knowledge import seen_by
    from firelane.battle.playing import side_against_the_computer
    from firelane.service.battle import carry_out
    from firelane.service.battle_results import State

    side = side_against_the_computer(battle) if for_a_person and not request.get("side") else None
    # Someone who types a secret unit's name knows of it already.
    if side is None or seen_by(battle, side).names_a_secret(request.get("inputs")):
        return carry_out(battle, command, **request)
    request["side"] = side
    result = carry_out(battle, command, **request)
    if command in ("show", "report") and isinstance(result, State):
        result.warnings.append(f"This is what {side} knows. To see the computer's secrets too, add --side referee.")
    return result


def announce(result: "State", *, as_json: bool) -> None:
    from firelane.service.battle_results import Moved

    warn(*result.warnings)
    try:
        show(result, as_json=as_json)
        sys.stdout.flush()
    except OSError as error:
        if isinstance(result, Moved) and result.append:
            error.add_note("The command was carried out and the battle is saved, so do not repeat it.")
        raise

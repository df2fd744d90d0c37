"""`firelane balance`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from firelane.cli.exports import FOR_A_FORUM, forum_file
from firelane.cli.options import (
    Force,
    Json,
    RuleSetOfFile,
    RulesFile,
    Rulings,
    Seed,
    Tactics,
    forces_in,
    in_force,
    named_ruleset,
    option,
    output_option,
    tactics_given,
)
from firelane.cli.output import show, show_document
from firelane.files.writing import check_replaceable, write_bytes
from firelane.render.document import Line
from firelane.service.options import read_seed
from firelane.text.errors import InputError, quoted
from firelane.text.words import listed

if TYPE_CHECKING:
    from firelane.service.balance_result import Balance

SUMMARY = "Find out who is likely to win a scenario, and how to balance it."
ORDER = 62
_MORE = "Add -o plots.svg for a map of where units fall, and --typical game.jsonl to save the typical game."


def run(
    file: Annotated[Path, Parameter(help="A scenario (TOML), or a roster with two sides (CSV or xlsx).")],
    /,
    *,
    range: Annotated[str | None, option("The range, in place of the scenario's.", "DISTANCE")] = None,
    scale: Annotated[
        str | None, option("The size of your figures (stargrunt). With 25mm, distances are in inches.", "MM")
    ] = None,
    first: Annotated[str | None, option("The side that fires first, or together.", "SIDE")] = None,
    wasted_shots: Annotated[
        bool | None,
        option("Declare targets before rolling, so that shots can be wasted.", negative="--no-wasted-shots"),
    ] = None,
    games: Annotated[
        str | None, option("How many games to play, if the scenario has turns, orders or a map.", "N")
    ] = None,
    tactics: Tactics = None,
    typical: Annotated[Path | None, option("Save one typical game as a battle, to step through.", "FILE")] = None,
    output: Annotated[
        list[Path] | None,
        output_option("Write the plots as .svg, or the whole report as .png, .md or .bbcode. Repeat for each."),
    ] = None,
    brief: Annotated[
        bool | None,
        option(
            "Skip the search for a fairer scenario and the results at other ranges, or include them even in a very "
            "large fight.",
            negative="--full",
        ),
    ] = None,
    ruleset: RuleSetOfFile = None,
    seed: Seed = None,
    ruling: Rulings = None,
    rules: RulesFile = None,
    force: Force = False,
    json: Json = False,
) -> None:
    paths = output or []
    for path in paths:
        if path.suffix.casefold() not in FOR_A_FORUM:
            raise InputError(f"-o: {quoted(path.name)} must end in {listed(FOR_A_FORUM)}.")
        check_replaceable(path, force=force)
    if typical:
        check_replaceable(typical, force=force, must_be_new=True)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tables are small, and threads only slow them
    from firelane.cli.output import progress_bar
    from firelane.service.balance import balance
    from firelane.service.balance_result import Stopped

    scenario, rosters = forces_in(file, ruleset)
    stopped = None
    try:
        with progress_bar("Fighting"):
            result = balance(
                scenario,
                rosters=rosters,
                ruleset=named_ruleset(ruleset),
                range=range,
                scale=scale,
                first=first,
                wasted_shots=wasted_shots,
                games=games,
                tactics=tactics_given(tactics),
                seed=read_seed(seed),
                brief=brief,
                file_name=str(file),
                **in_force(ruling, rules),
            )
            result.to_json()  # a stand-up fight works out its remedy and other ranges when they are first used
    except Stopped as stop:
        result, stopped = stop.result, stop
    contents = [_export(result, path.suffix.casefold()) for path in paths]
    log = result.typical_game() if typical else ""
    # The figures may have taken minutes, so they are shown even if a file then cannot be written.
    show(result, as_json=json)
    written = []
    for path, content in zip(paths, contents, strict=True):
        write_bytes(path, content, force=force)
        written.append(f"Wrote {path}.")
    if typical:
        from firelane.files.battle_log import create

        create(typical, log.encode(), force=force)
        written.append(f"Wrote {typical}. To read it turn by turn: firelane battle report {typical}")
    if result.method == "played" and not written:
        written.append(_MORE)
    if written and not json:
        show_document([[Line(line, "quiet") for line in written]])
    if stopped:
        raise stopped


def _export(result: "Balance", suffix: str) -> bytes:
    from firelane.render.document_picture import as_svg

    return forum_file(
        suffix, result._document, result.to_svg if suffix == ".svg" else lambda: as_svg(result._document())
    )

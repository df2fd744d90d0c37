"""`firelane roll`."""

from typing import Annotated, Any

from cyclopts import App

from firelane.cli.asking import ask_for_dice
from firelane.cli.options import Json, RulesFile, Rulings, Seed, in_force, option
from firelane.cli.output import show
from firelane.cli.procedures import add_plain_dice, add_procedures
from firelane.dice.faces import new_seed, read_faces
from firelane.service.requests import answer

SUMMARY = "Roll a shot, test or move with every step explained, or type in your own dice."
ORDER = 20


def roll(
    request: dict[str, Any],
    *,
    dice: Annotated[
        str | None,
        option(
            "What your own dice show, in the order that this command lists them, as in 6,3. Type ? for a die that "
            "Firelane should roll.",
            "FACES",
        ),
    ] = None,
    ask: Annotated[bool, option("Ask for each handful of real dice in turn.")] = False,
    seed: Seed = None,
    ruling: Rulings = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    # The seed is fixed now, so that a ? keeps its face from one prompt to the next.
    request = {"action": "roll", **request, **in_force(ruling, rules), "seed": new_seed() if seed is None else seed}
    if ask:
        result = ask_for_dice(lambda faces: answer({**request, "dice": faces}), read_faces(dice or ""))
    else:
        result = answer({**request, "dice": dice})
    show(result, as_json=json)


def build(app: App, words: list[str] | None) -> None:
    if not add_plain_dice(app, roll, words):
        add_procedures(app, roll, words)

"""A game file as it was understood, or its faults. An editor asks for this after each change."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from firelane.gamefiles.cautions import worth_a_look
from firelane.gamefiles.faults import Fault, GameFaults
from firelane.gamefiles.parts.loading import load_game
from firelane.gamefiles.parts.ruleset import GameRuleSet
from firelane.kit.units import units_of
from firelane.render.document import Document, Line
from firelane.render.game_file import game_document
from firelane.render.rulebook import command_line
from firelane.service.result import Result
from firelane.service.rulebook import Rulebook
from firelane.text.errors import InputError, TooMuchWork


class GameReading(Result):
    """Faults are part of the answer here, and not an error, so that each can be shown at its line."""

    def __init__(self, text: object, file: str = "") -> None:
        self._game: GameRuleSet | None = None
        self.faults: Sequence[Fault] = ()
        try:
            self._game = load_game(text, file)
        except GameFaults as error:
            self.faults, self._summary = error.faults, str(error)

    def to_json(self) -> dict[str, Any]:
        faults = [fault._asdict() | {"message": fault.message} for fault in self.faults]
        if self._game is None:
            return {"faults": faults, "findings": [], "ruleset": None, "why_no_units": None}
        found = []
        with suppress(TooMuchWork):  # the game still plays, and `check` names the limit
            found = [
                {"kind": one.kind, "line": one.line, "message": one.message} for one in worth_a_look(self._game.source)
            ]
        (ruleset,) = Rulebook(self._game).to_json()["rulesets"]
        return {"faults": faults, "findings": found, "ruleset": ruleset, "why_no_units": _why_no_units(self._game)}

    def _document(self) -> Document:
        game = self._game
        if game is None:
            return [[Line(line) for line in self._summary.splitlines()]]
        first = game.procedures[0]
        lack = [Line(line, "quiet") for line in (_why_no_units(game) or "").splitlines()]
        example = [Line(command_line("odds", game.typed_as, first.name, first.example), "command", "Try")]
        return [*game_document(game.source), lack, example if game.file else []]


def _why_no_units(game: GameRuleSet) -> str | None:
    try:
        units_of(game)
    except InputError as error:
        return str(error)
    return None

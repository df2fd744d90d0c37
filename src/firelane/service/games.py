"""`firelane.Game`, and the `game` action: the starters, and how a game file was understood."""

from collections.abc import Callable
from typing import Any

from firelane.gamefiles import starters
from firelane.kit.registry import HoldsRuleSet
from firelane.kit.situation import Situation
from firelane.render.document import Grid, Line
from firelane.service.documents import PlainResult, text_file
from firelane.service.result import Result
from firelane.text.errors import InputError
from firelane.text.names import find, pick


class Game(HoldsRuleSet):
    """A game file, from its text. Each rule is a method that makes a situation, for `odds` and `roll`.

    A game goes wherever a rule set's name does, as in `table` and `compare`. Faults raise `InputError`.

    >>> import firelane
    >>> game = Game("# Darts\\n## Throw\\n```rule\\nask skill from 1 to 6\\nhit = roll d6 <= skill\\nresult hit\\n```")
    >>> firelane.odds(game.throw(skill=2)).chance("hit")
    Fraction(1, 3)
    """

    def __init__(self, text: str) -> None:
        from firelane.gamefiles.parts.loading import load_game  # listing the starters does not need the parser

        self._ruleset = load_game(text)

    @property
    def title(self) -> str:
        return self._ruleset.title

    @property
    def procedures(self) -> list[str]:
        """The names of its rules."""
        return [procedure.name for procedure in self._ruleset.procedures]

    def situation(self, procedure: str, /, **inputs: Any) -> Situation:
        """A situation for the rule of this name."""
        situation: Situation = self._ruleset.procedure(procedure).situation(**inputs)
        return situation

    def __getattr__(self, name: str) -> Callable[..., Situation]:
        if name.startswith("_"):
            raise AttributeError(name)
        if not find(name, self.procedures):
            raise AttributeError(f"{self.title} has no rule {name!r}. Its rules are: {', '.join(self.procedures)}.")
        kind: type[Situation] = self._ruleset.procedure(name).situation
        return kind

    def __dir__(self) -> list[str]:
        return ["procedures", "situation", "title", *(name.replace("-", "_") for name in self.procedures)]

    def __repr__(self) -> str:
        return f"<Game: {self.title}>"


def list_of_starters() -> Result:
    listed = [
        {"name": name, "title": starters.title(name), "about": about} for name, about in starters.STARTERS.items()
    ]
    how = Line("Write one to a file with: firelane game new STARTER -o FILE.md", "quiet")
    grid = Grid(list(starters.STARTERS.items()), "ll")
    return PlainResult({"starters": listed, "default": starters.DEFAULT}, lambda: [[grid], [how]])


def starter_game(name: object) -> Result:
    name = pick("starter", name, starters.NAMES)
    return text_file("text", starters.text(name), name=name)


def game(text: str | None = None, starter: str | None = None) -> Result:
    """How a game's `text` was understood, the text of a `starter`, or with neither the list of starters."""
    if text is None:
        return list_of_starters() if starter is None else starter_game(starter)
    if starter is not None:
        raise InputError("Give either a game's text or a starter, and not both.")
    from firelane.service.game_reading import GameReading

    return GameReading(text)

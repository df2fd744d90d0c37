"""The examples that each rule set keeps beside its units: a roster, a scenario, and whole games on a map."""

import re
from dataclasses import dataclass
from importlib.resources import files
from importlib.resources.abc import Traversable

from firelane.gamefiles import starters
from firelane.kit.procedure import RuleSet
from firelane.kit.registry import all_rulesets, find_ruleset
from firelane.text.names import pick

_FILES = {"roster": "example-roster.csv", "scenario": "example-scenario.toml"}
# Each file in this folder is a scenario with a map, and goes by its own name.
_MAPS = "scenarios"
_GAME_LINE = re.compile(r'^ruleset = "(\w+)\.md"$', re.MULTILINE)


@dataclass(frozen=True)
class Example:
    """An example for a starter game holds that `game`'s text in its own, so that it needs no other file."""

    name: str
    ruleset_name: str
    kind: str
    own_text: str
    game: str | None = None

    @property
    def title(self) -> str:
        """An example's first line is a comment that says what it is."""
        return self.own_text.partition("\n")[0].removeprefix("# ")

    @property
    def text(self) -> str:
        return self.own_text if self.game is None else _GAME_LINE.sub(self._inline_game, self.own_text, 1)

    def _inline_game(self, line: re.Match[str]) -> str:
        return f"game = '''\n{self.game}'''"

    @property
    def ruleset(self) -> RuleSet:
        if self.game is None:
            return find_ruleset(self.ruleset_name)
        from firelane.gamefiles.parts.loading import load_game  # listing the examples does not need the parser

        return load_game(self.game)


def examples_of(ruleset: RuleSet) -> list[Example]:
    if ruleset.text is not None:
        return [example for example in _starter_examples() if example.game == ruleset.text]
    folder, own = files(ruleset.package), ruleset.name
    return [
        Example(own if kind == "roster" else f"{own}-{kind}", own, kind, file.read_text("utf-8"))
        for kind, name in _FILES.items()
        if (file := folder / name).is_file()
    ] + [Example(name, own, "map", text) for name, text in _maps_in(folder).items()]


def _maps_in(folder: Traversable) -> dict[str, str]:
    maps = sorted((folder / _MAPS).iterdir(), key=lambda file: file.name) if (folder / _MAPS).is_dir() else []
    return {file.name.removesuffix(".toml"): file.read_text("utf-8") for file in maps if file.name.endswith(".toml")}


def _starter_examples() -> list[Example]:
    return [
        Example(name, line[1], "map", text, starters.text(line[1]))
        for name, text in _maps_in(files(starters)).items()
        if (line := _GAME_LINE.search(text))
    ]


def example_scenario(ruleset: RuleSet) -> Example | None:
    """Its scenario with no map or, failing that, its roster."""
    return next((example for example in reversed(examples_of(ruleset)) if example.kind != "map"), None)


def all_examples() -> list[Example]:
    return [example for ruleset in all_rulesets() for example in examples_of(ruleset)] + _starter_examples()


def find_example(name: object) -> Example:
    by_name = {example.name: example for example in all_examples()}
    return by_name[pick("example", name, by_name)]

"""The examples that each rule set keeps beside its units: a roster, a scenario, and whole games on a map."""

from importlib.resources import files
from typing import NamedTuple

from firelane.kit.procedure import RuleSet
from firelane.kit.registry import all_rulesets
from firelane.text.names import pick

_FILES = {"roster": "example-roster.csv", "scenario": "example-scenario.toml"}
# Each file in this folder is a scenario with a map, and goes by its own name.
_MAPS = "scenarios"


class Example(NamedTuple):
    name: str
    ruleset: RuleSet
    kind: str
    text: str

    @property
    def title(self) -> str:
        """An example's first line is a comment that says what it is."""
        return self.text.partition("\n")[0].removeprefix("# ")


def examples_of(ruleset: RuleSet) -> list[Example]:
    if ruleset.text is not None:
        return []
    folder = files(ruleset.package)
    maps = sorted((folder / _MAPS).iterdir(), key=lambda file: file.name) if (folder / _MAPS).is_dir() else []
    return [
        Example(ruleset.name if kind == "roster" else f"{ruleset.name}-{kind}", ruleset, kind, file.read_text("utf-8"))
        for kind, name in _FILES.items()
        if (file := folder / name).is_file()
    ] + [
        Example(file.name.removesuffix(".toml"), ruleset, "map", file.read_text("utf-8"))
        for file in maps
        if file.name.endswith(".toml")
    ]


def example_scenario(ruleset: RuleSet) -> Example | None:
    """Its scenario with no map or, failing that, its roster."""
    return next((example for example in reversed(examples_of(ruleset)) if example.kind != "map"), None)


def all_examples() -> list[Example]:
    return [example for ruleset in all_rulesets() for example in examples_of(ruleset)]


def find_example(name: object) -> Example:
    by_name = {example.name: example for example in all_examples()}
    return by_name[pick("example", name, by_name)]

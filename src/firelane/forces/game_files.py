"""A scenario's game, when that is a game file. The scenario either names the file or holds its text."""

from collections.abc import Mapping

from firelane.kit.procedure import RuleSet
from firelane.kit.registry import find_ruleset, is_game_file_name
from firelane.text.decoding import decode, from_base64
from firelane.text.errors import InputError, blaming, quoted


def ruleset_named(
    keys: Mapping[str, object], files: Mapping[str, object], asked: RuleSet | None, what: str
) -> RuleSet | None:
    """The rule set that a scenario's `ruleset` or `game` key gives. `files` came with the scenario.

    A game file that was `asked` for takes the place of the scenario's own, so that an edited copy can be tried.
    """
    name, text = keys.get("ruleset"), keys.get("game")
    if name is not None and text is not None:
        raise InputError(f"{what} has both a ruleset and a game. Keep one.")
    if text is None and not is_game_file_name(name):
        try:
            return None if name is None else find_ruleset(name)
        except InputError as error:
            raise InputError(f"{error} For a game of your own, give its file's whole name, ending in .md.") from None
    if asked and asked.text is not None:
        return asked
    from firelane.gamefiles.parts.loading import load_game  # the built-in games do not need the parser

    if text is not None:
        if is_game_file_name(text) and "\n" not in str(text):
            raise InputError(
                f"{what}: game is for a game's whole text. To name its file, write ruleset = {quoted(text)}."
            )
        with blaming(f"{what}, game"):
            return load_game(text)
    assert isinstance(name, str)
    if name not in files:
        raise InputError(f"{what}: its game file {quoted(name)} did not come with it. Supply that file too.")
    return load_game(_as_text(files[name], name), name)


def _as_text(content: object, name: str) -> object:
    if isinstance(content, Mapping) and list(content) == ["base64"]:
        content = from_base64(content["base64"], f"{name} is not valid base64.")
    return decode(content, name) if isinstance(content, bytes) else content

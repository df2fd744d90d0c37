"""Tab completion for game files.

A completion script lists every command and flag when it is written, so it cannot know a game file's. These lines are
added to it. After a game file's name, they ask `firelane __complete-game WORDS...` what can come next.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from cyclopts import App

from firelane.cli.options import game_files_here, named_ruleset
from firelane.kit.registry import is_game_file_name, ruleset_names
from firelane.kit.situation import inputs_of
from firelane.tables.rules import Rules
from firelane.text.errors import InputError
from firelane.text.names import find

_CALLBACK = "__complete-game"
_COMMANDS = ("odds", "roll", "table", "compare", "tune", "rules")

# By shell: the line that opens the script's function, and the lines to put after it.
_ADDITIONS = {
    "bash": (
        "_firelane() {\n",
        f"""\
  if [[ $COMP_CWORD -gt 1 && " {" ".join(_COMMANDS)} " == *" ${{COMP_WORDS[1]}} "* ]] &&
     [[ ${{COMP_WORDS[2]}} == *.md* || ( $COMP_CWORD -eq 2 && ${{COMP_WORDS[2]}} != -* ) ]]; then
    local _offered
    COMPREPLY=()
    while IFS= read -r _offered; do COMPREPLY+=("$_offered"); done < <(
      "${{COMP_WORDS[0]}}" {_CALLBACK} "${{COMP_WORDS[@]:1:COMP_CWORD}}" 2>/dev/null)
    [[ ${{#COMPREPLY[@]}} -gt 0 ]] || compopt -o default 2>/dev/null
    return
  fi
""",
    ),
    "zsh": (
        "_cyclopts_firelane() {\n",
        f"""\
  if [[ $words[2] == ({"|".join(_COMMANDS)}) ]] && (( CURRENT > 2 )) &&
     [[ $words[3] == *.md* || ( $CURRENT -eq 3 && $words[3] != -* ) ]]; then
    local -a _offered=(${{(f)"$(firelane {_CALLBACK} "${{(@Q)words[2,CURRENT]}}" 2>/dev/null)"}})
    if (( $#_offered )); then compadd -a _offered; else _files; fi
    return
  fi
""",
    ),
}
_FISH = f"""
complete -c firelane -n 'contains -- (commandline -opc)[2] {" ".join(_COMMANDS)}' \\
    -a '(firelane {_CALLBACK} (commandline -opc)[2..] (commandline -ct | string collect --allow-empty) 2>/dev/null)'
"""


def with_game_files(script: str, shell: str) -> str:
    if shell == "fish":
        return script + _FISH
    opening, addition = _ADDITIONS.get(shell, ("", ""))
    return script.replace(opening, opening + addition, 1)


def candidates(words: Sequence[str], build_app: Callable[[str, list[str]], App]) -> list[str]:
    """What the last of these words could become. It is nothing if only the shell can tell, as for a file's name."""
    with suppress(InputError):
        if len(words) > 1 and words[0] in _COMMANDS:
            return [word for word in _next_words(build_app, *words[:-1]) if word.startswith(words[-1])]
    return []


def _next_words(build_app: Callable[[str, list[str]], App], command: str, *typed: str) -> list[str]:
    if not typed:
        return [*ruleset_names(), *game_files_here()]
    if not is_game_file_name(typed[0]):
        return []
    game = named_ruleset(typed[0])
    if len(typed) == 1:
        return [procedure.name for procedure in game.procedures]
    if command == "rules":
        return []
    procedure = game.procedure(typed[1])
    app = build_app(command, [*typed[:2]])[command][typed[0]][procedure.name]
    flags = {name: argument for argument in app.assemble_argument_collection() for name in argument.names}
    if typed[-1] not in flags or flags[typed[-1]].is_flag():
        return [name for name in flags if name.startswith("--")]
    inputs = inputs_of(procedure.situation)
    name = find(typed[-1].removeprefix("--"), inputs)
    # A hyphen does for a space in a name, and needs no quotes.
    return [choice.replace(" ", "-") for choice in inputs[name].choices(Rules())] if name else []

"""`firelane completion`."""

from typing import Annotated, Literal

from cyclopts import Parameter

from firelane.cli.commands import build_app
from firelane.cli.game_completion import with_game_files
from firelane.text.errors import InputError

SUMMARY = "Set up tab completion for your shell."
ORDER = 900


def run(
    shell: Annotated[Literal["bash", "zsh", "fish", "powershell"], Parameter(help="Your shell.")],
    /,
    *,
    install: Annotated[
        bool, Parameter(help="Save the script and load it at start-up, instead of printing it.")
    ] = False,
) -> None:
    app = build_app(None, None)
    if not install:
        print(with_game_files(app.generate_completion(shell=shell), shell))
        return
    try:
        path = app.install_completion(shell=shell)
        path.write_text(with_game_files(path.read_text(), shell))
    except OSError as error:
        raise InputError(f"The completion script could not be saved: {error}") from None
    print(f"Saved {path}. Open a new terminal to use it.")

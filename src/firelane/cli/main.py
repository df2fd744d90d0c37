"""The entry point: find the command, run it, and turn bad input into a message."""

import errno
import gc
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cyclopts import CycloptsError, MissingArgumentError, RepeatArgumentError, UnknownOptionError, UnusedCliTokensError

from firelane.cli.commands import build_app, command_names
from firelane.cli.options import HELP
from firelane.cli.output import write_utf8
from firelane.text.errors import InputError, printable, quoted
from firelane.text.names import pick, unknown

if TYPE_CHECKING:
    from rich.console import Console

CANNOT_WRITE, BAD_INPUT, INTERRUPTED = 1, 2, 130
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def start() -> int:
    """Run as a program."""
    # What is imported by now lives until exit, and collecting it is a tenth of a short command's time.
    gc.freeze()
    gc.set_threshold(50_000)
    return main(sys.argv[1:])


def main(argv: Sequence[str]) -> int:
    write_utf8()
    try:
        status = _run(list(argv))
        sys.stdout.flush()
    except (InputError, CycloptsError) as error:
        for line in _reworded(error, argv).splitlines():
            print(printable(line), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        if error.errno not in _CLOSED_PIPE + _NO_ROOM:
            raise
        # Python flushes again as it exits, which would fail in the same way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in _CLOSED_PIPE:
            return 0
        print(f"Cannot write the output: {error.strerror}.", *getattr(error, "__notes__", ()), file=sys.stderr)
        return CANNOT_WRITE
    return status


def _run(argv: list[str]) -> int:
    if not argv:
        from firelane.cli.welcome import welcome

        welcome()
        return 0
    first, *words = argv
    if first == "help":
        return _run([*words, "--help"])
    if first == "__complete-game":
        from firelane.cli.game_completion import candidates

        sys.stdout.writelines(f"{printable(word)}\n" for word in candidates(words, build_app))
        return 0
    if first == "__complete":  # a completion script is calling back
        app = build_app(None, None)
    elif first.startswith("-"):
        app = build_app(None, words)
    else:
        first = pick("command", first, command_names())
        app = build_app(first, words)
    status: int | None = app([first, *words], console=_help_console(argv), print_error=False, exit_on_error=False)
    return status or 0


def _help_console(argv: list[str]) -> "Console | None":
    """Piped help is not wrapped, so that its example can be copied and its choices searched."""
    if sys.stdout.isatty() or HELP.isdisjoint(argv):
        return None
    from rich.console import Console

    return Console(width=2_000)


def _reworded(error: InputError | CycloptsError, argv: Sequence[str]) -> str:
    if isinstance(error, RepeatArgumentError):
        return f"{error.token.keyword} is given more than once, but only one counts. Keep the one that applies."
    if isinstance(error, UnknownOptionError):
        flags = [name for argument in error.argument_collection for name in argument.names if name.startswith("--")]
        return str(unknown("flag", error.token.keyword or error.token.value, flags))
    if isinstance(error, UnusedCliTokensError):
        stray = list(error.unused_tokens or ())
        return (
            f"{quoted(' '.join(stray))} is not part of any option. "
            f"Put quotes round a value with spaces in it: {_with_quotes(stray, argv)}."
        )
    if isinstance(error, MissingArgumentError) and error.argument:
        what, is_flag = error.argument.name, error.keyword is not None
        fault = f"{error.keyword} needs a value after it." if is_flag else f"{what} is missing."
        return f"{fault} {error.argument.parameter.help or ''}".rstrip()
    if isinstance(error, CycloptsError):
        error.verbose = False
    return str(error)


def _with_quotes(stray: list[str], argv: Sequence[str]) -> str:
    """The option that some stray words follow, as it should be typed, or else an example."""
    for at in range(2, len(argv)):
        flag, first = argv[at - 2 : at]
        if flag.startswith("-") and not first.startswith("-") and list(argv[at : at + len(stray)]) == stray:
            return f'{flag} "{" ".join([first, *stray])}"'
    return '--weapon "medium rifle"'

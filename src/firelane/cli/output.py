"""Writing to the terminal: results on standard output, and warnings and progress on standard error."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from time import monotonic
from typing import TYPE_CHECKING

from firelane.render.document import Document
from firelane.service.result import Result
from firelane.text.errors import printable
from firelane.text.progress import watched_by

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.5
_SECONDS_A_FRAME = 0.1
# Taken before `write_utf8`. A program that expects a code page may not show block characters, so it gets plain bars.
_READERS_ENCODING = sys.stdout.encoding or "utf-8"


def write_utf8() -> None:
    """Windows would write redirected output in its code page, which lacks the letters of many names."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")


def show(result: Result, *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_json()))
    else:
        show_document(result._document())


def warn(*messages: str) -> None:
    """Warnings go to standard error, as standard output may be data."""
    for message in messages:
        print(f"Warning: {printable(message)}", file=sys.stderr)


def show_document(document: Document) -> None:
    """Colour and wrapping for a terminal, and plain text for anything else."""
    from rich.console import Console

    from firelane.render.text import as_text, for_terminal

    if sys.stdout.isatty():
        console = Console()
        console.print(for_terminal(document, console))
    else:
        print(as_text(document, _READERS_ENCODING))


@contextmanager
def progress_bar(doing: str) -> Iterator[None]:
    """Show a bar on a terminal if the work in the block takes a while. It is removed when the work ends or stops."""
    bar: Progress | None = None
    due = monotonic() + _QUIET_SECONDS

    def draw(done: float, total: float) -> None:
        nonlocal bar, due
        if monotonic() < due:
            return
        if bar is None:
            bar = _new_bar(doing)
            stack.callback(bar.stop)  # before it starts, so that Ctrl-C never leaves the cursor hidden
            bar.start()
        bar.update(bar.task_ids[0], completed=done, total=total, refresh=True)
        due = monotonic() + _SECONDS_A_FRAME

    with ExitStack() as stack, watched_by(draw if sys.stderr.isatty() else lambda done, total: None):
        yield


def _new_bar(doing: str) -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(
        *Progress.get_default_columns(),
        "Ctrl-C stops",
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task(doing)
    return bar

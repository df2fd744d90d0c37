"""What either kind of balance tells the page."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from firelane.analysis.balance.fight import Ending
from firelane.forces.editing.remedies import Edit
from firelane.render.document import Document

STILL_UNEVEN = "That is still uneven."


class Remedy(NamedTuple):
    """A `change` in words, and the `result` that it gave. `edit` is None if the user has to make it."""

    change: str
    result: str
    edit: Edit | None


class Figures(NamedTuple):
    """`document` is the terminal's report: its first section has the answer, and its second the remedy.

    `percentages` has the ending's chances as that report rounds them. `advice` is said beside the remedies.
    """

    document: Document
    ending: Ending
    percentages: Sequence[str]
    remedies: Sequence[Remedy] = ()
    advice: Sequence[str] = ()
    typical: Mapping[str, Any] | None = None


class Work(Protocol):
    """`run` reports its progress, and `stage` and `figures` can be read at any of those reports."""

    @property
    def stage(self) -> str: ...

    def run(self) -> None: ...

    def figures(self) -> Figures | None: ...

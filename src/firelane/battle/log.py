"""The log's format: JSON Lines, a header and then one event a line. Each line ends with a checksum of the rest."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, TypeAlias, TypeVar
from zlib import crc32

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from firelane.text.errors import InputError, quoted
from firelane.text.formats import check_version
from firelane.text.limits import MOST_EVENTS

FORMAT, VERSION = "firelane-battle", 2

_SEAL = b',"crc":"%08x"}'
_SEAL_LENGTH = len(_SEAL % 0)
_BOM = b"\xef\xbb\xbf"
OPENING = b'{"format":"%s"' % FORMAT.encode()


_SANE = Field(ge=-(10**9), le=10**9)


@with_config(ConfigDict(extra="allow"))
class Start(TypedDict):
    """What replay needs of a game. Its other fields are the rule set's own."""

    units: dict[str, dict[str, Any]]
    owed: list[dict[str, Any]]


class Header(TypedDict):
    """All that a battle needs to open by itself. `game` is its state before the first action.

    `game_file` is the text of the game, unless it is a built-in one.
    """

    ruleset: str
    name: str
    house_rules: str
    rulings: dict[str, str]
    tables: dict[str, dict[str, Any]]
    game: Start
    battlefield: NotRequired[dict[str, Any]]
    briefings: NotRequired[dict[str, str]]  # a battlefield has its own
    game_file: NotRequired[str]


class Tally(TypedDict):
    side: str
    what: str
    expected: Annotated[float, _SANE]
    variance: Annotated[float, Field(ge=0, le=10**15)]
    actual: Annotated[int, _SANE]


class Sentence(TypedDict):
    """A sentence of the record. A roll's has its outcome, and its dice as label, sides and face."""

    text: str
    dice: NotRequired[list[tuple[str, int | None, int | str]]]
    outcome: NotRequired[dict[str, Any]]
    luck: NotRequired[list[Tally]]


class Changes(TypedDict, total=False):
    """New values for the game's own fields and for each unit's. `owed` replaces the queue from one place to another."""

    game: dict[str, Any]
    units: dict[str, dict[str, Any]]
    owed: tuple[int, int, list[dict[str, Any]]]


class LoggedAction(TypedDict):
    """One action, with its faces and its results. Its line has its `changes` too."""

    do: str
    turn: int
    inputs: dict[str, Any]
    told: list[Sentence]
    computer: NotRequired[bool]  # true if the computer chose it


class _Event(TypedDict):
    """`n` counts the events from 1."""

    n: int
    kind: Literal["action", "undo", "redo"]


class _Changing(TypedDict, total=False):
    changes: Changes


# An event as it was written, after its line's number. A long log is parsed a line at a time, and only for what is
# wanted of it: holding it all as objects takes twice the memory, and most of the time goes in collecting garbage.
Line: TypeAlias = tuple[int, bytes]


class Log(NamedTuple):
    """Each of `lines` is of one of `kinds`. `torn` is a last line that was cut short. The rest `ended` a line."""

    header: Header
    kinds: list[str]
    lines: list[Line]
    torn: bytes
    ended: bool


_HEADER, _EVENT = TypeAdapter(Header), TypeAdapter(_Event)
_CHANGING, _ACTION = TypeAdapter(_Changing), TypeAdapter(LoggedAction)
T = TypeVar("T")


def as_line(record: Mapping[str, Any]) -> bytes:
    """ASCII alone, so that no editor or transfer can change a line by re-encoding it."""
    try:
        json.dumps(record, ensure_ascii=False).encode()
    except UnicodeEncodeError:  # it could be written, but never read back
        raise InputError("A name or a note holds bytes that are not text. Type it again.") from None
    text = json.dumps(record, separators=(",", ":"), allow_nan=False).encode()[:-1]
    return text + _SEAL % crc32(text) + b"\n"


def header_line(header: Header) -> bytes:
    return as_line({"format": FORMAT, "version": VERSION, **header})


def is_battle(content: bytes) -> bool:
    """Whether a file's bytes are a battle, and not a roster or a scenario."""
    return content.removeprefix(_BOM).lstrip().startswith(OPENING)


def read_header(line: bytes, what: str) -> Header:
    line = line.removeprefix(_BOM).strip()
    record = _json_of(line)
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        if line.startswith(OPENING):
            raise damaged(what, 1, "the header is cut short or garbled")
        raise InputError(f"{what} is not a Firelane battle: line 1 is not a battle's header.")
    check_version(record.get("version", 1), VERSION, what, "battle")
    if not _is_sealed(line):
        raise damaged(what, 1, "it was changed after it was written")
    try:
        return _HEADER.validate_python(record)
    except ValidationError:
        raise damaged(what, 1, "the header is incomplete") from None


def read_log(content: bytes, what: str, adding: bool = False) -> Log:
    """A last line that is not whole is set aside. Any other fault is an error that names its line."""
    check_length(content.count(b"\n") // 4, what)  # far past it, even if an editor has added blank lines
    numbered = [(number, line) for number, text in enumerate(content.split(b"\n"), 1) if (line := text.strip())]
    if not numbered:
        raise InputError(f"{what} is empty, so it is not a Firelane battle.")
    header = read_header(numbered.pop(0)[1], what)
    torn = b""
    if numbered and _is_torn(last := numbered[-1][1]):
        numbered.pop()
        cut = content.rindex(b"\n", 0, content.rindex(last)) + 1
        torn = content[cut:]
    check_length(len(numbered) + adding, what)  # before the work of reading them
    kinds = [_kind_of(line, expected, what) for expected, line in enumerate(numbered, 1)]
    return Log(header, kinds, numbered, torn, bool(torn) or content.endswith(b"\n"))


def read_events(added: bytes, after: int, what: str) -> tuple[list[str], list[Line]]:
    """The kind of each of some whole lines that follow event number `after`, and the lines."""
    lines = list(enumerate(added.splitlines(), after + 2))
    return [_kind_of(line, expected, what) for expected, line in enumerate(lines, after + 1)], lines


def check_length(events: int, what: str) -> None:
    if events > MOST_EVENTS:
        raise InputError(f"{what} has reached the limit of {MOST_EVENTS:,} events in a battle. Start a new battle.")


def read_changes(line: Line, what: str) -> Changes:
    return _read(_CHANGING, line, what).get("changes", {})


def read_action(line: Line, what: str) -> LoggedAction:
    return _read(_ACTION, line, what)


def _kind_of(line: Line, expected: int, what: str) -> str:
    number, text = line
    if not _is_sealed(text):
        raise damaged(what, number, "it is garbled, or was changed after it was written")
    if text.startswith(b'{"n":%d,"kind":"action",' % expected):
        return "action"
    event = _read(_EVENT, line, what)
    if event["n"] != expected:
        raise damaged(what, number, f"it is event {quoted(event['n'])}, where event {expected} should be")
    return event["kind"]


def _read(reader: TypeAdapter[T], line: Line, what: str) -> T:
    try:
        return reader.validate_json(line[1])
    except ValidationError:
        raise damaged(what, line[0], "it is not an event") from None


def _is_sealed(line: bytes) -> bool:
    return line.endswith(_SEAL % crc32(line[:-_SEAL_LENGTH]))


def _is_torn(line: bytes) -> bool:
    """A line that was written to its end and then changed is damage. So is one that has swallowed another."""
    seal = line.find(_SEAL[: _SEAL.index(b"%")])
    return not 0 <= seal <= len(line) - _SEAL_LENGTH and _json_of(line) is None


def _json_of(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def damaged(what: str, number: int, fault: str) -> InputError:
    remedy = "Open a copy from before the damage" + (
        f", or keep only the lines before line {number} to carry on from there." if number > 1 else "."
    )
    return InputError(f"{what} is damaged at line {number}: {fault}. It has been left as it is. {remedy}")

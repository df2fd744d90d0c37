"""From a user's bytes to text, and from TOML text to data."""

import base64
import re
import tomllib
from collections.abc import Callable
from math import inf
from typing import Any

from firelane.text.errors import InputError
from firelane.text.limits import LARGEST_FILE, MOST_ROWS
from firelane.text.toml_advice import advice_on

_MOST_VALUES = 24 * MOST_ROWS
_COMMENT_LINE = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_FENCE = re.compile(r"\A```\w*|(?<=\n)```(?=\s{0,20}\Z)")
# Parsing a dotted key takes time that grows with the square of its parts.
_LONG_DOTTED_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.){0,200}+"|'[^'\n]{0,200}+')[ \t]*+){20}""")


def check_size(size: int, what: str) -> None:
    if size > LARGEST_FILE:
        raise InputError(f"{what} is past the limit of {LARGEST_FILE // 10**6} MB. Is it the right file?")


def from_base64(given: Any, fault: str = "content: give the file's bytes in base64.") -> bytes:
    try:
        return base64.b64decode(given, validate=True)
    except (TypeError, ValueError):
        raise InputError(fault) from None


def decode(content: bytes, what: str, warn: Callable[[str], object] | None = None) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252.

    Text in any other code page also reads as Windows-1252, with the wrong letters, so `warn` is told.
    """
    from charset_normalizer import from_bytes

    readings = from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=inf, preemptive_behaviour=False
    )
    # The library ranks by how tidy the text looks, but bytes are hardly ever valid UTF-8 by chance.
    best = max(readings, key=lambda reading: "utf_8" in reading.could_be_from_charset, default=None)
    if best is None:
        raise InputError(f"{what} is not text. Save it as UTF-8.")
    text = str(best)
    if warn and best.encoding == "cp1252" and not text.isascii():
        warn(f"{what} is not UTF-8, so it was read as Windows-1252. If its names look wrong, save it as UTF-8.")
    return text


def read_toml(text: str, what: str) -> dict[str, Any]:
    """Parse TOML. Text that would take seconds to parse is refused first."""
    check_size(len(text.encode(errors="replace")), what)
    if text.count("\n") > 4 * _MOST_VALUES or (_is_crowded(text) and _is_crowded(_COMMENT_LINE.sub("", text))):
        raise InputError(f"{what} is past the limit of {MOST_ROWS:,} rows. Is it the right file?")
    too_deep = InputError(f"{what} is nested too deeply to read.")
    if _LONG_DOTTED_KEY.search(text):
        raise too_deep
    try:
        text = tidied_toml(text)
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{what} is not valid TOML: {error}.{advice_on(text, str(error))}") from None
    except ValueError:  # Python's own limit on a number's digits
        raise InputError(f"{what} has a number with thousands of digits. Is it the right file?") from None


def tidied_toml(text: str) -> str:
    """Text that is pasted from the web has no-break spaces, and may have the fence round its block."""
    return _FENCE.sub("", text.removeprefix("\ufeff").replace("\u00a0", " "))


def _is_crowded(text: str) -> bool:
    """Whether the text has too many values, dotted-key parts, escapes or tables to parse quickly."""
    values, parts = sum(map(text.count, "=,[")), sum(map(text.count, ".\\"))
    return max(values, parts) > _MOST_VALUES or text.count("\n[") > 4 * MOST_ROWS

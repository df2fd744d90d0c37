"""From a user's bytes to text, and from TOML text to data."""

import re
import tomllib
from math import inf
from typing import Any

from firelane.core.errors import InputError, quoted
from firelane.core.limits import LARGEST_FILE, MOST_ROWS

_MOST_VALUES = 24 * MOST_ROWS
_COMMENT_LINE = re.compile(r"^[ \t]*#.*", re.MULTILINE)
# Parsing a dotted key takes time that grows with the square of its parts.
_LONG_DOTTED_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.){0,200}+"|'[^'\n]{0,200}+')[ \t]*+){20}""")


def check_size(size: int, what: str) -> None:
    if size > LARGEST_FILE:
        raise InputError(f"{what} is past the limit of {LARGEST_FILE // 10**6} MB. Is it the right file?")


def decode(content: bytes, what: str) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes

    readings = from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=inf, preemptive_behaviour=False
    )
    # The library ranks by how tidy the text looks, but bytes are hardly ever valid UTF-8 by chance.
    best = max(readings, key=lambda reading: "utf_8" in reading.could_be_from_charset, default=None)
    if best is None:
        raise InputError(f"{what} is not text. Save it as UTF-8.")
    return str(best)


def read_toml(text: str, what: str) -> dict[str, Any]:
    """Parse TOML. What would keep the parser busy for seconds is refused first."""
    check_size(len(text.encode(errors="replace")), what)
    if text.count("\n") > 4 * _MOST_VALUES or (_is_crowded(text) and _is_crowded(_COMMENT_LINE.sub("", text))):
        raise InputError(f"{what} is past the limit of {MOST_ROWS:,} rows. Is it the right file?")
    too_deep = InputError(f"{what} is nested too deeply to read.")
    if _LONG_DOTTED_KEY.search(text):
        raise too_deep
    try:
        return tomllib.loads(text.removeprefix("\ufeff").replace("\u00a0", " "))  # as pasted from the web
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{what} is not valid TOML: {error}.{_line_at_fault(text, str(error))}") from None
    except ValueError:  # Python's own limit on a number's digits
        raise InputError(f"{what} has a number with thousands of digits. Is it the right file?") from None


def _is_crowded(text: str) -> bool:
    """Each value costs the parser time, and so does each part of a dotted key and each escape. A table costs most."""
    values, parts = sum(map(text.count, "=,[")), sum(map(text.count, ".\\"))
    return max(values, parts) > _MOST_VALUES or text.count("\n[") > 4 * MOST_ROWS


def _line_at_fault(text: str, message: str) -> str:
    at = re.search(r"at line (\d+)", message)
    if not at:
        return ""
    line = text.split("\n")[int(at[1]) - 1].strip()
    key = re.sub(r"\"[^\"]*\"|'[^']*'|#.*", "x", line[:200]).partition("=")[0].strip("[] ")
    if (line.startswith("[") or "=" in line) and re.search(r"\w +\w|[^\w\s.\[\]\"'-]|[^\0-~]", key):
        return f' The line is {quoted(line)}. A name with a space, accent or sign needs quotes: "laser pistol".'
    usual = ' Text needs straight double quotes, as in damage = "2d6+3".' if "=" in line else ""
    return f" The line is {quoted(line)}.{'' if 'overwrite' in message else usual}"

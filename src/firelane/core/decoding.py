"""From a user's bytes to text, and from TOML text to data."""

import tomllib
from typing import Any

from firelane.core.errors import InputError
from firelane.core.limits import LARGEST_FILE


def check_size(size: int, what: str) -> None:
    if size > LARGEST_FILE:
        raise InputError(f"{what} is past the limit of {LARGEST_FILE // 10**6} MB. Is it the right file?")


def decode(content: bytes, what: str) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes

    best = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if best is None:
        raise InputError(f"{what} is not text. Save it as UTF-8.")
    return str(best)


def read_toml(text: str, what: str) -> dict[str, Any]:
    check_size(len(text), what)
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except RecursionError:
        raise InputError(f"{what} is nested too deeply to read.") from None
    except ValueError as error:
        raise InputError(f"{what} is not valid TOML: {error}.") from None

"""File names made from people's names, which Windows, macOS and Linux will all take."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import chain, count

_NOT_ALLOWED = re.compile(r'[<>:"/\\|?*]')
_WINDOWS_DEVICE = re.compile(r"^(con|prn|aux|nul|(com|lpt)[0-9\u00b9\u00b2\u00b3])(?= *(\.|$))", re.IGNORECASE)
# Most file systems allow 255 bytes, and the draft that is written first has a longer name.
_MOST_BYTES = 200


def file_names(names: Iterable[str], suffix: str) -> list[str]:
    """Each name as it is spelt, as far as it can be. Names that a file system would confuse are numbered.

    >>> file_names(["Zoë", "1/7 Cav", "1:7 cav", "NUL", "..."], ".pdf")
    ['Zoë.pdf', '1-7 Cav.pdf', '1-7 cav (2).pdf', 'NUL_.pdf', 'unnamed.pdf']
    """
    files: dict[str, str] = {}
    for stem in map(_safe, names):
        tries = chain([stem], (f"{stem} ({number})" for number in count(2)))
        free = next(one for one in tries if one.casefold() not in files)
        files[free.casefold()] = free + suffix
    return list(files.values())


def _safe(name: str) -> str:
    name = "".join(filter(str.isprintable, unicodedata.normalize("NFC", name)))
    name = _NOT_ALLOWED.sub("-", name).encode()[:_MOST_BYTES].decode(errors="ignore")
    return _WINDOWS_DEVICE.sub(r"\1_", name.lstrip(".- ").rstrip(". ")) or "unnamed"

"""Names as people type them: any case, with or without spaces, hyphens and underscores."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from firelane.core.errors import InputError, quoted
from firelane.core.words import listed

# Word processors and phones swap in their own hyphens and dashes.
_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015]+")


@lru_cache(maxsize=16_384)
def plain(name: str) -> str:
    """The form in which two spellings of a name are equal.

    >>> plain("Medium Rifle") == plain("medium_rifle"), plain("Power-Armor")
    (True, 'powerarmour')
    """
    return _SEPARATORS.sub("", unicodedata.normalize("NFC", name)).casefold().replace("armor", "armour")


def find(given: str, names: Collection[str]) -> str | None:
    """The name that `given` spells, if any."""
    if given in names:
        return given
    wanted = plain(given)
    return next((name for name in names if plain(name) == wanted), None)


def nearest(given: str, names: Iterable[str]) -> list[str]:
    """The names that `given` most likely meant."""
    import difflib  # only errors need it

    spellings = {plain(name): name for name in names}
    wanted = plain(given[:100])
    starting = [spelling for spelling in spellings if len(wanted) > 2 and spelling.startswith(wanted)]
    close = difflib.get_close_matches(wanted, spellings, n=1, cutoff=0.8)
    holding = [spelling for spelling in spellings if len(wanted) > 2 and wanted in spelling]
    found = starting[:6] or close or holding[:4] or difflib.get_close_matches(wanted, spellings, n=1, cutoff=0.6)
    return [spellings[spelling] for spelling in found]


def unknown(what: str, given: str, names: Collection[str], others: Iterable[str] = ()) -> InputError:
    """The error for a name that is none of `names`. `others` may be suggested, but are not listed."""
    guesses = nearest(given, [*names, *others])
    hint = f" Did you mean {listed(guesses)}?" if guesses else ""
    choices = f" Choose from: {', '.join(names)}." if names else " There are none to choose from."
    return InputError(f"Unknown {what} {quoted(given)}.{hint}{choices}")


def pick(what: str, given: object, names: Collection[str]) -> str:
    """The name that `given` spells, or an error that offers the nearest."""
    if not isinstance(given, str):
        raise InputError(f"{what}: give one name, not {quoted(given)}. Choose from: {', '.join(names)}.")
    name = given if given in names else find(given, names)
    if name is None:
        raise unknown(what, given, names)
    return name

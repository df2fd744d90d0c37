"""A measure such as `hits>=2` in a player's words."""

import re

from firelane.queries.measure import Fields
from firelane.text.numbers import read_flag
from firelane.text.words import spoken

_AMOUNTS = {
    ">=": "{} or more",
    ">": "more than {}",
    "<=": "at most {}",
    "<": "fewer than {}",
    "=": "exactly {}",
    "!=": "other than {}",
}
_RANKS = {">=": "at least {}", ">": "more than {}", "<=": "at most {}", "<": "less than {}", "!=": "anything but {}"}
_TEST = re.compile(r"([^<>=!]+)(?:([<>=!]+)(.+))?")


def event_words(measure: str, fields: Fields) -> str:
    """What a chance is the chance of.

    >>> fields = Fields({"hits": int, "pinned": bool, "success": ("none", "minor", "major")})
    >>> for measure in ("hits>=2", "hits=0 or success=none", "success>=minor and pinned"):
    ...     print(event_words(measure, fields))
    2 or more hits
    no hits or no success
    at least a minor success and a "pinned" result
    """
    parts = re.split(r"( or | and )", measure)
    if all(fields.get(test) is bool for test in parts[::2]):
        return _result("".join(part if place % 2 else f'"{spoken(part)}"' for place, part in enumerate(parts)))
    return "".join(part if place % 2 else _test_words(part, fields) for place, part in enumerate(parts))


def _test_words(test: str, fields: Fields) -> str:
    found = _TEST.fullmatch(test)
    if not found or found[1] not in fields:
        return spoken(test)
    kind, field, comparison, value = fields[found[1]], spoken(found[1]), (found[2] or "").replace("==", "="), found[3]
    if kind is bool:
        happens = not comparison or read_flag(value) == (comparison in ("=", ">="))
        return _result(f'"{field}"') if happens else f'no "{field}" result'
    if not comparison:
        return f"any {field}"
    if isinstance(kind, tuple) and value in kind:
        named = f"no {field}" if value == "none" else _with_article(f"{spoken(value)} {field}")
        return _RANKS.get(comparison, "{}").format(named)
    return f"no {field}" if (comparison, value) == ("=", "0") else f"{_AMOUNTS[comparison].format(value)} {field}"


def _result(names: str) -> str:
    return _with_article(f"{names} result")


def _with_article(words: str) -> str:
    return f"an {words}" if re.match('"?[aeiou]', words, re.IGNORECASE) else f"a {words}"

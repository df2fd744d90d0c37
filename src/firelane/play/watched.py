"""Records, lists and dicts that report when they are changed, so that nothing need be searched for changes."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any, TypeVar

from firelane.kit.referee_state import NEVER_CHANGED, Stored

T = TypeVar("T", bound=type)

_LIST_CHANGES = ("append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort", "__iadd__", "__imul__")
_DICT_CHANGES = ("clear", "pop", "popitem", "setdefault", "update", "__ior__")


def reporting(kind: T) -> T:
    """Make a subclass of list or dict call its `report` before each change."""

    def reported(change: Callable[..., Any]) -> Callable[..., Any]:
        def method(self: Any, /, *args: Any, **named: Any) -> Any:
            self.report()
            return change(self, *args, **named)

        return method

    for name in ("__setitem__", "__delitem__", *(_LIST_CHANGES if issubclass(kind, list) else _DICT_CHANGES)):
        setattr(kind, name, reported(getattr(kind, name)))
    return kind


@reporting
class _List(list[Any]):
    __slots__ = ("report",)
    report: Callable[[], None]


@reporting
class _Dict(dict[Any, Any]):
    __slots__ = ("report",)
    report: Callable[[], None]


class _FieldsSet(set[str]):
    """It stands in for a record's `model_fields_set`, which is given the name of each field that is assigned."""

    __slots__ = ()

    def __copy__(self) -> set[str]:
        """A `model_copy` of a watched record is not watched."""
        return set(self)


class _InnerFields(_FieldsSet):
    __slots__ = ("report",)
    report: Callable[[], None]

    def add(self, name: str) -> None:
        self.report()


class ChangedFields(_FieldsSet):
    """The fields of one record that have changed, however deep inside. Its `key` is then put in `changed_records`."""

    __slots__ = ("_changed_records", "_key")

    def __init__(self, key: Hashable, changed_records: set[Any]) -> None:
        self._key, self._changed_records = key, changed_records

    def add(self, name: str) -> None:
        set.add(self, name)
        self._changed_records.add(self._key)

    def watch(self, record: Stored, names: Iterable[str]) -> None:
        """Begin again with no changes. Each list, dict or record in these fields is replaced by a copy that reports."""
        fields = record.__dict__
        for name in names:
            if type(value := fields[name]) not in NEVER_CHANGED:
                fields[name] = _watched(value, partial(self.add, name))
        object.__setattr__(record, "__pydantic_fields_set__", self)
        self.clear()


def _watched(value: Any, report: Callable[[], None]) -> Any:
    part: _List | _Dict | _InnerFields
    if isinstance(value, list):
        is_flat = NEVER_CHANGED.issuperset(map(type, value))
        twin = part = _List(value if is_flat else [_watched(one, report) for one in value])
    elif isinstance(value, dict):
        twin = part = _Dict(_watched_values(value, report))  # type: ignore[assignment]
    elif Stored in type(value).__mro__:
        part = _InnerFields()
        twin = value.holding(_watched_values(value.__dict__, report), part)
    else:
        return value
    part.report = report
    return twin


def _watched_values(values: dict[Any, Any], report: Callable[[], None]) -> dict[Any, Any]:
    twin = values.copy()
    for key, one in values.items():
        if type(one) not in NEVER_CHANGED:
            twin[key] = _watched(one, report)
    return twin

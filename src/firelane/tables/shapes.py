"""The values allowed at each key of a rule set's tables, taken from their type annotations."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, TypeAlias, get_args, get_origin

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from firelane.tables.cells import Row
from firelane.text.errors import InputError, printable, quoted

LONGEST_TEXT = 200
LONGEST_LIST = 100


@dataclass
class CellShape:
    """One cell. If it is not `required` it may be blank, and then means `default`."""

    annotation: Any
    required: bool = True
    default: Any = None

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.annotation, config=ConfigDict(coerce_numbers_to_str=True))

    def respelt(self, given: object) -> Any:
        """Check a value, and spell it as the printed tables would. A single value is accepted for a list."""
        items = given if isinstance(given, list) else [given]
        if len(items) > LONGEST_LIST:
            raise InputError(f"{len(items):,} items is past the limit of {LONGEST_LIST} in a cell. Use fewer.")
        for item in items:
            check_plain(item)
        try:
            value = self._adapter.validate_python(items if self.is_list else given)
        except ValidationError as error:
            raise InputError(" ".join(dict.fromkeys(map(self._reworded, error.errors())))) from None
        return self._adapter.dump_python(value, mode="json")

    @cached_property
    def is_list(self) -> bool:
        return any(get_origin(kind) in (list, tuple) for kind in (self.annotation, *get_args(self.annotation)))

    def _reworded(self, fault: ErrorDetails) -> str:
        context = fault.get("ctx", {})
        if "error" in context:
            return f"{context['error']}{' A list goes in square brackets.' * self._looks_listed(fault['input'])}"
        if fault["type"] == "too_short":
            return f"Give at least {context['min_length']} in the list."
        if fault["type"] == "too_long":
            return f"Give at most {context['max_length']} in the list."
        wanted = "Give text, in quotes" if fault["type"] == "string_type" else fault["msg"]
        return f"{quoted(fault['input'])} is not allowed. {wanted}."

    def _looks_listed(self, given: object) -> bool:
        return self.is_list and isinstance(given, str) and len(given.replace(",", " ").split()) > 1


def check_plain(given: object) -> None:
    """Accept only a number, or text that can be printed on one line."""
    if not isinstance(given, str | int | float | Fraction) or (isinstance(given, int) and given.bit_length() > 64):
        raise InputError(f"{quoted(given)} is not allowed. Give a number, or text in quotes.")
    if isinstance(given, str) and len(given) > LONGEST_TEXT:
        raise InputError(f"{quoted(given)} is past the limit of {LONGEST_TEXT} characters. Shorten it.")
    if isinstance(given, str) and printable(given) != given:
        raise InputError(f"{quoted(given)} has a line break or a control character in it. Take that out.")


@dataclass
class RowShape:
    """Fixed names, each with its own shape."""

    columns: dict[str, "Shape"]


@dataclass
class TableShape:
    """Named rows, all of one shape."""

    row: "Shape"


Shape: TypeAlias = CellShape | RowShape | TableShape


@cache
def shape_of(annotation: Any) -> Shape:
    if get_origin(annotation) is dict:
        return TableShape(shape_of(get_args(annotation)[1]))
    if get_origin(annotation) is None and issubclass(annotation, Row):
        return RowShape(
            {
                name.replace("_", "-"): CellShape(field.rebuild_annotation(), field.is_required(), field.default)
                for name, field in annotation.model_fields.items()
            }
        )
    return CellShape(annotation)

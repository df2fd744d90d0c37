"""The file beside a shared battle that has each seat's token, and says which sides the computer plays."""

import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from firelane.files.writing import write_bytes
from firelane.text.errors import InputError
from firelane.text.formats import check_version

SUFFIX = ".seats"
VERSION = 1


class Seating(BaseModel):
    """`battle` is a checksum of the battle's header, so that a new game under an old file's name gets new tokens."""

    format: Literal["firelane-seats"] = "firelane-seats"
    version: int = VERSION
    battle: str
    tokens: dict[str, str] = {}
    computer: list[str] = []
    paused: bool = False

    def with_new_tokens(self, seats: Iterable[str]) -> "Seating":
        """Each has 128 random bits."""
        return self.model_copy(update={"tokens": self.tokens | {seat: secrets.token_hex(16) for seat in seats}})

    def seat_with(self, token: str) -> str | None:
        given = token.encode(errors="replace")
        return next((seat for seat, own in self.tokens.items() if secrets.compare_digest(own.encode(), given)), None)


def seats_file(battle: Path) -> Path:
    return battle.with_name(battle.name + SUFFIX)


def read_seating(battle: Path) -> Seating | None:
    path = seats_file(battle)
    try:
        seating = Seating.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except ValidationError:
        raise InputError(f"{path} is damaged. Delete it, and every seat gets a new link.") from None
    check_version(seating.version, VERSION, str(path), "list of seats")
    return seating


def write_seating(battle: Path, seating: Seating) -> None:
    write_bytes(seats_file(battle), seating.model_dump_json(indent=2).encode() + b"\n", force=True, private=True)

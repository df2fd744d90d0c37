"""Writing a file whole or not at all."""

import os
from pathlib import Path

from firelane.core.errors import InputError


def write_bytes(path: str | Path, content: bytes) -> None:
    """Write beside the file and then rename, so that a failure never leaves half a file over a good one."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name}.{os.getpid()}.part"
    try:
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None

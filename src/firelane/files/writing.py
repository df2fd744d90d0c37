"""Writing a file whole or not at all, and never over a user's own work unless they ask."""

import os
import stat
from pathlib import Path

from firelane.text.errors import InputError


def check_replaceable(path: str | Path, *, force: bool = False, must_be_new: bool = False) -> None:
    """Without `force`, refuse to replace a read-only file, a roster, a scenario, a battle or house rules.

    With `must_be_new`, refuse to replace any file. A command calls this before its work, so that it refuses at once.
    """
    path = Path(path)
    try:
        if path.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder. Give a file's name.")
        if path.exists() and not path.is_file():
            raise InputError(f"Cannot write {path}: it is not an ordinary file.")
        if force or not os.path.lexists(path):
            return
        what = _protected_as(path) if path.exists() else None
    except OSError as error:
        raise InputError(f"Cannot check what is in {path}: {error.strerror}. Add --force to replace it.") from None
    if what or must_be_new:
        raise InputError(
            f"{path} already exists{f' and is {what}' if what else ''}. It has been left as it is. "
            "Choose another name, or add --force to replace it."
        )


def is_read_only(path: Path) -> bool:
    """Check the file's mode as well as our access to it, because root may write to any file."""
    return not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))


def _protected_as(path: Path) -> str | None:
    if is_read_only(path):
        return "read-only"
    from firelane.files.recognising import users_work_in  # it loads every rule set

    return users_work_in(path)


def write_bytes(
    path: str | Path,
    content: bytes,
    *,
    force: bool = False,
    must_be_new: bool = False,
    with_folder: bool = False,
    private: bool = False,
) -> None:
    """Write a temporary file and rename it, so that a failure never replaces a good file with half of one.

    `with_folder` makes the file's own folder if it is not there. Only its owner can read a `private` file.
    """
    check_replaceable(path, force=force, must_be_new=must_be_new)
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name}.{os.getpid()}.part"
    try:
        if with_folder:
            target.parent.mkdir(exist_ok=True)
        try:
            draft.touch(0o600 if private else 0o666)
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if os.name == "nt" and target.exists():  # Windows does not rename over a read-only file
                target.chmod(stat.S_IWRITE)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        # Windows says only "Access is denied" when a PDF reader or Excel has the file open.
        in_use = isinstance(error, PermissionError) and error.filename2
        advice = " If it is open in another program, close it there and try again." if in_use else ""
        raise InputError(f"Cannot write {path}: {error.strerror}.{advice}") from None

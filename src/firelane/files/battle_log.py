"""A battle's log on disk. It is locked while a command works on it, and each line is synced before success."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock

from firelane.battle.battle import Battle
from firelane.battle.log import Header, read_header
from firelane.files.writing import check_replaceable, write_bytes
from firelane.text.errors import InputError
from firelane.text.limits import LARGEST_HEADER

# Room for the limit on events, at several times their usual size.
LARGEST_LOG = 500_000_000
# Enough of a log's end to hold its last checksum.
_ENDING = 32


class OpenLog:
    """A log that no other command can read or change until it is closed.

    Given the same log as it was open `earlier`, it reads only what has been added since, and then `carries_on`.
    """

    def __init__(self, file: BinaryIO, path: Path, *, write: bool, earlier: "OpenLog | None" = None) -> None:
        self._file, self._path, status = file, path, os.fstat(file.fileno())
        self._stamp = _stamp(status)
        _check_size(status, path)
        battle = self._carried_on_from(earlier) if earlier else None
        self.carries_on = battle is not None
        if battle is None:
            file.seek(0)
            battle = Battle(file.read(), str(path), adding=write)
        self.battle: Battle = battle
        self._torn = battle.torn
        self._end = file.tell() - len(self._torn)
        self._ending = self._bytes_before(self._end)

    def _carried_on_from(self, earlier: "OpenLog") -> Battle | None:
        """None if the file is no longer the earlier one with whole lines added."""
        if earlier._torn or self._bytes_before(earlier._end) != earlier._ending or earlier._ending[-1:] != b"\n":
            return None
        added, battle = self._file.read(), earlier.battle.clone()
        if added and not added.endswith(b"\n"):
            return None
        try:
            if added:
                battle.catch_up(added)
        except InputError:  # reading it all gives the fault's true line
            return None
        return battle

    def _bytes_before(self, end: int) -> bytes:
        self._file.seek(end - _ENDING)
        return self._file.read(_ENDING)

    def has_changed(self) -> bool:
        """Whether the file has been written to since this log was closed."""
        try:
            return _stamp(self._path.stat()) != self._stamp
        except OSError:
            return True

    def content(self) -> bytes:
        self._file.seek(0)
        return self._file.read(self._end)

    def append(self, line: bytes) -> Path | None:
        """Append a line and sync it. A half-written last line is first moved to a `.torn` file, which is returned."""
        aside = self._path.with_name(f"{self._path.name}.torn") if self._torn else None
        if aside:
            with aside.open("ab") as kept:
                _write(kept, self._torn.rstrip(b"\r\n") + b"\n")
            self._file.truncate(self._end)
            self._torn = b""
        self._file.seek(self._end)
        try:
            _write(self._file, line)
        except OSError:
            self._file.truncate(self._end)
            raise
        self._end += len(line)
        self._ending, self._stamp = line[-_ENDING:], _stamp(os.fstat(self._file.fileno()))
        self.battle.torn = b""
        return aside


def _check_size(status: os.stat_result, path: Path) -> None:
    if status.st_size > LARGEST_LOG:
        raise InputError(f"{path} is past the limit of {LARGEST_LOG // 10**6} MB for a battle. Start a new battle.")


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns


@contextmanager
def open_log(path: Path, *, write: bool = False, earlier: OpenLog | None = None) -> Iterator[OpenLog]:
    if earlier is None:
        header_of(path)  # which refuses a wrong file before all of it is read, or a lock is made beside it
    # Unbuffered, so that a write which fails leaves nothing to be flushed later.
    with (
        _reworded("write" if write else "read", path),
        _locked(path, write=write),
        path.open("r+b" if write else "rb", buffering=0) as file,
    ):
        yield OpenLog(file, path, write=write, earlier=earlier)


def read_battle(path: str | Path) -> Battle:
    """The lock is held only while the bytes are copied, so that no other command waits while they are replayed."""
    path = Path(path)
    header_of(path)
    with _reworded("read", path), _locked(path, write=False), path.open("rb") as file:
        _check_size(os.fstat(file.fileno()), path)
        content = file.read()
    return Battle(content, str(path))


def header_of(path: Path) -> Header:
    """A battle's first line alone. That never changes, so it needs no lock."""
    with _reworded("read", path), path.open("rb") as file:
        return read_header(file.readline(LARGEST_HEADER), str(path))


def create(path: Path, header: bytes, *, force: bool = False) -> None:
    """Start a log. It replaces a file that is there only with `force`."""
    if force and os.path.lexists(path):
        write_bytes(path, header, force=True)
        return
    check_replaceable(path, must_be_new=True)
    with _reworded("write", path), path.open("xb", buffering=0) as file:
        try:
            _write(file, header)
        except OSError:
            file.close()
            path.unlink()
            raise
    # The file's name must reach the disk too. Windows and some network disks cannot sync a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _write(file: BinaryIO, content: bytes) -> None:
    while content:
        content = content[file.write(content) :]
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # where fsync leaves it in the drive's own cache
        import fcntl

        with suppress(OSError):  # some network disks do not have this
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


@contextmanager
def _locked(path: Path, *, write: bool) -> Iterator[None]:
    """Wait for any other command. The system drops the lock if its process dies."""
    real = Path(os.path.realpath(path))
    with ExitStack() as held:
        # A battle in a read-only folder can still be read.
        with suppress(*(() if write else (OSError,))):
            held.enter_context(FileLock(real.with_name(f".{real.name}.lock"), poll_interval=0.005))
        yield


@contextmanager
def _reworded(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot {verb} {path}: {error.strerror}." + " Nothing was recorded." * (verb == "write")
        ) from None

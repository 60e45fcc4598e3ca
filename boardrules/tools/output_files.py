"""Writes the files that commands make. Each appears whole or not at all, and a failure is one `UsageError`."""

import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TextIO

from boardrules import UsageError

BYTE_ORDER_MARK = "\ufeff"
"""Without one at the start of a CSV file, Excel garbles accents."""


def write_files(texts: Mapping[Path, str | bytes], *, make_folders: bool = False) -> None:
    """No file is put in its place until all have been written. Line ends are written as they are given."""
    with ExitStack() as stack:
        for path, text in texts.items():
            with writing(path):
                if make_folders:
                    stack.enter_context(_folder(path.parent))
                file = stack.enter_context(whole_file(path))
                if isinstance(text, bytes):
                    file.buffer.write(text)
                else:
                    file.write(text)
                _sync(file)
                file.close()  # There may be more than can be open at once.


@contextmanager
def whole_file(path: Path) -> Iterator[TextIO]:
    """Opens a draft that takes the place of `path` if the block succeeds. A pipe or a device is written directly."""
    with writing(path):
        is_stream = (path.exists() and not path.is_file()) or path.parent in (Path("/dev"), Path("/dev/fd"))
        target = Path(os.path.realpath(path))
        draft = path if is_stream else target.with_name(f"{target.name[:40]}.{secrets.token_hex(4)}.partial")
        if not is_stream and target.exists():
            target.open("a").close()  # A rename would replace even a file that is read-only.
        file = draft.open("w" if is_stream else "x", encoding="utf-8", errors="replace", newline="")
    try:
        yield file
        with writing(path):
            if not file.closed:
                _sync(file)
                file.close()
            if not is_stream:
                with suppress(OSError):
                    shutil.copymode(target, draft)
                draft.replace(target)
    finally:
        with suppress(OSError):
            file.close()
        if not is_stream:
            draft.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Reports an `OSError` as a failure to write this file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UsageError(f"cannot write to `{path}`: {error.strerror}") from None


def check_writable(path: Path | None) -> None:
    """Call before a long run, which should not end in finding that its result has nowhere to go."""
    if path and (os.path.isdir(path) or not os.access(path if os.path.exists(path) else path.parent, os.W_OK)):
        raise UsageError(f"cannot write to `{path}`: name a file in a folder that exists")


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """The first of `stem-1`, `stem-2` and so on that is free."""
    return next(path for number in count(1) if not os.path.lexists(path := folder / f"{stem}-{number}{suffix}"))


def _sync(file: TextIO) -> None:
    """Some file systems tell of a full disk only now."""
    file.flush()
    if os.path.isfile(file.name):
        os.fsync(file.fileno())


@contextmanager
def _folder(folder: Path) -> Iterator[None]:
    """Makes a folder. If the block fails, what was made is removed, or it would be in the way of the next try."""
    missing = [one for one in (folder, *folder.parents) if not one.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        for one in missing:
            with suppress(OSError):
                one.rmdir()
        raise

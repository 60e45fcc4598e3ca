"""Turns whatever stops a command into a message and an exit status."""

import errno
import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import wraps
from types import FrameType
from typing import Any, TextIO, cast

import typer
from attrs import define

from boardrules import Diagnostic, Error, LoadError, UsageError
from boardrules.play.kernels import KernelWarning
from boardrules.spans import ARGUMENTS
from boardrules.tools.cli.terminal import Terminal, counted, write_json

FAULT = 1
WRONG_CALL = 2
INTERRUPTED = 130
BROKEN_PIPE = 141


def reported(command: Callable[..., None]) -> Callable[..., None]:
    """Wraps a command. One that takes `--json` calls its parameter `as_json`."""

    @wraps(command)
    def run(**arguments: object) -> None:
        try:
            with _kernel_notes():
                command(**arguments)
        except Error as error:
            report(error, bool(arguments.get("as_json")))
            raise typer.Exit(status(error)) from None
        except KeyboardInterrupt:
            raise typer.Exit(INTERRUPTED) from None
        except BrokenPipeError:
            # Typer would exit with 1, which here means a fault in the rules.
            raise typer.Exit(BROKEN_PIPE) from None

    return run


@contextmanager
def _kernel_notes() -> Iterator[None]:
    """Shows each `KernelWarning` once, on standard error, and without Python's file and line."""
    shown: set[str] = set()
    with warnings.catch_warnings():
        show_other = warnings.showwarning

        def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
            if not issubclass(category, KernelWarning):
                show_other(message, category, *place, **more)
            elif str(message) not in shown:
                shown.add(str(message))
                Terminal(stderr=True).say(f"note: {message}", "yellow")

        warnings.simplefilter("always", KernelWarning)
        warnings.showwarning = show
        yield


def with_guarded_output(run: Callable[[], int]) -> int:
    """Runs the program, and gives its exit status even if standard output or standard error cannot be written."""
    with redirect_stdout(_guarded(sys.stdout, "output")), redirect_stderr(_guarded(sys.stderr, "error")):
        try:
            exit_status = run()
            print(end="", flush=True)
        except _StreamError as failure:
            # On Windows, writing to a closed pipe can give EINVAL.
            if failure.cause.errno in (errno.EPIPE, errno.EINVAL):
                return BROKEN_PIPE
            with suppress(_StreamError):
                report(UsageError(f"cannot write to standard {failure.stream}: {failure.cause.strerror}"), False)
            return WRONG_CALL
    return exit_status


@define
class _StreamError(Exception):
    """It is no `OSError`, so that no library takes it for one of its own."""

    stream: str
    cause: OSError


class _GuardedStream:
    def __init__(self, stream: TextIO, name: str) -> None:
        self._stream, self._name = stream, name

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._guard():
            return self._stream.write(text)

    def flush(self) -> None:
        with self._guard():
            self._stream.flush()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Python flushes the stream as it exits, and would fail again.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            raise _StreamError(self._name, error) from None


def _guarded(stream: TextIO | None, name: str) -> TextIO | None:
    return stream and cast(TextIO, _GuardedStream(stream, name))


@contextmanager
def on_endings(response: Callable[[int, FrameType | None], object] | signal.Handlers) -> Iterator[None]:
    """Sets one handler for Ctrl-C, Windows' Ctrl-Break, a closed window and a request to end."""
    endings = [getattr(signal, name) for name in ("SIGINT", "SIGBREAK", "SIGHUP", "SIGTERM") if hasattr(signal, name)]
    before = {ending: signal.signal(ending, response) for ending in endings}
    try:
        yield
    finally:
        for ending, handler in before.items():
            signal.signal(ending, handler)


def show_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    """Writes diagnostics to standard error."""
    terminal = Terminal(stderr=True)
    for diagnostic in diagnostics:
        headline, _, rest = str(diagnostic).partition("\n")
        terminal.say(headline, "bold red" if diagnostic.severity == "error" else "bold yellow")
        terminal.say(rest + "\n")


def warn(message: str) -> None:
    Terminal(stderr=True).say(f"warning: {message}", "yellow")


def status(error: Error) -> int:
    misnamed = isinstance(error, LoadError) and any(one.file == ARGUMENTS.file for one in error.diagnostics)
    return WRONG_CALL if misnamed or isinstance(error, UsageError) else FAULT


def report(error: Error, as_json: bool) -> None:
    if as_json:
        code = "wrong-call" if isinstance(error, UsageError) else "fault"
        alone = [Diagnostic("error", code, str(error), "", ARGUMENTS.file, 1, 1)]
        found = error.diagnostics if isinstance(error, LoadError) else alone
        write_json({"diagnostics": [one.to_dict() for one in found]})
    elif isinstance(error, LoadError):
        show_diagnostics(error.diagnostics)
        errors = sum(one.severity == "error" for one in error.diagnostics)
        others = len(error.diagnostics) - errors
        Terminal(stderr=True).say(f"{counted(errors, 'error')}, {counted(others, 'warning')}", "bold")
    else:
        Terminal(stderr=True).say(f"error: {error}", "red")

"""Turns whatever stops a command into a message and an exit status."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from types import FrameType

import typer

from boardrules import Diagnostic, Error, LoadError, UsageError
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
            try:
                command(**arguments)
            except Error as error:
                report(error, bool(arguments.get("as_json")))
                raise typer.Exit(status(error)) from None
        except KeyboardInterrupt:
            raise typer.Exit(INTERRUPTED) from None
        except BrokenPipeError:
            # Python flushes standard output as it exits, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(BROKEN_PIPE) from None

    return run


@contextmanager
def on_endings(response: Callable[[int, FrameType | None], object] | signal.Handlers) -> Iterator[None]:
    """Ctrl-C, a closed window and a request to end are all met alike."""
    endings = [getattr(signal, name) for name in ("SIGINT", "SIGHUP", "SIGTERM") if hasattr(signal, name)]
    before = {ending: signal.signal(ending, response) for ending in endings}
    try:
        yield
    finally:
        for ending, handler in before.items():
            signal.signal(ending, handler)


def tell(diagnostics: Iterable[Diagnostic]) -> None:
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
        tell(error.diagnostics)
        errors = sum(one.severity == "error" for one in error.diagnostics)
        warnings = len(error.diagnostics) - errors
        Terminal(stderr=True).say(f"{counted(errors, 'error')}, {counted(warnings, 'warning')}", "bold")
    else:
        Terminal(stderr=True).say(f"error: {error}", "red")

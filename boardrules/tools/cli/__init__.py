"""The `boardrules` command. Each of its commands has a module."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Annotated

import typer

from boardrules.tools.cli import cards, check, compare, explain, new, play, replay, serve, simulate, test, train
from boardrules.tools.cli.exits import reported, with_guarded_output
from boardrules.tools.cli.terminal import tolerate_any_text

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    *(check.check, cards.cards, explain.explain, play.play, serve.serve, replay.replay),
    *(test.test, simulate.simulate, compare.compare, train.train),
):
    app.command()(reported(command))
app.add_typer(new.new, name="new")


def _show_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(f"boardrules {version('boardrules')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")] = False,
) -> None:
    """Board games as data: write, check, play, test and balance them."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command, and returns its exit status."""
    tolerate_any_text()
    return with_guarded_output(lambda: _run(arguments))


def _run(arguments: Sequence[str] | None) -> int:
    try:
        app(arguments, prog_name="boardrules")
    except SystemExit as leaving:
        return int(leaving.code or 0)
    return 0

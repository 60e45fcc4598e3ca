"""`boardrules explain`."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated

import typer
from rich.text import Text

from boardrules.errors import UsageError
from boardrules.tools.authoring import explain as explanations
from boardrules.tools.authoring.glossary import Entry, declarations, glossary
from boardrules.tools.authoring.listings import core_listing, kernel_listing, python_listing
from boardrules.tools.cli.arguments import AsJson, Expansions, GameName, Options, open_game
from boardrules.tools.cli.terminal import Terminal, words, write_json
from boardrules.tools.render.words import title

_PLURALS = {"ability": "abilities", "die": "dice"}
_WIDEST_NAME = 32

RuleText = Annotated[
    list[str] | None, typer.Argument(metavar="[TEXT]", help="An effect, a value, a piece, or the name of anything.")
]
Standard = Annotated[bool, typer.Option("--standard", help="With no text, lists the standard phrases too.")]
Core = Annotated[bool, typer.Option("--core", help="Shows the core instructions that the text is lowered to.")]
Python = Annotated[bool, typer.Option("--python", help="Shows the Python that the compiler generates for the text.")]
Kernel = Annotated[bool, typer.Option("--kernel", help="Shows the source that is generated for the kernel.")]


def explain(
    name: GameName,
    text: RuleText = None,
    expansions: Expansions = None,
    options: Options = None,
    standard: Standard = False,
    as_json: AsJson = False,
    core: Core = False,
    python: Python = False,
    kernel: Kernel = False,
) -> None:
    """Shows what rule text means, or lists a game's words."""
    game, terminal = open_game(name, expansions, options), Terminal()
    if asked := " ".join(text or ()).strip():
        found = explanations.explain(game, asked)
        stages = (("core", core, core_listing), ("python", python, python_listing), ("kernel", kernel, kernel_listing))
        listings = {stage: listing(game, asked) for stage, wanted, listing in stages if wanted}
        if as_json:
            reading, entries = found.reading and found.reading.to_dict(), [one.to_dict() for one in found.entries]
            written = {"written": found.wording[0]} if found.wording else {}
            write_json({"text": found.text, "reading": reading, "words": entries, **written, **listings})
        elif listings:
            terminal.say("\n\n".join(listings.values()))
        else:
            _tell(terminal, found)
        return
    if core or python or kernel:
        raise UsageError(
            "`--core`, `--python` and `--kernel` need TEXT: an effect, a value, or a name such as a piece's"
        )
    known = [*glossary(declarations(game)), *(explanations.standard_entries() if standard else ())]
    if as_json:
        write_json({"words": [entry.to_dict() for entry in known]})
        return
    terminal.say(f"The words of {title(game)}", "bold")
    _list(terminal, known)
    terminal.say("\nGive any of them as TEXT to see all of it, and where it is defined.", "dim")


def _tell(terminal: Terminal, found: explanations.Explanation) -> None:
    if not found.wording or found.wording[1] != found.text:
        terminal.say(found.text, "bold")
    if found.wording:
        terminal.say(found.wording[0], "bold")
        terminal.say("is read as", "dim")
        terminal.say(found.wording[1], "bold")
    if found.reading:
        terminal.say()
        for line in _tree(found.reading, 1):
            terminal.print(line, soft_wrap=True)
    for entry in found.entries:
        place = f", {entry.source.file}:{entry.source.line}" if entry.source else ""
        terminal.say()
        terminal.print(words(entry.name, "cyan") + words(f"  ({entry.kind}{place})", "dim"), soft_wrap=True)
        for row in entry.meaning.splitlines():
            terminal.say(f"  {row}")


def _tree(reading: explanations.Reading, depth: int) -> Iterator[Text]:
    line = words("  " * depth + (f"{reading.role}: " if reading.role else ""), "dim")
    if reading.words:
        yield Text.assemble(line, words(reading.words, "cyan"), words(reading.kind and f"  ({reading.kind})", "dim"))
    else:
        yield Text.assemble(line, words(reading.kind))
    for part in reading.parts:
        yield from _tree(part, depth + 1)


def _list(terminal: Terminal, entries: list[Entry]) -> None:
    for kind, group in groupby(entries, lambda entry: entry.kind):
        some = list(group)
        width = max((len(entry.name) for entry in some if len(entry.name) <= _WIDEST_NAME), default=0)
        terminal.say(f"\n{_PLURALS.get(kind, f'{kind}s').capitalize()}", "bold")
        for entry in some:
            meaning = words("; ".join(row.strip() for row in entry.meaning.split("\n")).replace(":;", ":"))
            head = words(f"  {entry.name:{width}}  ", "cyan")
            meaning.truncate(max(20, terminal.width - head.cell_len), overflow="ellipsis")
            terminal.print(Text.assemble(head, meaning), soft_wrap=True)

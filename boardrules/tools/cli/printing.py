"""`boardrules cards --print`."""

from pathlib import Path
from typing import Annotated

import typer

from boardrules import UsageError
from boardrules.tools.cli.terminal import counted
from boardrules.tools.render.printing import Printout

PrintFile = Annotated[Path | None, typer.Option("--print", metavar="FILE", help="Writes sheets to print, as HTML.")]
Paper = Annotated[str | None, typer.Option("--paper", metavar="SIZE", help="`a4` (the default) or `letter`.")]
Only = Annotated[
    list[str] | None,
    typer.Option("--only", metavar="NAME", help="Only this expansion, type, back or piece. Repeatable."),
]
Backs = Annotated[bool, typer.Option("--backs", help="Follows each printed sheet with its backs.")]


def write_printout(printout: Printout, file: Path) -> str:
    """Gives a line that says what it wrote. Printing again is usual, so an HTML file may be replaced."""
    suffix = file.suffix.lower()
    try:
        if suffix == ".pdf" or (suffix not in (".html", ".htm") and file.is_file() and file.stat().st_size):
            raise UsageError(f"`--print` writes HTML, which a browser prints or saves as PDF: `{file}` needs `.html`")
        file.write_text(printout.html, encoding="utf-8", errors="replace")
    except OSError as error:
        raise UsageError(f"cannot write to `{file}`: {error.strerror}") from None
    counts = ((printout.cards, "card"), (printout.tokens, "token"))
    pieces = " and ".join(counted(count, noun) for count, noun in counts if count)
    return f"wrote {file} ({pieces} on {counted(printout.pages, 'page')})"

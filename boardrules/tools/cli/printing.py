"""The files that `boardrules cards` writes to hand out: sheets to print, pictures, and a tabletop's saved object."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from attrs import frozen

from boardrules import Diagnostic, UsageError
from boardrules.errors import Report
from boardrules.internals import rulebook_of
from boardrules.tools.cli.terminal import counted
from boardrules.tools.output_files import check_writable, write_files
from boardrules.tools.render.paper import MOST_BLEED, PrintSet, lay_out
from boardrules.tools.render.paper.browser import Renderer, renderer
from boardrules.tools.session.savefiles import is_taken


@frozen
class Outputs:
    """What was asked for. Printing again is usual, so an HTML file, a PDF and pictures may be replaced."""

    file: Path | None
    images: Path | None
    tts: Path | None
    paper: str | None
    backs: bool
    bleed: float | None

    def __attrs_post_init__(self) -> None:
        if not self.file and (self.paper or self.backs):
            raise UsageError("`--paper` and `--backs` go with `--print FILE`")
        if self.bleed is not None and not (self.file or self.images):
            raise UsageError("`--bleed` goes with `--print FILE` or `--images FOLDER`")
        if not 0 <= (self.bleed or 0) <= MOST_BLEED:
            raise UsageError(f"`--bleed` is in millimetres, from 0 to {MOST_BLEED}: printers usually ask for 3")
        if self.file and self.file.suffix.lower() not in (".html", ".htm", ".pdf") and is_taken(self.file):
            raise UsageError(f"`--print` writes HTML or PDF: `{self.file}` needs `.html` or `.pdf`")
        for folder in filter(None, (self.images, self.tts)):
            if folder.exists() and not folder.is_dir():
                raise UsageError(f"`{folder}` is a file: name a folder")

    @property
    def is_pdf(self) -> bool:
        return bool(self.file and self.file.suffix.lower() == ".pdf")

    def __bool__(self) -> bool:
        return bool(self.file or self.images or self.tts)


def write_outputs(printed: PrintSet, outputs: Outputs) -> tuple[dict[Path, str], tuple[Diagnostic, ...]]:
    """Gives a line that says what was written to each place, and the warnings. All is written, or nothing."""
    files: dict[Path, str | bytes] = {}
    told, bleed = {}, outputs.bleed or 0
    check_writable(outputs.file)
    printout = lay_out(printed, paper=outputs.paper or "a4", backs=outputs.backs, bleed=bleed) if outputs.file else None
    with ExitStack() as stack:
        browser = stack.enter_context(renderer()) if outputs.is_pdf or outputs.images or outputs.tts else None
        if outputs.file and printout:
            files[outputs.file] = browser.pdf(printout.html) if browser and outputs.is_pdf else printout.html
            told[outputs.file] = f"wrote {outputs.file} ({_contents(printed)} on {counted(printout.pages, 'page')})"
        if outputs.images and browser:
            from boardrules.tools.render.paper.pictures import DPI, picture_files  # Pillow is slow to import.

            made = _within(outputs.images, picture_files(printed, browser, bleed))
            files |= made
            told[outputs.images] = f"wrote {outputs.images} ({counted(len(made), 'picture')} at {DPI} dpi)"
        if outputs.tts and browser:
            from boardrules.tools.render.paper.tabletop import tabletop_files

            made = _within(outputs.tts, tabletop_files(printed, browser, outputs.tts))
            files, saved = files | made, next(iter(made))
            told[saved] = f"wrote {saved} ({_contents(printed)}); copy it to Tabletop Simulator's `Saves/Saved Objects`"
    _check_not_artwork(printed, files)
    write_files(files, make_folders=True)
    return told, printed.warnings + (_cut_off(printed, browser) if browser else ())


def _within(folder: Path, files: Mapping[str, str | bytes]) -> dict[Path, str | bytes]:
    return {folder / name: data for name, data in files.items()}


def _check_not_artwork(printed: PrintSet, files: Mapping[Path, object]) -> None:
    """A card's picture is often named after it, as its drawn face would be."""
    own = {picture.path for picture in rulebook_of(printed.game).artwork.pictures.values()}
    for path in filter(Path.exists, files):
        if any(path.samefile(other) for other in own if other.name.casefold() == path.resolve().name.casefold()):
            raise UsageError(f"`{path}` is one of the game's own pictures, and would be replaced: name another folder")


def _contents(printed: PrintSet) -> str:
    counts = (
        (printed.count(tokens=False), "card"),
        (printed.count(tokens=True), "token"),
        (len(printed.boards), "board"),
    )
    *first, last = (counted(count, noun) for count, noun in counts if count)
    return f"{', '.join(first)} and {last}" if first else last


def _cut_off(printed: PrintSet, browser: Renderer) -> tuple[Diagnostic, ...]:
    report = Report()
    for one, fit in printed.fits.items():
        if one.design and one.design.name in browser.cut_off and fit.is_whole:
            help = "shorten it, or leave it more room in the stylesheet"
            report.warn("does-not-fit", f"`{one.design.name}` is cut off on its card", one.design.source, help)
    return report.diagnostics(rulebook_of(printed.game).sources.files)

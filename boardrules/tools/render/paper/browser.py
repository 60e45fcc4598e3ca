"""Has Chromium draw a page, through Playwright, with scripts and the network switched off."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from boardrules import UsageError

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page, Playwright

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]
_PATIENCE = 600_000
_NO_BROWSER = (
    "a PDF or pictures need a browser to draw them: install Chromium, Chrome or Edge, or run "
    "`python -m playwright install chromium`, or put the path of one in `BOARDRULES_BROWSER`"
)
_OVERFLOWING = """() => [...document.querySelectorAll(".card > .body, .card > h2")]
  .filter(one => one.scrollHeight > one.clientHeight + 2 && getComputedStyle(one).overflow == "hidden")
  .map(one => one.parentNode.dataset.name)"""


class Renderer:
    def __init__(self, page: "Page") -> None:
        self._page = page
        self.cut_off: set[str] = set()
        """The cards whose text has been seen to overflow, as it may with another font or a designer's stylesheet."""

    def pdf(self, html: str) -> bytes:
        self._open(html)
        return self._page.pdf(prefer_css_page_size=True, print_background=True)

    def screenshots(self, html: str, selector: str) -> Iterator[bytes]:
        self._open(html)
        return (element.screenshot() for element in self._page.locator(selector).all())

    def _open(self, html: str) -> None:
        self._page.set_content(html.encode(errors="replace").decode())
        self.cut_off.update(self._page.evaluate(_OVERFLOWING))


@contextmanager
def renderer() -> Iterator[Renderer]:
    """Raises `UsageError` with what to install, if anything is missing."""
    try:
        from playwright.sync_api import Error, sync_playwright
    except ModuleNotFoundError:
        message = "a PDF or pictures need `playwright`: install it with `pip install 'boardrules[print]'`"
        raise UsageError(f"{message}. `--print FILE.html` needs nothing") from None
    with sync_playwright() as playwright, _launched(playwright) as browser:
        try:
            context = browser.new_context(java_script_enabled=False, offline=True)
            context.set_default_timeout(_PATIENCE)
            context.route("**/*", lambda route: route.abort())
            yield Renderer(context.new_page())
        except Error as error:
            reason = error.message.partition("\n")[0]
            raise UsageError(f"the browser could not draw this ({reason}): try fewer pieces, with `--only`") from None


def _launched(playwright: "Playwright") -> "Browser":
    from playwright.sync_api import Error

    asked = os.environ.get("BOARDRULES_BROWSER")
    ways: list[tuple[str | None, str | None]] = [(path, None) for path in map(shutil.which, _PROGRAMS) if path]
    for program, channel in [(asked, None)] if asked else [*ways, (None, None), (None, "chrome"), (None, "msedge")]:
        try:
            return playwright.chromium.launch(executable_path=program, channel=channel, args=_OFFLINE)
        except Error:
            continue
    raise UsageError(f"`{asked}` does not start, and {_NO_BROWSER}" if asked else _NO_BROWSER)

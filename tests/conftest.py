import gc
import os
import shutil
import tempfile

import pytest

from tests import rule_sets, tiny

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]


def pytest_configure(config):
    # Loading and compiling make many objects that last, which the cycle collector would scan again and again.
    gc.set_threshold(300_000, 10, 10)
    if "BOARDRULES_CACHE" not in os.environ:
        # Workers and the programs that tests start inherit it, and none touches the user's own.
        cache = tempfile.TemporaryDirectory(prefix="boardrules-cache-", ignore_cleanup_errors=True)
        os.environ["BOARDRULES_CACHE"] = cache.name
        config.add_cleanup(cache.cleanup)


@pytest.fixture(scope="module", autouse=True)
def free_games():
    """Frees a module's own games after its tests, and keeps what is left out of every later collection."""
    yield
    tiny.forget()
    gc.collect()
    gc.freeze()


@pytest.fixture
def shared_games(monkeypatch):
    """For tests that call `load` as a user does, and are not about loading. They must plant no fault in the engine."""
    monkeypatch.setattr("boardrules.game.Rulebook", rule_sets.shared_rulebook)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("ci") or _takes_a_long_example(item):
            item.add_marker(pytest.mark.slow)


def _takes_a_long_example(item):
    """Tests that try every game take the longest examples only in the slow run. Those also have tests of their own."""
    name = item.callspec.params.get("name") if hasattr(item, "callspec") else None
    return os.path.basename(str(name)) in ("hex", "saltmarsh") and item.path.parent.name != "examples"


@pytest.fixture(scope="module")
def browser_program():
    program = os.environ.get("BOARDRULES_BROWSER") or next(filter(None, map(shutil.which, _NAMES)), None)
    if not program:
        stop = pytest.fail if os.environ.get("BOARDRULES_REQUIRE_BROWSER") else pytest.skip
        stop("needs Chromium: put `chromium` on the PATH, or its path in BOARDRULES_BROWSER")
    return program


@pytest.fixture(scope="module")
def browser(browser_program):
    """Headless Chromium. Playwright runs an event loop while it lives, so it is kept to one module at a time."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser_program, args=_OFFLINE)


@pytest.fixture
def page(browser):
    """A tab of a laptop's size. A script's error fails the test."""
    with browser.new_context(viewport={"width": 1366, "height": 768}, reduced_motion="reduce") as context:
        errors = []
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.set_default_timeout(60_000)
        yield context.new_page()
    assert errors == []

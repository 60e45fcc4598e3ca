"""Follows the tutorials to the letter. A comment before a fence or a table says which file it is for.

In a `console` fence, the lines under a command are its whole output, with `...` for anything.
"""

import csv
import io
import re
import shlex
from pathlib import Path

import pytest

from tests.rule_sets import ROOT

STEP = re.compile(
    r"^<!-- (?P<edit>[^\n]*) -->\n\n(?:```\w+\n(?P<text>.*?)^```$|(?P<table>(?:\|[^\n]*\n)+))"
    r"|^```console\n(?P<session>.*?)^```$",
    re.MULTILINE | re.DOTALL,
)


def as_csv(table):
    rows = [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()]
    written = io.StringIO()
    csv.writer(written, lineterminator="\n").writerows([rows[0], *rows[2:]])
    return written.getvalue()


def edit(instruction, text):
    if found := re.fullmatch(r"in (\S+), replace (.*)", instruction):
        file, old = Path(found[1]), found[2]
        assert file.read_text("utf-8").count(old) == 1
        file.write_text(file.read_text("utf-8").replace(old, text.strip()), "utf-8")
        return
    verb, name = instruction.split()
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    with open(name, {"write": "w", "append": "a"}[verb], encoding="utf-8") as file:
        file.write(text)


def commands_in(session):
    """The words of each, and what is shown under it."""
    found = re.findall(r"(?m)^\$ boardrules (.*)\n((?:(?!\$ ).*\n)*)", session)
    return [(shlex.split(command), shown) for command, shown in found]


def is_shown(shown, output):
    pattern = re.escape(shown).replace(re.escape("...\n"), ".*").replace(re.escape("..."), "[^\n]*")
    return bool(re.fullmatch(pattern, output, re.DOTALL))


def type_in(run, session):
    for command, shown in commands_in(session):
        status, out, err = run(command)
        assert status == shown.startswith("error"), (command, out, err)
        assert status or "warning" not in err
        assert is_shown(shown, err if status else out), (command, out, err)


def sessions(page):
    return re.findall(r"(?ms)^```console\n(.*?)^```$", (ROOT / f"docs/{page}.md").read_text("utf-8"))


def test_every_page_with_commands_is_followed():
    """The others have their tests beside those of their commands."""
    elsewhere = ("balance", "command-line", "table")
    pages = {page.stem for page in ROOT.glob("docs/*.md") if sessions(page.stem)}
    assert pages == {"first-expansion", "first-game", "printing", "card-english", "expert", *elsewhere}


def test_the_reading_that_the_page_on_card_english_shows(run):
    (session,) = sessions("card-english")
    type_in(run, session)


@pytest.mark.ci
def test_the_commands_of_the_page_on_expert_run(run):
    Path("examples").symlink_to(ROOT / "examples")
    for line in "".join(sessions("expert")).splitlines():
        status, out, err = run(shlex.split(line.removeprefix("$ boardrules ")))
        assert (status, bool(out)) == (0, True), (line, err)


@pytest.mark.ci
def test_the_readmes_card_fails_and_once_mended_is_too_strong(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    statuses = []
    for step in STEP.finditer((ROOT / "README.md").read_text("utf-8")):
        if step["edit"]:
            edit(step["edit"], step["text"])
        for command, shown in commands_in(step["session"] or ""):
            status, out, _ = run(command)
            assert is_shown(shown, out), out
            statuses.append(status)
    assert statuses == [1, 0]


@pytest.mark.parametrize("page", [pytest.param("first-expansion", marks=pytest.mark.ci), "first-game", "printing"])
def test_following_the_page_gives_what_it_shows(run, page):
    text = (ROOT / f"docs/{page}.md").read_text("utf-8")
    steps = list(STEP.finditer(text))
    assert len(steps) == text.count("<!--") + text.count("```console") > 0
    assert len(re.findall(r"(?m)^```(?:yaml|text)$", text)) == sum(bool(step["text"]) for step in steps)
    for step in steps:
        if step["session"]:
            type_in(run, step["session"])
        else:
            edit(step["edit"], step["text"] or as_csv(step["table"]))
    assert list(Path().glob("*.html"))

from pathlib import Path

import pytest


@pytest.fixture
def watch(run, monkeypatch):
    """Makes one edit after each check has had time to finish, and then presses Ctrl-C."""

    def watch(command, *edits):
        pauses = iter([one for edit in edits for one in (edit, None, None, None)])

        def pause(_):
            edit = next(pauses, KeyboardInterrupt)
            if edit is KeyboardInterrupt:
                raise KeyboardInterrupt
            if edit:
                edit()

        monkeypatch.setattr("boardrules.tools.authoring.file_watcher.time.sleep", pause)
        return run(command)

    return watch


def test_it_checks_again_after_each_save_and_outlives_mistakes(watch, write_game):
    status, out, err = watch("check duel --watch", lambda: write_game(("gain 4", "gainn 4")), write_game)
    assert status == 130
    assert out.count("no mistakes found") == 2
    assert err.count("did you mean `gain`?") == 1
    assert err.count("Watching") == 3


def test_it_follows_a_sheet_and_the_game_that_is_extended(run, watch, write_game):
    run("new expansion duel/extra --extends duel")
    _, out, _ = watch(
        "check duel/extra --watch",
        lambda: Path("duel/extra/cards.csv").write_text("name,rank\nImp,1\nJay,2\n"),
        lambda: write_game(("name: Duel", "name: Brawl")),
    )
    assert [(line.split()[0], line.split()[-2]) for line in out.splitlines()] == [
        ("Duel", "10"),
        ("Duel", "11"),
        ("Brawl", "11"),
    ]


def test_it_follows_a_game_that_is_extended_by_its_title(watch, write_game):
    write_game(("name: Duel", "name: Brawl"))
    Path("duel/extra").mkdir()
    Path("duel/extra/expansion.yaml").write_text("extends: Brawl")
    edits = (lambda: write_game(text="name: ["), lambda: write_game(("name: Duel", "name: Brawl")))
    assert watch("check duel/extra --watch", Path("duel/cards.xlsm").touch, *edits).out.count("\n") == 3


def test_other_files_are_not_a_change(watch):
    edits = (Path("duel/~$cards.xlsx").touch, Path("duel/cards.html").touch)
    assert watch("check duel --watch", *edits).out.count("\n") == 1


def test_a_game_that_does_not_exist_is_a_wrong_call(watch):
    assert watch("check dule --watch").status == 2

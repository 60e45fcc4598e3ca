import errno
import os
from pathlib import Path

import pytest

from boardrules import UsageError
from boardrules.tools.output_files import write_files


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    "command",
    [
        "cards duel --csv cards.csv",
        "cards duel --csv sheets/all",
        "cards duel --print old.html",
        "simulate duel --games 2 --jobs 1 --csv old.csv",
        "simulate duel --games 2 --jobs 1 --bots random --report report.json",
        "test duel --budget 0 --html old.html",
        "play duel --save game.json",
        "new game fresh",
        "new schema duel",
    ],
)
def test_a_full_disk_changes_nothing_and_the_next_try_works(run, command):
    resource = pytest.importorskip("resource")
    for name in ("old.html", "old.csv"):
        Path(name).write_text("old")
    before, limits = everything(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50, limits[1]))
    try:
        status, out, err = run(command)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("error: cannot write to `")
    assert everything() == before
    assert run(command).status == 0


def test_no_file_appears_unless_all_can_be_written(monkeypatch):
    def fsync(descriptor):
        if os.fstat(descriptor).st_size > 5:
            raise OSError(errno.ENOSPC, "No space left on device")

    before = everything()
    monkeypatch.setattr("os.fsync", fsync)
    with pytest.raises(UsageError, match="No space left"):
        write_files({Path("a/b/1"): "short", Path("a/2"): "too long", Path("3"): "short"}, make_folders=True)
    assert everything() == before


@pytest.mark.skipif(os.name != "posix", reason="needs links, modes and /dev/fd")
def test_a_link_a_mode_and_a_pipe_stay_what_they_are():
    Path("real").touch(0o600)
    Path("link").symlink_to("real")
    reading, writing = os.pipe()
    write_files({Path("link"): "new", Path(f"/dev/fd/{writing}"): "piped"})
    os.close(writing)
    with open(reading) as pipe:
        assert pipe.read() == "piped"
    assert (Path("link").is_symlink(), Path("real").read_text()) == (True, "new")
    assert Path("real").stat().st_mode & 0o777 == 0o600

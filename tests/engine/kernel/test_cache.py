"""A cached kernel is used only if it is whole, and is for these rules and this library."""

import subprocess
import sys

import pytest

import boardrules
from boardrules import user_cache
from boardrules.engine.kernel import kernel
from boardrules.engine.kernel.building import Job
from boardrules.engine.kernel.runtime import playing
from boardrules.engine.kernel.runtime.results import ranking
from boardrules.engine.kernel.runtime.tables import game
from boardrules.internals import rulebook_of
from boardrules.play.kernels import kernel_for
from tests.rule_sets import ROOT


def first_score() -> int:
    playing.configure(True, game.steps_per_move)
    playing.start(0)
    return ranking().scores[0]


def score(points=3, name="Plain", **options):
    rules = {
        "name": name,
        "players": 1,
        "options": {"bonus": 0},
        "counters": {"score": {"of": "player"}},
        "ranking": {"score": {"most": "score"}},
        "phases": {"setup": f"as each player: add {points} + bonus to score"},
    }
    return kernel_for(rulebook_of(boardrules.load(rules, options=options)), 1, Job([first_score])).call(first_score)


@pytest.fixture(autouse=True)
def builds(monkeypatch, tmp_path):
    """The text of each module that is built, with a cache that starts empty."""
    monkeypatch.setenv("BOARDRULES_CACHE", str(tmp_path / "cache"))
    texts, compiled = [], kernel.compiled
    monkeypatch.setattr(kernel, "compiled", lambda text: texts.append(text) or compiled(text))
    return texts


def test_it_is_built_again_only_for_other_rules_or_another_version(builds, monkeypatch):
    assert (score(), score(), len(builds)) == (3, 3, 1)
    assert (score(4), score(bonus=2), len(builds)) == (4, 5, 3)
    monkeypatch.setattr(user_cache, "_library", lambda: b"another version")
    assert (score(), len(builds)) == (3, 4)


def test_a_damaged_or_misplaced_file_is_made_again(builds):
    score(4)
    (other,) = user_cache.folder().iterdir()
    score()
    (file,) = set(user_cache.folder().iterdir()) - {other}
    whole = file.read_bytes()
    for damaged in (b"", whole[:-100], whole[:-50] + bytes([whole[-50] ^ 1]) + whole[-49:], other.read_bytes()):
        file.write_bytes(damaged)
        builds.clear()
        assert (score(), score(), len(builds)) == (3, 3, 1)


def test_a_cache_that_cannot_be_written_is_done_without(monkeypatch, tmp_path):
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("BOARDRULES_CACHE", str(tmp_path / "file" / "cache"))
    assert score() == 3


def test_the_files_longest_unused_go_first_and_no_others(monkeypatch):
    monkeypatch.setattr(user_cache, "_MOST_BYTES", 2500)
    user_cache.write("test", "old", b"x" * 1000)
    (notes := user_cache.folder() / "notes.txt").write_bytes(b"x" * 5000)
    for key in ("newer", "newest"):
        user_cache.write("test", key, b"x" * 1000)
    assert sum(user_cache.read("test", key) is not None for key in ("old", "newer", "newest")) == 2
    assert notes.exists()


@pytest.mark.slow
def test_processes_that_start_together_all_get_a_whole_kernel():
    script = "from tests.engine.kernel.test_cache import score; print(score(), score())"
    started = [subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE) for _ in range(3)]
    assert [process.communicate()[0].split() for process in started] == [[b"3", b"3"]] * 3
    assert len(list(user_cache.folder().iterdir())) == 1


def test_an_authors_text_is_not_in_the_module(builds):
    score(name='"))(start $evil)')
    assert "evil" not in builds[0]
    assert "(import" not in builds[0]

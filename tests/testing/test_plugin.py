"""The plugin as it is found in a user's own repository."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

FAIR = Path(__file__).parent / "samples" / "fair"
PLUM = "- {name: %s, players: 2, at: round, given: fetch Plum to hand, moves: [play Plum], expect: score = %d}\n"


def run_pytest(folder, files, *flags):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-rA", "--strict-markers", "--continue-on-collection-errors", *flags]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout


def test_pytest_collects_the_scenarios_beside_an_expansion_and_no_others(tmp_path):
    shutil.copytree(FAIR, tmp_path / "fair", ignore=shutil.ignore_patterns("scenarios"))
    files = {
        "fair/plums/expansion.yaml": "name: Plums\nextends: fair\npieces: {ticket: [{name: Plum, played: gain 9}]}",
        "fair/plums/scenarios/plum.yaml": PLUM % ("right", 9) + PLUM % ("wrong", 8),
        "fair/plums/scenarios/slip.yaml": "- {name: slip, players: 2, mvoes: []}",
        "fair/plums/scenarios/with/other.yaml": "not: a scenario",
        "unrelated/scenarios/other.yaml": "not: a scenario",
    }
    told = run_pytest(tmp_path, files)
    assert "1 failed, 1 passed, 1 error" in told
    assert "PASSED fair/plums/scenarios/plum.yaml::right" in told
    assert "`score` is 9" in told
    assert "plums/scenarios/slip.yaml:1:28" in told
    assert "did you mean `moves`?" in told
    assert ".py:" not in told


def test_a_project_with_no_game_imports_only_the_plugin(tmp_path):
    test = """
import sys

def test():
    ours = sorted(name for name in sys.modules if name.startswith("boardrules"))
    assert ours == ["boardrules", "boardrules.testing", "boardrules.testing.plugin"]
"""
    assert "1 passed" in run_pytest(tmp_path, {"scenarios/test_other.py": test, "settings.yaml": "a: b"})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("-p no:boardrules", "no tests ran"),
        ("-p no:boardrules -p boardrules.testing.plugin", " 1 passed"),
    ],
)
def test_it_can_be_turned_off_or_named(tmp_path, flags, told):
    shutil.copytree(FAIR, tmp_path / "fair", ignore=shutil.ignore_patterns("scenarios"))
    files = {"fair/scenarios/deal.yaml": "- {name: deal, players: 2, expect: score is 0}"}
    assert told in run_pytest(tmp_path, files, *flags.split())


def test_an_expansion_finds_the_game_next_to_it_but_no_copy_of_a_bundled_one(tmp_path):
    shutil.copytree(FAIR, tmp_path / "fair", ignore=shutil.ignore_patterns("scenarios"))
    files = {
        "plums/expansion.yaml": "name: Plums\nextends: fair\npieces: {ticket: [{name: Plum, played: gain 9}]}",
        "plums/scenarios/plum.yaml": PLUM % ("right", 9),
        "draft/game.yaml": "name: Oasis\nplayers: [",
        "second-draft/game.yaml": "name: Oasis",
        "pool/expansion.yaml": "name: Pool\nextends: oasis",
        "pool/scenarios/pool.yaml": "- {name: deal, players: 2, expect: score is 0}",
    }
    assert "2 passed" in run_pytest(tmp_path, files)

"""What holds of the project as a whole."""

import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.rule_sets import BUNDLED, ROOT, load

GAME_WORDS = (
    *("oasis", "survivalist", "grizzly", "imprint", "subterrain", "biome", "creature", "migration", "flora"),
    *("shelled", "scaled", "decay", "flood", "trophy", "reaper", "berry", "berries", "campfire", "airdrop"),
    *("backpack", "predator", "threat", "compass", "forage", "freeze"),
)


def files(*folders):
    return [
        file for folder in folders for file in (ROOT / folder).rglob("*") if file.is_file() and file.suffix != ".pyc"
    ]


def test_the_engine_holds_no_word_of_a_bundled_game():
    names = {design.name.casefold() for name in BUNDLED for design in load(name).pieces if " " in design.name}
    pattern = re.compile("|".join(map(re.escape, (*GAME_WORDS, *names))))
    sources = files("boardrules", "grammar")
    assert len(sources) > 50
    assert {
        str(file): found for file in sources if (found := pattern.findall(file.read_text("utf-8").casefold()))
    } == {}


def test_games_and_example_games_hold_no_python():
    folders = ["games", *(file.parent for file in ROOT.glob("examples/*/game.yaml"))]
    assert {file.suffix for file in files(*folders)} == {".yaml", ".csv", ".md"}


def test_importing_the_library_brings_in_no_tools():
    tools = "{'hypothesis', 'numpy', 'typer', 'rich'}"
    script = f"import sys, boardrules; boardrules.load('oasis'); print({tools} & set(sys.modules))"
    assert run(sys.executable, "-c", script, cwd=ROOT) == "set()"


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


PLAY_ALL = """
import sys
sys.path += sys.argv[1:]
import boardrules
assert boardrules.__file__.startswith(sys.argv[1]), boardrules.__file__
for name in ("oasis", "survivalist", "grizzly-end"):
    state = boardrules.load(name).start(2, seed=1)
    while not state.is_over:
        state.play(state.legal_moves()[-1])
    print(name, len(state.result.places))
"""


NEEDS_GIT = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


@pytest.mark.parametrize("way", ["wheel", pytest.param("git", marks=[NEEDS_GIT, pytest.mark.ci])])
def test_it_plays_when_installed_outside_the_checkout(way, tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    for folder in ("boardrules", "grammar", "games"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, source)
    if way == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, cwd=source)
        package = next(tmp_path.glob("*.whl"))
    else:
        git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
        for command in (("init", "-q"), ("add", "."), ("commit", "-qm", "Copy the project")):
            run(*git, *command, cwd=source)
        package = f"git+{source.as_uri()}"
    pip = (sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation", "--no-index")
    run(*pip, "--target", installed, package, cwd=tmp_path)
    shutil.rmtree(source, ignore_errors=True)
    assert [file for file in files("boardrules") if not (installed / file.relative_to(ROOT)).is_file()] == []
    # Without `site` and the environment, the checkout is out of sight.
    played = run(sys.executable, "-S", "-E", "-c", PLAY_ALL, installed, sysconfig.get_path("purelib"), cwd=tmp_path)
    assert played.splitlines() == [f"{name} 2" for name in BUNDLED]

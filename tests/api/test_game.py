import pickle
import subprocess
import sys

import pytest

import boardrules
from boardrules import LoadError, RuleError, UsageError
from tests.api.voyage import VOYAGE
from tests.engine.sandbox import BASE, future, sandbox, turn_order, value
from tests.tiny import texts, tiny

EXTRA = {"name": "Extra", "extends": "Sandbox", "pieces": {"card": [{"name": "Queen", "rank": 8, "played": "gain 8"}]}}
OPTIONS = """
options:
  laps: {default: 2}
  harsh: {default: no}
  mode: {default: calm, values: [calm, wild]}
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sandbox").mkdir()
    (tmp_path / "sandbox/game.yaml").write_text(BASE.replace("repeat: 3", "repeat: laps") + OPTIONS)
    return tmp_path / "sandbox"


def test_a_folder_loads_as_a_path_or_a_string(folder):
    for game in (boardrules.load(folder), boardrules.load(str(folder))):
        assert (game.name, game.player_counts, game.expansions) == ("Sandbox", (2, 3), ())


def test_an_expansion_may_be_a_mapping(folder):
    game = boardrules.load(folder, expansions=[EXTRA])
    state = game.start(2, seed=1, given="fetch Queen to hand")
    state.play("play Queen")
    assert (game.expansions, value(state, "score")) == (("Extra",), 8)


def test_an_expansions_folder_loads_what_it_extends(folder):
    (folder / "extra").mkdir()
    (folder / "extra/expansion.yaml").write_text("name: Extra\nextends: Sandbox\nrules: 'after wait: gain 1'\n")
    state = boardrules.load(folder / "extra").start(2, seed=1)
    turn_order(state)
    assert state.result.scores == (2, 2)


def test_options_have_defaults_and_rule_text_reads_them(folder):
    assert boardrules.load(folder).options == {"laps": 2, "harsh": False, "mode": "calm"}
    state = boardrules.load(folder, options={"laps": 1, "harsh": True, "mode": "wild"}).start(2, seed=1)
    assert value(state, "harsh and mode is wild")
    assert turn_order(state) == [0, 1]


@pytest.mark.parametrize(
    "options", [{"lasp": 1}, {"laps": "many"}, {"laps": 1.5}, {"mode": "wlid"}, {"harsh": None}, {1: 1}, 3, ["laps"]]
)
def test_wrong_options_are_usage_errors(folder, options):
    with pytest.raises(UsageError):
        boardrules.load(folder, options=options)


@pytest.mark.parametrize("arguments", [{"game": None}, {"game": "nowhere"}, {"expansions": [3]}, {"expansions": 3}])
def test_what_names_no_game_or_expansion_is_an_error(folder, arguments):
    with pytest.raises((LoadError, UsageError)):
        boardrules.load(**{"game": folder} | arguments)


def test_pieces_are_the_designs():
    gull, *_, sloop = tiny(VOYAGE).pieces
    assert (gull.name, gull.type, gull.copies, gull.fields) == ("Gull", "card", 4, {"rank": 1})
    assert (gull.text, sloop.name, sloop.copies) == ("played: draw 1 or gain 1", "Sloop", 1)


def test_parsed_text_prints_as_text_that_parses_to_the_same():
    game = tiny(VOYAGE)
    for text in ["Draw 2.", "gain 1 per hand", *(design.text for design in game.pieces if design.text)]:
        effect = game.parse(text)
        assert type(effect).__module__.startswith("boardrules.effects")
        assert game.parse(str(effect)) == effect
    assert game.parse("draw 2") != game.parse("draw 3")


def test_parse_reports_mistakes():
    with pytest.raises(LoadError, match="draw"):
        sandbox().parse("darw 2")
    with pytest.raises(UsageError):
        sandbox().parse(None)


def test_a_game_pickles_with_its_expansions_and_options_and_without_its_files(folder):
    game = boardrules.load(folder, expansions=[EXTRA], options={"laps": 4})
    pickled = pickle.dumps(game)
    (folder / "game.yaml").unlink()
    other = pickle.loads(pickled)
    assert (other.pieces, other.options) == (game.pieces, game.options)
    assert future(other.start(2, seed=3)) == future(game.start(2, seed=3))


def test_games_started_without_a_seed_differ():
    assert len({tuple(value(tiny(VOYAGE).start(2), "hand + market")) for _ in range(6)}) > 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": 5}, "2, 3"),
        ({"players": "2"}, "players"),
        ({"players": 2.0}, "players"),
        ({"seed": "seven"}, "seed"),
        ({"seed": 10**5000}, "seed"),
        ({"at": "ronud"}, "`round`"),
        ({"at": []}, "at"),
        ({"at": 3}, "at"),
        ({"at": ["nowhere", "round"]}, "nowhere"),
        ({"given": 3}, "string"),
        ({"given": ["draw 1"]}, "string"),
        ({"budget": "lots"}, "budget"),
        ({"budget": -1}, "budget"),
    ],
    ids=lambda argument: next(iter(argument)) if isinstance(argument, dict) else "",
)
def test_wrong_arguments_to_start_are_usage_errors(arguments, message):
    with pytest.raises(UsageError, match=message):
        sandbox().start(**{"players": 2} | arguments)


STAGED = """
    rules: |
      after gain: mark 9
      before lap: mark 8
      after lap: mark 7
    invariants: {light hands: count of hand < 3}
    phases:
      setup: mark 1
      lap:
        repeat: 3
        phases:
          dawn: mark 2
          day: {turns: players, actions: [wait, play]}
          dusk: mark 3
"""


@pytest.mark.parametrize("at", ["day", "Day", ("lap", "day")])
def test_at_skips_all_that_comes_before_a_phase(at):
    state = sandbox(STAGED).start(2, seed=1, at=at)
    assert (state.phase, state.player, value(state, "[trail, lap]")) == (("lap", "day"), 0, [0, 1])
    assert len(turn_order(state)) == 6
    assert value(state, "trail") == 3782378237


def test_given_arranges_a_position_that_no_hook_hears():
    state = sandbox(STAGED).start(2, seed=1, at="day", given="fetch King to hand, gain 4, set lap to 3")
    assert (texts(state), value(state, "[score, trail]")) == (["wait", "play King"], [4, 0])
    assert "King" not in repr((state.view(1).to_dict(), state.log(1)))
    assert turn_order(state) == [0, 1]


def test_given_without_at_comes_before_the_set_up():
    assert value(sandbox(STAGED).start(2, seed=1, given="mark 5"), "trail") == 5182


def test_an_arranged_position_must_meet_the_invariants():
    with pytest.raises(RuleError, match="light hands"):
        sandbox(STAGED).start(2, seed=1, at="day", given="draw 3")


def test_a_mistake_in_given_is_a_load_error():
    with pytest.raises(LoadError, match="Kign"):
        sandbox().start(2, given="fetch Kign to hand")


def test_at_enters_a_for_each_phase_at_the_member_that_was_given():
    state = tiny(VOYAGE).start(2, seed=1, at="port", given="set captain to seat 1, set good to salt")
    state.play("trade silk")
    assert state.phase == ("leg", "auction")


def test_the_public_surface_is_small_and_its_errors_share_a_base():
    assert len(boardrules.__all__) <= 30
    errors = (LoadError, RuleError, UsageError, boardrules.IllegalMove, boardrules.SaveError)
    assert all(issubclass(error, boardrules.Error) for error in errors)


def test_a_load_error_pickles_for_worker_processes():
    with pytest.raises(LoadError) as raised:
        sandbox().parse("darw 2")
    assert pickle.loads(pickle.dumps(raised.value)).diagnostics == raised.value.diagnostics


def test_importing_the_package_brings_in_no_heavy_library():
    script = "import sys, boardrules; print(*{'hypothesis', 'numpy', 'typer', 'starlette', 'rich'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "\n"


def test_importing_the_package_loads_nothing_and_using_it_loads_no_tool():
    code = """
import sys, boardrules
assert [name for name in sys.modules if name.startswith("boardrules.")] == []
assert boardrules.errors.Error is boardrules.Error and boardrules.effects.Ability and not hasattr(boardrules, "lode")
assert all(getattr(boardrules, name) is not None and name in dir(boardrules) for name in boardrules.__all__)
assert [name for name in sys.modules if name.startswith(("boardrules.tools", "jinja2"))] == []
"""
    subprocess.run([sys.executable, "-c", code], check=True)

import re
import shutil
from pathlib import Path

import pytest
import yaml

import boardrules
from boardrules.play import saves
from boardrules.play.inputs import chained, inputs
from boardrules.testing import scenarios

FAIR = Path(__file__).parent / "samples" / "fair"
DEALT = "- name: it\n  players: 2\n  draws: {deck: [Apple, Pear, Bell, Dud]}\n"
GAMES = scenarios.Games()


def outcome(text, game=GAMES):
    (scenario,) = scenarios.parse(DEALT + text, FAIR, "it.yaml")
    return scenarios.run(scenario, game)


def places(diagnostics):
    return [(found.code, found.line, found.column) for found in diagnostics]


def test_the_format_1_sample_passes():
    assert [scenarios.run(one) for one in scenarios.load_folder(FAIR)] == [None, None]


ASKING = "  given: |\n    after roll: may gain 9\n  moves: roll\n"


def test_a_failed_expectation_shows_the_choice_that_is_waiting():
    failure = outcome(ASKING + "  expect: score > 9")
    assert "an effect has not finished: seat 0 has yet to answer" in str(failure)
    assert "has not finished" not in str(outcome("  moves: roll\n  expect: score > 9"))


@pytest.mark.parametrize(("expected", "warnings"), [("score > 0", 1), ("{player: 0}", 0)])
def test_stopping_in_an_effect_is_told_unless_the_choice_is_what_is_expected(expected, warnings):
    (scenario,), told = scenarios.parse(f"{DEALT}{ASKING}  expect: [{expected}]", FAIR), []
    assert scenarios.run(scenario, GAMES, unfinished=told.append) is None
    assert len(told) == warnings


def test_the_manuals_scenarios_pass():
    blocks = re.findall(r"(?s)```yaml\n(.*?)```", (FAIR.parents[3] / "docs" / "scenarios.md").read_text("utf-8"))
    assert [scenarios.run(one) for block in blocks for one in scenarios.parse(block, "oasis")] == [None, None]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("score + 1 = count of hand", "`score + 1` is 1; `count of hand` is 2"),
        ("score = 0 and rings > 0", "`score = 0` is yes; `score` is 0; `rings > 0` is no; `rings` is 0"),
        ("none of hand", "`hand` is [Apple, Pear]"),
        ("values: {score of players: [0, 1]}", "expected: [0, 1];   actual: [0, 0]"),
        ("values: {hand: [Pear, Apple]}", "actual: [Apple, Pear]"),
        ("holds: {hand: [Apple, Apple, Pear]}", "actual: [Apple, Pear]"),
        ("{seat: 1, holds: {hand: []}}", "`hand` for seat 1 is not as expected"),
        ("legal: play Bell", "seat 0 may: `play Apple`, `play Pear`, `roll`"),
        ("illegal: play P*", "to be illegal; seat 0 may: `play Pear`"),
        ("illegal: play Aple", "the game never says `aple`"),
        ("only: [play *, pass]", "expected, but not legal: `pass`; legal, but not expected: `roll`"),
        ("player: 1", "expected: 1;   actual: 0"),
        ("phase: setup", "the phases in progress: [round]"),
        ("sees: hand of seat 1", "it cannot see [Bell, Dud]"),
        ("cannot see: hand", "it sees [Apple, Pear]"),
        ("sees: savings of seat 1", "it cannot see [0]"),
        ("cannot see: score of seat 1", "it sees [0]"),
        ("cannot see: table", "there is nothing in `table` to see"),
        ("told: '*Dud*'", "expected `*Dud*` in the log of seat 0"),
        ("not told: '*Pear*'", "is not told `*Pear*`"),
        ("happened: [chance picks Dud, chance picks Bell]", "it comes only earlier"),
        ("result: {winners: 0}", "the game is not over"),
        ("laws: leek", "`leek` is not a law that can be asked for"),
        ("{laws: [conservation, bounds, copy, save, leak], player: 1}", "expected: 1;   actual: 0"),
        ("{play on: [roll, roll, roll, roll, roll], player: 0}", "actual: nobody"),
        ("{play: [roll, roll, roll, roll], result: {scores: [0, 0]}}", "`scores` is not as expected"),
        ("play: play Bell", "`play Bell` is not a legal move now"),
        ("play: [roll, play Dud]", "nobody is in debt"),
        ("{play: roll, error: debt}", "there was none"),
        ("{play: [roll, play Dud], error: endless}", "expected an error about `endless`"),
        ("{player: 0, error: debt}", "`error` goes straight after"),
        ("{seat: 7, expect: score = 0}", "there is no seat 7"),
        ("draws: {deck: [Peer]}", "did you mean `Pear`?"),
    ],
)
def test_each_kind_of_step_can_fail(step, message):
    failure = outcome(f"  expect:\n    - {step}\n")
    assert message in failure.message
    assert failure.diagnostics[0].line == 5


def test_a_failure_shows_its_place_both_sides_the_moves_and_the_causes():
    failure = outcome("  moves: [play Apple]\n  expect: [score = 2]\n")
    assert (failure.moves, places(failure.diagnostics)) == (("play Apple",), [("unmet", 5, 12)])
    assert "5 |   expect: [score = 2]\n  |            ^^^^^^^^^\n  `score` is 1" in str(failure)
    played, gained = (next(line for line in failure.trace if words in line) for words in ("play Apple", "does: gain 1"))
    assert gained.endswith("(fair/game.yaml:9:40)")
    assert gained.index("seat") > played.index("seat")


@pytest.mark.parametrize(
    ("text", "line", "column"),
    [
        ("  given:\n    - gain 1\n    - |\n      gain 2\n      add 1 to scoer\n", 8, 16),
        ("  moves: [run: add 1 to scoer]\n", 4, 25),
        ("  expect: 3 = scoer\n", 4, 15),
        ("  expect: {values: {scoer: 3}}\n", 4, 21),
    ],
)
def test_mistakes_in_rule_text_are_told_at_their_place_in_the_file(text, line, column):
    (found,) = outcome(text).diagnostics
    assert (found.file, found.line, found.column) == ("it.yaml", line, column)
    assert "score" in found.help


def test_every_mistake_of_shape_is_told_at_once():
    text = "- name: a\n  player: 2\n  moves: [{ilegal: roll}, [roll]]\n- {name: a, players: two, with: nowhere}\n- 3\n"
    with pytest.raises(boardrules.LoadError) as caught:
        scenarios.parse(text, FAIR)
    assert places(caught.value.diagnostics) == [
        ("missing-key", 1, 3),
        ("unknown-key", 2, 3),
        ("unknown-key", 3, 12),
        ("wrong-shape", 3, 27),
        ("duplicate-name", 4, 10),
        ("wrong-shape", 4, 22),
        ("unknown-expansion", 4, 33),
        ("wrong-shape", 5, 3),
    ]


def test_a_star_in_a_move_must_leave_one_that_is_legal():
    assert outcome("  moves: [play P*]\n  expect: [{seat: 0, holds: {hand: [Apple]}}]") is None
    assert "`play *` fits several moves: `play Apple`, `play Pear`" in str(outcome("  moves: [play *]"))


def test_a_later_format_is_refused():
    with pytest.raises(boardrules.LoadError, match="has format 2"):
        scenarios.parse("format: 2\nscenarios: []", FAIR)


def test_a_file_that_is_not_text_is_a_mistake(tmp_path):
    shutil.copytree(FAIR, tmp_path / "fair")
    (tmp_path / "fair" / "scenarios" / "bad.yaml").write_bytes(b"\x89PNG\x81\x8d")
    with pytest.raises(boardrules.LoadError, match="not UTF-8"):
        scenarios.load_folder(tmp_path / "fair")


def test_a_seed_gives_the_game_that_it_gives_a_program():
    hand = boardrules.load(FAIR).start(2, seed=11).evaluate("hand", seat=1)
    written = {"name": "a", "players": 2, "seed": 11, "expect": [{"seat": 1, "values": {"hand": hand}}]}
    assert scenarios.run(*scenarios.parse(scenarios.to_yaml(written), FAIR)) is None


def test_further_expansions_apply():
    games = scenarios.Games(expansions=[{"name": "Tax", "rules": "after gain <n>: subtract 1 from score"}])
    text = "  moves: [play Apple]\n  expect: score = 1\n"
    assert (outcome(text), outcome(text, games).details) == (None, ("`score` is 0",))


def test_a_save_that_loses_a_move_fails_the_scenario(monkeypatch):
    up_to = saves.SaveReplay.up_to
    monkeypatch.setattr(saves.SaveReplay, "up_to", lambda replay, history: up_to(replay, chained(inputs(history)[:1])))
    assert outcome("  moves: [roll]\n") is None
    assert places(outcome("  moves: [roll, roll]\n").diagnostics) == [("save-differs", 4, 17)]


def test_written_scenarios_read_back_whatever_their_text():
    moves = ["a: b", "[c], d", "null", "# no", "*", {"run": "gain 1\ngain 2", "seat": 1}]
    text = scenarios.to_yaml({"moves": moves, "players": 2, "name": "é: 1", "at": None}, {"name": "b", "players": 2})
    assert yaml.safe_load(text) == [{"name": "é: 1", "players": 2, "moves": moves}, {"name": "b", "players": 2}]
    assert [step.texts[0].value for step in scenarios.parse(text)[0].steps] == [*moves[:-1], "gain 1\ngain 2"]


def test_a_failure_cannot_steer_a_terminal():
    failure = outcome('  moves: ["play \\e[31m"]\n')
    assert "\x1b" not in str(failure) + failure.message


def test_files_are_found_as_editors_name_them(tmp_path):
    (tmp_path / "scenarios").mkdir()
    for name in ("../game.yaml", "a.YAML", "b.yaml.txt", "c.yml", "._c.yml", "notes.txt"):
        (tmp_path / "scenarios" / name).touch()
    assert [file.name for file in scenarios.scenario_files(tmp_path)] == ["a.YAML", "b.yaml.txt", "c.yml"]


def test_a_scenario_and_its_saves_share_one_load_though_options_are_left_to_their_defaults():
    first = scenarios.load_file(scenarios.scenario_files("oasis")[0])[0]
    game = scenarios.game_for(first)
    assert game.options and not first.options
    assert boardrules.restore(game.start(2, seed=1).save()).game._rulebook is game._rulebook


def test_a_file_in_a_doubtful_encoding_is_read_with_a_warning(tmp_path):
    (tmp_path / "expansion.yaml").write_text("name: Mine\nextends: oasis")
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios" / "a.yaml").write_text("- {name: un café très fort, players: 2}", encoding="cp1252")
    (scenario,) = scenarios.load_folder(tmp_path)
    assert scenario.name == "un café très fort"
    assert [warning.code for warning in scenario.warnings] == ["doubtful-encoding"]


def test_a_fault_in_text_that_was_run_is_placed_in_the_scenarios_file():
    text = "- name: zero\n  players: 2\n  moves:\n    - run: gain 1\n    - run: gain 1 / (score - score)"
    failure = scenarios.run(*scenarios.parse(text, "oasis", "mine.yaml"))
    assert "at mine.yaml:5:12" in failure.details[0]
    assert any("(mine.yaml:4:12)" in line for line in failure.trace)
    assert "<run" not in str(failure)

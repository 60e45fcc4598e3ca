import json
from functools import cache
from pathlib import Path

import pytest

import boardrules
from boardrules.play.executors import replay
from boardrules.testing import scenarios
from boardrules.testing.coverage import Coverage, new_watch, summary, to_html
from tests.rule_sets import load, played_out

FAIR = Path(__file__).parent / "samples" / "fair"
LINES = (FAIR / "game.yaml").read_text("utf-8").split("\n")


@cache
def fair():
    return boardrules.load(FAIR)


def measured(*runs, game=None):
    coverage = Coverage(game or fair())
    for run in runs:
        (scenario,) = scenarios.parse(scenarios.to_yaml({"name": "it", "players": 2, "at": "round", **run}), FAIR)
        assert coverage.run(scenario, game or scenarios.game_for) is None
    return coverage


def playing(card, given="do nothing", **more):
    return {"given": f"fetch {card} to hand, {given}", "moves": [f"play {card}"], **more}


def missed(report):
    return [LINES[line.line - 1].strip() for line in report.missed_lines]


def test_the_lines_that_did_not_run_are_listed():
    assert missed(measured(playing("Apple")).report()) == [
        "- {name: Pear, copies: 4, played: gain prize}",
        "played: if score > 0: gain 3",
        "after gain <n>: add 1 to rings",
        '- {name: Dud, played: "set score to 0 - 1"}',
        "as players: deal 2 from deck to hand",
        "roll: gain a roll of d6",
        "points: {most: score}",
    ]


def test_a_line_is_missed_until_all_of_it_has_run():
    (line,) = (line for line in measured(playing("Bell")).report().missed_lines if line.ran)
    assert [LINES[line.line - 1][span.column - 1 :][: span.length] for span in line.missed] == ["gain 3"]


@pytest.mark.parametrize(("scores", "ways"), [([], [True, False]), ([0], [True]), ([1], [False]), ([0, 1], [])])
def test_an_if_without_an_else_has_two_ways(scores, ways):
    report = measured(*(playing("Bell", f"set score to {score}") for score in scores)).report()
    assert [branch.holds for branch in report.missed_branches] == ways


def test_what_an_expectation_reads_is_not_covered():
    assert "bonus: 0" in missed(measured({"expect": "bonus = 0"}).report())


def test_a_card_is_playable_once_a_legal_move_names_it():
    report = measured({"given": "fetch Apple to hand, fetch Dud to hand, as seat 1: fetch Pear to hand"}).report()
    assert [(piece.action, piece.name) for piece in report.never_playable] == [("play", "Pear"), ("play", "Bell")]


def test_a_hook_is_paired_with_all_that_can_set_it_off():
    report = measured(playing("Apple", "fetch Bell to table")).report()
    assert {meeting.hook for meeting in report.meetings} == {"Bell's `after gain <n>`"}
    assert {meeting.source: meeting.met for meeting in report.meetings} == {
        "Apple's `played`": True,
        "Pear's `played`": False,
        "Bell's `played`": False,
        "the action `roll`": False,
    }


def test_plays_with_other_expansions_add_up():
    plums = {
        "name": "Plums",
        "pieces": {"ticket": [{"name": "Plum", "played": "gain 9"}]},
        "rules": "after roll: gain 1",
    }
    with_plums = measured(playing("Bell", "set score to 1", **{"with": plums})).report()
    assert with_plums.to_dict() == measured(playing("Bell", "set score to 1")).report().to_dict()


def test_a_report_can_be_of_one_expansion_and_counts_its_modifiers():
    game = boardrules.load(FAIR, expansions=[{"name": "Luck", "rules": "modify bonus if score > 3: add 1"}])
    reports = [measured(playing("Apple", f"set score to {n}"), game=game).report("Luck") for n in (0, 4)]
    assert [report.totals["lines"] for report in reports] == [(0, 1), (1, 1)]
    with pytest.raises(boardrules.Error, match="did you mean `Luck`"):
        Coverage(game).report("Lack")


@pytest.mark.parametrize("name", ["oasis", "grizzly-end"])
def test_compiled_and_interpreted_play_cover_the_same(name):
    state, reports = played_out(load(name).start(2, seed=1), 1), []
    for plain in (False, True):
        coverage, watch = Coverage(load(name)), new_watch()
        replay(state._executor.root, state._inputs(), watch, plain)
        coverage.add(watch)
        reports.append(coverage.report())
    assert reports[0].totals["branches"][0] > 0
    assert reports[0].branches == reports[1].branches
    assert reports[0].lines == reports[1].lines


def test_the_summary_and_the_data_name_what_was_missed():
    report = measured(playing("Bell")).report()
    assert summary(report).split("\n")[3:7] == [
        "  branches taken   50%  1 of 2",
        "    fair/game.yaml:13:17: never held",
        "  pieces playable  25%  1 of 4",
        "    `play` was never legal with Apple, Pear, Dud",
    ]
    branch = {"span": {"file": "fair/game.yaml", "line": 13, "column": 17}, "holds": True}
    assert json.loads(json.dumps(report.to_dict()))["branches"] == {"covered": 1, "total": 2, "missed": [branch]}


def test_the_page_marks_what_never_ran_and_keeps_text_as_text():
    game = boardrules.load(FAIR, expansions=[{"name": "<b>Bold", "rules": "after roll: gain 1  # <script>"}])
    page = to_html(measured(playing("Bell"), game=game).report())
    assert "if score &gt; 0: <mark>gain 3</mark>" in page
    assert "# &lt;script&gt;" in page
    assert [markup for markup in ("<script", "<b>Bold", "src=", "http") if markup in page] == []

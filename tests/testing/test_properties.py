"""The four properties of the manual hold, meet their case, and fail on a planted fault; and what they are made of."""

import re

import pytest
from hypothesis import given, seed, settings

import boardrules
from boardrules import LoadError, RuleError, UsageError
from boardrules.testing import (
    LawBroken,
    TooFewCases,
    check_same_play,
    events,
    for_all,
    playthroughs,
    scenarios,
    states,
    unhurried,
)
from boardrules.testing.queries import BUILT_IN
from tests.rule_sets import ROOT
from tests.tiny import play, tiny

ORCHARD = """
name: Orchard
players: 2
counters: {score: {of: player}, apples: {start: 6}}
phrases:
  gain <n>: add n to score
  pick <n>: subtract n from apples, then gain n
actions:
  harvest: pick 1
  shake: {if: round = 7, do: pick 2}
  doze: do nothing
phases:
  round: {repeat: 8, turns: players, actions: [harvest, shake, doze]}
  winter: {turns: players, actions: [harvest, doze], do: add 1 to apples}
ranking: {points: {most: score}}
"""
FAULTS = {
    "berries never refill": ("grizzly-end", {"rules": "after bed-down if round = 5: scatter the berries"}),
    "score never falls": ("oasis", {"rules": "after cycle out <card> if year = 2: subtract 9 from score"}),
    "changes nothing": ("grizzly-end", {"rules": "after pick a berry from <space>: gain 1 fire"}),
    "never suffers": ("grizzly-end", {"rules": "after skip <threat>: trigger penalty of lair of threat"}),
}


def run_example(title, monkeypatch, fault=None):
    page = (ROOT / "docs/properties.md").read_text("utf-8")
    code = re.search(rf"(?s)\n#### [^\n]*{title}[^\n]*\n.*?```python\n(.*?)```", page)[1]
    lines = [line for line in code.splitlines() if line and not re.match(r"import |from |test_\w+\(\)", line)]
    assert len(lines) <= 6
    if fault:
        load, (name, planted) = boardrules.load, fault
        extra = {name: [{"name": "Planted", **planted}]}
        monkeypatch.setattr(boardrules, "load", lambda game: load(game, expansions=extra.get(game, ())))
    exec(code, {})


@pytest.mark.ci
@pytest.mark.parametrize("title", FAULTS)
def test_a_property_of_the_manual_meets_its_case_and_fails_on_a_planted_fault(title, monkeypatch, capsys):
    run_example(title, monkeypatch)
    assert int(re.search(r"arose ([\d,]+) times", capsys.readouterr().out)[1].replace(",", "")) >= 20
    with pytest.raises(AssertionError) as raised:
        run_example(title, monkeypatch, FAULTS[title])
    assert not isinstance(raised.value, TooFewCases)


def with_invariant(text):
    return tiny(f"{ORCHARD}invariants:\n  it: {text}\n")


def broken_by(game, *moves):
    state = play(game.start(2, seed=1, check_invariants=True), *moves[:-1])
    with pytest.raises(RuleError) as raised:
        state.play(moves[-1])
    play(game.start(2, seed=1), *moves)
    return raised.value.invariant, raised.value.seat


def test_a_number_is_compared_with_the_decision_before():
    assert broken_by(with_invariant("{never rises: score}"), "doze", "harvest") == ("it", 1)
    assert broken_by(with_invariant("{never falls: apples}"), "harvest") == ("it", 0)
    assert broken_by(with_invariant("{never rises: apples}"), *["doze"] * 16) == ("it", 0)


def test_a_comparison_can_be_kept_to_one_phase():
    game = with_invariant("{never rises: apples, during: round}")
    assert play(game.start(2, check_invariants=True), "harvest", *["doze"] * 17).is_over


def test_an_event_is_forbidden_under_its_condition():
    game = with_invariant("{never: gain <n> within pick if score = 1 and n = 1}")
    assert broken_by(game, "doze", "harvest", "doze", "harvest") == ("it", 1)
    assert game.warnings == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{never: gian <n>}", "gian"),
        ("{never: 'gain <n>: gain 1'}", "error"),
        ("{holds: yes, never falls: score}", "just one of"),
        ("{never falls: score, at end of: round}", "goes with `holds`"),
        ("{never falls: score, during: rond}", "no phase named `rond`"),
    ],
)
def test_a_mistaken_invariant_is_refused_at_its_line(text, message):
    with pytest.raises(LoadError, match=message) as raised:
        with_invariant(text)
    assert raised.value.diagnostics[0].line == ORCHARD.count("\n") + 1


def test_events_are_found_by_phrase_slot_seat_and_condition():
    state = play(tiny(ORCHARD).start(2), "harvest", "harvest", "harvest")
    assert [str(one) for one in events(state, "gain <n> if score = 1")] == ["seat 0 does: gain 1"]
    assert [len(events(state, "pick <n>", **more)) for more in ({}, {"n": 2}, {"seat": 1})] == [3, 0, 1]
    assert len(events(state, "raised", counter="score", within=events(state, "harvest")[1])) == 1


def test_an_unknown_event_slot_or_name_is_an_error():
    state = tiny(ORCHARD).start(2)
    with pytest.raises(LoadError, match="pick"):
        events(state, "pikc <n>")
    with pytest.raises(UsageError, match="no slot `m`"):
        events(state, "pick <n>", m=1)
    with pytest.raises(UsageError, match="never says `scroe`"):
        events(state, "raised", counter="scroe")


def test_every_built_in_event_of_the_manual_can_be_asked_for():
    table = (ROOT / "docs/events.md").read_text("utf-8").partition("## Built-in")[2].partition("\n## ")[0]
    assert set(re.findall(r"(?m)^\| `([\w ]+)` \| [A-Z`]", table)) - {"name"} == set(BUILT_IN)


def test_play_is_steered_to_an_event_and_its_cases_are_counted(capsys):
    @for_all(playthroughs(tiny(ORCHARD), reaching="pick 2 if score < 3"), cases=4, examples=4, seed=1)
    def check(game):
        assert game.cases and all(case.slots == {"n": 2} for case in game.cases)

    check()
    assert re.fullmatch(r"the case arose [4-8] times in 4 plays\n", capsys.readouterr().out)


def test_too_few_cases_fail():
    late = states(tiny(ORCHARD), at="winter", given="set score to 7", reaching="harvest")

    @for_all(late, cases=20, examples=3, seed=1)
    def check(state):
        assert (state.phase, state.evaluate("score", seat=0)) == (("winter",), 8)

    with pytest.raises(TooFewCases, match="arose 3 times in 3 plays"):
        check()


@pytest.mark.slow
def test_a_failure_shrinks_to_the_moves_that_matter_and_prints_one_scenario():
    @seed(1)
    @settings(unhurried, database=None)
    @given(playthroughs(tiny(ORCHARD)))
    def check(game):
        assert not game.events("pick 2")

    with pytest.raises(AssertionError) as raised:
        check()
    # Hypothesis adds notes of its own, before or after ours.
    (note,) = (note for note in raised.value.__notes__ if "As a scenario:" in note)
    _, story, scenario = re.split("With 2 players:|As a scenario:", note)
    assert re.findall(r"\d\. seat \d: (\w+)", story) == ["shake"]
    assert scenarios.run(scenarios.parse(scenario)[0], tiny(ORCHARD)) is None


def test_an_expansion_that_is_not_used_must_change_nothing(capsys):
    ladder = "name: Ladder\nextends: Orchard\nactions: {climb: gain 5}\nphases: {round: {actions: [climb]}}\n"
    check_same_play(tiny(ORCHARD), tiny(ORCHARD, ladder), games=2, cases=32)
    with pytest.raises(LawBroken, match=r"score of seat \d is 1 without it, and 2 with it"):
        check_same_play(tiny(ORCHARD), tiny(ORCHARD, ladder + "rules: 'after harvest: gain 1'"))
    with pytest.raises(LawBroken, match="`harvest` can come next without it"):
        check_same_play(tiny(ORCHARD), tiny(ORCHARD, ladder + "change: {actions: {harvest: {if: round > 1}}}"))

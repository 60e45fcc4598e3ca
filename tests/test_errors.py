import pickle
from typing import get_args

import pytest
from attrs import evolve

from boardrules.errors import RuleError, RuleErrorKind, with_spans
from tests.rule_sets import ROOT
from tests.tiny import play, tiny

GAME = """
    name: Faults
    players: 2
    piece types:
      card: {starts in: deck, abilities: [cheer]}
    pieces:
      card:
        - {name: Ace, copies: 3, text: "cheer: split 0"}
        - {name: King, copies: 0}
    zones: {deck: deck, hand: hand, table: area, shelf: {kind: row, size: 2}}
    counters:
      score: {of: player}
      plan: {of: player, max: 9, seen by: owner}
    phrases:
      split <n>: add 6 / n to score
      echo: echo
    actions:
      wait: do nothing
    phases:
      lap: {turns: players, until: no, actions: [wait]}
    invariants:
      modest: score < 5
    limits: {moves per game: 2, steps per move: 200}
    ranking:
      score: {most: score}
"""
CHEER = "fetch Ace to table, then trigger cheer of first of table"


def start():
    return tiny(GAME).start(2, seed=1, check_invariants=True)


def error_of(text, state=None):
    with pytest.raises(RuleError) as caught:
        (state or start()).run(text, seat=1)
    return caught.value


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("split 0", "arithmetic"),
        ("echo", "endless-move"),
        ("add 5 to score", "invariant"),
        ("shuffle shelf", "placement"),
        ("choose n from 0 to plan of seat 0: add n to score", "secret"),
    ],
)
def test_kinds(text, kind):
    assert error_of(text).kind == kind


def test_a_game_that_does_not_end():
    with pytest.raises(RuleError) as caught:
        play(start(), "wait", "wait", "wait")
    assert caught.value.kind == "endless-game"


def test_a_draw_that_cannot_be_forced():
    state = start()
    state.force("deck", ["King"])
    assert error_of("deal 1 from deck to hand", state).kind == "forced-draw"


def test_frames_are_innermost_first():
    error = error_of(CHEER)
    assert [(frame.name, frame.piece, frame.span.line) for frame in error.frames[:2]] == [
        ("split", None, 14),
        ("cheer", "Ace", 7),
    ]
    assert (error.reason, error.span, error.is_cycle) == ("this divides by zero", error.frames[0].span, False)
    assert str(error).split("\n")[2] == f"  in `cheer` of Ace at {error.frames[1].span}"


def test_an_endless_chain_names_what_repeats():
    error = error_of("echo")
    assert (error.is_cycle, [frame.name for frame in error.frames]) == (True, ["echo"])


def test_an_invariant_has_its_name_line_and_seat():
    error = error_of("add 5 to score")
    assert (error.invariant, error.span.line, error.seat) == ("modest", 21, 1)


@pytest.mark.parametrize("text", [CHEER, "echo", "add 5 to score"])
def test_an_error_pickles_and_is_worded_again_with_other_spans(text):
    error = error_of(text)
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), vars(copy)) == (str(error), vars(error))
    moved = with_spans(error, lambda span: evolve(span, file="elsewhere") if span.file == error.span.file else span)
    assert str(moved) == str(error).replace(error.span.file, "elsewhere") != str(error)


def test_an_error_of_text_alone():
    error = RuleError("no good")
    assert (str(error), error.args, error.kind, error.span, error.frames) == (
        "no good",
        ("no good",),
        "other",
        None,
        (),
    )


def test_every_kind_is_in_the_manual():
    page = (ROOT / "docs" / "events.md").read_text("utf-8")
    assert [kind for kind in get_args(RuleErrorKind) if f"`{kind}`" not in page] == []

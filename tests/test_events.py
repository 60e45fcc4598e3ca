import pickle
import re

import pytest

from boardrules.events import Detail, Event
from boardrules.spans import Span
from tests.rule_sets import ROOT
from tests.tiny import play, tiny

GAME = """
    name: Events
    players: 2
    piece types:
      card: {starts in: deck, abilities: [cheer]}
    pieces:
      card:
        - {name: Ace, copies: 4, text: "cheer: gain 1 point\\nafter anyone's wait while in table: gain 1 point"}
    zones: {deck: deck, hand: hand, table: area, heap: pile}
    counters:
      score: {of: player}
      plan: {of: player, max: 9, seen by: owner}
      wounds: {of: card}
    variables: {leader: player}
    dice: {coin: [1, 1]}
    phrases:
      gain <n> point/points: add n to score
    actions:
      wait: do nothing
      bid <n>: {choose: {n: 1 to 2}, do: gain n points}
      hide <n>: {choose: {n: 1 to 2}, secret: yes, do: do nothing}
    phases:
      day: {repeat: 2, phases: {lap: {turns: players, actions: [wait, bid, hide], sealed: SEALED}}}
    ranking:
      score: {most: score}
"""
TABLE = "fetch Ace to table, then "


def start(text="do nothing", sealed="no"):
    state = tiny(GAME.replace("SEALED", sealed)).start(2, seed=1)
    state.run(text, seat=0)
    return state


def last(events, name):
    return [event for event in events if event.name == name][-1]


def documented(name):
    row = re.search(rf"(?m)^\| `{name}` \|.*\|(.*)\|$", (ROOT / "docs" / "events.md").read_text("utf-8"))
    return set(re.findall("`(.*?)`", row[1]))


@pytest.mark.parametrize(
    ("text", "name", "slots"),
    [
        ("deal 1 from deck to hand", "moved", {"piece": "Ace", "from": "deck", "to": "hand of seat 0"}),
        ("shuffle deck into heap", "poured", {"from": "deck", "to": "heap"}),
        (TABLE + "put first of table under heap", "sunk", {"piece": "Ace", "zone": "heap"}),
        ("shuffle deck", "shuffled", {"zone": "deck"}),
        ("look at top of deck", "shown", {"piece": "Ace", "zone": "deck", "to": 0}),
        ("reveal top of deck", "shown", {"piece": "Ace", "zone": "deck", "to": None}),
        ("gain 2 points, then gain 1 point", "raised", {"counter": "score of seat 0", "by": 1, "to": 3}),
        ("gain 3 points, then subtract 1 from score", "lowered", {"counter": "score of seat 0", "by": 1, "to": 2}),
        ("set score to 4", "stored", {"counter": "score of seat 0", "to": 4}),
        ("set leader to seat 1", "stored", {"variable": "leader", "to": 1}),
        ("roll coin", "rolled", {"die": "coin", "face": 1}),
        ("roll coin", "drawn", {"outcome": 1}),
        (
            TABLE + "trigger cheer of first of table",
            "triggered",
            {"piece": "Ace", "ability": "cheer", "text": "gain 1 point"},
        ),
        ("eliminate seat 1", "eliminated", {"player": 1}),
        ("sit out", "sat out", {"player": 0}),
        ("win", "won", {"players": [0]}),
        ("stop turn", "stopped", {"event": "turn"}),
    ],
)
def test_built_in_events_have_their_documented_slots(text, name, slots):
    assert last(start(text).trace(), name).slots == slots
    assert set(slots) <= documented(name)


def test_a_hook_names_its_piece():
    event = last(play(start("fetch Ace to table"), "wait").log(1), "hooked")
    assert event.slots == {"piece": "Ace", "hook": "after anyone's wait while in table"}


def test_steps_and_phases_have_their_phrases():
    events = start("gain 1 point").trace()
    step = last(events, "gain")
    assert (step.pattern, step.phrase, step.slots) == ("gain <n> points", "gain 1 point", {"n": 1})
    assert (last(events, "day").pattern, last(events, "day").slots) == ("day", {"repetition": 1})


def test_text_that_was_run_is_the_events_phrase():
    assert last(start("gain 1 point").trace(), "run").phrase == "gain 1 point"


def test_a_hidden_piece_has_no_value():
    state = start("deal 1 from deck to hand, then look at top of deck")
    assert last(state.log(1), "moved").details["piece"] == Detail("design", None, "a card")
    assert last(state.log(1), "shown").details["piece"] == Detail("piece", None, "a card")
    assert last(state.log(0), "shown").details["piece"] == Detail("piece", "Ace", "Ace")


def test_a_secret_counter_is_in_its_owners_log_alone():
    state = start("add 2 to plan")
    assert last(state.log(0), "raised").slots["to"] == 2
    assert "raised" not in [event.name for event in state.log(1)]


def test_zones_and_counters_say_whose_they_are():
    events = start("deal 1 from deck to hand, then add 1 to wounds of first of hand").trace()
    moved, counter = last(events, "moved").details, last(events, "raised").details["counter"]
    assert [(moved[end].name, moved[end].seat) for end in ("from", "to")] == [("deck", None), ("hand", 0)]
    assert (counter.name, counter.seat, counter.holder) == ("wounds", 0, "Ace")


@pytest.mark.parametrize(
    ("move", "sealed", "others"),
    [
        ("bid 2", "no", ("bid", "bid 2", {"n": 2})),
        ("hide 2", "no", ("hide", "hide in secret", {})),
        ("bid 2", "yes", (None, "something in secret", {})),
    ],
)
def test_a_move_is_told_as_far_as_it_was_seen(move, sealed, others):
    state = play(start(sealed=sealed), move)
    own, other = (last(state.log(seat), "decided") for seat in (0, 1))
    assert (own.action, own.phrase, own.slots) == (move.split()[0], move, {"n": 2})
    assert (other.action, other.phrase, other.slots) == others


def test_unsealed_moves_say_who_chose_them():
    events = play(start(sealed="yes"), "hide 2", "bid 1").log(1)
    assert [(event.action, event.slots) for event in events if event.name == "unsealed"] == [
        ("hide", {"chosen by": 0}),
        ("bid", {"n": 1, "chosen by": 1}),
    ]


def test_events_hash_and_pickle_and_are_made_as_released():
    event = last(start("gain 1 point").trace(), "raised")
    assert pickle.loads(pickle.dumps(event)) in {event}
    assert Event("moved", "event", (), None, Span("a"), "text", None).slots == {}

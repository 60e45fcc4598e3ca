import json
import warnings
from pathlib import Path

import pytest

from boardrules import IllegalMove, RuleError, SaveError, SaveWarning, restore
from tests.api.voyage import VOYAGE, sample_state, voyage_states
from tests.engine.sandbox import begin, future, outlook, run, sandbox, told, value
from tests.rule_sets import load
from tests.tiny import play, tiny

SAMPLE = Path(__file__).parent / "samples/format-1.json"
JUNK = [None, True, -1, 10**30, 1.5, float("inf"), "", "junk", [], [None], {}, {"junk": 1}]
MISSING = object()


def edited(text, **changes):
    return json.dumps(json.loads(text) | changes)


def without_history(state):
    """Opens a save as a release would in which the earlier moves are no longer legal."""
    with pytest.warns(SaveWarning, match="no longer replays"):
        return restore(edited(state.save(), history=["a move of another release"]))


def whole(text):
    with warnings.catch_warnings(action="error", category=SaveWarning):
        return restore(text)


def assert_opens_whole(state):
    opened = whole(state.save())
    assert (outlook(opened), opened.trace(), opened.save()) == (outlook(state), state.trace(), state.save())
    return opened


@pytest.mark.parametrize(("seed", "manual_chance"), [(1, False), (2, True)])
def test_a_save_opens_whole_at_any_step(seed, manual_chance):
    for state in list(voyage_states(seed, manual_chance=manual_chance))[::-7]:
        assert future(assert_opens_whole(state)) == future(state)


def test_a_saved_position_keeps_a_phase_count_that_a_rule_has_set_to_zero():
    state = load("oasis").start(2, seed=1)
    state.run("subtract 1 from year", seat=0)
    state.play("rest")
    while not state.view(state.player).prompt.startswith("Your turn"):
        state.play(state.legal_moves()[0])
    assert without_history(state).evaluate("year", seat=0) == state.evaluate("year", seat=0) == 0


def check_positions(seed, players, step):
    for state in list(voyage_states(seed, players))[::-step]:
        assert future(without_history(state), seed) == future(state, seed)


@pytest.mark.parametrize(("seed", "players"), [(3, 2), (4, 3)])
def test_a_game_plays_on_identically_from_its_saved_position_alone(seed, players):
    check_positions(seed, players, step=3)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_every_position_of_many_games_plays_on_identically(seed):
    check_positions(seed, 2 + seed % 2, step=1)


def test_run_force_and_lasting_hooks_are_saved():
    state = sample_state()
    assert future(assert_opens_whole(state)) == future(without_history(state)) == future(state)


@pytest.mark.parametrize(
    "text",
    [
        "let card be top of deck\nlet seats be opponents\nnext time dig:\n  discard card\n  as seats: gain 1",
        "let price be 1 score\nlet heap be discards\ngain 1\nnext time dig: pay price: move hand to heap",
        "after anyone's dig once a game: gain 1\ndig",
        "until end of your next turn: after anyone's dig: gain 1",
        "give seat 1 an extra turn, eliminate seat 2",
        "fetch King to hand, put hand under deck, look at top 2 of deck",
    ],
)
def test_what_outlasts_a_turn_is_in_the_saved_position(text):
    state = play(begin(None, text, players=3), "wait")
    opened = without_history(state)
    assert [future(opened, seed) for seed in range(3)] == [future(state, seed) for seed in range(3)]


def test_a_turn_within_a_turn_is_saved():
    game = sandbox("""
        rules: "before turn: mark 1"
        phases:
          lap: {repeat: 2, turns: players, do: gain 1, actions: dig, phases: {ask: {turns: opponents, actions: wait}}}
    """)
    state = play(begin(game, players=3), "dig", "wait", "wait", "dig", "wait")
    assert future(without_history(state)) == future(state)


def test_the_settings_of_start_are_saved():
    game = sandbox("invariants: {light hands: count of hand < 2}")
    state = game.start(3, seed=-5, at="round", given="fetch King to hand", check_invariants=True, budget=500)
    opened = assert_opens_whole(play(state, "wait"))
    with pytest.raises(RuleError, match="light hands"):
        run(opened, "draw 1")
    with pytest.raises(RuleError, match="500 steps"):
        run(opened, "repeat 999 times: gain 1")


def test_expansions_are_saved():
    game = tiny(VOYAGE, "name: Storm\nextends: Voyage\nrules: 'after bid: gain 5'")
    opened = restore(game.start(2, seed=1).save())
    assert (opened.game.expansions, value(play(opened, "bid 0", "bid 0"), "score")) == (("Storm",), 5)


def test_a_game_with_no_turns_is_saved():
    assert_opens_whole(play(begin(sandbox("phases: {only: 'as each player: gain 1 or gain 2'}")), "gain 2"))


def test_undo_goes_back_through_a_save():
    opened = restore(play(begin(), "dig", "dig").save())
    opened.undo()
    assert outlook(opened) == outlook(play(begin(), "dig"))


def test_without_its_history_a_game_has_log_and_undo_from_its_last_turn_and_saves_again():
    opened = without_history(run(play(begin(), "dig"), "gain 1"))
    assert not any("moves from" in line for line in told(opened, 0))
    opened.undo()
    with pytest.raises(IllegalMove):
        opened.undo()
    assert_opens_whole(opened)
    assert future(assert_opens_whole(play(opened, "dig", "wait"))) == future(play(begin(), "dig", "dig", "wait"))


def test_a_history_that_replays_to_another_position_gives_way_to_the_saved_one():
    state = play(begin(), "dig", "wait")
    with pytest.warns(SaveWarning):
        opened = restore(edited(state.save(), history=["wait", "wait"]))
    assert future(opened) == future(state)


def test_the_sample_save_of_format_1_opens_whole():
    opened = whole(SAMPLE.read_text("utf-8"))
    assert json.loads(SAMPLE.read_text("utf-8"))["format"] == 1
    assert told(opened, 0) == told(sample_state(), 0)
    assert future(opened) == future(sample_state())


def test_the_sample_save_plays_on_from_its_position_alone():
    with pytest.warns(SaveWarning):
        opened = restore(edited(SAMPLE.read_text("utf-8"), history=[]))
    assert future(opened) == future(sample_state())


def test_a_save_may_be_bytes_or_start_with_a_byte_order_mark():
    text = begin().save()
    assert restore(text.encode()).save() == restore("\ufeff" + text).save() == text


@pytest.mark.parametrize(
    "text",
    ["", "null", "[]", "{}", "name: Voyage", "[" * 100_000, "1" * 5000, b"\xff\xfe\xfd", None, 3, Path("game.json")],
    ids=lambda text: repr(text)[:16],
)
def test_what_is_not_a_save_is_a_save_error(text):
    with pytest.raises(SaveError):
        restore(text)


def test_a_save_that_was_cut_short_says_where():
    text = begin().save()
    for length in range(1, len(text) - 2, 97):
        with pytest.raises(SaveError, match=r"line \d+"):
            restore(text[:length])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, "format 2"),
        ({"players": 9}, "9"),
        ({"players": "2"}, "'2' is not a whole number at players"),
        ({"options": 3}, "not a mapping at options"),
        ({"inputs": [{"run": "gain 1"}]}, r"missing at inputs\[0\].seat"),
        ({"inputs": ["fly\x1b[2J"]}, "fly"),
        ({"inputs": ["wait"] * 7}, "after the end"),
        ({"inputs": [{"run": "darw\x1b[2J 1", "seat": 0}]}, "darw"),
        ({"inputs": [{"force": "deck", "names": ["Nine\x1b[2J"]}]}, "Nine"),
        ({"inputs": [{"force": "attic", "names": ["Ace"]}]}, "attic"),
        ({"options": {"laps\x1b[2J": 1}}, "laps"),
    ],
)
def test_damage_is_named_in_plain_text(changes, message):
    with pytest.raises(SaveError, match=message) as raised:
        restore(edited(begin().save(), **changes))
    assert "\x1b" not in str(raised.value)


def test_rules_that_no_longer_load_are_a_save_error():
    with pytest.raises(SaveError, match="dekc"):
        restore(begin().save().replace("from deck", "from dekc"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"King #1"', '"Ace #1"', "two places"),
        ('"King #1"', '"Nine #1"', "Nine"),
        ('"score of seat 0": 1', '"score of seat 0": -1', "bounds"),
    ],
)
def test_an_impossible_position_is_a_save_error(old, new, message):
    with pytest.raises(SaveError, match=message):
        restore(play(begin(None, "gain 1"), "wait").save().replace(old, new))


def paths(data, path=()):
    """The way to each value in JSON data, but only to the first few of a long run."""
    if isinstance(data, dict | list):
        keys = list(data) if isinstance(data, dict) else range(len(data))[:2]
        for key in keys[:3] if path[-1:] == ("zones",) else keys:
            yield (*path, key)
            yield from paths(data[key], (*path, key))


def damaged(text, path, junk):
    data = inner = json.loads(text)
    for key in path[:-1]:
        inner = inner[key]
    if junk is MISSING:
        del inner[path[-1]]
    else:
        inner[path[-1]] = junk
    return json.dumps(data)


def check_damage(step):
    text = edited(sample_state().save(), history=[])
    cases = [(path, junk) for path in paths(json.loads(text)) for junk in (MISSING, *JUNK)]
    escaped, refused = {}, 0
    for path, junk in cases[::step]:
        try:
            opened = restore(damaged(text, path, junk))
            future(opened), opened.trace(), opened.save()
        except SaveError:
            refused += 1
        except Exception as error:
            escaped[path, repr(junk)] = repr(error)
    assert escaped == {}
    assert refused > len(cases) / step / 2


@pytest.mark.filterwarnings("ignore::boardrules.SaveWarning")
def test_a_damaged_save_is_refused_or_plays_to_its_end():
    check_damage(step=11)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::boardrules.SaveWarning")
def test_every_kind_of_damage_to_every_value():
    check_damage(step=1)

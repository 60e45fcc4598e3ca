"""Both executors keep the same limits, and looking back at a game costs no more work than it must."""

import random

import pytest

import boardrules
from boardrules.engine.describe.naming import Namer
from boardrules.engine.describe.wording_lookup import index_of, wording
from boardrules.engine.interpreter import interpreter
from boardrules.internals import executor_of
from tests.tiny import on_executor, play, texts


def game(actions, side=19, **more):
    rules = {
        "name": "Limits",
        "players": 2,
        "zones": {"board": {"kind": "grid", "columns": side, "rows": side}, "table": "area", "pool": "area"},
        "counters": {"score": {"of": "player"}},
        "actions": actions,
        "phases": {"round": {"repeat": 500, "turns": "players", "actions": [name.split()[0] for name in actions]}},
    }
    return on_executor(boardrules.load(rules | more))


def linking(count, side):
    names = [f"s{letter}" for letter in "abc"[:count]]
    pattern = "link " + " to ".join(f"<{name}: slot>" for name in names)
    return game({pattern: {"choose": dict.fromkeys(names, "slots of board"), "do": "add 1 to score"}}, side)


@pytest.fixture
def named(monkeypatch):
    """Has an entry for each time that a place is put into words."""
    calls, place = [], Namer.place
    monkeypatch.setattr(Namer, "place", lambda namer, index: calls.append(index) or place(namer, index))
    return calls


def test_too_many_moves_are_refused():
    with pytest.raises(boardrules.RuleError, match="working out 1,000,000 values"):
        linking(3, 19).start(2)


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "add count of (one in slots of board where any of (slots of board where it is one)) to score",
        "repeat 700 times: add count of (slots of board where it is empty) to score",
    ],
)
def test_too_many_values_are_refused(text):
    state = game({"go": text}, 40).start(2)
    with pytest.raises(boardrules.RuleError, match="working out 1,000,000 values"):
        state.play("go")


def test_one_move_is_read_and_played_without_wording_the_rest(named):
    state = linking(2, 7).start(2)
    assert str(state.legal_moves()[50]) == "link board b1 to board b1"
    state.play("link board c3 to board g7")
    assert "link board c3 to board g7" in map(str, boardrules.restore(state.save()).moves)
    assert "seat 0 decides: link board c3 to board g7" in map(str, state.log(0))
    assert len(named) < len(state.legal_moves()) / 4


@pytest.mark.parametrize("seed", range(2))
def test_a_move_worded_alone_reads_as_it_does_among_the_rest(seed):
    cards = [{"name": name, "copies": 3} for name in ("Ant", "Ant Hill", "Bee", "A")]
    actions = {
        "put <card> on <slot>": {
            "choose": {"card": "table + pool + board", "slot": "slots of board"},
            "do": "move card to slot",
        },
        "pool <card>": {"choose": {"card": "table + board"}, "do": "move card to pool, then add 1 to wounds of card"},
        "bid <number>": {"choose": {"number": "1 to 12"}, "do": "do nothing"},
        "pair <card> with <other: card>": {"choose": {"card": "pool", "other": "pool + board"}, "do": "do nothing"},
    }
    more = {"piece types": {"card": {"starts in": "table"}}, "pieces": {"card": cards}}
    state = game(actions, 2, counters={"wounds": {"of": "card"}}, **more).start(2)
    chooser = random.Random(seed)
    for _ in range(12):
        executor, every = executor_of(state), [one.text for one in state.legal_moves().wordings()]
        for index in chooser.sample(range(len(every)), 12):
            assert wording(executor.machine(), executor.decision, index).text == every[index]
            assert index_of(executor.machine(), executor.decision, every[index]) == (
                None if "#" in every[index] else index
            )
        state.play(chooser.choice([text for text in texts(state) if text.startswith(("put", "pool"))]))


def test_the_next_log_and_save_take_only_the_new_moves(monkeypatch):
    state = game({"one": "add 1 to score", "two": "add 2 to score"}, 1).start(2)
    for turn in range(30):
        state.play("two" if turn % 3 else "one")
    earlier, _ = state.copy(), (state.log(0), state.save())
    state.play("one")
    taken, kind = [], type(executor_of(state))
    for name in ("advance", "take"):
        method = getattr(kind, name)
        monkeypatch.setattr(kind, name, lambda *args, method=method: taken.append(args[1]) or method(*args))
    log, save = state.log(0), state.save()
    assert 2 <= len(taken) <= 3
    restored = boardrules.restore(save)
    assert (restored.save(), list(map(str, restored.log(0)))) == (save, list(map(str, log)))
    state.undo()
    assert state.save() == earlier.save()


def chain(test, **more):
    rules = {"phrases": {"gain <n>": "add n to score"}, "rules": {"echo": f"after gain <n>{test}: gain 1"}}
    return game({"go": "gain 1"}, 1, **rules, **more).start(2)


@pytest.mark.slow
def test_an_endless_chain_is_refused_by_its_depth():
    with pytest.raises(boardrules.RuleError, match=r"25,000 events, one inside another(.|\n)*after gain"):
        chain("").play("go")


@pytest.mark.slow
def test_an_endless_chain_that_shuffles_is_refused_long_before_that_depth():
    """Each shuffle looks through all the events in progress."""
    cards = {"piece types": {"card": {"starts in": "pool"}}, "pieces": {"card": [{"name": "Ace", "copies": 3}]}}
    echo = "after gain <n>:\n  choose card from pool\n  shuffle pool\n  gain 1\n  reveal card"
    rules = {"phrases": {"gain <n>": "add n to score"}, "rules": {"echo": echo}}
    with pytest.raises(boardrules.RuleError, match="1,000,000 values"):
        game({"go": "gain 1"}, 1, **rules, **cards).start(2).play("go")


def test_more_steps_allow_a_deeper_chain(monkeypatch, executor):
    if executor == "kernel":
        pytest.skip("the kernel's limit is compiled in, and cannot be lowered for a test")
    monkeypatch.setattr(interpreter, "DEEPEST_CHAIN", 100)
    with pytest.raises(boardrules.RuleError, match="500 events"):
        chain(" if score < 400", limits={"steps per move": 4000}).play("go")
    state = chain(" if score < 400", limits={"steps per move": 12_000})
    state.play("go")
    assert state.evaluate("score", seat=0) == 400


@pytest.mark.parametrize(("link", "longest"), [("{} + 1", 159), ("{}", 266), ("if score > 9 then 0 else {}", 199)])
def test_a_chain_of_values_is_either_played_or_refused_at_load(link, longest):
    def chained(length):
        values = {"v0": "score"} | {f"v{n + 1}": link.format(f"v{n}") for n in range(length)}
        return game({"go": f"add v{length} to score"}, 1, values=values)

    state = chained(longest - 1).start(2)
    state.play("go")
    assert state.evaluate("score", seat=0) == (longest - 1) * ("+" in link)
    with pytest.raises(boardrules.LoadError) as refusal:
        chained(longest + 5)
    assert [one.code for one in refusal.value.diagnostics] == ["too-complex"]


def test_copies_that_part_ways_keep_their_own_logs_and_saves():
    def summary(state):
        return list(map(str, state.log(0))), list(map(str, state.trace())), state.save()

    rules = game({"one": "add 1 to score", "two": "add 2 to score"}, 1)
    first = rules.start(2, seed=1)
    before, second, third = summary(first), first.copy(), first.copy()
    for state, move in ((first, "one"), (second, "two")):
        state.play(move)
        assert summary(state) == summary(play(rules.start(2, seed=1), move))
    assert summary(third) == before

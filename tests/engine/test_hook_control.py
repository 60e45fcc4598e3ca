"""A chosen order of hooks, `once between your turns`, modified fields, and pieces that lose their text."""

import pytest

import boardrules
from tests.engine.sandbox import begin, future, run, sandbox, value

CHOSEN = "hook order: chosen"
ONE, TWO = "after gain <n>: mark 1", "after gain <n>: mark 2"


def moves(state):
    return [str(move) for move in state.legal_moves()]


def play(state, *texts):
    for text in texts:
        state.play(text)
    return state


def table(more, names, *texts, **cards):
    return begin(sandbox(more, **cards), *(f"create {name} in table" for name in names.split()), *texts)


def test_the_order_is_fixed_unless_the_game_says():
    assert value(table("", "Bell Drum", "gain 1", Bell=ONE, Drum=TWO), "trail") == 12


def test_a_player_orders_their_own_hooks_and_the_last_needs_no_choice():
    cards = {"Bell": ONE, "Drum": TWO}
    state = table(CHOSEN, "Bell Drum", "next time gain <n>: mark 3", "gain 1", **cards)
    assert [move.partition(":")[0] for move in moves(state)] == ["first Bell", "first Drum", "first"]
    play(state, moves(state)[2])
    assert value(play(state, f"first Drum: {TWO}"), "trail") == 321
    assert "wait" in moves(state)


@pytest.mark.parametrize(
    ("names", "drum", "trail"),
    [
        ("Bell", TWO, 1),
        ("Bell Bell", TWO, 11),
        ("Bell Drum", "after gain <n> if n > 1: mark 2", 1),
        ("Drum Bell", "after gain <n> if trail > 0: mark 2", 12),
        ("Bell Drum", "after gain <n> if sum of rank of hand = 0 or yes: mark 2", 12),
    ],
    ids=["one", "copies", "one applies", "one sets off the other", "one has a secret test"],
)
def test_nobody_is_asked_without_an_open_choice(names, drum, trail):
    state = table(CHOSEN, names, "draw 1", "gain 1", Bell=ONE, Drum=drum)
    assert (value(state, "trail"), "wait" in moves(state)) == (trail, True)


@pytest.mark.parametrize("which", ["first", "last"])
def test_the_copy_that_an_event_names_is_offered_first(which):
    bell = "before discard <card>: mark (if card is this card then 1 else 2)"
    state = table(CHOSEN, "Bell Bell", f"discard {which} of table", Bell=bell)
    assert [value(play(state.copy(), move), "trail") for move in moves(state)] == [12, 21]


def test_seats_and_rules_keep_their_order():
    cards = {"Bell": "after anyone's gain <n>: mark 1", "Drum": "after anyone's gain <n>: mark 2"}
    theirs = "as seat 1: create Bell in table, create Drum in table"
    state = table(CHOSEN + '\nrules: "after gain <n>: mark 9"', "Drum", theirs, "gain 1", **cards)
    assert (state.player, value(state, "trail")) == (1, 92)
    assert value(play(state, moves(state)[1]), "trail") == 9221


def test_the_player_picks_which_replacement_takes_an_event():
    cards = {"Bell": "instead of gain <n>: gain n + 1", "Drum": "instead of gain <n>: gain n * 2"}
    state = table(CHOSEN, "Bell Drum", "gain 1", **cards)
    assert [value(play(state.copy(), move), "score") for move in moves(state)] == [4, 3]


def test_an_optional_hook_is_still_asked_about_and_the_choice_is_saved_and_resampled():
    state = table(CHOSEN, "Bell Drum", "draw 2", "gain 1", Bell=ONE, Drum="after gain <n>: may mark 2")
    for pick in (1, -1):
        assert future(boardrules.restore(state.save())) == future(state)
        assert moves(state.resample(seat=1, seed=1)) == moves(state)
        assert value(state, "trail") == 0
        play(state, moves(state)[pick])
    assert value(state, "trail") == 1


@pytest.mark.parametrize("clauses", ["", "while in table ", "within turn "])
def test_once_between_your_turns_is_lifted_only_by_your_turn(clauses):
    text = f"after an opponent's wait {clauses}once between your turns: gain 1"
    state, scores = begin(sandbox(Owl=text), "create Owl in table", players=3), []
    for _ in range(6):
        scores.append(value(play(state, "wait"), "score"))
        state = boardrules.restore(state.save())
    assert scores == [0, 1, 1, 1, 2, 2]


def test_a_rule_is_limited_so_for_each_player():
    state = begin(sandbox('rules: "after gain <n> once between your turns: mark 1"'), "as each player: gain 1 twice")
    assert value(state, "trail") == 11
    assert value(run(play(state, "wait"), "as each player: gain 1"), "trail") == 111


def test_a_game_keeps_those_words():
    game = sandbox('phrases: {nap once between your turns: mark 1}\nrules: "after nap once between your turns: mark 2"')
    assert value(begin(game, "nap once between your turns twice"), "trail") == 1212


def test_a_field_takes_modifiers_and_its_design_does_not():
    aura = "modify rank of <card> if card is in table and card is not this card: add 2\nplayed: mark rank"
    state = table("", "Flag", "fetch Ace to table, fetch Two to hand, as seat 1: fetch King to table", Flag=aura)
    ace = "first of (table where it is Ace)"
    asked = f"[rank of {ace}, rank of design of {ace}, sum of rank of hand, sum of rank of table of players]"
    assert value(state, asked) == [3, 1, 2, 12]
    assert value(run(state, "create Flag in table, trigger played of first of (table where it is Flag)"), "trail") == 2
    assert value(run(state, "remove table where it is Flag"), f"rank of {ace}") == 1


def test_a_lasting_modifier_follows_the_piece_that_it_names():
    dye = "played: choose card from table of seat 1: until end of turn: modify suit of card: set to blue"
    state = table("", "Dye", "as seat 1: fetch Ace to table", "trigger played of table", Dye=dye)
    assert value(state, "suit of table of seat 1") == ["blue"]
    assert value(play(state, "wait"), "suit of table of seat 1") == ["red"]


def test_a_field_of_every_card_stays_printed_and_public():
    state = begin(sandbox('rules: "modify rank of <card>: add 1"'), "choose guess from rank of every card")
    assert moves(state) == ["choose 1", "choose 2", "choose 9"]


def test_nothing_has_no_field_to_modify():
    assert value(begin(sandbox('rules: "modify rank of <card>: add 1"')), "rank of first of hand") == 0


@pytest.mark.parametrize("part", ["rank of <card>: add 1", "text of <card>: set to no"])
def test_text_that_is_run_cannot_modify_what_the_game_leaves_fixed(part):
    with pytest.raises(boardrules.LoadError, match="is fixed in this game"):
        begin(None, f"modify {part}")


BELL = "after gain <n>: mark 1\nplayed: mark 2\nmodify rank of this card: add 5"
RING = "gain 1, then trigger played of (table where it is Bell)"


def test_a_piece_loses_its_hooks_abilities_and_modifiers():
    hush = "played: choose card from table - this card: until end of turn: modify text of card: set to no"
    state = table("", "Bell Hush", "trigger played of (table where it is Hush)", RING, Bell=BELL, Hush=hush)
    assert value(state, "[trail, sum of rank of table]") == [0, 0]
    assert value(run(play(state, "wait"), RING), "[trail, sum of rank of table]") == [12, 5]


@pytest.mark.parametrize(("names", "trail"), [("Bell Fog", 0), ("Bell Fog Fog", 12)])
def test_two_pieces_that_would_take_each_others_text_cancel_out(names, trail):
    fog = "modify text of <card> if card is not this card: set to no"
    assert value(table("", names, RING, Bell=BELL, Fog=fog), "trail") == trail


@pytest.mark.parametrize(
    "text",
    [
        "after gain <n> while in table once between your turns if n > 1: mark 1",
        "modify rank of <card>: add 1",
        "modify text of this card: set to no",
    ],
)
def test_it_reads_back(text):
    game = sandbox(Owl=text)
    assert str(game.parse(text)) == text
    assert not [one for one in game.warnings if "rank" in one.message or "text of" in one.message]

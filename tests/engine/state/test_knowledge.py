import pytest

from boardrules import RuleError
from tests.engine.sandbox import begin, known_to, run, sandbox, told, value
from tests.tiny import play, texts

SECRETS = """
    piece types:
      tile: {fields: {age: suit}, back: age, starts in: box}
    pieces:
      tile: [{name: Hut, age: red}, {name: Barn, age: red}, {name: Dome, age: blue}]
    zones:
      vault: {kind: row, size: 2, seen by: nobody}
      sack: bag
    counters: {charge: {of: card}}
    actions:
      wait: do nothing
      "vow <x: number>": {choose: {x: 1 to 2}, secret: yes, do: do nothing}
    phases:
      round: {repeat: 3, turns: players, actions: [wait, play, vow]}
"""


def dealt(*cards, players=3):
    """Seat 0 has drawn these, unseen by the others."""
    state = begin(sandbox(SECRETS), players=players)
    state.force("deck", cards)
    return run(state, f"draw {len(cards)}")


def zone(state, seat, name="hand"):
    view = state.view(seat).to_dict()
    return (view["zones"] | view["seats"][0]["zones"])[name]


def names(pieces):
    return [piece.get("name") for piece in pieces["pieces"]]


def test_a_hidden_piece_shows_only_its_back():
    state = run(dealt("King"), "create Dome in sack, create Hut in sack, add 2 to charge of first of hand")
    assert zone(state, 1) == {"kind": "hand", "count": 1, "pieces": [{"back": "card"}]}
    assert sorted(piece["back"] for piece in zone(state, 1, "sack")["pieces"]) == ["blue tile", "red tile"]
    assert "charge" not in " ".join(told(state, 1))


def test_backs_tell_hidden_pieces_apart_in_a_choice():
    state = run(dealt(), "create Dome in sack, create Hut in sack, create Barn in sack")
    run(state, "choose tile from sack where its age is red or its age is blue, move tile to table")
    assert sorted(texts(state)) == ["choose a blue tile from sack", "choose a red tile from sack"]
    assert value(play(state, "choose a blue tile from sack"), "table") == ["Dome"]


def test_taking_one_and_playing_one_does_not_tell_whether_there_were_two():
    two, one = (run(dealt(card), "fetch Ace to table, move table to hand") for card in ("Ace", "Two"))
    assert zone(one, 1)["known"] == {"Ace": 1}
    assert known_to(play(two, "play Ace"), 1) == known_to(play(one, "play Ace"), 1)
    assert "known" not in zone(two, 1)


@pytest.mark.parametrize("where", ["sack", "deck", "vault"])
def test_a_piece_that_leaves_unseen_might_have_been_the_known_one(where):
    states = [
        run(dealt("Two"), "fetch King to table, move table to hand", f"choose card from hand, move card to {where}")
        for _ in range(2)
    ]
    king, two = play(states[0], "choose King"), play(states[1], "choose Two")
    assert known_to(king, 1) == known_to(two, 1)
    assert "known" not in zone(two, 1)


def test_a_piece_with_another_back_leaves_what_is_known_alone():
    state = run(
        dealt(), "fetch King from deck to hand, create Hut in hand", "choose thing from hand, move thing to sack"
    )
    assert zone(play(state, "choose Hut"), 1)["known"] == {"King": 1}


def test_a_piece_passed_between_hands_is_seen_by_those_two_alone():
    king, ace = (run(dealt(card), "move hand to hand of seat 1") for card in ("King", "Ace"))
    assert known_to(king, 2) == known_to(ace, 2)
    assert king.view(0).to_dict()["seats"][1]["zones"]["hand"]["known"] == {"King": 1}


def test_swapped_hands_are_remembered_by_those_who_held_them():
    king, ace = (run(dealt(card), "swap hand with hand of seat 1") for card in ("King", "Ace"))
    assert known_to(king, 2) == known_to(ace, 2)
    assert value(king, "players where it knows first of hand of seat 1") == [0, 1]
    assert "King" in " ".join(told(king, 1))


def test_showing_is_to_one_player():
    king, ace = (run(dealt(card), "show hand to seat 1") for card in ("King", "Ace"))
    assert names(zone(king, 1)) == ["King"]
    assert known_to(king, 2) == known_to(ace, 2)


def test_showing_a_hand_twice_does_not_double_what_is_known():
    state = run(play(run(dealt("Ace", "Two"), "reveal hand"), "wait"), "reveal hand of seat 0")
    assert zone(play(state, "wait"), 1)["known"] == {"Ace": 1, "Two": 1}


def test_a_shown_hand_can_be_picked_from_until_the_next_turn():
    pick = "choose card from hand of seat 0, discard card"
    state = run(dealt("Ace", "King"), "look at hand of seat 0", seat=1)
    assert texts(run(state.copy(), pick, seat=1)) == ["choose Ace", "choose King"]
    assert texts(run(play(state, "wait"), pick, seat=1)) == ["choose a card from hand of seat 0"]
    assert zone(state, 1)["known"] == {"Ace": 1, "King": 1}


def test_those_who_were_shown_a_hand_do_not_see_what_its_owner_then_hides():
    shown = run(dealt("Ace", "King"), "reveal hand", "choose card from hand, move card to vault")
    assert known_to(play(shown.copy(), "choose Ace"), 1) == known_to(play(shown, "choose King"), 1)


def test_a_choice_may_depend_on_hidden_pieces_only_after_a_look():
    pick = "choose card from deck where its rank > 1, move card to hand"
    with pytest.raises(RuleError, match="`look at` it first"):
        run(dealt(), pick)
    searching = run(dealt(), "look at deck", pick)
    assert texts(searching) == ["choose Two", "choose King"]
    assert known_to(play(searching.copy(), "choose Two"), 1) == known_to(play(searching, "choose King"), 1)


def test_a_piece_is_followed_from_slot_to_slot_by_those_who_saw_it():
    state = run(dealt("King"), "move hand to vault 1, swap vault 1 with vault 2")
    assert [names(zone(state, seat, "vault")["slots"][1]) for seat in (0, 1)] == [["King"], [None]]
    assert names(zone(run(state, "reveal vault"), 1, "vault")["slots"][1]) == ["King"]


def test_a_shuffle_loses_where_a_piece_is_but_not_that_it_is_there():
    state = run(dealt("King"), "move hand to deck")
    assert [names(zone(state, seat, "deck"))[0] for seat in (0, 1)] == ["King", None]
    run(state, "shuffle deck")
    assert (set(names(zone(state, 0, "deck"))), zone(state, 0, "deck")["known"]) == ({None}, {"King": 1})
    assert "known" not in zone(state, 1, "deck")


def test_drawing_a_top_that_another_has_seen_tells_them_what_is_held():
    state = begin(sandbox(SECRETS), players=3)
    state.force("deck", "King")
    run(run(state, "look at top of deck", seat=1), "draw 1")
    assert [zone(state, seat).get("known") for seat in (1, 2)] == [{"King": 1}, None]


def test_a_secret_action_keeps_its_arguments_out_of_other_logs():
    one, two = (play(dealt(), move) for move in ("vow 1", "vow 2"))
    assert known_to(one, 1) == known_to(two, 1)
    assert "seat 0 decides: vow 1" in told(one, 0)


@pytest.mark.parametrize("option", ["may gain worth", "gain worth or do nothing", "may discard card"])
def test_a_move_does_not_spell_out_a_value_that_came_from_a_secret(option):
    text = f"let card be first of hand of seat 0\nlet worth be rank of card\n{option}"
    king, ace = (run(dealt(card), text, seat=1) for card in ("King", "Ace"))
    assert known_to(king, 1) == known_to(ace, 1)


def test_an_option_that_names_a_hidden_piece_does_not_name_it_to_others():
    king, ace = (run(dealt(card), "for each card in hand: may move card to sack") for card in ("King", "Ace"))
    assert known_to(play(king, texts(king)[0]), 1) == known_to(play(ace, texts(ace)[0]), 1)


def test_a_log_has_what_a_seat_saw_and_the_trace_has_everything():
    state = dealt("King")
    assert told(state, 0)[-1] == "King moves from deck to hand of seat 0"
    assert told(state, 1)[-1] == "a card moves from deck to hand of seat 0"
    assert "chance picks King" in map(str, state.trace())


def test_counters_do_not_mark_a_piece_through_a_shuffle():
    marked = "fetch King to table, add 2 to charge of first of table, shuffle table into deck"

    def laid(*cards):
        state = run(dealt(), marked)
        state.force("deck", cards)
        return known_to(run(state, "deal 2 from deck to vault"), 1)

    assert laid("King", "Ace") == laid("Ace", "King")


@pytest.mark.parametrize(
    ("hook", "text"),
    [
        ("modify reach while in hand: add 1", "draw 1, choose x from 0 to reach, gain x"),
        ("instead of paying trail while in hand: may pay 1 score", "draw 1, gain 1, mark 1, pay 1 trail: gain 5"),
        ("after gain while in trap: may mark 1", "deal 1 from deck to trap, look at trap, gain 1"),
    ],
    ids=["modifier", "alternative", "face down"],
)
def test_who_is_asked_does_not_tell_whether_a_hidden_piece_has_a_hook(hook, text):
    game = sandbox(f"""
        values: {{reach: 0}}
        zones: {{trap: {{kind: row, size: 1, of: player, seen by: nobody}}}}
        pieces: {{card: [{{name: Pit, text: "{hook}"}}]}}
    """)

    def asked(card):
        state = begin(game)
        state.force("deck", card)
        return run(state, text, seat=1).player

    assert asked("Pit") == asked("Ace")

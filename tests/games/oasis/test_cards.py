"""O13 to O19: drawing, discarding, tokens, counting and cycling out."""

import pytest

from tests.games.oasis.kit import IMPRINTS, arranged, cards, migration, scores, seat, tokens, use, value
from tests.tiny import play, texts

DECKS = ["draw from surface deck", "draw from subterrain deck"]


def running(text, *given, players=2):
    state = arranged(*given, players=players)
    state.run(text, seat=0)
    return state


def using(card, hand="", **rest_of_seat):
    state = arranged(seat(hand=f"{card} {hand}", **rest_of_seat))
    return use(play(state, f"play {card} in subterrain 6"))


def test_o13_each_card_comes_from_a_deck_chosen_for_it_and_never_from_the_migration():
    state = running("draw 2", migration("Crane Crane Crane", "Hybrid Hybrid"))
    state.force("surface deck", ["Moth"])
    state.force("subterrain deck", ["Silt"])
    assert texts(state) == DECKS
    state.play("draw from surface deck")
    assert (cards(state, "hand"), texts(state)) == (["Moth"], DECKS)
    assert cards(play(state, "draw from subterrain deck"), "hand") == ["Moth", "Silt"]


@pytest.mark.parametrize(
    ("layer", "last", "discarded"), [("surface", "Crane", "Hybrid"), ("subterrain", "Clam", "Newt")]
)
def test_o13_reading_an_empty_deck_is_refilled_only_when_a_card_is_needed(layer, last, discarded):
    deck, pile = f"{layer} deck", f"{layer} discards"
    state = running("draw 2", f"remove {deck}, fetch {last} to {deck}", *[f"fetch {discarded} to {pile}"] * 3)
    state.play(f"draw from {deck}")
    assert (cards(state, deck), cards(state, pile)) == ([], [discarded] * 3)
    state.play(f"draw from {deck}")
    assert (cards(state, "hand"), cards(state, deck), cards(state, pile)) == ([last, discarded], [discarded] * 2, [])


def test_o13_reading_a_deck_with_no_cards_and_no_discards_cannot_be_chosen():
    state = running("draw 2", "remove surface deck")
    assert value(state, "layer of hand") == ["subterrain", "subterrain"]


def test_o14_discards_come_from_the_hand_and_go_face_up_on_their_layers_pile():
    state = running("discard 2", seat(hand="Crane Clam Newt", subterrain="Fern"), migration("Gnat"))
    assert sorted(texts(state)) == ["discard Clam", "discard Crane", "discard Newt"]
    zones = play(state, "discard Crane", "discard Clam").view(1).to_dict()["zones"]
    assert [piece["name"] for piece in zones["surface discards"]["pieces"]] == ["Crane"]
    assert [piece["name"] for piece in zones["subterrain discards"]["pieces"]] == ["Clam"]


def test_o14_o15_draw_1_then_discard_1_may_discard_the_card_just_drawn():
    state = using("Looter", "Clam")
    state.force("surface deck", ["Moth"])
    play(state, "draw from surface deck", "discard Moth")
    assert (cards(state, "hand"), cards(state, "surface discards"), state.player) == (["Clam"], ["Moth"], 1)


def test_o15_draw_2():
    state = play(using("Drawer"), *DECKS)
    assert (sorted(value(state, "layer of hand")), state.player) == (["subterrain", "surface"], 1)


@pytest.mark.parametrize("discarded", [[], ["Clam"], ["Clam", "Newt"]])
def test_o15_discard_any_number_then_draw_that_many_plus_1(discarded):
    state = play(using("Sifter", "Clam Newt Fern"), *(f"discard {name}" for name in discarded), "done")
    play(state, *["draw from surface deck"] * (len(discarded) + 1))
    assert (value(state, "count of hand"), cards(state, "subterrain discards"), state.player) == (4, discarded, 1)


@pytest.mark.parametrize("kind", IMPRINTS)
def test_o15_a_token_of_your_choice(kind):
    state = using("Giver")
    assert texts(state) == ["token shelled", "token scaled", "token flora"]
    assert tokens(play(state, f"token {kind}")) == tuple(int(other == kind) for other in IMPRINTS)


def test_o15_a_point_for_each_imprint_of_a_type():
    assert scores(using("Tallier", subterrain="Newt Clam", tokens=(1, 2, 0))) == [4, 0]


def test_o15_o18_cycling_out_by_an_action_needs_no_discard():
    state = play(using("Cycler", "Clam", subterrain="Prize"), "cycle out Prize")
    assert (scores(state), cards(state, "hand"), cards(state, "subterrain discards")) == ([5, 0], ["Clam"], ["Prize"])


def test_o16_a_fifth_token_is_ignored():
    state = running("token flora, token flora, token scaled", seat(tokens=(0, 0, 3)))
    assert (tokens(state), value(state, "supply of flora tokens")) == ((0, 1, 4), 8)


def test_o16_a_colour_that_is_out_gives_nothing():
    others = [seat(n, tokens=(0, 0, count)) for n, count in ((1, 4), (2, 4), (3, 3))]
    assert tokens(running("token flora, token flora, token shelled", *others, players=4)) == (1, 0, 1)


def test_o16_reading_a_full_colour_may_be_chosen_for_nothing():
    assert tokens(play(using("Giver", tokens=(4, 0, 0)), "token shelled")) == (4, 0, 0)


def test_o17_imprints_are_counted_on_both_layers_and_on_tokens_of_your_own():
    state = arranged(
        seat(hand="Fern Clam Newt", subterrain="Fern Clam Clam Mould", surface="Hybrid Crane", tokens=(1, 0, 3)),
        seat(1, subterrain="Newt", tokens=(1, 1, 1)),
    )
    assert [value(state, f"{kind} imprints") for kind in IMPRINTS] == [4, 1, 5]


def test_o17_reading_a_card_just_played_counts():
    assert scores(using("Tallier")) == [1, 0]


def test_case_2_needs_decay_and_the_wild_slot_never_count():
    state = arranged(seat(subterrain="Newt Newt - Mould", surface="Moth", tokens=(0, 1, 0)))
    assert value(state, "needs of surface 1") == ["scaled", "scaled"]
    assert value(state, "scaled imprint") == 4


def test_o18_the_discarded_card_has_no_effect_and_the_cycled_one_gives_only_its_cycle_out_reward():
    state = arranged(seat(hand="Everything", subterrain="Everything Clam"))
    play(state, "discard Everything to cycle out", "cycle out Everything")
    assert (scores(state), tokens(state), state.player) == ([100, 0], (0, 0, 0), 1)
    assert (cards(state, "subterrain discards"), cards(state, "subterrain")) == (["Everything"] * 2, ["Clam"])


def test_o18_any_card_of_your_own_biome_may_be_picked():
    state = arranged(seat(hand="Fern Newt", subterrain="Pearl", surface="Crane"), seat(1, subterrain="Clam"))
    assert texts(play(state, "discard Fern to cycle out")) == ["cycle out Pearl", "cycle out Crane"]
    assert tokens(play(state.copy(), "cycle out Pearl")) == (1, 0, 0)
    assert cards(play(state, "cycle out Crane"), "surface discards") == ["Crane"]


def test_o18_the_reward_is_taken_before_the_card_leaves():
    state = play(
        arranged(seat(hand="Fern", subterrain="Reckoner Newt")), "discard Fern to cycle out", "cycle out Reckoner"
    )
    assert scores(state) == [2, 0]


def test_o18_reading_there_must_be_a_card_to_discard_and_one_to_cycle_out():
    assert texts(arranged(seat(hand="Crane"))) == texts(arranged(seat(subterrain="Prize"))) == ["rest"]


def test_case_3_a_discarded_cycle_out_reward_and_a_cycled_flood_reward_give_nothing():
    state = play(arranged(seat(hand="Prize", subterrain="Seed Clam")), "discard Prize to cycle out", "cycle out Seed")
    assert (scores(state), tokens(state), cards(state, "subterrain discards")) == ([0, 0], (0, 0, 0), ["Prize", "Seed"])


def test_o19_a_surface_card_stays_when_the_cards_below_leave_or_change():
    state = arranged(seat(hand="Grit Fern", subterrain="Clam Newt", surface="Crane"), seat(1, rested=1))
    assert cards(play(state, "discard Grit to cycle out", "cycle out Clam"), "surface 1") == ["Crane"]
    assert cards(play(state, "play Fern in subterrain 1"), "surface 1") == ["Crane"]

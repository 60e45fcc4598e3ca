"""The cookbook's recipes for cards, costs and scoring. Each is played by the test of its name."""

from boardrules import CHANCE

# Drawing and discarding


def test_looting(start):
    game = start(hand="Sample, Purse").next("Red One", "Red Two").play("Sample", "Purse")
    assert (game.cards("hand"), game.cards("discards")) == ("Red One, Red Two", "Purse")
    assert game.offers("play Red One", "play Red Two", "done")


def test_discard_and_redraw(start):
    game = start(hand="Sample, Purse, Bank, Red One").next("Blue One", "Blue Two")
    assert game.play("Sample", "Purse", "Bank", "done").cards("hand") == "Blue One, Blue Two, Red One"


def test_drawing_up_to_a_hand_size(start):
    sizes = [start(f"draw {held}", hand="Sample").play("Sample")("count of hand") for held in (1, 4, 6)]
    assert sizes == [4, 4, 6]


def test_hand_limit(start):
    game = start(tableau="Sample", hand="Red One, Red Two, Blue One, Blue Two").play("done", "Red One", "Blue Two")
    assert (game.cards("hand"), game.player) == ("Blue One, Red Two", 1)
    assert start(tableau="Sample", hand="Purse, Bank, Red One").play("done", "Bank")("count of hand") == 2


def test_new_hands_for_everyone(start):
    game = start(hand="Sample, Purse", hand1="Bank").play("Sample")
    assert (game.each("count of hand"), game.cards("discards")) == ([3, 3, 3], "Bank, Purse")


def test_scrying(start):
    game = start(hand="Sample").next("Red One", "Blue Two").play("Sample")
    assert game.offers("Red One", "Blue Two", "done")
    game.play("Red One", "done")
    assert (game("top of deck"), game("bottom of deck")) == ("Blue Two", "Red One")
    assert game.saw("Blue Two") == [0]


def test_keep_one_of_three(start):
    game = start(hand="Sample").next("Red One", "Blue Two", "Green One").play("Sample", "Blue Two")
    assert (game.cards("hand"), game.cards("discards"), game.saw("Blue Two")) == ("Blue Two", "Green One, Red One", [0])


def test_tutoring(start):
    game = start(hand="Sample").play("Sample")
    assert game.offers("Blue One", "Blue Two", "Blue Three")
    assert (game.play("Blue Two").cards("hand"), game.saw("Blue Two")) == ("Blue Two", [0, 1, 2])


def test_milling(start):
    game = start(hand="Sample").next("Red One", "Blue Two", "Red Two").play("Sample")
    assert (game.cards("discards"), game("score")) == ("Blue Two, Red One, Red Two", 2)


def test_digging(start):
    game = start(hand="Sample").next("Red One", "Blue Two", "Green Two", "Green One").play("Sample")
    assert (game.cards("hand"), game.cards("discards")) == ("Green Two", "Blue Two, Red One")
    assert start("move deck to discards", hand="Sample").play("Sample")("suit of hand") == ["green"]
    barren = start("remove deck where its suit is green, deal 9 from deck to discards", hand="Sample").play("Sample")
    assert barren("[count of hand, count of discards]") == [0, 24]


def test_recovering_a_discard(start):
    game = start(hand="Sample", discards="Purse, Bank").play("Sample", "Purse")
    assert (game.cards("hand"), game.cards("discards")) == ("Purse", "Bank")


def test_trashing(start):
    game = start(hand="Sample, Blue Three").play("Sample")
    assert game.copy().play("decline").cards("hand") == "Blue Three"
    assert (game.play("Blue Three")("coins"), game("box has Blue Three")) == (3, True)


def test_upgrading(start):
    game = start(hand="Sample, Red One, Purse", market="Blue One, Blue Two, Blue Three").play("Sample", "Red One")
    assert game.offers("Blue One", "Blue Two")
    assert (game.play("Blue Two").cards("hand"), game("box has Red One")) == ("Blue Two, Purse", True)


# Choices and combinations


def test_modes(start):
    assert start(hand="Sample").play("Sample").offers("Study", "Work")
    game = start("earn 2", hand="Sample").play("Sample")
    ends = [game.copy().play(mode)("[count of hand, coins, score]") for mode in ("Study", "Work", "Feast")]
    assert ends == [[2, 2, 0], [0, 5, 0], [0, 0, 5]]


def test_ally_bonus(start):
    assert [start(hand="Sample", tableau=ally).play("Sample")("coins") for ally in ("Red One", "Blue One")] == [1, 3]


def test_melds(start):
    game = start(hand="Red One, Red Two, Red Three, Blue One, Green One, Blue Three")
    assert game.cards("deadwood") == "Blue One, Blue Three, Green One"
    assert game.play("meld", "Red One").offers("Red Two", "Red Three", "Blue One", "Green One")
    assert game.play("Red Three", "Red Two", "done")("score") == 3


def test_wild_cards(start):
    game = start(hand="Red One, Blue One, Red Three, Purse").play("meld", "Red Three")
    assert game.offers("Red One", "Blue One", "Purse")
    assert (game.play("Red One", "Purse", "done").cards("tableau"), game("score")) == ("Purse, Red One, Red Three", 3)


def test_two_of_different_kinds(start):
    game = start(hand="Sample", market="Red One, Red Two, Blue One").play("Sample", "Red Two")
    assert game.cards("hand") == "Blue One, Red Two"


def test_playing_a_card_twice(start):
    game = start(hand="Sample, Purse, Bank").play("Sample", "Purse")
    assert (game("coins"), game.cards("tableau")) == (4, "Purse, Sample")


def test_copying(start):
    game = start(hand="Sample", tableau1="Purse", tableau2="Bank").play("Sample", "Purse")
    assert (game.each("coins"), game.cards("tableau of seat 1")) == ([2, 0, 0], "Purse")
    assert start(hand="Sample", tableau1="Sample").play("Sample").offers("done")


def test_i_cut_you_choose(start):
    game = start(hand="Sample").next("Red One", "Red Two", "Red Three").play("Sample", "Red Three", "done")
    assert game.player == 1
    assert game.copy().play("chosen").each("sum of rank of hand * 10 + count of hand") == [32, 31, 0]
    assert (game.play("others").cards("hand"), game.cards("hand of seat 1")) == ("Red Three", "Red One, Red Two")


# Attacks and reactions


def test_random_discard(start):
    game = start(manual_chance=True, hand="Sample, Bank", hand1="Red One, Red One, Red One, Blue One").play("Sample")
    assert (game.player, sorted(odds for _, odds in game.state.chance_outcomes())) == (CHANCE, [0.25, 0.75])
    assert (game.play("Blue One").cards("discards"), game.each("count of hand")) == ("Blue One", [1, 3, 0])


def test_stealing(start):
    game = start("as seat 2: draw 1", hand="Sample")
    loot = game.cards("hand of seat 2")
    game.play("Sample", "seat 2")
    assert (game.cards("hand"), game.cards("hand of seat 2"), game.saw(loot)) == (loot, "", [0, 2])


def test_looking_at_a_hand(start):
    game = start(hand="Sample").next("Red One", "Blue Two").run("draw 2", seat=1).play("Sample", "seat 1", "Red One")
    assert (game.cards("discards"), game.cards("hand of seat 1"), game.saw("Blue Two")) == (
        "Red One",
        "Blue Two",
        [0, 1],
    )


def test_guessing(start):
    game = start(hand="Sample", hand1="Blue One").play("Sample")
    assert [game.copy().play(suit).each("life") for suit in ("red", "blue")] == [[10, 10, 10], [10, 7, 10]]


def test_swapping_hands(start):
    game = start(hand="Sample, Purse", hand2="Red One, Bank").play("Sample", "seat 2")
    assert (game.cards("hand"), game.cards("hand of seat 2")) == ("Bank, Red One", "Purse")


def test_blocking_from_the_hand(start):
    game = start("as seat 2: draw 1", hand1="Sample").run("as each opponent: suffer 3")
    assert game.copy().play("decline")("life of seat 1") == 7
    assert (game.play("Sample").player, len(game.moves)) == (2, 1)
    assert (game.play(game.moves[0]).each("life"), game.cards("hand of seat 1")) == ([10, 10, 7], "Sample")


def test_countering(start):
    game = start(hand="Purse", hand1="Sample").play("Purse")
    assert (game.player, game("seat 1 knows first of hand")) == (1, True)
    assert game.copy().play("decline")("coins") == 2
    assert (game.play("Sample")("coins"), game.cards("discards")) == (0, "Purse, Sample")


def test_a_stack(start):
    game = start(hand="Red One", hand1="Purse", players=2).play("Red One", "Purse", "wait", "wait")
    assert (game.cards("stack"), game.cards("tableau of seat 1")) == ("Red One", "Purse")
    assert game.each("coins > 0") == [False, True]
    assert game.play("wait", "wait").cards("tableau") == "Red One"


def test_ordering_hooks(start):
    game = start("earn 1", tableau="Sample").run("next time buy <card>: earn 2").run("buy top of deck")
    assert [game.copy().play(first)("coins") for first in ("Sample", "earn 2")] == [4, 6]


def test_prevention(start):
    game = start(hand="Sample").play("Sample")
    assert game.copy().run("suffer 1")("life") == 10
    assert [game.run("suffer 3")("life") for _ in range(2)] == [9, 6]


def test_retaliation(start):
    game = start(tableau1="Sample")
    assert game.run("attack seat 2").each("life") == [10, 10, 8]
    assert game.run("attack seat 1").each("life") == [9, 8, 8]


def test_taking_control(start):
    game = start(hand="Sample", tableau1="Bank, Purse").play("Sample", "Bank", "done", "done", "done")
    assert (game.each("coins"), game.cards("tableau of seat 1")) == ([1, 0, 0], "Bank, Purse")


# Lasting effects


def test_income(start):
    game = start(tableau1="Sample")
    assert [game.play("done")("coins of seat 1") for _ in range(4)] == [2, 2, 2, 4]


def test_doubling(start):
    assert [start(tableau=cards).run("earn 3")("coins") for cards in ("Sample", "Sample, Sample")] == [6, 12]


def test_once_a_turn(start):
    game = start(tableau="Sample").run("earn 1").run("earn 1")
    assert game("count of hand") == 1
    assert game.play("done", "done", "done").run("earn 1")("count of hand") == 2


def test_once_between_your_turns(start):
    buy = "buy top of deck"
    game = start(tableau="Sample").play("done").run(buy, seat=1).play("done").run(buy, seat=2)
    assert game("coins") == 1
    assert game.play("done", "done").run(buy, seat=1)("coins") == 2


def test_for_the_rest_of_the_turn(start):
    game = start("earn 3", hand="Sample", market="Red One, Blue One, Green One")
    assert game.play("Sample", "buy Red One", "buy Blue One")("score") == 2
    assert game.play("done", "done", "done", "buy Green One")("score") == 2


def test_delayed_effect(start):
    game = start(hand="Sample").play("Sample")
    assert [game.play("done")("count of hand") for _ in range(6)] == [0, 0, 2, 2, 2, 2]


def test_counters_on_a_card(start):
    game = start(hand="Sample").play("Sample", "done", "done", "done")
    assert game("[sum of charges of tableau, score]") == [1, 0]
    assert (game.play("done", "done", "done")("score"), game.cards("discards")) == (5, "Sample")


def test_leaving_play(start):
    game = start(tableau1="Sample, Purse", hand1="Sample").run("discard tableau of seat 1, discard hand of seat 1")
    assert game.each("score") == [0, 3, 0]


def test_aura(start):
    game = start(tableau="Sample, Red One, Blue Two", tableau1="Red One")
    assert game.each("sum of each strength of it over tableau") == [0 + 3 + 2, 1, 0]
    assert game.run("discard tableau where it is Sample")("sum of each strength of it over tableau") == 1 + 2


def test_silencing(start):
    game = start(hand="Sample", tableau1="Purse").play("Sample")
    assert game.run("trigger played of tableau", seat=1).each("coins") == [0, 0, 0]
    assert game.play("done", "done", "done").run("trigger played of tableau", seat=1)("coins of seat 1") > 0
    assert start(hand="Sample", tableau1="Red Two").play("Sample")("rank of tableau of seat 1") == [0]


def test_exhausting(start):
    game = start(tableau="Red Two, Blue One").play("Red Two")
    assert game("coins") == 2 and game.offers("Blue One", "done")
    assert game.play("done", "done", "done").offers("Red Two", "Blue One", "done")


def test_making_tokens(start):
    game = start(hand="Sample, Sample")
    assert [game.play("Sample")("count of tableau where it is Sprout") for _ in range(2)] == [2, 3]


def test_tucking(start):
    game = start(hand="Sample, Purse, Bank").play("Sample", "Bank")
    assert (game.cards("nest of first of tableau"), game.cards("hand")) == ("Bank", "Purse")
    assert [game.play("done")("score") for _ in range(4)] == [1, 1, 1, 2]


# Costs and markets


def test_cost_reducer(start):
    game = start("earn 1", tableau="Sample", market="Blue One, Blue Three, Red Two")
    assert game.offers("Blue One", "Blue Three", "done")
    assert game.play("Blue One")("coins") == 0
    assert game.each("highest of each price of it over market") == [2, 3, 3]


def test_tax(start):
    game = start("as players: earn 5", hand="Sample", market="Red One, Red Two, Blue One")
    assert game.play("Sample", "buy Red One", "done", "buy Red Two").each("coins") == [4, 2, 5]
    assert game.play("done", "done", "done", "buy Blue One").each("coins") == [4, 1, 5]


def test_alternative_cost(start):
    game = start("earn 1", tableau="Sample", market="Red Two").play("buy Red Two")
    assert game.copy().play("pay 1 coin")("[coins, life]") == [0, 8]
    assert (game.play("life", "life")("[coins, life]"), game.cards("hand")) == ([1, 6], "Red Two")


def test_wild_payment(start):
    game = start("earn 1", market="Red Two, Blue Three")
    assert game.offers("Red Two", "done")
    assert game.play("Red Two", "pay 1 red chip")("[red chips, chips, coins]") == [0, 2, 0]


def test_optional_extra_cost(start):
    game = start("earn 2", hand="Sample").play("Sample")
    assert [game.copy().play(move)("[coins, score]") for move in ("pay", "decline")] == [[0, 4], [2, 1]]
    assert start("earn 1", hand="Sample").play("Sample")("[coins, score]") == [1, 1]


def test_paying_with_cards(start):
    game = start(hand="Sample, Blue One, Blue Two, Blue Three, Red One").play("Sample", "pay", "Blue One", "Blue Three")
    assert (game("score"), game.cards("discards")) == (6, "Blue One, Blue Three")
    game = start(hand="Sample, Blue One, Red One").play("Sample")
    assert len(game.moves) == 1
    assert game.play(game.moves[0])("[score, count of hand]") == [0, 2]


def test_sliding_market(start):
    game = start("earn 2", river="Red One, Red Two, Red Three").next("Blue One")
    assert game.offers("Red One", "Red Two")
    assert (game.play("Red Two")("coins"), game("pieces in river")) == (0, ["Red One", "Red Three", "Blue One"])


def test_upkeep(start):
    game = start("as players: earn 1", tableau="Red One, Red Two, Red Three", tableau1="Purse")
    assert game.play("done", "done", "done").each("[coins, life]") == [[0, 6], [0, 10], [1, 10]]


# Scoring


def test_set_collection(start):
    full = "Red One, Green One, Blue One"
    game = start(tableau=f"{full}, {full}, Red Two", tableau1=full, tableau2="Red Two, Green Two")
    assert game.finish().scores == (14, 7, 0)


def test_growing_sets(start):
    worths = [start(tableau=", ".join(["Red One", *["Green One"] * 4, "Purse"][: 1 + n])).finish() for n in range(6)]
    assert [result.scores[0] for result in worths] == [0, 1, 3, 6, 10, 10]


def test_majorities(start):
    def scores(*coins):
        given = "\n".join(f"as seat {seat}: earn {count}" for seat, count in enumerate(coins))
        return start(given).run("score the majority").each("score")

    assert [scores(1, 5, 3), scores(5, 5, 3), scores(1, 5, 1)] == [[0, 6, 2], [3, 3, 0], [1, 6, 1]]


def test_catching_up(start):
    game = start().run("gain 1", seat=1)
    assert game.each("coins") == [0, 0, 0]
    assert game.play("done", "done", "done").each("coins") == [2, 0, 2]


def test_race_for_an_award(start):
    game = start(tableau="Red One", hand="Purse, Bank", tableau1="Red One, Red Two", hand1="Purse")
    assert game.play("Purse")("score") == 0
    assert game.play("Bank", "done", "Purse").each("score") == [5, 0, 0]


def test_secret_objectives(start):
    game = start("as players: earn 7, then draw 1, then deal 2 from deck to tableau")
    goals = game.each("first of agenda")
    assert [game.saw(goal) for goal in goals] == [[0], [1], [2]]
    assert game.finish().scores == tuple({"Miser": 7, "Builder": 6, "Hoarder": 0}[goal] for goal in goals)
    assert [game.saw(goal) for goal in goals] == [[0, 1, 2]] * 3
    assert start("as players: draw 2").run("as players: trigger scoring of agenda")("sum of score of players") == 6


def test_tie_breaks(start):
    game = start("earn 9\nas opponents: gain 1\nas seat 3: earn 1, then draw 5\nas seat 1: draw 1", players=4)
    assert game.finish().places == (4, 3, 2, 1)

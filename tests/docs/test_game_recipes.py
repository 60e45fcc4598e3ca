"""The cookbook's recipes for dice, turns, bids, endings and boards. Each is played by the test of its name."""


# Dice and luck


def test_pushing_your_luck(start):
    game = start(hand="Sample").next(4, 5, 1, source="d6").play("Sample", "Roll again")
    assert game.copy().play("Stop")("score") == 9
    assert game.play("Roll again")("score") == 0 and game.offers("done")


def test_rerolls(start):
    game = start(hand="Sample").next(1, 6, 2, 5, 1, 3, source="d6")
    assert game.play("Sample", "tray 1", "tray 3", "done", "tray 3", "done")("score") == 5 + 6 + 3


def test_rolling_for_production(start):
    game = start(tableau="Red Two, Blue Two, Red One", tableau2="Green Two").run("as players: set coins to 0")
    assert game.next(2, source="d3").play("done").each("coins") == [2, 0, 1]


def test_bag_building(start):
    game = start(manual_chance=True, hand="Sample").play("Sample")
    assert sorted(odds for _, odds in game.state.chance_outcomes()) == [1 / 3, 2 / 3]
    assert (game.play("Pebble", "Gem")("score"), game.each("count of pouch")) == (5, [3, 2, 2])


# Turn order


def test_extra_turn(start):
    assert start(hand="Sample").play("Sample").turns(5) == [0, 0, 1, 2, 0]


def test_skipping_a_turn(start):
    assert start(hand="Sample").play("Sample").turns(5) == [0, 2, 0, 1, 2]


def test_reversing(start):
    game = start(hand1="Sample, Sample", players=4)
    assert game.turns(8) == [0, 1, 0, 3, 2, 1, 2, 3]


def test_variable_turn_order(start):
    game = start("gain 5\nas seat 2: gain 3").run("gain 9", seat=1)
    assert game.turns(6) == [1, 2, 0, 2, 0, 1]


def test_taking_the_first_player_marker(start):
    assert start(hand1="Sample").turns(9) == [0, 1, 2, 1, 2, 0, 1, 2, 0]


def test_time_track(start):
    game = start()
    assert [game.play(f"work {hours}").player for hours in (3, 1, 3, 1, 1, 1, 2, 1)] == [1, 2, 1, 1, 2, 0, 1, None]


def test_snake_draft(start):
    game = start()
    assert (game.turns(7), game.each("count of hand")) == ([0, 1, 2, 2, 1, 0, None], [2, 2, 2])
    assert game.cards("market") == ""


def test_pick_and_pass(start):
    game = start()
    hands = game.each("hand")
    game.play(hands[0][0], hands[1][0])
    assert game.each("tableau") == [[], [], []]
    game.play(hands[2][0])
    assert game.each("tableau") == [hand[:1] for hand in hands]
    assert [sorted(hand) for hand in game.each("hand")] == [sorted(hands[seat - 1][1:]) for seat in range(3)]
    game.finish()
    assert game.each("[count of hand, count of tableau]") == [[0, 3]] * 3
    assert start().turns(10) == [0, 1, 2] * 3 + [None]


def test_playing_until_all_have_passed(start):
    game = start(hand="Purse", hand2="Red One, Red Two")
    moves = ["Purse", "drop out", "Red One", "drop out", "Red Two", "drop out"]
    assert [game.play(move).player for move in moves] == [1, 2, 0, 2, 2, None]


# Choosing actions


def test_action_points(start):
    game = start().play("build")
    assert game.offers("dig", "done")
    assert game.play("dig").offers("done")
    assert game.play("done", "done", "done", "dig", "dig", "dig")("[coins, score]") == [4, 3]


def test_worker_placement(start):
    game = start().play("Mine", "Square")
    assert game.offers("Library", "Square")
    assert game.play("Square").each("[coins, score, count of home]") == [[3, 0, 1], [0, 1, 1], [0, 1, 1]]
    assert game.offers("Mine", "Library", "Square")
    assert game.play("Library")("count of hand") == 2


def test_rondel(start):
    game = start("earn 2", players=2)
    assert game.play("advance 3")("[coins, life]") == [0, 11] and game.offers("advance 1")
    assert game.play("advance 1", "advance 1").each("[coins, count of hand]") == [[3, 0], [0, 2]]
    assert game.play("advance 1")("score of seat 1") == 2


def test_lead_and_follow(start):
    assert start().play("Banker", "Scholar").each("[coins, count of hand]") == [[2, 1], [1, 2], [1, 1]]


def test_trick_taking(start):
    game = start().run("as players: remove hand")
    for seat, hand in enumerate(["Red One, Green One", "Red Two, Blue Three", "Green Three, Blue One"]):
        game.run(f"for each design in [{hand}]: fetch design to hand", seat=seat)
    assert game.play("Red One").offers("Red Two")
    assert game.play("Red Two").offers("Green Three", "Blue One")
    off_suit, trumped = game.copy().play("Green Three"), game.play("Blue One")
    assert (off_suit.each("score"), off_suit.player) == ([0, 1, 0], 1)
    assert (trumped.each("score"), trumped.player) == ([0, 0, 1], 2)


# Bidding, bargaining and bluffing


def test_open_auction(start):
    game = start().play("bid 1", "withdraw", "bid 3")
    assert game.offers("bid 4", "bid 5", "withdraw")
    assert game.play("bid 4").player == 2
    assert game.play("withdraw").each("[coins, count of hand]") == [[1, 1], [5, 0], [5, 0]]


def test_sealed_bids(start):
    game = start().play("bid 2", "bid 5")
    assert game.saw("bid 5") == [1]
    assert game.play("bid 3").each("[coins, count of hand]") == [[5, 0], [2, 1], [5, 0]]
    assert start().play("bid 1", "bid 4", "bid 4").each("coins") == [5, 1, 5]


def test_trading(start):
    game = start("as seat 2: earn 4", hand="Sample, Purse, Bank").play("Sample", "Bank", "seat 2", "3")
    assert game.player == 2
    assert game.copy().play("decline").each("[coins, count of hand]") == [[0, 2], [0, 0], [4, 0]]
    assert (game.play("pay").each("coins"), game.cards("hand of seat 2")) == ([3, 0, 1], "Bank")


def test_voting(start):
    game = start(players=4).play("approve", "reject", "approve")
    assert game.saw("reject") == [1]
    assert [game.copy().play(vote).each("coins") for vote in ("approve", "reject")] == [[2] * 4, [0] * 4]


def test_bluffing(start):
    game = start(hand="Red One")
    assert game.copy().play("blue", "Believe").each("coins") == [3, 0, 0]
    assert game.copy().play("blue", "Challenge").each("life") == [7, 10, 10]
    assert game.play("red", "Challenge").each("life") == [10, 7, 10]


def test_hidden_roles(start):
    game = start(players=4)
    spies = game("players where its identity has Spy")
    assert (len(spies), game.cards("roles"), game.saw("Spy")) == (2, "", spies)
    for seat in range(4):
        guesses = {tuple(game.state.resample(seat, seed).evaluate("your team", seat=seat)) for seed in range(12)}
        assert len(guesses) == (1 if seat in spies else 3)
    assert game.run("win", seat=spies[0]).state.result.winners == tuple(spies)


def test_hints(start):
    game = start(players=2).play("hint red to seat 1")
    cards = [slot.pieces[0] for slot in game.state.view(1).seats[1].zones["rack"].slots]
    assert [card.name for card in cards] == [None] * 3
    assert ["Red One" in card.could_be for card in cards] == [suit == "red" for suit in game("suit of rack of seat 1")]


def test_stealing_a_resource(start):
    game = start("add 2 to blue gems of seat 1", hand="Sample").play("Sample")
    assert game.each("blue gems") == [1, 1, 0]
    assert game.saw("blue gems of seat 1 falls") == [1]
    assert game.saw("blue gems of seat 0") == [0]


# Ending the game


def test_finishing_the_round(start):
    game = start()
    assert game.turns(4) == [0, 1, 2, 0]
    assert game.run("gain 10", seat=1).turns(3) == [1, 2, None]


def test_one_last_turn_each(start):
    game = start()
    assert game.turns(4) == [0, 1, 2, 0]
    assert game.run("gain 10", seat=1).turns(4) == [1, 2, 0, None]


def test_sudden_victory(start):
    assert start(hand="Sample", tableau="Blue One, Red One").play("Sample").player == 0
    game = start("as seat 1: gain 50", hand="Sample", tableau="Blue One, Green One").play("Sample")
    assert game.state.result.winners == (0,)


def test_elimination(start):
    game = start().run("suffer 9", seat=2).run("suffer 10", seat=1)
    assert game.turns(4) == [0, 2, 0, 2]
    assert game.copy().run("as each player: suffer 10").finish().places == (1, 3, 1)
    assert game.run("suffer 12").finish().places == (2, 3, 1)


def test_teams(start):
    result = start("gain 5\nas seat 1: gain 3\nas seat 3: gain 4", players=4).finish()
    assert (result.scores, result.winners) == ((5, 7, 5, 7), (1, 3))
    assert start("gain 5, eliminate seat 1", players=4).finish().scores == (5, 0, 5, 0)


def test_co_operation(start):
    assert [start(f"gain {points}\nas seat 1: gain 5").finish().winners for points in (4, 5)] == [(), (0, 1, 2)]
    assert start("as seat 1: gain 10, eliminate you").finish().winners == (0, 1, 2)
    assert start(players=2).turns(7) == [0, 1] * 3 + [None]


def test_losing_together(start):
    endings = ("gain 9", "gain 5\nas seat 1: gain 5", "as seat 2: suffer 10")
    assert [start(given).finish().winners for given in endings] == [(), (0, 1, 2), ()]


def test_clearing_the_table(start):
    game = start(hand="Sample", tableau="Red One", tableau1="Sample, Purse").play("Sample")
    assert (game.each("score"), game("count of tableau of players")) == ([3, 3, 0], 0)


def test_cutting_in(start):
    game = start(market="Purse", tableau2="Sample").play("Purse", "next turn")
    assert game.turns(4) == [0, 2, 1, 2]


# Boards and maps


def test_area_control(start):
    game = start()
    assert game.copy().play("Coast", "Coast", "Hills", "Coast", "Hills", "Hills").each("score") == [5, 0, 3]
    assert game.play("Coast", "Coast", "Coast", "Hills", "Hills", "Coast").each("score") == [0, 0, 5]


def test_tile_laying(start):
    game = start(players=2).run("remove land").run("fetch Red One to slot 1 by 1 of land")
    game.run("for each design in [Red Two, Blue Three]: fetch design to hand").run("fetch Blue Two to hand", seat=1)
    assert game.offers("Red Two on land b1", "Red Two on land a2")
    assert game.play("b1").offers("land c1", "land b2")
    assert game.play("c1", "Blue Three on land d1").each("score") == [2 + 2, 1]


def test_hex_regions(start):
    game = start(players=2, hand="Red One, Red Two, Red Three, Blue One")
    game.play("Red One on land 0,0", "pass", "Blue One on land 1,0", "pass", "Red Two on land 1,-1", "pass")
    assert len(game.moves) == 9
    assert game.play("Red Three on land 2,0").finish().scores == (2 + 1, 0)


def test_corners_and_edges(start):
    game = start(players=2).play("pave lanes c3 east", "settle sites c3 southeast")
    assert game.each("coins") == [0, 3]
    assert "settle sites c3 south" not in game.moves
    game.play("pave lanes c3 southeast", "pave lanes c1 east", "pave lanes c3 southwest")
    assert game("longest trail along roads") == 3
    assert game.finish().scores[0] == 2


def test_turning_tiles(start):
    game = start(players=2).play("Gate on land 0,0 facing north")
    assert [move for move in game.moves if "0,-1" in move] == ["lay Gate on land 0,-1 facing south"]
    assert game.play("Bend on land 1,0 facing west").each("score") == [1, 2]


def test_polyominoes(start):
    game = start(players=2)
    assert len(game.moves) == 8 * 6 + 9
    game.play("Square on quilt b2", "Square on quilt a1")
    assert len(game.moves) == 8
    assert game.finish().scores == (8, 8)


def test_dominoes(start):
    game = start(players=2).play("Shore on shire 0,0 facing south", "Farm on shire 0,0 facing south")
    assert game.each("[crowns on (centre of shire), yield of water]") == [[2, 2], [0, 0]]
    game.play("Farm on shire 2,0 facing north", "Shore on shire 2,0 facing north")
    assert game.finish().scores == (3 * 1 + 1 * 2, 3 * 1 + 1 * 2)


def test_sliding_in_a_line(start):
    game = start(players=2)
    assert game.offers("east to board b1", "south to board a2", "south to board a3", "south to board a4")
    assert game.play("board b1").each("score") == [1, 0]


def test_moving_on_a_map(start):
    game = start("earn 5\nas seat 1: earn 1")
    assert game.offers("Ford", "Abbey", "Mill")
    assert game.play("Abbey").offers("Ford")
    assert (game("coins"), game("location")) == (3, "Abbey")

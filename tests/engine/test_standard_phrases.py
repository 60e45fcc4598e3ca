"""Each entry of grammar/phrases.yaml, under the words by which it is listed there."""

from pathlib import Path

import pytest
import yaml

from tests.engine.sandbox import begin, run, sandbox, value

GAME = """
    automatic players: {2: 0, 3: 1}
    piece types:
      ship: {owned: yes, starts in: dock}
    pieces:
      ship: [{name: Sloop}]
      card: [{name: Jack, rank: 5, starts in: box, text: "played: gain 5\\nplayed: pay 9 score: mark 1"}]
    zones:
      dock: {kind: area, of: player}
      hold: {kind: area, of: ship}
      market: {kind: row, size: 3, refill: deck, abilities: [visited], slots: [{name: 1, visited: gain 4}]}
      board: {kind: grid, columns: 3, rows: 2}
    counters: {coin(s): {of: player, supply: 5}}
    variables: {leader: player}
    dice: {loaded: [4, 4]}
"""
GIVEN = """
    fetch Ace to discards, fetch Two to discards, fetch King to discards
    fetch Jack to table, fetch Ace to market 2, fetch Ace to hold of first of dock
    add 2 to coins
"""
# The deck is left with one Two.
JACK, KING = "first of table", "top of discards"

VERBS = {
    "move <piece> to <zone>": (f"move {KING} to market", 1, "pieces in market", ["King", "Ace"]),
    "put <piece> under <zone>": (f"put {JACK} under discards", 1, "discards", ["King", "Two", "Ace", "Jack"]),
    "remove <piece>": (f"remove {KING}", 1, "box", ["King"]),
    "create <design> in <zone>": ("remove discards, create Two in hand", 1, "hand", ["Two"]),
    "fetch <design> from <source: zone> to <zone>": ("fetch Two from discards to hand", 1, "discards", ["King", "Ace"]),
    "fetch <design> to <zone>": ("fetch Two to hand", 1, "deck", []),
    "deal <n> from <source: zone> to <zone>": ("deal 2 from discards to board", 2, "pieces in board", ["King", "Two"]),
    "fill <zone> from <source: zone>": ("fill market from discards", 2, "pieces in market", ["King", "Ace", "Two"]),
    "refill <zone>": ("refill deck", 3, "count of deck", 4),
    "shuffle <zone>": ("shuffle discards", None, "top of discards", None),
    "shuffle <piece> into <zone>": (f"shuffle {JACK} into deck", 1, "top 2 of deck + table", []),
    "shuffle <source: zone> into <zone>": ("shuffle discards into deck", 3, "top 2 of deck + discards", []),
    "swap <zone> with <other: zone>": ("swap market 2 with board a1", None, "pieces in board a1", ["Ace"]),
    "reveal <pieces>": ("reveal deck", 1, "players where it knows first of deck", [0, 1]),
    "show <pieces> to <player>": ("show deck to seat 1", 1, "players where it knows first of deck", [1]),
    "look at <pieces>": ("look at top of deck", 1, "players where it knows top of deck", [0]),
    "announce which of <pieces> match(es) <designs>": ("announce which of top 2 of deck match Ace", 2, "score", 0),
    "tell <player> which of <pieces> match(es) <designs>": (
        "tell seat 1 which of top of deck matches Ace",
        1,
        "players where it knows top of deck",
        [],
    ),
    "give control of <piece> to <player>": ("give control of dock to seat 1", None, "controller of first of dock", 1),
    "trigger <name: ability name> of <piece>": (f"trigger played of {JACK}", 2, "score", 5),
    "trigger <name: ability name> of <slot>": ("trigger visited of market 1", 1, "score", 4),
    "use <ability>": (f"use first of played abilities of {JACK}", None, "score", 5),
    "add <n> to <counter>": ("add 9 to coins", 3, "coins", 5),
    "subtract <n> from <counter>": ("subtract 9 from coins", 2, "coins", 0),
    "transfer <n> from <source: counter> to <counter>": ("transfer 9 from coins to score", 2, "[coins, score]", [0, 2]),
    "set <counter> to <value: number>": ("set coins to 9", None, "coins", 5),
    "set <variable: variable of any> to <value: any>": ("set leader to seat 1", None, "leader", 1),
    "transfer all <source: counter> to <counter>": ("transfer all coins to score", 2, "[coins, score]", [0, 2]),
    "pass <zones> along": ("pass [table, hand, deck] along", None, "table + hand", ["Two", "Jack"]),
    "sit out": ("sit out", None, "players still in", [1]),
    "roll <die>": ("roll loaded", 4, "score", 0),
    "eliminate <player>": ("eliminate seat 1", 1, "players", [0]),
    "give <player> an extra turn": ("give you an extra turn, stop turn", None, "round", 1),
    "give <player> the next turn": ("give you the next turn, stop turn", None, "round", 1),
    "do nothing": ("do nothing", None, "coins", 2),
}

VALUES = {
    "yes": {"yes": True},
    "<counter> as it was": {"coins as it was": 2},
    "<variable: variable of any> as it was": {"leader as it was": None},
    "no": {"no": False},
    "nothing": {"top of hand is nothing": True},
    "nobody": {"leader is nobody": True, "you is nobody": False},
    "<one: any> is <other: any>": {f"{KING} is King": True, f"{KING} is {JACK}": False, f"{KING} is not Ace": True},
    "<one: any> is in <things: list of any>": {f"{KING} is in discards": True, "3 is in [1, 2]": False},
    "<things: list of any> has <one: any>": {
        "discards has King": True,
        "table has King": False,
        "table has not King": True,
    },
    "<things: list of any> is empty": {"hand is empty": True, "market is empty": False},
    "any of <things: list of any>": {"any of hand": False, "any of deck": True},
    "none of <things: list of any>": {"none of hand": True, "none of deck": False},
    "count of <things: list of any>": {"count of (discards + table - market)": 4},
    "sum of <numbers>": {"sum of rank of discards": 12, "sum of [-1, -1]": -2, "sum of (0 - 1)": -1},
    "highest of <numbers>": {"highest of [-3, -1]": -1, "highest of rank of hand": 0},
    "lowest of <numbers>": {"lowest of rank of discards": 1, "lowest of rank of hand": 0},
    "remainder of <number> by <divisor: number>": {"remainder of 7 by 3": 1, "remainder of (-7) by 3": 2, "-7 / 3": -3},
    "<low: number> to <high: number>": {"2 to 4": [2, 3, 4], "2 to 1": []},
    "<things: list of any> is all the same": {
        "[2, 2] is all the same": True,
        "rank of hand are all the same": True,
        "rank of discards is all the same": False,
        "[seat 0, seat 1] is not all the same": True,
    },
    "<things: list of any> is all different": {
        "rank of discards are all different": True,
        "[1, 2, 1] is all different": False,
    },
    "<numbers> fit(s) a run of <length: number>": {
        "[5, 3] fit a run of 3": True,
        "[6, 3] fit a run of 3": False,
        "[3, 3] fit a run of 3": False,
        "rank of hand fits a run of 3": True,
    },
    "the only one of <things: list of any>": {
        "the only one of table": "Jack",
        "rank of the only one of table": 5,
        "the only one of discards": None,
        "the only one of players with most its coins": 0,
        "the only one of players with most its score is nobody": True,
    },
    "first of <things: list of any>": {"first of discards": "King", "first of hand": None, "first of (2 to 1)": 0},
    "last of <things: list of any>": {"last of discards": "Ace", "last of hand": None},
    "entry <number> of <things: list of any>": {"entry 2 of discards": "Two", "entry 0 of discards": None},
    "position of <one: any> in <things: list of any>": {"position of 5 in [4, 5, 5]": 2, "position of 1 in [4]": 0},
    "different <things: list of any>": {"different [3, 1, 3]": [3, 1]},
    "reversed <things: list of any>": {"reversed discards": ["Ace", "Two", "King"]},
    "<things: list of any> with most <key: number>": {
        "discards with most its rank": ["King"],
        "players with most its score": [0, 1],
    },
    "<things: list of any> with least <key: number>": {
        "discards with least its rank": ["Ace"],
        "hand with least its rank": [],
    },
    "<things: list of any> sorted by <key: number>": {
        "(table + discards) sorted by its rank": ["Ace", "Two", "Jack", "King"]
    },
    "<things: list of any> weighted by <key: number>": {"(1 to 4) weighted by (it - 2)": [3, 4, 4]},
    "each <key: number> over <things: list of any>": {"each (its rank * 2) over discards": [18, 4, 2]},
    "box": {"count of box": 0},
    "top of <zone>": {"top of discards": "King", "top of deck": None},
    "top <number> of <zone>": {"top 2 of discards": ["King", "Two"], "top 0 of discards": [], "top 2 of deck": []},
    "bottom of <zone>": {"bottom of discards": "Ace", "bottom of deck": None, "bottom of hand": None},
    "pieces in <zones>": {"pieces in [table, market]": ["Jack", "Ace"]},
    "room in <zone>": {"room in market": 2, "room in market 2": 0},
    "<zone> is full": {"market 2 is full": True, "market is full": False, "deck is full": False},
    "<zone> is exhausted": {"hand is exhausted": True, "deck is exhausted": False},
    "zone of <piece>": {"zone of first of market is market": True, f"zone of {KING} is deck": False},
    "slot of <piece>": {"slot of first of market": "market 2", f"slot of {KING}": None},
    "design of <piece>": {"design of first of market is design of bottom of discards": True},
    "owner of <piece>": {"owner of first of dock of seat 1": 1, f"owner of {JACK}": None},
    "controller of <piece>": {f"controller of {JACK}": 0, f"controller of {KING}": None},
    "carrier of <piece>": {"carrier of first of hold of first of dock": "Sloop", f"carrier of {KING}": None},
    "<player> knows <piece>": {f"seat 1 knows {JACK}": True, "you knows first of deck": False},
    "<name: ability name> abilities of <piece>": {f"count of played abilities of {JACK}": 2},
    "<name: ability name> abilities of <slot>": {
        "each count of visited abilities of it over slots of market": [1, 0, 0]
    },
    "<ability> is usable": {f"count of played abilities of {JACK} where it is usable": 1},
    "slots of <zone>": {"slots of market": ["market 1", "market 2", "market 3"]},
    "slot <number> of <zone>": {"slot 4 of board": "board a2", "slot 4 of market": None},
    "slot <column: number> by <row: number> of <zone>": {
        "slot 3 by 1 of board": "board c1",
        "slot 4 by 1 of board": None,
        "slot 1 by 0 of board": None,
    },
    "number of <slot>": {"number of board b2": 5},
    "column of <slot>": {"column of board c2": 3},
    "row of <slot>": {"row of board c2": 2},
    "neighbours of <slot>": {"neighbours of board a1": ["board b1", "board a2"]},
    "column <number> of <zone>": {"column 2 of board": ["board b1", "board b2"], "column 4 of board": []},
    "row <number> of <zone>": {"row 2 of board": ["board a2", "board b2", "board c2"], "row 0 of board": []},
    "distance from <slot> to <other: slot>": {
        "distance from board a1 to board c2": 3,
        "distance from board a1 to market 1": -1,
    },
    "slots joined to <slot> through <slots>": {
        "count of slots joined to board a1 through (column 1 of board + column 3 of board)": 2
    },
    "<piece> is face up": {f"{JACK} is face up": True, "first of deck is face up": False},
    "turns taken": {"turns taken": 0},
    "outcome": {"outcome": 0},
    "<number> <counter>": {"2 coins": "2 coins"},
    "<cost> is affordable": {"2 coins is affordable": True, "3 coins is affordable": False},
    "supply of <counter>": {"supply of coins": 3},
}

# As seat 2 sees three players and an automatic one, with seat 1 eliminated.
PLAYERS = {
    "players": {"players": [0, 2, 3]},
    "each player": {"each player": [2, 3, 0]},
    "all players": {"all players": [0, 1, 2, 3]},
    "opponents of <player>": {"opponents of seat 0": [2, 3]},
    "all of <things: list of any>": {
        "all of players where it is not eliminated": True,
        "all of players where it is you": False,
    },
    "opponents": {"opponents": [3, 0]},
    "each opponent": {"each opponent": [3, 0]},
    "players from <player>": {"players from seat 1": [2, 3, 0]},
    "player after <player>": {"player after seat 0": 2, "player after seat 3": 0, "player after nobody": None},
    "player before <player>": {"player before you": 0, "player before seat 0": 3},
    "seat <number>": {"seat 3": 3, "seat (2 + 2)": None},
    "players still in": {"players still in": [0, 2, 3]},
    "player count": {"player count": 3},
    "<player> is eliminated": {"all players where it is eliminated": [1]},
    "<player> is automatic": {"all players where it is automatic": [3]},
}


def arranged(**settings):
    return begin(sandbox(GAME), GIVEN, **settings)


@pytest.mark.parametrize("pattern", VERBS)
def test_verb(pattern):
    text, result, question, answer = VERBS[pattern]
    state = run(arranged(), text if result is None else f"{text}, then set trail to that many")
    assert (value(state, "trail"), value(state, question), state.player) == (result or 0, answer, 0)


@pytest.mark.parametrize("pattern", VALUES)
def test_value(pattern):
    state = arranged()
    assert {text: value(state, text) for text in VALUES[pattern]} == VALUES[pattern]


@pytest.mark.parametrize("pattern", PLAYERS)
def test_value_about_players(pattern):
    state = run(arranged(players=3), "eliminate seat 1")
    assert {text: value(state, text, seat=2) for text in PLAYERS[pattern]} == PLAYERS[pattern]


def test_a_random_one_is_any_member():
    assert {value(begin(None, "gain a random one of [3, 5, 8]", seed=seed), "score") for seed in range(20)} == {3, 5, 8}


def test_a_roll_is_a_value_in_an_effect():
    assert value(run(arranged(), "gain a roll of loaded + 1"), "score") == 5


def test_the_longest_line_is_of_one_design():
    state = run(arranged(), "fetch Two to board a1, fetch King to board b1")
    run(state, "fetch Two from discards to board b2, fetch Ace to board c2")
    assert value(state, "each longest line through it over slots of board") == [2, 1, 0, 0, 2, 1]


@pytest.mark.parametrize(("text", "winners"), [("win", (0,)), ("declare opponents the winners", (1, 2))])
def test_an_outright_win_ends_the_game_whatever_the_ranking_says(text, winners):
    state = begin(None, f"add 5 to score of seat 1, {text}, mark 1", players=3)
    assert (state.result.winners, value(state, "trail")) == (winners, 0)


def test_every_standard_phrase_is_tested_here():
    listed = yaml.load((Path(__file__).parents[2] / "grammar/phrases.yaml").read_text("utf-8"), yaml.CBaseLoader)
    # Those that only some games have are tested with maps and tiles.
    listed = {name: [one for one in some if "needs" not in some[one]] for name, some in listed.items()}
    assert set(listed["verbs"]) == {*VERBS, "win", "declare <players> the winner(s)"}
    apart = ("a random one of <things: list of any>", "a roll of <die>", "longest line through <slot>")
    apart += tuple(
        one for one in listed["values"] if one.startswith(("groups ", "sets ", "runs ", "best ", "members of <gr"))
    )
    apart += ("each <key: cost> over <things: list of any>",)  # These are in test_groups.py.
    assert set(listed["values"]) == {*VALUES, *PLAYERS, *apart}


def test_a_games_phrase_takes_the_place_of_a_standard_one():
    state = begin(sandbox("phrases: {remove <piece>: discard piece}"), "draw 2, remove hand")
    assert value(state, "[count of discards, count of box]") == [2, 0]


def test_moves_in_bulk_are_not_heard_as_moves():
    state = begin(sandbox("rules: 'after move: mark 1'"), "shuffle deck into table, swap table with hand")
    assert value(state, "[trail, count of hand]") == [0, 6]

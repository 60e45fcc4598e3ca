import pytest

from boardrules import RuleError
from tests.engine.sandbox import begin, known_to, outlook, run, sandbox, value
from tests.tiny import play, texts

PHRASES = """
    phrases:
      boast <n>: mark 1, gain 1
      half of <n>: result is n / 2
      "descend <depth: number>": "if depth > 0: descend depth - 1, then add 1 to trail"
"""


@pytest.mark.parametrize(
    ("text", "trail"),
    [
        ("mark 1; mark 2. mark 3 then mark 4", 1234),
        ("if score > 0: mark 1\nelse if score = 0: mark 2\notherwise: mark 3", 2),
        ("mark 1 if score > 0, mark 2 if score = 0", 2),
        ("repeat 3 times: mark 1", 111),
        ("mark 1 twice, mark 2 3 times", 11222),
        ("repeat -1 times: mark 1", 0),
        ("gain 2\nrepeat score times: gain 1, mark 1", 11),
        ("repeat while trail < 50: mark 1", 111),
        ("repeat until trail > 50: mark 7", 77),
        ("draw 2\nfor each card in hand: draw 1, mark 1", 11),
        ("as seat 1:\n  as each player: mark position of you in players\n  gain 1\nmark score + 5", 215),
        ("as nobody: mark 1", 0),
        ("let x be 1\nrepeat 3 times: let x be x * 2\nmark x", 8),
        ("choose card from table, discard card, mark 1", 1),
        ("discard top of discards, move top of discards to hand, mark that many + 1", 1),
        ("draw 4, draw 4, mark that many", 2),
        ("repeat 3 times: gain 2\nmark that many", 6),
        ("if yes: gain 5, gain 2\nmark that many", 2),
        ("gain 5\nif no: gain 2\nmark that many + 1", 1),
        ("draw 3, move hand to table, mark that many", 3),
        ("draw 2\nas each player: gain that many\nmark that many", 4),
        ("boast 7, mark that many", 17),
        ("half of 7, mark that many", 3),
        ("draw 2, gain 3 per hand, mark that many", 6),
        ("descend 3000", 3000),
    ],
)
def test_statements_and_their_results(text, trail):
    assert value(begin(sandbox(PHRASES), text), "trail") == trail


def spread(text):
    return begin(None, "fetch Ace to table, fetch Two to table, fetch King to table", text)


def test_choose_runs_its_block_or_else_the_other():
    text = "may choose card from table: gain 1, mark rank of card\nelse: mark 5"
    assert texts(spread(text)) == ["choose Ace", "choose Two", "choose King", "decline"]
    assert [value(play(spread(text), move), "trail") for move in ("choose King", "decline")] == [9, 5]


@pytest.mark.parametrize(
    ("quantity", "moves", "trail"),
    [
        ("2", ["choose King", "choose Ace"], 912),
        ("5", ["choose King", "choose Two"], 9213),
        ("up to 2", ["choose Two", "done"], 21),
        ("up to 2", ["choose Two", "choose Ace"], 212),
        ("any number of", ["done"], 0),
        ("any number of", ["choose Ace", "choose Two", "choose King"], 1293),
    ],
)
def test_several_picks_are_made_singly_and_none_twice(quantity, moves, trail):
    state = play(spread(f"choose {quantity} cards from table: gain 1, mark rank of card\nmark count of cards"), *moves)
    assert (value(state, "trail"), texts(state)) == (trail, ["wait", "dig"])


def test_a_pick_whose_block_is_one_verb_is_named_by_it():
    assert texts(spread("choose card from table: discard card")) == ["discard Ace", "discard Two", "discard King"]


def test_picks_without_a_block_count_as_the_result():
    assert value(play(spread("choose up to 3 cards from table, gain that many"), "choose Ace", "done"), "score") == 1


def test_both_of_two_copies_can_be_picked():
    state = begin(None, "repeat 3 times: fetch Ace to table", "choose 2 cards from table, discard cards")
    assert value(state, "[count of table, count of discards]") == [1, 2]


def test_options_are_named_by_their_text_or_label_and_guarded_by_their_if_or_pay():
    text = 'let x be 4\nchoose one:\n  gain x\n  "Rest": mark 1\n  if score > 0: mark 2\n  pay 1 score: mark 3'
    assert texts(begin(None, text)) == ["gain 4", "Rest"]
    assert len(texts(begin(None, "gain 1", text))) == 4
    assert value(play(begin(None, text), "Rest"), "trail") == 1


def test_may_runs_else_when_declined():
    states = (play(begin(None, "may mark 1\nelse: mark 2"), move) for move in ("mark 1", "decline"))
    assert [value(state, "trail") for state in states] == [1, 2]


def test_a_choice_with_one_public_answer_is_made_for_the_player_but_a_turn_is_not():
    assert value(spread("choose card from table where its suit is blue: mark rank of card"), "trail") == 9
    assert texts(begin(sandbox("phases: {round: {turns: players, actions: wait}}"))) == ["wait"]


@pytest.mark.parametrize(
    "text",
    [
        "let total be sum of rank of hand\nmay: if total > 5: gain 1",
        "let blues be hand where its suit is blue\nchoose card from blues: discard card",
        "choose one:\n  if any of hand where its suit is blue: gain 1\n  gain 2",
    ],
)
def test_a_choice_that_follows_from_a_secret_is_always_asked(text):
    def asked(card):
        state = begin()
        state.force("deck", card)
        return known_to(run(state, "draw 1", text, seat=1), 0)

    assert asked("King") == asked("Ace")


def test_any_player_can_be_asked_out_of_turn():
    state = begin(None, "as each opponent: may gain 1", players=3)
    assert [state.player, play(state, "gain 1").player, play(state, "decline").player] == [1, 2, 0]
    assert value(state, "[score, score of seat 1, score of seat 2]") == [0, 1, 0]


def test_an_actions_moves_come_from_its_parameters_and_condition():
    game = sandbox("""
        actions:
          "name <suit> for <player>": {if: player is not you, do: do nothing}
          "pair <low: number> with <high: number>": {choose: {low: 1 to 2, high: low to 2}, do: gain 1 / (high - low)}
          toggle <flag>: do nothing
        phases: {round: {turns: players, actions: [name, pair, toggle]}}
    """)
    state = begin(game)
    assert sorted(texts(state)) == [
        "name blue for seat 1",
        "name red for seat 1",
        "pair 1 with 1",
        "pair 1 with 2",
        "pair 2 with 2",
        "toggle no",
        "toggle yes",
    ]
    with pytest.raises(RuleError, match="divides by zero"):
        state.play("pair 1 with 1")


def test_whether_an_action_is_legal_cannot_depend_on_a_secret():
    game = sandbox("actions: {wait: {if: any of hand of seat 0 where its rank > 1, do: gain 1}}")
    with pytest.raises(RuleError, match="seat 1 may choose depends on something that it cannot see"):
        play(begin(game), "dig")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("repeat while yes: do nothing", "not ended after 2,000 steps"),
        ("gain count of (1 to 1000000000000)", "not ended after working out"),
        ("repeat 70 times: mark 1", "64 bits"),
        ("gain 9223372036854775807, gain 1", "64 bits"),
        ("gain 1 / score / 0", "divides by zero"),
        ("gain remainder of 1 by 0", "divides by zero"),
    ],
)
def test_a_fault_names_its_line_and_leaves_the_state_as_it_was(text, message):
    state = begin(None, "draw 1", budget=2000)
    before = outlook(state), state.trace()
    with pytest.raises(RuleError, match=rf"(?s){message}.*:2"):
        state.run(f"draw 1\n{text}", seat=0)
    assert (outlook(state), state.trace()) == before


def test_a_game_cannot_pass_its_declared_length():
    state = play(begin(sandbox("limits: {moves per game: 2}")), "wait", "wait")
    with pytest.raises(RuleError, match="after 2 moves"):
        state.play("wait")


def test_the_budget_is_for_each_move():
    state = begin(sandbox("actions: {wait: 'repeat 20 times: gain 1'}"), budget=100)
    assert play(state, *["wait"] * 6).result.scores == (60, 60)

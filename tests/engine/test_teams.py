"""Who wins together."""

import pytest

import boardrules
from tests.tiny import play, texts, tiny

TABLE = """
    name: Table
    players: 2-5
    team: {team}
    enumerations: {{side: [sun, moon]}}
    piece types: {{card: {{starts in: roles}}}}
    pieces: {{card: [{{name: Spy}}, {{name: Guard, copies: 3}}]}}
    zones: {{roles: deck, role: hand}}
    counters: {{score: {{of: player}}}}
    variables: {{banner: {{type: side, of: player}}}}
    values: {{parity: remainder of (position of you in all players) by 2}}
    actions:
      claim: win
      concede: declare rivals the winners
      finish: stop phase
      wait: do nothing
    phases:
      setup: "as each player: deal 1 from roles to role"
      play: {{turns: players, until: no, actions: [claim, concede, finish, wait]}}
    ranking: {{points: {{most: score}}}}
"""


def start(team, players=4, text=None, seed=1):
    state = tiny(TABLE.format(team=team)).start(players, seed=seed)
    if text:
        state.run(text, seat=0)
    return state


def spy(state):
    return next(seat for seat in range(state.players) if state.evaluate("role has Spy", seat=seat))


def test_partners_share_an_outright_win():
    state = play(start("parity"), "wait", "claim")
    assert (state.result.winners, state.result.teams) == ((1, 3), ((0, 2), (1, 3)))
    assert "the game is won by seat 1, seat 3" in [event.text for event in state.log(0)]


def test_a_team_is_ranked_where_its_best_member_is():
    state = play(start("parity", text="add 5 to score of seat 2, add 4 to score of [seat 1, seat 3]"), "finish")
    assert (state.result.places, state.result.scores, state.result.decided_by) == ((1, 3, 1, 3), (0, 4, 5, 4), "points")


def test_an_eliminated_partner_still_wins():
    state = start("parity", text="eliminate seat 2")
    assert state.evaluate("[count of partners, count of your team]", seat=0) == [0, 2]
    assert play(state, "claim").result.winners == (0, 2)


def test_the_words_for_teams():
    state = start("parity", 5)
    words = ("your team", "team of seat 1", "partners", "partners of seat 1", "rivals", "rivals of seat 3")
    assert [state.evaluate(one, seat=2) for one in words] == [[0, 2, 4], [1, 3], [4, 0], [3], [3, 1], [4, 0, 2]]


def test_whoever_has_no_team_plays_alone():
    state = start("banner", text="as [seat 1, seat 3]: set banner to moon")
    assert play(state, "claim").result.teams == ((0,), (1, 3), (2,))


@pytest.mark.parametrize(("move", "winners"), [("claim", (0, 1, 2)), ("concede", ()), ("finish", (0, 1, 2))])
def test_everyone_wins_or_loses_together(move, winners):
    assert play(start("everyone", 3, "add 1 to score"), move).result.winners == winners


def test_automatic_players_are_not_on_the_team_of_everyone():
    game = tiny(TABLE.format(team="everyone") + "    automatic players: 1\n")
    assert play(game.start(2, seed=1), "claim").result.teams == ((0, 1), (2,))


def test_a_hidden_role_decides_the_result_and_is_redrawn_in_a_resample():
    state = start("role has Spy")
    guard = (spy(state) + 1) % 4
    assert {spy(state.resample(guard, seed)) for seed in range(20)} == set(range(4)) - {guard}
    state.run("win", seat=guard)
    assert set(state.result.winners) == set(range(4)) - {spy(state)}


def test_a_choice_cannot_depend_on_a_hidden_team():
    text = TABLE.replace("wait: do nothing", "wait: {{if: count of partners > 1, do: do nothing}}")
    assert "wait" in texts(tiny(text.format(team="parity")).start(5, seed=1))
    with pytest.raises(boardrules.RuleError) as error:
        tiny(text.format(team="role has Spy")).start(4, seed=1)
    assert error.value.kind == "secret"


def test_a_games_own_words_come_first():
    text = TABLE.format(team="team").replace("banner:", "team:").replace("values: {", "values: {partners: 7, ")
    state = tiny(text).start(2, seed=1)
    state.run("as players: set team to sun", seat=0)
    assert [state.evaluate(one, seat=0) for one in ("team of seat 1", "partners", "count of rivals")] == [
        "sun",
        7,
        0,
    ]


@pytest.mark.parametrize("team", ["opponents", "role"])
def test_a_team_is_told_by_one_plain_value(team):
    with pytest.raises(boardrules.LoadError, match="cannot tell which team"):
        start(team)


def test_a_team_cannot_be_defined_by_itself():
    with pytest.raises(boardrules.LoadError, match="who is on a team"):
        start("count of partners")

"""Bots, reports and adapters know who wins together."""

import pytest

from boardrules.adapters.episodes import NUMBERS, encode
from boardrules.bots import Greedy, Mcts, ask
from boardrules.simulation import Plan, Totals
from tests.rule_sets import load
from tests.tiny import play, tiny

GIFTS = """
    name: Gifts
    players: 3-4
    team: {team}
    piece types: {{card: {{starts in: roles}}}}
    pieces: {{card: [{{name: Spy, copies: 2}}, {{name: Guard, copies: 2}}]}}
    zones: {{roles: deck, role: hand}}
    counters: {{score: {{of: player}}}}
    values: {{parity: remainder of (position of you in all players) by 2}}
    actions:
      keep: add 1 to score
      give <player>: {{choose: {{player: opponents}}, do: add 3 to score of player}}
    phases:
      setup: "as each player: deal 1 from roles to role"
      play: {{turns: you, actions: [keep, give]}}
    ranking: {{points: {{most: score}}}}
""".replace("turns: you", "turns: seat 0")


def gifts(team, more=""):
    return tiny(GIFTS.format(team=team) + f"    {more}\n")


@pytest.mark.parametrize("bot", [Greedy(), Mcts(iterations=20)])
@pytest.mark.parametrize("more", ["payoff: score", "evaluation: score"])
def test_a_bot_helps_its_partner(bot, more):
    state = gifts("parity", more).start(4, seed=1)
    state.run("add 2 to score of seat 1", seat=0)
    assert {str(ask(bot, state, seed=seed, moves_made=0)) for seed in range(5)} == {"give seat 2"}


@pytest.mark.parametrize("bot", [Greedy(), Mcts(iterations=20)])
def test_a_bot_knows_a_hidden_partner_only_if_it_was_told(bot):
    blind, partners = set(), set()
    for seed in range(12):
        state = gifts("role has Spy", "payoff: score").start(4, seed=seed)
        if state.evaluate("role has Spy", seat=0):
            blind.add(str(ask(bot, state, seed=0, moves_made=0)))
            partners.add(partner := state.evaluate("first of partners", seat=0))
            state.run("tell you which of role of opponents match Spy", seat=0)
            assert str(ask(bot, state, seed=0, moves_made=0)) == f"give seat {partner}"
    assert (len(blind), len(partners) > 1) == (1, True)


def test_partners_do_not_split_a_win():
    totals = Totals(plan := Plan(gifts("parity"), 4))
    for number in range(10):
        totals.add(plan.play(number))
    wins = [seat.wins for seat in totals.seats]
    assert (wins[:2], sum(wins)) == (wins[2:], 20)


@pytest.mark.parametrize(
    ("team", "more", "payoffs"),
    [
        ("parity", "", [1, -1, 1]),
        ("parity", "payoff: score", [1.5, 0, 1.5]),
        ("everyone", "", [1, 1, 1]),
        ("everyone", "rules: 'after give: declare nobody the winner'", [-1, -1, -1]),
    ],
)
def test_partners_get_the_same_payoff(team, more, payoffs):
    encoding = encode(gifts(team, more), 3, NUMBERS)
    assert encoding.payoffs.of(play(encoding.game.start(3), "give seat 2").result) == payoffs
    assert (encoding.payoffs.zero_sum, encoding.payoffs.identical) == (False, team == "everyone")


def test_an_observation_has_what_was_hinted():
    encoding = encode(load("examples/bell-tower"), 2, NUMBERS)
    episode = encoding.start(seed=1)
    episode = episode.after(next(id for id, move in episode.moves().items() if str(move) == "call iron to seat 1"))
    hinted = [name for index in episode.observation(1) if "could be" in (name := encoding.features.names[index])]
    slots = episode.state.view(1).seats[1].zones["beam"].slots
    assert [name.split(": ")[-1] for name in hinted] == [one for slot in slots for one in slot.pieces[0].could_be]

"""The plans that the search can carry out."""

from collections import defaultdict
from textwrap import dedent

from boardrules.testing.search import search
from boardrules.testing.search.loops import LoopFinder
from boardrules.testing.search.novelty import Novelty
from boardrules.testing.search.rollouts import Rollout
from tests.testing.search.test_searching import ZOO, failure, looked, zoo
from tests.tiny import tiny

ORES = ("Tin", "Lead", "Zinc", "Iron", "Gold", "Jade", "Salt", "Coal")
FORGE = f"""
name: Forge
players: 1
piece types:
  ore: {{starts in: mine}}
  tool: {{fields: {{recipe: cost}}, starts in: shop}}
pieces:
  ore: [{", ".join(f"{{name: {name}, copies: 12}}" for name in ORES)}]
  tool:
    - {{name: Axe, recipe: 3 Tin}}
    - {{name: Saw, recipe: 2 Jade + 1 Coal}}
zones:
  mine: deck
  shop: area
  cart: {{kind: area, of: player}}
  belt: {{kind: area, of: player}}
costs:
  "<kind: ore design>": {{from: cart where it is kind, paid by: remove it}}
actions:
  dig: move top of mine to cart
  forge <tool>: {{choose: {{tool: shop}}, cost: recipe of tool, do: move tool to belt}}
  rest: do nothing
phases:
  day: {{repeat: 9, turns: players, actions: [dig, forge, rest]}}
invariants:
  one tool each: count of belt < 2
"""


def test_what_pays_for_the_targets_is_gathered():
    found = looked(game := tiny(FORGE)).finding
    assert sorted(found.moves) == ["dig"] * 6 + ["forge Axe", "forge Saw"]
    assert failure(found, game)
    assert search(game, seed=1, budget=2000, steered=False).finding is None


def test_the_games_evaluation_leads_play_far():
    text = """
    name: Tightrope
    players: 3
    counters: {steps: {}, falls: {}}
    actions:
      step: add 1 to steps
      slip: add 1 to falls
      trip: add 2 to falls
    phases:
      walk: {repeat: 15, turns: players, actions: [slip, step, trip], until: falls > 3}
    invariants:
      nobody crosses: steps < 40
    """
    text = dedent(text)
    assert looked(tiny(text + "evaluation: steps - falls"), budget=1000).finding.violation.law == "invariant"
    assert looked(tiny(text), budget=1000, steered=False).finding is None


def test_play_goes_on_again_from_where_suspects_have_met(monkeypatch):
    endings, take = defaultdict(list), Rollout.take

    def noting(rollout, trial, choice):
        take(rollout, trial, choice)
        endings[rollout] += [rollout.state] * rollout.state.is_over

    monkeypatch.setattr(Rollout, "take", noting)
    # Looking for laps plays branches too, which are no restarts.
    monkeypatch.setattr(LoopFinder, "look", lambda self, rollout: None)
    looked(tiny(ZOO), budget=200)
    assert max(map(len, endings.values())) > 1, "play goes back to before text that has seldom run"
    endings.clear()
    monkeypatch.setattr(Novelty, "rarest", lambda self, ran: None)
    looked(tiny(ZOO), budget=500)
    assert {len(states) for states in endings.values()} == {1}
    looked(zoo("invariants: {fair: score >= count of (field where it is Ant) - 1}"), budget=500)
    assert {len(states) for states in endings.values()} == {1, 4}

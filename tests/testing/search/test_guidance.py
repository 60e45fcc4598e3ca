"""What the search reads in the rules, and the plans that it can carry out."""

from collections import defaultdict
from textwrap import dedent

from boardrules.testing.search import search
from boardrules.testing.search.rollouts import Line
from boardrules.testing.search.suspects import Suspects
from tests.testing.search.test_search import LOOP, ZOO, failure, looked, zoo
from tests.tiny import tiny


def suspected(game):
    designs, groups = game._rulebook.model.designs, Suspects(game._rulebook).groups()
    return [{designs[one].name for one in group} for group in sorted(groups, key=groups.get, reverse=True)]


def test_cards_that_all_say_the_same_are_not_suspected():
    assert suspected(tiny(ZOO)) == []


def test_cards_that_set_each_other_off_are_suspected_most():
    assert suspected(tiny(LOOP))[0] == {"Ant", "Bee"}


def test_a_hook_that_sets_off_its_own_event_is_suspected_alone():
    text = ZOO.replace("Ant, played: gain 1", 'Ant, text: "after an opponent\'s gain <n>: gain 1"')
    assert suspected(tiny(text)) == [{"Ant"}]


def test_a_card_that_says_what_no_other_does_is_suspected():
    assert suspected(tiny(ZOO.replace("gain 2}", "gain 2 / score}"))) == [{"Bee"}]


def test_cards_that_one_invariant_names_are_suspected_together():
    game = zoo("invariants: {apart: none of field where it is Ant and any of (field where it is Plain Ba)}")
    assert suspected(game) == [{"Ant", "Plain Ba"}]


def test_the_extremes_of_a_field_are_suspected_if_an_invariant_reads_it():
    text = ZOO.replace("card: {abilities", "card: {fields: {size: {type: number, default: 1}}, abilities")
    text = text.replace("Ant,", "Ant, size: 9,").replace("Bee,", "Bee, size: 9,")
    assert suspected(tiny(text)) == []
    assert suspected(tiny(text + "invariants: {room: sum of size of field < 18}")) == [{"Ant", "Bee"}]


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


def test_what_pays_for_the_cast_is_gathered():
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
    endings, take = defaultdict(list), Line.take

    def noting(line, trial, choice):
        take(line, trial, choice)
        endings[line] += [line.state] * line.state.is_over

    monkeypatch.setattr(Line, "take", noting)
    looked(tiny(ZOO), budget=500)
    assert {len(states) for states in endings.values()} == {1}
    looked(zoo("invariants: {fair: score >= count of (field where it is Ant) - 1}"), budget=500)
    assert {len(states) for states in endings.values()} == {1, 4}

from textwrap import dedent

import pytest

from boardrules import UsageError
from boardrules.engine.describe.views import ViewBuilder
from boardrules.testing import scenarios
from boardrules.testing.search import search
from boardrules.views import PieceView
from tests.tiny import tiny

PLAIN = "\n".join(
    f"    - {{name: Plain {name}, played: gain 1}}" for name in (a + b for a in "BCDFGHJK" for b in "aeiouy")
)
ZOO = f"""
name: Zoo
players: 1-3
options:
  tax: {{default: no}}
piece types:
  card: {{abilities: [played], starts in: deck, active in: [field]}}
pieces:
  card:
    - {{name: Ant, played: gain 1}}
    - {{name: Bee, played: gain 2}}
{PLAIN}
zones:
  deck: deck
  hand: hand
  field: {{kind: area, of: player}}
counters:
  score: {{of: player}}
  honey: {{of: player}}
phrases:
  gain <n>: add n to score
  hoard <n>: add n to honey
actions:
  play <card>:
    choose: {{card: hand}}
    do: move card to field, then trigger played of card
  fish: move top of deck to hand
  doze: do nothing
phases:
  setup: "as each player: deal 1 from deck to hand"
  round: {{repeat: 5, turns: players, actions: [play, fish, doze]}}
ranking:
  points: {{most: score}}
limits: {{steps per move: 3000}}
"""
LOOP = ZOO.replace("Ant, played: gain 1", 'Ant, text: "after gain <n>: hoard 1"').replace(
    "Bee, played: gain 2", 'Bee, played: gain 2, text: "after hoard <n>: gain 1"'
)


def zoo(more):
    return tiny(ZOO + dedent(more))


def looked(game, **keywords):
    return search(game, **{"seed": 1, "budget": 2000, "shrinking": 1500} | keywords)


def failure(found, game):
    (scenario,) = scenarios.parse(scenarios.to_yaml(found.scenario()))
    return scenarios.run(scenario, game)


@pytest.fixture(scope="module")
def loop():
    return looked(tiny(LOOP)).finding


def test_a_loop_shrinks_to_one_player_two_cards_and_three_moves(loop):
    assert (loop.violation.law, loop.players, sorted(loop.pieces)) == ("endless", 1, ["Ant", "Bee"])
    assert sorted(loop.moves) == ["fish", "play Ant", "play Bee"]
    assert loop.moves[-1] == "play Bee"


def test_the_story_gives_the_games_own_limit_and_the_lines_to_look_at(loop):
    assert "has not ended after 3,000 steps" in str(loop)
    assert str(loop).startswith("tiny/game.yaml:9: Ant's `after gain <n>` runs again and again (confirmed")
    assert '- {name: Bee, played: gain 2, text: "after hoard <n>: gain 1"}' in str(loop)
    assert loop.violation.span.line in (9, 10)


def test_the_scenario_fails_until_the_rule_is_fixed(loop):
    assert "has not ended" in failure(loop, tiny(LOOP)).message
    assert failure(loop, tiny(LOOP.replace("after hoard <n>:", "after hoard <n> once a turn:"))) is None


def test_random_play_misses_it_with_the_same_budget():
    assert looked(tiny(LOOP), steered=False).finding is None


def test_a_seed_decides_the_run(loop):
    assert looked(tiny(LOOP)).finding == loop


def test_a_sound_game_spends_the_budget_and_steering_meets_more_pairs():
    steered, plain = looked(tiny(ZOO)), looked(tiny(ZOO), steered=False)
    assert steered.finding is None
    assert 2000 <= steered.work < 2600
    assert steered.pairs > plain.pairs


def test_filler_is_folded_away_but_stays_in_the_scenario():
    found = looked(game := zoo('rules: "after fish if round = 5: gain 1 / 0"')).finding
    assert found.moves == ["fish"]
    assert found.scenario()["moves"] == ["doze"] * 4 + ["fish"]
    assert "(4 other moves)\n  1. seat 0: fish  [round 5]" in str(found)
    assert failure(found, game)


def test_every_player_count_is_tried():
    assert looked(zoo('rules: "after fish: gain 1 / (3 - player count)"')).finding.players == 3


def test_options_are_varied_unless_they_are_fixed():
    game = zoo('rules: "after fish if tax: gain 1 / 0"')
    assert looked(game).finding.scenario()["options"] == {"tax": True}
    assert looked(game, fixed=["tax"], budget=500).finding is None


def test_a_fault_in_set_up_has_no_moves():
    found = looked(game := zoo('rules: "after setup: as players: gain 1 / 0"')).finding
    assert (found.moves, found.players) == ([], 1)
    assert failure(found, game)


def test_a_long_move_within_the_games_limit_is_no_failure():
    assert looked(zoo('rules: "after fish: repeat 700 times: hoard 1"'), budget=60).finding is None


def test_a_draw_that_cannot_be_forced_is_no_failure():
    drawn = "fish: move (a random one of (deck - (deck where it is Ant))) to hand"
    game = tiny(LOOP.replace("fish: move top of deck to hand", drawn).replace("deal 1 from", "deal 0 from"))
    assert looked(game, budget=1000).finding is None


def test_an_expansions_cards_come_first():
    expansion = """
    name: Hive
    extends: Zoo
    pieces:
      card: [{name: Wasp}, {name: Moth}]
    invariants:
      they never meet: none of field where it is Wasp and any of (field where it is Moth)
    """
    found = looked(tiny(ZOO, expansion), budget=500).finding
    assert sorted(found.pieces) == ["Moth", "Wasp"]
    assert found.title.startswith("they never meet, with ")


def test_a_dead_end_is_told_without_its_passes():
    text = """
    name: Stuck
    players: 1
    counters: {height: {}}
    actions:
      climb: {if: height < 2, do: add 1 to height}
    phases:
      ascent: {turns: players, until: height = 3, actions: climb}
    """
    found = looked(tiny(text), shrinking=300).finding
    assert found.violation.law == "dead end"
    assert found.scenario()["moves"] == ["climb", "climb"]
    assert failure(found, tiny(text))
    assert failure(found, tiny(text.replace("height < 2", "height < 3"))) is None


PIT = """
name: Pit
players: 1-2
counters: {height: {}, depth: {}}
actions:
  climb: {if: depth < 2, do: add 1 to height}
  dig: add 1 to depth
  sing: do nothing
phases:
  ascent: {turns: players, until: height = 2, actions: [climb, dig, sing]}
limits: {moves per game: 1500}
"""


def test_a_game_that_cannot_end_shrinks_to_the_moves_that_trap_it():
    found = looked(tiny(PIT), shrinking=5000).finding
    assert (found.violation.law, found.players) == ("endless", 1)
    assert len(found.turns) <= 2
    assert "(and then moves at random)" in str(found)
    assert "the game has not ended after 1,500 moves" in failure(found, tiny(PIT)).message
    for old, new in (("depth < 2", "depth < 9999"), ("dig: add 1 to depth", "dig: {if: no, do: add 1 to depth}")):
        assert failure(found, tiny(PIT.replace(old, new))) is None


def test_a_game_that_can_only_just_pass_its_limit_has_a_scenario_that_any_fix_passes():
    text = """
    name: Auction
    players: 2
    counters: {bid: {}, sold: {}}
    actions: {raise: {if: bid < 9, do: add 1 to bid}, sell: add 1 to sold}
    phases: {bidding: {turns: players, until: sold = 1, actions: [raise, sell]}}
    limits: {moves per game: 8}
    """
    found = looked(tiny(text), budget=8000).finding
    assert "the game has not ended after 8 moves" in failure(found, tiny(text)).message
    for old, new in (("bid < 9", "bid < 2"), ("per game: 8", "per game: 10")):
        assert failure(found, tiny(text.replace(old, new))) is None


def test_the_scenario_of_a_leak_fails_until_the_leak_is_closed(monkeypatch):
    game = tiny(ZOO)
    with monkeypatch.context() as patch:
        patch.setattr(ViewBuilder, "piece", lambda self, piece, path: PieceView(path, self._machine.design(piece).name))
        found = looked(game, budget=6000).finding
        assert (found.violation.law, found.players, found.moves) == ("leak", 2, [])
        assert "expected the law `leak` to hold; leak: seat" in failure(found, game).message
    assert failure(found, game) is None


def test_the_budget_is_positive():
    with pytest.raises(UsageError, match="`budget` is a number of moves, not 0"):
        search(tiny(ZOO), budget=0)


def test_a_finding_takes_the_invariants_name_from_the_error_and_not_its_words():
    found = looked(zoo('invariants: {"`score` stays (a.yaml:1:1) low": score < 2}')).finding
    assert found.title.startswith("`score` stays (a.yaml:1:1) low")
    assert found.violation.span.file == "tiny/game.yaml"

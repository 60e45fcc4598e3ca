"""What a failure names first; loops across turns; and results that depend on an order."""

from textwrap import dedent

import pytest

from boardrules.testing import scenarios
from boardrules.testing.search import search
from tests.tiny import tiny

FARM = """
name: Farm
players: 1-2
piece types:
  card: {abilities: [played], fields: {size: number}, starts in: deck, active in: [field]}
pieces:
  card:
    - {name: Ant, size: 1, played: gain 1, copies: 2}
    - {name: Bee, size: 1, played: hoard 1, copies: 2}
    - {name: Cow, size: 1, played: gain 2, copies: 2}
zones: {deck: deck, hand: hand, field: {kind: area, of: player}}
counters: {score: {of: player}, honey: {of: player}, stamina: {of: player, start: 4}}
values: {purse: 3}
phrases:
  gain <n>: add n to score
  hoard <n>: add n to honey
actions:
  play <card>: {choose: {card: hand}, do: "move card to field, then trigger played of card"}
  work: {cost: 1 stamina, do: hoard 1}
  sleep: sit out
phases:
  setup: "as each player: deal 3 from deck to hand"
  day: {turns: players, until: no, actions: [play, work, sleep]}
ranking: {points: {most: score}}
"""


def expanded(text):
    return tiny(FARM, "name: More\nextends: Farm\n" + dedent(text).strip("\n") + "\n")


def card(text, name="Fox"):
    return f"pieces:\n  card:\n    - {{name: {name}, size: 1, {text}}}\n"


def looked(game):
    return search(game, seed=1, budget=900, shrinking=600)


CAUSES = {
    "a card, and not the phrase that it uses": (
        card("played: gain 9") + "invariants: {modest: score < 9}",
        "Fox's `played`",
    ),
    "a rule, and not the cards that set it off": (
        "rules: 'after play <card>: subtract 1 from stamina'\ninvariants: {rested: stamina + honey >= 4}",
        "the rule `after play <card>`",
    ),
    "a modifier": (
        card("text: 'modify purse: subtract 4'") + "invariants: {solvent: purse > 0}",
        "Fox's `modify purse`",
    ),
    "what made a number fall": (
        card("played: subtract 1 from honey") + "invariants: {saved: {never falls: honey}}",
        "Fox's `played`",
    ),
    "what set off a forbidden event": (
        card("played: hoard 2") + "invariants: {slow: {never: hoard <n> if n > 1}}",
        "Fox's `played`",
    ),
    "the condition that reads a secret": (
        "actions:\n  peek: {if: any of deck where it is Ant, cost: 1 stamina}\nphases: {day: {actions: [peek]}}",
        "the `if` of the action `peek`",
    ),
    "the value that divides by zero": (
        "values: {share: 6 / (2 - honey)}\nrules: 'after work: gain share'",
        "the value `share`",
    ),
    "a hook that never settles": (card("text: 'whenever honey > 1: gain 1'"), "Fox's `whenever honey > 1`"),
}


@pytest.mark.parametrize(("text", "name"), CAUSES.values(), ids=CAUSES)
def test_a_failure_starts_with_the_text_that_did_it(text, name):
    found = looked(expanded(text)).finding
    first, data = found.causes[0], found.to_dict()
    assert (first.name, first.span.file) == (name, "expansion-1/expansion.yaml")
    assert first.confirmed == ("value" not in name)
    assert str(found).startswith(f"{data['file']}:{data['line']}: {name} ")
    assert data["causes"][0]["name"] == name


def test_the_chain_leads_to_the_change_and_replaceable_pieces_are_not_named():
    found = looked(expanded("rules: 'after play <card>: hoard 7'\ninvariants: {lean: honey < 7}")).finding
    assert [link.text for link in found.chain][-3::2] == ["seat 0 does: hoard 7", "honey of seat 0 rises by 7 to 7"]
    assert (found.pieces, len(found.moves)) == ((), 1)


TIRELESS = card("text: 'after work: add 1 to stamina'")


def test_a_lap_with_a_gain_is_reported_with_its_card_and_its_scenario_fails_until_it_is_fixed():
    found = looked(game := expanded(TIRELESS)).finding
    assert (found.violation.law, found.causes[0].name, found.pieces) == ("loop", "Fox's `after work`", ("Fox",))
    assert {turn.move for turn in found.lap} == {"work"}
    assert "honey of seat 0 rises by 1" in found.violation.message
    (scenario,) = scenarios.parse(scenarios.to_yaml(found.scenario()))
    assert "can be repeated for ever" in scenarios.run(scenario, game).message
    assert scenarios.run(scenario, expanded(TIRELESS.replace("after work", "after work if honey < 9"))) is None


@pytest.mark.slow
def test_a_game_can_allow_a_phase_to_go_on_for_ever():
    outcome = looked(expanded(TIRELESS + "limits: {endless phases: [day]}"))
    assert (outcome.finding, outcome.warnings) == (None, [])


@pytest.mark.slow
@pytest.mark.parametrize("end", ["honey >= 500", "sum of stamina of players = 0"])
def test_a_lap_that_brings_the_end_nearer_is_no_loop(end):
    long = FARM.replace("until: no", f"until: {end}").replace("start: 4", "start: 300").replace("1-2", "1")
    long = long.replace("cost: 1 stamina, ", "") if "honey" in end else long
    assert looked(tiny(long.replace("honey >=", "sum of honey of players >="))).finding is None


@pytest.mark.slow
def test_passing_for_ever_is_only_a_warning():
    outcome = looked(tiny(FARM.replace("work: {cost: 1 stamina, do: hoard 1}", "work: do nothing")))
    assert outcome.finding is None
    assert "`work` can be repeated without end" in str(*outcome.warnings)


def test_two_hooks_whose_order_matters_are_named():
    rules = "rules:\n  tip: 'after work: gain 1'\n  twice: 'after work: gain score'\n  apart: 'after work: hoard 1'"
    (warning,) = looked(expanded(rules)).warnings
    assert (warning.law, warning.is_warning) == ("order", True)
    assert [line.split(":")[1] for line in warning.message.splitlines()[1:3]] == ["5", "4"]


@pytest.mark.slow
def test_two_rows_whose_order_matters_are_named():
    rule = "rules: 'after sleep: gain size of first of field'"
    (warning,) = looked(expanded(card("played: gain 1").replace("size: 1", "size: 5") + rule)).warnings
    assert "order of two rows" in warning.message
    assert warning.message.splitlines()[1].endswith(": Fox")


@pytest.mark.slow
def test_a_sound_game_has_neither_failures_nor_warnings():
    outcome = looked(expanded("invariants: {gains: {never falls: score}}"))
    assert (outcome.finding, outcome.warnings) == (None, [])
    assert outcome.cases["gains"] >= 20


def first_cause(text):
    found = search(expanded(text), seed=1, budget=900, shrinking=300).finding
    return found.causes[0].name, found.causes[0].source


def test_an_if_that_was_there_to_keep_the_invariant_comes_before_its_action():
    text = """
    counters: {jars: {of: player}}
    actions:
      bottle:
        if: jars <= 1
        cost: 1 stamina
        do: add 1 to jars
    phases: {day: {actions: [bottle]}}
    invariants: {few: jars <= 1}
    """
    assert first_cause(text) == ("the `if` of the action `bottle`", "if: jars <= 1")


def test_a_secret_that_is_known_is_blamed_on_the_line_that_showed_it():
    text = """
    zones: {safe: {kind: area, seen by: nobody}}
    rules: |
      after work:
        let found be top of deck
        look at found
        move found to safe
    invariants: {unseen: none of card in safe where you knows card}
    """
    assert first_cause(text) == ("the rule `after work`", "look at found")


def test_a_rule_that_clears_up_at_other_times_is_blamed_for_not_running():
    text = """
    name: Seasons
    players: 1
    counters: {mud: {}}
    actions: {wade: add 1 to mud}
    phases:
      year:
        repeat: 2
        phases:
          spring: {turns: players, actions: wade}
          fair: {if: year < 2, do: do nothing}
    rules: "before fair: set mud to 0"
    invariants: {clean: {holds: mud = 0, at end of: year}}
    """
    first = search(tiny(text), budget=50, shrinking=100).finding.causes[0]
    assert (first.name, first.confirmed) == ("the rule `before fair`", False)
    assert "did not run this time" in first.reason


def test_a_dead_end_is_blamed_on_the_condition_that_seldom_refuses_anything_else():
    text = """
    name: Ferry
    players: 1
    counters: {coin(s): {start: 2}, load: {}, ashore: {}}
    actions:
      pack: {cost: 1 coin, do: add 1 to load}
      unpack: {if: load > 1, cost: 1 coin, do: subtract 1 from load}
      land: {if: load = 1, do: add 1 to ashore}
    phases: {crossing: {turns: players, until: ashore = 1, actions: [pack, unpack, land]}}
    """
    first = search(tiny(text), budget=900, shrinking=100).finding.causes[0]
    assert (first.name, first.confirmed) == ("the `cost` of the action `unpack`", True)

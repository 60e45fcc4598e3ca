"""Coverage does not ask for what the text of a game rules out."""

from boardrules.testing.coverage import Coverage
from tests.tiny import tiny

ORCHARD = """
name: Orchard
players: 1
enumerations: {fruit: [apple, pear]}
piece types:
  card: {abilities: [played], fields: {ripe: flag}, starts in: hand, active in: [field]}
pieces:
  card:
    - {name: Bramley, ripe: yes, played: pick apple}
    - {name: Conference, ripe: yes, played: pick pear}
    - {name: Wasp, text: "after pick apple: add 1 to stings"}
    - {name: Owl, text: "after pick <fruit> within night: add 1 to stings"}
zones: {hand: area, field: {kind: area, of: player}}
counters: {basket: {}, stings: {}}
phrases:
  pick <fruit>: add 1 to basket
actions:
  play <card>: {choose: {card: hand where ripe of it}, do: "move card to field, then trigger played of card"}
  show <card>: {choose: {card: hand}, if: basket > 99, do: move card to field}
  glean: pick pear
phases:
  day: {turns: players, actions: [play, show, glean]}
  night: "as players: pick apple"
"""


def report():
    return Coverage(tiny(ORCHARD)).report()


def causes(piece):
    return {one.source for one in report().meetings if one.hook.startswith(piece)}


def test_a_piece_is_left_out_only_by_what_is_printed_on_it():
    playable = {(one.action, one.name) for one in report().pieces}
    assert {piece for action, piece in playable if action == "play"} == {"Bramley", "Conference"}
    assert {piece for action, piece in playable if action == "show"} == {"Bramley", "Conference", "Wasp", "Owl"}


def test_a_hook_for_one_value_is_not_asked_to_meet_another():
    assert "Bramley's `played`" in causes("Wasp")
    assert "Conference's `played`" not in causes("Wasp")


def test_a_hook_within_a_phase_is_not_asked_to_meet_an_action_of_another():
    assert any("night" in cause for cause in causes("Owl"))
    assert "the action `glean`" not in causes("Owl")

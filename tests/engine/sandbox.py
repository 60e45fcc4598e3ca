"""A small card game that each test extends with the few rules that it is about."""

from functools import cache
from textwrap import dedent

import yaml

from tests.tiny import tiny

BASE = """
name: Sandbox
players: 2-3
enumerations:
  suit: [red, blue]
piece types:
  card:
    fields: {rank: {type: number, default: 0}, suit: {type: suit, default: red}}
    abilities: [played]
    starts in: deck
    active in: table
pieces:
  card:
    - {name: Ace, rank: 1, copies: 3}
    - {name: Two, rank: 2, copies: 2}
    - {name: King, rank: 9, suit: blue}
zones:
  deck: {kind: deck, refill: discards}
  discards: pile
  hand: hand
  table: {kind: area, of: player}
counters:
  score: {of: player}
  trail: {}
phrases:
  draw <n>: deal n from deck to hand
  gain <n>: add n to score
  discard <card>: move card to discards
  "mark <digit: number>": set trail to trail * 10 + digit
actions:
  wait: do nothing
  dig: draw 1
  play <card>:
    choose: {card: hand}
    do: move card to table, then trigger played of card
phases:
  round: {repeat: 3, turns: players, actions: [wait, dig, play]}
ranking:
  points: {most: score}
"""


class _Dumper(yaml.CSafeDumper):
    def represent_scalar(self, tag, value, style=None):
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _read(text):
    return yaml.load(dedent(text), yaml.CBaseLoader) or {}


def sandbox(more="", **texts):
    """The base game with more entries, and with a card for each keyword, whose value is its text.

    Entries replace those of the same name, `phases` and `ranking` are replaced whole, and pieces are added.
    """
    return tiny(_game_file(more, **texts))


@cache
def _game_file(more, **texts):
    game = _read(BASE)
    for key, value in _read(more).items():
        if key == "pieces":
            for type, designs in value.items():
                game[key][type] = game[key].get(type, []) + designs
        elif isinstance(value, dict) and key not in ("phases", "ranking"):
            game[key] = game.get(key, {}) | value
        else:
            game[key] = value
    for name, text in texts.items():
        game["pieces"]["card"].append({"name": name, "copies": 2, "starts in": "box", "text": dedent(text).strip()})
    return yaml.dump(game, Dumper=_Dumper, sort_keys=False, width=10_000)


def begin(game=None, *texts, players=2, seed=1, **settings):
    """A new game in which seat 0 has run some rule text."""
    return run((game or sandbox()).start(players, seed=seed, **settings), *texts)


def run(state, *texts, seat=0):
    for text in texts:
        state.run(text, seat=seat)
    return state


def value(state, text, seat=0):
    return state.evaluate(text, seat=seat)


def told(state, seat):
    return [str(event) for event in state.log(seat)]


def known_to(state, seat):
    """All that a seat is given, down to the arguments, sources and causes in its log."""
    log = [(event, str(event.cause)) for event in state.log(seat)]
    moves = list(state.legal_moves()) if state.player == seat else None
    return state.view(seat).to_dict(), log, moves


def outlook(state):
    """All that shows of the position now, leaving out how it came about."""
    return state.player, state.phase, list(state.legal_moves()), [state.view(seat) for seat in range(state.players)]


def future(state, seed=0):
    """The outlook at each step of a seeded game played on from a copy, and then its result."""
    state, steps = state.copy(), []
    while not state.is_over:
        steps.append(outlook(state))
        moves = state.legal_moves()
        seed = (seed * 1103515245 + 12345) % 2**31
        state.play(moves[(seed >> 8) % len(moves)])
    return [*steps, outlook(state), state.result]


def turn_order(state, move="wait"):
    """Plays one move to the end of the game, and lists who made it."""
    seats = []
    while not state.is_over:
        seats.append(state.player)
        state.play(move)
    return seats

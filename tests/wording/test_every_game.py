"""No prompt, label or story line of a bundled or example game reads like a program."""

import re
from functools import cache

import pytest

from boardrules.effects import nodes as e
from boardrules.internals import executor_of
from tests.rule_sets import BUNDLED, EXAMPLES, load, random_moves

RULE_TEXT = re.compile(
    r"""[<>\[\]{}=*\n]|\bseat \d|\bwhere it|\bits \w+ is\b|\bfor each \w+ in\b|\blet \w+ be\b|\bresult is\b"""
    r"""|\belse:|\bcount of\b|\bsum of\b|\bfirst of\b|\(.*\(.*\).*\)|:.*:.*:|: you may\.?$| #\d"""
)


def any_of(words):
    return f"({'|'.join(map(re.escape, words)) or '(?!)'})"


@cache
def variables(name):
    """A pattern for the names that texts give to things, other than those which are also the game's own words."""
    rules = executor_of(load(name).start(load(name).player_counts[0])).root.rulebook.rules
    texts = [one.body for one in rules.procedures if not (one.phrase and one.phrase.standard)]
    phases = [rules.root]
    for phase in phases:
        phases += phase.phases
    texts += [*(one.hook for one in rules.hooks), *(phase.do for phase in phases if phase.do)]
    names = {node.name for text in texts for node in e.walk(text) if isinstance(node, e.Name)} - {"it"}
    # As a noun it has a word before it, as in `a card`. As a variable it stands bare after a verb or a preposition.
    verbs = {one.phrase.name.split()[-1] for one in rules.procedures if one.phrase} | {"choose", "of", "to", "from"}
    values = [str(one.phrase) for one in rules.formulas if one.phrase]
    own = any_of(words for words in (*values, *(one.name for one in rules.model.piece_types)) if " " in words)
    bare = rf"\b(?!{own}){any_of(verbs - {'a', 'the', 'your'})}s? (?!{own}){any_of(names)}"
    return re.compile(bare + r"($|[.,:]| (to|from|in|on|of|with)\b)")


def lines_of(story):
    for line in story:
        yield line.text
        yield from lines_of(line.details)


def check(name, players, seed, most=None):
    state, texts = load(name).start(players, seed=seed), set()
    for number, _ in enumerate(random_moves(state, seed)):
        labels = [move.label for move in state.legal_moves()]
        assert len(set(labels)) == len(labels)
        texts |= {state.view(state.player).prompt, *labels}
        if number == most:
            break
    texts |= {*lines_of(state.story(0)), *lines_of(state.story(None))}
    found = sorted(text for text in texts if not text or RULE_TEXT.search(text) or variables(name).search(text))
    assert not found, " | ".join(found[:5])


def test_the_patterns_find_what_they_are_for():
    assert variables("oasis").search("discard card") and variables("oasis").search("Draw from pile.")
    assert RULE_TEXT.search("draw <n>") and RULE_TEXT.search("resolve a disc: you may")


@pytest.mark.parametrize("name", BUNDLED + EXAMPLES)
def test_a_game_speaks_plainly(name):
    check(name, load(name).player_counts[0], seed=1, most=60)


@pytest.mark.slow
@pytest.mark.parametrize("name", BUNDLED + EXAMPLES)
def test_whole_games_speak_plainly(name):
    counts = load(name).player_counts
    for seed in range(6):
        check(name, counts[seed % len(counts)], seed)

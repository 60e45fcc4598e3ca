"""What a designer is told about slips in rule text."""

import pytest

from tests.rules.parser.reef import marked, mistakes, parse, reef

# The text, what is underlined, and words of the message or the help.
SLIPS = [
    ("gain 1 per scaled imprnt", "imprnt", "did you mean `imprint`?"),
    ("drwa 2", "drwa", "did you mean `draw`?"),
    ("draw", "draw", "did you mean `draw <n>`?"),
    ("draw2", "draw2", "write a space: `draw 2`"),
    ("lose 2", "lose 2", "choose from `gain <n>`"),
    ("gain 1 per flora", "flora", "`flora imprint"),
    ("after draw <n>: gain 1 (once a turn)", "once a turn", "before the colon"),
    ("gain count hand", "hand", "write `of` before `hand`"),
    ("move top of deck hand", "hand", "write `to` before `hand`"),
    ("draw 1 gain 2", "gain", "a second effect"),
    ("draw hand", "hand", "`count of hand`"),
    ("gain size of hand", "size of hand", "`sum of size of hand`"),
    ("if hand: gain 1", "hand", "`any of hand`"),
    ("if score: gain 1", "score", "`score > 0`"),
    ("token deep", "deep", "choose from `shelled`, `scaled`, `flora`"),
    ("set leader to 3", "set leader to 3", "`leader` is a player, and `3` is a number"),
    ("choose card from hand, then discard crad", "crad", "did you mean `card`?"),
    ("choose tow cards from hand", "tow", "no number named `tow`"),
    ("if hand is not emtpy: gain 1", "emtpy", "did you mean `empty`?"),
    ("modify hand limt: add 1", "limt", "did you mean `limit`?"),
    ("modify hand limit: subtract 1, at least 1", "at least 1", "a `modify` line for each"),
    ("modify hand limit:\n  +1", "+", "stands between"),
    ("create Salt and Pepper in hand", "Salt and Pepper", 'write `"Salt and Pepper"`'),
    ("modify size of <card>: add 1", "size of <card>", "must modify it too"),
    ("choose x from 1 to coins - 1", "1 to coins - 1", "in brackets"),
    ("gain 1.5", "1.5", "whole"),
    ("gain 1,000", "1,000", "no commas"),
    ("gain 99999999999999999999", "99999999999999999999", "64 bits"),
    ("gain (1 + 2", "(", "never closed"),
    ("gain 1 + 2)", ")", "opening bracket"),
    ("draw 1, then", "then", "nothing follows"),
    ("after draw <n> gain n", "after", "has no colon"),
    ("immediate draw 1", "immediate", "write `immediate:`"),
    ("immediat: draw 1", "immediat", "did you mean `immediate`?"),
    ("if score == 3: gain 1", "==", "one `=`"),
    ("if score != 3: gain 1", "!=", "`is not`"),
    ("if 1 < score < 3: gain 1", "<", "`and`"),
    ("if rough: gain 1 else gain 2", "else", "a new line"),
    ("if rough: gain 1\nelif yes: gain 2", "elif", "`else if`"),
    ("if rough:\ngain 1", "rough:", "indented"),
    ("if rough:\n    gain 1\n  gain 2", "g", "not in line"),
    ("repeat 2: gain 1", ":", "`repeat 2 times:`"),
    ("let x = 3\ngain x", "=", "`let total be 3`"),
    ("let you be 3", "you", "cannot be a name"),
    ("when draw <n>: gain n", "when", "`after`"),
    ("aftr draw <n>: gain n", "aftr draw <n>", "did you mean `after`?"),
    ("after you draw <n>: gain n", "you", "`your`"),
    ("after draw if rough once a turn: gain 1", "once a", "comes too late"),
    ("choose one: gain 1, draw 1", "one", "only one option"),
    ("gain that many", "that many", "the effect before it"),
    ("if a roll of d6 > 3: gain 1", "a roll of d6", "cannot depend on chance"),
    ("_", "_", "no words"),
]


@pytest.mark.parametrize(("text", "at", "told"), SLIPS)
def test_a_slip_gets_one_error(text, at, told):
    (found,) = mistakes(parse, text)
    assert marked(found) == at
    assert told in f"{found.message} {found.help}"


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("if scroe > 3: drwa 1\nelse: gian 2", ["scroe", "drwa", "gian"]),
        ("for each card in hnad: discard card, then drwa 1", ["hnad", "drwa"]),
        ("choose 2 cards from hnad: discard card\ndiscard cards", ["hnad"]),
        ("after drwa <n>: gain n, then gian 1", ["drwa", "gian"]),
        ("until end of trun: after draw: gian 1", ["trun", "gian"]),
        ("let my total be scroe\ngain my total\ngain y", ["scroe", "y"]),
        ("gain 1!\ngain scroe\ndraw 1?", ["!", "scroe", "?"]),
    ],
)
def test_every_mistake_is_told_and_none_of_its_consequences(text, places):
    assert [marked(found) for found in mistakes(parse, text)] == places


TOO_MUCH = {
    "brackets": "gain " + "(" * 400 + "1" + ")" * 400,
    "words": "gain " + "+".join("1" * 900),
    "sum": "let x be " + "+".join("1" * 900),
    "line": "a" * 100_000,
    "may": "may " * 400 + "gain 1",
    "else": "if rough: gain 1\n" + "else if rough: gain 1\n" * 400,
    "blocks": "".join(" " * depth + "may:\n" for depth in range(100)) + " " * 100 + "gain 1",
    "keys": "gain count of " + "hand with most " * 15 + "1",
    "filters": "let x be " + "biome where any of " * 14 + "biome",
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_text_that_is_too_long_or_too_deep(name):
    assert {found.code for found in mistakes(parse, TOO_MUCH[name])} == {"too-complex"}


def test_a_long_chain_of_conditions_still_plays():
    state = reef().start(2, seed=1)
    state.run("if rough: gain 1\n" + "else if rough: gain 1\n" * 70 + "else: gain 2", seat=0)
    assert state.evaluate("score", seat=0) == 2

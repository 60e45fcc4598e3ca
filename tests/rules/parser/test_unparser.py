"""Printed effects parse to equal objects."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import boardrules
from boardrules.rules.loader.bundled import data_root
from tests.rules.parser.reef import parse


def among(*texts):
    return st.sampled_from(texts)


def form(template, *parts):
    return st.builds(template.format, *parts)


def indented(lines):
    return "".join(f"\n  {line}" for line in "\n".join(lines).split("\n"))


numbers = st.recursive(
    among("1", "2", "score", "coin", "hand limit", "flora imprints", "count of hand", "your score"),
    lambda inner: (
        form("{} {} {}", inner, among("+", "-", "*", "/", "per"), inner)
        | form("-({})", inner)
        | form("(if rough then {} else {})", inner, inner)
        | form("(count of hand where its size > {})", inner)
        | form("highest of [{}, {}]", inner, inner)
    ),
    max_leaves=3,
)
conditions = st.recursive(
    among("rough", "hand is not empty", "you are leader") | form("{} {} {}", numbers, among("=", "<", ">="), numbers),
    lambda inner: form("not {}", inner) | form("{} {} {}", inner, among("and", "or"), inner) | form("({})", inner),
    max_leaves=2,
)
verbs = form("{} {}", among("gain", "draw"), numbers) | among(
    "discard hand", "sweep 1 leaves per coins", "gain 1 twice"
)
steps = st.one_of(
    verbs,
    form("{} or {}", verbs, verbs),
    form("{} if {}", verbs | form("{} or {}", verbs, verbs) | among("stop turn"), conditions),
    form("let total be {}", numbers),
    among("choose card from hand", "choose up to 2 cards from hand", "pay 1 coin", "stop turn", "result is 1"),
)
takes_else = form("if {}", conditions) | among("may", "pay 2 coins", "may pay 1 coin", "choose card from hand")
headers = takes_else | among(
    "repeat 2 times",
    "repeat while rough",
    "for each card in hand",
    "as opponents",
    "may choose card from hand",
    "choose any number of cards from hand",
    "next time draw <n>",
    "until end of turn: instead of your rest once a turn",
)
openings = st.lists(form("{}{}", steps, among(", ", ". ", " then ", "; then ")), max_size=1).map("".join)
one_liners = st.recursive(
    form("{}{}", openings, steps),
    lambda inner: form("{}{}: {}", openings, headers, inner) | form("may {}", inner),
    max_leaves=3,
)


def compounds(inner):
    bodies = form(" {}", one_liners) | st.lists(inner, min_size=1, max_size=2).map(indented)
    middles = st.lists(form("\nelse if {}:{}", conditions, bodies), max_size=2).map("".join)
    options = inner | form('"A label":{}', bodies)
    return st.one_of(
        form("{}{}:{}", openings, headers, bodies),
        form("{}{}:{}{}\nelse:{}", openings, takes_else, bodies, middles, bodies),
        form("choose one:{}", st.lists(options, min_size=2, max_size=3).map(indented)),
    )


texts = st.lists(st.recursive(one_liners, compounds, max_leaves=4), min_size=1, max_size=2).map("\n".join)


@settings(max_examples=150, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(texts)
def test_generated_text(text):
    effect = parse(text)
    assert parse(str(effect)) == effect
    assert str(parse(str(effect))) == str(effect)


@pytest.mark.parametrize("name", ["oasis", "survivalist", "grizzly-end"])
def test_the_text_of_every_bundled_piece(name):
    game = boardrules.load(name)
    written = {design.text for design in game.pieces if design.text}
    assert written
    for text in written:
        effect = game.parse(text)
        assert game.parse(str(effect)) == effect
        assert str(effect) == text


def test_the_examples_of_the_manual():
    game, page = boardrules.load("oasis"), (data_root() / "docs" / "language.md").read_text(encoding="utf-8")
    examples = re.findall(r"```rules\n(.*?)```", page, re.DOTALL)
    values = "".join(re.findall(r"```values\n(.*?)```", page, re.DOTALL)).splitlines()
    assert examples
    assert values
    for text in (*examples, *(f"let x be {value}" for value in values)):
        effect = game.parse(text)
        assert game.parse(str(effect)) == effect

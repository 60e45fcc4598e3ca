import json

import pytest

import boardrules
from boardrules.engine.core.model import Look
from boardrules.rules.checker.appearance import COLOURS, ICONS
from boardrules.tools.render.looks import Looks
from tests.rule_sets import load


@pytest.fixture
def told(run, write_game):
    """The diagnostics for some lines under `appearance`."""

    def told(*looks):
        write_game(
            ("zones:", "variables: {leader: player}\nzones:\n  shop: {kind: row, size: 4}"),
            ("counters:", "counters:\n  coin(s): {of: player}"),
            more="\n  ".join(("appearance:", *looks)),
        )
        return json.loads(run("check duel --json").out)["diagnostics"]

    return told


@pytest.mark.parametrize(
    ("look", "severity", "help"),
    [
        ("card: {colour: 'red;background:url(x)'}", "error", "a code such as"),
        ("card: gren", "error", "did you mean `green`?"),
        ("card:\n    icon: star\n    colour: #ff0000", "error", "in quotes"),
        ("card: #ff0000", "error", "in quotes"),
        ("card: {icon: 'M0 0h4\"/><script>'}", "error", "an SVG path"),
        ("card: {icon: staar}", "error", "did you mean `star`?"),
        ("crad: red", "warning", "did you mean `card`?"),
        ("card: {emblem: rnak}", "warning", "did you mean `rank`?"),
        ("score: {emblem: rank}", "warning", "only a piece type"),
        ("score: {shape: token}", "warning", "only a piece type or a piece has"),
        ("Ant: {hidden: yes}", "warning", "only a counter, a variable, a field or a zone has"),
        ("score: {line: 1}", "warning", "only a zone"),
        ("hand: {columns: 2}", "warning", "only a row"),
        ("deck: {offset: 1}", "warning", "only a row"),
        ("leader: {track: 5}", "warning", "only a counter"),
        ("score: {hidden: maybe}", "error", "`yes` or `no`"),
        ("deck: {line: 0}", "error", "from 1 to 100"),
        ("deck: {line: top}", "error", "a whole number"),
        ("shop: {columns: 101}", "error", "from 1 to 100"),
        ("shop: {columns: 1.5}", "error", "a whole number"),
        ("shop: {offset: -1}", "error", "such as `0.5`"),
        ("shop: {offset: 100}", "error", "such as `0.5`"),
        ("shop: {offset: '1;color:red'}", "error", "such as `0.5`"),
        ("score: {track: 10001}", "error", "from 1 to 10,000"),
        ("score: {trak: 5}", "error", "did you mean `track`?"),
    ],
)
def test_a_look_is_checked_at_load(told, look, severity, help):
    assert [(one["severity"], help in one["help"]) for one in told(look)] == [(severity, True)]


def test_every_mistake_in_a_look_is_told(told):
    found = told("shop: {colour: gren, icon: staar, line: 0, columns: 0, offset: x, track: 3}")
    assert sorted(one["code"] for one in found) == ["bad-value"] * 5 + ["misplaced"]


def test_the_keys_of_the_table_are_kept_where_they_fit(told):
    looks = ("shop: {line: 100, columns: 2, offset: .5, hidden: yes}", "coin: {track: 10000}", "score: {hidden: no}")
    assert told(*looks, "rank: {hidden: yes}", "leader: {hidden: yes}", "Ant: {shape: token}") == []
    look = Looks(boardrules.load("duel")).declared
    assert look("shop") == Look(hidden=True, line=100, columns=2, offset=0.5)
    assert (look("coins").track, look("score").hidden) == (10_000, False)


def test_expansions_add_change_and_remove_looks(write_game):
    write_game(more="appearance: {card: {colour: '#ABC', icon: star}, Ant: red, Bee: red, score: blue}")
    extra = {
        "appearance": {"score": {"icon": "♠"}},
        "change": {"appearance": {"card": {"icon": "moon"}}},
        "remove": {"appearance": ["Ant"], "pieces": {"card": ["Bee"]}},
    }
    game = boardrules.load("duel", expansions=[extra])
    looks = Looks(game)
    assert (looks.frame(game.pieces[0]).colour, looks.frame(game.pieces[0]).path) == ("#aabbcc", ICONS["moon"])
    assert (looks.badge("score").colour, looks.badge("score").glyph) == (COLOURS["blue"], "♠")


def test_the_kinds_of_one_type_share_its_back():
    game = load("examples/kiln")
    looks, (creature, spell) = Looks(game), map(game.piece, ("Teapot", "Spark"))
    assert looks.back(creature) == looks.back(spell)
    assert looks.frame(creature).colour != looks.frame(spell).colour

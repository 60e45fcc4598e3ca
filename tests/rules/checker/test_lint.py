import pytest

import boardrules
from tests.rule_sets import BUNDLED, EXAMPLES, ROOT, load
from tests.tiny import tiny

GAME = """\
name: Tiny
players: 2
piece types:
  card: {abilities: [played], starts in: deck, active in: table}
  gem: {abilities: [found]}
pieces:
  card:
    - {name: Coin, copies: 10, played: gain 1}
zones:
  deck: deck
  vault: {kind: area, holds: gem}
  table: {kind: area, of: player}
counters:
  score: {of: player}
  red: {of: player}
enumerations:
  side: [left, right]
phrases:
  gain <n>: add n to score
  draw <n>: deal n from deck to table
  lean <side>: add 1 to red
actions:
  go: draw 1, lean left, trigger played of table
phases:
  round: {repeat: 3, turns: players, actions: go}
"""
RUBY = "pieces: {gem: [{name: Ruby}, {name: Opal}]}\n"


def warnings(more):
    return tiny(GAME, f"name: More\nextends: tiny\n{more}\n").warnings


def told(more):
    return [f"{one.code}: {one.message}" for one in warnings(more)]


def cards(*texts):
    return "pieces:\n  card:\n" + "".join(f'    - {{name: Card {n}, text: "{text}"}}\n' for n, text in enumerate(texts))


def at_the_end(text):
    return f'phases: {{finale: {{turns: players, do: "{text}"}}}}\n'


@pytest.mark.parametrize("name", [*BUNDLED, *EXAMPLES])
def test_no_game_here_has_any(name):
    assert load(name).warnings == ()


def test_no_example_expansion_has_any():
    assert [
        one for file in ROOT.glob("examples/*/expansion.yaml") for one in boardrules.load(file.parent).warnings
    ] == []


def test_a_warning_points_at_its_declaration():
    (found,) = warnings("phrases:\n  rest: gain 1")
    assert (found.severity, found.line, found.column, found.excerpt) == ("warning", 4, 3, "  rest: gain 1")


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("phrases: {nap: rest, rest: gain 1}", "unused-phrase: the phrase `nap` is never used"),
        ("phrases: {spin: spin if score < 0}", "unused-phrase: the phrase `spin` is never used"),
        ("values: {prize: 2, top prize: prize + 1}", "unused-value: the value `top prize` is never used"),
        (
            "values: {prize: 2}\nactions: {rest: {if: prize > 1, do: gain 1}}\nrules: {r: 'after rest: gain 1'}",
            "unused-action: no phase offers the action `rest`",
        ),
        (
            "pieces: {gem: [{name: Ruby, starts in: vault, found: [gain 1, gain 2]}]}",
            "unused-ability: nothing triggers this `found` line (and 1 more line)",
        ),
        (RUBY, "unplaced-piece: `Ruby` never leaves the box (and 1 more design)"),
        (RUBY + at_the_end("create Ruby in vault, remove vault"), "unplaced-piece: `Opal` never leaves the box"),
        ("pieces: {card: [{name: Spare, starts in: box}]}", "unplaced-piece: `Spare` never leaves the box"),
        (
            "phrases: {rest: gain 1}\n" + cards("after rest: draw 1", "before gain <n> within rest: draw 1"),
            "dead-hook: this hook can never fire (and 1 more hook): nothing does `rest`",
        ),
        (
            cards("played: next time reveal <pieces>: gain 1"),
            "dead-hook: this hook can never fire: nothing does `reveal <pieces>`",
        ),
        (
            "values: {prize: 2}\n" + cards("modify prize: add 1"),
            "dead-hook: this hook can never fire: nothing reads `prize`",
        ),
        (
            cards("after go while in vault: gain 1"),
            "dead-hook: this hook can never fire: no card can be in `vault`",
        ),
        (cards("after gain <n>: gain n"), "hook-loop: this hook sets itself off again"),
        (cards("after add <n> to <counter>: gain 1"), "hook-loop: this hook sets itself off again"),
        (
            cards("after gain <n>: draw 1", "before draw <n>: lean left", "after lean left: gain 1 twice"),
            "hook-loop: this hook sets itself off again, through `before draw <n>` at expansion-1/expansion.yaml:6:29"
            " and `after lean left` at expansion-1/expansion.yaml:7:29",
        ),
    ],
)
def test_one_cause_gives_one_warning(more, expected):
    assert told(more) == [expected]


@pytest.mark.parametrize(
    "more",
    [
        "values: {prize: 2}\nranking: {points: {most: prize}}",
        "values: {prize: 2}\n" + at_the_end("gain prize of seat 0"),
        "values: {many: 2}\npieces: {card: [{name: Twin, copies: many}]}",
        "values: {ready: yes}\nactions: {rest: {if: ready}}\nphases: {finale: {turns: players, actions: rest}}",
        "actions: {rest: gain 1}\n" + at_the_end("rest"),
        "phrases: {spend <card>: remove card}\ncosts: {card(s): {from: table, paid by: spend it}}",
        "pieces: {gem: [{name: Ruby, starts in: vault, found: gain 1}]}\n" + at_the_end("trigger found of vault"),
        RUBY + at_the_end("create [Ruby, Opal] in vault"),
        RUBY + at_the_end("move every gem to vault"),
        RUBY + at_the_end("choose gem from box: move gem to table"),
        RUBY + "zones: {mine: {kind: deck, refill: box}}",
        RUBY + "variables: {next gem: gem design}\n" + at_the_end("create next gem in vault"),
        cards("after move <piece> to <zone> once a turn: gain 1"),
        cards("after subtract <n> from <counter>: gain 1", "played: pay 1 score: draw 1"),
        cards(
            "after round: gain 1", "before turn: gain 1", "before game: gain 1", "whenever score > 9: set score to 0"
        ),
        cards("instead of gain <n>: gain n + 1"),
        cards("after gain <n> once a turn: gain 1"),
        cards("after gain <n> if score < 5: gain 1"),
        cards("after gain <n>: gain 1 if score < 5"),
        cards("after gain <n>: gain n - 1"),
        cards("after gain 2: gain 1"),
        cards("after gain <n>: may gain 1"),
        cards("after gain <n>: pay 1 red, then gain 1"),
        cards("after gain <n>: remove this card, then gain 1"),
        cards("after an opponent's gain <n>: gain 1"),
        cards("after lean left: lean right"),
        cards("after gain <n>: draw 1", "after draw <n>: lean left"),
    ],
)
def test_what_may_be_meant_gives_none(more):
    assert told(more) == []


@pytest.mark.parametrize(
    ("lines", "quiet"),
    [
        ("  rest: gain 1  # allow unused-phrase", True),
        ("  # For expansions: allow hook-loop, unused-phrase\n  rest: gain 1", True),
        ("  rest: gain 1  # allow unused-value", False),
        ("  nap: gain 1  # allow unused-phrase\n  rest: gain 1", False),
    ],
)
def test_a_comment_allows_one_code_on_one_line(lines, quiet):
    assert told(f"phrases:\n{lines}") == ([] if quiet else ["unused-phrase: the phrase `rest` is never used"])


def errors(more):
    with pytest.raises(boardrules.LoadError) as raised:
        warnings(more)
    return raised.value.diagnostics


def test_an_unknown_verb_is_told_once_whatever_is_in_its_slots():
    (found,) = errors(cards(*(f"played: heal {n} per table" for n in range(1, 53))))
    assert (found.line, found.message) == (5, "no effect reads `heal 1 per table`, here and in 51 more places")
    assert found.help.endswith(f"(also at {found.file}:6, {found.file}:7, {found.file}:8, …)")


def test_each_unknown_name_is_told_once_whatever_it_is_needed_as():
    found = errors(cards("played: shuffle hand", "played: gain luck", "played: gain count of hand"))
    assert [(one.line, one.message.partition("`")[2]) for one in found] == [
        (5, "hand`, here and in 1 more place"),
        (6, "luck`"),
    ]

"""What a designer is told about slips in a game's files."""

import pytest

import boardrules
from tests.rules.parser.reef import REEF, marked, mistakes
from tests.tiny import tiny

TIDEPOOL = """\
name: Tidepool
extends: oasis
pieces:
  creature:
    - name: Lantern Snail
      layer: subterrain
      imprints: shelled
      immediate: draw 2
      cycle-out: token shelled
    - name: Glass Heron
      layer: surface
      imprints: scaled
      needs: [shelled, scaled]
      immediate: gain 1 per scaeld imprint
"""

REPORT = """\
error[unknown-name]: no imprint named `scaeld`
  --> tidepool/expansion.yaml:14:29
   |
14 |       immediate: gain 1 per scaeld imprint
   |                             ^^^^^^
   = help: did you mean `scaled`?"""


def test_the_whole_report(tmp_path):
    (tmp_path / "tidepool").mkdir()
    (tmp_path / "tidepool" / "expansion.yaml").write_text(TIDEPOOL)
    with pytest.raises(boardrules.LoadError) as raised:
        boardrules.load(tmp_path / "tidepool")
    assert str(raised.value) == REPORT


# What is replaced and by what, what is underlined, and words of the message or the help.
SLIPS = [
    ("zones:", "zone:", "zone", "did you mean `zones`?"),
    ("piece types:", "card types:", "card types", "did you mean `piece types`?"),
    ("counters:", "resources:", "resources", "there is no key"),
    ("phrases:", "verbs:", "verbs", "there is no key"),
    ("counters:\n  score: {of: player}", "inclde: score.yaml\ncounters:", "inclde", "did you mean `include`?"),
    ("  hand: {", "  spare:\n    kind: pile\n    hand: {", "hand", "there is no key"),
    ("kind: row", "kind: line", "line", "choose from `deck`"),
    ("kind: row", "type: row", "type", "did you mean `kind`?"),
    ("holds: creature", "holds: creture", "creture", "did you mean `creature`?"),
    ("refill: discards", "refill: discard", "discard", "did you mean `discards`?"),
    ("  creature:\n    - ", "  creatures:\n    - ", "creatures", "did you mean `creature`?"),
    ("size: number", "size: int", "int", "did you mean `number`?"),
    ("size: number", "size: ", "size", "has no `type`"),
    ("list of imprint", "list of imprnt", "list of imprnt", "did you mean `imprint`?"),
    ("size: 1", "sise: 1", "sise", "did you mean `size`?"),
    ("size: 1", "size:1", "size:1", "a colon and a space"),
    ("size: 1, ", "", "Crab", "`Crab` has no `size`"),
    ("name: Crab", "nmae: Crab", "nmae", "did you mean `name`?"),
    ("layer: shallow", "layer: shalow", "shalow", "did you mean `shallow`?"),
    ("draw 1}", "draw 1, then gain 1}", "then gain 1", "a comma ends a value"),
    ("copies: 9", "copies: 0, cycle-out: drwa 1", "drwa", "did you mean `draw`?"),
    ("      size: 3", "      size: 3\n      after rest: gain 1", "after rest", "under `text: |`"),
    ("      size: 3", "     size: 3", "s", "does not line up"),
    ("  rest: draw 1", "  rest:\n    draw 1\n    gain 2", "draw 1", "write `|` after the key"),
    ("immediate: draw 1", "immediate: 'immediate: draw 1'", "immediate", "leave out `immediate:`"),
    ("gain <n>:", "gain n:", "gain n", "write `<n>`"),
    ("repeat: 2", "repeat: 2 times", "2 times", "write `2`"),
    ("repeat: 2", "take: any", "any", "write `any number`"),
    ("ranking:", "counters: {luck: {start: 1}}\nscore: luck\nranking:", "counters", "move the lines below"),
    ("text: |", "text: >", "token scaled", "needs `|`"),
    ("score: {of: player}", "score: {of: players}", "players", "did you mean `player`?"),
    ("for each: imprint", "for each: imprnt", "imprnt", "did you mean `imprint`?"),
    ("gain <n>:", "gain <amount>:", "amount", "`<amount: number>`"),
    ("gain <n>:", "gain <n: number>:", ":", "put the key in quotes"),
    ("gain <n>:", '"gain <n: card or player>":', " card or player", "types of one kind"),
    ("discard <card>", "discard <crad>", "crad", "did you mean `card`?"),
    ("token <imprint>", "token <imprnt>", "imprnt", "did you mean `imprint`?"),
    ("hand limit: 5", "hand limit: hand limit + 1", "hand limit", "defined by itself"),
    ("{card: hand,", "{crad: hand,", "crad", "did you mean `card`?"),
    ("[play, rest]", "[paly, rest]", "paly", "did you mean `play`?"),
    ('"as each player: draw 2"', "draw 2", "draw 2", "`as each player:`"),
    ('"as each player: draw 2"', "[draw 2, gain 1]", "[", "write `|` after the key"),
    ("{most: score}", "score", "score", "`most`, `least`"),
    ("ranking:", "rules: {after rest: gain 1}\nranking:", "after rest", "`rules: |`"),
    ("ranking:", "payoff: {by: score, least: -1}\nranking:", "-1", "or neither"),
    ("ranking:", "payoff: {by: score, least: 2, most: 1}\nranking:", "1", "more than `least`"),
]


@pytest.mark.parametrize(("old", "new", "at", "told"), SLIPS)
def test_a_slip_gets_one_error(old, new, at, told):
    found, *others = mistakes(tiny, REEF.replace(old, new, 1))
    assert told in f"{found.message} {found.help}"
    assert (marked(found), others) == (at, [])


def test_mistakes_of_every_stage_are_told_together_in_file_order():
    text = REEF.replace("size: 1", "size: one").replace("immediate: draw 1", "imediate: drwa 1")
    text = text.replace("holds: creature", "holds: creture", 1).replace("ranking:", "rankng:")
    assert [marked(found) for found in mistakes(tiny, text)] == ["one", "imediate", "drwa", "creture", "rankng"]


def backed(field, *values):
    designs = "".join(f"    - {{name: Shrimp {n}, {value}}}\n" for n, value in enumerate(values))
    text = REEF.replace("    starts in: deck", f"    back: {field}\n    starts in: deck")
    return tiny(text.replace("zones:", f"{designs}zones:").replace("values:", "values:\n  bottom: deep"))


def test_a_back_is_the_same_however_its_value_is_written():
    layers = backed("layer", *(f"size: 1, layer: {one}" for one in ("Deep.", "(deep)", "'\"deep\"'", "'deep # x'")))
    assert {design.back for design in layers.pieces} == {"shallow creature", "deep creature"}
    sizes = backed("size", *(f"layer: deep, size: {one}" for one in ("1.0", "02", "(3)")))
    assert {design.back for design in sizes.pieces} == {"1 creature", "2 creature", "3 creature"}


@pytest.mark.parametrize(
    ("field", "values", "at"),
    [("layer", "size: 1, layer: bottom", "bottom"), ("size", "layer: deep, size: 1 + 1", "1 + 1")],
)
def test_a_back_cannot_be_worked_out(field, values, at):
    assert [(found.code, marked(found)) for found in mistakes(backed, field, values)] == [("bad-value", at)]

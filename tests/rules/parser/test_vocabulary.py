import pytest

from boardrules import effects as e
from tests.rules.parser.reef import marked, mistakes, parse, reef


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("discard This Card", "discard this card"),
        ("DRAW 2", "draw 2"),
        ("If Score > 1: Gain 1.", "if score > 1: gain 1"),
        ("Gain 1. Then draw 1.", "gain 1, then draw 1"),
        ("gain   hand_limit  # a comment: with, punctuation", "gain hand limit"),
        ("gain 1\r\n\r\ndraw\u00a01", "gain 1, then draw 1"),
        ("gain 2 \u00d7 3 \u2212 1", "gain 2 * 3 - 1"),
        ("pay 1 coins", "pay 1 coin"),
        ("pay 2 coin", "pay 2 coins"),
        ("pay 1 flora tokens", "pay 1 flora token"),
        ("gain 1 per scaled imprints", "gain 1 per scaled imprint"),
        ("sweep 1 leaves", "sweep 1 leaf"),
        ("sweep 11 leaf", "sweep 11 leaves"),
        ("gain 1 if you is leader", "if you are leader: gain 1"),
        ("create sailor\u2019s eel in hand", "create Sailor's Eel in hand"),
        ("create \u201csalt and pepper\u201d in hand", 'create "Salt and Pepper" in hand'),
        ('create "Crab" in hand', "create Crab in hand"),
        ("after an opponent\u2019s rest: gain 1", "after an opponent's rest: gain 1"),
    ],
)
def test_spellings_that_mean_the_same(written, printed):
    assert parse(written) == parse(printed)
    assert str(parse(written)) == printed


def test_a_word_may_start_with_a_keyword():
    game = reef("values: {iffy order: 1, mayor: 2}\nphrases: {letter <n>: gain n, payback: gain 1}")
    assert str(game.parse("letter iffy order + mayor, then payback")) == "letter iffy order + mayor, then payback"


def test_a_games_phrase_takes_the_place_of_a_standard_one():
    game = reef("phrases: {remove <piece>: gain 7}\nvalues: {player count: 40}")
    assert parse("remove hand").phrase.standard
    state = game.start(2, seed=1)
    state.run("remove first of hand, then gain player count", seat=0)
    assert (state.evaluate("score", seat=0), state.evaluate("count of hand", seat=0)) == (47, 2)


def test_standard_phrases_keep_their_meaning_when_one_that_they_use_is_shadowed():
    state = reef("phrases: {move <piece> to <zone>: gain 7}").start(2, seed=1)
    assert (state.evaluate("score", seat=0), state.evaluate("count of hand", seat=0)) == (0, 2)


def test_an_ambiguous_verb_names_both_readings_and_brackets_settle_it():
    game = reef("values: {all in: 1, all: 2}\nphrases:\n  bet <n> play: gain n\n  bet <n> in play: gain n")
    (found,) = mistakes(game.parse, "bet all in play")
    assert (found.code, marked(found)) == ("ambiguous", "bet all in play")
    assert "`bet <n> play` (expansion-1/expansion.yaml:5:3)" in found.message
    assert "`bet <n> in play` (expansion-1/expansion.yaml:6:3)" in found.message
    assert str(game.parse("bet (all) in play").phrase) == "bet <n> in play"


def test_a_vague_binder_names_both_events():
    (found,) = mistakes(parse, "after discard <x>: gain 1")
    assert found.code == "ambiguous"
    assert "`discard <card>`" in found.message
    assert "`discard <n>`" in found.message


def test_a_binder_with_the_name_of_a_slot_says_which_event():
    game = reef('costs: {"<kind: creature design>": {from: hand where it is kind, paid by: discard it}}')
    for binder in ("kind", "creature"):
        hook = game.parse(f"instead of paying <{binder}>: may pay 2 coins")
        assert str(hook.event.phrase) == "<kind: creature design>"


def test_one_word_for_two_things_is_told_apart_by_type():
    game = reef("zones: {deep: pile}")
    assert str(game.parse("move hand to deep").args[1].type) == "zone"
    assert game.parse("gain 1 if layer is deep").test.args[1].type.kind.value == "symbol"
    assert str(game.parse("let x be deep").value.type) == "zone"


def test_a_counter_of_two_types_is_read_of_either():
    game = reef("piece types: {rock: {}}\ncounters: {cracks: {of: [creature, rock]}}")
    reads = [node for node in e.walk(game.parse("add 1 to cracks of this")) if isinstance(node, e.Read)]
    assert [str(read.phrase) for read in reads] == ["cracks of <creature or rock>"]


def test_the_zones_of_several_players_read_as_their_pieces():
    state = reef().start(3, seed=1)
    expected = {
        "count of hand of opponents": 4,
        "1 per hand of players": 6,
        "any of biome of opponents": False,
        "(biome of players) is empty": True,
        "count of [deck, discards] where it is empty": 1,
    }
    assert {text: state.evaluate(text, seat=0) for text in expected} == expected
    state.run("sweep 1 leaf per hand of opponents", seat=0)
    assert state.evaluate("score", seat=0) == 4


def test_a_slot_of_a_grid_goes_by_its_column_and_row():
    game = reef("zones: {board: {kind: grid, columns: 3, rows: 2}}")
    assert game.parse("move hand to board c2") == game.parse("move hand to slot 3 by 2 of board")
    assert game.start(2, seed=1).evaluate("board c2", seat=0) == "board c2"


def test_files_may_have_decomposed_accents_and_no_break_spaces():
    game = reef("pieces: {creature: [{name:\u00a0Sae\u0308\u00a0Eel, layer: deep, size: 1}]}")
    assert str(game.parse("create sa\u00eb eel in hand")) == "create Sa\u00eb Eel in hand"

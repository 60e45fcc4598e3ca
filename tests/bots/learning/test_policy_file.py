"""What `boardrules train` writes opens for ever, and anything else gets a clear error."""

import json
from pathlib import Path

import pytest

from boardrules import UsageError
from boardrules.bots import Expert, ask, bot_named
from boardrules.bots.expert import learnt_by
from boardrules.bots.learning.policy_file import read, written
from tests.bots.learning.market import MARKET, first_moves
from tests.tiny import tiny

SAMPLE = Path(__file__).with_name("market-version-1.json")
"""Never write it again: a new version gets a sample of its own."""


def choice(bot, game, players=2):
    return str(ask(bot, game.start(players, seed=1), 0, 0))


def test_the_sample_opens_and_plays_as_it_was_trained():
    bot = bot_named(f"expert:{SAMPLE}")
    assert (bot.name, first_moves(tiny(MARKET), bot)) == (f"expert:{SAMPLE}", {"play Bee"})


def test_it_is_written_as_it_was_read():
    assert written(learnt_by(Expert(SAMPLE), tiny(MARKET), 2)) == SAMPLE.read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_may_have_been_saved_again_by_an_editor(encoding):
    text = SAMPLE.read_text(encoding="utf-8")
    assert written(read(json.dumps(json.loads(text), indent=1).encode(encoding), "a.json")) == text


def test_comments_and_looks_are_not_rules():
    game = tiny(f"# A comment.\n{MARKET}appearance:\n  card: {{colour: red}}\n")
    assert first_moves(game, Expert(SAMPLE)) == {"play Bee"}


@pytest.mark.parametrize(
    ("old", "new", "players", "message"),
    [
        ("name: Market", "name: Fair", 2, "was trained on Market, not on Fair"),
        ("4 * hives", "0 * hives", 2, "other rules, expansions or options of Market: train it again"),
        ("", "", 1, "player count of 2: train one with `--players 1`"),
    ],
)
def test_it_is_for_one_game_at_one_player_count(old, new, players, message):
    with pytest.raises(UsageError, match=message):
        choice(Expert(SAMPLE), tiny(MARKET.replace(old, new)), players)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:500], "is damaged: it is not valid JSON"),
        (lambda text: "", "is not a file that `boardrules train` wrote"),
        (lambda text: "[1]", "is not a file that `boardrules train` wrote"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "a later version of boardrules"),
        (lambda text: text.replace('"players": 2', '"players": "2"'), "`players` is missing, or of the wrong kind"),
        (lambda text: text.replace('["value",0,0,0,[', '["value",0,0,0,[1,'), "feature 1 is not"),
        (lambda text: text.replace('["value",0,', '["value",-1,'), "feature 1 has a term"),
        (lambda text: text.replace('["always",', '["value",'), "feature 2 is not a new"),
        (lambda text: text[: text.rindex(",")] + ",NaN]]]}", "with 32 weights"),
    ],
)
def test_a_damaged_file_is_refused(damage, message, tmp_path):
    (tmp_path / "a.json").write_text(damage(SAMPLE.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(UsageError, match=message):
        Expert(tmp_path / "a.json")


@pytest.mark.parametrize(("name", "message"), [("expert:", "name a file"), ("expert:none.json", "cannot read `none")])
def test_a_missing_file_is_refused(name, message):
    with pytest.raises(UsageError, match=message):
        bot_named(name)

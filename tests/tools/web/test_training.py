"""The table goes on answering while `expert` trains."""

import json
import threading

import pytest

from boardrules.bots import Expert
from boardrules.bots.expert import learnt_by
from boardrules.tools.session.savefiles import Seating
from boardrules.tools.web import pages
from boardrules.tools.web.game_files import GameFiles
from boardrules.tools.web.host import Host


@pytest.fixture
def go_on(monkeypatch):
    """Training stays at 47% until this is set, and is then brief."""
    event = threading.Event()

    def held_up(bot, game, players, progress=None):
        while progress and not event.wait(0.01):
            progress(0.47)
        return learnt_by(Expert(effort=0.01), game, players)

    monkeypatch.setattr("boardrules.tools.web.training.learnt_by", held_up)
    monkeypatch.setattr("boardrules.bots.expert.learnt_by", held_up)
    yield event
    event.set()


def test_the_page_shows_how_far_training_has_come_and_then_the_bot_moves(go_on):
    host = Host(GameFiles(["duel"], {}), Seating(("expert", "human"), 1))
    while "45%" not in host.learning:
        host.play_bot()
    assert "is learning the game: 45%" in pages.table(host, False)
    assert host.match.moves_made == 0
    go_on.set()
    while host.learning:
        host.play_bot()
    assert (host.stuck, host.match.state.player) == ("", 1)


def test_training_ends_when_the_table_closes(go_on):
    before = set(threading.enumerate())
    host = Host(GameFiles(["duel"], {}), Seating(("human", "expert"), 1))
    (thread,) = set(threading.enumerate()) - before
    host.close()
    thread.join(30)
    assert not thread.is_alive()


def test_a_save_cannot_have_a_trained_file_read(go_on):
    host = Host(GameFiles(["duel"], {}), Seating(("human", "random"), 1))
    save = json.loads(host.match.state.save()) | {"seating": {"names": ["human", "expert:own.json"], "seed": 1}}
    assert "`expert` plays for `expert:own.json`" in host.open("a.json", json.dumps(save).encode())
    assert host.match.seating.names == ("human", "expert")
    host.close()

"""What authors write reaches compiled code only as data."""

import boardrules
from boardrules.compiler import source
from tests.compiler.test_agreement import check_agreement

NAME = '"); import os #'
CARD = {"name": NAME, "starts in": "hand", "layer": "subterrain", "imprints": "flora", "played": "gain 41"}


def test_a_card_named_like_code_plays_like_any_other(monkeypatch):
    written = []

    def record(text, *rest):
        written.append(text)
        return compile(text, *rest)

    monkeypatch.setattr(source, "compile", record, raising=False)
    games = [boardrules.load("oasis", expansions=[{"pieces": {"creature": [CARD]}}], compiled=c) for c in (True, False)]
    state = games[0].start(2, seed=1)
    seat = state.player
    state.play(f"play {NAME} in subterrain 1")
    assert state.evaluate("score", seat=seat) == 41
    check_agreement(*games, players=2, seed=1, most_moves=20)
    assert len(written) > 20
    assert not any(mark in text for text in written for mark in ("'", '"', "#", "import"))

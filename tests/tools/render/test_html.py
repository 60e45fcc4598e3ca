import re

from attrs import evolve

import boardrules
from boardrules.tools.render.html import card_html, game_html, view_html


def names(html):
    return re.findall("<bdi>(.*?)</bdi>", html)


def test_a_view_shows_its_seats_cards_and_no_others():
    state = boardrules.load("duel").start(2, seed=1)
    for seat in (0, 1):
        assert names(view_html(state.game, state.view(seat))) == state.evaluate("hand", seat=seat)


def test_a_game_shows_each_design_and_its_options():
    game = boardrules.load("duel")
    assert names(game_html(game)) == [design.name for design in game.pieces]
    assert "players: 1 to 3, bonus: 0" in game_html(game)


def test_a_changed_design_is_drawn_as_it_now_is_and_its_text_stays_text():
    game = boardrules.load("duel")
    assert re.search(r"(?s)rank</small> 1.*played</h3>.*Gain 1", card_html(game, game.pieces[0]))
    html = card_html(game, evolve(game.pieces[0], name="<script>", fields={"rank": 40}, text="played: gain <b>"))
    assert names(html) == ["&lt;script&gt;"]
    assert re.search(r"(?s)rank</small> 40.*Played: gain &lt;b&gt;", html)
    assert not re.search(r"<script|<link|src=|url\(|@import", html)

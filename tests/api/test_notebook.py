import pickle
import re

import attrs
import pytest

import boardrules
from tests.rule_sets import load

NASTY = "<script>alert(1)</script>"


def drawn(thing):
    return thing._repr_html_()


@pytest.fixture(scope="module")
def poker():
    return load("examples/kuhn-poker")


def test_a_view_shows_its_own_hand_and_a_state_shows_none(poker):
    state = poker.start(2, seed=1)
    names = [[name for name in ("Jack", "Queen", "King") if name in drawn(one)] for one in (state.view(0), state)]
    assert names == [state.evaluate("hand", seat=0), []]


def test_a_drawing_is_the_same_whatever_is_hidden():
    state = load("oasis").start(3, seed=1)
    assert drawn(state.view(1)) == drawn(state.resample(1, seed=2).view(1)) != drawn(state.view(0))


def test_a_game_and_a_changed_design_show_their_cards(poker):
    assert all(design.name in drawn(poker) for design in poker.pieces)
    assert "Ace" in drawn(poker.piece("King").replace(name="Ace", rank=4))
    assert "Ace" in drawn(attrs.evolve(poker.piece("King"), name="Ace"))


def test_users_text_stays_text():
    card = {"name": "<b>Knave", "note": NASTY, "starts in": "shelf"}
    game = boardrules.load(
        {
            "name": "<i>Game",
            "players": 2,
            "piece types": {"card": {"fields": {"note": "text"}}},
            "pieces": {"card": [card]},
            "zones": {"shelf": "area"},
            "actions": {"wait": "do nothing"},
            "phases": {"round": {"turns": "players", "actions": "wait"}},
        }
    )
    state = game.start(2, seed=1)
    for html in map(drawn, (game, game.pieces[0], state, state.view(0))):
        assert "&lt;b&gt;Knave" in html
        assert not re.search(r"<script|<b>Knave|<i>Game", html)


def test_what_has_lost_its_game_prints_as_text(poker):
    view = poker.start(2, seed=1).view(0)
    for thing in (boardrules.View.from_dict(view.to_dict()), pickle.loads(pickle.dumps(poker.pieces[0]))):
        assert drawn(thing) is None


def test_drawings_leave_the_page_around_them_alone(page, poker):
    notebook = "".join(f'<{tag} class="card piece zone table seat">text</{tag}>' for tag in ("div", "p", "h3", "li"))
    styles = """[document.documentElement, document.body, ...document.querySelectorAll('#notebook *')].map(one => {
        const style = getComputedStyle(one);
        return [...style].filter(key => !/size|height|origin/.test(key)).map(key => style.getPropertyValue(key));
    })"""
    page.set_content(f'<main id="notebook">{notebook}</main>')
    before = page.evaluate(styles)
    page.set_content(f'<main id="notebook">{notebook}</main>{drawn(poker)}{drawn(poker.start(2))}')
    assert page.evaluate(styles) == before

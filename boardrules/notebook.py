"""Lets games, views and designs draw themselves in a notebook.

The drawing is done by `tools.render.html`, which is imported only when something is drawn, since it needs Jinja.
"""

from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from boardrules.designs import Design
    from boardrules.game import Game
    from boardrules.play.rulebook import Rulebook
    from boardrules.views import View


class Drawable:
    """Frozen data that knows which game's colours and icons to be drawn with.

    The game is no attrs field, so it is not compared, pickled or written as JSON. A copy has none, and is not drawn.
    """

    __slots__ = ("_rulebook",)


_Drawable = TypeVar("_Drawable", bound=Drawable)


def attached(thing: _Drawable, rulebook: "Rulebook | None") -> _Drawable:
    object.__setattr__(thing, "_rulebook", rulebook)
    return thing


def rulebook_for(thing: Drawable | None) -> "Rulebook | None":
    return getattr(thing, "_rulebook", None)


def game_html(game: "Game") -> str:
    from boardrules.tools.render import html

    return html.game_html(game)


def view_html(view: "View") -> str | None:
    from boardrules.game import Game
    from boardrules.tools.render import html

    rulebook = rulebook_for(view)
    return html.view_html(Game(rulebook), view) if rulebook else None


def design_html(design: "Design", rulebook: "Rulebook | None") -> str | None:
    from boardrules.game import Game
    from boardrules.tools.render import html

    return html.card_html(Game(rulebook), design) if rulebook else None

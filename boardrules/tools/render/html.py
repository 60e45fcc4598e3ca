"""Draws a view, a card or a game as HTML for a notebook. It has no script, loads nothing, and styles only itself."""

from collections.abc import Iterable

from boardrules import Design, Game, View
from boardrules.internals import rulebook_of
from boardrules.rules.loader.pictures import Picture
from boardrules.templates import template
from boardrules.tools.render.cards import Face, FaceBuilder
from boardrules.tools.render.components import Components
from boardrules.tools.render.table import Contents, Piece, build_table
from boardrules.tools.render.words import option_texts, player_counts, title
from boardrules.wording.speaker import seat_names


def view_html(game: Game, view: View) -> str:
    players = sum(not seat.automatic for seat in view.seats)
    components, names = Components(game, players), seat_names(rulebook_of(game), players)
    table = build_table(components, view, names=names)
    return _render(title=title(game), table=table, view=view, names=names, images=_images(components.faces.values()))


def card_html(game: Game, design: Design) -> str:
    face = FaceBuilder(game).face(design)
    return _render(pieces=[_piece(face, 1)], images=_images([face]))


def game_html(game: Game) -> str:
    builder, options = FaceBuilder(game), (f"{name}: {value}" for name, value in option_texts(game).items())
    pieces = [_piece(builder.face(design), design.copies) for design in game.pieces]
    return _render(
        title=title(game),
        about=[f"players: {player_counts(game)}", *options],
        pieces=pieces,
        images=_images(one.face for one in pieces if one.face),
    )


def _images(faces: Iterable[Face]) -> list[Picture]:
    return list(dict.fromkeys(badge.image for face in faces for badge in (face.frame, face.back) if badge.image))


def _piece(face: Face, copies: int) -> Piece:
    return Piece("", "token" if face.shape == "token" else "large", face.frame, face, Contents(), copies)


def _render(**values: object) -> str:
    return template("tools/render/templates/notebook.html").render(values)

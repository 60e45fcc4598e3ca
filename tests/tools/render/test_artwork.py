"""Pictures, sizes, stylesheets and boards, and the files that a browser draws from them."""

import io
import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from PIL import Image

import boardrules
from boardrules.rules.loader import pictures
from boardrules.tools.render.paper import gather, lay_out

GAME = """\
name: Camp
players: 2-4
piece types:
  card:
    fields: {attack: {type: number, default: 0}, kind: text, art: text}
    starts in: deck
  pawn: {starts in: tent}
pieces:
  card: cards.csv
  pawn: [{name: Scout}]
zones:
  deck: deck
  tent: {kind: area, of: player}
  field: {kind: grid, columns: 3, rows: 2, holds: pawn}
counters:
  score: {of: player, max: 9}
  wound(s): {of: card, supply: 5}
phases: {setup: shuffle deck}
appearance:
  card: {picture: art, back: art/back.png}
"""
CARDS = (
    'Name,Copies,Attack,Kind,Art\nCharm,"{2: 1, 3-4: 2}",,spell,art/charm.png\nDud,1,0,,\nImp,1,"{2-3: 1, 4: 2}",,\n'
)
RED, BLUE = (200, 0, 0), (0, 0, 200)


@pytest.fixture
def camp(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("camp/art").mkdir(parents=True)
    Image.new("RGB", (8, 8), RED).save("camp/art/charm.png")
    Image.new("RGB", (8, 8), BLUE).save("camp/art/back.png")

    def write(cards=CARDS, game=GAME, css=None):
        Path("camp/cards.csv").write_text(cards)
        Path("camp/game.yaml").write_text(game + "stylesheets: cards.css\n" * bool(css))
        Path("camp/cards.css").write_text(css or "")
        return boardrules.load("camp")

    write()
    return write


def html_of(game):
    return lay_out(gather(game, game.pieces, with_boards=True), backs=True).html


def card(html, name):
    return re.search(rf'(?s)<article class="card"[^>]*data-name="{name}".*?</article>', html)[0]


def test_a_blank_is_nothing_text_has_a_label_and_a_picture_is_embedded_once(camp):
    html = html_of(camp())
    assert "attack" not in card(html, "Charm")
    assert "<small>attack</small> 0" in card(html, "Dud")
    assert "<small>attack</small> 1 (2-3 players); 2 (4 players)" in card(html, "Imp")
    assert "<small>kind</small> spell" in card(html, "Charm")
    assert ("charm.png" in html, html.count("data:image/png")) == (False, 2)


def test_copies_have_their_player_counts_and_seats_and_counters_print_too(camp):
    game = camp()
    printed = gather(game, game.pieces, with_boards=True)
    seats = [f"(seat {seat})" for seat in range(4)]
    assert {one.label: one.copies for one in printed.cutouts} == {
        **dict.fromkeys(("Charm", "Charm (3+)", "Dud", "Imp"), 1),
        **{f"{name} {seat}": 1 for name in ("Scout", "score") for seat in seats},
        "wounds": 5,
    }
    assert len({one.badge.colour for one in printed.cutouts if one.label.startswith("Scout")}) == 4
    board, _, mat, *others = printed.boards
    slots = [space for space in board.spaces if space.kind == "slot"]
    assert (len({space.x for space in slots}), len({space.y for space in slots}), len(others)) == (3, 2, 3)
    assert [space.badge.name for space in mat.spaces] == ["score", *"0123456789"]


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        ("charm.png", "missing-file"),
        ("../outside.png", "outside-folder"),
        ("link.png", "outside-folder"),
        ("C:\\art\\charm.png", "outside-folder"),
        ("https://example.invalid/a.png", "outside-folder"),
        ("wide.png", "file-too-large"),
        ("heavy.png", "file-too-large"),
        ("page.png", "unknown-file-type"),
    ],
)
def test_a_picture_that_cannot_be_used_is_told_at_its_cell(camp, monkeypatch, cell, code):
    monkeypatch.setattr(pictures, "MAX_PIXELS", 100)
    monkeypatch.setattr(pictures, "MAX_BYTES", 1000)
    shutil.copy("camp/art/charm.png", "outside.png")
    os.symlink("../outside.png", "camp/link.png")
    Image.new("RGB", (101, 1)).save("camp/wide.png")
    Path("camp/heavy.png").write_bytes(bytes(1001))
    Path("camp/page.png").write_text("<html>")
    cards = CARDS.replace("art/charm.png", cell)
    with pytest.raises(boardrules.LoadError) as raised:
        camp(cards)
    assert [(found.code, found.cell) for found in raised.value.diagnostics] == [(code, "row 2, column E")]
    undeclared = camp(cards, GAME.replace("picture: art, ", ""))
    assert [(found.code, found.cell) for found in undeclared.warnings] == [("unusable-picture", "row 2, column E")]


def test_a_save_opens_without_its_pictures(camp):
    save = camp(css="h2 { color: red }").start(2, seed=1).save()
    shutil.rmtree("camp")
    html = html_of(boardrules.restore(save).game)
    assert ("Charm" in html, "data:image" in html, "charm.png" in html) == (True, False, False)


@pytest.mark.parametrize(
    "css",
    [
        '@import "more.css";',
        "@media print { @\\69mport url(art/back.png); }",
        "h2 { background: url(https://example.invalid/a.png) }",
        'h2 { background: U\\52L("//example.invalid/a.png") }',
        'h2 { --a: "a.png"; background: image-set(var(--a) 1x) }',
        "@font-face { src: url(../outside.ttf) }",
        "h2 { background: url(game.yaml) }",
    ],
)
def test_a_stylesheet_cannot_fetch(camp, css):
    with pytest.raises(boardrules.LoadError) as raised:
        camp(css=f"\n{css}")
    assert [(found.file, found.line) for found in raised.value.diagnostics] == [("camp/cards.css", 2)]


def test_a_stylesheet_and_an_svg_file_bring_no_markup(camp):
    Path("camp/a.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><script>1</script><a href="x"/></svg>')
    css = 'h2::after { content: "</style><b>" } </STYLE> h3 { background: url(a.svg) }'
    html = html_of(camp(CARDS.replace("art/charm.png", "a.svg"), css=css))
    assert (html.lower().count("</style"), html.count("data:image/svg+xml;base64")) == (2, 2)
    assert not re.search("<script|href", html)


def test_the_examples_of_the_manual(camp):
    page = (Path(__file__).parents[3] / "docs/printing.md").read_text("utf-8")
    looks, css = (re.search(rf"(?s)```{language}\n(.*?)```", page)[1] for language in ("yml", "css"))
    Path("camp/fonts").mkdir()
    Path("camp/fonts/fable.woff2").write_bytes(b"wOF2")
    Image.new("RGB", (8, 8)).save("camp/art/dragon.jpg")
    Path("camp/cards.css").write_text(css)
    Path("camp/cards.csv").write_text(CARDS.replace("Dud", "Dragon"))
    Path("camp/game.yaml").write_text(GAME.partition("appearance")[0] + looks[looks.index("appearance") :])
    html = html_of(boardrules.load("camp"))
    assert all(part in html for part in ("data:font/woff2", "data:image/jpeg", "width:69.85mm"))


def test_a_new_game_brings_the_pictures_of_its_sheet(camp, run):
    Path("camp/plain.csv").write_text("Title,Image\nCharm,art\\charm.png\nDud,\n")
    assert run("new game mine --from camp/plain.csv").status == 0
    assert html_of(boardrules.load("mine")).count("data:image/png") == 1


def test_without_the_renderer_the_command_says_what_to_install(camp, run, monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright.sync_api", None)
    status, _, err = run("cards camp --print out.pdf")
    assert (status, "boardrules[print]" in err, Path("out.pdf").exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("only", "tiles"), [(" --only card", 0), pytest.param("", 4 + 4 + 5 + 6, marks=pytest.mark.slow)]
)
def test_a_pdf_pictures_and_a_saved_object(camp, run, browser_program, only, tiles):
    camp(css='[data-name="Imp"] .text { padding-top: 200mm }')
    status, out, err = run("cards camp --print out.pdf --backs --bleed 3 --images images --tts tts" + only)
    assert (status, re.findall("`(.*)` is cut off", err)) == (0, ["Imp"]), err
    pdf = Path("out.pdf").read_bytes()
    assert f"on {len(re.findall(rb'/Type /Page[^s]', pdf))} pages" in out
    assert not re.search(b"/URI|/JavaScript", pdf)

    assert {file.stem for file in Path("images").glob("*.png")} == {"Charm", "Charm (3+)", "Dud", "Imp"}
    with Image.open("images/Charm.png") as face, Image.open("images/backs/card.png") as back:
        assert (face.size, round(face.info["dpi"][0])) == ((821, 1121), 300)
        assert (face.getpixel((410, 500)), back.getpixel((0, 0)), back.getpixel((820, 1120))) == (RED, BLUE, BLUE)

    deck, *others = json.loads(Path("tts/Camp.json").read_text())["ObjectStates"]
    assert deck["DeckIDs"] == [one["CardID"] for one in deck["ContainedObjects"]]
    assert sum(len(one.get("ContainedObjects", [one])) for one in others) == tiles
    for one in deck["ContainedObjects"]:
        sheet = deck["CustomDeck"][str(one["CardID"] // 100)]
        row, column = divmod(one["CardID"] % 100, sheet["NumWidth"])
        with Image.open(io.BytesIO(Path(sheet["FaceURL"].removeprefix("file://")).read_bytes())) as faces:
            middle = (column + 0.5) * faces.width / sheet["NumWidth"], (row + 0.4) * faces.height / sheet["NumHeight"]
            assert (faces.getpixel(tuple(map(int, middle))) == RED) == one["Nickname"].startswith("Charm")
            assert max(faces.size) <= 4096


def test_tiles_are_the_size_of_the_hexes_that_they_lie_on():
    game = boardrules.load(
        {
            "name": "Hexes",
            "players": 2,
            "enumerations": {"land": ["sea", "hill"]},
            "piece types": {"tile": {"laid on": "map", "sides": "land", "starts in": "deck"}},
            "pieces": {"tile": [{"name": "Cape", "sides": ["sea", "sea", "sea", "sea", "hill", "hill"]}]},
            "zones": {"deck": "deck", "map": {"kind": "hex grid", "radius": 1}},
            "phases": {"setup": "shuffle deck"},
        }
    )
    printed = gather(game, game.pieces, with_boards=True)
    hexes, (tile,) = [one for one in printed.boards[0].spaces if one.kind == "hex"], printed.cutouts
    across = [x for x, _ in tile.tile.cells[0]]
    assert (len(hexes), hexes[1].x - hexes[0].x, max(across) - min(across)) == pytest.approx((7, 42, 42), abs=0.1)
    assert [side.badge.name for side in tile.tile.sides] == ["sea"] * 4 + ["hill"] * 2
    assert lay_out(printed).html.count("<polygon") == 1 + 6 + 1

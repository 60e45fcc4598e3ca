"""The server, asked as its page asks it, and as other pages must not."""

import html
import json
import random
import re
import shlex
import shutil
import ssl
from pathlib import Path

import httpx
import pytest

import boardrules
from boardrules.engine.kernel.instance import KernelFailure
from boardrules.play.kernels import KernelWarning
from boardrules.tools.cli import main
from boardrules.tools.web import pages as drawing
from boardrules.tools.web.server import MOST_BYTES, MOST_BYTES_OF_A_SAVE
from tests.rule_sets import ROOT, ci

EXAMPLES = sorted(file.parent for file in ROOT.glob("examples/*/game.yaml"))
NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
"""The server speaks plain HTTP, and each client would otherwise read every root certificate."""


class Page:
    def __init__(self, host, address):
        self.host, self.client = (
            host,
            httpx.Client(base_url=address, trust_env=False, timeout=60, verify=NO_CERTIFICATES),
        )
        self.look()

    def _take(self, response):
        self.status, answer = response.status_code, response.json()
        self.stamp, self.html, self.told = answer["stamp"], html.unescape(answer["html"]), answer["told"]
        return self

    def look(self):
        # A change of the files counts once two looks agree.
        self.client.get("/table")
        return self._take(self.client.get("/table"))

    def do(self, action, **body):
        return self._take(self.client.post(f"/do/{action}", params={"stamp": self.stamp}, content=json.dumps(body)))

    def open(self, data):
        return self._take(self.client.post("/do/open", params={"stamp": self.stamp, "name": "a.json"}, content=data))

    def play(self, text):
        return self.do("play", move=[*map(str, self.host.match.state.legal_moves())].index(text))

    def value(self, text, seat=0):
        return self.host.match.state.evaluate(text, seat=seat)


@pytest.fixture
def table(serve):
    pages = []
    yield lambda *names, **seating: pages.append(Page(*serve(*names, **seating))) or pages[-1]
    for page in pages:
        page.client.close()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test:80"},
        {"Host": "127.0.0.1:80@example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_are_refused(table, headers):
    page = table()
    assert page.client.get("/table", headers=headers).status_code == 403
    move = page.client.post("/do/play", params={"stamp": page.stamp}, json={"move": 0}, headers=headers)
    assert (move.status_code, page.host.match.moves_made) == (403, 0)


def test_its_own_page_is_answered_under_either_name_and_may_load_nothing_else(table):
    client = table().client
    response = client.get("/table", headers={"Host": "localhost:9000", "Origin": "http://localhost:9000"})
    assert response.status_code == 200
    assert client.get("/").headers["content-security-policy"].startswith("default-src 'self';")
    assert client.base_url.host == "127.0.0.1"


@pytest.mark.parametrize(("action", "most"), [("run", MOST_BYTES), ("open", MOST_BYTES_OF_A_SAVE)])
def test_requests_have_a_greatest_size(table, action, most):
    page = table()
    for size, status in ((most, 422), (most + 1, 413)):
        sent = page.client.post(f"/do/{action}", params={"stamp": page.stamp}, content=iter([b" " * size]))
        assert sent.status_code == status


@pytest.mark.parametrize(
    ("action", "body", "told"),
    [
        ("play", {"move": 99}, "not a move"),
        ("play", {"move": -1}, "not a move"),
        ("play", {"move": True}, "no good `move`"),
        ("run", {"text": "\ud800"}, "not JSON text"),
        ("run", {"text": "gain 1 / 0"}, "zero"),
        ("show", {"seat": 1}, "cannot be shown"),
        ("undo", {}, "no decision"),
        ("back", {}, "no earlier game"),
        ("replay", {}, "have not changed"),
        ("fetch", {"piece": "Yakk", "zone": ""}, "did you mean `Yak`?"),
        ("fetch", {"piece": "Yak", "zone": "hand, then win"}, "cannot go in"),
        ("begin", {"seats": ["human", "bot.py:own"], "seed": "", "options": {}}, "cannot take a seat"),
        ("begin", {"seats": [1], "seed": "", "options": {}}, "no good `seats`"),
        ("begin", {"seats": [], "seed": "", "options": {}}, "cannot be played by 0"),
        ("begin", {"seats": ["human"], "seed": "x", "options": {}}, "whole number"),
        ("begin", {"seats": ["human"], "seed": "", "options": {"bonus": "x"}}, "whole number"),
    ],
)
def test_a_wrong_request_says_why_and_changes_nothing(table, action, body, told):
    page = table()
    before = page.stamp, page.html
    page.do(action, **body)
    assert (page.status, told in page.told, page.stamp, page.html) == (422, True, *before)


def test_a_request_that_is_sent_twice_is_carried_out_once(table):
    page = table(seats="human")
    sent = [page.client.post("/do/play", params={"stamp": page.stamp}, json={"move": 0}) for _ in range(2)]
    assert ([one.status_code for one in sent], page.host.match.moves_made) == ([200, 409], 1)


def test_the_table_says_why_bots_think_in_python(table, monkeypatch):
    monkeypatch.setattr("boardrules.play.kernels._load", lambda *_: KernelFailure("<it> is missing"))
    page = table(seats="greedy,human")
    assert "more slowly" not in page.html
    with pytest.warns(KernelWarning):
        page.do("bot")
    assert page.host.match.state.player == 1
    assert "not in the kernel: <it> is missing" in page.html


def test_nobody_can_move_for_a_bot(table):
    page = table(seats="random,human")
    assert page.do("play", move=0).status == 422
    assert page.do("bot").host.match.state.player == 1


@pytest.mark.parametrize("name", ["oasis", "grizzly-end", *EXAMPLES], ids=lambda name: Path(name).name)
def test_the_page_is_the_same_whatever_its_seat_cannot_see(serve, name):
    host, chooser = serve(name, seats="human,random")[0], random.Random(1)
    match, state, drawn = host.match, host.match.state, 0
    while not state.is_over:
        if drawn < 4 or chooser.random() < 0.05:
            page = drawing.table(host, False)
            match.state = state.resample(0, drawn)
            assert drawing.table(host, False) == page
            match.state, drawn = state, drawn + 1
            named = {key for keys in re.findall(r'data-targets="(.*?)"', page) for key in keys.split()}
            assert named <= set(re.findall(r'data-key="(.+?)"', page))
        match.play(chooser.choice(state.legal_moves()))
    assert "Game over" in drawing.table(host, False)


def test_hands_are_covered_between_people(table):
    page = table(seats="human,human,human")
    hands = [page.value("hand", seat) for seat in range(3)]

    def shown():
        return [seat for seat, hand in enumerate(hands) if any(name in page.html for name in hand)]

    assert (shown(), page.do("play", move=0).status, page.do("run", text="gain 1").status) == ([], 422, 422)
    assert (page.do("show", seat=0).status, shown()) == (200, [0])
    assert (page.play("fish").status, shown(), page.do("show").status, shown()) == (200, [0], 200, [])
    assert "Red fishes" in page.html
    assert "free look" in page.do("undo").told
    assert (page.do("show", seat=2).status, shown()) == (422, [])
    assert (page.do("show", seat=0).status, shown(), "data-move" in page.html) == (200, [0], False)
    assert (page.do("show").do("show", seat=1).status, shown()) == (200, [1])


def test_a_move_that_shows_nothing_new_covers_the_screen_at_once(table):
    page = table(seats="human,human").do("show", seat=0)
    assert page.play(f"play {page.value('hand')[0]}").host.screen.shown is None


def test_with_no_secrets_nothing_is_covered(table):
    page = table(ROOT / "examples/tic-tac-toe", seats="human,human")
    assert [page.do("play", move=0).status for _ in range(3)] == [200] * 3


def test_why_quotes_the_line_that_called_for_it(table):
    page = table(seats="human").do("run", text="fetch Yak to hand").play("play Yak")
    assert re.search(r"(?s)Red plays Yak.*<pre>[^<]*gain 9[^<]*</pre><small>duel/game.yaml:\d+", page.html)
    assert "add n to score" not in page.html


def test_an_edit_that_changes_nothing_so_far_is_taken_up_at_once(table, write_game):
    page = table(seats="human").do("run", text="fetch Yak to hand")
    write_game(("gain 9", "gain 90"))
    assert "Gain 90" in page.look().html
    assert "rules have changed" not in page.html
    assert "your edits to duel/game.yaml." in page.html
    assert page.play("play Yak").value("score") == 90


def test_a_replay_stops_at_the_first_move_that_is_no_longer_legal(table, write_game):
    page = table(seats="human").do("run", text="gain 2").play("fish")
    write_game(("actions: [play, fish]", "actions: [play]"))
    assert "1 of its 2 moves stay legal" in page.look().html
    assert "Move 2, by Red: `fish` is not a legal move now" in page.html
    assert (page.do("replay").value("[score, count of hand]"), "rules have changed" in page.html) == ([2, 2], False)
    assert page.do("back").value("[score, count of hand]") == [2, 3]


def test_where_a_replay_stops_at_another_seat_its_moves_are_not_told(table, write_game):
    page = table(seats="human,human").do("show", seat=0).play("fish").do("show", seat=1)
    write_game(("actions: [play, fish]", "actions: [play]"))
    assert "Move 1, by Red: it is no longer legal" in page.look().html
    assert not any(name in page.html for name in page.value("hand", 0))


def test_why_quotes_only_the_cell_of_a_sheet(table):
    Path("extra").mkdir()
    Path("extra/expansion.yaml").write_text("name: Extra\nextends: duel\npieces: {card: cards.csv}\n")
    Path("extra/cards.csv").write_text('name,played,rank\nZebu,"gain 12, then gain 1",3\n')
    page = table("duel", "extra", seats="human").do("run", text="fetch Zebu to hand").play("play Zebu")
    assert re.search(r"<pre>[^<]*gain 12[^<]*</pre><small>extra/cards.csv, row 2, column B", page.html)


def test_a_game_that_the_new_rules_cannot_seat_is_kept(table, write_game):
    page = table().play("fish")
    write_game(("players: 1-3", "players: 3"), ("automatic players: {1: 1, 2-3: 0}", ""))
    assert "cannot be played by 2" in page.look().html
    assert page.do("begin", seats=["human"] * 3, seed="1", options={}).host.match.state.players == 3


def test_a_bot_that_meets_a_fault_says_so_and_stops(table, write_game):
    write_game(("actions: [play, fish]", "actions: [fish]"), ("move top of deck to hand", "gain 1 / score"))
    page = table(seats="random,human").do("bot")
    assert re.search(r"(?s)Red cannot go on: .*zero.*game.yaml", page.html)
    assert page.client.get("/table").json()["bot"] is False


def test_saves_are_shared_with_the_terminal_and_run_no_file(table, capsys):
    page = table().play("fish").do("save").do("bot")
    assert main(["replay", "duel-1.json"]) == 0
    assert "seat 1 decides" in capsys.readouterr().out
    Path("own.py").write_text("raise SystemExit")
    page.open(Path("duel-1.json").read_text().replace('"random"', '"own.py:bot"'))
    assert (page.host.match.seating.names, "not named with `--seats`" in page.told) == (("human", "random"), True)
    assert page.open(b"\x81").told == "`a.json` is not a save: it is not text"


def test_a_game_under_way_is_kept_when_the_server_stops(table):
    page = table()
    assert page.host.close() == []
    page.play("fish").do("begin", seats=["human"], seed="", options={})
    assert page.play("fish").host.close() == [Path("duel-1.json"), Path("duel-2.json")]


def test_no_game_that_a_person_has_played_is_lost_to_new_ones(table):
    page = table(seats="human").do("run", text="gain 7")
    again = {"seats": ["random", "human"], "seed": "1", "options": {}}
    page.do("begin", **again).do("bot").do("begin", **again)
    assert page.do("back").value("score") == 7
    page.do("begin", **again).do("bot").play("fish")
    assert page.do("begin", **again).told.endswith("duel-1.json.")
    assert page.open(Path("duel-1.json").read_bytes()).value("score") == 7


def test_a_replayed_game_goes_on_being_saved(table, write_game):
    page = table(seats="human").do("run", text="fetch Yak to hand").play("play Yak").do("save")
    write_game(("gain 9", "gain 90"), ("name: Duel", "name: Duet"))
    assert "duet-1.json" in page.look().do("replay").told
    page.do("run", text="gain 1")
    assert [page.open(Path(name).read_bytes()).value("score") for name in ("duel-1.json", "duet-1.json")] == [9, 91]


def test_a_fetch_takes_a_part_of_a_name_and_can_be_undone_among_people(table):
    page = table(seats="human,human").do("show", seat=0)
    hand = page.value("hand")
    assert page.do("fetch", piece="e", zone="").told == "`e` could be `Bee`, `Eel`, `Hen`"
    unseen = next(name for name in page.value("deck") if name not in hand)
    assert page.do("fetch", piece=unseen[:2], zone="").told == f"Fetched {unseen} to hand."
    assert (page.do("undo").status, page.value("hand")) == (200, hand)


def test_a_bundled_games_export_can_be_run_and_outlives_a_rewording(table, capsys):
    page = table("oasis", seats="human").play("play First Fern in subterrain 1")
    page.play("use First Fern (draw 1, then discard 1)")
    command = shlex.split(page.do("export", name="").told.partition("To run it: boardrules ")[2])
    with Path("oasis-playtests/expansion.yaml").open("a") as file:
        file.write("change: {pieces: {creature: [{name: First Fern, immediate: draw 2}]}}")
    assert main([*command, "--budget", "0"]) == 0
    assert "1 passed" in capsys.readouterr().out


@pytest.mark.parametrize(
    "game", ["oasis", *map(ci, ["grizzly-end", ROOT / "examples/skerries", ROOT / "examples/buskers"])]
)
def test_an_exported_position_passes_as_a_scenario(table, game, capsys):
    base = Path(game).name
    extra = shutil.copytree(game, Path(base)) / "extra" if isinstance(game, Path) else Path("extra")
    extra.mkdir()
    (extra / "expansion.yaml").write_text(f"name: Extra\nextends: {base}\n")
    page, chooser = table(base, extra), random.Random(1)
    for _ in range(25):
        page.host.match.play(chooser.choice(page.host.match.state.legal_moves()))
    page.do("fetch", piece=page.host.match.game.pieces[-1].name, zone="")
    assert "extra/scenarios/playtest-1.yaml." in page.do("export", name="try: this").told
    assert "playtest-2.yaml." in page.do("export", name="").told
    assert main(["test", str(extra), "--budget", "0"]) == 0
    assert "2 passed" in capsys.readouterr().out


def test_a_card_shows_what_it_costs_now(table):
    page = table(ROOT / "examples/buskers", seats="human,random")
    assert "fee now" not in page.html
    page.do("run", text="remove market, then fetch Talent Scout to stage")
    market = page.html[page.html.index('data-key="zones/market"') : page.html.index('class="mats"')]
    fees = page.value("each fee of it over market")
    assert re.findall(r"fee now</small> (\d)", market) == [str(fee - 1) for fee in fees]


def test_a_card_with_no_fee_shows_a_price_only_where_it_can_be_bought(table):
    page = table(ROOT / "examples/buskers", seats="human,random")
    page.do("run", text="remove agency, then remove market, then fetch Talent Scout to stage")
    before = page.html.count("fee now")
    assert page.do("run", text="fetch Hat Passer to stage").html.count("fee now") == before
    assert page.do("run", text="move stage where fee of it = 0 to market").html.count("fee now") == before + 1


@pytest.mark.parametrize(("where", "is_shown"), [("field", True), ("hand", False)])
def test_a_hidden_cards_modifier_changes_no_value_on_show(table, write_game, where, is_shown):
    hook = f"modify anyone's worth of <card> while in {where}: add 50"
    write_game(("played: gain 9", f'text: "{hook}"'), more="values: {worth of <card>: rank of card}")
    page = table()
    page.host.match.run(f"fetch Yak to {where}", 1)
    assert ("rank now" in page.look().html) == is_shown


@pytest.mark.parametrize(
    ("hook", "shown"),
    [
        ("modify rank of <card> while in field: add 50", "rank now"),
        ("modify text of <card> while in field if card is Ant: set to no", "card text now"),
    ],
)
def test_a_card_whose_field_or_text_is_modified_says_so(table, write_game, hook, shown):
    write_game(("played: gain 9", f'text: "{hook}"'))
    page = table()
    assert shown not in page.do("run", text="fetch Ant to hand, then fetch Yak to deck").html
    assert shown in page.do("run", text="fetch Yak to field").html


@pytest.mark.parametrize(
    ("names", "said"),
    [(["Ann", "ann"], "two players"), (["A\x1b[2J", ""], "control characters"), (["A", "B", "C"], "more names")],
)
def test_bad_names_start_no_game(table, names, said):
    page = table().do("begin", seats=["human", "human"], names=names, seed="", options={})
    assert (page.status, said in page.told, page.host.match.state.names) == (422, True, ("Red", "Blue"))


def test_a_picture_is_served_only_as_a_download(table, write_game):
    write_game(more="appearance: {card: {back: back.svg}}")
    Path("duel/back.svg").write_text(drawn := '<svg xmlns="http://www.w3.org/2000/svg"/>')
    page = table()
    (key,) = re.findall(r"/pictures/(\w+)", page.html)
    served = page.client.get(f"/pictures/{key}")
    assert (served.text, served.headers["content-disposition"]) == (drawn, "attachment")
    assert f'image image-{key}"' in page.html
    assert page.client.get("/pictures/game.yaml").status_code == 404


def test_a_replay_stops_where_the_turn_order_parts(table, write_game):
    page = table(seats="human,human").do("show", seat=0).do("run", text="fetch Yak to hand").play("play Yak")
    page.host.match.play(page.host.match.state.legal_moves()[-1])
    write_game(("gain 9", "give you an extra turn"))
    assert "2 of its 3 moves stay legal" in page.look().html
    assert "Move 3, by Blue: it is now Red who decides here" in page.html
    assert page.do("replay").value("count of hand") == page.host.earlier.state.evaluate("count of hand", seat=0)


def test_an_opened_game_keeps_its_options_through_an_edit_and_shows_them(table, write_game):
    page = table(seats="human").open(boardrules.load("duel", options={"bonus": 5}).start(1).save())
    assert "bonus: 5" in page.do("save").html
    write_game(("gain 9", "gain 90"))
    assert "your edits" in page.look().html
    page.play("fish")
    saved = boardrules.restore(Path("duel-1.json").read_text())
    assert (saved.game.options, page.value("score"), "bonus: 5" in page.html) == ({"bonus": 5}, 5, True)


def test_a_new_default_reaches_only_a_game_that_nobody_has_played(table, write_game):
    page = table(seats="human")
    write_game(("{default: 0}", "{default: 3}"))
    assert page.look().play("fish").value("score") == 3
    write_game(("{default: 0}", "{default: 7}"))
    assert (page.look().value("score"), page.host.match.game.options) == (3, {"bonus": 3})


def test_an_edit_takes_no_expansion_from_an_opened_game(table, write_game):
    page = table(seats="human").open(boardrules.load("duel", expansions=[{"name": "Tides"}]).start(1).save())
    write_game(("gain 9", "gain 90"))
    assert "Their expansions are: none" in page.look().html
    assert page.host.match.game.expansions == ("Tides",)


@pytest.mark.parametrize(("edit", "told"), [("gain 90", "Replay it"), ("gainn 9", "have mistakes")])
def test_export_says_why_not_when_the_rules_have_changed(table, write_game, edit, told):
    page = table(seats="human").do("run", text="fetch Yak to hand").play("play Yak")
    write_game(("gain 9", edit))
    assert told in page.look().do("export", name="").told
    assert not Path("duel/scenarios").exists()


def test_export_keeps_nothing_that_would_fail(table):
    page = table(seats="human").open(boardrules.load(ROOT / "examples/tic-tac-toe").start(2).save())
    assert "Nothing was exported" in page.do("export", name="").told
    assert [path.name for path in Path().iterdir()] == ["duel"]


@pytest.mark.parametrize("second", ["b/more", "b/extra"])
def test_the_export_of_expansions_in_different_places_passes(table, capsys, second):
    for folder, card in (("a/extra", "Zebu"), (second, "Ibis")):
        Path(folder).mkdir(parents=True)
        pieces = f"pieces: {{card: [{{name: {card}, rank: 1, played: gain 1}}]}}"
        Path(folder, "expansion.yaml").write_text(f"name: {card} Pack\nextends: duel\n{pieces}")
    page = table("duel", "a/extra", second, seats="human").do("fetch", piece="Zebu", zone="").play("play Zebu")
    command = shlex.split(page.do("export", name="").told.partition("To run it: boardrules ")[2])
    assert main([*command, "--budget", "0"]) == 0
    assert "1 passed" in capsys.readouterr().out


def test_fetch_picks_a_zone_that_names_the_type_or_asks(table, write_game):
    write_game(
        ("  card: {fields", "  omen: {}\n  rock: {starts in: box}\n  tile: {}\n  card: {fields"),
        ("  card:\n", "  omen: [{name: Comet}]\n  rock: [{name: Flint}]\n  tile: [{name: Slate}]\n  card:\n"),
        ("  deck: deck", "  threats: {kind: row, size: 2}\n  sky: {kind: area, holds: [omen, tile]}\n  deck: deck"),
        ("  hand: hand", "  hand: hand\n  roof: {kind: area, holds: tile}"),
        ("omen: {}", "omen: {starts in: box}"),
        ("tile: {}", "tile: {starts in: box}"),
    )
    page = table(seats="human")
    assert page.do("fetch", piece="Comet", zone="").told == "Fetched Comet to sky."
    assert page.do("fetch", piece="Slate", zone="").told == "Pick where Slate should go: `sky`, `roof`"
    assert page.do("fetch", piece="Flint", zone="").told.startswith("Pick where Flint should go: `hand`")
    assert page.do("fetch", piece="Flint", zone="threats").told == "Fetched Flint to threats."


def test_a_game_puts_values_in_the_score_table_and_they_tell_no_secret(table, write_game):
    write_game(more="appearance: {held: {value: count of hand, track: 5}, ranks held: {value: sum of rank of hand}}")
    page = table().play("fish")
    scores = page.html[page.html.index('id="scores"') : page.html.index('id="log"')]
    assert re.findall(r"<td>(.+)</td>", scores) == ["0", "3", str(page.value("sum of rank of hand")), "0", "2", "?"]
    assert not page.host.match.game.warnings


@pytest.mark.parametrize(
    ("look", "told"), [("held: {value: count of hnad}", "did you mean `hand`"), ("score: {value: 1}", "shown already")]
)
def test_a_value_on_show_is_checked_at_load(write_game, look, told):
    write_game(more=f"appearance: {{{look}}}")
    with pytest.raises(boardrules.LoadError, match=told):
        boardrules.load("duel")

"""The server, asked as its page asks it, and as other pages must not."""

import html
import json
import random
import re
import shutil
from pathlib import Path

import httpx
import pytest

from boardrules.cli import main
from boardrules.web import drawing
from boardrules.web.routes import MOST_BYTES, MOST_BYTES_OF_A_SAVE
from tests.rule_sets import ROOT

EXAMPLES = sorted(file.parent for file in ROOT.glob("examples/*/game.yaml"))


class Page:
    def __init__(self, host, address):
        self.host, self.client = host, httpx.Client(base_url=address, trust_env=False, timeout=60)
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
            assert named <= set(re.findall(r'data-key="(\w+)"', page))
        match.play(chooser.choice(state.legal_moves()))
    assert "Game over" in drawing.table(host, False)


def test_hands_are_covered_between_people(table):
    page = table(seats="human,human,human")
    hands = [page.value("hand", seat) for seat in range(3)]

    def shown():
        return [seat for seat, hand in enumerate(hands) if any(name in page.html for name in hand)]

    assert (shown(), page.do("play", move=0).status, page.do("run", text="gain 1").status) == ([], 422, 422)
    assert page.client.get("/why/0", params={"stamp": page.stamp}).status_code == 422
    assert (page.do("show", seat=0).status, shown()) == (200, [0])
    assert (page.play("fish").status, shown()) == (200, [])
    assert "free look" in page.do("undo").told
    assert (page.do("show", seat=2).status, shown()) == (422, [])
    assert (page.do("show", seat=0).status, shown(), "data-move" in page.html) == (200, [0], False)
    assert (page.do("show").do("show", seat=1).status, shown()) == (200, [1])


def test_with_no_secrets_nothing_is_covered(table):
    page = table(ROOT / "examples/tic-tac-toe", seats="human,human")
    assert [page.do("play", move=0).status for _ in range(3)] == [200] * 3


def test_why_quotes_the_line_and_the_causes(table):
    page = table(seats="human").do("run", text="fetch Yak to hand").play("play Yak")
    number = re.search(r'score of seat 0 rises.*?data-why="(\d+)"', page.html)[1]
    why = html.unescape(page.client.get(f"/why/{number}", params={"stamp": page.stamp}).json()["part"])
    assert re.search(
        r"(?s)gain <n>: add n to score.*duel/game.yaml:\d+.*Yak triggers.*\{name: Yak.*round 1 begins", why
    )


def test_an_edit_that_changes_nothing_so_far_is_taken_up_at_once(table, write_game):
    page = table(seats="human").do("run", text="fetch Yak to hand")
    write_game(("gain 9", "gain 90"))
    assert "Gain 90" in page.look().html
    assert "rules have changed" not in page.html
    assert page.play("play Yak").value("score") == 90


def test_a_replay_stops_at_the_first_move_that_is_no_longer_legal(table, write_game):
    page = table(seats="human").do("run", text="gain 2").play("fish")
    write_game(("actions: [play, fish]", "actions: [play]"))
    assert "1 of its 2 moves stay legal" in page.look().html
    assert (page.do("replay").value("[score, count of hand]"), "rules have changed" in page.html) == ([2, 2], False)
    assert page.do("back").value("[score, count of hand]") == [2, 3]


def test_a_game_that_the_new_rules_cannot_seat_is_kept(table, write_game):
    page = table().play("fish")
    write_game(("players: 1-3", "players: 3"), ("automatic players: {1: 1, 2-3: 0}", ""))
    assert "cannot be played by 2" in page.look().html
    assert page.do("begin", seats=["human"] * 3, seed="1", options={}).host.match.state.players == 3


def test_a_bot_that_meets_a_fault_says_so_and_stops(table, write_game):
    write_game(("actions: [play, fish]", "actions: [fish]"), ("move top of deck to hand", "gain 1 / score"))
    page = table(seats="random,human").do("bot")
    assert re.search(r"(?s)Seat 0 cannot go on: .*zero.*game.yaml", page.html)
    assert page.client.get("/table").json()["bot"] is False


def test_saves_are_shared_with_the_terminal_and_run_no_file(table, capsys):
    page = table().play("fish").do("save").do("bot")
    assert main(["replay", "duel-1.json"]) == 0
    assert "seat 1 decides" in capsys.readouterr().out
    Path("own.py").write_text("raise SystemExit")
    page.open(Path("duel-1.json").read_text().replace('"random"', '"own.py:bot"'))
    assert (page.host.match.seating.names, "not named with `--seats`" in page.told) == (("human", "random"), True)
    assert page.open(b"\xff").told == "`a.json` is not a save: it is not UTF-8 text"


def test_a_game_under_way_is_kept_when_the_server_stops(table):
    page = table()
    assert page.host.close() is None
    assert page.play("fish").host.close() == Path("duel-1.json")


@pytest.mark.parametrize("game", ["oasis", "grizzly-end", ROOT / "examples/skerries", ROOT / "examples/buskers"])
def test_an_exported_position_passes_as_a_scenario(table, game, capsys):
    base = Path(game).name
    extra = shutil.copytree(game, Path(base)) / "extra" if isinstance(game, Path) else Path("extra")
    extra.mkdir()
    (extra / "expansion.yaml").write_text(f"name: Extra\nextends: {base}\n")
    page, chooser = table(base, extra), random.Random(1)
    for _ in range(25):
        page.host.match.play(chooser.choice(page.host.match.state.legal_moves()))
    page.do("fetch", piece=page.host.match.game.pieces[-1].name, zone="")
    assert page.do("export", name="try: this").told.endswith("extra/scenarios/playtest-1.yaml.")
    assert page.do("export", name="").told.endswith("playtest-2.yaml.")
    assert main(["test", str(extra), "--budget", "0"]) == 0
    assert "2 passed" in capsys.readouterr().out

"""The table in a real browser, used as a person would."""

import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import boardrules
from tests.rule_sets import ROOT, ci

expect.set_options(timeout=60_000)

WAITING = "[data-move], [data-do=show], .ranking"
MOVES = "buttons => buttons.map(one => ({...one.dataset}))"


def opened(page, address):
    page.goto(address)
    page.wait_for_selector(WAITING, state="attached")


def changing(page, do):
    """Does something, and waits for the next table at which a person is wanted."""
    stamp = page.get_attribute("body", "data-stamp")
    do()
    page.wait_for_selector(f"body:not([data-stamp='{stamp}'], [aria-busy=true]) :is({WAITING})", state="attached")


def press(page, name):
    changing(page, page.get_by_role("button", name=name, exact=True).click)


def listed(page):
    return page.locator("[data-move]:visible").evaluate_all("all => all.map(one => one.dataset.text)")


def decided(host):
    return [event for event in host.match.state.trace() if event.name == "decided"]


def click_move(page, move):
    """On the table where that can be done. Returns whether the list was needed too."""
    stamp = page.get_attribute("body", "data-stamp")
    for key in move["needs"].split():
        # The top edge of a place is its own, whatever lies in it.
        page.locator(f".lit[data-key='{key}']").first.click(position={"x": 14, "y": 3})
    if page.evaluate("old => document.body.ariaBusy === 'true' || document.body.dataset.stamp !== old", stamp):
        return False
    page.click(f"[data-move='{move['move']}']")
    return True


class Eavesdropper:
    """Keeps every answer that the page gets, with the names that the seat shown could know as it came."""

    def __init__(self, page, host, address, secret):
        self.leaks, self.kept_back, self.foreign = [], set(), []
        self._host, self._address, self._secret = host, address, secret
        names = sorted((design.name for design in host.match.game.pieces), key=len, reverse=True)
        self._names = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b")
        page.route("**/*", self._pass_on)

    def _pass_on(self, route):
        if not route.request.url.startswith(self._address):
            self.foreign.append(route.request.url)
            return route.abort()
        response = route.fetch()
        if response.status != 204:
            self._check(response.text())
        return route.fulfill(response=response)

    def _check(self, body):
        state, shown = self._host.match.state, self._host.screen.shown
        seats = range(state.players) if shown is None else [shown]
        known = set.intersection(*(self._known(state, seat) for seat in seats))
        hidden = set(state.evaluate(f"pieces in {self._secret} of all players", seat=0))
        assert all(map(self._names.fullmatch, hidden))
        self.kept_back |= hidden - known
        self.leaks += sorted((hidden - known).intersection(self._names.findall(body)))

    def _known(self, state, seat):
        return set(self._names.findall(f"{state.view(seat).to_dict()} {[*map(str, state.log(seat))]}"))


GAMES = pytest.mark.parametrize(
    ("names", "seats", "secret"),
    [(["oasis"], "human,random", "hand"), (["survivalist", "grizzly-end"], "human,human,random", "secret skill")],
    ids=["oasis", "grizzly-end"],
)


def click_through(page, host, decisions):
    """Makes seeded moves up to the end. Returns how many were made on the table alone, and the hand-overs."""
    chooser, on_the_table, covers = random.Random(3), 0, 0
    while decisions and not page.query_selector(".ranking"):
        if not (moves := page.eval_on_selector_all("[data-move]", MOVES)):
            covers += host.screen.shown is None
            assert host.screen.shown is not None or not page.query_selector(".own")
            changing(page, page.locator(".main[data-do=show]").click)
            continue
        move, before, used_list = chooser.choice(moves), len(decided(host)), []
        changing(page, lambda move=move, used_list=used_list: used_list.append(click_move(page, move)))
        assert decided(host)[before].text.endswith(f"decides: {move['text']}")
        on_the_table, decisions = on_the_table + (not used_list[0]), decisions - 1
    return on_the_table, covers


@GAMES
def test_the_first_moves_by_clicking_tell_no_hidden_card(page, serve, names, seats, secret):
    host, address = serve(*names, seats=seats, seed=3)
    heard = Eavesdropper(page, host, address, secret)
    opened(page, address)
    on_the_table, covers = click_through(page, host, 5)
    page.unroute_all(behavior="ignoreErrors")
    assert (heard.leaks, heard.foreign) == ([], [])
    assert (bool(heard.kept_back), on_the_table > 0, covers > 0) == (True, True, seats.count("human") > 1)


@pytest.mark.slow
@GAMES
def test_a_whole_game_by_clicking_tells_no_hidden_card(page, serve, names, seats, secret):
    host, address = serve(*names, seats=seats, seed=3)
    heard = Eavesdropper(page, host, address, secret)
    opened(page, address)
    on_the_table, covers = click_through(page, host, 10_000)
    expect(page.locator("#log .result").last).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")
    result = host.match.state.result
    rows = [row.split("\t") for row in page.locator(".ranking tr").all_inner_texts()[1:]]
    assert sorted(
        (host.match.state.names.index(who.split()[0]), int(place), int(score)) for place, who, score in rows
    ) == [(seat, result.places[seat], result.scores[seat]) for seat in range(len(result.places))]
    assert (heard.leaks, heard.foreign) == ([], [])
    assert len(heard.kept_back) >= 3
    assert on_the_table > 25
    assert (covers > 10) == (seats.count("human") > 1)


def test_a_card_and_then_a_slot_are_picked_and_surface_slots_lie_between_those_below(page, serve):
    host, address = serve("oasis", seats="human")
    opened(page, address)
    rows = [page.locator(".own .row").nth(at).locator(".slot") for at in (0, 1)]
    (top, left, right) = rows[0].first.bounding_box(), rows[1].first.bounding_box(), rows[1].nth(1).bounding_box()
    assert top["x"] == pytest.approx((left["x"] + right["x"]) / 2, abs=1)
    assert top["y"] + top["height"] < left["y"]

    page.click(".own .piece[title='First Fern']")
    assert listed(page) == [f"play First Fern in subterrain {number}" for number in range(1, 7)]
    expect(page.locator(".lit")).to_have_count(6)
    changing(page, rows[1].nth(3).click)
    assert host.match.state.evaluate("slot 4 of subterrain has First Fern", seat=0)


def test_a_click_that_could_mean_another_action_only_offers_the_move(page, serve):
    host, address = serve("oasis", seats="human")
    host.run("fetch First Fern to subterrain")
    opened(page, address)
    moves = page.eval_on_selector_all("[data-move]", MOVES)
    playable = {key for move in moves if move["text"].startswith("play") for key in move["needs"].split()}
    only_discard = next(move for move in moves if move["text"].startswith("discard") and move["needs"] not in playable)
    card = page.locator(f"[data-key='{only_discard['needs']}']")
    assert (card.get_attribute("data-verbs"), "lesser" in card.get_attribute("class")) == ("discard", True)
    assert page.locator(".lit:not(.lesser)[data-verbs='play · discard']").count() == len(
        [key for key in playable if "/hand/" in key]
    )
    assert listed(page)[-1] == "rest"
    card.click()
    assert (listed(page), decided(host)) == ([only_discard["text"]], [])


def test_the_keyboard_reaches_every_move(page, serve):
    host, address = serve("oasis", seats="human")
    opened(page, address)
    page.keyboard.press("/")
    page.keyboard.type("newt subterrain 2")
    changing(page, lambda: page.keyboard.press("Enter"))
    assert listed(page) == ["use First Newt (draw 1, then discard 1)", "decline"]
    assert page.locator(":focus").get_attribute("data-text").startswith("use First Newt")
    changing(page, lambda: page.keyboard.press("1"))
    page.keyboard.press("ArrowDown")
    changing(page, lambda: page.keyboard.press("Enter"))
    assert decided(host)[-1].text == "seat 0 decides: draw from subterrain deck"
    changing(page, lambda: page.keyboard.press("u"))
    page.keyboard.press("ArrowRight")
    changing(page, lambda: page.keyboard.press("Space"))
    assert [event.text for event in decided(host)][2:] == ["seat 0 decides: draw from surface deck"]


def test_one_enter_too_many_uncovers_no_hand(page, serve):
    host, address = serve(seats="human,human")
    opened(page, address)
    for keys in (["ArrowDown", "Enter"], ["Enter"]):
        changing(page, lambda keys=keys: [page.keyboard.press(key) for key in keys])
    page.keyboard.press("Enter")
    assert (page.get_attribute("body", "aria-busy"), len(decided(host)), host.screen.shown) == ("false", 1, None)


def test_a_column_of_a_grid_is_played_by_clicking(page, serve):
    host, address = serve(ROOT / "examples/connect-four", seats="human,human")
    opened(page, address)
    changing(page, page.locator(".slot:not(.lit)").nth(10).click)
    assert decided(host)[0].text == "seat 0 decides: drop in board d1"


def test_a_player_reads_what_they_drew_and_a_double_tap_uncovers_nothing(page, serve):
    host, address = serve(seats="human,human")
    host.show(0)
    opened(page, address)

    def tap_twice(name):
        """Two separate clicks on one spot, the second on the table that the first has brought."""
        box = page.get_by_role("button", name=name).bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        changing(page, lambda: page.mouse.click(*spot))
        page.mouse.click(*spot)
        page.wait_for_selector("body:not([aria-busy=true])")

    tap_twice("fish")
    assert (host.screen.shown, page.locator(".hands .face").count()) == (0, 3)
    moves = page.locator("#ask").bounding_box()
    tap_twice("Cover my hand")
    assert (host.screen.shown, page.locator(".own").count()) == (None, 0)
    expect(page.locator("#log .move").last).to_contain_text("Red fishes")
    assert page.get_by_role("button", name="uncover").bounding_box()["y"] >= moves["y"] + moves["height"]
    tap_twice("uncover")
    assert (host.screen.shown, len(decided(host))) == (1, 1)


def test_quick_clicks_on_a_deck_all_count(page, serve, write_game):
    write_game(("  deck: deck", "  deck: deck\n  spare: deck"))
    host, address = serve(seats="human")
    host.run("deal 1 from deck to spare")
    host.run("repeat 3 times: choose source from [deck, spare]: move top of source to hand")
    opened(page, address)
    page.locator(".stack.lit").first.click(click_count=4)
    expect(page.locator(".hands .face")).to_have_count(5)
    page.wait_for_selector("body:not([aria-busy=true])")
    assert len(decided(host)) == 3


SMALLEST_TEXT = """all => Math.min(...all.filter(one => [...one.childNodes].some(node => node.data?.trim()))
    .map(one => parseFloat(getComputedStyle(one).fontSize)))"""


@pytest.mark.parametrize(
    ("name", "arranged"),
    [
        ("oasis", "deal 3 from subterrain deck to subterrain, then deal 3 from surface deck to hand"),
        (
            "survivalist",
            "repeat 10 times: move first of (bag where its colour is not yellow and its colour is not blue"
            " and (colour of it) wounds < 3) to wounds",
        ),
    ],
    ids=["oasis", "survivalist"],
)
def test_ones_own_mat_and_all_scores_stay_in_sight_and_can_be_read(page, serve, name, arranged):
    host, address = serve(name, seats="human,human,human,human")
    host.screen.shown = host.match.state.player
    host.run(arranged)
    opened(page, address)
    for width, height in ((1366, 768), (768, 1024), (1024, 768)):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator(".own")).to_be_in_viewport(ratio=0.99)
        expect(page.locator("#scores table")).to_be_in_viewport(ratio=0.99)
        assert page.locator(".own").evaluate("one => one.scrollHeight - one.clientHeight") == 0
        assert page.eval_on_selector_all(".piece :not(svg *), .slot :not(svg *)", SMALLEST_TEXT) >= 11


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_hexes_and_edges_are_clicked_where_they_lie(page, serve):
    host, address = serve(ROOT / "examples/hex", seats="human,human")
    opened(page, address)
    a1, b1, a2 = (middle(page.locator(f".slot[title={name}]")) for name in ("a1", "b1", "a2"))
    assert a2 == pytest.approx(((a1[0] + b1[0]) / 2, a1[1] + (b1[0] - a1[0]) * 0.866), abs=1)
    expect(page.locator(".borders title")).to_have_text(["Red's border", "Blue's border"])
    changing(page, lambda: page.mouse.click(*a2))
    assert decided(host)[0].text.endswith("board a2")

    host, address = serve(ROOT / "examples/dots-and-boxes", seats="human,human")
    opened(page, address)
    a1, b1 = (middle(page.locator(f".slot[title={name}]")) for name in ("a1", "b1"))
    changing(page, lambda: page.mouse.click((a1[0] + b1[0]) / 2, a1[1] + 20))
    assert decided(host)[0].text.endswith("lines a1 east")


def test_a_tile_is_offered_turned_and_lies_as_it_was_offered(page, serve):
    opened(page, serve(ROOT / "examples/waterways", seats="human,human")[1])
    wedges = """all => all.map(one => {
        const [own, whole] = [one, one.parentNode].map(part => part.getBoundingClientRect());
        const off = (start, end) => Math.round((own[start] + own[end] - whole[start] - whole[end]) / whole.width * 2);
        return `${off("left", "right") + 0} ${off("top", "bottom") + 0} ${one.getAttribute("fill")}`;
    }).sort()"""
    move = page.locator("[data-move]:not([data-text$=north])").first
    offered, slot = move.locator("polygon[fill]").evaluate_all(wedges), move.get_attribute("data-needs")
    assert offered != page.locator(".spread .tile polygon[fill]").evaluate_all(wedges)
    name = page.locator(f"[data-key='{slot}']").get_attribute("title")
    changing(page, move.click)
    assert page.locator(f".slot[title='{name}'] polygon[fill]").evaluate_all(wedges) == offered


def test_each_side_has_its_creatures_with_their_current_values(page, serve):
    host, address = serve(ROOT / "examples/kiln", seats="human,human")
    host.match.run("fetch Foreman to yard, fetch Brick Ox to yard", 0)
    host.match.run("give control of (first of yard where it is Brick Ox) to seat 1", 0)
    host.match.run("give control of (first of yard where it is Foreman) to seat 0", 0)
    host.match.run("fetch Iron Glaze to glazes of (first of yard where it is Brick Ox)", 1)
    host.match.run("deal 3 damage to your kiln", 1)
    host.show(0)
    opened(page, address)
    expect(page.locator("#scores tr").last).to_contain_text("3")
    expect(page.locator(".mats .track[title='kiln cracks: 3']")).to_have_count(1)
    ox, foreman = (page.locator(f".side > .piece[title^='{name}']") for name in ("Brick Ox", "Foreman"))
    assert middle(ox)[1] < middle(foreman)[1]
    assert ox.locator(".now").all_inner_texts() == ["strength now 5", "body now 8"]
    assert ox.locator(".piece").bounding_box()["height"] < 30


def test_a_double_click_or_a_stale_tab_plays_no_second_move(page, serve, write_game):
    write_game(("repeat: 2", "repeat: 4"))
    host, address = serve(seats="human")
    opened(page, address)
    stale = page.context.new_page()
    opened(stale, address)
    stale.route("**/table?*", lambda route: route.fulfill(status=204))

    press(page, "fish")
    # The second half of a double click, when the server has answered the first in between.
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    changing(page, page.get_by_role("button", name="fish").dblclick)
    stale.get_by_role("button", name="fish").click()
    expect(stale.locator("#told")).to_contain_text("moved on")
    assert [event.text for event in decided(host)] == ["seat 0 decides: fish"] * 2


def test_edits_show_their_mistakes_and_the_game_can_be_replayed(page, serve, write_game):
    host, address = serve(seats="human")
    host.run("fetch Yak to hand")
    opened(page, address)
    press(page, "play Yak")
    for summary in page.locator("#log .move").last.locator("summary").all():
        summary.click()
    expect(page.locator(".reason:visible", has_text="gain 9").last).to_be_visible()
    score = page.locator(".own .track b")

    write_game(("gain 9", "gainn 9"))
    expect(page.locator("#notices")).to_contain_text("did you mean `gain`?")
    expect(score).to_have_text("9")
    write_game(("gain 9", "gain 90"))
    expect(page.locator("#notices")).to_contain_text("2 of its 2 moves stay legal")
    expect(score).to_have_text("9")
    press(page, "Replay under the new rules")
    expect(score).to_have_text("90")
    press(page, "Back to the earlier game")
    expect(score).to_have_text("9")


def test_the_playtest_panel_saving_opening_and_a_new_game(page, serve):
    host, address = serve()
    opened(page, address)
    page.get_by_role("button", name="Playtest").click()
    page.get_by_label("Run rule text").fill("gian 7")
    page.keyboard.press("Enter")
    expect(page.locator("#told")).to_contain_text("did you mean `gain`?")
    page.get_by_label("Run rule text").fill("gain 7")
    press(page, "Run")
    page.get_by_label("Fetch a piece").fill("yak")
    page.get_by_label("Where to").select_option("field")
    press(page, "Fetch")
    expect(page.locator(".own .piece[title=Yak]")).to_be_visible()
    page.get_by_role("button", name="Export").click()
    expect(page.locator("#told")).to_contain_text("playtest-1.yaml")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#told")).to_contain_text("duel-1.json")

    page.get_by_role("button", name="New game").click()
    page.get_by_label("Players").select_option("3")
    page.get_by_label("Bonus").fill("4")
    press(page, "Start")
    assert page.locator(".mat .track b").all_text_contents() == ["4"] * 3
    changing(page, lambda: page.set_input_files("#save-file", Path("duel-1.json")))
    assert [page.locator(f"{mat} .track b").text_content() for mat in (".own", ".mats")] == ["7", "0"]
    assert host.match.state.evaluate("field", seat=0) == ["Yak"]


def test_authors_text_stays_text(page, serve, write_game):
    markup = "<img src=x onerror=alert(1)>'&amp;"
    write_game(("name: Duel", f'name: "{markup}"'), ("name: Yak", f'name: "{markup}"'))
    host, address = serve(seats="human")
    host.run(f'fetch "{markup}" to hand')
    opened(page, address)
    press(page, f"play {markup}")
    page.get_by_role("button", name="Playtest").click()
    write_game(("gain 9", markup))
    for place in ("h1", ".own .face h4 >> text=img", "#log", "#notices"):
        expect(page.locator(place)).to_contain_text(markup)
    assert (page.title(), page.locator("img").count()) == (markup, 0)


@pytest.mark.parametrize(
    "name", ["oasis", ci("grizzly-end"), ROOT / "examples/connect-four", ci(ROOT / "examples/skerries")]
)
def test_nothing_spills_sideways_on_a_laptop_or_a_tablet(page, serve, name):
    opened(page, serve(name)[1])
    for width, height in ((1280, 720), (1024, 768), (768, 1024)):
        page.set_viewport_size({"width": width, "height": height})
        spilt = page.locator("html, #felt, #ask").evaluate_all("all => all.map(it => it.scrollWidth - it.clientWidth)")
        assert spilt == [0, 0, 0]
        expect(page.locator("[data-move]").first).to_be_in_viewport()


def test_a_playtest_keeps_its_options_and_seats_and_says_what_it_cannot_do(page, serve, write_game):
    rock = [("pieces:\n", "  rock: {starts in: box}\npieces:\n  rock: [{name: Flint}]\n")]
    write_game(*rock)
    state = boardrules.load("duel", options={"bonus": 5}).start(2)
    state.run("fetch Yak to hand", seat=0)
    for move in ("play Yak", "fish"):
        state.play(move)
    host, address = serve()
    host.open("a.json", state.save().encode())
    opened(page, address)
    page.get_by_role("button", name="Playtest").click()
    page.get_by_label("Fetch a piece").fill("flint")
    page.keyboard.press("Enter")
    expect(page.locator("#told")).to_contain_text("Pick where Flint should go")
    write_game(*rock, ("gain 9", "give you an extra turn"))
    expect(page.locator("#notices")).to_contain_text("it is now Red who decides here")
    page.get_by_role("button", name="Export").click()
    expect(page.locator("#told")).to_contain_text("Replay it under theirs first")
    press(page, "Replay under the new rules")
    expect(page.locator("#heading")).to_contain_text("bonus: 5")


def test_players_type_their_names_and_keep_them(page, serve, write_game):
    host, address = serve()
    opened(page, address)
    page.get_by_role("button", name="New game").click()
    page.get_by_label("Name for Red").fill("<b>Ann")
    press(page, "Start")
    press(page, "fish")
    expect(page.locator("#log")).to_contain_text("<b>Ann fishes")
    host.save()
    write_game(("deal 2 from", "deal 1 from"))
    press(page, "Replay under the new rules")
    expect(page.locator("#scores tr")).to_contain_text(["<b>Ann", "Blue"])
    changing(page, lambda: page.set_input_files("#save-file", Path("duel-1.json")))
    expect(page.locator(".own h2")).to_contain_text("<b>Ann")


def test_the_table_asks_and_tells_in_players_words(page, serve):
    host, address = serve("survivalist", seats="human,human")
    host.screen.shown = seat = host.match.state.player
    host.run("fetch [Maroon, Maroon] from bag to wounds, fetch Maroon from bag to drawn disc, resolve drawn disc")
    opened(page, address)
    expect(page.locator("#ask h2")).to_contain_text("A fourth maroon wound: pay 1 med to draw again, or pass out.")
    expect(page.get_by_text("returns a maroon disc to the bag")).to_be_visible()
    press(page, "pass out, which ends your turn")
    expect(page.locator("#log > ol > li").last).to_contain_text(f"{host.match.state.names[seat]} passes out.")


def test_a_price_and_what_raises_it_are_on_show(page, serve):
    host, address = serve(ROOT / "examples/buskers")
    host.match.run("fetch Rainmaker to stage, then trigger perform of stage", 1)
    host.run("gain 9 coins")
    opened(page, address)
    said = "Blue's Rainmaker is in force: until their next turn, add 1 to an opponent's price of an act."
    expect(page.locator(".shared .marker")).to_have_text(said)
    name, fee = (host.match.state.evaluate(text, seat=0) for text in ("first of market", "fee of first of market"))
    expect(page.locator(f".shared .piece[title='{name}'] .now").first).to_have_text(f"fee now {fee + 1}")
    expect(page.get_by_role("button", name=f"hire {name}").last).to_contain_text(f"for {fee + 1} coins")


def test_the_end_says_where_the_scores_came_from(page, serve, write_game):
    write_game(("repeat: 2", "repeat: 1"))
    host, address = serve(seats="human")
    host.run("fetch Yak to hand")
    opened(page, address)
    press(page, "play Yak")
    expect(page.locator("#ask")).to_contain_text("Red wins on points, 9 to")
    expect(page.get_by_text("Played abilities: +9")).to_be_visible()


def test_a_long_list_is_packed_and_never_lies_under_the_hand_over(page, serve):
    host, address = serve("oasis", seats="human,human,human,human,human")
    opened(page, address)
    covered = page.locator("#hand-over").bounding_box()
    page.locator(".main[data-do=show]").click()
    expect(page.locator(".packed .run button").first).to_have_text("1", use_inner_text=True)
    moves = page.locator("#ask").bounding_box()
    assert moves["y"] + moves["height"] <= covered["y"]
    page.keyboard.press("1")
    assert (page.get_attribute("body", "aria-busy"), decided(host)) == ("false", [])

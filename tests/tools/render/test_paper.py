import json
import re
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path

import pytest

import boardrules
from boardrules.rules.checker.appearance import COLOURS, ICONS
from boardrules.tools.render.paper import chosen, gather, lay_out
from tests.rule_sets import ROOT, load


def printed(run, more=""):
    status, _, err = run(f"cards duel --print out.html {more}")
    assert status == 0, err
    return Path("out.html").read_text("utf-8")


def names(html):
    return Counter(re.findall("<bdi>(.*?)</bdi>", html))


def test_every_copy_is_printed_with_a_set_for_each_player(run, write_game):
    write_game(("name: Ant,", "name: Ant, copies: 2, starts in: hand,"), ("name: Bee,", "name: Bee, copies: 0,"))
    html = printed(run)
    assert names(html) == {"Ant": 6} | dict.fromkeys(("Cat", "Dog", "Eel", "Fox", "Gnu", "Hen", "Yak"), 1)
    assert html.count('class="sheet"') == 4  # Two of cards, the markers of the score, and its tracks.
    assert re.search(r"(?s)<bdi>Yak</bdi>.*<small>rank</small> 9.*played</h3>.*Gain 9", html)


def test_only_picks_by_piece_type_back_or_expansion(run):
    run("new expansion extra --extends duel")
    assert names(printed(run, "--with extra --only EXTRA --only yak")) == {"New Card": 1, "Yak": 1}
    game = load("survivalist")
    assert gather(game, chosen(game, game.pieces, ["expert item", "skill"])).count(tokens=False) == 12 + 8


def test_backs_tell_no_more_than_the_rules_do(run, write_game):
    write_game(more="appearance: {card: {colour: teal, emblem: rank}, Ant: {colour: red, icon: star}}")
    backs = re.findall(r'<div class="cell.*\s*style.*\s*.*\s*<article class="card back".*', printed(run, "--backs"))
    assert (len(backs), len(set(backs))) == (9, 1)
    assert COLOURS["teal"] in backs[0]


def test_names_and_notes_stay_text_and_nothing_is_fetched(run, write_game):
    class Tags(HTMLParser):
        def handle_starttag(self, tag, attributes):
            seen.update((tag, *dict(attributes)))

    seen, markup = set(), "</style></title><img src=x onerror=y> {{ 1 + 1 }}"
    write_game(
        ("name: Duel", f"name: '{markup}'"),
        ("name: Ant,", f"name: '{markup}', motto: '{markup}',"),
        ("rank: number", "rank: number, motto: {type: text, default: ''}"),
        more="appearance: {card: {icon: '<a'}}",
    )
    html = printed(run)
    Tags().feed(html)
    assert not seen & {"img", "a", "script", "link", "src", "href", "onerror"}
    assert html.count("&lt;img src=x onerror=y&gt; {{ 1 + 1 }}") >= 4
    assert not re.search(r"url\(|@import|https?:", html)


def test_the_manual_lists_every_named_colour_and_icon():
    listed = (ROOT / "docs/printing.md").read_text("utf-8").partition("The named colours")[2]
    assert re.findall("`(.*?)`", listed) == [*COLOURS, *ICONS]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("--print out.html --paper leter", "did you mean `letter`?"),
        ("--print out.html --only yakk", "did you mean `Yak`?"),
        ("--print duel/game.yaml", "needs `.html`"),
        ("--print out.html --size pocker", "`bridge`"),
        ("--print out.html --size 190x190 --bleed 10", "does not fit the paper"),
        ("--print out.html --bleed -1", "from 0 to 10"),
        ("--images duel/game.yaml", "is a file"),
        ("--tts out --bleed 3", "`--bleed` goes with"),
        ("--print nowhere/out.html", "cannot write"),
        ("--backs", "go with `--print FILE`"),
    ],
)
def test_a_wrong_call_says_why(run, more, message):
    status, _, err = run(f"cards duel {more}")
    assert (status, message in err) == (2, True), err


def test_too_many_pieces_are_refused(run, write_game):
    write_game(("name: Ant,", "name: Ant, copies: 5000,"))
    assert "5,008 pieces are too many" in run("cards duel --type card --print out.html").err


def wordy(counts, size=None):
    text = (
        "immediate:\n  if count of hand > 5:\n    draw 2 or token flora\n    gain 1 per scaled imprint\n"
        "after token <imprint> once a turn if score < 10: discard any number, then draw that many + 1\n"
    )
    lines = ["rest: gain 1\n", "flood: gain 1 per shelled imprint + 2 per flora imprint\n", text]
    card = {"layer": "surface", "imprints": "scaled, flora", "needs": "shelled, scaled"}
    cards = [
        card | {"name": f"Wm{' Mammoth Wormwood' * (count % 6)} {kind} {count}", "text": line * count}
        for count in counts
        for kind, line in enumerate(lines)
    ]
    game = boardrules.load("oasis", expansions=[{"name": "Wordy", "pieces": {"creature": cards}}])
    return gather(game, chosen(game, game.pieces, ["Wordy"]), size=size)


def test_text_too_long_to_read_is_a_warning():
    assert wordy([1, 2]).warnings == ()
    told = {warning.message for warning in wordy([6, 18]).warnings}
    assert "`Wm 2 18` is cut off on its card" in told
    assert any(re.fullmatch("the text of `Wm 2 6` fits its card only at [234].* points", one) for one in told)


MEASURE = """<script>
const mm = pixels => Math.round(pixels * 254 / 96) / 10, all = query => [...document.querySelectorAll(query)];
const spills = one => one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1;
const steps = sheet => [1, 3].map((next, axis) => {
  const [first, other] = [0, next].map(at => sheet.querySelectorAll("article")[at].getBoundingClientRect());
  return mm(axis ? other.top - first.top : other.left - first.left);
});
document.body.textContent = JSON.stringify({
  cards: all(".body").length,
  spilt: all(".body, h2, .token, .slot").filter(spills).map(one => one.parentNode.innerText.slice(0, 60)),
  steps: all(".sheet").slice(0, 2).map(steps),
});
</script>"""


@pytest.mark.ci
def test_in_a_browser_cards_are_poker_size_and_all_text_fits(tmp_path, page):
    sets = [wordy(range(1, 7)), *(wordy([1, 3], size) for size in ("mini", "square", "tarot", "100x40"))]
    sets += (gather(load(name), load(name).pieces, with_boards=True) for name in ("oasis", "grizzly-end"))
    pages = (lay_out(one, paper="letter", backs=one is sets[0]).html for one in sets)
    html = re.sub("<meta http-equiv.*", "", "".join(pages))
    (file := tmp_path / "page.html").write_text(html + MEASURE, "utf-8")
    page.goto(file.as_uri())
    assert json.loads(page.text_content("body")) == {
        "cards": sum(one.count(tokens=False) for one in sets),
        "spilt": [],
        "steps": [[63.5, 88.9], [-63.5, 88.9]],
    }

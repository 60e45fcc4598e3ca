"""What the page does to point a player at their moves."""

from tests.rule_sets import ROOT
from tests.tools.web.test_browser import changing, decided, opened


def test_a_pile_that_a_move_takes_from_is_lit_and_can_be_clicked(page, serve):
    host, address = serve(ROOT / "examples/gin-rummy", seats="human,human")
    opened(page, address)
    if page.query_selector(".main[data-do=show]"):
        changing(page, page.locator(".main[data-do=show]").click)
    assert page.locator(".lit").evaluate_all("all => all.map(one => one.dataset.key)") == ["zones/discards"]
    changing(page, page.locator(".lit .face").click)
    assert decided(host)[-1].text.endswith("take the upcard")


def test_a_move_that_is_cut_off_is_announced_below_the_list(page, serve):
    _, address = serve("oasis")
    opened(page, address)
    assert "solo" not in page.inner_text("#heading")
    cue = "getComputedStyle(document.querySelector('.apart'), '::before').content"
    page.evaluate("list = document.querySelector('.moves > ol'); list.style.maxHeight = `${list.scrollHeight - 12}px`")
    page.keyboard.press("Shift")
    page.wait_for_selector(".moves > .goes-on")
    assert "more moves below" in page.evaluate(cue)

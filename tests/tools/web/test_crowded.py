"""A table or a list that is too big for a laptop's screen."""

from playwright.sync_api import expect

from tests.tools.web.test_browser import opened

BROKEN_WORDS = """texts => texts.flatMap(text => {
    const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT), broken = [];
    while (walker.nextNode()) {
        for (const word of walker.currentNode.data.matchAll(/[a-z]+/gi)) {
            const range = new Range();
            range.setStart(walker.currentNode, word.index);
            range.setEnd(walker.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
    }
    return broken;
})"""


def test_a_full_mat_breaks_no_word_and_leaves_room_for_the_middle(page, serve):
    host, address = serve("oasis", seats="human,human")
    host.screen.shown = host.match.state.player
    host.run(
        "fetch Barnacle Willow to hand, deal 5 from surface deck to hand, then deal 2 from surface deck to surface"
    )
    page.set_viewport_size({"width": 1366, "height": 768})
    opened(page, address)
    assert page.eval_on_selector_all(".face .text", BROKEN_WORDS) == []
    expect(page.locator(".shared .row")).to_be_in_viewport(ratio=0.99)


def test_a_list_that_scrolls_names_the_moves_below(page, serve, tmp_path):
    actions = "actions:\n  hum <number> times: {choose: {number: 1 to 40}, do: do nothing}\n"
    actions += "  shout <number> times: {choose: {number: 1 to 4}, do: do nothing}\n"
    with open(tmp_path / "game.yaml", "w") as file:
        file.write(
            f"name: Song\nplayers: 2\n{actions}phases:\n  day: {{turns: players, actions: [hum, shout], repeat: 1}}\n"
        )
    opened(page, serve(tmp_path)[1])
    expect(page.locator(".goes-on + .apart")).to_have_attribute("data-below", "more below: shout")

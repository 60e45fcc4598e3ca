import random

import pytest

import boardrules
from boardrules.tools.render.components import Components
from boardrules.tools.render.table import build_table
from tests.rule_sets import ROOT


def keys(contents):
    for zone in contents.zones:
        yield zone.key
        for part in (*zone.slots, *zone.all_pieces):
            yield part.key
            yield from keys(part.contents)


@pytest.mark.parametrize("name", ["oasis", "grizzly-end", ROOT / "examples/skerries"])
def test_all_that_a_move_points_to_is_drawn(name):
    game = boardrules.load(name)
    state, components, chooser, pointed = game.start(2, seed=1), Components(game, 2), random.Random(1), 0
    for _ in range(15):
        table = build_table(components, state.view(state.player))
        drawn = {*keys(table.shared), *(key for mat in table.mats for key in (mat.key, *keys(mat.contents)))}
        wanted = {table.key(path) for move in state.legal_moves() for one in move.targets for path in one.paths}
        assert wanted <= drawn
        pointed += len(wanted)
        state.play(chooser.choice(state.legal_moves()))
    assert pointed


def test_the_terminal_groups_only_counters_that_are_a_family(run, write_game):
    names = ("dark red", "light red", "big score", "top score")
    counters = "".join(f"\n  {name}: {{of: player, start: {at}}}" for at, name in enumerate(names))
    family = "\n  gems: {of: player, for each: hue, start: 7}"
    write_game(("counters:", f"enumerations: {{hue: [sea green, ash]}}\ncounters:{counters}{family}"))
    out = " ".join(run("play duel").out.split())
    assert "(you) dark red 0, light red 1, big score 2, top score 3, gems (sea green 7, ash 7), score 0" in out


def test_what_is_declared_hidden_is_drawn_nowhere(run, write_game):
    write_game(
        ("{rank: number}", "{rank: number, memo: text}"),
        ("name: Ant,", "name: Ant, memo: aside,"),
        ("counters:", "variables: {omen: {type: number}}\ncounters:\n  tally: {of: player, supply: 9}"),
        ("zones:", "zones:\n  limbo: deck\n  shop: {kind: row, fields: {toll: number}, slots: [{name: Inn, toll: 2}]}"),
    )
    names = ("rank", "aside", "omen", "tally", "limbo", "toll")

    def shown():
        out = run("play duel --seed 1", "table all", "look ant").out + run("cards duel").out
        return [name for name in names if name in out]

    assert shown() == list(names)
    with open("duel/game.yaml", "a") as file:
        file.write("appearance:\n" + "".join(f"  {name}: {{hidden: yes}}\n" for name in (*names[2:], "rank", "memo")))
    assert shown() == []

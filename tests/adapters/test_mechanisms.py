"""Action ids and observations for maps that grow, tiles, and hooks that players put in order."""

import random

import pytest

import boardrules
from boardrules.adapters.episodes import NUMBERS, encode

LAY = {"choose": {"slot": "frontier of land"}, "do": "move top of stock to slot"}


def encoded(radius=9, numbers=range(4), kind="grid", zones=None, land=None, actions=None, **more):
    actions = actions or {"lay on <slot>": LAY}
    rules = {
        "name": "Spread",
        "players": 2,
        "piece types": {"stone": {"starts in": "stock"}},
        "pieces": {"stone": [{"name": "Stone", "copies": 4}]},
        "zones": {"stock": "pile", "land": {"kind": kind, "grows": True, "radius": radius, **(land or {})}},
        "actions": actions,
        "phases": {"round": {"repeat": 3, "turns": "players", "actions": [one.split()[0] for one in actions]}},
        **more,
    }
    rules["zones"] |= zones or {}
    return encode(boardrules.load(rules), 2, numbers)


def seen(episode, seat=0):
    return {episode.encoding.features.names[index]: value for index, value in episode.observation(seat).items()}


def named(episode):
    return {episode.encoding.numbering.moves.name(id): move.text for id, move in episode.moves().items()}


def after(episode, *texts):
    for text in texts:
        episode = episode.after(next(id for id, move in episode.moves().items() if move.text == text))
    return episode


def test_ids_and_features_do_not_depend_on_the_radius():
    small, large = encoded(3), encoded(12)
    assert small.numbering.moves.size == large.numbering.moves.size == 4 * 5 + 1
    assert small.features.names == large.features.names


def test_a_slot_goes_by_its_rank_in_the_view_and_the_observation_says_where_that_is():
    episode = after(encoded().start(), "lay on land 0,0", "lay on land 1,0")
    features, slots = seen(episode), episode.state.view(0).zones["land"].slots
    assert len(named(episode)) == 6
    for rank, slot in enumerate(slots, 1):
        own = [features.get(f"land #{rank}: {key}", 0) for key in ("shown", "column", "row", "Stone")]
        assert own == [1, slot.column, slot.row, len(slot.pieces)]
        assert slot.pieces or named(episode)[f"lay on land #{rank}"] == f"lay on {slot.name}"
    assert f"land #{len(slots) + 1}: shown" not in features


def test_a_small_map_and_a_listed_slot_keep_their_own_names():
    assert list(named(encoded(2, NUMBERS).start())) == ["lay on land 0,0"]
    episode = after(encoded(land={"slots": [{"name": "1,0", "capacity": 2}]}).start(), "lay on land 0,0")
    assert named(episode)["lay on land 1,0"] == "lay on land 1,0"
    assert named(episode)["lay on land #4"] == "lay on land 0,1"


def test_what_a_distant_slot_carries_goes_by_its_rank():
    far = "slot 7 by (-8) of land"
    encoding = encoded(
        zones={"cellar": {"kind": "area", "of": "land slot"}},
        counters={"mark": {"of": "land slot"}},
        variables={"scout": "land slot"},
        actions={"dig": f"add 3 to mark of {far}, move top of stock to cellar of {far}, set scout to {far}"},
    )
    features = seen(after(encoding.start(), "dig"))
    assert {name: value for name, value in features.items() if "land #2" in name} == {
        "mark of land #2": 3,
        "cellar of land #2: Stone": 1,
        "scout: land #2": 1,
        "land #2: shown": 1,
        "land #2: column": 7,
        "land #2: row": -8,
    }


def test_slots_out_of_view_take_the_free_ranks_until_there_are_none():
    actions = {"lay on <slot>": {**LAY, "choose": {"slot": "row 2 of land + row 3 of land"}}}
    with pytest.raises(boardrules.UsageError, match=r"more than 20 slots of `land`.*a longer range as `numbers`"):
        encoded(actions=actions).start().ids()
    assert len(encoded(numbers=range(40), actions=actions).start().ids()) == 2 * 19


@pytest.mark.parametrize("kind", ["grid", "hex grid"])
def test_each_player_s_map_and_its_edges_have_an_id_for_every_move(kind):
    pave = {"choose": {"slot": "slots of lanes"}, "do": "add 1 to paving of slot"}
    encoding = encoded(
        kind=kind,
        land={"of": "player"},
        zones={"lanes": {"kind": "edges", "of": "land"}},
        counters={"paving": {"of": "lanes slot"}},
        actions={"lay on <slot>": LAY, "pave <slot>": pave},
    )
    episode, dice = encoding.start(), random.Random(1)
    while episode.player is not None:
        assert len(episode.ids()) == len(episode.state.legal_moves())
        episode = episode.after(dice.choice(episode.ids()))
    paved = sum(event.text.startswith("paving") for event in episode.state.log(0))
    assert sum(value for name, value in seen(episode, 1).items() if name.startswith("paving")) == paved > 0


def test_a_tile_that_is_laid_from_one_zone_has_ids_only_for_that_zone():
    lay = {"choose": {"tile": "rack", "slot": "slots of land"}, "do": "put tile on slot facing north"}
    rules = {
        "name": "Paving",
        "players": 2,
        "piece types": {"tile": {"laid on": "land", "starts in": "rack"}},
        "pieces": {"tile": [{"name": "Slab", "copies": 2}]},
        "zones": {"rack": "area", "land": {"kind": "grid", "columns": 3, "rows": 3}},
        "actions": {"lay <tile> on <slot>": lay},
        "phases": {"round": {"turns": "players", "actions": "lay"}},
    }
    encoding = encode(boardrules.load(rules), 2, NUMBERS)
    assert encoding.numbering.moves.size == 2 * 9 + 1
    assert named(encoding.start())["lay Slab on land b2"] == "lay Slab on land b2"


def test_the_order_of_hooks_is_a_question_of_its_own():
    cards = [{"name": name, "text": f"after wait: add {n} to score"} for n, name in enumerate(("Ace", "Two"), 1)]
    rules = {
        "name": "Order",
        "players": 2,
        "hook order": "chosen",
        "piece types": {"card": {"starts in": "table", "active in": "table"}},
        "pieces": {"card": cards},
        "zones": {"table": {"kind": "area", "of": "player"}},
        "counters": {"score": {"of": "player"}},
        "actions": {"wait": "do nothing"},
        "phases": {"round": {"turns": "players", "actions": "wait"}},
    }
    episode = after(encode(boardrules.load(rules), 2, NUMBERS).start(), "wait")
    assert len(episode.ids()) == 2
    assert seen(episode)["asked: which hook goes first"] == 1

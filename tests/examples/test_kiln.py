from pathlib import Path

import pytest

import boardrules
from tests.tiny import play, texts


@pytest.fixture(scope="module")
def game():
    return boardrules.load(Path(__file__).parents[2] / "examples" / "kiln")


def duel(game, hand="", yours="", theirs="", their_hand=""):
    """Seat 0's first turn, with full heat, and no cards left to draw."""
    given = [
        f"as seat {seat}: fetch [{cards}] from deck to {zone}"
        for seat, cards, zone in ((0, hand, "hand"), (0, yours, "yard"), (1, theirs, "yard"), (1, their_hand, "hand"))
        if cards
    ]
    state = game.start(2, seed=1, at="round", given="\n".join([*given, "remove deck of players"]))
    state.run("set heat to 6", seat=0)
    return state


def creatures(state, seat):
    """Each of a seat's creatures, with its power, toughness and cracks."""
    columns = ["your creatures", *(f"each its {n} over your creatures" for n in ("power", "toughness", "cracks"))]
    return sorted(zip(*(state.evaluate(column, seat=seat) for column in columns), strict=True))


def kilns(state):
    return [state.evaluate("cracks of your kiln", seat=seat) for seat in (0, 1)]


def scrapped(state, seat):
    return sorted(state.evaluate("scrap heap", seat=seat))


def seen(state, seat):
    return state.view(seat).to_dict(), [str(event) for event in state.log(seat)]


def test_creatures_spells_and_glazes_look_alike_in_a_hand(game):
    one, *others = (seen(duel(game, their_hand=card), 0) for card in ("Teapot", "Spark", "Iron Glaze"))
    assert others == [one, one]


def test_a_creature_costs_heat_and_attacks_from_your_next_turn_on(game):
    state = play(duel(game, "Brick Ox, Teapot"), "summon Brick Ox")
    assert texts(state) == ["done"]
    play(state, "done", "done", "attack Kiln with Brick Ox")
    assert (kilns(state), texts(state)) == ([0, 4], ["summon Teapot", "done"])


def test_a_spark_targets_an_enemy_creature_or_the_enemy_kiln(game):
    state = play(duel(game, "Spark", yours="Teapot", theirs="Brick Ox"), "cast Spark")
    assert texts(state) == ["deal 2 damage to Brick Ox", "deal 2 damage to Kiln"]
    assert kilns(play(state.copy(), "deal 2 damage to Kiln")) == [0, 2]
    assert creatures(play(state, "deal 2 damage to Brick Ox"), 1) == [("Brick Ox", 4, 6, 2)]


def test_cracks_stay_from_turn_to_turn_and_both_sides_of_a_fight_deal_damage(game):
    state = play(duel(game, yours="Brick Ox", theirs="Tile Warden, Mud Hound"), "attack Mud Hound with Brick Ox")
    play(state, "done", "done", "attack Tile Warden with Brick Ox")
    assert creatures(state, 0) == [("Brick Ox", 4, 6, 3)]
    assert scrapped(state, 1) == ["Mud Hound", "Tile Warden"]


def test_a_foreman_strengthens_only_your_other_creatures(game):
    state = duel(game, yours="Foreman, Teapot", theirs="Mud Hound")
    assert creatures(state, 0) == [("Foreman", 2, 3, 0), ("Teapot", 2, 3, 0)]
    assert creatures(state, 1) == [("Mud Hound", 2, 1, 0)]


def test_a_creature_breaks_when_the_foreman_who_held_it_together_does(game):
    state = duel(game, yours="Brick Ox, Teapot", theirs="Foreman, Mud Hound")
    play(state, "attack Mud Hound with Teapot")
    assert creatures(state, 1) == [("Foreman", 2, 3, 0), ("Mud Hound", 3, 2, 1)]
    assert scrapped(play(state, "attack Foreman with Brick Ox"), 1) == ["Foreman", "Mud Hound"]


def test_glazes_change_their_creature_and_go_to_their_owners_heap_with_it(game):
    state = duel(game, "Iron Glaze, Runny Glaze", yours="Mud Hound, Brick Ox", theirs="Sweeper")
    play(state, "brush Iron Glaze on Mud Hound", "brush Runny Glaze on Sweeper", "attack Sweeper with Mud Hound")
    assert creatures(state, 0) == [("Brick Ox", 4, 6, 0), ("Mud Hound", 3, 3, 0)]
    assert (scrapped(state, 0), scrapped(state, 1)) == (["Runny Glaze"], ["Sweeper"])


def test_a_death_ability_serves_the_creatures_controller_and_not_its_killer(game):
    state = duel(game, yours="Brick Ox", theirs="Teapot")
    state.run("create Spark in deck, then create Spark in deck of seat 1", seat=0)
    play(state, "attack Teapot with Brick Ox")
    assert [state.evaluate("hand", seat=seat) for seat in (0, 1)] == [[], ["Spark"]]


def test_one_death_can_cause_more_and_a_sweeper_hears_each(game):
    state = duel(game, "Spark", yours="Sweeper", theirs="Powder Urn, Mud Hound")
    state.run("deal 5 damage to your kiln", seat=0)
    play(state, "cast Spark", "deal 2 damage to Powder Urn")
    assert (scrapped(state, 1), kilns(state)) == (["Mud Hound", "Powder Urn"], [3, 0])
    assert creatures(state, 0) == [("Sweeper", 1, 3, 1)]


def test_a_nesting_doll_leaves_its_controller_two_shards_which_go_back_to_the_box(game):
    state = duel(game, yours="Brick Ox, Sweeper", theirs="Nesting Doll")
    play(state, "attack Nesting Doll with Brick Ox")
    assert creatures(state, 1) == [("Shard", 1, 1, 0)] * 2
    play(state, "attack Shard with Sweeper")
    assert (creatures(state, 1), scrapped(state, 1)) == ([("Shard", 1, 1, 0)], ["Nesting Doll"])
    assert state.evaluate("count of box where it is Shard", seat=0) == 7


def test_a_tile_warden_takes_one_off_each_blow_to_your_kiln_alone(game):
    state = duel(game, yours="Brick Ox, Teapot", theirs="Tile Warden")
    play(state, "attack Kiln with Brick Ox", "attack Kiln with Teapot", "done", "attack Kiln with Tile Warden")
    assert kilns(state) == [1, 3]


def test_a_wet_cloth_prevents_damage_until_your_next_turn(game):
    state = play(duel(game, "Wet Cloth", yours="Teapot", theirs="Brick Ox"), "cast Wet Cloth", "choose Teapot")
    play(state, "attack Brick Ox with Teapot", "done", "attack Teapot with Brick Ox", "done")
    assert (creatures(state, 0), creatures(state, 1)) == ([("Teapot", 1, 2, 0)], [("Brick Ox", 4, 6, 2)])
    assert creatures(play(state, "attack Brick Ox with Teapot"), 0) == []


def test_a_stolen_foreman_serves_its_new_controller_but_goes_to_its_owners_heap(game):
    state = duel(game, "Maker's Mark", yours="Teapot", theirs="Foreman, Brick Ox")
    play(state, "cast Maker's Mark", "give control of Foreman to you", "done")
    assert creatures(state, 0) == [("Foreman", 2, 3, 0), ("Teapot", 2, 3, 0)]
    assert creatures(state, 1) == [("Brick Ox", 4, 6, 0)]
    assert scrapped(play(state, "attack Foreman with Brick Ox"), 1) == ["Foreman"]


def test_a_borrowed_creature_attacks_at_once_and_goes_back_with_its_glaze(game):
    state = duel(game, "Borrowed Hands, Iron Glaze", theirs="Brick Ox")
    play(state, "brush Iron Glaze on Brick Ox", "cast Borrowed Hands", "attack Kiln with Brick Ox")
    assert (kilns(state), creatures(state, 1)) == ([0, 5], [])
    play(state, "done")
    assert (creatures(state, 0), creatures(state, 1)) == ([], [("Brick Ox", 5, 8, 0)])


def test_the_game_ends_at_once_when_a_kiln_has_twelve_cracks(game):
    state = duel(game, yours="Teapot, Sweeper")
    state.run("deal 10 damage to your kiln", seat=1)
    assert not play(state, "attack Kiln with Teapot").is_over
    assert play(state, "attack Kiln with Sweeper").result.winners == (0,)

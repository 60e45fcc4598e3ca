"""What holds of all the cookbook's recipes."""

from tests.docs import test_card_recipes, test_game_recipes
from tests.docs.cookbook import PAGE, RECIPES, fences, game_of, sections


def test_every_recipe_has_text_and_a_check():
    names = [*vars(test_card_recipes), *vars(test_game_recipes)]
    assert sorted(name.removeprefix("test_") for name in names if name.startswith("test_")) == sorted(RECIPES)
    assert len(sections(PAGE)) == len(RECIPES) >= 50
    for name, body in RECIPES.items():
        read = fences(body, "recipe") + fences(body, "yaml")
        assert 0 < 2 * len(read) == body.count("```"), name


def test_recipes_are_warned_only_of_words_that_they_leave_to_the_rest_of_a_game():
    spare = {("table.yaml", "unused-phrase"), ("table.yaml", "unused-action"), ("cards.yaml", "unplaced-piece")}
    warnings = [(name, one) for name in RECIPES for one in game_of(name).warnings]
    assert {(name, one.code) for name, one in warnings if (one.file.split("/")[-1], one.code) not in spare} == {
        ("blocking_from_the_hand", "dead-hook"),
        ("retaliation", "dead-hook"),
        ("aura", "dead-hook"),
        ("majorities", "unused-phrase"),
    }

"""Which designs the rules throw suspicion on."""

from boardrules.testing.search.suspects import Suspects
from tests.testing.search.test_searching import LOOP, ZOO, zoo
from tests.tiny import tiny


def suspected(game):
    designs, groups = game._rulebook.model.designs, Suspects(game._rulebook).groups()
    return [{designs[one].name for one in group} for group in sorted(groups, key=groups.get, reverse=True)]


def test_cards_that_all_say_the_same_are_not_suspected():
    assert suspected(tiny(ZOO)) == []


def test_cards_that_set_each_other_off_are_suspected_most():
    assert suspected(tiny(LOOP))[0] == {"Ant", "Bee"}


def test_a_hook_that_sets_off_its_own_event_is_suspected_alone():
    text = ZOO.replace("Ant, played: gain 1", 'Ant, text: "after an opponent\'s gain <n>: gain 1"')
    assert suspected(tiny(text)) == [{"Ant"}]


def test_a_card_that_says_what_no_other_does_is_suspected():
    assert suspected(tiny(ZOO.replace("gain 2}", "gain 2 / score}"))) == [{"Bee"}]


def test_cards_that_one_invariant_names_are_suspected_together():
    game = zoo("invariants: {apart: none of field where it is Ant and any of (field where it is Plain Ba)}")
    assert suspected(game) == [{"Ant", "Plain Ba"}]


def test_the_extremes_of_a_field_are_suspected_if_an_invariant_reads_it():
    text = ZOO.replace("card: {abilities", "card: {fields: {size: {type: number, default: 1}}, abilities")
    text = text.replace("Ant,", "Ant, size: 9,").replace("Bee,", "Bee, size: 9,")
    assert suspected(tiny(text)) == []
    assert suspected(tiny(text + "invariants: {room: sum of size of field < 18}")) == [{"Ant", "Bee"}]

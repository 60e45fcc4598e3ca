from tests.rules.parser.reef import marked, mistakes, reef


def test_a_counter_on_a_piece_is_reset_outside_the_zones_that_it_is_kept_in():
    state = reef("counters: {scars: {of: creature, kept in: [hand, biome]}}").start(2, seed=1)
    state.run("add 2 to scars of hand, then move first of hand to biome, then discard hand", seat=0)
    assert [state.evaluate(f"sum of scars of {zone}", seat=0) for zone in ("biome", "discards")] == [2, 0]


def test_only_what_is_on_a_piece_is_kept_in_a_zone():
    found = mistakes(reef, "counters: {scars: {kept in: [hand, boime]}}")
    assert [(each.code, marked(each)) for each in found] == [("misplaced-key", "hand"), ("unknown-name", "boime")]

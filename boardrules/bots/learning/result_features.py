"""The features of each legal move, by what it is found to do."""

from boardrules.bots.learning.move_features import see_surroundings
from boardrules.bots.learning.sight import ALLOWS, ENDS, FILLS, NEXT, NO_TERM, Sight, bucket, feature, relative
from boardrules.bots.world import imagine
from boardrules.engine.core.types import NOTHING
from boardrules.engine.kernel.random_bits import RandomBits
from boardrules.engine.state.machine import Fault

_MOST_TRIED, _MOST_REPLIES = 24, 12


def see_results(sight: Sight, random: RandomBits) -> list[list[int]]:
    """What each of a few moves does, in a game without chance. There, one try tells, and one slip can lose."""
    world = sight.world
    results: list[list[int]] = []
    if sight.glossary.has_chance or world.game.has_sealed_choices or world.move_count > _MOST_TRIED:
        return results
    real, count = world.save(), world.move_count
    if imagine(world, real, sight.seat, random):
        imagined, sizes = world.save(), [len(world.pile(place)) for place in range(world.place_count)]
        for index in range(count):
            results.append([])
            try:
                _see_result(sight, index, sizes, results[index])
            except Fault:
                results[index] = []
            world.restore(imagined)
    world.restore(real)
    return results


def _see_result(sight: Sight, index: int, sizes: list[int], found: list[int]) -> None:
    world = sight.world
    world.play(index)
    sight.work += 1 + world.work
    if world.player == NOTHING:
        found.append(feature(ENDS, 1 + world.outcome(sight.seat), 0, 0))
        return
    found.append(feature(NEXT, relative(sight, world.player), bucket(world.move_count), 0))
    for place, size in enumerate(sizes):
        if len(world.pile(place)) > size and world.place(place).is_slot:
            found.append(feature(FILLS, sight.glossary.places[place], 0, 0))
            see_surroundings(sight, NO_TERM, place, found)
    if world.move_count <= _MOST_REPLIES:
        _see_replies(sight, found)


def _see_replies(sight: Sight, found: list[int]) -> None:
    """Notes each way in which the next to move can end the game, or move again."""
    world = sight.world
    after, side = world.save(), relative(sight, world.player)
    for reply in range(world.move_count):
        world.play(reply)
        sight.work += 1 + world.work
        if world.player == NOTHING:
            found.append(feature(ALLOWS, side, 1 + world.outcome(sight.seat), 0))
        elif relative(sight, world.player) == side:
            found.append(feature(ALLOWS, side, NO_TERM, 0))
        world.restore(after)

"""What the deciding seat can see of a position and of each move, as sparse features."""

from boardrules.bots.learning.move_features import see_moves
from boardrules.bots.learning.policy import (
    Glossary,
    Question,
)
from boardrules.bots.learning.position_features import see_position
from boardrules.bots.learning.result_features import see_results
from boardrules.bots.learning.sight import NO_TERM, Sight
from boardrules.bots.world import World
from boardrules.engine.kernel.random_bits import RandomBits


def seen(world: World, glossary: Glossary, random: RandomBits) -> Sight:
    size = glossary.tally_size
    sight = Sight(world, glossary, world.player, [], [], [], [], [0] * size, [0] * size, [], [], [0] * size, [])
    question = _question(sight)
    see_position(sight, question)
    see_moves(sight, question, see_results(sight, random))
    return sight


def _question(sight: Sight) -> Question:
    world, routines = sight.world, sight.glossary.routines
    routine, pc = world.routine_at(world.depth - 1).index, world.pc_at(world.depth - 1)
    if routine < len(routines):
        for question in routines[routine].questions:
            if question.pc == pc:
                return question
    return Question(pc, NO_TERM, ())

"""Players for any game. A bot is given what one seat knows, and returns a move."""

from boardrules.bots.bundled import random_bot
from boardrules.bots.expert import Expert
from boardrules.bots.greedy import Greedy
from boardrules.bots.mcts import Mcts
from boardrules.bots.names import NAMES, bot_named
from boardrules.bots.protocol import Bot, Situation, ask

__all__ = ["NAMES", "Bot", "Expert", "Greedy", "Mcts", "Situation", "ask", "bot_named", "random_bot"]

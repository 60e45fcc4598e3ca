"""Measures what each card causes, what pairs add, and how much skill counts.

The cards are tried in three stages, each on seeds of its own. The first finds the large effects, so that the others can
take them out as noise. The second picks the most promising pairs, and the third judges those alone. Every stage counts
towards the effects of single cards, since none of them is picked.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from boardrules.balance import effects
from boardrules.balance.causes import Causes, Progress
from boardrules.balance.estimates import Figures, rate
from boardrules.balance.estimates import Sums as Moments
from boardrules.balance.trials import Blocks, Cast, Workers
from boardrules.balance.twins import MEASURES, Match, Sums, Table, Terms, play_match, play_twins
from boardrules.balance.withholding import DEALT, OFFERED, OWNED
from boardrules.bots import Greedy
from boardrules.bots.bundled import Bundled, as_bundled, random_bot
from boardrules.designs import Design
from boardrules.engine.core.types import NOTHING
from boardrules.engine.kernel.random_bits import mix
from boardrules.engine.kernel.subset import wrapped
from boardrules.game import Game
from boardrules.internals import rulebook_of

_WORK = 2_000_000_000
"""For the cards, in the units of `Treatment.work`."""
_WORK_OF_A_MATCH = _WORK // 40
_WORK_OF_A_BLOCK = 12_000_000
_GAMES_IN_A_MATCH = (40, 2000)
_SIZING_TWINS = 10
_MOST_IN_PAIRS = 100
_PAIRS_JUDGED = 10
_MOST_FAULTED = 0.1
_LAPSES = 10
_FEWEST_TOKENS = 8
_SEEDS_APART = 1 << 40
_WAYS = {
    DEALT | OFFERED | OWNED: "",
    DEALT | OFFERED: "Cards that players start with were not withheld: that made games fault.",
    DEALT: "Cards were withheld only from deals: the other ways made games fault.",
}


class Baseline(NamedTuple):
    """What the report's ordinary games showed."""

    games: int
    together: bool
    """Whether all the players had the same result in every game."""
    win_rate: float
    longest: int
    faulted: float


def _is_token(design: Design) -> bool:
    has_numbers = any(type(value) is int for value in design.fields.values())
    return design.copies >= _FEWEST_TOKENS and not design.text and not has_numbers


def _decks(game: Game) -> tuple[set[str], set[str]]:
    """The backs of the cards to withhold, and those of the tokens that are left alone.

    A piece that is the only design with its back, such as a pawn, is part of the rules and no choice of cards. So is
    a stock of tokens, such as a bag of coloured discs, unless the game has nothing else.
    """
    decks = {back for back, count in Counter(design.back for design in game.pieces).items() if count > 1}
    cards = decks & {design.back for design in game.pieces if not _is_token(design)}
    return (cards, decks - cards) if cards else (decks, set())


class Experiment:
    """Its methods raise `KernelFailure` if the kernel cannot play the game."""

    def __init__(
        self,
        game: Game,
        players: int,
        bot: Bundled,
        seed: int,
        baseline: Baseline,
        workers: Workers,
        progress: Progress,
    ) -> None:
        random, model = as_bundled(random_bot), rulebook_of(game).model
        assert random
        self._cast, self._workers, self._progress = Cast(game, players, [bot, Greedy(), random]), workers, progress
        self._designs, self._baseline, self._seed = game.pieces, baseline, mix(wrapped(seed))
        low = any(key.value == model.score and not key.high for key in model.ranking)
        cards, self._tokens = _decks(game)
        tested = tuple(int(design.back in cards) for design in game.pieces)
        self._table = Table(self._cast.player(0), baseline.together, -1 if low else 1, tested, 0, 2 * baseline.longest)
        self._is_random, self._is_greedy = bot.chooser is random.chooser, bot == Greedy()
        self._block = _SIZING_TWINS

    def run(self, most_games: int, found: Causes) -> None:
        found.tokens = self._tokens
        if any(self._table.tested):
            self._try_cards(most_games, found)
        found.skill = self._skill(str(found.bot), most_games)

    def _blocks(self, entry: Callable[..., object], *args: object) -> Blocks:
        self._seed = wrapped(self._seed + _SEEDS_APART)
        return Blocks(self._cast, entry, (self._table, *args), self._seed)

    def _terms(self, so_far: Sums | None, pairs: Sequence[tuple[int, int]] = ()) -> Terms:
        cards = range(len(self._designs))
        known = [one for at in cards for one in effects.expected(so_far, at)] if so_far else []
        known += [0.0] * (MEASURES * (len(cards) + len(pairs)) - len(known))
        firsts, seconds = (tuple(pair[side] for pair in pairs) for side in (0, 1))
        return Terms((*cards, *firsts), (*[NOTHING] * len(cards), *seconds), tuple(known))

    def _stage(self, terms: Terms, twins: int, done: int, total: int) -> Sums:
        sums: Sums | None = None
        for block in self._workers.results(self._blocks(play_twins, terms), twins, self._block):
            sums = effects.added(sums, block) if sums else block
            self._progress("Withholding cards", (done + sums.twins + sums.faulted) / total)
        assert sums
        return sums

    def _first_stage(self, most_games: int, found: Causes) -> tuple[Sums, int] | None:
        """Also how many twins to play in all. It settles the ways of withholding that the rules can stand."""
        for ways, note in _WAYS.items():
            self._table = self._table._replace(ways=ways)
            sizing: Sums = self._blocks(play_twins, self._terms(None)).first(_SIZING_TWINS)
            work = max(1.0, sizing.work / _SIZING_TWINS)
            total = int(min(most_games // 2, max(_WORK / work, 2 * self._baseline.games)))
            self._block = max(1, min(2000, int(_WORK_OF_A_BLOCK / work)))
            sums = self._stage(self._terms(None), total // 10, 0, total)
            if sums.twins and sums.faulted <= (_MOST_FAULTED + 2 * self._baseline.faulted) * (total // 10):
                found.notes += [note] * bool(note)
                return sums, total
        return None

    def _try_cards(self, most_games: int, found: Causes) -> None:
        if not (first := self._first_stage(most_games, found)):
            found.left_out = "withholding cards made too many games fault"
            return
        sums, total = first
        cards, each = len(self._designs), (total - total // 10) // 2
        if any(sums.came_up):
            pairs = self._pairs_to_screen(sums)
            screened = self._stage(self._terms(sums, pairs), each, total - 2 * each, total)
            sums = effects.added(sums, screened)
            ranked = sorted(range(len(pairs)), key=lambda at: -effects.promise(screened, cards + at))
            leading = [pairs[at] for at in ranked[:_PAIRS_JUDGED]]
            fresh = self._stage(self._terms(sums, leading), each, total - each, total)
            sums = effects.added(sums, fresh)
            scale = effects.scale_of(sums, self._baseline.win_rate, self._baseline.together)
            names = [[self._designs[at].name for at in pair] for pair in leading]
            found.pairs, found.pairs_screened = effects.pair_effects(fresh, cards, names, scale), len(pairs)
            found.cards = effects.card_effects(sums, self._designs, self._cast.players, scale)
            found.smallest_gap = effects.smallest_gap(list(found.cards.values()), scale)
            found.judged_by = "margin" if scale.measure else "win"
        found.games, found.faulted, found.came_up = 2 * sums.twins, sums.faulted, sums.came_up

    def _pairs_to_screen(self, sums: Sums) -> list[tuple[int, int]]:
        """Of too many cards, those that come up most. Two rare ones would hardly ever meet."""
        seen = [at for at, times in enumerate(sums.came_up) if times * 10 >= effects.FEWEST_TIMES]
        return list(combinations(sorted(sorted(seen, key=lambda at: -sums.came_up[at])[:_MOST_IN_PAIRS]), 2))

    def _skill(self, bot: str, most_games: int) -> list[Figures]:
        if self._is_random:
            return []
        rivals = [(bot, 0, 0)] * self._baseline.together + [(f"{bot}, 1 move in {_LAPSES} at random", 0, _LAPSES)]
        rivals += [("greedy", 1, 0)] * (not self._is_greedy) + [("random", 2, 0)]
        # Every rival has the same seeds.
        seed, found = self._blocks(play_match).seed, []
        for at, (name, rival, lapses) in enumerate(rivals):
            self._progress("Matching bots", at / len(rivals))
            blocks = Blocks(self._cast, play_match, (self._table, self._cast.player(rival), lapses), seed)
            found += [{"rival": name} | figures] if (figures := self._match(blocks, most_games // 10)) else []
        return found

    def _match(self, blocks: Blocks, most_games: int) -> Figures | None:
        players, (fewest, most) = self._cast.players, _GAMES_IN_A_MATCH
        work = max(1.0, blocks.first(players).work / players)
        count = int(max(fewest, min(most, most_games, _WORK_OF_A_MATCH / work)))
        size = max(1, int(_WORK_OF_A_BLOCK / work / 4))
        played: list[Match] = list(self._workers.results(blocks, count - count % players, size))
        if not (games := sum(one.games for one in played)):
            return None
        margins = Moments(sum(one.margins for one in played), sum(one.squares for one in played))
        win = rate(sum(one.wins for one in played) / games, games)
        return {"games": games, "win": win, "margin": margins.mean(games) if margins.squares else None}

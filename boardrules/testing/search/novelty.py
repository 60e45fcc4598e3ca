"""Keeps count of what the search has exercised, and picks the designs that the next rollout aims at."""

import random
from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import combinations

from boardrules.engine.core.code import Apply, Ask, Call, Role
from boardrules.engine.state.machine import Watch
from boardrules.game import Game
from boardrules.internals import rulebook_of
from boardrules.testing.choices import Choice
from boardrules.testing.search.suspects import Group, Suspects

_HOOKED = 3.0
_UNRUN = 4.0
_SUSPECTED = 0.7
"""The greatest share of rollouts whose targets start with a group of suspects."""
_EVEN_SUSPICION = 2.0
"""When this much suspicion is left, half of the rollouts go to it."""
_PROMISING = 40.0
_SELDOM = 20
"""Text that has run fewer times than this in the moves that were made has met too few conditions."""
_TEXTS = (Role.ABILITY, Role.HOOK, Role.REPLACEMENT, Role.ACTION)
_MET = 2
"""Suspects that have met count as tried so many times more."""
_PROBING = 0.2
"""The most of the work that goes on trying moves only because they are untried."""


class Novelty:
    """The search's statistics. Options change no design, so one of these serves a game under all of them."""

    def __init__(self, game: Game, watch: Watch) -> None:
        rulebook = rulebook_of(game)
        designs, suspects = rulebook.model.designs, Suspects(rulebook)
        base = f"{rulebook.sources.layers[0].folder}/"
        self._watch, self._fewest = watch, min(game.player_counts)
        self.routines = suspects.routines
        routines = rulebook.program(()).routines
        code = [routine.code for routine in routines]
        texts = {at for at, one in enumerate(routines) if one.role in _TEXTS and not one.standard}
        added = {at for at in texts if not routines[at].span.file.startswith(base)}
        self.counted = frozenset(added or texts)
        """The routines whose runs are counted: an expansion's texts, or else the game's."""
        actions = {routines[at].name for at in added if routines[at].role is Role.ACTION}
        self.added_kinds = {
            (at, pc, index)
            for at, routine in enumerate(routines)
            if routine.role in (Role.TURN, Role.PHASE)
            for pc, ask in enumerate(routine.code)
            for index, offer in enumerate(ask.offers if isinstance(ask, Ask) else ())
            if offer.action in actions
        }
        """The kinds of move that are an expansion's actions."""
        self._runs = Counter[int]()
        self._steps = [
            [(at, pc) for at in some for pc, one in enumerate(code[at]) if isinstance(one, Call | Apply | Ask)]
            for some in self.routines
        ]
        self._groups = suspects.groups()
        self._mutual = set(suspects.answering())
        self._leads = Counter[int]()
        """How often each design has been a suspect, so that one which is in many groups does not crowd out the rest."""
        self._led = Counter[tuple[Group, int | None]]()
        self._worth = [
            (1.0 if design.clauses or design.hooks else 0.5) * (_HOOKED if design.hooks else 1.0) for design in designs
        ]
        self._new = [at for at, design in enumerate(designs) if not design.span.file.startswith(base)]
        self._met = [{design} for design in range(len(designs))]
        self._tries = Counter[Hashable]()
        self._gains = Counter[Hashable]()
        self._probed: set[tuple[Choice, Hashable]] = set()
        self._settings = Counter[Choice]()
        self._picks = Counter[int]()
        self._pairings = Counter[tuple[int, int]]()

    @property
    def pairs(self) -> int:
        """How many pairs of designs one seat has had in play at once."""
        return sum(len(met) - 1 for met in self._met) // 2

    @property
    def size(self) -> int:
        """Grows whenever rule text runs, or a hook meets a cause, for the first time."""
        return len(self._watch.steps) + len(self._watch.meetings)

    def note(self, in_play: frozenset[int]) -> None:
        """Records that some designs were in play together."""
        for design in in_play:
            self._met[design] |= in_play

    def note_runs(self, routines: Iterable[int]) -> None:
        self._runs.update(routines)

    def rarest(self, ran: Iterable[frozenset[int]]) -> tuple[int, int] | None:
        """Of the routines that some moves ran, the one that has run least, if seldom. The move's index comes first."""
        runs = ((self._runs[routine], -at, routine) for at, some in enumerate(ran) for routine in some)
        count, at, routine = min(runs, default=(_SELDOM, 0, 0))
        return (-at, routine) if count < _SELDOM else None

    def is_seldom_run(self, designs: Iterable[int]) -> bool:
        own = (routine for design in designs for routine in self.routines[design])
        return any(self._runs[routine] < _SELDOM for routine in own if routine in self.counted)

    def count_unmet(self, design: int, in_play: frozenset[int]) -> int:
        """How many of some designs have never been in play with this one."""
        return len(in_play - self._met[design])

    def probes(self, choice: Choice, setting: Hashable, spent: int) -> bool:
        """Whether to try a move because it is untried in this setting. If so, it now counts as tried."""
        if len(self._probed) > _PROBING * (spent + 1000) or (choice, setting) in self._probed:
            return False
        self._probed.add((choice, setting))
        self._settings[choice] += 1
        return True

    def was_tried_elsewhere(self, choice: Choice) -> bool:
        """Whether a move was tried in other settings too, so that anything new that it does is due to this one."""
        return self._settings[choice] > 1

    def note_try(self, kind: Hashable, gained: bool) -> None:
        self._tries[kind] += 1
        self._gains[kind] += gained

    def note_gain(self, kind: Hashable) -> None:
        """A try that was noted as no gain has led to one since."""
        self._gains[kind] += 1

    def promise(self, kind: Hashable) -> float:
        """How often a kind of move has made progress toward the targets. An untried one is assumed to."""
        return (1 + self._gains[kind]) / (1 + self._tries[kind])

    def suspects(self, chooser: random.Random, players: int) -> Group:
        """Picks a group of suspects, favouring those seldom tried at this player count, or else none.

        It picks none more often as the groups get tried. Larger groups count less with more players, where they
        seldom meet.
        """
        unrun, new = self._unrun(), set(self._new)
        weights = [
            suspicion
            * (1.0 if unrun.isdisjoint(group) else 2.0)
            * (1.0 if new.isdisjoint(group) else 3.0)
            * (1.0 if len(group) == 1 else self._fewest / players)
            * (1.0 if group not in self._mutual else {1: 0.3, 2: 2.0}.get(players, 1.0))
            / (1 + self._led[group, players] + self._led[group, None] / 8)
            / (1 + max(self._leads[design] for design in group) / 4)
            for group, suspicion in self._groups.items()
        ]
        if chooser.random() >= min(_SUSPECTED, sum(weights) / (sum(weights) + _EVEN_SUSPICION)):
            return ()
        (group,) = chooser.choices(list(self._groups), [weight**2 for weight in weights])
        self._leads.update(group)
        self._led.update([(group, players), (group, None)])
        return tuple(chooser.sample(group, len(group)))

    def suspect(self, designs: Iterable[int]) -> None:
        """Adds a group that play has shown to be promising."""
        if group := tuple(sorted(designs)):
            self._groups[group] = self._groups.get(group, 0.0) + _PROMISING

    def note_met(self, suspects: Group, players: int) -> None:
        """Records that some suspects came together, so that other groups get more of the work."""
        self._led[tuple(sorted(suspects)), players] += _MET

    def _unrun(self) -> set[int]:
        """The designs with some text that has not run."""
        steps = self._watch.steps
        return {design for design, own in enumerate(self._steps) if not steps.issuperset(own)}

    def targets(self, chooser: random.Random, size: int, suspects: Group = ()) -> tuple[int, ...]:
        """Picks target designs: the suspects, and then new, hooked and unrun designs that have not met them."""
        unrun, targets = self._unrun(), list(suspects)
        worths = {
            design: worth * (_UNRUN if design in unrun else 1.0)
            for design, worth in enumerate(self._worth)
            if design not in suspects
        }
        # With a high power, the few weightiest designs nearly always come together.
        power = chooser.choice((1, 3, 8))
        leads = len(suspects) + chooser.choice((0, 1, 2, 2, 3, 4)) if self._new else 0
        while worths and len(targets) < size:
            among = [design for design in self._new if design in worths and len(targets) < leads] or list(worths)
            weights = [worths[design] ** power * self._novelty_of(design, targets) ** 2 for design in among]
            targets += chooser.choices(among, weights)
            del worths[targets[-1]]
        self._picks.update(targets)
        self._pairings.update(combinations(sorted(targets), 2))
        return tuple(targets)

    def _novelty_of(self, design: int, targets: list[int]) -> float:
        """How new a design is to those picked so far. Each attempt counts, since some pairs can never meet."""
        if not targets:
            return float((1 + len(self._met) - len(self._met[design])) / (1 + self._picks[design]) ** 0.5)
        tries = ((other, self._pairings[min(design, other), max(design, other)]) for other in targets)
        return sum((0.2 if other in self._met[design] else 1.0) / (1 + tried) for other, tried in tries)

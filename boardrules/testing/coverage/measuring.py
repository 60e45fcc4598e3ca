"""Gathers what plays exercise. It is added up by place in the files, so plays may differ in their expansions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from boardrules.engine.core.types import Kind
from boardrules.engine.describe.naming import Shown
from boardrules.engine.state.machine import Watch
from boardrules.errors import Error, UsageError, suggest
from boardrules.game import Game
from boardrules.internals import executor_of, rulebook_of
from boardrules.play.rulebook import Rulebook
from boardrules.spans import Span
from boardrules.state import State
from boardrules.testing import scenarios
from boardrules.testing.coverage.coverable import Coverable
from boardrules.testing.coverage.possible import may_meet, may_take
from boardrules.testing.coverage.report import Branch, Meeting, Playable, Report, SourceLine

_Block = tuple[tuple[int, int], ...]
_Followers = dict[object, "_Followers"]
"""The blocks that have come straight after one block, each with its own followers."""


class Steps(set[tuple[int, int]]):
    """Also keeps which step followed which, since that tells the way that a test went.

    It is told of every block that runs, so one that follows the same block as before costs only a look-up.
    """

    def __init__(self, steps: Iterable[tuple[int, int]] = ()) -> None:
        super().__init__(steps)
        self.latest: set[int] = set()
        """The marked routines that have run since this was cleared."""
        self._marked: frozenset[int] = frozenset()
        self.arcs: set[tuple[int, int, int]] = set()
        self._followers: _Followers = {}
        self._known: dict[object, _Followers] = {None: self._followers}
        self._blocks: dict[int, _Block] = {id(self._followers): ((-1, -1),)}
        """By the identity of their followers. This also keeps each alive, so that no other gets its identity."""

    def mark(self, routines: frozenset[int]) -> None:
        """Has `latest` note some routines. Their blocks are never remembered, so the others cost no more."""
        if routines != self._marked:
            self._marked = routines
            for followers in self._known.values():
                followers.clear()

    def add(self, step: tuple[int, int]) -> None:
        try:
            self._followers = self._followers[step]
        except KeyError:
            self._follow(step, (step,))

    def update(self, block: _Block) -> None:  # type: ignore[override]
        """Compiled code notes a constant tuple of steps at a time, of which only the last can be a test."""
        try:
            self._followers = self._followers[id(block)]
        except KeyError:
            self._follow(id(block), block)

    def _follow(self, key: object, block: _Block) -> None:
        if block:
            last, followers = self._blocks[id(self._followers)][-1], self._known.setdefault(key, {})
            if last[0] == block[0][0]:
                self.arcs.add((*last, block[0][1]))
            super().update(block)
            self._blocks[id(followers)] = block
            if marked := self._marked.intersection([routine for routine, _ in block]):
                self.latest |= marked
            else:
                self._followers[key] = followers
            self._followers = followers


class Meetings(set[tuple[int, int]]):
    """Also keeps the hooks that have applied since `latest` was cleared."""

    def __init__(self, meetings: Iterable[tuple[int, int]] = ()) -> None:
        super().__init__(meetings)
        self.latest: set[int] = set()

    def add(self, meeting: tuple[int, int]) -> None:
        self.latest.add(meeting[0])
        super().add(meeting)


def new_watch() -> Watch:
    """A watch that notes branches too, which a plain `Watch` does not."""
    return Watch(Steps(), meetings=Meetings())


class Coverage:
    """What has been exercised of one game's files.

    >>> coverage = Coverage(boardrules.load("examples/kuhn-poker"))
    >>> for scenario in scenarios.parse("- {name: a bet, players: 2, moves: bet}", "examples/kuhn-poker"):
    ...     assert coverage.run(scenario) is None
    >>> covered, total = coverage.report().totals["lines"]
    >>> 0 < covered < total
    True
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._watches: dict[Rulebook, tuple[Coverable, Watch]] = {}
        self._offered: set[tuple[str, str]] = set()
        self.watch(game)

    def watch(self, game: Game | None = None) -> Watch:
        """The watch for plays of the game, or of the same files with other options or expansions."""
        rulebook = rulebook_of(game or self._game)
        if rulebook not in self._watches:
            self._watches[rulebook] = Coverable(rulebook), new_watch()
        return self._watches[rulebook][1]

    def add(self, watch: Watch, game: Game | None = None) -> None:
        """Takes in what another watch has noted."""
        own = self.watch(game)
        own.steps |= watch.steps
        own.functions |= watch.functions
        own.meetings |= watch.meetings
        if isinstance(own.steps, Steps) and isinstance(watch.steps, Steps):
            own.steps.arcs |= watch.steps.arcs

    def visit(self, state: State) -> None:
        """Notes the pieces that the legal moves name. Call it at each decision."""
        executor = executor_of(state)
        designs, design = executor.program.model.designs, executor.position.design
        for option in executor.decision.options if executor.decision else ():
            for word in option.words:
                if isinstance(word, Shown) and word.type.kind is Kind.PIECE and word.value >= 0:
                    self._offered.add((option.action, designs[design[word.value]].name))

    def run(
        self,
        scenario: scenarios.Scenario,
        game: Game | Callable[[scenarios.Scenario], Game] = scenarios.game_for,
        *,
        saves: bool = True,
        unfinished: Callable[[str], object] | None = None,
    ) -> scenarios.Failure | None:
        """Runs a scenario as `scenarios.run` does, and notes what it exercises."""
        try:
            loaded = game if isinstance(game, Game) else game(scenario)
        except Error:  # The runner tells it as the scenario's failure.
            return scenarios.run(scenario, game)
        return scenarios.run(
            scenario, loaded, watch=self.watch(loaded), visit=self.visit, saves=saves, unfinished=unfinished
        )

    def report(self, only: str | None = None) -> Report:
        """What has been covered so far. `only` narrows it to the game or the expansion of that name."""
        sources, coverable = rulebook_of(self._game).sources, self._watches[rulebook_of(self._game)][0]
        folders = [layer.folder for layer in sources.layers if only in (None, layer.name, layer.folder)]
        if not folders:
            raise UsageError(f"`{only}` is not loaded: {suggest(str(only), (one.name for one in sources.layers))}")
        files = {file: text for file, text in sources.files.items() if file.split("/")[0] in folders}
        return Report(
            only or " + ".join((self._game.name, *self._game.expansions)),
            tuple(line for line in self._lines(coverable) if line.file in files),
            tuple(branch for branch in self._branches(coverable) if branch.span.file in files),
            tuple(piece for piece in self._pieces(coverable) if piece.span.file in files),
            tuple(one for one in self._meetings(coverable) if one.hook_span.file in files),
            files,
        )

    def _ran(self) -> Iterator[Span | None]:
        for coverable, watch in self._watches.values():
            yield from map(coverable.steps.get, watch.steps)
            # A heading has run once its text starts, even if a `stop` keeps it from returning.
            routines = coverable.program.routines
            yield from (routines[index].code[-1].span for index, _ in watch.steps if index < len(routines))
            yield from (coverable.program.functions[index].span for index in watch.functions)
            yield from (coverable.standing.get(hook) for hook, _ in watch.meetings)

    def _lines(self, coverable: Coverable) -> Iterator[SourceLine]:
        ran, lines = set(self._ran()), defaultdict(list)
        spans = {*coverable.steps.values(), *coverable.functions.values(), *coverable.standing.values()}
        for span in sorted(spans, key=_order):
            lines[span.file, span.line].append(span)
        for (file, line), some in lines.items():
            yield SourceLine(
                file, line, tuple(one for one in some if one in ran), tuple(one for one in some if one not in ran)
            )

    def _branches(self, coverable: Coverable) -> Iterator[Branch]:
        taken = {
            other.branches.get(arc)
            for other, watch in self._watches.values()
            if isinstance(watch.steps, Steps)
            for arc in watch.steps.arcs
        }
        for span, holds in sorted(set(coverable.branches.values()), key=lambda way: (_order(way[0]), not way[1])):
            yield Branch(span, holds, (span, holds) in taken)

    def _pieces(self, coverable: Coverable) -> Iterator[Playable]:
        designs, rulebook = coverable.model.designs, rulebook_of(self._game)
        for action, declared in coverable.actions.items():
            types = declared or {design.type for design in designs if (action, design.name) in self._offered}
            for index, design in enumerate(designs):
                offered = (action, design.name) in self._offered
                if (design.type in types or not types) and (offered or may_take(rulebook, action, index)):
                    yield Playable(action, design.name, design.span, offered)

    def _meetings(self, coverable: Coverable) -> list[Meeting]:
        met = {pair for other, watch in self._watches.values() for pair in _named(other, watch.meetings)}
        possible = {*_named(coverable, (pair for pair in coverable.meetings if may_meet(coverable.program, *pair)))}
        pairs = dict.fromkeys(_named(coverable, coverable.meetings))
        return [Meeting(*pair, pair in met) for pair in pairs if pair in met or pair in possible]


def _named(coverable: Coverable, meetings: Iterable[tuple[int, int]]) -> Iterator[tuple[str, Span, str, Span]]:
    """Text that was run during play has hooks and routines of its own, which are left out."""
    hooks, routines = coverable.program.hooks, coverable.program.routines
    for hook, source in sorted(meetings):
        if hook < len(hooks) and 0 <= source < len(routines) and (routine := hooks[hook].routine) is not None:
            yield coverable.labels[routine], hooks[hook].span, coverable.labels[source], routines[source].span


def _order(span: Span) -> tuple[str, int, int, int]:
    return span.file, span.line, span.column, span.length

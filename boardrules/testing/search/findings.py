"""A failure that legal play reaches, told as a story and written as a scenario."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import Any, NamedTuple

from attrs import asdict, evolve, field, frozen

from boardrules import report_html
from boardrules.engine.state.machine import OverBudget
from boardrules.errors import RuleError, printable
from boardrules.internals import executor_of, layout_of, play_index, rulebook_of
from boardrules.play.executors import RETRY_ERRORS
from boardrules.play.inputs import Played
from boardrules.play.rulebook import Rulebook
from boardrules.spans import Span
from boardrules.state import State
from boardrules.testing.laws import Referee, Violation, check_copy_laws, compare_twins, violation_of
from boardrules.testing.laws.termination import STALL, play_on
from boardrules.testing.scenarios.checks import NAMED_LAWS
from boardrules.testing.search.rollouts import MadeMove, names_by_zone, start_deal
from boardrules.testing.search.shrinking import Shrunk, is_alike

_TITLES = {
    "endless": "play comes to an end",
    "dead end": "play goes on",
    "fault": "play meets no fault",
    "loop": "no lap repeats for ever",
    "leak": "nothing hidden shows",
}


@frozen
class Turn:
    """One decision on the way to a failure."""

    seat: int
    move: str
    phase: str
    draws: Mapping[str, list[str]] = field(hash=False)
    """What it has to draw, by zone."""
    relevant: bool


@frozen
class Cause:
    """A rule, a card, an action or a condition that had a hand in a failure.

    >>> from boardrules.testing.search import search
    >>> rule = {"name": "Strict", "invariants": {"no bets": "stake = 1"}}
    >>> search(boardrules.load("examples/kuhn-poker", expansions=[rule]), budget=200).finding.causes[0].name
    'the action `bet`'
    """

    name: str
    reason: str
    """What it did, in words that follow its name."""
    span: Span
    source: str
    """That line, as it is written."""
    piece: str | None = None
    confirmed: bool = False
    """Whether it was taken out, and the same moves then did not fail so."""

    def __str__(self) -> str:
        checked = " (confirmed by taking it out)" * self.confirmed
        return f"{self.span.file}:{self.span.line}: {self.name} {self.reason}{checked}\n    {self.source}"

    def to_dict(self) -> dict[str, Any]:
        place = {"file": self.span.file, "line": self.span.line, "column": self.span.column}
        return place | asdict(self, filter=lambda key, _: key.name != "span")


class Link(NamedTuple):
    """One event in the chain that led to a failure. Each is a part of the one before."""

    text: str
    span: Span


@frozen
class Finding:
    """A broken law, and the least play that was found to break it. `str` tells the story.

    >>> from boardrules.testing.search import search
    >>> rule = {"name": "Strict", "invariants": {"no bets": "stake = 1"}}
    >>> game = boardrules.load("examples/kuhn-poker", expansions=[rule])
    >>> finding = search(game, budget=200).finding
    >>> finding.violation.law, finding.scenario()["moves"]
    ('invariant', ['bet'])
    """

    violation: Violation
    players: int
    seed: int
    options: Mapping[str, str | int | bool] = field(hash=False)
    pieces: tuple[str, ...]
    """The pieces that take part."""
    draws: Mapping[str, list[str]] = field(hash=False)
    """What set-up has to draw, by zone."""
    turns: tuple[Turn, ...]
    excerpts: tuple[str, ...]
    """The lines of the files that take part, each after its place."""
    causes: tuple[Cause, ...] = ()
    """The texts that did it, likeliest first."""
    chain: tuple[Link, ...] = ()
    lap: tuple[Turn, ...] = ()
    """For a `loop`, the moves that follow `turns` and can be repeated."""

    @property
    def moves(self) -> list[str]:
        """The relevant moves."""
        return [turn.move for turn in self.turns if turn.relevant]

    @property
    def title(self) -> str:
        """A name for its scenario, which says what should be so."""
        error = self.violation.error
        title = (error and error.invariant) or _TITLES.get(self.violation.law, "play breaks no law")
        return title + (f", with {_joined(self.pieces)}" if self.pieces else "")

    def scenario(self) -> dict[str, Any]:
        """Data for `scenarios.to_yaml`. It has every move, filler too."""
        turns, law = self.turns, self.violation.law
        # A fix for a game that does not end may well forbid some of the moves that kept it going.
        drawn = max((at + 1 for at, turn in enumerate(turns) if turn.draws), default=0)
        exact = drawn if self.violation.is_overlong else len(turns)
        moves: list[object] = []
        for turn in turns[:exact]:
            moves += [{"draws": dict(turn.draws)}] * bool(turn.draws) + [turn.move]
        if self.violation.is_overlong:
            moves.append({"play on": [turn.move for turn in turns[exact:]]})
        expected: list[object] = [{"laws": law}] if law in NAMED_LAWS else []
        expected += [{"illegal": "pass"}] * (law == "dead end")
        expected += [{"cannot repeat": [turn.move for turn in self.lap]}] * bool(self.lap)
        return {
            "name": self.title,
            "players": self.players,
            "options": dict(self.options),
            "seed": self.seed,
            "draws": dict(self.draws),
            "moves": moves,
            "expect": expected,
        }

    def to_dict(self) -> dict[str, Any]:
        span = self.causes[0].span if self.causes else self.violation.span
        return {
            "law": self.violation.law,
            "message": self.violation.message,
            "file": span and span.file,
            "line": span and span.line,
            "players": self.players,
            "pieces": list(self.pieces),
            "moves": self.moves,
            "causes": [cause.to_dict() for cause in self.causes],
            "chain": [{"text": text, "file": at.file, "line": at.line} for text, at in self.chain],
            "lap": [turn.move for turn in self.lap],
            "story": str(self),
            "scenario": self.scenario(),
        }

    def __str__(self) -> str:
        setting = [f"{self.players} player{'s' * (self.players != 1)}"]
        setting += [f"{name} {value}" for name, value in self.options.items()]
        error, broken = self.violation.error, str(self.violation)
        if self.causes and error and not error.is_cycle:
            # The chain says more than the error's own frames do.
            broken = f"{self.violation.law}: {error.reason}"
        lines = "\n\n".join([*map(str, self.causes[:1]), broken]).split("\n")
        lines += ["", "How it came about:"] * bool(self.chain)
        lines += [f"  {'  ' * at}{one.text}  ({one.span.file}:{one.span.line})" for at, one in enumerate(self.chain)]
        lines += ["", f"With {', '.join(setting)}" + (f", it takes {_joined(self.pieces)}:" if self.pieces else ":")]
        lines += [f"  set-up draws {_drawn(self.draws)}"] * bool(self.draws)
        told = [*told_moves(self.turns), *["   (and then moves at random)"] * self.violation.is_overlong]
        lines += [f"  {line}" for line in told] or ["  it fails during set-up"] * (not self.lap)
        lines += ["", "One lap:", *(f"  {line}" for line in told_moves(self.lap))] * bool(self.lap)
        rest = "\n".join(map(str, self.causes[1:])).splitlines() if self.causes else self.excerpts
        lines += ["", "Also look at:" if self.causes else "Look at:", *(f"  {line}" for line in rest)] * bool(rest)
        return "\n".join(map(printable, lines))

    def _repr_html_(self) -> str:
        return report_html.preformatted(str(self))


def told_moves(played: Sequence[Turn]) -> Iterator[str]:
    """A line for each move that matters, with the others folded away."""
    number, phase = 0, ""
    for relevant, run in groupby(played, lambda turn: turn.relevant):
        turns = list(run)
        if not relevant:
            yield f"   ({len(turns)} other move{'s' * (len(turns) != 1)})"
        for turn in turns if relevant else ():
            number += 1
            drawing = f", and chance gives {_joined([*chain(*turn.draws.values())])}" if turn.draws else ""
            yield f"{number}. seat {turn.seat}: {turn.move}{drawing}" + f"  [{turn.phase}]" * (turn.phase != phase)
            phase = turn.phase


def _joined(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _drawn(draws: Mapping[str, list[str]]) -> str:
    return "; ".join(f"{_joined(names)} from {zone}" for zone, names in draws.items())


def confirmed(shrunk: Shrunk, culprits: Sequence[int], options: Mapping[str, str | int | bool]) -> Finding | None:
    """Replays a shrunk rollout under the game's own limits, and makes it a finding if it still fails."""
    rollout, turns = shrunk.rollout, list[Turn]()
    deal, rulebook = rollout.deal, rulebook_of(rollout.deal.game)
    assert rollout.violation
    try:
        violation = _replayed(shrunk, culprits, turns)
    except RuleError as error:
        violation = violation_of(error)
    if violation is None or not is_alike(violation, rollout.violation):
        return None
    if violation.law == "dead end" and len(turns) > STALL:
        del turns[-STALL:]
        turns[-1] = evolve(turns[-1], relevant=True)
    violation, names = _focused(violation), tuple(rulebook.model.designs[design].name for design in culprits)
    draws, excerpts = names_by_zone(deal.game, rollout.opening), tuple(_excerpts(rulebook, violation, culprits))
    return Finding(violation, deal.players, deal.seed, options, names, draws, tuple(turns), excerpts)


def _replayed(shrunk: Shrunk, culprits: Sequence[int], turns: list[Turn]) -> Violation | None:
    """Replays a shrunk rollout, adding each decision to `turns`, and returns the law that it breaks."""
    rollout, deal = shrunk.rollout, shrunk.rollout.deal
    assert rollout.violation
    referee = Referee(state := start_deal(deal, rollout.opening))
    violation, error = referee.check(), rollout.violation.error
    for at, step in enumerate(rollout.steps):
        last, legal = at == len(rollout.steps) - 1, state.legal_moves()
        relevant = (
            at in shrunk.matters or bool(step.forced) or (last and rollout.violation.law not in ("dead end", "loop"))
        )
        relevant |= any(design in culprits for design in step.choice.designs)
        turns.append(
            Turn(step.seat, str(legal[step.option]), phase_of(state), names_by_zone(deal.game, step.forced), relevant)
        )
        if last and error and error.kind == "endless-move" and (overrun := _overrun(state, step)):
            return violation_of(RuleError(overrun, kind=error.kind, frames=error.frames, is_cycle=error.is_cycle))
        play_index(state, step.option, step.forced)
        violation = violation or referee.check()
    if rollout.violation.is_overlong and not violation:
        play_on(state)
    if rollout.violation.law == "loop":
        return violation or rollout.violation
    if violation or not rollout.broke_copy_law:
        return violation
    return check_copy_laws(state, deal.seed) or compare_twins(state, seed=deal.seed).violation


def _overrun(state: State, step: MadeMove) -> OverBudget | None:
    """The fault, if a move passes the game's own limit. `State.play` would run it twice, to word the error."""
    executor = executor_of(state).copy()
    try:
        for one in step.forced:
            executor.advance(one)
        executor.advance(Played(step.option, step.seat))
    except (*RETRY_ERRORS, RuleError) as error:
        return error if isinstance(error, OverBudget) else None
    return None


def _focused(violation: Violation) -> Violation:
    """Points a violation at the likeliest cause: the invariant alone, or else the first line of a piece's text."""
    error, blamed = violation.error, _blamed(violation)
    if error and error.kind == "invariant":
        return evolve(violation, message=printable(error.reason))
    return evolve(violation, span=blamed[0]) if blamed else violation


def _blamed(violation: Violation) -> list[Span]:
    """The lines of pieces' and slots' own text that were running."""
    frames = violation.error.frames if violation.error and violation.law != "invariant" else ()
    return [frame.span for frame in frames if frame.piece or frame.slot]


def _excerpts(rulebook: Rulebook, violation: Violation, culprits: Sequence[int]) -> Iterator[str]:
    blamed = [Span(span.file, span.line) for span in _blamed(violation)]
    for span in dict.fromkeys(blamed or filter(None, [violation.span])):
        for text in rulebook.sources.files.get(span.file, "").split("\n")[span.line - 1 : span.line]:
            yield f"{span.file}:{span.line}: {text.strip()}"
    for design in (rulebook.model.designs[one] for one in culprits if not blamed):
        yield f"{design.span.file}:{design.span.line}: {design.name}"
        yield from (f"    {line}" for line in design.text.splitlines())


def phase_of(state: State) -> str:
    """The phases in progress with their counts, as in `round 2, bidding`."""
    executor, layout = executor_of(state), layout_of(state)
    counts = {
        phase.name: f" {executor.position.cells[layout.store_cells[phase.count][0]]}"
        for phase in executor.program.model.phases
        if phase.count is not None
    }
    return ", ".join(name + counts.get(name, "") for name in state.phase)

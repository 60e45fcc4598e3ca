"""A failure that legal play reaches, as a story and as a scenario."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from attrs import field, frozen

from boardrules.api.state import State
from boardrules.errors import RuleError, printable
from boardrules.testing.laws import Referee, Violation, check_forks, violation_of
from boardrules.testing.laws.loops import STALL
from boardrules.testing.search.lines import moved, named, started
from boardrules.testing.search.shrinking import FORKED, Shrunk, is_alike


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
class Finding:
    """A broken law, and the least play that was found to break it. `str` tells the story."""

    violation: Violation
    players: int
    seed: int
    options: Mapping[str, str | int | bool] = field(hash=False)
    pieces: tuple[str, ...]
    """The pieces that take part."""
    draws: Mapping[str, list[str]] = field(hash=False)
    """What set-up has to draw, by zone."""
    turns: tuple[Turn, ...]
    excerpt: str
    """The line of the rules that is to blame, if one is."""

    @property
    def moves(self) -> list[str]:
        """The relevant moves."""
        return [turn.move for turn in self.turns if turn.relevant]

    @property
    def title(self) -> str:
        """A name for its scenario, which says what should be so."""
        law, message = self.violation.law, self.violation.message
        wish = message.split("`")[1] if law == "invariant" else _WISHES.get(law, "play breaks no law")
        return wish + (f", with {_joined(self.pieces)}" if self.pieces else "")

    def scenario(self) -> dict[str, Any]:
        """Data for `scenarios.to_yaml`. It has every move, filler too."""
        moves: list[object] = []
        for turn in self.turns:
            moves += [{"draws": dict(turn.draws)}] * bool(turn.draws) + [turn.move]
        return {
            "name": self.title,
            "players": self.players,
            "options": dict(self.options),
            "seed": self.seed,
            "draws": dict(self.draws),
            "moves": moves,
            "expect": [{"illegal": "pass"}] if self.violation.law == "dead end" else [],
        }

    def to_dict(self) -> dict[str, Any]:
        span = self.violation.span
        return {
            "law": self.violation.law,
            "message": self.violation.message,
            "file": span and span.file,
            "line": span and span.line,
            "players": self.players,
            "pieces": list(self.pieces),
            "moves": self.moves,
            "story": str(self),
            "scenario": self.scenario(),
        }

    def __str__(self) -> str:
        table = [f"{self.players} player{'s' * (self.players != 1)}"]
        table += [f"{name} {value}" for name, value in self.options.items()]
        lines = [*str(self.violation).split("\n")]
        if self.excerpt and self.violation.span:
            lines += [f"  {self.violation.span.line} | {self.excerpt}"]
        lines += ["", f"With {', '.join(table)}" + (f", it takes {_joined(self.pieces)}:" if self.pieces else ":")]
        lines += [f"  set-up draws {_drawn(self.draws)}"] * bool(self.draws)
        lines += [f"  {line}" for line in self._told()] or ["  it fails during set-up"]
        return "\n".join(map(printable, lines))

    def _told(self) -> Iterator[str]:
        number, phase = 0, ""
        for relevant, run in groupby(self.turns, lambda turn: turn.relevant):
            turns = list(run)
            if not relevant:
                yield f"   ({len(turns)} other move{'s' * (len(turns) != 1)})"
            for turn in turns if relevant else ():
                number += 1
                drawing = f", drawing {_drawn(turn.draws)}" if turn.draws else ""
                yield f"{number}. seat {turn.seat}: {turn.move}{drawing}" + f"  [{turn.phase}]" * (turn.phase != phase)
                phase = turn.phase


_WISHES = {"endless": "play comes to an end", "dead end": "play goes on", "fault": "play meets no fault"}


def _joined(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _drawn(draws: Mapping[str, list[str]]) -> str:
    return "; ".join(f"{_joined(names)} from {zone}" for zone, names in draws.items())


def confirmed(shrunk: Shrunk, culprits: Sequence[int], options: Mapping[str, str | int | bool]) -> Finding | None:
    """Plays a line again under the game's own limits, and gives it in words if it still fails."""
    line, turns = shrunk.line, list[Turn]()
    deal, rulebook = line.deal, line.deal.game._rulebook
    assert line.violation
    try:
        referee = Referee(state := started(deal, line.opening))
        violation = referee.check()
        for at, step in enumerate(line.steps):
            relevant = at in shrunk.matters or bool(step.forced) or at == len(line.steps) - 1
            relevant |= len(state.legal_moves()) > 1 and any(design in culprits for design in step.choice.designs)
            move, draws = str(state.legal_moves()[step.index]), named(deal.game, step.forced)
            turns.append(Turn(step.seat, move, _phase(state), draws, relevant))
            moved(state, step.index, step.forced)
            violation = violation or referee.check()
        violation = violation or (check_forks(state, deal.seed) if line.violation.law in FORKED else None)
    except RuleError as error:
        violation = violation_of(error)
    if violation is None or not is_alike(violation, line.violation):
        return None
    if violation.law == "dead end" and len(turns) > STALL:
        turns = turns[: len(turns) - STALL]
    span, names = violation.span, tuple(rulebook.model.designs[design].name for design in culprits)
    lines = rulebook.sources.files.get(span.file, "").split("\n")[span.line - 1 : span.line] if span else []
    draws = named(deal.game, line.opening)
    return Finding(violation, deal.players, deal.seed, options, names, draws, tuple(turns), "".join(lines).strip())


def _phase(state: State) -> str:
    """As in `round 2, bidding`."""
    play, layout = state._play, state._play.root.rulebook.layouts[state.players]
    counts = {
        phase.name: f" {play.position.cells[layout.store_cells[phase.count][0]]}"
        for phase in play.program.model.phases
        if phase.count is not None
    }
    return ", ".join(name + counts.get(name, "") for name in state.phase)

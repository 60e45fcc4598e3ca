"""Finds events by their declared phrase. A phrase or a slot that the game does not have is an error."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from boardrules.engine.core import code as c
from boardrules.engine.core.program import Hook
from boardrules.engine.core.types import NOTHING, Datum
from boardrules.engine.describe.decisions import Decision
from boardrules.engine.describe.journal import Journal, Record
from boardrules.engine.interpreter.interpreter import Interpreter
from boardrules.engine.state.machine import Frame
from boardrules.errors import UsageError, suggest
from boardrules.events import Event
from boardrules.internals import executor_of, inputs_of, rulebook_of
from boardrules.play.arguments import checked_seat
from boardrules.play.executors import Executor, InterpretedExecutor
from boardrules.play.inputs import Input, Ran
from boardrules.play.rulebook import Rulebook, rule_text
from boardrules.rules.loader.nodes import plain
from boardrules.state import State

BUILT_IN: Mapping[str, tuple[str, ...]] = {
    "decided": (),
    "unsealed": ("chosen by",),
    "moved": ("piece", "from", "to"),
    "poured": ("from", "to"),
    "sunk": ("piece", "zone"),
    "shuffled": ("zone",),
    "shown": ("piece", "zone", "to"),
    "told": ("piece", "zone", "designs", "answer"),
    "raised": ("counter", "by", "to"),
    "lowered": ("counter", "by", "to"),
    "stored": ("counter", "variable", "to"),
    "rolled": ("die", "face"),
    "triggered": ("piece", "slot", "ability", "text"),
    "hooked": ("hook", "piece", "slot"),
    "eliminated": ("player",),
    "sat out": ("player",),
    "won": ("players",),
    "drawn": ("outcome",),
    "stopped": ("event",),
    "run": (),
}
"""The slots of each event that no game declares."""


@lru_cache(maxsize=256)
def hook_for(rulebook: Rulebook, phrase: str) -> Hook:
    """An event, with any `within` and `if`, read as the header of a hook. Raises `LoadError` if there is none such."""
    if ":" in rule_text(phrase):
        raise UsageError(f"an event is written as in the header of a hook, with no colon: `{phrase}`")
    return rulebook.program((f"before {phrase.strip()}: do nothing",)).hooks[-1]


class _Listening(Interpreter):
    """Notes each event that one of some hooks would hear, for any player, though the game has no such hooks."""

    def __init__(self, executor: Executor, hooks: Iterable[Hook], heard: list[int]) -> None:
        settings = executor.root.settings
        layout = executor.root.rulebook.layouts[settings.players]
        super().__init__(executor.program, layout, executor.position, settings.manual_chance)
        self.budget, self._hooks, self._heard = settings.budget or self.budget, hooks, heard

    def _enter(self, *args: Any, **keywords: Any) -> Frame:
        frame = super()._enter(*args, **keywords)
        if frame.routine.event and frame.pc == c.BODY:
            self._note(frame)
        return frame

    def _hear(self, frame: Frame, stage: c.Stage, insist: bool) -> Decision | None:
        # An event that was replaced never comes to this stage.
        if stage is c.Stage.BEFORE and frame.work is None:
            self._note(frame)
        return super()._hear(frame, stage, insist)

    def _note(self, frame: Frame) -> None:
        if self.position.goal is None and any(self._hears(hook, frame) for hook in self._hooks):
            self._heard.append(frame.cause)

    def _hears(self, hook: Hook, frame: Frame) -> bool:
        if frame.routine.event != hook.event:
            return False
        seat, count = frame.values[c.SEAT], sum(isinstance(part, c.Mention) for part in frame.routine.label)
        values: list[Datum] = [seat, NOTHING, 1, seat, *frame.values[c.PARAMETERS : c.PARAMETERS + count]]
        if hook.within:
            around = next((one for one in self.frames[-2::-1] if one.routine.event == hook.within), None)
            if around is None:
                return False
            values += around.values[c.PARAMETERS : c.PARAMETERS + hook.within_size]
        return hook.test is None or bool(self.evaluate(hook.test, values + [NOTHING] * (hook.size - len(values))))


def heard_in(
    executor: Executor, inputs: Iterable[Input | None], hooks: Iterable[Hook], records: list[Record] | None = None
) -> list[int]:
    """Plays some inputs, of which `None` begins, and lists the events heard. With `records`, each is its index."""
    heard = list[int]()
    for one in inputs:
        if isinstance(one, Ran):
            executor.prepare(one)
        machine = _Listening(executor, hooks, heard)
        machine.journal = None if records is None else Journal(records)
        if one:
            executor.take(one, machine)
        else:
            executor.begin(machine)
    return heard


def heard_so_far(state: State, hooks: Iterable[Hook], records: list[Record] | None = None) -> list[int]:
    root = executor_of(state).root
    return heard_in(
        InterpretedExecutor(root, root.position.copy(), root.texts), (None, *inputs_of(state)), hooks, records
    )


def events(
    state: State, phrase: str, /, *, seat: int | None = None, within: Event | None = None, **slots: object
) -> list[Event]:
    """The events so far that have a declared phrase, or that are built-in ones of that name.

    Args:
        state: Its whole trace is searched.
        phrase: As in the header of a hook: `gain <n>`, `gain 2`, or `gain <n> within rest if score > 9`. The
            condition is read as the event starts.
        seat: Only those in which this seat acts.
        within: Only the parts of this event of the same state.
        **slots: Only those with these values. `_` stands for a space, and a last one is ignored, as in `from_`.

    >>> state = boardrules.load("examples/kuhn-poker").start(2, seed=1)
    >>> state.play("bet")
    >>> [event.seat for event in events(state, "bet")], len(events(state, "moved", piece="King"))
    ([0], 1)
    """
    if not isinstance(state, State):
        raise UsageError(f"`events` takes a state, not {state!r}")
    rulebook, name, trace = rulebook_of(state.game), plain(rule_text(phrase)), state.trace()
    if name in BUILT_IN:
        known, found = BUILT_IN[name], [event for event in trace if event.kind == "event" and event.name == name]
    else:
        hook = hook_for(rulebook, phrase)
        labels = (one.label for one in rulebook.program(()).routines if one.event == hook.event)
        known = tuple(part.name for label in labels for part in label if isinstance(part, c.Mention))
        found = [trace[at] for at in heard_so_far(state, [hook], [])]
    for key, value in slots.items():
        slot = key.replace("_", " ").strip()
        if slot not in known:
            raise UsageError(f"`{phrase}` has no slot `{slot}`: {suggest(slot, known, 'leave it out')}")
        _check_name(rulebook, value)
        found = [event for event in found if slot in event.details and _is_filled_by(event, slot, value)]
    wanted = None if seat is None else checked_seat(executor_of(state), seat)
    found = [event for event in found if wanted in (None, event.seat)]
    return [event for event in found if within is None or any(cause is within for cause in _causes(event))]


def _check_name(rulebook: Rulebook, value: object) -> None:
    """Refuses a word that the game never uses, since no event could have it."""
    words = _words(rulebook)
    for word in plain(value).split() if isinstance(value, str) else ():
        if word.isalpha() and word not in words:
            raise UsageError(f"the game never says `{word}`: {suggest(word, sorted(words), 'check its spelling')}")


@lru_cache(maxsize=8)
def _words(rulebook: Rulebook) -> frozenset[str]:
    names = [*rulebook.sources.files.values(), *(design.name for design in rulebook.model.designs), "seat of box"]
    text = "".join(letter if letter.isalpha() else " " for letter in plain(" ".join(names).replace("(s)", " ")))
    return frozenset(word + ending for word in text.split() for ending in ("", "s"))


def _is_filled_by(event: Event, slot: str, value: object) -> bool:
    detail = event.details[slot]
    if isinstance(value, str):
        return plain(value) in (plain(one) for one in (detail.value, detail.name) if isinstance(one, str))
    return detail.value == value


def _causes(event: Event) -> Iterator[Event]:
    while event.cause is not None:
        yield (event := event.cause)

"""What happened, arranged for showing: events as an outline with each under its cause, and the final standings."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from attrs import Factory, define

from boardrules import Event, Result, Span
from boardrules.tools.render.words import tally


@define
class OutlineEntry:
    """An event, with any after it that moved pieces between the same two places."""

    event: Event
    depth: int
    step: Event | None = None
    """The inner step, left out of the outline, that it is a part of."""
    more: list[Event] = Factory(list)

    @property
    def source(self) -> Span:
        """The line of rule text that asked for it, and not one inside the phrases which that line uses."""
        return (self.step or self.event).source

    @property
    def reason(self) -> str:
        """What that line says, unless it only repeats the piece that the event is about."""
        is_repeat = self.step and self.event.name in ("moved", "triggered") and _is_about(self.step, self.event)
        return "" if is_repeat or not self.step else self.step.phrase

    @property
    def leads(self) -> bool:
        return _leads(self.event)

    @property
    def text(self) -> str:
        if not self.more:
            return self.event.text
        pieces = tally(one.details["piece"].text for one in (self.event, *self.more))
        return f"{pieces} move from {self.event.details['from'].text} to {self.event.details['to'].text}"


def standings(result: Result) -> list[tuple[int, int, int]]:
    """The place, seat and score of each player, automatic ones included, from first to last."""
    places, scores = (*result.places, *result.automatic_places), (*result.scores, *result.automatic_scores)
    return sorted(zip(places, range(len(places)), scores, strict=True))


def in_full(events: Iterable[Event]) -> Iterator[OutlineEntry]:
    return (OutlineEntry(event, sum(cause.kind != "phase" for cause in _causes(event))) for event in events)


def in_brief(events: Sequence[Event]) -> list[OutlineEntry]:
    """Leaves out inner steps, and lines that the next one makes plain."""
    told = [event for event in events if event.kind != "step" and event.name != "drawn"]
    lines: list[OutlineEntry] = []
    action: Event | None = None
    for event, following in pairwise([*told, None]):
        assert event
        action = event if _leads(event) else action
        if following and _is_implied(event, following):
            continue
        depth = 0 if _leads(event) else sum(cause.kind in ("turn", "event") for cause in _causes(event))
        line = OutlineEntry(event, depth + (event.kind != "phase"), _step(event, action))
        if earlier := _fold_into(line, lines):
            earlier.more.append(event)
        else:
            lines.append(line)
    return lines


def _causes(event: Event) -> Iterator[Event]:
    while event.cause:
        event = event.cause
        yield event


def _is_about(step: Event, event: Event) -> bool:
    """Whether a step names the piece or slot of an event, or the ability that it triggers."""
    piece = event.slots.get("piece") or event.slots.get("slot")
    named = [
        one
        for detail in step.details.values()
        for one in (detail.value if isinstance(detail.value, list) else [detail.value, detail.holder])
    ]
    return (piece is not None and piece in named) or (
        event.name == "triggered" and any(detail.type == "ability" for detail in step.details.values())
    )


def _leads(event: Event) -> bool:
    """Whether it is a turn, or a decision that the turn itself asked for."""
    turn = event.cause
    asked = turn is not None and turn.kind == "turn" and turn.source == event.source
    return event.kind == "turn" or (event.name == "decided" and asked)


def _is_implied(event: Event, following: Event) -> bool:
    """Whether it is a turn that the next event, its player's decision, tells of anyway."""
    return event.kind == "turn" and following.name == "decided" and _leads(following) and following.seat == event.seat


def _step(event: Event, action: Event | None) -> Event | None:
    """The outermost step under the event's told cause, other than the action that was just decided on."""
    found = None
    for cause in _causes(event):
        if cause.kind != "step":
            break
        if not (action and cause.cause is action.cause and cause.name == action.action):
            found = cause
    return found


def _fold_into(line: OutlineEntry, lines: Sequence[OutlineEntry]) -> OutlineEntry | None:
    """An earlier entry that moved pieces between the same two places, for the same reason."""
    event = line.event
    for earlier in reversed(lines):
        other = earlier.event
        if not (event.name == other.name == "moved" and earlier.depth == line.depth and earlier.reason == line.reason):
            break
        if other.args[1:] == event.args[1:] and earlier.source == line.source:
            return earlier
        # Folding past a line that filled its origin, or emptied its goal, would tell them in the wrong order.
        if other.args[2] == event.args[1] or other.args[1] == event.args[2]:
            break
    return None

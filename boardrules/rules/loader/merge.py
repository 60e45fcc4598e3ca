"""The declarations merged so far, and who has changed them."""

from collections.abc import Iterator, Mapping

from attrs import Factory, define, field, frozen

from boardrules.errors import Report, suggest
from boardrules.rules.loader.nodes import Entries, Node, Text
from boardrules.rules.loader.parts import Anchor, name_in
from boardrules.rules.loader.shapes import PHASES, Anything, Row, Shape
from boardrules.spans import Span

# Looking for the nearest name is linear, so thousands of mistakes among thousands of pieces need a bound.
_NAMES_TO_COMPARE = 300_000


@frozen
class Edit:
    """A change or a removal."""

    span: Span
    value: object = None


@define(eq=False)
class Draft:
    """A declaration, or a part of one. It has either a `node` or `parts`."""

    key: Text
    shape: Shape
    name: str = ""
    parent: "Draft | None" = field(default=None, repr=False)
    node: Node | None = None
    parts: dict[str, "Draft"] = Factory(dict)
    broken: bool = False
    """Its mistake has been reported, so nothing more is said about it."""
    follows: "Draft | None" = field(default=None, repr=False)
    changes: tuple[Edit, ...] = ()
    removals: dict[str, list[Edit]] = Factory(dict)

    def attach(self, name: str, key: Text, shape: Shape) -> "Draft":
        part = self.parts[name] = Draft(key, shape, name, self)
        return part

    def unfold(self) -> None:
        """Splits a piece or slot into its keys. Most are never edited, so this waits until one is."""
        if isinstance(self.shape, Row) and isinstance(self.node, Entries):
            for key, node in self.node.entries:
                self.attach(key.key, key, Anything()).node = node
            self.node = None

    def walk(self) -> Iterator["Draft"]:
        waiting = [self]
        while waiting:
            draft = waiting.pop()
            yield draft
            waiting += reversed(draft.parts.values())

    def is_within(self, outer: "Draft") -> bool:
        draft: Draft | None = self
        while draft and draft is not outer:
            draft = draft.parent
        return draft is outer


@define
class Merge:
    """What adding, changing and removing share."""

    root: Draft
    report: Report
    strangers: Mapping[str, str] = Factory(dict)
    """By file, the earlier expansions that the one being applied does not depend on."""
    phases: dict[str, Draft] = Factory(dict)
    removed_phases: dict[str, list[Edit]] = Factory(dict)
    unplaced: dict[Draft, Anchor] = Factory(dict)
    _compared: int = 0

    def find(self, whole: Draft, key: Text) -> Draft | None:
        """The part with this name. A phase is found at any depth."""
        name = name_in(whole.shape, key)
        if whole.shape != PHASES:
            return whole.parts.get(name)
        phase = self.phases.get(name)
        return phase if phase and phase.is_within(whole) else None

    def removals(self, whole: Draft) -> dict[str, list[Edit]]:
        return self.removed_phases if whole.shape == PHASES else whole.removals

    def removed_by_stranger(self, whole: Draft, key: Text) -> Span | None:
        """Where a part was removed, if that was done only by expansions unknown to this one."""
        edits = self.removals(whole).get(name_in(whole.shape, key))
        return edits[0].span if edits and all(self.is_strange(edit.span) for edit in edits) else None

    def is_strange(self, span: Span) -> bool:
        return span.file in self.strangers

    def report_conflict(self, key: Text, what_happens: str, other: Span) -> None:
        stranger = self.strangers[other.file]
        message = f"`{key.value}` is {what_happens} by `{stranger}` at {other}"
        help = f"load only one of the two, make them agree, or add `{stranger}` to `extends` here"
        self.report.error("expansion-conflict", message, key.span, help)

    def report_unknown(self, whole: Draft, key: Text, purpose: str) -> None:
        self._compared += len(whole.parts)
        help = "check the spelling"
        if self._compared < _NAMES_TO_COMPARE:
            parts = self.phases.values() if whole.shape == PHASES else whole.parts.values()
            help = suggest(key.value, (part.key.value for part in parts if part.is_within(whole)))
        where = f" in `{whole.key.value}`" if whole.parent else ""
        self.report.error("unknown-name", f"there is no `{key.value}`{where} {purpose}", key.span, help)

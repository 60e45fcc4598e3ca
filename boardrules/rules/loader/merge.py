"""Merges a game and its expansions into one tree: `add`, `change`, `remove`, and `place` for `before` and `after`.

Each node records who has changed it, so that a conflict between expansions is found in whichever order they apply.
Two expansions are unrelated if neither extends the other.
"""

from collections.abc import Iterator, Mapping

from attrs import Factory, define, field, frozen

from boardrules.errors import Report, suggest
from boardrules.rules.loader.file_keys import is_empty
from boardrules.rules.loader.nodes import Entries, Items, Node, Text
from boardrules.rules.loader.parts import Anchor, Part, comma_separated, fits, name_in, parts_of
from boardrules.rules.loader.shapes import (
    PHASES,
    AnyShape,
    ListShape,
    MappingShape,
    RecordShape,
    RowShape,
    ScalarShape,
    Shape,
    attributes,
)
from boardrules.spans import Span

# Looking for the nearest name is linear, so thousands of mistakes among thousands of pieces need a bound.
_NAMES_TO_COMPARE = 300_000


@frozen
class Edit:
    """A change or a removal."""

    span: Span
    value: object = None


@define(eq=False)
class MergeNode:
    """A declaration, or a part of one. It has either a `node` or `parts`."""

    key: Text
    shape: Shape
    name: str = ""
    parent: "MergeNode | None" = field(default=None, repr=False)
    node: Node | None = None
    parts: dict[str, "MergeNode"] = Factory(dict)
    broken: bool = False
    """Whether a mistake in it has been reported, so that no more are."""
    follows: "MergeNode | None" = field(default=None, repr=False)
    changes: tuple[Edit, ...] = ()
    removals: dict[str, list[Edit]] = Factory(dict)

    def attach(self, name: str, key: Text, shape: Shape) -> "MergeNode":
        part = self.parts[name] = MergeNode(key, shape, name, self)
        return part

    def unfold(self) -> None:
        """Splits a piece or slot into its keys. Most are never edited, so this waits until one is."""
        if isinstance(self.shape, RowShape) and isinstance(self.node, Entries):
            for key, node in self.node.entries:
                self.attach(key.key, key, AnyShape()).node = node
            self.node = None

    def walk(self) -> Iterator["MergeNode"]:
        waiting = [self]
        while waiting:
            merged = waiting.pop()
            yield merged
            waiting += reversed(merged.parts.values())

    def is_within(self, outer: "MergeNode") -> bool:
        merged: MergeNode | None = self
        while merged and merged is not outer:
            merged = merged.parent
        return merged is outer


@define
class Merge:
    """The state of a merge: its tree, and what `add`, `change`, `remove` and `place` need to know."""

    root: MergeNode
    report: Report
    unrelated: Mapping[str, str] = Factory(dict)
    """By file, the earlier expansions that the one being applied does not depend on."""
    phases: dict[str, MergeNode] = Factory(dict)
    removed_phases: dict[str, list[Edit]] = Factory(dict)
    unplaced: dict[MergeNode, Anchor] = Factory(dict)
    _compared: int = 0

    def find(self, whole: MergeNode, key: Text) -> MergeNode | None:
        """The part with this name. A phase is found at any depth."""
        name = name_in(whole.shape, key)
        if whole.shape != PHASES:
            return whole.parts.get(name)
        phase = self.phases.get(name)
        return phase if phase and phase.is_within(whole) else None

    def removals(self, whole: MergeNode) -> dict[str, list[Edit]]:
        return self.removed_phases if whole.shape == PHASES else whole.removals

    def removed_by_unrelated(self, whole: MergeNode, key: Text) -> Span | None:
        """Where a part was removed, if that was done only by expansions unknown to this one."""
        edits = self.removals(whole).get(name_in(whole.shape, key))
        return edits[0].span if edits and all(self.is_unrelated(edit.span) for edit in edits) else None

    def is_unrelated(self, span: Span) -> bool:
        return span.file in self.unrelated

    def report_conflict(self, key: Text, what_happens: str, other: Span) -> None:
        expansion = self.unrelated[other.file]
        message = f"`{key.value}` is {what_happens} by `{expansion}` at {other}"
        help = f"load only one of the two, make them agree, or add `{expansion}` to `extends` here"
        self.report.error("expansion-conflict", message, key.span, help)

    def report_unknown(self, whole: MergeNode, key: Text, purpose: str) -> None:
        self._compared += len(whole.parts)
        help = "check the spelling"
        if self._compared < _NAMES_TO_COMPARE:
            parts = self.phases.values() if whole.shape == PHASES else whole.parts.values()
            help = suggest(key.value, (part.key.value for part in parts if part.is_within(whole)))
        where = f" in `{whole.key.value}`" if whole.parent else ""
        self.report.error("unknown-name", f"there is no `{key.value}`{where} {purpose}", key.span, help)


def add(merge: Merge, whole: MergeNode, addition: Part) -> None:
    """Adds the parts of a node that fits its shape."""
    for part in parts_of(addition, merge.report):
        add_part(merge, whole, part)


def add_part(merge: Merge, whole: MergeNode, part: Part) -> None:
    name = name_in(whole.shape, part.key)
    if isinstance(whole.shape, ListShape) and (not name or whole.shape.role == "repeats"):
        name = _unused(whole, name)
    existing = (merge.phases if whole.shape == PHASES else whole.parts).get(name)
    if removed := merge.removed_by_unrelated(whole, part.key):
        merge.report_conflict(part.key, "added to here, but removed", removed)
    elif existing is None or _gives_way(existing, part):
        _declare(merge, whole.attach(name, part.key, part.shape), part)
    elif not existing.broken and fits(part, merge.report):
        _extend(merge, whole, existing, part)


def _gives_way(existing: MergeNode, part: Part) -> bool:
    """An expansion's own word, or its own wording, takes the place of one that the game has, or gains later."""
    path = []
    merged: MergeNode | None = existing
    while merged and merged.parent:
        path.append(merged.name)
        merged = merged.parent
    is_synonyms = path[-2:] == ["synonyms", "words"]
    is_entry = (path[-1], len(path)) in (("wording", 2), ("words", 4 if is_synonyms else 3))
    if path[-1] == "wording" and isinstance(part.node, Entries):
        is_entry &= any(key.key in existing.parts for key, _ in part.node.entries)
    return is_entry and existing.key.span.file.partition("/")[0] != part.key.span.file.partition("/")[0]


def _unused(whole: MergeNode, name: str) -> str:
    """A name for an item that has none, or that repeats one. No written name has a line break."""
    number = len(whole.parts)
    candidate = name or f"\n{number}"
    while candidate in whole.parts:
        number += 1
        candidate = f"{name}\n{number}"
    return candidate


def _declare(merge: Merge, merged: MergeNode, part: Part) -> None:
    if merged.shape == PHASES.item:
        merge.phases[merged.name] = merged
    if part.anchor:
        merge.unplaced[merged] = part.anchor
    if not fits(part, merge.report):
        merged.broken = True
    elif isinstance(part.shape, ScalarShape | AnyShape | RowShape):
        merged.node = part.node
    else:
        add(merge, merged, part)


def _extend(merge: Merge, whole: MergeNode, existing: MergeNode, part: Part) -> None:
    if isinstance(whole.shape, ListShape):
        # Two expansions that know nothing of each other may well both need the same reference.
        if whole.shape.role != "refers" or not merge.is_unrelated(existing.key.span):
            _report_again(merge, existing, part.key, "listed" if whole.shape.role == "refers" else "declared")
    elif isinstance(part.shape, ScalarShape | AnyShape):
        _extend_setting(merge, whole, existing, part)
    elif isinstance(whole.shape, MappingShape) and isinstance(part.shape, RecordShape):
        _extend_declaration(merge, whole, existing, part)
    else:
        add(merge, existing, part)


def _extend_setting(merge: Merge, whole: MergeNode, existing: MergeNode, part: Part) -> None:
    old, new = existing.node, part.node
    if isinstance(old, Entries) and isinstance(new, Entries):
        taken = {key.key for key, _ in old.entries}
        if not any(key.key in taken for key, _ in new.entries):
            existing.node = Entries(old.entries + new.entries, old.span)
            return
    _report_again(merge, existing, part.key, "declared" if isinstance(whole.shape, MappingShape) else "set")


def _extend_declaration(merge: Merge, whole: MergeNode, existing: MergeNode, part: Part) -> None:
    assert isinstance(part.shape, RecordShape)
    node, first = part.node, existing.key.span
    says_nothing = is_empty(node) or node == Entries((), node.span)
    is_elsewhere = first.file == part.key.span.file or merge.is_unrelated(first) or not existing.is_within(whole)
    if says_nothing or is_elsewhere or part.anchor or _repeats_basics(existing, part.shape, part):
        _report_again(merge, existing, part.key, "declared")
    else:
        add(merge, existing, part)


def _repeats_basics(existing: MergeNode, record: RecordShape, part: Part) -> bool:
    """Whether a part reads as a whole declaration, which deserves one error and not one for each key."""
    if isinstance(part.node, Entries):
        known = attributes(record)
        scalars = [key.key for key, _ in part.node.entries if key.key in known and key.key in existing.parts]
        return len([key for key in scalars if isinstance(known[key].shape, ScalarShape)]) > 1
    return vars(record.type)["shorthand"].rstrip("_") in existing.parts


def _report_again(merge: Merge, existing: MergeNode, key: Text, verb: str) -> None:
    first = existing.changes[-1].span if existing.changes else existing.key.span
    owner = existing.parent
    subject = f"`{key.value}`"
    if verb != "declared" and owner and owner.parent:
        subject += f" {'of' if verb == 'set' else 'in'} `{owner.key.value}`"
    if first.file == key.span.file:
        help = "keep one of them, or rename the other"
    elif merge.is_unrelated(first):
        help = f"rename one, or add `{merge.unrelated[first.file]}` to `extends` and use `change:`"
    else:
        help = "keep one of them; an expansion replaces what exists under `change:`"
    merge.report.error("already-declared", f"{subject} is already {verb} at {first}", key.span, help)


def change(merge: Merge, whole: MergeNode, changes: Part) -> None:
    """Changes the parts that are named by a node that fits its shape."""
    whole.unfold()
    for part in parts_of(changes, merge.report):
        if isinstance(whole.shape, RowShape) and part.key.key == "name":
            continue
        if part.key.span.cell and is_empty(part.node):
            continue
        if part.anchor:
            help = "to move it, name it under `remove:` and add it again"
            merge.report.error("bad-anchor", "only an addition has an anchor", part.anchor.target.span, help)
        if fits(part, merge.report) and (merged := _existing(merge, whole, part)) and not merged.broken:
            _change_part(merge, merged, part)


def _existing(merge: Merge, whole: MergeNode, part: Part) -> MergeNode | None:
    if removed := merge.removed_by_unrelated(whole, part.key):
        merge.report_conflict(part.key, "changed here, but removed", removed)
    elif found := merge.find(whole, part.key):
        return found
    elif isinstance(whole.shape, RecordShape | RowShape):
        return whole.attach(part.key.key, part.key, part.shape)
    elif not part.key.value:
        merge.report.error("missing-key", "this does not say what it changes", part.key.span, "add `name:`")
    else:
        merge.report_unknown(whole, part.key, "to change")
    return None


def _change_part(merge: Merge, merged: MergeNode, part: Part) -> None:
    if isinstance(part.shape, ScalarShape | AnyShape):
        if _agreed(merge, merged, part.key, _meaning(part.node)):
            merged.node = part.node
    elif isinstance(part.shape, ListShape) and isinstance(part.shape.item, ScalarShape):
        items = list(parts_of(part, merge.report))
        if _agreed(merge, merged, part.key, [item.key.key for item in items]):
            _replace_items(merge, merged, items)
    else:
        change(merge, merged, part)


def _agreed(merge: Merge, merged: MergeNode, key: Text, value: object) -> bool:
    for earlier in merged.changes:
        if merge.is_unrelated(earlier.span) and earlier.value != value:
            merge.report_conflict(key, "changed here, and differently", earlier.span)
            return False
    merged.changes += (Edit(key.span, value),)
    return True


def _replace_items(merge: Merge, merged: MergeNode, items: list[Part]) -> None:
    # What an unrelated expansion added stays, as it would if that one happened to be applied later.
    replaced = {edit.span.file for edit in merged.changes}
    kept = [
        old for old in merged.parts.values() if merge.is_unrelated(old.key.span) and old.key.span.file not in replaced
    ]
    merged.parts = {}
    for item in items:
        add_part(merge, merged, item)
    for old in kept:
        merged.parts.setdefault(old.name, old)


def _meaning(node: Node) -> object:
    """What two changes must share to be the same, however each is laid out."""
    match node:
        case Text():
            return node.value.strip()
        case Items():
            return [_meaning(item) for item in node.items]
        case Entries():
            return {key.key: _meaning(value) for key, value in node.entries}


def remove(merge: Merge, whole: MergeNode, names: Node) -> None:
    whole.unfold()
    match names:
        case Text():
            # A name may have a comma in it.
            is_one = merge.find(whole, names) or name_in(whole.shape, names) in merge.removals(whole)
            for name in [names] if is_one else comma_separated(names):
                _remove_part(merge, whole, name)
        case Items():
            for item in names.items:
                if isinstance(item, Entries) and isinstance(whole.shape, ListShape) and len(item.entries) == 1:
                    item = item.get("name") or item
                if isinstance(item, Text):
                    _remove_part(merge, whole, item)
                else:
                    remove(merge, whole, item)
        case Entries():
            for key, inner in names.entries:
                _remove_within(merge, whole, key, inner)


def _remove_within(merge: Merge, whole: MergeNode, key: Text, names: Node) -> None:
    if merge.removed_by_unrelated(whole, key):
        return
    part = merge.find(whole, key)
    if part is None and isinstance(whole.shape, RecordShape) and (unset := attributes(whole.shape).get(key.key)):
        part = MergeNode(key, unset.shape, key.key, whole)
    if part is None:
        merge.report_unknown(whole, key, "to remove from")
    elif is_empty(names) or isinstance(part.shape, ScalarShape | AnyShape):
        help = f"to remove all of it, write `{whole.key.value if whole.parent else 'remove'}: [{key.value}]`"
        merge.report.error("wrong-shape", f"this names no part of `{key.value}` to remove", key.span, help)
    elif not part.broken:
        remove(merge, part, names)


def _remove_part(merge: Merge, whole: MergeNode, key: Text) -> None:
    name = name_in(whole.shape, key)
    if not merge.removed_by_unrelated(whole, key):
        if part := merge.find(whole, key):
            if changed := _changed_by_unrelated(merge, whole, part):
                merge.report_conflict(key, "removed here, but changed", changed)
                return
            _detach(merge, part, key)
        elif not any(merge.is_unrelated(edit.span) for edit in whole.changes):
            merge.report_unknown(whole, key, "to remove")
            return
    merge.removals(whole).setdefault(name, []).append(Edit(key.span))


def _changed_by_unrelated(merge: Merge, whole: MergeNode, part: MergeNode) -> Span | None:
    spans = [edit.span for edit in whole.changes]
    spans += [edit.span for inner in part.walk() for edit in inner.changes]
    if not merge.is_unrelated(part.key.span):
        spans += [inner.key.span for inner in part.walk()]
    return next(filter(merge.is_unrelated, spans), None)


def _detach(merge: Merge, part: MergeNode, key: Text) -> None:
    whole = part.parent
    assert whole
    del whole.parts[part.name]
    if isinstance(whole.shape, ListShape) and whole.shape.role == "repeats":
        whole.parts = {name: other for name, other in whole.parts.items() if other.key.key != part.name}
    for inner in part.walk():
        if inner.shape == PHASES.item:
            del merge.phases[inner.name]
            merge.removed_phases.setdefault(inner.name, []).append(Edit(key.span))


def place(merge: Merge) -> None:
    """Runs when a whole expansion has been added, so that an anchor may name something further down."""
    while merge.unplaced:
        chain: dict[MergeNode, tuple[MergeNode, Anchor]] = {}
        merged = next(iter(merge.unplaced))
        while (anchor := merge.unplaced.pop(merged, None)) and (target := _target(merge, merged, anchor)):
            if target in chain or target.is_within(merged):
                _report_circle(merge, merged, anchor)
                break
            chain[merged] = target, anchor
            merged = target
        for merged, (target, anchor) in reversed(chain.items()):
            if target.is_within(merged):
                _report_circle(merge, merged, anchor)
            else:
                _move(merged, target, anchor.after)


def _target(merge: Merge, merged: MergeNode, anchor: Anchor) -> MergeNode | None:
    assert merged.parent
    if target := merge.find(merged.parent, anchor.target):
        return target
    if removed := merge.removed_by_unrelated(merged.parent, anchor.target):
        merge.report_conflict(anchor.target, "an anchor here, but removed", removed)
    else:
        side = "after" if anchor.after else "before"
        merge.report_unknown(merged.parent, anchor.target, f"to put `{merged.key.value}` {side}")
    return None


def _report_circle(merge: Merge, merged: MergeNode, anchor: Anchor) -> None:
    message = f"the place of `{merged.key.value}` depends on itself"
    merge.report.error("bad-anchor", message, anchor.target.span, "name something that has its own place")


def _move(merged: MergeNode, target: MergeNode, after: bool) -> None:
    assert merged.parent and target.parent
    del merged.parent.parts[merged.name]
    order = list(target.parent.parts.values())
    index = order.index(target)
    if after:
        # Several that follow one target keep the order in which they were added.
        run = {target}
        index += 1
        while index < len(order) and order[index].follows in run:
            run.add(order[index])
            index += 1
    order.insert(index, merged)
    merged.follows = target if after else target.follows
    merged.parent = target.parent
    merged.parent.parts = {part.name: part for part in order}

"""Applies an expansion's `change:`, which replaces what exists."""

from boardrules.rules.loader.adding import add_part
from boardrules.rules.loader.file_keys import is_empty
from boardrules.rules.loader.merge import Draft, Edit, Merge
from boardrules.rules.loader.nodes import Entries, Items, Node, Text
from boardrules.rules.loader.parts import Part, fits, parts_of
from boardrules.rules.loader.shapes import Anything, Listing, Record, Row, Scalar


def change(merge: Merge, whole: Draft, changes: Part) -> None:
    """Changes the parts that are named by a node that fits its shape."""
    whole.unfold()
    for part in parts_of(changes, merge.report):
        if isinstance(whole.shape, Row) and part.key.key == "name":
            continue
        if part.key.span.cell and is_empty(part.node):
            continue
        if part.anchor:
            help = "to move it, name it under `remove:` and add it again"
            merge.report.error("bad-anchor", "only an addition has an anchor", part.anchor.target.span, help)
        if fits(part, merge.report) and (draft := _existing(merge, whole, part)) and not draft.broken:
            _change_part(merge, draft, part)


def _existing(merge: Merge, whole: Draft, part: Part) -> Draft | None:
    if removed := merge.removed_by_stranger(whole, part.key):
        merge.report_conflict(part.key, "changed here, but removed", removed)
    elif found := merge.find(whole, part.key):
        return found
    elif isinstance(whole.shape, Record | Row):
        return whole.attach(part.key.key, part.key, part.shape)
    elif not part.key.value:
        merge.report.error("missing-key", "this does not say what it changes", part.key.span, "add `name:`")
    else:
        merge.report_unknown(whole, part.key, "to change")
    return None


def _change_part(merge: Merge, draft: Draft, part: Part) -> None:
    if isinstance(part.shape, Scalar | Anything):
        if _agreed(merge, draft, part.key, _meaning(part.node)):
            draft.node = part.node
    elif isinstance(part.shape, Listing) and isinstance(part.shape.item, Scalar):
        items = list(parts_of(part, merge.report))
        if _agreed(merge, draft, part.key, [item.key.key for item in items]):
            _replace_items(merge, draft, items)
    else:
        change(merge, draft, part)


def _agreed(merge: Merge, draft: Draft, key: Text, value: object) -> bool:
    for earlier in draft.changes:
        if merge.is_strange(earlier.span) and earlier.value != value:
            merge.report_conflict(key, "changed here, and differently", earlier.span)
            return False
    draft.changes += (Edit(key.span, value),)
    return True


def _replace_items(merge: Merge, draft: Draft, items: list[Part]) -> None:
    # What an unrelated expansion added stays, as it would if that one happened to be applied later.
    replaced = {edit.span.file for edit in draft.changes}
    kept = [old for old in draft.parts.values() if merge.is_strange(old.key.span) and old.key.span.file not in replaced]
    draft.parts = {}
    for item in items:
        add_part(merge, draft, item)
    for old in kept:
        draft.parts.setdefault(old.name, old)


def _meaning(node: Node) -> object:
    """What two changes must share to be the same, however each is laid out."""
    match node:
        case Text():
            return node.value.strip()
        case Items():
            return [_meaning(item) for item in node.items]
        case Entries():
            return {key.key: _meaning(value) for key, value in node.entries}

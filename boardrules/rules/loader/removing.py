"""Applies an expansion's `remove:`, which has the shape of a file with names at its leaves."""

from boardrules.rules.loader.file_keys import is_empty
from boardrules.rules.loader.merge import Draft, Edit, Merge
from boardrules.rules.loader.nodes import Entries, Items, Node, Text
from boardrules.rules.loader.parts import comma_separated, name_in
from boardrules.rules.loader.shapes import PHASES, Anything, Listing, Record, Scalar, attributes
from boardrules.spans import Span


def remove(merge: Merge, whole: Draft, names: Node) -> None:
    whole.unfold()
    match names:
        case Text():
            # A name may have a comma in it.
            is_one = merge.find(whole, names) or name_in(whole.shape, names) in merge.removals(whole)
            for name in [names] if is_one else comma_separated(names):
                _remove_part(merge, whole, name)
        case Items():
            for item in names.items:
                if isinstance(item, Entries) and isinstance(whole.shape, Listing) and len(item.entries) == 1:
                    item = item.get("name") or item
                if isinstance(item, Text):
                    _remove_part(merge, whole, item)
                else:
                    remove(merge, whole, item)
        case Entries():
            for key, inner in names.entries:
                _remove_within(merge, whole, key, inner)


def _remove_within(merge: Merge, whole: Draft, key: Text, names: Node) -> None:
    if merge.removed_by_stranger(whole, key):
        return
    part = merge.find(whole, key)
    if part is None and isinstance(whole.shape, Record) and (unset := attributes(whole.shape).get(key.key)):
        part = Draft(key, unset.shape, key.key, whole)
    if part is None:
        merge.report_unknown(whole, key, "to remove from")
    elif is_empty(names) or isinstance(part.shape, Scalar | Anything):
        help = f"to remove all of it, write `{whole.key.value if whole.parent else 'remove'}: [{key.value}]`"
        merge.report.error("wrong-shape", f"this names no part of `{key.value}` to remove", key.span, help)
    elif not part.broken:
        remove(merge, part, names)


def _remove_part(merge: Merge, whole: Draft, key: Text) -> None:
    name = name_in(whole.shape, key)
    if not merge.removed_by_stranger(whole, key):
        if part := merge.find(whole, key):
            if changed := _changed_by_stranger(merge, whole, part):
                merge.report_conflict(key, "removed here, but changed", changed)
                return
            _detach(merge, part, key)
        elif not any(merge.is_strange(edit.span) for edit in whole.changes):
            merge.report_unknown(whole, key, "to remove")
            return
    merge.removals(whole).setdefault(name, []).append(Edit(key.span))


def _changed_by_stranger(merge: Merge, whole: Draft, part: Draft) -> Span | None:
    spans = [edit.span for edit in whole.changes]
    spans += [edit.span for inner in part.walk() for edit in inner.changes]
    if not merge.is_strange(part.key.span):
        spans += [inner.key.span for inner in part.walk()]
    return next(filter(merge.is_strange, spans), None)


def _detach(merge: Merge, part: Draft, key: Text) -> None:
    whole = part.parent
    assert whole
    del whole.parts[part.name]
    if isinstance(whole.shape, Listing) and whole.shape.role == "repeats":
        whole.parts = {name: other for name, other in whole.parts.items() if other.key.key != part.name}
    for inner in part.walk():
        if inner.shape == PHASES.item:
            del merge.phases[inner.name]
            merge.removed_phases.setdefault(inner.name, []).append(Edit(key.span))

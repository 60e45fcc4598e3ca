"""Adds a file's declarations to those made so far. Nothing that is already set can be set again."""

from boardrules.rules.loader.file_keys import is_empty
from boardrules.rules.loader.merge import Draft, Merge
from boardrules.rules.loader.nodes import Entries, Text
from boardrules.rules.loader.parts import Part, fits, name_in, parts_of
from boardrules.rules.loader.shapes import PHASES, Anything, Listing, Record, Row, Scalar, Table, attributes


def add(merge: Merge, whole: Draft, addition: Part) -> None:
    """Adds the parts of a node that fits its shape."""
    for part in parts_of(addition, merge.report):
        add_part(merge, whole, part)


def add_part(merge: Merge, whole: Draft, part: Part) -> None:
    name = name_in(whole.shape, part.key)
    if isinstance(whole.shape, Listing) and (not name or whole.shape.role == "repeats"):
        name = _unused(whole, name)
    existing = (merge.phases if whole.shape == PHASES else whole.parts).get(name)
    if removed := merge.removed_by_stranger(whole, part.key):
        merge.report_conflict(part.key, "added to here, but removed", removed)
    elif existing is None:
        _declare(merge, whole.attach(name, part.key, part.shape), part)
    elif not existing.broken and fits(part, merge.report):
        _extend(merge, whole, existing, part)


def _unused(whole: Draft, name: str) -> str:
    """A name for an item that has none, or that repeats one. No written name has a line break."""
    number = len(whole.parts)
    candidate = name or f"\n{number}"
    while candidate in whole.parts:
        number += 1
        candidate = f"{name}\n{number}"
    return candidate


def _declare(merge: Merge, draft: Draft, part: Part) -> None:
    if draft.shape == PHASES.item:
        merge.phases[draft.name] = draft
    if part.anchor:
        merge.unplaced[draft] = part.anchor
    if not fits(part, merge.report):
        draft.broken = True
    elif isinstance(part.shape, Scalar | Anything | Row):
        draft.node = part.node
    else:
        add(merge, draft, part)


def _extend(merge: Merge, whole: Draft, existing: Draft, part: Part) -> None:
    if isinstance(whole.shape, Listing):
        # Two expansions that know nothing of each other may well both need the same reference.
        if whole.shape.role != "refers" or not merge.is_strange(existing.key.span):
            _report_again(merge, existing, part.key, "listed" if whole.shape.role == "refers" else "declared")
    elif isinstance(part.shape, Scalar | Anything):
        _extend_setting(merge, whole, existing, part)
    elif isinstance(whole.shape, Table) and isinstance(part.shape, Record):
        _extend_declaration(merge, whole, existing, part)
    else:
        add(merge, existing, part)


def _extend_setting(merge: Merge, whole: Draft, existing: Draft, part: Part) -> None:
    old, new = existing.node, part.node
    if isinstance(old, Entries) and isinstance(new, Entries):
        taken = {key.key for key, _ in old.entries}
        if not any(key.key in taken for key, _ in new.entries):
            existing.node = Entries(old.entries + new.entries, old.span)
            return
    _report_again(merge, existing, part.key, "declared" if isinstance(whole.shape, Table) else "set")


def _extend_declaration(merge: Merge, whole: Draft, existing: Draft, part: Part) -> None:
    assert isinstance(part.shape, Record)
    node, first = part.node, existing.key.span
    says_nothing = is_empty(node) or node == Entries((), node.span)
    is_elsewhere = first.file == part.key.span.file or merge.is_strange(first) or not existing.is_within(whole)
    if says_nothing or is_elsewhere or part.anchor or _repeats_basics(existing, part.shape, part):
        _report_again(merge, existing, part.key, "declared")
    else:
        add(merge, existing, part)


def _repeats_basics(existing: Draft, record: Record, part: Part) -> bool:
    """Whether a part reads as a whole declaration, which deserves one error and not one for each key."""
    if isinstance(part.node, Entries):
        known = attributes(record)
        scalars = [key.key for key, _ in part.node.entries if key.key in known and key.key in existing.parts]
        return len([key for key in scalars if isinstance(known[key].shape, Scalar)]) > 1
    return vars(record.type)["shorthand"].rstrip("_") in existing.parts


def _report_again(merge: Merge, existing: Draft, key: Text, verb: str) -> None:
    first = existing.changes[-1].span if existing.changes else existing.key.span
    owner = existing.parent
    subject = f"`{key.value}`"
    if verb != "declared" and owner and owner.parent:
        subject += f" {'of' if verb == 'set' else 'in'} `{owner.key.value}`"
    if first.file == key.span.file:
        help = "keep one of them, or rename the other"
    elif merge.is_strange(first):
        help = f"rename one, or add `{merge.strangers[first.file]}` to `extends` and use `change:`"
    else:
        help = "keep one of them; an expansion replaces what exists under `change:`"
    merge.report.error("already-declared", f"{subject} is already {verb} at {first}", key.span, help)

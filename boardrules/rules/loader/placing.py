"""Moves what was added with `before:` or `after:` to its place."""

from boardrules.rules.loader.merge import Draft, Merge
from boardrules.rules.loader.parts import Anchor


def place(merge: Merge) -> None:
    """Runs when a whole expansion has been added, so that an anchor may name something further down."""
    while merge.unplaced:
        chain: dict[Draft, tuple[Draft, Anchor]] = {}
        draft = next(iter(merge.unplaced))
        while (anchor := merge.unplaced.pop(draft, None)) and (target := _target(merge, draft, anchor)):
            if target in chain or target.is_within(draft):
                _report_circle(merge, draft, anchor)
                break
            chain[draft] = target, anchor
            draft = target
        for draft, (target, anchor) in reversed(chain.items()):
            if target.is_within(draft):
                _report_circle(merge, draft, anchor)
            else:
                _move(draft, target, anchor.after)


def _target(merge: Merge, draft: Draft, anchor: Anchor) -> Draft | None:
    assert draft.parent
    if target := merge.find(draft.parent, anchor.target):
        return target
    if removed := merge.removed_by_stranger(draft.parent, anchor.target):
        merge.report_conflict(anchor.target, "an anchor here, but removed", removed)
    else:
        side = "after" if anchor.after else "before"
        merge.report_unknown(draft.parent, anchor.target, f"to put `{draft.key.value}` {side}")
    return None


def _report_circle(merge: Merge, draft: Draft, anchor: Anchor) -> None:
    message = f"the place of `{draft.key.value}` depends on itself"
    merge.report.error("bad-anchor", message, anchor.target.span, "name something that has its own place")


def _move(draft: Draft, target: Draft, after: bool) -> None:
    assert draft.parent and target.parent
    del draft.parent.parts[draft.name]
    order = list(target.parent.parts.values())
    index = order.index(target)
    if after:
        # Several that follow one target keep the order in which they were added.
        run = {target}
        index += 1
        while index < len(order) and order[index].follows in run:
            run.add(order[index])
            index += 1
    order.insert(index, draft)
    draft.follows = target if after else target.follows
    draft.parent = target.parent
    draft.parent.parts = {part.name: part for part in order}

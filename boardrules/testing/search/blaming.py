"""Names the causes of a failure: ranks its suspects against other plays that fail alike, and takes each out."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from attrs import evolve

from boardrules.engine.describe.journal import Record
from boardrules.errors import RuleError
from boardrules.game import Game
from boardrules.internals import rulebook_of
from boardrules.play.checkpoints import Checkpoint
from boardrules.play.inputs import Input, Played
from boardrules.play.rulebook import Rulebook
from boardrules.testing.blame.dead_ends import blocks
from boardrules.testing.blame.omissions import omissions
from boardrules.testing.blame.removal import without
from boardrules.testing.blame.suspects import NEEDED_PIECE, Inquiry, Suspect
from boardrules.testing.blame.texts import RuleText, RuleTexts, texts_of
from boardrules.testing.choices import choices, most_passive
from boardrules.testing.laws.termination import play_on
from boardrules.testing.search.findings import Cause, Link
from boardrules.testing.search.rollouts import Effort, Rollout, root_of
from boardrules.testing.search.shrinking import is_alike, needed_designs, scripted

_MOST_TRIED, MOST_CAUSES, _LONGEST_CHAIN = 8, 4, 10
_ONWARD = 600
"""A game that did not end, and that goes on at random for so many moves without a text, is taken not to need it."""


def blamed(
    rollout: Rollout, others: Sequence[Rollout], passed: Sequence[Rollout], steps: int
) -> tuple[tuple[Cause, ...], tuple[Link, ...]]:
    """The causes of a rollout's failure, likeliest first, and the events that led to it.

    An expansion's text comes before the game's, and text that takes part in all the other failures before the rest.
    The plays that `passed` show what happens when all is well.
    """
    texts, (inquiry, suspects) = texts_of(rulebook_of(rollout.deal.game)), _suspects(rollout, steps)
    inquiries = [_suspects(other, steps) for other in others]
    elsewhere = [{one.text.label for one in some} for _, some in inquiries]
    plays = [_play(one, steps) for one in (*list(passed)[-1:], *others)]
    missed = list(omissions(inquiry, [other for other, _ in inquiries], plays))
    if rollout.violation and rollout.violation.law == "dead end":
        sound = [step.before for one in (*passed, rollout) if one.deal.game is rollout.deal.game for step in one.steps]
        stuck = [step.before for step in rollout.steps[-rollout.deal.players :]] or [rollout.state]
        missed = list(blocks(texts, stuck, sound))
        suspects = [one for one in suspects if one.text.kind != "condition"]

    def order(one: Suspect) -> tuple[int, int, int]:
        absent = 0 if one in missed else sum(one.text.label not in some for some in elsewhere)
        return -texts.layer(one.text), absent, one.rank

    ranked = distinct(sorted([*missed, *suspects], key=order))
    causes = list(_confirmed(texts, ranked[:_MOST_TRIED], lambda rules: _fails_under(rules, rollout, steps)))
    causes = causes or [cause_of(texts, one, None) for one in ranked[:1]]
    return tuple(causes[:MOST_CAUSES]), _links(inquiry.trace.chain(inquiry.record))


def distinct(suspects: Iterable[Suspect]) -> list[Suspect]:
    """The first mention of each text. A piece is left out if its own text is there."""
    some, found = list(suspects), dict[RuleText, Suspect]()
    designs = {one.text.design for one in some if one.text.kind != "piece" and one.rank <= NEEDED_PIECE}
    for one in some:
        if one.text.kind != "piece" or one.text.design not in designs:
            found.setdefault(one.text, one)
    return list(found.values())


def cause_of(texts: RuleTexts, suspect: Suspect, confirmed: bool | None) -> Cause:
    text = suspect.text
    piece = None if text.design is None else texts.model.designs[text.design].name
    return Cause(text.label, suspect.reason, text.span, texts.source(text.span), piece, bool(confirmed))


def _play(rollout: Rollout, steps: int) -> tuple[Checkpoint, list[Input]]:
    root, inputs = root_of(rollout.deal, steps), list[Input]()
    root.position.forced += tuple((one.stream, value) for one in rollout.opening for value in one.values)
    for step in rollout.steps:
        inputs += [*step.forced, Played(step.option, step.seat)]
    return root, inputs


def _suspects(rollout: Rollout, steps: int) -> tuple[Inquiry, list[Suspect]]:
    assert rollout.violation
    inquiry, texts = Inquiry(*_play(rollout, steps), rollout.violation), texts_of(rulebook_of(rollout.deal.game))
    pieces = (Suspect(texts.of_design(one), "is needed for it", NEEDED_PIECE) for one in needed_designs(rollout))
    return inquiry, [*inquiry.suspects, *pieces]


def _confirmed(texts: RuleTexts, ranked: Sequence[Suspect], fails: Callable[[Rulebook], bool]) -> Iterator[Cause]:
    """The suspects that the failure needs. After a cause in an expansion, the game's own text is of no interest."""
    layer = found = 0
    for suspect in ranked:
        if texts.layer(suspect.text) < min(layer, 1) or found == MOST_CAUSES:
            return
        if suspect.confirmed is not None:
            layer, found = max(layer, texts.layer(suspect.text)), found + 1
            yield cause_of(texts, suspect, suspect.confirmed)
            continue
        rules = without(texts.rulebook, suspect.text)
        if rules is None and found and suspect.text.kind in ("phase", "value") and suspect.rank > NEEDED_PIECE + 1:
            continue
        if rules is None or not fails(rules):
            layer, found = max(layer, texts.layer(suspect.text)), found + 1
            yield cause_of(texts, suspect, rules is not None or suspect.text.kind == "piece")


def _fails_under(rules: Rulebook, rollout: Rollout, steps: int) -> bool:
    """Whether the same moves, as far as they can still be made, fail alike under other rules."""
    assert rollout.violation
    again, script = Rollout(evolve(rollout.deal, game=Game(rules)), Effort(0, steps)), list(rollout.steps)
    while again.goes_on and script and len(again.steps) < 2 * len(rollout.steps):
        offered = choices(again.state)
        index = scripted(again, offered, script)
        index = most_passive(offered, frozenset()) if index is None else index
        again.take(again.attempt(index), offered[index])
    if rollout.violation.law == "dead end" or rollout.violation.is_overlong:
        return again.referee is not None and not _ends(again)
    if rollout.broke_copy_law and not again.violation:
        again.check_copy_laws(saves=rollout.violation.law == "save")
        if not again.violation:
            again.compare_twins()
    return is_alike(again.violation, rollout.violation)


def _ends(rollout: Rollout) -> bool:
    state = rollout.state.copy()
    try:
        play_on(state, _ONWARD)
    except RuleError as error:
        return error.kind != "endless-game"
    return state.is_over


def _links(records: Sequence[Record]) -> tuple[Link, ...]:
    """A loop's chain is as long as the limit of a move, so only its start is kept."""
    told = (Link(account.text, record.source) for record in records if (account := record.accounts[-1]))
    return tuple(told)[:_LONGEST_CHAIN] if len(records) > 1 else ()

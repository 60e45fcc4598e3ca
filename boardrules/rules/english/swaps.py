"""Swapping two pieces, or two players' zones."""

from collections.abc import Sequence

from boardrules.engine.core.types import Kind
from boardrules.rules.english.amounts import ONE
from boardrules.rules.english.descriptions import Description, Location, source_of, whereabouts, zone_code
from boardrules.rules.english.discourse import Discourse, Players
from boardrules.rules.english.grammar import ENGLISH, VERB_PHRASE, Doubt, Edit, Misfit, Parse
from boardrules.rules.english.lexicon import Place
from boardrules.rules.english.noun_phrases import NounPhrase
from boardrules.rules.english.selection import select
from boardrules.rules.english.steps import Step, atom, named

rule = ENGLISH.rule


@rule(VERB_PHRASE, "(swap~ | switch~ | exchange~) [the (positions | places) of] {pieces}")
def _swap_two(d: Discourse, pieces: Parse[NounPhrase]) -> list[Step]:
    """Two pieces of one row change places."""
    phrase = pieces(d)
    if (
        phrase.how != "chosen"
        or not {"two", "2"} & set(d.words(pieces)[:2])
        or phrase.description.type.kind is not Kind.PIECE
    ):
        raise Misfit("two pieces are swapped", "write `two`, or `with` and the other piece")
    source = atom(
        source_of(d, phrase.description, whereabouts(d, phrase.description, d.lexicon.in_play(phrase.description.type)))
    )
    one, other = d.fresh("first"), d.fresh("second")
    partners = f"({source} - {one}) where zone of it is zone of {one}"
    swap = Step(f"choose {other} from {partners}", [Step(f"swap slot of {one} with slot of {other}")])
    return [Step(f"choose {one} from {source} where any of ({partners})", [swap], is_gate=True)]


def _swapped_from(d: Discourse, description: Description, named_places: Sequence[Location]) -> list[Place] | None:
    """A `card` is in the hand, unless its partner is. Anything else is in play, if it can be."""
    held = d.lexicon.held(description.type)
    is_taken = any(at.place in held and (at.owner is None or at.owner.code == d.you) for at in named_places)
    is_in_play = not description.noun.is_general and d.lexicon.in_play(description.type)
    return None if is_taken or is_in_play else held


def _is_unplaced(phrase: NounPhrase) -> bool:
    found = phrase.description
    return phrase.how == "chosen" and not (found.locations or found.owner or found.beside or found.noun.place)


@rule(VERB_PHRASE, "(exchange~ | trade~ | convert~) [in] {goods} (for | into) {pieces}", cost=3)
@rule(VERB_PHRASE, "(exchange~ | trade~ | convert~) [in] {pieces} (for | into) {goods}", cost=3)
def _trade(d: Discourse, price: Parse[object], reward: Parse[object]) -> list[Step]:
    """Pieces may be paid or discarded, and taken from one place or another, so the author is asked."""
    assert d.verb_at is not None
    given, got = (d.written(part.start, part.end) for part in (price, reward))
    ending = "s" * d.tokens[d.verb_at].word.endswith("s")
    edits = [Edit(d.verb_at, reward.end, f"spend{ending} {given} to {verb} {got}") for verb in ("gain", "draw")]
    raise Doubt("this does not say where the pieces go or come from", "write `Spend ... to gain ...`", edits=edits)


@rule(VERB_PHRASE, "(swap~ | exchange~ | trade~) {pieces} (with | for) {pieces}")
def _swap(d: Discourse, first: Parse[NounPhrase], second: Parse[NounPhrase]) -> list[Step]:
    phrases = [first(d), second(d)]
    if d.tokens[first.end].word == "for" and all(_is_unplaced(phrase) for phrase in phrases):
        _trade(d, first, second)
    if any(phrase.how not in ("chosen", "known", "top") or phrase.count not in (None, ONE) for phrase in phrases):
        raise Misfit("one piece is swapped with one other")
    if any(d.lexicon.refills(at.place, at_once=True) for phrase in phrases for at in phrase.description.locations):
        raise Misfit("that zone refills before the other piece arrives", "write `take` and `discard` in its place")
    named_places = [at for phrase in phrases for at in phrase.description.locations]
    one, other = (atom(select(d, one, _swapped_from(d, one.description, named_places)).code) for one in phrases)
    here, there = d.fresh("here"), d.fresh("there")
    spot = "if slot of {0} is nothing then zone of {0} else slot of {0}"
    moves = [
        Step(
            f"if slot of {one} is not nothing and slot of {other} is not nothing", [Step(f"swap {here} with {there}")]
        ),
        Step(f"else if slot of {one} is nothing", [Step(f"move {other} to {here}"), Step(f"move {one} to {there}")]),
        Step("else", [Step(f"move {one} to {there}"), Step(f"move {other} to {here}")]),
    ]
    return [named(here, spot.format(one)), named(there, spot.format(other)), *moves]


@rule(VERB_PHRASE, "(swap~ | exchange~ | trade~) [your] {place} with {players}")
def _swap_zones(d: Discourse, place: Parse[Place], players: Parse[Players]) -> list[Step]:
    if not (found := place(d)).per_player or found.form != "zone":
        raise Misfit()
    return [Step(f"swap {found.code} with {zone_code(d, Location(found, players(d)))}")]

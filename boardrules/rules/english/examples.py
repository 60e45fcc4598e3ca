"""The forms of card English in one game's words, for a refusal to offer those nearest to what was written."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product

from attrs import frozen

from boardrules.effects.phrases import Slot, Word
from boardrules.engine.core.model import Holding
from boardrules.engine.core.types import Kind
from boardrules.rules.english.clauses import Role, is_verb
from boardrules.rules.english.lexicon import Lexicon, Place, fits
from boardrules.rules.english.rewording import alike
from boardrules.rules.english.templates import Template, templates
from boardrules.rules.english.tokens import plural, singular, spoken, stems

_FILLINGS = 3
_MINOR = frozenset(
    (
        "a",
        "an",
        "the",
        "of",
        "to",
        "you",
        "your",
        "in",
        "on",
        "from",
        "for",
        "each",
        "and",
        "or",
        "is",
        "this",
        "are",
        "have",
        "it",
    )
)
_EFFECTS = """
gain 2 {counters}
gain a {symbol} {kinded}
gain a {kinded} of your choice
gain {counters} until you have 3
lose 2 {counters}
spend 2 {counters}
steal 2 {counters} from an opponent
give 2 {counters} to the player on your left
exchange 2 {counters} for 3 {counters}
put 2 {counters} on a {noun}
remove 2 {counters} from a {noun}
move 2 {counters} from a {noun} to another {noun}
take a {noun} from {place}
put a {noun} from {place} on top of {deck}
move a {noun} from {place} to {place}
return a {noun} from {place} to your hand
remove this card from the game
remove a {noun} in {place} from the game
give a {noun} to the player on your left
pass a {noun} to the player on your left
steal a random {noun} from an opponent
reveal the top card of {deck}
reveal the top 3 cards of {deck}, then keep one and discard the rest
look at the top 3 cards of {deck}, then keep one and discard the rest
look at an opponent's hand
search {deck} for a {noun} and put it into your hand
swap a {noun} in {place} with a {noun} in {place}
shuffle {place} into {deck}
refill {row}
copy the {ability} ability of another {noun}
choose a {noun} in {place}
choose an opponent
choose one: gain 2 {counters}; or lose 2 {counters}
a {noun} gets +1 {value} this turn
your {nouns} get +1 {value} until your next turn
{nouns} cost 1 less this turn
take an extra turn
"""
_RULES = """
your {quantity} is increased by 1
this card gets +1 {value}
your other {nouns} have +1 {value}
{nouns} cost 1 less
you can not lose {counters}
when you gain {counters}, gain 1 more
"""
_CONDITIONS = """
you have 3 or more {counters}
you have no {nouns} in {place}
you have the most {counters}
you have more {counters} than each opponent
an opponent has no {counters}
you are at {slot}
there are 3 or more {nouns} in {place}
you have a {adjective} {noun}
{place} is empty
it is a {adjective} {noun}
it is {adjective}
it has 2 or more {attribute}
this card is {adjective}
this card is adjacent to a {noun}
it is {round} 3
"""
_AMOUNTS = """
for each {counter} you have
for each {symbol} {kinded} you have
for each {noun} in {place}
for each {adjective} {noun} you have
for each adjacent {adjective} {noun}
for every 2 {counters} you have
for each set of {family} you have
for each type of {kinded} you have
for each different {noun} in {place}
for each opponent with more {counters} than you
for each {attribute} on this card
for each {symbol} {listed} on this card
equal to the number of {nouns} in {place}
equal to your {quantity}
equal to this card's {attribute}
"""
_TRIGGERS = """
you gain {counters}
you lose {counters}
a {noun} enters play
"""
_FILLERS = {Kind.NUMBER: "2", Kind.PLAYER: "an opponent", Kind.ZONE: "{deck}", Kind.DESIGN: "{design}"}
_FORMS: dict[Role, str] = {"effect": _EFFECTS, "condition": _CONDITIONS, "amount": _AMOUNTS, "trigger": _TRIGGERS}


@frozen
class Form:
    texts: list[str]
    """The form with different names of the game, the likeliest first."""
    has_verb: bool
    """Whether its verb is the one that was written, or one of the same meaning."""
    nearness: int
    """How many of its words were written."""
    is_said: bool
    """Whether they all were, but for numbers and such words as `the`."""


class Examples:
    """They are only candidates: a form need not fit every game, nor every name of one."""

    def __init__(self, lexicon: Lexicon, words: Sequence[str], verb: str = "") -> None:
        self._lexicon = lexicon
        self._said = _meanings(word for word in words if word not in _MINOR and not word.isdigit())
        self._verb = _meanings([verb] if verb else [])

    def nearest(self, role: Role, is_standing: bool = False) -> list[Form]:
        general = (_FORMS[role] + _RULES * (is_standing and role == "effect")).split("\n")
        filled = [*self._own(role), *(self._filled(form) for form in general if form)]
        forms = [
            Form(texts, self._has_verb(texts[0]), self._nearness(texts[0]), self._is_said(texts[0]))
            for texts in filled
            if texts
        ]
        return sorted(forms, key=lambda form: (not form.has_verb, -form.nearness))

    def names(self, category: str) -> list[str]:
        """Those that were written come first, and then those that the game declares for its cards."""
        costs = self._lexicon.names.get(category, {})
        return sorted(costs, key=lambda name: (not self._is_said(name), costs[name]))

    def places(self, some: Iterable[Place]) -> list[str]:
        named = (place for place in some if re.fullmatch(r"[\w -]+", place.code) and not place.on_piece)
        ranked = sorted(named, key=lambda place: not self._is_said(place.code))
        return [f"{'your' if place.per_player else 'the'} {place.code}" for place in ranked]

    def nouns(self) -> list[str]:
        return [name for name in self._fillers("noun") if not self._is_said(name)]

    def changeable(self) -> list[str]:
        """The values about a piece that a card can raise."""
        values = {one.name for one in self._lexicon.attributes if one.is_modifiable}
        return [name for name in self.names("attribute") if name in values]

    def _is_said(self, name: str) -> bool:
        return self._nearness(name) >= len({word for word in spoken(name) if word not in _MINOR and not word.isdigit()})

    def _nearness(self, text: str) -> int:
        return sum(not stems(word).isdisjoint(self._said) for word in set(spoken(text)))

    def _has_verb(self, text: str) -> bool:
        verb = next((word for word in spoken(text) if is_verb(word, self._lexicon)), "")
        return not stems(verb).isdisjoint(self._verb)

    def _filled(self, form: str) -> list[str]:
        choices = [self._fillers(blank)[:_FILLINGS] for blank in re.findall(r"\{(\w+)\}", form)]
        ranks = sorted(product(*(range(len(some)) for some in choices)), key=sum)
        picks = ([some[at] for some, at in zip(choices, rank, strict=True)] for rank in ranks)
        pattern, may_repeat = re.sub(r"\{\w+\}", "{}", form), form.count("{noun}") > 1
        texts = (pattern.format(*pick) for pick in picks if len(set(pick)) >= len(pick) - may_repeat)
        return [re.sub(r"\ba (?=[aeio])", "an ", text) for text in islice(texts, _FILLINGS)]

    def _fillers(self, blank: str) -> list[str]:
        lexicon = self._lexicon
        zones = [place for place in lexicon.places.values() if place.form == "zone"]
        match blank:
            case "deck":
                return self.places(place for place in zones if place.kind == "deck")
            case "row":
                return self.places(place for place in zones if place.kind == "row" and lexicon.refills(place))
            case "place":
                seen = (place for place in zones if not place.is_shuffled)
                return self.places(
                    sorted(seen, key=lambda place: (not lexicon.is_in_play(place), not place.per_player))
                )
            case "noun" | "nouns":
                types = [kind.name for kind in lexicon.model.piece_types if kind.name in lexicon.names["noun"]]
                names = [*(name for name in self.names("noun") if self._is_said(name)), *types]
                names.sort(key=lambda name: len(name.split()))
                return list(dict.fromkeys(plural(name) if blank == "nouns" else singular(name) for name in names))
            case "counter" | "counters":
                return [singular(name) if blank == "counter" else name for name in self._players_counters()]
            case "kinded":
                return [singular(name) for name in self.names("family")]
            case "slot":
                return self.names("proper noun")
            case "value":
                return self.changeable()
            case "round":
                return [name for name in self.names("quantity") if name in lexicon.names.get("period", ())]
            case _:
                return self.names(blank)

    def _players_counters(self) -> list[str]:
        shared = {one.name for one in self._lexicon.counters.values() if Holding.PLAYER not in one.holders}
        return sorted(self.names("counter"), key=lambda name: name in shared and not self._is_said(name))

    def _own(self, role: Role) -> Iterator[list[str]]:
        """The game's own verbs."""
        for template in templates(self._lexicon) if role in ("effect", "trigger") else ():
            said, last, is_led = self._said_with(template), template.parts[-1], isinstance(template.parts[0], Slot)
            if role == "trigger":
                yield self._filled(said if is_led else f"you {said}") if template.is_heard else []
            elif template.action and template.action.action:
                yield self._filled(said + " for free" * bool(template.action.action.cost))
            elif isinstance(last, Slot) and last.type.kind is Kind.PIECE:
                holding = (
                    one for one in self._lexicon.places.values() if one.form == "zone" and fits(one.holds, last.type)
                )
                yield [*self._filled(said), *(f"{said} from {name}" for name in self.places(holding)[:1])]
            elif not is_led or template.is_rule:
                yield self._filled(said)

    def _said_with(self, template: Template) -> str:
        words: list[str] = []
        for part in template.parts:
            if isinstance(part, Word):
                words.append(part.forms[-1] if part.forms[-1] == plural(part.forms[0]) else part.forms[0])
            elif part.type.kind is Kind.SYMBOL:
                words += self._lexicon.symbols(part.type)[:1]
            elif part.type.kind is Kind.PIECE:
                kinds = [self._lexicon.model.piece_types[at].name for at in sorted(part.type.members)]
                kinds.sort(key=lambda name: (not self._is_said(name), not part.type.name.startswith(name)))
                words.append(f"a {kinds[0] if kinds else 'card'}")
            else:
                words.append(_FILLERS.get(part.type.kind) or f"a {self._lexicon.type_name(part.type)}")
        return " ".join(words)


def _meanings(words: Iterable[str]) -> frozenset[str]:
    return frozenset(stem for word in words for same in (word, *alike(word)) for stem in stems(same.split()[0]))

"""What the sentences so far have set up: who is acting, what `it` and `that many` stand for, and open choices."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy, deepcopy
from itertools import count, pairwise
from typing import Any

from attrs import Factory, define, frozen

from boardrules.engine.core.types import Type
from boardrules.rules.english.grammar import Misfit, Parse
from boardrules.rules.english.lexicon import Lexicon, Noun
from boardrules.rules.english.steps import Step, digits_at, named, walk
from boardrules.rules.english.tokens import Token, stems
from boardrules.rules.parser.vocabulary import RESERVED, Scope


@frozen
class Referent:
    """Pieces or slots that have been spoken of."""

    code: str
    type: Type
    is_plural: bool = False


@frozen
class Players:
    code: str
    is_plural: bool = False
    is_each: bool = False
    """Whether they are taken one at a time, as in `a card from each opponent`."""


@frozen
class Scaling:
    """What follows a verb phrase and changes its amount."""

    times: str | None = None
    equal: str | None = None
    until: str | None = None
    """How many the player is to have in the end."""
    most: str | None = None
    less: str | None = None


@define
class Discourse:
    lexicon: Lexicon
    scope: Scope
    source: str
    tokens: Sequence[Token] = ()
    """Those of the sentence that is being read."""
    later: Sequence[Token] = ()
    """Those of the rest of its line."""
    steps: list[Step] = Factory(list)
    continued: list[Step] | None = None
    """The block of the hook or ability that a further sentence of this line goes on with."""
    is_standing: bool = False
    """Whether the sentence is a rule in force, and not something done."""

    guards: tuple[str, ...] = ()
    """Conditions for the header of any hook that it makes."""
    zones: tuple[str, ...] = ()
    """Where the card must be for that hook."""
    once: str | None = None
    used_from: list[str] | None = None
    """In a trigger's effect, the zones that it takes its own card from."""

    you: str = "you"
    """The card's player, who has another name while someone else is acting."""
    holder: str = "you"
    """Whose things are meant when no owner is given."""
    is_owned: bool = False
    """Whether that holds in a shared zone too, as it does after `you have`."""
    rivals: str = "players"
    """Those among whom someone has `the most`."""
    they: Players | None = None
    outer_they: Players | None = None
    """In a relative clause, who `they` were before it."""
    things: tuple[Referent, ...] = ()
    """The latest first."""
    out_of_play: frozenset[str] = frozenset()
    """Those of `things` that were picked from, or came to, a place such as a hand."""
    arrivals: frozenset[str] = frozenset()
    """Those of `things` that a verb such as `draw` has brought to the player."""
    confusable: tuple[Referent, ...] = ()
    """What `things` was after words that spoke of a second piece which could be `it`."""
    pool: Referent | None = None
    """The pieces that `one of them` is picked from, less those that have been."""
    is_looking: bool = False
    """Whether the latest pieces were only looked at, and so are still where they were."""
    shown_from: tuple[str, ...] = ()
    """Where those pieces are, if that is a place of whoever is acting."""
    noun: Noun | None = None
    """What `one` stands for."""
    symbol: tuple[str, Type] | None = None
    """The name and the enumeration of `that colour`."""
    goods: object = None
    """What was last gained or lost."""
    last_counted: tuple[str, str] | None = None
    """Whose things a condition last counted, and that count."""
    tally: str | None = None
    """`that many`"""
    tallies: dict[str, str] = Factory(dict)
    """By verb, for `each card discarded this way`."""

    objects: dict[str, Referent] = Factory(dict)
    """By verb, for `if you kept a red card`."""

    is_price: bool = False
    """Whether what is being read must be done in full, since something depends on it."""
    guarded: bool = False
    """Whether this clause is a payment, on which all that follows it depends."""
    third_person: bool | None = False
    """Whether a verb must end in `s`, or None if it may have any form."""
    verb_at: int | None = None
    scaling: Scaling | None = None
    """Until an amount takes it."""
    recalled: bool = False
    """Whether this clause has used `that many`."""
    _openings: list[tuple[Step, list[Step]]] | None = None
    _taken: frozenset[str] = frozenset()

    def fork(self) -> "Discourse":
        """A copy in which to try one parse."""
        other = copy(self)
        other.steps, other.continued = deepcopy((self.steps, self.continued))
        other.tallies = dict(self.tallies)
        return other

    @property
    def block(self) -> list[Step]:
        """Where the steps of the next sentence go."""
        return self.steps if self.continued is None else self.continued

    def fork_for_trial(self) -> "Discourse":
        """A copy in which to look at what some words mean, without making their choices."""
        other = copy(self)
        other._openings = []  # noqa: SLF001
        return other

    @contextmanager
    def where(self, **settings: Any) -> Iterator[None]:
        before = {name: getattr(self, name) for name in settings}
        for name, value in settings.items():
            setattr(self, name, value)
        yield
        for name, value in before.items():
            setattr(self, name, value)

    def digits(self, at: int) -> str:
        token = self.tokens[at]
        return "1" if token.word == "1" else digits_at(token.start, token.end)

    def written(self, start: int, end: int) -> str:
        """The author's text for some tokens, with the brackets and quotes that close it."""
        first, last = self.tokens[start].start, self.tokens[end - 1].end
        first -= self.source[first - 1 : first] == '"'
        while self.source[last : last + 1] in (")", '"'):
            last += 1
        return " ".join(self.source[first:last].replace("\0", "?").split())

    def words(self, parse: Parse[Any]) -> list[str]:
        return [token.word for token in self.tokens[parse.start : parse.end]]

    def reserve(self, names: Sequence[str]) -> None:
        self._taken |= frozenset(names)

    def fresh(self, wanted: str) -> str:
        """A name that hides nothing, and whose plural hides nothing."""
        values = self.lexicon.vocabulary.values
        wanted = "piece" if wanted in RESERVED or wanted.endswith(("s", "y")) or not wanted.isalpha() else wanted
        for number in count(1):
            name = wanted if number == 1 else f"{wanted}{number}"
            forms = (name, f"{name}s")
            if not any(form in self._taken or form in self.scope.names or values.named([form]) for form in forms):
                break
        self.reserve(forms)
        return name

    def is_taken(self, name: str) -> bool:
        return name in self._taken or name in self.scope.names

    def mention(self, referent: Referent) -> None:
        self.things = (referent, *self.things)
        if self.can_choose:
            self.objects = self.objects | dict.fromkeys(self._verb(), referent)

    def refers_back(self) -> bool:
        """Whether words after this verb may be about what it did, so that its pieces need names."""
        words = [token.word for token in (*self.tokens[(self.verb_at or 0) + 1 :], *self.later)]
        words = words[2:] if words[:1] == ["that"] else words
        return any(
            word in ("it", "its", "them", "those", "way", "apiece", "rest", "others", "keep", "same", "chosen")
            or (word == "that" and following not in ("player", "opponent"))
            or (word == "each" and following in ("", ".", ",", "one"))
            or (word.endswith(("ed", "wn", "en")) and not stems(word).isdisjoint(self._verb()))
            for word, following in pairwise([*words, ""])
        )

    def says_later(self, *words: str) -> bool:
        """Whether any of these comes after this verb."""
        return any(token.word in words for token in (*self.tokens[(self.verb_at or 0) + 1 :], *self.later))

    def _verb(self) -> frozenset[str]:
        return stems(self.tokens[self.verb_at or 0].word)

    def counted(self, exact: str = "that many") -> Step:
        """A step that keeps how much this clause has done."""
        step = named(name := self.fresh("total"), exact)
        step.is_tally = True
        self.tallies |= dict.fromkeys(self._verb(), name)
        if not self.recalled:
            self.tally = name
        return step

    def open(self, step: Step, after: Sequence[Step] = ()) -> None:
        """Puts a choice or a name before the clause that is being read. One with a block takes the clause in."""
        if self._openings is None:
            raise Misfit("nothing can be chosen here", "choose it first, in a sentence of its own")
        self._openings.append((step, list(after)))

    @property
    def can_choose(self) -> bool:
        return self._openings is not None

    @contextmanager
    def without_choices(self) -> Iterator[None]:
        with self.where(_openings=None, scaling=None):
            yield

    def clause(self, read: Callable[[], list[Step]], parse: Parse[Any] | None = None) -> list[Step]:
        """The steps of one clause, inside the choices that its words call for."""
        openings: list[tuple[Step, list[Step]]] = []
        with self.where(_openings=openings, recalled=False):
            steps = read()
        for step, after in reversed(openings):
            if step.body is None:
                steps = [step, *steps, *after]
            else:
                step.body += steps
                steps = [step, *after]
        return self.placed(steps, parse) if parse else steps

    def placed(self, steps: list[Step], parse: Parse[Any]) -> list[Step]:
        for step in walk(steps):
            step.place = step.place or (self.tokens[parse.start].start, self.tokens[parse.end - 1].end)
        return steps

    def acting(self, players: Players, read: Callable[[], list[Step]]) -> list[Step]:
        """The steps of what some players do."""
        if players.code == "you":
            return read()
        before, they, tally = self.fresh("them" if players.code == self.you else "me"), self.they, self.tally
        if players.code == self.you:
            you, inner = "you", Players(before) if they and they.code == "you" else they
        else:
            you, inner, they = before if self.you == "you" else self.you, Players("you"), players
        if players.is_plural and any(step.text.startswith("as ") for step in self.steps[-1:]):
            # The count is that of all the players together, which is not what each of them did.
            self.tally = None if tally in {name for step in walk(self.steps[-1:]) for name in step.gives} else tally
        with self.where(you=you, holder="you", they=inner):
            body = read()
        self.they = they
        return [named(before, "you"), Step(f"as {players.code}", body, is_gate=not players.is_plural)]

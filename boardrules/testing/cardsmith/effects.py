"""Writes effects and hooks, as lines of rule text."""

from collections.abc import Callable

from boardrules.effects.phrases import Phrase, Slot
from boardrules.engine.core import types as t
from boardrules.engine.core.program import ANY_PHASE
from boardrules.engine.core.types import Kind
from boardrules.testing.cardsmith.values import Below, Names, PhraseIndex, ValueWriter, by_origin, grouped


def under(header: str, body: list[str]) -> list[str]:
    return [f"{header}:", *(f"  {line}" for line in body)]


class EffectWriter(ValueWriter):
    def __init__(self, words: PhraseIndex, below: Below, standard: bool) -> None:
        super().__init__(words, below)
        vocabulary, self._named, self._standard = words.vocabulary, 0, standard
        verbs = by_origin([verb for verb in vocabulary.verbs.phrases if words.can_fill(verb)])
        events = by_origin([event for event in vocabulary.events.phrases if event.event != ANY_PHASE])
        self._verbs, self._events = (verbs, events) if standard else (verbs[:1], events[:1])
        self._spans = [event for event in events[0] if event not in vocabulary.verbs.phrases and not event.slots]

    def effect(self, names: Names, depth: int) -> list[str]:
        lines = self._statement(names, depth)
        return lines + self._statement(names, depth - 1) if self.sometimes(3) else lines

    def _statement(self, names: Names, depth: int) -> list[str]:
        if depth <= 0 or not self.sometimes(2):
            return [self._verb(names, depth)]
        forms: tuple[Callable[[Names, int], list[str]], ...] = (
            self._may,
            self._if,
            self._choose,
            self._options,
            self._loop,
            self._as,
            self._let,
            self._counted,
            self._pay,
            self._lasting,
            self._stop,
            self._delay,
            self._at_once,
        )
        if self._standard:
            forms += (self._eliminate, self._shuffle, self._hide)
        return self.pick(forms)(names, depth - 1)

    def _fresh(self) -> str:
        self._named += 1
        return f"x{self._named}"

    def _verb(self, names: Names, depth: int) -> str:
        return self.phrase(self.pick(self.pick(self._verbs)), names, depth)

    def _else(self, names: Names, depth: int) -> list[str]:
        return under("else", self.effect(names, depth)) if self.sometimes(3) else []

    def _test(self, names: Names, depth: int) -> str:
        return grouped(self.value(t.FLAG, names, depth + 1))

    def _may(self, names: Names, depth: int) -> list[str]:
        return under("may", self.effect(names, depth)) + self._else(names, depth)

    def _if(self, names: Names, depth: int) -> list[str]:
        if self.sometimes(3):
            return [f"{self._verb(names, depth)} if {self._test(names, depth)}"]
        return under(f"if {self._test(names, depth)}", self.effect(names, depth)) + self._else(names, depth)

    def _among(self, header: str, names: Names, depth: int) -> list[str]:
        name, type = self._fresh(), self.pick(self.words.members)
        among = self.value(t.list_of(type), names, depth)
        return under(header.format(name, grouped(among)), self.effect({name: type, **names}, depth))

    def _choose(self, names: Names, depth: int) -> list[str]:
        several = ("choose up to 2 {}s from {}", "choose 2 {}s from {}", "choose any number of {}s from {}")
        if self.sometimes(3):
            return self._among(self.pick(several), names, depth)
        single = self.pick(("choose {} from {}", "may choose {} from {}"))
        if self.sometimes(5):
            name, type = self._fresh(), self.pick(self.words.members)
            header = single.format(name, grouped(self.groups(type, names, depth)))
            return under(header, self.effect({name: t.list_of(type), **names}, depth)) + self._else(names, depth)
        return self._among(single, names, depth) + self._else(names, depth)

    def _options(self, names: Names, depth: int) -> list[str]:
        if self.sometimes(2):
            return under("choose one", [*self._statement(names, depth), self._verb(names, depth)])
        return [f"{self._verb(names, depth)} or {self._verb(names, depth)}"]

    def _loop(self, names: Names, depth: int) -> list[str]:
        if not self.sometimes(2):
            return self._among("for each {} in {}", names, depth)
        counted = not self.sometimes(6)
        header = f"{grouped(self.value(t.NUMBER, names, 0))} times" if counted else f"while {self._test(names, depth)}"
        return under(f"repeat {header}", self.effect(names, depth))

    def _as(self, names: Names, depth: int) -> list[str]:
        who = self.value(self.pick((t.list_of(t.PLAYER), t.PLAYER)), names, depth)
        return under(f"as {who}", self.effect(names, depth))

    def _let(self, names: Names, depth: int) -> list[str]:
        name, type = self._fresh(), self.pick(self.words.members)
        if self.sometimes(3):
            value = f"a random one of {grouped(self.value(t.list_of(type), names, depth))}"
        else:
            value = self.value(type, names, depth + 1)
        return [f"let {name} be {value}", *self.effect({name: type, **names}, depth)]

    def _counted(self, names: Names, depth: int) -> list[str]:
        counted = [verb for group in self._verbs for verb in group if verb.type]
        first, name = self.phrase(self.pick(counted), names, depth), self._fresh()
        return [first, f"let {name} be that many", *self.effect({name: t.NUMBER, **names}, depth)]

    def _pay(self, names: Names, depth: int) -> list[str]:
        header = f"{self.pick(('pay', 'may pay'))} {self.value(t.COST, names, depth)}"
        return under(header, self.effect(names, depth)) + self._else(names, depth)

    def _lasting(self, names: Names, depth: int) -> list[str]:
        if self.sometimes(2):
            event, bound = self._pattern(self.pick(self.pick(self._events)))
            stage = self.pick(("after", "before", "instead of"))
            return under(f"next time {stage} {event}", self.effect({**bound, **names}, depth))
        ending = self.pick(("end of turn", "your next turn", "end of your next turn", f"end of {self._spans[-1]}"))
        return under(f"until {ending}", self.hook(names, depth))

    def _stop(self, names: Names, depth: int) -> list[str]:
        return [self._verb(names, depth), f"stop {self.pick((*map(str, self._spans), 'your turn'))}"]

    def _delay(self, names: Names, depth: int) -> list[str]:
        """Names a piece, perhaps loses sight of it, and comes back to it later."""
        name = self._fresh()
        later = {name: t.PIECE, **names}
        lines = [f"let {name} be {self.value(t.PIECE, names, depth + 1)}"]
        if self._standard and self.sometimes(2):
            lines.append(f"shuffle {name} into {self._zone(names)}")
        when = self.pick(("at end of turn", "at start of your next turn", "at start of turn"))
        return lines + under(when, self.effect(later, depth))

    def _at_once(self, names: Names, depth: int) -> list[str]:
        verbs = [
            verb for group in self._verbs for verb in group if [slot.type.kind for slot in verb.slots] == [Kind.PIECE]
        ]
        verb = self.pick(verbs)
        pieces = grouped(self.value(t.list_of(verb.slots[0].type), names, depth))
        return [" ".join(pieces if isinstance(part, Slot) else str(part) for part in verb.parts) + " at once"]

    def _eliminate(self, names: Names, depth: int) -> list[str]:
        who = self.pick(("you", "player after you", grouped(self.value(t.PLAYER, names, depth))))
        return [f"eliminate {who}", *self.effect(names, depth)]

    def _shuffle(self, names: Names, depth: int) -> list[str]:
        what = grouped(self.value(self.pick((t.PIECE, t.ZONE)), names, depth))
        return [f"shuffle {what} into {self._zone(names)}"]

    def _hide(self, names: Names, depth: int) -> list[str]:
        """Shows a piece and then moves it, or chooses in secret."""
        if self.sometimes(3):
            return under("in secret", self._choose(names, depth))
        name = self._fresh()
        shown = self.pick((f"reveal {name}", f"look at {name}", f"show {name} to player after you"))
        moved = self.pick((f"move {name} to", f"put {name} under"))
        return [f"let {name} be {self.value(t.PIECE, names, depth + 1)}", shown, f"{moved} {self._zone(names)}"]

    def _zone(self, names: Names) -> str:
        return grouped(self.value(t.ZONE, names, 0))

    def _pattern(self, phrase: Phrase) -> tuple[str, Names]:
        names = {slot.name: self._fresh() for slot in phrase.slots}

        def binder(slot: Slot) -> str:
            typed = self.words.vocabulary.find_type(str(slot.type)) == slot.type
            return f"<{names[slot.name]}: {slot.type}>" if typed else f"<{names[slot.name]}>"

        text = " ".join(binder(part) if isinstance(part, Slot) else str(part) for part in phrase.parts)
        return text, {names[slot.name]: slot.type for slot in phrase.slots}

    def hook(self, names: Names, depth: int, where: str = "") -> list[str]:
        """A hook or a modifier. `where` is its `while in`, if it needs one."""
        whose = self.pick(("", "", "anyone's ", "an opponent's "))
        if self.words.modifiable and self.sometimes(5):
            return self._modifier(whose, where, names, depth)
        if self.sometimes(20):
            return [f"modify {whose}text of <{self._fresh()}>{where}: set to no"]
        stage = self.pick(("after", "after", "before", "instead of"))
        event, bound = self._pattern(self.pick(self.pick(self._events)))
        names = {**bound, **names, "that player": t.PLAYER}
        within = f" within {self.pick(self._spans)}" if self.sometimes(8) else ""
        once = f" once {self.pick(('a turn', 'a phase', 'a game', 'between your turns'))}" if self.sometimes(3) else ""
        test = f" if {self._test(names, depth - 1)}" if self.sometimes(4) else ""
        return under(f"{stage} {whose}{event}{within}{where}{once}{test}", self.effect(names, depth))

    def _modifier(self, whose: str, where: str, names: Names, depth: int) -> list[str]:
        phrase, type = self.pick(self.words.modifiable)
        value, bound = self._pattern(phrase)
        ways = ("add", "subtract", "multiply by", "at least", "at most") if type.kind is Kind.NUMBER else ()
        way = self.pick((*ways, "set to"))
        return [f"modify {whose}{value}{where}: {way} {grouped(self.value(type, {**bound, **names}, depth))}"]

"""A pending decision in players' words: why it is asked, how far it has come, and what each move does."""

import re
from collections.abc import Iterator
from functools import cached_property

from boardrules.effects import nodes as e
from boardrules.engine.core import code as c
from boardrules.engine.core.types import COST, NOTHING, PIECE, SLOT, Datum, Kind, Type
from boardrules.engine.describe.decisions import Decision, Option, wordings
from boardrules.engine.describe.naming import Shown, Words
from boardrules.engine.describe.wording_lookup import Key, LazyOptions
from boardrules.engine.interpreter.hooks import First, HookPoint, Listener, bindings
from boardrules.engine.interpreter.payments import Payment
from boardrules.engine.state.equivalence import ability_parts
from boardrules.engine.state.machine import Frame, Machine
from boardrules.engine.state.position import CHANCE
from boardrules.play.rulebook import Rulebook
from boardrules.rules.checker.checked_game import Phase
from boardrules.rules.checker.wording import phases_in
from boardrules.rules.lowering.source_map import source_map, statements_at
from boardrules.wording.counts import loop_test, repetition, step_of, still_to_come
from boardrules.wording.english import a, listed, sentence, third_person
from boardrules.wording.paraphrase import Paraphraser, authored, bare, for_cost, joined, price, verb_of
from boardrules.wording.scope import Scope, noun
from boardrules.wording.speaker import Speaker

_LONGEST_REPEATED = 48
"""A decline repeats what it declines only if that has no more letters than this."""
_BAD_AFTER_NOT = re.compile(r"[,(]|\b(of (your|their) choice|any number|up to)\b")
_LONGEST_PURPOSE = 120
_CALLED = (c.Role.PHRASE, c.Role.ACTION, c.Role.INNER)


def prompt(rulebook: Rulebook, machine: Machine, decision: Decision) -> str:
    return Question(Speaker(rulebook, machine, decision.player, decision.player, True), decision).prompt()


def labels(rulebook: Rulebook, machine: Machine, decision: Decision) -> tuple[str, ...]:
    """One for each move, and no two alike."""
    if decision.player == CHANCE:
        return tuple(one.text for one in wordings(machine, decision, Speaker(rulebook, machine, None)))
    question = Question(Speaker(rulebook, machine, decision.player, decision.player, True), decision)
    options = tuple(option._replace(words=question.label(option)) for option in decision.options)
    worded = wordings(machine, decision._replace(options=options), question.speaker)
    return tuple(_as_copy(machine, one.text, option) for one, option in zip(worded, options, strict=True))


def _as_copy(machine: Machine, label: str, option: Option) -> str:
    """Copies in one row, or at different depths of one pile, make different moves, which only a number tells apart."""
    if not any(isinstance(word, Shown) and word.type.kind is Kind.PIECE for word in option.words):
        return label
    found = re.fullmatch(r"(.* from )(.+) (\d+)", label)
    if found and any(zone.name == found[2] for zone in machine.model.zones):
        return f"{found[1]}the {found[2].removeprefix('the ')}, position {found[3]}"
    return re.sub(r" #(\d+)$", r" (copy \1)", label)


def heading(scope: Scope) -> str:
    """A phase that is running, as in `round 3` or `face Hunger`."""
    machine, entry = scope.speaker.machine, scope.entry()
    if entry and (told := authored(scope, entry.tell)):
        return scope.speaker.sentence(told)
    words, count = scope.heading(), machine.model.phases[scope.routine.phase or 0].count
    if count is None or any(isinstance(part, c.Mention) for part in scope.routine.label):
        return scope.speaker.sentence(words)
    return f"{scope.speaker.sentence(words)} {machine.position.cells[machine.layout.store_cells[count][0]]}"


def headings(rulebook: Rulebook, machine: Machine) -> tuple[str, ...]:
    public = Speaker(rulebook, machine, machine.layout.seats)
    return tuple(heading(Scope.of(public, one)) for one in machine.frames if one.routine.role is c.Role.PHASE)[1:]


class Question:
    """Words the decision at which a machine is paused."""

    def __init__(self, speaker: Speaker, decision: Decision) -> None:
        self.speaker, self._decision, self._frames = speaker, decision, speaker.machine.frames
        self._frame = frame = self._frames[-1]
        self._scope = Scope.of(speaker, frame)
        self.instruction = frame.routine.code[frame.pc]
        self.statement = next(reversed(statements_at(frame.routine, frame.pc)), None)
        self.is_turn = isinstance(self.instruction, c.Ask) and self.instruction.mode is not c.Asking.EFFECT

    def prompt(self) -> str:
        if self.is_turn and self._keys and all(index >= len(self._phase.actions) for index, _ in self._keys):
            return f"There is nothing more that you can do: {self._finishing()}."
        if self.is_turn:
            return self._with_count(self._say(self._authored("ask")) or self._turn(), self._actions_taken())
        if isinstance(self.instruction, c.Hear):
            return sentence(self._reaction(self.instruction.stage))
        if isinstance(self._frame.work, Payment):
            owed = Shown(tuple(need[1:] for need in self._frame.work.needs), COST)
            return sentence(self._after_reason(f"choose how to pay {self._say((owed,))}"))
        return self._with_count(self._say(self._authored("ask")) or self._after_reason(self._choice()), self._count())

    def label(self, option: Option) -> Words:
        if isinstance(option.key, First):
            scope = self._hook_scope(option.key.listener)
            does = Paraphraser(scope).effect(source_map(scope.routine).body) or ("do nothing",)
            return ("first ", *joined((scope.holder(), does), ": "))
        if isinstance(option.key, Listener):
            scope = self._hook_scope(option.key)
            words = self._of_hook(scope, "move") or Paraphraser(scope).effect(source_map(scope.routine).body)
            return joined((scope.holder(), words), ": ") or option.words
        if isinstance(self.instruction, c.Hear):
            hook = self._offered_hook()
            return (self._of_hook(hook, "decline") if hook else ()) or ("let it pass",)
        if option.key is None:
            return ("pass, as there is nothing to do",)
        if not isinstance(self.instruction, c.Ask):
            return option.words
        index, args = option.key
        scope = self._scope.given([one.local for one in self.instruction.offers[index].parameters], args)
        words = self._action(option, scope) if self.is_turn else self._option(option.action, index, scope)
        return words or ("do nothing",)

    def _say(self, words: Words) -> str:
        return self.speaker.sentence(words)

    @staticmethod
    def _with_count(text: str, count: str) -> str:
        return f"{sentence(text)[:-1]} ({count}){sentence(text)[-1]}" if count else sentence(text)

    def _callers(self) -> Iterator[tuple[Frame, Scope]]:
        """The frames from here out to the nearest ability, hook or phase."""
        for frame in reversed(self._frames):
            yield frame, Scope.of(self.speaker, frame)
            if frame.routine.role not in (*_CALLED, c.Role.TURN):
                return

    def _authored(self, key: str, own: Scope | None = None) -> Words:
        """The words of the outermost text that has no choice of its own, or else those for this very choice."""
        if not (self.speaker.addressed and self.speaker.rulebook.wording.entries):
            return ()
        found: Words = ()
        written = self.statement.span if self.statement else None
        for frame, scope in self._callers():
            if entry := scope.entry():
                # An action's `move` is its own label, and a phase's words are for the choice among its actions.
                is_label = frame.routine.role is c.Role.ACTION and key == "move"
                is_menu = frame.routine.role is c.Role.PHASE and self._phase.actions and not self.is_turn
                if not (is_label or is_menu):
                    found = authored(scope, entry.choices.get((key, None))) or found
                found = found or authored(own or self._scope, entry.choices.get((key, written)))
        return found

    @cached_property
    def _phase(self) -> Phase:
        index = next(one.routine.phase for one in reversed(self._frames) if one.routine.role is c.Role.PHASE)
        root = self.speaker.rulebook.rules.root
        assert root
        return next((phase for phase in phases_in(root) if phase.index == index), root)

    def _turn(self) -> str:
        assert isinstance(self.instruction, c.Ask)
        offered = sorted({index for index, _ in self._keys})
        actions = self._phase.actions
        kinds = [self._kind_of_action(index) if index < len(actions) else self._finishing() for index in offered]
        lead = "choose in secret" if self._decision.sealed else "your turn"
        lead += ": you can only" if len(self._keys) == 1 else ":"
        kinds = list(dict.fromkeys(kinds))
        if len(kinds) > 1 and " to " in kinds[-2]:
            # Or the last would be read as a second purpose.
            kinds[-2] += ","
        return f"{lead} {listed(kinds, 'or') or 'there is nothing that you can do'}"

    def _kind_of_action(self, index: int) -> str:
        """An action's words as far as the first thing that it names, or all of them if it names one: `play a card`."""
        action = self._phase.actions[index]
        if not action.phrase.slots:
            return action.phrase.name
        slot = action.phrase.slots[0]
        at = [name.name for name, _ in action.parameters].index(slot.name)
        thing = a(self._noun(slot.type, [args[at] for own, args in self._keys if own == index]))
        after = action.phrase.parts[action.phrase.parts.index(slot) + 1 :] if len(action.phrase.slots) == 1 else ()
        return " ".join((action.phrase.name, thing, *map(str, after)))

    @cached_property
    def _keys(self) -> list[Key]:
        options = self._decision.options
        keys = options.keys if isinstance(options, LazyOptions) else [option.key for option in options]
        return [key for key in keys if key is not None]

    def _finishing(self) -> str:
        return "end your turn" if self._phase.turns and not self._phase.phases else "finish this step"

    def _action(self, option: Option, scope: Scope) -> Words:
        if option.key[0] >= len(self._phase.actions):
            return self._authored("decline") or (self._finishing(),)
        action, values = self._phase.actions[option.key[0]], [one for one in option.words if isinstance(one, Shown)]
        inner = scope.entering(action.procedure, args=[one.value for one in values])
        entry = inner.entry()
        words = authored(inner, entry.choices.get(("move", None))) if entry and self.speaker.addressed else ()
        cost = for_cost(scope, scope.known(action.cost)) if action.cost else price(inner)
        return (*(self._placed(word, option.key[0]) for word in words or option.words), *cost)

    @cached_property
    def _played_from_hand(self) -> dict[tuple[int, int], set[int]]:
        """For each action that is on offer for a piece in a hand, all the pieces that could take that one's part."""
        assert isinstance(self.instruction, c.Ask)
        pieces: dict[tuple[int, int], set[int]] = {}
        for index, args in self._keys:
            for at, (_, arg) in enumerate(zip(self.instruction.offers[index].parameters, args, strict=True)):
                if self._phase.actions[index].parameters[at][0].type.kind is Kind.PIECE and arg != NOTHING:
                    pieces.setdefault((index, at), set()).add(arg)
        return {key: some for key, some in pieces.items() if any(map(self._is_in_hand, some))}

    def _is_in_hand(self, piece: int) -> bool:
        machine = self.speaker.machine
        return machine.model.zones[machine.layout.places[machine.position.where[piece]].zone].kind == "hand"

    def _placed(self, word: str | Shown, action: int) -> str | Shown:
        """A piece on the table says where it is, if the same action can also take one from a hand."""
        speaker, machine = self.speaker, self.speaker.machine
        if (
            isinstance(word, str)
            or word.type.kind is not Kind.PIECE
            or not speaker.addressed
            or machine.position.tracked
        ):
            return word
        piece, where = word.value, machine.position.where
        rivals = [some for (index, _), some in self._played_from_hand.items() if index == action and piece in some]
        if not rivals or self._is_in_hand(piece) or sum(where[one] == where[piece] for one in rivals[0]) > 1:
            return word
        return speaker.sentence((word,), placed=True)

    def _actions_taken(self) -> str:
        test = loop_test(self._frame, None) if self._phase.take_count and not self._decision.sealed else None
        taken, most = (self._scope.evaluated(one, self._frame.routine.size) for one in test) if test else (None, None)
        count = step_of(taken, most, self._phase.take == "up to")
        return count and f"action {count}"

    def _option(self, action: str, index: int, scope: Scope) -> Words:
        statement, paraphraser = self.statement, Paraphraser(scope)
        if self._group and action != "decline":
            assert isinstance(self.instruction, c.Ask)
            picks = (scope.local(part) for part in self.instruction.offers[index].label if isinstance(part, c.Mention))
            if action == "choose":
                return ("pick ", next(picks) or "one more")
            return ("finish with ", *paraphraser.value(self._group))
        if action in ("decline", "done"):
            return self._authored("decline") or self._declining()
        if isinstance(statement, e.Either):
            return paraphraser.effect(_offered(statement.options[index]))
        if words := self._authored("move", scope):
            return (*words, *(paraphraser.shortfall(self.verb) if self.verb else ()))
        if isinstance(statement, e.May):
            return paraphraser.effect(_offered(statement.body))
        assert isinstance(statement, e.Choose)
        if self.verb:
            return paraphraser.effect(statement.body)
        pick = paraphraser.value(statement.member)
        used = paraphraser.ability(pick[0]) if isinstance(pick[0], Shown) and pick[0].type.kind is Kind.ABILITY else ()
        return joined((("choose ", *pick), used), ", to ")

    @cached_property
    def _group(self) -> e.Name | None:
        """The name of a group that is being picked one member at a time."""
        choice = self.statement
        return choice.member if isinstance(choice, e.Choose) and choice.member.type.is_group else None

    @cached_property
    def verb(self) -> e.Do | None:
        """The verb that a choice starts by giving its pick to."""
        choice = self.statement
        return verb_of(choice.body, choice.member) if isinstance(choice, e.Choose) and not self._group else None

    def _picked(self) -> int:
        picks = self.statement.picks if isinstance(self.statement, e.Choose) else None
        return len(self._frame.values[source_map(self._frame.routine).locals[picks.serial]]) if picks else 0

    def _declining(self) -> Words:
        statement = self.statement
        assert isinstance(statement, e.May | e.Choose)
        if statement.otherwise and not self._picked() and (instead := self._paraphrase(statement.otherwise)):
            return instead
        if isinstance(statement, e.Choose):
            verb = self.verb.phrase.name if self.verb and bare(self.verb.args[0]) == statement.member else "choose"
            return (f"{verb} {'no more' if self._picked() else 'nothing'}",)
        words = self._paraphrase(_offered(statement.body))
        if words and len(text := self._say(words)) <= _LONGEST_REPEATED and not _BAD_AFTER_NOT.search(text):
            return ("do not ", *words)
        return (f"skip the ability of {owner}",) if (owner := self._offering()) else ("skip this",)

    def _paraphrase(self, effect: e.Effect) -> Words:
        return Paraphraser(self._scope).effect(effect)

    def _choice(self) -> str:
        statement = self.statement
        if isinstance(statement, e.May):
            offer = self._say(self._paraphrase(_offered(statement.body))) or "do nothing"
            return f"{offer}, or {self._say(self._declining())}" if statement.otherwise else f"you may {offer}"
        if not isinstance(statement, e.Choose):
            return "choose one"
        if self._group:
            picks = self._scope.known(self._group)
            so_far = f"; so far you have picked {self._say((picks,))}" if picks and picks.value else ""
            thing = self._noun(self._group.type.inner, [args[0] for _, args in self._keys if args])
            return f"make a group, one {thing} at a time{so_far}"
        paraphraser, thing = (
            Paraphraser(self._scope),
            a(self._noun(statement.member.type, [args[0] for _, args in self._keys if args])),
        )
        paraphraser.introduce(statement.member, (thing,))
        asked = self._say(paraphraser.effect(statement.body)) if self.verb else f"choose {thing}"
        body = e.walk(statement.body) if statement.body and not self.verb else None
        if body and not any(isinstance(one, e.Choose | e.Either | e.May) for one in body):
            paraphraser.introduce(statement.member, (f"that {thing.partition(' ')[2]}",), ("it",))
            purpose = self._say(paraphraser.effect(statement.body))
            asked += f" and {purpose}" if 0 < len(purpose) <= _LONGEST_PURPOSE else ""
        if not statement.optional and statement.quantity in ("one", "exactly"):
            return asked
        return f"{asked}, or {self._say(self._declining())}" if statement.otherwise else f"you may {asked}"

    def _noun(self, type: Type, values: list[Datum]) -> str:
        """What all the things on offer are, which may be more exact than their type."""
        machine, kind, nouns = self.speaker.machine, type.kind, set[str]()
        if kind is Kind.PIECE and all(self.speaker.sees(machine.knowers(piece)) for piece in values):
            nouns = {machine.model.piece_types[machine.design(piece).type].name for piece in values}
        elif kind is Kind.ZONE and all(values):
            nouns = {machine.model.zones[machine.layout.places[place].zone].kind for place in values}
        return " or ".join(sorted(nouns)) if 1 <= len(nouns) <= 2 else noun(type)

    def _count(self) -> str:
        """How far the choice, or else the nearest `repeat` around it, has come."""
        choice = self.statement
        if isinstance(choice, e.Choose) and choice.count and (test := loop_test(self._frame, choice)):
            return step_of(self._picked() + 1, self._scope.evaluated(test[1]), choice.quantity == "up to")
        if isinstance(choice, e.Choose) and choice.quantity == "any number of":
            return f"any number; {self._picked()} so far" if self._picked() else "any number, one at a time"
        if found := repetition(self._scope, self._frame):
            _, left, total = found
            return step_of(total - left, total) if total else f"{left} more after this" if left else ""
        return still_to_come(self.speaker, [frame for frame, _ in self._callers()][1:])

    def _after_reason(self, question: str) -> str:
        """The piece and the phrase that led to a question, unless the question says as much."""
        if owner := self._offering():
            return f"{owner}: {question}"
        holder = phrase = ""
        for frame, scope in self._callers():
            routine, entry = frame.routine, scope.entry()
            if routine.standard or routine.role in (c.Role.TURN, c.Role.INNER):
                continue
            if scope.holder():
                holder = self._say(scope.holder())
            elif phrase or not self._is_told(frame):
                continue
            elif entry and entry.name:
                phrase = entry.name
            elif routine.role is c.Role.PHASE:
                phrase = heading(scope)
            elif not routine.event:
                phrase = self.speaker.rulebook.wording.rule_names.get(routine.span, "")
            elif routine.name.split()[0] not in question.split()[:3]:
                phrase = self._doing(frame, scope)
        reason = ", ".join(filter(None, (holder, phrase)))
        return f"{reason}: {question}" if reason else question

    def _offering(self) -> str:
        """The piece or the slot whose ability is on offer, as in `may use action`."""
        body = self.statement.body if isinstance(self.statement, e.May) else None
        used = self._scope.known(body.args[0]) if isinstance(body, e.Do) and body.args else None
        if not used or used.type.kind is not Kind.ABILITY or used.value == NOTHING:
            return ""
        clause, holder = ability_parts(used.value)
        return self._say((Shown(holder, SLOT if self.speaker.machine.model.clauses[clause].of_slot else PIECE),))

    def declined(self) -> str:
        """What a `may` offers, if declining it does nothing else."""
        may = self.statement
        return self._say(self._paraphrase(_offered(may.body))) if isinstance(may, e.May) and not may.otherwise else ""

    def _is_told(self, frame: Frame) -> bool:
        """Whether the listener may know of a phrase, which they may not if another player called it in secret."""
        depth = self._frames.index(frame)
        return frame.values[c.SEAT] == self.speaker.own or not self.speaker.machine.is_secret(depth - 1)

    def _doing(self, frame: Frame, scope: Scope) -> str:
        """A phrase with who does it, unless that is the listener."""
        # An `as` in the phrase may have changed its seat, so the caller says whose it is.
        words, seat = self._say(scope.heading()), self._frames[self._frames.index(frame) - 1].values[c.SEAT]
        return words if seat in (NOTHING, self.speaker.own) else f"{self.speaker.names[seat]} {third_person(words)}"

    def _hook_scope(self, listener: Listener) -> Scope:
        machine = self.speaker.machine
        routine = machine.program.hooks[listener.hook].routine
        assert routine is not None and isinstance(self.instruction, c.Hear)
        heard, stage, values = self._frame.routine, self.instruction.stage, self._frame.values
        locals = (part.local for part in heard.label if isinstance(part, c.Mention))
        args = [values[c.RESULT if stage is c.Stage.AFTER and local == heard.amount else local] for local in locals]
        point = HookPoint(heard.event or "", stage, values[c.SEAT], args, self._frame)
        return Scope(self.speaker, routine, tuple(bindings(machine, listener, point) or ()))

    def _offered_hook(self) -> Scope | None:
        offered = [option.key for option in self._decision.options if isinstance(option.key, Listener)]
        return self._hook_scope(offered[0]) if len(offered) == 1 else None

    @staticmethod
    def _of_hook(scope: Scope, key: str) -> Words:
        entry, span = scope.entry(), scope.routine.span
        return authored(scope, entry.choices.get((key, span))) if entry else ()

    def _reaction(self, stage: c.Stage) -> str:
        hook = self._offered_hook()
        if hook and (words := self._of_hook(hook, "ask")):
            return self._say(words)
        routine, seat = self._frame.routine, self._scope.seat
        event = self._say(self._scope.heading()) if self._is_told(self._frame) else routine.name
        if routine.role in (c.Role.PHASE, c.Role.TURN):
            whose = f"{self.speaker.whose(seat)} " if routine.role is c.Role.TURN else ""
            when = f"at the {'end' if stage is c.Stage.AFTER else 'start'} of {whose}{event}"
        else:
            who = "the game" if seat == NOTHING else self.speaker.player(seat)
            verb, space, rest = event.partition(" ")
            deed = (
                event if seat == self.speaker.own else third_person(verb) + space + rest.replace(f"{who}'s ", "their ")
            )
            when = f"{'after' if stage is c.Stage.AFTER else 'before'} {who} {deed}"
        if isinstance(self._decision.options[0].key, First):
            return f"{when}: several of your effects apply, so choose which comes first"
        if len(self._decision.options) == 1:
            return f"{when}: you have nothing to respond with"
        return f"{when}: you may respond{', and that takes its place' * (stage is c.Stage.INSTEAD)}"


def _offered(effect: e.Effect) -> e.Effect:
    """An option without the `if` that had to hold for it to be offered."""
    return _offered(effect.body) if isinstance(effect, e.If) and not effect.otherwise else effect

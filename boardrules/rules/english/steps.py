"""Statements of the exact language as a translation builds them, and their way to text with the author's places."""

import re
from collections.abc import Iterator

from attrs import define, evolve, field, frozen

from boardrules.rules.english.grammar import Doubt
from boardrules.rules.loader.nodes import Text
from boardrules.spans import Span


@define(eq=False)
class Step:
    """One line, and the block under it."""

    text: str
    body: "list[Step] | None" = None
    gives: tuple[str, ...] = ()
    """The names that it binds."""
    is_gate: bool = False
    """Whether its block runs only if what it asks for could be done, so that what that buys belongs inside."""
    is_spare: bool = False
    """Whether it only gives a name, and is left out if nothing uses that."""
    is_tally: bool = False
    """Whether its name counts something, and can be carried out of its block."""
    guards: bool = False
    """Whether all later steps belong inside it."""
    is_fork: bool = False
    """Whether it is a choice between prices, each of which buys the same."""
    is_option: bool = False
    """Whether it only holds one option of a choice together, under the author's words."""
    place: tuple[int, int] | None = None


def digits_at(start: int, end: int) -> str:
    """Stands for a number in the author's text. It hides the value, so cards of one wording translate alike."""
    return f"\0{start}_{end}\0"


def atom(exact: str) -> str:
    """A value that can stand in any slot."""
    if re.fullmatch(r"[\w\0]+|this card|that player", exact):
        return exact
    depth = 0
    for at, character in enumerate(exact):
        depth += (character in "([") - (character in ")]")
        if not depth:
            return exact if 0 < at == len(exact) - 1 else f"({exact})"
    return f"({exact})"


def all_of(tests: "tuple[str, ...] | list[str]") -> str:
    return tests[0] if len(tests) == 1 else " and ".join(map(atom, tests))


def named(name: str, code: str) -> Step:
    return Step(f"let {name} be {code}", gives=(name,), is_spare=True)


def walk(steps: list[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from walk(step.body or [])


def bought(steps: list[Step]) -> list[Step]:
    """The innermost block that runs only if all that the steps ask for was done."""
    last = next((step for step in reversed(steps) if not step.is_spare), None)
    return bought(last.body) if last and last.is_gate and last.body is not None else steps


def _word(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'-]){re.escape(name)}(?![\w'-])")


def uses(steps: list[Step], name: str) -> int:
    word = _word(name)
    return sum(len(word.findall(step.text)) for step in walk(steps) if name not in step.gives)


def requirement(steps: list[Step]) -> str | None:
    """What must hold beforehand for the gates at the start of the steps to be passed, if there are any."""
    if not steps:
        return None
    first = steps[0]
    if drawn := re.fullmatch("let .+? be (?:top|bottom) (.+? )??of (.+)", first.text):
        # A condition never draws, so it cannot ask about the top of a shuffled pile, or what a refill would bring.
        if drawn[1]:
            help = "leave out `must`, and start with `If` and how many there have to be"
            raise Doubt("whether there are enough of these is known only once they are drawn", help)
        return f"{drawn[2]} is not exhausted"
    if first.text.startswith("let "):
        later = requirement(steps[1:])
        return None if later and any(_word(name).search(later) for name in first.gives) else later
    inner = requirement(first.body or []) if first.is_gate else None
    if first.is_gate and (choice := re.fullmatch("choose (.+?) from (.+)", first.text)):
        name, source = choice[1], atom(choice[2])
        if inner and _word(name).search(inner):
            return f"any of {name} in {source} where {inner}"
        own = f"any of {source}"
    elif first.is_gate and first.text.startswith("if "):
        own = first.text.removeprefix("if ")
    else:
        return None
    return all_of([own, inner]) if inner else own


def extend(steps: list[Step], more: list[Step]) -> None:
    """Adds steps at the end, or inside the last block if they are about something that was chosen there."""
    last = next((step for step in reversed(steps) if not step.is_spare), None)
    if last and last.guards and bought(steps) is not steps:
        extend(bought(steps), more)
        return
    if last and last.body and not last.text.startswith("as "):
        inner = [name for step in walk(last.body) if not step.is_tally for name in step.gives]
        if any(uses(more, name) for name in inner):
            extend(last.body, more)
            return
    steps += more


def finished(steps: list[Step]) -> list[Step]:
    """A copy without the names that nothing uses, in which each count is in reach of its uses."""
    steps = _copied(steps)
    while spare := {step for step in walk(steps) if step.is_spare and not uses(steps, step.gives[0])}:
        steps = _without(steps, spare)
    _place_tallies(steps)
    for step in walk(steps):
        _shorten(step)
    return steps


def _copied(steps: list[Step]) -> list[Step]:
    return [evolve(step, body=step.body and _copied(step.body)) for step in steps]


def _shorten(option: Step) -> None:
    """An option needs no label if it fits on one line, but for a block at its end."""
    if (
        option.is_option
        and option.body
        and all(step.body is None and ":" not in step.text for step in option.body[:-1])
    ) and not any(step.text.startswith(" ") for step in option.body):
        option.text, option.body = ", then ".join(step.text for step in option.body), option.body[-1].body


def _without(steps: list[Step], spare: set[Step]) -> list[Step]:
    for step in steps:
        step.body = step.body and _without(step.body, spare)
    return [step for step in steps if step not in spare]


def _place_tallies(steps: list[Step]) -> None:
    for step in list(steps):
        later = steps[steps.index(step) + 1 :]
        for tally in (inner for inner in walk(step.body or []) if inner.is_tally and uses(later, inner.gives[0])):
            name, tally.is_tally = tally.gives[0], False
            tally.text = tally.text.replace(" be ", f" be {name} + ", 1)
            at = steps.index(step)
            steps.insert(at - (step.text == "else"), Step(f"let {name} be 0", place=step.place))
        _place_tallies(step.body or [])


@frozen
class Translated(Text):
    """Exact text whose places are those of the English that it came from."""

    original: Text = field(kw_only=True)
    places: tuple[tuple[int, int, int], ...] = field(kw_only=True)
    """For the start of each line, the stretch of the original that it says."""
    numbers: dict[tuple[int, int], tuple[int, int]] = field(kw_only=True, hash=False)

    def locate(self, start: int, end: int) -> Span:
        line = next(place for place in reversed(self.places) if place[0] <= start)
        return self.original.locate(*self.numbers.get((start, end), line[1:]))


def as_text(steps: list[Step], original: Text, whole: tuple[int, int]) -> Translated:
    value, places, numbers = "", [], {}
    for line, place in _lines(steps, "", whole):
        places.append((len(value), *place))
        for index, piece in enumerate(re.split("\0", line)):
            if index % 2:
                start, end = map(int, piece.split("_"))
                numbers[len(value), len(value) + end - start] = (start, end)
            value += original.value[start:end] if index % 2 else piece
        value += "\n"
    return Translated(value, original.span, original=original, places=tuple(places) or ((0, *whole),), numbers=numbers)


def _lines(steps: list[Step], indent: str, outer: tuple[int, int]) -> Iterator[tuple[str, tuple[int, int]]]:
    for step in steps:
        place = step.place or outer
        if step.body is None or (not step.body and step.text.startswith(("choose ", "may choose "))):
            yield indent + step.text, place
        else:
            yield f"{indent}{step.text}:", place
            yield from _lines(step.body or [Step("do nothing")], indent + "  ", place)

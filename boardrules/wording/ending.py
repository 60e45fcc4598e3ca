"""The end of a story: where each score came from, who won, and the numbers that broke a tie."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import mul

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined
from boardrules.engine.core import code as c
from boardrules.engine.core.types import NOTHING
from boardrules.engine.interpreter.results import result
from boardrules.results import Result
from boardrules.stories import StoryLine
from boardrules.wording.changes import score_store
from boardrules.wording.english import about_them, capitalised, listed, sentence
from boardrules.wording.narrator import Note
from boardrules.wording.paraphrase import Paraphraser, bare
from boardrules.wording.scope import Scope
from boardrules.wording.speaker import Speaker


def ending(speaker: Speaker, notes: Sequence[Note], observer: int) -> list[StoryLine]:
    outcome, model = result(speaker.machine), speaker.machine.model
    places, scores = (*outcome.places, *outcome.automatic_places), (*outcome.scores, *outcome.automatic_scores)
    order = sorted(range(len(places)), key=places.__getitem__)
    lines = [StoryLine("Game over", "heading")]
    for seat in order if model.score is not None else ():
        is_key = model.ranking and model.ranking[0].value == model.score
        text = f"{speaker.names[seat]}'s {model.ranking[0].name if is_key else 'score'}: {scores[seat]}"
        counted = score_store(speaker.machine) != NOTHING
        parts = _gains(notes, observer, seat, scores[seat]) if counted else _terms(speaker, seat, scores[seat])
        lines.append(StoryLine(sentence(text), "result", seat, tuple(parts)))
    for ahead, behind in pairwise(order if not outcome.teams else ()):
        if 1 < places[ahead] < places[behind] and (broken := _broken_tie(speaker, ahead, behind)):
            lines.append(StoryLine(sentence(broken), "result"))
    first = [seat for seat in order if places[seat] == 1]
    verdict = _verdict(speaker, outcome, first, order[len(first) : len(first) + 1])
    return [*lines, StoryLine(sentence(verdict), "result", first[0] if len(first) == 1 else None)]


def _part(name: str, amount: int, seat: int, details: Sequence[StoryLine] = ()) -> StoryLine:
    return StoryLine(f"{capitalised(name)}: {amount:+}", "result", seat, tuple(details))


def _gains(notes: Sequence[Note], observer: int, seat: int, score: int) -> Iterator[StoryLine]:
    """The changes to a score that the observer saw, by what gave them. They add up to the score."""
    gains: dict[str, Counter[str]] = defaultdict(Counter)
    for note in notes:
        if note.points and note.points[0] == seat and note.tellings[observer]:
            gains[note.points[2]][note.points[3]] += note.points[1]
    for kind, givers in gains.items():
        details = [_part(giver, amount, seat) for giver, amount in givers.most_common() if giver]
        yield _part(kind, givers.total(), seat, details)
    if gains and (rest := score - sum(givers.total() for givers in gains.values())):
        yield _part("other changes", rest, seat)


def _terms(speaker: Speaker, seat: int, score: int) -> list[StoryLine]:
    """The parts of a score that is a sum, if the observer can work out all of them."""
    rules, scope = speaker.rulebook.rules, _scope(speaker, seat)
    assert rules.model.score is not None
    body = rules.formulas[rules.model.score].body
    terms = list(_summands(speaker, body, 1)) if isinstance(body, e.Typed) else []
    amounts = [sign * known.value for sign, term in terms if (known := scope.known(term))]
    # A modifier on a value makes it more than the sum of its parts.
    if len(amounts) != len(terms) or sum(amounts) != score or len(terms) < 2:
        return []
    names = (speaker.sentence(Paraphraser(scope, current=False).value(term)) for _, term in terms)
    return [_part(about_them(name), amount, seat) for name, amount in zip(names, amounts, strict=True)]


def _summands(speaker: Speaker, value: e.Value, sign: int) -> Iterator[tuple[int, e.Value]]:
    inner = bare(value)
    if isinstance(inner, e.Read) and isinstance(inner.phrase.meaning, Defined) and not inner.args:
        body = speaker.rulebook.rules.formulas[inner.phrase.meaning.index].body
        inner = bare(body) if isinstance(body, e.Typed) else inner
    if isinstance(inner, e.Operation) and inner.operator in "+-" and inner.operands[1:] and inner.type == value.type:
        yield from _summands(speaker, inner.operands[0], sign)
        yield from _summands(speaker, inner.operands[1], sign if inner.operator == "+" else -sign)
    else:
        yield sign, value


def _scope(speaker: Speaker, seat: int) -> Scope:
    return Scope(speaker, speaker.machine.program.root, (seat, NOTHING, 0))


def _broken_tie(speaker: Speaker, ahead: int, behind: int) -> str:
    """Why one of two players who are level on the first key is placed higher, if the observer can work that out."""
    for at, key in enumerate(speaker.machine.model.ranking):
        best, other = (_scope(speaker, seat).evaluated(c.Use(key.value, c.Const(seat))) for seat in (ahead, behind))
        if best is None or other is None:
            break
        if best != other:
            names, fewest = speaker.names, " (fewest wins)" * (not key.high)
            said = f'{names[ahead]} is ahead of {names[behind]} on "{key.name}", {best} to {other}{fewest}'
            return said if at and (best > other) == key.high else ""
    return ""


def _verdict(speaker: Speaker, outcome: Result, first: Sequence[int], second: Sequence[int]) -> str:
    if not first:
        return "nobody wins"
    names, ranking = [speaker.names[seat] for seat in first], speaker.machine.model.ranking
    wins = f"{listed(names)} {'wins' if len(first) == 1 else 'share the win'}"
    at = next((at for at, key in enumerate(ranking) if key.name == outcome.decided_by), None)
    if at is None:
        return wins

    def standing(index: int, seat: int) -> int | None:
        """A team stands where its best member does."""
        team = next((team for team in outcome.teams if seat in team), (seat,))
        keys = [[own(at, one) for at in range(len(ranking))] for one in team]
        known = [[number for number in some if number is not None] for some in keys]
        if len(team) > 1 and known != keys:
            return None
        signs = [1 if key.high else -1 for key in ranking]
        return keys[known.index(max(known, key=lambda some: list(map(mul, some, signs))))][index]

    def own(index: int, seat: int) -> int | None:
        found: int | None = _scope(speaker, seat).evaluated(c.Use(ranking[index].value, c.Const(seat)))
        return found

    def level(index: int) -> str:
        number = standing(index, first[0])
        return ranking[index].name + ("" if number is None else f" ({number} each)")

    best, next_best = standing(at, first[0]), standing(at, second[0])
    numbers = "" if best is None or next_best is None else f", {best} to {next_best}"
    numbers += " (fewest wins)" * (not ranking[at].high)
    if not at:
        return f"{wins} on {ranking[at].name}{numbers}"
    tied = listed([*names, speaker.names[second[0]]])
    keys = listed([level(index) for index in range(at) if not index or standing(index, first[0]) != 0])
    return f'{tied} are level on {keys}, so "{ranking[at].name}" decides: {wins}{numbers}'

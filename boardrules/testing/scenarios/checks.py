"""The steps that look at a state. Each raises `Unmet` if it does not hold."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from boardrules.effects import nodes as e
from boardrules.effects.unparser import flattened
from boardrules.engine.core import types as t
from boardrules.engine.core.grids import DIRECTIONS
from boardrules.engine.describe.naming import Namer
from boardrules.errors import Error, IllegalMove, Report, nearest, quoted, suggest
from boardrules.internals import executor_of, raw_value
from boardrules.play.arguments import checked_seat
from boardrules.play.executors import faults
from boardrules.rules.checker.text_reader import Reader
from boardrules.rules.loader.bundled import data_root
from boardrules.rules.loader.nodes import Text, plain
from boardrules.rules.parser.syntax import reporting
from boardrules.state import State
from boardrules.testing.laws import LawWarning, check_copy, check_position, check_save, check_secrecy, compare_twins
from boardrules.testing.laws.laps import Lapper, is_allowed, lap_of
from boardrules.testing.scenarios.failures import Unmet
from boardrules.testing.scenarios.model import Step

_ENGINE_WORDS = "accept choose decline done pass pay use seat nothing instead otherwise"
_SPELLINGS = {"true": "yes", "false": "no"}


def _unmet(message: str, *details: str) -> Unmet:
    return Unmet("unmet", message, *details)


def _formatted(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_formatted, value))}]"
    return "nothing" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _matches(pattern: str, text: str) -> bool:
    """Whether a text matches a scenario's pattern, in which `*` stands for any words."""
    if "\n" in text and _matches(pattern, flattened(text)):
        return True
    first, *parts = plain(pattern).split("*")
    text = plain(text)
    if not parts or not text.startswith(first):
        return text == first
    at = len(first)
    for part in parts[:-1]:
        if (at := text.find(part, at)) < 0:
            return False
        at += len(part)
    return text[at:].endswith(parts[-1])


def _condition(state: State, step: Step) -> None:
    (text,), rulebook = step.texts, executor_of(state).root.rulebook
    if raw_value(state, text.value, t.FLAG, checked_seat(executor_of(state), step.seat)):
        return
    with reporting(report := Report()):
        node = Reader(rulebook.rules, report, fresh=False).value(text, t.FLAG)
    whose = f" for seat {step.seat}" * bool(step.seat)
    raise _unmet(f"expected `{text.value.strip()}`{whose}", *dict.fromkeys(_parts(state, node, step.seat)))


def _parts(state: State, node: e.Value, seat: int, top: bool = True) -> Iterator[str]:
    """The value of each side of a comparison, and of what a failed phrase was asked about."""
    while isinstance(node, e.Group | e.Convert):
        node = node.value
    if not top:
        try:
            value = _formatted(state.evaluate(str(node), seat=seat))
        except Error:  # Some words have a type only where they stand.
            return
        if plain(value) != plain(str(node)):
            yield f"`{node}` is {value}"
    if top or node.type == t.FLAG:
        for part in node.operands if isinstance(node, e.Operation) else node.args if isinstance(node, e.Read) else ():
            yield from _parts(state, part, seat, top=False)


def _compare(what: str, step: Step, actual: Any, ordered: bool = True) -> None:
    listed = isinstance(actual, list | tuple)
    found, wanted = [_formatted(one) for one in (actual if listed else [actual])], [text.value for text in step.texts]
    left, right = ([_SPELLINGS.get(plain(one), plain(one)) for one in side] for side in (found, wanted))
    if (left != right) if ordered else (Counter(left) != Counter(right)):
        expected = _formatted(wanted if listed or len(wanted) != 1 else wanted[0])
        raise _unmet(f"{what} is not as expected", f"expected: {expected}", f"  actual: {_formatted(actual)}")


def _value(state: State, step: Step) -> None:
    assert step.subject
    what = f"`{step.subject.value}`" + f" for seat {step.seat}" * bool(step.seat)
    text = _as_pieces(state, step.subject.value) if step.kind == "holds" else step.subject.value
    _compare(what, step, state.evaluate(text, seat=step.seat), ordered=step.kind == "values")


def _as_pieces(state: State, text: str) -> str:
    """Rule text for the pieces of a slot. A zone needs no change, since it already reads as its pieces."""
    return f"pieces in ({text})" if executor_of(state).root.rulebook.value(text)[1].kind is t.Kind.SLOT else text


def _result(state: State, step: Step) -> None:
    assert step.subject
    if (result := state.result) is None:
        raise _unmet("expected a result, but the game is not over", _offered(state))
    _compare(f"`{step.subject.key}`", step, getattr(result, step.subject.key.replace(" ", "_")))


def _player(state: State, step: Step) -> None:
    _compare("the player to decide", step, "nobody" if state.is_over else state.player)


def _phase(state: State, step: Step) -> None:
    if step.texts[0].key not in map(plain, state.phase):
        raise _unmet(f"expected to be in `{step.texts[0].value}`", f"the phases in progress: {_formatted(state.phase)}")


def _offered(state: State) -> str:
    return "the game is over" if state.is_over else f"seat {state.player} may: {quoted(_moves(state), 20)}"


def _moves(state: State) -> list[str]:
    return [move.text for move in state.legal_moves()]


def matching_move(state: State, text: str) -> str:
    """The text of the one legal move that a pattern with `*` matches. Other text is returned as it is."""
    legal = _moves(state) if "*" in text else []
    fitting = [move for move in legal if plain(move) == plain(text)] or [move for move in legal if _matches(text, move)]
    if len(fitting) > 1:
        raise IllegalMove(f"`{text}` fits several moves: {quoted(fitting)}")
    return fitting[0] if fitting else text


def _legal(state: State, step: Step) -> None:
    if not any(_matches(step.texts[0].value, move) for move in _moves(state)):
        raise _unmet(f"expected `{step.texts[0].value}` to be legal", _offered(state))


def _illegal(state: State, step: Step) -> None:
    if found := [move for move in _moves(state) if _matches(step.texts[0].value, move)]:
        raise _unmet(f"expected `{step.texts[0].value}` to be illegal", f"seat {state.player} may: {quoted(found)}")
    _check_spelling(state, step.texts[0])
    _check_slot_names(state, step.texts[0])


def _check_slot_names(state: State, text: Text) -> None:
    """Refuses a corner or an edge that is named as no move names it, since that too would always be illegal."""
    rulebook = executor_of(state).root.rulebook
    labels = {plain(place.label) for place in rulebook.layouts[state.players].places}
    for zone in rulebook.rules.vocabulary.parts:
        for name in re.findall(rf"\b{re.escape(zone)} [a-z]+[0-9]+ (?:{'|'.join(DIRECTIONS)})\b", text.key):
            if name not in labels:
                help = "name it after the first cell that has it, reading from the top"
                raise _unmet(f"no move says `{name}`, so this check could not fail", help)


@cache
def _standard_words() -> str:
    return plain((data_root() / "grammar" / "phrases.yaml").read_text(encoding="utf-8") + _ENGINE_WORDS)


def _check_spelling(state: State, text: Text) -> None:
    """Refuses a word that the game never uses, since a misspelt move would be illegal under any rules."""
    rulebook = executor_of(state).root.rulebook
    files = " ".join((*rulebook.sources.files.values(), *rulebook.model.symbols)).casefold()
    for word in re.findall(r"[^\W\d_]{3,}", text.value.casefold()):
        if word.removesuffix("s") not in files and word.removesuffix("s") not in _standard_words():
            help = suggest(word, re.findall(r"[^\W\d_]{3,}", files), "check its spelling")
            raise Unmet("unknown-word", f"the game never says `{word}`, so this check could not fail", help=help)


def _only(state: State, step: Step) -> None:
    moves, patterns = _moves(state), [text.value for text in step.texts]
    missing = [pattern for pattern in patterns if not any(_matches(pattern, move) for move in moves)]
    extra = [move for move in moves if not any(_matches(pattern, move) for pattern in patterns)]
    if missing or extra:
        sides = (("expected, but not legal", missing), ("legal, but not expected", extra))
        raise _unmet("the legal moves are not as expected", *(f"{how}: {quoted(some)}" for how, some in sides if some))


def _visibility(state: State, step: Step) -> None:
    text, machine, seat = step.texts[0].value, executor_of(state).machine(), checked_seat(executor_of(state), step.seat)
    function, type = executor_of(state).root.rulebook.value(_as_pieces(state, text))
    with faults(machine):
        machine.hidden_from = 0
        value = machine.work_out(function, seat)
    listed = type.kind is t.Kind.LIST
    if (type.inner if listed else type).kind is t.Kind.PIECE:
        pieces = [piece for piece in (value if listed else [value]) if piece != t.NOTHING]
        seen = [(Namer(machine, None).data(one, t.PIECE), bool(machine.knowers(one) >> seat & 1)) for one in pieces]
    else:
        seen = [(Namer(machine, None).data(value, type), not machine.hidden_from >> seat & 1)]
    if not seen:
        raise _unmet(f"there is nothing in `{text}` to see")
    wanted = step.kind == "sees"
    if wrong := [name for name, known in seen if known != wanted]:
        actual = f"it {'cannot see' if wanted else 'sees'} {_formatted(wrong)}"
        raise _unmet(f"expected that seat {seat} {step.kind} `{text}`", actual)


def _sentences(state: State, step: Step) -> list[str]:
    return [event.text for event in (state.trace() if step.kind == "happened" else state.log(step.seat))]


def _in_order(state: State, step: Step) -> None:
    sentences = _sentences(state, step)
    later: Iterable[str] = iter(sentences)
    for text in step.texts:
        if not any(_matches(text.value, sentence) for sentence in later):
            where = "the trace" if step.kind == "happened" else f"the log of seat {step.seat}"
            early = any(_matches(text.value, sentence) for sentence in sentences)
            actual = "it comes only earlier" if early else f"nearest: {quoted(nearest(text.value, sentences, 3, 0))}"
            raise Unmet("unmet", f"expected `{text.value}` in {where}", actual, span=text.span)


def _not_told(state: State, step: Step) -> None:
    if found := [sentence for sentence in _sentences(state, step) if _matches(step.texts[0].value, sentence)]:
        raise _unmet(f"expected that seat {step.seat} is not told `{step.texts[0].value}`", f"told: {quoted(found)}")


NAMED_LAWS = ("conservation", "bounds", "copy", "save", "leak")
"""The laws that play does not check by itself."""


def _law(state: State, step: Step) -> None:
    law, seed = step.texts[0].key, executor_of(state).root.settings.seed
    if law not in NAMED_LAWS:
        help = suggest(law, NAMED_LAWS, f"these can be asked for: {quoted(NAMED_LAWS)}")
        raise Unmet("unknown-name", f"`{step.texts[0].value}` is not a law that can be asked for", help=help)
    if law in ("copy", "save"):
        found = (check_copy if law == "copy" else check_save)(state, seed)
    else:
        # Pieces and bounds are looked at in each seat's resample too.
        found = (check_position(state) if law != "leak" else None) or check_secrecy(state, seed)
    if law == "leak" and not found:
        compared = compare_twins(state, seed=seed)
        if not (found := compared.violation) and not compared.steps:
            where = f" ({step.texts[0].span})"
            warnings.warn(f"`laws: leak`{where} checked only resamples. Of twins, {compared}", LawWarning, stacklevel=1)
    if found:
        raise _unmet(f"expected the law `{law}` to hold", *str(found).split("\n"))


def _cannot_repeat(state: State, step: Step) -> None:
    try:
        lap = lap_of(state, [text.value.strip() for text in step.texts])
    except IllegalMove:
        for text in step.texts:
            _check_spelling(state, text)
        return
    if not is_allowed(state) and (repetition := Lapper(state, lap).repeat()).is_endless:
        raise _unmet("these moves can be repeated for ever", *(f"each time, {gain}" for gain in repetition.gains))


CHECKS: Mapping[str, Callable[[State, Step], None]] = {
    "expect": _condition,
    "values": _value,
    "holds": _value,
    "result": _result,
    "player": _player,
    "phase": _phase,
    "legal": _legal,
    "illegal": _illegal,
    "only": _only,
    "sees": _visibility,
    "cannot see": _visibility,
    "happened": _in_order,
    "told": _in_order,
    "not told": _not_told,
    "laws": _law,
    "cannot repeat": _cannot_repeat,
}

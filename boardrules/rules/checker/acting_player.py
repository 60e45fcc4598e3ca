"""Finds text that speaks of `you` where no player is acting, as in a phase that gives no turns."""

from collections.abc import Iterator

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined, Primitive
from boardrules.errors import Report
from boardrules.rules.checker.checked_game import Phase, Rules

_FINE_WITH_NOBODY = "*each player"


def check_seats(rules: Rules, report: Report) -> None:
    if rules.root is None:
        return
    search, phases = _PlayerUses(rules), list(_without_player(rules.root))
    texts: list[e.Node | None] = []
    for phase in phases:
        texts += [phase.test, phase.repeat, phase.until, phase.members.source if phase.members else None]
        texts.append(phase.turns.players if phase.turns else phase.do)
    events = {phase.phrase for phase in phases}
    texts += [held.hook for held in rules.hooks if held.this is None and held.hook.event.phrase in events]
    for node in (node for text in texts if text for node in search.needing(text)):
        words = str(node).split("\n")[0]
        help = "say whose, as in `score of seat 0`, or put it under `as each player:`"
        report.error("nobody-acts", f"`{words}` needs a player, and nobody is acting here", node.span, help)


def needs_player(rules: Rules, text: e.Node) -> bool:
    return any(_PlayerUses(rules).needing(text))


def _without_player(phase: Phase) -> Iterator[Phase]:
    yield phase
    for inner in () if phase.turns else phase.phases:
        yield from _without_player(inner)


class _PlayerUses:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._needs: dict[tuple[bool, int], bool] = {}

    def needing(self, node: e.Node) -> Iterator[e.Node]:
        """The outermost parts of a text that need an acting player."""
        if self._needs_itself(node):
            yield node
        elif not (isinstance(node, e.Until) or (isinstance(node, e.Hook) and node.single_use)):
            for child in (node.players,) if isinstance(node, e.As) else e.children(node):
                yield from self.needing(child)

    def _needs_itself(self, node: e.Node) -> bool:
        if not isinstance(node, e.Read | e.Do):
            asks = isinstance(node, e.Choose | e.Either | e.May)
            return asks or (isinstance(node, e.Pronoun) and node.word == "you")
        meaning = node.phrase.meaning
        if not isinstance(meaning, Defined) or meaning.for_player or node.phrase.event == _FINE_WITH_NOBODY:
            return isinstance(meaning, Primitive) and meaning.implied == "you"
        key = (isinstance(node, e.Do), meaning.index)
        if key not in self._needs:
            self._needs[key] = False
            text = (self._rules.procedures if key[0] else self._rules.formulas)[meaning.index]
            self._needs[key] = any(self.needing(text.body))
        return self._needs[key]

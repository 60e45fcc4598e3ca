"""What a text may come to do, in its own words or through the phrases that it uses."""

from collections.abc import Iterator

from boardrules.effects import nodes as e
from boardrules.effects.phrases import Defined
from boardrules.rules.checker.checked_game import Rules

WIN = "*win"
DECLARE = "*declare <list of player> the winners"


def reached(rules: Rules, effect: e.Node, as_others: bool = True) -> Iterator[e.Node]:
    """Each statement that running an effect may run. Abilities that it triggers and hooks are not followed.

    Without `as_others`, what stands under an `as` is left out.
    """
    waiting, followed = [effect], set[int]()
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, e.Do):
            meaning = node.phrase.meaning
            if isinstance(meaning, Defined) and not node.phrase.standard and meaning.index not in followed:
                followed.add(meaning.index)
                waiting.append(rules.procedures[meaning.index].body)
        elif not isinstance(node, e.Hook | e.Until) and (as_others or not isinstance(node, e.As)):
            waiting += (child for child in reversed(e.children(node)) if not isinstance(child, e.Typed))


def does(node: e.Node, *events: str) -> bool:
    return isinstance(node, e.Do) and node.phrase.event in events


def asks_or_wins(rules: Rules, effect: e.Effect) -> bool:
    """Whether an effect may put a choice to the acting player, or make them win."""
    own = reached(rules, effect, as_others=False)
    return any(isinstance(node, e.Choose | e.Either | e.May) or does(node, WIN) for node in own)


def names_nobody(declaration: e.Do) -> bool:
    """Whether `declare ... the winners` can be seen to name nobody."""
    parts = e.walk(declaration.args[0])
    return any(
        (isinstance(part, e.Listing) and not part.items)
        or (isinstance(part, e.Read) and part.phrase.event in ("*nobody", "*nothing"))
        for part in parts
    )

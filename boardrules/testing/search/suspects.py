"""Static analysis that finds groups of designs likely to break a law together. It only guides the search."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, islice

from boardrules.effects import nodes as e
from boardrules.engine.core import code as c
from boardrules.engine.core.types import Kind
from boardrules.play.rulebook import Rulebook
from boardrules.testing.coverage.coverable import Coverable

Group = tuple[int, ...]

_LOOP, _NAMED, _EXTREME, _STACKING = 30.0, 15.0, 15.0, 15.0
_FEEDING, _DIVIDING = 20.0, 20.0
_FEW = 3
_MOST_GROUPS = 300
"""Of one kind, since a thousand cards that all answer each other make more loops than could be played."""


class Suspects:
    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook, self._program = rulebook, rulebook.program(())
        model, rules = rulebook.model, rulebook.rules
        self._numbers = {design.name: at for at, design in enumerate(model.designs)}
        self.routines = [
            [
                *(model.clauses[clause].routine for clause in design.clauses),
                *(routine for hook in design.hooks if (routine := self._program.hooks[hook].routine) is not None),
            ]
            for design in model.designs
        ]
        """For each design, the routines of its own text."""
        self._texts: list[list[e.Node]] = [
            [
                *(
                    node
                    for clause in design.clauses
                    for node in e.walk(rules.procedures[model.clauses[clause].routine].body)
                ),
                *(node for hook in design.hooks for node in e.walk(rules.hooks[hook].hook)),
            ]
            for design in model.designs
        ]

    def groups(self) -> dict[Group, float]:
        """The groups of suspects, each with its weight."""
        found = defaultdict[Group, float](float)
        kinds = (
            *((self._loops(), _LOOP), (self._named(), _NAMED), (self._extremes(), _EXTREME)),
            *((self._stacking(), _STACKING), (self._feeding(), _FEEDING), (self.answering(), _FEEDING)),
            (self._dividing(), _DIVIDING),
        )
        for groups, weight in kinds:
            distinct = dict.fromkeys(tuple(sorted({*group})) for group in islice(groups, _MOST_GROUPS))
            for group in distinct:
                found[group] += weight / len(distinct) ** 0.5
        for design, rarity in enumerate(self.rarities()):
            if rarity:
                found[design,] += rarity**2 / 2
        return dict(found)

    def rarities(self) -> list[float]:
        """For each design, how much its text uses words that few others do. The game's own phrases count less."""
        words = [dict(map(self._word, nodes)) for nodes in self._texts]
        uses = Counter(word for some in words for word in some)
        return [sum(weight / uses[word] for word, weight in some.items() if uses[word] <= _FEW) for some in words]

    def _word(self, node: e.Node) -> tuple[str, float]:
        if isinstance(node, e.Read | e.Do):
            plain = isinstance(node, e.Read) and not node.args
            return node.phrase.name, 1.0 if node.phrase.standard else 0.25 if plain else 0.5
        return (node.operator, 1.0) if isinstance(node, e.Operation) else (type(node).__name__, 0.5)

    def _mentions(self, nodes: Iterable[e.Node]) -> list[int]:
        names = (node.phrase.name for node in nodes if isinstance(node, e.Read) and node.type.kind is Kind.DESIGN)
        return [self._numbers[name] for name in dict.fromkeys(names) if name in self._numbers]

    def _loops(self) -> Iterator[Group]:
        """Up to three designs, each of which names the next or can set off one of its hooks."""
        designs = self._rulebook.model.designs
        writers = {routine: design for design, routines in enumerate(self.routines) for routine in routines}
        hook_owners = {hook: at for at, design in enumerate(designs) for hook in design.hooks}
        after = [set(self._mentions(nodes)) - {design} for design, nodes in enumerate(self._texts)]
        coverable = Coverable(self._rulebook)
        for hook, source in coverable.meetings:
            if hook in hook_owners and source in writers:
                after[writers[source]].add(hook_owners[hook])
        # A hook that sets off its own event may be answered by a copy of itself.
        for index, design in hook_owners.items():
            if (own := self._program.hooks[index]).routine is not None and own.event in coverable.events(own.routine):
                yield (design,)
        links = [(one, other) for one, some in enumerate(after) for other in sorted(some) if other > one]
        yield from ((one, other) for one, other in links if one in after[other])
        for one, other in links:
            yield from ((one, other, third) for third in sorted(after[other]) if third > one and one in after[third])

    def _feeding(self) -> Iterator[Group]:
        """A design whose hook another's text can set off, where both are of one expansion."""
        designs, base = self._rulebook.model.designs, f"{self._rulebook.sources.layers[0].folder}/"
        added = [at for at, design in enumerate(designs) if not design.span.file.startswith(base)]
        writers = {routine: design for design in added for routine in self.routines[design]}
        owners = {hook: design for design in added for hook in designs[design].hooks}
        meetings = Coverable(self._rulebook).meetings if owners else ()
        yield from (
            (owners[hook], writers[source]) for hook, source in meetings if hook in owners and source in writers
        )

    def answering(self) -> Iterator[Group]:
        """A design that hears what opponents do, since two players who each have one may answer each other."""
        for at, design in enumerate(self._rulebook.model.designs):
            if any(self._program.hooks[hook].whose == "opponents" for hook in design.hooks):
                yield (at,)

    def _dividing(self) -> Iterator[Group]:
        """A design whose text divides by something that varies."""
        for design, nodes in enumerate(self._texts):
            operations = (node for node in nodes if isinstance(node, e.Operation) and node.operator == "/")
            if any(isinstance(part, e.Read) for node in operations for part in e.walk(node.operands[-1])):
                yield (design,)

    def _named(self) -> Iterator[Group]:
        """A design with those that it names, and those that one invariant or rule names."""
        model, rules = self._rulebook.model, self._rulebook.rules
        texts: list[e.Node] = [rules.formulas[one.holds].body for one in model.invariants]
        texts += [rules.hooks[hook].hook for hook in model.rules]
        yield from (tuple(named[: 2 * _FEW]) for text in texts if (named := self._mentions(e.walk(text))))
        for design, nodes in enumerate(self._texts):
            if named := self._mentions(nodes):
                yield design, *named[:_FEW]

    def _extremes(self) -> Iterator[Group]:
        """For each number or list that an invariant reads off pieces, the few designs that have most, or least."""
        model = self._rulebook.model
        layout = self._rulebook.layouts[model.player_counts[0]]
        for field in self._judged_fields():
            if (kind := model.fields[field].type.kind) in (Kind.NUMBER, Kind.LIST):
                sizes = {
                    at: len(layout.fields[field][at]) if kind is Kind.LIST else layout.fields[field][at]
                    for at, design in enumerate(model.designs)
                    if field in model.piece_types[design.type].fields
                }
                for sign in (1, -1):
                    ranked = sorted(sizes, key=lambda design: -sign * sizes[design])
                    tops = range(1, min(_FEW + 1, len(ranked)))
                    yield from (tuple(ranked[:top]) for top in tops if sizes[ranked[top - 1]] != sizes[ranked[top]])

    def _judged_fields(self) -> list[int]:
        reached, fields = [invariant.holds for invariant in self._rulebook.model.invariants], set()
        for function in reached:
            for part in c.subexpressions(self._program.functions[function].body):
                match part:
                    case c.Use() if part.function not in reached:
                        reached.append(part.function)
                    case c.Op("piece field", (c.Const(field), _)):
                        fields.add(field)
        return sorted(fields)

    def _stacking(self) -> Iterator[Group]:
        """Designs that hear one event, in pairs. One that modifies or replaces is also tried with its own copies."""
        for (_, stage), designs in self._program.design_hooks.items():
            yield from combinations(designs, 1) if stage in (c.Stage.MODIFY, c.Stage.INSTEAD) else ()
            yield from islice(combinations(designs, 2), _MOST_GROUPS)

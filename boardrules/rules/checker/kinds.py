"""Piece types that are a `kind of` another, and what they inherit."""

from collections.abc import Mapping

from attrs import evolve

from boardrules.errors import Report, suggest
from boardrules.rules.loader import schema
from boardrules.rules.loader.nodes import Text


class Kinds:
    """Types go by the plain form of their names."""

    def __init__(self, declared: Mapping[Text, schema.PieceType], report: Report) -> None:
        self._declared = {name.key: piece_type for name, piece_type in declared.items()}
        self._report = report
        self._lineages = {key: [key] for key in self._declared}
        """Each type, then the one that it is a kind of, and so on."""
        for key, piece_type in self._declared.items():
            if piece_type.kind_of:
                self._link(key, piece_type.kind_of)

    def _link(self, key: str, parent: Text) -> None:
        if parent.key not in self._declared:
            help = suggest(parent.value, (other for other in self._declared if other != key))
            self._report.error("unknown-type", f"no piece type named `{parent.value}`", parent.span, help)
        elif key in self._lineages[parent.key]:
            help = "take out one `kind of`"
            self._report.error("circular-type", f"`{key}` would be a kind of itself", parent.span, help)
        else:
            for lineage in self._lineages.values():
                if lineage[-1] == key:
                    lineage += self._lineages[parent.key]

    def root(self, key: str) -> str:
        return self._lineages[key][-1]

    def members(self, key: str) -> frozenset[int]:
        """The positions of a type and of all its kinds."""
        return frozenset(index for index, lineage in enumerate(self._lineages.values()) if key in lineage)

    def whole(self, key: str) -> schema.PieceType:
        """A type with all that it inherits."""
        whole, *kinds = (self._declared[name] for name in reversed(self._lineages[key]))
        for kind in kinds:
            whole = self._inherit(whole, kind)
        return whole

    def _inherit(self, parent: schema.PieceType, kind: schema.PieceType) -> schema.PieceType:
        if kind.back:
            help = "give `back` to the type that is not a kind of any other"
            self._report.error("misplaced-key", "all the kinds of a type share its backs", kind.back.span, help)
        fields = {name.key: (name, field) for name, field in parent.fields.items()}
        for name, field in kind.fields.items():
            _, inherited = fields.get(name.key, (name, field))
            if inherited.type.key != field.type.key:
                message = f"`{name.value}` is inherited, with the type `{inherited.type.value}`"
                self._report.error("wrong-type", message, field.type.span, "a kind may change only its `default`")
            fields[name.key] = (name, evolve(field, type=inherited.type))
        return schema.PieceType(
            fields=dict(fields.values()),
            abilities=tuple({name.key: name for name in (*parent.abilities, *kind.abilities)}.values()),
            checks=parent.checks | kind.checks,
            starts_in=kind.starts_in or parent.starts_in,
            active_in=kind.active_in or parent.active_in,
            back=parent.back,
            owned=parent.owned or kind.owned,
        )
